//! All that is in one picture.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use pitcrew_base::Colour;

use crate::{Camera, Lighting, Material, RenderMesh, Texture};

#[derive(Clone, Debug)]
pub struct Frame {
    /// In pixels.
    pub size: [u32; 2],
    pub camera: Camera,
    pub lighting: Lighting,
    /// With none, the background is transparent.
    pub backdrop: Option<Colour>,
    /// How far its furthest things are out of focus, from 0 to 1. Only a look that [is finished](Look::is_finished) has that.
    pub defocus: f32,
    pub solids: Vec<Instance>,
    /// What is mirrored in the stage's floor, in those looks.
    pub reflected: Vec<Instance>,
    pub blobs: Vec<Blob>,
    pub lines: Vec<Segment>,
    pub sprites: Vec<Sprite>,
    /// They go over the rest, in order.
    pub panels: Vec<Panel>,
}

/// How much work a picture gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    /// No antialiasing and no relief, and hard shadows.
    Rough,
    /// One antialiased pass, with soft shadows.
    Smooth,
    /// One pass with soft shadows, whose edges are smoothed afterwards. A software adapter does that in half the time.
    Filtered,
    /// The mean of this many passes, each with the camera and the lights moved a little. Shadows soften with
    /// distance, and corners are darkened by what hides the sky from them.
    Layered(u32),
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub mesh: Arc<RenderMesh>,
    pub material: Material,
    /// It may scale only evenly.
    pub world_from_mesh: Affine3A,
    pub casts_shadow: bool,
}

/// The soft darkness under something that is on or near a floor.
#[derive(Clone, Copy, Debug)]
pub struct Blob {
    pub centre: Vec3,
    /// From its centre to the middles of two sides.
    pub half_axes: [Vec3; 2],
    pub darkness: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub ends: [Vec3; 2],
    /// In pixels.
    pub width: f32,
    pub colour: Vec4,
}

/// A picture in the world that is not lit.
#[derive(Clone, Debug)]
pub struct Sprite {
    pub centre: Vec3,
    /// From its centre to its right and to its top.
    pub half_axes: [Vec3; 2],
    pub texture: Arc<Texture>,
    /// The top left and the bottom right of what it shows of that.
    pub uv: [Vec2; 2],
    pub colour: Vec4,
    /// It adds light, and does not cover what is behind.
    pub glows: bool,
}

/// A shape on the screen.
#[derive(Clone, Debug)]
pub struct Panel {
    /// In pixels, clockwise from the top left.
    pub corners: [Vec2; 4],
    /// At each corner.
    pub colours: [Vec4; 4],
    pub texture: Option<Arc<Texture>>,
}

impl Frame {
    pub fn new(size: [u32; 2], camera: Camera, lighting: Lighting, backdrop: Option<Colour>) -> Self {
        let (solids, reflected, blobs, lines, sprites, panels) = Default::default();
        Self {
            size,
            camera,
            lighting,
            backdrop,
            defocus: 0.0,
            solids,
            reflected,
            blobs,
            lines,
            sprites,
            panels,
        }
    }

    pub fn extent(&self) -> Vec2 {
        Vec2::from(self.size.map(|pixels| pixels as f32))
    }
}

impl Look {
    pub fn is_layered(self) -> bool {
        matches!(self, Self::Layered(_))
    }

    /// Whether it has bloom, depth of field and reflections, unless it is transparent.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Filtered | Self::Layered(_))
    }

    pub(crate) fn passes(self) -> u32 {
        if let Self::Layered(passes) = self { passes.max(1) } else { 1 }
    }

    pub(crate) fn samples(self) -> u32 {
        if self == Self::Smooth { 4 } else { 1 }
    }
}

impl Panel {
    pub fn rectangle(top_left: Vec2, size: Vec2, colour: Vec4) -> Self {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| top_left + corner * size);
        Self { corners, colours: [colour; 4], texture: None }
    }
}
