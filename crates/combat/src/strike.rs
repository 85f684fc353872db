//! What a weapon does to what it touches.
//!
//! A spinner pays for every impulse out of its own energy, and a fifth at least of what it loses is lost for good.

use glam::DVec3;
use pitcrew_geometry::{Axis, Ray};
use pitcrew_numbers::Random;

use crate::design::{Arm, ArmKind, Bite, Mount, Spinner};
use crate::physics::{Contact, LinkId, Owner, Physics};
use crate::robot::{CompositeInertia, Impulse};
use crate::{EventKind, Hit, Robot, Surface, Tuning};

/// The most of a rotor's lost energy that comes out as motion.
const EFFICIENCY: f64 = 0.8;
/// The deepest bite takes no more joules than this for each kilogram of the class's limit, because armour gives way
/// first. So a heavy rotor keeps more of its speed.
const TOUGHNESS: f64 = 80.0;
/// Seconds before a spinner can bite again, after a robot and after the ring, and before a fixed weapon can.
const BITE_REST: f64 = 0.25;
const RING_REST: f64 = 0.06;
const RAM_REST: f64 = 0.35;
/// How deep a tooth goes with no closing speed, and with the flat of the rotor. A full charge gives 1.
const SHALLOWEST: f64 = 0.15;
const GRAZE: f64 = 0.1;
/// A spinner needs this share of its class's tip speed to do its worst, however low its own top speed is.
const KEEN: f64 = 0.5;
/// Under this share of its top speed, a spinner only scrapes the ring.
const SCRAPING: f64 = 1.0 / 3.0;
/// The share of its speed that a full-speed spinner loses on the floor.
const FLOOR_COST: f64 = 0.12;
/// A fixed weapon does its worst at its class's top speed, and nothing under this share of that.
pub(crate) const NUDGE: f64 = 0.15;

// Speeds for a lightweight, in metres a second. They go with the root of the class's scale.
/// The most that one bite gives a robot's centre, and the point that is struck.
const THROW: f64 = 4.0;
const POINT_THROW: f64 = 9.0;
/// Up and back, from a full-speed bite of a bumper.
const BUMPER_RISE: f64 = 2.6;
const BUMPER_RECOIL: f64 = 2.6;
const FLOOR_HOP: f64 = 1.3;

/// The robots, and what it takes to hit them.
pub struct Strikes<'a, 'w> {
    pub robots: &'a mut [Robot],
    pub physics: &'a mut Physics<'w>,
    pub tuning: &'a Tuning,
    pub random: &'a mut Random,
}

/// A weapon's contact with a robot.
pub struct Blow {
    pub weapon: LinkId,
    pub struck: LinkId,
    /// From where it lands, into the victim.
    pub into: Ray,
    /// Of the weapon's full damage.
    pub share: f64,
    /// See [`Hit::strength`].
    pub strength: f64,
}

impl Strikes<'_, '_> {
    /// A weapon strikes once in a step: a robot before the ring, and where it pushed hardest.
    pub fn resolve(&mut self, contacts: &[Contact]) {
        let mut armed: Vec<&Contact> = contacts.iter().filter(|contact| self.is_live(contact)).collect();
        let is_ring = |contact: &Contact| matches!(contact.other, Owner::Ring(_));
        armed.sort_by(|a, b| is_ring(a).cmp(&is_ring(b)).then(b.impulse.total_cmp(&a.impulse)));
        for contact in armed {
            if !self.is_live(contact) {
                continue;
            }
            let design = self.robots[contact.link_id.robot].design().clone();
            match (&design.links[contact.link_id.link].mount, contact.other) {
                (Mount::Spinner(spinner), Owner::Robot(victim)) => self.bite_robot(contact, spinner, victim),
                (Mount::Spinner(_), Owner::Ring(surface)) => self.bite_ring(contact, surface),
                (Mount::Arm(arm), Owner::Robot(victim)) => self.swing(contact, arm, victim),
                (Mount::Frame | Mount::Weld | Mount::FreeHinge(_), Owner::Robot(victim)) => {
                    self.ram(contact, victim)
                }
                _ => {}
            }
        }
    }

    fn is_live(&self, contact: &Contact) -> bool {
        // An earlier strike of this step may have taken the victim's link off.
        let is_gone =
            matches!(contact.other, Owner::Robot(other) if !self.robots[other.robot].is_on(other.link));
        self.robots[contact.link_id.robot].is_armed(contact.link_id.link) && !is_gone
    }

    /// How fast the weapon and its victim were coming together.
    fn closing(&self, contact: &Contact, victim: LinkId) -> f64 {
        let approach = |link_id: LinkId| self.robots[link_id.robot].approach(link_id.link, contact.point);
        (approach(contact.link_id) - approach(victim)).dot(contact.normal)
    }

    fn bite_robot(&mut self, contact: &Contact, spinner: &Spinner, victim: LinkId) {
        let (LinkId { robot, link, .. }, closing) = (contact.link_id, self.closing(contact, victim));
        let attacker = &mut self.robots[robot];
        let (Some(axis), Some(charge)) = (attacker.axis_of(link), attacker.charge_of(link)) else { return };
        let class = &attacker.design().class;
        let pace = class.scale().sqrt();
        // Now and then a tooth catches, however slowly the two came together.
        let (luck, haste) = (self.random.unit().powi(4), (closing / class.top_speed()).clamp(0.0, 1.0));
        let depth = match axis.direction.dot(contact.normal).abs() {
            0.8.. => GRAZE,
            _ => 1.0 - (1.0 - SHALLOWEST) * (1.0 - haste) * (1.0 - luck),
        };
        let tip_speed = attacker.speed_of(link) * spinner.radius;
        let strength = depth * charge.min(tip_speed / (KEEN * class.tip_speed));
        let most = TOUGHNESS * class.limit * depth;
        let (momentum, energy) = attacker.slow_rotor(link, self.tuning.bite_cost * depth, most);
        attacker.rest_weapon(link, BITE_REST);

        let direction = (tangent(axis, contact.point) + contact.normal / 2.0).normalize_or(contact.normal);
        let (own, other) = (attacker.composite(), self.robots[victim.robot].composite());
        let blow = other.impulse_at(contact.point, direction);
        let recoil = through_bearing(&own, axis, contact.point, -direction);
        let ease = 2.0 * other.work(blow)[1].max(own.work(recoil)[1]);
        let bearable = (THROW * own.mass.min(other.mass)).min(POINT_THROW / ease) * pace * strength.sqrt();
        let wanted = (momentum / axis.distance(contact.point).max(spinner.radius / 2.0)).min(bearable);
        let impulse = wanted.min(affordable(&[own.work(recoil), other.work(blow)], energy));
        self.robots[robot].apply_impulse(&own, recoil.scaled(impulse), self.physics);
        self.robots[victim.robot].apply_impulse(&other, blow.scaled(impulse), self.physics);
        self.wound(contact, victim, strength);
    }

    fn bite_ring(&mut self, contact: &Contact, surface: Surface) {
        let (link, at, robot) =
            (contact.link_id.link, contact.point, &mut self.robots[contact.link_id.robot]);
        let (Some(axis), Some(charge)) = (robot.axis_of(link), robot.charge_of(link)) else { return };
        let is_level = contact.normal.y.abs() > 0.7;
        if is_level && !reaches(robot, link, axis, contact) {
            return;
        }
        let strength = ((charge - SCRAPING) / (1.0 - SCRAPING)).min(1.0);
        if strength <= 0.0 {
            return robot.news.push(EventKind::Scrape { link, surface, at });
        }
        let (composite, along) = (robot.composite(), tangent(axis, at));
        let speed = strength * robot.design().class.scale().sqrt() * (1.0 + 0.1 * self.random.signed());
        let (cost, leap, shove) = if is_level {
            let hop = FLOOR_HOP * self.tuning.floor_hop * speed;
            (FLOOR_COST, -contact.normal * hop, -along * hop / 3.0)
        } else {
            // A weak bite hardly throws it, so a robot that presses never gets far enough off to recover.
            let throw = self.tuning.bumper_throw * speed * strength;
            let leap = (DVec3::Y * BUMPER_RISE - contact.normal.with_y(0.0) * BUMPER_RECOIL) * throw;
            // The step that finds a contact may have only begun to stop it.
            let leap = leap - contact.normal * robot.velocity().dot(contact.normal).max(0.0);
            (self.tuning.bumper_cost, leap, -along.with_y(0.0) * throw / 2.0)
        };
        let mut impulse = through_bearing(&composite, axis, at, shove * composite.mass);
        impulse.linear += leap * composite.mass;

        let (_, energy) = robot.slow_rotor(link, cost * strength, f64::INFINITY);
        robot.apply_impulse(
            &composite,
            impulse.scaled(affordable(&[composite.work(impulse)], energy).min(1.0)),
            self.physics,
        );
        robot.rest_weapon(link, RING_REST);
        robot.news.push(EventKind::Bite { link, surface, at, strength });
    }

    fn swing(&mut self, contact: &Contact, arm: &Arm, victim: LinkId) {
        let (link, attacker) = (contact.link_id.link, &self.robots[contact.link_id.robot]);
        let Some(axis) = attacker.axis_of(link) else { return };
        if tangent(axis, contact.point).dot(contact.normal) * arm.stroke().signum() < 0.2 {
            return;
        }
        let strength = if let ArmKind::Flipper { launch_speed } = arm.kind {
            let direction = (attacker.up() + 0.3 * attacker.forward()).normalize();
            self.launch(victim.robot, contact.point, direction, launch_speed * self.tuning.flipper_launch);
            1.0
        } else {
            let full = arm.motor.speed * arm.axis.distance(attacker.design().tip(link, arm.axis));
            (self.closing(contact, victim) / (0.8 * full)).clamp(0.1, 1.0)
        };
        self.robots[contact.link_id.robot].spend_swing(link);
        self.wound(contact, victim, strength);
    }

    /// Brings a robot up to a speed, whatever it weighs, and off its centre so that it tumbles.
    fn launch(&mut self, victim: usize, from: DVec3, direction: DVec3, speed: f64) {
        let victim = &mut self.robots[victim];
        let (composite, missing) =
            (victim.composite(), (speed - victim.velocity().dot(direction)).clamp(0.0, speed));
        let impulse =
            composite.impulse_at(composite.centre.lerp(from, 0.2), direction * missing * composite.mass);
        victim.apply_impulse(&composite, impulse, self.physics);
    }

    fn ram(&mut self, contact: &Contact, victim: LinkId) {
        let full = self.robots[contact.link_id.robot].design().class.top_speed();
        let strength = (self.closing(contact, victim) / full).min(1.0);
        if strength >= NUDGE {
            self.robots[contact.link_id.robot].rest_weapon(contact.link_id.link, RAM_REST);
            self.wound(contact, victim, strength);
        }
    }

    fn wound(&mut self, contact: &Contact, struck: LinkId, strength: f64) {
        let into = Ray { origin: contact.point, direction: contact.normal };
        self.land(Blow { weapon: contact.link_id, struck, into, share: strength, strength });
    }

    pub fn may_hurt(&self, attacker: usize, victim: usize) -> bool {
        self.tuning.friendly_fire || self.robots[attacker].team() != self.robots[victim].team()
    }

    /// With the weapon's own bite.
    pub fn land(&mut self, blow: Blow) {
        if let Some(bite) = self.robots[blow.weapon.robot].design().links[blow.weapon.link].bite {
            self.land_with(bite, blow);
        }
    }

    pub fn land_with(&mut self, bite: Bite, Blow { weapon, struck, into, share, strength }: Blow) {
        let (LinkId { robot: attacker, link: weapon }, at) = (weapon, into.origin);
        let (from, to) = (&self.robots[attacker], &self.robots[struck.robot]);

        let towards = from.pose_of(weapon).matrix3.transpose() * into.direction;
        let odds = odds(from.design().heft / to.design().heft);
        let damage = bite.blow(towards, to.design().hardness) * share * odds * self.tuning.damage;
        if damage <= 0.0 || !self.may_hurt(attacker, struck.robot) {
            return;
        }
        let design_from_world = to.pose_of(struck.link).inverse();
        let place = design_from_world.transform_point3(at);
        let hit = Hit {
            attacker,
            weapon,
            part: to.design().part_at(struck.link, place),
            place,
            direction: design_from_world.transform_vector3(into.direction),
            at,
            damage,
            strength,
            sharpness: bite.piercing / (bite.piercing + bite.concussion),
        };
        let victim = &mut self.robots[struck.robot];
        victim.news.push(EventKind::Hit(hit));
        victim.hurt(struck.link, damage, self.tuning.part_damage, self.physics);
    }
}

/// What multiplies a blow, by the ratio of the attacker's weight to the victim's. The kit's figures are for equals.
///
/// A bigger robot's weapon is worse by the area that it strikes. A smaller one's has less energy, and thicker armour to spend it on.
fn odds(ratio: f64) -> f64 {
    if ratio < 1.0 { ratio * ratio } else { libm::cbrt(ratio * ratio) }
}

/// The way that a right-handed turn moves a point.
fn tangent(axis: Axis, point: DVec3) -> DVec3 {
    axis.direction.cross(point - axis.point).normalize_or_zero()
}

/// What a robot feels of an impulse on its rotor. The part about the axis only slows the rotor.
pub(crate) fn through_bearing(
    composite: &CompositeInertia,
    axis: Axis,
    point: DVec3,
    linear: DVec3,
) -> Impulse {
    let mut impulse = composite.impulse_at(point, linear);
    impulse.angular -= (point - axis.point).cross(linear).project_onto_normalized(axis.direction);
    impulse
}

/// The most that some impulses can be scaled by, for the energy that a rotor lost. See [`CompositeInertia::work`].
pub(crate) fn affordable(works: &[[f64; 2]], energy: f64) -> f64 {
    let [a, b] = [0, 1].map(|term| works.iter().map(|work| work[term]).sum::<f64>());
    if b > 0.0 { ((a * a + 4.0 * b * EFFICIENCY * energy).sqrt() - a) / (2.0 * b) } else { 0.0 }
}

/// Whether the weapon itself would get to a level surface. The bands are bigger than it by the fit's tolerance.
fn reaches(robot: &Robot, link: usize, axis: Axis, contact: &Contact) -> bool {
    let Some(own) = robot.design().links[link].mount.axis() else { return false };
    let lean = axis.direction.cross(contact.normal).length();
    let depth =
        |point| (axis.at(own.along(point)) - contact.point).dot(contact.normal) + own.distance(point) * lean;
    robot.design().vertices_of(link).any(|point| depth(point) > -0.002 * robot.size())
}
