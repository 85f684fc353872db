//! Sorts a robot's parts into moving bodies.

mod bodies;
mod explain;

use std::collections::BTreeSet;

use glam::{DAffine3, DMat3, DVec3};
use pitcrew_base::{Progress, Warning, Warnings, millimetres};
use pitcrew_geometry::{Axis, Mesh};
use serde::{Deserialize, Serialize};

use pitcrew_cad::Model;
use pitcrew_colliders::Role;
use pitcrew_rig::{ContactGraph, Kind, Machine, Survey, Weights, snapped};

use crate::mass::Total;
use crate::options::{RigOptions, WeaponChoice};
use crate::plan::{BodyPlan, JointPlan, Plan};
use crate::tyre::{TRACK, tyre};
use crate::{FitError, HitboxSet, Look, Robot, fit};
use bodies::Moving;
pub use explain::Decision;
use explain::Explainer;

/// A bore further than this from its shaft's axis, in metres, is worth a warning.
const OFF_CENTRE: f64 = 0.000_3;

/// A robot upright, with its parts sorted into bodies.
#[derive(Serialize, Deserialize)]
pub struct Segmentation {
    /// A part whose solids go to several bodies has become one part for each: `id/1`, `id/2`.
    pub model: Model,
    /// For each of those parts, the robot's that it came from.
    sources: Vec<usize>,
    bodies: Vec<BodyPlan>,
    /// What stood it upright.
    rotation: DMat3,
    /// What was guessed.
    pub(crate) doubts: Vec<Warning>,
    /// The evidence for each choice.
    pub decisions: Vec<Decision>,
}

impl Segmentation {
    /// One for each part of its model.
    pub fn looks(&self, robot: &Robot) -> Vec<Look> {
        let looks = robot.looks();
        self.sources.iter().map(|&part| looks[part]).collect()
    }

    /// With the rest of what its robot's file says.
    pub(crate) fn into_plan(self, robot: &Robot) -> Plan {
        let upright = DAffine3::from_mat3(self.rotation);
        Plan {
            model: self.model,
            rules: self.sources.iter().map(|&part| robot.rules.parts[part].clone()).collect(),
            bodies: self.bodies,
            keep_outs: robot.rules.keep_outs.iter().map(|volume| volume.transformed(upright)).collect(),
            mass: robot.rules.mass,
            step_rate: None,
        }
    }
}

/// Sorts the parts into a frame, wheels, weapons and hinged bodies, stands the robot upright and facing
/// +Z, and fits hitboxes to each body.
///
/// It keeps the promise of [`fit_hitboxes`](crate::fit_hitboxes) for each body's own box and for the
/// floors that the robot rests on, and a rotor's shapes stay inside its bands. What was guessed is in `warnings`.
pub fn rig(
    robot: &Robot,
    options: &RigOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<HitboxSet, FitError> {
    let segmentation = segment(robot, &options.weapon, progress)?;
    let mut set = fit_rig(robot, segmentation, options, progress, warnings)?;
    robot.file.describe(&mut set);
    robot.file.withdraw_accepted(warnings);
    Ok(set)
}

/// The first stage of [`rig`].
pub fn segment(robot: &Robot, weapon: &WeaponChoice, progress: &Progress) -> Result<Segmentation, FitError> {
    progress.begin("finding what turns", 0);
    let (graph, doubts) = (ContactGraph::of(&robot.model), Warnings::default());
    progress.check()?;
    let given = bodies::given(robot, &graph, weapon)?;
    let survey = Survey::of(&robot.model, &graph, &given);
    progress.check()?;
    let machines = survey.machines(Weights::fitted());
    let (best @ &Machine { up, forward, .. }, mut found) = (&machines[0], survey.bodies_of(&machines[0]));
    if let WeaponChoice::Part(id) = weapon {
        bodies::arm(&mut found, robot, &graph, id)?;
    }
    if given.up.and(given.forward).is_none() {
        doubts.extend(guessed_axes(best, &robot.model));
    }
    let mut moving = bodies::named(found, robot, &graph, [up, forward]);
    bodies::correct(&mut moving, robot, &graph)?;
    bodies::set_parents(&mut moving, robot, &graph)?;

    let rotation = DMat3::from_cols(up.cross(forward), up, forward).transpose();
    let (segmentation, ids) = divide(robot, &graph, &moving, rotation)?;
    moving.iter().for_each(|body| report_doubts(body, &moving, robot, &graph, &ids, &doubts));
    let decisions = Explainer { robot, graph: &graph, moving: &moving, machines: &machines, ids: &ids }
        .decisions(&doubts);
    Ok(Segmentation { doubts: doubts.to_vec(), decisions, ..segmentation })
}

/// The second. The set lacks what [`RobotFile::describe`](crate::RobotFile::describe) gives it.
pub fn fit_rig(
    robot: &Robot,
    segmentation: Segmentation,
    options: &RigOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<HitboxSet, FitError> {
    if !(options.step_rate.is_finite() && options.step_rate > 0.0) {
        return Err(FitError::BadStepRate { given: options.step_rate });
    }
    if !segmentation.doubts.contains(&Warning::NoWheels) {
        warnings.withdraw(|warning| matches!(warning, Warning::GuessedUp { .. }));
    }
    warnings.extend(segmentation.doubts.clone());
    let mut plan = segmentation.into_plan(robot);
    (plan.mass, plan.step_rate) = (options.mass.map(Total::Stated).or(plan.mass), Some(options.step_rate));
    fit::fit_plan(plan, &options.fit, progress, warnings)
}

/// The axis of a lone part's largest circle, such as a drum's or a bar's when it is drawn by itself.
pub(crate) fn lone_axis(model: &Model) -> Option<Axis> {
    let graph = ContactGraph::of(model);
    graph.axes_of(0..graph.solids.len()).first().copied()
}

fn guessed_axes(machine: &Machine, model: &Model) -> Option<Warning> {
    if machine.of_kind(Kind::Wheel).next().is_none() {
        return Some(Warning::NoWheels);
    }
    let [up, forward] = [machine.up, machine.forward].map(|direction| explain::in_file(direction, model));
    ((machine.up, machine.forward) != (DVec3::Y, DVec3::Z)).then_some(Warning::GuessedAxes { up, forward })
}

/// Also returns the id of the part that each solid ends up in.
fn divide(
    robot: &Robot,
    graph: &ContactGraph,
    moving: &[Moving],
    rotation: DMat3,
) -> Result<(Segmentation, Vec<String>), FitError> {
    let mut shares: Vec<Vec<(usize, Mesh)>> = vec![Vec::new(); robot.model.parts().len()];
    let mut places = Vec::new();
    for (index, solid) in graph.solids.iter().enumerate() {
        let body =
            moving.iter().position(|body| body.rotor.solids.contains(&index)).map_or(0, |body| body + 1);
        let own = &mut shares[solid.part];
        let share = own.iter().position(|(known, _)| *known == body).unwrap_or(own.len());
        match own.get_mut(share) {
            Some((_, mesh)) => mesh.append(&solid.mesh),
            None => own.push((body, solid.mesh.clone())),
        }
        places.push((solid.part, share));
    }
    let mut first_pieces = Vec::new();
    let (mut parts_of, mut sources) = (vec![Vec::new(); moving.len() + 1], Vec::new());
    let mut model = robot.model.with_pieces(|part| {
        let shares = std::mem::take(&mut shares[part]);
        first_pieces.push(sources.len());
        for body in shares.iter().map(|(body, _)| *body).chain(shares.is_empty().then_some(0)) {
            parts_of[body].push(sources.len());
            sources.push(part);
        }
        let piece = |(number, (_, mesh))| (format!("{}/{number}", robot.model.parts()[part].id), mesh);
        (shares.len() > 1).then(|| (1..).zip(shares).map(piece).collect())
    });
    // A track stays on the frame. Each wheel in it gets a tyre as thick as that, to roll on.
    for (body, parts) in moving.iter().zip(&mut parts_of[1..]).filter(|(body, _)| body.role == Role::Wheel) {
        let Some((track, outside)) = body.rotor.belt else { continue };
        let inside = graph.sweep_of(&body.rotor.solids, body.rotor.axis).radius;
        model.add_part(format!("{}{TRACK}", body.name), tyre(body.rotor.axis, inside, outside));
        parts.push(sources.len());
        sources.push(graph.solids[track].part);
    }
    if parts_of[0].is_empty() {
        return Err(FitError::NoFrame);
    }

    let mut parts_of = parts_of.into_iter();
    let mut bodies: Vec<BodyPlan> = parts_of.next().map(BodyPlan::frame).into_iter().collect();
    bodies.extend(moving.iter().zip(parts_of).filter(|(_, parts)| !parts.is_empty()).map(|(body, parts)| {
        BodyPlan {
            name: body.name.clone(),
            role: body.role,
            parts,
            joint: Some(joint(body, robot, graph, rotation)),
            parent: body.parent.clone(),
        }
    }));

    let places = places.into_iter();
    let ids = places.map(|(part, share)| model.parts()[first_pieces[part] + share].id.clone()).collect();
    Ok((
        Segmentation {
            model: model.rotated(rotation),
            sources,
            bodies,
            rotation,
            doubts: Vec::new(),
            decisions: Vec::new(),
        },
        ids,
    ))
}

/// A found axis runs from the middle of its body, along the positive side of the nearest world axis.
fn joint(body: &Moving, robot: &Robot, graph: &ContactGraph, rotation: DMat3) -> JointPlan {
    let rules = || robot.rules.bodies.iter().rev().filter(|rule| rule.name == body.name);
    let (mut axis, mut range) = (body.rotor.axis.transformed(DAffine3::from_mat3(rotation)), body.range);
    if rules().all(|rule| rule.axis.is_none()) {
        let middle = body.rotor.axis.at(graph.sweep_of(&body.rotor.solids, body.rotor.axis).middle());
        let sign = axis.direction[axis.direction.abs().max_position()].signum();
        axis = Axis { point: rotation * middle, direction: snapped(axis.direction * sign, 2e-5) };
        if sign < 0.0 && rules().all(|rule| rule.range.is_none()) {
            range = range.map(|[from, to]| [-to, -from]);
        }
    }
    JointPlan {
        axis,
        radius: rules().find_map(|rule| rule.radius),
        range: range.filter(|_| body.role == Role::Hinge),
    }
}

/// `ids` has the part of each solid.
fn report_doubts(
    body: &Moving,
    all: &[Moving],
    robot: &Robot,
    graph: &ContactGraph,
    ids: &[String],
    warnings: &Warnings,
) {
    let id = |solid: usize| ids[solid].clone();
    let each_once = |solids: Vec<usize>| Vec::from_iter(BTreeSet::from_iter(solids.into_iter().map(id)));
    let rotor = &body.rotor;
    let is_fixed = |solid: &usize| all.iter().all(|other| !other.rotor.solids.contains(solid));
    let turning: Vec<usize> =
        rotor.unsure.iter().copied().filter(|solid| rotor.solids.contains(solid)).collect();
    let fixed: Vec<usize> = rotor.unsure.iter().copied().filter(is_fixed).collect();
    for (name, solids) in
        [(body.name.as_str(), turning), ("frame", fixed)].into_iter().filter(|(_, solids)| !solids.is_empty())
    {
        warnings.push(Warning::UnsureParts { body: name.to_owned(), parts: each_once(solids) });
    }
    let mut clashes = pitcrew_rig::clashes(graph, &rotor.solids, rotor.axis);
    clashes.retain(|solid| body.role == Role::Weapon && is_fixed(solid));
    let in_path = each_once(
        rotor.obstacles.iter().copied().filter(|it| is_fixed(it) && !clashes.contains(it)).collect(),
    );
    if !clashes.is_empty() {
        warnings.push(Warning::Clash { body: body.name.clone(), parts: each_once(clashes) });
    }
    if !in_path.is_empty() {
        warnings.push(Warning::InRotorsPath { body: body.name.clone(), parts: in_path });
    }
    if rotor.bore_offset > OFF_CENTRE {
        warnings
            .push(Warning::OffCentreBore { part: id(rotor.seed), offset_mm: millimetres(rotor.bore_offset) });
    }
    let seed_rule = &robot.rules.parts[graph.solids[rotor.seed].part];
    if body.role == Role::Hinge && seed_rule.body.is_none() && seed_rule.solid_bodies.is_empty() {
        warnings.push(Warning::SuggestedHinge { body: body.name.clone(), part: id(rotor.seed) });
    }
}
