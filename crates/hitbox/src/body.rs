//! Fits one body, inside its own box, above the floors, and for a rotor inside its bands.

use pitcrew_base::{Cancelled, Progress};
use pitcrew_colliders::Role;
use pitcrew_convex_decomp::advanced::{Body, Budget, Constraints, Fitting, KeepOut, Solid, fit_cylinder};
use pitcrew_convex_decomp::{FittedShape, Plane};
use pitcrew_geometry::{Aabb, Axis, Band, Mesh};

use crate::assembly::Assembly;
use crate::bands::Profile;
use crate::plan::{BodyPlan, Plan};
use crate::{FitError, FitOptions, plugs};

/// What every body's fit shares.
#[derive(Clone)]
pub(crate) struct Limits {
    pub max_vertices: usize,
    pub no_overlap: bool,
    /// A cap may loosen the fit beyond the usual tolerance, but a part becomes a primitive only within that.
    pub budget: Budget,
    pub model_bounds: Aabb,
    /// The floors that the robot rests on, facing down.
    pub floors: Vec<Plane>,
    pub keep_outs: Vec<KeepOut>,
    pub probe: Option<f64>,

    pub leeway: Leeway,
}

/// What is given up, in turn, where a cap on shapes could not otherwise be met.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Leeway {
    None,
    /// All of a body's parts are fitted as one solid.
    Merged,
    /// Its shapes may also fill the gaps between its bands, and a wheel's cylinder may take in its hub.
    Filled,
}

pub(crate) struct BodyFitter {
    /// Parts with a tolerance of their own are fitted apart from the rest.
    pub assemblies: Vec<(Option<f64>, Assembly)>,
    pub bounds: Aabb,
    swept: Option<Swept>,
    /// A wheel's whole solid, unless its one assembly has that, and the part that it rolls on.
    tyre: Option<(Option<Solid>, usize)>,
}

struct Swept {
    axis: Axis,
    profile: Profile,
    bands: Vec<Band>,
    /// Shapes may fill no more than the bands do.
    is_binding: bool,
    role: Role,
}

impl Swept {
    fn of(plan: &Plan, body: &BodyPlan, axis: Axis, limits: &Limits) -> Self {
        let mesh = Mesh::from_iter(body.parts.iter().map(|&part| plan.model.mesh_of(part)));
        let profile = Profile::of(&mesh, axis);
        let bands = match body.role {
            Role::Wheel => profile.of_wheel(limits.budget.usual),
            _ => profile.of_weapon(limits.budget.usual),
        };
        Self {
            axis,
            profile,
            bands,
            is_binding: matches!(body.role, Role::Wheel | Role::Weapon),
            role: body.role,
        }
    }
}

impl BodyFitter {
    pub fn new(
        plan: &Plan,
        body: &BodyPlan,
        options: &FitOptions,
        limits: &Limits,
    ) -> Result<Self, FitError> {
        let model = &plan.model;

        let swept = body.joint.map(|joint| Swept::of(plan, body, joint.axis, limits));
        let stated =
            |part: usize| plan.rules[part].tolerance.map(|length| length.resolve(model.bounds().diagonal()));
        // Shapes that are fitted apart could overlap, so then all of the body takes its finest tolerance.
        let or_usual = |own: &Option<f64>| own.unwrap_or(limits.budget.usual);
        let finest =
            body.parts.iter().map(|&part| stated(part)).min_by(|a, b| or_usual(a).total_cmp(&or_usual(b)));
        let own_tolerance = |part: usize| {
            if limits.no_overlap || limits.leeway > Leeway::None { finest.flatten() } else { stated(part) }
        };
        let mut assemblies: Vec<(Option<f64>, Assembly)> = Vec::new();
        for tolerance in body.parts.iter().map(|&part| own_tolerance(part)) {
            if let Some(given) = tolerance.filter(|&given| given < limits.budget.finest) {
                return Err(FitError::ToleranceTooFine { given, finest: limits.budget.finest });
            }
            if assemblies.iter().all(|(known, _)| *known != tolerance) {
                let parts =
                    body.parts.iter().copied().filter(|&part| own_tolerance(part) == tolerance).collect();
                let mut assembly =
                    Assembly::new(model, parts, options.merges() || limits.leeway > Leeway::None)?;
                // A probe finds the bore shut by the frame, or too narrow.
                if let Some(Swept { axis, bands, is_binding: true, .. }) = &swept
                    && (limits.probe.is_none() || !body.is_in_chassis())
                {
                    assembly = assembly.plugged(|part| plugs::of(model, part, *axis, bands))?;
                }
                assemblies.push((tolerance, assembly));
            }
        }

        let tyre = swept.as_ref().filter(|_| body.role == Role::Wheel).and_then(|Swept { axis, .. }| {
            let reach = |&part: &usize| Band::of(&model.mesh_of(part).positions, *axis).radius;
            let outermost = body.parts.iter().copied().max_by(|a, b| reach(a).total_cmp(&reach(b)));
            let is_one = matches!(&assemblies[..], [(_, only)] if only.merged_solid().is_some());
            let whole =
                (!is_one).then(|| Solid::new(assemblies.iter().flat_map(|(_, assembly)| assembly.meshes())));
            whole.transpose().ok().zip(outermost)
        });
        let bounds = body.parts.iter().map(|&part| model.bounds_of(&model.parts()[part]));
        Ok(Self { assemblies, bounds: bounds.fold(Aabb::EMPTY, Aabb::union), swept, tyre })
    }

    pub fn with_solids(self, change: impl Fn(Solid) -> Solid) -> Self {
        let assemblies =
            self.assemblies.into_iter().map(|(own, it)| (own, it.with_solids(&change))).collect();
        Self { assemblies, tyre: self.tyre.map(|(solid, part)| (solid.map(&change), part)), ..self }
    }

    /// Each assembly with what it must keep to. When a cap forces the fit looser, a part's own tolerance gives way in proportion.
    fn constraints(
        &self,
        tolerance: f64,
        rolled: Option<(Axis, Band)>,
        limits: &Limits,
    ) -> impl Iterator<Item = (&Assembly, Constraints)> {
        let covered_between = rolled.map(|(axis, band)| {
            [
                Plane::through(axis.at(band.from), axis.direction),
                Plane::through(axis.at(band.to), -axis.direction),
            ]
        });
        let is_trial = limits.budget.is_trial(tolerance);
        self.assemblies.iter().map(move |(own, assembly)| {
            let tolerance = own.map_or(tolerance, |own| own * (tolerance / limits.budget.usual).max(1.0));
            let swept =
                self.swept.as_ref().filter(|swept| swept.is_binding && limits.leeway < Leeway::Filled);
            let envelope =
                swept.map(|swept| swept.profile.envelope(&swept.bands, swept.role, tolerance, self.margin()));
            (
                assembly,
                Constraints {
                    envelope,
                    covered_between,
                    is_trial,
                    ..self.options(tolerance, self.bounds.diagonal(), limits)
                },
            )
        })
    }

    /// The radius of its parts, and bands that hold both the parts and the shapes. A rotor's keep to the tolerance.
    pub fn sweep(&self, shapes: &[FittedShape], tolerance: f64) -> Option<(f64, Vec<Band>)> {
        self.swept.as_ref().map(|Swept { profile, bands, role, is_binding, .. }| {
            let tolerance = if *is_binding { tolerance } else { f64::MAX };
            (profile.radius, profile.holding(bands, shapes, self.margin(), *role, tolerance))
        })
    }

    /// Of the `usual` tolerance and its parts' own.
    pub fn loosest(&self, usual: f64) -> f64 {
        self.assemblies.iter().filter_map(|(own, _)| *own).fold(usual, f64::max)
    }

    fn margin(&self) -> f64 {
        Constraints::new(self.bounds, f64::INFINITY).min_thickness
    }

    /// Shapes may pass each bounding plane by just under 0.1% of `diagonal`.
    fn options(&self, tolerance: f64, diagonal: f64, limits: &Limits) -> Constraints {
        let ends = self.swept.iter().flat_map(|Swept { axis, bands, .. }| {
            [
                Plane::through(axis.at(bands[0].from), -axis.direction),
                Plane::through(axis.at(bands[bands.len() - 1].to), axis.direction),
            ]
        });
        let bounding_planes =
            Plane::sides_of(self.bounds).into_iter().chain(limits.floors.iter().copied()).chain(ends);
        Constraints {
            max_vertices: limits.max_vertices,
            no_overlap: limits.no_overlap,
            primitive_tolerance: limits.budget.usual.min(tolerance),
            bounding_planes: bounding_planes
                .map(|plane| plane.raised(Constraints::REACH * diagonal))
                .collect(),
            keep_outs: limits.keep_outs.clone(),
            crevice: limits.budget.crevice_at(tolerance),
            ..Constraints::new(self.bounds, tolerance)
        }
    }

    /// A true cylinder for a wheel to roll on: as wide as the tyre, or as its crown, or as the web of a dished hub.
    fn roller(&self, tolerance: f64, limits: &Limits) -> Option<(FittedShape, Axis, Band)> {
        let (Swept { axis, profile, bands, .. }, (solid, part)) = (self.swept.as_ref()?, self.tyre.as_ref()?);
        let solid = solid.as_ref().or(self.assemblies[0].1.merged_solid())?;
        // A circle passes the polygon that stands for it in the CAD, so a tyre gets the whole model's allowance.
        let options = Constraints {
            primitive_tolerance: tolerance,
            ..self.options(tolerance, limits.model_bounds.diagonal(), limits)
        };
        let widest = |bands: &[Band]| {
            let mut full = bands.iter().filter(|band| band.radius == profile.radius);
            full.next().map(|&first| Band { to: full.next_back().map_or(first.to, |last| last.to), ..first })
        };
        let crown = widest(&profile.of_weapon(tolerance))?;
        let along = |eighths: u32| crown.from + (crown.to - crown.from) * f64::from(eighths) / 8.0;
        let parts = [[2, 6], [0, 4], [4, 8], [3, 5], [0, 1], [7, 8]].map(|[from, to]| Band {
            from: along(from),
            to: along(to),
            ..crown
        });
        // A probe cannot tell a short hub from a wider tyre.
        let is_close = |whole: Band| {
            limits.probe.is_some() && profile.excess_of(whole, Role::Wheel, tolerance) <= tolerance
        };
        let whole = Some(Band { from: bands[0].from, to: bands[bands.len() - 1].to, ..crown })
            .filter(|&whole| limits.leeway == Leeway::Filled || is_close(whole));
        whole.into_iter().chain(widest(bands)).chain([crown]).chain(parts).find_map(|band| {
            Some((
                FittedShape { sources: vec![*part], ..fit_cylinder(solid, &options, *axis, band)? },
                *axis,
                band,
            ))
        })
    }
}

/// The fits of one body, each of which goes on from the last.
pub(crate) struct BodyFits<'a> {
    fitter: &'a BodyFitter,
    limits: &'a Limits,
    progress: &'a Progress,
    /// For each assembly, one for each solid.
    fittings: Vec<Vec<Fitting>>,
}

impl<'a> BodyFits<'a> {
    pub fn new(fitter: &'a BodyFitter, limits: &'a Limits, progress: &'a Progress) -> Self {
        Self { fitter, limits, progress, fittings: fitter.assemblies.iter().map(|_| Vec::new()).collect() }
    }
}

impl Body for BodyFits<'_> {
    fn pieces(&mut self, tolerance: f64, most: usize) -> Result<Option<usize>, Cancelled> {
        let rolled = self.fitter.roller(tolerance, self.limits).map(|(_, axis, band)| (axis, band));
        let all = self.fitter.constraints(tolerance, rolled, self.limits).zip(&mut self.fittings);
        let counts = all.map(|((assembly, constraints), fittings)| {
            assembly.pieces(fittings, &constraints, most, self.progress)
        });
        counts.chain([Ok(Some(rolled.is_some().into()))]).sum()
    }

    fn fit(&mut self, tolerance: f64) -> Result<Vec<FittedShape>, Cancelled> {
        let (roller, rolled) = self
            .fitter
            .roller(tolerance, self.limits)
            .map(|(shape, axis, band)| (shape, (axis, band)))
            .unzip();
        let mut shapes = Vec::from_iter(roller);
        for ((assembly, constraints), fittings) in
            self.fitter.constraints(tolerance, rolled, self.limits).zip(&mut self.fittings)
        {
            shapes.extend(assembly.fit(fittings, &constraints, self.progress)?);
        }
        Ok(shapes)
    }

    fn fewest(&self, tolerance: f64) -> Result<Vec<FittedShape>, Cancelled> {
        Self::new(self.fitter, self.limits, self.progress).fit(tolerance)
    }

    fn is_like(&self, other: &Self) -> bool {
        self.fitter.tyre.is_some() && other.fitter.tyre.is_some()
    }
}
