//! Places a `[[keep_out]]` in the model.

use glam::DAffine3;
use pitcrew_base::{Invalid, invalid};
use pitcrew_cad::Model;
use pitcrew_convex_decomp::advanced::{KeepOut, Solid};
use pitcrew_geometry::{Aabb, Cylinder, Mesh};

use super::schema::{self, Text};
use super::select::{line, near};

/// A cylinder stands as a prism of this many sides round it.
const SIDES: u32 = 96;

/// The solid must be covered, so a volume that holds any is refused.
pub(super) fn placed(model: &Model, stated: &schema::KeepOut) -> Result<KeepOut, Invalid> {
    let keep_out = KeepOut::new(&mesh(model, stated)?.positions, model.bounds())
        .ok_or_else(|| invalid!("it is too thin; every side must be over 0.08% of the model's diagonal"))?;
    if keep_out.bounds().gap(model.bounds()) > 0.0 {
        return Err(invalid!("it misses the model; points are in the model file's own units"));
    }
    for part in model.parts().iter().filter(|part| model.bounds_of(part).gap(keep_out.bounds()) == 0.0) {
        let solid = Solid::new([model.placed_mesh(part)]).ok();
        if let Some(point) = solid.and_then(|solid| keep_out.solid_point_in(&solid)) {
            let point = model.output_from_file().inverse() * point;
            return Err(invalid!("`{}` reaches into it, at {point:.3}; make it smaller", part.id));
        }
    }
    Ok(keep_out)
}

pub(super) fn mesh(model: &Model, stated: &schema::KeepOut) -> Result<Mesh, Invalid> {
    // What is far outside changes nothing, and would only cost precision.
    let reach = 3.0 * model.bounds().diagonal();
    Ok(match stated {
        schema::KeepOut::Box { min, max } => {
            let (output_from_file, room) = (model.output_from_file(), model.bounds().grown(reach));
            let room = Aabb::of(room.corners().map(|vertex| output_from_file.inverse() * vertex));
            let whole = Aabb::of([min.0, max.0]);
            let used = if whole.gap(room) > 0.0 {
                whole
            } else {
                Aabb { min: whole.min.max(room.min), max: whole.max.min(room.max) }
            };
            Mesh::cuboid(used).transformed(DAffine3::from_mat3(output_from_file))
        }
        schema::KeepOut::Cylinder { centre, axis, radius, length } => {
            let axis = near(model, line(model, centre.0, axis.0))?;
            let [radius, length] =
                [radius, length].map(|Text(length)| length.resolve(model.bounds().diagonal()));
            let half_height = (length / 2.0).min(2.0 * reach);
            Cylinder { axis, radius, half_height }.circumscribed_prism(SIDES)
        }
    })
}
