//! How far each point of the shapes' surfaces is from the solid.

use std::collections::BTreeMap;

use glam::DVec3;
use pitcrew_base::Progress;
use pitcrew_colliders::Shape;
use pitcrew_geometry::Mesh;
use rayon::prelude::*;

use crate::assembly::solid_of;
use crate::{FitError, HitboxSet};

/// No side of a triangle is longer than this share of the model's diagonal.
const FINENESS: f64 = 0.012;

/// For each of the set's shapes: its surface in small triangles, and how far into empty space each vertex is, in metres.
/// Under a probe, that is how far the probe is from the solid when it touches there.
pub fn error_map(set: &HitboxSet, progress: &Progress) -> Result<Vec<(Mesh, Vec<f64>)>, FitError> {
    let (solid, shapes) = (solid_of(&set.model)?, Vec::from_iter(set.shapes()));
    let radius = set.fit.probe.unwrap_or(0.0) / 2.0;
    progress.begin("measuring", shapes.len() as u64);
    let measure = |shape: &Shape| {
        progress.check()?;
        let mesh = divided(shape.hull.to_mesh(), FINENESS * set.model.bounds().diagonal());
        let mut normals = vec![DVec3::ZERO; mesh.positions.len()];
        for (index, triangle) in mesh.triangles.iter().enumerate() {
            triangle.iter().for_each(|&vertex| normals[vertex as usize] += mesh.area_vector(index));
        }
        let excess = |(point, normal): (&DVec3, DVec3)| {
            let centre = point + normal.normalize_or_zero() * radius;
            match solid.distance(centre) - radius {
                gap if gap > set.fit.resolution / 4.0 && !solid.contains(centre) => gap,
                _ => 0.0,
            }
        };
        let errors = mesh.positions.iter().zip(normals).map(excess).collect();
        progress.advance(1);
        Ok((mesh, errors))
    };
    shapes.into_par_iter().map(measure).collect()
}

/// Halves each triangle's longest side, until none is longer than `most`.
fn divided(Mesh { mut positions, triangles: mut pending }: Mesh, most: f64) -> Mesh {
    let (mut triangles, mut middles) = (Vec::new(), BTreeMap::new());
    while let Some([a, b, c]) = pending.pop() {
        let length = |[from, to, _]: [u32; 3]| positions[from as usize].distance(positions[to as usize]);
        let longest = |a, b| if length(a) < length(b) { b } else { a };
        let [a, b, c] = longest(longest([a, b, c], [b, c, a]), [c, a, b]);
        if length([a, b, c]) <= most {
            triangles.push([a, b, c]);
            continue;
        }
        let middle = *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
            positions.push(positions[a as usize].midpoint(positions[b as usize]));
            positions.len() as u32 - 1
        });
        pending.extend([[a, middle, c], [middle, b, c]]);
    }
    Mesh { positions, triangles }
}
