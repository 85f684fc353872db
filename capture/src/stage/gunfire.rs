//! Shots on their way: flashes, tracers, rockets and shells.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec2, Vec3};
use pitcrew_arena::design::{Mount, Turret};
use pitcrew_arena::{EventKind, Flight};
use pitcrew_base::Colour;
use pitcrew_kit::{Gun, Shot};
use pitcrew_render::{Frame, Instance, Material, RenderMesh, Segment, Vertex, display};

use super::effect::{Effects, Spout};
use super::replay::Replay;

/// How long a hitscan's tracer is seen for, in seconds.
const TRACER: f32 = 0.1;

/// A unit long, with its nose toward +y.
static SHELL: LazyLock<Arc<RenderMesh>> = LazyLock::new(|| {
    let profile = [[0.0, -0.5], [0.13, -0.5], [0.2, -0.1], [0.2, 0.15], [0.12, 0.38], [0.0, 0.5]];
    let lathed = pitcrew_geometry::Mesh::lathe(&profile, 10);
    let vertex = |position: Vec3| Vertex {
        position,
        normal: (position * Vec3::new(1.0, 0.2, 1.0)).normalize(),
        uv: Vec2::ZERO,
    };
    Arc::new(RenderMesh {
        vertices: lathed.positions.iter().map(|it| vertex(it.as_vec3())).collect(),
        triangles: lathed.triangles,
    })
});

/// One shot, at one moment.
struct Round<'a> {
    turret: &'a Turret,
    flight: Flight,
    /// The seconds since it was fired.
    age: f32,
    /// If it has landed, its age then, and where.
    end: Option<(f32, Vec3)>,
    /// Its robot's, beside a lightweight.
    scale: f32,
    seed: u64,
}

impl Replay {
    pub fn turret(&self, robot: usize, link: usize) -> Option<&Turret> {
        match &self.track.designs[robot].links[link].mount {
            Mount::Turret(turret) => Some(turret),
            _ => None,
        }
    }

    pub(super) fn draw_shots(&self, frame: &mut Frame, time: f64, effects: &Effects) {
        // A trail outlasts its shell.
        let since = time - Gun::LONGEST_FLIGHT - f64::from(effects.trail.lifetime());
        let mut rounds = std::collections::BTreeMap::new();
        for (seed, event) in self.events(since, time) {
            let age = (time - event.time) as f32;
            match event.what {
                EventKind::Shot { link, shell, flight }
                    if let Some(turret) = self.turret(event.robot, link) =>
                {
                    rounds.insert(
                        shell,
                        Round { turret, flight, age, end: None, scale: self.scale(event.robot), seed },
                    );
                }
                EventKind::Impact { shell, at, .. } if let Some(round) = rounds.get_mut(&shell) => {
                    round.end = Some((round.age - age, at.as_vec3()));
                }
                _ => {}
            }
        }
        rounds.values().for_each(|round| round.draw(frame, effects));
    }
}

impl Round<'_> {
    fn draw(&self, frame: &mut Frame, effects: &Effects) {
        let (&Self { age, scale, seed, .. }, shot) = (self, self.turret.gun.shot);
        let at = |age: f32| self.flight.at(age.into()).as_vec3();
        let way = |age: f32| (at(age + 1e-3) - at(age)).normalize_or(Vec3::Y);
        let muzzle = at(0.0) + way(0.0) * self.turret.barrel.length() as f32;
        let size = if shot == Shot::Hitscan { 0.8 } else { 1.3 };
        effects.muzzle.burst(
            frame,
            Spout { direction: way(0.0), ..Spout::upward(muzzle, size * scale, seed) },
            age,
        );

        let flown = self.end.map_or(f32::MAX, |(flown, _)| flown);
        let wake = |amount: f32| {
            move |ago: f32| Spout {
                direction: -way(age - ago),
                amount,
                ..Spout::upward(at(age - ago), scale, seed)
            }
        };
        match shot {
            Shot::Hitscan => return self.draw_tracer(frame, muzzle),
            Shot::Direct { .. } => effects.trail.play(frame, age, flown, wake(1.0)),
            Shot::Lobbed { .. } => effects.trail.play(frame, age, flown, wake(0.6)),
        }
        let exhaust = wake(if matches!(shot, Shot::Direct { .. }) { 1.0 } else { 0.25 });
        effects.exhaust.play(frame, age, flown, exhaust);
        if age < flown {
            let rotation = Quat::from_rotation_arc(Vec3::Y, way(age));
            frame.solids.push(Instance {
                mesh: SHELL.clone(),
                material: Material::plain(Colour([92, 98, 84]), 0.4, 0.4),
                world_from_mesh: Affine3A::from_scale_rotation_translation(
                    Vec3::splat(0.16 * scale),
                    rotation,
                    at(age),
                ),
                casts_shadow: true,
            });
        }
    }

    /// Its tail runs after its head, and it fades.
    fn draw_tracer(&self, frame: &mut Frame, muzzle: Vec3) {
        let spent = self.age / TRACER;
        let Some((_, end)) = self.end.filter(|_| spent < 1.0) else { return };
        let (ends, pixel) = ([muzzle.lerp(end, 0.7 * spent), end], frame.extent().y / 720.0);
        for (width, colour, opacity) in [(6.0, [255, 150, 40], 0.35), (2.2, [255, 244, 200], 1.0)] {
            let colour = display(Colour(colour), opacity * (1.0 - spent * spent));
            frame.lines.push(Segment { ends, width: (width * pixel).max(1.0), colour });
        }
    }
}
