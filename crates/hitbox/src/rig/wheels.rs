//! Finds wheels: round things that stick out, come in like pairs, can turn, and reach the floor.

use glam::DVec3;
use pitcrew_geometry::Axis;

use super::rotor::{self, Rotor};
use super::stance;
use super::survey::{Survey, Sweep};

/// The least radius of a wheel, as a share of the robot's size.
const SMALLEST: f64 = 0.025;
/// How far inside the rest of the robot a wheel may be and still be meant to reach the floor.
const SUNKEN: f64 = 0.012;

/// The furthest, in degrees, that a robot may pitch from how it is drawn to stand on a wheel.
const STEEPEST: i32 = 15;

struct Round {
    item: usize,
    axis: Axis,
    sweep: Sweep,
}

impl Round {
    fn centre(&self) -> DVec3 {
        self.axis.at(self.sweep.middle())
    }
}

/// Solids that are `taken` are in no wheel.
pub(super) fn find(survey: &Survey, taken: &[bool]) -> Vec<Rotor> {
    let rounds = outermost(survey, exposed(survey, rounds(survey, taken)));
    let has_twin = |round: &Round| {
        rounds.iter().any(|other| {
            let (a, b) = (round.sweep, other.sweep);
            // Twins are on opposite sides of the robot, and not side by side like bolt heads.
            let is_apart = (round.axis.along(other.centre()) - a.middle()).abs() > 0.15 * survey.size;
            is_apart
                && (a.radius - b.radius).abs() < 0.03 * a.radius
                && (a.width() - b.width()).abs() < 0.1 * a.width()
        })
    };
    let mut fixed = taken.to_vec();
    rounds.iter().for_each(|round| fixed[round.item] = true);

    let mut wheels: Vec<(Rotor, bool)> = Vec::new();
    for round in rounds.iter().filter(|round| has_twin(round) || survey.is_plain(round.item, round.axis)) {
        let rotor = rotor::grow(
            survey,
            &[round.item],
            round.axis,
            rotor::shaft_axis(survey, round.item, round.axis),
            &fixed,
        );
        let is_light = survey.volume_of(rotor.items.iter().copied()) < 0.3 * survey.volume_of(0..taken.len());
        if is_light && !rotor.is_locked && evidence(survey, round, &rotor) >= 2 {
            rotor.items.iter().for_each(|&item| fixed[item] = true);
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
    let down = -stance::up(survey, &paired).0;
    on_the_floor(survey, wheels.into_iter().map(|(wheel, _)| wheel).collect(), down, lateral)
}

fn rounds(survey: &Survey, taken: &[bool]) -> Vec<Round> {
    let round = |item: usize| {
        let axis = survey.items[item].round_about?;
        let sweep = survey.items[item].sweep(axis);
        (sweep.radius > SMALLEST * survey.size && sweep.width() < 3.0 * sweep.radius).then_some(Round {
            item,
            axis,
            sweep,
        })
    };
    (0..taken.len()).filter(|&item| !taken[item]).filter_map(round).collect()
}

fn exposed(survey: &Survey, mut rounds: Vec<Round>) -> Vec<Round> {
    let rest: Vec<usize> =
        (0..survey.items.len()).filter(|&item| rounds.iter().all(|round| round.item != item)).collect();
    rounds.retain(|round| {
        let square = stance::square_to(survey, round.axis.direction);
        let floors = [square[0], -square[0], square[1], -square[1]];
        survey.exposure(round.axis, round.sweep, rest.iter().copied(), &floors) > -SUNKEN * survey.size
    });
    rounds
}

/// Leaves out hubs, rims, cleats and gears that sit in or beside something as large on the same axis.
fn outermost(survey: &Survey, mut rounds: Vec<Round>) -> Vec<Round> {
    rounds.sort_by(|a, b| b.sweep.radius.total_cmp(&a.sweep.radius));
    let mut kept: Vec<Round> = Vec::new();
    for round in rounds {
        let is_inside = |outer: &Round| {
            let apart = outer.axis.along(round.centre()) - outer.sweep.middle();
            outer.axis.distance(round.centre()) < 0.2 * outer.sweep.radius
                && apart.abs() < (outer.sweep.width() + round.sweep.width()) / 2.0 + 0.07 * survey.size
        };
        if !kept.iter().any(is_inside) {
            kept.push(round);
        }
    }
    kept
}

/// Points for being a wheel and not a guard or a badge.
fn evidence(survey: &Survey, round: &Round, rotor: &Rotor) -> u32 {
    let has_bore = rotor.items.iter().all(|&item| !survey.items[item].solid.contains(round.centre()));
    let is_wide = round.sweep.width() > 0.3 * round.sweep.radius;
    let is_free = rotor.pressed_area < 0.25 * std::f64::consts::PI * round.sweep.radius.powi(2);
    [rotor.has_motor, rotor.has_axle || has_bore, is_wide, is_free].into_iter().map(u32::from).sum()
}

/// A gear, a saw or a guard is round too, but keeps clear of the floor. So may a plain tyre, if the robot
/// can pitch onto it.
fn on_the_floor(survey: &Survey, wheels: Vec<Rotor>, down: DVec3, lateral: DVec3) -> Vec<Rotor> {
    let rest =
        || (0..survey.items.len()).filter(|item| wheels.iter().all(|wheel| !wheel.items.contains(item)));
    let is_down = |wheel: &&Rotor| {
        let reach = |down: DVec3| survey.items[wheel.seed].support(down);
        let is_lowest =
            |down| stance::reach_of_wheels(survey, &wheels, down) - reach(down) < 0.005 * survey.size;
        let is_clear =
            |down| rest().all(|item| survey.items[item].support(down) < reach(down) + SUNKEN * survey.size);
        let pitched = |degrees| {
            Axis { point: DVec3::ZERO, direction: lateral }
                .rotation(f64::from(degrees).to_radians())
                .transform_vector3(down)
        };
        is_lowest(down)
            || (survey.is_plain(wheel.seed, wheel.axis)
                && (-STEEPEST..=STEEPEST).map(pitched).any(|down| is_lowest(down) && is_clear(down)))
    };
    wheels.iter().filter(is_down).cloned().collect()
}
