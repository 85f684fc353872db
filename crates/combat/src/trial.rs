//! Measures a robot alone on a flat floor. The runtimes in `engines/` run the same trial.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Vector};
use serde::Serialize;

use crate::design::Mount;
use crate::{Combat, Controls, Design, Robot, STEP, Surface, Tuning, configure};

// In seconds.
const STANDING: f64 = 0.5;
const RUN_UP: f64 = 3.0;
const MEASURED: f64 = 2.0;
const LONGEST_SPIN_UP: f64 = 60.0;
/// At full lock most tyres slide, and the rate then depends on the solver as much as on the robot.
const LOCK: f64 = 0.5;
/// A spinner is up to speed at this share of its top speed.
const FULL: f64 = 0.99;

/// What a robot does at full throttle, at half lock, and with its spinners on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Trial {
    /// In metres a second.
    pub top_speed: f64,
    /// At half lock and no throttle, in radians a second.
    pub turn_rate: f64,
    /// The seconds until its last spinner is up to speed. `None` if it has none with a motor, or a minute is not enough.
    pub spin_up: Option<f64>,
}

impl Trial {
    /// Each run starts from rest. A speed is the mean over two seconds, after a run-up of three.
    pub fn of(design: &Arc<Design>) -> Self {
        let half = 2.0 * design.top_speed * (RUN_UP + MEASURED) + 20.0 * design.bounds().diagonal();
        let mean = |controls, measure: fn(&Robot) -> f64| {
            let mut floor = Floor::with(design, half);
            floor.combat.control(0, controls);
            floor.wait(RUN_UP);
            (0..steps(MEASURED)).map(|_| measure(floor.step())).sum::<f64>().abs()
                / f64::from(steps(MEASURED))
        };
        Self {
            top_speed: mean(Controls { throttle: 1.0, ..Controls::default() }, |robot| {
                robot.velocity().with_y(0.0).length()
            }),
            turn_rate: mean(Controls { steer: LOCK, ..Controls::default() }, |robot| robot.spin().y),
            spin_up: spin_up(Floor::with(design, half)),
        }
    }

    /// Each with its label, in words.
    pub fn figures(&self) -> [(&'static str, String); 3] {
        [
            ("top speed", format!("{:.2} m/s", self.top_speed)),
            ("turning, half lock", format!("{:.0}°/s", self.turn_rate.to_degrees())),
            ("spin-up", self.spin_up.map_or("none".to_owned(), |seconds| format!("{seconds:.2} s"))),
        ]
    }
}

fn spin_up(mut floor: Floor) -> Option<f64> {
    let least = |robot: &Robot| {
        (0..robot.design().links.len()).filter_map(|link| robot.charge_of(link)).reduce(f64::min)
    };
    least(&floor.combat.robots()[0])?;
    floor.combat.control(0, Controls { spin: 1.0, ..Controls::default() });
    (1..=steps(LONGEST_SPIN_UP))
        .find(|_| least(floor.step()) >= Some(FULL))
        .map(|step| f64::from(step) * STEP)
}

/// The share of its weight that is on its wheels when it stands upright. `None` if it is not on the floor.
pub(crate) fn share_on_wheels(design: &Design) -> Option<f64> {
    let floor = Floor::with(&Arc::new(design.clone()), 20.0 * design.bounds().diagonal() + 1.0);
    floor.combat.share_borne(0, |mount| matches!(mount, Mount::Wheel(_)))
}

fn steps(seconds: f64) -> u32 {
    (seconds / STEP).round() as u32
}

struct Floor {
    world: PhysicsWorld,
    combat: Combat,
}

impl Floor {
    /// A square of some half width, with a robot that has found its feet.
    fn with(design: &Arc<Design>, half: f64) -> Self {
        let (mut world, mut combat) = (PhysicsWorld::new(), Combat::new(Tuning::default(), 0));
        configure(&mut world, &design.class);
        let slab = ColliderBuilder::cuboid(half as f32, 0.5, half as f32).translation(Vector::NEG_Y * 0.5);
        combat.add_scenery(&mut world, slab, Surface::Floor);
        combat.spawn(&mut world, design.clone(), design.posed(DQuat::IDENTITY, DVec3::ZERO));
        let mut floor = Self { world, combat };
        floor.wait(STANDING);
        floor
    }

    fn step(&mut self) -> &Robot {
        self.combat.step(&mut self.world);
        &self.combat.robots()[0]
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..steps(seconds) {
            self.step();
        }
    }
}
