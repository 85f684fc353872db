//! What `fight` and `drop` share: making a design of whatever a BOT names.

use std::sync::Arc;

use pitcrew::{ReadOptions, RigOptions, Warnings};
use pitcrew_arena::{ArenaError, Design};
use pitcrew_project::{BotEntry, Project};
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

#[derive(Clone)]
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
        let built = with_progress_bar(&entry.name, |progress| {
            pitcrew_capture::Entrant::of(entry, &options, project, progress, &warnings)
        });
        console.warn(&entry.file.path, &warnings.to_vec());
        let built = built?;
        let illegality = built.illegality().inspect(|warning| console.warning(&warning.to_string()));
        Ok(Self {
            design: built.design,
            is_legal: illegality.is_none(),
            warnings: warnings_json(&warnings.to_vec()),
        })
    }
}

impl From<ArenaError> for Failure {
    fn from(error: ArenaError) -> Self {
        Self::new(Status::BadInput, error)
    }
}
