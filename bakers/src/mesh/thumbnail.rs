//! A picture of a model, for the contact sheet and for palettes.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3, DVec4, UVec2};
use image::{DynamicImage, RgbImage};
use pitcrew_base::Colour;
use pitcrew_cad::display::{GltfScene, Node, Primitive};
use pitcrew_geometry::Mesh;

const SIZE: [usize; 2] = [280, 210];

/// Each texture is drawn as its mean colour, and what is see-through is left out.
pub(super) fn png(scene: &GltfScene) -> Vec<u8> {
    let mut maps = BTreeMap::new();
    let mut pending: Vec<(&Node, DAffine3)> =
        scene.roots.iter().map(|root| (root, DAffine3::IDENTITY)).collect();
    let mut meshes = Vec::new();
    while let Some((node, world_from_parent)) = pending.pop() {
        let world_from_node =
            world_from_parent * DAffine3::from_rotation_translation(node.rotation, node.translation);
        for primitive in node.mesh.into_iter().flat_map(|mesh| &scene.meshes[mesh]) {
            let mesh =
                Mesh { positions: primitive.positions.clone(), triangles: primitive.triangles.clone() };
            let material = &scene.materials[primitive.material];
            if material.opacity.is_none() {
                let decoded =
                    |file: &Vec<u8>| image::load_from_memory(file).ok().map(DynamicImage::into_rgb8);
                let map = maps
                    .entry(&material.maps[0])
                    .or_insert_with(|| material.maps[0].as_ref().and_then(decoded));
                let colour = mean_colour(material.colour, map.as_ref(), primitive, &mesh);
                meshes.push((mesh.transformed(world_from_node), colour));
            }
        }
        pending.extend(node.children.iter().map(|child| (child, world_from_node)));
    }
    pitcrew_export::thumbnail_png(&meshes, SIZE)
}

/// Lightened enough for shading to show on a black part.
fn mean_colour(factor: Colour, map: Option<&RgbImage>, primitive: &Primitive, mesh: &Mesh) -> Colour {
    let sample = |(index, triangle): (usize, &[u32; 3])| {
        let (map, [a, b, c]) = (map?, triangle.map(|vertex| primitive.uvs.get(vertex as usize)));
        let pixel = ((a? + b? + c?) / 3.0).fract_gl() * UVec2::from(map.dimensions()).as_dvec2();
        let texel = map[(pixel.x as u32 % map.width(), pixel.y as u32 % map.height())];
        Some(DVec3::from(texel.0.map(f64::from)).extend(255.0) * mesh.area_vector(index).length())
    };
    let sum: DVec4 = primitive.triangles.iter().enumerate().filter_map(sample).sum();
    let shade = if sum.w > 0.0 { sum.truncate() / sum.w } else { DVec3::ONE };
    Colour([0, 1, 2].map(|channel| 36 + (f64::from(factor.0[channel]) * shade[channel] * 0.85) as u8))
}
