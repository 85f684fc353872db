//! Finds wheels: round things that stick out, come in like pairs, can turn, and reach the floor.

use glam::DVec3;
use pitcrew_geometry::{Axis, Band};

use crate::graph::ContactGraph;
use crate::orientation;
use crate::rotor::{self, Rotor};

/// The least radius of a wheel, as a share of the robot's size.
const SMALLEST: f64 = 0.025;
/// How far inside the rest of the robot a wheel may be and still be meant to reach the floor.
const SUNKEN: f64 = 0.012;

/// The furthest, in degrees, that a robot may pitch from how it is drawn to stand on a wheel.
const STEEPEST: i32 = 15;

struct Disc {
    solid: usize,
    axis: Axis,
    sweep: Band,
}

impl Disc {
    fn centre(&self) -> DVec3 {
        self.axis.at(self.sweep.middle())
    }
}

/// Solids that are `taken` are in no wheel.
pub fn find(graph: &ContactGraph, taken: &[bool]) -> Vec<Rotor> {
    let rounds = outermost(graph, exposed(graph, rounds(graph, taken)));
    let has_twin = |round: &Disc| {
        rounds.iter().any(|other| {
            let (a, b) = (round.sweep, other.sweep);
            // Twins are on opposite sides of the robot, and not side by side like bolt heads.
            let is_apart = (round.axis.along(other.centre()) - a.middle()).abs() > 0.15 * graph.size;
            is_apart
                && (a.radius - b.radius).abs() < 0.03 * a.radius
                && (a.width() - b.width()).abs() < 0.1 * a.width()
        })
    };
    let mut fixed = taken.to_vec();
    rounds.iter().for_each(|round| fixed[round.solid] = true);

    let mut wheels: Vec<(Rotor, bool)> = Vec::new();
    for round in rounds.iter().filter(|round| has_twin(round) || graph.is_plain(round.solid, round.axis)) {
        let rotor = rotor::grow(
            graph,
            &[round.solid],
            round.axis,
            rotor::shaft_axis(graph, round.solid, round.axis),
            &fixed,
        );
        let is_light = graph.volume_of(rotor.solids.iter().copied()) < 0.3 * graph.volume_of(0..taken.len());
        if is_light && !rotor.is_locked && evidence(graph, round, &rotor) >= 2 {
            rotor.solids.iter().for_each(|&solid| fixed[solid] = true);
            wheels.push((rotor, has_twin(round)));
        }
    }
    // A lone wheel counts only beside a pair, and on a parallel axle.
    let Some(lateral) = wheels.iter().find(|(_, has_twin)| *has_twin).map(|(wheel, _)| wheel.axis.direction)
    else {
        return Vec::new();
    };
    wheels.retain(|(wheel, has_twin)| *has_twin || wheel.axis.direction.dot(lateral).abs() > 0.95);
    let paired: Vec<Rotor> =
        wheels.iter().filter(|(_, has_twin)| *has_twin).map(|(wheel, _)| wheel.clone()).collect();
    let down = -orientation::up(graph, &paired).0;
    on_the_floor(graph, wheels.into_iter().map(|(wheel, _)| wheel).collect(), down, lateral)
}

fn rounds(graph: &ContactGraph, taken: &[bool]) -> Vec<Disc> {
    let round = |solid: usize| {
        let axis = graph.solids[solid].round_about?;
        let sweep = graph.solids[solid].sweep(axis);
        (sweep.radius > SMALLEST * graph.size && sweep.width() < 3.0 * sweep.radius).then_some(Disc {
            solid,
            axis,
            sweep,
        })
    };
    (0..taken.len()).filter(|&solid| !taken[solid]).filter_map(round).collect()
}

fn exposed(graph: &ContactGraph, mut rounds: Vec<Disc>) -> Vec<Disc> {
    let rest: Vec<usize> =
        (0..graph.solids.len()).filter(|&solid| rounds.iter().all(|round| round.solid != solid)).collect();
    rounds.retain(|round| {
        let square = orientation::square_to(graph, round.axis.direction);
        let floors = [square[0], -square[0], square[1], -square[1]];
        graph.exposure(round.axis, round.sweep, rest.iter().copied(), &floors) > -SUNKEN * graph.size
    });
    rounds
}

/// Leaves out hubs, rims, cleats and gears that sit in or beside something as large on the same axis.
fn outermost(graph: &ContactGraph, mut rounds: Vec<Disc>) -> Vec<Disc> {
    rounds.sort_by(|a, b| b.sweep.radius.total_cmp(&a.sweep.radius));
    let mut kept: Vec<Disc> = Vec::new();
    for round in rounds {
        let is_inside = |outer: &Disc| {
            let apart = outer.axis.along(round.centre()) - outer.sweep.middle();
            outer.axis.distance(round.centre()) < 0.2 * outer.sweep.radius
                && apart.abs() < (outer.sweep.width() + round.sweep.width()) / 2.0 + 0.07 * graph.size
        };
        if !kept.iter().any(is_inside) {
            kept.push(round);
        }
    }
    kept
}

/// Points for being a wheel and not a guard or a badge.
fn evidence(graph: &ContactGraph, round: &Disc, rotor: &Rotor) -> u32 {
    let has_bore = rotor.solids.iter().all(|&solid| !graph.solids[solid].interior.contains(round.centre()));
    let is_wide = round.sweep.width() > 0.3 * round.sweep.radius;
    let is_free = rotor.pressed_area < 0.25 * std::f64::consts::PI * round.sweep.radius.powi(2);
    [rotor.has_motor, rotor.has_axle || has_bore, is_wide, is_free].into_iter().map(u32::from).sum()
}

/// A gear, a saw or a guard is round too, but keeps clear of the floor. So may a plain tyre, if the robot
/// can pitch onto it.
fn on_the_floor(graph: &ContactGraph, wheels: Vec<Rotor>, down: DVec3, lateral: DVec3) -> Vec<Rotor> {
    let rest =
        || (0..graph.solids.len()).filter(|solid| wheels.iter().all(|wheel| !wheel.solids.contains(solid)));
    let is_down = |wheel: &&Rotor| {
        let reach = |down: DVec3| graph.solids[wheel.seed].support(down);
        let is_lowest =
            |down| orientation::reach_of_wheels(graph, &wheels, down) - reach(down) < 0.005 * graph.size;
        let is_clear =
            |down| rest().all(|solid| graph.solids[solid].support(down) < reach(down) + SUNKEN * graph.size);
        let pitched = |degrees| {
            Axis { point: DVec3::ZERO, direction: lateral }
                .rotation(f64::from(degrees).to_radians())
                .transform_vector3(down)
        };
        is_lowest(down)
            || (graph.is_plain(wheel.seed, wheel.axis)
                && (-STEEPEST..=STEEPEST).map(pitched).any(|down| is_lowest(down) && is_clear(down)))
    };
    wheels.iter().filter(is_down).cloned().collect()
}
