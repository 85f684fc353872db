//! One baked asset, in a form that can be shown or played.

use std::sync::Arc;

use glam::{Affine3A, DVec3, Vec3};
use image::RgbaImage;
use pitcrew_bakers::Asset;
use pitcrew_base::Colour;
use pitcrew_capture::Size;
use pitcrew_capture::stage::effect::{Effect, Spout};
use pitcrew_capture::stage::model::{Files, Surface, bounds};
use pitcrew_capture::stage::venue::HALL;
use pitcrew_geometry::Aabb;
use pitcrew_render::{AlphaMode, Frame, Look, Sprite};

use crate::view::{self, Orbit, Picture, Same, Side};
use crate::work::{Failure, TaskStatus, Workspace};

pub enum AssetPreview {
    /// Each with what tells it from the others, such as `normal`. The one to show first is first.
    Pictures(Vec<(String, RgbaImage)>),
    /// Its variants.
    Sounds(Vec<Arc<[f32]>>),
    Scene(Same<PreviewScene>),
}

pub struct PreviewScene {
    pub surfaces: Vec<Surface>,
    pub effect: Option<Effect>,
    pub bounds: Aabb,
}

/// A scene, from somewhere and at some moment of its effect.
#[derive(Clone, PartialEq)]
pub struct PreviewView {
    pub scene: Same<PreviewScene>,
    pub orbit: Orbit,
    pub seconds: f32,
    /// An effect always has a dark one.
    pub backdrop: Option<Colour>,
}

impl AssetPreview {
    /// It is read from the library if it is up to date there, and otherwise baked in memory.
    pub fn of(asset: &Asset, workspace: &Workspace, status: &TaskStatus) -> Result<Self, Failure> {
        let files = Files(workspace.loader(status).fetch(std::slice::from_ref(asset))?);
        let under = |folders: &[&str], ending: &str| -> Vec<&String> {
            let is_wanted = |path: &&String| {
                folders.iter().any(|folder| path.starts_with(folder)) && path.ends_with(ending)
            };
            files.0.keys().filter(is_wanted).collect()
        };
        let models = [under(&["bots/", "parts/", "sets/"], ".lod1.glb"), under(&["pieces/"], ".glb")];
        if let [path, ..] = models.concat()[..] {
            let groups = files.model(&path.replace(".lod1.glb", ".glb"))?;
            let mut surfaces: Vec<Surface> = groups.into_iter().flat_map(|group| group.surfaces).collect();
            // A set is seen through its walls and its roof.
            surfaces.retain(|surface| {
                surface.material.alpha_mode != AlphaMode::Glass || path.starts_with("pieces/")
            });
            return Ok(Self::Scene(Same::new(PreviewScene {
                bounds: bounds(&surfaces),
                surfaces,
                effect: None,
            })));
        }
        if let [path] = under(&["fx/"], ".json")[..] {
            return Ok(Self::Scene(Same::new(PreviewScene::of_effect(Effect::new(
                &path[3..path.len() - 5],
                &files,
            )?))));
        }
        if let paths @ [_, ..] = &under(&["audio/"], ".wav")[..] {
            let samples = paths.iter().map(|&path| pitcrew_capture::sound::samples(&files.0[path]));
            return Ok(Self::Sounds(samples.collect::<Result<_, _>>()?));
        }
        let mut paths = under(&[""], ".png");
        paths.sort_by_key(|path| path.ends_with(".normal.png"));
        let picture = |path: &String| {
            let words: Vec<&str> = path.split('.').skip(1).filter(|&word| word != "png").collect();
            files.texture(path).map(|texture| {
                (if words.is_empty() { "colour".to_owned() } else { words.join(" ") }, texture.0)
            })
        };
        match paths.into_iter().map(picture).collect::<Result<Vec<_>, _>>()? {
            pictures if pictures.is_empty() => Err("it has no recipe".into()),
            pictures => Ok(Self::Pictures(pictures)),
        }
    }
}

impl PreviewScene {
    /// It is framed for its best moment.
    fn of_effect(effect: Effect) -> Self {
        let mut scene =
            Self { surfaces: Vec::new(), effect: Some(effect), bounds: Aabb::of([DVec3::ZERO]).grown(0.05) };
        let far = Orbit::default().framing(scene.bounds.grown(50.0));
        let frame = scene.frame(Size::default(), far, scene.best_moment(), None);
        // Small sparks fly far, and would leave the rest a speck.
        let radius = |sprite: &Sprite| f64::from(sprite.half_axes[0].length());
        let mean = frame.sprites.iter().map(radius).sum::<f64>() / frame.sprites.len() as f64;
        let large = frame.sprites.iter().filter(|it| radius(it) > 0.9 * mean);
        let boxes = large.map(|it| Aabb::of([it.centre.as_dvec3()]).grown(0.5 * radius(it)));
        scene.bounds = boxes.fold(scene.bounds, Aabb::union);
        scene
    }

    /// How long its effect is played for, in seconds.
    pub fn seconds(&self) -> f32 {
        self.effect
            .as_ref()
            .map_or(0.0, |effect| effect.lifetime().min(10.0) * if effect.is_steady() { 3.0 } else { 1.0 })
    }

    /// When there is most to see.
    pub fn best_moment(&self) -> f32 {
        self.seconds() * if self.effect.as_ref().is_some_and(Effect::is_steady) { 0.5 } else { 0.12 }
    }

    fn frame(&self, size: Size, orbit: Orbit, seconds: f32, backdrop: Option<Colour>) -> Frame {
        let backdrop = if self.effect.is_some() { Some(HALL) } else { backdrop };
        let mut frame = view::studio(size, orbit.camera(Side::Free, size.aspect()), self.bounds, backdrop);
        frame.solids.extend(self.surfaces.iter().map(|surface| surface.at(Affine3A::IDENTITY, true)));
        if let Some(effect) = &self.effect {
            effect.play(&mut frame, seconds, 0.66 * self.seconds(), |_| Spout::upward(Vec3::ZERO, 1.0, 0));
            view::floor_grid(
                &mut frame,
                DVec3::ZERO,
                self.bounds.diagonal() / 12.0,
                self.bounds.diagonal() / 2.0,
            );
        }
        frame
    }
}

impl PreviewView {
    pub fn of(scene: &Same<PreviewScene>) -> Self {
        let orbit = Orbit::default().framing(scene.bounds);
        Self { scene: scene.clone(), orbit, seconds: scene.best_moment(), backdrop: None }
    }
}

impl Picture for PreviewView {
    fn frame(&self, size: Size, _: Look) -> Frame {
        self.scene.frame(size, self.orbit, self.seconds, self.backdrop)
    }
}
