//! Turns the triangle soup that CAD programs write into a connected mesh.

use glam::{DVec3, I64Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Mesh;

/// Open edges whose ends are this close, as a share of the diagonal, are one edge rounded two ways.
const SEAM: f64 = 1e-6;
/// A face's back may be this far from it, as a share of the diagonal. Text formats round to six digits or fewer.
const BACK: f64 = 1e-5;
/// A triangle this much longer than it is high has no area.
const NEEDLE: f64 = 1e9;

/// Joins vertices by position alone, and drops collapsed and surplus triangles and unused vertices.
///
/// Solids that touch come to share vertices; [`Topology`](crate::Topology) still tells them apart.
pub fn weld(mesh: &Mesh) -> Mesh {
    let mut first_at = FxHashMap::default();
    // Adding zero turns -0.0 into 0.0.
    let bits = |point: DVec3| (point + 0.0).to_array().map(|value| value.to_bits().rotate_left(32));
    let same_bits: Vec<u32> = (0..)
        .zip(&mesh.positions)
        .map(|(index, &point)| *first_at.entry(bits(point)).or_insert(index))
        .collect();
    let mut welded = one_sided(with_backs_joined(renumbered(mesh, &same_bits)));

    let mut balance = EdgeBalance::of(&welded);
    if balance.0.values().any(|&net| net != 0) {
        welded = renumbered(&welded, &across_seams(&welded, &balance));
        balance = EdgeBalance::of(&welded);
        welded = without_surplus(&welded, balance);
    }
    welded
}

fn renumbered(mesh: &Mesh, new_index: &[u32]) -> Mesh {
    let triangles = mesh.triangles.iter().map(|triangle| triangle.map(|index| new_index[index as usize]));
    Mesh::compact(&mesh.positions, triangles.filter(|[a, b, c]| a != b && b != c && c != a))
}

/// Gives faces that are back to back, but for rounding, the same vertices.
fn with_backs_joined(mesh: Mesh) -> Mesh {
    let near = first_within(&mesh, 0..mesh.positions.len() as u32, BACK);
    let mut new_index: Vec<u32> = (0..mesh.positions.len() as u32).collect();
    if near == new_index {
        return mesh;
    }
    let moved = |triangle: [u32; 3]| triangle.map(|index| near[index as usize]);
    let faces: FxHashSet<[u32; 3]> =
        mesh.triangles.iter().map(|&triangle| from_lowest(moved(triangle))).collect();
    let has_back = |&&triangle: &&[u32; 3]| {
        let [a, b, c] = moved(triangle);
        a != b && b != c && c != a && faces.contains(&back_of([a, b, c]))
    };
    for &index in mesh.triangles.iter().filter(has_back).flatten() {
        new_index[index as usize] = near[index as usize];
    }
    renumbered(&mesh, &new_index)
}

fn from_lowest([a, b, c]: [u32; 3]) -> [u32; 3] {
    [a, b, c].min([b, c, a]).min([c, a, b])
}

fn back_of([a, b, c]: [u32; 3]) -> [u32; 3] {
    from_lowest([c, b, a])
}

/// Some programs write every face twice, back to back, which encloses nothing. Keeps the first half of the copies.
fn one_sided(mesh: Mesh) -> Mesh {
    let faces = || mesh.triangles.iter().copied().map(from_lowest);
    // This settles nearly every mesh without a table.
    if !faces().next().map(back_of).is_some_and(|back| faces().any(|face| face == back)) {
        return mesh;
    }
    let mut copies: FxHashMap<[u32; 3], usize> = FxHashMap::default();
    faces().for_each(|face| *copies.entry(face).or_default() += 1);
    if faces().any(|face| copies.get(&back_of(face)) != copies.get(&face)) {
        return mesh;
    }
    let is_kept = |&triangle: &[u32; 3]| {
        let left = copies.entry(from_lowest(triangle).min(back_of(triangle))).or_default();
        left.checked_sub(1).map(|fewer| *left = fewer).is_some()
    };
    Mesh::compact(&mesh.positions, mesh.triangles.iter().copied().filter(is_kept))
}

/// For each edge, how many more triangles run along it from its lower vertex than from its higher.
struct EdgeBalance(FxHashMap<[u32; 2], i32>);

impl EdgeBalance {
    fn of(mesh: &Mesh) -> Self {
        let mut balance = Self(FxHashMap::default());
        mesh.triangles.iter().for_each(|&triangle| balance.add(triangle, 1));
        balance
    }

    fn edges([a, b, c]: [u32; 3]) -> [([u32; 2], i32); 3] {
        [[a, b], [b, c], [c, a]].map(|[from, to]| if from < to { ([from, to], 1) } else { ([to, from], -1) })
    }

    fn add(&mut self, triangle: [u32; 3], times: i32) {
        for (edge, direction) in Self::edges(triangle) {
            *self.0.entry(edge).or_default() += times * direction;
        }
    }

    /// Whether the mesh would have fewer unmatched edges without this triangle.
    fn is_better_without(&self, triangle: [u32; 3]) -> bool {
        Self::edges(triangle).iter().filter(|(edge, direction)| self.0[edge] * direction > 0).count() >= 2
    }
}

/// Maps each vertex on an open edge to the first such vertex within [`SEAM`] of it.
fn across_seams(mesh: &Mesh, balance: &EdgeBalance) -> Vec<u32> {
    let mut open: Vec<u32> =
        balance.0.iter().filter(|(_, net)| **net != 0).flat_map(|(edge, _)| *edge).collect();
    open.sort_unstable();
    open.dedup();
    first_within(mesh, open, SEAM)
}

/// Maps each of these vertices to the first of them within a share of the diagonal, and any other to itself.
fn first_within(mesh: &Mesh, vertices: impl IntoIterator<Item = u32>, share: f64) -> Vec<u32> {
    let bounds = mesh.bounds();
    let reach = share * bounds.diagonal();
    let cell_of = |point: DVec3| ((point - bounds.min) / (2.0 * reach)).floor().as_i64vec3();
    let mut kept: FxHashMap<I64Vec3, Vec<u32>> = FxHashMap::default();
    let mut new_index: Vec<u32> = (0..mesh.positions.len() as u32).collect();
    for index in vertices {
        let point = mesh.positions[index as usize];
        let near = crate::Aabb::of([point]).grown(reach).corners();
        let twin = (near.iter().filter_map(|&vertex| kept.get(&cell_of(vertex))).flatten())
            .find(|&&other| mesh.positions[other as usize].distance(point) <= reach);
        match twin {
            Some(&twin) => new_index[index as usize] = twin,
            None => kept.entry(cell_of(point)).or_default().push(index),
        }
    }
    new_index
}

/// Drops repeated and zero-area triangles, but not those that a closed surface needs: two solids may
/// share a face, and a needle may close a T-junction.
fn without_surplus(mesh: &Mesh, mut balance: EdgeBalance) -> Mesh {
    let mut seen = FxHashSet::default();
    let needed = mesh.triangles.iter().enumerate().filter_map(|(index, &triangle)| {
        let mut key = triangle;
        key.sort_unstable();
        let [a, b, c] = mesh.triangle(index);
        let longest_squared = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        let suspect = !seen.insert(key) || mesh.area_vector(index).length() * NEEDLE < longest_squared;
        if suspect && balance.is_better_without(triangle) {
            balance.add(triangle, -1);
            return None;
        }
        Some(triangle)
    });
    Mesh::compact(&mesh.positions, needed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Aabb;

    fn cube() -> Mesh {
        Mesh::cuboid(Aabb { min: DVec3::ZERO, max: DVec3::ONE })
    }

    #[test]
    fn a_soup_with_rounding_noise_becomes_one_cube() {
        let noisy =
            (0..).zip(cube().iter_triangles().flatten()).map(|(i, p)| p + 1e-8 * f64::from(i % 7)).collect();
        let soup =
            Mesh { positions: noisy, triangles: (0..12).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect() };
        let welded = weld(&soup);
        assert_eq!((welded.positions.len(), welded.triangles.len()), (8, 12));
    }

    #[test]
    fn only_a_mesh_that_is_two_sided_all_over_loses_its_backs() {
        let mut two_sided = cube();
        two_sided.triangles.extend(cube().triangles.iter().map(|&[a, b, c]| [b, a, c]));
        assert_eq!(weld(&two_sided), weld(&cube()));

        let mut with_solid = two_sided.clone();
        with_solid.append(&Mesh::cuboid(Aabb { min: DVec3::splat(2.0), max: DVec3::splat(3.0) }));
        assert_eq!(weld(&with_solid).triangles.len(), 36);
    }

    #[test]
    fn backs_that_differ_by_rounding_go_too() {
        let mut backs = cube().transformed(glam::DAffine3::from_translation(DVec3::new(3e-6, -2e-6, 1e-8)));
        backs.flip_all();
        let mut two_sided = cube();
        two_sided.append(&backs);
        assert_eq!(weld(&two_sided), weld(&cube()));
    }

    #[test]
    fn repeated_collapsed_and_needle_triangles_go() {
        let mut mesh = cube();
        mesh.positions.push(DVec3::new(0.5, 0.0, 0.0));
        mesh.triangles.extend([mesh.triangles[3], [0, 0, 1], [0, 8, 1]]);
        assert_eq!(weld(&mesh), weld(&cube()));
    }
}
