//! What a caller may ask of a fit and of a rig.

use pitcrew_base::Length;

use crate::Mass;

/// How closely, and with how much, to fit a model.
#[derive(Clone, Debug, smart_default::SmartDefault)]
#[non_exhaustive]
pub struct FitOptions {
    /// The furthest that the hitboxes may reach into empty space. `None` means 1% of the model's box diagonal,
    /// or with `max_hulls`, as close as that many shapes allow.
    pub tolerance: Option<Length>,
    /// A cap on the number of shapes. It wins over the tolerance.
    pub max_hulls: Option<usize>,
    /// A cap on each hull's vertices: 8 or more, and 32 by default.
    #[default(32)]
    pub max_vertices: usize,
    /// Lets a shape span parts and fill sealed insides, for the fewest shapes.
    pub merge: bool,
    /// No two shapes of one body overlap, and where the outside runs flat from one to the next they share a
    /// whole face. It implies `merge`, and needs a `max_vertices` of 16 or more.
    pub no_overlap: bool,
    /// Holes that are less wide than this count as solid, though not for mass.
    pub fill_holes: Option<Length>,
}

impl FitOptions {
    /// Parts may overlap, so their shapes can be kept apart only if they are fitted as one.
    pub(crate) fn merges(&self) -> bool {
        self.merge || self.no_overlap
    }
}

/// How to rig a robot.
#[derive(Clone, Debug, smart_default::SmartDefault)]
#[non_exhaustive]
pub struct RigOptions {
    pub fit: FitOptions,
    #[default(WeaponChoice::Find)]
    pub weapon: WeaponChoice,
    /// The whole robot's mass. `None` takes the corrections', or else what its materials weigh.
    pub mass: Option<Mass>,
    /// The game's physics steps a second, 60 by default. It sets [`Joint::sector_speed_limit`](pitcrew_colliders::Joint).
    #[default(60.0)]
    pub step_rate: f64,
}

/// Which parts spin as weapons.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WeaponChoice {
    /// As many as the geometry shows.
    Find,
    None,
    /// The one that holds the part with this id.
    Part(String),
}
