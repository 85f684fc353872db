//! A robot as a fight needs it.
//!
//! Every link shares the design's own frame, so each one's pose is the identity where it was drawn.

mod bite;
mod cad;
mod class;
mod gun;
mod handling;
mod hinge;
mod json;
mod solid;

use glam::{DAffine3, DQuat, DVec3};
use pitcrew_geometry::{Aabb, Axis, Cylinder, Moments};
use serde::{Deserialize, Serialize};

pub use bite::{Bite, Face};
pub use cad::{CadPart, Guesses};
pub use class::Class;
pub use gun::{Gun, Shot};
pub use handling::Handling;
pub use json::DesignError;
pub use solid::{LinkShape, as_hull, convex_hull, cuboid, hull};

/// The index of the link that all others hang from.
pub const FRAME: usize = 0;

/// Lengths are metres, with +Y up and +Z forward.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Design {
    pub name: String,
    pub class: Class,
    /// What it counts as weighing when blows are traded, in kilograms. For most robots it is their class's limit.
    pub heft: f64,
    /// What a knock-out takes.
    pub hit_points: f64,
    pub hardness: f64,
    pub handling: Handling,
    /// In metres a second.
    pub top_speed: f64,
    /// The floor's normal when it stands upright.
    pub up: DVec3,
    /// A link's solids share whole faces, which are inside it and must catch nothing.
    pub has_seams: bool,
    pub parts: Vec<DesignPart>,
    /// A link comes after its parent.
    pub links: Vec<Link>,
}

/// What a hit is recorded against.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DesignPart {
    pub name: String,
    pub link: usize,
    /// The vertices of the convex hull of the part as it is drawn.
    pub vertices: Vec<DVec3>,
}

/// Parts that move, fail and come off as one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub name: String,
    /// The frame is its own parent.
    pub parent: usize,
    pub mount: Mount,
    pub mass: Moments,
    pub solids: Vec<LinkShape>,
    /// Infinite for the frame, which holds the brain.
    #[serde(deserialize_with = "json::or_infinite")]
    pub hit_points: f64,
    /// Its face is in the design's frame.
    pub bite: Option<Bite>,
    /// Whether a foe that rides up on it can be slammed into a wall.
    pub lifts: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Mount {
    Frame,
    Weld,
    Wheel(Wheel),
    Spinner(Spinner),
    Arm(Arm),
    FreeHinge(FreeHinge),
    Turret(Turret),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Motor {
    /// In newton metres.
    pub torque: f64,
    /// With no load, in radians a second.
    pub speed: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Wheel {
    /// It points left, so a right-handed turn rolls forward.
    pub axis: Axis,
    pub radius: f64,
    pub grip: f64,
    pub motor: Option<Motor>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spinner {
    /// It turns right-handed about this.
    pub axis: Axis,
    pub radius: f64,
    /// What it sweeps.
    pub bands: Vec<Cylinder>,
    pub motor: Option<Motor>,
}

/// A flipper, a lifter, a hammer or an axe. Angles are radians from where it is drawn, which is where it rests.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Arm {
    pub axis: Axis,
    pub range: [f64; 2],
    pub motor: Motor,
    #[serde(rename = "action")]
    pub kind: ArmKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ArmKind {
    /// It throws a victim upward at this speed.
    Flipper {
        launch_speed: f64,
    },
    /// It stays up for as long as it is fired.
    Lifter,
    Hammer,
}

/// It has no motor. Angles are radians from where it is drawn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FreeHinge {
    pub axis: Axis,
    pub range: [f64; 2],
}

/// It is round, so to the physics it is welded on. Only its aim and its picture turn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Turret {
    /// Through its middle, where its shots start.
    pub axis: Axis,
    /// From there to its muzzle, at rest.
    pub barrel: DVec3,
    pub gun: Gun,
}

impl Wheel {
    /// The same line, pointing as a wheel's axis must.
    pub fn leftward(axis: Axis) -> Axis {
        Axis { direction: axis.direction * axis.direction.x.signum(), ..axis }
    }
}

impl Spinner {
    /// A vertical spinner strikes upward at the front. Any other turns clockwise, seen from above.
    pub fn striking(axis: Axis) -> Axis {
        let DVec3 { x, y, .. } = axis.direction;
        Axis { direction: axis.direction * -(if x.abs() > y.abs() { x } else { y }).signum(), ..axis }
    }
}

impl Arm {
    /// The range between two stops. It takes in where the arm is drawn, and is short of a whole turn, so that its
    /// two ends can be told apart.
    pub fn range_of([from, to]: [f64; 2]) -> [f64; 2] {
        let (low, high) = (from.min(to).min(0.0), from.max(to).max(0.0));
        [low, high].map(|end| end * (350_f64.to_radians() / (high - low)).min(1.0))
    }

    /// The end of its range that it fires to.
    pub fn stroke(&self) -> f64 {
        let [low, high] = self.range;
        if high >= -low { high } else { low }
    }

    pub fn is_flipper(&self) -> bool {
        matches!(self.kind, ArmKind::Flipper { .. })
    }
}

impl Mount {
    /// Whether it shares its parent's body.
    pub fn is_rigid(&self) -> bool {
        matches!(self, Self::Weld | Self::Turret(_))
    }

    pub fn axis(&self) -> Option<Axis> {
        match *self {
            Self::Frame | Self::Weld => None,
            Self::Wheel(Wheel { axis, .. })
            | Self::Spinner(Spinner { axis, .. })
            | Self::Turret(Turret { axis, .. })
            | Self::FreeHinge(FreeHinge { axis, .. })
            | Self::Arm(Arm { axis, .. }) => Some(axis),
        }
    }
}

impl Design {
    /// In kilograms.
    pub fn mass(&self) -> f64 {
        self.links.iter().map(|link| link.mass.amount).sum()
    }

    /// Each with its link.
    pub fn turrets(&self) -> impl Iterator<Item = (usize, &Turret)> {
        self.links.iter().enumerate().filter_map(|(index, link)| match &link.mount {
            Mount::Turret(turret) => Some((index, turret)),
            _ => None,
        })
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::of(self.vertices())
    }

    pub fn vertices(&self) -> impl Iterator<Item = DVec3> {
        self.parts.iter().flat_map(|part| part.vertices.iter().copied())
    }

    pub fn vertices_of(&self, link: usize) -> impl Iterator<Item = DVec3> {
        self.parts.iter().filter(move |part| part.link == link).flat_map(|part| part.vertices.iter().copied())
    }

    /// The point of a link that is furthest from its axis.
    pub fn tip(&self, link: usize, axis: Axis) -> DVec3 {
        let tip = self.vertices_of(link).max_by(|&a, &b| axis.distance(a).total_cmp(&axis.distance(b)));
        tip.unwrap_or(axis.point)
    }

    /// The pose that stands it upright on the floor, with its middle over a spot. A heading of zero faces +z.
    pub fn standing(&self, [x, z]: [f64; 2], heading: f64) -> DAffine3 {
        self.posed(pitcrew_geometry::rotation(DVec3::Y, heading), DVec3::new(x, 0.0, z))
    }

    /// The pose that turns it from upright, and has its colliders begin just over a point.
    pub fn posed(&self, turn: DQuat, over: DVec3) -> DAffine3 {
        let rotation = turn * DQuat::from_rotation_arc(self.up, DVec3::Y);
        let down = rotation.inverse() * DVec3::NEG_Y;
        let solids = self.links.iter().flat_map(|link| &link.solids);
        let depth = solids.map(|solid| solid.convex.support(down)).fold(f64::MIN, f64::max);
        let middle = (rotation * self.bounds().centre()).with_y(-depth);
        DAffine3::from_rotation_translation(rotation, over - middle)
    }

    /// The part of a link that a point of its surface is on.
    pub fn part_at(&self, link: usize, point: DVec3) -> usize {
        let solids = self.links[link].solids.iter().map(|solid| (solid.convex.gap(point), solid));
        let nearest = solids.min_by(|a, b| a.0.total_cmp(&b.0));
        let parts = nearest.into_iter().flat_map(|(_, solid)| &solid.parts);
        let gaps =
            parts.map(|&part| (convex_hull(self.parts[part].vertices.iter().copied()).gap(point), part));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, part)| part)
    }
}
