//! Which sounds a robot makes, and when a Track calls for them.

use glam::Vec3;
use pitcrew_arena::design::{ArmKind, FRAME, Mount};
use pitcrew_arena::{Event, EventKind};
use pitcrew_render::Camera;

use super::{Cue, Cues};
use crate::stage::replay::Replay;

/// From this strength up, a hit takes the heavy sound.
const HEAVY: f64 = 0.45;
/// The sound of a material is turned down to this, under the ringing of the robots themselves.
const BLOW: f32 = 0.6;
/// In seconds: how long robots tumble after the verdict, and the slowest beat that is heard as one.
const SETTLING: f64 = 0.7;
const BEAT: f64 = 2.5;

impl Cues {
    /// For the part of a replay that one frame spans. `speed` is below 1 in slow motion, which lowers every pitch.
    pub fn of_replay(replay: &Replay, [from, to]: [f64; 2], camera: &Camera, speed: f64) -> Self {
        let cue = |sound: &str, gain: f32, robot: usize, at: Vec3| {
            let ([right, _, forward], toward) = (camera.axes(), at - camera.eye);
            let near = 5.0 * replay.figures[robot].size();
            Cue {
                sound: sound.to_owned(),
                gain: gain * (near / toward.length()).sqrt().clamp(0.6, 1.15),
                pan: (2.2 * toward.dot(right) / toward.dot(forward).abs().max(1e-3)).clamp(-0.8, 0.8),
                rate: speed.powf(0.3).clamp(0.6, 1.5) as f32,
            }
        };
        let mut cues = Self::default();
        for (seed, event) in replay.events(from, to).filter(|(_, event)| !is_repeat(event, replay)) {
            let at = match event.what {
                EventKind::Hit(pitcrew_arena::Hit { at, .. })
                | EventKind::Bite { at, .. }
                | EventKind::Impact { at, .. }
                | EventKind::Bump { at, .. } => at.as_vec3(),
                _ => replay.centre(event.robot, event.time),
            };
            // A small robot rings higher.
            let pitch = (replay.track.designs[event.robot].class.scale() as f32).powf(-0.35);
            for (sound, gain) in sounds_of(event, replay) {
                let cue = cue(&sound, gain, event.robot, at);
                // Its own modes are already at its size.
                let pitch = if sound.starts_with("hit/") { 1.0 } else { pitch };
                cues.starts.push((
                    Cue { rate: cue.rate * pitch, ..cue },
                    (event.time - from) / (to - from),
                    seed,
                ));
            }
        }
        for (robot, (figure, state)) in replay.figures.iter().zip(&replay.snapshot(from).robots).enumerate() {
            let cue = |sound: &str, gain: f32| cue(sound, gain, robot, replay.centre(robot, from));
            let rim =
                |(link, state): (&pitcrew_arena::design::Link, &pitcrew_arena::LinkState)| match link.mount {
                    Mount::Wheel(wheel) if link.parent == FRAME => state.speed.abs() * wheel.radius as f32,
                    _ => 0.0,
                };
            let fastest = figure.design().links.iter().zip(&state.links).map(rim).fold(0.0, f32::max);
            let pace = (fastest / figure.design().top_speed.max(0.1) as f32).min(1.0);
            let drive = cue("drive_motor", 0.5 * pace.sqrt());
            let scrapes = |(_, event): (u64, &Event)| {
                event.robot == robot && matches!(event.what, EventKind::Scrape { .. })
            };
            let others = [
                Cue { rate: drive.rate * (0.45 + 0.75 * pace), ..drive },
                cue("scrape", if replay.events(from - 0.05, to).any(scrapes) { 0.9 } else { 0.0 }),
                cue("fire", if state.health > 0.0 { 0.0 } else { 0.8 }),
            ];
            let place = cue("", 1.0);
            let whirs = figure.voice.whirs(|link, _| state.links[link].speed, &place);
            let loops = whirs.chain(others.into_iter().zip(1 << 16..)).filter(|(cue, _)| cue.gain > 0.0);
            cues.loops.extend(loops.map(|(cue, number)| (cue, number | (robot as u64) << 32)));
        }
        cues
    }
}

/// After the verdict, a rotor that runs down may knock at a steady beat. Only the first knock of a run is heard.
fn is_repeat(event: &Event, replay: &Replay) -> bool {
    let is_knock = |it: &Event| {
        matches!(
            it.what,
            EventKind::Hit(_)
                | EventKind::Bite { .. }
                | EventKind::Bump { .. }
                | EventKind::Fired { .. }
                | EventKind::SelfRighted
        )
    };
    let quiet_from = replay.track.verdict.map_or(f64::INFINITY, |verdict| verdict.seconds + SETTLING);
    let mut earlier = replay.events(quiet_from.max(event.time - BEAT), event.time).map(|(_, it)| it);
    is_knock(event) && earlier.any(|it| it.time < event.time && is_knock(it))
}

/// Each with its gain.
fn sounds_of(event: &Event, replay: &Replay) -> Vec<(String, f32)> {
    let figure = &replay.figures[event.robot];
    let impact = |material: &str, strength: f64| {
        let weight = if strength < HEAVY { "light" } else { "heavy" };
        (format!("impact_{material}_{weight}"), 0.8 + 0.7 * strength as f32)
    };
    let ring = |robot: usize, link: usize, strength: f64| {
        Some((replay.figures[robot].voice.rings[link].clone()?, 0.3 + 0.8 * strength as f32))
    };
    let named = |sounds: &[(&str, f32)]| sounds.iter().map(|&(name, gain)| (name.to_owned(), gain)).collect();
    let ends_a_team = replay.track.calls.iter().any(|&(time, _)| time == event.time);
    match event.what {
        EventKind::Hit(hit) => {
            let sparks =
                figure.voice.is_metal(hit.part).then(|| ("sparks".to_owned(), replay.debris(event).min(1.0)));
            let (blow, gain) = impact(&figure.voice.materials[hit.part], hit.strength);
            let struck = [(event.robot, figure.design().parts[hit.part].link), (hit.attacker, hit.weapon)];
            let rings = struck.into_iter().filter_map(|(robot, link)| ring(robot, link, hit.strength));
            [(blow, BLOW * gain)].into_iter().chain(rings).chain(sparks).collect()
        }
        EventKind::Bite { link, strength, .. } => {
            let (blow, gain) = impact("steel", strength);
            [(blow, BLOW * gain)].into_iter().chain(ring(event.robot, link, strength)).collect()
        }
        EventKind::Bump { strength, .. } => named(&[("impact_steel_light", 0.2 + 0.6 * strength as f32)]),
        EventKind::Fired { link } => match &figure.design().links[link].mount {
            Mount::Arm(arm) if arm.is_flipper() => named(&[("flipper", 0.9)]),
            Mount::Arm(arm) if arm.kind == ArmKind::Lifter => named(&[("servo", 0.6)]),
            _ => named(&[("hammer", 0.6)]),
        },
        EventKind::Failed { .. } => named(&[("sparks", 1.0)]),
        EventKind::Lost { .. } | EventKind::SelfRighted => vec![impact("steel", 0.3)],
        EventKind::Shot { link, .. } => {
            Vec::from_iter(figure.voice.shots[link].clone().map(|shot| (shot, 0.8)))
        }
        EventKind::Impact { .. } if replay.blast_of(event) > 0.0 => named(&[("explosion", 0.9)]),
        EventKind::KnockedOut if ends_a_team => named(&[("blast", 0.8), ("knock_out", 0.6)]),
        EventKind::KnockedOut => named(&[("blast", 0.8)]),
        EventKind::CountedOut => named(&[if ends_a_team { ("knock_out", 0.7) } else { ("spin_down", 0.8) }]),
        EventKind::Scrape { .. } | EventKind::Impact { .. } => Vec::new(),
    }
}
