//! MJCF and URDF. Both have +Z up and +X forward.

use std::fmt::Write;

use glam::{DAffine3, DMat3, DQuat, DVec3};
use pitcrew_base::{Mesh, escaped};

use super::plain_names;
use crate::picture::palette;
use crate::{Body, HitboxSet, Primitive, Shape};

/// Takes (x, y, z) to (z, x, y).
const ROBOTICS_FROM_OURS: DMat3 = DMat3::from_cols(DVec3::Y, DVec3::Z, DVec3::X);

fn numbers(values: impl IntoIterator<Item = f64>) -> String {
    values.into_iter().map(|value| (value as f32 + 0.0).to_string()).collect::<Vec<_>>().join(" ")
}

/// One body, seen from its own origin, which is on its axis.
struct Link<'a> {
    body: &'a Body,
    name: String,
    parent: Option<usize>,
    /// Its origin, seen from its parent's.
    offset: DVec3,
    link_from_ours: DAffine3,
    inertia: DMat3,
}

enum Geometry {
    Hull(Mesh),
    Box(DAffine3, DVec3),
    /// Along its own Z, with its radius and half its height.
    Cylinder(DAffine3, f64, f64),
}

impl<'a> Link<'a> {
    fn all(set: &'a HitboxSet) -> Vec<Self> {
        let origin_of =
            |body: &Body| body.joint.as_ref().map_or(DVec3::ZERO, |joint| joint.axis.point.into());
        let link = |(body, name): (&'a Body, String)| {
            let (origin, parent) = (origin_of(body), set.parent_of(body));
            let inertia = DMat3::from_cols_array_2d(&body.inertia);
            let link_from_ours =
                DAffine3::from_mat3(ROBOTICS_FROM_OURS) * DAffine3::from_translation(-origin);
            Self {
                body,
                name,
                parent,
                offset: origin - origin_of(&set.bodies[parent.unwrap_or(0)]),
                link_from_ours,
                inertia: ROBOTICS_FROM_OURS * inertia * ROBOTICS_FROM_OURS.transpose(),
            }
        };
        set.bodies.iter().zip(plain_names(set)).map(link).collect()
    }

    fn centre(&self) -> String {
        numbers(self.link_from_ours.transform_point3(self.body.centre.into()).to_array())
    }

    /// Its origin and its axis on its parent, and its range.
    fn joint(&self) -> Option<(String, String, Option<[f64; 2]>)> {
        let turned = |vector: [f64; 3]| numbers((ROBOTICS_FROM_OURS * DVec3::from(vector)).to_array());
        self.body
            .joint
            .as_ref()
            .map(|joint| (turned(self.offset.to_array()), turned(joint.axis.direction), joint.range))
    }

    fn geometry(&self, shape: &Shape) -> Geometry {
        let placed = |centre: [f64; 3], rotation: DQuat| {
            self.link_from_ours * DAffine3::from_rotation_translation(rotation.normalize(), centre.into())
        };
        match shape.primitive {
            Some(Primitive::Box { centre, rotation, half_extents }) => {
                Geometry::Box(placed(centre, DQuat::from_array(rotation)), half_extents.into())
            }
            Some(Primitive::Cylinder { centre, axis, radius, half_height }) => Geometry::Cylinder(
                placed(centre, DQuat::from_rotation_arc(DVec3::Z, DVec3::from(axis).normalize())),
                radius,
                half_height,
            ),
            None => Geometry::Hull(shape.hull.to_mesh().transformed(self.link_from_ours)),
        }
    }
}

/// One file, with a floor. The robot starts just above it, in its upright pose.
pub(super) fn mjcf(set: &HitboxSet) -> String {
    let links = Link::all(set);
    let mut assets = String::new();
    let frame = mjcf_tree(&links, 0, &mut assets);
    let pairs = (0..links.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let excluded: String = pairs
        .map(|(a, b)| format!("    <exclude body1=\"{}\" body2=\"{}\"/>\n", links[b].name, links[a].name))
        .collect();

    let bounds = set.model.bounds();
    let (up, floor) =
        set.rig.as_ref().map_or((DVec3::Y, bounds.min.y), |rig| (rig.poses[0].up.into(), rig.poses[0].floor));
    let pose = DQuat::from_rotation_arc((ROBOTICS_FROM_OURS * up).normalize(), DVec3::Z);
    let start =
        mjcf_place(DAffine3::from_rotation_translation(pose, DVec3::Z * (0.002 * bounds.diagonal() - floor)));
    let (model, frame_name) = (escaped(set.model.name()), &links[0].name);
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
fn mjcf_tree(links: &[Link], index: usize, assets: &mut String) -> String {
    let mut text = mjcf_contents(&links[index], assets);
    for (child, link) in links.iter().enumerate().filter(|(_, link)| link.parent == Some(index)) {
        let (origin, axis, range) = link.joint().unwrap_or_default();
        let range = range
            .filter(|[from, to]| from < to)
            .map_or(String::new(), |range| format!(r#" range="{}""#, numbers(range)));
        let (name, contents) = (&link.name, mjcf_tree(links, child, assets).replace("      <", "        <"));
        let _ = writeln!(text, r#"      <body name="{name}" pos="{origin}">"#);
        let _ = writeln!(text, r#"        <joint name="{name}" axis="{axis}"{range}/>"#);
        let _ = writeln!(text, "{contents}      </body>");
    }
    text
}

fn mjcf_place(placing: DAffine3) -> String {
    let turn = DQuat::from_mat3(&placing.matrix3);
    format!(
        r#"pos="{}" quat="{}""#,
        numbers(placing.translation.to_array()),
        numbers([turn.w, turn.x, turn.y, turn.z])
    )
}

fn mjcf_contents(link: &Link, assets: &mut String) -> String {
    let [x, y, z] = link.inertia.to_cols_array_2d();
    let inertia = numbers([x[0], y[1], z[2], x[1], x[2], y[2]]);
    let mut text = format!(
        "      <inertial pos=\"{}\" mass=\"{}\" fullinertia=\"{inertia}\"/>\n",
        link.centre(),
        link.body.mass as f32
    );
    for (index, shape) in link.body.shapes.iter().enumerate() {
        let name = format!("{}.{index}", link.name);
        let geometry = match link.geometry(shape) {
            Geometry::Box(placing, half) => {
                format!(r#"type="box" size="{}" {}"#, numbers(half.to_array()), mjcf_place(placing))
            }
            Geometry::Cylinder(placing, radius, half) => {
                format!(r#"type="cylinder" size="{}" {}"#, numbers([radius, half]), mjcf_place(placing))
            }
            Geometry::Hull(mesh) => {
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

/// The URDF, and then an STL for each hull, in a folder beside it. URDF has no convex shape.
pub(super) fn urdf(set: &HitboxSet) -> Vec<(String, Vec<u8>)> {
    let (links, model) = (Link::all(set), set.model.name());
    let mut text = format!(
        "<?xml version=\"1.0\"?>\n<robot name=\"{}\">\n  <mujoco><compiler strippath=\"false\" fusestatic=\"false\"/></mujoco>\n",
        escaped(model)
    );
    let mut files = Vec::new();
    for link in &links {
        let [[xx, xy, xz], [_, yy, yz], [_, _, zz]] =
            link.inertia.to_cols_array_2d().map(|row| row.map(|value| value as f32));
        let (name, centre, mass) = (&link.name, link.centre(), link.body.mass as f32);
        let _ = write!(
            text,
            r#"  <link name="{name}">
    <inertial>
      <origin xyz="{centre}"/>
      <mass value="{mass}"/>
      <inertia ixx="{xx}" iyy="{yy}" izz="{zz}" ixy="{xy}" ixz="{xz}" iyz="{yz}"/>
    </inertial>
"#
        );
        for (index, shape) in link.body.shapes.iter().enumerate() {
            let (placing, geometry) = match link.geometry(shape) {
                Geometry::Box(placing, half) => {
                    (placing, format!(r#"<box size="{}"/>"#, numbers((2.0 * half).to_array())))
                }
                Geometry::Cylinder(placing, radius, half) => {
                    (placing, format!(r#"<cylinder radius="{radius}" length="{}"/>"#, 2.0 * half))
                }
                Geometry::Hull(mesh) => {
                    let path = format!("{model}.urdf.meshes/{name}.{index}.stl");
                    let geometry = format!(r#"<mesh filename="{}"/>"#, escaped(&path));
                    files.push((path, pitcrew_cad::write_stl(&mesh)));
                    (DAffine3::IDENTITY, geometry)
                }
            };
            let (xyz, rpy) =
                (numbers(placing.translation.to_array()), numbers(roll_pitch_yaw(placing.matrix3)));
            let _ = writeln!(
                text,
                r#"    <collision><origin xyz="{xyz}" rpy="{rpy}"/><geometry>{geometry}</geometry></collision>"#
            );
        }
        text += "  </link>\n";
        text.extend(urdf_joint(link, &links[link.parent.unwrap_or(0)].name));
    }
    files.insert(0, (format!("{model}.urdf"), (text + "</robot>\n").into_bytes()));
    files
}

fn urdf_joint(link: &Link, parent: &str) -> Option<String> {
    let ((origin, axis, range), name) = (link.joint()?, &link.name);
    // A revolute joint must state its effort and its speed.
    let joint = link.body.joint.as_ref()?;
    let (effort, speed) = (joint.torque.unwrap_or(1000.0), joint.speed.unwrap_or(1000.0));
    let limit = range.map(|[lower, upper]| {
        format!("\n    <limit lower=\"{lower}\" upper=\"{upper}\" effort=\"{effort}\" velocity=\"{speed}\"/>")
    });
    let (kind, limit) = limit.map_or(("continuous", String::new()), |limit| ("revolute", limit));
    Some(format!(
        r#"  <joint name="{name}" type="{kind}">
    <parent link="{parent}"/>
    <child link="{name}"/>
    <origin xyz="{origin}"/>
    <axis xyz="{axis}"/>{limit}
  </joint>
"#
    ))
}

/// Turns about the fixed X, Y and Z, in that order.
fn roll_pitch_yaw(turn: DMat3) -> [f64; 3] {
    let (x, y, z) = (turn.x_axis, turn.y_axis, turn.z_axis);
    let level = libm::hypot(x.x, x.y);
    let pitch = libm::atan2(-x.z, level);
    if level < 1e-7 {
        [libm::atan2(-z.y, y.y), pitch, 0.0]
    } else {
        [libm::atan2(y.z, z.z), pitch, libm::atan2(x.y, x.x)]
    }
}
