//! The GLB files that game engines import.

use glam::{DQuat, DVec3};
use pitcrew_base::Colour;
use pitcrew_cad::{Collider, GlbNode, Hinge, Physics, RigidBody, write_glb, write_physics_glb};
use pitcrew_colliders::{Body, Primitive, Shape};
use pitcrew_geometry::Mesh;
use serde_json::{Value, json};

use super::{parts_of, plain_names};
use crate::HitboxSet;
use crate::picture::{BARE_METAL, palette};

pub(super) const UNITY_IMPORTER: &str = include_str!("PitcrewImporter.cs");
pub(super) const UNITY_COMPONENT: &str = include_str!("PitcrewRobot.cs");

/// Godot turns `Left_Wheel` into a vehicle's wheel, and has other such suffixes. They follow one of the first three of
/// these, and it turns the rest into `_`.
const GODOT_SEPARATORS: [char; 9] = ['_', '-', '$', '.', ':', '/', '@', '"', '%'];

fn visuals(set: &HitboxSet, body: &Body) -> Vec<(String, Mesh, Colour)> {
    parts_of(set, body)
        .map(|part| (part.id.clone(), set.model.placed_mesh(part), part.colour.unwrap_or(BARE_METAL)))
        .collect()
}

pub(super) fn with_physics(set: &HitboxSet, physics: Physics) -> Vec<u8> {
    let safe = |name: &str| {
        if physics == Physics::Omi { name.replace(GODOT_SEPARATORS, " ") } else { name.to_owned() }
    };
    let rigid = |body: &Body| {
        let named = |(index, shape): (usize, &Shape)| {
            (safe(&format!("{} {} {index}", body.name, shape.kind())), collider(shape))
        };
        RigidBody {
            name: safe(&body.name),
            mass: body.mass,
            centre: body.centre.into(),
            inertia: (body.principal_inertia.into(), DQuat::from_array(body.principal_axes)),
            hinge: body.joint.as_ref().zip(set.parent_of(body)).map(|(joint, parent)| Hinge {
                parent,
                axis: joint.axis.into(),
                range: joint.range,
            }),
            visuals: visuals(set, body)
                .into_iter()
                .map(|(name, mesh, colour)| (safe(&name), mesh, colour))
                .collect(),
            colliders: body.shapes.iter().enumerate().map(named).collect(),
        }
    };
    write_physics_glb(&set.bodies.iter().map(rigid).collect::<Vec<_>>(), physics)
}

fn collider(shape: &Shape) -> Collider {
    match shape.primitive {
        Some(Primitive::Box { centre, rotation, half_extents }) => Collider::Box {
            centre: centre.into(),
            rotation: DQuat::from_array(rotation).normalize(),
            size: 2.0 * DVec3::from(half_extents),
        },
        Some(Primitive::Cylinder { centre, axis, radius, half_height }) => {
            let rotation = DQuat::from_rotation_arc(DVec3::Y, DVec3::from(axis).normalize());
            Collider::Cylinder { centre: centre.into(), rotation, radius, height: 2.0 * half_height }
        }
        None => Collider::Hull(shape.hull.to_mesh()),
    }
}

fn leaves(meshes: &[(String, Mesh, Colour)]) -> Vec<GlbNode<'_>> {
    meshes
        .iter()
        .map(|(name, mesh, colour)| GlbNode {
            name: name.clone(),
            mesh: Some((mesh, *colour)),
            children: Vec::new(),
        })
        .collect()
}

fn hulls(body: &Body, name: impl Fn(usize) -> String) -> impl Iterator<Item = (String, Mesh, Colour)> {
    body.shapes
        .iter()
        .enumerate()
        .map(move |(index, shape)| (name(index), shape.hull.to_mesh(), palette(index)))
}

/// One render mesh for each body, beside hulls named `UCX_<mesh>_00` and so on.
pub(super) fn unreal(set: &HitboxSet) -> Vec<u8> {
    let mut meshes = Vec::new();
    for (body, name) in set.bodies.iter().zip(plain_names(set)) {
        let mut whole = Mesh::default();
        visuals(set, body).iter().for_each(|(_, mesh, _)| whole.append(mesh));
        meshes.push((format!("SM_{name}"), whole, BARE_METAL));
        meshes.extend(hulls(body, |index| format!("UCX_SM_{name}_{index:02}")));
    }
    write_glb(&leaves(&meshes))
}

/// Each body's node holds its parts, and hulls named `HITBOX_0` and so on for the importer script to find.
pub(super) fn unity(set: &HitboxSet) -> Vec<u8> {
    let meshes = set.bodies.iter().map(|body| {
        visuals(set, body).into_iter().chain(hulls(body, |index| format!("HITBOX_{index}"))).collect()
    });
    let meshes: Vec<Vec<_>> = meshes.collect();
    let bodies = plain_names(set).into_iter().zip(&meshes).map(|(name, meshes)| GlbNode {
        name,
        mesh: None,
        children: leaves(meshes),
    });
    write_glb(&bodies.collect::<Vec<_>>())
}

/// Masses and hinges for the importer script, in Unity's left-handed frame, where x is negated.
pub(super) fn unity_bodies(set: &HitboxSet) -> Vec<u8> {
    let vector = |vector: DVec3| json!({"x": vector.x + 0.0, "y": vector.y + 0.0, "z": vector.z + 0.0});
    let point = |point: [f64; 3]| vector(DVec3::from(point) * DVec3::new(-1.0, 1.0, 1.0));
    let describe = |(body, name): (&Body, String)| {
        let turn = DQuat::from_array(body.principal_axes);
        let mut fields = json!({
            "name": name,
            "mass": body.mass,
            "centre": point(body.centre),
            "inertia": vector(body.principal_inertia.into()),
            "inertiaRotation": {"x": turn.x, "y": -turn.y, "z": -turn.z, "w": turn.w},
        });
        if let Some(joint) = &body.joint {
            // An axis is mirrored the other way from a point, so that angles keep their signs.
            (fields["anchor"], fields["axis"]) =
                (point(joint.axis.point), point(joint.axis.direction.map(|value| -value)));
            fields["parent"] = set.parent_of(body).into();
            fields["range"] = joint.range.into_iter().flatten().map(f64::to_degrees).collect();
        }
        fields
    };
    let bodies: Value = set.bodies.iter().zip(plain_names(set)).map(describe).collect();
    format!("{:#}\n", json!({"format": 1, "bodies": bodies})).into_bytes()
}
