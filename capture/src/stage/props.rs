//! Gathers the baked assets that some pictures need.

use std::path::Path;
use std::sync::Arc;

use pitcrew_bakers::Asset;
use pitcrew_base::{Progress, Warning, Warnings};
use pitcrew_project::{BotEntry, Project};
use rayon::prelude::*;

use super::effect::Effects;
use super::figure::Figure;
pub use super::model::Files;
use super::scar::Scars;
use super::venue::{Showcase, Venue};
use crate::{CaptureError, Entrant};

#[derive(Default)]
pub struct Wants {
    pub bots: Vec<BotEntry>,
    pub showcase: bool,
    /// Scars and effects.
    pub damage: bool,
}

pub struct Props {
    /// One for each bot that was wanted, with what its loading warned of.
    pub figures: Vec<(Arc<Figure>, Vec<Warning>)>,
    pub venue: Venue,
    pub showcase: Showcase,
    pub scars: Scars,
    pub effects: Effects,
    /// The whirs of the CAD robots.
    pub sounds: Files,
}

impl Wants {
    /// Returns its index among the figures.
    pub fn bot(&mut self, entry: BotEntry) -> usize {
        self.bots.iter().position(|known| known.file.path == entry.file.path).unwrap_or_else(|| {
            self.bots.push(entry);
            self.bots.len() - 1
        })
    }
}

impl Props {
    /// What is up to date in `library` is taken from there.
    pub fn gather(
        project: &Project,
        wants: &Wants,
        library: &Path,
        progress: &Progress,
    ) -> Result<Self, CaptureError> {
        let for_damage =
            Effects::NAMES.map(|name| Asset::Effect(name.to_owned())).into_iter().chain([Asset::Atlas]);
        let assets: Vec<Asset> = (wants.showcase.then_some(Asset::Showcase).into_iter())
            .chain([Asset::Arena])
            .chain(for_damage.filter(|_| wants.damage))
            .chain(wants.bots.iter().cloned().map(Asset::Bot))
            .collect();
        let mut files = Files(pitcrew_bakers::fetch(project, &assets, library, progress)?);

        progress.begin("loading bots", wants.bots.len() as u64);
        let load = |entry: &BotEntry| -> Result<_, CaptureError> {
            progress.check()?;
            let warnings = Warnings::default();
            let entrant = Entrant::of(entry, &Default::default(), project, &Progress::default(), &warnings)?;
            progress.advance(1);
            Ok((Arc::new(Figure::new(entrant, &files, project)?), warnings.to_vec()))
        };
        let figures: Vec<_> = wants.bots.par_iter().map(load).collect();
        let figures = figures.into_iter().collect::<Result<_, _>>()?;
        let (venue, scars, effects) = (Venue::new(&files)?, Scars::new(&files)?, Effects::new(&files)?);
        let showcase = Showcase::new(&files)?;
        files.0.retain(|path, _| path.starts_with("audio/"));
        Ok(Self { figures, venue, showcase, scars, effects, sounds: files })
    }
}
