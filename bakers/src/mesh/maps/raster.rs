//! Triangles, and the pixels that they cover.

use glam::{Vec2, Vec3};
use pitcrew_cad::display::Primitive;

pub(super) fn corners(primitive: &Primitive, triangle: [u32; 3]) -> [Vec3; 3] {
    triangle.map(|vertex| primitive.positions[vertex as usize].as_vec3())
}

pub(super) fn triangles(primitive: &Primitive) -> impl Iterator<Item = [Vec3; 3]> {
    primitive.triangles.iter().map(|&triangle| corners(primitive, triangle))
}

/// Visits each pixel whose centre is in a triangle, or within about `margin` pixels of it. It is given the pixel's index,
/// and its barycentric coordinates.
pub(super) fn cover(
    [a, b, c]: [Vec2; 3],
    [width, height]: [usize; 2],
    margin: f32,
    mut visit: impl FnMut(usize, Vec3),
) {
    let (low, high) = (a.min(b).min(c) - margin + 0.5, a.max(b).max(c) + margin + 0.5);
    let (rows, area) = (low.y as usize..(high.y as usize).min(height), (b - a).perp_dot(c - a));
    if rows.is_empty() || low.x as usize == high.x as usize || area.abs() < 1e-9 {
        return;
    }
    let [across, down] =
        [Vec3::new(b.y - c.y, c.y - a.y, a.y - b.y), Vec3::new(c.x - b.x, a.x - c.x, b.x - a.x)]
            .map(|it| it / area);
    let slack = margin * (across.abs() + down.abs());
    for y in rows {
        let first = Vec3::X + across * (0.5 - a.x) + down * (y as f32 + 0.5 - a.y);
        // Each edge bounds the row on one side.
        let crossings = -(first + slack) / across + 1.0;
        let from = Vec3::select(across.cmpgt(Vec3::ZERO), crossings, Vec3::ZERO).max_element().max(low.x);
        let to = Vec3::select(across.cmplt(Vec3::ZERO), crossings, Vec3::MAX).min_element().min(high.x);
        (from as usize..(to as usize).min(width))
            .for_each(|x| visit(y * width + x, first + across * x as f32));
    }
}
