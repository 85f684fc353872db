//! Given one solid that turns about an axis, finds all that turn with it.
//!
//! Each contact is a weighted edge of a graph, and a minimum cut parts the rotor from the frame. So a
//! bolt follows what it is screwed into and a race what it is seated on, with no gap deciding anything alone.

use std::collections::BTreeSet;

use pitcrew_geometry::{Axis, Band};
use rayon::prelude::*;

use crate::edges::{self, Edge};
use crate::element::{self, Element};
use crate::graph::{ContactGraph, ContactPoint};
use crate::interference::{self, Turning};
use crate::min_cut::FlowNetwork;

/// Each solid is tied to the frame by this share of its own area times radius, so a loose one stays put.
const INERTIA: f64 = 0.001;
/// The same for a motor or an upright, which CAD often leaves floating.
const FIXTURE_INERTIA: f64 = 0.05;
/// The same, for the edge between two solids of one part.
const SAME_PART: f64 = 0.004;
/// The same, for the pull of a rotor on a solid that lies in its path, or on a pulley on its axis.
const DRAWN: f64 = 0.5;
/// A solid is in the path, or cannot turn, when this share of its area would be struck.
const STRUCK: f64 = 0.06;
/// A solid with this many times the area of the seed is taken for the frame, unless it is round about the axis.
const LARGER: f64 = 1.2;
/// An overlap within this share of a rotor's radius is only a carelessly drawn hub.
const HUB: f64 = 0.3;
/// The axes that are tried for solids which are said to turn.
const MOST_AXES: usize = 12;
/// A bolt's worth of keyed area, as a share of the square of the robot's size.
pub const LOCKING_AREA: f64 = 6e-5;

#[derive(Clone, Debug)]
pub struct Rotor {
    pub seed: usize,
    pub axis: Axis,
    /// How far the seed's own bore is from `axis`.
    pub bore_offset: f64,
    /// In order.
    pub solids: Vec<usize>,
    /// Solids that are tied to the other side nearly as well as to their own.
    pub unsure: Vec<usize>,
    /// Fixed solids that it would hit.
    pub obstacles: Vec<usize>,
    /// A belt that runs round it, and what that sweeps where it does. If the robot stands on that, it is a track.
    pub belt: Option<(usize, Band)>,
    pub(crate) fit: Fit,
}

/// How a rotor meets the frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fit {
    /// The area that would be struck away from its hub, as a share of its own.
    pub struck_share: f64,
    /// The same for where it lies against the frame, away from its axle and not face to face along it.
    pub rubbing_share: f64,
    /// The area that keys it to the frame, in bolts' worth.
    pub bolts: f64,
    /// In how many twelfths of a turn it lies right against the frame, well away from its axis.
    pub posts: usize,
    /// The area of its faces that lies against the frame.
    pub pressed_area: f64,
    /// Something fixed shares its axis, close by.
    pub has_axle: bool,
    /// A shaft or a bearing does, fixed or not.
    pub has_shaft: bool,
    /// A motor or a belt does.
    pub is_driven: bool,
}

impl Rotor {
    /// A body whose solids and axis are known, with nothing in doubt.
    pub fn of(seed: usize, axis: Axis, solids: Vec<usize>) -> Self {
        let (unsure, obstacles) = (Vec::new(), Vec::new());
        Self { seed, axis, bore_offset: 0.0, solids, unsure, obstacles, belt: None, fit: Fit::default() }
    }
}

/// The axis of the shaft that the seed sits on, else `own`. Bores are often drawn off centre.
pub fn shaft_axis(graph: &ContactGraph, seed: usize, own: Axis) -> Axis {
    let sweep = graph.solids[seed].sweep(own);
    let shafts = (0..graph.solids.len()).filter(|&solid| solid != seed).filter_map(|solid| {
        let (axis, gap) =
            (graph.circles_about(solid, own).next()?.axis, graph.solids[solid].sweep(own).gap(sweep));
        (gap < 0.03 * graph.size && graph.solids[solid].is_solid_on(axis))
            .then_some((axis, graph.solids[solid].volume))
    });
    shafts.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(own, |(axis, _)| axis)
}

/// `turning` solids, the seed first, are in the rotor whatever the edges say, and `fixed` ones are not.
pub fn grow(graph: &ContactGraph, turning: &[usize], own_axis: Axis, axis: Axis, fixed: &[bool]) -> Rotor {
    let seed = turning[0];
    let elements = element::of_all(graph, seed, axis);
    let reach = 1.6 * graph.sweep_of(turning, axis).radius;
    let about = Turning::about(graph, axis);
    let sweeps = &about.sweeps;
    let is_outsider = |solid: usize| {
        !turning.contains(&solid)
            && (fixed[solid] || elements[solid] == Element::Belt || sweeps[solid].radius > reach)
    };
    // A tooth or a bolt may be sunk in the rotor too, but only a post stands on the frame.
    let is_frame = |solid: usize| {
        let is_large = graph.solids[solid].area > LARGER * graph.solids[seed].area;
        is_outsider(solid)
            || (is_large && !graph.solids[solid].round_about.is_some_and(|it| graph.is_same_axis(axis, it)))
    };
    let mut posts = interference::clashes(graph, turning, axis);
    posts.retain(|&post| !is_outsider(post) && graph.standing_on(post).any(is_frame));
    let mut edges = edges::about(graph, axis, seed, &elements, |solid| !is_outsider(solid));
    edges.retain(|edge| !edge.solids.iter().any(|solid| posts.contains(solid)));
    let is_pulley = |solid: usize| {
        elements[solid] == Element::Race
            && graph.touching(solid).any(|other| elements[other] == Element::Belt)
    };
    let pull = |solid| match solid {
        _ if is_outsider(solid) || posts.contains(&solid) => Pull::Frame,
        _ if is_pulley(solid) => Pull::Drawn,
        _ => Pull::Neither,
    };
    let mut pulls: Vec<Pull> = (0..fixed.len()).map(pull).collect();
    turning.iter().for_each(|&solid| pulls[solid] = Pull::Rotor);

    // What the rotor would strike is drawn into it; what then cannot turn is put back for good.
    let (solids, interferences) = loop {
        let solids = cut(graph, seed, (axis, sweeps), &elements, &edges, &pulls);
        let mut interferences = interferences(graph, &solids, axis, &about, &elements);
        interferences.retain(|it| !posts.contains(&it.obstacle));
        let before = pulls.clone();
        for &Interference { mover, obstacle, areas } in &interferences {
            let [moving, standing] = [mover, obstacle].map(|solid| graph.solids[solid].area);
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
            break (solids, interferences);
        }
    };

    let across: Vec<&Edge> = edges
        .iter()
        .filter(|edge| solids.contains(&edge.solids[0]) != solids.contains(&edge.solids[1]))
        .collect();
    let area: f64 = solids.iter().map(|&solid| graph.solids[solid].area).sum();
    let sweep = graph.sweep_of(&solids, axis);
    let struck =
        interferences.par_iter().map(|it| about.struck_areas([it.mover, it.obstacle], HUB * sweep.radius));
    let struck: f64 =
        Vec::from_par_iter(struck).into_iter().map(|[mover, obstacle]| mover.max(obstacle)).sum();
    // A flat on a shaft is there to drive it, and does not lock it.
    let is_shaft = |edge: &Edge| {
        edge.keyed_radius < 0.25 * sweep.radius
            && edge.solids.iter().all(|&solid| graph.is_coaxial(solid, axis))
    };
    let keyed_area: f64 = across.iter().filter(|edge| !is_shaft(edge)).map(|edge| edge.keyed_area).sum();
    let is_seat = |edge: &Edge| {
        let is_small = |&solid: &usize| sweeps[solid].radius < 0.7 * sweep.radius;
        edge.solids.iter().any(|solid| is_small(solid) && graph.is_coaxial(*solid, axis))
    };
    let rubbing = across.iter().filter(|edge| !is_seat(edge));
    let is_close = |solid: usize| sweeps[solid].gap(sweep) < 0.02 * graph.size;
    let axles: Vec<usize> = (0..fixed.len())
        .filter(|&solid| !solids.contains(&solid) && graph.is_coaxial(solid, axis) && is_close(solid))
        .collect();
    let mut obstacles: Vec<usize> = interferences.iter().map(|it| it.obstacle).collect();
    obstacles.sort_unstable();
    obstacles.dedup();
    let belt = solids
        .iter()
        .flat_map(|&solid| graph.touching(solid))
        .find(|&solid| elements[solid] == Element::Belt);
    let outside = |belt: usize| {
        axis.spokes(48)
            .map(|spoke| graph.solids[belt].support(spoke) - axis.point.dot(spoke))
            .fold(f64::MAX, f64::min)
    };
    Rotor {
        belt: belt.map(|belt| (belt, Band { radius: outside(belt), ..sweeps[belt] })),
        seed,
        axis,
        bore_offset: axis.distance(own_axis.point),
        unsure: unsure(&solids, &edges, &pulls),
        obstacles,
        fit: Fit {
            struck_share: struck / area,
            rubbing_share: rubbing.map(|edge| edge.rim_moment).sum::<f64>() / (area * sweep.radius),
            bolts: keyed_area / (LOCKING_AREA * graph.size.powi(2)),
            posts: sectors_touched(graph, &solids, axis, &across),
            pressed_area: across.iter().map(|edge| edge.flat_area).sum(),
            has_axle: !axles.is_empty(),
            has_shaft: axles
                .iter()
                .chain(&solids)
                .any(|&solid| matches!(elements[solid], Element::Shaft | Element::Race)),
            is_driven: axles.iter().any(|&solid| matches!(elements[solid], Element::Motor(_)))
                || belt.is_some(),
        },
        solids,
    }
}

/// The best rotor that holds all of `solids`, about any axis of theirs or of what touches them.
pub fn holding(graph: &ContactGraph, solids: &[usize], fixed: &[bool]) -> Option<Rotor> {
    let touching = solids.iter().flat_map(|&solid| graph.touching(solid));
    let mut axes = graph.axes_of(solids.iter().copied().chain(touching));
    axes.sort_by(|a, b| graph.lopsidedness(solids, *a).total_cmp(&graph.lopsidedness(solids, *b)));
    let rotors = axes
        .into_iter()
        .take(MOST_AXES)
        .map(|axis| grow(graph, solids, axis, shaft_axis(graph, solids[0], axis), fixed));
    let doubt = |rotor: &Rotor| {
        let is_locked = rotor.fit.struck_share > STRUCK || rotor.fit.bolts > 2.0;
        2.0 * f64::from(is_locked)
            + f64::from(!rotor.fit.has_axle)
            + graph.lopsidedness(&rotor.solids, rotor.axis)
    };
    rotors.min_by(|a, b| doubt(a).total_cmp(&doubt(b)))
}

/// A plain guard on its axis may rub, but holds nothing.
fn sectors_touched(graph: &ContactGraph, solids: &[usize], axis: Axis, across: &[&Edge]) -> usize {
    let (spokes, radius) = (Vec::from_iter(axis.spokes(12)), graph.sweep_of(solids, axis).radius);
    let is_holding = |edge: &&&Edge| {
        edge.solids.iter().all(|&solid| solids.contains(&solid) || !graph.is_plain(solid, axis))
    };
    let contacts = across
        .iter()
        .filter(is_holding)
        .flat_map(|&&Edge { solids: [a, b], .. }| graph.contacts_of(a).find(|it| it.0 == b));
    let points = contacts
        .flat_map(|(_, contact)| &contact.points)
        .filter(|at| at.is_tight() && axis.distance(at.point) > 0.45 * radius);
    let sector = |at: &ContactPoint| {
        (0..12).max_by(|&a, &b| {
            spokes[a].dot(at.point - axis.point).total_cmp(&spokes[b].dot(at.point - axis.point))
        })
    };
    BTreeSet::from_iter(points.map(sector)).len()
}

/// What draws a solid to one side, apart from its edges.
#[derive(Clone, Copy, PartialEq)]
enum Pull {
    Neither,
    Drawn,
    Rotor,
    Frame,
}

fn cut(
    graph: &ContactGraph,
    seed: usize,
    (axis, sweeps): (Axis, &[Band]),
    elements: &[Element],
    edges: &[Edge],
    pulls: &[Pull],
) -> Vec<usize> {
    let mut network = FlowNetwork::new(pulls.len());
    let (rotor, frame) = (network.source(), network.sink());
    let heft = |solid: usize| graph.solids[solid].area * sweeps[solid].radius;
    // The can and the gearbox of a motor that is drawn in several solids.
    let is_drive = |solid: usize| {
        let sweep = sweeps[solid];
        matches!(elements[solid], Element::Motor(_))
            || (sweep.gap(sweeps[seed]) > 0.0 && sweep.width() > sweep.radius)
    };
    // It has a bore on the axis, but nearly all of it is to one side, where the frame is.
    let lopsided = (2.0 * graph.lopsidedness(&[seed], axis)).max(0.28);
    let is_upright =
        |solid: usize| graph.is_coaxial(solid, axis) && graph.lopsidedness(&[solid], axis) > lopsided;
    for (solid, pull) in pulls.iter().enumerate() {
        match pull {
            Pull::Rotor => network.link(rotor, solid, f64::INFINITY),
            Pull::Frame => network.link(solid, frame, f64::INFINITY),
            Pull::Drawn => network.link(rotor, solid, DRAWN * heft(solid)),
            Pull::Neither if is_drive(solid) || is_upright(solid) => {
                network.link(solid, frame, FIXTURE_INERTIA * heft(solid))
            }
            Pull::Neither => network.link(solid, frame, INERTIA * heft(solid)),
        }
        let is_open = solid > 0 && pulls[solid - 1..=solid] != [Pull::Frame; 2];
        if is_open && graph.solids[solid - 1].part == graph.solids[solid].part {
            network.link(solid - 1, solid, SAME_PART * heft(solid).min(heft(solid - 1)));
        }
    }
    edges.iter().for_each(|edge| network.link(edge.solids[0], edge.solids[1], edge.weight));
    network.source_side()
}

struct Interference {
    mover: usize,
    obstacle: usize,
    areas: [f64; 2],
}

fn interferences(
    graph: &ContactGraph,
    movers: &[usize],
    axis: Axis,
    about: &Turning,
    elements: &[Element],
) -> Vec<Interference> {
    let (sweep, is_mover) = (graph.sweep_of(movers, axis), graph.mask(movers));
    let others = Vec::from_iter(
        (0..graph.solids.len()).filter(|&solid| !is_mover[solid] && about.sweeps[solid].gap(sweep) < 0.0),
    );
    let pairs: Vec<[usize; 2]> =
        movers.iter().flat_map(|&mover| others.iter().map(move |&obstacle| [mover, obstacle])).collect();
    let measure = |pair: [usize; 2]| Interference {
        mover: pair[0],
        obstacle: pair[1],
        areas: about.struck_areas(pair, 0.0),
    };
    let struck = pairs.into_par_iter().map(measure).filter(|it| it.areas != [0.0; 2]);
    struck.filter(|it| !element::are_meshed(graph, elements, axis, [it.mover, it.obstacle])).collect()
}

fn unsure(solids: &[usize], edges: &[Edge], pulls: &[Pull]) -> Vec<usize> {
    let mut held = vec![[0.0; 2]; pulls.len()];
    for &Edge { solids: [a, b], weight, .. } in edges {
        let is_across = usize::from(solids.contains(&a) != solids.contains(&b));
        held[a][is_across] += weight;
        held[b][is_across] += weight;
    }
    (0..pulls.len())
        .filter(|&solid| {
            pulls[solid] == Pull::Neither && 3.0 * held[solid][1] > held[solid][0] && held[solid][1] > 0.0
        })
        .collect()
}
