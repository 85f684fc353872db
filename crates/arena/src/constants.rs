/// How long one step of the physics is, in seconds.
pub const STEP: f64 = 1.0 / 240.0;

/// How long the physics of a fight that is filmed goes on after its end, in seconds. After that the robots lie still.
pub const AFTERMATH: f64 = 8.0;

pub(crate) const GRAVITY: f64 = 9.81;
