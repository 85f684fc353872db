//! Proposes what might spin: a seed, and an axis from its own circles or symmetry, or from what it touches.

use pitcrew_geometry::Axis;
use rayon::prelude::*;

use crate::graph::ContactGraph;
use crate::solid::{PartSolid, rim_share};

/// The least radius, as a share of the robot's size, of a round seed and of any other.
const SMALLEST_ROUND: f64 = 0.018;
const SMALLEST: f64 = 0.045;
/// No seed is further out of balance than this.
const LOPSIDED: f64 = 0.45;
/// Each is grown into a rotor, so only so many of either sort are proposed, and so many axes for one solid.
const MOST: usize = 40;
const MOST_AXES: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Proposal {
    pub seed: usize,
    pub axis: Axis,
    pub radius: f64,
    pub is_round: bool,
}

/// Solids that are round, the largest first. A screw is too long to be one.
pub(crate) fn round(graph: &ContactGraph) -> Vec<Proposal> {
    let proposal = |seed: usize| {
        let axis = roughly_round_about(&graph.solids[seed])?;
        let sweep = graph.solids[seed].sweep(axis);
        let is_pin = sweep.radius < SMALLEST * graph.size && sweep.width() > 3.0 * sweep.radius;
        (sweep.radius > SMALLEST_ROUND * graph.size && !is_pin).then_some(Proposal {
            seed,
            axis,
            radius: sweep.radius,
            is_round: true,
        })
    };
    let mut proposals = Vec::from_iter((0..graph.solids.len()).filter_map(proposal));
    proposals.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    // A hub is grown with its tyre, so it takes no place from another wheel.
    let mut outermost: Vec<Proposal> = Vec::new();
    for proposal in proposals {
        let is_round_it = |outer: &Proposal| {
            let [own, other] = [proposal.seed, outer.seed].map(|seed| graph.solids[seed].sweep(outer.axis));
            graph.is_same_axis(outer.axis, proposal.axis) && (other.from..other.to).contains(&own.middle())
        };
        if outermost.len() < MOST && !outermost.iter().any(is_round_it) {
            outermost.push(proposal);
        }
    }
    outermost
}

/// Other solids, the largest first. Where there are too many, those most like a rotor, or named as a weapon, are kept.
pub(crate) fn others(graph: &ContactGraph, is_named: impl Fn(usize) -> bool + Sync) -> Vec<Proposal> {
    let of_seed = |seed: usize| {
        let mut proposals =
            Vec::from_iter(axes(graph, seed).into_iter().filter_map(|axis| promising(graph, seed, axis)));
        proposals.sort_by(|a, b| b.0.total_cmp(&a.0));
        let bonus = 2.0 * f64::from(is_named(seed));
        proposals.into_iter().take(MOST_AXES).map(move |(promise, proposal)| (promise + bonus, proposal))
    };
    let is_seed = |&seed: &usize| {
        let solid = &graph.solids[seed];
        roughly_round_about(solid).is_none() && solid.interior.bounds.diagonal() > SMALLEST * graph.size
    };
    let mut proposals =
        Vec::from_par_iter((0..graph.solids.len()).into_par_iter().filter(is_seed).flat_map_iter(of_seed));
    proposals.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut proposals = Vec::from_iter(proposals.into_iter().take(MOST).map(|(_, proposal)| proposal));
    proposals.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    proposals
}

/// A wheel may have as few as six cleats.
fn roughly_round_about(solid: &PartSolid) -> Option<Axis> {
    let mut axes = solid.circles.iter().take(MOST_AXES).map(|circle| circle.axis);
    solid.round_about.or_else(|| axes.find(|&axis| rim_share(&solid.vertices, axis, 24) > 0.85))
}

fn axes(graph: &ContactGraph, seed: usize) -> Vec<Axis> {
    let solid = &graph.solids[seed];
    let shafts = graph.touching(seed).filter(|&other| graph.solids[other].round_about.is_some());
    let mut axes = graph.axes_of([seed].into_iter().chain(shafts));
    for axis in solid.principal {
        if !axes.iter().any(|&known| graph.is_same_axis(known, axis)) && solid.symmetry(axis) > 0.9 {
            axes.push(axis);
        }
    }
    axes
}

/// With how much like a rotor it is, by what is quick to tell.
fn promising(graph: &ContactGraph, seed: usize, axis: Axis) -> Option<(f64, Proposal)> {
    let (radius, lopsided) = (graph.solids[seed].sweep(axis).radius, graph.lopsidedness(&[seed], axis));
    if radius < SMALLEST * graph.size || lopsided > LOPSIDED {
        return None;
    }
    let bore = graph.circles_about(seed, axis).map(|circle| circle.radius).fold(0.0, f64::max);
    let sharers = graph.touching(seed).filter(|&other| graph.is_coaxial(other, axis)).count();
    let promise = (bore / (0.1 * radius)).min(1.5)
        + 0.5 * sharers.min(3) as f64
        + (radius / (0.15 * graph.size)).min(1.0)
        - 3.0 * lopsided;
    Some((promise, Proposal { seed, axis, radius, is_round: false }))
}
