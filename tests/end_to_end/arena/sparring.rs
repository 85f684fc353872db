//! A robot that is driven, and one that is being built.

use glam::DAffine3;
use pitcrew::Warning;
use pitcrew_arena::{Driver, Recording, Sparring, Stand, Track};

use super::*;

const CHARGE: Controls = Controls { throttle: 1.0, ..SPINNING };

/// Five seconds, of which the player drives the first two.
fn driven(squads: &[Squad]) -> (Sparring, Track) {
    let (mut sparring, mut track) =
        Sparring::of_match(Contest { squads, site: &ARENA, feel: Feel::default() }, 7).unwrap();
    for step in 0..1201 {
        sparring.step(if step < 480 { Driver::Player(CHARGE) } else { Driver::Ai }, &mut track).unwrap();
    }
    assert!(track.hits().count() > 0);
    (sparring, track)
}

fn played(name: &str, bytes: &[u8], squads: &[Squad], feel: Feel) -> (Track, Vec<Warning>) {
    let (recording, warnings) = (Recording::read(name.as_ref(), bytes).unwrap(), Warnings::default());
    (
        recording.play(Contest { squads, site: &ARENA, feel }, &Progress::default(), &warnings).unwrap(),
        warnings.to_vec(),
    )
}

/// The furthest that a point a metre from a link's origin is from where it was, over the first track.
fn furthest_apart(first: &Track, second: &Track) -> f64 {
    let links = |track: &Track| {
        let robots = track.snapshots.iter().flat_map(|snapshot| &snapshot.robots);
        Vec::from_iter(
            robots.flat_map(|robot| &robot.links).map(|link| link.pose().transform_point3(DVec3::X)),
        )
    };
    links(first).into_iter().zip(links(second)).map(|(a, b)| a.distance(b)).fold(0.0, f64::max)
}

#[test]
fn a_saved_fight_is_the_same_under_other_physics() {
    let squads = Squad::duel(["millrace", "heron"].map(design));
    let (sparring, track) = driven(&squads);
    let zip = sparring.archive(&track).unwrap().to_zip();

    let mut heavier = (*design("heron")).clone();
    heavier.links[0].mass = heavier.links[0].mass.scaled(3.0);
    let squads = Squad::duel([design("millrace"), heavier.into()]);
    let (again, warnings) = played("fight.zip", &zip, &squads, Feel { damage: 9.0, ..Feel::default() });
    assert!(furthest_apart(&track, &again) < 1e-4 && warnings.is_empty());
    assert_eq!(again.events[..track.events.len()], track.events);
    let health = |track: &Track| track.snapshots[600].robots[1].health;
    assert!((health(&again) - health(&track)).abs() < 1e-6);
    let end = track.verdict.map_or(sparring.battle().time(), |verdict| verdict.seconds);
    assert!((again.snapshots.last().unwrap().time - end - pitcrew_arena::AFTERMATH).abs() < 0.01);
}

#[test]
fn a_saved_fight_takes_a_robot_that_has_changed_and_refuses_other_teams_and_damage() {
    let squads = Squad::duel(["millrace", "heron"].map(design));
    let (sparring, track) = driven(&squads);
    let zip = sparring.archive(&track).unwrap().to_zip();

    let other = Squad::duel(["millrace", "sparring_brick"].map(design));
    let (again, warnings) = played("fight.zip", &zip, &other, Feel::default());
    assert_eq!(Vec::from_iter(warnings.iter().map(Warning::kind)), ["robot_changed"]);
    assert_eq!(again.snapshots[600].robots[1].links.len(), again.designs[1].links.len());
    assert!(again.hits().all(|(event, hit)| hit.part < again.designs[event.robot].parts.len()));

    let read = |bytes: &[u8]| Recording::read("fight.zip".as_ref(), bytes);
    let alone = read(&zip).unwrap().play(
        Contest { squads: &squads[..1], site: &ARENA, feel: Feel::default() },
        &Progress::default(),
        &Warnings::default(),
    );
    assert!(alone.unwrap_err().to_string().contains("2 robots in 2 teams"));
    assert!(read(&zip[..zip.len() / 2]).unwrap_err().cause.contains("damaged"));
}

#[test]
fn a_recording_of_inputs_plays_the_same_fight_and_tells_when_it_does_not() {
    let squads = Squad::duel(["millrace", "heron"].map(design));
    let (_, track) = driven(&squads);
    let text = format!(
        "format = 1\nseed = 7\nsteps = 1201\nstate_hash = '{}'\n\
         input = [{{ step = 0, controls = {{ throttle = 1.0, spin = 1.0 }} }}, {{ step = 480 }}]",
        track.state_hash()
    );
    let (again, warnings) = played("fight.toml", text.as_bytes(), &squads, Feel::default());
    assert_eq!((furthest_apart(&track, &again), warnings), (0.0, vec![]));
    let other = Squad::duel(["millrace", "gavel"].map(design));
    let (_, warnings) = played("fight.toml", text.as_bytes(), &other, Feel::default());
    assert_eq!(Vec::from_iter(warnings.iter().map(Warning::kind)), ["recording_strays"]);

    for (good, bad, cause) in
        [("steps = 1201", "steps = 99999999", "hour"), ("throttle = 1.0", "throttle = 9.0", "-1 to 1")]
    {
        let read = Recording::read("fight.toml".as_ref(), text.replace(good, bad).as_bytes());
        assert!(read.unwrap_err().cause.contains(cause));
    }
}

#[test]
fn a_bot_on_the_stand_rests_on_its_wheels_and_tips_when_its_rear_ones_are_taken() {
    let project = Project::built_in();
    let mut bot = project.layout(&project.bot("heron".as_ref()).unwrap()).unwrap().bot;
    let rested = |bot: &Bot, before| {
        let layout = pitcrew_kit::Layout::of(bot.clone(), &project.catalogue).unwrap();
        let mut stand = Stand::new(pitcrew_arena::design::of_kit(&layout), before).unwrap();
        stand.settle_for(10.0).unwrap();
        (stand.world_from_design(), layout.ground().unwrap().level)
    };
    let (level, ground) = rested(&bot, DAffine3::IDENTITY);
    assert!((level.translation.y + ground).abs() < 0.001 && level.matrix3.y_axis.y > 0.9999, "{level}");
    bot.parts
        .retain(|part| !matches!(&part.seat, pitcrew_kit::Seat::Socket { on, .. } if on.starts_with("rear")));
    let tail = rested(&bot, level).0.transform_point3(DVec3::new(0.0, 0.0, -0.3));
    assert!(tail.y.abs() < 0.002, "{tail}");
}
