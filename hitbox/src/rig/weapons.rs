//! Finds spinning weapons: large, toothed things on an axle that can turn right round, and stick out.

use pitcrew_base::Line;

use super::rotor::{self, Rotor};
use super::survey::Survey;

/// The least radius, as a share of the robot's size: with wheels to show that it is a robot, and without.
const SMALLEST: f64 = 0.07;
const SMALLEST_ALONE: f64 = 0.15;
/// How far the centre of a rotor's volume may be off its axis, as a share of its radius.
const LOPSIDED: f64 = 0.4;
const LOPSIDED_ALONE: f64 = 0.15;
/// How far inside the rest of the robot a weapon's reach may be, as a share of the robot's size.
const SUNKEN: f64 = 0.02;

fn lopsidedness(survey: &Survey, items: &[usize], axis: Line) -> f64 {
    let volume: f64 = items.iter().map(|&item| survey.items[item].volume()).sum();
    let moment: glam::DVec3 =
        items.iter().map(|&item| survey.items[item].centre() * survey.items[item].volume()).sum();
    if volume > 0.0 { axis.distance(moment / volume) / survey.sweep_of(items, axis).radius } else { 1.0 }
}

/// Solids that are `taken` are in no weapon.
pub(super) fn find(survey: &Survey, taken: &[bool], has_wheels: bool) -> Vec<Rotor> {
    let (smallest, lopsided) =
        if has_wheels { (SMALLEST, LOPSIDED) } else { (SMALLEST_ALONE, LOPSIDED_ALONE) };
    let radius = |&(item, axis): &(usize, Line)| survey.items[item].sweep(axis).radius;
    let mut seeds: Vec<(usize, Line)> = (0..taken.len())
        .flat_map(|item| survey.axes_of(item).into_iter().map(move |axis| (item, axis)))
        .collect();
    // A drum's teeth may be parts of their own, so a seed can be a little small, and round.
    seeds.retain(|seed| {
        radius(seed) > 0.7 * smallest * survey.size && lopsidedness(survey, &[seed.0], seed.1) < lopsided
    });
    seeds.sort_by(|a, b| radius(b).total_cmp(&radius(a)));

    let (mut taken, mut weapons) = (taken.to_vec(), Vec::new());
    for (seed, own_axis) in seeds {
        if taken[seed] {
            continue;
        }
        let rotor = rotor::grow(survey, &[seed], own_axis, rotor::shaft_axis(survey, seed, own_axis), &taken);
        let (axis, sweep) = (rotor.axis, survey.sweep_of(&rotor.items, rotor.axis));
        let rest = (0..taken.len()).filter(|item| !rotor.items.contains(item));
        let is_toothed = |&item: &usize| {
            survey.items[item].sweep(axis).radius > 0.99 * sweep.radius && is_jagged(survey, item, axis)
        };
        let rest_volume: f64 = rest.clone().map(|item| survey.items[item].volume()).sum();
        if !rotor.is_locked
            && rotor.has_axle
            && sweep.radius > smallest * survey.size
            && rotor.items.iter().any(is_toothed)
            && lopsidedness(survey, &rotor.items, axis) < lopsided
            && rotor.items.iter().map(|&item| survey.items[item].volume()).sum::<f64>() < rest_volume
            && rotor.pressed_area < 0.2 * survey.items[seed].area
            && survey.exposure(axis, sweep, rest, &[]) > -SUNKEN * survey.size
        {
            rotor.items.iter().for_each(|&item| taken[item] = true);
            weapons.push(rotor);
        }
    }
    weapons
}

/// Whether a ring just inside a solid's reach passes through air as well as metal: it has teeth or ends.
fn is_jagged(survey: &Survey, item: usize, axis: Line) -> bool {
    let solid = &survey.items[item];
    let Some(&tip) = solid.corners.iter().max_by(|a, b| axis.distance(**a).total_cmp(&axis.distance(**b)))
    else {
        return false;
    };
    let centre = axis.at(axis.along(tip));
    let ring = axis.spokes(97).map(|spoke| centre + spoke * axis.distance(tip));
    ring.filter(|&point| !solid.solid.is_near(point, 0.02 * axis.distance(tip) + survey.near() / 2.0)).count()
        > 10
}

/// The best rotor that holds all of `items`, about any axis of theirs or of what touches them.
pub(super) fn round(survey: &Survey, items: &[usize], taken: &[bool]) -> Option<Rotor> {
    let touching =
        survey.contacts.iter().filter(|contact| contact.items.iter().any(|item| items.contains(item)));
    let mut axes: Vec<Line> = Vec::new();
    for axis in items
        .iter()
        .copied()
        .chain(touching.flat_map(|contact| contact.items))
        .flat_map(|item| survey.axes_of(item))
    {
        if !axes.iter().any(|&known| survey.is_same_axis(known, axis)) {
            axes.push(axis);
        }
    }
    let rotors = axes
        .into_iter()
        .map(|axis| rotor::grow(survey, items, axis, rotor::shaft_axis(survey, items[0], axis), taken));
    let doubt = |rotor: &Rotor| {
        2.0 * f64::from(rotor.is_locked)
            + f64::from(!rotor.has_axle)
            + lopsidedness(survey, &rotor.items, rotor.axis)
    };
    rotors.min_by(|a, b| doubt(a).total_cmp(&doubt(b)))
}
