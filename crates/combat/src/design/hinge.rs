//! Guesses what a CAD robot's hinge is for, from its names and then from its shape.

use glam::DVec3;
use pitcrew_colliders::{Body, HingeAction, Joint};
use pitcrew_geometry::{Axis, Band};

use super::{Arm, Design};

/// The starts of words, in the order that they are believed.
const WORDS: [(&str, HingeAction); 4] = [
    ("flip", HingeAction::Flipper),
    ("lift", HingeAction::Lifter),
    ("hammer", HingeAction::Hammer),
    ("axe", HingeAction::Hammer),
];
/// A skirt or a fork reaches no further than this share of its robot's length or width, and ends this near the floor.
const SHORT: f64 = 0.25;
const LOW: f64 = 0.03;
/// A flipper rises by at least the first of these, in degrees. Past the second, a narrow arm that lies back is a hammer.
const RISES: [f64; 2] = [20.0, 100.0];
/// A plate is as wide as this share of its reach.
const PLATE: f64 = 0.4;

/// The link's parts must be in the design.
pub(super) fn likely_action(design: &Design, link: usize, body: &Body, joint: &Joint) -> HingeAction {
    let names = body.parts.iter().chain([&body.name]).map(|name| name.to_lowercase());
    let names = Vec::from_iter(names).join(" ");
    let is_said = |start: &str| {
        names.split(|it: char| !it.is_alphabetic()).any(|word| word.starts_with(start) && word != "axel")
    };
    if let Some((_, action)) = WORDS.into_iter().find(|(start, _)| is_said(start)) {
        return action;
    }

    let (axis, bounds) = (Axis::from(joint.axis), design.bounds());
    let (tip, size) = (design.tip(link, axis), bounds.size().x.max(bounds.size().z));
    let is_skirt = joint.radius < SHORT * size && tip.y - bounds.min.y < LOW * size;
    let is_driven = joint.torque.or(joint.speed).or(joint.launch_speed).is_some();
    if !is_driven && (is_skirt || !body.wedges.is_empty()) {
        return HingeAction::Passive;
    }
    let lever = (tip - axis.at(axis.along(tip))).normalize_or_zero();
    let [low, high] = rising_range(joint, tip).unwrap_or_default();
    let rise = (high - low).to_degrees();
    let is_plate = Band::of(&Vec::from_iter(design.vertices_of(link)), axis).width() > PLATE * joint.radius;
    let sets_off_upward = axis.direction.cross(lever).y.abs() > 0.5 && rise >= RISES[0];
    match sets_off_upward && (rise < RISES[1] || lever.z > 0.0 || is_plate) {
        true => HingeAction::Flipper,
        false => HingeAction::Hammer,
    }
}

/// The side of its range on which its tip sets off upward, if it has any room there.
pub(super) fn rising_range(joint: &Joint, tip: DVec3) -> Option<[f64; 2]> {
    let (axis, [low, high]) = (Axis::from(joint.axis), Arm::range_of(joint.range?));
    let range = if axis.direction.cross(tip - axis.point).y > 0.0 { [0.0, high] } else { [low, 0.0] };
    (range != [0.0; 2]).then_some(range)
}
