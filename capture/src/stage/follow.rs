//! The five cameras of a fight.

use glam::{Vec2, Vec3, Vec3Swizzles};
use pitcrew_kit::set::Ring;
use pitcrew_render::Camera;
use strum::VariantArray;

/// How far the focus lags, in seconds. A recording can look this far ahead.
pub(crate) const LAG: f32 = 0.3;
/// How fast a chase swings round behind a robot that is going flat out, in radians a second.
const SWING: f32 = 1.1;
/// A chase takes this many times as long to turn to a new target.
const GLANCE: f32 = 3.0;

/// Which camera is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
pub enum View {
    /// From high in a corner, it pans and zooms to hold everyone.
    #[default]
    Wide,
    /// The same, from just over a bumper.
    Ringside,
    /// It chases one robot from afar.
    Far,
    Mid,
    Close,
}

#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Its diagonal.
    pub size: f32,
    /// Whether the cameras that hold everyone should hold it.
    pub matters: bool,
    /// In a crowd, the one that a chase looks toward.
    pub target: Option<usize>,
}

/// What the cameras are looking at. It follows the robots smoothly.
#[derive(Clone, Debug)]
pub struct Follow {
    chases: Vec<Chase>,
    /// Of those that matter, and how far the furthest of them is from it.
    middle: Smooth,
    spread: Smooth,
}

#[derive(Clone, Copy, Debug)]
struct Chase {
    position: Smooth,
    /// On the floor. It comes from how the robot moves, so a tumble does not whip the camera round.
    heading: Vec2,
    /// Where its target is, or was last. With none yet, it is the middle.
    interest: Smooth,
    target: Option<usize>,
    size: f32,
}

/// Two lags in a row, so that even its speed changes gently.
#[derive(Clone, Copy, Debug)]
struct Smooth([Vec3; 2]);

impl Smooth {
    fn pull(&mut self, target: Vec3, seconds: f32, lag: f32) {
        let share = -libm::expm1f(-2.0 * seconds / lag);
        self.0[0] = self.0[0].lerp(target, share);
        self.0[1] = self.0[1].lerp(self.0[0], share);
    }

    fn now(self) -> Vec3 {
        self.0[1]
    }
}

/// Halfway between the outermost of those that matter.
fn middle(subjects: &[Subject]) -> Vec3 {
    let points = || subjects.iter().filter(|subject| subject.matters).map(|subject| subject.position);
    let extremes = points().reduce(Vec3::min).zip(points().reduce(Vec3::max));
    extremes.map_or(Vec3::ZERO, |(min, max)| min.midpoint(max))
}

fn spread(subjects: &[Subject]) -> Vec3 {
    let (middle, held) = (middle(subjects), subjects.iter().filter(|subject| subject.matters));
    Vec3::X * held.map(|subject| subject.position.distance(middle) + 0.6 * subject.size).fold(0.0, f32::max)
}

impl Follow {
    /// Each chase begins by looking toward the middle of the floor.
    pub fn new(subjects: &[Subject]) -> Self {
        let middle = Smooth([middle(subjects); 2]);
        let chase = |&Subject { position, size, .. }: &Subject| Chase {
            position: Smooth([position; 2]),
            heading: (-position.xz()).normalize_or(Vec2::Y),
            interest: middle,
            target: None,
            size,
        };
        Self { chases: subjects.iter().map(chase).collect(), middle, spread: Smooth([spread(subjects); 2]) }
    }

    pub fn update(&mut self, subjects: &[Subject], seconds: f32) {
        let middle = middle(subjects);
        self.middle.pull(middle, seconds, LAG * if subjects.len() > 2 { GLANCE } else { 1.0 });
        for (chase, subject) in self.chases.iter_mut().zip(subjects) {
            chase.position.pull(subject.position, seconds, LAG);
            let (way, brisk) = (subject.velocity.xz(), 2.5 * subject.size.sqrt());
            chase.target = subject.target.or(chase.target);
            let (interest, lag, way) = match chase.target.map(|target| subjects[target].position) {
                Some(foe) => (foe, GLANCE * LAG, (foe - subject.position).xz()),
                None => (middle, LAG, way / brisk),
            };
            chase.interest.pull(interest, seconds, lag);
            let pull = chase.heading.perp_dot(way).clamp(-1.0, 1.0);
            chase.heading =
                Vec2::from_angle(SWING * pull * seconds).rotate(chase.heading).normalize_or(Vec2::Y);
        }
        let target = spread(subjects);
        self.spread.pull(target, seconds, if target.x > self.spread.now().x { LAG } else { 4.0 * LAG });
    }

    /// A chase is of `subject`. `aspect` is the picture's width over its height.
    pub fn camera(&self, view: View, subject: usize, ring: Ring, aspect: f32) -> Camera {
        let (half, height) = (ring.half.as_vec2(), ring.height as f32);
        let middle = self.middle.now();
        let panning = |eye: Vec3, room: f32| {
            let slope = room * self.spread.now().x / eye.distance(middle) / aspect.min(1.45);
            Camera::level(eye, middle, 2.0 * libm::atanf(slope).clamp(0.08, 0.62))
        };
        let Chase { position, heading, interest, size, .. } = self.chases[subject];
        let chasing = |back: f32, up: f32| {
            // It leans toward the foe, so that a clash is in the picture, and it is a little off to one side.
            let focus =
                position.now() + (interest.now() - position.now()).clamp_length_max(0.25 * back * size);
            let behind = focus.xz() - Vec2::from_angle(0.4).rotate(heading) * back * size;
            let inside = behind.clamp(-half, half);
            // What a wall takes from its distance, it gains in height.
            let rise = up * size + 0.6 * focus.y + 0.55 * inside.distance(behind);
            let field = 2.0 * libm::atanf(0.36 * (1.45 / aspect).max(1.0));
            Camera::level(inside.extend(rise.min(0.95 * height)).xzy(), focus, field)
        };
        match view {
            // Both have the first robot's end on the left, as its health bar is.
            View::Wide => panning(Vec3::new(-half.x, 0.85 * height, -0.7 * half.y), 1.3),
            View::Ringside => panning(ring.ringside.as_vec3(), 1.1),
            View::Far => chasing(4.0, 2.0),
            View::Mid => chasing(2.8, 1.2),
            View::Close => chasing(1.85, 0.68),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chase_swings_behind_the_velocity_without_a_jolt_and_stays_level_and_inside() {
        let subject = |time: f32| Subject {
            position: Vec3::new(time - 2.5, 0.1, -2.0),
            velocity: Vec3::X * 2.0,
            size: 0.7,
            matters: true,
            target: None,
        };
        let mut follow = Follow::new(&[subject(0.0)]);
        let ring = Ring::bare([3.0; 2].into(), 2.4);
        let cameras = |follow: &Follow| {
            Vec::from_iter(View::VARIANTS.iter().map(|&view| follow.camera(view, 0, ring, 1.78)))
        };
        for step in 1..600 {
            let before = cameras(&follow);
            follow.update(&[subject(step as f32 / 120.0)], 1.0 / 120.0);
            for (before, camera) in before.into_iter().zip(cameras(&follow)) {
                assert!(
                    camera.axes()[0].y.abs() < 1e-5 && camera.eye.abs().max_element() <= 3.0,
                    "{camera:?}"
                );
                assert!(camera.eye.distance(before.eye) < 0.04 && camera.focus.distance(before.focus) < 0.01);
            }
        }
        assert!(follow.chases[0].heading.x > 0.99);
    }
}
