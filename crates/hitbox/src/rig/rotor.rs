//! Given one solid that turns about an axis, finds all that turn with it.
//!
//! Contacts tie solids together, and the rotor is parted from the frame where the ties are weakest. So a
//! bolt follows what it is screwed into and a race what it is seated on, with no gap deciding anything alone.

use pitcrew_geometry::Axis;
use rayon::prelude::*;

use super::kind::{self, Kind};
use super::min_cut::Graph;
use super::strike;
use super::survey::Survey;
use super::ties::{self, Tie};

/// Each solid is tied to the frame by this share of its own area times radius, so a loose one stays put.
const INERTIA: f64 = 0.001;
/// The same for a motor or an upright, which CAD often leaves floating.
const FIXTURE_INERTIA: f64 = 0.05;
/// The same, for the tie between two solids of one part.
const SAME_PART: f64 = 0.004;
/// The same, for the pull of a rotor on a solid that lies in its path, or on a pulley on its axis.
const DRAWN: f64 = 0.5;
/// A solid is in the path, or cannot turn, when this share of its area would be struck.
const STRUCK: f64 = 0.06;
/// A bolt's worth of keyed area, as a share of the square of the robot's size.
pub(super) const LOCKING_AREA: f64 = 6e-5;

#[derive(Clone, Debug)]
pub(super) struct Rotor {
    pub seed: usize,
    pub axis: Axis,
    /// How far the seed's own bore is from `axis`.
    pub bore_offset: f64,
    /// In order.
    pub items: Vec<usize>,
    /// Solids that are tied to the other side nearly as well as to their own.
    pub unsure: Vec<usize>,
    /// Fixed solids that it would hit.
    pub obstacles: Vec<usize>,
    /// The area that would be struck, as a share of its own.
    pub struck_share: f64,
    /// The same for where it lies against the frame, away from its axle and not face to face along it.
    pub rubbing_share: f64,
    /// It is keyed to the frame, or would plough through it.
    pub is_locked: bool,
    /// Something fixed shares its axis, close by.
    pub has_axle: bool,
    pub has_motor: bool,
    /// The area of its faces that lies against the frame.
    pub pressed_area: f64,
}

impl Rotor {
    /// A body whose solids and axis are known, with nothing in doubt.
    pub fn of(seed: usize, axis: Axis, items: Vec<usize>) -> Self {
        let (unsure, obstacles) = (Vec::new(), Vec::new());
        Self {
            seed,
            axis,
            bore_offset: 0.0,
            items,
            unsure,
            obstacles,
            struck_share: 0.0,
            rubbing_share: 0.0,
            is_locked: false,
            has_axle: true,
            has_motor: false,
            pressed_area: 0.0,
        }
    }
}

/// The axis of the shaft that the seed sits on, else `own`. Bores are often drawn off centre.
pub(super) fn shaft_axis(survey: &Survey, seed: usize, own: Axis) -> Axis {
    let sweep = survey.items[seed].sweep(own);
    let shafts = (0..survey.items.len()).filter(|&item| item != seed).filter_map(|item| {
        let (axis, gap) =
            (survey.circles_about(item, own).next()?.axis, survey.items[item].sweep(own).gap(sweep));
        (gap < 0.03 * survey.size && survey.items[item].is_solid_on(axis))
            .then_some((axis, survey.items[item].volume()))
    });
    shafts.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(own, |(axis, _)| axis)
}

/// `turning` solids, the seed first, are in the rotor whatever the ties say, and `fixed` ones are not.
pub(super) fn grow(survey: &Survey, turning: &[usize], own_axis: Axis, axis: Axis, fixed: &[bool]) -> Rotor {
    let seed = turning[0];
    let kinds = kind::of_all(survey, seed, axis);
    let ties = ties::about(survey, axis, seed, &kinds);
    let reach = 1.6 * survey.sweep_of(turning, axis).radius;
    let is_outsider = |item: usize| {
        !turning.contains(&item)
            && (fixed[item] || kinds[item] == Kind::Belt || survey.items[item].sweep(axis).radius > reach)
    };
    let is_pulley = |item: usize| {
        kinds[item] == Kind::Race && survey.touching(item).any(|other| kinds[other] == Kind::Belt)
    };
    let pull = |item| match item {
        _ if is_outsider(item) => Pull::Frame,
        _ if is_pulley(item) => Pull::Drawn,
        _ => Pull::Neither,
    };
    let mut pulls: Vec<Pull> = (0..fixed.len()).map(pull).collect();
    turning.iter().for_each(|&item| pulls[item] = Pull::Rotor);

    // What the rotor would strike is drawn into it; what then cannot turn is put back for good.
    let (items, strikes) = loop {
        let items = cut(survey, seed, axis, &kinds, &ties, &pulls);
        let strikes = strikes(survey, &items, axis, &kinds);
        let before = pulls.clone();
        for &Strike { mover, obstacle, areas } in &strikes {
            let [moving, standing] = [mover, obstacle].map(|item| survey.items[item].area);
            if pulls[obstacle] == Pull::Neither && standing < moving && areas[1] > STRUCK * standing {
                pulls[obstacle] = Pull::Drawn;
            } else if pulls[mover] != Pull::Rotor
                && before[obstacle] != Pull::Neither
                && areas[0] > STRUCK * moving
            {
                pulls[mover] = Pull::Frame;
            }
        }
        if pulls == before {
            break (items, strikes);
        }
    };

    let across: Vec<&Tie> =
        ties.iter().filter(|tie| items.contains(&tie.items[0]) != items.contains(&tie.items[1])).collect();
    let area: f64 = items.iter().map(|&item| survey.items[item].area).sum();
    let struck: f64 = strikes.iter().map(|strike| strike.areas[0].max(strike.areas[1])).sum();
    let sweep = survey.sweep_of(&items, axis);
    // A flat on a shaft is there to drive it, and does not lock it.
    let is_shaft = |tie: &Tie| {
        tie.keyed_radius < 0.25 * sweep.radius && tie.items.iter().all(|&item| survey.is_coaxial(item, axis))
    };
    let keyed_area: f64 = across.iter().filter(|tie| !is_shaft(tie)).map(|tie| tie.keyed_area).sum();
    let is_seat = |tie: &Tie| {
        let is_small = |&item: &usize| survey.items[item].sweep(axis).radius < 0.7 * sweep.radius;
        tie.items.iter().any(|item| is_small(item) && survey.is_coaxial(*item, axis))
    };
    let rubbing = across.iter().filter(|tie| !is_seat(tie));
    let is_close = |item: usize| survey.items[item].sweep(axis).gap(sweep) < 0.02 * survey.size;
    let axles: Vec<usize> = (0..fixed.len())
        .filter(|&item| !items.contains(&item) && survey.is_coaxial(item, axis) && is_close(item))
        .collect();
    let mut obstacles: Vec<usize> = strikes.iter().map(|strike| strike.obstacle).collect();
    obstacles.sort_unstable();
    obstacles.dedup();
    Rotor {
        seed,
        axis,
        bore_offset: axis.distance(own_axis.point),
        unsure: unsure(&items, &ties, &pulls),
        obstacles,
        struck_share: struck / area,
        rubbing_share: rubbing.map(|tie| tie.rim_moment).sum::<f64>() / (area * sweep.radius),
        is_locked: struck > STRUCK * area || keyed_area > 2.0 * LOCKING_AREA * survey.size.powi(2),
        has_axle: !axles.is_empty(),
        has_motor: axles.iter().any(|&item| matches!(kinds[item], Kind::Motor(_))),
        pressed_area: across.iter().map(|tie| tie.flat_area).sum(),
        items,
    }
}

/// What draws a solid to one side, apart from its ties.
#[derive(Clone, Copy, PartialEq)]
enum Pull {
    Neither,
    Drawn,
    Rotor,
    Frame,
}

fn cut(survey: &Survey, seed: usize, axis: Axis, kinds: &[Kind], ties: &[Tie], pulls: &[Pull]) -> Vec<usize> {
    let mut graph = Graph::new(pulls.len());
    let (rotor, frame) = (graph.source(), graph.sink());
    let heft = |item: usize| survey.items[item].area * survey.items[item].sweep(axis).radius;
    // The can and the gearbox of a motor that is drawn in several solids.
    let is_drive = |item: usize| {
        let sweep = survey.items[item].sweep(axis);
        matches!(kinds[item], Kind::Motor(_))
            || (sweep.gap(survey.items[seed].sweep(axis)) > 0.0 && sweep.width() > sweep.radius)
    };
    // It has a bore on the axis, but nearly all of it is to one side, where the frame is.
    let is_upright = |item: usize| {
        let lopsided = (2.0 * survey.lopsidedness(&[seed], axis)).max(0.28);
        survey.is_coaxial(item, axis) && survey.lopsidedness(&[item], axis) > lopsided
    };
    for (item, pull) in pulls.iter().enumerate() {
        match pull {
            Pull::Rotor => graph.link(rotor, item, f64::INFINITY),
            Pull::Frame => graph.link(item, frame, f64::INFINITY),
            Pull::Drawn => graph.link(rotor, item, DRAWN * heft(item)),
            Pull::Neither if is_drive(item) || is_upright(item) => {
                graph.link(item, frame, FIXTURE_INERTIA * heft(item))
            }
            Pull::Neither => graph.link(item, frame, INERTIA * heft(item)),
        }
        if item > 0 && survey.items[item - 1].part == survey.items[item].part {
            graph.link(item - 1, item, SAME_PART * heft(item).min(heft(item - 1)));
        }
    }
    ties.iter().for_each(|tie| graph.link(tie.items[0], tie.items[1], tie.strength));
    graph.source_side()
}

struct Strike {
    mover: usize,
    obstacle: usize,
    areas: [f64; 2],
}

fn strikes(survey: &Survey, movers: &[usize], axis: Axis, kinds: &[Kind]) -> Vec<Strike> {
    let angles = strike::full_turn();
    let others = || (0..survey.items.len()).filter(|item| !movers.contains(item));
    let pairs: Vec<[usize; 2]> =
        movers.iter().flat_map(|&mover| others().map(move |obstacle| [mover, obstacle])).collect();
    let measure = |pair: [usize; 2]| Strike {
        mover: pair[0],
        obstacle: pair[1],
        areas: strike::areas(survey, pair, axis, &angles),
    };
    let pairs = pairs.into_par_iter().filter(|&pair| !kind::are_meshed(survey, kinds, axis, pair));
    pairs.map(measure).filter(|strike| strike.areas != [0.0; 2]).collect()
}

fn unsure(items: &[usize], ties: &[Tie], pulls: &[Pull]) -> Vec<usize> {
    let mut held = vec![[0.0; 2]; pulls.len()];
    for &Tie { items: [a, b], strength, .. } in ties {
        let is_across = usize::from(items.contains(&a) != items.contains(&b));
        held[a][is_across] += strength;
        held[b][is_across] += strength;
    }
    (0..pulls.len())
        .filter(|&item| {
            pulls[item] == Pull::Neither && 3.0 * held[item][1] > held[item][0] && held[item][1] > 0.0
        })
        .collect()
}
