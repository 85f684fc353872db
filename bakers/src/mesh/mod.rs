//! Models to be drawn: parts, bots, CAD robots, sets and the showcase.

pub mod bot;
mod cad_material;
mod cad_model;
pub mod cad_robot;
mod crowd;
mod detail;
mod finish;
mod forms;
pub mod linked;
mod machinery;
mod maps;
pub mod part;
pub mod piece;
mod scenery;
pub mod set;
pub mod showcase;
mod surfaces;
mod thumbnail;
mod turrets;
mod weapons;

use pitcrew_base::FileError;
use pitcrew_project::{BotKind, Project};

use crate::bake::Job;

pub(crate) fn jobs(project: &Project) -> Result<Vec<Job>, FileError> {
    let bots = project.bots()?;
    let mut jobs = Vec::from_iter(set::files(project)?.iter().map(|file| set::job(file, project)));
    jobs.extend(bots.iter().filter(|bot| bot.kind == BotKind::Kit).map(|entry| bot::job(project, entry)));
    jobs.extend(project.catalogue.parts.iter().map(|part| part::job(part, project)));
    jobs.extend(showcase::job(project, &bots));
    Ok(jobs)
}
