//! One convex lump of a piece.

use glam::{DQuat, DVec3};
use pitcrew_geometry::{Aabb, Isometry, Mesh, OrientedBox, Ray};

use super::TOLERANCE;

/// In its piece's own frame.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexSolid {
    mesh: Mesh,
    bounds: Aabb,
    is_box: bool,
    /// Outward normals, each with its face's distance from the origin.
    faces: Vec<(DVec3, f64)>,
    /// The directions of its edges, each once.
    edges: Vec<DVec3>,
}

impl ConvexSolid {
    pub fn cuboid(a: DVec3, b: DVec3) -> Self {
        Self { is_box: true, ..Self::hull(Mesh::cuboid(Aabb::of([a, b]))) }
    }

    /// The mesh must be convex, and face outward.
    pub fn hull(mesh: Mesh) -> Self {
        let (mut faces, mut edges) = (Vec::<(DVec3, f64)>::new(), Vec::<DVec3>::new());
        for [a, b, c] in mesh.iter_triangles() {
            let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
            if faces.iter().all(|(known, _)| known.dot(normal) < 1.0 - 1e-9) {
                let reach = mesh.positions.iter().map(|point| point.dot(normal)).fold(f64::MIN, f64::max);
                faces.push((normal, reach));
            }
            for edge in [b - a, c - b, a - c].map(DVec3::normalize) {
                if edges.iter().all(|known| known.dot(edge).abs() < 1.0 - 1e-9) {
                    edges.push(edge);
                }
            }
        }
        Self { bounds: mesh.bounds(), mesh, is_box: false, faces, edges }
    }

    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// Whether it fills its bounds.
    pub(crate) fn is_box(&self) -> bool {
        self.is_box
    }

    pub fn bounds(&self, pose: Isometry) -> OrientedBox {
        let (centre, half_extents) = (pose.transform_point(self.bounds.centre()), self.bounds.size() / 2.0);
        OrientedBox { centre, rotation: pose.rotation, half_extents }
    }

    /// How far along a ray it begins, and its normal there. A ray from within meets it at once, head on.
    pub fn first_hit(&self, ray: Ray) -> Option<(f64, DVec3)> {
        let (mut entry, mut exit) = ((0.0, -ray.direction), f64::MAX);
        for &(normal, reach) in &self.faces {
            let (height, climb) = (ray.origin.dot(normal) - reach, ray.direction.dot(normal));
            if climb.abs() < 1e-12 {
                exit = if height > 1e-9 { return None } else { exit };
            } else if climb > 0.0 {
                exit = exit.min(-height / climb);
            } else if -height / climb > entry.0 {
                entry = (-height / climb, normal);
            }
        }
        (entry.0 <= exit).then_some(entry)
    }

    /// How far one would have to move to clear the other, if that is over the tolerance. By separating axes.
    pub fn overlap(&self, pose: Isometry, other: &Self, other_pose: Isometry) -> Option<f64> {
        let of_boxes = self.bounds(pose).overlap(other.bounds(other_pose)).filter(|&it| it > TOLERANCE)?;
        if self.is_box && other.is_box {
            return Some(of_boxes);
        }
        let rotation = pose.rotation.inverse() * other_pose.rotation;
        let offset = pose.rotation.inverse() * (other_pose.position - pose.position);
        let normals = self.normals(DQuat::IDENTITY).chain(other.normals(rotation));
        let across = other.edges.iter().flat_map(|&theirs| {
            let theirs = rotation * theirs;
            self.edges.iter().map(move |ours| ours.cross(theirs)).filter(|axis| axis.length() > 1e-6)
        });
        normals.chain(across.map(DVec3::normalize)).try_fold(f64::MAX, |least, axis| {
            let ([low, high], shift) = (self.span(axis), offset.dot(axis));
            let [from, to] = other.span(rotation.inverse() * axis);
            let depth = (high - from - shift).min(to + shift - low);
            (depth > TOLERANCE).then_some(least.min(depth))
        })
    }

    fn normals(&self, rotation: DQuat) -> impl Iterator<Item = DVec3> {
        self.faces.iter().map(move |&(normal, _)| rotation * normal)
    }

    fn span(&self, axis: DVec3) -> [f64; 2] {
        let reaches = self.mesh.positions.iter().map(|point| point.dot(axis));
        reaches.fold([f64::MAX, f64::MIN], |[low, high], reach| [low.min(reach), high.max(reach)])
    }
}
