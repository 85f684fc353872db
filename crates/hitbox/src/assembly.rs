//! Fits some parts of one body, at one tolerance.

use pitcrew_base::{Cancelled, Progress};
use pitcrew_cad::{Model, ModelPart};
use pitcrew_convex_decomp::advanced::{Constraints, Fitting, Solid, fit_solid, is_covered};
use pitcrew_convex_decomp::{FittedShape, Plane};
use pitcrew_geometry::{Mesh, Moments};
use rayon::prelude::*;

use crate::FitError;

/// Parts made ready for fitting, at as many tolerances as a hull budget needs.
pub(crate) struct Assembly {
    /// Just these parts.
    model: Model,
    /// Their indices in the whole model.
    parts: Vec<usize>,
    /// Merged, there is one. Otherwise there is one for each of `model`'s meshes, in the mesh's own frame.
    solids: Vec<Solid>,
    is_merged: bool,
    fills_sealed: bool,
    /// Each part's volume in place, and whether it has a sheet.
    part_volumes: Vec<(Moments, bool)>,
}

impl Assembly {
    /// Copies of a mesh share one fit.
    pub fn new(whole: &Model, parts: Vec<usize>, is_merged: bool) -> Result<Self, FitError> {
        let model = whole.subset(&parts);
        let solids = solids(&model, is_merged)?;
        let sheets: Vec<Vec<usize>> = solids.iter().map(Solid::sources_with_sheets).collect();
        let measure = |(index, part): (usize, &ModelPart)| match is_merged {
            true => (solids[0].source_volumes()[index], sheets[0].contains(&index)),
            false => (
                solids[part.mesh].source_volumes()[0].transformed(part.world_from_part),
                !sheets[part.mesh].is_empty(),
            ),
        };
        let part_volumes = model.parts().iter().enumerate().map(measure).collect();
        Ok(Self { model, parts, solids, is_merged, fills_sealed: is_merged, part_volumes })
    }

    /// Each part is then fitted in place, together with its plugs and any space that they seal in.
    pub fn plugged(self, plugs_of: impl Fn(usize) -> Mesh) -> Result<Self, FitError> {
        let model = self.model.with_pieces(|index| {
            let part = &self.model.parts()[index];
            let mut mesh = self.model.placed_mesh(part);
            mesh.append(&plugs_of(self.parts[index]));
            Some(vec![(part.id.clone(), mesh)])
        });
        Ok(Self { solids: solids(&model, self.is_merged)?, model, fills_sealed: true, ..self })
    }

    pub fn with_solids(self, change: impl Fn(Solid) -> Solid) -> Self {
        Self { solids: self.solids.into_iter().map(change).collect(), ..self }
    }

    /// Its parts in place, with their plugs.
    pub fn meshes(&self) -> impl Iterator<Item = Mesh> {
        self.model.parts().iter().map(|part| self.model.placed_mesh(part))
    }

    pub fn parts(&self) -> &[usize] {
        &self.parts
    }

    /// All of its parts as one solid, if it has that already.
    pub fn merged_solid(&self) -> Option<&Solid> {
        self.solids.first().filter(|_| self.is_merged)
    }

    /// How far [`Assembly::fit`] advances the progress.
    pub fn steps(&self) -> u64 {
        self.solids.iter().map(|solid| solid.mesh().triangles.len() as u64).sum()
    }

    /// Each part's index, its volume in place, and whether it has a sheet.
    pub fn part_volumes(&self) -> impl Iterator<Item = (usize, Moments, bool)> {
        self.parts
            .iter()
            .zip(&self.part_volumes)
            .map(|(&part, &(volume, has_sheet))| (part, volume, has_sheet))
    }

    /// Shapes in the model's frame, whose `sources` are indices in the whole model. A part that is in none
    /// is absorbed.
    pub fn fit(
        &self,
        fittings: &mut Vec<Fitting>,
        constraints: &Constraints,
        progress: &Progress,
    ) -> Result<Vec<FittedShape>, Cancelled> {
        let by_solid =
            self.each(fittings, constraints, |fitting, solid, own| fitting.fit(solid, own, progress))?;

        let mut shapes =
            if self.is_merged { by_solid.concat() } else { self.place(&by_solid, constraints, progress)? };
        for source in shapes.iter_mut().flat_map(|shape| &mut shape.sources) {
            *source = self.parts[*source];
        }
        Ok(shapes)
    }

    /// How many pieces its parts are cut into, unless one needs more than `most`.
    pub fn pieces(
        &self,
        fittings: &mut Vec<Fitting>,
        constraints: &Constraints,
        most: usize,
        progress: &Progress,
    ) -> Result<Option<usize>, Cancelled> {
        let by_solid = self
            .each(fittings, constraints, |fitting, solid, own| fitting.pieces(solid, own, most, progress))?;
        let solids =
            if self.is_merged { vec![0] } else { self.model.parts().iter().map(|part| part.mesh).collect() };
        Ok(solids.into_iter().map(|solid| by_solid[solid]).sum())
    }

    /// Does a step to each solid, with its own one of the `fittings`.
    fn each<T: Send>(
        &self,
        fittings: &mut Vec<Fitting>,
        constraints: &Constraints,
        step: impl Fn(&mut Fitting, &Solid, &Constraints) -> Result<T, Cancelled> + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        let by_solid =
            if self.is_merged { vec![constraints.clone()] } else { self.constraints_by_mesh(constraints) };
        fittings.resize_with(self.solids.len(), Default::default);
        let all = self.solids.par_iter().zip(by_solid).zip(fittings).with_max_len(1);
        all.map(|((solid, own), fitting)| {
            step(fitting, solid, &Constraints { fill_sealed: self.fills_sealed, ..own })
        })
        .collect()
    }

    /// A mesh is fitted once, in its own frame, so it must respect the bounding planes and the keep-out volumes near
    /// every one of its copies.
    fn constraints_by_mesh(&self, constraints: &Constraints) -> Vec<Constraints> {
        let unbounded =
            Constraints { bounding_planes: Vec::new(), keep_outs: Vec::new(), ..constraints.clone() };
        let mut by_mesh = vec![unbounded; self.model.meshes().len()];
        for part in self.model.parts() {
            let (reach, part_from_world) =
                (self.model.bounds_of(part).grown(constraints.tolerance), part.world_from_part.inverse());
            let Constraints { bounding_planes, keep_outs, .. } = &mut by_mesh[part.mesh];
            let is_near = |plane: &&Plane| reach.corners().iter().any(|&corner| plane.height(corner) > 0.0);
            for plane in constraints
                .bounding_planes
                .iter()
                .filter(is_near)
                .map(|plane| plane.transformed(part_from_world))
            {
                match bounding_planes.iter_mut().find(|known| known.normal.abs_diff_eq(plane.normal, 1e-9)) {
                    Some(known) => known.offset = known.offset.min(plane.offset),
                    None => bounding_planes.push(plane),
                }
            }
            let near = constraints.keep_outs.iter().filter(|volume| volume.bounds().gap(reach) == 0.0);
            keep_outs.extend(near.map(|volume| volume.transformed(part_from_world)));
        }
        by_mesh
    }

    /// Gives each part its mesh's shapes, largest part first, unless those placed so far already cover it.
    fn place(
        &self,
        by_mesh: &[Vec<FittedShape>],
        constraints: &Constraints,
        progress: &Progress,
    ) -> Result<Vec<FittedShape>, Cancelled> {
        let volumes: Vec<f64> =
            by_mesh.iter().map(|shapes| shapes.iter().map(|shape| shape.hull.volume()).sum()).collect();
        let mut parts: Vec<(usize, &ModelPart)> = self.model.parts().iter().enumerate().collect();
        parts.sort_by(|a, b| volumes[b.1.mesh].total_cmp(&volumes[a.1.mesh]));

        let mut shapes = Vec::new();
        for (index, part) in parts {
            progress.check()?;
            if !is_covered(&self.solids[part.mesh], part.world_from_part, &shapes) {
                let placed = self.shapes_of(part, &by_mesh[part.mesh], constraints)?;
                shapes.extend(placed.into_iter().map(|shape| FittedShape { sources: vec![index], ..shape }));
            }
        }
        shapes.sort_by_key(|shape| shape.sources[0]);
        Ok(shapes)
    }

    fn shapes_of(
        &self,
        part: &ModelPart,
        shared: &[FittedShape],
        constraints: &Constraints,
    ) -> Result<Vec<FittedShape>, Cancelled> {
        // So loose a fit was cut only to meet the vertex cap inside every copy's bounding planes at once. In
        // place, the part's own box will do.
        if shared.len() > 1
            && constraints.tolerance >= self.model.bounds_of(part).diagonal()
            && let Ok(solid) = Solid::new([self.model.placed_mesh(part)])
            && let own @ [_] = &fit_solid(&solid, constraints, &Progress::default())?[..]
        {
            return Ok(own.to_vec());
        }
        Ok(shared.iter().map(|shape| shape.transformed(part.world_from_part)).collect())
    }
}

fn solids(model: &Model, is_merged: bool) -> Result<Vec<Solid>, FitError> {
    if is_merged {
        return Ok(vec![solid_of(model)?]);
    }
    let built: Vec<_> = model.meshes().par_iter().map(|mesh| Solid::new([mesh.clone()])).collect();
    match model.parts().iter().find_map(|part| Some((part, built[part.mesh].as_ref().err()?))) {
        Some((part, cause)) => Err(FitError::bad_part(&part.id, cause)),
        None => Ok(built.into_iter().flatten().collect()),
    }
}

/// Every part of a model, in place.
pub(crate) fn solid_of(model: &Model) -> Result<Solid, FitError> {
    Solid::new(model.parts().iter().map(|part| model.placed_mesh(part)))
        .map_err(|cause| FitError::bad_part(model.name(), &cause))
}
