//! Vertex normals for a mesh that has none.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use pitcrew_geometry::Mesh;

use pitcrew_cad::display::Primitive;

/// Faces that meet at over about 35 degrees have a sharp edge between them.
const SMOOTH: f64 = 0.82;

/// A welded mesh, smooth where it is round and sharp at its edges.
pub fn shaded(mesh: &Mesh) -> Primitive {
    let mut primitive = Primitive::default();
    add_shaded(&mut primitive, mesh, &mesh.triangles, None);
    primitive
}

/// Adds some triangles over a welded mesh's vertices. Each corner takes the normal that the whole mesh has on
/// that side of it, so a coarse cylinder is still round and a chamfer still sharp. With a `tile` length, a
/// texture is projected along the nearest axis.
pub fn add_shaded(primitive: &mut Primitive, mesh: &Mesh, triangles: &[[u32; 3]], tile: Option<f64>) {
    let uv = |vertex: u32, axis: usize| {
        let point = mesh.positions[vertex as usize];
        Some(DVec2::new(point[[2, 0, 0][axis]], -point[[1, 2, 1][axis]]) / tile?)
    };
    add(primitive, mesh, triangles, tile.is_some(), uv);
}

/// The same, with a UV for each vertex.
pub fn add_mapped(primitive: &mut Primitive, mesh: &Mesh, triangles: &[[u32; 3]], uvs: &[DVec2]) {
    add(primitive, mesh, triangles, false, |vertex, _| Some(uvs[vertex as usize]));
}

/// If it `is_projected`, `uv` is given the axis that a triangle faces along.
fn add(
    primitive: &mut Primitive,
    mesh: &Mesh,
    triangles: &[[u32; 3]],
    is_projected: bool,
    uv: impl Fn(u32, usize) -> Option<DVec2>,
) {
    let sides = sides_of_vertices(mesh);
    let mut known: BTreeMap<(u32, [i32; 3], usize), u32> = BTreeMap::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
        let Some(facing) = (b - a).cross(c - a).try_normalize() else { continue };
        let axis = if is_projected { facing.abs().max_position() } else { 0 };
        let vertices = triangle.map(|vertex| {
            let nearest =
                sides[vertex as usize].iter().copied().max_by(|a, b| a.dot(facing).total_cmp(&b.dot(facing)));
            let normal = nearest.filter(|normal| normal.dot(facing) > 0.6).unwrap_or(facing);
            let key = (vertex, (normal * 200.0).round().as_ivec3().to_array(), axis);
            *known.entry(key).or_insert_with(|| {
                primitive.positions.push(mesh.positions[vertex as usize]);
                primitive.normals.push(normal);
                primitive.uvs.extend(uv(vertex, axis));
                primitive.positions.len() as u32 - 1
            })
        });
        primitive.triangles.push(vertices);
    }
}

/// For each vertex, a normal for each smooth group of the faces round it.
fn sides_of_vertices(mesh: &Mesh) -> Vec<Vec<DVec3>> {
    let mut sides: Vec<Vec<DVec3>> = vec![Vec::new(); mesh.positions.len()];
    for (index, triangle) in mesh.triangles.iter().enumerate() {
        let area = mesh.area_vector(index);
        for &vertex in triangle.iter().filter(|_| area != DVec3::ZERO) {
            let sums = &mut sides[vertex as usize];
            match sums.iter_mut().find(|sum| sum.normalize().dot(area.normalize()) > SMOOTH) {
                Some(sum) => *sum += area,
                None => sums.push(area),
            }
        }
    }
    sides.iter_mut().flatten().for_each(|sum| *sum = sum.normalize());
    sides
}
