//! Turns a finished fit into [`Hitboxes`], with its numbers rounded for storing.

use std::collections::BTreeSet;

use glam::{DMat3, DQuat, DVec3};
use pitcrew_colliders::{
    Body, FORMAT, FilledHole, Fit, Hitboxes, Hull, Joint, Pivot, Pose, Primitive, Rig, Role, Shape,
};
use pitcrew_convex_decomp::{self as decomp, Plane};
use pitcrew_geometry::{Band, Convex, Cylinder, Moments, OrientedBox, principal_axes};

use crate::mass::Material;
use crate::plan::{BodyPlan, Plan};
use crate::pose;
use crate::wedge::is_named_as_wedge;

/// A model's hitboxes, with the parts that they were fitted to, as they name and rotate them.
pub type HitboxSet = pitcrew_colliders::Hitboxes<pitcrew_cad::Model>;

/// Engines clamp a turn to about this many radians a step, and past it a tooth skips through what it should hit.
const TURN_PER_STEP: f64 = std::f64::consts::FRAC_PI_4;
/// For a body of sheets, in kilograms. Engines take no mass to mean an infinite one.
const SHEET_MASS: f64 = 0.001;

pub(crate) struct FittedBody {
    pub shapes: Vec<decomp::FittedShape>,
    /// The radius and the bands.
    pub sweep: Option<(f64, Vec<Band>)>,
    pub volume: f64,
    pub mass: Moments,
}

/// `floors` are the upright and the inverted one of a rig.
pub(crate) fn hitboxes(
    plan: &Plan,
    bodies: Vec<FittedBody>,
    fit: Fit,
    floors: &[Plane],
    holes: Vec<FilledHole>,
) -> Hitboxes {
    let rounding = Rounding::for_size(plan.model.bounds().diagonal());
    let poses = ["upright", "inverted"].into_iter().zip(floors);
    let poses = poses.map(|(name, &floor)| resting(name, floor, plan, rounding));
    let hole = |hole: FilledHole| FilledHole {
        centre: rounding.of_point(hole.centre.into()),
        axis: Rounding::for_size(0.1).of_point(hole.axis.into()),
        width: rounding.of(hole.width),
        ..hole
    };
    Hitboxes {
        format: FORMAT,
        output_from_file: plan
            .model
            .output_from_file()
            .transpose()
            .to_cols_array_2d()
            .map(|row| row.map(|value| value + 0.0)),
        fit: Fit {
            error: rounding.of(fit.error),
            resolution: rounding.of(fit.resolution),
            worst_point: rounding.of_point(fit.worst_point.into()),
            ..fit
        },
        rig: plan.step_rate.map(|step_rate| Rig { step_rate, poses: poses.collect(), ..Rig::default() }),
        bodies: plan
            .bodies
            .iter()
            .zip(bodies)
            .map(|(planned, fitted)| body(plan, planned, fitted, rounding))
            .collect(),
        filled_holes: holes.into_iter().map(hole).collect(),
        mass: 0.0,
        has_seams: false,
        model: (),
    }
}

fn resting(name: &str, floor: Plane, plan: &Plan, rounding: Rounding) -> Pose {
    let model = &plan.model;
    let touching = model.parts().iter().enumerate().filter(|&(index, part)| {
        // A wheel rolls on its circle, whichever cleat is down.
        let body = &plan.bodies[plan.body_of(index)];
        let axle = body.joint.filter(|_| body.role == Role::Wheel).map(|joint| joint.axis);
        pose::is_touching(pose::height(&model.placed_mesh(part), axle, floor), model.bounds().diagonal())
    });
    let unit = Rounding::for_size(0.1);
    Pose {
        name: name.to_owned(),
        up: unit.of_point(-floor.normal),
        floor: rounding.of(-floor.offset),
        pitch: unit.of(pose::pitch(floor)),
        touching: touching.map(|(_, part)| part.id.clone()).collect(),
    }
}

fn body(plan: &Plan, planned: &BodyPlan, fitted: FittedBody, rounding: Rounding) -> Body {
    let ids = |parts: &[usize]| parts.iter().map(|&part| plan.model.parts()[part].id.clone()).collect();
    let mut has_shape = vec![false; plan.model.parts().len()];
    fitted.shapes.iter().flat_map(|shape| &shape.sources).for_each(|&part| has_shape[part] = true);
    let absorbed: Vec<usize> = planned.parts.iter().copied().filter(|&part| !has_shape[part]).collect();

    let joint = planned.joint.zip(fitted.sweep).map(|(joint, (radius, bands))| {
        // A stated radius may widen the widest bands, but they never get too small for the shapes.
        let widened = |band: f64| if band >= radius { band.max(joint.radius.unwrap_or(0.0)) } else { band };
        let band = |band: &Band| Band {
            from: rounding.of(band.from),
            to: rounding.of(band.to),
            radius: rounding.of(widened(band.radius)),
        };
        Joint {
            parent: planned.parent.clone().unwrap_or_else(|| plan.bodies[0].name.clone()),
            axis: Pivot {
                point: rounding.of_point(joint.axis.point),
                direction: Rounding::for_size(0.1).of_point(joint.axis.direction),
            },
            radius: rounding.of(joint.radius.unwrap_or(radius)),
            bands: bands.iter().map(band).collect(),
            sector_speed_limit: plan
                .step_rate
                .filter(|_| planned.role == Role::Weapon)
                .map(|rate| TURN_PER_STEP * rate),
            range: joint.range.map(|range| range.map(|angle| angle + 0.0)),
            action: None,
            launch_speed: None,
            torque: None,
            speed: None,
        }
    });
    let (mass, inertia) = if fitted.mass.amount > 0.0 {
        (fitted.mass.amount, fitted.mass.inertia())
    } else {
        (SHEET_MASS, DMat3::IDENTITY * SHEET_MASS * plan.model.bounds().diagonal().powi(2) / 20.0)
    };
    let inertia_rounding = Rounding::for_size(inertia.diagonal().max_element().max(1e-200));
    let (moments, axes) = principal_axes(inertia);
    let can_wedge = plan.step_rate.is_some() && matches!(planned.role, Role::Frame | Role::Hinge);
    let is_wedge = |&part: &usize| {
        can_wedge
            && plan.rules[part].is_wedge.unwrap_or_else(|| is_named_as_wedge(&plan.model.parts()[part].id))
    };
    let materials = || planned.parts.iter().map(|&part| plan.rules[part].material);
    Body {
        name: planned.name.clone(),
        role: planned.role,
        parts: ids(&planned.parts),
        absorbed: ids(&absorbed),
        wedges: ids(&Vec::from_iter(planned.parts.iter().copied().filter(is_wedge))),
        materials: Vec::from_iter(BTreeSet::from_iter(materials().flatten().map(|it| it.to_string()))),
        guessed_material: materials()
            .any(|it| it.is_none())
            .then(|| Material::usual(planned.role).to_string()),
        volume: fitted.volume,
        mass,
        centre: rounding.of_point(fitted.mass.centre),
        inertia: inertia.to_cols_array_2d().map(|row| inertia_rounding.of_point(row.into())),
        principal_inertia: inertia_rounding.of_point(moments),
        principal_axes: DQuat::from_mat3(&axes)
            .normalize()
            .to_array()
            .map(|value| Rounding::for_size(0.1).of(value)),
        joint,
        shapes: fitted.shapes.iter().map(|fitted| shape(ids(&fitted.sources), fitted, rounding)).collect(),
    }
}

fn shape(parts: Vec<String>, shape: &decomp::FittedShape, rounding: Rounding) -> Shape {
    let unit = Rounding::for_size(0.1);
    let primitive = match shape.primitive {
        Some(Convex::Box(OrientedBox { centre, rotation, half_extents })) => Some(Primitive::Box {
            centre: rounding.of_point(centre),
            rotation: rotation.to_array().map(|value| unit.of(value)),
            half_extents: rounding.of_point(half_extents),
        }),
        Some(Convex::Cylinder(Cylinder { axis, radius, half_height })) => Some(Primitive::Cylinder {
            centre: rounding.of_point(axis.point),
            axis: unit.of_point(axis.direction),
            radius: rounding.of(radius),
            half_height: rounding.of(half_height),
        }),
        _ => None,
    };
    let points = shape.hull.points().iter().map(|&point| rounding.of_point(point)).collect();
    let hull = Hull { points, triangles: shape.hull.mesh().triangles.clone() };
    Shape { parts, error: rounding.of(shape.excess.distance), primitive, hull }
}

/// Keeps eight digits below a model's size, which is finer than an `f32`, and drops the noise after them.
#[derive(Clone, Copy)]
struct Rounding {
    steps_per_unit: f64,
}

impl Rounding {
    fn for_size(size: f64) -> Self {
        Self { steps_per_unit: libm::exp10(8.0 - libm::log10(size).floor()) }
    }

    fn of(self, value: f64) -> f64 {
        // Adding zero turns -0.0 into 0.0.
        (value * self.steps_per_unit).round() / self.steps_per_unit + 0.0
    }

    fn of_point(self, point: DVec3) -> [f64; 3] {
        point.to_array().map(|value| self.of(value))
    }
}
