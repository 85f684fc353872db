use glam::DVec3;
use pitcrew_geometry::{Mesh, weld};
use pitcrew_progress::{Cancelled, Progress};

use crate::budget::{Body, Budget};
use crate::constraints::Constraints;
use crate::excess::{resolution, union_excess};
use crate::pipeline::{Fitting, fit_solid};
use crate::solid::Solid;
use crate::{Error, Excess, FittedShape, Options};

/// Convex shapes that together contain a mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decomposition {
    /// They may overlap, unless the options forbid it.
    pub shapes: Vec<FittedShape>,
    /// The one-sided Hausdorff distance from the surface of their union to the mesh. It is over the tolerance only
    /// if the cap on shapes forced that.
    pub error: Excess,
    /// An error under this may be measured as smaller than it is.
    pub resolution: f64,
}

/// Covers a triangle mesh with convex shapes.
///
/// The mesh may be a soup, open, inside out, self-intersecting or in many pieces, and may repeat its triangles.
/// The result is the same on every machine, with any number of threads. Another thread may watch `progress`, or cancel it.
pub fn decompose<T: Copy + Into<f64>>(
    vertices: &[[T; 3]],
    triangles: &[[u32; 3]],
    options: &Options,
    progress: &Progress,
) -> Result<Decomposition, Error> {
    let is_broken = |triangle: &[u32; 3]| triangle.iter().any(|&index| index as usize >= vertices.len());
    if let Some(triangle) = triangles.iter().position(is_broken) {
        return Err(Error::IndexOutOfRange { triangle });
    }
    let positions = Vec::from_iter(vertices.iter().map(|vertex| DVec3::from(vertex.map(Into::into))));
    decompose_mesh(&Mesh::compact(&positions, triangles.iter().copied()), options, progress)
}

fn decompose_mesh(mesh: &Mesh, options: &Options, progress: &Progress) -> Result<Decomposition, Error> {
    progress.begin("preparing", 0);
    Solid::check(mesh)?;
    let solid = Solid::new([weld(mesh)])?;
    let diagonal = solid.bounds().diagonal();
    let budget = Budget::new(options, diagonal)?;
    let solid = solid.with_probe(options.probe);
    let mut whole = [Whole { solid: &solid, options, budget, progress, fitting: Fitting::default() }];
    let attempt =
        budget.spend(&mut whole, |_| progress.begin("fitting", solid.mesh().triangles.len() as u64))?;
    Ok(Decomposition {
        error: union_excess(&solid, &Vec::from_iter(attempt.shapes()), attempt.tolerance),
        resolution: resolution(attempt.tolerance, diagonal),
        shapes: attempt.bodies.concat(),
    })
}

struct Whole<'a> {
    solid: &'a Solid,
    options: &'a Options,
    budget: Budget,
    progress: &'a Progress,
    fitting: Fitting,
}

impl Whole<'_> {
    fn constraints(&self, tolerance: f64) -> Constraints {
        let (bounds, &Options { max_vertices, fill_sealed, no_overlap, .. }) =
            (self.solid.bounds(), self.options);
        Constraints {
            max_vertices,
            fill_sealed,
            no_overlap,
            primitive_tolerance: tolerance.min(self.budget.usual),
            crevice: self.budget.crevice_at(tolerance),
            max_empty_volume: self.budget.max_empty_volume_at(tolerance),
            ..Constraints::new(bounds, tolerance.min(bounds.diagonal()))
        }
    }
}

impl Body for Whole<'_> {
    fn pieces(&mut self, tolerance: f64, most: usize) -> Result<Option<usize>, Cancelled> {
        self.fitting.pieces(self.solid, &self.constraints(tolerance), most, self.progress)
    }

    fn fit(&mut self, tolerance: f64) -> Result<Vec<FittedShape>, Cancelled> {
        self.fitting.fit(self.solid, &self.constraints(tolerance), self.progress)
    }

    fn fewest(&self, tolerance: f64) -> Result<Vec<FittedShape>, Cancelled> {
        fit_solid(self.solid, &self.constraints(tolerance), self.progress)
    }
}
