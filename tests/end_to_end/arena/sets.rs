//! Robots in sets other than the arena, and `pitcrew set`.

use pitcrew_arena::{Ending, fight};

use super::*;
use crate::dir::TestDir;

/// At rest on an x and a z, facing +z.
fn standing_in(site: &Site, name: &'static str, at: [f64; 2]) -> Arena {
    let design = design(name);
    let mut arena = Arena::new(&site.blocks, &design.class, Feel::default(), 0);
    arena.spawn(design.clone(), design.standing(at, 0.0)).unwrap();
    run(&mut arena, IDLE, 0.3);
    arena
}

#[test]
fn a_wedge_crosses_from_one_block_of_a_floor_to_the_next_without_a_jolt() {
    // The second row is the wider, so the two cannot be one box.
    let site = site_of(
        "{ id = 'floor', at = [0, 0, 0], repeat = [1, 2] }, { id = 'floor', at = [-2, 0, 4], repeat = [3, 2] }",
    );
    assert_eq!(site.blocks.iter().filter(|block| block.surface == Surface::Floor).count(), 2);
    for name in ["doorstop", "heron", "waist_drum"] {
        let mut arena = standing_in(&site, name, [0.0, -2.0]);
        let (mut fastest, mut lost) = (0.0_f64, 0.0_f64);
        let is_across = |arena: &Arena, _: &[Event]| {
            fastest = fastest.max(first(arena).velocity().z);
            lost = lost.max(fastest - first(arena).velocity().z);
            first(arena).position().z > 1.0
        };
        assert!(until(&mut arena, Controls { throttle: 0.6, ..IDLE }, 5.0, is_across).is_some(), "{name}");
        assert!(lost < 0.1 * fastest, "{name} lost {lost} of {fastest} m/s");
    }
}

#[test]
fn a_robot_climbs_a_ramp_and_is_stopped_by_a_crate() {
    let floor = "{ id = 'floor', at = [0, 0, -2], repeat = [1, 3] }";
    let driven = |more: &str| {
        let (mut arena, mut highest) =
            (standing_in(&site_of(&format!("{floor}, {more}")), "gavel", [0.0, -2.0]), 0.0_f64);
        until(&mut arena, Controls { throttle: 0.5, ..IDLE }, 3.0, |arena, _| {
            highest = highest.max(first(arena).position().y);
            first(arena).position().z > 1.0
        });
        (highest > 0.3, first(&arena).position().z > 0.0)
    };
    assert_eq!(driven("{ id = 'ramp', at = [0, 0.15, 0], turn = [0, 180, 0] }"), (true, true));
    assert_eq!(driven("{ id = 'crate', at = [0, 0.15, 0] }"), (false, false));
}

#[test]
fn a_robot_that_leaves_an_open_floor_is_counted_out_though_it_still_drives() {
    let (site, feel) = (
        site_of("{ id = 'floor', at = [0, 0, 0], repeat = [2, 2] }"),
        Feel { damage: 0.0, ..Feel::default() },
    );
    let fought = |seed| {
        fight(
            Contest { squads: &Squad::duel(["doorstop", "gavel"].map(design)), site: &site, feel },
            seed,
            0.0,
            &Progress::default(),
        )
        .unwrap()
    };
    let bout = (0..6).map(fought).find(|bout| bout.verdict.winner.is_some()).unwrap();
    let loser = 1 - bout.verdict.winner.unwrap();
    let place =
        |back: usize| bout.track.snapshots.iter().nth_back(back).unwrap().robots[loser].links[0].translation;
    assert_eq!(bout.verdict.ending, Ending::CountOut);
    assert!(place(0).y < -0.05 && (0..1000).any(|back| place(back).distance(place(0)) > 0.5), "{}", place(0));
}

#[test]
fn set_check_gives_the_count_or_each_reason_with_its_line() {
    let dir = TestDir::new();
    let arena = dir.run("set check arena --json").document();
    assert_eq!(
        (&arena["legal"], &arena["errors"], &arena["pieces"]),
        (&true.into(), &serde_json::json!([]), &77.into())
    );

    dir.write(
        "bad.toml",
        "format = 1\npiece = [\n{ id = 'floor', at = [0, 0, 0] },\n{ id = 'crate', at = [0, 1, 0] },\n]",
    );
    let run = dir.run("set check bad.toml --json");
    let report = run.document();
    assert_eq!((run.status, &report["legal"], &report["pieces"]), (1, &false.into(), &2.into()));
    assert_eq!((&report["errors"][0]["kind"], &report["errors"][0]["line"]), (&"support".into(), &4.into()));
    let words = "bad.toml: line 4: `crate` cannot go at [0, 1, 0]: nothing holds it up";
    let fought = dir.run("fight heron gavel --set bad.toml");
    assert!(
        run.stderr.contains(words) && fought.stderr.contains(words) && fought.status == 2,
        "{}",
        fought.stderr
    );
    assert!(dir.run("set check yrd").stderr.contains("did you mean `yard`?"));
}

#[test]
fn a_fight_is_in_the_set_that_it_names() {
    let dir = TestDir::new();
    let fight = |set: &str| dir.run(&format!("fight millrace heron --seconds 3 --json --set {set}"));
    let [arena, yard] = ["arena", "yard"].map(|set| fight(set).document());
    assert!(yard["set"] == "yard" && yard["state_hash"] != arena["state_hash"]);
    dir.write("tiny.toml", "format = 1\npiece = [{ id = 'table', at = [0, 0, 0] }]");
    assert!(fight("tiny.toml").stderr.contains("it has no floor"));
}

#[test]
fn a_cad_file_is_a_piece_with_its_hitboxes_and_is_baked_with_them() {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    // A table top on one leg, in millimetres.
    let boxes = [[[0.0, 0.0, 0.0], [100.0, 1000.0, 800.0]], [[0.0, 0.0, 800.0], [2000.0, 1000.0, 900.0]]];
    let [leg, top] = boxes.map(|corners| Mesh::cuboid(Aabb::of(corners.map(DVec3::from))));
    std::fs::create_dir(dir.path("pieces")).unwrap();
    dir.put("pieces/Big Shelf.obj", &[("leg", leg), ("top", top)]);
    dir.write("pieces/Big Shelf.pitcrew.toml", "format = 1\nunits = 'mm'\nup = 'z'");
    let with_crate = |x: f64| {
        dir.write("sets/shed.toml", format!("format = 1\npiece = [{{ id = 'big_shelf', at = [0, 0, 0] }}, {{ id = 'crate', at = [{x}, 0, 0] }}]"));
        dir.run("set check shed --json").document()
    };
    assert_eq!(with_crate(-0.9)["errors"][0]["kind"], "overlap");
    assert_eq!(with_crate(0.3)["legal"], true);

    assert_eq!(dir.run("bake --only sets/shed").status, 0);
    let glb = std::fs::read(dir.path("baked/sets/shed.glb")).unwrap();
    assert_eq!(String::from_utf8_lossy(&glb).matches("\"collider\"").count(), 3);
}
