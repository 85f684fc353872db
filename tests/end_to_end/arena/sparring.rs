//! A robot that is driven, and one that is being built.

use glam::DAffine3;
use pitcrew::Warning;
use pitcrew_arena::{Driver, Recording, Sparring, Stand, replay};
use pitcrew_base::TomlFile;

use super::*;

#[test]
fn a_recording_plays_the_same_fight_and_tells_when_it_does_not() {
    let [own, rival] = ["millrace", "heron"].map(design);
    let (mut sparring, mut track) =
        Sparring::new(&Squad::duel([own.clone(), rival.clone()]), None, &ARENA, Feel::default(), 7).unwrap();
    for step in 0..1201 {
        let swerving = Controls { throttle: 1.0, steer: f64::from(step / 100 % 3) / 3.0, ..SPINNING };
        sparring.step(if step < 500 { Driver::Player(swerving) } else { Driver::Ai }, &mut track).unwrap();
    }
    assert!(track.hits().count() > 0);
    let text = sparring.recording(&track).unwrap().to_toml();
    let read = |text: &str| Recording::read(&TomlFile::new("fight.toml", text.as_bytes()));
    let played = |rival| {
        let (recording, warnings) = (read(&text).unwrap(), Warnings::default());
        let again = replay(
            &Squad::duel([own.clone(), rival]),
            &ARENA,
            Feel::default(),
            &recording,
            0.0,
            &Progress::default(),
            &warnings,
        )
        .unwrap();
        (again.state_hash() == track.state_hash(), warnings.to_vec())
    };
    assert_eq!(played(rival), (true, vec![]));
    assert_eq!(played(design("gavel")), (false, vec![Warning::RecordingStrays]));
    for (good, bad, key) in
        [("steps = 1201", "steps = 99999999", "hour"), ("throttle = 1.0", "throttle = 9.0", "-1 to 1")]
    {
        assert!(read(&text.replace(good, bad)).unwrap_err().cause.contains(key));
    }
}

#[test]
fn a_bot_on_the_stand_rests_on_its_wheels_and_tips_when_its_rear_ones_are_taken() {
    let project = Project::built_in();
    let mut bot = project.layout(&project.bot("heron".as_ref()).unwrap()).unwrap().bot;
    let rested = |bot: &Bot, before| {
        let layout = pitcrew_kit::Layout::of(bot.clone(), &project.catalogue).unwrap();
        let mut stand = Stand::new(Design::of_kit(&layout), before).unwrap();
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
