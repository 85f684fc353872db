//! The excess: the one-sided Hausdorff distance from a hull's surface to the solid.
//!
//! [`patch`] bounds it over one triangle, and [`search`] halves triangles until the bounds settle the question.

mod patch;
mod search;

use crate::hull::Hull;
use crate::shape::{Excess, FittedShape};
use crate::solid::{Solid, Triangle};
use crate::target::Target;
pub(crate) use patch::Patch;
pub(crate) use search::{Next, explore};

/// A search ends when no patch can be worse than this times the worst point found. With no such slack, a hull whose
/// excess is exactly the tolerance would be halved for ever.
pub(crate) const PRECISION: f64 = 1.01;

fn faces_of(hull: &Hull) -> impl Iterator<Item = (usize, Triangle)> {
    hull.faces_by_area().map(|face| (face, Triangle(hull.mesh().triangle(face))))
}

/// Proves that the hull's surface is within `tolerance` of the solid, or finds a point that is not, or nearly.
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
    let faces = faces.map(|face| (face, Triangle(hull.mesh().triangle(face))));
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
pub fn union_excess(solid: &Solid, shapes: &[&FittedShape], tolerance: f64) -> Excess {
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
                |other: &&Hull| patch.triangle.0.iter().all(|&vertex| other.contains(vertex + lift, seam));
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

#[cfg(test)]
mod tests;
