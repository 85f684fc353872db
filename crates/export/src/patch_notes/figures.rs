//! What a player would feel of a robot. It comes from the hitboxes alone, and not from where or how the CAD was drawn.

use std::f64::consts::{PI, TAU};

use glam::{DAffine3, DQuat, DVec3};
use pitcrew_base::millimetres;
use pitcrew_colliders::{Body, Hitboxes, Joint, Role};
use pitcrew_geometry::{Aabb, Axis};

#[derive(Clone, PartialEq)]
pub(super) struct Figure {
    pub label: String,
    /// `None` if the set does not say.
    pub shown: Option<String>,
    /// What a change is reckoned from, if it has a size.
    pub value: Option<f64>,
}

/// Stands a robot upright on the floor, with the middle of its wheels over the origin.
pub(super) fn standing(set: &Hitboxes) -> DAffine3 {
    let upright = set.rig.as_ref().and_then(|rig| rig.poses.first());
    let up = upright.and_then(|pose| DVec3::from(pose.up).try_normalize()).unwrap_or(DVec3::Y);
    let rotation = DQuat::from_rotation_arc(up, DVec3::Y);
    let whole = bounds(set, DAffine3::from_quat(rotation));
    let hubs = Vec::from_iter(wheels(set).map(|joint| rotation * DVec3::from(joint.axis.point)));
    let middle = if hubs.is_empty() { whole } else { Aabb::of(hubs) }.centre();
    DAffine3::from_rotation_translation(
        rotation,
        -middle.with_y(upright.map_or(whole.min.y, |pose| pose.floor)),
    )
}

pub(super) fn of(set: &Hitboxes) -> Vec<Figure> {
    let (rig, pose) = (set.rig.clone().unwrap_or_default(), standing(set));
    let mut figures = vec![
        words("Title", rig.title),
        words("Class", rig.class),
        amount("Shapes", Some(set.shapes().count() as f64), |count| count.to_string()),
        amount("Mass", Some(set.mass), mass),
    ];
    let sizes = ["Width", "Height", "Length"].into_iter().zip(bounds(set, pose).size().to_array());
    figures.extend(sizes.map(|(label, size)| amount(label, Some(size), length)));
    figures.extend([
        amount("Health", rig.health, |health| format!("{health:.0}")),
        amount("Top speed", rig.drive.top_speed, |speed| format!("{speed:.2} m/s")),
        amount("Grip", rig.drive.grip, |grip| format!("{grip:.2}")),
        amount("Wheels", Some(wheels(set).count() as f64), |count| count.to_string()),
        amount("Wheel radius", wheels(set).map(|joint| joint.radius).reduce(f64::max), length),
        amount("Wheel torque", wheels(set).filter_map(|joint| joint.torque).reduce(f64::max), torque),
    ]);
    for body in set.bodies.iter().filter(|body| body.role != Role::Wheel) {
        let own = body.joint.iter().flat_map(|joint| of_body(body, joint, pose));
        figures
            .extend(own.map(|figure| Figure { label: format!("{}: {}", body.name, figure.label), ..figure }));
    }
    figures
}

fn of_body(body: &Body, joint: &Joint, pose: DAffine3) -> Vec<Figure> {
    let ends = || joint.bands.iter().flat_map(|band| [band.from, band.to]);
    let width = ends().reduce(f64::max).zip(ends().reduce(f64::min)).map(|(to, from)| to - from);
    let reach = joint.bands.iter().map(|band| band.radius).reduce(f64::max);
    let mut figures = vec![amount("reach", reach, length), amount("width", width, length)];
    if body.role == Role::Weapon {
        let volume = joint.bands.iter().map(|band| PI * band.radius.powi(2) * (band.to - band.from)).sum();
        let axis = Axis::from(joint.axis).transformed(pose);
        let furthest = |towards: DVec3| {
            let rim = |end: f64, radius: f64| {
                axis.at(end).dot(towards) + radius * axis.direction.cross(towards).length()
            };
            joint
                .bands
                .iter()
                .flat_map(|band| [band.from, band.to].map(|end| rim(end, band.radius)))
                .reduce(f64::max)
        };
        figures.extend([
            amount("swept volume", Some(volume), |volume| format!("{:.1} cm³", 1e6 * volume)),
            amount("ahead of the wheels", furthest(DVec3::Z), length),
            amount("over the floor", furthest(DVec3::NEG_Y).map(|depth| -depth), length),
        ]);
    } else {
        figures.extend([
            words("role", joint.action),
            amount("swing", joint.range.map(|[from, to]| (to - from).to_degrees()), |angle| {
                format!("{angle:.0}°")
            }),
            amount("launch speed", joint.launch_speed, |speed| format!("{speed:.2} m/s")),
        ]);
    }
    figures.extend([
        amount("mass", Some(body.mass), mass),
        amount("speed", joint.speed, |speed| format!("{:.0} rpm", speed * 60.0 / TAU)),
        amount("torque", joint.torque, torque),
    ]);
    figures
}

fn wheels(set: &Hitboxes) -> impl Iterator<Item = &Joint> {
    set.bodies.iter().filter(|body| body.role == Role::Wheel).flat_map(|body| &body.joint)
}

fn bounds(set: &Hitboxes, pose: DAffine3) -> Aabb {
    let placed = Vec::from_iter(set.shapes().map(|shape| shape.convex().transformed(pose)));
    let furthest =
        |towards: DVec3| placed.iter().map(|convex| convex.support(towards)).fold(f64::MIN, f64::max);
    Aabb { min: DVec3::AXES.map(|axis| -furthest(-axis)).into(), max: DVec3::AXES.map(furthest).into() }
}

fn amount(label: &str, value: Option<f64>, show: fn(f64) -> String) -> Figure {
    Figure { label: label.to_owned(), shown: value.map(show), value }
}

fn words(label: &str, words: Option<impl ToString>) -> Figure {
    Figure { label: label.to_owned(), shown: words.map(|it| it.to_string()), value: None }
}

fn length(metres: f64) -> String {
    format!("{} mm", millimetres((metres * 1e4).round() / 1e4))
}

fn mass(kilograms: f64) -> String {
    if kilograms < 10.0 { format!("{:.0} g", 1000.0 * kilograms) } else { format!("{kilograms:.1} kg") }
}

fn torque(newton_metres: f64) -> String {
    format!("{newton_metres:.3} N m")
}
