//! A URDF. It has no convex shape, so each hull is an STL file in a folder beside it, as is what is drawn.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::DMat3;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use pitcrew_base::escaped;
use pitcrew_colliders::Role;
use pitcrew_geometry::{Convex, Mesh};
use pitcrew_hitbox::HitboxSet;

use super::names::parts_of;
use super::robotics::{Link, numbers};
use crate::picture::UNPAINTED;

/// A joint must state its effort and its speed. This stands for no limit, in newton metres or radians a second.
const UNLIMITED: f64 = 10_000.0;
/// What is left holds nothing that a URL, XML or xacro would act on.
const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-');
/// Marks where the folder of meshes is named. No link's name can hold it.
const MESHES: &str = "{meshes}";

/// RViz takes no relative path, so there is also a xacro file, which finds its own folder.
pub(crate) fn files(set: &HitboxSet) -> Vec<(String, Vec<u8>)> {
    let (links, model) = (Link::all(set), set.model().name());
    let (mut body, mut meshes) = (String::new(), Vec::new());
    for link in &links {
        let contents = inertial(link) + &visuals(set, link, &mut meshes) + &collisions(link, &mut meshes);
        let _ = write!(body, "  <link name=\"{}\">\n{contents}  </link>\n", link.name);
        body.extend(joint(set, link, &links[link.parent.unwrap_or(0)].name));
    }
    let document = |name: &str, namespace: &str, folder: &str| {
        let body = body.replace(MESHES, folder);
        let mujoco = r#"<mujoco><compiler strippath="false" fusestatic="false"/></mujoco>"#;
        format!("<?xml version=\"1.0\"?>\n<robot name=\"{name}\"{namespace}>\n  {mujoco}\n{body}</robot>\n")
            .into_bytes()
    };
    let (folder, encoded) = (format!("{model}.urdf.meshes"), utf8_percent_encode(model, UNSAFE).to_string());
    let absolute = format!("file://${{xacro.abs_filename('.')}}/{encoded}.urdf.meshes");
    let xacro = document(&encoded, r#" xmlns:xacro="http://www.ros.org/wiki/xacro""#, &absolute);
    let documents = [
        (format!("{model}.urdf"), document(&escaped(model), "", &escaped(&folder))),
        (format!("{model}.urdf.xacro"), xacro),
    ];
    let meshes = meshes.iter().map(|(name, mesh)| (format!("{folder}/{name}"), write_stl(mesh)));
    documents.into_iter().chain(meshes).collect()
}

fn inertial(link: &Link) -> String {
    let [[xx, xy, xz], [_, yy, yz], [_, _, zz]] =
        link.inertia.to_cols_array_2d().map(|row| row.map(|value| value as f32));
    let (centre, mass) = (link.centre(), link.body.mass as f32);
    format!(
        r#"    <inertial>
      <origin xyz="{centre}"/>
      <mass value="{mass}"/>
      <inertia ixx="{xx}" iyy="{yy}" izz="{zz}" ixy="{xy}" ixz="{xz}" iyz="{yz}"/>
    </inertial>
"#
    )
}

fn mesh_element(name: String, mesh: Mesh, meshes: &mut Vec<(String, Mesh)>) -> String {
    let element = format!(r#"<mesh filename="{MESHES}/{name}"/>"#);
    meshes.push((name, mesh));
    element
}

/// One for each colour.
fn visuals(set: &HitboxSet, link: &Link, meshes: &mut Vec<(String, Mesh)>) -> String {
    let mut by_colour: BTreeMap<[u8; 3], Mesh> = BTreeMap::new();
    for part in parts_of(set, link.body) {
        let mesh = set.model().placed_mesh(part).transformed(link.link_from_ours);
        by_colour.entry(part.colour().unwrap_or(UNPAINTED).0).or_default().append(&mesh);
    }
    let visual = |(index, (colour, mesh)): (usize, ([u8; 3], Mesh))| {
        let name = format!("{}.visual.{index}", link.name);
        let geometry = mesh_element(format!("{name}.stl"), mesh, meshes);
        let rgb = numbers(colour.map(|it| f64::from(it) / 255.0));
        let material = format!(r#"<material name="{name}"><color rgba="{rgb} 1"/></material>"#);
        format!("    <visual><geometry>{geometry}</geometry>{material}</visual>\n")
    };
    by_colour.into_iter().enumerate().map(visual).collect()
}

fn collisions(link: &Link, meshes: &mut Vec<(String, Mesh)>) -> String {
    let collision = |(index, shape)| {
        let (convex, placing) = link.geometry(shape);
        let geometry = match convex {
            Convex::Box(cuboid) => {
                format!(r#"<box size="{}"/>"#, numbers((2.0 * cuboid.half_extents).to_array()))
            }
            Convex::Cylinder(it) => {
                format!(r#"<cylinder radius="{}" length="{}"/>"#, it.radius, 2.0 * it.half_height)
            }
            Convex::Hull(mesh) => mesh_element(format!("{}.{index}.stl", link.name), mesh, meshes),
        };
        let (xyz, rpy) = (numbers(placing.translation.to_array()), numbers(roll_pitch_yaw(placing.matrix3)));
        format!(
            "    <collision><origin xyz=\"{xyz}\" rpy=\"{rpy}\"/><geometry>{geometry}</geometry></collision>\n"
        )
    };
    link.body.shapes.iter().enumerate().map(collision).collect()
}

fn joint(set: &HitboxSet, link: &Link, parent: &str) -> Option<String> {
    let ((origin, axis, range), name, joint) = (link.joint()?, &link.name, link.body.joint.as_ref()?);
    let drive =
        set.rig.as_ref().filter(|_| link.body.role == Role::Wheel).map(|rig| rig.drive).unwrap_or_default();
    let effort = joint.torque.or(drive.torque).unwrap_or(UNLIMITED);
    let speed = drive.top_speed.map(|speed| speed / joint.radius).or(joint.speed).unwrap_or(UNLIMITED);
    let (kind, ends) = match range {
        Some([lower, upper]) => ("revolute", format!(r#" lower="{lower}" upper="{upper}""#)),
        None => ("continuous", String::new()),
    };
    Some(format!(
        r#"  <joint name="{name}" type="{kind}">
    <parent link="{parent}"/>
    <child link="{name}"/>
    <origin xyz="{origin}"/>
    <axis xyz="{axis}"/>
    <limit{ends} effort="{effort}" velocity="{speed}"/>
  </joint>
"#
    ))
}

/// Turns about the fixed X, Y and Z, in that order.
fn roll_pitch_yaw(rotation: DMat3) -> [f64; 3] {
    let (x, y, z) = (rotation.x_axis, rotation.y_axis, rotation.z_axis);
    let level = libm::hypot(x.x, x.y);
    let pitch = libm::atan2(-x.z, level);
    if level < 1e-7 {
        [libm::atan2(-z.y, y.y), pitch, 0.0]
    } else {
        [libm::atan2(y.z, z.z), pitch, libm::atan2(x.y, x.x)]
    }
}

/// A binary STL of the mesh.
pub fn write_stl(mesh: &Mesh) -> Vec<u8> {
    let mut bytes = format!("{:80}", "Pitcrew").into_bytes();
    bytes.extend((mesh.triangles.len() as u32).to_le_bytes());
    for (triangle, [a, b, c]) in mesh.iter_triangles().enumerate() {
        let vectors = [mesh.area_vector(triangle).normalize_or_zero(), a, b, c];
        let floats = vectors.iter().flat_map(|vector| vector.as_vec3().to_array());
        bytes.extend(floats.flat_map(f32::to_le_bytes).chain([0; 2]));
    }
    bytes
}
