//! `MODEL.pitcrew.toml`.

use pitcrew_hitbox::Editor;
use serde_json::{Value, json};

use super::workshop::Build;
use crate::dir::{Run, TestDir};

/// A spinner in millimetres, with these corrections.
fn dir(corrections: &str) -> TestDir {
    let dir = TestDir::new();
    dir.put("robot.obj", &Build::spinner().parts());
    dir.write("robot.pitcrew.toml", format!("format = 1\nunits = 'mm'\nup = 'y'\n{corrections}"));
    dir
}

fn rig(corrections: &str) -> (Run, Value) {
    let dir = dir(corrections);
    let run = dir.run("rig robot.obj --tolerance 3% --format json");
    assert_eq!(run.status, 0, "{}", run.stderr);
    (run, dir.json("hitboxes/robot.hitbox.json"))
}

fn body<'a>(set: &'a Value, name: &str) -> &'a Value {
    set["bodies"].as_array().unwrap().iter().find(|body| body["name"] == name).unwrap()
}

#[test]
fn parts_are_picked_by_id_glob_or_point() {
    for pick in ["id = 'shaft'", "id = ['shaft']", "glob = 'sh*t'", "at = [10, 40, 100]"] {
        let (run, set) = rig(&format!("[[part]]\n{pick}\nbody = 'weapon'"));
        assert_eq!(
            (&body(&set, "weapon")["parts"], run.stderr.as_str()),
            (&json!(["shaft", "disc"]), ""),
            "{pick}"
        );
    }
}

#[test]
fn one_solid_of_a_part_is_corrected_by_a_point_inside_it() {
    let build = Build::spinner();
    let mut parts = build.parts();
    let shaft = parts.remove(parts.iter().position(|(name, _)| *name == "shaft").unwrap()).1;
    parts.iter_mut().find(|(name, _)| *name == "disc").unwrap().1.append(&shaft);
    let dir = dir("# Mine.");
    dir.put("robot.obj", &parts);
    let (mut options, (progress, warnings)) = (pitcrew::RigOptions::default(), Default::default());
    options.fit.tolerance = "3%".parse().ok();
    let robot = pitcrew::read_robot(dir.path("robot.obj"), &Default::default(), &warnings).unwrap();
    let set = pitcrew::rig(&robot, &options, &progress, &warnings).unwrap();
    let is_shaft = |id: &str| id.starts_with("disc/") && set.bodies[0].parts.iter().any(|part| part == id);

    let (text, shaft) = (dir.text("robot.pitcrew.toml"), set.model().part_ids().position(is_shaft).unwrap());
    let mut toml = text.parse().unwrap();
    Editor::new(&mut toml, robot.model(), Some(&set)).move_parts(&[shaft], "weapon");
    let text = toml.to_string();
    assert!(text.contains("# Mine.") && text.contains("at = ["), "{text}");
    dir.write("robot.pitcrew.toml", &text);
    assert_eq!(dir.run("rig robot.obj --tolerance 3% --format json").stderr, "");
    assert_eq!(body(&dir.json("hitboxes/robot.hitbox.json"), "weapon")["parts"], json!(["disc"]));
}

#[test]
fn every_command_reads_them() {
    let dir = dir("[[part]]\nglob = 'fork *'\nignore = true");
    dir.write(
        "box.json",
        r#"{"bodies": [{"shapes": [{"kind": "box", "centre": [0, 0, 0], "half_extents": [1, 1, 1]}]}]}"#,
    );
    for command in ["parts robot.obj", "hitbox robot.obj", "rig robot.obj", "audit robot.obj box.json"] {
        let run = dir.run(command);
        assert!(
            run.stdout.starts_with("robot: 16 parts, 136.0 × 66.0 × 195.0 mm"),
            "{command}: {}",
            run.stdout
        );
    }
}

#[test]
fn a_body_takes_its_axis_radius_speed_and_materials() {
    let (_, set) = rig(
        "class = 'beetle'\n[[body]]\nname = 'weapon'\naxis = { point = [0, 41, 100], direction = [-2, 0, 0] }\n\
        radius = '40mm'\nrpm = 6000\n[[part]]\nid = 'disc'\nmaterial = 'titanium'\n[drive]\ntop_speed = 3.5",
    );
    let (weapon, number) = (body(&set, "weapon"), |value: &Value| value.as_f64().unwrap());
    assert_eq!(weapon["axis"], json!({"point": [0.0, 0.041, 0.1], "direction": [-1.0, 0.0, 0.0]}));
    assert_eq!([&weapon["radius"], &set["rig"]["drive"]["top_speed"]], [0.04, 3.5]);
    assert!((number(&weapon["speed"]) - 628.32).abs() < 0.01);
    assert!((number(&weapon["mass"]) / number(&weapon["volume"]) - 4430.0).abs() < 1e-6);
}

#[test]
fn a_hinge_and_a_wheel_can_be_added() {
    let (_, set) = rig("[[part]]\nid = 'lid'\nbody = 'flipper'\n\
        [[body]]\nname = 'flipper'\nrole = 'hinge'\naxis = { point = [0, 40, -60], direction = [1, 0, 0] }\nrange = [-90, 0]\ntorque = 4\n\
        [[wheel]]\nname = 'caster'\ncentre = [0, 8, 30]\naxis = [1, 0, 0]\nradius = '8mm'\nwidth = '5mm'");
    let (flipper, caster) = (body(&set, "flipper"), body(&set, "caster"));
    assert_eq!(
        [&flipper["role"], &flipper["range"], &flipper["torque"]],
        [&json!("hinge"), &json!([-std::f64::consts::FRAC_PI_2, 0.0]), &json!(4.0)]
    );
    assert_eq!(
        [&caster["role"], &caster["shapes"][0]["kind"], &caster["radius"]],
        [&json!("wheel"), &json!("cylinder"), &json!(0.008)]
    );
}

#[test]
fn a_split_part_keeps_its_volume_and_each_piece_has_its_own_tolerance() {
    let (_, whole) = rig("");
    let (_, set) = rig(
        "[[split]]\nid = 'upright L'\npoint = [0, 0, 85]\nnormal = [0, 0, 1]\nbelow = 'root'\nabove = 'eye'\n\
        [[part]]\nid = 'eye'\ntolerance = '0.5mm'",
    );
    let frame = body(&set, "frame");
    let errors = |id: &str| -> Vec<f64> {
        let shapes = frame["shapes"].as_array().unwrap().iter().filter(|shape| shape["parts"][0] == id);
        shapes.map(|shape| shape["error"].as_f64().unwrap()).collect()
    };
    assert!(
        errors("root").len() == 1
            && errors("eye").len() > 4
            && errors("eye").iter().all(|&error| error <= 0.000_5)
    );
    assert!(
        (frame["volume"].as_f64().unwrap() - body(&whole, "frame")["volume"].as_f64().unwrap()).abs() < 1e-12
    );
}

#[test]
fn a_bad_rule_is_refused_with_its_place_and_cause() {
    for (corrections, cause) in [
        ("[[part]]\nglob = 'Bolt*'\nignore = true", r#"line 4: glob = "Bolt*" matches nothing"#),
        ("[[part]]\nid = ['lip', 'bsae']\nignore = true", "matches nothing; did you mean `base`?"),
        ("[[part]]\nat = [0, 70, 0]\nignore = true", "nothing solid there"),
        ("[[body]]\nname = 'weapon9'\nrpm = 1", r#"name = "weapon9" matches nothing"#),
        ("[[part]]\nat = [0, 7, 55]\nignore = true", "could mean `base` or `lip`"),
        ("[[part]]\nid = 'lid'\nshade = 'red'", "line 6: there is no key `shade`"),
        ("[[part]]\nid = 'lid'\ncolour = 'red'", "line 6: `colour`: `red` is not a colour"),
        ("[[part]]\nignore = true", "exactly one of"),
        ("[[part]]\nid = 'lid'\nbody = 'flap'", "give it a `role`"),
        ("[[part]]\nglob = '*'\nignore = true", "every part"),
        ("mass = '3 stone'", "line 4: `mass`: `3 stone` is not a mass"),
        ("[[part]]\nid = 'lid'\nignor = true", "did you mean `ignore`?"),
        ("[drive]\ngrip = -1", "line 5: `grip`: -1 is not above zero"),
        ("[[body]]\nname = 'weapon'\nparent = 'wheel1'", "cannot ride on `wheel1`"),
        ("[[body]]\nname = 'weapon'\naxis = { point = [0, 4e4, 1e5], direction = [1, 0, 0] }", "own units"),
        (
            "[[split]]\nid = 'lid'\npoint = [0, 0, 0]\nnormal = [0, 1, 0]\nbelow = 'a'\nabove = 'b'",
            "misses `lid`",
        ),
    ] {
        let dir = dir(corrections);
        let run = dir.run("rig robot.obj");
        assert!(
            run.status == 2 && run.stderr.contains(cause) && !dir.path("hitboxes").exists(),
            "{}",
            run.stderr
        );
    }
    let dir = dir("");
    dir.write("robot.pitcrew.toml", "format = 2\nnew_thing = 1");
    assert!(dir.run("parts robot.obj").stderr.contains("upgrade Pitcrew"));
}

#[test]
fn the_starter_says_what_was_found_and_is_never_overwritten() {
    let dir = TestDir::with_sample("garage_built");
    let bodies = || dir.run("rig robot.glb --tolerance 3% --format json --json").document()["bodies"].take();
    let found = bodies();
    let starter = dir.text("hitboxes/robot.pitcrew.toml");
    assert!(starter.contains("# up = \"z\"\n# forward = \"x\""), "{starter}");

    let (_, rules) = starter.split_once("# Found as below.").unwrap();
    let rules = rules.replace("# Found as below.", "").replace("\n# ", "\n");
    dir.write("robot.pitcrew.toml", format!("format = 1\n{rules}"));
    dir.write("hitboxes/robot.pitcrew.toml", "mine");
    let parts = |bodies: &Value| {
        bodies.as_array().unwrap().iter().map(|body| body["parts"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(parts(&bodies()), parts(&found));
    assert_eq!(dir.text("hitboxes/robot.pitcrew.toml"), "mine");
}

#[test]
fn a_sets_tolerance_is_the_loosest_that_a_part_is_given() {
    let dir = TestDir::new();
    dir.write("bracket.pitcrew.toml", "format = 1\n[[part]]\nid = 'bracket'\ntolerance = '30mm'");
    assert_eq!(dir.run("hitbox bracket.obj --tolerance 1mm").status, 0);
    let set = dir.json("hitboxes/bracket.hitbox.json");
    assert!(set["tolerance"] == 0.03 && (0.02..0.03).contains(&set["error"].as_f64().unwrap()), "{set}");

    let lump = crate::solids::block([200.0; 3], [210.0; 3]);
    dir.put("bracket.obj", &[("bracket", lump), ("other", crate::solids::ell(50.0))]);
    assert_eq!(
        dir.run("hitbox bracket.obj --tolerance 1mm --max-hulls 2").status,
        1,
        "`other` has no such leave"
    );
}

#[test]
fn a_starter_can_be_read_whatever_is_in_a_parts_name() {
    let (dir, build) = (TestDir::new(), Build::spinner());
    let renamed = |(name, mesh)| (if name == "disc" { "di\u{7f}s\u{1}c\"" } else { name }, mesh);
    dir.put("robot.obj", &Vec::from_iter(build.parts().into_iter().map(renamed)));
    let rig = || dir.run("rig robot.obj --tolerance 3% --format json");
    rig();
    let starter = dir.text("hitboxes/robot.pitcrew.toml");
    let (guide, found) = starter.split_once("# Found as below.").unwrap();
    let rules = found.replace("# Found as below.", "").replace("\n# ", "\n");
    dir.write("robot.pitcrew.toml", format!("{guide}{rules}"));
    let run = rig();
    assert!(run.status == 0 && rules.contains("u007F"), "{}{rules}", run.stderr);
}

#[test]
fn a_warning_tells_namesakes_apart() {
    let dir = TestDir::new();
    let nodes = ["[1, 1, 1]", "[0, 0, 0]", "[0, 0, 0]"]
        .map(|scale| format!(r#"{{"name": "Bolt", "mesh": 0, "scale": {scale}}}"#));
    let gltf = r#"{"asset": {"version": "2.0"}, "nodes": [NODES], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"uri": "data:;base64,AAAAAQAAAAEA", "byteLength": 9}]}"#;
    dir.write("bolts.gltf", gltf.replace("NODES", &nodes.join(",")));
    let run = dir.run("parts bolts.gltf");
    assert!(run.stderr.contains("`Bolt#2`, `Bolt#3` have no area"), "{}", run.stderr);
}
