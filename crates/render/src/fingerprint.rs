//! Tells whether a frame has been drawn before.

use std::io::Write;

use blake3::{Hash, Hasher};

use crate::uploads::Copies;
use crate::{Frame, Instance, Material, Panel, RenderMesh, Sprite, Texture};

/// It hashes each mesh and texture only once.
#[derive(Default)]
pub struct Fingerprints {
    meshes: Copies<RenderMesh, Hash>,
    textures: Copies<Texture, Hash>,
}

impl Fingerprints {
    /// Adds all that a frame's pixels depend on.
    pub fn add(&mut self, frame: &Frame, hasher: &mut Hasher) {
        let Frame {
            size,
            camera,
            lighting,
            backdrop,
            defocus,
            solids,
            reflected,
            blobs,
            lines,
            sprites,
            panels,
        } = frame;
        let mut note =
            |fields: &dyn std::fmt::Debug| write!(hasher, "{fields:?}").expect("a hasher takes any bytes");
        note(&(size, camera, lighting, backdrop, defocus, blobs, lines, solids.len()));
        let mut texture = |texture: &std::sync::Arc<Texture>| {
            self.textures.of(texture, || {
                Hasher::new().update(&texture.0.width().to_le_bytes()).update(&texture.0).finalize()
            })
        };
        for Instance { mesh, material, world_from_mesh, casts_shadow } in solids.iter().chain(reflected) {
            let mesh = self.meshes.of(mesh, || {
                Hasher::new()
                    .update(bytemuck::cast_slice(&mesh.vertices))
                    .update(bytemuck::cast_slice(&mesh.triangles))
                    .finalize()
            });
            let maps = [&material.map, &material.relief].map(|map| map.as_ref().map(&mut texture));
            note(&(
                mesh,
                maps,
                Material { map: None, relief: None, ..*material },
                world_from_mesh,
                casts_shadow,
            ));
        }
        for Sprite { centre, half_axes, texture: sheet, uv, colour, glows } in sprites {
            note(&(centre, half_axes, texture(sheet), uv, colour, glows));
        }
        for Panel { corners, colours, texture: picture } in panels {
            note(&(corners, colours, picture.as_ref().map(&mut texture)));
        }
        self.meshes.sweep();
        self.textures.sweep();
    }
}
