//! The CAD beside its hitboxes.

use glam::{DAffine3, DVec3, Vec3, Vec3Swizzles};
use pitcrew_base::{Aabb, Mesh};
use pitcrew_cad::{Colour, Model};
use rayon::prelude::*;

use super::palette;
use super::raster::{Camera, Raster};
use crate::HitboxSet;

const SIZE: [usize; 2] = [560, 560];
const MARGIN: f64 = 22.0;
const BARE_METAL: Colour = Colour([176, 183, 193]);
const ALARM: Vec3 = Vec3::new(0.86, 0.1, 0.1);

/// Each view's name, the direction that it is seen from, and which way is up in it.
const VIEWS: [(&str, DVec3, DVec3); 4] = [
    ("Front", DVec3::Z, DVec3::Y),
    ("Side", DVec3::NEG_X, DVec3::Y),
    ("Top", DVec3::Y, DVec3::NEG_Z),
    ("Corner", DVec3::new(-0.8, 0.8, 1.0), DVec3::Y),
];

pub(crate) struct Comparison {
    pub name: &'static str,
    /// The model's width and height in a square-on view, in metres.
    pub extent: Option<[f64; 2]>,
    pub metal_png: Vec<u8>,
    pub hitboxes_png: Vec<u8>,
}

/// The front and side views share one scale and one height.
pub(crate) fn comparisons(model: &Model, set: &HitboxSet) -> Vec<Comparison> {
    let hulls: Vec<Mesh> = set.shapes().map(|shape| shape.hull.to_mesh()).collect();
    let turns = VIEWS.map(|(_, from, up)| Camera::view_from_world(from, up));
    let seen =
        turns.map(|turn| Aabb::of(hulls.iter().flat_map(|hull| &hull.positions).map(|&point| turn * point)));
    let scales = seen.map(|seen| Camera::scale_to_fit(seen, SIZE, MARGIN));

    let compare = |view: usize| {
        let (name, from, _) = VIEWS[view];
        let is_square_on = from.is_normalized();
        let scale = if view < 2 { scales[0].min(scales[1]) } else { scales[view] };
        let height = if view < 2 { (seen[0].size().y * scale + 2.0 * MARGIN) as usize } else { SIZE[1] };
        let camera = Camera::new(turns[view], seen[view], scale, [SIZE[0], height]);

        let (mut metal, mut hitboxes) = (Raster::new(camera), Raster::new(camera));
        for (index, part) in model.parts().iter().enumerate() {
            metal.draw(index, &model.meshes()[part.mesh], part.world_from_part);
        }
        hulls.iter().enumerate().for_each(|(index, hull)| hitboxes.draw(index, hull, DAffine3::IDENTITY));
        let mut painted = hitboxes.paint(palette, Some(&metal));
        if set.fit.error > 0.0 {
            painted.ring(
                camera.picture_from_world.transform_point3(set.fit.worst_point.into()).xy().as_vec2(),
                11.0,
                ALARM,
            );
        }
        Comparison {
            name,
            extent: is_square_on.then(|| (turns[view] * model.bounds().size()).abs().xy().to_array()),
            metal_png: metal.paint(|part| model.parts()[part].colour.map_or(BARE_METAL, lifted), None).png(),
            hitboxes_png: painted.png(),
        }
    };
    (0..VIEWS.len()).into_par_iter().map(compare).collect()
}

/// Lightens a colour enough for shading and edges to show on a black part.
fn lifted(colour: Colour) -> Colour {
    Colour(colour.0.map(|value| 64 + (f64::from(value) * 0.7) as u8))
}
