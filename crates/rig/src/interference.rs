//! What a solid would run into if it turned, and what it is drawn through already.

use glam::DVec3;
use pitcrew_geometry::Axis;

use crate::graph::{ContactGraph, PartSolid};

/// Overlaps shallower than this share of [`ContactGraph::near`] are grazes, or careless CAD.
const GRAZE: f64 = 0.7;

/// A point of contact is buried if it is this far in, as a share of [`ContactGraph::near`]. No thread is so deep.
const BURIED: f64 = 0.9;

/// The other solids that these are drawn through, with no hole for them. Those on the axis are only careless seats.
pub fn clashes(graph: &ContactGraph, solids: &[usize], axis: Axis) -> Vec<usize> {
    let buried = graph.contacts.iter().filter(|contact| contact.points.iter().any(|at| at.gap < -BURIED));
    let others = buried.filter_map(|contact| match contact.solids.map(|solid| solids.contains(&solid)) {
        [true, false] => Some(contact.solids[1]),
        [false, true] => Some(contact.solids[0]),
        _ => None,
    });
    others.filter(|&other| !graph.is_coaxial(other, axis)).collect()
}

/// Angles spread round a full turn.
pub fn full_turn() -> Vec<f64> {
    const STEPS: u32 = 23;
    (1..STEPS).map(|step| std::f64::consts::TAU * f64::from(step) / f64::from(STEPS)).collect()
}

/// The area of the mover, and of the obstacle, that is deep in the other at any of the angles, and is not now.
pub fn areas(graph: &ContactGraph, [mover, obstacle]: [usize; 2], axis: Axis, angles: &[f64]) -> [f64; 2] {
    let (mover, obstacle) = (&graph.solids[mover], &graph.solids[obstacle]);
    let (sweep, depth) = (mover.sweep(axis), GRAZE * graph.near());
    let reach = obstacle.interior.bounds();
    if sweep.gap(obstacle.sweep(axis)) > -depth
        || axis.distance(reach.centre()) - reach.diagonal() / 2.0 > sweep.radius
    {
        return [0.0; 2];
    }
    let buried = |solid: &PartSolid, other: &PartSolid, sign: f64| {
        let (turns, room): (Vec<_>, _) =
            (angles.iter().map(|angle| axis.rotation(sign * angle)).collect(), other.sweep(axis));
        let is_deep = |point| other.interior.contains(point) && !other.interior.is_near(point, depth);
        let points = solid.samples.iter().map(|&(point, _)| point);
        let in_reach = |&point: &DVec3| {
            (room.from..room.to).contains(&axis.along(point)) && axis.distance(point) < room.radius
        };
        let struck = points.filter(in_reach).filter(|&point| {
            turns.iter().any(|turn| is_deep(turn.transform_point3(point))) && !other.interior.contains(point)
        });
        solid.area * struck.count() as f64 / solid.samples.len().max(1) as f64
    };
    [buried(mover, obstacle, 1.0), buried(obstacle, mover, -1.0)]
}
