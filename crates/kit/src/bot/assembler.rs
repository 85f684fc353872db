//! Builds a bot a part at a time, by the same snap and rules as files and the workshop.

use glam::{DVec2, DVec3};

use super::{Bot, BotError, Fitting, Layout, Refusal, Seat, building_rules};
use crate::Catalogue;
use crate::placement::on_grid;

pub struct Assembler<'a> {
    catalogue: &'a Catalogue,
    layout: Layout,
}

/// How a floor part is moved once it is on the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Adjustment {
    /// Off the floor, in metres.
    pub height: f64,
    /// Degrees about x, y and z.
    pub turn: DVec3,
}

impl Seat {
    /// On a socket, the roll is the turn about y.
    pub fn adjustment(&self) -> Adjustment {
        match *self {
            Self::Floor { height, turn, .. } => Adjustment { height, turn },
            Self::Socket { roll, .. } => Adjustment { height: 0.0, turn: DVec3::new(0.0, roll, 0.0) },
        }
    }
}

/// What a bot would be with one part added or moved.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub layout: Layout,
    pub part: usize,
    /// Why it may not be so.
    pub refusal: Option<Refusal>,
}

impl<'a> Assembler<'a> {
    /// Starts from a bare chassis, or from any bot.
    pub fn new(bot: Bot, catalogue: &'a Catalogue) -> Result<Self, BotError> {
        Ok(Self { catalogue, layout: Layout::of(bot, catalogue)? })
    }

    /// Stands a part on the grid point nearest to an x and a z. Returns its name.
    pub fn floor(
        &mut self,
        id: &str,
        at: [f64; 2],
        Adjustment { height, turn }: Adjustment,
    ) -> Result<String, Refusal> {
        self.add_new(id, Seat::Floor { at: on_grid(DVec2::from(at)), height, turn })
    }

    /// Puts a part on a socket of the part named `on`. Returns its name.
    pub fn attach(&mut self, id: &str, on: &str, socket: &str) -> Result<String, Refusal> {
        self.add_new(id, Seat::Socket { on: on.to_owned(), socket: socket.to_owned(), roll: 0.0 })
    }

    /// Adds a part, unless that would break a rule which was kept before. A refusal changes nothing.
    pub fn add(&mut self, fitting: Fitting) -> Result<(), Refusal> {
        let mut bot = self.layout.bot.clone();
        bot.parts.push(fitting);
        self.accept(self.judge(bot, self.layout.parts.len())?)
    }

    /// One more part. The first of a kind goes by its id, and the next by `id_2`.
    pub fn propose(&self, id: &str, seat: Seat) -> Result<Proposal, Refusal> {
        let mut bot = self.layout.bot.clone();
        bot.parts.push(Fitting { id: id.to_owned(), name: bot.name_apart(id), seat });
        self.judge(bot, self.layout.parts.len())
    }

    /// The same, and then its twin across the middle, if it has a seat there. The twin is the last part.
    pub fn propose_pair(&self, id: &str, seat: Seat) -> Result<Proposal, Refusal> {
        let first = self.propose(id, seat)?;
        let Some(across) = first.layout.mirrored_seat(first.part).filter(|_| first.refusal.is_none()) else {
            return Ok(first);
        };
        Ok(Proposal { part: first.part, ..Self { layout: first.layout, ..*self }.propose(id, across)? })
    }

    /// A part on another seat, with all that it carries.
    pub fn propose_move(&self, part: usize, seat: Seat) -> Result<Proposal, Refusal> {
        let mut bot = self.layout.bot.clone();
        bot.parts[part].seat = seat;
        self.judge(bot, part)
    }

    /// The bot without a part and all that it carries.
    pub fn without(&self, part: usize) -> Bot {
        let kept =
            (0..self.layout.parts.len()).filter(|&other| self.layout.chain(other).all(|it| it != part));
        let mut bot = self.layout.bot.clone();
        bot.parts = kept.map(|index| bot.parts[index].clone()).collect();
        bot
    }

    fn judge(&self, bot: Bot, part: usize) -> Result<Proposal, Refusal> {
        let layout =
            Layout::of(bot, self.catalogue).map_err(|error| Refusal::Unknown { cause: error.cause })?;
        // A new wheel can tilt the ground under a spinner, so the other parts are checked too.
        let rules = building_rules();
        let was_sound = |&other: &usize| other != part && rules.check(&self.layout, &other).is_empty();
        let mut checked = [part].into_iter().chain((0..layout.parts.len()).rev().filter(was_sound));
        let refusal = checked.find_map(|part| rules.check(&layout, &part).into_iter().next());
        Ok(Proposal { layout, part, refusal })
    }

    fn accept(&mut self, Proposal { layout, refusal, .. }: Proposal) -> Result<(), Refusal> {
        self.layout = refusal.map_or(Ok(layout), Err)?;
        Ok(())
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn finish(self) -> Bot {
        self.layout.bot
    }

    fn add_new(&mut self, id: &str, seat: Seat) -> Result<String, Refusal> {
        self.accept(self.propose(id, seat)?)?;
        Ok(self.layout.name(self.layout.parts.len() - 1).to_owned())
    }
}
