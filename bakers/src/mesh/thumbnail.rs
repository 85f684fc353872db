//! A picture of a model, for the contact sheet and for palettes.

use glam::DAffine3;
use pitcrew_base::Colour;
use pitcrew_cad::display::{GltfScene, Material, Node};
use pitcrew_geometry::Mesh;

const SIZE: [usize; 2] = [280, 210];

/// Each texture is drawn as its mean colour, and what is see-through is left out.
pub(super) fn png(scene: &GltfScene) -> Vec<u8> {
    let colours: Vec<Option<Colour>> = scene
        .materials
        .iter()
        .map(|material| material.opacity.is_none().then(|| mean_colour(material)))
        .collect();
    let mut pending: Vec<(&Node, DAffine3)> =
        scene.roots.iter().map(|root| (root, DAffine3::IDENTITY)).collect();
    let mut meshes = Vec::new();
    while let Some((node, world_from_parent)) = pending.pop() {
        let world_from_node =
            world_from_parent * DAffine3::from_rotation_translation(node.rotation, node.translation);
        for primitive in node.mesh.into_iter().flat_map(|mesh| &scene.meshes[mesh]) {
            let mesh =
                Mesh { positions: primitive.positions.clone(), triangles: primitive.triangles.clone() };
            meshes.extend(
                colours[primitive.material].map(|colour| (mesh.transformed(world_from_node), colour)),
            );
        }
        pending.extend(node.children.iter().map(|child| (child, world_from_node)));
    }
    pitcrew_export::thumbnail_png(&meshes, SIZE)
}

/// Lightened enough for shading to show on a black part.
fn mean_colour(material: &Material) -> Colour {
    let map = material.maps[0].as_ref().and_then(|png| image::load_from_memory(png).ok());
    let colour = map.map_or(material.colour.0, |map| map.thumbnail_exact(1, 1).into_rgb8()[(0, 0)].0);
    Colour(colour.map(|value| 36 + (f64::from(value) * 0.85) as u8))
}
