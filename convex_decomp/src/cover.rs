//! Proves that shapes cover a solid by clipping them away from it. Samples would miss thin gaps.

use glam::DAffine3;

use crate::piece::Clipped;
use crate::solid::Solid;
use crate::target::Target;
use crate::{FittedShape, Hull};

/// The most clips to spend on one proof. A solid that needs more counts as not covered.
const MAX_CLIPS: usize = 20_000;

/// Whether the shapes together hold all of a solid, inside as well as surface.
pub fn is_covered<'a>(
    solid: &Solid,
    world_from_solid: DAffine3,
    shapes: impl IntoIterator<Item = &'a FittedShape>,
) -> bool {
    let reach = pitcrew_geometry::Aabb::of(
        solid.bounds().corners().map(|vertex| world_from_solid.transform_point3(vertex)),
    );
    let near = shapes.into_iter().filter(|shape| shape.hull.bounds().gap(reach) == 0.0);
    let mut hulls: Vec<Hull> =
        near.map(|shape| shape.inner_hull().transformed(world_from_solid.inverse())).collect();
    hulls.sort_by(|a, b| b.volume().total_cmp(&a.volume()));

    // A hull's faces are true to a millionth of its own size, which may be far more than the solid's.
    let slack = hulls.iter().map(|hull| 3e-6 * hull.bounds().diagonal()).fold(solid.rounding(), f64::max);
    let target = Target { solid, sealed: None };
    let (mut pending, mut clips) = (vec![(Clipped::whole(&target), (0..hulls.len()).collect::<Vec<_>>())], 0);
    while let Some((mut piece, mut unused)) = pending.pop() {
        let extremes = piece.extremes(&target);
        if extremes.is_empty() {
            continue;
        }
        let mut holds = vec![0; hulls.len()];
        for &point in &extremes {
            let holders = unused.iter().filter(|&&hull| hulls[hull].contains(point, 3.0 * slack));
            if holders.map(|&hull| holds[hull] += 1).count() == 0 {
                return false;
            }
        }
        let Some(&best) = unused.iter().rev().max_by_key(|&&hull| holds[hull]) else { return false };
        unused.retain(|&hull| hull != best);

        // What lies beyond each of this hull's faces is left to the other hulls.
        for plane in hulls[best]
            .planes()
            .iter()
            .filter(|plane| extremes.iter().any(|&p| plane.height(p) > 3.0 * slack))
        {
            let [inside, beyond] = piece.split(plane.raised(2.0 * slack), solid.rounding());
            pending.push((beyond, unused.clone()));
            piece = inside;
            clips += 1;
        }
        if clips > MAX_CLIPS {
            return false;
        }
    }
    true
}
