//! Drawings for reports, made on the CPU so that they need no display and are the same everywhere.

mod canvas;
mod colours;
mod comparison;
mod digits;
mod parts;
mod raster;

use glam::{DAffine3, DVec3};
use pitcrew_base::Colour;
use pitcrew_geometry::{Aabb, Mesh};

pub use colours::palette;
pub(crate) use colours::{UNPAINTED, body_colour, shape_colours};
pub(crate) use comparison::{DrawnHulls, PicturePair, before_and_after, comparisons, overlaid};
pub use digits::digit_strokes;
pub use parts::numbered_parts_png;
use raster::{Projection, Raster};

/// A small picture of some meshes, seen from above and in front.
pub fn thumbnail_png(meshes: &[(Mesh, Colour)], size: [usize; 2]) -> Vec<u8> {
    let view = Projection::view_from_world(DVec3::new(0.7, 0.65, 1.0), DVec3::Y);
    let seen = Aabb::of(meshes.iter().flat_map(|(mesh, _)| &mesh.positions).map(|&point| view * point));
    let mut raster =
        Raster::new(Projection::new(view, seen, Projection::scale_to_fit(seen, size, 8.0), size));
    meshes.iter().enumerate().for_each(|(index, (mesh, _))| raster.draw(index, mesh, DAffine3::IDENTITY));
    raster.paint(|index| meshes[index].1, None).png()
}
