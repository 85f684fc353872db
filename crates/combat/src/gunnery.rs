//! When turrets fire, and what their shots do. A shot passes through friends and wrecks, and a blast spares nobody
//! who is in its sight.

use glam::DVec3;
use pitcrew_geometry::Ray;

use crate::design::{FRAME, Gun, Turret};
use crate::physics::{LinkId, Physics};
use crate::strike::{Blow, Strikes};
use crate::{Condition, EventKind, Flight, Readiness, Robot, STEP};

/// The share of a blast that is left at its edge.
const FRINGE: f64 = 0.25;
/// How fast the heart of a blast throws a robot of its own class, in metres a second for a lightweight.
const THROW: f64 = 1.8;
/// A shot that takes this share of a robot's hit points looks and sounds its worst.
const SEVERE: f64 = 0.1;
/// A shot bursts this far short of what it meets, in metres, so that the blast is outside that.
const FUSE: f64 = 0.005;
/// A turret cannot fire once its robot's up is further from the sky than this cosine.
const UPRIGHT: f64 = 0.5;

/// The shots that are in the air.
#[derive(Clone, Default)]
pub struct Gunnery {
    shells: Vec<Shell>,
    fired: u32,
}

#[derive(Clone)]
struct Shell {
    number: u32,
    weapon: LinkId,
    gun: Gun,
    flight: Flight,
    /// In seconds.
    age: f64,
}

impl Gunnery {
    /// Call it after each step of the physics.
    pub fn step(&mut self, strikes: &mut Strikes) {
        for robot in 0..strikes.robots.len() {
            for (link, turret) in strikes.robots[robot].design().clone().turrets() {
                self.serve(strikes.robots, LinkId { robot, link }, turret, strikes.physics);
            }
        }
        self.shells.retain_mut(|shell| shell.fly(strikes));
    }

    /// Aims one turret, and fires it if it may and is asked to.
    fn serve(&mut self, robots: &mut [Robot], weapon: LinkId, turret: &Turret, physics: &Physics) {
        let (LinkId { robot, link }, gun) = (weapon, turret.gun);
        let target = robots[robot].target().map(|target| &robots[target]).filter(|target| !target.is_out());
        let target = target.map(|target| [target.position(), target.velocity()]);
        let robot = &mut robots[robot];
        if robot.is_out() || robot.condition_of(link) != Condition::Working || robot.up().y < UPRIGHT {
            return robot.set_readiness(link, Readiness::Disabled);
        }
        let is_on_target = robot.traverse(link, turret, target.map(|[at, _]| at));
        let from = robot.pose().transform_point3(turret.axis.point);
        let flight = match target {
            None => Err(Readiness::NoTarget),
            Some([at, _]) if robot.position().distance(at) > gun.range => Err(Readiness::OutOfRange),
            Some([at, _]) if gun.needs_sight() && !physics.is_in_sight(from, at) => Err(Readiness::Blocked),
            Some(target) => match Flight::aimed(&gun, from, target, |from, to| physics.is_in_sight(from, to))
            {
                None => Err(Readiness::Blocked),
                Some(_) if !is_on_target => Err(Readiness::Turning),
                Some(_) if robot.is_reloading(link) => Err(Readiness::Reloading),
                Some(flight) => Ok(flight),
            },
        };
        robot.set_readiness(link, flight.err().unwrap_or(Readiness::Ready));
        if let Some(flight) = flight.ok().filter(|_| robot.controls.shoot) {
            robot.rest_weapon(link, gun.cooldown);
            robot.news.push(EventKind::Shot { link, shell: self.fired, flight });
            self.shells.push(Shell { number: self.fired, weapon, gun, flight, age: 0.0 });
            self.fired += 1;
        }
    }
}

impl Shell {
    /// One step on. Returns whether it is still in the air.
    fn fly(&mut self, strikes: &mut Strikes) -> bool {
        let [from, to] = [self.age, self.age + STEP].map(|age| self.flight.at(age));
        self.age += STEP;
        let ray = Ray { origin: from, direction: (to - from).normalize_or(DVec3::NEG_Y) };
        let (scenery, robots) = (strikes.physics.first_hit(from, to), &*strikes.robots);
        let is_foe = |robot: usize| {
            !robots[robot].is_out() && robots[robot].team() != robots[self.weapon.robot].team()
        };
        let foe = strikes.physics.first_link(ray, scenery.unwrap_or(from.distance(to)), is_foe);
        let at = match foe.map(|(distance, _)| distance).or(scenery) {
            Some(distance) => ray.at(distance - FUSE),
            None if self.age >= self.flight.seconds => to,
            None => return true,
        };
        let impact = EventKind::Impact { link: self.weapon.link, shell: self.number, at };
        strikes.robots[self.weapon.robot].news.push(impact);
        if self.gun.blast > 0.0 {
            (0..strikes.robots.len()).for_each(|victim| self.blast(at, victim, strikes));
        } else if let Some((_, struck)) = foe {
            self.wound(struck, Ray { origin: at, ..ray }, 1.0, strikes);
        }
        false
    }

    fn blast(&self, at: DVec3, victim: usize, strikes: &mut Strikes) {
        let robot = &strikes.robots[victim];
        let gap = robot.bounds().distance_squared(robot.pose().inverse().transform_point3(at)).sqrt();
        let centre = robot.position();
        if gap > self.gun.blast
            || !strikes.may_hurt(self.weapon.robot, victim)
            || !strikes.physics.is_in_sight(at, centre)
        {
            return;
        }
        let share = 1.0 - (1.0 - FRINGE) * gap / self.gun.blast;
        let ray = Ray { origin: at, direction: (centre - at).normalize_or(DVec3::NEG_Y) };
        let met = strikes.physics.first_link(ray, at.distance(centre), |robot| robot == victim);
        let (distance, struck) = met.unwrap_or((gap, LinkId { robot: victim, link: FRAME }));

        let (class, composite) = (&strikes.robots[self.weapon.robot].design().class, robot.composite());
        let away = (ray.direction.with_y(0.0) + DVec3::Y).normalize();
        let impulse = away * THROW * share * class.scale().sqrt() * class.limit.min(composite.mass);
        let impulse = composite.impulse_at(composite.centre.lerp(ray.at(distance), 0.15), impulse);
        strikes.robots[victim].apply_impulse(&composite, impulse, strikes.physics);
        if !strikes.robots[victim].is_out() {
            self.wound(struck, Ray { origin: ray.at(distance), ..ray }, share, strikes);
        }
    }

    fn wound(&self, struck: LinkId, into: Ray, share: f64, strikes: &mut Strikes) {
        let share = share * (1.0 + self.gun.variance * strikes.random.signed());
        let worst = SEVERE * strikes.robots[struck.robot].design().hit_points;
        let strength = (share * self.gun.bite.potential() / worst).min(1.0);
        strikes.land(Blow { weapon: self.weapon, struck, into, share, strength });
    }
}
