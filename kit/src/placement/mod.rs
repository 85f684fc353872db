//! Where a piece goes, and the rules that it must pass there. Nothing here knows of robots.

mod collider;
mod oriented_box;
mod rules;
mod snap;

pub use collider::Collider;
pub(crate) use collider::size;
pub use oriented_box::OrientedBox;
pub use rules::Rules;
pub use snap::{Direction, GRID, Point, Pose, Socket, Spot, is_on_grid, on_grid, snap, turn};
