//! Tells a solid with cracks from a sheet, such as a bowl or a panel of single faces.
//!
//! A line leaves a solid as often as it enters. Beside a real opening many lines do not; beside a crack,
//! hardly any. No edges need to match, so a solid whose faces were all meshed apart is still a solid.

use glam::DVec3;
use pitcrew_geometry::Mesh;

use super::bvh::Bvh;
use super::seams::{HAIRLINE, Seams};
use crate::spread::{over_triangles, spread_direction};

/// Points tried over all of a mesh's open shells, and at least on each.
const POINTS: f64 = 256.0;
const FEWEST_POINTS: usize = 4;
const LINES_PER_POINT: usize = 24;
/// A point is beside an opening when this many of its lines leak.
const LEAKING_LINES: usize = 8;
/// A shell is a sheet when more than this share of its area is beside an opening.
const SHEET_SHARE: f64 = 0.05;

/// What a shell with open edges is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Open {
    /// A whole solid, but for some holes.
    Holed,
    /// It encloses a volume together with other scraps.
    Scrap,
    Sheet,
}

/// Sorts a mesh's open shells, each given by its triangles.
pub(super) fn sort(mesh: &Mesh, twins: &[Option<u32>], open_shells: &[&[u32]]) -> Vec<Open> {
    let area_of =
        |triangles: &[u32]| triangles.iter().map(|&t| mesh.area_vector(t as usize).length()).sum::<f64>();
    let total_area: f64 = open_shells.iter().map(|shell| area_of(shell)).sum();
    let span = mesh.bounds().diagonal();
    let is_tight = |shell: &[u32], walls: &Bvh| {
        let count = ((POINTS * area_of(shell) / total_area) as usize).max(FEWEST_POINTS);
        let points = over_triangles(mesh, shell, count);
        let beside_opening = points.iter().enumerate().filter(|&(index, &(point, _))| {
            let lines = (0..LINES_PER_POINT).map(|line| spread_direction(index * LINES_PER_POINT + line));
            let leaks =
                |&direction: &_| walls.balance(point - direction * 2.0 * span, direction, |_| true) != 0;
            lines.filter(leaks).count() >= LEAKING_LINES
        });
        beside_opening.count() as f64 <= SHEET_SHARE * count as f64
    };

    // Each is tried alone first, since every line through a panel nearby would leak.
    let mut is_whole: Vec<bool> =
        open_shells.iter().map(|shell| is_tight(shell, &Bvh::new(&mesh.subset(shell)))).collect();
    if !is_whole.contains(&false) {
        return vec![Open::Holed; open_shells.len()];
    }
    // The wall of a deep bore is tight alone too, but its rims lie on the faces that it was torn from.
    let leaky = open_shells.iter().zip(&is_whole).filter(|(_, is_whole)| !**is_whole);
    let leaky = Bvh::new(&mesh.subset(&Vec::from_iter(leaky.flat_map(|(shell, _)| shell.iter().copied()))));
    for (shell, is_whole) in open_shells.iter().zip(&mut is_whole).filter(|(_, is_whole)| **is_whole) {
        let rims = open_edges(mesh, twins, shell.iter().copied());
        let is_torn = |[from, to]: &&[DVec3; 2]| {
            leaky.any_within(from.midpoint(*to), (HAIRLINE * span).powi(2)).is_some()
        };
        *is_whole = 2 * rims.iter().filter(is_torn).count() <= rims.len();
    }
    let sewn = |triangles: &[u32]| {
        let mut walls = mesh.subset(triangles);
        walls.append(&Seams::close(open_edges(mesh, twins, triangles.iter().copied()), span).slivers);
        Bvh::new(&walls)
    };
    let all = sewn(&open_shells.concat());
    let sort = |(shell, is_whole): (&&[u32], bool)| match is_whole {
        true => Open::Holed,
        false if is_tight(shell, &all) => Open::Scrap,
        false => Open::Sheet,
    };
    let mut kinds: Vec<Open> = open_shells.iter().zip(is_whole).map(sort).collect();

    // Some of the walls that they leant on may be sheets, which are none. Scraps that gape without those
    // would spread the inside through the space all round them.
    let scraps = open_shells.iter().zip(&kinds).filter(|(_, kind)| **kind == Open::Scrap);
    let scraps: Vec<u32> = scraps.flat_map(|(shell, _)| shell.iter().copied()).collect();
    if kinds.contains(&Open::Sheet) && !scraps.is_empty() && !is_tight(&scraps, &sewn(&scraps)) {
        kinds.iter_mut().filter(|kind| **kind == Open::Scrap).for_each(|kind| *kind = Open::Sheet);
    }
    kinds
}

/// The edges of these triangles that have no twin.
pub(super) fn open_edges(
    mesh: &Mesh,
    twins: &[Option<u32>],
    triangles: impl Iterator<Item = u32>,
) -> Vec<[DVec3; 2]> {
    let half_edges = triangles.flat_map(|triangle| (0..3).map(move |side| 3 * triangle as usize + side));
    let ends = |edge: usize| [edge % 3, (edge + 1) % 3].map(|vertex| mesh.triangle(edge / 3)[vertex]);
    half_edges.filter(|&edge| twins[edge].is_none()).map(ends).collect()
}
