//! One robot on show, with no physics.

use std::sync::Arc;

use glam::{Affine3A, DAffine3, Quat, Vec3};
use pitcrew_arena::design::Mount;
use pitcrew_geometry::Aabb;
use pitcrew_render::{Camera, Frame};

use super::draw::{Appearance, Guise, LinkPose};
use super::figure::{Figure, FigurePiece};
use super::replay::Take;
use super::single;
use super::venue::{Setting, Venue};
use super::wear::Wear;

/// In radians. A long lens keeps a robot's shape true.
const FIELD_OF_VIEW: f32 = 0.5;

#[derive(Clone)]
pub struct Exhibit {
    pub figure: Arc<Figure>,
    pub world_from_design: DAffine3,
}

/// How its spinners are turning.
#[derive(Clone, Copy, Default)]
pub struct Spin {
    /// Both are in radians.
    pub angle: f32,
    pub sweep: f32,
}

/// A level camera that looks from an angle round from +z and an angle up, in radians.
pub fn looking_from(round: f32, up: f32) -> Camera {
    let eye = Quat::from_rotation_y(round) * Quat::from_rotation_x(-up) * Vec3::Z;
    Camera::level(eye, Vec3::ZERO, FIELD_OF_VIEW)
}

impl Exhibit {
    /// It stands at the origin, facing +z.
    pub fn new(figure: Arc<Figure>) -> Self {
        Self { world_from_design: figure.design().standing([0.0, 0.0], 0.0), figure }
    }

    pub fn points(&self) -> Vec<Vec3> {
        self.figure
            .design()
            .vertices()
            .map(|point| self.world_from_design.transform_point3(point).as_vec3())
            .collect()
    }

    /// Points that are framed alike from every side, and that its spinners stay within.
    pub(crate) fn turntable(&self) -> Vec<Vec3> {
        let (points, design) = (self.points(), self.figure.design());
        let swept = design.links.iter().filter_map(|link| match &link.mount {
            Mount::Spinner(spinner) => {
                Some(spinner.axis.spokes(12).map(|spoke| spinner.axis.point + spoke * spinner.radius))
            }
            _ => None,
        });
        let swept = swept.flatten().map(|point| self.world_from_design.transform_point3(point).as_vec3());
        let points: Vec<Vec3> = points.into_iter().chain(swept).collect();
        let turned = |step: u8| {
            points.iter().map(move |&point| Quat::from_rotation_y(f32::from(step) * 0.262) * point)
        };
        (0..24).flat_map(turned).collect()
    }

    pub fn stage(&self) -> Aabb {
        let bounds = Aabb::of(self.points().into_iter().map(|point| point.as_dvec3()));
        let roomy = bounds.grown(0.15 * bounds.diagonal());
        Aabb { min: roomy.min.with_y(0.0), ..roomy }
    }

    pub fn links(&self, spin: Spin) -> Vec<LinkPose> {
        let pose = |link: &pitcrew_arena::design::Link| match &link.mount {
            Mount::Spinner(spinner) => LinkPose {
                world_from_design: single(self.world_from_design * spinner.axis.rotation(spin.angle.into())),
                sweep: spin.sweep,
            },
            _ => LinkPose { world_from_design: self.pose(), sweep: 0.0 },
        };
        self.figure.design().links.iter().map(pose).collect()
    }

    pub fn pose(&self) -> Affine3A {
        single(self.world_from_design)
    }

    pub(crate) fn empty_frame(&self, camera: Camera, setting: Setting, take: Take) -> Frame {
        Venue::for_show(take.size, camera, self.stage(), setting)
    }

    pub fn draw(
        &self,
        frame: &mut Frame,
        take: Take,
        spin: Spin,
        wear: Option<&Wear>,
        guise: impl Fn(usize, &FigurePiece) -> Guise,
    ) {
        let appearance = Appearance { links: &self.links(spin), wear, clock: take.clock, look: take.look };
        self.figure.draw(frame, appearance, guise);
        frame.blobs.push(self.figure.blob(self.pose()));
    }
}
