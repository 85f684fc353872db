//! Exports. `scripts/exports/check` has other people's programs load them too.

use glam::{DAffine3, DVec3};
use serde_json::{Value, json};

use super::workshop::Build;
use crate::dir::TestDir;
use crate::solids::block;

fn glb(dir: &TestDir, name: &str) -> Value {
    let bytes = std::fs::read(dir.path(&format!("hitboxes/robot.{name}.glb"))).unwrap();
    let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    serde_json::from_slice(&bytes[20..][..length]).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
fn each_engine_gets_every_shape_in_the_form_that_it_needs() {
    let dir = TestDir::with_robot();
    let shapes = dir.run("rig robot.glb --merge --format godot,unreal,unity,mjcf,urdf,khr --json").document()
        ["shapes"]
        .take();
    let named = |file: &Value, start: &str| {
        items(&file["nodes"]).iter().filter(|node| node["name"].as_str().unwrap().starts_with(start)).count()
    };
    assert_eq!(named(&glb(&dir, "unreal"), "UCX_SM_"), shapes);
    assert_eq!(named(&glb(&dir, "unreal"), "SM_"), 4);
    assert_eq!(named(&glb(&dir, "unity"), "HITBOX_"), shapes);
    let anchor = dir.json("hitboxes/robot.unity.json")["bodies"][1]["anchor"]["x"].take();
    assert!((anchor.as_f64().unwrap() + 0.0755).abs() < 1e-6, "Unity's x is the other way");
    assert_eq!(dir.text("hitboxes/robot.urdf").matches("<collision>").count(), shapes);
    assert_eq!(dir.text("hitboxes/robot.mjcf.xml").matches("rgba=").count(), shapes);

    for (name, extension) in [("godot", "OMI_physics_body"), ("khr", "KHR_physics_rigid_bodies")] {
        let file = glb(&dir, name);
        let node = |index: &Value| &file["nodes"][index.as_u64().unwrap() as usize];
        let bodies: Vec<&Value> = items(&file["scenes"][0]["nodes"]).iter().map(node).collect();
        assert!(
            bodies.iter().all(|body| body["extensions"][extension]["motion"]["mass"].as_f64() > Some(0.0))
        );
        let children = bodies.iter().flat_map(|body| items(&body["children"])).map(node);
        assert_eq!(
            children.filter(|child| child["extensions"][extension]["collider"].is_object()).count(),
            shapes
        );
    }
    for name in ["godot", "khr", "unity", "unreal"] {
        let file = glb(&dir, name);
        assert!(
            items(&file["meshes"]).iter().all(|mesh| mesh["primitives"][0]["attributes"]["NORMAL"].is_u64())
        );
    }
    let khr = glb(&dir, "khr");
    let geometries = items(&khr["nodes"])
        .iter()
        .map(|node| &node["extensions"]["KHR_physics_rigid_bodies"]["collider"]["geometry"]);
    assert_eq!(geometries.filter(|it| it["shape"].is_u64() || it["mesh"].is_u64()).count(), shapes);

    let godot = glb(&dir, "godot");
    let cylinder = items(&godot["extensions"]["OMI_physics_shape"]["shapes"])
        .iter()
        .find(|shape| shape["type"] == "cylinder");
    assert!((cylinder.unwrap()["cylinder"]["radius"].as_f64().unwrap() - 0.026).abs() < 1e-6);
}

#[test]
fn godot_gets_the_moments_about_a_bodys_own_axes_and_a_name_that_it_leaves_alone() {
    let dir = TestDir::new();
    let bar = block([-100.0, -5.0, -5.0], [100.0, 5.0, 5.0]).transformed(DAffine3::from_rotation_y(0.7));
    dir.put("robot.obj", &[("Left.Wheel.001", bar)]);
    dir.run("hitbox robot.obj --format godot,json");
    let (file, set) = (glb(&dir, "godot"), dir.json("hitboxes/robot.hitbox.json"));
    assert!(items(&file["nodes"]).iter().any(|node| node["name"] == "Left Wheel 001"));

    let motion = items(&file["nodes"])
        .iter()
        .find_map(|node| node.pointer("/extensions/OMI_physics_body/motion"))
        .unwrap();
    let written = DVec3::from([0, 1, 2].map(|axis| motion["inertiaDiagonal"][axis].as_f64().unwrap()));
    let truth = DVec3::from([0, 1, 2].map(|axis| set["bodies"][0]["inertia"][axis][axis].as_f64().unwrap()));
    assert!((written / truth).abs_diff_eq(DVec3::ONE, 1e-5) && motion["inertiaOrientation"].is_null());
}

#[test]
fn joints_keep_their_limits_and_a_urdf_has_something_to_draw() {
    let dir = TestDir::new();
    dir.put("robot.obj", &Build::spinner().parts());
    let rules = "[[body]]\nname = 'weapon'\nrole = 'hinge'\nrange = [-90, 0]\n[drive]\ntorque = 0.4";
    dir.write("robot.pitcrew.toml", format!("format = 1\n{rules}"));
    dir.run("rig robot.obj --tolerance 3% --format godot,urdf");
    let file = glb(&dir, "godot");
    let hinge = items(&file["nodes"]).iter().find(|node| node["name"] == "weapon").unwrap();
    assert_eq!(hinge["extras"]["hinge"]["angular_limit"], json!([0.0, 90_f64.to_radians()]));

    let urdf = dir.text("hitboxes/robot.urdf");
    assert_eq!(urdf.matches(r#"<limit effort="0.4""#).count(), urdf.matches("continuous").count());
    assert!(
        urdf.contains("continuous") && urdf.split("<link ").skip(1).all(|link| link.contains("<visual>"))
    );
    let meshes = urdf.split("filename=\"").skip(1).filter_map(|rest| rest.split('"').next());
    assert!(meshes.map(|mesh| dir.path("hitboxes").join(mesh)).all(|path| path.is_file()));
    let xacro = dir.text("hitboxes/robot.urdf.xacro");
    assert_eq!(xacro.matches("filename=\"file://").count(), urdf.matches("filename=").count());
}

#[cfg(feature = "rapier-0-36")]
#[test]
fn in_rapier_a_robot_meets_another_and_never_itself() {
    use rapier3d::prelude::*;

    let (set, _) = super::rig(&super::samples::read("waist_drum"), &super::rough());
    let mut world = PhysicsWorld::new();
    let robots = [0.0, 0.05]
        .map(|x| pitcrew::rapier_0_36::insert(&set, &mut world, Pose::from_translation(x * Vector::X)));
    // One wheel is put inside the other.
    let across = set.bodies[2].centre[0] - set.bodies[1].centre[0];
    world.bodies[robots[0][1]].set_translation(across as f32 * Vector::X, true);
    world.step();
    let is_first =
        |collider: ColliderHandle| robots[0].contains(&world.colliders[collider].parent().unwrap());
    let pairs = Vec::from_iter(world.contact_pairs().filter(|pair| pair.has_any_active_contact()));
    assert!(
        !pairs.is_empty() && pairs.iter().all(|pair| is_first(pair.collider1) != is_first(pair.collider2))
    );
}

#[cfg(feature = "rapier-0-36")]
#[test]
fn in_rapier_every_sample_comes_to_rest_in_its_pose() {
    use rapier3d::prelude::*;

    for name in ["garage_built", "twin_ring", "undercutter"] {
        let (set, _) = super::rig(&super::samples::read(name), &super::rough());
        let mut world = PhysicsWorld::new();
        world.integration_parameters.length_unit = 0.05;
        world.integration_parameters.num_solver_iterations = 16;
        world.integration_parameters.dt = 1.0 / 240.0;
        world.insert(
            RigidBodyBuilder::fixed().translation(-Vector::Y),
            ColliderBuilder::cuboid(5.0, 1.0, 5.0),
        );
        let handles =
            pitcrew::rapier_0_36::insert(&set, &mut world, Pose::from_translation(0.02 * Vector::Y));
        (0..720).for_each(|_| world.step());

        let (frame, upright) = (&world.bodies[handles[0]], &set.rig.as_ref().unwrap().poses[0]);
        let up = Vector::from(upright.up.map(|value| value as f32));
        assert!((*frame.rotation() * up).y > 0.9995, "{name} is at {:?}", frame.position());
        assert!(frame.linvel().length() < 0.01, "{name} moves at {}", frame.linvel());
        assert!(
            (frame.translation().y + upright.floor as f32).abs() < 0.001,
            "{name} is at {:?}",
            frame.position()
        );
        assert!((f64::from(frame.mass()) / set.bodies[0].mass - 1.0).abs() < 1e-5);
        assert_eq!(world.impulse_joints.len(), set.bodies.len() - 1);
    }
}
