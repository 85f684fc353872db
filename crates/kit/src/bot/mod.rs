//! A bot: as it is stored, as it is laid out, and as it is judged.

mod aim;
mod assembler;
mod file;
mod ground;
mod layout;
mod legality;
mod report;
mod rules;
mod stats;

pub use aim::OpenSocket;
pub use assembler::{Adjustment, Assembler, Proposal};
pub use file::{Bot, Fitting, Seat, StickerPlacement};
pub use ground::Ground;
pub use layout::{BotError, Layout, PlacedPart};
pub use report::{Caution, Fault, Finding, Report};
pub use rules::{Refusal, SPINNER_CLEARANCE, building_rules};
pub use stats::{Stats, WeaponStats};
