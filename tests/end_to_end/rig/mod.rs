//! `pitcrew rig`.

mod corrections;
mod engines;
mod generator;
mod mechanisms;
mod published;
mod samples;
mod untidy;
pub mod workshop;

use std::collections::BTreeSet;

use glam::DVec3;
use pitcrew::{Body, HitboxSet, Progress, RigOptions, Robot, Role, Warning, Warnings};
use pitcrew_geometry::Axis;

/// Loose, since most of these tests are about what turns and not about the fit.
fn rough() -> RigOptions {
    let mut options = RigOptions::default();
    options.fit.tolerance = Some("3%".parse().unwrap());
    options
}

fn rig(robot: &Robot, options: &RigOptions) -> (HitboxSet, Vec<Warning>) {
    let warnings = Warnings::default();
    let set = pitcrew::rig(robot, options, &Progress::default(), &warnings).unwrap();
    set.bodies.iter().for_each(assert_inside_its_bands);
    (set, warnings.to_vec())
}

fn assert_inside_its_bands(body: &Body) {
    let Some(joint) = body.joint.as_ref().filter(|_| body.role == Role::Weapon) else { return };
    let (axis, slack) = (Axis::from(joint.axis), 0.000_3);
    let hulls = body.shapes.iter().filter(|shape| shape.kind() != "cylinder");
    for point in hulls.flat_map(|shape| &shape.hull.points).copied().map(DVec3::from) {
        let holds = |band: &pitcrew::Band| {
            (band.from - slack..band.to + slack).contains(&axis.along(point))
                && axis.distance(point) < band.radius + slack
        };
        assert!(joint.bands.iter().any(holds), "{point} is outside the bands of {}", body.name);
    }
}

fn body<'a>(set: &'a HitboxSet, name: &str) -> &'a Body {
    set.bodies.iter().find(|body| body.name == name).unwrap_or_else(|| panic!("there is no {name}"))
}

fn axis(body: &Body) -> Axis {
    body.joint.as_ref().unwrap().axis.into()
}

/// Each moving body's role and parts, whatever its number and their order.
fn moving(set: &HitboxSet) -> BTreeSet<(String, BTreeSet<String>)> {
    set.bodies[1..].iter().map(|body| (body.role.to_string(), body.parts.iter().cloned().collect())).collect()
}
