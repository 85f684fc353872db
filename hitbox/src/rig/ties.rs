//! How strongly two solids resist turning against each other about one axis.

use pitcrew_base::Line;

use super::kind::{self, Kind};
use super::survey::{Contact, Survey};

/// A bolt in a hole or a key in a slot holds this many times as well as a plain seat.
const KEYED: f64 = 30.0;
/// Two faces that only lie against each other hold this much as well.
const FLAT: f64 = 0.3;
/// A shaft in a plate is more likely fixed there than in the rotor that it also passes through.
const MOUNTED: f64 = 5.0;
/// Surfaces that face along the turn by less than this sine are facets of a round seat, or a little off centre.
const ROUND_SEAT: f64 = 0.35;

/// What one contact means for one axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tie {
    pub items: [usize; 2],
    /// Like a torque: area times radius, weighted by how the surfaces meet.
    pub strength: f64,
    /// The area that blocks a turn in both directions.
    pub keyed_area: f64,
    /// How far that is from the axis, on average.
    pub keyed_radius: f64,
    /// The area that faces along the axis.
    pub flat_area: f64,
    /// The rest of the area, each bit times its distance from the axis.
    pub rim_moment: f64,
}

pub(super) fn about(survey: &Survey, axis: Line, seed: usize, kinds: &[Kind]) -> Vec<Tie> {
    let holding =
        survey.contacts.iter().filter(|contact| !kind::are_meshed(survey, kinds, axis, contact.items));
    holding.map(|contact| tie(survey, contact, axis, seed, kinds)).collect()
}

fn tie(survey: &Survey, contact: &Contact, axis: Line, seed: usize, kinds: &[Kind]) -> Tie {
    let pair = contact.items.map(|item| kinds[item]);
    let slips_within = pair
        .iter()
        .map(|kind| if let Kind::Motor(thin) = kind { thin + 2.0 * survey.near() } else { 0.0 })
        .fold(0.0, f64::max);

    let (mut seated, mut flat_area, mut rim_moment) = (0.0, 0.0, 0.0);
    let (mut blocking, mut radii) = ([0.0; 2], 0.0);
    for spot in contact.spots.iter().filter(|spot| axis.distance(spot.point) >= slips_within) {
        let (radius, axial) = (axis.distance(spot.point), spot.normal.dot(axis.direction).powi(2));
        let against = spot.normal.dot(axis.direction.cross(spot.point - axis.point).normalize_or_zero());
        let blocked = spot.area * (against.abs() - ROUND_SEAT).max(0.0);
        seated += spot.area * radius * (1.0 - axial + FLAT * axial);
        flat_area += spot.area * axial;
        rim_moment += spot.area * radius * (1.0 - axial);
        blocking[usize::from(against > 0.0)] += blocked;
        radii += blocked * radius;
    }
    let keyed_area = 2.0 * blocking[0].min(blocking[1]);
    let keyed_radius = radii / (blocking[0] + blocking[1]).max(f64::MIN_POSITIVE);

    let [a, b] = contact.items.map(|item| survey.items[item].sweep(axis));
    let is_mount =
        |item: usize| item != seed && survey.lopsidedness(&[item], axis) > 0.15 && kinds[item] == Kind::Other;
    let factor = match pair {
        [Kind::Race, Kind::Race] if -a.gap(b) > 0.8 * a.width().max(b.width()) => 0.01,
        [Kind::Shaft, Kind::Other] | [Kind::Other, Kind::Shaft]
            if contact.items.into_iter().any(is_mount) =>
        {
            MOUNTED
        }
        _ => 1.0,
    };
    let strength = factor * seated + KEYED * keyed_area * keyed_radius;
    Tie { items: contact.items, strength, keyed_area, keyed_radius, flat_area, rim_moment }
}
