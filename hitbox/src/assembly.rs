//! Fits all of a model's parts at one tolerance.

use pitcrew_base::{Cancelled, Progress, Warning, Warnings, millimetres};
use pitcrew_cad::{Model, Part};
use pitcrew_convex_decomp::{Excess, Options, Plane, Shape, Solid, decompose, is_covered, union_excess};
use rayon::prelude::*;

use crate::{FitError, FitOptions};

/// A model made ready for fitting, at as many tolerances as a hull budget needs.
pub(crate) struct Assembly<'a> {
    model: &'a Model,
    solids: Solids,
    max_vertices: usize,
    /// However loose a budget makes the fit, a part becomes a primitive only within this.
    primitive_tolerance: f64,
}

enum Solids {
    /// One for each of the model's meshes, in the mesh's own frame.
    PerMesh(Vec<Solid>),
    /// Every part in place.
    Merged(Box<Solid>),
}

/// The shapes for one tolerance, in the model's frame. Their `sources` are indices of parts.
pub(crate) struct Attempt {
    pub tolerance: f64,
    pub shapes: Vec<Shape>,
    /// The parts that other parts' shapes cover, in order.
    pub absorbed: Vec<usize>,
}

impl<'a> Assembly<'a> {
    pub fn new(
        model: &'a Model,
        options: &FitOptions,
        primitive_tolerance: f64,
        warnings: &Warnings,
    ) -> Result<Self, FitError> {
        let parts = model.parts();
        let (solids, with_sheets) = if options.merge {
            let solid = whole_solid(model)?;
            let with_sheets = solid.sources_with_sheets();
            (Solids::Merged(Box::new(solid)), with_sheets)
        } else {
            let built: Vec<_> = model.meshes().par_iter().map(|mesh| Solid::new([mesh.clone()])).collect();
            if let Some((part, cause)) =
                parts.iter().find_map(|part| Some((part, built[part.mesh].as_ref().err()?)))
            {
                return Err(FitError::bad_part(&part.id, cause));
            }
            let solids: Vec<Solid> = built.into_iter().flatten().collect();
            let with_sheets = (0..parts.len())
                .filter(|&i| !solids[parts[i].mesh].sources_with_sheets().is_empty())
                .collect();
            (Solids::PerMesh(solids), with_sheets)
        };
        if !with_sheets.is_empty() {
            warnings.push(Warning::Sheets {
                parts: with_sheets.into_iter().map(|i| parts[i].id.clone()).collect(),
            });
        }
        Ok(Self { model, solids, max_vertices: options.max_vertices, primitive_tolerance })
    }

    pub fn diagonal(&self) -> f64 {
        self.model.bounds().diagonal()
    }

    /// The sum of the parts' volumes.
    pub fn volume(&self) -> f64 {
        match &self.solids {
            Solids::Merged(solid) => solid.source_volumes().iter().sum(),
            Solids::PerMesh(solids) => {
                self.model.parts().iter().map(|part| solids[part.mesh].source_volumes()[0]).sum()
            }
        }
    }

    pub fn fit(&self, tolerance: f64, progress: &Progress) -> Result<Attempt, Cancelled> {
        let options = Options {
            max_vertices: self.max_vertices,
            primitive_tolerance: self.primitive_tolerance.min(tolerance),
            ..Options::new(self.model.bounds(), tolerance)
        };
        let begin = |solids: &[Solid]| {
            let triangles = solids.iter().map(|solid| solid.mesh().triangles.len() as u64).sum();
            progress.begin(format!("fitting to {} mm", millimetres(tolerance)), triangles);
        };
        match &self.solids {
            Solids::Merged(solid) => {
                begin(std::slice::from_ref(solid));
                let shapes = decompose(solid, &Options { fill_sealed: true, ..options }, progress)?;
                Ok(Attempt { tolerance, shapes, absorbed: Vec::new() })
            }
            Solids::PerMesh(solids) => {
                begin(solids);
                let fit =
                    |(solid, fences)| decompose(solid, &Options { fences, ..options.clone() }, progress);
                let fences = self.fences_by_mesh(&options);
                let by_mesh =
                    solids.par_iter().zip(fences).with_max_len(1).map(fit).collect::<Result<Vec<_>, _>>()?;
                self.place(solids, &by_mesh, tolerance, progress)
            }
        }
    }

    /// A mesh is fitted once, in its own frame, so it must respect the fences near every one of its copies.
    fn fences_by_mesh(&self, options: &Options) -> Vec<Vec<Plane>> {
        let mut by_mesh = vec![Vec::<Plane>::new(); self.model.meshes().len()];
        for part in self.model.parts() {
            let reach = self.model.bounds_of(part).grown(options.tolerance).corners();
            for fence in
                options.fences.iter().filter(|fence| reach.iter().any(|&corner| fence.height(corner) > 0.0))
            {
                let fence = fence.transformed(part.world_from_part.inverse());
                match by_mesh[part.mesh].iter_mut().find(|known| known.normal.abs_diff_eq(fence.normal, 1e-9))
                {
                    Some(known) => known.offset = known.offset.min(fence.offset),
                    None => by_mesh[part.mesh].push(fence),
                }
            }
        }
        by_mesh
    }

    /// Gives each part its mesh's shapes, largest part first, unless those placed so far already cover it.
    fn place(
        &self,
        solids: &[Solid],
        by_mesh: &[Vec<Shape>],
        tolerance: f64,
        progress: &Progress,
    ) -> Result<Attempt, Cancelled> {
        let volumes: Vec<f64> =
            by_mesh.iter().map(|shapes| shapes.iter().map(|shape| shape.hull.volume()).sum()).collect();
        let mut parts: Vec<(usize, &Part)> = self.model.parts().iter().enumerate().collect();
        parts.sort_by(|a, b| volumes[b.1.mesh].total_cmp(&volumes[a.1.mesh]));

        let (mut shapes, mut absorbed) = (Vec::new(), Vec::new());
        for (index, part) in parts {
            progress.check()?;
            if is_covered(&solids[part.mesh], part.world_from_part, &shapes) {
                absorbed.push(index);
            } else {
                let placed = by_mesh[part.mesh].iter().map(|shape| shape.transformed(part.world_from_part));
                shapes.extend(placed.map(|shape| Shape { sources: vec![index], ..shape }));
            }
        }
        shapes.sort_by_key(|shape| shape.sources[0]);
        absorbed.sort_unstable();
        Ok(Attempt { tolerance, shapes, absorbed })
    }

    /// The point on the surface of all the shapes together that is furthest from any metal.
    pub fn union_excess(&self, attempt: &Attempt) -> Result<Excess, FitError> {
        let measure = |solid: &Solid| union_excess(solid, &attempt.shapes, attempt.tolerance);
        Ok(match &self.solids {
            Solids::Merged(solid) => measure(solid),
            Solids::PerMesh(_) => measure(&whole_solid(self.model)?),
        })
    }
}

fn whole_solid(model: &Model) -> Result<Solid, FitError> {
    Solid::new(model.parts().iter().map(|part| model.placed_mesh(part)))
        .map_err(|cause| FitError::bad_part(model.name(), &cause))
}
