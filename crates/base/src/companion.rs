//! Finds a file that another file names. A name in someone's file must not reach the rest of the machine.

use std::path::{Component, Path, PathBuf};

/// The file that marks a folder as a Pitcrew project.
pub const PROJECT_FILE: &str = "pitcrew.toml";

/// Its message goes on with the folder's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Escape {
    #[error("it is outside")]
    ByName,
    #[error("it is a link to a file outside")]
    ByLink,
}

/// `name` as a path in or below some folder. Either kind of slash parts it.
pub fn relative_path(name: &str) -> Result<PathBuf, Escape> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let is_below = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if is_below && !name.contains(':') { Ok(path) } else { Err(Escape::ByName) }
}

/// The path of `name` in `folder`. A symbolic link may lead elsewhere in the project that holds the folder, and no
/// further. The file need not exist.
pub fn companion_path(folder: &Path, name: &str) -> Result<PathBuf, Escape> {
    let path = folder.join(relative_path(name)?);
    let (Ok(target), Ok(folder)) = (path.canonicalize(), Path::new(".").join(folder).canonicalize()) else {
        return Ok(path);
    };
    let project = folder.ancestors().find(|above| above.join(PROJECT_FILE).is_file());
    if target.starts_with(project.unwrap_or(&folder)) { Ok(path) } else { Err(Escape::ByLink) }
}
