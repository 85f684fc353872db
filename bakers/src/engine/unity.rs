//! A design for `RobotImporter.cs`, in Unity's left-handed frame, where x is negated. Its wheels are bodies.

use glam::DVec3;
use pitcrew_combat::Design;
use pitcrew_combat::design::{Link, Mount};
use pitcrew_geometry::{Convex, Cylinder, Mesh, Moments};
use serde_json::{Value, json};

use super::description::{body_masses, driven_hubs, principal, tread};

/// Unity has no cylinder, and takes a hull of at most 255 triangles.
const SIDES: u32 = 64;
const METAL_FRICTION: f64 = 0.12;

pub(super) fn describe(design: &Design) -> Value {
    let links = design.links.iter().zip(body_masses(design, |_| true));
    json!({
        "format": 1,
        "up": point(design.up),
        "topSpeed": design.top_speed,
        "straight": design.handling.straight,
        "turn": design.handling.turn,
        "steering": design.handling.steering,
        "links": Value::from_iter(links.map(|(link, mass)| describe_link(design, link, mass))),
    })
}

fn describe_link(design: &Design, link: &Link, mut mass: Option<Moments>) -> Value {
    let hulls = link.solids.iter().map(|solid| match &solid.convex {
        Convex::Cylinder(cylinder) => prism(cylinder),
        other => hull(&other.mesh()),
    });
    let mut fields = json!({"name": link.name, "parent": link.parent, "friction": METAL_FRICTION, "hulls": Value::from_iter(hulls), "bands": []});
    let (motor, range) = match &link.mount {
        Mount::Wheel(wheel) => {
            let (hubs, tread) = (driven_hubs(design), tread(link, wheel));
            let offset = tread.axis.point.x - hubs.centre().x;
            fields["side"] = json!(if offset.abs() > 0.05 * hubs.size().x { offset.signum() } else { 0.0 });
            (fields["kind"], fields["hulls"]) = ("wheel".into(), json!([prism(&tread)]));
            (fields["radius"], fields["friction"]) = (wheel.radius.into(), wheel.grip.into());
            mass = mass.map(|mass| wheel.geared(mass, design.mass()));
            (wheel.motor, None)
        }
        Mount::Spinner(spinner) => {
            (fields["kind"], fields["moment"]) = ("spinner".into(), link.mass.about(spinner.axis).into());
            fields["bands"] = spinner.bands.iter().map(prism).collect();
            (spinner.motor, None)
        }
        Mount::Arm(arm) => {
            (fields["kind"], fields["stroke"]) = ("arm".into(), arm.stroke().into());
            (Some(arm.motor), Some(arm.range))
        }
        Mount::FreeHinge(hinge) => (None, Some(hinge.range)),
        Mount::Frame | Mount::Weld | Mount::Turret(_) => (None, None),
    };
    [fields["torque"], fields["speed"]] = motor.map_or([0.0; 2], |it| [it.torque, it.speed]).map(Value::from);
    [fields["min"], fields["max"]] = range.unwrap_or_default().map(|end| end.to_degrees().into());
    if let Some(axis) = link.mount.axis() {
        // An axis is mirrored the other way from a point, so that angles keep their signs.
        (fields["anchor"], fields["axis"]) = (point(axis.point), point(-axis.direction));
    }
    if let Some(mass) = mass {
        let (moments, axes) = principal(mass);
        (fields["mass"], fields["centre"]) = (mass.amount.into(), point(mass.centre));
        fields["inertia"] = json!({"x": moments.x, "y": moments.y, "z": moments.z});
        fields["inertiaRotation"] = json!({"x": axes.x, "y": -axes.y, "z": -axes.z, "w": axes.w});
    }
    fields
}

fn point(DVec3 { x, y, z }: DVec3) -> Value {
    json!({"x": 0.0 - x, "y": y, "z": z})
}

fn prism(cylinder: &Cylinder) -> Value {
    hull(&cylinder.circumscribed_prism(SIDES))
}

fn hull(mesh: &Mesh) -> Value {
    let triangles = mesh.triangles.iter().flat_map(|&[a, b, c]| [a, c, b]);
    json!({"vertices": Value::from_iter(mesh.positions.iter().copied().map(point)), "triangles": Value::from_iter(triangles)})
}
