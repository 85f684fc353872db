//! How hard blows land.

use serde::{Deserialize, Serialize};

/// The settings for every robot in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, smart_default::SmartDefault)]
pub struct Tuning {
    /// It multiplies all damage.
    #[default(1.0)]
    pub damage: f64,
    /// The share of a hit's damage that the wheel, weapon or wedge which was struck also takes.
    #[default(0.25)]
    pub part_damage: f64,
    /// The most of its speed that a spinner loses in its deepest bite of a robot.
    #[default(0.45)]
    pub bite_cost: f64,
    /// The share of its speed that a spinner loses in a full-speed bite of a bumper.
    #[default(0.55)]
    pub bumper_cost: f64,
    /// It multiplies how fast a bumper throws a robot.
    #[default(1.0)]
    pub bumper_throw: f64,
    /// It multiplies how fast a robot hops when its spinner strikes the floor.
    #[default(1.0)]
    pub floor_hop: f64,
    /// It multiplies how fast a flipper throws its victim.
    #[default(1.0)]
    pub flipper_launch: f64,
    /// The share of a spinner's real gyroscopic torque that acts.
    #[default(0.6)]
    pub gyroscopic: f64,
    /// Whether a robot with a spinner or an arm can pop back on to its wheels.
    #[default(true)]
    pub self_righting: bool,
    /// Whether a robot's blasts and blows hurt its own team.
    #[default(true)]
    pub friendly_fire: bool,
}
