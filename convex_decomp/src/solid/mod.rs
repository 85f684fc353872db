//! The solid to be fitted, and the questions that fitting asks of it.

mod bvh;
mod facets;
mod field;
mod holes;
mod inside;
mod rims;
mod seams;
mod sheets;
mod surfaces;
mod triangle;

use std::sync::Arc;

use glam::DVec3;
use pitcrew_geometry::{Aabb, Mesh, Moments};

use crate::probe::Probe;
use crate::{Error, parallel};
use bvh::Bvh;
pub(crate) use facets::{Edge, Facets};
use field::Field;
pub(crate) use field::{Ball, Side};
pub use holes::Hole;
pub use rims::Rim;
use seams::Seams;
use sheets::open_edges;
use surfaces::Surfaces;
pub(crate) use triangle::Triangle;

/// A little above the rounding of a CAD file's `f32`s, as a share of the diagonal.
const ROUNDING: f64 = 5e-6;

/// The union of some meshes, ready for any number of fits.
///
/// Shells may overlap, touch, be cracked or be inside out. A sealed void counts as solid.
#[derive(Debug)]
pub struct Solid {
    mesh: Mesh,
    /// For each source mesh, the end of its run of triangles.
    source_ends: Vec<u32>,
    source_volumes: Vec<Moments>,
    /// For each triangle, whether it is part of a sheet, which has no inside.
    is_sheet: Vec<bool>,
    /// The slivers that close the hairline cracks in the shells that are solids.
    slivers: Option<Bvh>,
    /// The most that an empty ball can pass through a closed surface: by a hairline, or by rounding.
    play: f64,
    /// The edges that the slivers leave open.
    boundary_edges: Vec<[DVec3; 2]>,
    /// Boxes round the holes that they make, with room to spare.
    round_holes: Vec<Aabb>,
    bounds: Aabb,
    diagonal: f64,
    bvh: Bvh,
    field: Field,
    area: f64,
    pub(crate) facets: Facets,
    pub(crate) probe: Option<Probe>,
    whole: Option<Arc<Solid>>,
}

/// The triangle nearest to some point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub triangle: u32,
    pub distance: f64,
    squared: f64,
}

impl Nearest {
    #[inline]
    fn new(triangle: u32, squared: f64) -> Self {
        Self { triangle, distance: squared.sqrt(), squared }
    }
}

impl Solid {
    /// Takes [welded](pitcrew_geometry::weld) meshes. Shapes name them by their order here.
    pub fn new(sources: impl IntoIterator<Item = Mesh>) -> Result<Self, Error> {
        let (mut mesh, mut twins) = (Mesh::default(), Vec::new());
        let (mut source_ends, mut is_sheet) = (Vec::new(), Vec::new());
        let mut source_volumes = Vec::new();
        for mut source in sources {
            Self::check(&source)?;
            let surfaces = Surfaces::facing_out(&mut source);
            let first_half_edge = twins.len() as u32;
            twins.extend(surfaces.twins.iter().map(|twin| twin.map(|twin| first_half_edge + twin)));
            is_sheet.extend(surfaces.is_sheet);
            source_volumes.push(surfaces.volume);
            mesh.append(&source);
            source_ends.push(mesh.triangles.len() as u32);
        }
        let bounds = mesh.bounds();
        Self::check(&mesh)?;
        if (0..mesh.triangles.len()).all(|triangle| mesh.area_vector(triangle) == DVec3::ZERO) {
            return Err(Error::NoSurface);
        }
        let solid = (0..is_sheet.len() as u32).filter(|&triangle| !is_sheet[triangle as usize]);
        let Seams { slivers, width, open: boundary_edges } =
            Seams::close(open_edges(&mesh, &twins, solid), bounds.diagonal());
        let slivers = (!slivers.triangles.is_empty()).then(|| Bvh::new(&slivers));
        let (bvh, facets) = parallel::join(|| Bvh::new(&mesh), || Facets::find(&mesh, &twins));
        let round_holes = inside::round_holes(&boundary_edges, bounds.diagonal());
        let (diagonal, field) = (bounds.diagonal(), Field::default());
        let area = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle).length()).sum();
        Ok(Self {
            mesh,
            source_ends,
            source_volumes,
            is_sheet,
            slivers,
            play: width.max(ROUNDING * diagonal),
            boundary_edges,
            round_holes,
            bounds,
            diagonal,
            bvh,
            field,
            area,
            facets,
            probe: None,
            whole: None,
        })
    }

    /// From now on, a shape's error is how far from the solid a ball of this diameter can be when it touches the shape.
    /// The ball comes from outside, so shapes may fill all that it cannot reach.
    pub fn with_probe(self, diameter: Option<f64>) -> Self {
        Self { probe: diameter.filter(|&it| it > 0.0).map(|it| Probe::new(&self, it / 2.0)), ..self }
    }

    /// From now on, a shape's error is measured from a solid that this is a part of, with that one's probe.
    pub fn part_of(self, whole: Arc<Self>) -> Self {
        Self { whole: Some(whole), ..self }
    }

    /// What errors are measured from.
    pub(crate) fn whole(&self) -> &Self {
        self.whole.as_deref().unwrap_or(self)
    }

    /// Zero if it has none.
    pub(crate) fn probe_radius(&self) -> f64 {
        self.whole().probe.as_ref().map_or(0.0, |probe| probe.radius)
    }

    pub(crate) fn area(&self) -> f64 {
        self.area
    }

    /// Refuses numbers that welding and fitting cannot work with.
    pub(crate) fn check(mesh: &Mesh) -> Result<(), Error> {
        let diagonal = mesh.bounds().diagonal();
        if !mesh.positions.iter().all(|point| point.is_finite()) {
            Err(Error::NotFinite)
        } else if diagonal > 0.0 && !(1e-30..1e30).contains(&diagonal) {
            Err(Error::Size(diagonal))
        } else {
            Ok(())
        }
    }

    /// Every source's triangles, facing outward.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The box round it.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The volume of each source: voids are taken off, and sheets have none.
    pub fn source_volumes(&self) -> &[Moments] {
        &self.source_volumes
    }

    /// About `count` points spread evenly over the surface, each with its outward normal.
    pub fn surface_points(&self, count: usize) -> Vec<(DVec3, DVec3)> {
        let triangles: Vec<u32> = (0..self.mesh.triangles.len() as u32).collect();
        let points = crate::spread::over_triangles(&self.mesh, &triangles, count);
        points
            .into_iter()
            .map(|(point, triangle)| (point, self.mesh.area_vector(triangle as usize).normalize()))
            .collect()
    }

    /// The sources that hold a sheet, in order.
    pub fn sources_with_sheets(&self) -> Vec<usize> {
        let sheets = (0..).zip(&self.is_sheet).filter(|(_, is_sheet)| **is_sheet);
        let mut sources: Vec<usize> = sheets.map(|(triangle, _)| self.source_of(triangle)).collect();
        sources.dedup();
        sources
    }

    pub(crate) fn source_count(&self) -> usize {
        self.source_ends.len()
    }

    pub(crate) fn source_of(&self, triangle: u32) -> usize {
        self.source_ends.partition_point(|&end| end <= triangle)
    }

    /// Points this close to a plane are on it.
    pub(crate) fn rounding(&self) -> f64 {
        ROUNDING * self.diagonal
    }

    #[inline]
    pub(crate) fn triangle(&self, index: u32) -> Triangle {
        Triangle(self.mesh.triangle(index as usize))
    }

    #[inline]
    pub(crate) fn to_triangle(&self, point: DVec3, triangle: u32) -> Nearest {
        Nearest::new(triangle, self.triangle(triangle).distance_squared(point))
    }

    /// The search is quicker the nearer that the triangle `guess` is.
    pub(crate) fn nearest(&self, point: DVec3, guess: u32) -> Nearest {
        self.improve(point, self.to_triangle(point, guess), f64::INFINITY)
    }

    /// The nearest triangle, if it is within `reach`, or else the guess. A short reach saves time deep in a
    /// round part, where every triangle is about as near.
    pub(crate) fn improve(&self, point: DVec3, guess: Nearest, reach: f64) -> Nearest {
        let nearer = self.bvh.nearest(point, guess.squared.min(reach * reach), Some(guess.triangle));
        nearer.map_or(guess, |(triangle, squared)| Nearest::new(triangle, squared))
    }

    /// Like [`Solid::nearest`], but gives up beyond `reach`.
    pub(crate) fn nearest_within(&self, point: DVec3, guess: u32, reach: f64) -> Option<Nearest> {
        Some(self.improve(point, self.to_triangle(point, guess), reach)).filter(|near| near.distance <= reach)
    }

    /// To the nearest surface, from inside or out.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.nearest(point, 0).distance
    }

    /// Whether any surface is within `reach` of the point.
    pub fn is_near(&self, point: DVec3, reach: f64) -> bool {
        self.bvh.any_within(point, reach * reach).is_some()
    }

    /// Whether each point [is near](Solid::is_near). It is quickest when neighbours follow one another.
    pub fn is_near_all(&self, points: impl IntoIterator<Item = DVec3>, reach: f64) -> bool {
        let near = |last: u32, point| match self.triangle(last).distance_squared(point) < reach * reach {
            true => Some(last),
            false => self.bvh.any_within(point, reach * reach),
        };
        points.into_iter().try_fold(0, near).is_some()
    }

    /// Shows `visit` each triangle that may be within `reach` of the point, roughly the nearest first. It returns the new reach.
    pub(crate) fn visit_within(
        &self,
        point: DVec3,
        reach: f64,
        mut visit: impl FnMut(&Triangle, u32) -> f64,
    ) {
        self.bvh.around(point, reach * reach, |triangle, index| visit(triangle, index).powi(2));
    }

    /// How far a ray goes before it meets a surface, if that is under `reach`.
    pub fn first_hit(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<f64> {
        let mut first = None;
        self.bvh.cast(origin, direction, reach, |_, distance, _| *first.insert(distance));
        first
    }
}
