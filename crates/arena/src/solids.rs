//! What is solid. Sight, shots, paths and cover all ask here, and it has the blocks that the physics has.

use glam::DVec3;
use pitcrew_combat::Scenery;
use pitcrew_geometry::{Aabb, Ray};
use pitcrew_kit::placement::ConvexSolid;
use pitcrew_kit::set::Block;

#[derive(Clone)]
pub struct Solids(Vec<Lump>);

#[derive(Clone)]
struct Lump {
    block: Block,
    aabb: Aabb,
    /// Unless it fills its block's bounds.
    hull: Option<ConvexSolid>,
}

impl Solids {
    pub fn new(blocks: &[Block]) -> Self {
        let lump = |block: &Block| Lump {
            aabb: block.bounds.aabb(),
            hull: block.hull.clone().map(ConvexSolid::hull),
            block: block.clone(),
        };
        Self(blocks.iter().map(lump).collect())
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.0.iter().map(|lump| &lump.block)
    }

    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.first_hit(from, to).is_none()
    }
}

impl Scenery for Solids {
    fn first_hit(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let (span, length) = (Aabb::of([from, to]), from.distance(to));
        let ray = Ray { origin: from, direction: (to - from).try_normalize()? };
        let is_near = |it: &&Lump| it.aabb.min.cmple(span.max).all() && it.aabb.max.cmpge(span.min).all();
        let hits = self.0.iter().filter(is_near).filter_map(|lump| match &lump.hull {
            Some(hull) => hull.first_hit(ray).map(|(distance, _)| distance),
            None => lump.block.bounds.first_hit(ray),
        });
        hits.filter(|&distance| distance <= length).reduce(f64::min)
    }
}
