//! A design, with all that can be worked out beforehand, so that each runtime is spared it.

use glam::{DMat3, DQuat, DVec3};
use pitcrew_combat::Design;
use pitcrew_combat::design::{FRAME, Link, Mount, Spinner, Wheel};
use pitcrew_geometry::{Aabb, Axis, Band, Convex, Cylinder, Moments, principal_axes};
use serde_json::{Value, json};

/// What is this near a wheel's radius is its tread.
const TREAD: f64 = 0.97;

/// For a runtime whose wheels are rays, and so are no bodies.
pub(super) fn of(design: &Design) -> Value {
    let (class, size, stance) = (&design.class, design.bounds().size(), design.standing([0.0; 2], 0.0));
    let (mut fields, hubs) = (design.to_json(), driven_hubs(design));
    fields["usual"] = json!({
        "scale": class.scale(),
        "limit": class.limit,
        "top_speed": class.top_speed(),
        "tip_speed": class.tip_speed,
        "arena": class.arena(),
    });
    let has = |is_it: fn(&Mount) -> bool| design.links.iter().any(|link| is_it(&link.mount));
    fields["can_self_right"] = (has(|it| matches!(it, Mount::Wheel(Wheel { motor: Some(_), .. })))
        && has(|it| {
            matches!(it, Mount::Spinner(Spinner { motor: Some(_), .. }) | Mount::Arm(_) | Mount::Turret(_))
        }))
    .into();
    fields["size"] = size.x.max(size.z).into();
    fields["stance"] = json!({"position": stance.translation, "rotation": DQuat::from_mat3(&stance.matrix3)});
    fields["inertia"] = inertia(design.links.iter().map(|link| link.mass).sum());
    (fields["middle"], fields["half_track"]) = (json!(hubs.centre()), (hubs.size().x / 2.0).into());
    let masses = body_masses(design, |mount| !matches!(mount, Mount::Wheel(_)));
    for (index, (link, mass)) in design.links.iter().zip(masses).enumerate() {
        fields["links"][index]["inertia"] = mass.map(inertia).into();
        let mount = &mut fields["links"][index]["mount"];
        match &link.mount {
            Mount::Wheel(wheel) => mount["tread"] = json!(tread(link, wheel)),
            Mount::Spinner(spinner) => mount["moment"] = link.mass.about(spinner.axis).into(),
            Mount::Arm(arm) => {
                (mount["stroke"], mount["tip"]) = (arm.stroke().into(), json!(design.tip(index, arm.axis)))
            }
            _ => {}
        }
    }
    fields
}

/// With none, it is the origin.
pub(super) fn driven_hubs(design: &Design) -> Aabb {
    let driven =
        design.links.iter().filter(|link| matches!(link.mount, Mount::Wheel(Wheel { motor: Some(_), .. })));
    let hubs = Vec::from_iter(driven.map(|link| link.mass.centre));
    Aabb::of(if hubs.is_empty() { vec![DVec3::ZERO] } else { hubs })
}

/// For each link that turns and `is_body`, its mass with all that is fixed to it. The frame is always one.
pub(super) fn body_masses(design: &Design, is_body: fn(&Mount) -> bool) -> Vec<Option<Moments>> {
    let mut masses = Vec::from_iter(design.links.iter().map(|link| match &link.mount {
        Mount::Spinner(spinner) => Some(averaged(link.mass, spinner.axis)),
        _ => Some(link.mass),
    }));
    for (index, link) in design.links.iter().enumerate().rev() {
        if index != FRAME && (link.mount.is_rigid() || !is_body(&link.mount)) {
            masses[link.parent] =
                Some([masses[index].take(), masses[link.parent]].into_iter().flatten().sum());
        }
    }
    masses
}

/// Over a turn, so that a rotor has one mass in both its stages.
fn averaged(mass: Moments, axis: Axis) -> Moments {
    let (centre, direction) = (axis.at(axis.along(mass.centre)), axis.direction);
    let across =
        axis.spokes(4).map(|direction| mass.about(Axis { point: centre, direction })).sum::<f64>() / 4.0;
    let along = DMat3::from_cols(direction * direction.x, direction * direction.y, direction * direction.z);
    Moments::of_inertia(mass.amount, centre, (DMat3::IDENTITY - along) * across + along * mass.about(axis))
}

pub(super) fn tread(link: &Link, Wheel { axis, radius, .. }: &Wheel) -> Cylinder {
    let mut points = Vec::from_iter(link.solids.iter().flat_map(|solid| solid.convex.mesh().positions));
    points.retain(|&point| axis.distance(point) >= TREAD * radius);
    points.extend(points.is_empty().then_some(link.mass.centre));
    let rims = link
        .solids
        .iter()
        .filter_map(|solid| if let Convex::Cylinder(it) = solid.convex { Some(it.radius) } else { None });
    let cylinder = Band { radius: rims.fold(*radius, f64::max), ..Band::of(&points, *axis) }.cylinder(*axis);
    Cylinder { half_height: cylinder.half_height.max(0.02 * radius), ..cylinder }
}

/// The principal moments and their axes. None is under a thousandth of the largest, since no solver can hold such a needle.
pub(super) fn principal(mass: Moments) -> (DVec3, DQuat) {
    let (moments, axes) = principal_axes(mass.inertia());
    (moments.max(DVec3::splat(1e-3 * moments.max_element())), DQuat::from_mat3(&axes).normalize())
}

fn inertia(mass: Moments) -> Value {
    let ((moments, axes), tensor) = (principal(mass), mass.inertia());
    let diagonal = [0, 1, 2].map(|axis| tensor.col(axis)[axis].max(moments.min_element()));
    json!({"mass": mass.amount, "centre": mass.centre, "moments": moments, "axes": axes, "diagonal": diagonal})
}
