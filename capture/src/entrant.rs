//! Makes a design of whatever a BOT names.

use std::sync::Arc;

use pitcrew_arena::Design;
use pitcrew_base::{FileError, Progress, Warning, Warnings};
use pitcrew_cad::ReadOptions;
use pitcrew_hitbox::RigOptions;
use pitcrew_kit::{Bot, Layout};
use pitcrew_project::{BotEntry, BotKind, CadBot, Project, ProjectWarning};

pub struct Entrant {
    /// It has the entry's name.
    pub design: Arc<Design>,
    pub origin: Origin,
}

pub enum Origin {
    Kit(Box<Layout>),
    Cad(Box<CadBot>),
}

impl Entrant {
    /// The options are for a CAD robot.
    pub fn of(
        entry: &BotEntry,
        (read, rig): &(ReadOptions, RigOptions),
        project: &Project,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Self, FileError> {
        let (design, origin) = match entry.kind {
            BotKind::Kit => {
                let layout = Bot::load(&entry.file.toml()?, &project.catalogue)?;
                (Design::of_kit(&layout), Origin::Kit(layout.into()))
            }
            BotKind::Cad => {
                let bot = CadBot::rig(&entry.file, read, rig, &project.catalogue, progress, warnings)?;
                (
                    Design::of_cad(&entry.name, &bot.set, &bot.class, bot.mass, warnings),
                    Origin::Cad(bot.into()),
                )
            }
        };
        Ok(Self { design: Arc::new(Design { name: entry.name.clone(), ..design }), origin })
    }

    /// The first rule that it breaks.
    pub fn illegality(&self) -> Option<Warning> {
        let report = match &self.origin {
            Origin::Kit(layout) => layout.check(),
            Origin::Cad(bot) => bot.check(),
        };
        Some(
            ProjectWarning::NotLegal {
                bot: self.design.name.clone(),
                reason: report.errors.first()?.reason.to_string(),
            }
            .into(),
        )
    }

    /// What an audience calls it.
    pub fn title(&self) -> String {
        match &self.origin {
            Origin::Kit(layout) if !layout.bot.name.is_empty() => layout.bot.name.clone(),
            _ => self.design.name.replace('_', " "),
        }
    }
}
