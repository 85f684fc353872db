//! How strongly two solids resist turning against each other about one axis.

use pitcrew_geometry::Axis;

use crate::element::{self, Element};
use crate::graph::{Contact, ContactGraph};

/// A bolt in a hole or a key in a slot holds this many times as well as a plain seat.
const KEYED: f64 = 30.0;
/// Two faces that only lie against each other hold this much as well.
const FLAT: f64 = 0.3;
/// A shaft in a plate is more likely fixed there than in the rotor that it also passes through.
const MOUNTED: f64 = 5.0;
/// Surfaces that face along the turn by less than this sine are facets of a round seat, or a little off centre.
const ROUND_SEAT: f64 = 0.35;
/// A round seat with this much clearance, as a share of [`ContactGraph::near`], holds a quarter as well as a tight
/// one: about 0.06 mm on a beetleweight. A motor's air gap then holds next to nothing.
const RUNNING_FIT: f64 = 0.06;

/// A contact as an edge of the graph, weighted for one axis.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub solids: [usize; 2],
    /// Like a torque: area times radius, weighted by how the surfaces meet.
    pub weight: f64,
    /// The area that blocks a turn in both directions.
    pub keyed_area: f64,
    /// How far that is from the axis, on average.
    pub keyed_radius: f64,
    /// The area that faces along the axis.
    pub flat_area: f64,
    /// The rest of the area, each bit times its distance from the axis.
    pub rim_moment: f64,
}

/// Those that have at least one of the solids that are wanted.
pub fn about(
    graph: &ContactGraph,
    axis: Axis,
    seed: usize,
    elements: &[Element],
    is_wanted: impl Fn(usize) -> bool,
) -> Vec<Edge> {
    let wanted = graph.contacts.iter().filter(|contact| contact.solids.into_iter().any(&is_wanted));
    let holding = wanted.filter(|contact| !element::are_meshed(graph, elements, axis, contact.solids));
    holding.map(|contact| edge(graph, contact, axis, seed, elements)).collect()
}

pub fn edge(graph: &ContactGraph, contact: &Contact, axis: Axis, seed: usize, elements: &[Element]) -> Edge {
    let shafts = contact.solids.map(|solid| {
        if let Element::Motor(thin) = elements[solid] { thin + 2.0 * graph.near() } else { 0.0 }
    });
    let points = contact.points.iter().filter(|at| axis.distance(at.point) >= shafts[0].max(shafts[1]));

    let (mut flat_area, mut flat_moment, mut rim_moment) = (0.0, 0.0, 0.0);
    let (mut seat_moment, mut seat_gaps) = (0.0, 0.0);
    let (mut blocking, mut blocking_moment) = ([0.0; 2], 0.0);
    for at in points {
        let (radius, axial) = (axis.distance(at.point), at.normal.dot(axis.direction).powi(2));
        let area = at.area * (1.0 - at.gap.clamp(0.0, 1.0)).powi(2);
        flat_area += area * axial;
        flat_moment += area * axial * radius;
        rim_moment += area * (1.0 - axial) * radius;
        seat_moment += at.area * (1.0 - axial) * radius;
        seat_gaps += at.area * (1.0 - axial) * radius * at.gap;

        let against = at.normal.dot(axis.direction.cross(at.point - axis.point).normalize_or_zero());
        let blocked = area * (against.abs() - ROUND_SEAT).max(0.0);
        blocking[usize::from(against > 0.0)] += blocked;
        blocking_moment += blocked * radius;
    }
    let keyed_area = 2.0 * blocking[0].min(blocking[1]);
    let keyed_radius = blocking_moment / (blocking[0] + blocking[1]).max(f64::MIN_POSITIVE);

    // Right round a seat, the gaps and overlaps of a part that is a little off centre cancel.
    let clearance = (seat_gaps / seat_moment.max(f64::MIN_POSITIVE)).max(0.0);
    let grip = grip(graph, contact.solids, axis, seed, elements);
    // A mount's hole is drawn with clearance, and holds its shaft all the same.
    let is_seat = grip < MOUNTED && contact.solids.iter().any(|&solid| graph.is_coaxial(solid, axis));
    let round = if is_seat { seat_moment / (1.0 + clearance / RUNNING_FIT).powi(2) } else { rim_moment };
    let friction = grip * (round + FLAT * flat_moment);
    let weight = friction + KEYED * keyed_area * keyed_radius;
    Edge { solids: contact.solids, weight, keyed_area, keyed_radius, flat_area, rim_moment }
}

/// How much more or less than usual two solids of these kinds hold each other.
fn grip(graph: &ContactGraph, solids: [usize; 2], axis: Axis, seed: usize, elements: &[Element]) -> f64 {
    let [a, b] = solids.map(|solid| graph.solids[solid].sweep(axis));
    let is_mount = |solid: usize| {
        let is_large = graph.solids[solid].sweep(axis).radius > graph.solids[seed].sweep(axis).radius;
        solid != seed
            && elements[solid] == Element::Other
            && (is_large || graph.solids[solid].round_about.is_none())
    };
    match solids.map(|solid| elements[solid]) {
        // The two races of one bearing.
        [Element::Race, Element::Race]
            if (a.width() - b.width()).abs() < 0.05 * a.width() && -a.gap(b) > 0.7 * a.width() =>
        {
            0.01
        }
        [Element::Shaft, _] | [_, Element::Shaft] if solids.into_iter().any(is_mount) => MOUNTED,
        _ => 1.0,
    }
}
