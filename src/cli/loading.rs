//! What `fight`, `drop` and `trial` share: loading whatever a BOT names.

use pitcrew_arena::ArenaError;
use pitcrew_base::Warning;
use pitcrew_hitbox::Settings;
use pitcrew_project::{BotEntry, LoadedBot, Project};

use super::console::Console;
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
    pub fn settings(&self, describe: bool) -> Settings {
        self.shapes.added_to(if describe {
            self.weapon.added_to(self.read.settings())
        } else {
            Settings::default()
        })
    }
}

/// With its warnings, which have been told already.
pub fn load(
    entry: &BotEntry,
    flags: Settings,
    project: &Project,
    console: Console,
) -> Result<(LoadedBot, Vec<Warning>), Failure> {
    let load = |progress: &_, warnings: &_| project.load(entry, &flags, progress, warnings);
    let (bot, warnings) = console.run(&entry.name, Some(&entry.file.path), load);
    let bot = bot?;
    console.warnings(bot.illegality().as_slice());
    Ok((bot, warnings))
}

impl From<ArenaError> for Failure {
    fn from(error: ArenaError) -> Self {
        Self::new(Status::BadInput, error)
    }
}
