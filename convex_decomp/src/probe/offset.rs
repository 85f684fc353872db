//! Branch and bound over a hull's offset surface, which is where the probe's centre is when it touches the hull.
//!
//! That surface is made of faces, strips of cylinders and parts of spheres. Each is the sum of a simplex of the
//! hull's points and one of unit normals, times the radius. The bounds are those of [`excess`](crate::excess).

use std::collections::BinaryHeap;

use glam::DVec3;
use pitcrew_geometry::Aabb;
use rustc_hash::FxHashMap;

use super::Probe;
use crate::Hull;
use crate::excess::Next;
use crate::ranked::Ranked;
use crate::solid::{Nearest, Side, Solid, Triangle};

/// Where the probe cannot get to, a patch this much smaller than the floor is let go.
const SMALLEST: f64 = 0.02;

/// A point, a segment or a triangle.
#[derive(Clone, Copy)]
struct Simplex([DVec3; 3], usize);

impl Simplex {
    fn of<const N: usize>(vertices: [DVec3; N]) -> Self {
        Self(std::array::from_fn(|index| vertices[index.min(N - 1)]), N)
    }

    fn vertices(&self) -> &[DVec3] {
        &self.0[..self.1]
    }

    fn centre(&self) -> DVec3 {
        self.vertices().iter().sum::<DVec3>() / self.1 as f64
    }

    fn reach_from(&self, point: DVec3) -> f64 {
        Triangle(self.0).reach_from(point)
    }

    fn halves(&self) -> [Self; 2] {
        match *self.vertices() {
            [a, b] => [a, b].map(|end| Self::of([end, a.midpoint(b)])),
            _ => Triangle(self.0).halves().map(|half| Self(half.0, 3)),
        }
    }
}

/// A patch of the offset surface.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    points: Simplex,
    normals: Simplex,
    /// Of the probe, in the middle of the patch.
    pub centre: DVec3,
    pub radius: f64,
    pub nearest: Nearest,
    /// How far the probe is from the solid there, or zero where that is too little to matter or it cannot get there.
    pub gap: f64,
    /// No gap in the patch is wider.
    bound: f64,
}

impl Touch {
    /// On the hull.
    pub fn point(&self) -> DVec3 {
        self.points.centre()
    }
}

/// Shows `visit` every patch where the gap may be over `floor`, the most suspect first. `visit` may raise the floor.
pub(crate) fn explore(
    solid: &Solid,
    probe: &Probe,
    hull: &Hull,
    mut floor: f64,
    mut visit: impl FnMut(&Touch, &mut f64) -> Next,
) {
    let (mut pending, mut fresh, mut guess) = (BinaryHeap::new(), patches(solid, hull, floor), 0);
    loop {
        for [points, normals] in fresh.drain(..) {
            let Some(touch) = examine(solid, probe, [points, normals], &mut guess, floor) else { continue };
            match visit(&touch, &mut floor) {
                Next::Halve => pending.push(Ranked { rank: touch.bound, item: touch }),
                Next::Skip => {}
                Next::Stop => return,
            }
        }
        let Some(Touch { points, normals, nearest, .. }) =
            pending.pop().map(|top| top.item).filter(|touch| touch.bound > floor)
        else {
            return;
        };
        guess = nearest.triangle;
        if points.reach_from(points.centre()) > probe.radius * normals.reach_from(normals.centre()) {
            fresh.extend(points.halves().map(|half| [half, normals]));
        } else {
            fresh
                .extend(normals.halves().map(|half| [points, Simplex(half.0.map(DVec3::normalize), half.1)]));
        }
    }
}

/// The whole offset surface, but for that of each vertex which is within `floor` of the solid.
fn patches(solid: &Solid, hull: &Hull, floor: f64) -> Vec<[Simplex; 2]> {
    let (points, triangles) = (hull.points(), &hull.mesh().triangles);
    let half_edges =
        |face: usize| [0, 1, 2].map(|first| ([0, 1].map(|step| triangles[face][(first + step) % 3]), face));
    let face_of = FxHashMap::from_iter((0..triangles.len()).flat_map(half_edges));
    let (mut patches, mut arcs) = (Vec::new(), vec![Vec::new(); points.len()]);
    for face in hull.faces_by_area() {
        let own = hull.planes()[face].normal;
        patches.push([Simplex::of(hull.mesh().triangle(face)), Simplex::of([own])]);
        for ([from, to], _) in half_edges(face).into_iter().filter(|([from, to], _)| from < to) {
            let (other, [a, b]) =
                (hull.planes()[face_of[&[to, from]]].normal, [from, to].map(|end| points[end as usize]));
            // The two sides of a knife edge are all but opposite, so their sum alone has no direction.
            let middle = (own + other + (b - a).normalize().cross(own - other)).normalize_or(own);
            let halves = [[own, middle], [middle, other]];
            let parts = if own.dot(other) > 0.5 { &[[own, other]][..] } else { &halves };
            if own.dot(other) < 1.0 - 1e-8 {
                patches.extend(parts.iter().map(|&arc| [Simplex::of([a, b]), Simplex::of(arc)]));
            }
            [from, to].into_iter().for_each(|end| arcs[end as usize].extend(parts));
        }
    }
    for (&point, arcs) in points.iter().zip(arcs).filter(|(point, _)| !solid.is_near(**point, floor)) {
        let middle = arcs.iter().map(|[a, b]: &[DVec3; 2]| a + b).sum::<DVec3>().normalize_or(arcs[0][0]);
        patches.extend(arcs.into_iter().map(|[a, b]| [Simplex::of([point]), Simplex::of([middle, a, b])]));
    }
    patches
}

/// `None` when the gap is surely within `floor`, or the probe cannot get there. `guess` is a triangle that may be near.
fn examine(
    solid: &Solid,
    probe: &Probe,
    [points, normals]: [Simplex; 2],
    guess: &mut u32,
    floor: f64,
) -> Option<Touch> {
    let (point, normal) = (points.centre(), normals.centre().normalize_or(normals.0[0]));
    let (centre, spread) = (point + normal * probe.radius, normals.reach_from(normal));
    let radius = points.reach_from(point) + probe.radius * spread;
    let ball = solid.ball_near(centre, probe.radius);
    let mut nearest = solid.to_triangle(centre, *guess);
    let remembered = ball.triangle.map(|triangle| solid.to_triangle(centre, triangle));
    nearest = remembered.filter(|other| other.distance < nearest.distance).unwrap_or(nearest);

    let bound_by = |nearest: Nearest| {
        let (lipschitz, surface) =
            (nearest.distance + radius - probe.radius, solid.triangle(nearest.triangle));
        if lipschitz <= floor {
            return lipschitz;
        }
        let corners = points
            .vertices()
            .iter()
            .flat_map(|point| normals.vertices().iter().map(move |normal| point + normal * probe.radius));
        let furthest = corners.map(|corner| surface.distance_squared(corner)).fold(0.0, f64::max).sqrt();
        // A curved patch stands this far out of the hull of its corners.
        lipschitz.min(furthest + probe.radius * spread * spread / 2.0 - probe.radius)
    };
    let mut bound = bound_by(nearest);
    let is_buried = ball.side == Some(Side::Inside) && ball.depth_of(centre) + probe.radius > radius;
    let is_shut_out = probe.is_shut_out_of(centre);
    let around =
        || Aabb::of(points.0.map(|point| point + normal * probe.radius)).grown(probe.radius * spread);
    if bound <= floor || is_buried || (is_shut_out && probe.sealed.as_ref()?.shelters(around())) {
        return None;
    }
    let mut gap = 0.0;
    if nearest.distance - probe.radius > 0.9 * floor || radius < floor / 5.0 {
        nearest = solid.improve(centre, nearest, f64::INFINITY);
        bound = bound.min(bound_by(nearest));
        if nearest.distance - probe.radius > 0.9 * floor && !is_shut_out {
            match solid.side_among([ball].into_iter(), centre, nearest.distance) {
                Side::Outside => gap = nearest.distance - probe.radius,
                _ if radius < nearest.distance => return None,
                _ => {}
            }
        }
    }
    *guess = nearest.triangle;
    let is_settled = bound <= floor || (is_shut_out && radius < SMALLEST * floor);
    (!is_settled).then_some(Touch { points, normals, centre, radius, nearest, gap, bound })
}
