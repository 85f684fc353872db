//! A design from a kit bot.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec3, Vec3Swizzles};
use pitcrew_geometry::{Axis, Convex, Cylinder, Moments};
use pitcrew_kit::{Bite, Chassis, Face, Kind, Layout};

use super::forms::polyhedron;
use super::{
    Arm, ArmKind, Design, DesignPart, FRAME, Link, LinkShape, Motor, Mount, Spinner, Turret, Wheel, forms,
};

/// Its parts are the layout's, in order, and then the chassis. One that hangs from nothing has no vertices.
pub fn of_kit(layout: &Layout) -> Design {
    let (stats, chassis) = (layout.stats(), &layout.bot.chassis);
    let shell = |convex| LinkShape { parts: vec![layout.parts.len()], convex };
    let part = |name: &str, vertices| DesignPart { name: name.to_owned(), link: FRAME, vertices };
    let mut design = Design {
        name: layout.bot.name.clone(),
        class: layout.class.clone(),
        heft: layout.class.limit,
        hit_points: stats.hit_points,
        hardness: layout.armour.hardness,
        has_seams: false,
        handling: layout.bot.drive,
        top_speed: stats.top_speed,
        up: layout.ground().map_or(DVec3::Y, |ground| ground.up),
        parts: (0..layout.parts.len())
            .map(|index| part(&unique_name(layout, index), Vec::new()))
            .chain([part("chassis", chassis.skin().positions)])
            .collect(),
        links: vec![Link {
            name: "frame".to_owned(),
            parent: FRAME,
            mount: Mount::Frame,
            mass: layout.shell(),
            solids: forms::of_chassis(chassis).into_iter().map(shell).collect(),
            hit_points: f64::INFINITY,
            bite: None,
            lifts: false,
        }],
    };
    let mut order: Vec<usize> = (0..layout.parts.len()).collect();
    order.sort_by_cached_key(|&index| layout.chain(index).count());
    for index in order {
        add_part(&mut design, layout, index);
    }
    design
}

/// The part that it is on must have been added.
fn add_part(design: &mut Design, layout: &Layout, index: usize) {
    let placed = &layout.parts[index];
    let Some(pose) = placed.pose else { return };
    let design_from_part = pose.matrix();

    let mut link = placed.parent.map_or(FRAME, |parent| design.parts[parent].link);
    // Whatever is on a wheel, a spinner or a turret is one with it.
    let is_carried =
        matches!(design.links[link].mount, Mount::Wheel(_) | Mount::Spinner(_) | Mount::Turret(_));
    if let Some(mount) = mount(layout, index, design_from_part).filter(|_| !is_carried) {
        let turned = |face: Face| Face { direction: pose.rotation * face.direction, ..face };
        design.links.push(Link {
            name: design.parts[index].name.clone(),
            parent: link,
            mount,
            mass: Moments::NONE,
            solids: Vec::new(),
            hit_points: placed.part.hit_points * layout.armour.health,
            bite: placed.part.bite().map(|bite| Bite { face: bite.face.map(turned), ..bite }),
            lifts: false,
        });
        link = design.links.len() - 1;
    }

    let convexes: Vec<Convex> =
        forms::of_part(&placed.part).iter().map(|convex| convex.transformed(design_from_part)).collect();
    // The mass fills the collider, as it does in the kit's own figures.
    let moments =
        Moments::of_mesh(&polyhedron(&forms::plain(placed.part.collider))).transformed(design_from_part);
    let vertices: Vec<DVec3> = convexes.iter().flat_map(|convex| polyhedron(convex).positions).collect();
    let owner = &mut design.links[link];
    owner.mass = [owner.mass, moments.scaled(placed.part.mass / moments.amount)].into_iter().sum();
    if link != FRAME || !vertices.iter().all(|&point| is_inside(&layout.bot.chassis, point)) {
        owner.solids.extend(convexes.into_iter().map(|convex| LinkShape { parts: vec![index], convex }));
    }
    (design.parts[index].link, design.parts[index].vertices) = (link, vertices);
}

/// Parts that share a name are numbered in the order of the file.
fn unique_name(layout: &Layout, index: usize) -> String {
    let name = layout.name(index);
    let namesakes = |before: usize| (0..before).filter(|&other| layout.name(other) == name).count();
    if namesakes(layout.parts.len()) > 1 {
        format!("{name} {}", namesakes(index) + 1)
    } else {
        name.to_owned()
    }
}

fn is_inside(chassis: &Chassis, point: DVec3) -> bool {
    (0.0..=chassis.height).contains(&point.y) && chassis.footprint.contains(point.xz())
}

/// `None` for a part that only rides on another.
fn mount(layout: &Layout, index: usize, design_from_part: DAffine3) -> Option<Mount> {
    let part = &layout.parts[index].part;
    let band = forms::band(part.collider);
    let (axis, radius) = (band.axis.transformed(design_from_part), band.radius);
    Some(match part.kind {
        Kind::Wheel { grip } => {
            Mount::Wheel(Wheel { axis: Wheel::leftward(axis), radius, grip, motor: motor(layout, index) })
        }
        Kind::Spinner(_) => Mount::Spinner(Spinner {
            axis: Spinner::striking(axis),
            radius,
            bands: vec![Cylinder { axis, ..band }],
            motor: motor(layout, index),
        }),
        Kind::Fixed { .. } => Mount::Weld,
        Kind::Actuated(_) if layout.volts() == 0.0 => Mount::Weld,
        Kind::Actuated(actuator) => {
            let hinge = Axis { point: actuator.hinge.point.0, direction: actuator.hinge.direction.0 };

            Mount::Arm(Arm {
                axis: hinge.transformed(design_from_part),
                range: Arm::range_of([0.0, actuator.stroke.to_radians()]),
                motor: Motor { torque: actuator.torque, speed: actuator.speed.to_radians() },
                kind: match actuator.launch_speed {
                    launch_speed if launch_speed > 0.0 => ArmKind::Flipper { launch_speed },
                    _ => ArmKind::Hammer,
                },
            })
        }
        Kind::Ranged(gun) if layout.volts() > 0.0 => {
            Mount::Turret(Turret { axis, barrel: design_from_part.transform_vector3(DVec3::Z * radius), gun })
        }
        _ => return None,
    })
}

/// A part's share of the motor that turns it. With no battery there is none.
fn motor(layout: &Layout, index: usize) -> Option<Motor> {
    let motor = layout.drive_of(index).filter(|motor| motor.rpm > 0.0)?;
    let source =
        |part: usize| layout.chain(part).find(|&carrier| layout.parts[carrier].part.motor().is_some());
    let sharing = (0..layout.parts.len())
        .filter(|&other| layout.drive_of(other).is_some() && source(other) == source(index))
        .count();
    Some(Motor { torque: motor.torque / sharing as f64, speed: motor.rpm * TAU / 60.0 })
}
