//! A set as a fight takes it: with the middle of its main floor at the origin.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};
use pitcrew_geometry::{Aabb, OrientedBox, Ray};
use serde::{Deserialize, Serialize};

use super::{Block, Cover, Form, Set, Surface};
use crate::Class;
use crate::placement::TOLERANCE;

/// A wall or a bumper closes a side of the floor if it is within this share of the half width from the edge.
const RIM: f64 = 0.25;
/// With no roof, a ring is this many half widths tall.
const OPEN_SKY: f64 = 0.8;

#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    /// Its set's.
    pub name: String,
    pub ring: Ring,
    /// The ground is last.
    pub blocks: Vec<Block>,
    /// Where robots start, from -z to +z.
    pub pads: Vec<Pad>,
    /// The box of each piece that is marked as cover.
    pub covers: Vec<(OrientedBox, Cover)>,
    resizes: bool,
}

/// The room over a site's main floor. Lengths are metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ring {
    /// From the middle to the bumpers or the edges, along x and z.
    pub half: DVec2,
    pub height: f64,
    /// It moves, and scales evenly.
    pub site_from_set: DAffine3,
    /// Low on the -x side, where props hide the least of the floor.
    pub ringside: DVec3,
}

impl Ring {
    /// With nothing on its floor.
    pub fn bare(half: DVec2, height: f64) -> Self {
        let ringside = DVec3::new(-half.x, 0.3 * height, 0.1 * half.y);
        Self { half, height, site_from_set: DAffine3::IDENTITY, ringside }
    }

    /// With its ringside moved along the side, if some blocks are in the way. `origin` is its middle among them.
    fn seen_past(self, blocks: &[Block], origin: DVec3) -> Self {
        let props = Vec::from_iter(blocks.iter().filter(|block| block.surface == Surface::Prop));
        let shares = [-0.8, -0.4, 0.0, 0.4, 0.8];
        let marks = shares.map(|x| shares.map(|z| DVec3::new(x * self.half.x, TOLERANCE, z * self.half.y)));
        let hidden = |eye: &DVec3| {
            let is_hidden = |mark: &&DVec3| {
                let sight = Ray { origin: origin + eye, direction: (*mark - eye).normalize() };
                let mut hits = props.iter().filter_map(|prop| prop.bounds.first_hit(sight));
                hits.any(|hit| hit < eye.distance(**mark))
            };
            marks.as_flattened().iter().filter(is_hidden).count()
        };
        let posts =
            [0.1, -0.1, 0.3, -0.3, 0.5, -0.5, 0.7, -0.7].map(|z| self.ringside.with_z(z * self.half.y));
        Self { ringside: posts.into_iter().min_by_key(hidden).unwrap_or(self.ringside), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    /// An x and a z.
    pub at: DVec2,
    /// In radians from +z.
    pub heading: f64,
    pub half_width: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has no floor to stand a robot on; add a level piece of the category `floor`")]
pub struct NoFloor;

impl Site {
    pub fn of(name: &str, set: &Set) -> Result<Self, NoFloor> {
        let mut blocks = set.blocks();
        let floor = main_floor(&blocks).ok_or(NoFloor)?;
        let inside = within_the_rim(floor, &blocks);
        let (origin, half) = (inside.centre().with_y(floor.max.y), inside.size().xz() / 2.0);
        let roofs = blocks.iter().filter(|block| block.surface == Surface::Roof);
        let heights = roofs.map(|roof| roof.bounds.aabb().min.y - origin.y).filter(|&height| height > 0.0);
        let height = heights.reduce(f64::min).unwrap_or(OPEN_SKY * half.max_element());

        let pads = set.pieces().map(|(_, it)| it).filter(|it| it.piece().form == Form::StartPad);
        let pad = |it: &super::Placement| Pad {
            at: it.at().xz(),
            heading: it.turn().y.to_radians(),
            half_width: it.piece().size.x / 2.0,
        };
        let mut pads: Vec<Pad> = pads.map(pad).collect();
        pads.sort_by(|a, b| a.at.y.total_cmp(&b.at.y).then(a.at.x.total_cmp(&b.at.x)));
        let far = set.bounds().corners().map(DVec3::length).into_iter().fold(0.0, f64::max);
        blocks.push(Block::level(Surface::Ground, 2.0 * far + 20.0, 0.0));

        let mut placements = Vec::from_iter(set.pieces().map(|(_, it)| it));
        placements.sort_by_key(|it| it.key());
        let cover = |it: &super::Placement| Some((it.bounds(), it.piece().cover?));
        let covers = placements.into_iter().filter_map(cover).collect();

        let ring = Ring::bare(half, height).seen_past(&blocks, origin);
        let site = Self { name: name.to_owned(), ring, blocks, pads, covers, resizes: set.settings().resize };
        Ok(site.carried(origin, 1.0))
    }

    /// If its set says so, it is resized until its narrower way is the class's arena.
    pub fn for_class(&self, class: &Class) -> Self {
        let scale = if self.resizes { class.arena() / 2.0 / self.ring.half.min_element() } else { 1.0 };
        self.carried(DVec3::ZERO, scale)
    }

    /// At the size of one of its own rings.
    pub fn at(&self, ring: Ring) -> Self {
        self.carried(DVec3::ZERO, ring.half.min_element() / self.ring.half.min_element())
    }

    /// It is an arena, and not an open stage.
    pub fn is_walled(&self) -> bool {
        self.blocks.iter().any(|block| matches!(block.surface, Surface::Wall | Surface::Bumper))
    }

    fn carried(&self, origin: DVec3, scale: f64) -> Self {
        let moved = DAffine3::from_scale(DVec3::splat(scale)) * DAffine3::from_translation(-origin);
        let Ring { half, height, site_from_set, ringside } = self.ring;
        let pad =
            |it: &Pad| Pad { at: (it.at - origin.xz()) * scale, half_width: it.half_width * scale, ..*it };
        let cover = |&(bounds, cover): &(OrientedBox, Cover)| {
            (bounds.carried(origin, scale), Cover { stand_off: cover.stand_off * scale, ..cover })
        };
        let (half, height, ringside) = (half * scale, height * scale, ringside * scale);
        Self {
            name: self.name.clone(),
            ring: Ring { half, height, site_from_set: moved * site_from_set, ringside },
            blocks: self.blocks.iter().map(|block| block.carried(origin, scale)).collect(),
            pads: self.pads.iter().map(pad).collect(),
            covers: self.covers.iter().map(cover).collect(),
            resizes: self.resizes,
        }
    }

    /// The nearest x and z to those wanted where an upright cylinder stands on the main floor, clear of the set and of
    /// some circles that are `taken`.
    pub fn clear_spot(
        &self,
        wanted: DVec2,
        radius: f64,
        height: f64,
        taken: &[(DVec2, f64)],
    ) -> Option<DVec2> {
        const STEPS: i32 = 40;
        let room = Some(self.ring.half - radius).filter(|room| room.min_element() >= 0.0)?;
        let wanted = wanted.clamp(-room, room);
        let grid =
            (-STEPS..=STEPS).flat_map(|x| (-STEPS..=STEPS).map(move |z| DVec2::new(x.into(), z.into())));
        let mut spots: Vec<DVec2> =
            [wanted].into_iter().chain(grid.map(|it| it * room / f64::from(STEPS))).collect();
        spots.sort_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)));
        spots.into_iter().find(|&at| {
            taken.iter().all(|&(other, reach)| at.distance(other) >= radius + reach - TOLERANCE)
                && [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y]
                    .iter()
                    .all(|out| self.is_floor(at + out * 0.7 * radius))
                && !self.blocks.iter().any(|block| is_in_the_way(block, at, radius, height))
        })
    }

    fn is_floor(&self, at: DVec2) -> bool {
        let mut floors = self.blocks.iter().filter(|block| block.surface == Surface::Floor);
        floors.any(|block| block.bounds.distance(DVec3::new(at.x, 0.0, at.y)) < TOLERANCE)
    }
}

fn is_in_the_way(block: &Block, at: DVec2, radius: f64, height: f64) -> bool {
    let aabb = block.bounds.aabb();
    let level = block.bounds.centre.y.clamp(0.0, height);
    aabb.max.y > TOLERANCE
        && aabb.min.y < height
        && block.bounds.distance(DVec3::new(at.x, level, at.y)) < radius - TOLERANCE
}

/// The box round the floors at the level that has the most uncovered.
fn main_floor(blocks: &[Block]) -> Option<Aabb> {
    let is_level = |block: &&Block| block.hull.is_none() && (block.bounds.rotation * DVec3::Y).y > 1.0 - 1e-9;
    let mut levels: BTreeMap<i64, (f64, Aabb)> = BTreeMap::new();
    for Block { bounds, .. } in blocks.iter().filter(|it| it.surface == Surface::Floor).filter(is_level) {
        let (aabb, area) = (bounds.aabb(), bounds.half_extents.xz().element_product());
        for (height, area, aabb) in [(aabb.max.y, area, aabb), (aabb.min.y, -area, Aabb::EMPTY)] {
            let level = levels.entry((height * 1000.0).round() as i64).or_insert((0.0, Aabb::EMPTY));
            *level = (level.0 + area, level.1.union(aabb));
        }
    }
    levels.into_values().rev().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, aabb)| aabb)
}

/// A floor's box, less the walls and the bumpers that stand along its edges.
fn within_the_rim(floor: Aabb, blocks: &[Block]) -> Aabb {
    let (mut inside, rim) = (floor, RIM * floor.size() / 2.0);
    let barriers = blocks.iter().filter(|block| matches!(block.surface, Surface::Wall | Surface::Bumper));
    for Aabb { min, max } in barriers.map(|block| block.bounds.aabb()).filter(|it| it.max.y > floor.max.y) {
        for (axis, other) in [(0, 2), (2, 0)] {
            let runs_along = max[other] - min[other] > max[axis] - min[axis];
            if runs_along && min[axis] > floor.max[axis] - rim[axis] {
                inside.max[axis] = inside.max[axis].min(min[axis]);
            } else if runs_along && max[axis] < floor.min[axis] + rim[axis] {
                inside.min[axis] = inside.min[axis].max(max[axis]);
            }
        }
    }
    inside
}
