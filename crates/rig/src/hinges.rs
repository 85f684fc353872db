//! Finds plates and arms that swing on pins: flippers, lifters, hammers.

use pitcrew_geometry::Axis;

use crate::element::Element;
use crate::graph::ContactGraph;
use crate::rotor::{LOCKING_AREA, Rotor};
use crate::{edges, interference};

/// The least reach of a hinged body from its pins, as a share of the robot's size.
const SHORTEST: f64 = 0.12;
/// The swing is tried in steps of this many radians.
const STEP: f64 = std::f64::consts::PI / 36.0;
/// A hinge must swing this many steps, and is followed for no more than half a turn.
const LEAST_STEPS: u32 = 5;
const MOST_STEPS: u32 = 36;

/// Each hinge, with how far it swings each way, in radians. What holds a spinner's axle is not one.
pub fn find(graph: &ContactGraph, taken: &[bool], spinners: &[Axis]) -> Vec<(Rotor, [f64; 2])> {
    let is_free = |axis: &Axis| spinners.iter().all(|&spinner| !graph.is_same_axis(spinner, *axis));
    let hinge = |seed: usize, axis: Axis| {
        let mut solids = carried(graph, seed, axis, taken)?;
        let range = swing(graph, &solids, axis);
        solids.extend(graph.riders(&solids).into_iter().filter(|&solid| !taken[solid]));
        solids.sort_unstable();
        (range[1] - range[0] >= STEP * f64::from(LEAST_STEPS)).then(|| (Rotor::of(seed, axis, solids), range))
    };
    let on_any_axis =
        |seed| graph.axes_of([seed]).into_iter().filter(is_free).find_map(|axis| hinge(seed, axis));
    let mut likely: Vec<_> = (0..taken.len()).filter(|&seed| !taken[seed]).filter_map(on_any_axis).collect();

    // What holds the pins may seem free to swing too, so each axis goes to whatever travels furthest.
    let travel = |(rotor, [from, to]): &(Rotor, [f64; 2])| {
        graph.sweep_of(&rotor.solids, rotor.axis).radius * (to - from)
    };
    likely.sort_by(|a, b| travel(b).total_cmp(&travel(a)));
    let mut hinges: Vec<(Rotor, [f64; 2])> = Vec::new();
    for (rotor, range) in likely {
        let is_rival = |(known, _): &(Rotor, _)| {
            graph.is_same_axis(known.axis, rotor.axis)
                || known.solids.iter().any(|solid| rotor.solids.contains(solid))
        };
        if !hinges.iter().any(is_rival) {
            hinges.push((rotor, range));
        }
    }
    hinges
}

/// The seed and all that is bolted to it, if that hangs to one side of pins that something else holds.
fn carried(graph: &ContactGraph, seed: usize, axis: Axis, taken: &[bool]) -> Option<Vec<usize>> {
    let sweep = graph.solids[seed].sweep(axis);
    if sweep.radius < SHORTEST * graph.size
        || axis.distance(graph.solids[seed].centre()) < 0.25 * sweep.radius
    {
        return None;
    }
    let is_pin = |&solid: &usize| {
        let pin = graph.solids[solid].sweep(axis);
        !taken[solid]
            && pin.radius < 0.25 * sweep.radius
            && pin.gap(sweep) < 0.0
            && graph.is_coaxial(solid, axis)
            && graph.solids[solid].is_solid_on(axis)
    };
    let pins: Vec<usize> = (0..taken.len()).filter(is_pin).collect();
    // One screw holds a thing still. It takes two, or an axle right through, to carry it.
    let held = graph.sweep_of(&pins, axis);
    if pins.is_empty()
        || (pins.len() == 1
            && (held.from > sweep.from - graph.near()
                || held.to < sweep.to + graph.near()
                || held.width() < 0.08 * graph.size))
    {
        return None;
    }

    let edges = edges::about(graph, axis, seed, &vec![Element::Other; taken.len()]);
    let locking = edges.iter().filter(|edge| edge.keyed_area > LOCKING_AREA * graph.size.powi(2) / 2.0);
    let bolted: Vec<[usize; 2]> = locking.map(|edge| edge.solids).collect();
    let mut solids = vec![seed];
    while let Some(pair) = bolted.iter().find(|pair| {
        solids.contains(&pair[0]) != solids.contains(&pair[1])
            && !pair.iter().any(|solid| pins.contains(solid))
    }) {
        solids.push(if solids.contains(&pair[0]) { pair[1] } else { pair[0] });
    }
    solids.sort_unstable();

    let share = graph.volume_of(solids.iter().copied()) / graph.volume_of(0..taken.len());
    let holds_pins = |solid: usize| {
        !solids.contains(&solid)
            && !pins.contains(&solid)
            && graph.is_coaxial(solid, axis)
            && graph.solids[solid].sweep(axis).gap(held) < 0.0
    };
    (share < 0.3 && solids.iter().all(|&solid| !taken[solid]) && (0..taken.len()).any(holds_pins))
        .then_some(solids)
}

/// How far the solids, with all that rides on them, can turn each way before they hit something.
pub fn swing(graph: &ContactGraph, solids: &[usize], axis: Axis) -> [f64; 2] {
    let solids = [solids, &graph.riders(solids)].concat();
    let area: f64 = solids.iter().map(|&solid| graph.solids[solid].area).sum();
    let is_clear = |angle: f64| {
        let others = (0..graph.solids.len()).filter(|other| !solids.contains(other));
        let pairs = others.flat_map(|other| solids.iter().map(move |&solid| [solid, other]));
        pairs.map(|pair| interference::areas(graph, pair, axis, &[angle])).map(|[a, b]| a.max(b)).sum::<f64>()
            < 0.01 * area
    };
    [-STEP, STEP].map(|step| {
        (1..=MOST_STEPS)
            .map(|count| step * f64::from(count))
            .take_while(|&angle| is_clear(angle))
            .last()
            .unwrap_or(0.0)
    })
}

/// Of some solids' axes, the one that most other solids share.
pub fn pivot(graph: &ContactGraph, solids: &[usize]) -> Option<Axis> {
    let sharers = |axis: &Axis| {
        (0..graph.solids.len())
            .filter(|&other| !solids.contains(&other) && graph.is_coaxial(other, *axis))
            .count()
    };
    graph.axes_of(solids.iter().copied()).into_iter().max_by_key(sharers)
}
