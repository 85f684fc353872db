//! Finds the separate surfaces of a welded mesh, and makes each face one way.

use std::f64::consts::TAU;

use crate::{Aabb, Mesh};

/// How far, in radians, each face is taken to lean into its own solid, so that two faces that lie
/// against each other sort the same way whatever their rounding.
const LEAN: f64 = 1e-3;

/// A connected surface.
#[derive(Clone, Debug)]
pub struct Shell {
    /// Indices into the mesh's.
    pub triangles: Vec<u32>,
    /// Every edge has a twin.
    pub closed: bool,
}

/// How a mesh's triangles join. Half-edge `3 * t + i` runs from vertex `i` of triangle `t` to the next.
#[derive(Clone, Debug)]
pub struct Topology {
    /// The half-edge that runs the other way on the same solid.
    pub twins: Vec<Option<u32>>,
    /// In the order of their first triangles.
    pub shells: Vec<Shell>,
}

impl Topology {
    /// As [`Self::orient`], and drops each shell that is only the back of another.
    pub fn repair(mesh: &mut Mesh) -> Self {
        let topology = Self::orient(mesh);
        let backs = backs(mesh, &topology.shells);
        if !backs.contains(&true) {
            return topology;
        }
        let fronts = topology.shells.into_iter().zip(backs).filter(|(_, is_back)| !is_back);
        let mut kept = Vec::from_iter(fronts.flat_map(|(shell, _)| shell.triangles));
        kept.sort_unstable();
        *mesh = mesh.subset(&kept);
        Self::orient(mesh)
    }

    /// Flips the triangles that disagree with their neighbours, and the whole mesh if it is inside out.
    /// Solids that only touch, along an edge or a face, stay separate shells.
    pub fn orient(mesh: &mut Mesh) -> Self {
        let mut edges = Edges::of(mesh);
        let mut flipped = agree_with_neighbours(mesh, &edges);
        if mesh.volume() < 0.0 {
            mesh.flip_all();
            flipped = true;
        }
        if flipped {
            edges = Edges::of(mesh);
        }
        let mut twins = vec![None; 3 * mesh.triangles.len()];
        for fan in edges.fans() {
            pair_fan(mesh, fan, &mut twins);
        }
        let shells = flood(&twins, |_, _| {})
            .into_iter()
            .map(|triangles| {
                let closed =
                    triangles.iter().all(|&t| twins[3 * t as usize..][..3].iter().all(Option::is_some));
                Shell { triangles, closed }
            })
            .collect();
        Self { twins, shells }
    }
}

/// Which shells are only the back of another: they face the other way, and differ from it by no more than rounding.
fn backs(mesh: &Mesh, shells: &[Shell]) -> Vec<bool> {
    /// Shares of a shell's diagonal, and of its largest coordinate.
    const ROUNDING: [f64; 2] = [2e-4, 2e-5];
    let mut is_back = vec![false; shells.len()];
    if shells.len() < 2 {
        return is_back;
    }
    let measure = |(index, shell): (usize, &Shell)| {
        let triangles = || shell.triangles.iter().map(|&triangle| mesh.triangle(triangle as usize));
        let bounds = Aabb::of(triangles().flatten());
        let cones = triangles()
            .map(|vertices| vertices.map(|it| it - bounds.centre()))
            .map(|[a, b, c]| a.dot(b.cross(c)));
        (index, bounds, cones.sum::<f64>())
    };
    let has_volume =
        |(_, bounds, volume): &(usize, Aabb, f64)| volume.abs() > 1e-6 * bounds.diagonal().powi(3);
    let measured = shells.iter().enumerate().map(measure).filter(has_volume);
    let (mut outward, inward): (Vec<_>, Vec<_>) = measured.partition(|(.., volume)| *volume > 0.0);
    outward.sort_by(|a, b| a.1.min.x.total_cmp(&b.1.min.x));
    for (index, bounds, volume) in inward {
        let reach = ROUNDING[0] * bounds.diagonal()
            + ROUNDING[1] * bounds.min.abs().max(bounds.max.abs()).max_element();
        let first = outward.partition_point(|(_, other, _)| other.min.x < bounds.min.x - reach);
        let mut near =
            outward[first..].iter().take_while(|(_, other, _)| other.min.x <= bounds.min.x + reach);
        // One of the two may lack a few faces.
        let front = near.find(|(_, other, other_volume)| {
            other.min.abs_diff_eq(bounds.min, reach)
                && other.max.abs_diff_eq(bounds.max, reach)
                && (volume + other_volume).abs() < 0.2 * other_volume
        });
        if let Some(&(front, ..)) = front {
            is_back[if shells[index].closed && !shells[front].closed { front } else { index }] = true;
        }
    }
    is_back
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HalfEdge {
    /// The lower vertex in the high half, and the higher in the low half.
    ends: u64,
    index: u32,
    /// It runs from the lower vertex to the higher.
    rising: bool,
}

struct Edges(Vec<HalfEdge>);

impl Edges {
    fn of(mesh: &Mesh) -> Self {
        let directed = mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut all: Vec<HalfEdge> = (0..)
            .zip(directed)
            .map(|(index, [from, to])| {
                let ends = u64::from(from.min(to)) << 32 | u64::from(from.max(to));
                HalfEdge { ends, index, rising: from < to }
            })
            .collect();
        all.sort_unstable();
        Self(all)
    }

    /// The half-edges of each edge.
    fn fans(&self) -> impl Iterator<Item = &[HalfEdge]> {
        self.0.chunk_by(|a, b| a.ends == b.ends)
    }
}

/// Groups triangles through `links`, calling `step` with each pair of half-edges crossed to a new one.
fn flood(links: &[Option<u32>], mut step: impl FnMut(usize, usize)) -> Vec<Vec<u32>> {
    let mut reached = vec![false; links.len() / 3];
    let mut groups = Vec::new();
    for seed in 0..reached.len() {
        if std::mem::replace(&mut reached[seed], true) {
            continue;
        }
        let (mut group, mut next) = (vec![seed as u32], 0);
        while let Some(&triangle) = group.get(next) {
            next += 1;
            for from in (0..3).map(|side| 3 * triangle as usize + side) {
                if let Some(to) = links[from]
                    && !std::mem::replace(&mut reached[to as usize / 3], true)
                {
                    step(from, to as usize);
                    group.push(to / 3);
                }
            }
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}

/// Each patch takes the facing that most of its area has. Returns whether anything changed.
fn agree_with_neighbours(mesh: &mut Mesh, edges: &Edges) -> bool {
    let mut links = vec![None; edges.0.len()];
    let mut clashes = vec![false; edges.0.len()];
    for fan in edges.fans() {
        if let [a, b] = fan {
            links[a.index as usize] = Some(b.index);
            links[b.index as usize] = Some(a.index);
            clashes[a.index as usize] = a.rising == b.rising;
            clashes[b.index as usize] = a.rising == b.rising;
        }
    }
    if !clashes.contains(&true) {
        return false;
    }
    let mut against_seed = vec![false; mesh.triangles.len()];
    let patches = flood(&links, |from, to| against_seed[to / 3] = against_seed[from / 3] != clashes[from]);
    for patch in patches {
        let votes = patch.iter().map(|&triangle| {
            let area = mesh.area_vector(triangle as usize).length();
            if against_seed[triangle as usize] { area } else { -area }
        });
        let majority = votes.sum::<f64>() > 0.0;
        for triangle in patch.into_iter().filter(|&triangle| against_seed[triangle as usize] != majority) {
            mesh.flip(triangle as usize);
        }
    }
    true
}

/// Pairs the faces round one edge so that each pair holds a wedge of solid between them.
fn pair_fan(mesh: &Mesh, fan: &[HalfEdge], twins: &mut [Option<u32>]) {
    let mut join = |a: u32, b: u32| {
        twins[a as usize] = Some(b);
        twins[b as usize] = Some(a);
    };
    if let [a, b] = fan {
        if a.rising != b.rising {
            join(a.index, b.index);
        }
        return;
    }
    let [low, high] =
        [fan[0].ends >> 32, fan[0].ends & u64::from(u32::MAX)].map(|end| mesh.positions[end as usize]);
    let (across, up) = (high - low).normalize_or(glam::DVec3::X).any_orthonormal_pair();
    let turn = across.cross(up).dot(high - low).signum();
    let mut by_angle: Vec<(f64, HalfEdge)> = fan
        .iter()
        .map(|&edge| {
            let wing = mesh.triangle(edge.index as usize / 3)[(edge.index as usize + 2) % 3] - low;
            // A rising face has its solid at smaller angles.
            let lean = if edge.rising { -LEAN } else { LEAN };
            ((libm::atan2(turn * wing.dot(up), wing.dot(across)) + lean).rem_euclid(TAU), edge)
        })
        .collect();
    by_angle.sort_by(|a, b| a.0.total_cmp(&b.0));

    // Falling faces open a wedge and rising ones close it, like brackets on a circle.
    let (mut opened, mut closed_early) = (Vec::new(), Vec::new());
    for (_, edge) in by_angle {
        if !edge.rising {
            opened.push(edge.index);
        } else if let Some(opener) = opened.pop() {
            join(opener, edge.index);
        } else {
            closed_early.push(edge.index);
        }
    }
    opened.into_iter().rev().zip(closed_early).for_each(|(a, b)| join(a, b));
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::{Aabb, weld};

    fn cubes(vertices: &[[f64; 3]]) -> Mesh {
        let mut mesh = Mesh::default();
        for min in vertices.iter().copied().map(DVec3::from) {
            mesh.append(&Mesh::cuboid(Aabb { min, max: min + 1.0 }));
        }
        weld(&mesh)
    }

    fn assert_unit_cubes(mut mesh: Mesh, count: usize) {
        let shells = Topology::repair(&mut mesh).shells;
        assert_eq!(shells.len(), count);
        for shell in shells {
            assert!(shell.closed);
            assert_eq!(mesh.volume_of(shell.triangles), 1.0);
        }
    }

    #[test]
    fn solids_that_touch_stay_apart() {
        for neighbour in [[1.0, 0.0, 0.0], [0.0, 1.0, 1.0], [1.0, 1.0, 1.0]] {
            assert_unit_cubes(cubes(&[[0.0; 3], neighbour]), 2);
        }
        assert_unit_cubes(cubes(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]]), 4);
    }

    #[test]
    fn stray_and_wholesale_flips_are_mended() {
        let mut stray = cubes(&[[0.0; 3]]);
        stray.flip(0);
        stray.flip(7);
        assert_unit_cubes(stray, 1);

        let mut inside_out = cubes(&[[0.0; 3], [1.0, 0.0, 0.0]]);
        inside_out.flip_all();
        assert_unit_cubes(inside_out, 2);
    }

    #[test]
    fn a_box_with_a_face_missing_is_open() {
        let mut mesh = cubes(&[[0.0; 3]]);
        mesh.triangles.truncate(10);
        assert!(!Topology::repair(&mut mesh).shells[0].closed);
    }
}
