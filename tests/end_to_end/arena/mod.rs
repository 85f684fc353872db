//! The arena, under live physics.

mod arms;
mod commands;
mod cover;
mod damage;
mod drive;
mod duels;
mod guns;
mod matches;
mod paths;
mod rest;
mod ring;
mod roles;
mod sets;
mod sparring;
mod spinners;
mod teams;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use glam::DVec3;
use pitcrew::{Progress, Warnings};
use pitcrew_arena::design::{DesignPart, Link, LinkShape, Mount, cuboid};
use pitcrew_arena::{Arena, Contest, Controls, Design, Event, EventKind, Hit, Member, Robot, STEP, Squad};
use pitcrew_geometry::{Aabb, Mesh, Moments};
use pitcrew_kit::set::{Block, Site, Surface};
use pitcrew_kit::{Bot, Feel, Tactics};
use pitcrew_project::{File, Project};

const PRESETS: [&str; 9] =
    ["bailiff", "doorstop", "gavel", "heron", "lily_pad", "millrace", "springtail", "windlass", "woodpecker"];
const SAMPLES: [&str; 5] = ["garage_built", "offset_disc", "twin_ring", "undercutter", "waist_drum"];

const IDLE: Controls =
    Controls { throttle: 0.0, steer: 0.0, spin: 0.0, fire: false, shoot: false, self_right: false };
const SHOOTING: Controls = Controls { shoot: true, ..IDLE };
const SPINNING: Controls = Controls { spin: 1.0, ..IDLE };

static ARENA: LazyLock<Site> = LazyLock::new(|| site(&Project::built_in().set("arena".as_ref()).unwrap()));

fn site(file: &File) -> Site {
    Project::built_in().site(file, &Progress::default(), &Warnings::default()).unwrap()
}

fn site_of(pieces: &str) -> Site {
    site(&File::on_disk("test.toml".into()).edited(&format!("format = 1\npiece = [{pieces}]")))
}

/// A floor that reaches 5 m each way, with each piece on it at an x and a z.
fn hall(pieces: &[(&str, [f64; 2])]) -> Site {
    let piece = |(id, [x, z]): &(&str, [f64; 2])| {
        let turn = if *id == "start_pad" && *z > 0.0 { 180 } else { 0 };
        format!(", {{ id = '{id}', at = [{x}, 0.15, {z}], turn = [0, {turn}, 0] }}")
    };
    site_of(&format!(
        "{{ id = 'floor', at = [-4, 0, -4], repeat = [5, 5] }}{}",
        String::from_iter(pieces.iter().map(piece))
    ))
}

/// Each robot is in a team, and at rest on an x and a z, facing +z.
fn posed(site: &Site, feel: Feel, robots: &[(&Arc<Design>, usize, [f64; 2])]) -> Arena {
    let mut arena = Arena::new(&site.blocks, &robots[0].0.class, feel, 0);
    for &(design, team, at) in robots {
        let robot = arena.spawn(design.clone(), design.standing(at, 0.0)).unwrap();
        arena.enlist(robot, team);
    }
    run(&mut arena, IDLE, 0.3);
    arena
}

/// A built-in bot that any hit knocks out.
fn frail(name: &'static str) -> Arc<Design> {
    Arc::new(Design { hit_points: 1.0, ..(*design(name)).clone() })
}

fn squad(members: &[(Arc<Design>, Tactics)]) -> Squad {
    let member = |(design, tactics): (Arc<Design>, _)| Member { name: design.name.clone(), design, tactics };
    Squad {
        name: "Team".to_owned(),
        colour: pitcrew_kit::TEAM_COLOURS[0],
        members: members.iter().cloned().map(member).collect(),
    }
}

/// The default set, at the size of a design's class, with nobody in it.
fn arena_for(design: &Design, feel: Feel, seed: u64) -> Arena {
    Arena::new(&ARENA.for_class(&design.class).blocks, &design.class, feel, seed)
}

fn load(bot: &Path) -> Design {
    let project = Project::open(None).unwrap();
    let loaded = project.load(
        &project.bot(bot).unwrap(),
        &Default::default(),
        &Progress::default(),
        &Warnings::default(),
    );
    Arc::unwrap_or_clone(loaded.unwrap().design)
}

/// A built-in bot. Each is rigged once, on a thread that rayon will not lend to another test meanwhile.
fn design(name: &'static str) -> Arc<Design> {
    type Slot = Arc<OnceLock<Arc<Design>>>;
    static DESIGNS: Mutex<BTreeMap<&str, Slot>> = Mutex::new(BTreeMap::new());
    let slot = DESIGNS.lock().unwrap().entry(name).or_default().clone();
    slot.get_or_init(|| Arc::new(load(name.as_ref()))).clone()
}

/// A built-in bot whose spinner has another top speed, which it reaches in the same time.
fn at_rpm(name: &'static str, rpm: f64) -> Arc<Design> {
    let mut design = (*design(name)).clone();
    let link = spinner(&design);
    let Mount::Spinner(spinner) = &mut design.links[link].mount else { unreachable!() };
    let motor = spinner.motor.as_mut().unwrap();
    let faster = rpm * std::f64::consts::TAU / 60.0 / motor.speed;
    (motor.speed, motor.torque) = (motor.speed * faster, motor.torque * faster);
    Arc::new(design)
}

/// A lump of boxes with no wheels, in the same class as another design.
fn dummy(like: &Design, mass: f64, boxes: &[[[f64; 3]; 2]]) -> Arc<Design> {
    let boxes: Vec<Aabb> = boxes.iter().map(|corners| Aabb::of(corners.map(DVec3::from))).collect();
    let bulk: Moments = boxes.iter().map(|&bounds| Moments::of_volume(&Mesh::cuboid(bounds), 0..12)).sum();
    let solid = |bounds: &Aabb| LinkShape { parts: vec![0], convex: cuboid(bounds.min, bounds.max) };
    let frame = Link {
        mass: bulk.scaled(mass / bulk.amount),
        solids: boxes.iter().map(solid).collect(),
        ..like.links[0].clone()
    };
    let vertices = boxes.iter().flat_map(|bounds| bounds.corners()).collect();
    let parts = vec![DesignPart { name: "lump".to_owned(), link: 0, vertices }];
    Arc::new(Design { name: "dummy".to_owned(), up: DVec3::Y, parts, links: vec![frame], ..like.clone() })
}

fn link_where(design: &Design, is_it: fn(&Mount) -> bool) -> usize {
    design.links.iter().position(|link| is_it(&link.mount)).unwrap()
}

fn spinner(design: &Design) -> usize {
    link_where(design, |mount| matches!(mount, Mount::Spinner(_)))
}

/// The share of its top speed that the first robot's spinner has.
fn charge(arena: &Arena) -> f64 {
    first(arena).charge_of(spinner(first(arena).design())).unwrap()
}

fn first(arena: &Arena) -> &Robot {
    &arena.robots()[0]
}

/// A floor with no edge, and a robot at rest in the middle of it, facing +z.
fn on_floor(design: &Arc<Design>) -> Arena {
    let floor = Block::level(Surface::Floor, 61.0, 0.0);
    let mut arena = Arena::new(&[floor], &design.class, Feel::default(), 0);
    arena.spawn(design.clone(), design.standing([0.0, 0.0], 0.0)).unwrap();
    run(&mut arena, IDLE, 0.3);
    arena
}

/// Stands a second robot a gap ahead of the first.
fn add_ahead(arena: &mut Arena, foe: &Arc<Design>, gap: f64, heading: f64) {
    let nose = first(arena)
        .design()
        .vertices()
        .map(|point| first(arena).pose().transform_point3(point).z)
        .fold(0.0, f64::max);
    let pose = foe.standing([0.0, 0.0], heading);
    let near = foe.vertices().map(|point| pose.transform_point3(point).z).fold(0.0, f64::min);
    arena.spawn(foe.clone(), foe.standing([0.0, nose + gap - near], heading)).unwrap();
}

/// Holds the first robot's controls for some seconds, and looks at the arena after each step.
fn watch(
    arena: &mut Arena,
    controls: Controls,
    seconds: f64,
    mut look: impl FnMut(&Arena, &[Event]),
) -> Vec<Event> {
    arena.control(0, controls);
    let step = |_| {
        let events = arena.step().unwrap();
        look(arena, &events);
        events
    };
    (0..(seconds / STEP).round() as usize).flat_map(step).collect()
}

fn run(arena: &mut Arena, controls: Controls, seconds: f64) -> Vec<Event> {
    watch(arena, controls, seconds, |_, _| {})
}

/// Steps until something is so, and returns how long that took.
fn until(
    arena: &mut Arena,
    controls: Controls,
    limit: f64,
    mut is_so: impl FnMut(&Arena, &[Event]) -> bool,
) -> Option<f64> {
    arena.control(0, controls);
    let steps = (1..=(limit / STEP) as usize).find(|_| {
        let events = arena.step().unwrap();
        is_so(arena, &events)
    });
    steps.map(|steps| steps as f64 * STEP)
}

fn hits(events: &[Event]) -> Vec<Hit> {
    events
        .iter()
        .filter_map(|event| if let EventKind::Hit(hit) = event.what { Some(hit) } else { None })
        .collect()
}

fn has_bite(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event.what, EventKind::Bite { .. }))
}
