//! Stands robots on a set's floor, clear of the set and of each other.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;
use pitcrew_base::Random;
use pitcrew_kit::set::{Pad, Ring, Site};
use pitcrew_kit::{Class, Feel};

use crate::{Arena, ArenaError, Design, Squad, Track};

/// A squad stands this many of its largest robot's diagonals apart.
const SPACING: f64 = 1.3;

pub(crate) struct Lineup {
    site: Site,
    class: String,
    arena: Arena,
    /// The circle round each robot so far.
    taken: Vec<(DVec2, f64)>,
}

impl Lineup {
    pub fn new(site: &Site, class: &Class, feel: Feel, seed: u64) -> Self {
        let site = site.for_class(class);
        let arena = Arena::new(&site.blocks, class, feel, seed);
        Self { site, class: class.id.clone(), arena, taken: Vec::new() }
    }

    pub fn ring(&self) -> Ring {
        self.site.ring
    }

    /// From corner to corner, if it fits in the ring.
    pub fn size_of(&self, design: &Design) -> Result<f64, ArenaError> {
        let (ring, size) = (self.ring(), design.bounds().size());
        let measures = [
            ("from corner to corner", size.with_y(0.0).length(), ring.half.min_element()),
            ("tall", size.y, ring.height),
        ];
        let too_big = |(measure, size, most)| {
            let [name, set, class] = [&design.name, &self.site.name, &self.class].map(String::clone);
            Err(ArenaError::TooBig { name, measure, size, set, class, most })
        };
        measures.into_iter().find(|(_, size, most)| size > most).map_or(Ok(measures[0].1), too_big)
    }

    /// Where one of some teams starts. With a pad for each, the first has the first pad and the last the last.
    /// Otherwise they are spread round the floor, from -z.
    fn end(&self, [team, teams]: [usize; 2], size: f64) -> Pad {
        let (pads, room) = (&self.site.pads, self.ring().half - size / 2.0);
        if pads.len() >= teams {
            return pads[team * (pads.len() - 1) / (teams - 1).max(1)];
        }
        let heading = TAU * team as f64 / teams as f64;
        let back = -DVec2::new(libm::sin(heading), libm::cos(heading));
        let half_width = 0.8 * room.x / teams as f64;
        Pad { at: back * (0.75 * room).max(DVec2::splat(size / 2.0)), heading, half_width }
    }

    /// Stands a squad in ranks at its end, roughly facing the middle. One robot alone stands anywhere across its pad.
    pub fn muster(&mut self, squad: &Squad, team: [usize; 2], random: &mut Random) -> Result<(), ArenaError> {
        let sizes = squad.members.iter().map(|member| self.size_of(&member.design));
        let size = sizes.collect::<Result<Vec<_>, _>>()?.into_iter().fold(0.0, f64::max);
        let (Pad { at, heading, half_width }, spacing) = (self.end(team, size), SPACING * size);
        let across = DVec2::new(libm::cos(heading), -libm::sin(heading));
        let abreast = ((3.2 * self.ring().half.min_element() / team[1] as f64 / spacing) as usize).max(1);
        let play = if squad.members.len() == 1 { half_width } else { (spacing - size) / 2.0 };
        for (rank, members) in squad.members.chunks(abreast).enumerate() {
            for (file, member) in members.iter().enumerate() {
                let offset =
                    DVec2::new(file as f64 - (members.len() - 1) as f64 / 2.0, rank as f64) * spacing;
                let place = at + across.rotate(offset) + across * play * random.signed();
                self.stand(&member.design, place, heading + 0.3 * random.signed())?;
            }
        }
        Ok(())
    }

    /// On the nearest clear spot to an x and a z, facing some radians from +z.
    pub fn stand(&mut self, design: &Arc<Design>, at: DVec2, heading: f64) -> Result<(), ArenaError> {
        let size = self.size_of(design)?;
        let no_room = || ArenaError::NoRoom { name: design.name.clone(), size, set: self.site.name.clone() };
        let spot = self.site.clear_spot(at, size / 2.0, design.bounds().size().y, &self.taken);
        let at = spot.ok_or_else(no_room)?;
        self.taken.push((at, size / 2.0));
        self.arena.spawn(design.clone(), design.standing(at.into(), heading)).map(drop)
    }

    /// The site is at the size of the fight.
    pub fn finish(self) -> (Arena, Track, Site) {
        let track = Track::begin(&self.arena, self.site.ring);
        (self.arena, track, self.site)
    }
}
