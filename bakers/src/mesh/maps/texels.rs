//! What of a mesh lies under each pixel of a chart.

use glam::{Vec2, Vec3};
use pitcrew_cad::display::Primitive;

use super::charts::Chart;
use super::creases::{Crease, Creases};
use super::raster::{corners, cover};

#[derive(Clone, Copy)]
pub(super) struct Texel {
    pub position: Vec3,
    pub normal: Vec3,
    /// Its chart's.
    pub axes: [Vec3; 2],
    /// What it had before it was unwrapped.
    pub uv: Vec2,
    /// In metres to the nearest convex crease, and that one's bisector.
    pub ridge: (f32, Vec3),
    /// To the nearest concave one.
    pub valley: f32,
    /// The least of its barycentric coordinates. Of two triangles, it takes the one that it is further inside.
    inside: f32,
}

/// Row by row. `density` is in pixels a metre, and creases are looked for within `reach` metres.
pub(super) fn of(
    chart: &Chart,
    primitive: &Primitive,
    creases: &Creases,
    density: f32,
    reach: f32,
) -> Vec<Option<Texel>> {
    let size = chart.cell.map_or([0; 2], |cell| cell.size);
    let mut texels: Vec<Option<Texel>> = vec![None; size[0] * size[1]];
    for &triangle in &chart.triangles {
        let (points, normals) =
            (corners(primitive, triangle), triangle.map(|it| primitive.normals[it as usize].as_vec3()));
        let uvs = triangle.map(|it| primitive.uvs.get(it as usize).copied().unwrap_or_default().as_vec2());
        cover(points.map(|point| chart.pixel(point, density)), size, 0.6, |at, shares| {
            let inside = shares.min_element();
            if texels[at].is_none_or(|known| known.inside < inside) {
                let shares = shares.max(Vec3::ZERO) / shares.max(Vec3::ZERO).element_sum();
                let mixed = |[a, b, c]: [Vec3; 3]| a * shares.x + b * shares.y + c * shares.z;
                texels[at] = Some(Texel {
                    position: mixed(points),
                    normal: mixed(normals).normalize_or(Vec3::Y),
                    axes: chart.axes,
                    uv: uvs[0] * shares.x + uvs[1] * shares.y + uvs[2] * shares.z,
                    ridge: (f32::MAX, Vec3::ZERO),
                    valley: f32::MAX,
                    inside,
                });
            }
        });
    }
    for crease in chart.triangles.iter().flat_map(|&triangle| creases.round(primitive, triangle)) {
        let ([from, to], margin) =
            (crease.ends.map(|end| chart.pixel(end, density)), (reach * density).max(2.0));
        let (low, high) = ((from.min(to) - margin).as_uvec2(), (from.max(to) + margin + 1.0).as_uvec2());
        for row in texels.chunks_mut(size[0]).take(high.y as usize).skip(low.y as usize) {
            row.iter_mut()
                .take(high.x as usize)
                .skip(low.x as usize)
                .flatten()
                .for_each(|texel| texel.note(crease));
        }
    }
    texels
}

impl Texel {
    fn note(&mut self, Crease { ends: [from, to], bisector, is_convex }: Crease) {
        let along = ((self.position - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        match self.position.distance(from.lerp(to, along)) {
            distance if !is_convex => self.valley = self.valley.min(distance),
            distance if distance < self.ridge.0 => self.ridge = (distance, bisector),
            _ => {}
        }
    }
}
