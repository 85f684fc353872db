//! Cuts a mesh in two at a plane, and closes both halves.

use glam::{DVec2, DVec3};
use pitcrew_geometry::{Mesh, weld};

use crate::polygon::open_loops;

/// The halves below and above the plane through `point`. Either may be empty.
pub fn slice(mesh: &Mesh, point: DVec3, normal: DVec3) -> [Mesh; 2] {
    [normal, -normal].map(|normal| {
        let open = weld(&below(mesh, point, normal));
        let mut closed = open.clone();
        closed.triangles.extend(cap(&open, point, normal));
        closed
    })
}

fn rounding(mesh: &Mesh) -> f64 {
    1e-6 * mesh.bounds().diagonal()
}

fn below(mesh: &Mesh, point: DVec3, normal: DVec3) -> Mesh {
    let rounding = rounding(mesh);
    let height = |vertex: DVec3| {
        Some((vertex - point).dot(normal)).filter(|height| height.abs() > rounding).unwrap_or(0.0)
    };
    let mut half = Mesh::default();
    // A face that lies in the plane is left out, and comes back as part of the cap.
    for vertices in
        mesh.iter_triangles().filter(|vertices| vertices.iter().any(|&vertex| height(vertex) < 0.0))
    {
        let first = half.positions.len() as u32;
        for (from, to) in [0, 1, 2].map(|side| (vertices[side], vertices[(side + 1) % 3])) {
            half.positions.extend((height(from) <= 0.0).then_some(from));
            if height(from) * height(to) < 0.0 {
                let (low, high) = if height(from) < 0.0 { (from, to) } else { (to, from) };
                half.positions.push(low.lerp(high, height(low) / (height(low) - height(high))));
            }
        }
        half.triangles.extend((first + 2..half.positions.len() as u32).map(|last| [first, last - 1, last]));
    }
    half
}

/// Triangles that fill the open loops which lie in the plane, facing along `normal`.
fn cap(mesh: &Mesh, point: DVec3, normal: DVec3) -> Vec<[u32; 3]> {
    let (across, up) = normal.any_orthonormal_pair();
    let up = up * across.cross(up).dot(normal).signum();
    let flat = |index: u32| {
        DVec2::new(across.dot(mesh.positions[index as usize]), up.dot(mesh.positions[index as usize]))
    };
    let edges = |ring: &[u32]| {
        (0..ring.len()).map(|i| (flat(ring[i]), flat(ring[(i + 1) % ring.len()]))).collect::<Vec<_>>()
    };
    let area = |ring: &[u32]| edges(ring).iter().map(|(a, b)| a.perp_dot(*b)).sum::<f64>();
    let holds = |ring: &[u32], at: DVec2| {
        let crossings = edges(ring).into_iter().filter(|(a, b)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
        });
        crossings.count() % 2 == 1
    };

    let (mut outers, mut holes): (Vec<_>, Vec<_>) =
        rings(mesh, point, normal).into_iter().partition(|ring| area(ring) > 0.0);
    outers.sort_by(|a, b| area(a).total_cmp(&area(b)));
    let mut triangles = Vec::new();
    for outer in outers {
        let (mut vertices, mut hole_starts) = (outer.clone(), Vec::new());
        for hole in holes.extract_if(.., |hole| holds(&outer, flat(hole[0]))) {
            hole_starts.push(vertices.len());
            vertices.extend(hole);
        }
        let coordinates: Vec<f64> = vertices.iter().flat_map(|&vertex| flat(vertex).to_array()).collect();
        for ear in earcutr::earcut(&coordinates, &hole_starts, 2).unwrap_or_default().as_chunks::<3>().0 {
            let [a, b, c] = ear.map(|vertex| vertices[vertex]);
            triangles.push(if area(&[a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] });
        }
    }
    triangles
}

/// The open edges in the plane, joined into loops that run the other way.
fn rings(mesh: &Mesh, point: DVec3, normal: DVec3) -> Vec<Vec<u32>> {
    let reach = 4.0 * rounding(mesh);
    open_loops(mesh, |vertex| (vertex - point).dot(normal).abs() <= reach)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_of_a_tube_keep_its_bore_and_its_volume() {
        let tube = weld(&Mesh::lathe(&[[1.0, 0.0], [2.0, 0.0], [2.0, 4.0], [1.0, 4.0], [1.0, 0.0]], 12));
        for (point, normal, share) in [
            (DVec3::Y, DVec3::Y, 0.25),
            (DVec3::Y * 2.0, DVec3::new(0.36, 0.8, 0.48), 0.5),
            (DVec3::ZERO, DVec3::X, 0.5),
        ] {
            let [below, above] = slice(&tube, point, normal).map(|half| half.volume() / tube.volume());
            assert!(
                (below - share).abs() < 1e-9 && (below + above - 1.0).abs() < 1e-9,
                "{below} and {above}"
            );
        }
    }
}
