//! Simplifies a mesh to a measured error, and shades it as the original was.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use meshopt::{SimplifyOptions, VertexDataAdapter};
use pitcrew_base::Mesh;
use pitcrew_cad::display::Primitive;
use pitcrew_convex_decomp::Solid;

/// Faces that meet at over about 35 degrees have a sharp edge between them.
const SMOOTH: f64 = 0.82;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Full,
    Middle,
    Far,
}

impl Detail {
    /// How far a surface may stray, as a share of its model's diagonal. The first is 0.1%, less room for
    /// quantising, and for what samples miss.
    pub fn error(self) -> f64 {
        [0.000_85, 0.004, 0.012][self as usize]
    }

    /// The side of a texture or a sticker, in pixels.
    pub fn pixels(self) -> usize {
        [256, 64, 32][self as usize]
    }
}

/// Fewer triangles over the same vertices. The simplifier's own error is only an estimate, so each try is measured.
pub(super) fn simplified(mesh: &Mesh, error: f64) -> Vec<[u32; 3]> {
    let centre = mesh.bounds().centre();
    let bytes: Vec<u8> = mesh
        .positions
        .iter()
        .flat_map(|&point| (point - centre).as_vec3().to_array())
        .flat_map(f32::to_ne_bytes)
        .collect();
    let (Ok(vertices), Ok(original)) = (VertexDataAdapter::new(&bytes, 12, 0), Solid::new([mesh.clone()]))
    else {
        return mesh.triangles.clone();
    };
    let attempt = |share: f64| {
        let indices = meshopt::simplify(
            mesh.triangles.as_flattened(),
            &vertices,
            0,
            (share * error) as f32,
            SimplifyOptions::ErrorAbsolute,
            None,
        );
        let triangles = indices.as_chunks::<3>().0.to_vec();
        if triangles == mesh.triangles {
            return Some(triangles);
        }
        let simple = Solid::new([Mesh::compact(&mesh.positions, triangles.iter().copied())]).ok()?;
        (stays_near(&simple, &original, error) && stays_near(&original, &simple, error)).then_some(triangles)
    };
    [1.0, 0.8, 0.64, 0.5, 0.4, 0.3, 0.2, 0.1, 0.03]
        .into_iter()
        .find_map(attempt)
        .unwrap_or_else(|| mesh.triangles.clone())
}

fn stays_near(these: &Solid, those: &Solid, error: f64) -> bool {
    let on_triangles = these
        .mesh()
        .all_corners()
        .flat_map(|[a, b, c]| [a, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0]);
    those.is_near_all(on_triangles, error)
        && those.is_near_all(these.surface_points(2000).into_iter().map(|(point, _)| point), error)
}

/// A welded mesh, smooth where it is round and sharp at its edges.
pub fn shaded(mesh: &Mesh) -> Primitive {
    let mut primitive = Primitive::default();
    add_shaded(&mut primitive, mesh, &mesh.triangles, None);
    primitive
}

/// Adds some triangles over a welded mesh's vertices. Each corner takes the normal that the whole mesh has on
/// that side of it, so a coarse cylinder is still round and a chamfer still sharp. With a `tile` length, a
/// texture is projected along the nearest axis.
pub(super) fn add_shaded(primitive: &mut Primitive, mesh: &Mesh, triangles: &[[u32; 3]], tile: Option<f64>) {
    let sides = sides_of_vertices(mesh);
    let mut known: BTreeMap<(u32, [i32; 3], usize), u32> = BTreeMap::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex as usize]);
        let Some(facing) = (b - a).cross(c - a).try_normalize() else { continue };
        let axis = tile.map_or(0, |_| facing.abs().max_position());
        let corners = triangle.map(|vertex| {
            let nearest =
                sides[vertex as usize].iter().copied().max_by(|a, b| a.dot(facing).total_cmp(&b.dot(facing)));
            let (point, normal) = (
                mesh.positions[vertex as usize],
                nearest.filter(|normal| normal.dot(facing) > 0.6).unwrap_or(facing),
            );
            *known.entry((vertex, (normal * 200.0).round().as_ivec3().to_array(), axis)).or_insert_with(
                || {
                    primitive.positions.push(point);
                    primitive.normals.push(normal);
                    primitive.uvs.extend(
                        tile.map(|tile| DVec2::new(point[[2, 0, 0][axis]], -point[[1, 2, 1][axis]]) / tile),
                    );
                    primitive.positions.len() as u32 - 1
                },
            )
        });
        primitive.triangles.push(corners);
    }
}

/// For each vertex, a normal for each smooth group of the faces round it.
fn sides_of_vertices(mesh: &Mesh) -> Vec<Vec<DVec3>> {
    let mut sides: Vec<Vec<DVec3>> = vec![Vec::new(); mesh.positions.len()];
    for (index, triangle) in mesh.triangles.iter().enumerate() {
        let area = mesh.area_vector(index);
        for &vertex in triangle.iter().filter(|_| area != DVec3::ZERO) {
            match sides[vertex as usize].iter_mut().find(|sum| sum.normalize().dot(area.normalize()) > SMOOTH)
            {
                Some(sum) => *sum += area,
                None => sides[vertex as usize].push(area),
            }
        }
    }
    sides.iter_mut().flatten().for_each(|sum| *sum = sum.normalize());
    sides
}
