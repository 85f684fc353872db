//! A set's colliders. They are baked and simulated from these same figures.

use std::collections::BTreeMap;

use glam::{DAffine3, DQuat, DVec3};
pub use pitcrew_combat::Surface;
use pitcrew_geometry::{Aabb, Convex, Mesh, OrientedBox};

use super::{Piece, Set};
use crate::placement::euler_rotation;

/// Boxes are put together in whole steps of this many to the metre.
const PER_METRE: f64 = 1e4;

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub surface: Surface,
    pub bounds: OrientedBox,
    /// Its shape where it stands, unless it fills its bounds.
    pub hull: Option<Mesh>,
}

/// The low and the high corner of a box, in steps.
type Span = [[i64; 3]; 2];

impl Piece {
    pub fn surface(&self) -> Surface {
        let known = [Surface::Floor, Surface::Roof, Surface::Bumper, Surface::Wall];
        known.into_iter().find(|surface| surface.into_str() == self.category).unwrap_or(Surface::Prop)
    }
}

impl Block {
    /// A square whose top is at a height. It is a metre thick, so that nothing fast passes through.
    pub fn level(surface: Surface, half: f64, top: f64) -> Self {
        let (centre, half_extents) = (DVec3::Y * (top - 0.5), DVec3::new(half, 0.5, half));
        Self { surface, bounds: OrientedBox { centre, rotation: DQuat::IDENTITY, half_extents }, hull: None }
    }

    pub fn convex(&self) -> Convex {
        self.hull.clone().map_or(Convex::Box(self.bounds), Convex::Hull)
    }

    /// With `origin` moved to zero, and then resized about that.
    pub(super) fn carried(&self, origin: DVec3, scale: f64) -> Self {
        let moved = DAffine3::from_scale(DVec3::splat(scale)) * DAffine3::from_translation(-origin);
        let hull = self.hull.as_ref().map(|hull| hull.transformed(moved));
        Self { surface: self.surface, bounds: self.bounds.carried(origin, scale), hull }
    }
}

impl Set {
    /// Boxes that make one larger box are given as that, so that a wheel meets no seam in a floor. The order of the
    /// pieces makes no difference.
    pub fn blocks(&self) -> Vec<Block> {
        let mut placements: Vec<_> = self.pieces().map(|(_, placement)| placement).collect();
        placements.sort_by_key(|placement| placement.key());
        let (mut others, mut upright) = (Vec::new(), BTreeMap::<(Surface, i64), Vec<Span>>::new());
        for placement in placements {
            let (pose, surface) = (placement.pose(), placement.piece().surface());
            // Those that are turned alike, but for quarter turns, are boxes in one frame.
            let heading = ((placement.turn().y * PER_METRE).round() as i64).rem_euclid(90 * PER_METRE as i64);
            for solid in &placement.piece().solids {
                let bounds = solid.bounds(pose);
                if solid.is_box() && placement.turn().x == 0.0 && placement.turn().z == 0.0 {
                    let back = frame(heading).inverse();
                    let (centre, rotation) = (back * bounds.centre, back * bounds.rotation);
                    let Aabb { min, max } = OrientedBox { centre, rotation, ..bounds }.aabb();
                    let span = [min, max].map(|corner| (corner * PER_METRE).round().as_i64vec3().to_array());
                    upright.entry((surface, heading)).or_default().push(span);
                } else {
                    let world_from_piece = pose.matrix();
                    let hull = (!solid.is_box()).then(|| solid.mesh().transformed(world_from_piece));
                    others.push(Block { surface, bounds, hull });
                }
            }
        }
        let boxes = upright.into_iter().flat_map(|((surface, heading), spans)| {
            [0, 2, 1].into_iter().fold(spans, merged).into_iter().map(move |span| {
                let own = Aabb::of(span.map(|corner| DVec3::from(corner.map(|it| it as f64)) / PER_METRE));
                let (rotation, half_extents) = (frame(heading), own.size() / 2.0);
                let bounds = OrientedBox { centre: rotation * own.centre(), rotation, half_extents };
                Block { surface, bounds, hull: None }
            })
        });
        boxes.chain(others).collect()
    }
}

fn frame(heading: i64) -> DQuat {
    euler_rotation(DVec3::Y * heading as f64 / PER_METRE)
}

/// Joins boxes that have the same section across an axis, and meet along it.
fn merged(mut spans: Vec<Span>, axis: usize) -> Vec<Span> {
    let section = |span: &Span| [1, 2].map(|turn| span.map(|corner| corner[(axis + turn) % 3]));
    spans.sort_by_key(|span| (section(span), span[0][axis]));
    spans.dedup_by(|next, kept| {
        let meets = section(next) == section(kept) && next[0][axis] <= kept[1][axis] + 1;
        if meets {
            kept[1][axis] = kept[1][axis].max(next[1][axis]);
        }
        meets
    });
    spans
}
