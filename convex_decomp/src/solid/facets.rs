//! Recovers a CAD model's flat faces and sharp edges from its triangles.

use glam::DVec3;
use pitcrew_geometry::Mesh;

use crate::Plane;

/// Triangles whose normals' dot product is above this (about 0.25 degrees apart) are in one plane.
const COPLANAR: f64 = 0.99999;

#[derive(Debug)]
pub(crate) struct Facets {
    /// For each triangle, its flat face.
    pub of_triangle: Vec<u32>,
    /// For each flat face. The normal is zero where the face has no area.
    pub planes: Vec<Plane>,
    /// For each half-edge.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edge {
    /// Inside a flat face.
    Flat,
    Convex,
    /// With the flat face on its other side.
    Concave(u32),
    /// No triangle is on its other side.
    Open,
}

impl Facets {
    pub fn find(mesh: &Mesh, twins: &[Option<u32>]) -> Self {
        let area_vectors: Vec<DVec3> =
            (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle)).collect();
        let normals: Vec<DVec3> = area_vectors.iter().map(|vector| vector.normalize_or_zero()).collect();

        let mut of_triangle = vec![u32::MAX; normals.len()];
        let (mut planes, mut pending) = (Vec::new(), Vec::new());
        for seed in 0..normals.len() {
            if of_triangle[seed] != u32::MAX {
                continue;
            }
            let facet = planes.len() as u32;
            let (mut direction, mut moment, mut area) = (DVec3::ZERO, DVec3::ZERO, 0.0);
            of_triangle[seed] = facet;
            pending.push(seed);
            while let Some(triangle) = pending.pop() {
                let weight = area_vectors[triangle].length();
                direction += area_vectors[triangle];
                moment += mesh.triangle(triangle).into_iter().sum::<DVec3>() / 3.0 * weight;
                area += weight;
                for next in twins[3 * triangle..][..3].iter().flatten().map(|&twin| twin as usize / 3) {
                    if of_triangle[next] == u32::MAX && normals[next].dot(normals[seed]) > COPLANAR {
                        of_triangle[next] = facet;
                        pending.push(next);
                    }
                }
            }
            planes.push(Plane::through(moment / area.max(f64::MIN_POSITIVE), direction.normalize_or_zero()));
        }

        let classify = |(half_edge, twin): (usize, &Option<u32>)| {
            let Some(twin) = twin else { return Edge::Open };
            let (here, there) = (half_edge / 3, *twin as usize / 3);
            let vertices = mesh.triangle(here);
            let along = vertices[(half_edge + 1) % 3] - vertices[half_edge % 3];
            let cosine = normals[here].dot(normals[there]);
            if of_triangle[here] == of_triangle[there] {
                Edge::Flat
            } else if normals[here].cross(normals[there]).dot(along) < 0.0 && cosine > -COPLANAR {
                Edge::Concave(of_triangle[there])
            } else {
                Edge::Convex
            }
        };
        let edges = twins.iter().enumerate().map(classify).collect();
        Self { of_triangle, planes, edges }
    }
}
