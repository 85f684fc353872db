//! Tells inside from outside, by the generalised winding number: how many times the surface wraps round a point.
//!
//! In a closed solid that is the balance of any ray's exits and entries. With boundary edges it is that balance
//! plus the solid angle that they make with the ray's far side, as in "antipodal" winding numbers.

use std::f64::consts::SQRT_2;
use std::sync::atomic::Ordering;

use glam::{DVec2, DVec3};
use pitcrew_geometry::Aabb;

use super::field::{Ball, COARSEST, GRIDS, Grid, REACH, Side};
use super::{Nearest, Solid};
use crate::spread::spread_direction;

/// The inside begins at this winding number. It is a half across a flat hole, and a hull may close that hole.
const INSIDE: f64 = 0.48;
/// Shapes must cover what has this winding number. Under a bent hole the two levels are curved, and
/// flat faces need room to pass between them.
const CORE: f64 = 0.6;

/// A box for each hole, or for each cluster of holes where there are many, that holds all where the winding number
/// may pass a half with no surface there.
pub(super) fn round_holes(edges: &[[DVec3; 2]], diagonal: f64) -> Vec<Aabb> {
    const MOST: usize = 48;
    let mut holes: Vec<Aabb> = Vec::new();
    let mut reach = 0.002 * diagonal;
    let add = |holes: &mut Vec<Aabb>, mut new: Aabb, reach: f64| {
        while let Some(index) = holes.iter().position(|hole| hole.gap(new) <= reach) {
            new = new.union(holes.swap_remove(index));
        }
        holes.push(new);
    };
    for &ends in edges {
        add(&mut holes, Aabb::of(ends), reach);
        while holes.len() > MOST {
            reach *= 1.5;
            std::mem::take(&mut holes).into_iter().for_each(|hole| add(&mut holes, hole, reach));
        }
    }
    let all = Aabb::of(edges.iter().flatten().copied()).grown(0.01 * diagonal);
    let roomy = |hole: Aabb| hole.grown(0.01 * diagonal + hole.diagonal() / 2.0);
    holes
        .into_iter()
        .map(roomy)
        .map(|hole| Aabb { min: hole.min.max(all.min), max: hole.max.min(all.max) })
        .collect()
}

impl Solid {
    /// Whether the point is inside the solid.
    pub fn contains(&self, point: DVec3) -> bool {
        self.side_of(point) != Side::Outside
    }

    /// Whether the point is inside, and further than `depth` from every surface. It is quick for many points.
    pub fn has_deep(&self, point: DVec3, depth: f64) -> bool {
        if !self.bounds.grown(-depth).contains(point) {
            return false;
        }
        let ball = self.ball_near(point, self.diagonal / 16.0);
        let is_near = |triangle| self.to_triangle(point, triangle).distance < depth;
        match ball.side {
            Some(Side::Outside) if ball.depth_of(point) > -depth => false,
            Some(Side::Inside) if ball.depth_of(point) > depth => true,
            _ if ball.triangle.is_some_and(is_near) || self.is_near(point, depth) => false,
            _ => self.side_among([ball].into_iter(), point, depth) != Side::Outside,
        }
    }

    /// Whether the point is inside the solid, and not just inside a hole in its surface.
    pub(crate) fn has_in_core(&self, point: DVec3) -> bool {
        self.winding(point) >= CORE
    }

    pub(crate) fn side_of(&self, point: DVec3) -> Side {
        match self.winding(point) {
            ..INSIDE => Side::Outside,
            // It changes fastest in the middle of a round hole, by a half over the distance to the rim. So it
            // needs 200 hundredths of that distance to fall by 1, and 150 leave a margin. This is an estimate.
            winding @ ..0.85 => Side::NearHole((5.0 + 150.0 * (winding - 0.5).max(0.0)) as u8),
            _ => Side::Inside,
        }
    }

    /// One or more inside, zero outside, and in between near a hole.
    pub(crate) fn winding(&self, point: DVec3) -> f64 {
        if !self.bounds.grown(self.rounding()).contains(point) {
            return 0.0;
        }
        let ahead = spread_direction(0);
        let balance = self.balance(point, ahead);
        if self.boundary_edges.is_empty() {
            return balance.into();
        }
        // Where rays along three axes agree, no opening is near, and the open edges need not be summed.
        let (across, up) = ahead.any_orthonormal_pair();
        let agrees = |direction| (self.balance(point, direction) > 0) == (balance > 0);
        if [-ahead, across, -across, up, -up].into_iter().all(agrees) {
            return balance.into();
        }
        f64::from(balance) + self.seen_through_holes(point, ahead)
    }

    /// Whether a surface is the only way from inside to outside.
    pub(crate) fn is_closed(&self) -> bool {
        self.boundary_edges.is_empty()
    }

    /// Away from every crack, only a surface parts inside from outside.
    pub(crate) fn may_have_hole_in(&self, region: Aabb) -> bool {
        self.round_holes.iter().any(|round| round.gap(region) == 0.0)
    }

    /// How many more shells a ray leaves than it enters.
    fn balance(&self, origin: DVec3, direction: DVec3) -> i32 {
        let is_wall = |triangle: u32| !self.is_sheet[triangle as usize];
        let of_slivers = self.slivers.as_ref().map_or(0, |bvh| bvh.balance(origin, direction, |_| true));
        self.bvh.balance(origin, direction, is_wall) + of_slivers
    }

    /// What a ray's balance lacks of the true winding number.
    fn seen_through_holes(&self, origin: DVec3, direction: DVec3) -> f64 {
        // Half of each edge's solid angle is the argument of a complex number, and arguments add when
        // numbers are multiplied. That leaves one arctangent, and the whole turns to count.
        let (mut product, mut turns) = (DVec2::X, 0.0);
        for ends in &self.boundary_edges {
            let [a, b] = ends.map(|end| (end - origin).normalize_or_zero());
            let factor = DVec2::new(1.0 + a.dot(b) - direction.dot(a + b), -direction.dot(a.cross(b)));
            let next = product.rotate(factor);
            let was_above = product.y >= 0.0;
            if (next.y >= 0.0) != was_above && (factor.y >= 0.0) == was_above {
                turns += if was_above { 1.0 } else { -1.0 };
            }
            let size = next.abs().max_element();
            product = if (1e-100..1e100).contains(&size) { next } else { next.normalize_or(product) };
        }
        turns + libm::atan2(product.y, product.x) / std::f64::consts::TAU
    }
}

impl Solid {
    /// An empty ball whose centre is within about `scale` of the point, unless that is very fine.
    pub(crate) fn ball_near(&self, point: DVec3, scale: f64) -> Ball {
        let (mut level, mut step) = (0, self.diagonal / COARSEST);
        while step > SQRT_2 * scale && level + 1 < GRIDS {
            (level, step) = (level + 1, step / 2.0);
        }
        self.ball_of_voxel(point, level)
    }

    #[inline]
    fn ball_of_voxel(&self, point: DVec3, level: usize) -> Ball {
        let step = self.diagonal / COARSEST / f64::from(1 << level);
        let grid = self.field.grids[level].get_or_init(|| Grid::over(self.bounds, step));
        let at = ((point - grid.origin) / grid.step).as_uvec3().min(grid.counts - 1);
        let centre = grid.origin + (at.as_dvec3() + 0.5) * grid.step;
        let voxel = &grid.voxels[((at.z * grid.counts.y + at.y) * grid.counts.x + at.x) as usize];
        let mut packed = voxel.load(Ordering::Relaxed);
        if packed == 0 {
            packed = self.measure_voxel(centre, level, grid.step);
            voxel.store(packed, Ordering::Relaxed);
        }
        let (steps, triangle) = (f32::from_bits(packed as u32), (packed >> 32) as u32);
        let side = if steps.is_sign_negative() { Side::Inside } else { Side::Outside };
        Ball {
            centre,
            radius: f64::from(steps.abs()) * grid.step,
            triangle: triangle.checked_sub(2),
            side: (steps != 0.0).then_some(side),
        }
    }

    /// Where a point is that no surface comes within `clearance` of. Two empty balls that overlap are on
    /// the same side of a closed surface, which saves casting a ray.
    pub(crate) fn side_among(&self, balls: impl Iterator<Item = Ball>, point: DVec3, clearance: f64) -> Side {
        balls
            .into_iter()
            .find_map(|ball| self.side_by(ball, point, clearance))
            .unwrap_or_else(|| self.side_of(point))
    }

    fn side_by(&self, ball: Ball, point: DVec3, clearance: f64) -> Option<Side> {
        let overlaps = ball.depth_of(point) + clearance > self.play;
        ball.side.filter(|_| overlaps && !self.may_have_hole_in(Aabb::of([point, ball.centre])))
    }

    /// A voxel's ball as one word, so that threads can share it with no lock. It is never zero.
    /// The high half is 1, or 2 more than the nearest triangle. The low half is the radius in steps:
    /// negative inside the solid, and zero where the side is in doubt.
    #[cold]
    fn measure_voxel(&self, centre: DVec3, level: usize, step: f64) -> u64 {
        let coarser = level.checked_sub(1).map(|level| self.ball_of_voxel(centre, level));
        let guess = coarser.and_then(|ball| ball.triangle).map(|triangle| self.to_triangle(centre, triangle));
        let nearest = match guess {
            Some(guess) => {
                Some(self.improve(centre, guess, REACH * step)).filter(|near| near.distance < REACH * step)
            }
            None => self
                .bvh
                .nearest(centre, (REACH * step).powi(2), None)
                .map(|(id, squared)| Nearest::new(id, squared)),
        };
        let (triangle, distance) =
            nearest.map_or((1, REACH * step), |near| (near.triangle + 2, near.distance));
        // A full ball could bulge through a hole in the surface.
        let is_sound = !self.may_have_hole_in(Aabb::of([centre]).grown(distance));
        let radius = if is_sound { (distance - self.play).max(0.0) } else { distance / 2.0 };
        let signed = match coarser.and_then(|ball| self.side_by(ball, centre, distance)) {
            _ if distance <= self.rounding() => 0.0,
            Some(Side::Outside) => radius,
            Some(_) => -radius,
            None => match self.winding(centre) {
                ..0.15 => radius,
                ..0.85 => 0.0,
                _ => -radius,
            },
        };
        u64::from(triangle) << 32 | u64::from(((signed / step) as f32).to_bits())
    }
}

#[cfg(test)]
mod tests {
    use pitcrew_geometry::Mesh;

    use super::*;

    #[test]
    fn a_hole_is_closed_flush_with_its_rim() {
        let profile = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.1, 1.0]];
        let mut can = pitcrew_geometry::weld(&Mesh::lathe(&profile, 16));
        // A post makes room above the hole inside the solid's box.
        can.append(&Mesh::cuboid(pitcrew_geometry::Aabb { min: DVec3::splat(2.0), max: DVec3::splat(3.0) }));
        let solid = Solid::new([can]).unwrap();
        assert!(!solid.is_closed());
        let sides = [0.5, 0.99, 0.9999, 1.02, 1.5].map(|y| solid.side_of(DVec3::new(0.01, y, 0.02)));
        use Side::{Inside, NearHole, Outside};
        assert!(matches!(sides, [Inside, NearHole(10..), NearHole(5), Outside, Outside]), "{sides:?}");
    }

    #[test]
    fn open_edges_give_the_winding_number_that_every_triangle_does() {
        let ball: Vec<[f64; 2]> = (0..=40).map(|i| libm::sincos(0.0785 * f64::from(i)).into()).collect();
        let mut mesh = pitcrew_geometry::weld(&Mesh::lathe(&ball, 60));
        mesh.triangles = (0..).zip(&mesh.triangles).filter(|(i, _)| i % 37 != 0).map(|(_, t)| *t).collect();
        let solid = Solid::new([mesh]).unwrap();
        assert!(solid.boundary_edges.len() > 100);
        for point in (0..200).map(|i| 2.0 * crate::spread::spread_point(i) - 1.0) {
            let half_angles = solid.mesh.iter_triangles().map(|vertices| {
                let [a, b, c] = vertices.map(|vertex| (vertex - point).normalize());
                libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
            });
            let (expected, ray) = (half_angles.sum::<f64>() / std::f64::consts::TAU, spread_direction(7));
            let found = f64::from(solid.balance(point, ray)) + solid.seen_through_holes(point, ray);
            assert!((found - expected).abs() < 1e-3, "{found} for {expected} at {point}");
        }
    }
}
