use serde::{Deserialize, Serialize};

/// All that a player or a pilot can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Controls {
    /// From -1 for full reverse to 1. At zero the wheels are braked.
    pub throttle: f64,
    /// From -1 for full left to 1.
    pub steer: f64,
    /// The share of their top speed to run the spinners at.
    pub spin: f64,
    /// Fires each arm that is idle.
    pub fire: bool,
    /// Fires each turret that has a shot at the robot's target.
    pub shoot: bool,
    pub self_right: bool,
}
