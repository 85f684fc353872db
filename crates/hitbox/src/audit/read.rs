//! Reads hitboxes that came from anywhere: our JSON, even with most of it left out, an OBJ or a GLB.

use std::path::Path;

use glam::{DAffine3, DMat3, DQuat, DVec3};
use pitcrew_base::{FileError, Unit, Warning, Warnings};
use pitcrew_cad::{ReadOptions, SignedAxis, split_into_solids};
use pitcrew_convex_decomp::Hull;
use pitcrew_geometry::{Aabb, Axis, Mesh};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::set::FORMAT;
use crate::{Band, Pivot, Role};

/// In a file that has meshes named so, the rest are there to be drawn.
const COLLIDER_PREFIXES: [&str; 3] = ["UCX_", "UBX_", "HITBOX_"];
/// The prism that stands for a cylinder is then 0.03% too wide.
const CYLINDER_SIDES: u32 = 128;

/// A file of hitboxes, in its own coordinates.
#[derive(Clone, Debug)]
pub struct Hitboxes {
    pub(super) name: String,
    pub(super) colliders: Vec<Collider>,
    /// The moving bodies that the file itself states.
    pub(super) rotors: Vec<StatedRotor>,
    pub(super) output_from_file: Option<DMat3>,
    pub(super) is_rigged: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Collider {
    pub name: String,
    pub parts: Vec<String>,
    /// The name of its body.
    pub body: Option<String>,
    pub hull: Hull,
}

#[derive(Clone, Debug)]
pub(super) struct StatedRotor {
    pub name: String,
    pub role: Role,
    pub axis: Axis,
    pub parts: Vec<String>,
    pub bands: Vec<Band>,
}

impl Hitboxes {
    pub fn read(path: &Path, warnings: &Warnings) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut set = Self {
            name,
            colliders: Vec::new(),
            rotors: Vec::new(),
            output_from_file: None,
            is_rigged: false,
        };
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
            set.read_json(path).map_err(|cause| FileError::new(path, cause))?;
        } else {
            set.read_meshes(path, warnings)?;
        }
        Ok(set)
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
        set.rotors
            .iter_mut()
            .for_each(|rotor| rotor.axis = rotor.axis.transformed(DAffine3::from_mat3(transform)));
        set
    }

    fn read_meshes(&mut self, path: &Path, warnings: &Warnings) -> Result<(), FileError> {
        let mut as_written = ReadOptions::default();
        (as_written.unit, as_written.up) = (Some(Unit::Metre), Some(SignedAxis::Y));
        let model = pitcrew_cad::read_model(path, &as_written, &Warnings::default())?;
        let is_collider = |id: &str| COLLIDER_PREFIXES.iter().any(|prefix| id.starts_with(prefix));
        let has_visuals = model.part_ids().any(is_collider);

        let mut concave = Vec::new();
        for part in model.parts().iter().filter(|part| !has_visuals || is_collider(&part.id)) {
            for mesh in split_into_solids(model.placed_mesh(part)) {
                let hull = hull_round(&mesh.positions);
                concave.extend((mesh.volume() < 0.9 * hull.volume()).then(|| part.id.clone()));
                self.colliders.push(Collider { name: part.id.clone(), parts: Vec::new(), body: None, hull });
            }
        }
        if !concave.is_empty() {
            warnings.push(Warning::NotConvex { parts: concave });
        }
        Ok(())
    }

    fn read_json(&mut self, path: &Path) -> Result<(), String> {
        let bytes = std::fs::read(path).map_err(|error| format!("it could not be read: {error}"))?;
        let text = pitcrew_base::decode_text(&bytes);
        let damaged = |error: serde_json::Error| format!("it is not a hitbox set: {error}");
        // The version comes first: a newer file's unknown shapes are not the thing to complain of.
        if let Version { format: Some(format) } = serde_json::from_str(&text).map_err(damaged)?
            && format != FORMAT
        {
            return Err(format!(
                "it is format {format}, and this Pitcrew reads format {FORMAT}; upgrade Pitcrew"
            ));
        }
        let file: File = serde_json::from_str(&text).map_err(damaged)?;

        self.is_rigged = file.rig.is_some();
        self.output_from_file =
            file.output_from_file.map(|rows| DMat3::from_cols_array_2d(&rows).transpose());
        if let Some(matrix) = self.output_from_file {
            let turn = matrix / matrix.x_axis.length();
            if !((turn.transpose() * turn).abs_diff_eq(DMat3::IDENTITY, 1e-3) && turn.determinant() > 0.0) {
                return Err("`output_from_file` is not a turn and an even scale".to_owned());
            }
        }
        for (number, body) in (1..).zip(file.bodies) {
            let name = body.name.clone().unwrap_or_else(|| format!("body {number}"));
            self.add_body(body, &name).map_err(|cause| format!("`{name}`: {cause}"))?;
        }
        if self.colliders.is_empty() { Err("it has no shapes".to_owned()) } else { Ok(()) }
    }

    fn add_body(&mut self, body: Body, name: &str) -> Result<(), String> {
        let is_moving = body.role.is_some_and(|role| role != Role::Frame) || body.axis.is_some();
        for (number, shape) in (1..).zip(body.shapes) {
            let points = shape.form.points().map_err(|cause| format!("shape {number} {cause}"))?;
            self.colliders.push(Collider {
                name: format!("{name} shape {number}"),
                parts: shape.parts,
                body: (is_moving || self.is_rigged).then(|| name.to_owned()),
                hull: hull_round(&points),
            });
        }
        if let Some(axis) = body.axis {
            if DVec3::from(axis.direction).try_normalize().is_none() || !is_in_range(&[axis.point.into()]) {
                return Err(
                    "its `axis` needs a `point` in range and a `direction` that is not all zeros".to_owned()
                );
            }
            let role = body.role.unwrap_or(Role::Weapon);
            self.rotors.push(StatedRotor {
                name: name.to_owned(),
                role,
                axis: axis.into(),
                parts: body.parts,
                bands: body.bands,
            });
        }
        Ok(())
    }
}

fn hull_round(points: &[DVec3]) -> Hull {
    Hull::thick(points, (1e-5 * Aabb::of(points.iter().copied()).diagonal()).max(1e-12))
}

fn is_in_range(points: &[DVec3]) -> bool {
    points.iter().all(|point| point.abs().cmplt(DVec3::splat(1e6)).all())
}

#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

#[derive(Deserialize)]
struct File {
    output_from_file: Option<[[f64; 3]; 3]>,
    rig: Option<IgnoredAny>,
    bodies: Vec<Body>,
}

#[derive(Deserialize)]
struct Body {
    name: Option<String>,
    role: Option<Role>,
    #[serde(default)]
    parts: Vec<String>,
    axis: Option<Pivot>,
    #[serde(default)]
    bands: Vec<Band>,
    shapes: Vec<Shape>,
}

#[derive(Deserialize)]
struct Shape {
    #[serde(default)]
    parts: Vec<String>,
    #[serde(flatten)]
    form: Form,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Form {
    Hull { points: Vec<DVec3> },
    Box { centre: DVec3, rotation: Option<DQuat>, half_extents: DVec3 },
    Cylinder { centre: DVec3, axis: DVec3, radius: f64, half_height: f64 },
}

impl Form {
    /// Points whose hull is the shape.
    fn points(self) -> Result<Vec<DVec3>, &'static str> {
        let points = match self {
            Self::Hull { points } if points.len() < 4 => return Err("has fewer than 4 `points`"),
            Self::Hull { points } => points,
            Self::Box { half_extents, .. } if half_extents.min_element() <= 0.0 => {
                return Err("needs `half_extents` above zero");
            }
            Self::Box { centre, rotation, half_extents } => {
                let rotation = glam::DVec4::from(rotation.unwrap_or_default())
                    .try_normalize()
                    .ok_or("has a `rotation` of all zeros")?;
                let corners = Aabb { min: -half_extents, max: half_extents }.corners();
                corners.map(|corner| centre + DQuat::from_vec4(rotation) * corner).to_vec()
            }
            Self::Cylinder { radius, half_height, .. } if radius.min(half_height) <= 0.0 => {
                return Err("needs a `radius` and a `half_height` above zero");
            }
            Self::Cylinder { centre, axis, radius, half_height } => {
                let turn = DQuat::from_rotation_arc(
                    DVec3::Y,
                    axis.try_normalize().ok_or("has an `axis` of all zeros")?,
                );
                let radius = radius / libm::cos(std::f64::consts::PI / f64::from(CYLINDER_SIDES));
                let prism = Mesh::lathe(&[[radius, -half_height], [radius, half_height]], CYLINDER_SIDES);
                prism.positions.into_iter().map(|point| centre + turn * point).collect()
            }
        };
        if !is_in_range(&points) {
            Err("reaches over 1000 km; lengths are metres")
        } else if Aabb::of(points.iter().copied()).diagonal() < 1e-7 {
            Err("has no size; lengths are metres")
        } else {
            Ok(points)
        }
    }
}
