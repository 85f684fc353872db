//! Exports. `scripts/check_exports.py` has other people's programs load them too.

use serde_json::Value;

use crate::desk::Desk;

fn glb(desk: &Desk, name: &str) -> Value {
    let bytes = std::fs::read(desk.path(&format!("hitboxes/robot.{name}.glb"))).unwrap();
    let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    serde_json::from_slice(&bytes[20..][..length]).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
fn each_engine_gets_every_shape_in_the_form_that_it_needs() {
    let desk = Desk::with_robot();
    let shapes = desk
        .run("rig robot.glb --merge --format godot,unreal,unity,mjcf,urdf,khr --json")
        .document()["shapes"]
        .take();
    let named = |file: &Value, start: &str| {
        items(&file["nodes"]).iter().filter(|node| node["name"].as_str().unwrap().starts_with(start)).count()
    };
    assert_eq!(named(&glb(&desk, "unreal"), "UCX_SM_"), shapes);
    assert_eq!(named(&glb(&desk, "unreal"), "SM_"), 4);
    assert_eq!(named(&glb(&desk, "unity"), "HITBOX_"), shapes);
    let anchor = desk.json("hitboxes/robot.unity.json")["bodies"][1]["anchor"]["x"].take();
    assert!((anchor.as_f64().unwrap() + 0.0755).abs() < 1e-6, "Unity's x is the other way");
    assert_eq!(desk.text("hitboxes/robot.urdf").matches("<collision>").count(), shapes);
    assert_eq!(desk.text("hitboxes/robot.mjcf.xml").matches("rgba=").count(), shapes);

    for (name, extension) in [("godot", "OMI_physics_body"), ("khr", "KHR_physics_rigid_bodies")] {
        let file = glb(&desk, name);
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
    let godot = glb(&desk, "godot");
    let cylinder = items(&godot["extensions"]["OMI_physics_shape"]["shapes"])
        .iter()
        .find(|shape| shape["type"] == "cylinder");
    assert!((cylinder.unwrap()["cylinder"]["radius"].as_f64().unwrap() - 0.026).abs() < 1e-6);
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
