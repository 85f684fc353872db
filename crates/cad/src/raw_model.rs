//! What every reader produces, and the one path from there to a [`Model`].

use glam::{DAffine3, DMat3, DVec3};
use pitcrew_base::{Unit, Warning, Warnings, millimetres};
use pitcrew_geometry::{Aabb, Mesh, Topology, weld};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Result, bail, quoted};
use crate::limits::{self, MAX_PARTS, MAX_TRIANGLES};
use crate::{Colour, Model, ModelPart, ReadOptions, SignedAxis, solids};

/// Diagonals, in metres, from a small bracket to an arena wall.
const PLAUSIBLE_SIZE: std::ops::Range<f64> = 0.01..5.0;
/// With no unit stated, a model that is fewer units across than this is in metres, and any other in millimetres.
const METRES_BELOW: f64 = 3.0;
/// Coordinates beyond this, or a model smaller than its inverse, would not survive as `f32`.
const LARGEST_COORDINATE: f64 = 1e15;

/// A file's contents, in its own coordinates.
pub(crate) struct RawModel {
    pub meshes: Vec<Mesh>,
    pub instances: Vec<Instance>,
    /// `None` when the format does not say.
    pub unit: Option<Unit>,
    pub up: Up,
}

#[derive(Clone)]
pub(crate) struct Instance {
    pub name: Option<String>,
    pub colour: Option<Colour>,
    pub mesh: usize,
    pub file_from_mesh: DAffine3,
}

#[derive(Clone, Copy)]
pub(crate) enum Up {
    Stated(SignedAxis),
    /// What most programs that write the format use.
    Customary(SignedAxis),
}

impl RawModel {
    pub fn new(unit: Option<Unit>, up: Up) -> Self {
        Self { meshes: Vec::new(), instances: Vec::new(), unit, up }
    }

    /// Adds a mesh that is used once, where it stands.
    pub fn add(&mut self, name: Option<String>, colour: Option<Colour>, mesh: Mesh) {
        let file_from_mesh = DAffine3::IDENTITY;
        self.instances.push(Instance { name, colour, mesh: self.meshes.len(), file_from_mesh });
        self.meshes.push(mesh);
    }

    pub fn into_model(mut self, name: &str, options: &ReadOptions, warnings: &Warnings) -> Result<Model> {
        let placed = self.instances.iter().map(|instance| self.meshes[instance.mesh].triangles.len()).sum();
        limits::check(placed, MAX_TRIANGLES, "triangles")?;
        self.weld(warnings);
        self.drop_empty(name, warnings);
        if self.instances.len() == 1 {
            self.split_lone_part();
        } else {
            self.join_faces(warnings);
        }
        limits::check(self.instances.len(), MAX_PARTS, "parts")?;

        let diagonal = self.checked_bounds(name)?.diagonal();
        let scale = self.choose_unit(diagonal, options, warnings).metres();
        let upright = self.choose_rotation(options, warnings)?;
        let output_from_file = upright * scale;

        let ids = unique_ids(self.instances.iter().map(|instance| instance.name.as_deref().unwrap_or(name)));
        let (mut meshes, mut known) = (Vec::new(), FxHashMap::default());
        let twins = first_twins(&self.meshes);
        let mut parts = Vec::new();
        for (id, instance) in ids.into_iter().zip(&self.instances) {
            let (world_from_part, stretch) =
                without_stretch(DAffine3::from_mat3(output_from_file) * instance.file_from_mesh);
            let key = (twins[instance.mesh], stretch.to_cols_array().map(f64::to_bits));
            let mesh = *known.entry(key).or_insert_with(|| {
                meshes.push(self.meshes[instance.mesh].transformed(DAffine3::from_mat3(stretch)));
                meshes.len() - 1
            });
            parts.push(ModelPart { id, colour: instance.colour, mesh, world_from_part });
        }
        Ok(Model::new(name.to_owned(), parts, meshes, output_from_file))
    }

    fn weld(&mut self, warnings: &Warnings) {
        let dropped = self.meshes.par_iter_mut().map(|mesh| {
            let before = mesh.triangles.len();
            *mesh = weld(mesh);
            before - mesh.triangles.len()
        });
        if let count @ 1.. = dropped.sum() {
            warnings.push(Warning::DroppedTriangles { count });
        }
    }

    /// Exporters hide a part by scaling it to nothing.
    fn drop_empty(&mut self, name: &str, warnings: &Warnings) {
        let is_empty = |instance: &mut Instance| {
            let sides = |[a, b, c]: [DVec3; 3]| {
                [b - a, c - a].map(|side| instance.file_from_mesh.transform_vector3(side))
            };
            self.meshes[instance.mesh].iter_triangles().map(sides).all(|[u, v]| u.cross(v) == DVec3::ZERO)
        };
        let names = self.instances.iter().filter_map(|instance| instance.name.clone());
        let parts = Vec::from_iter(names.filter(|name| name.contains(char::REPLACEMENT_CHARACTER)));
        warnings.extend((!parts.is_empty()).then_some(Warning::GarbledNames { parts }));
        let empty = Vec::from_iter(self.instances.extract_if(.., is_empty));
        if !empty.is_empty() && !self.instances.is_empty() {
            // They are numbered after their namesakes that stay, so that no id is also one of those.
            let names = self.instances.iter().chain(&empty).map(|it| it.name.as_deref().unwrap_or(name));
            let parts = unique_ids(names).split_off(self.instances.len());
            warnings.push(Warning::EmptyParts { parts });
        }
    }

    /// Mends which way each part faces. Some programs write a part for each face. Those close up only together, and
    /// are not parts.
    fn join_faces(&mut self, warnings: &Warnings) {
        let open_edges =
            |mesh: &mut Mesh| Topology::repair(mesh).twins.iter().filter(|twin| twin.is_none()).count();
        // A face alone has no inside, so mending it may turn it over. They are joined as they were written.
        let as_written = self.meshes.clone();
        let open: Vec<usize> = self.meshes.par_iter_mut().map(open_edges).collect();
        let faces: Vec<&Instance> =
            self.instances.iter().filter(|instance| open[instance.mesh] > 0).collect();
        if 2 * faces.len() <= self.instances.len() {
            return;
        }
        let mut whole = Mesh::default();
        faces.iter().for_each(|face| whole.append(&as_written[face.mesh].transformed(face.file_from_mesh)));
        if !whole.positions.iter().all(|point| point.abs().max_element() < LARGEST_COORDINATE) {
            return;
        }
        whole = weld(&whole);
        if faces.iter().map(|face| open[face.mesh]).sum::<usize>() > 4 * open_edges(&mut whole) {
            warnings.push(Warning::JoinedFaces { count: faces.len() });
            let colour = faces[0].colour;
            self.instances.retain(|instance| open[instance.mesh] == 0);
            solids::split_into_solids(whole).into_iter().for_each(|solid| self.add(None, colour, solid));
        }
    }

    fn split_lone_part(&mut self) {
        let lone = self.instances.remove(0);
        self.meshes = solids::split_into_solids(std::mem::take(&mut self.meshes[lone.mesh]));
        self.instances = (0..self.meshes.len()).map(|mesh| Instance { mesh, ..lone.clone() }).collect();
    }

    fn checked_bounds(&self, name: &str) -> Result<Aabb> {
        if self.instances.is_empty() {
            bail!("it holds no surface: there is no triangle with any area");
        }
        let mut bounds = Aabb::EMPTY;
        for instance in &self.instances {
            for &point in &self.meshes[instance.mesh].positions {
                let point = instance.file_from_mesh.transform_point3(point);
                if !point.abs().cmplt(DVec3::splat(LARGEST_COORDINATE)).all() {
                    let part = quoted(instance.name.as_deref().unwrap_or(name));
                    let DVec3 { x, y, z } = point;
                    bail!("part {part} has a vertex at ({x:e}, {y:e}, {z:e}), which is out of range");
                }
                bounds = bounds.union(Aabb::of([point]));
            }
        }
        if bounds.diagonal() * LARGEST_COORDINATE < 1.0 {
            bail!("it is only {:e} units across, which is too small to work with", bounds.diagonal());
        }
        Ok(bounds)
    }

    fn choose_unit(&self, diagonal: f64, options: &ReadOptions, warnings: &Warnings) -> Unit {
        let unit = options.unit.or(self.unit).unwrap_or_else(|| {
            let unit = if diagonal < METRES_BELOW { Unit::Metre } else { Unit::Millimetre };
            warnings.push(Warning::GuessedUnit { unit: unit.to_string() });
            unit
        });
        if !PLAUSIBLE_SIZE.contains(&(diagonal * unit.metres())) {
            let likelier = [Unit::Millimetre, Unit::Centimetre, Unit::Inch, Unit::Metre]
                .into_iter()
                .filter(|other| PLAUSIBLE_SIZE.contains(&(diagonal * other.metres())))
                .map(|other| format!("in {other} it would be {} mm", millimetres(diagonal * other.metres())));
            let advice =
                likelier.reduce(|a, b| format!("{a}, {b}")).unwrap_or("check the export's scale".into());
            let diagonal_mm = millimetres(diagonal * unit.metres());
            warnings.push(Warning::ImplausibleSize { diagonal_mm, advice });
        }
        unit
    }

    fn choose_rotation(&self, options: &ReadOptions, warnings: &Warnings) -> Result<DMat3> {
        let up = options.up.unwrap_or_else(|| match self.up {
            Up::Stated(up) => up,
            Up::Customary(up) => {
                warnings.push(Warning::GuessedUp { axis: up.to_string() });
                up
            }
        });
        let forward = options.forward.unwrap_or(up.usual_forward());
        match SignedAxis::upright(up, forward) {
            Some(rotation) => Ok(rotation),
            None => bail!("forward ({forward}) is in line with up ({up}); change one of them"),
        }
    }
}

/// Repeats become `name#2`, `name#3` and so on, passing over any that the file itself uses.
fn unique_ids<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let in_file: FxHashSet<&str> = names.clone().collect();
    let mut last_number: FxHashMap<&str, usize> = FxHashMap::default();
    let id = |name: &'a str| {
        let number = last_number.entry(name).or_default();
        loop {
            *number += 1;
            let id = if *number == 1 { name.to_owned() } else { format!("{name}#{number}") };
            if *number == 1 || !in_file.contains(id.as_str()) {
                return id;
            }
        }
    };
    names.map(id).collect()
}

/// For each mesh, the first that is identical to it. Some exporters write every copy of a part afresh.
fn first_twins(meshes: &[Mesh]) -> Vec<usize> {
    let mut alike: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    let first_twin = |(index, mesh): (usize, &Mesh)| {
        let fingerprint =
            (mesh.triangles.len(), mesh.positions.iter().sum::<DVec3>().to_array().map(f64::to_bits));
        let earlier = alike.entry(fingerprint).or_default();
        earlier.iter().copied().find(|&other| meshes[other] == *mesh).unwrap_or_else(|| {
            earlier.push(index);
            index
        })
    };
    meshes.iter().enumerate().map(first_twin).collect()
}

/// Factors a transform into one that keeps lengths, and a stretch to apply to the mesh before it.
fn without_stretch(transform: DAffine3) -> (DAffine3, DMat3) {
    let linear = transform.matrix3;
    // Six digits, so that copies whose matrices were rounded differently still share a mesh.
    let scale: f64 = format!("{:.5e}", linear.x_axis.length()).parse().unwrap_or(1.0);
    let rotation = linear / scale;
    if (rotation.transpose() * rotation).abs_diff_eq(DMat3::IDENTITY, 2e-5) {
        let stretch = DMat3::from_diagonal(DVec3::splat(scale));
        (DAffine3::from_mat3_translation(rotation, transform.translation), stretch)
    } else {
        (DAffine3::from_translation(transform.translation), linear)
    }
}
