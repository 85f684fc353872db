//! Finds what one source mesh's shells are, and turns them outward.

use pitcrew_geometry::{Aabb, Mesh, Moments, Topology};

use super::sheets::{self, Open, open_edges};

/// How far a bore's rim may be from the rim of the hole that it opens into, as a share of that hole's width.
const COUNTERSINK: f64 = 0.25;

pub(super) struct Surfaces {
    pub twins: Vec<Option<u32>>,
    pub is_sheet: Vec<bool>,
    pub volume: Moments,
}

impl Surfaces {
    /// Turns every solid shell outward, sealed voids too, so that overlapping shells add up and never cancel.
    pub fn facing_out(mesh: &mut Mesh) -> Self {
        let Topology { mut twins, shells } = Topology::repair(mesh);
        let with_closed = |closed| {
            shells.iter().filter(move |shell| shell.closed == closed).map(|shell| &shell.triangles[..])
        };
        let (mut solids, open): (Vec<&[u32]>, Vec<&[u32]>) =
            (with_closed(true).collect(), with_closed(false).collect());

        let (mut is_sheet, mut scraps) = (vec![false; mesh.triangles.len()], Vec::new());
        for (shell, kind) in open.iter().zip(sheets::sort(mesh, &twins, &open)) {
            match kind {
                Open::Holed => solids.push(shell),
                Open::Scrap => scraps.extend(*shell),
                Open::Sheet => shell.iter().for_each(|&triangle| is_sheet[triangle as usize] = true),
            }
        }
        solids.push(&scraps);

        let (inward, outward): (Vec<&[u32]>, Vec<&[u32]>) =
            solids.into_iter().partition(|solid| mesh.volume_of(solid.iter().copied()) < 0.0);
        let bounds_of = |solid: &[u32]| Aabb::of(solid.iter().flat_map(|&t| mesh.triangle(t as usize)));
        let owners: Vec<Aabb> = outward.iter().map(|solid| bounds_of(solid)).collect();
        let (voids, inside_out): (Vec<&[u32]>, Vec<&[u32]>) = inward
            .into_iter()
            .partition(|solid| owners.iter().any(|&owner| owner.union(bounds_of(solid)) == owner));

        // A void whose rim lies in a hole of a solid is a bore, which has lost the face that it was drilled in.
        let rim_of = |solid: &[u32]| {
            let edges = open_edges(mesh, &twins, solid.iter().copied());
            (!edges.is_empty()).then(|| Aabb::of(edges.into_iter().flatten()))
        };
        let holes = outward.into_iter().filter(|_| !voids.is_empty()).filter_map(rim_of);
        let holes: Vec<Aabb> = holes.map(|hole| hole.grown(COUNTERSINK * hole.diagonal())).collect();
        let is_bore =
            |void| rim_of(void).is_some_and(|rim| holes.iter().any(|&hole| hole.union(rim) == hole));
        let sealed: Vec<&[u32]> = voids.into_iter().filter(|void| !is_bore(void)).collect();

        flip(mesh, &mut twins, &inside_out.concat());
        let target = (0..is_sheet.len() as u32).filter(|&triangle| !is_sheet[triangle as usize]);
        let volume = Moments::of_volume(mesh, target);
        flip(mesh, &mut twins, &sealed.concat());
        Self { twins, is_sheet, volume }
    }
}

/// Flips whole shells. A flip reverses the order of a triangle's half-edges.
fn flip(mesh: &mut Mesh, twins: &mut [Option<u32>], triangles: &[u32]) {
    for triangle in triangles.iter().map(|&triangle| triangle as usize) {
        mesh.flip(triangle);
        let sides = &mut twins[3 * triangle..][..3];
        sides.reverse();
        sides.iter_mut().flatten().for_each(|twin| *twin = *twin / 3 * 3 + 2 - *twin % 3);
    }
}
