//! Ambient occlusion, from a map of depth for each of some directions. That is far quicker than rays.

use std::f32::consts::PI;

use glam::{Mat3A, Vec3, Vec3A, Vec3Swizzles};
use rayon::prelude::*;

use super::raster::cover;

const DIRECTIONS: u32 = 40;

pub(super) struct Sky {
    centre: Vec3,
    /// Of each view, and of one of its pixels in metres.
    side: usize,
    pixel: f32,
    views: Vec<View>,
}

struct View {
    toward: Vec3A,
    /// Into pixels from the middle, with z toward the sky.
    view_from_model: Mat3A,
    heights: Vec<f32>,
}

impl Sky {
    /// `pixel` is the size of the least detail, in metres.
    pub fn over(triangles: &[[Vec3; 3]], pixel: f32) -> Self {
        let points = || triangles.iter().flatten().copied();
        let centre = points().fold(Vec3::MAX, Vec3::min).midpoint(points().fold(Vec3::MIN, Vec3::max));
        let radius = points().map(|point| point.distance(centre)).fold(0.0, f32::max);
        let side = (2.0 * radius / pixel) as usize + 8;
        let view = |index: u32| {
            // A Fibonacci spiral spreads them evenly.
            let (y, (sin, cos)) = (
                1.0 - (2 * index + 1) as f32 / DIRECTIONS as f32,
                libm::sincosf(0.763_932 * PI * index as f32),
            );
            let toward = (Vec3A::new(cos, 0.0, sin) * (1.0 - y * y).sqrt()).with_y(y);
            let (across, up) = toward.any_orthonormal_pair();
            let view_from_model = Mat3A::from_cols(across, up, toward).transpose() / pixel;
            let mut heights = vec![f32::MIN; side * side];
            for corners in triangles {
                let seen = corners.map(|corner| view_from_model * (corner - centre));
                let own = Vec3::from(seen.map(|it| it.z));
                cover(seen.map(|it| it.xy() + side as f32 / 2.0), [side; 2], 0.0, |at, shares| {
                    heights[at] = heights[at].max(own.dot(shares));
                });
            }
            View { toward, view_from_model, heights }
        };
        Self { centre, side, pixel, views: (0..DIRECTIONS).into_par_iter().map(view).collect() }
    }

    /// The share of the ambient light that gets to a point of the surface.
    pub fn openness(&self, position: Vec3, normal: Vec3) -> f32 {
        // It is lifted, so that a surface does not shade itself.
        let (point, normal) =
            (Vec3A::from(position - self.centre + normal * self.pixel), Vec3A::from(normal));
        let (mut open, mut all) = (0.0, 1e-9);
        for view in &self.views {
            let cosine = normal.dot(view.toward);
            if cosine > 0.0 {
                let seen = view.view_from_model * point;
                let [x, y] =
                    [seen.x, seen.y].map(|it| ((it + self.side as f32 / 2.0) as usize).min(self.side - 1));
                open += cosine * (seen.z + 1.0 - view.heights[y * self.side + x]).clamp(0.0, 1.0);
                all += cosine;
            }
        }
        open / all
    }
}
