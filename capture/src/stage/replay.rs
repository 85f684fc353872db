//! Any moment of a Track, as a frame.

use std::sync::Arc;

use glam::{Affine3A, DVec3, Vec3};
use pitcrew_arena::design::FRAME;
use pitcrew_arena::{Event, EventKind, Hit, LinkState, Snapshot, Track};
use pitcrew_render::{Camera, Flash, Frame, Look};

use super::draw::{Appearance, Guise, LinkPose};
use super::effect::{Effects, Spout};
use super::figure::Figure;
use super::follow::{Follow, LAG, Subject, View};
use super::props::Props;
use super::venue::{Setting, Venue};
use super::wear::Wear;
use crate::Size;

/// No burst is seen for longer, in seconds.
const LONGEST_BURST: f64 = 4.0;
/// A robot smokes below this share of its hit points.
const SMOKING: f32 = 0.3;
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
        // Whoever is in the picture at the verdict stays there.
        let lately =
            self.track.verdict.map_or(after.time, |verdict| verdict.seconds.min(after.time)) - MOURNING;
        let subject = |(robot, figure): (usize, &Arc<Figure>)| {
            let [from, to] = [before, after]
                .map(|it| it.robots[robot].links[FRAME].pose().transform_point3(figure.bounds.centre()));
            Subject {
                position: to.as_vec3(),
                velocity: ((to - from) / (after.time - before.time).max(1e-6)).as_vec3(),
                size: figure.size(),
                matters: self.is_standing(robot, lately),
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
        let jolts = self.events(time - 0.6, time).map(|(_, event)| {
            let age = (time - event.time) as f32;
            let wobble = Vec3::new(47.0, 59.0, 53.0).map(|rate| libm::sinf(rate * age));
            wobble * violence(event) * libm::expf(-9.0 * age)
        });
        let focus = from.focus.lerp(to.focus, share);
        let jolt = jolts.sum::<Vec3>().clamp_length_max(1.2) * shake * 0.012 / from.scale_at(focus);
        Camera { eye: from.eye.lerp(to.eye, share), focus: focus + jolt, ..from }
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

    pub(super) fn scale(&self, robot: usize) -> f32 {
        self.track.designs[robot].class.scale() as f32
    }

    /// When its health first fell to a share, if it ever did.
    pub(crate) fn fell_to(&self, robot: usize, health: f32) -> Option<f64> {
        let snapshots = &self.track.snapshots;
        snapshots.get(snapshots.partition_point(|it| it.robots[robot].health > health)).map(|it| it.time)
    }

    fn smoulder(&self, frame: &mut Frame, robot: usize, time: f64, effects: &Effects) {
        for (effect, health, scale, amount) in
            [(&effects.smoke, SMOKING, 0.65, 0.9), (&effects.fire, 0.0, 0.8, 1.0)]
        {
            let Some(since) = self.fell_to(robot, health) else { continue };
            effect.play(frame, (time - since) as f32, f32::MAX, |ago| {
                let top =
                    self.centre(robot, time - f64::from(ago)) + Vec3::Y * 0.1 * self.figures[robot].size();
                Spout { amount, ..Spout::upward(top, scale * self.scale(robot), robot as u64) }
            });
        }
    }

    /// In metres. It is zero for all but the impact of a shell that bursts.
    pub(crate) fn blast_of(&self, event: &Event) -> f32 {
        let EventKind::Impact { link, .. } = event.what else { return 0.0 };
        self.turret(event.robot, link).map_or(0.0, |turret| turret.gun.blast as f32)
    }

    fn burst(&self, frame: &mut Frame, event: &Event, seed: u64, age: f32, effects: &Effects) {
        let (robot, scale) = (event.robot, self.scale(event.robot));
        let away = |at: DVec3| {
            ((at.as_vec3() - self.centre(robot, event.time)).normalize_or_zero() + Vec3::Y)
                .normalize_or(Vec3::Y)
        };
        let blast = self.blast_of(event);
        let (effect, at, amount) = match event.what {
            EventKind::Hit(hit) if self.figures[robot].voice.is_metal(hit.part) => {
                (&effects.sparks, hit.at, 0.25 + 1.3 * violence(event))
            }
            EventKind::Hit(hit) => (&effects.spray, hit.at, 0.4 + violence(event)),
            EventKind::Bite { at, strength, .. } => (&effects.sparks, at, 0.3 + strength as f32),
            // There is one for each step, which is more than the eye wants.
            EventKind::Scrape { at, .. } if seed.is_multiple_of(12) => (&effects.sparks, at, 0.08),
            EventKind::Failed { link } | EventKind::Lost { link } => {
                let centre = self.track.designs[robot].links[link].mass.centre.as_vec3();
                (&effects.sparks, self.pose(robot, link, event.time).transform_point3(centre).as_dvec3(), 0.6)
            }
            EventKind::KnockedOut => (&effects.blast, self.centre(robot, event.time).as_dvec3(), 0.8),
            EventKind::Impact { at, .. } if blast > 0.0 => (&effects.explosion, at, 1.0),
            EventKind::Impact { at, .. } => (&effects.sparks, at, 0.1),
            _ => return,
        };
        let (size, direction) = match event.what {
            EventKind::KnockedOut => (0.7, away(at)),
            _ if blast > 0.0 => (0.8 * blast / scale, Vec3::Y),
            _ => (0.55 + 0.45 * amount.min(1.0), away(at)),
        };
        let spout = Spout { position: at.as_vec3(), direction, scale: size * scale, amount, seed };
        effect.burst(frame, spout, age);

        let glow = if std::ptr::eq(effect, &effects.spray) {
            0.0
        } else {
            5.0 * amount * libm::expf(-14.0 * age / scale.sqrt())
        };
        if glow > frame.lighting.flash.colour.x {
            let position = at.as_vec3() + Vec3::Y * 0.12 * scale;
            frame.lighting.flash =
                Flash { position, colour: Vec3::new(1.0, 0.55, 0.2) * glow, reach: 0.55 * scale };
        }
    }
}

/// How much of a shock an event is, from 0 to about 1.
pub(crate) fn violence(event: &Event) -> f32 {
    match event.what {
        EventKind::Hit(hit) => hit.strength as f32,
        EventKind::Bite { strength, .. } => 0.6 * strength as f32,
        EventKind::KnockedOut => 1.3,
        _ => 0.0,
    }
}
