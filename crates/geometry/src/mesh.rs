use std::f64::consts::TAU;

use glam::{DAffine3, DVec3};

use crate::Aabb;

/// Indexed triangles, counter-clockwise seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mesh {
    /// The vertices.
    pub positions: Vec<DVec3>,
    /// Indices into `positions`.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// The surface of a box.
    pub fn cuboid(aabb: Aabb) -> Self {
        let sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let triangles = sides.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
        Self { positions: aabb.corners().to_vec(), triangles }
    }

    /// Turns a profile of `[radius, y]` points about the Y axis. A profile that runs counter-clockwise
    /// faces outward. Points on the axis are repeated, so [`weld`](crate::weld) the result to close it.
    pub fn lathe(profile: &[[f64; 2]], sides: u32) -> Self {
        let mut mesh = Self::default();
        for &[radius, y] in profile {
            mesh.positions.extend((0..sides).map(|side| {
                let (sin, cos) = libm::sincos(TAU * f64::from(side) / f64::from(sides));
                DVec3::new(radius * sin, y, radius * cos)
            }));
        }
        for ring in 1..profile.len() as u32 {
            for side in 0..sides {
                let [c, d] = [(side + 1) % sides, side].map(|side| ring * sides + side);
                mesh.triangles.extend([[d - sides, c - sides, c], [d - sides, c, d]]);
            }
        }
        mesh
    }

    /// The positions of one triangle's vertices.
    #[inline]
    pub fn triangle(&self, triangle: usize) -> [DVec3; 3] {
        self.triangles[triangle].map(|index| self.positions[index as usize])
    }

    /// The same, for each triangle in order.
    pub fn iter_triangles(&self) -> impl Iterator<Item = [DVec3; 3]> + '_ {
        (0..self.triangles.len()).map(|triangle| self.triangle(triangle))
    }

    /// The outward normal, as long as the triangle's area is large.
    #[inline]
    pub fn area_vector(&self, triangle: usize) -> DVec3 {
        let [a, b, c] = self.triangle(triangle);
        (b - a).cross(c - a) / 2.0
    }

    /// Of every position, used or not.
    pub fn bounds(&self) -> Aabb {
        Aabb::of(self.positions.iter().copied())
    }

    /// How far along a ray its first triangle is, from either side. It tries them all.
    pub fn first_hit(&self, ray: crate::Ray) -> Option<f64> {
        self.first_triangle(ray).map(|(_, along)| along)
    }

    /// The same, with which triangle that is.
    pub fn first_triangle(&self, ray: crate::Ray) -> Option<(usize, f64)> {
        let hit = |(triangle, vertices): (usize, [DVec3; 3])| {
            let [a, b, c] = vertices.map(|vertex| vertex - ray.origin);
            let sides = DVec3::from([a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(ray.direction)));
            let is_inside = sides.min_element() >= 0.0 || sides.max_element() <= 0.0;
            let along = a.cross(b).dot(c) / sides.element_sum();
            (is_inside && along > 0.0 && along.is_finite()).then_some((triangle, along))
        };
        self.iter_triangles().enumerate().filter_map(hit).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The enclosed volume: negative for an inside-out mesh, and meaningless for a sheet.
    pub fn volume(&self) -> f64 {
        self.volume_of(0..self.triangles.len() as u32)
    }

    /// The volume that some of the triangles enclose.
    pub fn volume_of(&self, triangles: impl IntoIterator<Item = u32>) -> f64 {
        let mut apex = None;
        let cones = triangles.into_iter().map(|triangle| {
            let vertex = self.triangle(triangle as usize)[0];
            self.area_vector(triangle as usize).dot(vertex - *apex.get_or_insert(vertex))
        });
        cones.sum::<f64>() / 3.0
    }

    /// Faces stay outward under a mirroring transform.
    pub fn transformed(&self, to_from_mesh: DAffine3) -> Self {
        let positions = self.positions.iter().map(|&point| to_from_mesh.transform_point3(point)).collect();
        let mut mesh = Self { positions, triangles: self.triangles.clone() };
        if to_from_mesh.matrix3.determinant() < 0.0 {
            mesh.flip_all();
        }
        mesh
    }

    /// Reverses one triangle's winding.
    pub fn flip(&mut self, triangle: usize) {
        self.triangles[triangle].swap(1, 2);
    }

    /// Turns it inside out.
    pub fn flip_all(&mut self) {
        (0..self.triangles.len()).for_each(|triangle| self.flip(triangle));
    }

    /// Adds another's triangles, and welds nothing.
    pub fn append(&mut self, other: &Self) {
        let first = self.positions.len() as u32;
        self.positions.extend(&other.positions);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
    }

    /// A mesh of these triangles over `positions`, with only the positions that they use.
    pub fn compact(positions: &[DVec3], triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        let mut mesh = Self::default();
        let mut new_index = rustc_hash::FxHashMap::default();
        for triangle in triangles {
            let triangle = triangle.map(|old| {
                *new_index.entry(old).or_insert_with(|| {
                    mesh.positions.push(positions[old as usize]);
                    mesh.positions.len() as u32 - 1
                })
            });
            mesh.triangles.push(triangle);
        }
        mesh
    }

    /// A mesh of only the triangles with these indices.
    pub fn subset(&self, triangles: &[u32]) -> Self {
        Self::compact(&self.positions, triangles.iter().map(|&triangle| self.triangles[triangle as usize]))
    }
}

/// Appends them all.
impl FromIterator<Self> for Mesh {
    fn from_iter<I: IntoIterator<Item = Self>>(meshes: I) -> Self {
        let mut whole = Self::default();
        for mesh in meshes {
            whole.append(&mesh);
        }
        whole
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirrored_box_keeps_its_volume() {
        let cuboid = Mesh::cuboid(Aabb { min: DVec3::ONE, max: DVec3::new(2.0, 3.0, 4.0) });
        assert_eq!(cuboid.volume(), 6.0);
        assert_eq!(cuboid.transformed(DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0))).volume(), 6.0);
    }

    #[test]
    fn a_turned_profile_faces_outward() {
        let square_post = Mesh::lathe(&[[0.0, 0.0], [1.0, 0.0], [1.0, 3.0], [0.0, 3.0]], 4);
        assert!((square_post.volume() - 6.0).abs() < 1e-12);
    }
}
