//! Models to be drawn: parts, bots, CAD robots, sets and the showcase.

pub mod bot;
pub mod cad_robot;
mod detail;
mod forms;
mod machinery;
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
use pitcrew_cad::display::Scene;
use pitcrew_export::{Packing, write_glb};
use pitcrew_project::{BotKind, Project};
use rayon::prelude::*;

use crate::bake::{Job, Outputs};
use detail::Detail;

pub(crate) fn jobs(project: &Project) -> Result<Vec<Job>, FileError> {
    let bots = project.bots()?;
    let mut jobs = Vec::from_iter(showcase::job(project, &bots));
    jobs.extend(set::jobs(project)?);
    jobs.extend(bots.iter().filter(|bot| bot.kind == BotKind::Kit).map(|entry| bot::job(project, entry)));
    jobs.extend(project.catalogue.parts.iter().map(part::job));
    Ok(jobs)
}

/// `STEM.glb`, coarser ones as `STEM.lod1.glb` and `STEM.lod2.glb`, and a picture as `STEM.png`.
fn levels(stem: &str, packing: Packing, scene: impl Fn(Detail) -> Scene + Sync) -> Outputs {
    let files = |(detail, ending)| {
        let scene = scene(detail);
        let picture = (detail == Detail::Full).then(|| (format!("{stem}.png"), thumbnail::png(&scene)));
        [(format!("{stem}{ending}.glb"), write_glb(&scene, packing))].into_iter().chain(picture)
    };
    [(Detail::Full, ""), (Detail::Middle, ".lod1"), (Detail::Far, ".lod2")]
        .into_par_iter()
        .flat_map_iter(files)
        .collect()
}
