//! How a wedge or a lifter hurts: it gets under a foe, and drives it into a wall.

use pitcrew_geometry::Ray;

use crate::STEP;
use crate::design::Bite;
use crate::physics::{Contact, LinkId, Owner};
use crate::robot::Load;
use crate::strike::{Blow, NUDGE, Strikes};

const SLAM: Bite = Bite { piercing: 0.0, concussion: 0.8, face: None };
/// A contact bears a foe if its normal points this much upward, and is with a wall if it does so less.
const UPWARD: f64 = 0.5;
/// A foe that bounces off for less than this many seconds is still borne.
const BOUNCE: f64 = 0.25;
/// Seconds before a link can slam again.
const REST: f64 = 0.5;

impl Strikes<'_, '_> {
    pub fn slam(&mut self, contacts: &[Contact]) {
        for robot in 0..self.robots.len() {
            let load = self.load_of(robot, contacts);
            self.robots[robot].load = load;
            let Some(Load { link, foe, .. }) = load.filter(|load| self.robots[robot].is_rested(load.link))
            else {
                continue;
            };
            let victim = &self.robots[foe.robot];
            let is_on_wall = |it: &&Contact| {
                let is_wall = matches!(it.other, Owner::Ring(_)) && it.normal.y.abs() < UPWARD;
                is_wall && it.link_id.robot == foe.robot && victim.is_on(it.link_id.link)
            };
            let speeds = contacts.iter().filter(is_on_wall).map(|it| {
                (
                    it,
                    victim.approach(it.link_id.link, it.point).dot(it.normal)
                        / victim.design().class.top_speed(),
                )
            });
            if let Some((contact, speed)) =
                speeds.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 >= NUDGE)
            {
                let (into, strength) =
                    (Ray { origin: contact.point, direction: -contact.normal }, speed.min(1.0));
                let weapon = LinkId { robot, link };
                self.robots[robot].rest_weapon(link, REST);
                self.land_with(
                    SLAM,
                    Blow { weapon, struck: contact.link_id, into, share: strength, strength },
                );
            }
        }
    }

    fn load_of(&self, index: usize, contacts: &[Contact]) -> Option<Load> {
        let robot = &self.robots[index];
        let borne = contacts.iter().find_map(|contact| {
            let (LinkId { robot: bearer, link }, Owner::Robot(foe)) = (contact.link_id, contact.other) else {
                return None;
            };
            let bears = bearer == index && robot.design().links[link].lifts && contact.normal.y > UPWARD;
            bears.then_some(Load { link, foe, apart: 0.0 })
        });
        let bouncing = robot.load.map(|load| Load { apart: load.apart + STEP, ..load });
        borne.or(bouncing).filter(|load| load.apart < BOUNCE && !robot.is_out())
    }
}
