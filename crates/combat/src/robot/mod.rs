//! A design that is alive in the physics.

mod arm;
mod composite;
mod drive;
mod righting;
mod rotor;
mod state;
mod turret;
mod wear;
mod wheel;

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3Swizzles};
use pitcrew_geometry::{Aabb, Axis, Moments};

use crate::design::{Design, FRAME, Mount};
use crate::physics::{BodyHandle, ColliderHandle, Contact, LinkId, Motion, Owner, Physics};
use crate::{GRAVITY, STEP, Tuning};
use state::{Action, Footing, Limb, RotorBands, Works};

pub(crate) use composite::{CompositeInertia, Impulse};
pub use drive::Controls;
pub(crate) use state::Load;
pub use state::{Condition, Readiness, Robot, Swing};

/// Of metal on anything. It is low enough for a fork or a pin to slide while the tyres grip.
const BODY_FRICTION: f64 = 0.12;
/// The lever with which the ring resists a roll, as a share of the robot's size.
const ROLLING_RESISTANCE: f64 = 0.004;
/// How fast a gentle rocking dies away besides, for each second.
const ROCKING: f64 = 10.0;
/// The share of its class's top speed under which a robot is all but still.
const CALM: f64 = 0.1;

impl Robot {
    pub(crate) fn spawn(index: usize, design: Arc<Design>, pose: DAffine3, physics: &mut Physics) -> Self {
        let mut robot = Self {
            index,
            bounds: design.bounds(),
            team: index,
            target: None,
            is_disabled: false,
            controls: Controls::default(),
            hit_points: design.hit_points,
            limbs: Vec::new(),
            drive: drive::DriveState::of(&design),
            footing: Footing::default(),
            stranded: 0.0,
            load: None,
            news: Vec::new(),
            design,
        };
        (0..robot.design.links.len()).for_each(|link| robot.add_limb(link, pose, physics));
        (0..robot.limbs.len()).for_each(|link| robot.weigh(link, physics));
        robot.sense(physics, &[]);
        robot
    }

    fn add_limb(&mut self, index: usize, pose: DAffine3, physics: &mut Physics) {
        let link = &self.design.links[index];
        let parent = self.limbs.get(link.parent).map(|parent| parent.body);
        let body = parent.filter(|_| link.mount.is_rigid()).unwrap_or_else(|| physics.add_body(pose));
        let (works, range) = match &link.mount {
            Mount::Spinner(spinner) => {
                let band = LinkId { robot: self.index, link: index };
                (Works::Rotor(RotorBands::new(spinner, body, band, physics)), None)
            }
            Mount::Arm(arm) => (Works::Arm(Action::default()), Some(arm.range)),
            Mount::FreeHinge(hinge) => (Works::None, Some(hinge.range)),
            Mount::Turret(_) => (Works::Turret(Readiness::NoTarget), None),
            _ => (Works::None, None),
        };
        self.limbs.push(Limb {
            body,
            joint: parent
                .zip(link.mount.axis().filter(|_| !link.mount.is_rigid()))
                .map(|(parent, axis)| physics.add_hinge(parent, body, axis, range)),
            collider: self.add_solids(index, body, physics),
            mass: Moments::NONE,
            motion: Motion::default(),
            before: Motion::default(),
            hit_points: link.hit_points,
            condition: Condition::Working,
            cooldown: 0.0,
            spin_state: None,
            works,
        });
    }

    fn add_solids(&self, link: usize, body: BodyHandle, physics: &mut Physics) -> Option<ColliderHandle> {
        let friction = match self.design.links[link].mount {
            Mount::Wheel(wheel) => wheel.grip,
            _ => BODY_FRICTION,
        };
        let convexes = self.design.links[link].solids.iter().map(|solid| &solid.convex);
        physics.add_collider(
            body,
            convexes,
            self.design.has_seams,
            LinkId { robot: self.index, link },
            friction,
        )
    }

    /// Gives the body that a link is on the mass of all that is on it now.
    fn weigh(&mut self, link: usize, physics: &mut Physics) {
        let body = self.limbs[link].body;
        let sharing = || (0..self.limbs.len()).filter(|&other| self.limbs[other].body == body);
        let (owner, mass) =
            (sharing().next().unwrap_or(link), sharing().map(|other| self.design.links[other].mass).sum());
        let mass = match &self.design.links[owner].mount {
            Mount::Wheel(wheel) if self.is_on(owner) => wheel.geared(mass, self.design.mass()),
            Mount::Spinner(spinner) if self.is_swept(owner) => rotor::balanced(mass, spinner.axis),
            _ => mass,
        };
        physics.set_mass(body, mass);
        self.limbs[owner].mass = mass;
    }

    /// Obeys its controls for the step to come.
    pub(crate) fn act(&mut self, physics: &mut Physics, tuning: &Tuning) {
        let design = self.design.clone();
        let controls = if self.is_out() { Controls::default() } else { self.controls };
        let is_on_floor = self.footing.grips && !self.footing.foe;
        let going = is_on_floor.then(|| (self.velocity().dot(self.forward()), self.spin().y));
        self.drive.obey(controls, &design, going);
        for (index, link) in design.links.iter().enumerate() {
            let limb = &mut self.limbs[index];
            limb.cooldown = (limb.cooldown - STEP).max(0.0);
            match &link.mount {
                _ if limb.condition == Condition::Lost => {}
                Mount::Wheel(wheel) => self.turn_wheel(index, wheel, physics),
                Mount::Spinner(spinner) => self.turn_rotor(index, spinner, controls.spin, tuning, physics),
                Mount::Arm(arm) => self.swing_arm(index, arm, controls.fire, physics),
                Mount::Frame | Mount::Weld | Mount::FreeHinge(_) | Mount::Turret(_) => {}
            }
        }
        if controls.self_right && tuning.self_righting && self.can_self_right() {
            self.self_right(physics);
        }
        if self.footing.ring {
            self.resist_rolling(physics);
        }
        let reach = self.size() / 2.0;
        for (limb, link) in self.limbs.iter().zip(&design.links) {
            let swing = match link.mount {
                Mount::Frame | Mount::Arm(_) | Mount::FreeHinge(_) => limb.motion.spin,
                _ => self.limbs[link.parent].motion.spin,
            };
            physics.look_ahead(limb.body, (limb.motion.velocity.length() + swing.length() * reach) * STEP);
        }
    }

    /// Rigid shapes lose nothing as they roll, and a robot on a round edge would rock for ever.
    fn resist_rolling(&mut self, physics: &mut Physics) {
        let composite = self.composite();
        let roll = composite.inertia * self.spin().with_y(0.0);
        let damping = if self.is_calm() { ROCKING * roll.length() } else { 0.0 };
        let most = (ROLLING_RESISTANCE * composite.mass * GRAVITY * self.size() + damping) * STEP;
        self.apply_impulse(&composite, Impulse::angular((roll * -0.25).clamp_length_max(most)), physics);
    }

    /// Takes in what the last step did.
    pub(crate) fn sense(&mut self, physics: &Physics, contacts: &[Contact]) {
        for limb in &mut self.limbs {
            limb.before = std::mem::replace(&mut limb.motion, physics.motion(limb.body));
        }
        let mut footing = Footing::default();
        for contact in contacts.iter().filter(|contact| contact.link_id.robot == self.index) {
            footing.ring |= matches!(contact.other, Owner::Ring(_));
            footing.foe |= matches!(contact.other, Owner::Robot(_));
            footing.grips |= self.is_driven(contact.link_id.link);
        }
        self.footing = footing;
        // Upside down, it is only stranded while it gets nowhere.
        let is_going = self.up().y < -0.5 && self.velocity().length() > CALM * self.design.top_speed;
        self.stranded =
            if footing.grips && (self.up().y > 0.5 || is_going) { 0.0 } else { self.stranded + STEP };
    }

    pub fn design(&self) -> &Arc<Design> {
        &self.design
    }

    pub fn controls(&self) -> Controls {
        self.controls
    }

    /// The rigid body that a link is on. A wheel's or a fast spinner's does not turn, so draw by [`Robot::pose_of`].
    pub fn body_of(&self, link: usize) -> BodyHandle {
        self.limbs[link].body
    }

    pub fn team(&self) -> usize {
        self.team
    }

    pub fn target(&self) -> Option<usize> {
        self.target
    }

    /// The box round its design.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Its width or its length, whichever is more.
    pub fn size(&self) -> f64 {
        self.bounds.size().x.max(self.bounds.size().z)
    }

    /// Of the circle that it needs to turn round in.
    pub fn radius(&self) -> f64 {
        self.bounds.size().xz().length() / 2.0
    }

    /// The x and z of the middle of its box.
    pub fn place(&self) -> DVec2 {
        self.pose().transform_point3(self.bounds.centre()).xz()
    }

    /// The frame's, from the design into the world.
    pub fn pose(&self) -> DAffine3 {
        self.limbs[FRAME].motion.pose
    }

    /// Where a link is drawn.
    pub fn pose_of(&self, link: usize) -> DAffine3 {
        let Limb { motion, spin_state, .. } = &self.limbs[link];
        let turn = spin_state
            .zip(self.design.links[link].mount.axis())
            .map(|(spin_state, axis)| axis.rotation(spin_state.angle));
        turn.map_or(motion.pose, |turn| motion.pose * turn)
    }

    /// The frame's centre of mass.
    pub fn position(&self) -> DVec3 {
        self.limbs[FRAME].motion.centre
    }

    pub fn velocity(&self) -> DVec3 {
        self.limbs[FRAME].motion.velocity
    }

    /// The frame's angular velocity, in radians a second.
    pub fn spin(&self) -> DVec3 {
        self.limbs[FRAME].motion.spin
    }

    pub fn up(&self) -> DVec3 {
        self.pose().transform_vector3(self.design.up)
    }

    pub fn forward(&self) -> DVec3 {
        self.pose().transform_vector3(DVec3::Z)
    }

    /// How fast a link turns on its parent, in radians a second.
    pub fn speed_of(&self, link: usize) -> f64 {
        let spin_state = self.limbs[link].spin_state.map_or(0.0, |spin_state| spin_state.speed);
        if self.is_swept(link) { spin_state } else { spin_state + self.hinge_speed(link) }
    }

    /// How fast a link's body turns on its parent's.
    fn hinge_speed(&self, link: usize) -> f64 {
        let relative = self.limbs[link].motion.spin - self.limbs[self.design.links[link].parent].motion.spin;
        self.axis_of(link).filter(|_| self.is_on(link)).map_or(0.0, |axis| relative.dot(axis.direction))
    }

    /// How far a link has turned on its parent, within half a turn of `about`.
    pub(crate) fn angle_of(&self, link: usize, axis: Axis, about: f64) -> f64 {
        let parent =
            self.limbs[self.design.links[link].parent].motion.pose.matrix3 * axis.rotation(about).matrix3;
        let turn: DMat3 = parent.transpose() * self.pose_of(link).matrix3;
        let spoke = axis.direction.any_orthonormal_vector();
        about + libm::atan2(axis.direction.cross(spoke).dot(turn * spoke), spoke.dot(turn * spoke))
    }

    /// A link's axis in the world.
    pub fn axis_of(&self, link: usize) -> Option<Axis> {
        Some(self.design.links[link].mount.axis()?.transformed(self.limbs[link].motion.pose))
    }

    /// Whether it is all but still, and not being driven.
    pub(crate) fn is_calm(&self) -> bool {
        let speed = self.velocity().length() + self.spin().length() * self.size();
        speed < CALM * self.design.class.top_speed() && self.controls.throttle == 0.0
    }

    pub fn is_touching_foe(&self) -> bool {
        self.footing.foe
    }

    /// Whether a foe is up on its wedge or its lifter.
    pub fn is_lifting(&self) -> bool {
        self.load.is_some()
    }

    /// Whether a wheel that can drive is on something.
    pub fn has_grip(&self) -> bool {
        self.footing.grips
    }

    /// How fast a point of a link moved before the last step's collisions. A wheel's or a rotor's own spin is left out.
    pub(crate) fn approach(&self, link: usize, point: DVec3) -> DVec3 {
        let link = match self.design.links[link].mount {
            Mount::Wheel(_) | Mount::Spinner(_) => self.design.links[link].parent,
            _ => link,
        };
        self.limbs[link].before.velocity_at(point)
    }

    /// How much the last step changed its velocity.
    pub(crate) fn jolt(&self) -> f64 {
        self.velocity().distance(self.limbs[FRAME].before.velocity)
    }

    /// Whether a link is a weapon that could strike now.
    pub(crate) fn is_armed(&self, link: usize) -> bool {
        let limb = &self.limbs[link];
        let is_moving = match &limb.works {
            Works::None => limb.condition == Condition::Working,
            Works::Rotor(_) => self.is_swept(link),
            Works::Arm(action) => action.can_strike(),
            Works::Turret(_) => false,
        };
        is_moving && self.is_on(link) && self.is_rested(link) && self.design.links[link].bite.is_some()
    }

    pub(crate) fn is_rested(&self, link: usize) -> bool {
        self.limbs[link].cooldown <= 0.0
    }

    pub(crate) fn rest_weapon(&mut self, link: usize, seconds: f64) {
        self.limbs[link].cooldown = seconds;
    }
}
