//! The outlines of a solid's flat faces.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::{Edge, Solid};

/// One closed outline of a flat face: its outer edge, or a hole in it.
#[derive(Clone, Debug)]
pub struct Rim {
    /// The face's, outward.
    pub normal: DVec3,
    /// Its vertices, in order.
    pub points: Vec<DVec3>,
}

impl Solid {
    /// Every outline with more than four vertices.
    pub fn rims(&self) -> Vec<Rim> {
        let edges =
            (0..self.facets.edges.len()).filter(|&edge| self.facets.edges[edge] != Edge::Flat).map(|edge| {
                let (facet, vertices) = (self.facets.of_triangle[edge / 3], self.mesh.triangles[edge / 3]);
                ((facet, vertices[edge % 3]), vertices[(edge + 1) % 3])
            });
        let mut next: FxHashMap<(u32, u32), u32> = edges.clone().collect();
        let mut rims = Vec::new();
        for ((facet, mut vertex), _) in edges {
            let mut points = Vec::new();
            while let Some(following) = next.remove(&(facet, vertex)) {
                points.push(self.mesh.positions[vertex as usize]);
                vertex = following;
            }
            if points.len() > 4 {
                rims.push(Rim { normal: self.facets.planes[facet as usize].normal, points });
            }
        }
        rims
    }
}
