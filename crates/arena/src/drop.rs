//! Drops a robot on a floor each way up, and sees how it comes to rest.

use std::collections::VecDeque;
use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3};
use pitcrew_base::Progress;
use pitcrew_kit::Feel;
use pitcrew_kit::set::{Block, Ring, Surface};
use rayon::prelude::*;
use serde::Serialize;
use strum::VariantArray;

use crate::design::Mount;
use crate::{Arena, ArenaError, Design, Robot, STEP, Track};

/// It has settled when nothing has moved faster than these, in metres and degrees a second, for `STILL_SECONDS` seconds.
const STILL_SPEED: f64 = 0.001;
const STILL_SPIN: f64 = 1.0;
const STILL_SECONDS: f64 = 0.5;
/// The seconds that it has to settle in.
const ALLOWED: f64 = 5.0;

/// Speeds are measured over this many steps, because over one they would be `f32`'s rounding.
const SPAN: usize = 4;
/// How far its parts may rest under or over the floor, in metres. A robot of over 0.3 m may hover in proportion.
const SINK: f64 = 0.001;
const HOVER: f64 = 0.001;
const HOVER_SIZE: f64 = 0.3;

/// Which side of a robot is down. It reads as in "it rests on its nose".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Attitude {
    #[strum(serialize = "upright")]
    Upright,
    #[strum(serialize = "upside down")]
    Inverted,
    #[strum(serialize = "on its nose")]
    Nose,
    #[strum(serialize = "on its tail")]
    Tail,
    #[strum(serialize = "on its left")]
    Left,
    #[strum(serialize = "on its right")]
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Sinking,
    Hovering,
    /// It did not settle in time.
    Shaking,
    /// Its own stopped spinner holds it up, with its wheels clear. Upside down that is only usual, and no fault.
    Propped,
}

/// How one drop ended. Lengths are metres.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Landing {
    /// How it was dropped.
    pub name: Attitude,
    /// How it lies.
    pub rests: Attitude,
    pub settled: bool,
    /// When it stopped moving, or when it was given up on.
    pub seconds: f64,
    /// How far its lowest vertex is under the floor.
    pub sink: f64,
    /// How far its lowest vertex is over the floor.
    pub hover: f64,
    /// The names of the parts that it is on.
    pub touching: Vec<String>,
    pub faults: Vec<Fault>,
}

impl Landing {
    /// One of its faults, in words.
    pub fn explain(&self, fault: Fault) -> String {
        let [sink, hover] = [self.sink, self.hover].map(|metres| 1000.0 * metres);
        match fault {
            Fault::Sinking => format!("it sinks {sink:.2} mm into the floor"),
            Fault::Hovering => format!("it hovers {hover:.2} mm over the floor; try a lower tolerance"),
            Fault::Shaking => format!("it is still moving after {} s", self.seconds),
            Fault::Propped => {
                "it is propped on its own stopped weapon, with its wheels off the floor".to_owned()
            }
        }
    }
}

impl Attitude {
    /// From upright.
    fn rotation(self) -> DQuat {
        match self {
            Self::Upright => DQuat::IDENTITY,
            Self::Inverted => pitcrew_geometry::rotation(DVec3::Z, PI),
            Self::Nose => pitcrew_geometry::rotation(DVec3::X, FRAC_PI_2),
            Self::Tail => pitcrew_geometry::rotation(DVec3::X, -FRAC_PI_2),
            Self::Left => pitcrew_geometry::rotation(DVec3::Z, -FRAC_PI_2),
            Self::Right => pitcrew_geometry::rotation(DVec3::Z, FRAC_PI_2),
        }
    }

    fn of(robot: &Robot) -> Self {
        let design_from_upright = DQuat::from_rotation_arc(robot.design().up, DVec3::Y).inverse();
        let likeness = |attitude: &Self| {
            robot.pose().transform_vector3(design_from_upright * attitude.rotation().inverse() * DVec3::Y).y
        };
        Self::VARIANTS
            .iter()
            .copied()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .unwrap_or(Self::Upright)
    }
}

/// One for each way up, with the Track of its fall.
pub fn drop_each_way(design: &Arc<Design>, progress: &Progress) -> Result<Vec<(Landing, Track)>, ArenaError> {
    progress.begin("dropping", Attitude::VARIANTS.len() as u64);
    let drop = |attitude| filmed_drop(design, attitude, progress).inspect(|_| progress.advance(1));
    Attitude::VARIANTS.par_iter().copied().map(drop).collect()
}

/// Its wheels are braked, and its weapon is off.
pub fn filmed_drop(
    design: &Arc<Design>,
    attitude: Attitude,
    progress: &Progress,
) -> Result<(Landing, Track), ArenaError> {
    // A little askew, so that it cannot balance where no real robot would.
    let askew = pitcrew_geometry::rotation(DVec3::new(0.6, 0.0, 0.8), 2_f64.to_radians());
    let mut arena = released(design.clone(), askew * attitude.rotation(), 0.15 * design.bounds().diagonal())?;

    let (mut recent, mut last_moved) = (VecDeque::new(), 0.0);
    let mut track = Track::begin(&arena, open_floor(design));
    while arena.time() - last_moved < STILL_SECONDS && arena.time() < ALLOWED {
        progress.check()?;
        track.step(&mut arena)?;
        let poses: Vec<DAffine3> =
            (0..design.links.len()).map(|link| arena.robots()[0].pose_of(link)).collect();
        let before = if recent.len() == SPAN { recent.pop_front() } else { None };
        if before.is_none_or(|before: Vec<_>| is_moving(design, &before, &poses)) {
            last_moved = arena.time();
        }
        recent.push_back(poses);
    }
    Ok((landing(&arena, attitude, (arena.time() - last_moved >= STILL_SECONDS).then_some(last_moved)), track))
}

/// So wide that a dropped robot never meets its edge.
fn open_floor(design: &Design) -> Ring {
    let half = 20.0 * design.bounds().diagonal() + 1.0;
    Ring::bare([half; 2].into(), half)
}

/// An endless floor, with a robot turned from upright and let go at a height.
pub(crate) fn released(design: Arc<Design>, rotation: DQuat, height: f64) -> Result<Arena, ArenaError> {
    let floor = Block::level(Surface::Floor, open_floor(&design).half.x, 0.0);
    let mut arena = Arena::new(&[floor], &design.class, Feel::default(), 0);
    let pose = design.posed(rotation, DVec3::Y * height);
    arena.spawn(design, pose)?;
    Ok(arena)
}

fn is_moving(design: &Design, before: &[DAffine3], after: &[DAffine3]) -> bool {
    let seconds = SPAN as f64 * STEP;
    design.links.iter().zip(before.iter().zip(after)).any(|(link, (before, after))| {
        let moved =
            before.transform_point3(link.mass.centre).distance(after.transform_point3(link.mass.centre));
        let turned = 2.0 * DQuat::from_mat3(&(before.matrix3.transpose() * after.matrix3)).xyz().length();
        moved >= STILL_SPEED * seconds || turned >= STILL_SPIN.to_radians() * seconds
    })
}

fn landing(arena: &Arena, name: Attitude, settled: Option<f64>) -> Landing {
    let (robot, contacts) = (&arena.robots()[0], arena.contacts());
    let design = robot.design();
    let heights = design.parts.iter().flat_map(|part| {
        let pose = robot.pose_of(part.link);
        part.vertices.iter().map(move |&point| pose.transform_point3(point).y)
    });
    let lowest = heights.fold(f64::INFINITY, f64::min);

    let whole: f64 = contacts.iter().map(|contact| contact.impulse).sum();
    let mut parts: Vec<usize> = contacts
        .iter()
        .filter(|contact| contact.impulse > 0.002 * whole)
        .map(|contact| {
            let place = robot.pose_of(contact.link_id.link).inverse().transform_point3(contact.point);
            design.part_at(contact.link_id.link, place)
        })
        .collect();
    parts.sort_unstable();
    parts.dedup();

    let rests = Attitude::of(robot);
    let is_propped = rests != Attitude::Inverted
        && arena.share_borne(0, |mount| matches!(mount, Mount::Spinner(_))) > Some(0.5)
        && !robot.has_grip();
    let faults = [
        (Fault::Sinking, -lowest >= SINK),
        (Fault::Hovering, lowest >= HOVER * (design.bounds().diagonal() / HOVER_SIZE).max(1.0)),
        (Fault::Shaking, settled.is_none()),
        (Fault::Propped, is_propped),
    ];
    Landing {
        name,
        rests,
        settled: settled.is_some(),
        seconds: settled.unwrap_or(ALLOWED),
        sink: (-lowest).max(0.0),
        hover: lowest.max(0.0),
        touching: parts.into_iter().map(|part| design.parts[part].name.clone()).collect(),
        faults: faults.into_iter().filter_map(|(fault, is_found)| is_found.then_some(fault)).collect(),
    }
}
