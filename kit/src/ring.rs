//! The box that bots fight in. It is baked and simulated from these same figures.

use glam::DVec3;
use pitcrew_base::Aabb;

use crate::Class;

/// A square floor at zero, with a bumper and a wall round it, and a roof. Lengths are metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ring {
    /// From the middle to a bumper.
    pub half: f64,
    /// From the middle to a wall.
    pub wall: f64,
    pub bumper_height: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Floor,
    Roof,
    Bumper,
    Wall,
}

/// One of a ring's colliders.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub name: String,
    pub surface: Surface,
    pub bounds: Aabb,
}

impl Ring {
    pub const LIGHTWEIGHT: Self = Self { half: 3.0, wall: 3.15, bumper_height: 0.24, height: 2.4 };

    /// The floor is the class's own size, and the rest is in proportion to its robots.
    pub fn of(class: &Class) -> Self {
        let (Self { half, wall, bumper_height, height }, scale) = (Self::LIGHTWEIGHT, class.scale());
        Self {
            half: class.arena() / 2.0,
            wall: class.arena() / 2.0 + (wall - half) * scale,
            bumper_height: bumper_height * scale,
            height: height * scale,
        }
    }

    /// They are a metre thick, so that nothing fast passes through. The floor is first.
    pub fn blocks(self) -> Vec<Block> {
        let far = self.wall + 1.0;
        let level = |name: &str, surface, y: f64| Block {
            name: name.to_owned(),
            surface,
            bounds: Aabb { min: DVec3::new(-far, y, -far), max: DVec3::new(far, y + 1.0, far) },
        };
        let sides = |name: &'static str, surface, near: f64, top: f64| {
            [DVec3::Z, DVec3::X, DVec3::NEG_Z, DVec3::NEG_X].into_iter().zip(1..).map(move |(out, side)| {
                let along = out.cross(DVec3::Y) * far;
                let bounds = Aabb::of([out * near - along, out * far + along + DVec3::Y * top]);
                Block { name: format!("{name} {side}"), surface, bounds }
            })
        };
        [level("floor", Surface::Floor, -1.0), level("roof", Surface::Roof, self.height)]
            .into_iter()
            .chain(sides("bumper", Surface::Bumper, self.half, self.bumper_height))
            .chain(sides("wall", Surface::Wall, self.wall, self.height))
            .collect()
    }
}
