//! Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on an integer grid.
//!
//! CAD is full of coplanar and cocircular points, on which floating-point tests contradict each other.
//! On a grid of 2^20 steps every orientation test is exact in 64 bits.

use std::collections::BinaryHeap;

use glam::{DVec3, I64Vec3};
use pitcrew_geometry::Aabb;

use crate::ranked::Ranked;

/// Steps along the longest side of the points' box.
const GRID: f64 = (1 << 20) as f64;
const NONE: u32 = u32::MAX;

/// The points have no volume.
#[derive(Clone, Copy, Debug)]
pub struct Flat {
    /// A direction in which they have no width.
    pub normal: DVec3,
}

/// Each face's vertices, as indices into `points`, and its unit normal.
///
/// Points no more than `slack` above a face are left out, which makes a smaller and quicker hull. With a cap on
/// vertices, the furthest point of all is added each time.
pub(super) fn faces(
    points: &[DVec3],
    slack: f64,
    most: Option<usize>,
) -> Result<Vec<([u32; 3], DVec3)>, Flat> {
    let bounds = Aabb::of(points.iter().copied());
    let scale = GRID / bounds.size().max_element();
    if !scale.is_finite() {
        return Err(Flat { normal: DVec3::Y });
    }
    let snapped = points.iter().map(|&point| ((point - bounds.min) * scale + 0.5).as_i64vec3() - (1 << 19));
    let mut builder = Builder {
        points: snapped.collect(),
        slack: slack * scale,
        faces: Vec::with_capacity(128),
        next_outside: vec![NONE; points.len()],
        face_from: vec![NONE; points.len()],
        visible: Vec::with_capacity(32),
    };
    builder.start()?;
    match most {
        None => builder.add_all(),
        Some(most) => builder.add_furthest_points(most),
    }
    let alive = builder.faces.iter().filter(|face| face.alive);
    Ok(alive.map(|face| (face.vertices, face.normal.as_dvec3().normalize())).collect())
}

struct Face {
    vertices: [u32; 3],
    /// Across the edge that starts at each vertex.
    neighbours: [u32; 3],
    normal: I64Vec3,
    offset: i64,
    /// The slack, in the units of `height`.
    threshold: i64,
    /// The head of the list of points above this face, which is also the furthest of them.
    outside: u32,
    furthest: i64,
    alive: bool,
}

impl Face {
    #[inline]
    fn height(&self, point: I64Vec3) -> i64 {
        self.normal.dot(point) - self.offset
    }
}

struct Builder {
    points: Vec<I64Vec3>,
    slack: f64,
    faces: Vec<Face>,
    /// For each point, the next in its face's list.
    next_outside: Vec<u32>,
    /// For each horizon point, the new face whose horizon edge starts there.
    face_from: Vec<u32>,
    visible: Vec<u32>,
}

impl Builder {
    fn add_all(&mut self) {
        let mut face = 0;
        while face < self.faces.len() {
            if self.faces[face].alive && self.faces[face].outside != NONE {
                self.add_furthest_point(face);
            }
            face += 1;
        }
    }

    fn add_furthest_points(&mut self, most: usize) {
        let (mut queue, mut seen) = (BinaryHeap::new(), 0);
        for _ in 4..most {
            let fresh = self.faces.iter().enumerate().skip(seen).filter(|(_, face)| face.outside != NONE);
            queue.extend(fresh.map(|(item, face)| Ranked {
                rank: face.furthest as f64 / face.normal.as_dvec3().length(),
                item,
            }));
            seen = self.faces.len();
            let Some(top) = std::iter::from_fn(|| queue.pop()).find(|top| self.faces[top.item].alive) else {
                return;
            };
            self.add_furthest_point(top.item);
        }
    }

    /// Makes a large first tetrahedron, and hands every point to one of its faces.
    fn start(&mut self) -> Result<(), Flat> {
        let furthest = |measure: &dyn Fn(I64Vec3) -> i64| {
            let best = (0..).zip(&self.points).max_by_key(|&(_, &point)| measure(point));
            best.map_or((0, I64Vec3::ZERO), |(index, &point)| (index, point))
        };
        let (a, at_a) = furthest(&|point| point.length_squared());
        let (b, at_b) = furthest(&|point| (point - at_a).length_squared());
        let (c, at_c) = furthest(&|point| (at_b - at_a).cross(point - at_a).abs().element_sum());
        let normal = (at_b - at_a).cross(at_c - at_a);
        if normal == I64Vec3::ZERO {
            return Err(Flat { normal: (at_b - at_a).as_dvec3().normalize().any_orthonormal_vector() });
        }
        let (d, at_d) = furthest(&|point| normal.dot(point - at_a).abs());
        let (b, c) = match normal.dot(at_d - at_a) {
            0 => return Err(Flat { normal: normal.as_dvec3().normalize() }),
            1.. => (c, b),
            _ => (b, c),
        };
        self.push_face([a, b, c], [1, 2, 3]);
        self.push_face([b, a, d], [0, 3, 2]);
        self.push_face([c, b, d], [0, 1, 3]);
        self.push_face([a, c, d], [0, 2, 1]);
        (0..self.points.len() as u32).for_each(|point| self.assign(point, 0));
        Ok(())
    }

    fn push_face(&mut self, vertices: [u32; 3], neighbours: [u32; 3]) {
        let [a, b, c] = vertices.map(|index| self.points[index as usize]);
        let normal = (b - a).cross(c - a);
        let threshold = if self.slack > 0.0 { (self.slack * normal.as_dvec3().length()) as i64 } else { 0 };
        let offset = normal.dot(a);
        self.faces.push(Face {
            vertices,
            neighbours,
            normal,
            offset,
            threshold,
            outside: NONE,
            furthest: 0,
            alive: true,
        });
    }

    /// Lists the point under the first face, from `first_face` on, that it is above.
    #[inline]
    fn assign(&mut self, point: u32, first_face: usize) {
        let position = self.points[point as usize];
        for face in &mut self.faces[first_face..] {
            let height = face.height(position);
            if height > face.threshold {
                if height > face.furthest {
                    face.furthest = height;
                    self.next_outside[point as usize] = std::mem::replace(&mut face.outside, point);
                } else {
                    self.next_outside[point as usize] = self.next_outside[face.outside as usize];
                    self.next_outside[face.outside as usize] = point;
                }
                return;
            }
        }
    }

    /// Replaces the faces that a face's furthest point sees with a cone from that point.
    fn add_furthest_point(&mut self, seed: usize) {
        let apex = self.faces[seed].outside;
        let first_new = self.faces.len();
        self.faces[seed].alive = false;
        self.visible.clear();
        self.visible.push(seed as u32);

        let mut next = 0;
        while let Some(&lost) = self.visible.get(next) {
            next += 1;
            let Face { vertices, neighbours, .. } = self.faces[lost as usize];
            for (side, beyond) in neighbours.into_iter().enumerate() {
                let new_face = self.faces.len() as u32;
                let neighbour = &mut self.faces[beyond as usize];
                if !neighbour.alive {
                    continue;
                }
                if neighbour.height(self.points[apex as usize]) > 0 {
                    neighbour.alive = false;
                    self.visible.push(beyond);
                    continue;
                }
                let (from, to) = (vertices[side], vertices[(side + 1) % 3]);
                let shared = neighbour.vertices.iter().position(|&vertex| vertex == to).unwrap_or(0);
                neighbour.neighbours[shared] = new_face;
                self.face_from[from as usize] = new_face;
                self.push_face([from, to, apex], [beyond, NONE, NONE]);
            }
        }
        for face in first_new..self.faces.len() {
            let following = self.face_from[self.faces[face].vertices[1] as usize];
            self.faces[face].neighbours[1] = following;
            self.faces[following as usize].neighbours[2] = face as u32;
        }
        for lost in 0..self.visible.len() {
            let mut point = self.faces[self.visible[lost] as usize].outside;
            while point != NONE {
                let following = self.next_outside[point as usize];
                self.assign(point, first_new);
                point = following;
            }
        }
    }
}
