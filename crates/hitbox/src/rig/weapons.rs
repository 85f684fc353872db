//! Finds spinning weapons: large, toothed things on an axle that can turn right round, and stick out.

use pitcrew_geometry::Axis;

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
/// A weapon may graze the frame with this share of its area. Past it, the graze counts against being one: an
/// upright has a bore too, and only its foot keeps it from turning.
const GRAZE: f64 = 0.003;

/// Solids that are `taken` are in no weapon.
pub(super) fn find(survey: &Survey, taken: &[bool], wheels: &[Rotor]) -> Vec<Rotor> {
    let (smallest, lopsided) =
        if wheels.is_empty() { (SMALLEST_ALONE, LOPSIDED_ALONE) } else { (SMALLEST, LOPSIDED) };
    let radius = |rotor: &Rotor| survey.sweep_of(&rotor.items, rotor.axis).radius;
    let (mut taken, mut weapons, mut doubtful) = (taken.to_vec(), Vec::<Rotor>::new(), Vec::new());
    for (seed, own_axis) in seeds(survey, smallest, lopsided) {
        let Some(fixed) = fixed_by_the_drive(survey, seed, own_axis, &taken, wheels) else { continue };
        let rotor = rotor::grow(survey, &[seed], own_axis, rotor::shaft_axis(survey, seed, own_axis), &fixed);
        let off_centre = survey.lopsidedness(&rotor.items, rotor.axis);
        if off_centre > lopsided
            || radius(&rotor) < smallest * survey.size
            || !is_weapon(survey, &rotor, wheels)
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
        rotor.items.iter().for_each(|&item| taken[item] = true);
        // Like discs on one axle are one weapon, and anything else on it is a guard.
        match weapons.iter_mut().find(|known| survey.is_same_axis(known.axis, rotor.axis)) {
            Some(known) if radius(&rotor) > 0.95 * radius(known) => {
                known.items.extend(rotor.items);
                known.items.sort_unstable();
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
fn seeds(survey: &Survey, smallest: f64, lopsided: f64) -> Vec<(usize, Axis)> {
    let radius = |&(item, axis): &(usize, Axis)| survey.items[item].sweep(axis).radius;
    let with_axes = |item: usize| {
        let is_shaft = |&other: &usize| survey.items[other].round_about.is_some();
        let axes = survey.axes_of([item].into_iter().chain(survey.touching(item).filter(is_shaft)));
        axes.into_iter().map(move |axis| (item, axis))
    };
    // A drum's teeth may be parts of their own, so a seed can be a little small, and round.
    let is_likely = |seed: &(usize, Axis)| {
        radius(seed) > 0.7 * smallest * survey.size && survey.lopsidedness(&[seed.0], seed.1) < lopsided
    };
    let mut seeds: Vec<(usize, Axis)> =
        (0..survey.items.len()).flat_map(with_axes).filter(is_likely).collect();
    seeds.sort_by(|a, b| radius(b).total_cmp(&radius(a)));
    seeds
}

/// What holds a wheel is frame, unless the weapon is a drum between two wheels. `None` if that is the seed.
fn fixed_by_the_drive(
    survey: &Survey,
    seed: usize,
    axis: Axis,
    taken: &[bool],
    wheels: &[Rotor],
) -> Option<Vec<bool>> {
    let is_shared = |wheel: &&Rotor| {
        survey.is_same_axis(wheel.axis, axis)
            && survey.items[seed].sweep(axis).radius < survey.items[wheel.seed].sweep(axis).radius
    };
    let holds_wheel =
        |item| wheels.iter().any(|wheel| !is_shared(&wheel) && survey.is_coaxial(item, wheel.axis));
    let fixed: Vec<bool> = (0..taken.len()).map(|item| taken[item] || holds_wheel(item)).collect();
    (!fixed[seed]).then_some(fixed)
}

fn is_weapon(survey: &Survey, rotor: &Rotor, wheels: &[Rotor]) -> bool {
    let (axis, sweep) = (rotor.axis, survey.sweep_of(&rotor.items, rotor.axis));
    let rest = (0..survey.items.len()).filter(|item| !rotor.items.contains(item));
    let is_toothed = |&item: &usize| {
        survey.items[item].sweep(axis).radius > 0.99 * sweep.radius
            && is_jagged(survey, item, axis)
            && !is_gear(survey, item, axis)
    };
    !rotor.is_locked
        && rotor.has_axle
        && rotor.items.iter().any(is_toothed)
        && survey.volume_of(rotor.items.iter().copied()) < survey.volume_of(rest.clone())
        && rotor.pressed_area < 0.2 * survey.items[rotor.seed].area
        && survey.exposure(
            axis,
            sweep,
            rest.filter(|item| wheels.iter().all(|wheel| !wheel.items.contains(item))),
            &[],
        ) > -SUNKEN * survey.size
}

/// Whether it is round, and its teeth run among another gear's.
fn is_gear(survey: &Survey, item: usize, axis: Axis) -> bool {
    let radius = survey.items[item].sweep(axis).radius;
    let is_mate = |other: usize| {
        survey.items[other].round_about.is_some_and(|own| {
            let (mate, apart) = (survey.items[other].sweep(own), axis.distance(own.point));
            (radius..radius + mate.radius).contains(&apart)
                && mate.radius > 0.1 * radius
                && mate.width() < 4.0 * mate.radius
        })
    };
    survey.items[item].round_about.is_some() && survey.touching(item).any(is_mate)
}

/// Whether a ring just inside a solid's reach passes through air as well as metal: it has teeth or ends.
fn is_jagged(survey: &Survey, item: usize, axis: Axis) -> bool {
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
    let touching = items.iter().flat_map(|&item| survey.touching(item));
    let axes = survey.axes_of(items.iter().copied().chain(touching));
    let rotors = axes
        .into_iter()
        .map(|axis| rotor::grow(survey, items, axis, rotor::shaft_axis(survey, items[0], axis), taken));
    let doubt = |rotor: &Rotor| {
        2.0 * f64::from(rotor.is_locked)
            + f64::from(!rotor.has_axle)
            + survey.lopsidedness(&rotor.items, rotor.axis)
    };
    rotors.min_by(|a, b| doubt(a).total_cmp(&doubt(b)))
}
