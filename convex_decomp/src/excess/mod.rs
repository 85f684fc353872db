//! The excess: the one-sided Hausdorff distance from a hull's surface to the solid.
//!
//! [`patch`] bounds it over one triangle, and [`search`] halves triangles until the bounds settle the question.

mod patch;
mod search;

use glam::DVec3;

use crate::hull::Hull;
use crate::probe::{self, Touch};
use crate::shape::{Excess, FittedShape};
use crate::solid::{Nearest, Solid, Triangle};
use crate::target::Target;
pub(crate) use patch::Patch;
pub(crate) use search::{Next, explore};

/// A search ends when no patch can be worse than this times the worst point found. With no such slack, a hull whose
/// excess is exactly the tolerance would be halved for ever.
pub(crate) const PRECISION: f64 = 1.01;

fn faces_of(hull: &Hull) -> impl Iterator<Item = (usize, Triangle)> {
    hull.faces_by_area().map(|face| (face, Triangle(hull.mesh().triangle(face))))
}

/// A place on a hull that no bound has yet shown to be near the solid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Suspect {
    /// At the middle of its patch. It is zero where it is too small to matter.
    pub excess: Excess,
    /// That point, or the centre of the probe that touches it, and the surface that is nearest to this.
    pub centre: DVec3,
    pub nearest: Nearest,
    pub radius: f64,
    pub area: f64,
}

impl Suspect {
    /// For a point that [is far](Target::is_far_from).
    pub fn at(target: &Target, at: DVec3, tolerance: f64) -> Option<Self> {
        let (centre, nearest) = target.far_centre(at, tolerance)?;
        let distance = nearest.distance - centre.distance(at).max(target.solid.probe_radius());
        Some(Self { excess: Excess { distance, at }, centre, nearest, radius: 0.0, area: 0.0 })
    }
}

/// Shows `visit` every place that may reach past `floor`, as a point or the solid's probe would find it.
#[inline]
fn search(target: &Target, hull: &Hull, floor: f64, mut visit: impl FnMut(Suspect, &mut f64) -> Next) {
    match &target.solid.whole().probe {
        None => explore(target, faces_of(hull), floor, |patch, floor| {
            let (centre, &Patch { nearest, radius, .. }) = (patch.triangle.centre(), patch);
            let excess = Excess { distance: patch.depth(), at: centre };
            visit(Suspect { excess, centre, nearest, radius, area: patch.triangle.area() }, floor)
        }),
        Some(probe) => probe::explore(target.solid.whole(), probe, hull, floor, |touch, floor| {
            let &Touch { centre, nearest, radius, gap, .. } = touch;
            let excess = Excess { distance: gap, at: touch.point() };
            visit(Suspect { excess, centre, nearest, radius, area: radius * radius }, floor)
        }),
    }
}

/// Proves that the hull's surface is within `tolerance` of the solid, or finds a point that is not, or nearly.
pub(crate) fn violation(target: &Target, hull: &Hull, tolerance: f64) -> Option<Suspect> {
    let mut found = None;
    search(target, hull, tolerance, |suspect, _| {
        if suspect.excess.distance * PRECISION <= tolerance {
            return Next::Halve;
        }
        found = Some(suspect);
        Next::Stop
    });
    found
}

/// Together they mark every place where [`violation`] could fail the hull.
pub(crate) fn violations(target: &Target, hull: &Hull, tolerance: f64) -> Vec<Suspect> {
    let mut found = Vec::new();
    let detail = (hull.bounds().diagonal() / 12.0).max(tolerance);
    search(target, hull, tolerance, |suspect, _| {
        if suspect.excess.distance * PRECISION > tolerance && suspect.radius < detail {
            found.push(suspect);
            return Next::Skip;
        }
        // Once there is something to go on, the fringes of it are not worth finding.
        if suspect.radius < detail / 2.0 && !found.is_empty() { Next::Skip } else { Next::Halve }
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
    let (seam, floor) = (seam(target.solid), resolution.max(worst.distance * PRECISION));
    if let Some(probe) = &target.solid.whole().probe {
        probe::explore(target.solid.whole(), probe, hull, floor, |touch, floor| {
            let is_within = |reach: f64| others.iter().any(|other| other.comes_within(reach, touch.centre));
            if is_within(probe.radius - seam) {
                let is_hidden = touch.radius < *floor / 4.0 || is_within(probe.radius - touch.radius);
                return if is_hidden { Next::Skip } else { Next::Halve };
            }
            if touch.gap > worst.distance {
                worst = Excess { distance: touch.gap, at: touch.point() };
                *floor = floor.max(worst.distance * PRECISION);
            }
            Next::Halve
        });
        return worst;
    }
    explore(target, faces_of(hull), floor, |patch, floor| {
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
