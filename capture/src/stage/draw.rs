//! Puts a figure into a frame.

use glam::{Affine3A, Vec3};
use pitcrew_arena::design::FRAME;
use pitcrew_render::{AlphaMode, Frame, Instance, Look};

use super::figure::{Figure, FigurePiece, Place};
use super::ramp;
use super::wear::Wear;

/// How far each lighter level may stray, as a share of the model's diagonal.
const STRAYS: [f32; 2] = [0.004, 0.012];

#[derive(Clone, Copy, Debug)]
pub struct LinkPose {
    pub world_from_design: Affine3A,
    /// How far it turns while the shutter is open, in radians.
    pub sweep: f32,
}

/// How a piece is shown.
#[derive(Clone, Copy)]
pub struct Guise {
    /// In the world.
    pub shift: Vec3,
    pub opacity: f32,
}

/// One drawing of a figure.
#[derive(Clone, Copy)]
pub struct Appearance<'a> {
    pub links: &'a [LinkPose],
    pub wear: Option<&'a Wear>,
    /// In seconds on the screen. The streaks of a blurred rotor drift with it.
    pub clock: f32,
    pub look: Look,
}

impl Guise {
    pub fn faded(opacity: f32) -> Self {
        Self { shift: Vec3::ZERO, opacity }
    }

    pub fn usual(_: usize, piece: &FigurePiece) -> Self {
        Self::faded(if piece.place == Place::Inside { 0.0 } else { 1.0 })
    }
}

fn faded(mut solid: Instance, opacity: f32, glow: f32) -> Option<Instance> {
    solid.material.colour.w *= opacity;
    solid.casts_shadow &= opacity > 0.5;
    if opacity < 1.0 && solid.material.alpha_mode == AlphaMode::Opaque {
        (solid.material.alpha_mode, solid.material.glow) = (AlphaMode::Glass, glow * (1.0 - opacity));
    }
    (opacity > 0.004).then_some(solid)
}

impl Figure {
    /// `guise` is given each piece, with its index.
    pub fn draw(
        &self,
        frame: &mut Frame,
        appearance: Appearance,
        guise: impl Fn(usize, &FigurePiece) -> Guise,
    ) {
        let Appearance { links, wear, clock, look } = appearance;
        let level = self.level(frame, links[FRAME].world_from_design, look);
        let blurred = |link: usize| {
            if self.blurs[link].is_some() { ramp(links[link].sweep.abs(), 0.12, 0.5) } else { 0.0 }
        };
        for (index, piece) in self.pieces.iter().enumerate() {
            let Guise { shift, opacity } = guise(index, piece);
            let world_from_design = Affine3A::from_translation(shift) * links[piece.link].world_from_design;
            // A see-through shell glows, or its colour would turn to mud over a dark floor.
            let glow = if piece.place == Place::Shell { 1.0 } else { 0.0 };
            let dented = wear.and_then(|wear| wear.dented(index));
            // A kit bot's shell is light anyway, and its own level has the sharp stickers.
            let is_kit_shell = piece.part.is_some() && piece.place == Place::Shell;
            let surfaces = dented.unwrap_or(&piece.levels[if is_kit_shell { 0 } else { level }]);
            if look.is_finished()
                && opacity * (1.0 - blurred(piece.link)) > 0.5
                && piece.place != Place::Inside
            {
                let light = piece.levels[if look.is_layered() { 1 } else { 2 }]
                    .iter()
                    .map(|it| it.at(world_from_design, true));
                frame.reflected.extend(light.filter(|solid| solid.casts_shadow));
            }
            let solids = surfaces.iter().chain(wear.and_then(|wear| wear.scarred(index)));
            let solids = solids.map(|surface| {
                let mut solid = surface.at(world_from_design, true);
                // From afar, relief only sparkles.
                solid.material.relief.take_if(|_| level > 0);
                solid
            });
            frame
                .solids
                .extend(solids.filter_map(|solid| faded(solid, opacity * (1.0 - blurred(piece.link)), glow)));
        }
        for (link, blur) in self.blurs.iter().enumerate() {
            let parent = links[self.design().links[link].parent].world_from_design;
            let solids = blur.iter().flat_map(|blur| blur.solids(parent, clock * links[link].sweep.signum()));
            frame.solids.extend(solids.filter_map(|solid| faded(solid, blurred(link), 0.0)));
        }
    }

    /// The lightest level whose error is too small to matter.
    fn level(&self, frame: &Frame, world_from_design: Affine3A, look: Look) -> usize {
        let centre = world_from_design.transform_point3(self.bounds.centre().as_vec3());
        let pixels = frame.camera.scale_at(centre) * self.size() * frame.extent().y;
        let allowed = match look {
            Look::Rough => 8.0,
            Look::Smooth | Look::Filtered => 2.8,
            Look::Layered(_) => 0.3,
        };
        STRAYS.iter().filter(|&&stray| stray * pixels < allowed).count()
    }
}
