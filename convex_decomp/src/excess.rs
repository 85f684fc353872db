//! Measures how far a hull's surface reaches into empty space.
//!
//! Faces are halved until a bound settles them. Distance changes no faster than position, and distance to
//! one triangle is convex, so a patch whose vertices are all near one triangle is near it throughout.

use std::collections::BinaryHeap;

use glam::DVec3;
use pitcrew_geometry::Aabb;

use crate::fit::Target;
use crate::ranked::Ranked;
use crate::solid::{Ball, Nearest, Side, Triangle};
use crate::{Hull, Shape, Solid};

/// A search ends when no patch can be worse than this times the worst point found.
pub(crate) const PRECISION: f64 = 1.01;
/// A point that is surely nearer to metal than this share of the limit needs no closer look.
const SUSPECT: f64 = 0.9;

/// The point of some surface that is furthest from the solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Excess {
    pub distance: f64,
    pub at: DVec3,
}

/// A triangle on a hull, and what is known of it.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub triangle: Triangle,
    /// The surface nearest to its centre, or where there is no `side`, one that is near enough.
    pub nearest: Nearest,
    /// Where its centre is, if that was worth finding out.
    side: Option<Side>,
    is_sealed: bool,
    radius: f64,
    /// None of its points is further from the solid than this.
    bound: f64,
    face: usize,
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

/// What to do with a patch that no bound has settled.
pub(crate) enum Next {
    Halve,
    Skip,
    Stop,
}

/// Shows `visit` every patch that may reach past `floor`, the most suspect first. `visit` may raise the floor.
pub(crate) fn explore(
    target: &Target,
    faces: impl Iterator<Item = (usize, Triangle)>,
    mut floor: f64,
    mut visit: impl FnMut(&Patch, &mut f64) -> Next,
) {
    let mut pending = BinaryHeap::with_capacity(256);
    let mut consider = |patch: Patch, floor: &mut f64, pending: &mut BinaryHeap<Ranked<Patch>>| {
        match visit(&patch, floor) {
            Next::Halve if patch.bound > *floor => pending.push(Ranked { rank: patch.bound, item: patch }),
            Next::Stop => return false,
            _ => {}
        }
        true
    };
    let mut guess = 0;
    for (face, triangle) in faces {
        if let Some(patch) = examine(target, triangle, face, guess, None, floor) {
            guess = patch.nearest.triangle;
            if !consider(patch, &mut floor, &mut pending) {
                return;
            }
        }
    }
    while let Some(parent) = pending.pop().map(|top| top.item).filter(|parent| parent.bound > floor) {
        for half in parent.triangle.halves() {
            if let Some(patch) =
                examine(target, half, parent.face, parent.nearest.triangle, Some(&parent), floor)
                && !consider(patch, &mut floor, &mut pending)
            {
                return;
            }
        }
    }
}

fn faces_of(hull: &Hull) -> impl Iterator<Item = (usize, Triangle)> {
    hull.faces_by_area().map(|face| (face, Triangle(hull.mesh().corners(face))))
}

/// `None` when the patch is surely within `floor` of metal, or of no concern because it is sealed in.
fn examine(
    target: &Target,
    triangle: Triangle,
    face: usize,
    guess: u32,
    parent: Option<&Patch>,
    floor: f64,
) -> Option<Patch> {
    let (solid, centre) = (target.solid, triangle.centre());
    let furthest_corner =
        |measure: &dyn Fn(DVec3) -> f64| triangle.0.into_iter().map(measure).fold(0.0, f64::max).sqrt();
    let radius = furthest_corner(&|corner| corner.distance_squared(centre));
    let mut nearest = solid.to_triangle(centre, guess);
    if nearest.distance + radius <= floor {
        return None;
    }
    let sealed = target.sealed.as_ref().filter(|sealed| sealed.contains(centre));
    if sealed.is_some_and(|sealed| sealed.shelters(Aabb::of(triangle.0))) {
        return None;
    }

    let (ball, mut bound) = (solid.ball_near(centre, floor.max(radius)), f64::INFINITY);
    if ball.side == Some(Side::Inside) {
        bound = furthest_corner(&|corner| corner.distance_squared(ball.centre)) - ball.radius;
        if bound <= floor {
            return None;
        }
    }
    let remembered =
        ball.triangle.filter(|&other| other != guess).map(|other| solid.to_triangle(centre, other));
    nearest = remembered.filter(|other| other.distance < nearest.distance).unwrap_or(nearest);

    // Only a centre that may be too far is worth a search, or a patch that a poor guess keeps from settling.
    let mut side = ball.side_of(centre);
    let is_searched =
        side != Some(Side::Inside) && (nearest.distance > SUSPECT * floor || radius < floor / 5.0);
    if is_searched {
        let reach = radius.max(floor);
        nearest = solid.improve(centre, nearest, reach);
        if nearest.distance > reach {
            if *side.get_or_insert_with(|| solid.side_of(centre)) == Side::Inside {
                return None;
            }
            nearest = solid.improve(centre, nearest, f64::INFINITY);
        }
    }
    bound = bound.min(nearest.distance + radius);
    if bound > floor {
        let closest = solid.triangle(nearest.triangle);
        let furthest_so_far = |furthest: f64, corner| {
            Some(furthest.max(closest.distance_squared(corner).sqrt())).filter(|furthest| *furthest < bound)
        };
        bound = triangle.0.into_iter().try_fold(0.0, furthest_so_far).unwrap_or(bound);
    }
    let is_far = nearest.distance > floor * if ball.side.is_some() { SUSPECT } else { 0.25 };
    let side = side.filter(|_| is_searched).or_else(|| {
        let known = [Some(ball), parent.map(Patch::ball)].into_iter().flatten();
        (is_searched && is_far && bound > floor).then(|| solid.side_among(known, centre, nearest.distance))
    });
    match side {
        Some(Side::Inside) => bound = bound.min(radius - nearest.distance),
        Some(Side::NearHole(clear)) if 100.0 * radius < f64::from(clear) * nearest.distance => return None,
        _ => {}
    }
    // Sealed space beside open space is within the tolerance of metal; only a measurement looks this closely.
    let is_settled = bound <= floor || (sealed.is_some() && radius < floor / 100.0);
    (!is_settled).then_some(Patch {
        triangle,
        nearest,
        side,
        is_sealed: sealed.is_some(),
        radius,
        bound,
        face,
    })
}

/// Proves that the hull's surface is within `tolerance` of metal, or finds a point that is not, or nearly.
pub(crate) fn violation(target: &Target, hull: &Hull, tolerance: f64) -> Option<Excess> {
    violation_on(target, hull, hull.faces_by_area(), tolerance)
}

/// Like [`violation`], for some of the hull's faces.
pub(crate) fn violation_on(
    target: &Target,
    hull: &Hull,
    faces: impl Iterator<Item = usize>,
    tolerance: f64,
) -> Option<Excess> {
    let mut found = None;
    let faces = faces.map(|face| (face, Triangle(hull.mesh().corners(face))));
    explore(target, faces, tolerance, |patch, _| {
        if patch.depth() * PRECISION <= tolerance {
            return Next::Halve;
        }
        found = Some(Excess { distance: patch.depth(), at: patch.triangle.centre() });
        Next::Stop
    });
    found
}

/// Patches that together mark every place where [`violation`] could fail the hull.
pub(crate) fn violations(target: &Target, hull: &Hull, tolerance: f64) -> Vec<Patch> {
    let mut found = Vec::new();
    let detail = (hull.bounds().diagonal() / 12.0).max(tolerance);
    explore(target, faces_of(hull), tolerance, |patch, _| {
        if patch.depth() * PRECISION > tolerance && patch.radius < detail {
            found.push(*patch);
            return Next::Skip;
        }
        // Once there is something to go on, the fringes of it are not worth finding.
        if patch.radius < detail / 4.0 && !found.is_empty() { Next::Skip } else { Next::Halve }
    });
    found
}

/// The least excess that a measurement is sure to find, in a fit of this tolerance to a solid of this
/// diagonal. Proving that a hull is exact would take far longer than fitting it.
pub fn resolution(tolerance: f64, diagonal: f64) -> f64 {
    tolerance.min(0.02 * diagonal) / 4.0
}

/// The worst point of a hull that was fitted to `tolerance`, to 1% or the [`resolution`].
pub(crate) fn worst(target: &Target, hull: &Hull, tolerance: f64) -> Excess {
    let resolution = resolution(tolerance, target.solid.bounds().diagonal());
    worst_exposed(target, hull, &[], Excess { distance: 0.0, at: hull.points()[0] }, resolution)
}

/// The worst point on the surface of the shapes' union, to 1% or the [`resolution`].
///
/// This can be less than any shape's own excess, which counts faces that other shapes hide, and knows
/// only the solid that it was fitted to.
pub fn union_excess(solid: &Solid, shapes: &[&Shape], tolerance: f64) -> Excess {
    let target = Target { solid, sealed: None };
    let mut suspects = shapes.to_vec();
    suspects.sort_by(|a, b| b.excess.distance.total_cmp(&a.excess.distance));

    let mut worst = Excess { distance: 0.0, at: solid.mesh().positions[0] };
    for shape in suspects {
        if shape.excess.distance <= worst.distance {
            break;
        }
        let reach = shape.hull.bounds().grown(seam(solid));
        let others = shapes
            .iter()
            .filter(|other| !std::ptr::eq(**other, shape) && other.hull.bounds().gap(reach) == 0.0);
        let others: Vec<&Hull> = others.map(|other| &other.hull).collect();
        worst = worst_exposed(
            &target,
            &shape.hull,
            &others,
            worst,
            resolution(tolerance, solid.bounds().diagonal()),
        );
    }
    worst
}

/// A face this close to another hull is a seam that nothing can touch.
pub(crate) fn seam(solid: &Solid) -> f64 {
    1e-4 * solid.bounds().diagonal()
}

/// The worst point of a hull that the others do not hide, unless `worst` is worse.
pub(crate) fn worst_exposed(
    target: &Target,
    hull: &Hull,
    others: &[&Hull],
    mut worst: Excess,
    resolution: f64,
) -> Excess {
    let seam = seam(target.solid);
    explore(target, faces_of(hull), resolution.max(worst.distance * PRECISION), |patch, floor| {
        let (centre, lift) = (patch.triangle.centre(), hull.planes()[patch.face].normal * seam);
        // The point may lie on the seam between two others.
        let mut covers = others.iter().filter(|other| other.contains(centre + lift, seam / 2.0)).peekable();
        if covers.peek().is_some() {
            let hides_all =
                |other: &&Hull| patch.triangle.0.iter().all(|&corner| other.contains(corner + lift, seam));
            return if patch.radius < *floor / 4.0 || covers.any(hides_all) {
                Next::Skip
            } else {
                Next::Halve
            };
        }
        if patch.depth() > worst.distance {
            worst = Excess { distance: patch.depth(), at: centre };
            *floor = floor.max(worst.distance * PRECISION);
        }
        Next::Halve
    });
    worst
}
