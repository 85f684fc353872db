//! Finds all that a scene names, before anything is baked.

use pitcrew_arena::Recording;
use pitcrew_base::{FileError, TomlFile, Warnings};
use pitcrew_kit::Match;
use pitcrew_project::{BotEntry, File, Project};
use pitcrew_render::Texture;

use super::script::{FOLDER, Scene, Script, Show};
use crate::error::CaptureWarning;
use crate::stage::props::Wants;

/// The script's file, and its text.
pub type Source<'a> = (&'a File, &'a TomlFile);

pub struct Cast {
    /// Indices among the figures. For a match there is one for each of its entries.
    pub bots: Vec<usize>,
    /// An index in the venue.
    pub set: Option<usize>,
    pub recipe: Option<Match>,
    pub recording: Option<Recording>,
    pub still: Option<Texture>,
}

impl Cast {
    /// What must be baked for it is added to `wants`.
    pub fn of(
        (index, scene): (usize, &Scene),
        source @ (file, text): Source,
        project: &Project,
        wants: &mut Wants,
        warnings: &Warnings,
    ) -> Result<Self, FileError> {
        let blame = |key: &str| {
            let path = format!("scene.{index}.{key}");
            move |error: FileError| text.error(&path, error)
        };
        let fixture = scene.fixture.as_ref().map(|name| project.fixture(&file.nearby(name)));
        let fixture = fixture.transpose().map_err(blame("match"))?;
        let checked = scene.check_names(fixture.as_ref().map(|fixture| &fixture.recipe));
        checked.map_err(|it| text.blame(it.under(index).under("scene")))?;

        let named = (0..scene.bots.len()).map(|role| bot(scene, [index, role], source, project, warnings));
        let bots = fixture.as_ref().map_or_else(|| named.collect(), |fixture| Ok(fixture.bots.clone()))?;
        let set = scene.set.as_ref().map(|name| project.set(&file.nearby(name))).transpose();
        let set = set.map_err(blame("set"))?;
        let (recipe, usual_set) = fixture.map(|fixture| (fixture.recipe, fixture.set)).unzip();
        let read =
            |name: &String| file.beside(name).and_then(|file| Recording::read(&file.path, &file.bytes()?));

        let fights = matches!(scene.show, Show::Fight | Show::Launch | Show::Worn);
        wants.damage |= fights;
        wants.showcase |= scene.show == Show::Showcase;
        Ok(Self {
            bots: bots.into_iter().map(|entry| wants.bot(entry, fights)).collect(),
            set: set.or(usual_set).map(|file| wants.set(file)),
            recipe,
            recording: scene.recording.as_ref().map(read).transpose().map_err(blame("recording"))?,
            still: scene.file.as_ref().map(|name| still(file, name)).transpose().map_err(blame("file"))?,
        })
    }
}

/// A built-in reel, or a project's copy of one, names the built-in bots. In a project that lacks one, one of its
/// own stands in.
fn bot(
    scene: &Scene,
    [index, role]: [usize; 2],
    (file, text): Source,
    project: &Project,
    warnings: &Warnings,
) -> Result<BotEntry, FileError> {
    let (name, blame) = (&scene.bots[role], |error| text.error(&format!("scene.{index}.bots.{role}"), error));
    let found = project.bot(&file.nearby(name));
    let (others, built_in) = (project.bots()?, Project::built_in_recipes(FOLDER)?);
    let is_built_in = || {
        let original = built_in.iter().find(|reel| reel.name() == file.name());
        let script = original.and_then(|reel| Script::read(&reel.toml().ok()?).ok());
        script.is_some_and(|script| script.scenes.iter().any(|scene| scene.bots.contains(name)))
    };
    match found {
        Err(_) if is_built_in() && !others.is_empty() => {
            let stand_in = others[role % others.len()].clone();
            warnings.push(CaptureWarning::StandIn { wanted: name.clone(), used: stand_in.name.clone() });
            Ok(stand_in)
        }
        found => found.map_err(blame),
    }
}

fn still(script: &File, name: &str) -> Result<Texture, FileError> {
    let file = script.beside(name)?;
    Texture::decode(&file.bytes()?).map_err(|error| {
        FileError::new(&file.path, format!("it is not a PNG or a JPEG that can be read: {error}"))
    })
}
