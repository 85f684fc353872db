//! The five rules of building.

use glam::{DVec2, DVec3, Vec3Swizzles};
use pitcrew_base::{millimetres, suggestion};
use serde::Serialize;

use super::{Layout, Seat};
use crate::placement::{self, GRID, Rules};
use crate::{FLOOR, Kind};

/// How far a spinner must stay above the plane that the wheels stand on, in metres.
pub const SPINNER_CLEARANCE: f64 = 0.04;
/// Rounding, in metres or in radians.
const SLACK: f64 = 1e-6;

/// Why a part cannot be where it is. Lengths are metres.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Refusal {
    #[error("{cause}")]
    Unknown { cause: String },
    #[error("`{part}` is on `{on}`, but no part has that name; {suggestion}")]
    NoSuchParent { part: String, on: String, suggestion: String },
    #[error("`{part}` is on the socket `{socket}`, but `{on}` has no such socket; {suggestion}")]
    NoSuchSocket { part: String, on: String, socket: String, suggestion: String },
    #[error("`{part}` cannot go on {}; it fits {}", seat(given), fits.iter().map(|kind| seat(kind)).collect::<Vec<_>>().join(" or "))]
    WrongSeat { part: String, given: String, fits: Vec<String> },
    #[error("`{part}` cannot go on the socket `{socket}` of `{on}`, which `{by}` has taken")]
    SocketTaken { part: String, on: String, socket: String, by: String },
    #[error("`{part}` is not where it snaps to: it is {} mm and {degrees:.1}° out", millimetres(*distance))]
    OffItsSeat { part: String, distance: f64, degrees: f64 },
    #[error("`{part}` is off the {GRID} m grid; the nearest point on it is {nearest}")]
    OffGrid { part: String, nearest: DVec2 },
    #[error("`{part}` sticks out of the frame; only a weapon may overhang")]
    OutsideFrame { part: String },
    #[error(
        "`{part}` has its anchor outside the frame; a weapon may overhang, but must be fixed over the floor"
    )]
    AnchorOutsideFrame { part: String },
    #[error("`{part}` clips `{other}`, by {} mm", millimetres(*depth))]
    Clips { part: String, other: String, depth: f64 },
    #[error("`{part}` spins {} mm above the ground, and must clear it by {} mm", millimetres(*clearance), millimetres(SPINNER_CLEARANCE))]
    SpinnerTooLow { part: String, clearance: f64 },
}

fn seat(kind: &str) -> String {
    if kind == FLOOR { "the floor".to_owned() } else { format!("a socket of type `{kind}`") }
}

pub fn building_rules() -> Rules<Layout, usize, Refusal> {
    let rules = Rules::default().with(seat_is_real_right_and_free).with(sits_where_it_snaps);
    rules.with(is_on_the_grid_and_in_the_frame).with(clips_nothing).with(spinner_clears_the_ground)
}

fn seat_is_real_right_and_free(layout: &Layout, &index: &usize) -> Option<Refusal> {
    let (part, placed) = (layout.name(index).to_owned(), &layout.parts[index]);
    let wrong_seat = |given: &str| {
        let fits: Vec<String> = placed.part.fits().into_iter().map(str::to_owned).collect();
        let (part, given) = (part.clone(), given.to_owned());
        (!fits.contains(&given)).then_some(Refusal::WrongSeat { part, given, fits })
    };
    let Seat::Socket { on, socket, .. } = layout.bot.parts[index].seat.clone() else {
        return wrong_seat(FLOOR);
    };
    let Some(parent) = placed.parent.map(|parent| &layout.parts[parent].part) else {
        let carriers = (0..layout.parts.len()).filter(|&other| !layout.parts[other].part.sockets.is_empty());
        let suggestion = suggestion(&on, carriers.map(|other| layout.name(other)));
        return Some(Refusal::NoSuchParent { part, on, suggestion });
    };
    let Some(found) = parent.socket(&socket) else {
        let suggestion = suggestion(&socket, parent.sockets.iter().map(|socket| socket.name.as_str()));
        return Some(Refusal::NoSuchSocket { part, on, socket, suggestion });
    };
    wrong_seat(&found.kind).filter(|_| !placed.part.goes_on(found)).or_else(|| {
        let is_there =
            |seat: &Seat| matches!(seat, Seat::Socket { on: a, socket: b, .. } if (a, b) == (&on, &socket));
        let by = layout.bot.parts[..index].iter().find(|earlier| is_there(&earlier.seat))?.name().to_owned();
        Some(Refusal::SocketTaken { part, on, socket, by })
    })
}

/// A file stores no poses, so this guards against a program that moves a part itself.
fn sits_where_it_snaps(layout: &Layout, &index: &usize) -> Option<Refusal> {
    let (pose, snapped) = (layout.parts[index].pose?, layout.snapped(index)?);
    let distance = pose.position.distance(snapped.position);
    let angle = 2.0 * libm::asin((pose.rotation * snapped.rotation.inverse()).xyz().length().min(1.0));
    let (part, degrees) = (layout.name(index).to_owned(), angle.to_degrees());
    (distance > SLACK || angle > SLACK).then_some(Refusal::OffItsSeat { part, distance, degrees })
}

fn is_on_the_grid_and_in_the_frame(layout: &Layout, &index: &usize) -> Option<Refusal> {
    let (part, placed, chassis) = (layout.name(index).to_owned(), &layout.parts[index], &layout.bot.chassis);
    let Seat::Floor { at, .. } = layout.bot.parts[index].seat else { return None };
    if !placement::is_on_grid(at) {
        return Some(Refusal::OffGrid { part, nearest: placement::on_grid(at) });
    }
    let bounds = placed.bounds()?;
    let [bottom, top] = [-1.0, 1.0].map(|sign| bounds.centre.y + sign * bounds.reach(DVec3::Y));
    if placed.part.bite().is_some() {
        // However it is raised or lowered, it must still reach the frame that it is fixed to.
        let is_near = bottom <= chassis.height + GRID && top >= -GRID;
        return (!is_near || !chassis.footprint.contains(at)).then_some(Refusal::AnchorOutsideFrame { part });
    }
    // What carries a weapon may stand up through the lid.
    let highest = if matches!(placed.part.kind, Kind::WeaponMotor(_) | Kind::Bracket) { bottom } else { top };
    let is_inside = bottom > -SLACK
        && highest < chassis.height + SLACK
        && chassis.footprint.contains(bounds.centre.xz())
        && chassis.walls([bottom - 1.0, top + 1.0]).all(|wall| wall.overlap(bounds).is_none());
    (!is_inside).then_some(Refusal::OutsideFrame { part })
}

/// The later part of each pair is blamed.
fn clips_nothing(layout: &Layout, &index: &usize) -> Vec<Refusal> {
    let clip = |other: usize| {
        let depth = layout.parts[index].bounds()?.overlap(layout.parts[other].bounds()?)?;
        let [part, other] = [index, other].map(|it| layout.name(it).to_owned());
        Some(Refusal::Clips { part, other, depth })
    };
    (0..index).filter_map(clip).collect()
}

fn spinner_clears_the_ground(layout: &Layout, &index: &usize) -> Option<Refusal> {
    let Kind::Spinner(_) = layout.parts[index].part.kind else { return None };
    let clearance = layout.clearance(index, layout.ground()?)?;
    (clearance < SPINNER_CLEARANCE - SLACK)
        .then(|| Refusal::SpinnerTooLow { part: layout.name(index).to_owned(), clearance })
}
