//! A design from a rigged CAD robot. Its class gives whatever its robot file does not.

use std::collections::HashMap;
use std::f64::consts::TAU;

use glam::DVec3;
use pitcrew_colliders::{Body, Drive, HingeAction, Hitboxes, Joint, Role, Shape};
use pitcrew_geometry::{Axis, Convex, Cylinder, Mesh, Moments};
use serde::{Deserialize, Serialize};

use super::hinge::{likely_action, rising_range};
use super::solid::{as_hull, hull};
use super::{
    Arm, ArmKind, Bite, Class, Design, DesignError, DesignPart, FRAME, Face, FreeHinge, Handling, Link,
    LinkShape, Motor, Mount, Spinner, Wheel,
};
use crate::GRAVITY;
use crate::trial::share_on_wheels;

/// That of the kit's aluminium.
const HARDNESS: f64 = 60.0;
// A link's hit points, as shares of the robot's.
const WHEEL_HEALTH: f64 = 0.06;
const WEAPON_HEALTH: f64 = 0.15;
const WEDGE_HEALTH: f64 = 0.08;
/// The nose is this share of a robot's length or width. A wedge's is no more than twice as high.
const NOSE: f64 = 0.03;
/// A tyre collides this far outside its hitbox, in metres. Builders draw forks level with the tyres, and rigid ones would
/// then bear any share of the weight, or none.
const TREAD: f64 = 0.0003;
/// The most times its class's grip that a lightly loaded tyre is given.
const MOST_BOOST: f64 = 3.0;

/// A robot that has this share of its class's limit, or more, hits as hard as any in the class.
const FULL_WEIGHT: f64 = 0.8;
// For a lightweight, in radians and metres a second. They go with the root of the class's scale.
const ARM_SPEED: f64 = 12.0;
const LIFTER_SPEED: f64 = 2.0;
const LAUNCH_SPEED: f64 = 4.0;

const SPINNER: Bite = Bite { piercing: 0.45, concussion: 0.6, face: None };
const HAMMER: Bite = Bite { piercing: 0.3, concussion: 0.7, face: None };
const FLIPPER: Bite = Bite { piercing: 0.0, concussion: 0.3, face: None };
const WEDGE: Bite = Bite {
    piercing: 0.1,
    concussion: 0.15,
    face: Some(Face { direction: DVec3::Z, cone: 75.0, floor: 0.1 }),
};

/// What a fight needs of a CAD part's own surface, beside its hitboxes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CadPart {
    id: String,
    /// The vertices of its convex hull.
    hull: Vec<DVec3>,
    volume: Moments,
}

impl CadPart {
    pub fn new(id: &str, mesh: &Mesh) -> Self {
        Self {
            id: id.to_owned(),
            hull: hull(mesh.positions.iter().copied()).positions,
            volume: Moments::of_mesh(mesh),
        }
    }
}

/// What a design took that its set did not state.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Guesses {
    /// Those from its class, in words.
    pub figures: Vec<String>,
    /// By the name of the body.
    pub actions: Vec<(String, HingeAction)>,
}

impl Design {
    /// From a hitbox set alone. Its class gives any figure that it lacks. Each body is one part, so a wedge cannot come off.
    pub fn of_hitboxes(set: &Hitboxes, class: &Class) -> Result<Self, DesignError> {
        let (mut set, mut parts) = (set.clone(), Vec::new());
        for body in &mut set.bodies {
            let own = vec![body.name.clone()];
            body.shapes.iter_mut().for_each(|shape| shape.parts = own.clone());
            body.wedges = if body.wedges.is_empty() { Vec::new() } else { own.clone() };
            body.parts = own;
            let mesh = Mesh::from_iter(body.shapes.iter().map(|shape| shape.hull.to_mesh()));
            if !(body.mass > 0.0 && body.moments().inertia().determinant() > 0.0) {
                return Err(DesignError::NoMass(body.name.clone()));
            }
            parts.extend(
                (!mesh.positions.is_empty())
                    .then(|| CadPart { volume: Moments::NONE, ..CadPart::new(&body.name, &mesh) }),
            );
        }
        let title = set.rig.as_ref().and_then(|rig| rig.title.as_deref());
        if parts.is_empty() {
            return Err(DesignError::Empty);
        }
        Ok(Self::of_cad(title.unwrap_or_default(), &set, &parts, class).0)
    }

    /// Its parts are these, in order.
    pub fn of_cad(name: &str, set: &Hitboxes, parts: &[CadPart], class: &Class) -> (Self, Guesses) {
        let rig = set.rig.as_ref();
        let drive = rig.map(|rig| rig.drive).unwrap_or_default();
        let mut defaults = Defaults { class, mass: set.mass, drive, taken: Guesses::default() };
        let part =
            |part: &CadPart| DesignPart { name: part.id.clone(), link: FRAME, vertices: part.hull.clone() };
        let wheels =
            set.bodies.iter().filter(|body| body.role == Role::Wheel).filter_map(|body| body.joint.as_ref());
        let slowest_rim = wheels.filter_map(|joint| Some(joint.speed? * joint.radius)).reduce(f64::min);
        let usual = Handling::default();
        let mut design = Self {
            name: name.to_owned(),
            class: class.clone(),
            heft: (set.mass / FULL_WEIGHT).min(class.limit).max(set.mass),
            top_speed: defaults.or(drive.top_speed.or(slowest_rim), class.top_speed(), |speed| {
                format!("top speed {speed:.1} m/s")
            }),
            hit_points: defaults
                .or(rig.and_then(|rig| rig.health), class.health, |health| format!("health {health}")),
            hardness: HARDNESS,
            handling: Handling {
                straight: drive.straight.unwrap_or(usual.straight),
                turn: drive.turn.unwrap_or(usual.turn),
                steering: drive.steering.unwrap_or(usual.steering),
            },
            up: rig.and_then(|rig| rig.poses.first()).map_or(DVec3::Y, |pose| pose.up.into()),
            has_seams: set.has_seams,
            parts: parts.iter().map(part).collect(),
            links: Vec::new(),
        };
        design.add_bodies(set, &mut defaults);
        if drive.grip.is_none() {
            design.make_up_for_skids(&mut defaults);
        }
        design.part_wedges(parts, &set.bodies[FRAME]);
        (design, defaults.taken)
    }

    /// Gives the set that it was made of every figure that it has. The same design then comes of that, with no guess.
    pub fn complete(&self, set: &mut Hitboxes) {
        let (rig, Handling { straight, turn, steering }) = (set.rig.get_or_insert_default(), self.handling);
        (rig.class, rig.health) = (Some(self.class.id.clone()), Some(self.hit_points));
        let [top_speed, straight, turn, steering] = [self.top_speed, straight, turn, steering].map(Some);
        rig.drive = Drive { top_speed, straight, turn, steering, ..rig.drive };
        for link in &self.links {
            let body = set.bodies.iter_mut().find(|body| body.name == link.name);
            let Some(joint) = body.and_then(|body| body.joint.as_mut()) else { continue };
            let motor = match link.mount {
                Mount::Wheel(Wheel { grip, motor, .. }) => {
                    rig.drive.grip = Some(grip);
                    rig.drive.torque = rig.drive.torque.or(motor.map(|motor| motor.torque));
                    motor
                }
                Mount::Spinner(Spinner { motor, .. }) => motor,
                Mount::Arm(Arm { range, motor, kind, .. }) => {
                    joint.range = Some(range);
                    (joint.action, joint.launch_speed) = match kind {
                        ArmKind::Flipper { launch_speed } => (Some(HingeAction::Flipper), Some(launch_speed)),
                        ArmKind::Lifter => (Some(HingeAction::Lifter), None),
                        ArmKind::Hammer => (Some(HingeAction::Hammer), None),
                    };
                    Some(motor)
                }
                Mount::FreeHinge(FreeHinge { range, .. }) => {
                    (joint.action, joint.range) = (Some(HingeAction::Passive), Some(range));
                    None
                }
                Mount::Frame | Mount::Weld | Mount::Turret(_) => continue,
            };
            (joint.torque, joint.speed) = motor.map(|motor| (motor.torque, motor.speed)).unzip();
        }
    }

    fn add_bodies(&mut self, set: &Hitboxes, defaults: &mut Defaults) {
        let index_of: HashMap<String, usize> =
            self.parts.iter().map(|part| part.name.clone()).zip(0..).collect();
        let indices = |ids: &[String]| {
            ids.iter().filter_map(|id| index_of.get(id.as_str()).copied()).collect::<Vec<_>>()
        };
        let heavier = defaults.mass / set.bodies.iter().map(|body| body.mass).sum::<f64>();
        let wheels = set.bodies.iter().filter(|body| body.role == Role::Wheel).count();

        let mut order: Vec<usize> = (0..set.bodies.len()).collect();
        order.sort_by_key(|&body| {
            std::iter::successors(Some(body), |&body| set.parent_of(&set.bodies[body])).count()
        });
        for (link, body) in order.iter().map(|&body| &set.bodies[body]).enumerate() {
            indices(&body.parts).into_iter().for_each(|part| self.parts[part].link = link);
            let mass = body.moments().scaled(heavier);
            let (mount, health, bite) = match (&body.joint, body.role) {
                (None, _) => (Mount::Frame, f64::INFINITY, None),
                (Some(joint), Role::Wheel) => {
                    (Mount::Wheel(defaults.wheel(joint, self.top_speed, wheels)), WHEEL_HEALTH, None)
                }
                (Some(joint), Role::Weapon) => {
                    (Mount::Spinner(defaults.spinner(joint, mass)), WEAPON_HEALTH, Some(SPINNER))
                }
                (Some(joint), _) => {
                    let action = joint.action.unwrap_or_else(|| {
                        let action = likely_action(self, link, body, joint);
                        defaults.taken.actions.push((body.name.clone(), action));
                        action
                    });
                    let (mount, bite) = defaults.hinge(joint, action, self.tip(link, joint.axis.into()));
                    (mount, WEAPON_HEALTH, bite)
                }
            };
            let convex = |shape: &Shape| match (shape.convex(), &mount) {
                (Convex::Cylinder(it), Mount::Wheel(_)) => {
                    Convex::Cylinder(Cylinder { radius: it.radius + TREAD, ..it })
                }
                (other, _) => as_hull(other),
            };
            let solids = body
                .shapes
                .iter()
                .map(|shape| LinkShape { parts: indices(&shape.parts), convex: convex(shape) })
                .collect();
            self.links.push(Link {
                name: body.name.clone(),
                lifts: matches!(mount, Mount::FreeHinge(_) | Mount::Arm(Arm { kind: ArmKind::Lifter, .. })),
                parent: order.iter().position(|&other| Some(other) == set.parent_of(body)).unwrap_or(FRAME),
                mount,
                mass,
                solids,
                hit_points: health * self.hit_points,
                bite,
            });
        }
    }

    /// The class's grip is for the robot as a whole. Tyres that bear only part of its weight get more, as a builder
    /// would give them with magnets.
    fn make_up_for_skids(&mut self, defaults: &mut Defaults) {
        let boost = share_on_wheels(self).map_or(1.0, |share| share.clamp(1.0 / MOST_BOOST, 1.0).recip());
        // It is rounded, so that writing what the warning says changes nothing.
        let grip = ((100.0 * boost * self.class.grip).round() / 100.0).max(0.01);
        for link in &mut self.links {
            if let Mount::Wheel(wheel) = &mut link.mount {
                wheel.grip = defaults.or(None, grip, |grip| format!("grip {grip}"));
            }
        }
    }

    /// Gives each wedge that has solids of its own a link of its own, as dense as the frame. The frame is the wedge
    /// if it keeps one, or if it is shaped as one and has nothing else to fight with.
    fn part_wedges(&mut self, parts: &[CadPart], body: &Body) {
        let density = self.links[FRAME].mass.amount / body.volume;
        for (index, CadPart { volume, .. }) in parts.iter().enumerate() {
            let (part, frame) = (&mut self.parts[index], &self.links[FRAME]);
            let is_own = |solid: &LinkShape| solid.parts == [index];
            if !body.wedges.contains(&part.name) || !frame.solids.iter().any(is_own) {
                continue;
            }
            let mass = volume.scaled(density);
            if !(mass.amount > 0.0 && mass.amount < frame.mass.amount / 2.0) {
                continue;
            }
            part.link = self.links.len();
            let frame = &mut self.links[FRAME];
            frame.mass = [frame.mass, mass.scaled(-1.0)].into_iter().sum();
            let solids = frame.solids.extract_if(.., |solid| is_own(solid)).collect();
            self.links.push(Link {
                name: part.name.clone(),
                parent: FRAME,
                mount: Mount::Weld,
                mass,
                solids,
                hit_points: WEDGE_HEALTH * self.hit_points,
                bite: Some(WEDGE),
                lifts: true,
            });
        }
        let keeps_one = self.parts.iter().any(|part| part.link == FRAME && body.wedges.contains(&part.name));
        let is_unarmed = self.links.iter().all(|link| link.bite.is_none() && !link.lifts);
        if keeps_one || (is_unarmed && self.has_low_nose()) {
            (self.links[FRAME].bite, self.links[FRAME].lifts) = (Some(WEDGE), true);
        }
    }

    fn has_low_nose(&self) -> bool {
        let bounds = self.bounds();
        let margin = NOSE * bounds.size().x.max(bounds.size().z);
        self.vertices()
            .filter(|vertex| vertex.z > bounds.max.z - margin)
            .all(|vertex| vertex.y < bounds.min.y + 2.0 * margin)
    }
}

/// Fills in figures from the class, and keeps a list of them to tell of.
struct Defaults<'a> {
    class: &'a Class,
    mass: f64,
    drive: Drive,
    taken: Guesses,
}

impl Defaults<'_> {
    fn or(&mut self, stated: Option<f64>, usual: f64, told: impl Fn(f64) -> String) -> f64 {
        if stated.is_none() && !self.taken.figures.contains(&told(usual)) {
            self.taken.figures.push(told(usual));
        }
        stated.unwrap_or(usual)
    }

    fn wheel(&mut self, joint: &Joint, top_speed: f64, wheels: usize) -> Wheel {
        let usual = self.class.push * self.mass * GRAVITY * joint.radius / wheels as f64;
        let torque = self
            .or(joint.torque.or(self.drive.torque), usual, |torque| format!("wheel torque {torque:.3} N m"));
        Wheel {
            axis: Wheel::leftward(joint.axis.into()),
            radius: joint.radius,
            grip: self.drive.grip.unwrap_or(self.class.grip),
            motor: Some(Motor { torque, speed: top_speed / joint.radius }),
        }
    }

    fn spinner(&mut self, joint: &Joint, mass: Moments) -> Spinner {
        let axis = Axis::from(joint.axis);
        let usual = self.class.tip_speed / joint.radius;
        let speed =
            self.or(joint.speed, usual, |speed| format!("weapon speed {:.0} rpm", speed * 60.0 / TAU));
        let inertia = mass.about(axis);
        let usual = inertia * speed / self.class.spin_up;
        let torque =
            self.or(joint.torque, usual, |torque| format!("spin-up {:.1} s", inertia * speed / torque));
        Spinner {
            axis: Spinner::striking(axis),
            radius: joint.radius,
            bands: joint.bands.iter().map(|band| band.cylinder(axis)).collect(),
            motor: Some(Motor { torque, speed }),
        }
    }

    fn hinge(&mut self, joint: &Joint, action: HingeAction, tip: DVec3) -> (Mount, Option<Bite>) {
        let (axis, pace) = (Axis::from(joint.axis), self.class.scale().sqrt());
        let whole = Arm::range_of(joint.range.unwrap_or_default());
        let rising = rising_range(joint, tip).unwrap_or(whole);
        let (kind, range, speed, bite) = match action {
            HingeAction::Passive => return (Mount::FreeHinge(FreeHinge { axis, range: whole }), Some(WEDGE)),
            HingeAction::Flipper => {
                let launch_speed = self.or(joint.launch_speed, LAUNCH_SPEED * pace, |speed| {
                    format!("launch speed {speed:.1} m/s")
                });
                (ArmKind::Flipper { launch_speed }, rising, ARM_SPEED, Some(FLIPPER))
            }
            HingeAction::Lifter => (ArmKind::Lifter, rising, LIFTER_SPEED, None),
            _ => (ArmKind::Hammer, whole, ARM_SPEED, Some(HAMMER)),
        };
        let usual = 2.5 * self.mass * GRAVITY * joint.radius;
        let motor = Motor {
            torque: self.or(joint.torque, usual, |torque| format!("hinge torque {torque:.2} N m")),
            speed: self
                .or(joint.speed, speed / pace, |speed| format!("hinge speed {:.0} rpm", speed * 60.0 / TAU)),
        };
        (Mount::Arm(Arm { axis, range, motor, kind }), bite)
    }
}
