//! Plugs a model's small holes, so that no shapes are spent on going round them.

use pitcrew_cad::Model;
use pitcrew_colliders::FilledHole;
use pitcrew_convex_decomp::advanced::{Hole, KeepOut, Solid};
use rayon::prelude::*;

/// The model with every hole that is less wide than `limit` plugged, and those holes by part. One that a keep-out
/// volume reaches into stays open, in every copy of its part.
pub(crate) fn filled(model: &Model, limit: f64, keep_outs: &[KeepOut]) -> (Model, Vec<FilledHole>) {
    let holes_of = |(index, mesh): (usize, &pitcrew_geometry::Mesh)| {
        let copies = model.parts().iter().filter(|part| part.mesh == index);
        let volumes =
            copies.flat_map(|part| keep_outs.iter().map(|it| it.transformed(part.world_from_part.inverse())));
        let volumes: Vec<KeepOut> = volumes.collect();
        let mut holes = Solid::new([mesh.clone()]).map_or(Vec::new(), |solid| solid.holes(limit));
        holes.retain(|hole| volumes.iter().all(|volume| !volume.is_neared_by(hole.plug.points())));
        holes
    };
    let by_mesh: Vec<Vec<Hole>> = model.meshes().par_iter().enumerate().map(holes_of).collect();

    let mut meshes = model.meshes().to_vec();
    for (mesh, holes) in meshes.iter_mut().zip(&by_mesh) {
        holes.iter().for_each(|hole| mesh.append(hole.plug.mesh()));
    }
    let listed = model.parts().iter().flat_map(|part| {
        by_mesh[part.mesh].iter().map(|hole| {
            let axis = hole.axis.transformed(part.world_from_part);
            let direction = axis.direction * axis.direction[axis.direction.abs().max_position()].signum();
            FilledHole {
                part: part.id.clone(),
                centre: axis.point.to_array(),
                axis: direction.to_array(),
                width: hole.width,
            }
        })
    });
    (model.with_meshes(meshes), listed.collect())
}
