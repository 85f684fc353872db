//! The solids that parts are modelled from.

use std::f64::consts::TAU;

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3};
use pitcrew_geometry::{Aabb, Mesh, weld};

pub(super) fn block(min: [f64; 3], max: [f64; 3]) -> Mesh {
    Mesh::cuboid(Aabb::of([min.into(), max.into()]))
}

/// A profile of radius and y, from bottom to top on the outside, turned about y.
pub(super) fn lathed(profile: &[[f64; 2]], sides: u32) -> Mesh {
    weld(&Mesh::lathe(profile, sides))
}

/// A cylinder along y, with its edges broken.
pub(super) fn rod(radius: f64, [from, to]: [f64; 2]) -> Mesh {
    let edge = 0.12 * radius.min(to - from);
    lathed(
        &[
            [0.0, from],
            [radius - edge, from],
            [radius, from + edge],
            [radius, to - edge],
            [radius - edge, to],
            [0.0, to],
        ],
        24,
    )
}

/// A hexagonal head that stands on a height.
pub(super) fn bolt(radius: f64, y: f64) -> Mesh {
    lathed(&[[0.0, y], [radius, y], [radius, y + 0.6 * radius], [0.0, y + 0.6 * radius]], 6)
}

pub(super) fn polar(radius: f64, turns: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(TAU * turns);
    DVec2::new(cos, sin) * radius
}

pub(super) fn circle(centre: DVec2, radius: f64) -> Vec<DVec2> {
    (0..20).map(|step| centre + polar(radius, f64::from(step) / 20.0)).collect()
}

/// Points given as shares of a half size.
pub(super) fn outline(half: [f64; 2], shares: &[[f64; 2]]) -> Vec<DVec2> {
    shares.iter().map(|&share| DVec2::from(share) * DVec2::from(half)).collect()
}

pub(super) fn rounded(half: [f64; 2], radius: f64) -> Vec<DVec2> {
    let corner = |step: u32| {
        polar(1.0, f64::from(step / 5) / 4.0 + 0.125).signum() * (DVec2::from(half) - radius)
            + polar(radius, f64::from(step - step / 5) / 16.0)
    };
    (0..20).map(corner).collect()
}

/// An outline and then its holes, in x and z, between two heights. Each may run either way.
pub(super) fn sheet(rings: &[Vec<DVec2>], levels: [f64; 2]) -> Mesh {
    let points = rings.concat();
    let count = points.len() as u32;
    let starts: Vec<usize> = (0..rings.len()).map(|ring| rings[..ring].iter().map(Vec::len).sum()).collect();
    let positions = levels
        .iter()
        .flat_map(|&y| points.iter().map(move |point| DVec3::new(point.x, y, point.y)))
        .collect();
    let mut mesh = Mesh { positions, triangles: Vec::new() };

    let flat: Vec<f64> = points.iter().flat_map(DVec2::to_array).collect();
    for &[a, b, c] in earcutr::earcut(&flat, &starts[1..], 2).unwrap_or_default().as_chunks::<3>().0 {
        let is_backward = (points[b] - points[a]).perp_dot(points[c] - points[a]) < 0.0;
        let [a, b, c] = if is_backward { [a, c, b] } else { [a, b, c] }.map(|corner| corner as u32);
        mesh.triangles.extend([[a, b, c], [count + a, count + c, count + b]]);
    }
    for (ring, start) in rings.iter().zip(starts) {
        let sides = || (0..ring.len()).map(|corner| [corner, (corner + 1) % ring.len()]);
        let is_forward = (sides().map(|[a, b]| ring[a].perp_dot(ring[b])).sum::<f64>() > 0.0) == (start == 0);
        for [a, b] in sides()
            .map(|[a, b]| if is_forward { [a, b] } else { [b, a] }.map(|corner| (start + corner) as u32))
        {
            mesh.triangles.extend([[b, a, count + a], [b, count + a, count + b]]);
        }
    }
    mesh
}

/// The same, with the outline in z and y, between two values of x.
pub(super) fn side_plate(rings: &[Vec<DVec2>], span: [f64; 2]) -> Mesh {
    sheet(rings, span).transformed(DAffine3::from_mat3(DMat3::from_cols(DVec3::Z, DVec3::X, DVec3::Y)))
}

pub(super) fn moved(mesh: &Mesh, by: [f64; 3]) -> Mesh {
    mesh.transformed(DAffine3::from_translation(by.into()))
}

/// Turns a mesh's y to a direction, and puts its origin at a point.
pub(super) fn aimed(mesh: &Mesh, direction: DVec3, at: DVec3) -> Mesh {
    let rotation = if direction.y < -0.999_999 {
        DQuat::from_xyzw(0.0, 0.0, 1.0, 0.0)
    } else {
        DQuat::from_rotation_arc(DVec3::Y, direction)
    };
    mesh.transformed(DAffine3::from_rotation_translation(rotation, at))
}

/// Copies spaced evenly about y, the first some turns on.
pub(super) fn around(mesh: &Mesh, count: u32, first: f64) -> Mesh {
    let rotation =
        |copy: u32| pitcrew_geometry::rotation(DVec3::Y, TAU * (first + f64::from(copy) / f64::from(count)));
    joined((0..count).map(|copy| mesh.transformed(DAffine3::from_quat(rotation(copy)))))
}

/// A mesh and its reflection along an axis.
pub(super) fn mirrored(mesh: Mesh, axis: DVec3) -> Mesh {
    joined([mesh.transformed(DAffine3::from_scale(1.0 - 2.0 * axis)), mesh])
}

/// A round lead through some points.
pub(super) fn wire(radius: f64, points: &[DVec3]) -> Mesh {
    let length = |ends: &[DVec3]| {
        let long = ends[0].distance(ends[1]);
        let capsule = lathed(&[[0.0, -radius], [radius, 0.0], [radius, long], [0.0, long + radius]], 12);
        aimed(&capsule, (ends[1] - ends[0]) / long, ends[0])
    };
    joined(points.windows(2).map(length))
}

pub(super) fn joined(meshes: impl IntoIterator<Item = Mesh>) -> Mesh {
    Mesh::from_iter(meshes)
}
