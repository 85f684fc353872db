//! Every body that might move, grown and measured.

use glam::DVec3;
use pitcrew_cad::Model;
use pitcrew_geometry::Band;
use rayon::prelude::*;

use crate::evidence::{Evidence, Feature, Kind, Weights};
use crate::graph::ContactGraph;
use crate::hinges::{self, Hinge};
use crate::measure::Measure;
use crate::proposals::{self, Proposal};
use crate::rotor::{self, Rotor};
use crate::{names, stance};

/// What the user has stated outweighs this much evidence.
const CERTAIN: f64 = 10.0;

/// What the user has stated.
#[derive(Clone, Debug, Default)]
pub struct Given {
    /// For each solid, what it is in, where the frame is [`Kind::Robot`]. It may be empty.
    pub kinds: Vec<Option<Kind>>,
    /// The main solid of each body that is stated.
    pub seeds: Vec<usize>,
    /// There is no weapon but those among the `seeds`.
    pub finds_no_weapon: bool,
    pub up: Option<DVec3>,
    pub forward: Option<DVec3>,
}

/// A body that might move in one way.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub kind: Kind,
    pub rotor: Rotor,
    pub sweep: Band,
    /// The middle of its seed's sweep.
    pub centre: DVec3,
    /// The least and the most that a weapon's sweep sticks out past the rest, as shares of the robot's size.
    pub protrusions: [f64; 2],
    /// A hinge's.
    pub range: [f64; 2],
    pub evidence: Evidence,
}

pub struct Survey<'a> {
    pub(crate) graph: &'a ContactGraph,
    pub(crate) given: &'a Given,
    pub(crate) candidates: Vec<Candidate>,
}

/// The bodies of one machine. No solid is in two.
pub struct Found {
    pub wheels: Vec<Rotor>,
    pub weapons: Vec<Rotor>,
    /// Each with how far it swings, in radians.
    pub hinges: Vec<(Rotor, [f64; 2])>,
}

impl Candidate {
    /// How far its rim reaches in a direction.
    pub fn reach(&self, direction: DVec3) -> f64 {
        self.centre.dot(direction) + self.sweep.radius * self.rotor.axis.direction.cross(direction).length()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        (self.sweep.radius / other.sweep.radius - 1.0).abs() < 0.03
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.rotor.solids.iter().any(|solid| other.rotor.solids.binary_search(solid).is_ok())
    }

    /// Whether the two overlap, or are side by side on one axle, as a tyre and its guard are.
    pub fn is_beside(&self, other: &Self, graph: &ContactGraph) -> bool {
        let axis = self.rotor.axis;
        let gap =
            || graph.solids[self.rotor.seed].sweep(axis).gap(graph.solids[other.rotor.seed].sweep(axis));
        self.overlaps(other)
            || (axis.distance(other.centre) < 0.2 * self.sweep.radius && gap() < 0.07 * graph.size)
    }
}

impl<'a> Survey<'a> {
    pub fn of(model: &Model, graph: &'a ContactGraph, given: &'a Given) -> Self {
        let (names, mut survey) = (names::of_parts(model), Self { graph, given, candidates: Vec::new() });
        let named = |kind: Kind, rotor: Rotor, mut features: Vec<(Feature, f64)>| {
            features.extend(names[graph.solids[rotor.seed].part]);
            let (sweep, seed) =
                (graph.sweep_of(&rotor.solids, rotor.axis), graph.solids[rotor.seed].sweep(rotor.axis));
            let evidence = Evidence::of(kind, features);
            Candidate {
                kind,
                centre: rotor.axis.at(seed.middle()),
                sweep,
                protrusions: [0.0; 2],
                range: [0.0; 2],
                evidence,
                rotor,
            }
        };
        let measured = |rotors: &[Rotor], index: usize| {
            let measure = Measure::of(graph, &rotors[index]);
            let has_twin = rotors.iter().any(|other| are_twins(graph, &rotors[index], other));
            [measure.common(), measure.spinning(), vec![(Feature::Twin, has_twin.into())]].concat()
        };

        let (frame, rounds) = (survey.stated_as(Kind::Robot), proposals::round(graph));
        let discs = grown(graph, &rounds, |proposal| {
            Some(without_its_peers(graph, proposal, &rounds, frame.clone()))
        });
        let wheel = |index: usize| {
            let mut wheel = named(Kind::Wheel, discs[index].clone(), measured(&discs, index));
            wheel.rotor.belt.take_if(|(_, track)| track.radius < wheel.sweep.radius);
            wheel.sweep = wheel.rotor.belt.map_or(wheel.sweep, |(_, track)| track);
            wheel
        };
        survey.candidates = (0..discs.len()).into_par_iter().map(wheel).collect();
        survey.heed_the_user(0);

        // What holds the likeliest wheels is frame to every other body, which keeps a rotor from growing into it.
        let likeliest =
            stance::all(graph, &survey.candidates, given.up, Weights::fitted()).into_iter().next();
        let likeliest = likeliest.filter(|stance| stance.total().score(Weights::fitted()) > 0.0);
        let wheels = Vec::from_iter(
            likeliest
                .iter()
                .flat_map(|it| &it.wheels)
                .map(|(wheel, _)| survey.candidates[*wheel].rotor.clone()),
        );
        let fixed_for = |proposal: &Proposal| {
            let fixed = with_the_drive(graph, proposal, &wheels, frame.clone());
            let is_allowed = !given.finds_no_weapon || given.seeds.contains(&proposal.seed);
            (is_allowed && !fixed[proposal.seed]).then_some(fixed)
        };
        let mut spinners = [
            proposals::others(graph, |solid| {
                matches!(names[graph.solids[solid].part], Some((Feature::NamedWeapon, _)))
            }),
            rounds,
        ]
        .concat();
        spinners.sort_by(|a, b| b.radius.total_cmp(&a.radius));
        spinners.retain(|it| it.radius > 0.035 * graph.size);
        let spinners = grown(graph, &spinners, fixed_for);
        let weapon = |index: usize| Candidate {
            protrusions: Measure::of(graph, &spinners[index]).protrusions(),
            ..named(Kind::Weapon, spinners[index].clone(), measured(&spinners, index))
        };
        let hinge = |Hinge { rotor, range, features }: Hinge| {
            let features = [Measure::of(graph, &rotor).common(), features].concat();
            Candidate { range, ..named(Kind::Hinge, rotor, features) }
        };
        let others = (0..spinners.len())
            .into_par_iter()
            .map(weapon)
            .chain(hinges::propose(graph, &frame).into_par_iter().map(hinge));
        let (others, first) = (Vec::from_par_iter(others), survey.candidates.len());
        survey.candidates.extend(others);
        survey.heed_the_user(first);
        survey
    }

    fn kind_of(&self, solid: usize) -> Option<Kind> {
        self.given.kinds.get(solid).copied().flatten()
    }

    fn stated_as(&self, kind: Kind) -> Vec<bool> {
        (0..self.graph.solids.len()).map(|solid| self.kind_of(solid) == Some(kind)).collect()
    }

    /// From `first` on, takes out each candidate whose seed is stated to be something else, and makes sure of each that is stated so.
    fn heed_the_user(&mut self, first: usize) {
        for mut candidate in self.candidates.split_off(first) {
            match self.kind_of(candidate.rotor.seed) {
                Some(kind) if kind != candidate.kind => continue,
                Some(kind) if self.given.seeds.contains(&candidate.rotor.seed) => {
                    candidate.evidence =
                        candidate.evidence.and(&Evidence::of(kind, [(Feature::Stated, CERTAIN)]), 1.0);
                }
                _ => {}
            }
            self.candidates.push(candidate);
        }
    }

    /// Some candidates' bodies. Like discs on one axle become one weapon, and a hinge gives up what spins on it.
    pub(crate) fn found(&self, chosen: impl Iterator<Item = usize>) -> Found {
        let (mut found, mut is_taken) =
            (Found { wheels: Vec::new(), weapons: Vec::new(), hinges: Vec::new() }, self.graph.mask(&[]));
        for Candidate { kind, rotor, range, .. } in chosen.map(|index| &self.candidates[index]) {
            let mut rotor = rotor.clone();
            rotor.solids.retain(|&solid| !std::mem::replace(&mut is_taken[solid], true));
            let mate = found.weapons.iter_mut().find(|known| self.graph.is_same_axis(known.axis, rotor.axis));
            match (kind, mate) {
                (Kind::Wheel, _) => found.wheels.push(rotor),
                (Kind::Weapon, None) => found.weapons.push(rotor),
                (Kind::Weapon, Some(mate)) => {
                    mate.solids.extend(rotor.solids);
                    mate.solids.sort_unstable();
                }
                _ => found.hinges.push((rotor, *range)),
            }
        }
        found
    }
}

/// A rotor for each proposal that has anything fixed to go with it. One whose seed turns with a larger one's, on the same axis, is left out.
fn grown(
    graph: &ContactGraph,
    proposals: &[Proposal],
    fixed_for: impl Fn(&Proposal) -> Option<Vec<bool>> + Sync,
) -> Vec<Rotor> {
    let grow = |proposal: &Proposal| {
        let &Proposal { seed, axis, .. } = proposal;
        // A round thing runs true about its own axis, however its shaft is drawn.
        let is_round = proposal.is_round;
        let shaft = if is_round { axis } else { rotor::shaft_axis(graph, seed, axis) };
        Some(rotor::grow(graph, &[seed], axis, shaft, &fixed_for(proposal)?))
    };
    let mut rotors: Vec<Rotor> = Vec::new();
    for rotor in Vec::from_par_iter(proposals.par_iter().with_max_len(1).filter_map(grow)) {
        let is_same =
            |known: &Rotor| graph.is_same_axis(known.axis, rotor.axis) && known.solids == rotor.solids;
        if !rotors.iter().any(is_same) {
            rotors.push(rotor);
        }
    }
    rotors
}

/// Two wheels on a live axle are two bodies.
fn without_its_peers(
    graph: &ContactGraph,
    own: &Proposal,
    rounds: &[Proposal],
    mut fixed: Vec<bool>,
) -> Vec<bool> {
    let sweep = graph.solids[own.seed].sweep(own.axis);
    for other in rounds.iter().filter(|other| other.seed != own.seed) {
        let is_beside = graph.is_same_axis(own.axis, other.axis)
            && graph.solids[other.seed].sweep(own.axis).gap(sweep) < 0.07 * graph.size;
        fixed[other.seed] |= !is_beside && other.radius > 0.5 * own.radius;
    }
    fixed
}

/// The wheels and what holds them, unless the seed is one of them, or is a drum on their axle.
fn with_the_drive(
    graph: &ContactGraph,
    &Proposal { seed, axis, .. }: &Proposal,
    wheels: &[Rotor],
    mut fixed: Vec<bool>,
) -> Vec<bool> {
    for wheel in wheels.iter().filter(|wheel| wheel.seed != seed) {
        wheel.solids.iter().for_each(|&solid| fixed[solid] = true);
        if !graph.is_same_axis(wheel.axis, axis) {
            (0..fixed.len())
                .for_each(|solid| fixed[solid] |= solid != seed && graph.is_coaxial(solid, wheel.axis));
        }
    }
    fixed
}

/// They are alike, and on opposite sides of the robot, and not side by side like bolt heads.
fn are_twins(graph: &ContactGraph, own: &Rotor, other: &Rotor) -> bool {
    let [a, b] = [own, other].map(|rotor| graph.solids[rotor.seed].sweep(rotor.axis));
    let apart =
        own.axis.along(graph.solids[other.seed].centre) - own.axis.along(graph.solids[own.seed].centre);
    apart.abs() > 0.15 * graph.size
        && (a.radius - b.radius).abs() < 0.03 * a.radius
        && (a.width() - b.width()).abs() < 0.1 * a.width()
}
