//! What the shapes must cover.

use glam::DVec3;
use pitcrew_geometry::Aabb;

use crate::cell::Cell;
use crate::sealed::Sealed;
use crate::solid::{Nearest, Side, Solid};

/// All that must be covered: a solid, and any empty space sealed inside it that is to be filled.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub solid: &'a Solid,
    pub sealed: Option<&'a Sealed>,
}

impl Target<'_> {
    fn is_sealed(&self, point: DVec3) -> bool {
        self.sealed.as_ref().is_some_and(|sealed| sealed.contains(point))
    }

    /// The cell's vertices that have the solid just inside them. Cuts follow faces, so a vertex often lies
    /// on the surface itself, with the solid in another cell.
    pub fn vertices_within(&self, cell: &Cell) -> impl Iterator<Item = DVec3> {
        let nudge = 6.0 * self.solid.rounding();
        let must_cover = |point| self.is_sealed(point) || self.solid.has_in_core(point);
        cell.inward_vertices()
            .filter_map(move |(vertex, inward)| must_cover(vertex + inward * nudge).then_some(vertex))
    }

    /// Where the cell's edges leave a solid through a hole in its surface. No triangle marks those places.
    pub fn hole_crossings_on(&self, cell: &Cell) -> Vec<DVec3> {
        const STEPS: u32 = 12;
        let (solid, rounding) = (self.solid, self.solid.rounding());
        if solid.is_closed() {
            return Vec::new();
        }
        // A point on a face is on either side, so it says nothing.
        let side =
            |point: DVec3| match solid.ball_near(point, solid.bounds().diagonal() / 64.0).side_of(point) {
                Some(side) => Some(side == Side::Inside),
                None => (!solid.is_near(point, 10.0 * rounding)).then(|| solid.has_in_core(point)),
            };
        let crossing = |[mut inside, mut outside]: [DVec3; 2]| {
            let (towards, length) = (outside - inside).normalize_and_length();
            if solid.first_hit(inside, towards, length).is_some() {
                return None;
            }
            while inside.distance(outside) > rounding {
                let middle = inside.midpoint(outside);
                *(if side(middle)? { &mut inside } else { &mut outside }) = middle;
            }
            Some(inside)
        };
        let mut crossings = Vec::new();
        for [from, to] in cell.edges().filter(|&ends| solid.may_have_hole_in(Aabb::of(ends))) {
            let steps = (0..=STEPS).map(|step| from.lerp(to, f64::from(step) / f64::from(STEPS)));
            let steps: Vec<(DVec3, bool)> = steps.filter_map(|point| Some((point, side(point)?))).collect();
            crossings.extend(steps.windows(2).filter_map(|pair| match *pair {
                [(inside, true), (outside, false)] | [(outside, false), (inside, true)] => {
                    crossing([inside, outside])
                }
                _ => None,
            }));
        }
        crossings
    }

    /// Whether no shape may have the point on its surface. With a probe, it may miss one that is so.
    pub fn is_far_from(&self, point: DVec3, tolerance: f64) -> bool {
        let holds_it = |(centre, near): (DVec3, Nearest)| centre.distance(point) < near.distance - tolerance;
        self.is_in_the_open(point, tolerance)
            && (self.solid.probe_radius() == 0.0 || self.far_centre(point, tolerance).is_some_and(holds_it))
    }

    /// A place near `point` where the probe, or else a point, is further than `tolerance` from the solid.
    pub fn far_centre(&self, mut point: DVec3, tolerance: f64) -> Option<(DVec3, Nearest)> {
        let (solid, least) = (self.solid.whole(), self.solid.probe_radius() + tolerance);
        let mut guess = solid.ball_near(point, least).triangle.unwrap_or(0);
        for _ in 0..4 {
            if self.is_sealed(point) || solid.probe.as_ref().is_some_and(|probe| probe.is_shut_out_of(point))
            {
                return None;
            }
            let near = solid.nearest(point, guess);
            if near.distance > least {
                let side =
                    solid.side_among([solid.ball_near(point, least)].into_iter(), point, near.distance);
                return (side == Side::Outside).then_some((point, near));
            }
            let foot = solid.triangle(near.triangle).closest_point(point);
            (point, guess) = (foot + (point - foot).try_normalize()? * 1.15 * least, near.triangle);
        }
        None
    }

    /// Whether the point is in empty space, and further than `tolerance` from the solid.
    fn is_in_the_open(&self, point: DVec3, tolerance: f64) -> bool {
        let (solid, ball) = (self.solid.whole(), self.solid.whole().ball_near(point, tolerance));
        let is_near = |triangle| solid.to_triangle(point, triangle).distance < tolerance;
        match ball.side {
            Some(Side::Inside) if ball.depth_of(point) > -tolerance => false,
            Some(Side::Outside) if ball.depth_of(point) > tolerance => !self.is_sealed(point),
            _ if ball.triangle.is_some_and(is_near) || solid.is_near(point, tolerance) => false,
            _ => {
                !self.is_sealed(point)
                    && solid.side_among([ball].into_iter(), point, tolerance) == Side::Outside
            }
        }
    }
}
