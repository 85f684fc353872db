//! The bot that is being built.

use glam::DVec2;
use pitcrew_kit::Bot;

/// All that undo covers.
#[derive(Clone, PartialEq)]
pub(super) struct Build {
    pub bot: Bot,
    /// The corners of a footprint that is not closed yet. Until it is, the bot's own is not shown.
    pub sketch: Option<Vec<DVec2>>,
}
