use glam::{DQuat, DVec2, DVec3};
use pitcrew_geometry::Isometry;

use super::{Collider, Mounted, Socket};

/// From y to its opposite, any half turn would do. This one keeps z forward.
const HALF_TURN: DQuat = DQuat::from_xyzw(0.0, 0.0, 1.0, 0.0);
const STEPS_PER_METRE: f64 = 20.0;
/// In metres.
pub const GRID: f64 = 1.0 / STEPS_PER_METRE;

/// The nearest point of the grid, with the very digits that a person would type for it.
pub fn on_grid(point: DVec2) -> DVec2 {
    (point * STEPS_PER_METRE).round() / STEPS_PER_METRE + 0.0
}

pub fn is_on_grid(point: DVec2) -> bool {
    point.abs_diff_eq(on_grid(point), 1e-6)
}

/// The nearest centre for a footprint at which, along each axis, one of its edges is on a line of a grid.
pub fn edges_on_grid(centre: DVec2, half: DVec2, cell: f64) -> DVec2 {
    let [low, high] = [-half, half].map(|edge| ((centre + edge) / cell).round() * cell - edge);
    DVec2::select((low - centre).abs().cmple((high - centre).abs()), low, high)
}

/// Degrees about z, then x, then y.
pub fn euler_rotation(degrees: DVec3) -> DQuat {
    about(DVec3::Y, degrees.y) * about(DVec3::X, degrees.x) * about(DVec3::Z, degrees.z)
}

fn about(axis: DVec3, degrees: f64) -> DQuat {
    pitcrew_geometry::rotation(axis, degrees.to_radians())
}

/// Where a piece is to go. Angles are degrees.
#[derive(Clone, Copy, Debug)]
pub enum Spot<'a> {
    /// Its anchor is over `at`, and its underside at the height `level`. It is then turned about its anchor:
    /// about z, then x, then y.
    Floor { at: DVec2, level: f64, turn: DVec3 },
    /// Its underside is flush on a socket of the piece at `parent`, rolled about the socket's direction.
    Socket { parent: Isometry, socket: &'a Socket, roll: f64 },
    /// A socket of its own, the `plug`, faces one of another piece, and is rolled about that.
    Joined { host: Mounted<'a>, plug: &'a Socket, roll: f64 },
}

/// The one function that places a piece, for presets, files and editors alike. `anchor` is an x and a z in
/// the piece's own frame.
pub fn snap(collider: Collider, anchor: DVec2, spot: Spot) -> Isometry {
    let depth = collider.half_extents().y;
    match spot {
        Spot::Floor { at, level, turn } => {
            let rotation = euler_rotation(turn);
            let pivot = DVec3::new(at.x, level + depth, at.y);
            Isometry { position: pivot - rotation * DVec3::new(anchor.x, 0.0, anchor.y), rotation }
        }
        Spot::Socket { parent, socket, roll } => {
            let direction = socket.direction.0;
            let onto = if direction.y < -0.999_999 {
                HALF_TURN
            } else {
                DQuat::from_rotation_arc(DVec3::Y, direction)
            };
            Isometry {
                position: parent.transform_point(socket.position.0 + direction * depth),
                rotation: parent.rotation * onto * about(DVec3::Y, roll),
            }
        }
        Spot::Joined { host, plug, roll } => {
            let facing = host.piece.rotation * host.socket.frame() * about(DVec3::Y, roll);
            let rotation = facing * HALF_TURN * plug.frame().inverse();
            let piece = collider.bounds(Isometry { position: DVec3::ZERO, rotation });
            Isometry { position: host.gap_from(Mounted { piece, socket: plug }), rotation }
        }
    }
}
