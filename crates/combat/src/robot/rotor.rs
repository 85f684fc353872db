//! Two-stage spinners.
//!
//! A slow rotor is a body on a hinge, and its sectors collide. No solver can follow a fast one, so then the hinge
//! is locked, its bands stand in for the sectors, and its speed and angle are kept here.

use glam::{DAffine3, DMat3, DVec3};
use pitcrew_geometry::{Axis, Convex, Cylinder, Moments};

use super::state::{RotorBands, SpinState, Works};
use super::{Condition, Impulse, Robot};
use crate::design::{Mount, Spinner};
use crate::physics::{BodyHandle, LinkId, Physics};
use crate::{GRAVITY, STEP, Tuning};

/// The furthest that sectors may turn in a step, in radians.
const SECTOR_TURN: f64 = 0.15;
/// The bands take over by this share of top speed, however slow that is.
const SWEEP_SHARE: f64 = 0.2;
/// The sectors come back at this share of the speed at which they left.
const HYSTERESIS: f64 = 0.6;
/// A bearing's dry friction, as a share of the rotor's weight at its rim.
const BEARING: f64 = 0.015;
/// The share of its speed that an unpowered rotor loses each second: as bands, and as sectors.
const COASTING: f64 = 0.35;
const COGGING: f64 = 2.5;
/// Precession fades to nothing at the lean with this cosine, so a hard turn lifts a side but does not roll it over.
const LEANING: f64 = 0.94;

impl RotorBands {
    pub fn new(spinner: &Spinner, body: BodyHandle, link_id: LinkId, physics: &mut Physics) -> Self {
        let bands: Vec<Convex> = spinner.bands.iter().copied().map(Convex::Cylinder).collect();
        // A bite is what drags on a band, so it has no friction.
        let bands = physics.add_collider(body, bands.iter(), false, link_id, 0.0);
        physics.enable(bands, false);
        Self { bands }
    }
}

/// A rotor's mass, averaged over a turn. Its frame can turn about the axis without it, so it has little inertia there.
pub(super) fn balanced(mass: Moments, axis: Axis) -> Moments {
    let centre = axis.at(axis.along(mass.centre));
    let spokes: [DVec3; 2] = axis.direction.any_orthonormal_pair().into();
    let across =
        spokes.map(|direction| mass.about(Axis { point: centre, direction })).iter().sum::<f64>() / 2.0;
    let direction = axis.direction;
    let along = DMat3::from_cols(direction * direction.x, direction * direction.y, direction * direction.z);
    Moments::of_inertia(mass.amount, centre, (DMat3::IDENTITY - along * 0.9) * across)
}

fn sweep_speed(spinner: &Spinner) -> f64 {
    (SECTOR_TURN / STEP).min(spinner.motor.map_or(f64::INFINITY, |motor| SWEEP_SHARE * motor.speed))
}

impl Robot {
    fn rotor(&self, link: usize) -> Option<(&RotorBands, &Spinner)> {
        match (&self.limbs[link].works, &self.design.links[link].mount) {
            (Works::Rotor(rotor), Mount::Spinner(spinner)) => Some((rotor, spinner)),
            _ => None,
        }
    }

    fn sweep(&self, link: usize) -> Option<SpinState> {
        self.limbs[link].spin_state.filter(|_| self.rotor(link).is_some())
    }

    /// Whether a link is a spinner whose bands have taken over.
    pub fn is_swept(&self, link: usize) -> bool {
        self.sweep(link).is_some()
    }

    /// The share of its top speed that a spinner has. `None` for any other link, and for one with no motor.
    pub fn charge_of(&self, link: usize) -> Option<f64> {
        Some(self.speed_of(link) / self.rotor(link)?.1.motor?.speed)
    }

    /// Takes a share of a swept rotor's speed, but `most` joules at most. Returns the angular momentum and the energy
    /// that it lost.
    pub(crate) fn slow_rotor(&mut self, link: usize, share: f64, most: f64) -> (f64, f64) {
        let Some(before) = self.sweep(link) else { return (0.0, 0.0) };
        let kept = (1.0 - share).max((1.0 - most / before.energy()).max(0.0).sqrt());
        let after = SpinState { speed: before.speed * kept, ..before };
        self.limbs[link].spin_state = Some(after);
        (before.inertia * (before.speed - after.speed), before.energy() - after.energy())
    }

    /// Puts a spinner at a share of its top speed, at once.
    pub(crate) fn spin_up(&mut self, link: usize, share: f64, physics: &mut Physics) {
        let Some((_, &Spinner { axis, motor: Some(motor), .. })) = self.rotor(link) else { return };
        if self.is_on(link) {
            self.start_sweep(link, axis, share * motor.speed, physics);
        }
    }

    pub(super) fn turn_rotor(
        &mut self,
        link: usize,
        spinner: &Spinner,
        share: f64,
        tuning: &Tuning,
        physics: &mut Physics,
    ) {
        let (limb, speed, swap) = (&self.limbs[link], self.speed_of(link), sweep_speed(spinner));
        let Some(joint) = limb.joint else { return };
        let inertia = self.design.links[link].mass.about(spinner.axis);
        let motor = spinner.motor.filter(|_| share > 0.0 && limb.condition == Condition::Working);
        let wanted = motor.map_or(0.0, |motor| motor.speed * share.min(1.0));
        let friction = BEARING * limb.mass.amount * GRAVITY * spinner.radius;

        match (limb.spin_state, motor) {
            (Some(_), _) if speed < HYSTERESIS * swap => self.end_sweep(link, physics),
            (Some(sweep), _) => {
                // The blow of a bite stalls the motor for a moment.
                let drive =
                    motor.filter(|_| limb.cooldown <= 0.0).map_or(0.0, |motor| motor.torque / inertia);
                let gain =
                    (wanted - speed).clamp(-(friction / inertia + COASTING * speed) * STEP, drive * STEP);
                self.limbs[link].spin_state = Some(sweep.gaining(gain));
                let level = ((self.up().y.abs() - LEANING) / (1.0 - LEANING)).max(0.0);
                self.react(link, inertia * gain, tuning.gyroscopic * level * inertia * speed, physics);
            }
            (None, Some(_)) if speed >= swap && self.has_room(link, spinner, physics) => {
                physics.drive(joint, 0.0, 0.0);
                self.start_sweep(link, spinner.axis, speed, physics);
                self.limbs[link].spin_state = self.sweep(link).map(|sweep| sweep.gaining(0.0));
            }
            (None, Some(motor)) => physics.drive(joint, wanted.min(1.1 * swap), motor.torque),
            (None, None) => physics.drive(joint, 0.0, friction + COGGING * inertia * speed.abs()),
        }
    }

    /// Bands that began inside something would be thrown out of it.
    fn has_room(&self, link: usize, spinner: &Spinner, physics: &Physics) -> bool {
        let slack = 0.01 * self.size();
        spinner.bands.iter().all(|band| {
            let less = |length: f64| (length - slack).max(0.1 * length);
            let axis = band.axis.transformed(self.limbs[link].motion.pose);
            physics.is_clear(
                Cylinder { axis, radius: less(band.radius), half_height: less(band.half_height) },
                self.index,
            )
        })
    }

    fn start_sweep(&mut self, link: usize, axis: Axis, speed: f64, physics: &mut Physics) {
        let inertia = self.design.links[link].mass.about(axis);
        self.limbs[link].spin_state =
            Some(SpinState { angle: self.angle_of(link, axis, 0.0), speed, inertia });
        self.restage(link, DAffine3::IDENTITY, 0.0, physics);
    }

    /// Brings back the sectors, where they are drawn, and no faster than they can be followed.
    pub(super) fn end_sweep(&mut self, link: usize, physics: &mut Physics) {
        let (Some((_, &Spinner { axis, .. })), Some(sweep)) = (self.rotor(link), self.sweep(link)) else {
            return;
        };
        self.limbs[link].spin_state = None;
        self.restage(link, axis.rotation(sweep.angle), sweep.speed.min(SECTOR_TURN / STEP), physics);
    }

    /// Fits a rotor's body to its stage, with a turn and a speed on its parent.
    fn restage(&mut self, link: usize, turn: DAffine3, speed: f64, physics: &mut Physics) {
        self.weigh(link, physics);
        let (Some((rotor, spinner)), limb) = (self.rotor(link), &self.limbs[link]) else { return };
        let (is_swept, parent) =
            (limb.spin_state.is_some(), self.limbs[self.design.links[link].parent].motion);
        physics.enable(rotor.bands, is_swept);
        physics.enable(limb.collider, !is_swept);
        limb.joint.iter().for_each(|&joint| physics.lock(joint, is_swept));

        let axis = spinner.axis.transformed(parent.pose);
        let mut motion = parent.at(axis.point);
        motion.spin += axis.direction * speed;
        physics.set_pose(limb.body, parent.pose * turn);
        physics.set_velocities(limb.body, &motion);
        self.limbs[link].motion = physics.motion(limb.body);
    }

    /// Gives the robot its motor's recoil, and the precession of a rotor with this angular momentum.
    fn react(&mut self, link: usize, gained: f64, momentum: f64, physics: &mut Physics) {
        let (Some(Axis { direction: axis, .. }), composite) = (self.axis_of(link), self.composite()) else {
            return;
        };
        let across = self.up().reject_from_normalized(axis);
        let first = across.try_normalize().unwrap_or_else(|| axis.any_orthonormal_vector());
        let second = axis.cross(first);
        // The two halves take turns, as in a leapfrog step, which gains no energy while this bound holds.
        let ease = |about: DVec3| about.dot(composite.inverse_inertia * about);
        let coupling = (momentum * STEP).min((ease(first) * ease(second)).sqrt().recip());
        let mut impulse = first * (-coupling * self.spin().dot(second));
        impulse += second * (coupling * (self.spin() + composite.inverse_inertia * impulse).dot(first));
        self.apply_impulse(&composite, Impulse::angular(impulse - axis * gained), physics);
    }
}
