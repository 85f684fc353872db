//! Gathers the baked assets that some pictures need.

use std::sync::Arc;

use pitcrew_bakers::{Asset, AssetLoader};
use pitcrew_base::{Progress, Warnings};
use pitcrew_project::{BotEntry, File, ProjectWarning};
use rayon::prelude::*;

use super::effect::Effects;
use super::figure::Figure;
pub use super::model::Files;
use super::scar::Scars;
use super::scenery::Scenery;
use super::venue::{Showcase, Venue};
use crate::CaptureError;

#[derive(Default)]
pub struct Wants {
    /// Each with whether it fights, which gives more to warn of.
    pub bots: Vec<(BotEntry, bool)>,
    /// The studio has the floor of the first.
    pub sets: Vec<File>,
    pub showcase: bool,
    /// Scars and effects.
    pub damage: bool,
}

pub struct Props {
    /// One for each bot that was wanted.
    pub figures: Vec<Arc<Figure>>,
    pub venue: Venue,
    pub showcase: Showcase,
    pub scars: Scars,
    pub effects: Effects,
}

impl Wants {
    /// Returns its index among the figures.
    pub fn bot(&mut self, entry: BotEntry, fights: bool) -> usize {
        let known = self.bots.iter().position(|(known, _)| known.file == entry.file);
        let index = known.unwrap_or_else(|| {
            self.bots.push((entry, fights));
            self.bots.len() - 1
        });
        self.bots[index].1 |= fights;
        index
    }

    /// Returns its index in the venue.
    pub fn set(&mut self, file: File) -> usize {
        self.sets.iter().position(|known| *known == file).unwrap_or_else(|| {
            self.sets.push(file);
            self.sets.len() - 1
        })
    }
}

impl Props {
    pub fn gather(wants: &Wants, loader: AssetLoader) -> Result<Self, CaptureError> {
        let (progress, unseen) = (loader.progress, Progress::default());
        let for_damage =
            Effects::NAMES.map(|name| Asset::Effect(name.to_owned())).into_iter().chain([Asset::Atlas]);
        let assets: Vec<Asset> = (wants.showcase.then_some(Asset::Showcase).into_iter())
            .chain(for_damage.filter(|_| wants.damage))
            .collect();
        let load_set = |file| Scenery::load(file, AssetLoader { progress: &unseen, ..loader });
        let (files, sets) = rayon::join(
            || loader.fetch(&assets),
            || wants.sets.iter().map(load_set).collect::<Result<Vec<_>, _>>(),
        );
        let (sets, files) = (sets?, Files(files?));
        let showcase = Showcase::new(&files)?;

        progress.begin("loading bots", wants.bots.len() as u64);
        let load = |(entry, fights): &(BotEntry, bool)| -> Result<_, CaptureError> {
            progress.check()?;
            figure(entry, *fights, loader).inspect(|_| progress.advance(1))
        };
        let loaded: Vec<_> = wants.bots.par_iter().with_max_len(1).map(load).collect();
        let figures = loaded.into_iter().collect::<Result<_, _>>()?;
        Ok(Self {
            figures,
            venue: Venue::new(sets),
            showcase,
            scars: Scars::new(&files)?,
            effects: Effects::new(&files)?,
        })
    }
}

/// One that `fights` has more to be warned of.
pub fn figure(entry: &BotEntry, fights: bool, loader: AssetLoader) -> Result<Arc<Figure>, CaptureError> {
    let (AssetLoader { project, warnings, .. }, own) = (loader, Warnings::default());
    // Each is fetched alone, because two from different folders may have one name.
    let files =
        Files(AssetLoader { progress: &Progress::default(), ..loader }.fetch(&[Asset::Bot(entry.clone())])?);
    let bot = project.load_baked(entry, &files.0, &own)?;
    own.withdraw(|_| !fights);
    warnings.extend(ProjectWarning::of_bot(&entry.name, &own.to_vec()));
    warnings.extend(bot.illegality().filter(|_| fights));
    Ok(Arc::new(Figure::new(bot, files, project)?))
}
