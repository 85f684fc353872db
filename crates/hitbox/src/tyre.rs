//! A tyre that the CAD lacks.

use glam::{DAffine3, DQuat, DVec3};
use pitcrew_geometry::{Axis, Band, Mesh, weld};

/// The end of the id of one that stands in for a track. It is in no file, so no rule can name it.
pub(crate) const TRACK: &str = " (track)";

/// With a `bore` of zero it is solid.
pub(crate) fn tyre(axis: Axis, bore: f64, Band { from, to, radius }: Band) -> Mesh {
    let profile = [[bore, from], [radius, from], [radius, to], [bore, to], [bore, from]];
    let placing =
        DAffine3::from_rotation_translation(DQuat::from_rotation_arc(DVec3::Y, axis.direction), axis.point);
    weld(&Mesh::lathe(&profile, 96)).transformed(placing)
}
