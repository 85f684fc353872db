//! Reads hitboxes that came from anywhere: our JSON, even with most of it left out, an OBJ or a GLB.

use std::path::Path;

use glam::{DAffine3, DMat3, DVec3};
use pitcrew_base::{FileError, Unit, Warnings, decode_text, read_file};
use pitcrew_cad::{ReadOptions, SignedAxis, split_into_solids};
use pitcrew_colliders::{Body, Hitboxes, Pivot, Role};
use pitcrew_convex_decomp::Hull;
use pitcrew_geometry::{Aabb, Axis, Convex, Mesh};

use super::warning::AuditWarning;

/// In a file that has meshes named so, the rest are there to be drawn.
const COLLIDER_PREFIXES: [&str; 3] = ["UCX_", "UBX_", "HITBOX_"];
/// The prism that stands for a cylinder is then 0.03% too wide.
const CYLINDER_SIDES: u32 = 128;

/// A file of hitboxes, in its own coordinates.
#[derive(Clone, Debug, Default)]
pub struct HitboxFile {
    pub name: String,
    pub(super) colliders: Vec<AuditedCollider>,
    /// The moving bodies that the file itself states.
    pub(super) rotors: Vec<Body>,
    pub(super) output_from_file: Option<DMat3>,
    pub(super) is_rigged: bool,
    /// Of the CAD that it was fitted to, if it says.
    pub(super) volume: Option<f64>,
    /// The diameter of the probe that it was fitted with.
    pub(super) probe: Option<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct AuditedCollider {
    pub name: String,
    pub parts: Vec<String>,
    /// The name of its body.
    pub body: Option<String>,
    pub hull: Hull,
}

impl HitboxFile {
    pub fn read(path: &Path, warnings: &Warnings) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut set = Self { name, ..Self::default() };
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
            let stored = Hitboxes::from_json(&decode_text(&read_file(path)?));
            set.add_stored(stored.map_err(|cause| FileError::new(path, cause))?);
        } else {
            set.read_meshes(path, warnings)?;
        }
        Ok(set)
    }

    pub fn of(name: &str, stored: Hitboxes) -> Self {
        let mut set = Self { name: name.to_owned(), ..Self::default() };
        set.add_stored(stored);
        set
    }

    pub fn meshes(&self) -> Vec<Mesh> {
        self.colliders.iter().map(|collider| collider.hull.mesh().clone()).collect()
    }

    /// The unit that the model's file was taken to have when these were made.
    pub fn unit(&self) -> Option<Unit> {
        Unit::of_length(self.output_from_file?.x_axis.length())
    }

    /// The transform may turn, and scale evenly.
    pub(super) fn transformed(&self, transform: DMat3) -> Self {
        let mut set = self.clone();
        for collider in &mut set.colliders {
            let points: Vec<DVec3> = collider.hull.points().iter().map(|&point| transform * point).collect();
            collider.hull = hull_round(&points);
        }
        for joint in set.rotors.iter_mut().filter_map(|rotor| rotor.joint.as_mut()) {
            let axis = Axis::from(joint.axis).transformed(DAffine3::from_mat3(transform));
            joint.axis = Pivot { point: axis.point.into(), direction: axis.direction.into() };
        }
        set
    }

    fn read_meshes(&mut self, path: &Path, warnings: &Warnings) -> Result<(), FileError> {
        let mut as_written = ReadOptions::default();
        (as_written.unit, as_written.up) = (Some(Unit::Metre), Some(SignedAxis::Y));
        as_written.colliders = true;
        let model = pitcrew_cad::read_model(path, &as_written, &Default::default(), &Warnings::default())?;
        let is_collider = |id: &str| COLLIDER_PREFIXES.iter().any(|prefix| id.starts_with(prefix));
        let has_visuals = model.part_ids().any(is_collider);

        let mut concave = Vec::new();
        for part in model.parts().iter().filter(|part| !has_visuals || is_collider(&part.id)) {
            for mesh in split_into_solids(model.placed_mesh(part)) {
                let hull = hull_round(&mesh.positions);
                concave.extend((mesh.volume() < 0.9 * hull.volume()).then(|| part.id.clone()));
                self.colliders.push(AuditedCollider {
                    name: part.id.clone(),
                    parts: Vec::new(),
                    body: None,
                    hull,
                });
            }
        }
        if !concave.is_empty() {
            warnings.push(AuditWarning::NotConvex { parts: concave });
        }
        Ok(())
    }

    fn add_stored(&mut self, stored: Hitboxes) {
        self.probe = stored.fit.probe;
        self.is_rigged = stored.rig.is_some();
        self.volume = Some(stored.bodies.iter().map(|body| body.volume).sum()).filter(|&volume| volume > 0.0);
        self.output_from_file = stored.file_transform();
        for body in stored.bodies {
            for (number, shape) in (1..).zip(&body.shapes) {
                let mesh = match shape.convex() {
                    Convex::Cylinder(cylinder) => cylinder.circumscribed_prism(CYLINDER_SIDES),
                    other => other.mesh(),
                };
                self.colliders.push(AuditedCollider {
                    name: format!("{} shape {number}", body.name),
                    parts: shape.parts.clone(),
                    body: (body.role != Role::Frame || self.is_rigged).then(|| body.name.clone()),
                    hull: hull_round(&mesh.positions),
                });
            }
            self.rotors.extend(body.joint.is_some().then_some(body));
        }
    }
}

fn hull_round(points: &[DVec3]) -> Hull {
    Hull::thick(points, (1e-5 * Aabb::of(points.iter().copied()).diagonal()).max(1e-12))
}
