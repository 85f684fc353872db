//! Convex volumes of empty space that no shape enters, whatever the tolerance.

use glam::{DAffine3, DVec3};
use pitcrew_geometry::Aabb;

use crate::cell::Cell;
use crate::gjk::{Approach, approach, lowest};
use crate::piece::Clipped;
use crate::solid::Solid;
use crate::target::Target;
use crate::{Hull, Plane};

/// A convex volume that no shape enters.
#[derive(Clone, Debug)]
pub struct KeepOut {
    /// Facing out.
    sides: Vec<Plane>,
    /// How far in a shape may come: room for rounding, and for thickening a sheet that lies against it.
    margin: f64,
    /// What is left inside the margin.
    core: Hull,
}

impl KeepOut {
    /// The margin, as a share of the model's diagonal.
    pub const MARGIN: f64 = 0.0004;

    /// The hull of some points. `None` if that is all margin.
    pub fn new(points: &[DVec3], model: Aabb) -> Option<Self> {
        let (hull, margin) = (Hull::of(points).ok()?, Self::MARGIN * model.diagonal());
        let normals = hull.main_sides(hull.planes().len()).into_iter().map(|(normal, _)| normal);
        let sides: Vec<Plane> = normals.map(|normal| Plane::supporting(points, normal)).collect();
        let inset = |cell: Cell, side: &Plane| cell.clipped(side.raised(-margin), 0.0);
        let core = sides.iter().fold(Cell::cuboid(hull.bounds()), inset);
        Some(Self { core: Hull::of(&Vec::from_iter(core.positions())).ok()?, sides, margin })
    }

    /// The box round it.
    pub fn bounds(&self) -> Aabb {
        self.core.bounds().grown(self.margin)
    }

    /// The transform may rotate, mirror and move, but not scale.
    pub fn transformed(&self, to_from_volume: DAffine3) -> Self {
        let sides = self.sides.iter().map(|side| side.transformed(to_from_volume)).collect();
        Self { sides, margin: self.margin, core: self.core.transformed(to_from_volume) }
    }

    /// A point of the solid that is too far in for any shape to cover it and keep out.
    pub fn solid_point_in(&self, solid: &Solid) -> Option<DVec3> {
        let target = Target { solid, sealed: None };
        let sides = self.sides.iter().map(|side| side.raised(-self.margin / 2.0));
        let inside = Plane::sides_of(self.bounds()).into_iter().chain(sides).fold(
            Clipped::whole(&target),
            |piece, side| {
                let [below, _] = piece.split(side, solid.rounding());
                below
            },
        );
        inside.extremes(&target).first().copied()
    }

    /// Whether the hull of some points comes further in than the margin, or may do.
    pub(crate) fn is_entered_by(&self, points: &[DVec3]) -> bool {
        self.core_is_within(0.0, points)
    }

    /// Whether it would leave shapes too little room, were it solid.
    pub fn is_neared_by(&self, points: &[DVec3]) -> bool {
        self.core_is_within(self.margin / 2.0, points)
    }

    fn core_is_within(&self, reach: f64, points: &[DVec3]) -> bool {
        let core = self.core.points();
        let lowest_gap = |direction| lowest(points, direction) - lowest(core, -direction);
        Aabb::of(points.iter().copied()).gap(self.core.bounds()) <= reach
            && !matches!(approach(reach, points[0] - core[0], lowest_gap), Approach::Beyond(_))
    }

    /// The side that frees the most of a hull, or else a plane that halves it.
    pub(crate) fn cut_for(&self, hull: &Hull) -> Plane {
        let beyond = |side: Plane| Plane::supporting(hull.points(), side.normal).offset - side.offset;
        let cuts =
            self.sides.iter().copied().filter(|&side| beyond(side).min(beyond(side.flipped())) > self.margin);
        cuts.max_by(|&a, &b| beyond(a).total_cmp(&beyond(b))).unwrap_or_else(|| hull.halving_plane())
    }
}
