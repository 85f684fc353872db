//! Triangles in, convex shapes out, with their measured error. Internal: the supported API is the
//! `pitcrew` crate's.
//!
//! [`decompose`] cuts a [`Solid`] until the hull of every piece is within the tolerance of the solid, then
//! joins pieces for as long as that stays true. Nothing is remeshed, and nothing depends on thread timing.

mod cell;
mod compare;
mod cover;
mod cut;
mod dissolve;
mod empty_ball;
mod envelope;
mod excess;
mod fit;
mod gjk;
mod group;
mod hull;
mod keep_out;
mod merge;
mod partition;
mod piece;
mod plane;
mod primitive;
mod ranked;
mod sealed;
mod sectors;
mod shape;
mod solid;
mod spread;
mod target;

use pitcrew_progress::{Cancelled, Progress};
use rayon::prelude::*;

pub use compare::Union;
pub use cover::is_covered;
pub use envelope::{Band, Envelope};
pub use excess::{resolution, union_excess};
pub use hull::Hull;
pub use keep_out::KeepOut;
pub use partition::snags;
pub use plane::Plane;
pub use primitive::fit_cylinder;
pub use sealed::finest_filling;
pub use shape::{Excess, Primitive, Shape};
pub use solid::{Hole, Rim, Solid, SolidError};

use fit::Fitter;
use piece::Piece;
use sealed::Sealed;
use target::Target;

/// A box has this many vertices, so no lower cap could always be met.
pub const FEWEST_VERTICES: usize = 8;
/// A box that is held inside slanting cuts has more, however small it is.
pub const FEWEST_VERTICES_APART: usize = 16;

/// What the shapes must satisfy. Lengths are in the solid's units.
#[derive(Clone, Debug)]
pub struct Options {
    /// The furthest that a shape's surface may be from the solid.
    pub tolerance: f64,
    /// A solid within this of a box or a cylinder becomes one. At most `tolerance`.
    pub primitive_tolerance: f64,
    /// The most vertices that a hull may have; at least [`FEWEST_VERTICES`].
    pub max_vertices: usize,
    /// Flatter hulls are thickened to this.
    pub min_thickness: f64,
    /// Planes that no shape passes. The solid must be `min_thickness` inside each.
    pub bounding_planes: Vec<Plane>,
    /// Treat empty space that is walled in, to within gaps about as wide as the tolerance, as solid.
    pub fill_sealed: bool,
    /// Shapes only touch, and share whole faces where they can. It needs [`FEWEST_VERTICES_APART`].
    pub no_overlap: bool,
    pub envelope: Option<Envelope>,
    /// None may have [the solid in it](KeepOut::solid_point_in).
    pub keep_outs: Vec<KeepOut>,
    /// Cover only the solid below this plane.
    pub only_below: Option<Plane>,
}

impl Options {
    /// How far bounding planes stand off, as a share of a diagonal: just under the 0.1% promised, to allow
    /// for rounding.
    pub const REACH: f64 = 0.0009;

    /// Options for a solid that is the whole model.
    pub fn new(bounds: pitcrew_geometry::Aabb, tolerance: f64) -> Self {
        Self {
            tolerance,
            primitive_tolerance: tolerance,
            max_vertices: 32,
            min_thickness: (0.0002 * bounds.diagonal()).min(tolerance / 2.0),
            bounding_planes: Plane::sides_of(bounds.grown(Self::REACH * bounds.diagonal())).to_vec(),
            fill_sealed: false,
            no_overlap: false,
            envelope: None,
            keep_outs: Vec::new(),
            only_below: None,
        }
    }
}

/// Covers the solid with convex shapes whose union stays within the tolerance of it.
///
/// Advances `progress` by the solid's triangle count in all.
pub fn decompose(solid: &Solid, options: &Options, progress: &Progress) -> Result<Vec<Shape>, Cancelled> {
    progress.check()?;
    let steps = solid.mesh().triangles.len() as u64;
    let mut fitter = Fitter { target: Target { solid, sealed: None }, options };
    let tight =
        options.only_below.is_none().then(|| Hull::thick(&solid.mesh().positions, options.min_thickness));
    if let Some(shape) = tight.as_ref().and_then(|tight| primitive::fit(&fitter, tight)) {
        progress.advance(steps);
        return Ok(vec![shape]);
    }
    // A solid with a small face missing is a sheet, but its inside is still solid.
    if options.fill_sealed || !solid.sources_with_sheets().is_empty() {
        fitter.target.sealed = Sealed::find(solid, options.tolerance, &options.keep_outs);
    }
    let mut whole = Piece::whole(&fitter.target);
    if let Some(plane) = options.only_below {
        [whole, _] = whole.split(plane, solid.rounding());
    }
    let leaves = cut::until_all_fit(&fitter, whole, progress, steps / 2)?;
    let groups = merge::fewest(&fitter, leaves, progress)?;
    let finish = if options.no_overlap { partition::matched } else { dissolve::all_it_can };
    let groups = finish(&fitter, groups, progress)?;
    let groups = match tight.and_then(|tight| sectors::fewer_than(groups.len(), &fitter, &tight)) {
        Some(sectors) if options.no_overlap => partition::matched(&fitter, sectors, progress)?,
        sectors => sectors.unwrap_or(groups),
    };
    let shapes = groups.into_par_iter().map(|group| group.into_shape(&fitter)).collect();
    progress.advance(steps - steps / 2);
    Ok(shapes)
}
