//! Checks what was asked for, fits it, and measures the result.

use std::sync::Arc;

use glam::DVec3;
use pitcrew_base::{Progress, Warning, Warnings, millimetres};
use pitcrew_colliders::{Fit, Role};
use pitcrew_convex_decomp::advanced::{
    Attempt, Budget, Solid, finest_filling, resolution, snags, union_excess,
};
use pitcrew_convex_decomp::{Error, Excess, FittedShape, Hull, Options, Plane};
use pitcrew_geometry::{Band, Moments};
use rayon::prelude::*;

use crate::assembly::solid_of;
use crate::body::{BodyFits, BodyFitter, Leeway, Limits};
use crate::error::FitError;
use crate::mass::{self, Weighed};
use crate::options::FitOptions;
use crate::plan::{BodyPlan, Plan};
use crate::record::{self, FittedBody};
use crate::{HitboxSet, Mass, Robot, holes, pose};

/// Covers a model with convex shapes, all in one body.
///
/// The shapes contain all of the model, pass its box by at most 0.1% of the diagonal, and meet both caps.
/// They stay within the tolerance unless `max_hulls` forbids it; [`Fit::is_within_tolerance`](Fit) tells.
/// The work runs on the current rayon pool, and its result does not depend on the number of threads.
pub fn fit_hitboxes(
    robot: &Robot,
    options: &FitOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<HitboxSet, FitError> {
    let bodies = vec![BodyPlan::frame((0..robot.model.parts().len()).collect())];
    let plan = Plan {
        model: robot.model.clone(),
        rules: robot.rules.parts.clone(),
        bodies,
        keep_outs: robot.rules.keep_outs.clone(),
        mass: robot.rules.mass,
        step_rate: None,
    };
    let set = fit_plan(plan, options, progress, warnings);
    robot.file.withdraw_accepted(warnings);
    set
}

pub(crate) fn fit_plan(
    mut plan: Plan,
    options: &FitOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<HitboxSet, FitError> {
    let mut limits = limits(&plan, options)?;
    let wanted = limits.budget.wanted;

    progress.begin("preparing", 0);
    let mut fitters = prepare(&plan, options, &limits)?;
    let parts = weigh(&plan, &fitters, warnings);
    let scaled_to = plan.mass.and_then(|total| total.target(&parts));
    let (volumes, masses) =
        (Vec::from_iter(parts.iter().map(|part| part.volume)), mass::of_parts(&parts, scaled_to, warnings));
    if plan.step_rate.is_some() {
        limits.floors = floors(&plan, masses.iter().copied().sum());
    }
    let plugged = options.fill_holes.map(|limit| {
        holes::filled(&plan.model, limit.resolve(limits.model_bounds.diagonal()), &plan.keep_outs)
    });
    let (plugged, holes) = plugged.filter(|(_, holes)| !holes.is_empty()).unzip();
    let as_drawn = plugged.map(|plugged| std::mem::replace(&mut plan.model, plugged));
    if as_drawn.is_some() {
        fitters = prepare(&plan, options, &limits)?;
    }

    let mut attempt = fit_shapes(&fitters, options, &limits, progress);
    for leeway in [Leeway::Merged, Leeway::Filled] {
        if matches!(attempt, Err(FitError::TooFewHulls { .. })) {
            limits.leeway = leeway;
            fitters = prepare(&plan, options, &limits)?;
            attempt = fit_shapes(&fitters, options, &limits, progress);
        }
    }
    let attempt = attempt?;
    warn_of(&attempt, &plan, &fitters, options, warnings);

    progress.begin("measuring", 0);
    // A body may turn and uncover another, so under a probe none hides the other's error.
    let of_any_shape =
        attempt.shapes().map(|shape| shape.excess).max_by(|a, b| a.distance.total_cmp(&b.distance));
    let worst = limits.probe.and(of_any_shape).map_or_else(|| worst_point(&plan, &fitters, &attempt), Ok)?;
    // The error is over the whole model, so it answers to the loosest tolerance that any part is given. A cap that
    // loosens the fit of every other part is a miss all the same.
    let loosest = wanted.map(|wanted| fitters.iter().fold(wanted, |usual, fitter| fitter.loosest(usual)));
    let is_within_tolerance = wanted.zip(loosest).is_none_or(|(wanted, loosest)| {
        attempt.tolerance.min(worst.distance) <= wanted && worst.distance <= loosest
    });
    let fit = Fit {
        tolerance: if is_within_tolerance { loosest } else { wanted },
        error: worst.distance,
        probe: limits.probe,
        resolution: resolution(attempt.tolerance, limits.model_bounds.diagonal()),
        worst_point: worst.at.to_array(),
        is_within_tolerance,
    };
    let sum =
        |moments: &[Moments], body: &BodyPlan| body.parts.iter().map(|&part| moments[part]).sum::<Moments>();
    let bodies =
        plan.bodies.iter().zip(&fitters).zip(attempt.bodies).map(|((body, fitter), shapes)| FittedBody {
            sweep: fitter.sweep(&shapes, fitter.loosest(attempt.tolerance)),
            shapes,
            volume: sum(&volumes, body).amount,
            mass: sum(&masses, body),
        });
    let bodies = bodies.collect();
    plan.model = as_drawn.unwrap_or(plan.model);
    let hitboxes = record::hitboxes(&plan, bodies, fit, &limits.floors, holes.unwrap_or_default());
    let mass = scaled_to.map_or_else(|| hitboxes.bodies.iter().map(|body| body.mass).sum(), Mass::kilograms);
    Ok(HitboxSet { mass, has_seams: options.no_overlap, ..hitboxes.with_model(plan.model) })
}

fn prepare(plan: &Plan, options: &FitOptions, limits: &Limits) -> Result<Vec<BodyFitter>, FitError> {
    let fitters = || {
        Vec::from_par_iter(plan.bodies.par_iter().map(|body| BodyFitter::new(plan, body, options, limits)))
    };
    let (fitters, chassis) = rayon::join(fitters, || limits.probe.and_then(|probe| chassis(plan, probe)));
    let (fitters, chassis) = (fitters.into_iter().collect::<Result<Vec<_>, _>>()?, chassis.transpose()?);
    let probed = |(fitter, body): (BodyFitter, &BodyPlan)| {
        fitter.with_solids(|solid| match chassis.clone().filter(|_| body.is_in_chassis()) {
            Some(chassis) => solid.part_of(chassis),
            None => solid.with_probe(limits.probe),
        })
    };
    Ok(fitters.into_par_iter().zip(&plan.bodies).map(probed).collect())
}

/// The frame and its wheels, if it has any. They keep a probe from each other, however the wheels turn.
fn chassis(plan: &Plan, probe: f64) -> Option<Result<Arc<Solid>, FitError>> {
    let bodies = plan.bodies.iter().filter(|body| body.is_in_chassis());
    let mut parts = Vec::from_iter(bodies.flat_map(|body| body.parts.iter().copied()));
    parts.sort_unstable();
    let solid = (parts.len() > plan.bodies[0].parts.len()).then(|| solid_of(&plan.model.subset(&parts)))?;
    Some(solid.map(|solid| Arc::new(solid.with_probe(Some(probe)))))
}

fn fit_shapes(
    fitters: &[BodyFitter],
    options: &FitOptions,
    limits: &Limits,
    progress: &Progress,
) -> Result<Attempt, FitError> {
    let steps =
        fitters.iter().flat_map(|fitter| &fitter.assemblies).map(|(_, assembly)| assembly.steps()).sum();
    let announce = |tolerance| progress.begin(format!("fitting to {} mm", millimetres(tolerance)), steps);
    let mut bodies = Vec::from_iter(fitters.iter().map(|fitter| BodyFits::new(fitter, limits, progress)));
    limits.budget.spend(&mut bodies, announce).map_err(|error| match error {
        Error::TooFewHulls(least) => FitError::TooFewHulls { given: options.max_hulls.unwrap_or(0), least },
        _ => FitError::Cancelled,
    })
}

fn warn_of(
    attempt: &Attempt,
    plan: &Plan,
    fitters: &[BodyFitter],
    options: &FitOptions,
    warnings: &Warnings,
) {
    let finest = finest_filling(fitters[0].bounds);
    if options.merges() && options.probe.is_none() && attempt.tolerance < finest {
        warnings.push(Warning::NotFilled { finest_mm: millimetres(finest) });
    }
    for ((body, fitter), shapes) in plan.bodies.iter().zip(fitters).zip(&attempt.bodies) {
        if body.role == Role::Wheel && shapes[0].primitive.is_none() {
            warnings.push(Warning::OpenWheel { body: body.name.clone() });
        }
        if options.no_overlap
            && let count @ 1.. = snags(shapes, fitter.bounds.diagonal())
        {
            warnings.push(Warning::UnmatchedSeams { body: body.name.clone(), count });
        }
    }
}

fn limits(plan: &Plan, options: &FitOptions) -> Result<Limits, FitError> {
    let model_bounds = plan.model.bounds();
    let FitOptions { max_hulls, max_vertices, no_overlap, .. } = *options;
    let lengths = [options.tolerance, options.probe, options.crevice]
        .map(|length| Some(length?.resolve(model_bounds.diagonal())));
    let [tolerance, probe, crevice] = lengths;
    let asked =
        Options { tolerance, max_hulls, max_vertices, no_overlap, probe, crevice, ..Options::default() };
    let budget = Budget::new(&asked, model_bounds.diagonal()).map_err(|error| match error {
        Error::ToleranceTooFine(finest) => FitError::ToleranceTooFine {
            given: lengths.into_iter().flatten().reduce(f64::min).unwrap_or(0.0),
            finest,
        },
        _ if no_overlap => FitError::TooFewVerticesForNoOverlap { given: max_vertices },
        _ => FitError::TooFewVertices { given: max_vertices },
    })?;

    Ok(Limits {
        max_vertices: options.max_vertices,
        no_overlap: options.no_overlap,
        budget,
        model_bounds,
        floors: Vec::new(),
        keep_outs: plan.keep_outs.clone(),
        probe,
        leeway: Leeway::None,
    })
}

/// What each part's mass depends on.
fn weigh(plan: &Plan, fitters: &[BodyFitter], warnings: &Warnings) -> Vec<Weighed> {
    let mut weighed_parts = Vec::new();
    for (body, fitter) in plan.bodies.iter().zip(fitters) {
        weighed_parts.extend(fitter.assemblies.iter().flat_map(|(_, assembly)| assembly.part_volumes()).map(
            |(part, volume, has_sheet)| {
                (part, has_sheet, Weighed { volume, role: body.role, stated: plan.rules[part].material })
            },
        ));
    }
    weighed_parts.sort_by_key(|(part, ..)| *part);
    let sheets = weighed_parts.iter().filter(|(_, has_sheet, _)| *has_sheet);
    let sheets = sheets.map(|(part, ..)| plan.model.parts()[*part].id.clone());
    if let parts @ [_, ..] = &sheets.collect::<Vec<_>>()[..] {
        warnings.push(Warning::Sheets { parts: parts.to_vec() });
    }
    weighed_parts.into_iter().map(|(.., weighed)| weighed).collect()
}

/// The floors under the robot, upright and inverted. Wheels rest on true circles, not on a polygon's flats.
fn floors(plan: &Plan, mass: Moments) -> Vec<Plane> {
    const SPOKES: usize = 720;
    let mut points = Vec::new();
    for body in &plan.bodies {
        let own: Vec<DVec3> =
            body.parts.iter().flat_map(|&part| plan.model.mesh_of(part).positions).collect();
        if let Some(axis) = body.joint.map(|joint| joint.axis).filter(|_| body.role == Role::Wheel) {
            let radius = Band::of(&own, axis).radius;
            let tread = Band::of(own.iter().filter(|&&point| axis.distance(point) > 0.999 * radius), axis);
            points.extend(
                axis.spokes(SPOKES)
                    .flat_map(|spoke| [tread.from, tread.to].map(|at| axis.at(at) + spoke * radius)),
            );
        }
        points.extend(own);
    }
    let hull = Hull::thick(&points, 1e-5 * plan.model.bounds().diagonal());
    let centre = if mass.amount > 0.0 { mass.centre } else { hull.bounds().centre() };
    [DVec3::NEG_Y, DVec3::Y].map(|down| pose::floor_under(&hull, centre, down)).to_vec()
}

/// The point on the surface of all the shapes together that is furthest from the solid.
fn worst_point(plan: &Plan, fitters: &[BodyFitter], attempt: &Attempt) -> Result<Excess, FitError> {
    let shapes: Vec<&FittedShape> = attempt.shapes().collect();
    let (_, first) = &fitters[0].assemblies[0];
    Ok(match first.merged_solid().filter(|_| first.parts().len() == plan.model.parts().len()) {
        Some(solid) => union_excess(solid, &shapes, attempt.tolerance),
        None => union_excess(&solid_of(&plan.model)?, &shapes, attempt.tolerance),
    })
}
