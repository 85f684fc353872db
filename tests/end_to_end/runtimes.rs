//! `bake --engine`, `trial`, and a baked robot in a world of the caller's own. `scripts/engines/check` runs the rest.

use std::sync::Arc;

use pitcrew_colliders::Hitboxes;
use pitcrew_combat::design::Class;
use pitcrew_combat::{Combat, Controls, Design, DesignError, EventKind, Trial, Tuning, configure};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Vector};
use serde_json::{Value, json};

use crate::dir::TestDir;

fn baked(dir: &TestDir, name: &str) -> Arc<Design> {
    dir.done(&format!("bake --engine rapier --only rapier/robots/{name}"));
    Design::from_json(&dir.text(&format!("baked/rapier/robots/{name}.json"))).unwrap().into()
}

fn is_near(figure: f64, wanted: &Value, share: f64) -> bool {
    (figure / wanted.as_f64().unwrap() - 1.0).abs() < share
}

#[test]
fn a_trial_finds_the_figures_that_a_robot_file_states() {
    let dir = TestDir::with_robot();
    dir.write("robot.pitcrew.toml", "format = 1\nmass = '1.3kg'\n[drive]\ntop_speed = 1.5\nturn = 0.25");
    let trial = dir.done("trial robot.glb");
    // Its wheels are about 0.15 m apart, and its class spins up in 2.9 s.
    let wanted =
        [("top_speed", 1.5, 0.03), ("turn_rate", 0.5 * 0.25 * 1.5 / 0.075, 0.15), ("spin_up", 2.9, 0.03)];
    assert!(wanted.iter().all(|&(key, figure, share)| is_near(figure, &trial[key], share)), "{trial}");
    assert_eq!(dir.done("trial springtail")["spin_up"], Value::Null);
}

#[test]
fn a_baked_robot_and_a_baked_hitbox_set_have_the_trial_of_their_source() {
    let dir = TestDir::new();
    dir.done("bake --only cad/waist_drum");
    let set = Hitboxes::from_json(&dir.text("baked/hitboxes/waist_drum.hitbox.json")).unwrap();
    let of_set = Design::of_hitboxes(&set, &Class::new("beetleweight", 1.36)).unwrap().into();
    for (name, design) in
        [("heron", baked(&dir, "heron")), ("waist_drum", baked(&dir, "waist_drum")), ("waist_drum", of_set)]
    {
        let (own, wanted) = (Trial::of(&design), dir.done(&format!("trial {name}")));
        let figures =
            [("top_speed", own.top_speed), ("turn_rate", own.turn_rate), ("spin_up", own.spin_up.unwrap())];
        assert!(
            figures.iter().all(|(key, figure)| is_near(*figure, &wanted[key], 0.02)),
            "{own:?} for {wanted}"
        );
    }
}

#[test]
fn a_drum_throws_a_foe_in_a_world_that_has_its_own_colliders_and_is_left_as_it_was() {
    let dir = TestDir::new();
    let design = baked(&dir, "waist_drum");
    let tuning = Tuning::from_json(&dir.text("baked/rapier/robots/waist_drum.json")).unwrap();
    let (mut world, mut combat) = (PhysicsWorld::new(), Combat::new(tuning, 1));
    configure(&mut world, &design.class);
    let floor =
        ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vector::NEG_Y * 0.5).friction(3.0).user_data(77);
    let floor = world.insert_collider(floor, None);
    world.insert_collider(ColliderBuilder::ball(3.0).sensor(true), None);
    let [drum, foe] =
        [0.0, 0.6].map(|z| combat.spawn(&mut world, design.clone(), design.standing([0.0, z], 0.0)));
    combat.control(drum, Controls { spin: 1.0, ..Controls::default() });
    let (mut hits, mut highest) = (0, 0.0_f64);
    while combat.time() < 4.2 {
        if combat.time() > 3.0 {
            combat.control(drum, Controls { spin: 1.0, throttle: 1.0, ..Controls::default() });
        }
        hits += combat
            .step(&mut world)
            .iter()
            .filter(|it| it.robot == foe && matches!(it.what, EventKind::Hit(_)))
            .count();
        highest = highest.max(combat.robots()[foe].position().y);
    }
    assert!(hits > 0 && highest > 0.08 && combat.robots()[foe].health() < 1.0, "{hits} hits, {highest} m");
    combat.clear(&mut world);
    assert_eq!((world.bodies.len(), world.colliders.len(), world.colliders[floor].user_data), (0, 2, 77));
}

#[test]
fn a_damaged_robot_is_refused() {
    let sound = baked(&TestDir::new(), "heron").to_json();
    let with = |pointer: &str, value: Value| {
        let mut fields = sound.clone();
        *fields.pointer_mut(pointer).unwrap() = value;
        Design::from_json(&fields.to_string()).unwrap_err()
    };
    assert!(matches!(with("/format", json!(2)), DesignError::Format(2)));
    assert!(matches!(with("/links", json!([])), DesignError::Empty));
    assert!(matches!(with("/links/0/mass/amount", json!(0)), DesignError::NoMass(_)));
    for pointer in ["/links/1/parent", "/parts/0/link", "/links/0/solids/0/convex/triangles/0/0"] {
        assert!(matches!(with(pointer, json!(9999)), DesignError::Dangling(_)), "{pointer}");
    }
}

#[test]
fn an_engines_folder_is_kept_up_to_date_until_it_is_deleted() {
    let dir = TestDir::new().project();
    dir.write("bots/mine.toml", include_str!("../../assets/bots/springtail.toml"));
    dir.done("bake --engine unity --only unity/*");
    assert_eq!(dir.done("bake --only unity/*")["baked"], 0);

    dir.write("pitcrew.toml", dir.text("pitcrew.toml") + "\n[feel]\ndamage = 2");
    assert_eq!(dir.run("bake --check --only unity/*").status, 1);
    assert_eq!(dir.done("bake --only unity/*")["baked"], 1);
    assert_eq!(dir.json("baked/unity/robots/mine.pitbot")["tuning"]["damage"], 2.0);

    std::fs::remove_dir_all(dir.path("baked/unity")).unwrap();
    assert_eq!(dir.done("bake --only unity/*")["removed"], 2);
    assert!(!dir.path("baked/unity").exists());
}

#[test]
fn a_name_stays_text_in_godots_files_and_every_file_that_they_name_is_there() {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1\nname = 'A \"B\" \\ C'");
    dir.write("bots/it's #1.toml", include_str!("../../assets/bots/heron.toml"));
    dir.done("bake --engine godot --only godot/r* --only godot/fx/sparks --only godot/audio/spinner_* --only godot/library");
    assert!(dir.text("baked/godot/project.godot").contains(r#"config/name="A \"B\" \\ C""#));
    assert_eq!(dir.json("baked/godot/library.json")["robots"][0]["name"], "it's #1");
    for (folder, scene) in [("robots", "it's #1"), ("fx", "sparks")] {
        let text = dir.text(&format!("baked/godot/{folder}/{scene}.tscn"));
        let paths = Vec::from_iter(text.split("path=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
        assert!(
            paths.len() > 1
                && paths.iter().all(|path| dir.path(&format!("baked/godot/{folder}/{path}")).is_file()),
            "{text}"
        );
    }
    let robot = dir.json("baked/godot/robots/it's #1.json");
    let whirs = Vec::from_iter(
        robot["links"].as_array().unwrap().iter().filter_map(|link| link["sounds"][0].as_str()),
    );
    assert!(
        !whirs.is_empty() && whirs.iter().all(|path| dir.path(&format!("baked/godot/{path}")).is_file()),
        "{whirs:?}"
    );
}

#[test]
fn each_link_of_a_cad_robot_has_its_own_parts_to_draw() {
    let dir = TestDir::new();
    let design = baked(&dir, "waist_drum");
    let model = gltf::Gltf::open(dir.path("baked/rapier/robots/waist_drum.glb")).unwrap();
    let links = Vec::from_iter(
        model.nodes().filter(|node| node.name().is_some_and(|name| name.starts_with("link "))),
    );
    assert!(design.links.iter().any(|link| link.name.to_lowercase().contains("fork")));
    assert!(
        links.len() == design.links.len()
            && links.iter().all(|link| link.children().any(|part| part.mesh().is_some()))
    );
}
