//! Where a camera looks, and how far it zooms.

use glam::{Vec2, Vec3};
use pitcrew_render::Camera;

use super::sight::Tableau;
use crate::reel::script::Vantage;

/// The shares of the picture's width and height that robots stay in. Words take the rest of its height.
const SAFE: Vec2 = Vec2::new(0.94, 0.74);
/// The tangent of half the widest field of view, along the picture's longer side.
const WIDEST: f32 = 1.3;

/// The corners of those that are shown, as slopes from the line of sight.
fn slopes(tableau: &Tableau, [eye, focus]: [Vec3; 2]) -> impl Iterator<Item = Vec2> {
    let [right, up, forward] = Camera::level(eye, focus, 1.0).axes();
    let lines = tableau.shown().flat_map(|it| it.bounds.corners()).map(move |corner| corner.as_vec3() - eye);
    lines.map(move |line| {
        Vec2::new(line.dot(right), line.dot(up)) / line.dot(forward).max(0.2 * line.length())
    })
}

/// It is amid those that are shown, as they are seen.
pub(super) fn focus(tableau: &Tableau, eye: Vec3) -> Vec3 {
    let centres = tableau.shown().map(|it| it.bounds.centre.as_vec3());
    let mean = centres.sum::<Vec3>() / tableau.shown().count() as f32;
    let (low, high) = slopes(tableau, [eye, mean])
        .fold((Vec2::MAX, Vec2::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let ([right, up, _], middle) =
        (Camera::level(eye, mean, 1.0).axes(), low.midpoint(high) * eye.distance(mean));
    mean + right * middle.x + up * middle.y
}

/// The tangent of half the vertical field of view that holds them.
pub(super) fn slope(tableau: &Tableau, line @ [eye, focus]: [Vec3; 2], vantage: Vantage, aspect: f32) -> f32 {
    // The least height of the picture, in robots' diagonals.
    let room = match vantage {
        Vantage::Close => 1.05,
        Vantage::Ringside | Vantage::Orbit | Vantage::Placed | Vantage::Keyed => 1.35,
        Vantage::Mid => 1.7,
        Vantage::Wide => 2.1,
        Vantage::Far => 2.6,
    };
    let needs = slopes(tableau, line).map(|it| (it.abs() / SAFE / Vec2::new(aspect, 1.0)).max_element());
    needs
        .fold(0.5 * room * tableau.size() / eye.distance(focus).max(1e-3), f32::max)
        .min(WIDEST / aspect.max(1.0))
}
