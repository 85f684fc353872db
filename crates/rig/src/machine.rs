//! Chooses a whole robot at once: its up, its forward, its wheels, its weapons and its hinges.

use glam::DVec3;

use crate::evidence::{Evidence, Feature, Kind, Weights, ramp};
use crate::heading;
use crate::stance::{self, SQUARE, Stance, snapped};
use crate::survey::{Candidate, Found, Survey};

/// The stances that are made into machines, and the bodies of each whose choice is also tried the other way.
const MOST_STANCES: usize = 10;
const MOST_DOUBTS: usize = 8;

/// A weapon or a hinge counts for this much of its score in its machine's, so that it settles a tie between stances, and overturns none.
const ARMED: f64 = 0.25;

#[derive(Clone)]
pub struct Machine {
    pub up: DVec3,
    pub forward: DVec3,
    /// Its wheels, then its weapons, then its hinges.
    pub bodies: Vec<Choice>,
    /// Those that were turned down, the strongest first, each with whether it has a rival among the `bodies`.
    pub others: Vec<(Choice, bool)>,
    pub standing: Evidence,
    pub heading: Evidence,
    /// All of it together.
    pub evidence: Evidence,
    pub score: f64,
}

/// A candidate, as it would be in one machine.
#[derive(Clone)]
pub struct Choice {
    pub(crate) candidate: usize,
    pub kind: Kind,
    pub seed: usize,
    pub radius: f64,
    pub evidence: Evidence,
}

impl Machine {
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Choice> {
        self.bodies.iter().filter(move |body| body.kind == kind)
    }

    pub fn has(&self, choice: &Choice) -> bool {
        self.of_kind(choice.kind).any(|body| body.seed == choice.seed)
    }
}

impl Survey<'_> {
    /// The best first. There is always one, which has no wheels and stands as its file does.
    pub fn machines(&self, weights: &Weights) -> Vec<Machine> {
        let stances = stance::all(self.graph, &self.candidates, self.given.up, weights);
        let stances = stances.into_iter().take(MOST_STANCES).map(Some).chain([None]);
        let mut machines =
            Vec::from_iter(stances.flat_map(|stance| Assembler { survey: self, weights, stance }.machines()));
        machines.sort_by(|a, b| b.score.total_cmp(&a.score));
        machines
    }

    pub fn bodies_of(&self, machine: &Machine) -> Found {
        self.found(machine.bodies.iter().map(|body| body.candidate))
    }
}

struct Assembler<'a> {
    survey: &'a Survey<'a>,
    weights: &'a Weights,
    stance: Option<Stance>,
}

impl Assembler<'_> {
    /// The best on this stance, and those that differ from it in one body, each facing either way.
    fn machines(&self) -> Vec<Machine> {
        let candidates = &self.survey.candidates;
        let is_free = |&index: &usize| {
            candidates[index].kind != Kind::Wheel
                && !self.wheels().any(|wheel| self.rivals(wheel, &candidates[index]))
        };
        let mut choices = Vec::from_iter(
            (0..candidates.len())
                .filter(is_free)
                .map(|index| self.choice(index, self.context(&candidates[index]))),
        );
        choices.retain(|choice| self.leaves_a_frame([choice].into_iter()));
        choices.sort_by(|a, b| self.score(b).total_cmp(&self.score(a)));
        let best = self.chosen(&choices, None);
        let flipped = choices.iter().take(MOST_DOUBTS).map(|choice| {
            let is_in = best.iter().any(|it| it.candidate == choice.candidate);
            self.chosen(&choices, Some((choice, !is_in)))
        });
        let sets = [best.clone()].into_iter().chain(flipped);
        // What its ends say for its up is the same for each set, or a wedge's low nose would be a reason to call its deck a weapon.
        let ends =
            self.stance.as_ref().map(|stance| self.heading(stance, &best).1[1].clone()).unwrap_or_default();
        sets.flat_map(|bodies| self.facing(bodies, &choices, &ends)).collect()
    }

    fn wheels(&self) -> impl Iterator<Item = &Candidate> {
        self.stance.iter().flat_map(|stance| &stance.wheels).map(|(wheel, _)| &self.survey.candidates[*wheel])
    }

    fn choice(&self, candidate: usize, evidence: Evidence) -> Choice {
        let Candidate { kind, rotor, sweep, .. } = &self.survey.candidates[candidate];
        Choice { candidate, kind: *kind, seed: rotor.seed, radius: sweep.radius, evidence }
    }

    fn score(&self, choice: &Choice) -> f64 {
        choice.evidence.score(self.weights)
    }

    /// Its own evidence, and how it suits this stance.
    fn context(&self, own: &Candidate) -> Evidence {
        let (graph, axis) = (self.survey.graph, own.rotor.axis);
        let Some(stance) = &self.stance else {
            return Evidence::of(own.kind, [(Feature::NoWheels, 1.0)]).and(&own.evidence, 1.0);
        };
        let holds = |wheel: &Candidate| {
            let is_holder = |&solid: &usize| graph.is_coaxial(solid, wheel.rotor.axis);
            // A drum or a bar between two wheels may share their axle.
            let is_between =
                graph.is_same_axis(axis, wheel.rotor.axis) && own.sweep.radius < wheel.sweep.radius;
            own.overlaps(wheel) || (!is_between && own.rotor.solids.iter().any(is_holder))
        };
        let sides = Vec::from_iter(self.wheels().map(|wheel| wheel.centre.dot(stance.across)));
        let [left, right] =
            [f64::min, f64::max].map(|pick| sides.iter().copied().reduce(pick).unwrap_or(0.0));
        let aside = (own.centre.dot(stance.across) - left.midpoint(right)).abs() / ((right - left) / 2.0);
        let square = axis.direction.dot(stance.up).abs().max(axis.direction.dot(stance.across).abs());
        let height = (stance.floor - own.reach(stance.down)) / graph.size;
        let is_flat = ramp(axis.direction.dot(stance.up).abs(), 0.6, 0.9);
        let [below, above] = [-1.0, 1.0].map(|side| {
            own.rotor
                .solids
                .iter()
                .map(|&it| graph.solids[it].support(side * stance.up))
                .fold(f64::MIN, f64::max)
        });
        let hubs = self
            .wheels()
            .map(|wheel| wheel.centre.dot(stance.up) + 0.5 * wheel.sweep.radius)
            .fold(f64::MIN, f64::max);
        let is_round_the_middle = f64::from(-below < hubs && above > hubs - 0.1 * graph.size);
        let off_axis = own.rotor.solids.iter().filter(|&&solid| !graph.is_coaxial(solid, axis));
        let lowest = off_axis
            .map(|&solid| stance.floor - graph.solids[solid].support(stance.down))
            .fold(f64::MAX, f64::min);
        let is_like = |wheel: &Candidate| {
            wheel.is_like(own)
                && (graph.solids[wheel.rotor.seed].area / graph.solids[own.rotor.seed].area - 1.0).abs() < 0.1
        };
        let features = [
            (Feature::UnderFloor, ramp(-height, 0.0, 0.1)),
            (Feature::OutOfReach, is_flat * ramp(own.protrusions[1], 0.06, 0.0)),
            (Feature::Shell, is_flat * ramp(own.protrusions[0], -0.02, 0.0) * is_round_the_middle),
            (Feature::Drags, is_flat * ramp(lowest / graph.size, 0.004, 0.001)),
            (Feature::Aloft, ramp(height, 0.2, 0.4)),
            (Feature::LikeWheel, self.wheels().any(is_like).into()),
            (Feature::Askew, ramp(square, 0.95, 0.6)),
            (Feature::OffCentre, ramp(aside, 0.4, 0.9)),
            (Feature::HoldsWheel, self.wheels().any(holds).into()),
        ];
        Evidence::of(own.kind, features).and(&own.evidence, 1.0)
    }

    /// Whether a machine cannot have both. A hinge may carry a spinner, but not turn on its axle.
    fn rivals(&self, a: &Candidate, b: &Candidate) -> bool {
        let is_coaxial = self.survey.graph.is_same_axis(a.rotor.axis, b.rotor.axis);
        let holds_seed = |a: &Candidate, b: &Candidate| a.rotor.solids.contains(&b.rotor.seed);
        match (a.kind, b.kind) {
            (Kind::Hinge, Kind::Hinge) => a.overlaps(b) || (is_coaxial && !a.is_like(b)),
            (Kind::Hinge, _) => is_coaxial || holds_seed(b, a),
            (_, Kind::Hinge) => is_coaxial || holds_seed(a, b),
            // Anything smaller on a weapon's axle is a guard.
            (Kind::Weapon, Kind::Weapon) => a.overlaps(b) || (is_coaxial && !a.is_like(b)),
            _ => holds_seed(a, b) || holds_seed(b, a),
        }
    }

    /// As it would be in a machine that has these already.
    fn beside(&self, choice: &Choice, chosen: &[Choice]) -> Choice {
        let is_another = chosen
            .iter()
            .any(|other| other.kind == choice.kind && (other.radius / choice.radius - 1.0).abs() > 0.03);
        Choice {
            evidence: Evidence::of(choice.kind, [(Feature::Another, is_another.into())])
                .and(&choice.evidence, 1.0),
            ..choice.clone()
        }
    }

    fn leaves_a_frame<'a>(&self, chosen: impl Iterator<Item = &'a Choice>) -> bool {
        let bodies = chosen.map(|choice| &self.survey.candidates[choice.candidate]);
        let moving = bodies.chain(self.wheels()).flat_map(|body| body.rotor.solids.iter().copied());
        self.survey.graph.mask(&Vec::from_iter(moving)).contains(&false)
    }

    /// Greedily, from the strongest. One may be forced in, or kept out.
    fn chosen(&self, choices: &[Choice], forced: Option<(&Choice, bool)>) -> Vec<Choice> {
        let candidate = |choice: &Choice| &self.survey.candidates[choice.candidate];
        let mut chosen = Vec::from_iter(forced.filter(|(_, is_in)| *is_in).map(|(choice, _)| choice.clone()));
        for choice in
            choices.iter().filter(|it| forced.is_none_or(|(forced, _)| forced.candidate != it.candidate))
        {
            let choice = self.beside(choice, &chosen);
            let is_free = !chosen.iter().any(|other| self.rivals(candidate(other), candidate(&choice)));
            if self.score(&choice) > 0.0 && is_free && self.leaves_a_frame(chosen.iter().chain([&choice])) {
                chosen.push(choice);
            }
        }
        chosen.sort_by_key(|choice| choice.kind == Kind::Hinge);
        chosen
    }

    /// One of its two ends, and the evidence of [`heading::evidence`] for that end.
    fn heading(&self, stance: &Stance, chosen: &[Choice]) -> (DVec3, [Evidence; 2]) {
        let up = self.survey.given.up.unwrap_or(stance.up);
        let ahead = snapped(stance.across.cross(up).normalize_or(up.any_orthonormal_vector()), SQUARE);
        let weapons = chosen
            .iter()
            .filter(|it| it.kind == Kind::Weapon)
            .map(|it| &self.survey.candidates[it.candidate]);
        let bodies = [&Vec::from_iter(self.wheels())[..], &Vec::from_iter(weapons)];
        (ahead, heading::evidence(self.survey.graph, stance, bodies, ahead))
    }

    fn facing(&self, chosen: Vec<Choice>, choices: &[Choice], ends: &Evidence) -> Vec<Machine> {
        let given = self.survey.given;
        let candidate = |choice: &Choice| &self.survey.candidates[choice.candidate];
        let others = choices
            .iter()
            .filter(|it| chosen.iter().all(|own| own.candidate != it.candidate))
            .take(MOST_DOUBTS);
        let others = Vec::from_iter(others.map(|it| {
            (self.beside(it, &chosen), chosen.iter().any(|own| self.rivals(candidate(own), candidate(it))))
        }));
        let of_bodies =
            chosen.iter().fold(Evidence::default(), |all, choice| all.and(&choice.evidence, ARMED));
        let machine = |up, forward, bodies, standing: Evidence, heading: Evidence, evidence: Evidence| {
            let evidence = evidence.and(&of_bodies, 1.0).and(&heading, 1.0);
            Machine {
                up,
                forward,
                bodies,
                others: others.clone(),
                standing,
                heading,
                score: evidence.score(self.weights),
                evidence,
            }
        };
        let Some(stance) = &self.stance else {
            let [standing, heading, evidence] = Default::default();
            return vec![machine(DVec3::Y, DVec3::Z, chosen, standing, heading, evidence)];
        };

        let up = given.up.unwrap_or(stance.up);
        let (ahead, [heading, _]) = self.heading(stance, &chosen);
        let wheels = stance.wheels.iter().map(|(wheel, evidence)| self.choice(*wheel, evidence.clone()));
        let bodies = Vec::from_iter(wheels.chain(chosen));
        let facing = |sign: f64| {
            // The better end scores nothing, so that a clear front is no evidence for a weapon or an up.
            let total = stance.total().and(ends, 1.0).and(&heading, -heading.score(self.weights).signum());
            machine(
                up,
                ahead * sign + 0.0,
                bodies.clone(),
                stance.evidence.clone().and(ends, 1.0),
                Evidence::default().and(&heading, sign),
                total,
            )
        };
        match given.forward {
            None => vec![facing(1.0), facing(-1.0)],
            Some(forward) => {
                let up = up.reject_from(forward).normalize_or(DVec3::Y);
                vec![Machine { up, forward, ..facing(ahead.dot(forward).signum()) }]
            }
        }
    }
}
