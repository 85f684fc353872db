//! Finds spinning weapons: large, toothed things on an axle that can turn right round, and stick out.

use pitcrew_geometry::Axis;

use crate::graph::ContactGraph;
use crate::rotor::{self, Rotor};

/// The least radius, as a share of the robot's size: with wheels to show that it is a robot, and without.
const SMALLEST: f64 = 0.07;
const SMALLEST_ALONE: f64 = 0.15;
/// How far the centre of a rotor's volume may be off its axis, as a share of its radius.
const LOPSIDED: f64 = 0.4;
const LOPSIDED_ALONE: f64 = 0.15;
/// How far inside the rest of the robot a weapon's reach may be, as a share of the robot's size.
const SUNKEN: f64 = 0.02;
/// A weapon may graze the frame with this share of its area. Past it, the graze counts against being one: an
/// upright has a bore too, and only its foot keeps it from turning.
const GRAZE: f64 = 0.003;

/// Solids that are `taken` are in no weapon.
pub fn find(graph: &ContactGraph, taken: &[bool], wheels: &[Rotor]) -> Vec<Rotor> {
    let (smallest, lopsided) =
        if wheels.is_empty() { (SMALLEST_ALONE, LOPSIDED_ALONE) } else { (SMALLEST, LOPSIDED) };
    let radius = |rotor: &Rotor| graph.sweep_of(&rotor.solids, rotor.axis).radius;
    let (mut taken, mut weapons, mut doubtful) = (taken.to_vec(), Vec::<Rotor>::new(), Vec::new());
    for (seed, own_axis) in seeds(graph, smallest, lopsided) {
        let Some(fixed) = fixed_by_the_drive(graph, seed, own_axis, &taken, wheels) else { continue };
        let rotor = rotor::grow(graph, &[seed], own_axis, rotor::shaft_axis(graph, seed, own_axis), &fixed);
        let off_centre = graph.lopsidedness(&rotor.solids, rotor.axis);
        if off_centre > lopsided
            || radius(&rotor) < smallest * graph.size
            || !is_weapon(graph, &rotor, wheels)
        {
            continue;
        }
        // Either doubt can be borne if there is no better weapon, but not both.
        let doubts = [
            (rotor.struck_share + rotor.rubbing_share) / GRAZE,
            (off_centre / (2.0 * LOPSIDED_ALONE)).powi(2),
        ];
        if doubts[0] + doubts[1] > 1.0 {
            doubtful.extend((doubts[0] < 0.5 || doubts[1] < 0.25).then_some((doubts[0] + doubts[1], rotor)));
            continue;
        }
        rotor.solids.iter().for_each(|&solid| taken[solid] = true);
        // Like discs on one axle are one weapon, and anything else on it is a guard.
        match weapons.iter_mut().find(|known| graph.is_same_axis(known.axis, rotor.axis)) {
            Some(known) if radius(&rotor) > 0.95 * radius(known) => {
                known.solids.extend(rotor.solids);
                known.solids.sort_unstable();
            }
            Some(_) => {}
            None => weapons.push(rotor),
        }
    }
    if weapons.is_empty() {
        weapons.extend(doubtful.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rotor)| rotor));
    }
    weapons
}

/// Large solids, the largest first, each with an axis near its middle: its own, or a shaft's that it touches.
fn seeds(graph: &ContactGraph, smallest: f64, lopsided: f64) -> Vec<(usize, Axis)> {
    let radius = |&(solid, axis): &(usize, Axis)| graph.solids[solid].sweep(axis).radius;
    let with_axes = |solid: usize| {
        let is_shaft = |&other: &usize| graph.solids[other].round_about.is_some();
        let axes = graph.axes_of([solid].into_iter().chain(graph.touching(solid).filter(is_shaft)));
        axes.into_iter().map(move |axis| (solid, axis))
    };
    // A drum's teeth may be parts of their own, so a seed can be a little small, and round.
    let is_likely = |seed: &(usize, Axis)| {
        radius(seed) > 0.7 * smallest * graph.size && graph.lopsidedness(&[seed.0], seed.1) < lopsided
    };
    let mut seeds: Vec<(usize, Axis)> =
        (0..graph.solids.len()).flat_map(with_axes).filter(is_likely).collect();
    seeds.sort_by(|a, b| radius(b).total_cmp(&radius(a)));
    seeds
}

/// What holds a wheel is frame, unless the weapon is a drum between two wheels. `None` if that is the seed.
fn fixed_by_the_drive(
    graph: &ContactGraph,
    seed: usize,
    axis: Axis,
    taken: &[bool],
    wheels: &[Rotor],
) -> Option<Vec<bool>> {
    let is_shared = |wheel: &&Rotor| {
        graph.is_same_axis(wheel.axis, axis)
            && graph.solids[seed].sweep(axis).radius < graph.solids[wheel.seed].sweep(axis).radius
    };
    let holds_wheel =
        |solid| wheels.iter().any(|wheel| !is_shared(&wheel) && graph.is_coaxial(solid, wheel.axis));
    let fixed: Vec<bool> = (0..taken.len()).map(|solid| taken[solid] || holds_wheel(solid)).collect();
    (!fixed[seed]).then_some(fixed)
}

fn is_weapon(graph: &ContactGraph, rotor: &Rotor, wheels: &[Rotor]) -> bool {
    let (axis, sweep) = (rotor.axis, graph.sweep_of(&rotor.solids, rotor.axis));
    let rest = (0..graph.solids.len()).filter(|solid| !rotor.solids.contains(solid));
    let is_toothed = |&solid: &usize| {
        graph.solids[solid].sweep(axis).radius > 0.99 * sweep.radius
            && is_jagged(graph, solid, axis)
            && !is_gear(graph, solid, axis)
    };
    !rotor.is_locked
        && rotor.has_axle
        && rotor.solids.iter().any(is_toothed)
        && graph.volume_of(rotor.solids.iter().copied()) < graph.volume_of(rest.clone())
        && rotor.pressed_area < 0.2 * graph.solids[rotor.seed].area
        && graph.exposure(
            axis,
            sweep,
            rest.filter(|solid| wheels.iter().all(|wheel| !wheel.solids.contains(solid))),
            &[],
        ) > -SUNKEN * graph.size
}

/// Whether it is round, and its teeth run among another gear's.
fn is_gear(graph: &ContactGraph, solid: usize, axis: Axis) -> bool {
    let radius = graph.solids[solid].sweep(axis).radius;
    let is_mate = |other: usize| {
        graph.solids[other].round_about.is_some_and(|own| {
            let (mate, apart) = (graph.solids[other].sweep(own), axis.distance(own.point));
            (radius..radius + mate.radius).contains(&apart)
                && mate.radius > 0.1 * radius
                && mate.width() < 4.0 * mate.radius
        })
    };
    graph.solids[solid].round_about.is_some() && graph.touching(solid).any(is_mate)
}

/// Whether a ring just inside a solid's reach passes in and out of it: it has teeth or ends.
fn is_jagged(graph: &ContactGraph, solid: usize, axis: Axis) -> bool {
    let own = &graph.solids[solid];
    let Some(&tip) = own.vertices.iter().max_by(|a, b| axis.distance(**a).total_cmp(&axis.distance(**b)))
    else {
        return false;
    };
    let centre = axis.at(axis.along(tip));
    let ring = axis.spokes(97).map(|spoke| centre + spoke * axis.distance(tip));
    ring.filter(|&point| !own.interior.is_near(point, 0.02 * axis.distance(tip) + graph.near() / 2.0)).count()
        > 10
}

/// The best rotor that holds all of `solids`, about any axis of theirs or of what touches them.
pub fn round(graph: &ContactGraph, solids: &[usize], taken: &[bool]) -> Option<Rotor> {
    let touching = solids.iter().flat_map(|&solid| graph.touching(solid));
    let axes = graph.axes_of(solids.iter().copied().chain(touching));
    let rotors = axes
        .into_iter()
        .map(|axis| rotor::grow(graph, solids, axis, rotor::shaft_axis(graph, solids[0], axis), taken));
    let doubt = |rotor: &Rotor| {
        2.0 * f64::from(rotor.is_locked)
            + f64::from(!rotor.has_axle)
            + graph.lopsidedness(&rotor.solids, rotor.axis)
    };
    rotors.min_by(|a, b| doubt(a).total_cmp(&doubt(b)))
}
