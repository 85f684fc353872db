//! A set, ready to be fought in and drawn.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use pitcrew_bakers::{Asset, AssetLoader};
use pitcrew_base::Colour;
use pitcrew_kit::set::{Ring, Site};
use pitcrew_project::{File, SETS};
use pitcrew_render::{AlphaMode, Frame, Material, RenderMesh, Vertex};

use super::model::{Files, Surface};
use crate::CaptureError;

/// What is round a ring casts a shadow up to this share of its height.
const LOW: f64 = 0.45;
const GROUND: Colour = Colour([44, 47, 54]);

pub struct Scenery {
    pub site: Site,
    /// Those that hide others come first.
    surfaces: Vec<(Surface, Casts)>,
    pub(super) floor: Option<Material>,
    ground: Surface,
}

/// When a surface has a shadow.
#[derive(Clone, Copy, PartialEq)]
enum Casts {
    Always,
    /// A shadow along every wall makes the whole floor slower to draw.
    WhenLayered,
    /// Nothing is under a floor, and the lights are under a roof.
    Never,
}

impl Scenery {
    pub fn load(file: &File, loader: AssetLoader) -> Result<Self, CaptureError> {
        let site = loader.project.site(file, loader.progress, loader.warnings)?;
        let files = Files(loader.fetch(&[Asset::Set(file.clone())])?);
        let mut groups = files.model(&format!("{SETS}/{}.glb", file.stem()))?;
        groups
            .sort_by_key(|group| ["props", "surround", "floor"].iter().position(|&name| name == group.name));
        let floor =
            groups.iter().find(|group| group.name == "floor").and_then(|group| group.surfaces.first());
        let floor = floor.map(|floor| floor.material.clone());
        let low = (LOW * site.ring.height - site.ring.site_from_set.translation.y) as f32;
        let surfaces = groups.into_iter().flat_map(|group| {
            group.surfaces.into_iter().flat_map(move |mut surface| match group.name.as_str() {
                "props" => vec![(surface, Casts::Always)],
                "surround" => vec![
                    (surface.cut_out(|point| point.y < low), Casts::WhenLayered),
                    (surface, Casts::Never),
                ],
                _ => vec![(surface, Casts::Never)],
            })
        });
        let ground = Surface::new(square(1.0), Material::plain(GROUND, 0.0, 0.9));
        Ok(Self { site, surfaces: surfaces.collect(), floor, ground })
    }

    /// At the size of a ring. The panes cost much and show little, so only a layered picture has them.
    pub(super) fn draw(&self, frame: &mut Frame, ring: Ring, is_layered: bool) {
        let site_from_set = super::single(ring.site_from_set);
        if !self.site.is_walled() {
            // A stage is lit all over, so that its backdrop does not fall into the dark.
            frame.lighting.pool = frame.lighting.pool.max(2.0 * ring.half.max_element() as f32);
        }
        let shown =
            self.surfaces.iter().filter(|(it, _)| it.material.alpha_mode != AlphaMode::Glass || is_layered);
        let casts = |when: Casts| when == Casts::Always || is_layered && when == Casts::WhenLayered;
        frame.solids.extend(shown.map(|(surface, when)| surface.at(site_from_set, casts(*when))));
        let level = Affine3A::from_translation(Vec3::Y * site_from_set.translation.y);
        let width = Vec3::splat(16.0 * ring.half.max_element() as f32);
        frame.solids.push(self.ground.at(level * Affine3A::from_scale(width), false));
    }
}

/// Level, a unit wide, and with a texture that repeats some times across it.
pub(super) fn square(repeats: f32) -> RenderMesh {
    let corner = |at: [f32; 2]| {
        let at = Vec2::from(at) / 2.0;
        Vertex { position: at.extend(0.0).xzy(), normal: Vec3::Y, uv: at * repeats }
    };
    let vertices = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(corner).to_vec();
    RenderMesh { vertices, triangles: vec![[0, 1, 2], [0, 2, 3]] }
}
