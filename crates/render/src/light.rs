//! The lights, and where each pass puts them.

use std::f32::consts::TAU;

use glam::camera::rh::proj::directx;
use glam::camera::rh::view;
use glam::{Mat4, Vec2, Vec3};
use pitcrew_geometry::Aabb;

use crate::Look;

/// The key light's angular radius, in radians.
const KEY_RADIUS: f32 = 0.13;
const GOLDEN: f32 = 0.618_034;

/// A key light that casts shadows, in a hall with a ring of lamps.
#[derive(Clone, Copy, Debug)]
pub struct Lighting {
    /// Toward the key light.
    pub key: Vec3,
    /// Shadows are cast by what is in or over this box, and none falls below it. The smaller it is, the sharper they are.
    pub stage: Aabb,
    /// Light has halved this far from the middle of the stage, and beyond it all fades into the backdrop.
    pub pool: f32,
    /// The diagonal of what is on show. Reflections change across a flat face over about this length.
    pub subject: f32,
    /// It multiplies all light.
    pub exposure: f32,
    pub flash: Flash,
}

/// A light with no shadow, such as a shower of sparks gives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flash {
    pub position: Vec3,
    /// Linear, as it falls on something close by.
    pub colour: Vec3,
    /// Where it has halved, in metres.
    pub reach: f32,
}

/// One of the passes that a picture is the mean of.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub index: u32,
    pub count: u32,
}

/// A view from a light.
pub(crate) struct Shadow {
    pub toward: Vec3,
    pub clip_from_world: Mat4,
    /// How wide the view is, in metres.
    pub width: f32,
}

impl Pass {
    /// A point of a Fibonacci lattice in the unit square. Each `shift` pairs the passes with its points differently.
    fn point(self, shift: f32) -> Vec2 {
        Vec2::new((self.index as f32 + 0.5) / self.count as f32, (self.index as f32 * GOLDEN + shift).fract())
    }

    /// How far the picture is moved, in pixels.
    pub fn jitter(self) -> Vec2 {
        if self.count == 1 { Vec2::ZERO } else { self.point(0.5 / self.count as f32) - 0.5 }
    }

    /// A point of the unit disc, by which a rough floor bends what it mirrors.
    pub fn scatter(self) -> Vec2 {
        if self.count == 1 { Vec2::ZERO } else { self.in_disc(0.1) }
    }

    fn in_disc(self, shift: f32) -> Vec2 {
        let point = self.point(shift);
        Vec2::from_angle(TAU * point.y) * point.x.sqrt()
    }
}

impl Lighting {
    /// The key light's, and one from a point of the sky.
    pub(crate) fn shadows(&self, pass: Pass, look: Look) -> [Shadow; 2] {
        let key = self.key.normalize_or(Vec3::Y);
        let (across, along) = key.any_orthonormal_pair();
        let off = if look.is_layered() { pass.in_disc(0.3) * KEY_RADIUS } else { Vec2::ZERO };
        let sky = pass.in_disc(0.7) * 0.93;
        [key + across * off.x + along * off.y, Vec3::new(sky.x, (1.0 - sky.length_squared()).sqrt(), sky.y)]
            .map(|toward| self.shadow(toward.normalize()))
    }

    fn shadow(&self, toward: Vec3) -> Shadow {
        let up = if toward.z.abs() < 0.9 { Vec3::Z } else { Vec3::X };
        let view = view::look_to_mat4(Vec3::ZERO, -toward, up);
        let seen =
            Aabb::of(self.stage.corners().map(|corner| view.transform_point3(corner.as_vec3()).into()));
        // The margin keeps the map's edge clear. Its depth reaches what flies over the stage, and any floor behind.
        let seen = seen.grown(0.02 * seen.diagonal() + 1e-6);
        let (min, max) = (seen.min.as_vec3(), seen.max.as_vec3());
        let beyond = seen.diagonal() as f32 / 2.0;
        let projection = directx::orthographic(min.x, max.x, min.y, max.y, -max.z - beyond, beyond - min.z);
        Shadow { toward, clip_from_world: projection * view, width: (max - min).truncate().max_element() }
    }
}
