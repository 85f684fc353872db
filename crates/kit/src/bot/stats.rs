//! What a bot's parts add up to.

use glam::DVec3;
use pitcrew_geometry::Moments;
use serde::Serialize;

use super::{Layout, PlacedPart};
use crate::{Battery, Kind, Motor};

/// A shell's hit points for each square metre of skin, before its armour multiplies them.
const HIT_POINTS_PER_AREA: f64 = 500.0;

/// In kilograms, metres, seconds, volts and watts.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stats {
    pub mass: f64,
    pub shell_mass: f64,
    pub centre_of_mass: DVec3,
    /// Of the shell and every part, times the armour's health.
    pub hit_points: f64,
    /// Packs are in parallel, so this is the highest one's.
    pub volts: f64,
    pub watt_hours: f64,
    /// The most that the packs can give.
    pub peak_supply: f64,
    /// The most that everything draws at once, at `volts`.
    pub peak_demand: f64,
    pub driven_wheels: usize,
    /// That of the slowest driven wheel, with no load.
    pub top_speed: f64,
    /// That of the worst weapon.
    pub weapon_damage: f64,
    pub weapons: Vec<WeaponStats>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WeaponStats {
    pub name: String,
    /// Its potential.
    pub damage: f64,
    /// For a spinner on a motor.
    pub rpm: Option<f64>,
}

impl Layout {
    pub(crate) fn batteries(&self) -> impl Iterator<Item = Battery> {
        self.parts.iter().filter_map(|placed| match placed.part.kind {
            Kind::Battery(battery) => Some(battery),
            _ => None,
        })
    }

    pub fn volts(&self) -> f64 {
        self.batteries().map(|battery| battery.volts).fold(0.0, f64::max)
    }

    /// The shell's mass, centre and inertia.
    pub fn shell(&self) -> Moments {
        let mesh = self.bot.chassis.shell(self.armour.thickness);
        Moments::of_mesh(&mesh).scaled(self.armour.density)
    }

    /// The motor that drives a wheel or a spinner, at the packs' voltage.
    pub fn drive_of(&self, part: usize) -> Option<Motor> {
        match (&self.parts[part].part.kind, self.motor_of(part)?) {
            (Kind::Wheel { .. }, Kind::DriveMotor(motor)) | (Kind::Spinner(_), Kind::WeaponMotor(motor)) => {
                Some(motor.at(self.volts())).filter(|_| self.parts[part].pose.is_some())
            }
            _ => None,
        }
    }

    pub fn stats(&self) -> Stats {
        let (shell, skin, volts) = (self.shell(), self.bot.chassis.skin(), self.volts());
        let parts = || self.parts.iter().map(|placed| &placed.part);
        let mass = shell.amount + parts().map(|part| part.mass).sum::<f64>();
        let moment =
            |placed: &PlacedPart| placed.pose.map_or(shell.centre, |pose| pose.position) * placed.part.mass;
        let moments: DVec3 = self.parts.iter().map(moment).sum();
        let area: f64 = (0..skin.triangles.len()).map(|triangle| skin.area_vector(triangle).length()).sum();
        let demands = parts().map(|part| match part.kind {
            Kind::Board { watts } => watts,
            Kind::Actuated(actuator) => actuator.watts,
            Kind::Ranged(gun) => gun.watts,
            _ => part.motor().map_or(0.0, |motor| motor.at(volts).watts),
        });
        let (speeds, weapons) = (self.wheel_speeds(), self.weapons());
        Stats {
            mass,
            shell_mass: shell.amount,
            centre_of_mass: (shell.centre * shell.amount + moments) / mass,
            hit_points: self.armour.health
                * (HIT_POINTS_PER_AREA * area + parts().map(|part| part.hit_points).sum::<f64>()),
            volts,
            watt_hours: self.batteries().fold(0.0, |sum, battery| sum + battery.watt_hours),
            peak_supply: self.batteries().fold(0.0, |sum, battery| sum + battery.peak_watts),
            peak_demand: demands.fold(0.0, |sum, watts| sum + watts),
            driven_wheels: speeds.len(),
            top_speed: speeds.into_iter().reduce(f64::min).unwrap_or(0.0),
            weapon_damage: weapons.iter().map(|weapon| weapon.damage).fold(0.0, f64::max),
            weapons,
        }
    }

    fn wheel_speeds(&self) -> Vec<f64> {
        let wheels =
            (0..self.parts.len()).filter(|&part| matches!(self.parts[part].part.kind, Kind::Wheel { .. }));
        let speed = |wheel: usize| {
            let radius = self.parts[wheel].part.collider.radius();
            Some(self.drive_of(wheel)?.rpm / 60.0 * std::f64::consts::TAU * radius)
        };
        wheels.filter_map(speed).collect()
    }

    fn weapons(&self) -> Vec<WeaponStats> {
        let weapon = |part: usize| {
            let damage = self.parts[part].part.bite()?.potential();
            let rpm = self.drive_of(part).map(|motor| motor.rpm);
            Some(WeaponStats { name: self.name(part).to_owned(), damage, rpm })
        };
        (0..self.parts.len()).filter_map(weapon).collect()
    }
}
