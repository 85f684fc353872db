//! Where two blocks of one floor meet.
//!
//! A fork rests a hair's depth in the block that it is on, so it would catch on the side of the next. That side is
//! inside the floor, and contacts with it are dropped.

use glam::DVec3;
use pitcrew_geometry::OrientedBox;
use pitcrew_kit::placement::TOLERANCE;
use pitcrew_kit::set::{Block, Surface};

/// For each of the set's blocks, the other floors that it touches and is level with.
#[derive(Clone)]
pub struct Seams(Vec<Vec<OrientedBox>>);

impl Seams {
    pub fn of(blocks: &[Block]) -> Self {
        let is_floor = |block: &Block| block.surface == Surface::Floor && block.hull.is_none();
        let floors =
            Vec::from_iter(blocks.iter().filter(|it| is_floor(it)).map(|it| (it.bounds, it.bounds.aabb())));
        let neighbours = |block: &Block| {
            let own = block.bounds.aabb();
            let level = floors.iter().filter(|(bounds, other)| {
                let is_level = (other.max.y - own.max.y).abs() < TOLERANCE;
                is_floor(block) && *bounds != block.bounds && is_level && own.gap(*other) < TOLERANCE
            });
            level.map(|&(bounds, _)| bounds).collect()
        };
        Self(blocks.iter().map(neighbours).collect())
    }

    pub fn has_any(&self, block: usize) -> bool {
        self.0.get(block).is_some_and(|neighbours| !neighbours.is_empty())
    }

    /// Whether a contact at a point of a block, whose normal is `out` of that, is with a side that is not exposed.
    pub fn is_buried(&self, block: usize, point: DVec3, out: DVec3) -> bool {
        let beyond = point + out.with_y(0.0).normalize_or_zero() * 2.0 * TOLERANCE;
        let mut neighbours = self.0.get(block).into_iter().flatten();
        out.y < 0.999 && neighbours.any(|other| other.distance(beyond) < TOLERANCE)
    }
}
