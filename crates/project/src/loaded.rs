//! A robot that is ready to fight, and the rules for who it meets.

use std::collections::BTreeMap;
use std::sync::Arc;

use pitcrew_arena::{Design, Squad};
use pitcrew_base::{FileError, Progress, Warning, Warnings};
use pitcrew_colliders::Role;
use pitcrew_hitbox::Settings;
use pitcrew_kit::{Kind, Layout, Match};

use crate::cad_bot::title_from;
use crate::warning::ProjectWarning;
use crate::{BotEntry, BotKind, CadBot, CadSource, Project};

pub struct LoadedBot {
    pub entry: BotEntry,
    /// It has the entry's name.
    pub design: Arc<Design>,
    pub origin: Origin,
}

pub enum Origin {
    Kit(Box<Layout>),
    Cad(Box<CadBot>),
}

impl Project {
    /// The flags win over a CAD robot's file.
    pub fn load(
        &self,
        entry: &BotEntry,
        flags: &Settings,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<LoadedBot, FileError> {
        self.load_with(entry, warnings, || {
            CadSource::open(&entry.file, flags, &self.catalogue)?.bot(progress, warnings)
        })
    }

    /// A CAD robot is read from a library's files, so that it is the one that ships.
    pub fn load_baked(
        &self,
        entry: &BotEntry,
        files: &BTreeMap<String, Vec<u8>>,
        warnings: &Warnings,
    ) -> Result<LoadedBot, FileError> {
        self.load_with(entry, warnings, || CadBot::baked(&entry.name, files, &self.catalogue))
    }

    fn load_with(
        &self,
        entry: &BotEntry,
        warnings: &Warnings,
        cad: impl FnOnce() -> Result<CadBot, FileError>,
    ) -> Result<LoadedBot, FileError> {
        let origin = match entry.kind {
            BotKind::Kit => Origin::Kit(Layout::load(&entry.file.toml()?, &self.catalogue)?.into()),
            BotKind::Cad => Origin::Cad(cad()?.into()),
        };
        let design = match &origin {
            Origin::Kit(layout) => {
                Design { name: entry.name.clone(), ..pitcrew_arena::design::of_kit(layout) }
            }
            Origin::Cad(bot) => bot.design(&entry.name, warnings),
        };
        Ok(LoadedBot { entry: entry.clone(), design: Arc::new(design), origin })
    }

    /// One of the project's kit bots in the same class, by the seed. Sparring bots come first. With none, it is the
    /// robot's own twin.
    pub fn opponent(&self, own: &LoadedBot, seed: u64) -> BotEntry {
        let others = self.bots().unwrap_or_default().into_iter().filter(|other| other.name != own.entry.name);
        let (sparring, rest): (Vec<_>, Vec<_>) = others
            .filter_map(|entry| Some((self.layout(&entry)?, entry)))
            .filter(|(layout, _)| layout.class.id == own.design.class.id)
            .partition(|(layout, _)| layout.bot.sparring);
        let choice = if sparring.is_empty() { rest } else { sparring };
        seed.checked_rem(choice.len() as u64).map_or(&own.entry, |index| &choice[index as usize].1).clone()
    }
}

/// One for each entry. One that is named again is a copy of the first.
pub fn load_each_once<T: Clone, E>(
    entries: &[BotEntry],
    mut load: impl FnMut(&BotEntry) -> Result<T, E>,
) -> Result<Vec<T>, E> {
    let mut cast: Vec<T> = Vec::new();
    for entry in entries {
        let earlier = entries.iter().zip(&cast).find(|(other, _)| *other == entry).map(|(_, it)| it.clone());
        cast.push(earlier.map_or_else(|| load(entry), Ok)?);
    }
    Ok(cast)
}

/// The teams, and one of the cast for each of their robots. With a match the cast has one for each of its entries, and
/// with none each is a team of one.
pub fn squads<T: Clone>(
    cast: Vec<T>,
    recipe: Option<&Match>,
    named: impl Fn(&T) -> (String, Arc<Design>),
) -> (Vec<Squad>, Vec<T>) {
    let Some(recipe) = recipe else { return (Squad::singles(cast.iter().map(named)), cast) };
    let copies =
        cast.iter().zip(recipe.entries()).flat_map(|(it, entry)| vec![it.clone(); entry.count.0 as usize]);
    (Squad::of_match(recipe, cast.iter().map(named)), copies.collect())
}

impl LoadedBot {
    /// The first rule that it breaks.
    pub fn illegality(&self) -> Option<Warning> {
        match &self.origin {
            Origin::Kit(layout) => ProjectWarning::of_illegality(&self.design.name, &layout.check()),
            Origin::Cad(bot) => ProjectWarning::of_illegality(&self.design.name, &bot.check()),
        }
    }

    /// The name in a library's `audio` of the loop for a link that is a spinner.
    pub fn whir(&self, link: usize, project: &Project) -> Option<String> {
        match &self.origin {
            Origin::Kit(layout) => {
                let mut own =
                    layout.parts.iter().zip(&self.design.parts).filter(|(_, part)| part.link == link);
                own.find_map(|(placed, _)| {
                    let Kind::Spinner(spinner) = placed.part.kind else { return None };
                    let names = [
                        placed.part.id.clone(),
                        format!("{:?}", spinner.form).to_lowercase(),
                        "disc".to_owned(),
                    ];
                    names
                        .map(|name| format!("spinner_{name}"))
                        .into_iter()
                        .find(|name| project.recipe("sounds", name).is_some())
                })
            }
            Origin::Cad(_) => Some(format!("whir/{}.{}", self.design.name, self.spinner_number(link)?)),
        }
    }

    /// Which of its spinners a link is, from 1, as the names of its sounds have it.
    pub fn spinner_number(&self, link: usize) -> Option<usize> {
        let index = match &self.origin {
            Origin::Kit(layout) => {
                let parts = layout.parts.iter().zip(&self.design.parts);
                let mut spinners =
                    parts.filter(|(it, _)| it.pose.is_some() && matches!(it.part.kind, Kind::Spinner(_)));
                spinners.position(|(_, part)| part.link == link)
            }
            Origin::Cad(bot) => {
                let mut weapons = bot.set.bodies.iter().filter(|body| body.role == Role::Weapon);
                weapons.position(|body| body.name == self.design.links[link].name)
            }
        };
        index.map(|index| index + 1)
    }

    pub fn shapes(&self) -> usize {
        self.design.links.iter().map(|link| link.solids.len()).sum()
    }

    /// What an audience calls it.
    pub fn title(&self) -> String {
        match &self.origin {
            Origin::Kit(layout) if !layout.bot.name.is_empty() => layout.bot.name.clone(),
            Origin::Kit(_) => title_from(&self.design.name),
            Origin::Cad(bot) => bot.title().to_owned(),
        }
    }
}
