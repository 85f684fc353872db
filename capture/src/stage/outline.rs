//! A convex shape, drawn as tinted faces with its creases and its silhouette.

use std::collections::BTreeMap;

use glam::{Affine3A, DVec3, Vec3};
use pitcrew_base::Colour;
use pitcrew_render::{AlphaMode, Frame, Material, RenderMesh, Segment, display};

use super::model::Surface;
use super::ramp;

/// Faces that meet at over about 12 degrees have an edge drawn between them.
const FLAT: f64 = 0.978;

pub struct Outline {
    colour: Colour,
    surface: Surface,
    /// The ends of each, and the normals of the faces on its two sides.
    edges: Vec<([Vec3; 2], [Vec3; 2])>,
}

impl Outline {
    pub fn new(mesh: &pitcrew_geometry::Mesh, colour: Colour) -> Self {
        let mut sides: BTreeMap<[u32; 2], Vec<DVec3>> = BTreeMap::new();
        for (index, &[a, b, c]) in mesh.triangles.iter().enumerate() {
            for [from, to] in [[a, b], [b, c], [c, a]] {
                sides
                    .entry([from.min(to), from.max(to)])
                    .or_default()
                    .push(mesh.area_vector(index).normalize_or_zero());
            }
        }
        let edge = |(ends, normals): ([u32; 2], Vec<DVec3>)| {
            let normals: [DVec3; 2] = normals.try_into().ok()?;
            Some((
                ends.map(|end| mesh.positions[end as usize].as_vec3()),
                normals.map(|normal| normal.as_vec3()),
            ))
        };
        let material =
            Material { alpha_mode: AlphaMode::Glass, glow: 0.06, ..Material::plain(colour, 0.0, 0.7) };
        let edges = sides.into_iter().filter_map(edge).collect();
        Self { colour, surface: Surface::new(RenderMesh::faceted(mesh), material), edges }
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.surface.mesh.vertices.iter().map(|vertex| vertex.position)
    }

    /// `fill` is the opacity of its faces, and `outline` of its creases and its silhouette.
    pub fn draw(&self, frame: &mut Frame, world_from_design: Affine3A, fill: f32, outline: f32) {
        // A face that lies in the model's own would flicker.
        let nearer = Affine3A::from_translation(
            -frame.camera.axes()[2] * 0.002 * frame.camera.eye.distance(frame.camera.focus),
        );
        let mut solid = self.surface.at(nearer * world_from_design, false);
        (solid.material.colour.w, solid.casts_shadow) = (fill, fill > 0.5);
        solid.material.alpha_mode = if fill < 1.0 { AlphaMode::Glass } else { AlphaMode::Opaque };
        frame.solids.extend((fill > 0.0).then_some(solid));

        let (colour, width) =
            (display(self.colour, outline), (frame.extent().min_element() / 560.0).max(1.0));
        // It is lighter than the model, and darker than a solid face.
        let colour = colour.lerp(glam::Vec4::splat(1.0 - ramp(fill, 0.4, 0.9)).with_w(outline), 0.5);
        for &(ends, normals) in self.edges.iter().filter(|_| outline > 0.0) {
            let ends = ends.map(|end| world_from_design.transform_point3(end));
            let toward = frame.camera.toward_eye(ends[0]);
            let [one, other] =
                normals.map(|normal| world_from_design.transform_vector3(normal).dot(toward) > 1e-4);
            if one != other || (one && f64::from(normals[0].dot(normals[1])) < FLAT) {
                frame.lines.push(Segment { ends, width, colour });
            }
        }
    }
}
