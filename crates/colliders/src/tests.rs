use serde_json::{Value, json};

use crate::{BodyFault, Hitboxes, ReadError};

fn cube(half: f64) -> Value {
    json!({"kind": "box", "centre": [0, 1, 0], "half_extents": [half, half, half]})
}

fn wheel(name: &str, parent: &str, direction: [f64; 3]) -> Value {
    json!({"name": name, "parent": parent, "axis": {"point": [0, 0, 0], "direction": direction}, "shapes": [cube(0.1)]})
}

fn read(set: Value) -> Result<Hitboxes, ReadError> {
    Hitboxes::from_json(&set.to_string())
}

#[test]
fn a_fault_is_told_with_its_body() {
    let (x, frame) = ([1.0, 0.0, 0.0], json!({"name": "frame", "shapes": [cube(0.1)]}));
    let with_shape = |shape: Value| vec![json!({"name": "a", "shapes": [cube(0.1), shape]})];
    for (bodies, expected) in [
        (vec![wheel("a", "frame", [0.0; 3])], BodyFault::Axis),
        (vec![wheel("a", "chassis", x)], BodyFault::Parent),
        (vec![wheel("a", "a", x)], BodyFault::Parent),
        (vec![wheel("a", "b", x), wheel("b", "a", x)], BodyFault::Parent),
        (with_shape(cube(-0.1)), BodyFault::Primitive(2)),
        (with_shape(cube(1e9)), BodyFault::Size(2)),
        (
            with_shape(json!({"kind": "hull", "points": [x, x, x, x], "triangles": [[0, 1, 4]]})),
            BodyFault::Hull(2),
        ),
    ] {
        let bodies = [vec![frame.clone()], bodies].concat();
        let found = read(json!({"bodies": bodies}));
        assert!(
            matches!(&found, Err(ReadError::Body(name, fault)) if name == "a" && *fault == expected),
            "{found:?}"
        );
    }
}

#[test]
fn a_file_transform_may_rotate_and_scale_but_not_mirror_or_stretch() {
    let with = |z: f64| {
        read(
            json!({"output_from_file": [[0, 2, 0], [-2, 0, 0], [0, 0, z]], "bodies": [{"shapes": [cube(0.1)]}]}),
        )
    };
    assert!(with(2.0).is_ok());
    assert!(matches!([with(-2.0), with(3.0)], [Err(ReadError::Transform), Err(ReadError::Transform)]));
}

#[test]
fn a_later_format_is_named_before_what_it_added() {
    let found = read(json!({"format": 7, "bodies": [{"shapes": [{"kind": "torus"}]}]}));
    assert!(matches!(found, Err(ReadError::Format(7))));
}

#[cfg(feature = "rapier-0-36")]
#[test]
fn a_body_that_states_no_inertia_is_weighed_by_its_shapes() {
    use rapier3d::prelude::*;

    let set = read(json!({"bodies": [{"mass": 3, "shapes": [cube(0.1)]}, {"shapes": [cube(0.1)]}]})).unwrap();
    let mut world = PhysicsWorld::default();
    let handles = crate::rapier_0_36::insert(&set, &mut world, Pose::IDENTITY);
    world.step();
    for (handle, mass) in handles.into_iter().zip([3.0, 8.0]) {
        let found = world.bodies[handle].mass_properties().local_mprops;
        assert!((found.mass() - mass).abs() < 1e-4 && found.local_com.abs_diff_eq(Vector::Y, 1e-6));
        assert!(found.principal_inertia().abs_diff_eq(Vector::splat(mass * 0.04 / 6.0), 1e-5));
    }
}
