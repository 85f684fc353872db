//! The plain setting that things are inspected in.

use glam::{DVec2, DVec3, Vec3};
use pitcrew_base::Colour;
use pitcrew_capture::Size;
use pitcrew_capture::stage::venue::{Setting, Venue};
use pitcrew_geometry::Aabb;
use pitcrew_render::{Camera, Frame, Segment, display};

/// The tints of something that is being placed or pointed at.
pub const FITS: Colour = Colour([70, 220, 130]);
pub const REFUSED: Colour = Colour([255, 60, 50]);
pub const SELECTED: Colour = Colour([255, 196, 40]);

/// An empty frame, lit for what is in a box. With no backdrop it is transparent.
pub fn studio(size: Size, camera: Camera, subject: Aabb, backdrop: Option<Colour>) -> Frame {
    let stage = subject.grown(0.1 * subject.diagonal());
    let mut frame = Frame { backdrop, ..Venue::for_show(size, camera, stage, Setting::Transparent) };
    frame.lighting.exposure = 1.15;
    frame
}

/// Level lines through a point, `step` apart, which fade out toward a `radius` from it.
pub fn floor_grid(frame: &mut Frame, centre: DVec3, step: f64, radius: f64) {
    let (count, width) = ((radius / step).ceil() as i32, (frame.extent().min_element() / 700.0).max(1.0));
    let at = |point: DVec2| centre.as_vec3() + Vec3::new(point.x as f32, 0.0, point.y as f32);
    for corner in
        (-count..=count).flat_map(|x| (-count..=count).map(move |z| DVec2::new(x.into(), z.into()) * step))
    {
        for end in DVec2::AXES.map(|along| corner + along * step) {
            let presence = 1.0 - (corner.midpoint(end).length() / radius).powi(2) as f32;
            let colour = display(Colour([128, 136, 150]), 0.3 * presence);
            frame.lines.extend((presence > 0.0).then(|| Segment {
                ends: [corner, end].map(at),
                width,
                colour,
            }));
        }
    }
}

/// On the floor, pointing along +z from its `tail`.
pub fn forward_arrow(frame: &mut Frame, tail: DVec3, length: f64) {
    let (width, colour) = ((frame.extent().min_element() / 160.0).max(2.0), display(FITS, 0.9));
    let at = |x: f64, z: f64| (tail + DVec3::new(x, 0.0, z) * length).as_vec3();
    let strokes = [at(0.0, 0.0), at(-0.3, 0.6), at(0.3, 0.6)];
    frame.lines.extend(strokes.map(|end| Segment { ends: [end, at(0.0, 1.0)], width, colour }));
}
