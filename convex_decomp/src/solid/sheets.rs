//! Tells a solid with cracks from a sheet, such as a bowl or a panel of single faces.
//!
//! A line leaves a solid as often as it enters. Beside a real opening many lines do not; beside a crack,
//! hardly any. No edges need to match, so a solid whose faces were all meshed apart is still a solid.

use glam::DVec3;
use pitcrew_base::Mesh;

use super::bvh::Bvh;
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
pub(super) fn sort(mesh: &Mesh, open_shells: &[&[u32]]) -> Vec<Open> {
    let area_of =
        |triangles: &[u32]| triangles.iter().map(|&t| mesh.area_vector(t as usize).length()).sum::<f64>();
    let total_area: f64 = open_shells.iter().map(|shell| area_of(shell)).sum();
    let span = mesh.bounds().diagonal();
    let is_tight = |shell: &[u32], walls: &Bvh| {
        let count = ((POINTS * area_of(shell) / total_area) as usize).max(FEWEST_POINTS);
        let points = over_triangles(mesh, shell, count);
        let beside_opening = points.iter().enumerate().filter(|&(index, &(point, _))| {
            let lines = (0..LINES_PER_POINT).map(|line| spread_direction(index * LINES_PER_POINT + line));
            lines.filter(|&direction| leaks(walls, point - direction * 2.0 * span, direction)).count()
                >= LEAKING_LINES
        });
        beside_opening.count() as f64 <= SHEET_SHARE * count as f64
    };

    // Each is tried alone first, since every line through a panel nearby would leak.
    let is_whole: Vec<bool> =
        open_shells.iter().map(|shell| is_tight(shell, &Bvh::new(&mesh.subset(shell)))).collect();
    if !is_whole.contains(&false) {
        return vec![Open::Holed; open_shells.len()];
    }
    let all = Bvh::new(&mesh.subset(&open_shells.concat()));
    let sort = |(shell, is_whole): (&&[u32], bool)| match is_whole {
        true => Open::Holed,
        false if is_tight(shell, &all) => Open::Scrap,
        false => Open::Sheet,
    };
    open_shells.iter().zip(is_whole).map(sort).collect()
}

fn leaks(bvh: &Bvh, origin: DVec3, direction: DVec3) -> bool {
    let mut balance = 0;
    bvh.cast(origin, direction, f64::INFINITY, |_, _, leaving| {
        balance += if leaving { 1 } else { -1 };
        f64::INFINITY
    });
    balance != 0
}
