//! A section view: the model and its hitboxes, less all that is on one side of a plane.

use glam::DVec3;
use pitcrew_capture::stage::model::Surface;
use pitcrew_capture::stage::outline::Outline;
use pitcrew_geometry::{Aabb, Axis, Mesh, Ray};
use rayon::prelude::*;

use super::scene::FitScene;
use crate::view::Same;

#[derive(Clone, Copy, PartialEq)]
pub struct Plane {
    /// 0 for x, and so on.
    pub axis: usize,
    /// How far through the model it is, from 0 to 1.
    pub share: f64,
}

pub struct Section {
    pub scene: Same<FitScene>,
    /// One for each of its parts, and of its shapes.
    pub parts: Vec<Cut<Surface>>,
    pub shapes: Vec<Cut<Outline>>,
}

pub enum Cut<T> {
    Whole,
    Half(T),
    Gone,
}

impl Plane {
    /// A point on it, and its normal toward the eye, which is the side that goes.
    pub fn facing(self, bounds: Aabb, toward_eye: DVec3) -> Axis {
        let direction = DVec3::AXES[self.axis];
        let point = bounds.centre() + direction * bounds.size() * (self.share - 0.5);
        Axis { point, direction: direction * toward_eye[self.axis].signum() }
    }
}

/// The part of a ray that is not on the side that has gone.
pub fn beyond(ray: Ray, plane: Axis) -> Ray {
    let distance = -plane.along(ray.origin) / plane.direction.dot(ray.direction);
    Ray { origin: ray.at(if distance.is_finite() { distance.max(0.0) } else { 0.0 }), ..ray }
}

impl Section {
    pub fn of(scene: &Same<FitScene>, plane: Axis) -> Self {
        let parts = scene.parts.par_iter().enumerate().map(|(index, part)| {
            Cut::of(
                part.bounds,
                plane,
                || scene.model().mesh_of(index),
                |half| Surface::of_cad(half, part.surface.material.clone()),
            )
        });
        let shapes = scene.shapes.par_iter().map(|shape| {
            Cut::of(
                shape.mesh.bounds(),
                plane,
                || shape.mesh.clone(),
                |half| Outline::new(half, shape.colour),
            )
        });
        Self { scene: scene.clone(), parts: parts.collect(), shapes: shapes.collect() }
    }
}

impl<T> Cut<T> {
    fn of(bounds: Aabb, plane: Axis, mesh: impl FnOnce() -> Mesh, drawn: impl FnOnce(&Mesh) -> T) -> Self {
        match bounds.corners().map(|corner| plane.along(corner) > 0.0) {
            sides if !sides.contains(&true) => Self::Whole,
            sides if !sides.contains(&false) => Self::Gone,
            _ => match pitcrew_cad::slice(&mesh(), plane.point, plane.direction) {
                [half, _] if half.triangles.is_empty() => Self::Gone,
                [half, _] => Self::Half(drawn(&half)),
            },
        }
    }

    pub fn left_of<'a>(&'a self, whole: &'a T) -> Option<&'a T> {
        match self {
            Self::Whole => Some(whole),
            Self::Half(half) => Some(half),
            Self::Gone => None,
        }
    }
}
