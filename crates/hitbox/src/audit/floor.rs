//! What touches the floor first, and how far that leaves the weapon from it.

use glam::DVec3;
use pitcrew_convex_decomp::{Hull, Plane};
use pitcrew_geometry::{Axis, Mesh};
use serde::Serialize;

use crate::pose;

#[derive(Clone, Debug, Serialize)]
pub struct FloorAudit {
    /// `upright`, `inverted` or `nose`.
    pub pose: &'static str,
    #[serde(rename = "metal")]
    pub cad: FloorContact,
    pub hitboxes: FloorContact,
}

#[derive(Clone, Debug, Serialize)]
pub struct FloorContact {
    pub touching: Vec<String>,
    /// The least height of any weapon as it turns. It is negative where a weapon would strike the floor.
    pub weapon_clearance: Option<f64>,
}

/// A part or a collider: its name, its mesh, and its axis if it is in a weapon.
pub(super) type NamedMesh<'a> = (&'a str, &'a Mesh, Option<Axis>);

pub(super) fn audit(
    cad: &[NamedMesh],
    hitboxes: &[NamedMesh],
    centre_of_mass: DVec3,
    diagonal: f64,
) -> Vec<FloorAudit> {
    let [cad, hitboxes] = [cad, hitboxes].map(|pieces| {
        let points: Vec<DVec3> =
            pieces.iter().flat_map(|(_, mesh, _)| mesh.positions.iter().copied()).collect();
        let hull = Hull::thick(&points, 1e-5 * diagonal);
        // Left to settle on its nose, a robot would only fall over, so that pose is held.
        let settled = |down| pose::floor_under(&hull, centre_of_mass, down);
        [settled(DVec3::NEG_Y), settled(DVec3::Y), Plane::supporting(&points, DVec3::Z)]
            .map(|floor| stand(pieces, floor, diagonal))
    });
    let stands = ["upright", "inverted", "nose"].into_iter().zip(cad).zip(hitboxes);
    stands.map(|((pose, cad), hitboxes)| FloorAudit { pose, cad, hitboxes }).collect()
}

fn stand(pieces: &[NamedMesh], floor: Plane, diagonal: f64) -> FloorContact {
    let mut touching: Vec<String> = Vec::new();
    for (name, ..) in
        pieces.iter().filter(|(_, mesh, _)| pose::is_touching(pose::height(mesh, None, floor), diagonal))
    {
        if !touching.iter().any(|known| known == name) {
            touching.push((*name).to_owned());
        }
    }
    let heights = pieces.iter().filter_map(|&(_, mesh, axis)| Some(pose::height(mesh, Some(axis?), floor)));
    FloorContact { touching, weapon_clearance: heights.reduce(f64::min) }
}
