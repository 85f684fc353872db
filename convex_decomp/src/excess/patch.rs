//! Bounds how far a triangular patch of a hull can be from the solid.
//!
//! Let `d(p)` be the distance from a point to the solid, which is zero inside it. A patch has centre `c`, and lies
//! within `r` of it. Each of these is at least `d` at every point of the patch, and the least of them is used.
//!
//! 1. `|c - T| + r`, for any triangle `T` of the surface, since `d` is 1-Lipschitz.
//! 2. The greatest of `|v - T|` over the patch's vertices, since the distance to a triangle is convex. Unlike the
//!    first, this settles a large patch that runs along a face.
//! 3. The greatest of `|v - b| - s`, for a ball of centre `b` and radius `s` that is inside the solid, for the same
//!    reason.
//!
//! Any `T` will do, so the nearest is searched for only where a guess does not settle the patch. On a closed mesh
//! with nothing sealed in, these bounds are a proof. Two exits are estimates, and each says so.

use glam::DVec3;
use pitcrew_geometry::Aabb;

use crate::solid::{Ball, Nearest, Side, Solid, Triangle};
use crate::target::Target;

// The next three trade one cost for another, and no verdict depends on them. Each is a share of the floor.

/// A centre that is nearer than this cannot be a violation, which begins at 1 / [`PRECISION`](super::PRECISION).
const SUSPECT: f64 = 0.9;
/// A patch of under a fifth of the floor that is still unsettled has a poor guess. One search costs less than halving
/// it until the first bound settles it.
const SMALL_PATCHES_TO_A_FLOOR: f64 = 5.0;
/// Where no voxel knows the side, a ray is cast from this depth on, since the third bound is then likely to settle it.
const WORTH_A_RAY: f64 = 0.25;

/// Sealed space is within the tolerance of the solid where it meets open space. So a patch in it is let go at a
/// hundredth of the floor, which is the precision of a measurement. This is an estimate.
const SEALED_PATCHES_TO_A_FLOOR: f64 = 100.0;

/// A triangle on a hull, and what is known of it.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub triangle: Triangle,
    /// The surface nearest to its centre, or where there is no `side`, one that is near enough.
    pub nearest: Nearest,
    /// Where its centre is, if that was worth finding out.
    side: Option<Side>,
    is_sealed: bool,
    pub(super) radius: f64,
    /// None of its points is further from the solid than this.
    pub(super) bound: f64,
    /// The hull's.
    pub(super) face: usize,
}

impl Patch {
    fn ball(&self) -> Ball {
        let Nearest { triangle, distance, .. } = self.nearest;
        Ball { centre: self.triangle.centre(), radius: distance, triangle: Some(triangle), side: self.side }
    }

    /// The distance of the centre from the solid, or zero where that is too small to matter.
    pub fn depth(&self) -> f64 {
        if self.side == Some(Side::Outside) && !self.is_sealed { self.nearest.distance } else { 0.0 }
    }
}

/// `None` when the patch is surely within `floor` of the solid, or is sealed in. `guess` is a triangle of the solid
/// that may be near. The cheapest tests come first.
pub(super) fn examine(
    target: &Target,
    triangle: Triangle,
    face: usize,
    guess: u32,
    parent: Option<&Patch>,
    floor: f64,
) -> Option<Patch> {
    let (solid, centre) = (target.solid.whole(), triangle.centre());
    let radius = triangle.reach_from(centre);
    let mut nearest = solid.to_triangle(centre, guess);
    if nearest.distance + radius <= floor {
        return None;
    }
    let sealed = target.sealed.as_ref().filter(|sealed| sealed.contains(centre));
    if sealed.is_some_and(|sealed| sealed.shelters(Aabb::of(triangle.0))) {
        return None;
    }

    let ball = solid.ball_near(centre, floor.max(radius));
    let is_ball_inside = ball.side == Some(Side::Inside);
    let mut bound =
        if is_ball_inside { triangle.reach_from(ball.centre) - ball.radius } else { f64::INFINITY };
    if bound <= floor {
        return None;
    }
    let remembered =
        ball.triangle.filter(|&other| other != guess).map(|other| solid.to_triangle(centre, other));
    nearest = remembered.filter(|other| other.distance < nearest.distance).unwrap_or(nearest);

    let mut side = ball.side_of(centre);
    let is_in_doubt = nearest.distance > SUSPECT * floor || radius < floor / SMALL_PATCHES_TO_A_FLOOR;
    let is_searched = side != Some(Side::Inside) && is_in_doubt;
    if is_searched {
        nearest = search(solid, centre, nearest, radius.max(floor), &mut side)?;
    } else {
        // `nearest` is only a guess, so its distance is no depth, and no empty ball's radius.
        side = None;
    }
    bound = bound.min(nearest.distance + radius);
    if bound > floor {
        bound = convex_bound(triangle, solid.triangle(nearest.triangle), bound);
    }

    let is_far = nearest.distance > floor * if ball.side.is_some() { SUSPECT } else { WORTH_A_RAY };
    if side.is_none() && is_searched && is_far && bound > floor {
        let known = [Some(ball), parent.map(Patch::ball)].into_iter().flatten();
        side = Some(solid.side_among(known, centre, nearest.distance));
    }
    match side {
        // The third bound, with the ball about the centre that touches the surface.
        Some(Side::Inside) => bound = bound.min(radius - nearest.distance),
        // The patch is inside too, if the winding number falls no faster than at a round hole. This is an estimate.
        Some(Side::NearHole(hundredths)) if 100.0 * radius < f64::from(hundredths) * nearest.distance => {
            return None;
        }
        _ => {}
    }
    let is_sealed = sealed.is_some();
    let is_settled = bound <= floor || (is_sealed && radius < floor / SEALED_PATCHES_TO_A_FLOOR);
    (!is_settled).then_some(Patch { triangle, nearest, side, is_sealed, radius, bound, face })
}

/// The triangle nearest to a patch's centre. `None` if the centre is inside and no surface is within `reach`, since
/// the whole patch is then inside. It fills in `side` if it has to find it out.
#[inline]
fn search(
    solid: &Solid,
    centre: DVec3,
    guess: Nearest,
    reach: f64,
    side: &mut Option<Side>,
) -> Option<Nearest> {
    let nearest = solid.improve(centre, guess, reach);
    if nearest.distance <= reach {
        return Some(nearest);
    }
    let is_inside = *side.get_or_insert_with(|| solid.side_of(centre)) == Side::Inside;
    (!is_inside).then(|| solid.improve(centre, nearest, f64::INFINITY))
}

/// The second bound, or `known` if that is no worse.
#[inline]
fn convex_bound(patch: Triangle, surface: Triangle, known: f64) -> f64 {
    let furthest_so_far = |furthest: f64, vertex| {
        Some(furthest.max(surface.distance_squared(vertex).sqrt())).filter(|&furthest| furthest < known)
    };
    patch.0.into_iter().try_fold(0.0, furthest_so_far).unwrap_or(known)
}
