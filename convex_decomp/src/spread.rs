//! Evenly spread samples that depend on nothing but their number, so that every run takes the same ones.

use glam::DVec3;
use pitcrew_geometry::Mesh;

use crate::Hull;

/// Points that fill the unit cube evenly, however many are taken: Roberts's R3 sequence.
pub(crate) fn spread_point(index: usize) -> DVec3 {
    const STEP: DVec3 = DVec3::new(0.819_172_513_396_164_4, 0.671_043_606_703_789_2, 0.549_700_477_901_970_2);
    (STEP * (index + 1) as f64 + 0.5).fract()
}

/// Directions that cover the sphere evenly, and lie along no axis or diagonal.
pub(crate) fn spread_direction(index: usize) -> DVec3 {
    let point = spread_point(index);
    let (height, (sin, cos)) = (2.0 * point.x - 1.0, libm::sincos(std::f64::consts::TAU * point.y));
    let radius = (1.0 - height * height).sqrt();
    DVec3::new(radius * cos, height, radius * sin)
}

/// About `count` points spread by area over some of a mesh's triangles, each with the one that it is on.
pub(crate) fn over_triangles(mesh: &Mesh, triangles: &[u32], count: usize) -> Vec<(DVec3, u32)> {
    let area = |triangle: &u32| mesh.area_vector(*triangle as usize).length();
    let area_per_point = triangles.iter().map(area).sum::<f64>() / count as f64;
    let (mut points, mut owed) = (Vec::with_capacity(count), 0.5);
    for triangle in triangles {
        owed += area(triangle) / area_per_point;
        while owed >= 1.0 {
            owed -= 1.0;
            let DVec3 { x, y, .. } = spread_point(points.len());
            let (u, v) = if x + y > 1.0 { (1.0 - x, 1.0 - y) } else { (x, y) };
            let [a, b, c] = mesh.triangle(*triangle as usize);
            points.push((a + (b - a) * u + (c - a) * v, *triangle));
        }
    }
    points
}

/// About `count` points, spread evenly through the hull.
pub(crate) fn points_within(hull: &Hull, count: usize) -> Vec<DVec3> {
    let (centre, volume_per_point) = (hull.centre(), hull.volume() / count as f64);
    let (mut points, mut owed) = (Vec::with_capacity(count), 0.5);
    for [a, b, c] in hull.mesh().iter_triangles().map(|vertices| vertices.map(|vertex| vertex - centre)) {
        owed += a.cross(b).dot(c) / 6.0 / volume_per_point;
        while owed >= 1.0 && points.len() < count {
            owed -= 1.0;
            // The gaps between three sorted numbers are even barycentric weights.
            let mut cuts = spread_point(points.len()).to_array();
            cuts.sort_by(f64::total_cmp);
            points.push(centre + a * cuts[0] + b * (cuts[1] - cuts[0]) + c * (cuts[2] - cuts[1]));
        }
    }
    points
}
