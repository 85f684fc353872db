//! A CAD robot as every baker takes it, and what that depends on.

use std::sync::Arc;

use pitcrew_base::{FileError, Progress, Warning, Warnings};
use pitcrew_hitbox::{Settings, Sticker};
use pitcrew_kit::Catalogue;
use pitcrew_project::{BotEntry, CadBot, CadSource, File, Project, ProjectWarning};

use crate::bake::Inputs;
use crate::mesh::cad_robot::CadRobot;
use crate::picture::decal::Decal;
use crate::warning::BakeWarning;

/// All that is read before its job runs.
pub(crate) struct Unrigged {
    pub bot: BotEntry,
    catalogue: Catalogue,
    stickers: Vec<(Sticker, Arc<Decal>)>,
    has_maps: bool,
}

impl Unrigged {
    pub fn read(bot: &BotEntry, project: &Project, inputs: &mut Inputs) -> Result<Self, FileError> {
        add_inputs(&bot.file, &project.catalogue, inputs)?;
        let decal = |id: &str| {
            let missing = || FileError::new(format!("decals/{id}.toml").as_ref(), "there is no such recipe");
            Decal::read(&project.recipe("decals", id).ok_or_else(missing)?, project, inputs).map(Arc::new)
        };
        let stickers = bot.file.robot_file(&Settings::default())?.stickers(decal)?;
        inputs.add("the project's `baked_maps`", &[project.baked_maps.into()]);
        Ok(Self {
            bot: bot.clone(),
            catalogue: project.catalogue.clone(),
            stickers,
            has_maps: project.baked_maps,
        })
    }

    /// As the library has it. Its warnings are passed on under its name, and returned as they are for its own report.
    pub fn rig(
        &self,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<(CadBot, CadRobot, Vec<Warning>), FileError> {
        let Self { bot, catalogue, stickers, has_maps } = self;
        let (source, own) =
            (CadSource::open(&bot.file, &Settings::default(), catalogue)?, Warnings::default());
        let rigged = source.bot(progress, &own)?;
        warnings.extend(ProjectWarning::of_bot(&bot.name, &own.to_vec()));
        let (set, looks) = source.with_looks(rigged.set.clone(), progress)?;
        let robot = CadRobot::new(set, looks, stickers, *has_maps);
        let unreadable = robot.unreadable_textures().into_iter();
        warnings.extend(
            unreadable.map(|material| BakeWarning::UnreadableTexture { bot: bot.name.clone(), material }),
        );
        Ok((rigged, robot, own.to_vec()))
    }
}

/// The model, the files that it names, its robot file, and the weight classes.
pub(crate) fn add_inputs(file: &File, catalogue: &Catalogue, inputs: &mut Inputs) -> Result<(), FileError> {
    inputs.add("the catalogue's classes", format!("{:?}", catalogue.classes).as_bytes());
    for (name, hash) in file.contents()? {
        // One that is missing is the reader's to report.
        hash.into_iter()
            .for_each(|hash| inputs.add(format!("{}/{name}", file.folder_name()), hash.as_bytes()));
    }
    if let Some(file) = file.corrections() {
        inputs.add(file.label(), &file.bytes()?);
    }
    Ok(())
}
