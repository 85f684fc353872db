//! The GLB files that game engines import.

use glam::{DQuat, DVec3};
use pitcrew_base::Colour;
use pitcrew_cad::ModelPart;
use pitcrew_cad::display::{GltfScene, Material, Node, Primitive};
use pitcrew_colliders::{Body, Shape};
use pitcrew_geometry::Mesh;
use pitcrew_hitbox::HitboxSet;
use serde_json::{Value, json};

use super::names::{parts_of, plain_names, shape_name};
use crate::gltf::{Packing, shaded, write_glb};
use crate::picture::{UNPAINTED, palette};

pub(crate) const UNITY_IMPORTER: &str = include_str!("PitcrewImporter.cs");
pub(crate) const UNITY_COMPONENT: &str = include_str!("PitcrewRobot.cs");

/// A node with a mesh of one colour. That is given normals, since not every engine makes its own.
pub(super) fn leaf(scene: &mut GltfScene, name: String, mesh: &Mesh, colour: Colour) -> Node {
    let primitive = Primitive { material: scene.materials.len(), ..shaded(mesh) };
    scene.materials.push(Material::plain("", colour, 0.0, 0.7));
    Node { mesh: scene.mesh(vec![primitive]), ..Node::named(name) }
}

/// A node for each of a body's parts.
pub(super) fn visuals(scene: &mut GltfScene, set: &HitboxSet, body: &Body) -> Vec<Node> {
    let visual = |part: &ModelPart| {
        leaf(scene, part.id.clone(), &set.model().placed_mesh(part), part.colour().unwrap_or(UNPAINTED))
    };
    parts_of(set, body).map(visual).collect()
}

/// A node for each of a body's shapes, which are numbered from `first`.
fn hulls(
    scene: &mut GltfScene,
    body: &Body,
    first: usize,
    name: impl Fn(usize, &Shape) -> String,
) -> Vec<Node> {
    let hull =
        |(index, shape): (_, &Shape)| leaf(scene, name(index, shape), &shape.hull.to_mesh(), palette(index));
    (first..).zip(&body.shapes).map(hull).collect()
}

pub(crate) fn plain(set: &HitboxSet) -> Vec<u8> {
    let mut scene = GltfScene::default();
    for body in &set.bodies {
        let first = scene.materials.len();
        let children = hulls(&mut scene, body, first, shape_name);
        scene.roots.push(Node { children, ..Node::named(&body.name) });
    }
    write_glb(&scene, Packing::Verbatim)
}

/// One render mesh for each body, beside hulls named `UCX_<mesh>_00` and so on.
pub(crate) fn unreal(set: &HitboxSet) -> Vec<u8> {
    let mut scene = GltfScene::default();
    for (body, name) in set.bodies.iter().zip(plain_names(set)) {
        let whole = Mesh::from_iter(parts_of(set, body).map(|part| set.model().placed_mesh(part)));
        let drawn = leaf(&mut scene, format!("SM_{name}"), &whole, UNPAINTED);
        let hulls = hulls(&mut scene, body, 0, |index, _| format!("UCX_SM_{name}_{index:02}"));
        scene.roots.extend([drawn].into_iter().chain(hulls));
    }
    write_glb(&scene, Packing::Verbatim)
}

/// Each body's node holds its parts, and hulls named `HITBOX_0` and so on for the importer script to find.
pub(crate) fn unity(set: &HitboxSet) -> Vec<u8> {
    let mut scene = GltfScene::default();
    for (body, name) in set.bodies.iter().zip(plain_names(set)) {
        let mut children = visuals(&mut scene, set, body);
        children.extend(hulls(&mut scene, body, 0, |index, _| format!("HITBOX_{index}")));
        scene.roots.push(Node { children, ..Node::named(name) });
    }
    write_glb(&scene, Packing::Verbatim)
}

/// Masses and hinges for the importer script, in Unity's left-handed frame, where x is negated.
pub(crate) fn unity_bodies(set: &HitboxSet) -> Vec<u8> {
    let vector = |vector: DVec3| json!({"x": vector.x + 0.0, "y": vector.y + 0.0, "z": vector.z + 0.0});
    let point = |point: [f64; 3]| vector(DVec3::from(point) * DVec3::new(-1.0, 1.0, 1.0));
    let describe = |(body, name): (&Body, String)| {
        let rotation = DQuat::from_array(body.principal_axes);
        let mut fields = json!({
            "name": name,
            "mass": body.mass,
            "centre": point(body.centre),
            "inertia": vector(body.principal_inertia.into()),
            "inertiaRotation": {"x": rotation.x, "y": -rotation.y, "z": -rotation.z, "w": rotation.w},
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
