//! Where a piece goes, and the rules that it must pass there. Bots and sets are both built on it. It knows of
//! neither, and reads no input.

mod collider;
mod rules;
mod snap;
mod socket;
mod solid;
mod vector;

pub use collider::Collider;
pub(crate) use collider::{size, sizes};
pub use rules::Rules;
pub use snap::{GRID, Spot, edges_on_grid, euler_rotation, is_on_grid, on_grid, snap};
pub use socket::{Join, Mounted, Socket, TOLERANCE};
pub use solid::ConvexSolid;
pub use vector::{Direction, Point};
