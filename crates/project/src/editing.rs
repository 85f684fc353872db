//! What an editor asks of a project.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use pitcrew_base::PROJECT_FILE;
use pitcrew_cad::Folder;
use pitcrew_kit::Layout;

use crate::{BotEntry, BotKind, File, MATCHES, Project, SETS};

/// How far below a project's folder its files are looked for.
const DEEPEST: usize = 4;

/// A number that changes when a file of the project in a folder does.
pub fn stamp(root: &Path) -> u64 {
    let (mut sum, mut pending) = (0_u64, vec![(root.to_owned(), 0)]);
    while let Some((folder, depth)) = pending.pop() {
        let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in paths.filter(|path| Project::may_read(path.strip_prefix(root).unwrap_or(path))) {
            let Ok(metadata) = path.metadata() else { continue };
            let mut hasher = DefaultHasher::new();
            (&path, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
            sum = sum.wrapping_add(hasher.finish());
            pending.extend((metadata.is_dir() && depth < DEEPEST).then_some((path, depth + 1)));
        }
    }
    sum
}

/// What a path leads to.
pub enum Opened {
    Project(PathBuf),
    Set(File),
    Match(File),
    Bot(BotEntry),
    /// What is not known is taken for CAD, whose reader says best what is wrong with it.
    Model(File),
}

impl Project {
    pub fn identify(&self, path: PathBuf) -> Opened {
        match self.bot(&path) {
            _ if path.is_dir()
                && (path.join(PROJECT_FILE).is_file() || Folder::stl_paths(&path).is_empty()) =>
            {
                Opened::Project(path)
            }
            _ if path.is_dir() => Opened::Model(File::on_disk(path)),
            _ if path.ends_with(PROJECT_FILE) => Opened::Project(path.with_file_name("")),
            Ok(it) if it.kind == BotKind::Kit && is_one_of(&it.file, SETS, "piece") => Opened::Set(it.file),
            Ok(it) if it.kind == BotKind::Kit && is_one_of(&it.file, MATCHES, "team") => {
                Opened::Match(it.file)
            }
            Ok(bot) => Opened::Bot(bot),
            Err(_) => Opened::Model(File::on_disk(path)),
        }
    }

    /// The bot to show first. A spinner has the most to show.
    pub fn star(&self) -> Option<BotEntry> {
        let bots = self.bots().ok()?;
        let spins = |layout: Layout| layout.stats().weapons.iter().any(|weapon| weapon.rpm.is_some());
        bots.iter().find(|bot| self.layout(bot).is_some_and(spins)).or(bots.first()).cloned()
    }
}

/// Whether it is in a folder of that name, or has a list of that name.
fn is_one_of(file: &File, folder: &str, list: &str) -> bool {
    let is_in_folder = file.path.parent().is_some_and(|parent| parent.ends_with(folder));
    is_in_folder || file.toml().is_ok_and(|text| !text.lines_of_entries(list).is_empty())
}
