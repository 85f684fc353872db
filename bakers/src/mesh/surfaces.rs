//! Textured surfaces: tiled ones, and stickers.

use glam::{DVec2, DVec3};
use pitcrew_base::Colour;
use pitcrew_cad::display::{GltfScene, Material, Primitive};
use pitcrew_export::add_shaded;
use pitcrew_geometry::Mesh;

use crate::picture::decal::Decal;

/// A patch goes on faces whose cosine with it is over this, and within this share of its size from its plane.
const FACING: f64 = 0.45;
const DEPTH: f64 = 0.2;

const WHITE: Colour = Colour([255; 3]);

/// A mesh with a texture's three maps, which repeat every `tile` metres.
pub(super) fn tiled(
    scene: &mut GltfScene,
    name: &str,
    maps: [Vec<u8>; 3],
    mesh: &Mesh,
    tile: f64,
) -> Primitive {
    let material = scene.material(textured(name, maps));
    let mut primitive = Primitive { material, ..Primitive::default() };
    add_shaded(&mut primitive, mesh, &mesh.triangles, Some(tile));
    primitive
}

pub(super) fn textured(name: &str, maps: [Vec<u8>; 3]) -> Material {
    Material { maps: maps.map(Some), ..Material::plain(name, WHITE, 1.0, 1.0) }
}

pub(super) fn decal_material(decal: &Decal, pixels: usize) -> Material {
    let image = decal.draw(0, pixels);
    let maps = [Some(image.colour_png()), None, decal.has_relief().then(|| image.normal_png())];
    Material { maps, opacity: Some(1.0), ..Material::plain(&decal.name, WHITE, 0.0, 0.55) }
}

/// A square that is projected onto a mesh.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub centre: DVec3,
    pub normal: DVec3,
    /// In radians.
    pub turn: f64,
    pub size: f64,
    /// How far it stands off the face, so that the two do not flicker.
    pub lift: f64,
}

impl Patch {
    /// What of it lies on the mesh. On a lid, it is the right way up seen from in front.
    pub fn on(&self, mesh: &Mesh, material: usize) -> Primitive {
        let top = if self.normal.y.abs() > 0.7 { DVec3::NEG_Z } else { DVec3::Y };
        let up =
            pitcrew_geometry::rotation(self.normal, self.turn) * top.reject_from(self.normal).normalize();
        let right = up.cross(self.normal);
        let uv = |point: DVec3| {
            DVec2::new((point - self.centre).dot(right), (self.centre - point).dot(up)) / self.size + 0.5
        };
        let faces =
            mesh.iter_triangles().map(|[a, b, c]| ([a, b, c], (b - a).cross(c - a).normalize_or_zero()));

        let mut primitive = Primitive { material, ..Primitive::default() };
        for (corners, normal) in faces.filter(|(_, normal)| normal.dot(self.normal) > FACING) {
            let sides = [right, up, self.normal / (2.0 * DEPTH)].into_iter().flat_map(|axis| [axis, -axis]);
            let polygon = sides.fold(corners.to_vec(), |polygon, side| {
                clipped(&polygon, |point| (point - self.centre).dot(side) - self.size / 2.0)
            });
            let first = primitive.positions.len() as u32;
            primitive
                .triangles
                .extend((first + 2..first + polygon.len() as u32).map(|last| [first, last - 1, last]));
            primitive.positions.extend(polygon.iter().map(|point| point + self.normal * self.lift));
            primitive.normals.extend(polygon.iter().map(|_| normal));
            primitive.uvs.extend(polygon.into_iter().map(uv));
        }
        primitive
    }
}

/// The part of a convex polygon where `height` is below zero.
fn clipped(polygon: &[DVec3], height: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let side = |(&from, &to): (&DVec3, &DVec3)| {
        let (a, b) = (height(from), height(to));
        [(a < 0.0).then_some(from), ((a < 0.0) != (b < 0.0)).then(|| from.lerp(to, a / (a - b)))]
    };
    polygon.iter().zip(polygon.iter().cycle().skip(1)).flat_map(side).flatten().collect()
}
