//! Sparks, smoke and fire, in proportion to what happened.

use glam::{DVec3, Vec3};
use pitcrew_arena::design::Mount;
use pitcrew_arena::{Event, EventKind};
use pitcrew_render::{Flash, Frame};

use super::effect::{Effects, Spout};
use super::replay::Replay;

/// A robot smokes below this share of its hit points.
const SMOKING: f32 = 0.3;
/// A blow that would throw less than this share of the usual sparks throws none.
const FAINTEST: f32 = 0.1;
/// A blow that takes this share of a robot's hit points throws twice as many.
const GRAVE: f64 = 0.08;

impl Replay {
    pub(super) fn smoulder(&self, frame: &mut Frame, robot: usize, time: f64, effects: &Effects) {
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

    /// How much is thrown off, as a share of the usual. It takes speed and mass to strike sparks, so a small robot's shove
    /// throws nothing.
    pub(crate) fn debris(&self, event: &Event) -> f32 {
        let design = |robot: usize| &self.track.designs[robot];
        let amount = match event.what {
            EventKind::Hit(hit) => {
                let is_fast = matches!(
                    design(hit.attacker).links[hit.weapon].mount,
                    Mount::Spinner(_) | Mount::Turret(_)
                );
                let gravity = (hit.damage / design(event.robot).hit_points / GRAVE).min(1.5);
                ((0.15 + hit.strength) * (1.0 + gravity) * if is_fast { 0.85 } else { 0.14 }) as f32
            }
            EventKind::Bite { strength, .. } => 0.3 + strength as f32,
            EventKind::Scrape { .. } | EventKind::Impact { .. } => 0.12,
            EventKind::Failed { .. } | EventKind::Lost { .. } => 0.6,
            _ => 0.0,
        };
        Some(amount * self.scale(event.robot).min(1.4)).filter(|&amount| amount >= FAINTEST).unwrap_or(0.0)
    }

    pub(super) fn burst(&self, frame: &mut Frame, event: &Event, seed: u64, age: f32, effects: &Effects) {
        let (robot, scale) = (event.robot, self.scale(event.robot));
        let away = |at: DVec3| {
            ((at.as_vec3() - self.centre(robot, event.time)).normalize_or_zero() + Vec3::Y)
                .normalize_or(Vec3::Y)
        };
        let (blast, debris) = (self.blast_of(event), self.debris(event));
        let (effect, at, amount) = match event.what {
            EventKind::KnockedOut => (&effects.blast, self.centre(robot, event.time).as_dvec3(), 0.8),
            EventKind::Impact { at, .. } if blast > 0.0 => (&effects.explosion, at, 1.0),
            _ if debris == 0.0 => return,
            EventKind::Hit(hit) if self.figures[robot].voice.is_metal(hit.part) => {
                (&effects.sparks, hit.at, debris)
            }
            EventKind::Hit(hit) => (&effects.spray, hit.at, debris.min(1.4)),
            // There is one for each step, which is more than the eye wants.
            EventKind::Scrape { .. } if !seed.is_multiple_of(12) => return,
            EventKind::Bite { at, .. } | EventKind::Scrape { at, .. } | EventKind::Impact { at, .. } => {
                (&effects.sparks, at, debris)
            }
            EventKind::Failed { link } | EventKind::Lost { link } => {
                let centre = self.track.designs[robot].links[link].mass.centre.as_vec3();
                (
                    &effects.sparks,
                    self.pose(robot, link, event.time).transform_point3(centre).as_dvec3(),
                    debris,
                )
            }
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
            4.0 * amount.min(1.8) * libm::expf(-9.0 * age / scale.sqrt())
        };
        if glow > frame.lighting.flash.colour.x {
            let position = at.as_vec3() + Vec3::Y * 0.12 * scale;
            frame.lighting.flash =
                Flash { position, colour: Vec3::new(1.0, 0.55, 0.2) * glow, reach: 0.7 * scale };
        }
    }
}

/// How much of a shock an event is, from 0 to about 1.
pub(super) fn violence(event: &Event) -> f32 {
    match event.what {
        EventKind::Hit(hit) => hit.strength as f32,
        EventKind::Bite { strength, .. } => 0.6 * strength as f32,
        EventKind::KnockedOut => 1.3,
        _ => 0.0,
    }
}
