//! What is baked and loaded before a round: the place, and who is in it.

use std::sync::Arc;

use pitcrew_capture::sound::Bank;
use pitcrew_capture::stage::figure::Figure;
use pitcrew_capture::stage::props::{self, Props, Wants};
use pitcrew_kit::Match;
use pitcrew_project::{BotEntry, File, Fixture, Project, load_each_once};

use crate::work::{Failure, TaskStatus, Workspace};

/// What every round needs.
pub struct RoundAssets {
    pub set: File,
    pub props: Props,
    pub sounds: Bank,
}

/// A match, with its robots.
pub struct Teams {
    pub recipe: Match,
    pub set: File,
    /// One for each of the recipe's entries.
    pub cast: Vec<Arc<Figure>>,
}

impl RoundAssets {
    pub fn load(set: File, workspace: &Workspace, status: &TaskStatus) -> Result<Self, Failure> {
        let loader = workspace.loader(status);
        let recipes = [loader.project.recipes("sounds")?, Project::built_in_recipes("sounds")?].concat();
        let props =
            Props::gather(&Wants { damage: true, sets: vec![set.clone()], ..Wants::default() }, loader)?;
        // A sound that cannot be baked is no reason not to drive, and the home tab tells of it.
        let sounds = Bank::gather(recipes.iter().map(File::stem).collect(), loader).unwrap_or_default();
        status.progress.check()?;
        Ok(Self { set, props, sounds })
    }
}

pub fn figure(entry: &BotEntry, workspace: &Workspace, status: &TaskStatus) -> Result<Arc<Figure>, Failure> {
    status.progress.check()?;
    status.progress.begin(format!("baking {}", entry.name), 0);
    Ok(props::figure(entry, true, workspace.loader(status))?)
}

impl Teams {
    pub fn load(file: &File, workspace: &Workspace, status: &TaskStatus) -> Result<Self, Failure> {
        let Fixture { recipe, set, bots, .. } = workspace.project.read_match(file)?;
        let cast = load_each_once(&bots, |entry| figure(entry, workspace, status))?;
        Ok(Self { recipe, set, cast })
    }
}
