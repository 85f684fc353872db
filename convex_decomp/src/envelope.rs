//! A stack of cylinders that a rotor's shapes must stay inside, so that they sweep no more than it does.

use glam::DVec3;
use pitcrew_geometry::{Axis, Band};

use crate::{Hull, Plane};

/// A solid of revolution.
#[derive(Clone, Debug)]
pub struct Envelope {
    /// Of rotation.
    pub axis: Axis,
    /// In order along the axis. They must hold the solid, with room to spare.
    pub bands: Vec<Band>,
    /// A shape may reach this far into a narrower band: room for rounding, and for thickening.
    pub margin: f64,
}

impl Envelope {
    /// If the hull pokes out, a plane to cut it with.
    pub(crate) fn breach(&self, hull: &Hull) -> Option<Plane> {
        let Self { axis, margin, .. } = *self;
        // Cutting must end, even if rounding has left some of the solid outside.
        if hull.bounds().diagonal() < 50.0 * margin {
            return None;
        }
        let band = self.bands.iter().find(|band| band.reach_of(axis, hull.mesh(), margin) > band.radius)?;
        let places = || hull.points().iter().map(|&point| axis.along(point));
        let step = [band.from, band.to]
            .into_iter()
            .find(|&end| places().any(|at| at < end - margin) && places().any(|at| at > end + margin));
        Some(match step {
            Some(end) => Plane::through(axis.at(end), axis.direction),
            // Meeting the vertex cap has pushed a vertex out, so the arc must be shorter.
            None => {
                let width = |normal: &DVec3| {
                    Plane::supporting(hull.points(), *normal).offset
                        + Plane::supporting(hull.points(), -*normal).offset
                };
                Plane::through(
                    hull.centre(),
                    axis.spokes(8).max_by(|a, b| width(a).total_cmp(&width(b))).unwrap_or(axis.direction),
                )
            }
        })
    }
}
