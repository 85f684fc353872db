//! What a caller may ask of a fit and of a rig.

use pitcrew_base::Length;
use pitcrew_cad::ReadOptions;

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
    /// The diameter of the smallest ball that will touch the model. Shapes may then fill all that it cannot reach from
    /// outside, and the error is how far it can be from the model when it touches one. It implies `merge`.
    pub probe: Option<Length>,
    /// The deepest that the model's surface may lie inside a shape, which keeps a deep, narrow slot open.
    pub crevice: Option<Length>,
}

impl FitOptions {
    /// Parts may overlap, so their shapes can be kept apart only if they are fitted as one.
    pub(crate) fn merges(&self) -> bool {
        self.merge || self.no_overlap || self.probe.is_some()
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

impl From<&str> for WeaponChoice {
    /// From a part's id, or `none`.
    fn from(text: &str) -> Self {
        if text == "none" { Self::None } else { Self::Part(text.to_owned()) }
    }
}

/// What one run's flags say, or a robot file. What is `None` is left unsaid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub read: ReadOptions,
    pub tolerance: Option<Length>,
    pub max_hulls: Option<usize>,
    pub max_vertices: Option<usize>,
    pub merge: Option<bool>,
    pub no_overlap: Option<bool>,
    pub fill_holes: Option<Length>,
    pub probe: Option<Length>,
    pub crevice: Option<Length>,
    pub weapon: Option<WeaponChoice>,
    pub mass: Option<Mass>,
    pub step_rate: Option<f64>,
}

impl Settings {
    /// These win over the others. A cap on shapes would overrule a tolerance, so one here lifts the others' cap, and a
    /// probe would merge, so a refusal to merge lifts theirs.
    pub(crate) fn or(&self, others: Self) -> Self {
        let mut read = self.read.clone();
        read.unit = read.unit.or(others.read.unit);
        read.up = read.up.or(others.read.up);
        read.forward = read.forward.or(others.read.forward);
        Self {
            read,
            tolerance: self.tolerance.or(others.tolerance),
            max_hulls: self.max_hulls.or(others.max_hulls.filter(|_| self.tolerance.is_none())),
            max_vertices: self.max_vertices.or(others.max_vertices),
            merge: self.merge.or(others.merge),
            no_overlap: self.no_overlap.or(others.no_overlap),
            fill_holes: self.fill_holes.or(others.fill_holes),
            probe: self.probe.or(others.probe.filter(|_| self.merge != Some(false))),
            crevice: self.crevice.or(others.crevice),
            weapon: self.weapon.clone().or(others.weapon),
            mass: self.mass.or(others.mass),
            step_rate: self.step_rate.or(others.step_rate),
        }
    }

    /// With the default for whatever is unsaid.
    pub fn options(&self) -> RigOptions {
        let usual = RigOptions::default();
        RigOptions {
            fit: FitOptions {
                tolerance: self.tolerance,
                max_hulls: self.max_hulls,
                max_vertices: self.max_vertices.unwrap_or(usual.fit.max_vertices),
                merge: self.merge.unwrap_or(usual.fit.merge),
                no_overlap: self.no_overlap.unwrap_or(usual.fit.no_overlap),
                fill_holes: self.fill_holes,
                probe: self.probe,
                crevice: self.crevice,
            },
            weapon: self.weapon.clone().unwrap_or(usual.weapon),
            mass: self.mass,
            step_rate: self.step_rate.unwrap_or(usual.step_rate),
        }
    }
}
