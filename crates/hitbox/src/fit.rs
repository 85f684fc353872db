//! Checks what was asked for, fits it, and measures the result.

use glam::DVec3;
use pitcrew_base::{Cancelled, Length, Progress, Warning, Warnings, millimetres};
use pitcrew_convex_decomp::{
    Excess, FEWEST_VERTICES, FEWEST_VERTICES_APART, Hull, Plane, Shape, SolidError, finest_filling,
    resolution, snags, union_excess,
};
use pitcrew_geometry::Moments;
use rayon::prelude::*;

use crate::assembly::solid_of;
use crate::body::{BodyFitter, Limits};
use crate::budget::{self, Attempt};
use crate::mass::{self, Weighed};
use crate::plan::{BodyPlan, Plan};
use crate::record::{self, FittedBody};
use crate::{Fit, HitboxSet, Robot, Role, holes, pose};

const DEFAULT_TOLERANCE: Length = Length::PercentOfDiagonal(1.0);
/// Closer than this, the rounding in a CAD file's own numbers would decide the cuts.
const FINEST_TOLERANCE: Length = Length::PercentOfDiagonal(0.01);

/// How closely, and with how much, to fit a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FitOptions {
    /// The furthest that the hitboxes may reach into air. `None` means 1% of the model's box diagonal,
    /// or with `max_hulls`, as close as that many shapes allow.
    pub tolerance: Option<Length>,
    /// A cap on the number of shapes. It wins over the tolerance.
    pub max_hulls: Option<usize>,
    /// A cap on each hull's corners: 8 or more, and 32 by default.
    pub max_vertices: usize,
    /// Lets a shape span parts and fill sealed insides, for the fewest shapes.
    pub merge: bool,
    /// No two shapes of one body overlap, and where the outside runs flat from one to the next they share a
    /// whole face. It implies `merge`, and needs a `max_vertices` of 16 or more.
    pub no_overlap: bool,
    /// Holes that are less wide than this count as metal, though not for mass.
    pub fill_holes: Option<Length>,
}

impl Default for FitOptions {
    fn default() -> Self {
        Self {
            tolerance: None,
            max_hulls: None,
            max_vertices: 32,
            merge: false,
            no_overlap: false,
            fill_holes: None,
        }
    }
}

impl FitOptions {
    /// Parts may overlap, so their shapes can be kept apart only if they are fitted as one.
    pub(crate) fn merges(&self) -> bool {
        self.merge || self.no_overlap
    }
}

/// Why no hitboxes were made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    #[error("--max-vertices {given} is too few; a hull needs room for {FEWEST_VERTICES}")]
    #[non_exhaustive]
    TooFewVertices { given: usize },
    #[error(
        "--max-vertices {given} is too few for --no-overlap, which needs room for {FEWEST_VERTICES_APART}"
    )]
    #[non_exhaustive]
    TooFewVerticesForNoOverlap { given: usize },
    #[error("--max-hulls {given} is too few; the least that would do is {least}")]
    #[non_exhaustive]
    TooFewHulls { given: usize, least: usize },
    /// Both lengths are in metres.
    #[error("a tolerance of {} mm is too fine; the finest for this model is {} mm, 0.01% of its diagonal", millimetres(*given), millimetres(*finest))]
    #[non_exhaustive]
    ToleranceTooFine { given: f64, finest: f64 },
    #[error("`{part}` cannot be fitted: {cause}")]
    #[non_exhaustive]
    BadPart { part: String, cause: String },
    #[error("there is no part `{id}`; {}", if similar.is_empty() { "`pitcrew parts` lists them".to_owned() } else { format!("did you mean `{}`?", similar.join("` or `")) })]
    #[non_exhaustive]
    NoSuchPart { id: String, similar: Vec<String> },
    #[error("{file}: [[body]] name = {name:?} matches nothing; {advice}")]
    #[non_exhaustive]
    NoSuchBody { file: String, name: String, advice: String },
    #[error(
        "found no bore or shaft for `{body}` to turn about; give it an `axis` in a [[body]] of the corrections"
    )]
    #[non_exhaustive]
    NoAxis { body: String },
    #[error("the corrections put parts in a new body `{body}`; give it a `role` in a [[body]]")]
    #[non_exhaustive]
    NoRole { body: String },
    #[error(
        "`{body}` cannot ride on `{parent}`; a `parent` is the frame, or for a wheel or a weapon, a hinge"
    )]
    #[non_exhaustive]
    BadParent { body: String, parent: String },
    #[error("every part would move, and none is left for the frame")]
    NoFrame,
    #[error("a step rate of {given} is not a number above zero")]
    #[non_exhaustive]
    BadStepRate { given: f64 },
    #[error("cancelled")]
    Cancelled,
}

impl FitError {
    pub(crate) fn bad_part(part: &str, cause: &SolidError) -> Self {
        Self::BadPart { part: part.to_owned(), cause: cause.to_string() }
    }
}

impl From<Cancelled> for FitError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Covers a model with convex shapes, all in one body.
///
/// The shapes contain all of the metal, pass its box by at most 0.1% of the diagonal, and meet both caps.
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
        mass: robot.rules.total(),
        rig: None,
    };
    fit_plan(plan, options, progress, warnings)
}

pub(crate) fn fit_plan(
    mut plan: Plan,
    options: &FitOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<HitboxSet, FitError> {
    let mut limits = limits(&plan, options)?;
    let wanted =
        (options.tolerance.is_some() || options.max_hulls.is_none()).then_some(limits.usual_tolerance);

    progress.begin("preparing", 0);
    let mut fitters = prepare(&plan, options, &limits)?;
    let parts = survey(&plan, &fitters, warnings);
    let scaled_to = plan.mass.and_then(|total| total.target(&parts));
    let (volumes, masses) =
        (Vec::from_iter(parts.iter().map(|part| part.volume)), mass::of_parts(&parts, scaled_to, warnings));
    if plan.rig.is_some() {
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

    let attempt = fit_shapes(&fitters, options, wanted, &limits, progress)?;
    warn_of(&attempt, &plan, &fitters, options, warnings);

    progress.begin("measuring", 0);
    let worst = worst_point(&plan, &fitters, &attempt)?;
    // The error is over the whole model, so it answers to the loosest tolerance that any part is given. A cap that
    // loosens the fit of every other part is a miss all the same.
    let loosest = wanted.map(|wanted| fitters.iter().fold(wanted, |usual, fitter| fitter.loosest(usual)));
    let is_within_tolerance = wanted.zip(loosest).is_none_or(|(wanted, loosest)| {
        attempt.tolerance.min(worst.distance) <= wanted && worst.distance <= loosest
    });
    let fit = Fit {
        tolerance: if is_within_tolerance { loosest } else { wanted },
        error: worst.distance,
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
    let set = record::hitbox_set(plan, bodies, fit, &limits.floors, holes.unwrap_or_default());
    Ok(HitboxSet { scaled_to, has_seams: options.no_overlap, ..set })
}

fn prepare(plan: &Plan, options: &FitOptions, limits: &Limits) -> Result<Vec<BodyFitter>, FitError> {
    let fitters: Vec<_> =
        plan.bodies.par_iter().map(|body| BodyFitter::new(plan, body, options, limits)).collect();
    fitters.into_iter().collect()
}

fn fit_shapes(
    fitters: &[BodyFitter],
    options: &FitOptions,
    wanted: Option<f64>,
    limits: &Limits,
    progress: &Progress,
) -> Result<Attempt, FitError> {
    let fit = |fitters: &[BodyFitter], tolerance: f64| {
        let assemblies = fitters.iter().flat_map(|fitter| &fitter.assemblies);
        progress.begin(
            format!("fitting to {} mm", millimetres(tolerance)),
            assemblies.map(|(_, assembly)| assembly.steps()).sum(),
        );
        let bodies = fitters.par_iter().map(|fitter| fitter.fit(tolerance, limits, progress));
        Ok(Attempt { tolerance, bodies: bodies.collect::<Result<_, _>>()? })
    };
    let Some(cap) = options.max_hulls else { return fit(fitters, limits.usual_tolerance) };
    let mut attempt = budget::closest_within(|tolerance| fit(fitters, tolerance), cap, wanted, limits)?;
    // Wheels are left alone, so that they stay alike.
    let goal = wanted.unwrap_or(limits.finest_tolerance);
    for body in (0..fitters.len()).filter(|&body| fitters.len() > 1 && !fitters[body].is_wheel()) {
        budget::spend_the_rest(
            |tolerance| fit(&fitters[body..=body], tolerance),
            &mut attempt,
            body,
            cap,
            goal,
        )?;
    }
    Ok(attempt)
}

fn warn_of(
    attempt: &Attempt,
    plan: &Plan,
    fitters: &[BodyFitter],
    options: &FitOptions,
    warnings: &Warnings,
) {
    let finest = finest_filling(fitters[0].bounds);
    if options.merges() && attempt.tolerance < finest {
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
    if options.max_vertices < FEWEST_VERTICES {
        return Err(FitError::TooFewVertices { given: options.max_vertices });
    }
    if options.no_overlap && options.max_vertices < FEWEST_VERTICES_APART {
        return Err(FitError::TooFewVerticesForNoOverlap { given: options.max_vertices });
    }
    let model_bounds = plan.model.bounds();
    let [finest, given] = [FINEST_TOLERANCE, options.tolerance.unwrap_or(DEFAULT_TOLERANCE)]
        .map(|length| length.resolve(model_bounds.diagonal()));
    if given.is_nan() || given < finest {
        return Err(FitError::ToleranceTooFine { given, finest });
    }
    Ok(Limits {
        max_vertices: options.max_vertices,
        no_overlap: options.no_overlap,
        usual_tolerance: given,
        finest_tolerance: finest,
        model_bounds,
        floors: Vec::new(),
        keep_outs: plan.keep_outs.clone(),
    })
}

/// What each part's mass depends on.
fn survey(plan: &Plan, fitters: &[BodyFitter], warnings: &Warnings) -> Vec<Weighed> {
    let mut surveyed = Vec::new();
    for (body, fitter) in plan.bodies.iter().zip(fitters) {
        surveyed.extend(fitter.assemblies.iter().flat_map(|(_, assembly)| assembly.survey()).map(
            |(part, volume, has_sheet)| {
                (part, has_sheet, Weighed { volume, role: body.role, stated: plan.rules[part].material })
            },
        ));
    }
    surveyed.sort_by_key(|(part, ..)| *part);
    let sheets = surveyed
        .iter()
        .filter(|(_, has_sheet, _)| *has_sheet)
        .map(|(part, ..)| plan.model.parts()[*part].id.clone());
    if let parts @ [_, ..] = &sheets.collect::<Vec<_>>()[..] {
        warnings.push(Warning::Sheets { parts: parts.to_vec() });
    }
    surveyed.into_iter().map(|(.., weighed)| weighed).collect()
}

/// The floors under the robot, upright and inverted. Wheels rest on true circles, not on a polygon's flats.
fn floors(plan: &Plan, mass: Moments) -> Vec<Plane> {
    const SPOKES: usize = 720;
    let mut points = Vec::new();
    for body in &plan.bodies {
        let own: Vec<DVec3> = body
            .parts
            .iter()
            .flat_map(|&part| plan.model.placed_mesh(&plan.model.parts()[part]).positions)
            .collect();
        if let Some(axis) = body.joint.map(|joint| joint.axis).filter(|_| body.role == Role::Wheel) {
            let radius = own.iter().map(|&point| axis.distance(point)).fold(0.0, f64::max);
            let tread = own
                .iter()
                .filter(|&&point| axis.distance(point) > 0.999 * radius)
                .map(|&point| axis.along(point));
            let edges = tread.fold([f64::MAX, f64::MIN], |[from, to], at| [from.min(at), to.max(at)]);
            points.extend(axis.spokes(SPOKES).flat_map(|spoke| edges.map(|at| axis.at(at) + spoke * radius)));
        }
        points.extend(own);
    }
    let hull = Hull::thick(&points, 1e-5 * plan.model.bounds().diagonal());
    let centre = if mass.amount > 0.0 { mass.centre } else { hull.bounds().centre() };
    [DVec3::NEG_Y, DVec3::Y].map(|down| pose::floor_under(&hull, centre, down)).to_vec()
}

/// The point on the surface of all the shapes together that is furthest from any metal.
fn worst_point(plan: &Plan, fitters: &[BodyFitter], attempt: &Attempt) -> Result<Excess, FitError> {
    let shapes: Vec<&Shape> = attempt.shapes().collect();
    let (_, first) = &fitters[0].assemblies[0];
    Ok(match first.merged_solid().filter(|_| first.parts().len() == plan.model.parts().len()) {
        Some(solid) => union_excess(solid, &shapes, attempt.tolerance),
        None => union_excess(&solid_of(&plan.model)?, &shapes, attempt.tolerance),
    })
}
