//! The colours of bodies and shapes.

use pitcrew_base::Colour;
use pitcrew_colliders::{Body, Hitboxes, Role};

/// Colours that differ most from those just before them: hues a golden angle apart, in three shades.
pub fn palette(index: usize) -> Colour {
    let hue = (0.58 + index as f64 * 0.381_966).fract() * 6.0;
    let (value, saturation) = [(0.93, 0.60), (0.80, 0.66), (0.97, 0.44)][index % 3];
    Colour([5.0, 3.0, 1.0].map(|channel: f64| {
        let sector = (channel + hue) % 6.0;
        (255.0 * value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))).round() as u8
    }))
}

/// For a part that has no colour of its own.
pub(crate) const UNPAINTED: Colour = Colour([176, 183, 193]);

/// A hue for each role, and a shade of it that differs from the next body's.
pub(crate) fn body_colour(index: usize, body: &Body) -> Colour {
    let shades = match body.role {
        Role::Wheel => [[66, 142, 236], [58, 190, 206]],
        Role::Weapon => [[238, 92, 60], [236, 84, 150]],
        Role::Hinge => [[240, 186, 52], [170, 116, 226]],
        _ => [[168, 180, 198]; 2],
    };
    Colour(shades[index % 2])
}

/// For each of the set's shapes: in a rig, a tint of its body's colour, and otherwise one of its own.
pub(crate) fn shape_colours<M>(set: &Hitboxes<M>) -> Vec<Colour> {
    let of_body = |(index, body): (usize, &Body)| vec![body_colour(index, body); body.shapes.len()];
    let bodies = set.bodies.iter().enumerate().flat_map(of_body);
    let tinted = |(index, Colour(colour)): (usize, Colour)| {
        Colour(colour.map(|value| (f64::from(value) * [1.0, 0.84, 1.08, 0.92][index % 4]) as u8))
    };
    bodies.enumerate().map(|shape| if set.rig.is_some() { tinted(shape) } else { palette(shape.0) }).collect()
}
