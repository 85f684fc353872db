//! The evidence for each choice of a rig, its runner-up, and the lines of a robot file that would pick that.

use glam::DVec3;
use pitcrew_base::toml_edits::quoted;
use pitcrew_base::{Warning, Warnings};
use pitcrew_cad::{Model, SignedAxis};
use pitcrew_rig::{Choice, ContactGraph, Evidence, Kind, Machine, Weights};
use serde::{Deserialize, Serialize};

use super::bodies::{Moving, stated_bodies};
use crate::Robot;
use crate::corrections::edit::point_in;

/// A runner-up within this margin, in log-odds, is offered.
const CLOSE: f64 = 1.5;
/// A candidate that was turned down is listed if its score is over this.
const STRONG: f64 = -4.0;

/// One choice, and why.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decision {
    pub choice: String,
    /// Each in words, with what it adds to the score.
    pub evidence: Vec<(String, f64)>,
    pub runner_up: Option<RunnerUp>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunnerUp {
    pub choice: String,
    /// By how much it lost, in log-odds. It is negative if it lost only to a rival that it cannot go with.
    pub margin: f64,
    /// What would pick it in a robot file.
    pub lines: String,
}

pub(super) struct Explainer<'a> {
    pub robot: &'a Robot,
    pub graph: &'a ContactGraph,
    pub moving: &'a [Moving],
    /// The best first.
    pub machines: &'a [Machine],
    /// The part that each solid ends up in.
    pub ids: &'a [String],
}

/// An axis of the model's file if it is one, and otherwise a vector.
pub(super) fn in_file(direction: DVec3, model: &Model) -> String {
    let direction = (model.output_from_file().transpose() * direction).normalize() + 0.0;
    SignedAxis::along(direction).map_or_else(|| format!("{direction:.4}"), |axis| axis.to_string())
}

impl Explainer<'_> {
    /// It warns of each runner-up that is close, unless the robot file has settled the matter.
    pub fn decisions(&self, warnings: &Warnings) -> Vec<Decision> {
        let (best, read) = (&self.machines[0], &self.robot.file.settings().read);
        let is_upright = |other: &&Machine| other.up.dot(best.up) > 0.9;
        let wheeled = || self.machines.iter().filter(|it| it.of_kind(Kind::Wheel).count() > 0);
        let up = self.direction("up", |it| it.up, &best.standing, wheeled().find(|it| !is_upright(it)));
        let backward = wheeled().filter(is_upright).find(|it| it.forward.dot(best.forward) < -0.9);
        let forward = self.direction("forward", |it| it.forward, &best.heading, backward);

        let stated = stated_bodies(self.robot, self.graph);
        let is_open = |choice: &Choice| stated[choice.seed].is_none();
        let mut decisions = vec![(up, read.up.is_none()), (forward, read.forward.is_none())];
        decisions.extend(best.bodies.iter().filter_map(|body| Some((self.taken(body)?, is_open(body)))));
        let others = best
            .others
            .iter()
            .filter(|(other, _)| other.evidence.score(Weights::fitted()) > STRONG && !best.has(other));
        decisions
            .extend(others.map(|(other, has_rival)| (self.turned_down(other), is_open(other) && !has_rival)));

        for (decision, _) in decisions.iter().filter(|(decision, is_open)| *is_open && is_close(decision)) {
            let offer = |it: &RunnerUp| Warning::UnsureChoice {
                runner_up: it.choice.clone(),
                lines: it.lines.clone(),
            };
            warnings.extend(decision.runner_up.as_ref().map(offer));
        }
        decisions.into_iter().map(|(decision, _)| decision).collect()
    }

    fn direction(
        &self,
        key: &str,
        of: fn(&Machine) -> DVec3,
        evidence: &Evidence,
        other: Option<&Machine>,
    ) -> Decision {
        let (best, model) = (&self.machines[0], &self.robot.model);
        let runner_up = other.map(|other| {
            // A robot file can name only an axis, so it is given the nearest.
            let axis = SignedAxis::nearest(model.output_from_file().transpose() * of(other));
            RunnerUp {
                choice: format!("{key} is {axis}"),
                margin: best.score - other.score,
                lines: format!("{key} = \"{axis}\""),
            }
        });
        let choice = format!("{key} is {}", in_file(of(best), model));
        Decision { choice, evidence: evidence.reasons(Weights::fitted()), runner_up }
    }

    /// `None` if the robot file has put its seed back in the frame.
    fn taken(&self, choice: &Choice) -> Option<Decision> {
        let (body, id) = (
            self.moving.iter().find(|body| body.rotor.solids.contains(&choice.seed))?,
            &self.ids[choice.seed],
        );
        let runner_up = RunnerUp {
            choice: format!("`{id}` is fixed"),
            margin: choice.evidence.score(Weights::fitted()),
            lines: self.rule(choice.seed, "frame"),
        };
        let evidence = choice.evidence.reasons(Weights::fitted());
        Some(Decision { choice: format!("`{id}` is {}", body.name), evidence, runner_up: Some(runner_up) })
    }

    fn turned_down(&self, choice: &Choice) -> Decision {
        let (role, id) =
            (if choice.kind == Kind::Hinge { "hinge" } else { "weapon" }, &self.ids[choice.seed]);
        let mut names = [role.to_owned()].into_iter().chain((2..).map(|number| format!("{role}{number}")));
        let name = names.find(|name| self.moving.iter().all(|body| body.name != *name)).unwrap_or_default();
        let runner_up = RunnerUp {
            choice: format!("`{id}` is a {role}"),
            margin: -choice.evidence.score(Weights::fitted()),
            lines: self.rule(choice.seed, &name),
        };
        let evidence = choice.evidence.reasons(Weights::fitted());
        Decision { choice: format!("`{id}` is no {role}"), evidence, runner_up: Some(runner_up) }
    }

    /// A `[[part]]` that puts a solid in a body. One of several in its part is picked by a point.
    fn rule(&self, solid: usize, body: &str) -> String {
        let (model, own) = (&self.robot.model, &self.graph.solids[solid]);
        let is_shared = self.graph.solids.iter().filter(|other| other.part == own.part).count() > 1;
        let pick = match is_shared.then(|| point_in(own.mesh.clone(), model)).flatten() {
            Some(point) => format!("at = {:?}", point.to_array()),
            None => format!("id = {}", quoted(&model.parts()[own.part].id)),
        };
        format!("[[part]]\n{pick}\nbody = \"{body}\"")
    }
}

fn is_close(decision: &Decision) -> bool {
    decision.runner_up.as_ref().is_some_and(|runner_up| runner_up.margin < CLOSE)
}
