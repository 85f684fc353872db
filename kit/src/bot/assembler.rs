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
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjustment {
    /// Off the floor, in metres.
    pub height: f64,
    /// Degrees about x, y and z.
    pub turn: DVec3,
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
        self.layout = self.with(fitting)?;
        Ok(())
    }

    /// What the bot would be with one more part.
    pub fn with(&self, fitting: Fitting) -> Result<Layout, Refusal> {
        let mut bot = self.layout.bot.clone();
        bot.parts.push(fitting);
        let layout =
            Layout::of(bot, self.catalogue).map_err(|error| Refusal::Unknown { cause: error.cause })?;
        // A new wheel can tilt the ground under a spinner, so the earlier parts are checked too.
        let (rules, last) = (building_rules(), layout.parts.len() - 1);
        let was_sound = |&part: &usize| part == last || rules.check(&self.layout, part).is_empty();
        let refusal =
            (0..=last).rev().filter(was_sound).find_map(|part| rules.check(&layout, part).into_iter().next());
        refusal.map_or(Ok(layout), Err)
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn finish(self) -> Bot {
        self.layout.bot
    }

    /// The first of a kind goes by its id, and the next by `id_2`.
    fn add_new(&mut self, id: &str, seat: Seat) -> Result<String, Refusal> {
        let is_free = |name: &str| self.layout.bot.parts.iter().all(|part| part.name() != name);
        let name =
            (2..).map(|number| format!("{id}_{number}")).find(|name| is_free(name)).filter(|_| !is_free(id));
        self.add(Fitting { id: id.to_owned(), name: name.clone(), seat })?;
        Ok(name.unwrap_or_else(|| id.to_owned()))
    }
}
