//! What `fight` and `drop` share: making a design of whatever a BOT names.

use std::sync::Arc;

use pitcrew::{ReadOptions, RigOptions, Warnings};
use pitcrew_arena::{ArenaError, Design};
use pitcrew_kit::{Bot, Report};
use pitcrew_project::{BotEntry, BotKind, CadBot, Project};
use serde_json::Value;

use super::console::{Console, warnings_json, with_progress_bar};
use super::{Failure, ReadFlags, ShapeFlags, Status, WeaponFlag};

/// How a CAD robot is rigged. A kit bot has no use for them.
#[derive(clap::Args)]
#[command(next_help_heading = "For a CAD robot")]
pub struct CadFlags {
    #[command(flatten)]
    shapes: ShapeFlags,
    #[command(flatten)]
    weapon: WeaponFlag,
    #[command(flatten)]
    read: ReadFlags,
}

impl CadFlags {
    /// The flags for shapes always apply. The rest describe one file, so they may be left out.
    pub fn options(&self, describe: bool) -> (ReadOptions, RigOptions) {
        let (mut read, mut rig) = (ReadOptions::default(), RigOptions::default());
        rig.fit = self.shapes.options();
        if describe {
            (read, rig.weapon) = (self.read.options(), self.weapon.choice());
        }
        (read, rig)
    }
}

pub struct Entrant {
    pub design: Arc<Design>,
    pub is_legal: bool,
    /// For `--json`. They have been told already.
    pub warnings: Value,
}

impl Entrant {
    pub fn of(
        entry: &BotEntry,
        options: (ReadOptions, RigOptions),
        project: &Project,
        console: Console,
    ) -> Result<Self, Failure> {
        let warnings = Warnings::default();
        let built = match entry.kind {
            BotKind::Kit => of_kit(entry, project),
            BotKind::Cad => of_cad(entry, options, project, &warnings),
        };
        console.warn(&entry.file.path, &warnings.to_vec());
        let (design, report) = built?;
        if let Some(error) = report.errors.first() {
            console
                .warning(&format!("{} is not legal: {}; see `pitcrew bot check`", entry.name, error.reason));
        }
        let design = Arc::new(Design { name: entry.name.clone(), ..design });
        Ok(Self { design, is_legal: report.is_legal(), warnings: warnings_json(&warnings.to_vec()) })
    }
}

fn of_kit(entry: &BotEntry, project: &Project) -> Result<(Design, Report), Failure> {
    let layout = Bot::load(&entry.file.toml()?, &project.catalogue)?;
    Ok((Design::of_kit(&layout), layout.check()))
}

fn of_cad(
    entry: &BotEntry,
    options: (ReadOptions, RigOptions),
    project: &Project,
    warnings: &Warnings,
) -> Result<(Design, Report), Failure> {
    let (read, rig) = &options;
    let bot =
        with_progress_bar(&entry.name, |progress| CadBot::rig(&entry.file, read, rig, progress, warnings))?;
    let bot = bot.in_catalogue(&project.catalogue);
    Ok((Design::of_cad(&entry.name, &bot.set, &bot.class, bot.mass, warnings), bot.check()))
}

impl From<ArenaError> for Failure {
    fn from(error: ArenaError) -> Self {
        Self::new(Status::BadInput, error)
    }
}
