//! Where in a picture shadows can fall.
//!
//! Looking one up is a third of what a pixel costs a software adapter, and most of a floor has none on it.

use glam::{DVec3, UVec2, Vec2};
use pitcrew_geometry::Aabb;

use crate::{AlphaMode, Frame};

/// A rectangle of pixels, from one corner up to the other, and whether it may be in shadow.
pub(crate) type Patch = ([UVec2; 2], bool);

pub(crate) struct Shade {
    /// In the world.
    volume: Aabb,
    window: [UVec2; 2],
    pub size: UVec2,
}

impl Shade {
    /// Anything may be in shadow.
    pub fn everywhere(frame: &Frame) -> Self {
        let (volume, size) = (Aabb { min: DVec3::MIN, max: DVec3::MAX }, frame.size.into());
        Self { volume, window: [UVec2::ZERO, size], size }
    }

    /// What some boxes hide from the key light, down to the stage's floor. `blur` is in metres.
    pub fn of(frame: &Frame, casters: impl Iterator<Item = Aabb>, blur: f32) -> Self {
        let (key, floor) = (frame.lighting.key.as_dvec3().normalize(), frame.lighting.stage.min.y);
        // A floor that is nothing but its shadows has no cheaper way to be drawn.
        let is_bare = frame.solids.iter().any(|solid| solid.material.alpha_mode == AlphaMode::Shadows);
        if is_bare || key.y < 0.1 {
            return Self::everywhere(frame);
        }
        let points: Vec<DVec3> = casters
            .flat_map(|bounds| bounds.grown(blur.into()).corners())
            .flat_map(|corner| [corner, corner - key * (corner.y - floor).max(0.0) / key.y])
            .collect();
        let (size, volume) = (frame.extent(), Aabb::of(points.iter().copied()));
        let clip_from_world = frame.camera.clip_from_world(size.x / size.y);
        let [low, high] = points.iter().fold([size, Vec2::ZERO], |[low, high], point| {
            let pixel = crate::camera::pixel(clip_from_world, point.as_vec3(), size);
            pixel.map_or([Vec2::ZERO, size], |pixel| [low.min(pixel - 2.0), high.max(pixel + 2.0)])
        });
        let window = [low.min(high), high].map(|corner| corner.clamp(Vec2::ZERO, size).as_uvec2());
        Self { volume, window, size: frame.size.into() }
    }

    /// The picture, cut up for drawing a solid that is in a box.
    pub fn patches(&self, bounds: Aabb, casts_shadow: bool) -> Vec<Patch> {
        let ([low, high], size) = (self.window, self.size);
        if casts_shadow || self.volume.gap(bounds) > 0.0 {
            return vec![([UVec2::ZERO, size], casts_shadow)];
        }
        let patches = [
            ([low, high], true),
            ([UVec2::ZERO, size.with_y(low.y)], false),
            ([high.with_x(0), size], false),
            ([low.with_x(0), high.with_x(low.x)], false),
            ([low.with_x(high.x), high.with_x(size.x)], false),
        ];
        patches.into_iter().filter(|([from, to], _)| from.cmplt(*to).all()).collect()
    }
}
