//! Any moment of a Track, as a frame.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use pitcrew_arena::design::FRAME;
use pitcrew_arena::{Event, Hit, LinkState, Snapshot, Track};
use pitcrew_render::{Camera, Frame, Look};

use super::bursts::violence;
use super::draw::{Appearance, Guise, LinkPose};
use super::figure::Figure;
use super::follow::{Follow, LAG, Subject, View};
use super::props::Props;
use super::venue::{Setting, Venue};
use super::wear::Wear;
use crate::Size;

/// No burst is seen for longer, in seconds.
const LONGEST_BURST: f64 = 4.0;
/// The cameras hold a robot for this long after it goes out, in seconds.
const MOURNING: f64 = 1.5;

pub struct Replay {
    pub track: Track,
    /// Which of the venue's it is in. It starts as the first.
    pub set: usize,
    pub figures: Vec<Arc<Figure>>,
    /// For each robot: when it was hit, and how.
    hits: Vec<(Vec<f64>, Vec<Hit>)>,
    /// See [`Track::outs`].
    outs: Vec<(usize, f64)>,
    wears: Vec<Wear>,
    /// One for each snapshot.
    follows: Vec<Follow>,
}

/// How one frame is taken.
#[derive(Clone, Copy)]
pub struct Take {
    pub size: Size,
    pub look: Look,
    /// How long the shutter is open, in the scene's seconds.
    pub shutter: f32,
    /// In seconds on the screen.
    pub clock: f32,
}

impl Replay {
    /// There is a figure for each of the Track's robots.
    pub fn new(track: Track, figures: Vec<Arc<Figure>>, has_dents: bool) -> Self {
        let wears = figures.iter().map(|figure| Wear::new(figure, has_dents)).collect();
        let mut replay = Self {
            hits: vec![Default::default(); figures.len()],
            outs: Vec::new(),
            wears,
            follows: Vec::new(),
            track,
            set: 0,
            figures,
        };
        replay.follows.push(Follow::new(&replay.subjects([&replay.track.snapshots[0]; 2])));
        replay.catch_up();
        replay
    }

    /// Takes in what has been added to a Track that is still being played.
    pub fn catch_up(&mut self) {
        self.outs = self.track.outs();
        for [before, after] in self.track.snapshots[self.follows.len() - 1..].array_windows() {
            let mut follow = self.follows[self.follows.len() - 1].clone();
            follow.update(&self.subjects([before, after]), (after.time - before.time) as f32);
            self.follows.push(follow);
        }
        for (robot, hits) in self.hits.iter_mut().enumerate() {
            let own = self.track.hits().filter(|(event, _)| event.robot == robot);
            hits.extend(own.skip(hits.0.len()).map(|(event, hit)| (event.time, *hit)));
        }
    }

    fn subjects(&self, [before, after]: [&Snapshot; 2]) -> Vec<Subject> {
        let subject = |(robot, figure): (usize, &Arc<Figure>)| {
            let [from, to] = [before, after]
                .map(|it| it.robots[robot].links[FRAME].pose().transform_point3(figure.bounds.centre()));
            Subject {
                position: to.as_vec3(),
                velocity: ((to - from) / (after.time - before.time).max(1e-6)).as_vec3(),
                size: figure.size(),
                matters: self.matters(robot, after.time),
                target: after.robots[robot].target.filter(|_| self.track.is_team_match()),
            }
        };
        self.figures.iter().enumerate().map(subject).collect()
    }

    pub fn outs(&self) -> &[(usize, f64)] {
        &self.outs
    }

    pub(crate) fn is_standing(&self, robot: usize, time: f64) -> bool {
        self.outs.iter().all(|&(out, since)| out != robot || time < since)
    }

    /// Drops the snapshots before a time, so that a drive with no end does not fill the memory.
    pub fn forget_before(&mut self, time: f64) {
        let [first, _] = self.between(time).0;
        self.track.snapshots.drain(..first);
        self.follows.drain(..first);
    }

    /// The snapshots on each side of a time, and how far it is from the one to the other.
    fn between(&self, time: f64) -> ([usize; 2], f32) {
        let snapshots = &self.track.snapshots;
        let after = snapshots.partition_point(|snapshot| snapshot.time <= time);
        let pair = [after.max(1) - 1, after.min(snapshots.len() - 1)];
        let [from, to] = pair.map(|index| snapshots[index].time);
        (pair, ((time - from) / (to - from).max(1e-9)).clamp(0.0, 1.0) as f32)
    }

    pub fn snapshot(&self, time: f64) -> &Snapshot {
        &self.track.snapshots[self.between(time).0[0]]
    }

    /// Those after the one time and up to the other, each with a seed of its own.
    pub fn events(&self, from: f64, to: f64) -> impl Iterator<Item = (u64, &Event)> {
        let [first, end] =
            [from, to].map(|time| self.track.events.partition_point(|event| event.time <= time));
        (first as u64..).zip(&self.track.events[first..end.max(first)])
    }

    pub fn pose(&self, robot: usize, link: usize, time: f64) -> Affine3A {
        let (pair, share) = self.between(time);
        let [before, after]: [LinkState; 2] =
            pair.map(|index| self.track.snapshots[index].robots[robot].links[link]);
        // The design's origin may be far from a wheel, and would cut the corner as that turns.
        let design = &self.track.designs[robot].links[link];
        let pivot = design.mount.axis().map_or(design.mass.centre, |axis| axis.point).as_vec3();
        let [from, to] = [before, after].map(|state| state.rotation * pivot + state.translation);
        let rotation = before.rotation.normalize().slerp(after.rotation.normalize(), share).normalize();
        Affine3A::from_rotation_translation(rotation, from.lerp(to, share) - rotation * pivot)
    }

    pub fn centre(&self, robot: usize, time: f64) -> Vec3 {
        self.pose(robot, FRAME, time)
            .transform_point3(self.track.designs[robot].links[FRAME].mass.centre.as_vec3())
    }

    /// A chase is of `subject`. `shake` multiplies how far a hit jolts it.
    pub fn camera(&self, time: f64, view: View, subject: usize, aspect: f32, shake: f32) -> Camera {
        let (pair, share) = self.between(time + f64::from(0.8 * LAG));
        let [from, to] = pair.map(|index| self.follows[index].camera(view, subject, self.track.ring, aspect));
        self.shaken(
            Camera { eye: from.eye.lerp(to.eye, share), focus: from.focus.lerp(to.focus, share), ..from },
            time,
            shake,
        )
    }

    pub(crate) fn shaken(&self, camera: Camera, time: f64, shake: f32) -> Camera {
        let jolts = self.events(time - 0.6, time).map(|(_, event)| {
            let age = (time - event.time) as f32;
            let wobble = Vec3::new(47.0, 59.0, 53.0).map(|rate| libm::sinf(rate * age));
            wobble * violence(event) * libm::expf(-9.0 * age)
        });
        let jolt = jolts.sum::<Vec3>().clamp_length_max(1.2) * shake * 0.012 / camera.scale_at(camera.focus);
        Camera { focus: camera.focus + jolt, ..camera }
    }

    /// Whether a camera that holds everyone should hold a robot. Whoever is in the picture at the verdict stays there.
    pub(crate) fn matters(&self, robot: usize, time: f64) -> bool {
        self.is_standing(
            robot,
            self.track.verdict.map_or(time, |verdict| verdict.seconds.min(time)) - MOURNING,
        )
    }

    pub fn frame(&mut self, time: f64, camera: Camera, take: Take, props: &Props) -> Frame {
        let mut frame = Venue::for_fight(take.size, camera, self.track.ring);
        for (robot, figure) in self.figures.iter().enumerate() {
            let (times, hits) = &self.hits[robot];
            self.wears[robot].show(
                &hits[..times.partition_point(|&struck| struck <= time)],
                figure,
                &props.scars,
            );
            let link = |(link, state): (usize, &LinkState)| LinkPose {
                world_from_design: self.pose(robot, link, time),
                sweep: state.speed * take.shutter,
            };
            let links: Vec<LinkPose> =
                self.snapshot(time).robots[robot].links.iter().enumerate().map(link).collect();
            let appearance = Appearance {
                links: &links,
                wear: Some(&self.wears[robot]),
                clock: take.clock,
                look: take.look,
            };
            figure.draw(&mut frame, appearance, Guise::usual);
            frame.blobs.push(figure.blob(links[FRAME].world_from_design));
            self.smoulder(&mut frame, robot, time, &props.effects);
        }
        for (seed, event) in self.events(time - LONGEST_BURST, time) {
            self.burst(&mut frame, event, seed, (time - event.time) as f32, &props.effects);
        }
        self.draw_shots(&mut frame, time, &props.effects);
        if self.track.is_team_match() {
            self.draw_badges(&mut frame, time);
        }
        props.venue.draw(&mut frame, Setting::Set(self.set, self.track.ring), take.look);
        frame
    }

    pub(crate) fn scale(&self, robot: usize) -> f32 {
        self.track.designs[robot].class.scale() as f32
    }

    /// When its health first fell to a share, if it ever did.
    pub(crate) fn fell_to(&self, robot: usize, health: f32) -> Option<f64> {
        let snapshots = &self.track.snapshots;
        snapshots.get(snapshots.partition_point(|it| it.robots[robot].health > health)).map(|it| it.time)
    }
}
