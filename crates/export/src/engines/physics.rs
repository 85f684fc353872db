//! glTF with rigid bodies and colliders.

use glam::{DQuat, DVec3};
use pitcrew_cad::display::{Attachment, GltfScene, Node};
use pitcrew_colliders::{Body, Shape};
use pitcrew_geometry::Axis;
use pitcrew_hitbox::HitboxSet;
use serde_json::{Value, json};

use super::glb::visuals;
use crate::gltf::{Packing, Physics, Writer};

/// Godot turns `Left_Wheel` into a vehicle's wheel, and has other such suffixes. They follow one of the first three of
/// these, and it turns the rest into `_`.
const GODOT_SEPARATORS: [char; 9] = ['_', '-', '$', '.', ':', '/', '@', '"', '%'];

/// Each body is a root node, and its colliders are its direct children, which is where Godot looks.
pub(crate) fn glb(set: &HitboxSet, physics: Physics) -> Vec<u8> {
    let safe = |name: &str| {
        if physics == Physics::Omi { name.replace(GODOT_SEPARATORS, " ") } else { name.to_owned() }
    };
    let mut scene = GltfScene::default();
    for body in &set.bodies {
        let collider = |(index, shape): (usize, &Shape)| Node {
            attachment: Some(Attachment::Collider(shape.convex())),
            ..Node::named(format!("{} {} {index}", body.name, shape.kind()))
        };
        let children = body.shapes.iter().enumerate().map(collider).chain(visuals(&mut scene, set, body));
        let children = children.map(|node| Node { name: safe(&node.name), ..node }).collect();
        let extras = body.joint.as_ref().map(|joint| {
            let Axis { point, direction } = joint.axis.into();
            let mut hinge = json!({"parent": safe(&joint.parent), "point": point, "direction": direction, "range": joint.range});
            if physics == Physics::Omi {
                // A `HingeJoint3D` counts its angle the other way.
                hinge["angular_limit"] = json!(joint.range.map(|[low, high]| [0.0 - high, 0.0 - low]));
            }
            json!({"hinge": hinge})
        });
        scene.roots.push(Node { children, extras, ..Node::named(safe(&body.name)) });
    }

    let mut writer = Writer::new(&scene, Packing::Verbatim, physics);
    let roots = writer.roots.clone();
    for (body, &root) in set.bodies.iter().zip(&roots) {
        writer.set_physics(root, "motion", motion(body, physics));
        let (Physics::Khr, Some(joint), Some(parent)) = (physics, &body.joint, set.parent_of(body)) else {
            continue;
        };
        let Axis { point, direction } = joint.axis.into();
        let rotation = DQuat::from_rotation_arc(DVec3::X, direction);
        let [pivot, anchor] = [("pivot", root), ("anchor", roots[parent])].map(|(name, owner)| {
            let node = Node::named(format!("{} {name}", body.name));
            writer.add_child(owner, &Node { translation: point, rotation, ..node })
        });
        let mut limits = vec![
            json!({"linearAxes": [0, 1, 2], "min": 0, "max": 0}),
            json!({"angularAxes": [1, 2], "min": 0, "max": 0}),
        ];
        limits.extend(joint.range.map(|[min, max]| json!({"angularAxes": [0], "min": min, "max": max})));
        let joint = writer.declare("KHR_physics_rigid_bodies", "physicsJoints", json!({"limits": limits}));
        writer.set_physics(anchor, "joint", json!({"connectedNode": pivot, "joint": joint}));
    }
    writer.into_glb()
}

fn motion(body: &Body, physics: Physics) -> Value {
    let Body { mass, centre, inertia, principal_inertia, principal_axes, .. } = body;
    match physics {
        // Godot ignores `inertiaOrientation`, so it gets the moments about the body's own axes.
        Physics::Omi => {
            let diagonal = [0, 1, 2].map(|axis| inertia[axis][axis]);
            json!({"mass": mass, "centerOfMass": centre, "inertiaDiagonal": diagonal, "type": "dynamic"})
        }
        Physics::Khr => {
            json!({"mass": mass, "centerOfMass": centre, "inertiaDiagonal": principal_inertia, "inertiaOrientation": principal_axes})
        }
    }
}
