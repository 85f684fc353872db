//! Where things are filmed: sets, a studio, and the showcase.

use glam::{Affine3A, DVec3, Quat, Vec3, Vec3Swizzles};
use pitcrew_base::{Colour, FileError};
use pitcrew_geometry::Aabb;
use pitcrew_kit::set::Ring;
use pitcrew_render::{AlphaMode, Camera, Flash, Frame, Lighting, Look, Material};

use super::model::{Files, Group, Surface, bounds};
use super::scenery::{Scenery, square};
use crate::Size;

pub const HALL: Colour = Colour([9, 11, 16]);
/// It is light enough for a black robot to show against.
const STUDIO: Colour = Colour([36, 42, 55]);

pub struct Venue {
    pub sets: Vec<Scenery>,
    /// A unit square of the first set's floor, for the studio.
    floor: Surface,
}

/// Every bot, on one floor.
#[derive(Default)]
pub struct Showcase {
    floor: Vec<Surface>,
    bots: Vec<Group>,
}

/// What stands behind and under something that is on show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// One of the venue's, at the size of a ring.
    Set(usize, Ring),
    /// A pool of light on a floor with no edge.
    Studio,
    /// Only its shadow is under it.
    Transparent,
}

impl Venue {
    pub fn new(sets: Vec<Scenery>) -> Self {
        let floor = sets.first().and_then(|set| set.floor.clone());
        Self { floor: Surface::new(square(14.0), floor.unwrap_or(Material::plain(HALL, 0.0, 1.0))), sets }
    }

    /// An empty frame, lit for a fight anywhere in a ring.
    pub(crate) fn for_fight(size: Size, camera: Camera, ring: Ring) -> Frame {
        let (corner, half) =
            ((1.05 * ring.half).extend(0.4 * ring.height).xzy(), ring.half.max_element() as f32);
        let lighting = Lighting {
            key: Vec3::new(-0.2, 1.0, 0.36),
            stage: Aabb { min: (-corner).with_y(0.0), max: corner },
            pool: 1.7 * half,
            subject: 0.3 * half,
            exposure: 1.1,
            flash: Flash::default(),
        };
        Frame::new(size.0, camera, lighting, Some(HALL))
    }

    /// An empty frame, lit from over the camera's shoulder for what is in a box.
    pub fn for_show(size: Size, camera: Camera, stage: Aabb, setting: Setting) -> Frame {
        let back = (camera.eye - camera.focus).with_y(0.0).normalize_or(Vec3::Z);
        let (pool, backdrop) = match setting {
            Setting::Set(..) => (1.0, Some(HALL)),
            Setting::Studio => (0.95, Some(STUDIO)),
            Setting::Transparent => (1e3, None),
        };
        let key = Quat::from_rotation_y(1.05) * back + Vec3::Y * 1.0;
        let [subject, pool] = [0.7, pool].map(|share| share * stage.diagonal() as f32);
        let lighting = Lighting { key, stage, subject, pool, exposure: 1.0, flash: Flash::default() };
        Frame::new(size.0, camera, lighting, backdrop)
    }

    /// Add it last, so that what it is hidden by is not drawn over.
    pub fn draw(&self, frame: &mut Frame, setting: Setting, look: Look) {
        let stage = frame.lighting.stage;
        let under = |width: f64| {
            let centre = stage.centre().with_y(0.0).as_vec3();
            Affine3A::from_translation(centre) * Affine3A::from_scale(Vec3::splat(width as f32))
        };
        let first = frame.solids.len();
        match setting {
            Setting::Set(set, ring) => self.sets[set].draw(frame, ring, look.is_layered()),
            Setting::Studio => frame.solids.push(self.floor.at(under(14.0 * stage.diagonal()), false)),
            Setting::Transparent => {
                let mut shadow = self.floor.at(under(3.0 * stage.diagonal()), false);
                shadow.material =
                    Material { alpha_mode: AlphaMode::Shadows, ..Material::plain(HALL, 0.0, 1.0) };
                shadow.material.colour.w = 0.7;
                frame.solids.push(shadow);
            }
        }
        flatten(&mut frame.solids[first..], look);
    }
}

/// Scenery fills most of a picture, so its relief and its reflections are only for those that may take their time.
fn flatten(scenery: &mut [pitcrew_render::Instance], look: Look) {
    for solid in scenery
        .iter_mut()
        .filter(|solid| !look.is_layered() && solid.material.alpha_mode != AlphaMode::Shadows)
    {
        (solid.material.relief, solid.material.is_matte) = (None, true);
    }
}

impl Showcase {
    const PATH: &str = "sets/showcase.glb";

    /// It is empty if it was not baked.
    pub fn new(files: &Files) -> Result<Self, FileError> {
        let groups = if files.0.contains_key(Self::PATH) { files.model(Self::PATH)? } else { Vec::new() };
        let mut groups = groups.into_iter().filter(|group| !group.surfaces.is_empty());
        Ok(Self {
            floor: groups.next().map(|floor| floor.surfaces).unwrap_or_default(),
            bots: groups.collect(),
        })
    }

    pub fn has(&self, bot: &str) -> bool {
        self.bots.iter().any(|group| group.name == bot)
    }

    /// Seen from some radians to one side. `fill` is the share of the picture that the bots take.
    pub fn frame(
        &self,
        size: Size,
        turn: f32,
        fill: f32,
        is_transparent: bool,
        venue: &Venue,
        look: Look,
    ) -> Frame {
        let boxes: Vec<Aabb> = self.bots.iter().map(|bot| bounds(&bot.surfaces)).collect();
        let stage = boxes.iter().copied().fold(Aabb::of([DVec3::ZERO, DVec3::splat(0.01)]), Aabb::union);
        let points: Vec<Vec3> = boxes
            .iter()
            .flat_map(|bounds| bounds.corners())
            .chain([DVec3::ZERO, DVec3::splat(0.01)])
            .map(|it| it.as_vec3())
            .collect();
        // A tall picture is filled by looking down.
        let from = Quat::from_rotation_y(turn) * Vec3::new(0.0, (1.0 / size.aspect()).clamp(0.55, 2.5), 1.0);
        let camera = Camera::level(from, Vec3::ZERO, 0.55).framing(&points, size.aspect(), fill);
        let setting = if is_transparent { Setting::Transparent } else { Setting::Studio };
        let mut frame = Venue::for_show(size, camera, stage, setting);
        let bots = self.bots.iter().flat_map(|bot| &bot.surfaces);
        frame.solids.extend(bots.map(|surface| surface.at(Affine3A::IDENTITY, true)));
        frame
            .reflected
            .extend(frame.solids.iter().filter(|it| it.casts_shadow && look.is_layered()).cloned());
        if is_transparent {
            venue.draw(&mut frame, Setting::Transparent, look);
        } else {
            let first = frame.solids.len();
            (frame.backdrop, frame.lighting.subject) = (Some(HALL), 0.3 * frame.lighting.subject);
            frame.solids.extend(self.floor.iter().map(|surface| surface.at(Affine3A::IDENTITY, false)));
            flatten(&mut frame.solids[first..], look);
        }
        frame
    }
}
