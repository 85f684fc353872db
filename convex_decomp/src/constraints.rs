//! What the shapes of one fit must satisfy.

use crate::envelope::Envelope;
use crate::keep_out::KeepOut;
use crate::plane::Plane;

/// A box has this many vertices, so no lower cap could always be met.
pub(crate) const FEWEST_VERTICES: usize = 8;
/// A box that is held inside slanting cuts has more, however small it is.
pub(crate) const FEWEST_VERTICES_APART: usize = 16;

/// What the shapes must satisfy. Lengths are in the solid's units.
#[derive(Clone, Debug)]
pub struct Constraints {
    /// The furthest that a shape's surface may be from the solid.
    pub tolerance: f64,
    /// A solid within this of a box or a cylinder becomes one. At most `tolerance`.
    pub primitive_tolerance: f64,
    /// The most vertices that a hull may have; at least 8.
    pub max_vertices: usize,
    /// Flatter hulls are thickened to this.
    pub min_thickness: f64,
    /// Planes that no shape passes. The solid must be `min_thickness` inside each.
    pub bounding_planes: Vec<Plane>,
    /// Treat empty space that is walled in, to within gaps about as wide as the tolerance, as solid.
    pub fill_sealed: bool,
    /// Shapes only touch, and share whole faces where they can. It needs 16 vertices or more.
    pub no_overlap: bool,
    /// The deepest that the solid's surface may be in a shape. Each shape is then also within the tolerance of what it holds.
    pub crevice: Option<f64>,
    /// The most empty space that a shape may hold.
    pub max_empty_volume: Option<f64>,
    /// It is one of many fits in a search, so it tries less hard to save a shape where the envelope makes that slow.
    pub is_trial: bool,
    /// For a rotor, the cylinders that its shapes stay inside.
    pub envelope: Option<Envelope>,
    /// None may have [the solid in it](KeepOut::solid_point_in).
    pub keep_outs: Vec<KeepOut>,
    /// Another shape covers what is above both of these planes, which face each other.
    pub covered_between: Option<[Plane; 2]>,
}

impl Constraints {
    /// How far bounding planes stand off, as a share of a diagonal: just under the 0.1% promised, to allow
    /// for rounding.
    pub const REACH: f64 = 0.0009;

    /// Whether it limits what a shape holds, and not only where its surface is.
    pub(crate) fn bounds_empty_space(&self) -> bool {
        self.crevice.is_some() || self.max_empty_volume.is_some()
    }

    /// For a solid that is the whole model.
    pub fn new(bounds: pitcrew_geometry::Aabb, tolerance: f64) -> Self {
        Self {
            tolerance,
            primitive_tolerance: tolerance,
            max_vertices: 32,
            min_thickness: (0.0002 * bounds.diagonal()).min(tolerance / 2.0),
            bounding_planes: Plane::sides_of(bounds.grown(Self::REACH * bounds.diagonal())).to_vec(),
            fill_sealed: false,
            no_overlap: false,
            crevice: None,
            max_empty_volume: None,
            is_trial: false,
            envelope: None,
            keep_outs: Vec::new(),
            covered_between: None,
        }
    }
}
