//! Fits one body, inside its own box, above the floors, and for a rotor inside its bands.

use pitcrew_base::{Cancelled, Progress};
use pitcrew_colliders::Role;
use pitcrew_convex_decomp::advanced::{Budget, Constraints, KeepOut, Solid, fit_cylinder};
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
}

pub(crate) struct BodyFitter {
    /// Parts with a tolerance of their own are fitted apart from the rest.
    pub assemblies: Vec<(Option<f64>, Assembly)>,
    pub bounds: Aabb,
    swept: Option<Swept>,
    /// A wheel's whole solid, and the part that it rolls on.
    tyre: Option<(Solid, usize)>,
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
        let own_tolerance = |part: usize| if limits.no_overlap { finest.flatten() } else { stated(part) };
        let mut assemblies: Vec<(Option<f64>, Assembly)> = Vec::new();
        for tolerance in body.parts.iter().map(|&part| own_tolerance(part)) {
            if let Some(given) = tolerance.filter(|&given| given < limits.budget.finest) {
                return Err(FitError::ToleranceTooFine { given, finest: limits.budget.finest });
            }
            if assemblies.iter().all(|(known, _)| *known != tolerance) {
                let parts =
                    body.parts.iter().copied().filter(|&part| own_tolerance(part) == tolerance).collect();
                let mut assembly = Assembly::new(model, parts, options.merges())?;
                if let Some(Swept { axis, bands, is_binding: true, .. }) = &swept {
                    assembly = assembly.plugged(|part| plugs::of(model, part, *axis, bands))?;
                }
                assemblies.push((tolerance, assembly));
            }
        }

        let tyre = swept.as_ref().filter(|_| body.role == Role::Wheel).and_then(|Swept { axis, .. }| {
            let reach = |&part: &usize| Band::of(&model.mesh_of(part).positions, *axis).radius;
            let outermost = body.parts.iter().copied().max_by(|a, b| reach(a).total_cmp(&reach(b)));
            Solid::new(assemblies.iter().flat_map(|(_, assembly)| assembly.meshes())).ok().zip(outermost)
        });
        let bounds = body.parts.iter().map(|&part| model.bounds_of(&model.parts()[part]));
        Ok(Self { assemblies, bounds: bounds.fold(Aabb::EMPTY, Aabb::union), swept, tyre })
    }

    pub fn fit(
        &self,
        tolerance: f64,
        limits: &Limits,
        progress: &Progress,
    ) -> Result<Vec<FittedShape>, Cancelled> {
        let roller = self.roller(tolerance, limits);
        let rolled = roller.as_ref().map(|(_, axis, band)| (*axis, *band));
        let mut shapes: Vec<FittedShape> = roller.into_iter().map(|(shape, ..)| shape).collect();
        for (own_tolerance, assembly) in &self.assemblies {
            // When a cap forces the fit looser, a part's own tolerance gives way in proportion.
            let tolerance =
                own_tolerance.map_or(tolerance, |own| own * (tolerance / limits.budget.usual).max(1.0));
            let mut options = self.options(tolerance, self.bounds.diagonal(), limits);
            if let Some(swept) = self.swept.as_ref().filter(|swept| swept.is_binding) {
                options.envelope = Some(swept.profile.envelope(&swept.bands, tolerance, self.margin()));
            }
            shapes.extend(assembly.fit(&options, rolled, progress)?);
        }
        Ok(shapes)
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

    pub fn is_wheel(&self) -> bool {
        self.tyre.is_some()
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
            ..Constraints::new(self.bounds, tolerance)
        }
    }

    /// A true cylinder for a wheel to roll on: as wide as the tyre, or as its crown, or as the web of a dished hub.
    fn roller(&self, tolerance: f64, limits: &Limits) -> Option<(FittedShape, Axis, Band)> {
        let (Swept { axis, profile, bands, .. }, (solid, part)) = (self.swept.as_ref()?, self.tyre.as_ref()?);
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
        widest(bands).into_iter().chain([crown]).chain(parts).find_map(|band| {
            Some((
                FittedShape { sources: vec![*part], ..fit_cylinder(solid, &options, *axis, band)? },
                *axis,
                band,
            ))
        })
    }
}
