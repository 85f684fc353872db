//! What a ray points at on a bot. A ray is a line from the eye, in the bot's own frame.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, Vec3Swizzles};
use pitcrew_geometry::Ray;

use super::{Adjustment, Layout, Seat, StickerPlacement};
use crate::placement::on_grid;
use crate::{FLOOR, Part};

/// How near a ray must pass to a socket, in metres, for a part that could stand on the floor and for one that could not.
const SOCKET_REACH: [f64; 2] = [0.04, 0.12];
/// The floor is aimed at no further out than this, in metres.
const FLOOR_REACH: f64 = 6.0;

/// A socket that nothing is on.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenSocket {
    /// The name of the part that has it.
    pub on: String,
    pub name: String,
    pub position: DVec3,
    roll_step: Option<f64>,
}

impl Layout {
    /// Those that would take a part. One that is `moving` has left its own, and cannot go on what it carries.
    pub fn open_sockets(&self, part: &Part, moving: Option<usize>) -> Vec<OpenSocket> {
        let staying =
            || (0..self.parts.len()).filter(move |&index| !self.chain(index).any(|it| Some(it) == moving));
        let is_taken = |carrier: usize, name: &str| {
            let mut riders = staying().filter(|&rider| self.parts[rider].parent == Some(carrier));
            riders.any(
                |rider| matches!(&self.bot.parts[rider].seat, Seat::Socket { socket, .. } if socket == name),
            )
        };
        let mut open = Vec::new();
        for carrier in staying() {
            let Some(pose) = self.parts[carrier].pose else { continue };
            let sockets = self.parts[carrier].part.sockets.iter();
            let free = sockets.filter(|socket| part.goes_on(socket) && !is_taken(carrier, &socket.name));
            open.extend(free.map(|socket| OpenSocket {
                on: self.name(carrier).to_owned(),
                name: socket.name.clone(),
                position: pose.transform_point(socket.position.0),
                roll_step: socket.roll_step,
            }));
        }
        open
    }

    /// The nearest open socket in reach, or else the grid. On a socket, the turn about y is the roll.
    pub fn seat_at(
        &self,
        ray: Ray,
        part: &Part,
        moving: Option<usize>,
        adjustment: Adjustment,
    ) -> Option<Seat> {
        let Adjustment { height, turn } = adjustment;
        let reach = SOCKET_REACH[usize::from(!part.fits().contains(&FLOOR))];
        let gap = |it: &OpenSocket| ray.distance(it.position);
        let near = self.open_sockets(part, moving).into_iter().filter(|socket| gap(socket) < reach);
        Some(match near.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            Some(OpenSocket { on, name, roll_step, .. }) => {
                let roll = roll_step.map_or(turn.y, |step| (turn.y / step).round() * step);
                Seat::Socket { on, socket: name, roll }
            }
            None => Seat::Floor { at: on_grid(self.floor_at(ray)?.xz()), height, turn },
        })
    }

    /// The seat across the middle from a part's, for its twin. `None` on the middle, and if no socket is open there.
    pub fn mirrored_seat(&self, part: usize) -> Option<Seat> {
        match &self.bot.parts[part].seat {
            Seat::Floor { at, .. } if at.x == 0.0 => None,
            &Seat::Floor { at, height, turn } => Some(Seat::Floor {
                at: at * DVec2::new(-1.0, 1.0),
                height,
                turn: turn * DVec3::new(1.0, -1.0, -1.0) + 0.0,
            }),
            Seat::Socket { on, socket, roll } => {
                let kind = &self.parts[part].part;
                let mut freed = self.open_sockets(kind, Some(part)).into_iter();
                let across = freed.find(|it| (&it.on, &it.name) == (on, socket))?.position
                    * DVec3::new(-1.0, 1.0, 1.0);
                let twin = self
                    .open_sockets(kind, None)
                    .into_iter()
                    .find(|it| it.position.distance(across) < 0.005)?;
                Some(Seat::Socket { on: twin.on, socket: twin.name, roll: 0.0 - roll })
            }
        }
    }

    /// Where it meets the level of the floor plate's top.
    pub fn floor_at(&self, ray: Ray) -> Option<DVec3> {
        let distance = (self.armour.thickness - ray.origin.y) / ray.direction.y;
        Some(ray.at(distance)).filter(|point| distance > 0.0 && point.length() < FLOOR_REACH)
    }

    /// The first part that it meets. The shell does not stop it.
    pub fn part_at(&self, ray: Ray) -> Option<usize> {
        let parts = self.parts.iter().enumerate();
        let hits = parts.filter_map(|(index, it)| Some((index, it.bounds()?.first_hit(ray)?)));
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Where it first meets the skin, to the millimetre.
    pub fn skin_at(&self, ray: Ray) -> Option<DVec3> {
        let distance = self.bot.chassis.skin().first_hit(ray);
        distance.map(|distance| (ray.at(distance) * 1000.0).round() / 1000.0 + 0.0)
    }

    /// Of the stickers that cover where it meets the skin, the one whose middle is nearest.
    pub fn sticker_at(&self, ray: Ray) -> Option<usize> {
        let point = self.skin_at(ray)?;
        let gap = |&index: &usize| self.stickers[index].1.distance(point);
        let covers = |index: &usize| {
            gap(index) < self.stickers[*index].0.size * self.bot.stickers[*index].scale.unwrap_or(1.0) / 2.0
        };
        (0..self.stickers.len()).filter(covers).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

impl StickerPlacement {
    /// The quarter turn, in degrees, that stands one on a lid upright in a view whose top is `up`. On a side it is 0.
    pub fn upright_turn(normal: DVec3, up: DVec3) -> f64 {
        let quarters = (libm::atan2(-up.x * normal.y.signum(), -up.z) / FRAC_PI_2).round();
        if normal.y.abs() > 0.7 { 90.0 * quarters + 0.0 } else { 0.0 }
    }
}
