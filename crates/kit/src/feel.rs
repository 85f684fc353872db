//! How fights feel.

use pitcrew_base::checked;
use pitcrew_combat::Tuning;
use schemars::JsonSchema;
use serde::Deserialize;

/// The settings for every fight in a project.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, smart_default::SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Feel {
    /// How long a match lasts before the judges decide, in seconds. An hour is the most, as it is held in memory.
    #[serde(deserialize_with = "checked::seconds")]
    #[default(180.0)]
    pub match_seconds: f64,
    /// How long a robot may stay immobile, in seconds.
    #[serde(deserialize_with = "checked::seconds")]
    #[default(10.0)]
    pub count_out_seconds: f64,
    /// It multiplies all damage.
    #[serde(deserialize_with = "checked::factor")]
    #[default(Tuning::default().damage)]
    pub damage: f64,
    /// The share of a hit's damage that the wheel, weapon or wedge which was struck also takes.
    #[serde(deserialize_with = "checked::share")]
    #[default(Tuning::default().part_damage)]
    pub part_damage: f64,
    /// The most of its speed that a spinner loses in its deepest bite of a robot.
    #[serde(deserialize_with = "checked::share")]
    #[default(Tuning::default().bite_cost)]
    pub bite_cost: f64,
    /// The share of its speed that a spinner loses in a full-speed bite of a bumper.
    #[serde(deserialize_with = "checked::share")]
    #[default(Tuning::default().bumper_cost)]
    pub bumper_cost: f64,
    /// It multiplies how fast a bumper throws a robot.
    #[serde(deserialize_with = "checked::factor")]
    #[default(Tuning::default().bumper_throw)]
    pub bumper_throw: f64,
    /// It multiplies how fast a robot hops when its spinner strikes the floor.
    #[serde(deserialize_with = "checked::factor")]
    #[default(Tuning::default().floor_hop)]
    pub floor_hop: f64,
    /// It multiplies how fast a flipper throws its victim.
    #[serde(deserialize_with = "checked::factor")]
    #[default(Tuning::default().flipper_launch)]
    pub flipper_launch: f64,
    /// The share of a spinner's real gyroscopic torque that acts.
    #[serde(deserialize_with = "checked::share")]
    #[default(Tuning::default().gyroscopic)]
    pub gyroscopic: f64,
    /// Whether a robot with a spinner or an arm can pop back on to its wheels.
    #[default(Tuning::default().self_righting)]
    pub self_righting: bool,
    /// Whether a robot's blasts and blows hurt its own team.
    #[default(Tuning::default().friendly_fire)]
    pub friendly_fire: bool,
    /// The AI steers as hard as it can at a foe this far off its nose, in degrees.
    #[serde(deserialize_with = "checked::positive")]
    #[default(50.0)]
    pub full_lock: f64,
    /// The AI fires an arm at a foe up to this far off its nose, in degrees.
    #[serde(deserialize_with = "checked::positive")]
    #[default(25.0)]
    pub firing_cone: f64,
}

impl Feel {
    pub fn tuning(&self) -> Tuning {
        Tuning {
            damage: self.damage,
            part_damage: self.part_damage,
            bite_cost: self.bite_cost,
            bumper_cost: self.bumper_cost,
            bumper_throw: self.bumper_throw,
            floor_hop: self.floor_hop,
            flipper_launch: self.flipper_launch,
            gyroscopic: self.gyroscopic,
            self_righting: self.self_righting,
            friendly_fire: self.friendly_fire,
        }
    }
}
