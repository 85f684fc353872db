//! Dents: a field that pushes points inward, and the refinement that lets a mesh follow it.
//!
//! Both depend on positions alone. So two faces that share an edge stay joined, and a sticker stays on its shell.

use std::collections::HashMap;

use glam::{FloatExt, Vec3};
use pitcrew_render::{RenderMesh, Vertex};

/// Past this many, a blow deepens the nearest, which bounds the triangles.
const MOST: usize = 32;
/// The deepest that all blows together go, as a share of the robot's size.
const DEEPEST: f32 = 0.045;
/// A dent's radius is at least this many of the edges under it.
const EDGES: f32 = 2.5;

#[derive(Clone, Copy, Debug)]
pub struct Dent {
    centre: Vec3,
    inward: Vec3,
    /// The way that a gash runs.
    along: Vec3,
    /// Across it.
    radius: f32,
    depth: f32,
    sharpness: f32,
}

#[derive(Clone, Debug)]
pub struct Dents {
    all: Vec<Dent>,
    /// The robot's diagonal.
    size: f32,
}

/// Where and how hard a robot was struck.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    /// On the drawn surface.
    pub point: Vec3,
    pub outward: Vec3,
    /// Square to that, the way that the weapon was going.
    pub along: Vec3,
    /// From 0 to 1.
    pub severity: f32,
    pub sharpness: f32,
}

impl Dent {
    fn length(&self) -> f32 {
        self.radius * (1.0 + 1.3 * self.sharpness)
    }

    fn push(&self, point: Vec3) -> Vec3 {
        let offset = point - self.centre;
        let along = offset.dot(self.along);
        let out =
            (along / self.length()).powi(2) + (offset.length_squared() - along * along) / self.radius.powi(2);
        if out >= 1.0 {
            return Vec3::ZERO;
        }
        let (bowl, crease) = ((1.0 - out).powi(2), (1.0 - out.max(0.0).sqrt()).powi(2));
        self.inward * self.depth * bowl.lerp(crease, 0.7 * self.sharpness)
    }

    /// The same for either way round, and so for both triangles that have the edge.
    fn splits(&self, from: Vec3, to: Vec3) -> bool {
        let length = from.distance(to);
        length > self.radius / EDGES && from.midpoint(to).distance(self.centre) < self.length() + 0.9 * length
    }

    /// Halves the edges that are near it until they are short.
    pub fn refine(&self, mesh: &mut RenderMesh) {
        let mut middles = HashMap::new();
        let mut pending = std::mem::take(&mut mesh.triangles);
        while let Some([a, b, c]) = pending.pop() {
            let ends = |[from, to, _]: [u32; 3]| [from, to].map(|vertex| mesh.vertices[vertex as usize]);
            let length = |turned: &[u32; 3]| ends(*turned)[0].position.distance(ends(*turned)[1].position);
            let to_split = [[a, b, c], [b, c, a], [c, a, b]]
                .into_iter()
                .filter(|&turned| self.splits(ends(turned)[0].position, ends(turned)[1].position));
            let Some([from, to, apex]) = to_split.max_by(|a, b| length(a).total_cmp(&length(b))) else {
                mesh.triangles.push([a, b, c]);
                continue;
            };
            let [one, other] = ends([from, to, apex]);
            let middle = *middles.entry((from.min(to), from.max(to))).or_insert_with(|| {
                mesh.vertices.push(Vertex {
                    position: one.position.midpoint(other.position),
                    normal: (one.normal + other.normal).normalize_or(one.normal),
                    uv: one.uv.midpoint(other.uv),
                });
                mesh.vertices.len() as u32 - 1
            });
            pending.extend([[from, middle, apex], [middle, to, apex]]);
        }
    }
}

impl Dents {
    pub fn new(size: f32) -> Self {
        Self { all: Vec::new(), size }
    }

    /// Returns the dent, unless the blow only deepened one that was there.
    pub fn strike(&mut self, blow: Blow) -> Option<Dent> {
        let radius = self.size * 0.125.lerp(0.04, blow.sharpness) * 0.65.lerp(1.0, blow.severity);
        let depth = self.size * 0.018.lerp(0.024, blow.sharpness) * blow.severity;
        let is_full = self.all.len() == MOST;
        let gap = |dent: &Dent| dent.centre.distance(blow.point) / dent.radius.min(radius);
        let nearest = self.all.iter_mut().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        if let Some(dent) = nearest.filter(|dent| is_full || gap(dent) < 0.4) {
            dent.depth += depth;
            return None;
        }
        let Blow { point: centre, along, sharpness, .. } = blow;
        self.all.push(Dent { centre, inward: -blow.outward, along, radius, depth, sharpness });
        self.all.last().copied()
    }

    /// Metal hardens as it bends, so each blow goes less far than the last.
    fn moved(&self, point: Vec3) -> Vec3 {
        let push: Vec3 = self.all.iter().map(|dent| dent.push(point)).sum();
        point + push / (1.0 + push.length_squared() / (DEEPEST * self.size).powi(2)).sqrt()
    }

    pub fn pressed(&self, mut mesh: RenderMesh) -> RenderMesh {
        let step = 0.004 * self.size;
        for Vertex { position, normal, .. } in &mut mesh.vertices {
            if self.all.iter().any(|dent| dent.centre.distance(*position) < dent.length() + step) {
                let slope =
                    |way: Vec3| self.moved(*position + way * step) - self.moved(*position - way * step);
                let across = normal.any_orthonormal_vector();
                *normal = slope(across).cross(slope(normal.cross(across))).normalize_or(*normal);
                *position = self.moved(*position);
            }
        }
        mesh
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use pitcrew_geometry::Aabb;

    use super::*;

    /// A unit cube whose lid is at zero, after some blows in the middle of that.
    fn struck(sharpness: f32, blows: usize) -> RenderMesh {
        let bounds = Aabb { min: DVec3::new(-0.5, -1.0, -0.5), max: DVec3::new(0.5, 0.0, 0.5) };
        let (mut mesh, mut dents) =
            (RenderMesh::faceted(&pitcrew_geometry::Mesh::cuboid(bounds)), Dents::new(1.0));
        let blow = Blow {
            point: Vec3::new(0.1, 0.0, 0.0),
            outward: Vec3::Y,
            along: Vec3::X,
            severity: 0.8,
            sharpness,
        };
        (0..blows).filter_map(|_| dents.strike(blow)).for_each(|dent| dent.refine(&mut mesh));
        dents.pressed(mesh)
    }

    fn sunk(mesh: &RenderMesh) -> Aabb {
        let lid = mesh.vertices.iter().map(|vertex| vertex.position.as_dvec3());
        Aabb::of(lid.filter(|point| (-0.1..-1e-3).contains(&point.y) && point.with_y(0.0).length() < 0.45))
    }

    #[test]
    fn a_blunt_blow_leaves_a_broad_bowl_and_a_sharp_one_a_tight_gash() {
        let (bowl, gash) = (sunk(&struck(0.0, 1)).size(), sunk(&struck(1.0, 1)).size());
        assert!((bowl.x / bowl.z - 1.0).abs() < 0.25 && bowl.z > 2.5 * gash.z, "{bowl} {gash}");
        assert!(gash.x > 1.7 * gash.z && gash.y > 0.01, "{gash}");
    }

    #[test]
    fn blows_deepen_a_dent_up_to_a_limit_and_add_no_triangles() {
        let [one, three, many] = [1, 3, 200].map(|blows| struck(0.3, blows));
        let [shallow, deep, deepest] = [&one, &three, &many].map(|mesh| -sunk(mesh).min.y);
        assert!(deep > 1.8 * shallow && deepest > deep && deepest <= DEEPEST.into());
        assert_eq!(one.triangles.len(), many.triangles.len());
    }

    #[test]
    fn a_dented_shell_has_no_cracks() {
        let mut edges = HashMap::new();
        for [a, b, c] in struck(0.6, 2)
            .iter_triangles()
            .map(|corners| corners.map(|it| it.position.to_array().map(f32::to_bits)))
        {
            for [from, to] in [[a, b], [b, c], [c, a]] {
                *edges.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
            }
        }
        assert!(edges.len() > 300 && edges.values().all(|&unmatched| unmatched == 0));
    }
}
