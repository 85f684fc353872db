//! The bot that is being built, and the steps of building it.

use glam::DVec2;
use pitcrew_kit::Bot;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, VariantArray)]
#[strum(const_into_str)]
pub(super) enum Step {
    Footprint,
    Height,
    Armour,
    Components,
    Paint,
    #[strum(serialize = "Validate and test")]
    Test,
}

/// All that undo covers.
#[derive(Clone, PartialEq)]
pub(super) struct Build {
    pub bot: Bot,
    /// The corners of a footprint that is not closed yet. Until it is, the bot's own is not shown.
    pub sketch: Option<Vec<DVec2>>,
}
