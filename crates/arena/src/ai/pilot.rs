//! Drives a course. It sees what a driver would, and has the same controls.

use glam::{DVec2, DVec3, Vec3Swizzles};
use pitcrew_base::Random;
use pitcrew_kit::Feel;

use crate::design::{Arm, ArmKind, Design, Mount};
use crate::{Condition, Controls, Robot, STEP};

/// It steers for where its nose will point this many seconds on, so that it does not overshoot.
const LEAD: f64 = 0.12;
/// It gives no throttle with its foe this far off its nose, in radians.
const FACING: f64 = 1.2;
/// It backs off after this many seconds of pressing or circling a foe, or of getting nowhere.
const PRESS: f64 = 1.5;
const STUCK: f64 = 0.8;
/// And after this many of grinding with a spinner that needs room to get up to speed.
const GRIND: f64 = 0.1;
/// It creeps until its spinner has this share of its speed.
const READY: f64 = 0.5;
/// It drives no faster than this many times its class's top speed.
const HASTE: f64 = 1.2;
/// Between obstacles it turns on the spot until it is this near its way, in radians.
const CAREFUL: f64 = 0.7;
/// It slows for a corner at this rate, in m/s², down to this share of its class's top speed.
const BRAKING: f64 = 3.0;
const CORNERING: f64 = 0.12;
/// Standing still, it turns to face a foe that is further off its nose than this, in radians.
const SQUARE: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    /// At its foe, to strike it.
    Charge,
    /// To an x and a z.
    Via(DVec2),
    Halt,
    /// In reverse, facing its foe.
    BackAway,
}

pub struct Pilot {
    random: Random,
    /// For each arm, where in the design its blow lands.
    targets: Vec<DVec3>,
    /// How far to one side of its foe it aims, as a share of the gap between them.
    flank: Whim,
    /// Its steering while it backs off.
    retreat: Whim,
    /// From 0 to 1, when it backs off.
    frustration: f64,
}

/// Something that it does for a while.
#[derive(Default)]
struct Whim {
    amount: f64,
    /// How many are left.
    seconds: f64,
}

impl Pilot {
    /// Each seed has whims of its own.
    pub fn new(design: &Design, seed: u64) -> Self {
        let targets = design.links.iter().enumerate().filter_map(|(index, link)| match &link.mount {
            Mount::Arm(arm) => Some(target(design, index, arm)),
            _ => None,
        });
        Self {
            random: Random::new([seed]),
            targets: targets.collect(),
            flank: Whim::default(),
            retreat: Whim::default(),
            frustration: 0.0,
        }
    }

    /// Call it once for each step.
    pub fn controls(&mut self, course: Course, robot: &Robot, foe: Option<&Robot>, feel: &Feel) -> Controls {
        self.change_mind();
        let towards = foe.map_or(robot.forward(), |foe| foe.position() - robot.position()).with_y(0.0);
        let is_in_cone = bearing(robot, towards).abs() < feel.firing_cone.to_radians();
        let steer = |off_nose: f64| {
            ((off_nose + LEAD * robot.spin().y) / feel.full_lock.to_radians()).clamp(-1.0, 1.0)
        };
        let facing = |off_nose: f64, widest: f64| (1.0 - (off_nose / widest).powi(2)).max(0.0);

        let (throttle, steer) = match (course, foe) {
            _ if self.retreat.seconds > 0.0 => (-1.0, self.retreat.amount),
            (Course::Charge, _) if robot.is_lifting() => (1.0, 0.0),
            (Course::Charge, Some(foe)) => {
                let aside = towards.normalize_or_zero().cross(DVec3::Y)
                    * self.flank.amount
                    * (towards.length() - 0.7 * foe.size()).max(0.0);
                let (off_nose, pace) =
                    (bearing(robot, towards + aside), if is_spinning_up(robot) { 0.4 } else { 1.0 });
                (pace * facing(off_nose, FACING), steer(off_nose))
            }
            (Course::Via(point), _) => {
                let (way, design) = (point - robot.place(), robot.design());
                let (off_nose, top) = (bearing(robot, way.extend(0.0).xzy()), design.class.top_speed());
                let speed = ((CORNERING * top).powi(2) + 2.0 * BRAKING * way.length()).sqrt();
                (
                    (speed / design.top_speed.min(HASTE * top)).min(1.0) * facing(off_nose, CAREFUL),
                    steer(off_nose),
                )
            }
            (Course::BackAway, _) => {
                (-0.8 * facing(bearing(robot, towards), FACING), steer(bearing(robot, towards)))
            }
            _ if bearing(robot, towards).abs() > SQUARE => (0.0, steer(bearing(robot, towards))),
            _ => (0.0, 0.0),
        };
        let is_near = |foe: &Robot| towards.length() < 0.6 * (robot.size() + foe.size());
        match course {
            Course::Halt => self.frustration = 0.0,
            _ => self.fret(robot, course == Course::Charge && foe.is_some_and(is_near)),
        }
        // The quickest bots are quicker than their arena has room for.
        let restraint = (robot.design().class.top_speed() * HASTE / robot.design().top_speed).min(1.0);
        Controls {
            throttle: throttle * restraint,
            // A hard turn lifts one side of a vertical spinner, and would tip it over.
            steer: steer * restraint * ((robot.up().y.abs() - 0.9) / 0.08).clamp(0.3, 1.0),
            spin: 1.0,
            fire: foe.filter(|_| is_in_cone).is_some_and(|foe| {
                self.targets.iter().any(|&target| is_over(foe, robot.pose().transform_point3(target)))
            }),
            shoot: true,
            self_right: robot.can_self_right(),
        }
    }

    fn change_mind(&mut self) {
        self.retreat.seconds -= STEP;
        self.flank.seconds -= STEP;
        if self.flank.seconds <= 0.0 {
            self.flank = Whim { amount: 0.6 * self.random.signed(), seconds: 0.5 + self.random.unit() };
        }
    }

    /// Backs off when it has pressed for long enough, or is stuck. It goes on while it is carrying its foe somewhere.
    fn fret(&mut self, robot: &Robot, is_near: bool) {
        let is_still =
            robot.velocity().length() < 0.08 * robot.design().top_speed && robot.spin().length() < 0.5;
        self.frustration = match (is_near || robot.is_touching_foe(), is_still) {
            _ if self.retreat.seconds > 0.0 => 0.0,
            (_, false) if robot.is_lifting() => self.frustration,
            (true, _) if robot.is_touching_foe() && is_spinning_up(robot) => self.frustration + STEP / GRIND,
            (true, _) => self.frustration + STEP / PRESS,
            (false, true) => self.frustration + STEP / STUCK,
            (false, false) => (self.frustration - STEP / PRESS).max(0.0),
        };
        if self.frustration >= 1.0 {
            self.retreat =
                Whim { amount: 0.4 * self.random.signed(), seconds: 0.5 + 0.5 * self.random.unit() };
        }
    }
}

/// How far to the right of a robot's nose a direction is, seen from above, in radians.
fn bearing(robot: &Robot, direction: DVec3) -> f64 {
    let nose = robot.forward().with_y(0.0);
    libm::atan2(nose.cross(DVec3::Y).dot(direction), nose.dot(direction))
}

fn is_spinning_up(robot: &Robot) -> bool {
    let working =
        (0..robot.design().links.len()).filter(|&link| robot.condition_of(link) == Condition::Working);
    working.filter_map(|link| robot.charge_of(link)).any(|charge| charge < READY)
}

/// A flipper or a lifter strikes from under its lip, and a hammer where its head comes down.
fn target(design: &Design, link: usize, arm: &Arm) -> DVec3 {
    let tip = design.tip(link, arm.axis);
    let tip =
        tip + arm.axis.direction * (arm.axis.along(design.links[link].mass.centre) - arm.axis.along(tip));
    if arm.kind != ArmKind::Hammer {
        tip.lerp(arm.axis.at(arm.axis.along(tip)), 0.15)
    } else {
        arm.axis.rotation(arm.stroke()).transform_point3(tip.lerp(arm.axis.at(arm.axis.along(tip)), 0.1))
    }
}

/// Whether a point is in a robot's box, seen from above the robot.
fn is_over(robot: &Robot, point: DVec3) -> bool {
    let (bounds, own) =
        (robot.bounds(), robot.pose().inverse().transform_point3(point.with_y(robot.position().y)));
    own.xz().cmpge(bounds.min.xz()).all()
        && own.xz().cmple(bounds.max.xz()).all()
        && bounds.grown(0.2 * robot.size()).contains(own)
}
