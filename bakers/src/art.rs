//! A team's own pictures and recordings, which lie beside the recipes that use them, and their fonts.

use std::path::{Path, PathBuf};

use pitcrew_base::output::{Staging, create_files, replace_file};
use pitcrew_base::{FileError, Warning, read_file};
use pitcrew_project::{FONTS, File, PARTS, Project};
use pitcrew_typeset::Fonts;

use crate::bake::Job;
use crate::warning::BakeWarning;
use crate::{Asset, BakeError};

/// What a file can be added as.
#[derive(Clone, Copy)]
pub struct Art {
    folder: &'static str,
    /// Its recipe, up to the file's name. A font needs none.
    recipe: &'static str,
}

impl Art {
    /// By its ending.
    pub fn of(path: &Path) -> Option<Self> {
        let (folder, recipe) = match path.extension()?.to_str()?.to_lowercase().as_str() {
            "png" | "jpg" | "jpeg" => ("decals", "image"),
            "svg" | "svgz" => ("decals", "svg"),
            "wav" | "flac" | "ogg" | "mp3" => {
                ("sounds", "family = \"impact\"  # It sets the loudness.\n\n[[voice]]\nsource.file")
            }
            _ if Fonts::is_font(path) => (FONTS, ""),
            _ => return None,
        };
        Some(Self { folder, recipe })
    }

    /// A PNG or a JPEG as a texture, in place of a decal.
    pub fn as_texture(self) -> Self {
        if self.recipe == "image" { Self { folder: "textures", ..self } } else { self }
    }

    pub fn folder(self) -> &'static str {
        self.folder
    }

    /// Copies it into the project with a recipe, and returns the path of that, or of a font. Nothing is added unless it can be read,
    /// and no file is replaced.
    pub fn add(self, source: &Path, name: Option<&str>, project: &Project) -> Result<PathBuf, BakeError> {
        let root = project.root_for(source)?;
        let (given, folder) = (File::on_disk(source.to_owned()), root.join(self.folder));
        let name = name.map_or_else(|| plain(&given.stem()), str::to_owned);
        if name.is_empty() || name != plain(&name) {
            let cause = format!(
                "`{name}` cannot be its name, which is lower-case letters and digits, with `_` or `-` between"
            );
            return Err(FileError::new(source, cause).mended_by("name").into());
        }
        let is_there = same_file::is_same_file(source, folder.join(given.name())).unwrap_or(false);
        let ending = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let (copy, recipe) =
            (if is_there { given.name() } else { format!("{name}.{ending}") }, format!("{name}.toml"));
        if self.folder == FONTS {
            let bytes = read_file(source)?;
            Fonts::default().add(source, bytes.clone())?;
            create_files(&folder, &[(copy.clone(), bytes)][..usize::from(!is_there)])?;
            return Ok(folder.join(copy));
        }
        let schema = self.folder.trim_end_matches('s');
        let text = format!(
            "#:schema ../schemas/{schema}.schema.json\nformat = 1\n{} = {}\n",
            self.recipe,
            serde_json::json!(copy)
        );
        let files = [(recipe.clone(), text.into_bytes()), (copy, read_file(source)?)];

        let staging = Staging::new(root)?;
        let staged = staging.path().join(self.folder);
        files.iter().try_for_each(|(name, bytes)| replace_file(&staged.join(name), bytes))?;
        let checked = Asset::Recipe(File::on_disk(staged.join(&recipe))).check(project);
        checked.map_err(|error| FileError::new(source, error.cause))?;
        create_files(&folder, &files[..if is_there { 1 } else { 2 }])?;
        Ok(folder.join(recipe))
    }
}

fn plain(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("_").to_lowercase()
}

/// A warning for each that no job reads. A recipe that cannot be read may be the one, so then its folder has none.
pub(crate) fn unused(project: &Project, jobs: &[Job]) -> Result<Vec<Warning>, FileError> {
    let mut warnings = Vec::new();
    for (folder, kind) in [
        ("decals", "decals/"),
        ("textures", "textures/"),
        ("sounds", "audio/"),
        ("effects", "fx/"),
        (PARTS, "parts/"),
        (FONTS, "fonts/"),
    ] {
        let may_read = |file: &File| {
            let mut own = jobs.iter().filter(|job| job.name.starts_with(kind));
            own.any(|job| {
                job.work.is_err()
                    || job.inputs.keys().any(|it| it.to_lowercase().ends_with(&file.name().to_lowercase()))
            })
        };
        let unread = project
            .loose_files(folder)?
            .into_iter()
            .filter(|file| !(may_read(file) || folder == FONTS && Fonts::is_font(&file.path)));
        warnings.extend(unread.map(|file| Warning::from(BakeWarning::UnusedFile { file: file.label() })));
    }
    Ok(warnings)
}
