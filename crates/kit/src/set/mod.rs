//! Sets: arenas and stages, built from the catalogue's pieces on a ground at zero.
//!
//! A [`Builder`] turns an aim into a preview, and a preview into requests. The [`Authority`] checks each request
//! against the rules and changes its [`Set`]. A [`SetFile`] is loaded by the same requests, and a [`Site`] is what a
//! fight takes from a set.

mod authority;
mod blocks;
mod blueprint;
mod builder;
mod cells;
mod contents;
mod file;
mod form;
mod piece;
mod placement;
mod reason;
mod rules;
mod settings;
mod site;
mod spot;
mod support;

pub use authority::{Authority, Change, Outcome, Request};
pub use blocks::{Block, Surface};
pub use blueprint::Blueprint;
pub use builder::{Builder, Ghost, MAX_BATCH, Preview};
pub use cells::PieceId;
pub use contents::{Hit, Set};
pub use file::{BlueprintFile, Loaded, Refused, SetFile};
pub use form::Form;
pub(crate) use piece::GROUND;
pub use piece::{Batch, Cover, Facing, Mode, Piece, Support};
pub use placement::{Look, Placement};
pub use reason::Reason;
pub use rules::{Candidate, SetRules, set_rules};
pub use settings::{HouseRules, Settings};
pub use site::{NoFloor, Pad, Ring, Site};
pub use spot::{Handling, SNAP_RADIUS};
