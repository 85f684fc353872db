//! Four boxes at a time, in the vector registers that every x86-64 and ARM64 machine has.
//!
//! They only rule triangles out, and are padded for rounding, so single precision changes no answer.

use glam::{DVec3, Vec4};
use pitcrew_geometry::Aabb;

/// For coordinates of up to about one.
const PADDING: f64 = 2e-6;

/// A vector for each of the boxes.
pub(super) type Vectors = [Vec4; 3];

pub(super) fn splat(vector: DVec3) -> Vectors {
    vector.as_vec3().to_array().map(Vec4::splat)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Boxes {
    min: Vectors,
    max: Vectors,
}

/// The axes of four boxes that are each turned their own way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frames([Vectors; 3]);

/// The two shorter edges of four triangles, each in its own frame: the outward normal's x and y, and the
/// offset. They cut off the half of a triangle's box that it does not fill.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slopes([Vectors; 2]);

/// They are out of reach of every point and ray.
impl Default for Boxes {
    fn default() -> Self {
        Self { min: [Vec4::INFINITY; 3], max: [Vec4::INFINITY; 3] }
    }
}

impl Boxes {
    pub fn set(&mut self, lane: usize, aabb: Aabb) {
        let Aabb { min, max } = aabb.grown(PADDING);
        for axis in 0..3 {
            (self.min[axis][lane], self.max[axis][lane]) = (min[axis] as f32, max[axis] as f32);
        }
    }

    #[inline]
    fn gaps(&self, point: &Vectors) -> Vectors {
        let gap =
            |axis: usize| (self.min[axis] - point[axis]).max(point[axis] - self.max[axis]).max(Vec4::ZERO);
        [gap(0), gap(1), gap(2)]
    }

    #[inline]
    pub fn distances_squared(&self, point: &Vectors) -> Vec4 {
        let [x, y, z] = self.gaps(point);
        x * x + y * y + z * z
    }

    /// No more than the squared distance to what is both in each box and under its slopes.
    #[inline]
    pub fn distances_squared_under(&self, slopes: &Slopes, point: &Vectors) -> Vec4 {
        let [x, y, z] = self.gaps(point);
        let [left, right] =
            slopes.0.map(|[along, across, offset]| along * point[0] + across * point[1] - offset);
        let over = left.max(right).max(Vec4::ZERO);
        (x * x + y * y).max(over * over) + z * z
    }

    /// How far a ray goes before it is in each. `inverse_direction` is from [`inverse_direction`].
    #[inline]
    pub fn entries(&self, origin: &Vectors, inverse_direction: &Vectors) -> Vec4 {
        let (mut enter, mut leave) = (Vec4::ZERO, Vec4::INFINITY);
        for axis in 0..3 {
            let low = (self.min[axis] - origin[axis]) * inverse_direction[axis];
            let high = (self.max[axis] - origin[axis]) * inverse_direction[axis];
            (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
        }
        Vec4::select(enter.cmple(leave), enter, Vec4::INFINITY)
    }
}

/// One over each part of a direction, kept finite.
#[inline]
pub(super) fn inverse_direction(direction: &Vectors) -> Vectors {
    let inverse = |axis: usize| direction[axis].recip().clamp(Vec4::splat(-1e30), Vec4::splat(1e30));
    [inverse(0), inverse(1), inverse(2)]
}

impl Frames {
    pub fn set(&mut self, lane: usize, axes: [DVec3; 3]) {
        for (ours, theirs) in self.0.iter_mut().zip(axes) {
            (0..3).for_each(|part| ours[part][lane] = theirs[part] as f32);
        }
    }

    #[inline]
    pub fn local(&self, vector: &Vectors) -> Vectors {
        let along = |axis: &Vectors| axis[0] * vector[0] + axis[1] * vector[1] + axis[2] * vector[2];
        [along(&self.0[0]), along(&self.0[1]), along(&self.0[2])]
    }
}

impl Slopes {
    /// `vertices` are in the triangle's frame, where its longest edge runs along x and it lies towards +y.
    pub fn set(&mut self, lane: usize, vertices: [DVec3; 3]) {
        let mut vertices = vertices.map(DVec3::truncate);
        vertices.sort_by(|a, b| a.x.total_cmp(&b.x));
        for (slope, edge) in self.0.iter_mut().zip(vertices.windows(2)) {
            let normal = (edge[1] - edge[0]).perp().normalize_or_zero();
            let offset = vertices.iter().map(|vertex| vertex.dot(normal)).fold(f64::MIN, f64::max) + PADDING;
            for (part, value) in slope.iter_mut().zip([normal.x, normal.y, offset]) {
                part[lane] = value as f32;
            }
        }
    }
}
