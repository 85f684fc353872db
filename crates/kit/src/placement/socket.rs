//! Where two pieces join.

use glam::{DMat3, DQuat, DVec3};
use pitcrew_base::checked_number;
use pitcrew_geometry::OrientedBox;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Direction, Point};

/// Solids that overlap by less than this only touch, and sockets that are this close are joined. In metres.
pub const TOLERANCE: f64 = 0.002;

/// Joined sockets are out of line by less than this, in degrees.
const ASKEW: f64 = 0.1;

/// A place on one piece that takes one other.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Socket {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// The types of socket, or the ids of parts, that it takes. It is enough for either side to list the other.
    #[serde(default)]
    pub takes: Vec<String>,
    /// In its piece's own frame.
    pub position: Point,
    /// Outward.
    pub direction: Direction,
    /// Joined sockets have the same up. By default it is +y, or +z for a socket that points up or down.
    pub up: Option<Direction>,
    /// What joins it may roll about it by this many degrees at a time.
    #[serde(default, deserialize_with = "roll_step")]
    pub roll_step: Option<f64>,
    #[serde(default)]
    pub join: Join,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Join {
    /// The two sockets meet.
    #[default]
    Centred,
    /// The two pieces' faces toward this socket's `up` are in line.
    Flush,
}

checked_number!(
    roll_step,
    |it| it >= 1.0 && (360.0 / it).fract() == 0.0,
    "is not a number of degrees that divides 360"
);

impl Socket {
    /// Whether it takes something of a type, which lists some types of its own.
    pub fn accepts(&self, kind: &str, listed: &[impl AsRef<str>]) -> bool {
        self.takes.iter().any(|taken| taken == kind) || listed.iter().any(|it| it.as_ref() == self.kind)
    }

    pub fn mates(&self, plug: &Self) -> bool {
        self.accepts(&plug.kind, &plug.takes)
    }

    /// The rolls, in degrees, at which a plug may join it.
    pub fn rolls(&self, plug: &Self) -> impl Iterator<Item = f64> + use<> {
        let step = self.step_with(plug);
        (0..(360.0 / step) as u32).map(move |steps| f64::from(steps) * step)
    }

    fn step_with(&self, plug: &Self) -> f64 {
        self.roll_step.into_iter().chain(plug.roll_step).fold(360.0, f64::min)
    }

    /// Square to its direction.
    fn up(&self) -> DVec3 {
        let squared = |up: DVec3| Some(up.reject_from(self.direction.0)).filter(|up| up.length() > 0.01);
        let stated = self.up.map(|up| up.0);
        stated.into_iter().chain([DVec3::Y]).find_map(squared).unwrap_or(DVec3::Z).normalize()
    }

    /// It turns y to the direction, and z to up.
    pub(super) fn frame(&self) -> DQuat {
        let (direction, up) = (self.direction.0, self.up());
        DQuat::from_mat3(&DMat3::from_cols(direction.cross(up), direction, up))
    }
}

/// A socket on a piece that is somewhere.
#[derive(Clone, Copy, Debug)]
pub struct Mounted<'a> {
    pub piece: OrientedBox,
    pub socket: &'a Socket,
}

impl Mounted<'_> {
    pub fn position(self) -> DVec3 {
        self.piece.centre + self.piece.rotation * self.socket.position.0
    }

    pub fn direction(self) -> DVec3 {
        self.piece.rotation * self.socket.direction.0
    }

    fn up(self) -> DVec3 {
        self.piece.rotation * self.socket.up()
    }

    /// How far a plug's piece must move to join this, if it is turned the right way already.
    pub(super) fn gap_from(self, plug: Mounted) -> DVec3 {
        let gap = self.position() - plug.position();
        let Some(flush) = [self, plug].into_iter().find(|it| it.socket.join == Join::Flush) else {
            return gap;
        };
        let outward = flush.up();
        let [ours, theirs] = [self.piece, plug.piece].map(|it| it.centre.dot(outward) + it.reach(outward));
        gap.reject_from_normalized(outward) + outward * (ours - theirs)
    }

    pub(crate) fn is_joined_to(self, plug: Mounted) -> bool {
        let direction = self.direction();
        let is_rolled_right = || {
            let (ours, theirs, step) = (self.up(), plug.up(), self.socket.step_with(plug.socket));
            let roll = libm::atan2(ours.cross(theirs).dot(direction), ours.dot(theirs)).to_degrees();
            (roll - (roll / step).round() * step).abs() < ASKEW
        };
        (direction + plug.direction()).length() < ASKEW.to_radians()
            && self.socket.mates(plug.socket)
            && self.gap_from(plug).length() < TOLERANCE
            && is_rolled_right()
    }
}
