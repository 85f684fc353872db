//! Which machine element each solid is to one rotor: a motor, a shaft, a bearing race, a pinion or a belt.

use pitcrew_geometry::{Axis, Band};

use crate::graph::ContactGraph;
use crate::solid::PartSolid;

/// A motor is this many times as thick as its shaft. No bolt's head is.
const MOTOR_GIRTH: f64 = 2.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    /// A body with a thin shaft, of this radius, towards the rotor. CAD models of motors are one solid,
    /// so the shaft has to slip in whatever is on it.
    Motor(f64),
    Shaft,
    /// A plain, hollow, round thing much smaller than the rotor.
    Race,
    /// Round about a parallel axis of its own, this far away. It may be a bolt, or a gear.
    Offset(f64),
    /// A thin loop round the axis and another wheel.
    Belt,
    Other,
}

pub fn of_all(graph: &ContactGraph, seed: usize, axis: Axis) -> Vec<Element> {
    let rotor = graph.solids[seed].sweep(axis);
    let kind = |index: usize| {
        if index == seed {
            Element::Other
        } else if is_belt(graph, index, axis) {
            Element::Belt
        } else if graph.is_coaxial(index, axis) {
            on_the_axis(graph, index, axis, rotor)
        } else {
            offset(graph, index, axis).map_or(Element::Other, Element::Offset)
        }
    };
    (0..graph.solids.len()).map(kind).collect()
}

/// Whether one of the two runs on the rim of the other, as gears do. They turn, but not as one.
pub fn are_meshed(graph: &ContactGraph, elements: &[Element], axis: Axis, [a, b]: [usize; 2]) -> bool {
    [[a, b], [b, a]].into_iter().any(|[inner, outer]| match elements[outer] {
        Element::Offset(distance) => {
            graph.is_coaxial(inner, axis) && distance > graph.solids[inner].sweep(axis).radius
        }
        kind => kind == Element::Belt,
    })
}

fn on_the_axis(graph: &ContactGraph, index: usize, axis: Axis, rotor: Band) -> Element {
    let (solid, sweep) = (&graph.solids[index], graph.solids[index].sweep(axis));
    // A bell is a motor's shape too, but is hollow, with the stator in it.
    let is_stator = |other: usize| {
        let inner = graph.solids[other].sweep(axis);
        graph.is_coaxial(other, axis)
            && (0.6 * sweep.radius..sweep.radius).contains(&inner.radius)
            && -inner.gap(sweep) > 0.5 * inner.width()
            && (sweep.from..sweep.to).contains(&inner.middle())
            && inner.gap(rotor) > 0.0
            && solid.volume < 0.5 * solid.hull_volume
    };
    if let Some(thin) = motor_shaft(solid, axis, rotor).filter(|_| !graph.touching(index).any(is_stator)) {
        Element::Motor(thin)
    } else if solid.is_solid_on(axis) && sweep.width() > 3.0 * sweep.radius {
        Element::Shaft
    } else if !solid.is_solid_on(axis) && sweep.radius < 0.6 * rotor.radius && graph.is_plain(index, axis) {
        Element::Race
    } else {
        Element::Other
    }
}

fn motor_shaft(solid: &PartSolid, axis: Axis, rotor: Band) -> Option<f64> {
    let (sweep, body) = (solid.sweep(axis), axis.along(solid.centre));
    let tip = if body < rotor.middle() { sweep.to } else { sweep.from };
    let near_tip =
        solid.mesh.positions.iter().filter(|&&point| (axis.along(point) - tip).abs() < 0.1 * sweep.width());
    let thin = near_tip.map(|&point| axis.distance(point)).fold(0.0, f64::max);
    let is_solid = solid.interior.contains(axis.at(tip + 0.1 * (body - tip)));
    (is_solid && sweep.radius > MOTOR_GIRTH * thin && !(rotor.from..rotor.to).contains(&body)).then_some(thin)
}

fn offset(graph: &ContactGraph, index: usize, axis: Axis) -> Option<f64> {
    let own = graph.solids[index].round_about.filter(|own| own.direction.dot(axis.direction).abs() > 0.99)?;
    Some(axis.distance(own.point))
}

fn is_belt(graph: &ContactGraph, index: usize, axis: Axis) -> bool {
    let solid = &graph.solids[index];
    let (sweep, thickness) = (solid.sweep(axis), 2.0 * solid.volume / solid.area);
    let surrounds = |axis: Axis| axis.spokes(12).all(|spoke| solid.support(spoke) > axis.point.dot(spoke));
    // A loop has nothing but its two runs between its ends, and is no wider than a track.
    let centre = solid.centre;
    let is_loop = thickness < 0.02 * graph.size
        && sweep.width() < 0.14 * graph.size
        && solid.volume < 0.5 * solid.hull_volume
        && axis.distance(centre) > 0.2 * sweep.radius
        && !solid.interior.contains(centre)
        && solid
            .interior
            .first_hit(centre, axis.direction, graph.size)
            .or(solid.interior.first_hit(centre, -axis.direction, graph.size))
            .is_none()
        && surrounds(axis);
    let is_pulley = |other: usize| {
        let own = graph.solids[other].round_about;
        offset(graph, other, axis).is_some_and(|distance| distance > 0.5 * sweep.radius)
            && own.is_some_and(|own| {
                let reach = graph.solids[other].sweep(own).radius;
                surrounds(own) && reach > 0.01 * graph.size && reach > thickness
            })
    };
    is_loop && graph.touching(index).any(is_pulley)
}
