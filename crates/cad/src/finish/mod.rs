//! The one path from what a reader found to a [`Model`].

mod dimensions;
mod ids;
mod mend;
mod unit;

use glam::{DAffine3, DMat3, DVec3};
use pitcrew_base::{Warning, Warnings};
use pitcrew_geometry::{Aabb, Mesh};
use rustc_hash::FxHashMap;

use crate::axis::SignedAxis;
use crate::error::{Result, bail, quoted};
use crate::limits::{self, MAX_PARTS, MAX_TRIANGLES};
use crate::model::{Model, ModelPart};
use crate::options::ReadOptions;
use crate::raw_model::{LARGEST_COORDINATE, RawModel, Up};

impl RawModel {
    pub fn into_model(mut self, name: &str, options: &ReadOptions, warnings: &Warnings) -> Result<Model> {
        let placed = self.instances.iter().map(|instance| self.meshes[instance.mesh].triangles.len()).sum();
        limits::check(placed, MAX_TRIANGLES, "triangles")?;
        ids::name_bodies(&mut self);
        if self.is_game_art && !options.colliders {
            ids::omit_stand_ins(&mut self);
        }
        mend::mend(&mut self, name, warnings);
        limits::check(self.instances.len(), MAX_PARTS, "parts")?;
        let (ids, omitted) = ids::identify(&self, name, warnings);

        let bounds = self.checked_bounds(name)?;
        let scale = unit::choose(&self, bounds, options.unit, warnings).metres();
        let output_from_file = self.choose_rotation(options, warnings)? * scale;

        self.instances.retain(|instance| instance.omission.is_none());
        let (assemblies, assembly_of) = self.tree.pruned(self.instances.iter().filter_map(|it| it.group));
        let (mut parts, mut meshes, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
        let twins = first_twins(&self.meshes);
        for (ids::Ids { id, alias }, instance) in ids.into_iter().zip(&self.instances) {
            let world_from_mesh = DAffine3::from_mat3(output_from_file) * instance.file_from_mesh;
            let (world_from_part, stretch) = without_stretch(world_from_mesh);
            let key = (twins[instance.mesh], stretch.to_cols_array().map(f64::to_bits));
            let mesh = *known.entry(key).or_insert_with(|| {
                meshes.push(self.meshes[instance.mesh].transformed(DAffine3::from_mat3(stretch)));
                meshes.len() - 1
            });
            let appearance = instance.appearance.transformed(world_from_mesh);
            let assembly = instance.group.and_then(|group| assembly_of[group]);
            parts.push(ModelPart { id, alias, assembly, appearance, mesh, world_from_part });
        }
        Ok(Model::new(name.to_owned(), parts, meshes, output_from_file).of_file(assemblies, omitted))
    }

    fn checked_bounds(&self, name: &str) -> Result<Aabb> {
        if self.kept().next().is_none() {
            if let Some(omission) = self.instances.iter().find_map(|instance| instance.omission) {
                bail!("all that it holds is {omission}");
            }
            bail!("it holds no surface: there is no triangle with any area");
        }
        let mut bounds = Aabb::EMPTY;
        for instance in self.kept() {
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

    fn choose_rotation(&self, options: &ReadOptions, warnings: &Warnings) -> Result<DMat3> {
        let up = options.up.unwrap_or_else(|| match self.up {
            Up::Stated(up) => up,
            Up::Customary(up) => {
                warnings.push(Warning::GuessedUp { axis: up.to_string() });
                up
            }
        });
        let forward =
            options.forward.or(self.forward.filter(|_| options.up.is_none())).unwrap_or(up.usual_forward());
        match SignedAxis::upright(up, forward) {
            Some(rotation) => Ok(rotation),
            None => bail!("forward ({forward}) is in line with up ({up}); change one of them"),
        }
    }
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
