use pitcrew_base::Unit;

use crate::axis::SignedAxis;

/// What a file's coordinates mean. Whatever is `None` comes from the format, or is guessed with a warning.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    pub unit: Option<Unit>,
    pub up: Option<SignedAxis>,
    pub forward: Option<SignedAxis>,
    /// Whether a folder may be read, as one model of the STL files in it.
    pub assembly: bool,
    /// Whether meshes that are named as an engine's colliders are read too.
    #[doc(hidden)]
    pub colliders: bool,
}
