//! Finds plates and arms that swing on pins: flippers, lifters, hammers.

use pitcrew_geometry::Axis;

use super::kind::Kind;
use super::rotor::{LOCKING_AREA, Rotor};
use super::survey::Survey;
use super::{strike, ties};

/// The least reach of a hinged body from its pins, as a share of the robot's size.
const SHORTEST: f64 = 0.12;
/// The swing is tried in steps of this many radians.
const STEP: f64 = std::f64::consts::PI / 36.0;
/// A hinge must swing this many steps, and is followed for no more than half a turn.
const LEAST_STEPS: u32 = 5;
const MOST_STEPS: u32 = 36;

/// Each hinge, with how far it swings each way, in radians. What holds a spinner's axle is not one.
pub(super) fn find(survey: &Survey, taken: &[bool], spinners: &[Axis]) -> Vec<(Rotor, [f64; 2])> {
    let is_free = |axis: &Axis| spinners.iter().all(|&spinner| !survey.is_same_axis(spinner, *axis));
    let hinge = |seed: usize, axis: Axis| {
        let mut items = carried(survey, seed, axis, taken)?;
        let range = swing(survey, &items, axis);
        items.extend(survey.riders(&items).into_iter().filter(|&item| !taken[item]));
        items.sort_unstable();
        (range[1] - range[0] >= STEP * f64::from(LEAST_STEPS)).then(|| (Rotor::of(seed, axis, items), range))
    };
    let on_any_axis =
        |seed| survey.axes_of([seed]).into_iter().filter(is_free).find_map(|axis| hinge(seed, axis));
    let mut likely: Vec<_> = (0..taken.len()).filter(|&seed| !taken[seed]).filter_map(on_any_axis).collect();

    // What holds the pins may seem free to swing too, so each axis goes to whatever travels furthest.
    let travel = |(rotor, [from, to]): &(Rotor, [f64; 2])| {
        survey.sweep_of(&rotor.items, rotor.axis).radius * (to - from)
    };
    likely.sort_by(|a, b| travel(b).total_cmp(&travel(a)));
    let mut hinges: Vec<(Rotor, [f64; 2])> = Vec::new();
    for (rotor, range) in likely {
        let is_rival = |(known, _): &(Rotor, _)| {
            survey.is_same_axis(known.axis, rotor.axis)
                || known.items.iter().any(|item| rotor.items.contains(item))
        };
        if !hinges.iter().any(is_rival) {
            hinges.push((rotor, range));
        }
    }
    hinges
}

/// The seed and all that is bolted to it, if that hangs to one side of pins that something else holds.
fn carried(survey: &Survey, seed: usize, axis: Axis, taken: &[bool]) -> Option<Vec<usize>> {
    let sweep = survey.items[seed].sweep(axis);
    if sweep.radius < SHORTEST * survey.size
        || axis.distance(survey.items[seed].centre()) < 0.25 * sweep.radius
    {
        return None;
    }
    let is_pin = |&item: &usize| {
        let pin = survey.items[item].sweep(axis);
        !taken[item]
            && pin.radius < 0.25 * sweep.radius
            && pin.gap(sweep) < 0.0
            && survey.is_coaxial(item, axis)
            && survey.items[item].is_solid_on(axis)
    };
    let pins: Vec<usize> = (0..taken.len()).filter(is_pin).collect();
    // One screw holds a thing still. It takes two, or an axle right through, to carry it.
    let held = survey.sweep_of(&pins, axis);
    if pins.is_empty()
        || (pins.len() == 1
            && (held.from > sweep.from - survey.near()
                || held.to < sweep.to + survey.near()
                || held.width() < 0.08 * survey.size))
    {
        return None;
    }

    let ties = ties::about(survey, axis, seed, &vec![Kind::Other; taken.len()]);
    let bolted: Vec<[usize; 2]> = ties
        .iter()
        .filter(|tie| tie.keyed_area > LOCKING_AREA * survey.size.powi(2) / 2.0)
        .map(|tie| tie.items)
        .collect();
    let mut items = vec![seed];
    while let Some(pair) = bolted.iter().find(|pair| {
        items.contains(&pair[0]) != items.contains(&pair[1]) && !pair.iter().any(|item| pins.contains(item))
    }) {
        items.push(if items.contains(&pair[0]) { pair[1] } else { pair[0] });
    }
    items.sort_unstable();

    let share = survey.volume_of(items.iter().copied()) / survey.volume_of(0..taken.len());
    let holds_pins = |item: usize| {
        !items.contains(&item)
            && !pins.contains(&item)
            && survey.is_coaxial(item, axis)
            && survey.items[item].sweep(axis).gap(held) < 0.0
    };
    (share < 0.3 && items.iter().all(|&item| !taken[item]) && (0..taken.len()).any(holds_pins))
        .then_some(items)
}

/// How far the solids, with all that rides on them, can turn each way before they hit something.
pub(super) fn swing(survey: &Survey, items: &[usize], axis: Axis) -> [f64; 2] {
    let items = [items, &survey.riders(items)].concat();
    let area: f64 = items.iter().map(|&item| survey.items[item].area).sum();
    let is_clear = |angle: f64| {
        let others = (0..survey.items.len()).filter(|other| !items.contains(other));
        let pairs = others.flat_map(|other| items.iter().map(move |&item| [item, other]));
        pairs.map(|pair| strike::areas(survey, pair, axis, &[angle])).map(|[a, b]| a.max(b)).sum::<f64>()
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
pub(super) fn pivot(survey: &Survey, items: &[usize]) -> Option<Axis> {
    let sharers = |axis: &Axis| {
        (0..survey.items.len())
            .filter(|&other| !items.contains(&other) && survey.is_coaxial(other, *axis))
            .count()
    };
    survey.axes_of(items.iter().copied()).into_iter().max_by_key(sharers)
}
