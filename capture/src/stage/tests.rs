//! A real fight, staged with the built-in assets. No picture is drawn.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use pitcrew_arena::design::Mount;
use pitcrew_arena::{Contest, Hit, Track, fight};
use pitcrew_bakers::AssetLoader;
use pitcrew_base::Progress;
use pitcrew_geometry::Aabb;
use pitcrew_project::Project;
use pitcrew_render::{Frame, Look, RenderMesh};

use super::draw::Guise;
use super::exhibit::{Exhibit, Spin, looking_from};
use super::follow::View;
use super::props::{Props, Wants};
use super::replay::{Replay, Take};
use super::venue::Setting;
use super::wear::Wear;
use crate::Size;

const TAKE: Take = Take { size: Size([1280, 720]), look: Look::Smooth, shutter: 1.0 / 60.0, clock: 0.0 };

/// Some presets, and the arena.
fn props_of(names: &[&str], project: &Project, progress: &Progress) -> Props {
    let bots =
        names.iter().map(|name| (project.bot(Path::new(name)).expect("it is a preset"), true)).collect();
    let wants = Wants { bots, sets: vec![arena(project)], showcase: false, damage: true };
    let loader =
        AssetLoader { project, library: Path::new("unbaked"), progress, warnings: &Default::default() };
    Props::gather(&wants, loader).expect("they bake")
}

static STAGED: LazyLock<(Props, Track)> = LazyLock::new(|| {
    let (project, progress) = (Project::built_in(), Progress::default());
    let props = props_of(&["heron", "millrace"], &project, &progress);
    let designs = [0, 1].map(|side| props.figures[side].design().clone());
    let track = fight(
        Contest {
            squads: &pitcrew_arena::Squad::duel(designs),
            site: &props.venue.sets[0].site,
            feel: project.feel,
        },
        1,
        0.0,
        &progress,
    )
    .expect("they fit the arena")
    .track;
    (props, track)
});

fn hits_on(robot: usize) -> Vec<(f64, Hit)> {
    STAGED.1.hits().filter(|(event, _)| event.robot == robot).map(|(event, hit)| (event.time, *hit)).collect()
}

/// The meshes of the scars on a robot after some hits, each with its piece.
fn scars(robot: usize, hits: &[Hit]) -> Vec<(usize, RenderMesh)> {
    let (props, figure) = (&STAGED.0, &STAGED.0.figures[robot]);
    let mut wear = Wear::new(figure, false);
    wear.show(hits, figure, &props.scars);
    (0..figure.pieces.len()).filter_map(|piece| Some((piece, (*wear.scarred(piece)?.mesh).clone()))).collect()
}

#[test]
fn a_scar_lies_where_its_hit_landed_on_that_very_part() {
    let mut parts = std::collections::BTreeSet::new();
    for (robot, figure) in STAGED.0.figures.iter().enumerate() {
        for (_, hit) in hits_on(robot) {
            let [(piece, mesh)] = &scars(robot, &[hit])[..] else { panic!("{hit:?} left no scar") };
            assert_eq!(figure.pieces[*piece].part, Some(hit.part));
            assert!(mesh.bounds().distance_squared(hit.place).sqrt() < 0.06, "{hit:?}");
            parts.insert((robot, hit.part));
        }
    }
    assert!(parts.len() > 4);
}

#[test]
fn new_scars_take_the_place_of_the_oldest() {
    let hits: Vec<Hit> = hits_on(0).into_iter().map(|(_, hit)| hit).collect();
    let other = *hits.iter().find(|hit| hit.part != hits[0].part).expect("two parts were hit");
    let pieces = |later: usize| scars(0, &[vec![hits[0]], vec![other; later]].concat()).len();
    assert_eq!([pieces(23), pieces(24)], [2, 1]);
}

#[test]
fn a_scar_moves_with_its_part_and_is_gone_before_its_hit() {
    let (props, track) = &*STAGED;
    let figures = props.figures.clone();
    let (mut replay, (time, hit)) = (Replay::new(track.clone(), figures, true), hits_on(0)[0]);
    let link = track.designs[0].parts[hit.part].link;
    let atlas = props.scars.material.map.as_ref().map(Arc::as_ptr);
    for (time, is_scarred) in [(time + 0.05, true), (time + 2.0, true), (time - 0.05, false)] {
        let frame = replay.frame(time, replay.camera(time, View::Wide, 0, 1.8, 0.0), TAKE, props);
        let mut scars =
            frame.solids.iter().filter(|solid| solid.material.map.as_ref().map(Arc::as_ptr) == atlas);
        assert_eq!(scars.any(|scar| scar.world_from_mesh == replay.pose(0, link, time)), is_scarred);
    }
}

#[test]
fn a_fast_rotor_looks_the_same_at_any_angle_and_a_slow_one_does_not() {
    let exhibit = Exhibit::new(STAGED.0.figures[0].clone());
    let poses = |angle: f32, sweep: f32| {
        let mut frame: Frame = exhibit.empty_frame(looking_from(0.0, 0.0), Setting::Studio, TAKE);
        exhibit.draw(&mut frame, TAKE, Spin { angle, sweep }, None, Guise::usual);
        Vec::from_iter(frame.solids.iter().map(|solid| solid.world_from_mesh))
    };
    assert!(poses(0.0, 3.0) == poses(1.0, 3.0) && poses(0.0, 0.01) != poses(1.0, 0.01));
}

#[test]
fn the_centre_of_a_cad_robots_fork_is_within_its_own_bounds() {
    let project = Project::open(None).expect("it is built in");
    let bots = vec![(project.bot(Path::new("twin_ring")).expect("it is a sample"), true)];
    let wants = Wants { bots, sets: vec![arena(&project)], showcase: false, damage: false };
    let props = Props::gather(
        &wants,
        AssetLoader {
            project: &project,
            library: Path::new("unbaked"),
            progress: &Progress::default(),
            warnings: &Default::default(),
        },
    )
    .expect("it bakes");
    let (figure, design) = (&props.figures[0], props.figures[0].design());
    let forks: Vec<_> =
        figure.pieces.iter().filter(|piece| matches!(design.links[piece.link].mount, Mount::Weld)).collect();
    assert_eq!(forks.len(), 2);
    for fork in forks {
        assert!(Aabb::of(design.vertices_of(fork.link)).contains(fork.centre().as_dvec3()));
    }
}

fn arena(project: &Project) -> pitcrew_project::File {
    project.set(pitcrew_project::ARENA.as_ref()).expect("it is built in")
}

#[test]
fn each_kind_of_shot_is_seen_and_heard() {
    let (project, progress) = (Project::built_in(), Progress::default());
    let props = props_of(&["tracer", "wasp", "toad"], &project, &progress);
    let (squads, figures) = super::figure::squads_of(props.figures.clone(), None);
    let feel = pitcrew_kit::Feel { match_seconds: 5.0, ..project.feel };
    let track = fight(Contest { squads: &squads, site: &props.venue.sets[0].site, feel }, 0, 0.0, &progress)
        .expect("they fit")
        .track;
    let replay = Replay::new(track, figures, false);
    let camera = replay.camera(0.0, View::Wide, 0, 1.8, 0.0);

    let heard = crate::sound::Cues::of_replay(&replay, [0.0, 5.0], &camera, 1.0).starts;
    for sound in ["shot_gun", "shot_rocket", "shot_mortar", "explosion"] {
        assert!(
            heard.iter().any(|(cue, ..)| cue.sound == sound) && project.recipe("sounds", sound).is_some(),
            "{sound}"
        );
    }
    for robot in 0..3 {
        let is_own_shot = |event: &&pitcrew_arena::Event| {
            event.robot == robot && matches!(event.what, pitcrew_arena::EventKind::Shot { .. })
        };
        let fired = replay.track.events.iter().find(is_own_shot).expect("each one shoots").time;
        let [before, after] = [-0.001, 0.02].map(|offset| {
            let mut frame = super::venue::Venue::for_fight(TAKE.size, camera, replay.track.ring);
            replay.draw_shots(&mut frame, fired + offset, &props.effects);
            [if robot == 0 { frame.lines.len() } else { frame.solids.len() }, frame.sprites.len()]
        });
        assert!(after[0] > before[0] && after[1] > before[1], "{robot}: {before:?}, {after:?}");
    }
}

#[test]
fn a_spinners_blow_throws_sparks_by_its_harm_and_an_antweights_shove_throws_none() {
    let (props, track) = &*STAGED;
    let event = *track.hits().map(|(event, _)| event).next().expect("there is a hit");
    let pitcrew_arena::EventKind::Hit(hit) = event.what else { unreachable!() };
    let spinner = track.designs[hit.attacker]
        .links
        .iter()
        .position(|it| matches!(it.mount, Mount::Spinner(_)))
        .expect("it has one");
    let debris = |limit: f64, weapon: usize, share: f64| {
        let mut track = track.clone();
        track.designs.iter_mut().for_each(|design| Arc::make_mut(design).class.limit = limit);
        let hit = Hit { weapon, strength: 1.0, damage: share * track.designs[event.robot].hit_points, ..hit };
        Replay::new(track, props.figures.clone(), false)
            .debris(&pitcrew_arena::Event { what: pitcrew_arena::EventKind::Hit(hit), ..event })
    };
    assert_eq!(debris(0.15, pitcrew_arena::design::FRAME, 0.2), 0.0);
    assert!(
        [0.0, debris(0.15, spinner, 0.01), debris(27.0, spinner, 0.01), debris(27.0, spinner, 0.2)]
            .is_sorted_by(|a, b| 1.5 * a < *b)
    );
}
