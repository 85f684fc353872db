//! A bot with its ids looked up and its parts in place.

use std::sync::Arc;

use glam::DVec3;
use pitcrew_base::{FileError, TomlFile};
use pitcrew_geometry::{Isometry, OrientedBox};

use crate::placement::{Spot, snap};
use crate::{Armour, Bot, Catalogue, Class, Kind, Paint, Part, Seat, Sticker, UnknownId};

/// Every pair of parts is tested, so there must be a limit.
const MAX_PARTS: usize = 500;

#[derive(Clone, Debug)]
pub struct Layout {
    pub bot: Bot,
    pub class: Class,
    pub armour: Armour,
    pub paint: Option<Paint>,
    /// One for each of the bot's parts.
    pub parts: Vec<PlacedPart>,
    /// One for each of the bot's stickers, with its point on the skin and the normal there.
    pub stickers: Vec<(Sticker, DVec3, DVec3)>,
}

#[derive(Clone, Debug)]
pub struct PlacedPart {
    pub part: Arc<Part>,
    /// The index of the part that it is attached to.
    pub parent: Option<usize>,
    /// `None` if it hangs from a part or a socket that is not there.
    pub pose: Option<Isometry>,
}

/// Why a bot cannot even be laid out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct BotError {
    /// The path of the key to blame, such as `part.3.id`.
    pub key: String,
    pub cause: String,
}

fn blame(key: impl Into<String>) -> impl FnOnce(UnknownId) -> BotError {
    move |error| BotError { key: key.into(), cause: error.to_string() }
}

impl PlacedPart {
    pub fn bounds(&self) -> Option<OrientedBox> {
        self.pose.map(|pose| self.part.collider.bounds(pose))
    }
}

impl Layout {
    /// Reads a bot and lays it out. It may still break the rules, which [`Self::check`] tells.
    pub fn load(file: &TomlFile, catalogue: &Catalogue) -> Result<Self, FileError> {
        Self::of(Bot::read(file)?, catalogue).map_err(|error| file.error(&error.key, error.cause))
    }

    pub fn of(bot: Bot, catalogue: &Catalogue) -> Result<Self, BotError> {
        if bot.parts.len() > MAX_PARTS {
            let cause = format!("a bot can have at most {MAX_PARTS} parts");
            return Err(BotError { key: format!("part.{MAX_PARTS}"), cause });
        }
        let part = |index: usize| {
            let part = catalogue.part(&bot.parts[index].id).map_err(blame(format!("part.{index}.id")))?;
            Ok(PlacedPart { part: part.clone(), parent: parent(&bot, index)?, pose: None })
        };
        let sticker = |index: usize| {
            let sticker =
                catalogue.sticker(&bot.stickers[index].id).map_err(blame(format!("sticker.{index}.id")))?;
            let (point, normal) = bot.chassis.nearest_surface(bot.stickers[index].at.0);
            Ok((sticker.clone(), point, normal))
        };
        let paint = bot.paint.as_ref().map(|id| catalogue.paint(id).cloned());
        let mut layout = Self {
            class: catalogue.class(&bot.class).map_err(blame("class"))?.clone(),
            armour: catalogue.armour(&bot.chassis.armour).map_err(blame("chassis.armour"))?.clone(),
            paint: paint.transpose().map_err(blame("paint"))?,
            parts: (0..bot.parts.len()).map(part).collect::<Result<_, _>>()?,
            stickers: (0..bot.stickers.len()).map(sticker).collect::<Result<_, _>>()?,
            bot,
        };
        layout.refuse_loops()?;
        // A file may list a part before the one that it is on.
        let mut order: Vec<usize> = (0..layout.parts.len()).collect();
        order.sort_by_cached_key(|&index| layout.chain(index).count());
        for index in order {
            layout.parts[index].pose = layout.snapped(index);
        }
        Ok(layout)
    }

    pub fn name(&self, part: usize) -> &str {
        self.bot.parts[part].name()
    }

    /// The bot, with a name of its own for each part that has sockets, so that any can be built on.
    pub fn with_carriers_named(&self) -> Bot {
        let mut bot = self.bot.clone();
        let is_namesake = |&part: &usize| {
            let others =
                (0..self.parts.len()).filter(|&other| other != part && self.name(other) == self.name(part));
            !self.parts[part].part.sockets.is_empty() && others.count() > 0
        };
        for part in (0..self.parts.len()).filter(is_namesake) {
            bot.parts[part].name = bot.name_apart(self.name(part)).or(bot.parts[part].name.take());
        }
        bot
    }

    /// A part, the one that it is on, and so on down to the floor.
    pub fn chain(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |&part| self.parts[part].parent)
    }

    /// The motor that turns a part, if one does.
    pub(crate) fn motor_of(&self, part: usize) -> Option<&Kind> {
        let mut carriers = self.chain(part).skip(1).map(|carrier| &self.parts[carrier].part);
        carriers.find(|carrier| carrier.motor().is_some()).map(|motor| &motor.kind)
    }

    /// Where the snap puts a part, given where its parent is.
    pub(super) fn snapped(&self, index: usize) -> Option<Isometry> {
        let PlacedPart { part, parent, .. } = &self.parts[index];
        let spot = match &self.bot.parts[index].seat {
            &Seat::Floor { at, height, turn } => {
                Spot::Floor { at, level: self.armour.thickness + height, turn }
            }
            Seat::Socket { socket, roll, .. } => {
                let parent = &self.parts[(*parent)?];
                Spot::Socket { parent: parent.pose?, socket: parent.part.socket(socket)?, roll: *roll }
            }
        };
        Some(snap(part.collider, part.anchor.into(), spot))
    }

    fn refuse_loops(&self) -> Result<(), BotError> {
        for start in 0..self.parts.len() {
            let mut carriers = self.chain(start).skip(1).take(self.parts.len());
            if let Some(length) = carriers.position(|part| part == start) {
                let names: Vec<&str> =
                    self.chain(start).take(length + 2).map(|part| self.name(part)).collect();
                let cause = format!("the attachments form a loop: `{}`", names.join("` is on `"));
                return Err(BotError { key: format!("part.{start}.on"), cause });
            }
        }
        Ok(())
    }
}

fn parent(bot: &Bot, index: usize) -> Result<Option<usize>, BotError> {
    let Seat::Socket { on, .. } = &bot.parts[index].seat else { return Ok(None) };
    match (0..bot.parts.len()).filter(|&other| bot.parts[other].name() == on).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        ref all => {
            let cause = format!("{} parts are called `{on}`; give each a `name` of its own", all.len());
            Err(BotError { key: format!("part.{index}.on"), cause })
        }
    }
}
