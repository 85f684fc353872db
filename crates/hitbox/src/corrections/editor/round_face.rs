//! The bore, shaft or rim that a point of a part is on.

use glam::DVec3;
use pitcrew_cad::Model;
use pitcrew_geometry::Axis;
use pitcrew_rig::ContactGraph;

#[derive(Clone, Copy, Debug)]
pub struct RoundFace {
    /// From its middle.
    pub axis: Axis,
    pub radius: f64,
    pub length: f64,
}

impl RoundFace {
    /// A point on a flat face stands for the nearest circle, if that is within its own radius.
    pub fn at(model: &Model, part: usize, point: DVec3) -> Option<Self> {
        let graph = ContactGraph::of(&model.subset(&[part]));
        let circles = graph.solids.iter().flat_map(|solid| {
            let reach = |axis: Axis| solid.vertices.iter().map(|&it| axis.distance(it)).fold(0.0, f64::max);
            let tread = solid.round_about.map(|axis| (axis, reach(axis)));
            solid.circles.iter().map(|circle| (circle.axis, circle.radius)).chain(tread)
        });
        let circles = Vec::from_iter(circles);
        let gap = |&(axis, radius): &(Axis, f64)| (axis.distance(point) - radius).abs();
        let &(axis, radius) =
            circles.iter().filter(|it| gap(it) <= it.1).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;

        let is_alike = |&&(other, size): &&(Axis, f64)| {
            graph.is_same_axis(axis, other) && (size / radius - 1.0).abs() < 0.05
        };
        let ends = circles.iter().filter(is_alike).map(|(other, _)| axis.along(other.point));
        let (from, to) = ends.fold((0.0_f64, 0.0_f64), |(from, to), along| (from.min(along), to.max(along)));
        Some(Self {
            axis: Axis { point: axis.at(from.midpoint(to)), ..axis },
            radius,
            length: (to - from).max(radius),
        })
    }
}
