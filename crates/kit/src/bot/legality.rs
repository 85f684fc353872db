//! Judges a whole bot: the rules of building, the rules of the sport, and what only deserves a warning.

use std::f64::consts::PI;

use glam::{DVec3, Vec3Swizzles};
use pitcrew_geometry::{OrientedBox, rotation};

use super::{Caution, Fault, Finding, Layout, Report, Stats, building_rules};
use crate::{Class, Kind};

/// A sticker further than this from the skin, in metres, was not meant to go where it went.
const STICKER_SLACK: f64 = 0.02;

fn about<Reason>(key: impl Into<String>, reason: Reason) -> Finding<Reason> {
    Finding { key: key.into(), reason }
}

impl Report {
    /// The two rules that any robot can be held to, even one from CAD.
    pub fn of_weight_and_wheels(mass: f64, class: &Class, wheels: usize) -> Self {
        let few = (wheels < 2).then(|| about("", Fault::TooFewWheels { count: wheels }));
        // A mass that was fitted to the limit may round to just over it.
        let heavy = (mass > class.limit * (1.0 + 1e-9))
            .then(|| about("class", Fault::Overweight { mass, class: class.id.clone(), limit: class.limit }));
        Self { errors: few.into_iter().chain(heavy).collect(), warnings: Vec::new() }
    }
}

impl Layout {
    pub fn check(&self) -> Report {
        let (stats, rules) = (self.stats(), building_rules());
        let mut errors = Vec::new();
        for index in 0..self.parts.len() {
            let motor = self.parts[index].part.motor().filter(|motor| stats.volts > motor.max_volts);
            let overvolted = motor.map(|motor| Fault::Overvolted {
                part: self.name(index).to_owned(),
                volts: stats.volts,
                max_volts: motor.max_volts,
            });
            let faults = rules.check(self, &index).into_iter().map(Fault::Building).chain(overvolted);
            errors.extend(faults.map(|fault| about(format!("part.{index}"), fault)));
        }
        let count = self.parts.iter().filter(|placed| matches!(placed.part.kind, Kind::Board { .. })).count();
        errors.extend((count != 1).then(|| about("", Fault::Brains { count })));
        errors.extend(self.batteries().next().is_none().then(|| about("", Fault::NoBattery)));
        errors.extend(Report::of_weight_and_wheels(stats.mass, &self.class, stats.driven_wheels).errors);
        Report { errors, warnings: self.cautions(&stats) }
    }

    fn cautions(&self, stats: &Stats) -> Vec<Finding<Caution>> {
        let mut cautions = Vec::new();
        if stats.peak_supply > 0.0 && stats.peak_demand > stats.peak_supply {
            cautions
                .push(about("", Caution::BrownOut { demand: stats.peak_demand, supply: stats.peak_supply }));
        }
        if self.batteries().any(|battery| battery.volts != stats.volts) {
            cautions.push(about("", Caution::MixedPacks { volts: stats.volts }));
        }
        let ground = self.ground();
        for index in 0..self.parts.len() {
            let part = || self.name(index).to_owned();
            let caution = match self.parts[index].part.kind {
                Kind::Spinner(_) => {
                    self.struck_by(index).map(|obstacle| Caution::Strikes { part: part(), obstacle })
                }
                _ => (ground.and_then(|ground| self.clearance(index, ground)))
                    .filter(|&clearance| clearance < -1e-4)
                    .map(|clearance| Caution::Drags { part: part(), depth: -clearance }),
            };
            cautions.extend(caution.map(|caution| about(format!("part.{index}"), caution)));
        }
        for (index, (placement, (_, point, _))) in self.bot.stickers.iter().zip(&self.stickers).enumerate() {
            let distance = point.distance(placement.at.0);
            let caution = Caution::StickerOffSkin { id: placement.id.clone(), distance };
            cautions.extend((distance > STICKER_SLACK).then(|| about(format!("sticker.{index}"), caution)));
        }
        cautions
    }

    /// The first thing in a spinner's path, which is taken to be a star of thin spokes.
    fn struck_by(&self, spinner: usize) -> Option<String> {
        const SPOKES: u32 = 48;
        let (bounds, chassis) = (self.parts[spinner].bounds()?, &self.bot.chassis);
        let radius = self.parts[spinner].part.collider.radius();
        let spoke = |step: u32| OrientedBox {
            rotation: bounds.rotation * rotation(DVec3::Y, PI * f64::from(step) / f64::from(SPOKES)),
            half_extents: DVec3::new(radius, bounds.half_extents.y, 0.0),
            ..bounds
        };
        let is_struck = |other: OrientedBox| (0..SPOKES).any(|step| spoke(step).overlap(other).is_some());

        let mut others = (0..self.parts.len()).filter(|&other| other != spinner);
        let part = others.find(|&other| self.parts[other].bounds().is_some_and(is_struck));
        let reach = self.parts[spinner].part.collider.swept_reach(self.parts[spinner].pose?, DVec3::Y);
        let meets_a_plate = chassis.footprint.contains(bounds.centre.xz())
            && [0.0, chassis.height].iter().any(|level| (bounds.centre.y - level).abs() < reach - 1e-4);
        let meets_shell = meets_a_plate || chassis.walls([0.0, chassis.height]).any(is_struck);
        part.map(|part| format!("`{}`", self.name(part)))
            .or_else(|| meets_shell.then(|| "the shell".to_owned()))
    }
}
