//! What can count for or against a choice, and the one table of how much.

use std::fmt;
use std::sync::LazyLock;

use strum::{EnumCount, VariantArray};

/// Each is from 0 to 1, or if it tells the front from the back, from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, EnumCount, VariantArray)]
pub(crate) enum Feature {
    #[strum(to_string = "it might be so, before any evidence")]
    Proposed,
    #[strum(to_string = "the robot file says so")]
    Stated,
    #[strum(to_string = "its outline is round")]
    Round,
    #[strum(to_string = "it has teeth or ends")]
    Toothed,
    #[strum(to_string = "it has rotational symmetry")]
    Symmetric,
    #[strum(to_string = "it is no bigger than a screw's head")]
    Tiny,
    #[strum(to_string = "it is small for a weapon")]
    Small,
    #[strum(to_string = "it is short for an arm")]
    Short,
    #[strum(to_string = "it is far wider than its radius")]
    Long,
    #[strum(to_string = "it is thin")]
    Thin,
    #[strum(to_string = "it is a drum")]
    Drum,
    #[strum(to_string = "it goes right round the robot")]
    Shell,
    #[strum(to_string = "it is out of balance")]
    Lopsided,
    #[strum(to_string = "it is most of the robot")]
    Bulky,
    #[strum(to_string = "it has a bore or a boss on its axis")]
    Bore,
    #[strum(to_string = "something fixed shares its axis")]
    Axle,
    #[strum(to_string = "it has a shaft or a bearing")]
    Shaft,
    #[strum(to_string = "the frame meets its axis")]
    Borne,
    #[strum(to_string = "a motor or a belt is on its axis")]
    Driven,
    #[strum(to_string = "it grazes the frame")]
    Grazes,
    #[strum(to_string = "it would strike the frame")]
    Strikes,
    #[strum(to_string = "it is bolted to the frame")]
    Keyed,
    #[strum(to_string = "it stands on the frame away from its axis")]
    Posts,
    #[strum(to_string = "it lies flat against the frame")]
    Pressed,
    #[strum(to_string = "it reaches out as far as the rest")]
    Protrudes,
    #[strum(to_string = "it reaches far beyond the rest")]
    Outreaches,
    #[strum(to_string = "a foe could get to it")]
    Open,
    #[strum(to_string = "it meshes with a gear")]
    Gear,
    #[strum(to_string = "it has a twin across the robot")]
    Twin,
    #[strum(to_string = "the rest of its part stays fixed")]
    Fragment,
    #[strum(to_string = "it hangs on two pins, or an axle")]
    Pinned,
    #[strum(to_string = "it hangs on a servo's horn")]
    Horn,
    #[strum(to_string = "it has room to swing")]
    Swings,
    #[strum(to_string = "it is named as a wheel")]
    NamedWheel,
    #[strum(to_string = "it is named as a weapon")]
    NamedWeapon,
    #[strum(to_string = "it is named as a flipper or an arm")]
    NamedHinge,
    #[strum(to_string = "it is named as something fixed")]
    NamedFixed,
    #[strum(to_string = "it is clear of the floor")]
    OffFloor,
    #[strum(to_string = "it would swing through the floor")]
    UnderFloor,
    #[strum(to_string = "it spins flat, and inside the robot's outline")]
    OutOfReach,
    #[strum(to_string = "it is too high to meet a foe")]
    Aloft,
    #[strum(to_string = "it would drag on the floor")]
    Drags,
    #[strum(to_string = "it is just like a wheel")]
    LikeWheel,
    #[strum(to_string = "its axis is neither upright nor across the robot")]
    Askew,
    #[strum(to_string = "it is out to one side")]
    OffCentre,
    #[strum(to_string = "it carries a wheel's axle")]
    HoldsWheel,
    #[strum(to_string = "the robot has a different one already")]
    Another,
    #[strum(to_string = "the robot has no wheels")]
    NoWheels,
    #[strum(to_string = "its wheels could not drive it")]
    OneSided,
    #[strum(to_string = "its body is below its wheels")]
    Sunk,
    #[strum(to_string = "its body is far below its wheels")]
    Buried,
    #[strum(to_string = "its body reaches down to the floor")]
    Skims,
    #[strum(to_string = "one end comes down to the floor")]
    Wedged,
    #[strum(to_string = "it must pitch to stand so")]
    Pitched,
    #[strum(to_string = "its weight is high up")]
    Height,
    #[strum(to_string = "its flat faces are level")]
    Level,
    #[strum(to_string = "that is the file's y")]
    YUp,
    #[strum(to_string = "that is the file's z")]
    ZUp,
    #[strum(to_string = "its weapon is ahead of its wheels")]
    WeaponAhead,
    #[strum(to_string = "its weapon is the first thing to arrive")]
    WeaponLeads,
    #[strum(to_string = "its body reaches further that way")]
    Overhang,
    #[strum(to_string = "it is lower at that end")]
    Lower,
    #[strum(to_string = "it comes down to the floor at that end")]
    LowEnd,
    #[strum(to_string = "it has a caster at that end")]
    Caster,
    #[strum(to_string = "it is tall, and leans that way")]
    TallOverhang,
    #[strum(to_string = "that is the file's usual forward")]
    FileForward,
    #[strum(to_string = "that is x in a file with z up, as ROS has it")]
    RosForward,
}

/// What a choice is of. Each has a column of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub enum Kind {
    Wheel,
    Weapon,
    Hinge,
    /// Its up and its forward.
    Robot,
}

/// A row for each feature.
#[derive(Clone, Debug)]
pub struct Weights(pub Vec<f64>);

/// Measured features, each as an index into the [`Weights`] and a value.
#[derive(Clone, Debug, Default)]
pub struct Evidence(pub Vec<(usize, f64)>);

impl Weights {
    pub fn fitted() -> &'static Self {
        static TABLE: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("weights.txt")));
        &TABLE
    }

    /// The numbers in a table, in order.
    pub fn parse(table: &str) -> Self {
        Self(table.split_whitespace().filter_map(|word| word.parse().ok()).collect())
    }
}

/// As `weights.txt` has them.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Log-odds for each unit of a feature. `examples/weights.rs` fits them.")?;
        writeln!(f, "#{:>19}{:>8}{:>8}{:>8}", "wheel", "weapon", "hinge", "robot")?;
        Feature::VARIANTS.iter().zip(self.0.chunks(Kind::COUNT)).try_for_each(|(feature, row)| {
            write!(f, "{:12}", format!("{feature:?}"))?;
            row.iter().try_for_each(|weight| write!(f, "{weight:8.2}"))?;
            writeln!(f)
        })
    }
}

impl Evidence {
    pub(crate) fn of(kind: Kind, features: impl IntoIterator<Item = (Feature, f64)>) -> Self {
        let present = features.into_iter().filter(|&(_, value)| value != 0.0 && value.is_finite());
        Self(
            present.map(|(feature, value)| (feature as usize * Kind::COUNT + kind as usize, value)).collect(),
        )
    }

    pub(crate) fn and(mut self, more: &Self, scale: f64) -> Self {
        self.0.extend(more.0.iter().map(|&(index, value)| (index, value * scale)));
        self
    }

    /// Log-odds.
    pub fn score(&self, weights: &Weights) -> f64 {
        self.0.iter().map(|&(index, value)| weights.0[index] * value).sum()
    }

    /// Each feature that counts, in words, with what it adds to the score. The weightiest is first.
    pub fn reasons(&self, weights: &Weights) -> Vec<(String, f64)> {
        let reason = |&(index, value): &(usize, f64)| {
            let words = Feature::VARIANTS[index / Kind::COUNT];
            (
                if value < 0.0 { format!("of the other end, {words}") } else { words.to_string() },
                weights.0[index] * value,
            )
        };
        let mut reasons = Vec::from_iter(self.0.iter().map(reason).filter(|(_, score)| score.abs() >= 0.05));
        reasons.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        reasons
    }
}

/// From 0 at `none` to 1 at `full`, which may be the lower.
pub(crate) fn ramp(value: f64, none: f64, full: f64) -> f64 {
    ((value - none) / (full - none)).clamp(0.0, 1.0)
}
