//! What tells teams apart: a ring on the floor round each robot that stands, and its health over it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use pitcrew_base::Colour;
use pitcrew_render::{Frame, Panel, Segment, display};

use super::replay::Replay;

const SIDES: usize = 32;
const INK: Colour = Colour([8, 10, 15]);

impl Replay {
    pub(super) fn draw_badges(&self, frame: &mut Frame, time: f64) {
        let pixel = frame.extent().y / 720.0;
        for side in &self.track.sides {
            for robot in side.robots.clone().filter(|&robot| self.is_standing(robot, time)) {
                let (centre, radius) = (self.centre(robot, time), 0.55 * self.figures[robot].size());
                let on_ring = |corner: usize| {
                    let way = Vec2::from_angle(TAU * corner as f32 / SIDES as f32) * radius;
                    Vec3::new(centre.x + way.x, 0.01 * radius, centre.z + way.y)
                };
                let (width, colour) = ((3.0 * pixel).max(1.0), display(side.colour, 0.9));
                frame.lines.extend((0..SIDES).map(|it| Segment {
                    ends: [it, it + 1].map(on_ring),
                    width,
                    colour,
                }));

                let Some(middle) = self.over(robot, time, frame) else { continue };
                let (size, health) = (Vec2::new(46.0, 5.0) * pixel, self.snapshot(time).robots[robot].health);
                frame.panels.extend([
                    Panel::rectangle(
                        middle - size / 2.0 - 1.5 * pixel,
                        size + 3.0 * pixel,
                        display(INK, 0.85),
                    ),
                    Panel::rectangle(
                        middle - size / 2.0,
                        size.with_x(health * size.x),
                        display(side.colour, 1.0),
                    ),
                ]);
            }
        }
    }

    /// Points down at a robot, from over its health.
    pub fn point_out(&self, robot: usize, time: f64, frame: &mut Frame) {
        let Some(middle) = self.over(robot, time, frame) else { return };
        let pixel = frame.extent().y / 720.0;
        for (size, colour) in [(12.0, INK), (8.0, Colour([255; 3]))] {
            let corners = [[-1.0, -0.6], [1.0, -0.6], [0.0, 1.0], [0.0, 1.0]];
            let corners = corners.map(|it| middle + (Vec2::from(it) * size - Vec2::Y * 18.0) * pixel);
            frame.panels.push(Panel { corners, colours: [display(colour, 1.0); 4], texture: None });
        }
    }

    /// The pixel just above a robot.
    fn over(&self, robot: usize, time: f64, frame: &Frame) -> Option<Vec2> {
        let figure = &self.figures[robot];
        let height = figure.bounds.size().y as f32 + 0.2 * figure.size();
        frame.camera.pixel(self.centre(robot, time) + Vec3::Y * height, frame.extent())
    }
}
