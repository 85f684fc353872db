//! Proposes plates and arms that might swing on pins or on a servo: flippers, lifters, hammers.

use pitcrew_geometry::Axis;
use rayon::prelude::*;

use crate::edges;
use crate::element::Element;
use crate::evidence::{Feature, ramp};
use crate::graph::ContactGraph;
use crate::interference::Turning;
use crate::rotor::{Fit, LOCKING_AREA, Rotor};

/// The least reach of a hinged body from its pins, as a share of the robot's size.
const SHORTEST: f64 = 0.12;
/// The swing is tried in steps of this many radians.
const STEP: f64 = std::f64::consts::PI / 36.0;
/// It is followed for no more than half a turn.
const MOST_STEPS: u32 = 36;
/// Each has to be swung, so only so many are proposed.
const MOST: usize = 24;

/// Something that hangs to one side of an axis.
pub(crate) struct Hinge {
    /// With all that rides on it.
    pub rotor: Rotor,
    /// In radians.
    pub range: [f64; 2],
    pub features: Vec<(Feature, f64)>,
}

/// Solids that are `fixed` are in none.
pub(crate) fn propose(graph: &ContactGraph, fixed: &[bool]) -> Vec<Hinge> {
    let of_seed = |seed: usize| {
        let horns = graph.touching(seed).filter(|&other| graph.solids[other].round_about.is_some());
        let axes = graph.axes_of([seed].into_iter().chain(horns));
        axes.into_iter().filter_map(move |axis| hung(graph, seed, axis, fixed))
    };
    let is_seed =
        |&seed: &usize| !fixed[seed] && graph.solids[seed].interior.bounds.diagonal() > SHORTEST * graph.size;
    let mut hinges =
        Vec::from_par_iter((0..fixed.len()).into_par_iter().filter(is_seed).flat_map_iter(of_seed));
    let reach = |hinge: &Hinge| graph.sweep_of(&hinge.rotor.solids, hinge.rotor.axis).radius;
    hinges.sort_by(|a, b| reach(b).total_cmp(&reach(a)));
    let mut distinct: Vec<Hinge> = Vec::new();
    for hinge in hinges {
        let is_same = |known: &Hinge| {
            known.rotor.solids == hinge.rotor.solids && graph.is_same_axis(known.rotor.axis, hinge.rotor.axis)
        };
        if distinct.len() < MOST && !distinct.iter().any(is_same) {
            distinct.push(hinge);
        }
    }
    distinct.par_iter_mut().for_each(|Hinge { rotor, range, features }| {
        *range = swing(graph, &rotor.solids, rotor.axis);
        features.push((Feature::Swings, ramp((range[1] - range[0]).to_degrees(), 10.0, 35.0)));
        rotor.solids.extend(graph.riders(&rotor.solids).into_iter().filter(|&solid| !fixed[solid]));
        rotor.solids.sort_unstable();
    });
    distinct
}

/// The seed and all that is bolted to it, if that is to one side of pins or a horn, and is not most of the robot.
fn hung(graph: &ContactGraph, seed: usize, axis: Axis, fixed: &[bool]) -> Option<Hinge> {
    let sweep = graph.solids[seed].sweep(axis);
    if sweep.radius < SHORTEST * graph.size || axis.distance(graph.solids[seed].centre) < 0.25 * sweep.radius
    {
        return None;
    }
    let is_slight = |solid: &usize| {
        graph.is_coaxial(*solid, axis) && graph.solids[*solid].sweep(axis).radius < 0.25 * sweep.radius
    };
    let on_axis = Vec::from_iter((0..fixed.len()).filter(is_slight));
    let is_pin = |&solid: &usize| {
        graph.solids[solid].sweep(axis).gap(sweep) < -graph.near() && graph.solids[solid].is_solid_on(axis)
    };
    let pins = Vec::from_iter(on_axis.iter().copied().filter(is_pin));
    // One screw holds a thing still. It takes two, or an axle right through, to carry it.
    let held = graph.sweep_of(&pins, axis);
    let is_through = held.from < sweep.from - graph.near()
        && held.to > sweep.to + graph.near()
        && held.width() > 0.08 * graph.size;
    let is_pinned = graph.is_coaxial(seed, axis) && (pins.len() > 1 || is_through);
    let is_horn = |&solid: &usize| {
        let horn = graph.solids[solid].sweep(axis);
        let is_disc = horn.width() < 0.8 * horn.radius && horn.radius > 0.02 * graph.size;
        on_axis.contains(&solid)
            && is_disc
            && graph.touching(solid).any(|other| other != seed && graph.is_coaxial(other, axis))
    };
    let horn = graph.standing_on(seed).find(is_horn).filter(|_| !is_pinned);
    if !is_pinned && horn.is_none() {
        return None;
    }

    let (plain, bolt) = (vec![Element::Other; fixed.len()], LOCKING_AREA * graph.size.powi(2) / 2.0);
    let most = 0.5 * graph.volume_of(0..fixed.len());
    let (mut solids, mut fit, mut next) = (Vec::from_iter([seed].into_iter().chain(horn)), Fit::default(), 0);
    while let Some(&solid) = solids.get(next) {
        for (other, contact) in graph.contacts_of(solid).filter(|(other, _)| !on_axis.contains(other)) {
            let edge = edges::edge(graph, contact, axis, seed, &plain);
            match solids.contains(&other) {
                false if edge.keyed_area > bolt => solids.push(other),
                false => fit.pressed_area += edge.flat_area,
                true => {}
            }
        }
        if fixed[solid] || graph.volume_of(solids.iter().copied()) > most {
            return None;
        }
        next += 1;
    }
    solids.sort_unstable();
    let holds_it = |solid: usize| {
        let is_close = || {
            if is_pinned { graph.solids[solid].sweep(axis).gap(held) < 0.0 } else { on_axis.contains(&solid) }
        };
        !solids.contains(&solid) && !pins.contains(&solid) && graph.is_coaxial(solid, axis) && is_close()
    };
    fit.has_axle = (0..fixed.len()).any(holds_it);
    let short = (Feature::Short, ramp(sweep.radius / graph.size, 0.3, SHORTEST));
    let features = vec![(if is_pinned { Feature::Pinned } else { Feature::Horn }, 1.0), short];
    Some(Hinge { rotor: Rotor { fit, ..Rotor::of(seed, axis, solids) }, range: [0.0; 2], features })
}

/// How far the solids, with all that rides on them, can turn each way before they hit something.
pub fn swing(graph: &ContactGraph, solids: &[usize], axis: Axis) -> [f64; 2] {
    let solids = [solids, &graph.riders(solids)].concat();
    let area: f64 = solids.iter().map(|&solid| graph.solids[solid].area).sum();
    let (is_own, mut about) = (graph.mask(&solids), Turning::about(graph, axis));
    let mut is_clear = |angle: f64| {
        about.set_angles([angle]);
        let others = (0..graph.solids.len()).filter(|&other| !is_own[other]);
        let pairs = others.flat_map(|other| solids.iter().map(move |&solid| [solid, other]));
        pairs.map(|pair| about.struck_areas(pair, 0.0)).map(|[a, b]| a.max(b)).sum::<f64>() < 0.01 * area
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
