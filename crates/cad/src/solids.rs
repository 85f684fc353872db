//! Splits a mesh into the solids that a person would count.

use glam::DVec3;
use pitcrew_geometry::{Aabb, Mesh, Topology};

/// Open surfaces whose boxes come this close, as a share of the diagonal, are faces of one solid.
const CRACK: f64 = 0.005;

struct Lump {
    triangles: Vec<u32>,
    bounds: Aabb,
}

/// Each closed shell is a solid, with the voids inside it. Open surfaces that meet are one more.
/// They come in the order of their first triangles.
pub fn split_into_solids(mut mesh: Mesh) -> Vec<Mesh> {
    let (mut solids, mut voids, mut scraps) = (Vec::new(), Vec::new(), Vec::new());
    for shell in Topology::repair(&mut mesh).shells {
        let bounds = Aabb::of(shell.triangles.iter().flat_map(|&triangle| mesh.triangle(triangle as usize)));
        let volume = mesh.volume_of(shell.triangles.iter().copied());
        let has_volume = shell.closed && volume.abs() > 1e-9 * bounds.diagonal().powi(3);
        let list = if !has_volume {
            &mut scraps
        } else if volume > 0.0 {
            &mut solids
        } else {
            &mut voids
        };
        list.push(Lump { triangles: shell.triangles, bounds });
    }
    let has_area = |lump: &Lump| {
        lump.triangles.iter().any(|&triangle| mesh.area_vector(triangle as usize) != DVec3::ZERO)
    };
    solids.extend(gather(scraps, CRACK * mesh.bounds().diagonal()).into_iter().filter(has_area));

    // Smallest first, so that a void goes to the innermost solid round it.
    solids.sort_by(|a, b| a.bounds.diagonal().total_cmp(&b.bounds.diagonal()));
    let mut inside_out = Vec::new();
    for void in voids {
        let probe = mesh.triangle(void.triangles[0] as usize).into_iter().sum::<DVec3>() / 3.0;
        let holds = |solid: &&mut Lump| {
            solid.bounds.union(void.bounds) == solid.bounds && winding(&mesh, solid, probe) > 0.75
        };
        match solids.iter_mut().find(holds) {
            Some(owner) => owner.triangles.extend(void.triangles),
            None => inside_out.push(void),
        }
    }
    inside_out.iter().flat_map(|lump| &lump.triangles).for_each(|&triangle| mesh.flip(triangle as usize));
    solids.extend(inside_out);

    solids.iter_mut().for_each(|solid| solid.triangles.sort_unstable());
    solids.sort_by_key(|solid| solid.triangles[0]);
    solids.iter().map(|solid| mesh.subset(&solid.triangles)).collect()
}

/// Joins lumps whose boxes are within `reach` of each other, until no more are.
fn gather(mut scraps: Vec<Lump>, reach: f64) -> Vec<Lump> {
    scraps.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
    let mut lumps: Vec<Lump> = Vec::new();
    for mut lump in scraps {
        while let Some(near) = lumps.iter().rposition(|other| other.bounds.gap(lump.bounds) <= reach) {
            let mut other = lumps.swap_remove(near);
            if other.triangles.len() > lump.triangles.len() {
                std::mem::swap(&mut other, &mut lump);
            }
            lump.triangles.extend(other.triangles);
            lump.bounds = lump.bounds.union(other.bounds);
        }
        lumps.push(lump);
    }
    lumps
}

/// How many times a lump wraps round a point, by Van Oosterom and Strackee's solid angle.
fn winding(mesh: &Mesh, lump: &Lump, point: DVec3) -> f64 {
    let half_angles = lump.triangles.iter().map(|&triangle| {
        let [a, b, c] = mesh.triangle(triangle as usize).map(|vertex| (vertex - point).normalize_or_zero());
        libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    });
    half_angles.sum::<f64>() / std::f64::consts::TAU
}
