//! Where an aim puts a piece: on a socket, else on the grid, else free on the surface.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use pitcrew_geometry::{Isometry, Ray};

use super::{Facing, Hit, Mode, Piece, PieceId, Placement, Set};
use crate::placement::{Collider, Mounted, Spot, TOLERANCE, edges_on_grid, euler_rotation, snap};

/// How near the aim must pass to a socket, in metres.
pub const SNAP_RADIUS: f64 = 0.75;
/// One that is within this is only just missed.
const NEAR_MISS: f64 = 1.5 * SNAP_RADIUS;

/// How a piece is held. Lengths are metres and angles degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Handling {
    /// About the upright, or about a wall's normal.
    pub turn: f64,
    /// Forward and sideways.
    pub tilt: DVec2,
    /// It lies along a slope, and does not stay upright.
    pub aligns: bool,
    pub height: f64,
    /// Across the surface: to the right, and away from the eye or up a wall.
    pub nudge: DVec2,
    /// Free places are rounded to this, unless it is 0.
    pub step: f64,
    pub off_grid: bool,
}

pub(super) struct Choice {
    pub pose: Option<(Isometry, Mode)>,
    /// Where an open socket is that the aim only just missed.
    pub missed: Option<DVec3>,
}

impl Set {
    /// The aim passes through the pieces that it does not `see`.
    pub(super) fn choose(
        &self,
        piece: &Piece,
        aim: Ray,
        handling: Handling,
        moving: Option<PieceId>,
        sees: impl Fn(PieceId) -> bool,
    ) -> Choice {
        let hit = self.first_hit(aim, f64::MAX, &sees);
        let reach = hit.map_or(f64::MAX, |hit| hit.distance);
        let (wanted, target) =
            (euler_rotation(DVec3::Y * handling.turn), hit.map_or(aim.origin, |hit| hit.point));
        // Of the ways that it could join, the turn picks one, and then the aim does.
        let unlikeness =
            |pose: &Isometry| -pose.rotation.dot(wanted).abs() + 1e-5 * pose.position.distance(target);

        let (mut nearest, mut found) = (NEAR_MISS, None);
        for (aabb, _) in self.stretches(aim, reach, NEAR_MISS).take_while(|_| piece.allows(Mode::Socket)) {
            for socket in
                self.near(aabb).filter(|it| sees(it.0)).flat_map(|it| self.open_sockets(it.0, moving))
            {
                let position = socket.position();
                let gap =
                    position.distance(aim.at((position - aim.origin).dot(aim.direction).clamp(0.0, reach)));
                if gap < nearest - 1e-9 && joinings(piece, socket).next().is_some() {
                    (nearest, found) = (gap, Some(socket));
                }
            }
        }
        let (caught, missed) = if nearest <= SNAP_RADIUS { (found, None) } else { (None, found) };
        let joined =
            caught.and_then(|it| joinings(piece, it).min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))));
        let on_surface = || {
            let hit = hit?;
            let cell = self.grid_for(piece, handling).filter(|_| Facing::of(hit.normal) == Facing::Floor);
            Some(match cell {
                Some(cell) => (on_grid(piece, hit, handling.turn, cell), Mode::Grid),
                None => (free(piece, hit, aim, handling), Mode::Free),
            })
        };
        Choice {
            pose: joined.map(|pose| (pose, Mode::Socket)).or_else(on_surface),
            missed: missed.map(Mounted::position),
        }
    }

    /// The side of the cells that a piece goes on, as it is held.
    pub(super) fn grid_for(&self, piece: &Piece, handling: Handling) -> Option<f64> {
        let rules = &self.settings.rules;
        rules.grid_of(piece).filter(|_| !(handling.off_grid && rules.off_grid))
    }

    /// The nearest place where an open socket would take a piece, if that is within the snap's radius.
    pub(super) fn nearest_joining(&self, placement: &Placement) -> Option<Placement> {
        let (piece, own) = (placement.piece(), placement.pose());
        let near = self.near(placement.aabb().grown(SNAP_RADIUS)).filter(|_| piece.allows(Mode::Socket));
        let sockets = near.flat_map(|(id, _)| self.open_sockets(id, None));
        let gap = |pose: &Isometry| pose.position.distance(own.position);
        let unlikeness = |pose: &Isometry| gap(pose) - pose.rotation.dot(own.rotation).abs();
        let poses =
            sockets.flat_map(|socket| joinings(piece, socket)).filter(|pose| gap(pose) <= SNAP_RADIUS);
        poses.min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))).map(|pose| placement.posed(pose))
    }
}

/// Each way that a piece could join a socket and stay out of the ground.
fn joinings<'a>(piece: &'a Piece, host: Mounted<'a>) -> impl Iterator<Item = Isometry> + 'a {
    let collider = Collider::Box(piece.size.into());
    let plugs = piece.sockets.iter().filter(move |plug| host.socket.mates(plug));
    let spots = plugs
        .flat_map(move |plug| host.socket.rolls(plug).map(move |roll| Spot::Joined { host, plug, roll }));
    spots
        .map(move |spot| snap(collider, DVec2::ZERO, spot))
        .filter(move |&pose| pose.position.y - collider.bounds(pose).reach(DVec3::Y) > -TOLERANCE)
}

fn on_grid(piece: &Piece, hit: Hit, degrees: f64, cell: f64) -> Isometry {
    let (collider, turn) = (Collider::Box(piece.size.into()), DVec3::Y * (degrees / 90.0).round() * 90.0);
    let at = edges_on_grid(hit.point.xz(), (euler_rotation(turn) * piece.size).abs().xz() / 2.0, cell);
    snap(collider, DVec2::ZERO, Spot::Floor { at, level: hit.point.y, turn })
}

fn free(piece: &Piece, Hit { point, normal, .. }: Hit, aim: Ray, handling: Handling) -> Isometry {
    let facing = Facing::of(normal);
    let (square, tilt) = (facing.squared(normal), handling.tilt.clamp_length_max(piece.tilt));
    let out = if handling.aligns { normal } else { square };
    let (upright, ahead) = match facing {
        Facing::Wall => {
            let spin = if piece.turns_on_walls { handling.turn } else { 0.0 };
            let heading = pitcrew_geometry::rotation(DVec3::Y, libm::atan2(square.x, square.z));
            (heading * euler_rotation(DVec3::Z * spin) * euler_rotation(tilt.extend(0.0)), DVec3::Y)
        }
        _ => (euler_rotation(DVec3::new(tilt.x, handling.turn, tilt.y)), aim.direction.with_y(0.0)),
    };
    let rotation = DQuat::from_rotation_arc(square, out) * upright;

    let ahead = ahead.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
    let right = ahead.cross(normal) * if facing == Facing::Ceiling { -1.0 } else { 1.0 };
    let stepped = if handling.step > 0.0 { (point / handling.step).round() * handling.step } else { point };
    // The step may have left the surface, and comes back along the axis that is most nearly its normal.
    let back = DVec3::AXES[normal.abs().max_position()];
    let on_surface = stepped + back * (point - stepped).dot(normal) / back.dot(normal);
    let reach = Collider::Box(piece.size.into()).bounds(Isometry { position: point, rotation }).reach(normal);
    let offset = right * handling.nudge.x + ahead * handling.nudge.y + DVec3::Y * handling.height;
    Isometry { position: on_surface + out * reach / out.dot(normal) + offset, rotation }
}
