//! The part of the solid inside one convex cell.
//!
//! A cut is never capped. The hull of a piece is that of its clipped surface and of the cell's vertices
//! that lie inside the solid, so only convex polygons are ever clipped, and open meshes work like closed ones.

use glam::DVec3;
use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;

use crate::Plane;
use crate::cell::Cell;
use crate::solid::Edge;
use crate::target::Target;

#[derive(Clone, Debug)]
pub(crate) struct Clipped {
    pub cell: Cell,
    /// The cuts that made the cell, facing out.
    pub walls: Vec<Plane>,
    /// The vertices of the polygons.
    pub points: Vec<DVec3>,
    /// The vertices of every polygon, one polygon after another.
    half_edges: Vec<HalfEdge>,
    /// For each polygon, the end of its vertices and the solid's triangle that it came from.
    polygons: Vec<(u32, Option<u32>)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfEdge {
    pub point: u32,
    /// The edge from here to the next vertex. Cuts leave open edges.
    pub edge: Edge,
}

#[derive(Clone, Copy)]
pub(crate) struct Polygon<'a> {
    pub half_edges: &'a [HalfEdge],
    /// `None` on the surface of sealed space.
    pub triangle: Option<u32>,
}

impl<'a> Polygon<'a> {
    /// Each vertex, and the point that follows it.
    pub fn edges(self) -> impl Iterator<Item = (HalfEdge, u32)> + 'a {
        let following = self.half_edges[1..].iter().chain(&self.half_edges[..1]);
        self.half_edges.iter().zip(following).map(|(half_edge, next)| (*half_edge, next.point))
    }

    pub fn area_vector(self, points: &[DVec3]) -> DVec3 {
        let at = |half_edge: &HalfEdge| {
            points[half_edge.point as usize] - points[self.half_edges[0].point as usize]
        };
        self.half_edges[1..].windows(2).map(|pair| at(&pair[0]).cross(at(&pair[1]))).sum::<DVec3>() / 2.0
    }
}

impl Clipped {
    pub fn whole(target: &Target) -> Self {
        let (solid, bounds) = (target.solid, target.solid.bounds());
        let mut piece = Self::empty(Cell::cuboid(bounds.grown(0.01 * bounds.diagonal())), Vec::new());
        piece.add(solid.mesh(), |half_edge| solid.facets.edges[half_edge], Some);
        for aabb in target.sealed.iter().flat_map(|sealed| sealed.boxes()) {
            let aabb =
                pitcrew_geometry::Aabb { min: aabb.min.max(bounds.min), max: aabb.max.min(bounds.max) };
            piece.add(&Mesh::cuboid(aabb), |_| Edge::Convex, |_| None);
        }
        piece
    }

    fn empty(cell: Cell, walls: Vec<Plane>) -> Self {
        Self { cell, walls, points: Vec::new(), half_edges: Vec::new(), polygons: Vec::new() }
    }

    fn add(&mut self, mesh: &Mesh, edge: impl Fn(usize) -> Edge, origin: impl Fn(u32) -> Option<u32>) {
        let first = self.points.len() as u32;
        self.points.extend(&mesh.positions);
        for (index, triangle) in mesh.triangles.iter().enumerate() {
            self.half_edges
                .extend((0..3).map(|i| HalfEdge { point: first + triangle[i], edge: edge(3 * index + i) }));
            self.polygons.push((self.half_edges.len() as u32, origin(index as u32)));
        }
    }

    pub fn polygons(&self) -> impl Iterator<Item = Polygon<'_>> {
        self.polygons.iter().scan(0, |start, &(end, triangle)| {
            let start = std::mem::replace(start, end);
            Some(Polygon { half_edges: &self.half_edges[start as usize..end as usize], triangle })
        })
    }

    /// Points whose hull is this piece's. There are none when it holds none of the solid.
    pub fn extremes(&self, target: &Target) -> Vec<DVec3> {
        let surface = self.points.iter().copied();
        surface
            .chain(target.vertices_within(&self.cell))
            .chain(target.hole_crossings_on(&self.cell))
            .collect()
    }

    /// The pieces below and above the plane. Vertices within `rounding` of it count as on it, and a
    /// polygon that lies in it goes to the side that holds its inside.
    pub fn split(&self, plane: Plane, rounding: f64) -> [Self; 2] {
        let snapped = |height: f64| if height.abs() <= rounding { 0.0 } else { height };
        let heights: Vec<f64> = self.points.iter().map(|&point| snapped(plane.height(point))).collect();
        let mut halves = [(plane, 1.0), (plane.flipped(), -1.0)].map(|(plane, sign)| Half {
            piece: Self::empty(
                self.cell.clipped(plane, 1e-3 * rounding),
                [&self.walls[..], &[plane]].concat(),
            ),
            source: &self.points,
            heights: &heights,
            sign,
            kept: vec![u32::MAX; self.points.len()],
            crossings: FxHashMap::default(),
        });
        for polygon in self.polygons() {
            let levels = polygon.half_edges.iter().map(|half_edge| heights[half_edge.point as usize]);
            let (below, above) =
                levels.fold((false, false), |(below, above), h| (below | (h < 0.0), above | (h > 0.0)));
            let lies_on_lower =
                !below && !above && polygon.area_vector(&self.points).dot(plane.normal) >= 0.0;
            if below || lies_on_lower {
                halves[0].add(polygon);
            }
            if above || !(below || lies_on_lower) {
                halves[1].add(polygon);
            }
        }
        halves.map(|half| half.piece)
    }
}

/// One side of a cut, being built.
struct Half<'a> {
    piece: Clipped,
    source: &'a [DVec3],
    heights: &'a [f64],
    /// This side is where `sign * height` is not above zero.
    sign: f64,
    /// For each source point, its index here.
    kept: Vec<u32>,
    crossings: FxHashMap<[u32; 2], u32>,
}

impl Half<'_> {
    fn add(&mut self, polygon: Polygon) {
        for (half_edge, next) in polygon.edges() {
            let [here, there] = [half_edge.point, next].map(|point| self.sign * self.heights[point as usize]);
            if here <= 0.0 {
                let edge = if here == 0.0 && there >= 0.0 { Edge::Open } else { half_edge.edge };
                let point = self.keep(half_edge.point);
                self.piece.half_edges.push(HalfEdge { point, edge });
            }
            if here * there < 0.0 {
                let point = self.crossing([half_edge.point.min(next), half_edge.point.max(next)]);
                self.piece
                    .half_edges
                    .push(HalfEdge { point, edge: if here < 0.0 { Edge::Open } else { half_edge.edge } });
            }
        }
        self.piece.polygons.push((self.piece.half_edges.len() as u32, polygon.triangle));
    }

    fn keep(&mut self, point: u32) -> u32 {
        let index = &mut self.kept[point as usize];
        if *index == u32::MAX {
            *index = self.piece.points.len() as u32;
            self.piece.points.push(self.source[point as usize]);
        }
        *index
    }

    fn crossing(&mut self, ends: [u32; 2]) -> u32 {
        *self.crossings.entry(ends).or_insert_with(|| {
            let [(a, height_a), (b, height_b)] =
                ends.map(|end| (self.source[end as usize], self.heights[end as usize]));
            self.piece.points.push(a + (b - a) * (height_a / (height_a - height_b)));
            self.piece.points.len() as u32 - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Hull;
    use crate::solid::Solid;

    fn volumes(mesh: Mesh, plane: Plane) -> [f64; 2] {
        let solid = Solid::new([mesh]).unwrap();
        let target = Target { solid: &solid, sealed: None };
        let halves = Clipped::whole(&target).split(plane, solid.rounding());
        halves.map(|half| Hull::of(&half.extremes(&target)).map_or(0.0, |hull| hull.volume()))
    }

    /// CoACD#110.
    #[test]
    fn a_cut_close_to_a_vertex_loses_no_volume() {
        let octahedron = pitcrew_geometry::weld(&Mesh::lathe(&[[0.0, -1.0], [1.0, 0.0], [0.0, 1.0]], 4));
        for offset in (0..=24).map(|step| libm::exp10(-9.0 + f64::from(step) / 4.0)) {
            for (vertex, normal) in
                [(DVec3::Y, DVec3::Y), (DVec3::X, DVec3::Y), (DVec3::X, DVec3::new(0.36, 0.8, 0.48))]
            {
                let [below, above] =
                    volumes(octahedron.clone(), Plane::through(vertex, normal).raised(-offset));
                assert!(
                    (below + above - 4.0 / 3.0).abs() < 2e-5,
                    "{below} + {above} at an offset of {offset}"
                );
            }
        }
    }

    /// parry#215.
    #[test]
    fn a_cut_across_a_quads_diagonal_halves_it() {
        let positions = vec![DVec3::ZERO, DVec3::X, DVec3::X + DVec3::Y, DVec3::Y];
        let solid = Solid::new([Mesh { positions, triangles: vec![[0, 1, 2], [0, 2, 3]] }]).unwrap();
        let whole = Clipped::whole(&Target { solid: &solid, sealed: None });
        for half in whole.split(Plane::through(DVec3::splat(0.5), DVec3::X), 1e-9) {
            assert_eq!(half.polygons().map(|polygon| polygon.area_vector(&half.points).z).sum::<f64>(), 0.5);
        }
    }

    #[test]
    fn a_piece_from_deep_in_the_solid_has_its_cells_vertices() {
        let cube = |half: f64| pitcrew_geometry::Aabb { min: DVec3::splat(-half), max: DVec3::splat(half) };
        let solid = Solid::new([Mesh::cuboid(cube(2.0))]).unwrap();
        let target = Target { solid: &solid, sealed: None };
        let keep_below = |piece: Clipped, side| piece.split(side, 1e-9)[0].clone();
        let core = Plane::sides_of(cube(1.0)).into_iter().fold(Clipped::whole(&target), keep_below);
        assert!(core.points.is_empty());
        assert!((Hull::of(&core.extremes(&target)).unwrap().volume() - 8.0).abs() < 1e-9);
    }
}
