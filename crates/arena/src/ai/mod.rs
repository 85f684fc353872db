//! The AI. A [`Brain`] picks a target and a [`Course`], over a [`FloorPlan`] and to [`Covers`]. Its [`Pilot`] turns
//! that into the controls that a player has.

mod brain;
mod cover;
mod floor_plan;
mod grid;
mod outline;
mod pilot;
mod route;
mod target;

pub use brain::Stance;
pub(crate) use brain::{Brain, Field};
pub use cover::{Claim, Covers};
pub use floor_plan::{FloorPlan, Path};
pub use pilot::{Course, Pilot};
pub use route::Route;
pub use target::Lock;
