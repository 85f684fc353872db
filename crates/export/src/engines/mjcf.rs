//! A MuJoCo model.

use std::fmt::Write;

use glam::{DAffine3, DQuat, DVec3};
use pitcrew_base::escaped;
use pitcrew_geometry::{Convex, Cylinder, OrientedBox};
use pitcrew_hitbox::HitboxSet;

use super::robotics::{Link, ROBOTICS_FROM_OURS, numbers};
use crate::picture::palette;

/// One file, with a floor. The robot starts just above it, in its upright pose.
pub(crate) fn write(set: &HitboxSet) -> String {
    let links = Link::all(set);
    let mut assets = String::new();
    let frame = tree(&links, 0, &mut assets);
    let pairs = (0..links.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let excluded: String = pairs
        .map(|(a, b)| format!("    <exclude body1=\"{}\" body2=\"{}\"/>\n", links[b].name, links[a].name))
        .collect();

    let bounds = set.model().bounds();
    let (up, floor) =
        set.rig.as_ref().map_or((DVec3::Y, bounds.min.y), |rig| (rig.poses[0].up.into(), rig.poses[0].floor));
    let pose = DQuat::from_rotation_arc((ROBOTICS_FROM_OURS * up).normalize(), DVec3::Z);
    let start =
        place(DAffine3::from_rotation_translation(pose, DVec3::Z * (0.002 * bounds.diagonal() - floor)));
    let (model, frame_name) = (escaped(set.model().name()), &links[0].name);
    format!(
        r#"<mujoco model="{model}">
  <compiler angle="radian"/>
  <option timestep="0.0005"/>
  <default>
    <geom solref="0.004 1"/>
  </default>
  <asset>
{assets}  </asset>
  <worldbody>
    <light pos="0 0 2"/>
    <geom name="floor.plane" type="plane" size="0 0 0.1"/>
    <body name="{frame_name}" {start}>
      <freejoint/>
{frame}    </body>
  </worldbody>
  <contact>
{excluded}  </contact>
</mujoco>
"#
    )
}

/// What is inside one body's element, with the bodies that turn on it.
fn tree(links: &[Link], index: usize, assets: &mut String) -> String {
    let mut text = contents_of(&links[index], assets);
    for (child, link) in links.iter().enumerate().filter(|(_, link)| link.parent == Some(index)) {
        let (origin, axis, range) = link.joint().unwrap_or_default();
        let range = range
            .filter(|[from, to]| from < to)
            .map_or(String::new(), |range| format!(r#" range="{}""#, numbers(range)));
        let (name, contents) = (&link.name, tree(links, child, assets).replace("      <", "        <"));
        let _ = writeln!(text, r#"      <body name="{name}" pos="{origin}">"#);
        let _ = writeln!(text, r#"        <joint name="{name}" axis="{axis}"{range}/>"#);
        let _ = writeln!(text, "{contents}      </body>");
    }
    text
}

fn place(placing: DAffine3) -> String {
    let rotation = DQuat::from_mat3(&placing.matrix3);
    let quat = numbers([rotation.w, rotation.x, rotation.y, rotation.z]);
    format!(r#"pos="{}" quat="{}""#, numbers(placing.translation.to_array()), quat)
}

fn contents_of(link: &Link, assets: &mut String) -> String {
    let [x, y, z] = link.inertia.to_cols_array_2d();
    let inertia = numbers([x[0], y[1], z[2], x[1], x[2], y[2]]);
    let (centre, mass) = (link.centre(), link.body.mass as f32);
    let mut text = format!("      <inertial pos=\"{centre}\" mass=\"{mass}\" fullinertia=\"{inertia}\"/>\n");
    for (index, shape) in link.body.shapes.iter().enumerate() {
        let name = format!("{}.{index}", link.name);
        let (convex, placing) = link.geometry(shape);
        let geometry = match convex {
            Convex::Box(OrientedBox { half_extents: half, .. }) => {
                format!(r#"type="box" size="{}" {}"#, numbers(half.to_array()), place(placing))
            }
            Convex::Cylinder(Cylinder { radius, half_height: half, .. }) => {
                format!(r#"type="cylinder" size="{}" {}"#, numbers([radius, half]), place(placing))
            }
            Convex::Hull(mesh) => {
                let vertices = numbers(mesh.positions.iter().flat_map(|point| point.to_array()));
                let _ = writeln!(assets, r#"    <mesh name="{name}" vertex="{vertices}"/>"#);
                format!(r#"type="mesh" mesh="{name}""#)
            }
        };
        let colour = numbers(palette(index).0.map(|value| (f64::from(value) / 2.55).round() / 100.0));
        let _ = writeln!(text, r#"      <geom name="{name}" {geometry} rgba="{colour} 1"/>"#);
    }
    text
}
