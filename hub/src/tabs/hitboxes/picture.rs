//! What one of the four views shows.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Affine3A, DAffine3, DVec3, FloatExt, Vec2};
use image::{Rgba, RgbaImage};
use pitcrew_base::Colour;
use pitcrew_capture::Size;
use pitcrew_capture::stage::hitboxes::{Stage, role_colour};
use pitcrew_capture::stage::model::Surface;
use pitcrew_capture::stage::outline::Outline;
use pitcrew_capture::stage::single;
use pitcrew_geometry::{Axis, Mesh};
use pitcrew_hitbox::HitboxSet;
use pitcrew_render::{
    AlphaMode, Frame, Look, Material, RenderMesh, Segment, Texture, Vertex, display, linear,
};

use super::scene::FitScene;
use super::section::{Plane, Section};
use crate::tabs::asset_preview::PreviewScene;
use crate::view::{self, Orbit, Picture, REFUSED, SELECTED, Same, Side};
use crate::work::{Failure, TaskStatus};

/// From no error to the most. They grow lighter all the way, so their order can be seen without their hues.
const HEAT: [[u8; 3]; 5] = [[38, 52, 104], [112, 52, 148], [206, 62, 96], [250, 138, 40], [255, 240, 130]];

/// The opacity of what is not selected.
const GHOST: f32 = 0.1;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layer {
    Cad,
    #[default]
    Both,
    Shapes,
    Error,
    /// As it is baked.
    Look,
}

/// What the views share.
#[derive(Clone, PartialEq, smart_default::SmartDefault)]
pub struct ViewState {
    pub orbit: Orbit,
    pub layer: Layer,
    #[default(Stage::Sectors)]
    pub stage: Stage,
    /// Parts, by their ids, which last through a refit.
    pub hidden: BTreeSet<String>,
    pub selection: Selection,
    pub section: Option<Plane>,
    /// One for each body, or none while all are as they are drawn.
    pub poses: Vec<DAffine3>,
    pub shows_axes: bool,
    /// In the heat map, shapes that hide the worst point are only outlined.
    pub uncovers_worst: bool,
}

/// Some parts by their ids, or a body by its name, with its parts.
#[derive(Clone, Default, PartialEq)]
pub struct Selection {
    pub parts: BTreeSet<String>,
    pub body: Option<String>,
}

impl Selection {
    /// With `adds`, the other parts stay.
    pub fn pick(&mut self, id: Option<&String>, adds: bool) {
        if self.body.take().is_some() || !adds {
            self.parts.clear();
        }
        if let Some(id) = id.filter(|&id| !self.parts.remove(id)) {
            self.parts.insert(id.clone());
        }
    }

    /// A refit may have given its body other parts.
    pub fn follow(&mut self, scene: &FitScene) {
        if let Some((_, body)) = self.body.as_ref().and_then(|name| scene.body(name)) {
            self.parts = body.parts.iter().cloned().collect();
        }
    }

    pub fn indices(&self, scene: &FitScene) -> Vec<usize> {
        (0..scene.parts.len()).filter(|&part| self.parts.contains(&scene.parts[part].id)).collect()
    }
}

#[derive(Clone, PartialEq)]
pub struct FitView {
    pub scene: Same<FitScene>,
    pub heat: Option<Same<HeatMap>>,
    pub section: Option<Same<Section>>,
    pub baked: Option<Same<PreviewScene>>,
    pub keep_outs: Vec<Mesh>,
    pub sight: ViewState,
    pub side: Side,
    pub backdrop: Colour,
}

/// A surface for each of a set's shapes.
pub struct HeatMap(Vec<Surface>);

/// For a share of the most error.
pub fn heat_colour(share: f32) -> Colour {
    let along = share.clamp(0.0, 0.999) * (HEAT.len() - 1) as f32;
    let [from, to] = [0, 1].map(|next| HEAT[along as usize + next].map(f32::from));
    Colour([0, 1, 2].map(|channel| from[channel].lerp(to[channel], along.fract()) as u8))
}

impl HeatMap {
    pub fn of(set: &HitboxSet, status: &TaskStatus) -> Result<Self, Failure> {
        // Textures wrap round, so only the middle half is used.
        let ramp = RgbaImage::from_fn(256, 1, |x, _| {
            let Colour([red, green, blue]) = heat_colour(x as f32 / 128.0 - 0.5);
            Rgba([red, green, blue, 255])
        });
        let material = Material {
            map: Some(Arc::new(Texture(ramp))),
            glow: 0.12,
            ..Material::plain(Colour([190; 3]), 0.0, 1.0)
        };
        let most = set.fit.error.max(set.fit.resolution);
        let surface = |(mesh, errors): (Mesh, Vec<f64>)| {
            let mut faceted = RenderMesh::faceted(&mesh);
            let paint = |(vertex, &corner): (&mut Vertex, &u32)| {
                vertex.uv = Vec2::new(0.25 + 0.5 * (errors[corner as usize] / most).min(1.0) as f32, 0.5);
            };
            faceted.vertices.iter_mut().zip(mesh.triangles.as_flattened()).for_each(paint);
            Surface::new(faceted, material.clone())
        };
        Ok(Self(pitcrew_hitbox::error_map(set, &status.progress)?.into_iter().map(surface).collect()))
    }
}

impl Picture for FitView {
    fn frame(&self, size: Size, _: Look) -> Frame {
        let (scene, sight, bounds) = (&*self.scene, &self.sight, self.scene.model().bounds());
        let mut frame =
            view::studio(size, sight.orbit.camera(self.side, size.aspect()), bounds, Some(self.backdrop));
        match &self.baked {
            Some(baked) => {
                frame.solids.extend(baked.surfaces.iter().map(|it| it.at(Affine3A::IDENTITY, true)))
            }
            None => self.add_fit(&mut frame),
        }
        for mesh in &self.keep_outs {
            Outline::new(mesh, REFUSED).draw(&mut frame, Affine3A::IDENTITY, 0.35, 1.0);
        }
        if sight.shows_axes {
            self.add_axes(&mut frame);
        }
        let diagonal = bounds.diagonal();
        if self.side == Side::Free {
            view::floor_grid(&mut frame, scene.floor(), diagonal / 14.0, 0.9 * diagonal);
        }
        if self.side != Side::Front {
            view::forward_arrow(
                &mut frame,
                scene.floor().with_z(bounds.max.z + 0.02 * diagonal),
                0.13 * diagonal,
            );
        }
        frame
    }
}

impl FitView {
    fn pose(&self, body: usize) -> DAffine3 {
        self.sight.poses.get(body).copied().unwrap_or_default()
    }

    /// While anything is selected, the rest is a ghost.
    fn add_fit(&self, frame: &mut Frame) {
        let (scene, ViewState { layer, hidden, selection, .. }) = (&*self.scene, &self.sight);
        let is_shown: Vec<bool> = scene.parts.iter().map(|part| !hidden.contains(&part.id)).collect();
        let has_selection = !selection.indices(scene).is_empty();
        let shows_cad = scene.set.is_none() || !matches!(layer, Layer::Shapes | Layer::Error);
        for (index, part) in scene.parts.iter().enumerate().filter(|&(index, _)| is_shown[index] && shows_cad)
        {
            let left = self
                .section
                .as_ref()
                .map_or(Some(&part.surface), |it| it.parts[index].left_of(&part.surface));
            let Some(mut solid) = left.map(|it| it.at(single(self.pose(part.body)), false)) else { continue };
            if selection.parts.contains(&part.id) {
                (solid.material.colour, solid.material.glow) = (linear(SELECTED).extend(1.0), 0.15);
            } else if has_selection {
                (solid.material.colour.w, solid.material.alpha_mode) = (GHOST, AlphaMode::Glass);
            }
            frame.solids.push(solid);
        }
        self.add_shapes(frame, &is_shown, has_selection);
    }

    fn add_shapes(&self, frame: &mut Frame, is_shown: &[bool], has_selection: bool) {
        let ViewState { layer, stage, selection, .. } = &self.sight;
        let stage = if *layer == Layer::Error { Stage::Sectors } else { *stage };
        let (worst, camera) = (self.scene.worst.as_ref().filter(|_| self.sight.uncovers_worst), frame.camera);
        let hides_worst = |shape| {
            worst.is_some_and(|it| it.is_behind(shape, camera.toward_eye(it.point.as_vec3()).as_dvec3()))
        };
        for (index, shape) in self.scene.shapes.iter().enumerate() {
            if shape.stage.is_some_and(|own| own != stage) || !shape.parts.iter().any(|&part| is_shown[part])
            {
                continue;
            }
            let (pose, heat) =
                (single(self.pose(shape.body)), self.heat.as_ref().and_then(|heat| heat.0.get(index)));
            let left = self
                .section
                .as_ref()
                .map_or(Some(&shape.outline), |it| it.shapes[index].left_of(&shape.outline));
            let Some(outline) = left else { continue };
            let is_selected =
                shape.parts.iter().any(|&part| selection.parts.contains(&self.scene.parts[part].id));
            match (layer, heat) {
                (Layer::Cad | Layer::Look, _) => {}
                (Layer::Error, _) if hides_worst(index) => outline.draw(frame, pose, 0.0, 0.3),
                (Layer::Error, Some(surface)) => frame.solids.push(surface.at(pose, false)),
                (Layer::Both, _) if has_selection => {
                    outline.draw(frame, pose, 0.0, if is_selected { 0.8 } else { 0.0 })
                }
                (Layer::Both, _) => outline.draw(frame, pose, 0.3, 1.0),
                _ if has_selection && !is_selected => outline.draw(frame, pose, 0.05, 0.2),
                _ => outline.draw(frame, pose, 1.0, 1.0),
            }
        }
    }

    fn add_axes(&self, frame: &mut Frame) {
        let (overhang, width) =
            (0.12 * self.scene.model().bounds().diagonal(), (frame.extent().min_element() / 220.0).max(1.5));
        for (index, body) in self.scene.bodies().iter().enumerate() {
            let Some(joint) = &body.joint else { continue };
            let half = joint.bands.iter().map(|band| band.from.abs().max(band.to.abs())).fold(0.0, f64::max)
                + overhang;
            let axis = Axis::from(joint.axis).transformed(self.pose(index));
            let ends = [-half, half].map(|along| axis.at(along)).map(DVec3::as_vec3);
            frame.lines.push(Segment { ends, width, colour: display(role_colour(body.role), 1.0) });
        }
    }
}
