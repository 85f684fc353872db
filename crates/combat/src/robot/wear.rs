//! Damage to a robot as a whole, and to its wheels, weapons and wedges.

use super::Robot;
use super::state::Condition;
use crate::EventKind;
use crate::design::FRAME;
use crate::physics::Physics;

/// A link stops working when this share of its hit points is left.
const FAILING: f64 = 0.25;

impl Robot {
    /// The share of its hit points that is left.
    pub fn health(&self) -> f64 {
        self.hit_points / self.design.hit_points
    }

    pub(crate) fn is_knocked_out(&self) -> bool {
        self.hit_points <= 0.0
    }

    /// It has been knocked out or disabled, and is only a wreck.
    pub fn is_out(&self) -> bool {
        self.is_knocked_out() || self.is_disabled
    }

    /// The share of a link's hit points that is left. The frame's is the robot's.
    pub fn health_of(&self, link: usize) -> f64 {
        if link == FRAME {
            self.health()
        } else {
            self.limbs[link].hit_points / self.design.links[link].hit_points
        }
    }

    pub fn condition_of(&self, link: usize) -> Condition {
        self.limbs[link].condition
    }

    pub(crate) fn is_on(&self, link: usize) -> bool {
        self.limbs[link].condition != Condition::Lost
    }

    /// Takes damage from the knock-out pool, and a share of it from the link that was struck.
    pub(crate) fn hurt(&mut self, link: usize, damage: f64, share: f64, physics: &mut Physics) {
        let was_knocked_out = self.is_knocked_out();
        self.hit_points = (self.hit_points - damage).max(0.0);
        let limb = &mut self.limbs[link];
        limb.hit_points = (limb.hit_points - damage * share).max(0.0);
        if limb.hit_points <= 0.0 {
            self.lose(link, physics);
        } else if limb.condition == Condition::Working
            && limb.hit_points < FAILING * self.design.links[link].hit_points
        {
            limb.condition = Condition::Failed;
            self.news.push(EventKind::Failed { link });
        }
        if self.is_knocked_out() && !was_knocked_out {
            self.news.push(EventKind::KnockedOut);
        }
    }

    /// Sets a link free, and all that is on it.
    fn lose(&mut self, link: usize, physics: &mut Physics) {
        if !self.is_on(link) {
            return;
        }
        for child in link + 1..self.limbs.len() {
            if self.design.links[child].parent == link {
                self.lose(child, physics);
            }
        }
        self.end_sweep(link, physics);
        self.free_wheel(link, physics);
        self.limbs[link].joint.take().into_iter().for_each(|joint| physics.remove_joint(joint));
        (self.limbs[link].condition, self.limbs[link].hit_points) = (Condition::Lost, 0.0);
        if self.design.links[link].mount.is_rigid() {
            self.break_weld(link, physics);
        }
        self.limbs[link].collider.into_iter().for_each(|collider| physics.disown(collider));
        // Centres of mass move, so each body's velocity is given afresh.
        for link in [link, self.design.links[link].parent] {
            self.weigh(link, physics);
            physics.set_velocities(self.limbs[link].body, &self.limbs[link].motion);
        }
        self.limbs.iter_mut().for_each(|limb| limb.motion = physics.motion(limb.body));
        self.news.push(EventKind::Lost { link });
    }

    fn break_weld(&mut self, link: usize, physics: &mut Physics) {
        let body = physics.add_body(self.limbs[link].motion.pose);
        self.limbs[link].collider.into_iter().for_each(|collider| physics.remove_collider(collider));
        (self.limbs[link].body, self.limbs[link].collider) = (body, self.add_solids(link, body, physics));
    }
}
