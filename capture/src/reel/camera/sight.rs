//! Who a camera is to show, and what may hide them.

use glam::{DVec3, Vec3, Vec3Swizzles};
use pitcrew_arena::design::FRAME;
use pitcrew_geometry::{OrientedBox, Ray};
use pitcrew_kit::set::{Site, Surface};

use crate::reel::clip::Clip;
use crate::stage::follow::View;
use crate::stage::replay::Replay;

/// A chase holds any robot within this many of its subject's sizes.
const NEAR: f32 = 1.7;
/// A robot counts for this many, from some seconds before it goes out until some after.
const FALLEN: (f32, std::ops::Range<f64>) = (4.0, -1.0..4.0);

/// One instant of a fight.
pub(super) struct Tableau {
    pub robots: Vec<Actor>,
    /// Where a live camera would be, and what it would look at.
    pub usual: [Vec3; 2],
}

pub(super) struct Actor {
    pub bounds: OrientedBox,
    /// How much it matters that it is seen. At zero it need not be in the picture.
    pub weight: f32,
}

/// A set's blocks that a camera in its ring can see.
pub(super) struct Obstacles(Vec<(OrientedBox, Surface)>);

impl Tableau {
    pub fn of(replay: &Replay, clip: &Clip, time: f64) -> Self {
        let (view, subject) = (clip.camera.view(), clip.subject);
        let actor = |robot: usize| {
            let (own, (_, rotation, translation)) = (
                replay.figures[robot].bounds,
                replay.pose(robot, FRAME, time).to_scale_rotation_translation(),
            );
            let centre = (rotation * own.centre().as_vec3() + translation).as_dvec3();
            let apart = replay.centre(robot, time).distance(replay.centre(subject, time));
            let is_near = apart < NEAR * replay.figures[subject].size().max(replay.figures[robot].size());
            let is_fallen =
                replay.outs().iter().any(|&(out, since)| out == robot && FALLEN.1.contains(&(time - since)));
            let weight = match view {
                View::Wide | View::Ringside => f32::from(replay.matters(robot, time)),
                _ if robot == subject => 2.0,
                _ => f32::from(is_near),
            };
            let bounds =
                OrientedBox { centre, rotation: rotation.as_dquat(), half_extents: own.size() / 2.0 };
            Actor { bounds, weight: weight * if is_fallen { FALLEN.0 } else { 1.0 } }
        };
        let (mut robots, camera) = (
            Vec::from_iter((0..replay.figures.len()).map(actor)),
            replay.camera(time, view, subject, 16.0 / 9.0, 0.0),
        );
        if robots.iter().all(|it| it.weight == 0.0) {
            robots[subject].weight = 1.0;
        }
        Self { robots, usual: [camera.eye, camera.focus] }
    }

    pub fn shown(&self) -> impl Iterator<Item = &Actor> {
        self.robots.iter().filter(|it| it.weight > 0.0)
    }

    /// The diagonal of the largest that is shown.
    pub fn size(&self) -> f32 {
        self.shown().map(|it| 2.0 * it.bounds.half_extents.length() as f32).fold(1e-3, f32::max)
    }

    /// The share of those that are shown that cannot be seen from a point, by their weights.
    pub fn hidden(&self, eye: DVec3, obstacles: &Obstacles) -> f32 {
        let share = |actor: &Actor| {
            let others =
                self.robots.iter().filter(|it| !std::ptr::eq(*it, actor)).map(|it| shrunk(it.bounds, 0.85));
            let blocks = others.chain(obstacles.0.iter().map(|it| it.0));
            let radius = actor.bounds.half_extents.length();
            let (direction, distance) = (actor.bounds.centre - eye).normalize_and_length();
            let sight = Ray { origin: eye, direction };
            let blocks = Vec::from_iter(
                blocks.filter(|it| grown(*it, radius).first_hit(sight).is_some_and(|at| at < distance)),
            );
            let is_hidden = |point: &DVec3| {
                let (direction, distance) = (point - eye).normalize_and_length();
                blocks
                    .iter()
                    .any(|it| it.first_hit(Ray { origin: eye, direction }).is_some_and(|at| at < distance))
            };
            actor.weight * shrunk(actor.bounds, 0.6).corners().into_iter().filter(is_hidden).count() as f32
                / 8.0
        };
        self.shown().map(share).sum::<f32>() / self.shown().map(|it| it.weight).sum::<f32>()
    }

    /// The share of some lines of sight that meet a prop or the wrong robot, or anything well before a distance.
    pub fn clutter(&self, eye: DVec3, ways: &[Vec3], distance: f64, obstacles: &Obstacles) -> f32 {
        let bystanders =
            self.robots.iter().filter(|it| it.weight == 0.0).map(|it| (it.bounds, Surface::Prop));
        let blocks = Vec::from_iter(
            bystanders.chain(obstacles.0.iter().copied()).filter(|it| it.0.distance(eye) < distance),
        );
        let cost = |way: &Vec3| {
            let sight = Ray { origin: eye, direction: way.as_dvec3() };
            let costs =
                blocks.iter().filter_map(|&(bounds, surface)| match bounds.first_hit(sight)? / distance {
                    ..0.7 => Some(1.0),
                    ..1.2 if surface == Surface::Prop => Some(0.3),
                    _ => None,
                });
            costs.fold(0.0, f32::max)
        };
        ways.iter().map(cost).sum::<f32>() / ways.len() as f32
    }
}

impl Obstacles {
    pub fn of(site: &Site) -> Self {
        let is_near = |bounds: OrientedBox| {
            let aabb = bounds.aabb();
            aabb.max.y > 0.01 * site.ring.height
                && aabb.min.max(-aabb.max).xz().cmplt(1.1 * site.ring.half).all()
        };
        Self(site.blocks.iter().filter(|it| is_near(it.bounds)).map(|it| (it.bounds, it.surface)).collect())
    }

    /// To the nearest prop.
    pub fn clearance(&self, point: DVec3) -> f64 {
        self.0
            .iter()
            .filter(|it| it.1 == Surface::Prop)
            .map(|it| it.0.distance(point))
            .fold(f64::MAX, f64::min)
    }
}

fn shrunk(bounds: OrientedBox, share: f64) -> OrientedBox {
    OrientedBox { half_extents: share * bounds.half_extents, ..bounds }
}

fn grown(bounds: OrientedBox, by: f64) -> OrientedBox {
    OrientedBox { half_extents: bounds.half_extents + by, ..bounds }
}
