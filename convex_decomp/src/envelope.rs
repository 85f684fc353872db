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
    /// The point of a hull's edges that is furthest out, if any is out.
    pub(crate) fn furthest_out(&self, hull: &Hull) -> Option<DVec3> {
        let (axis, own, mut worst) = (self.axis, Band::of(hull.points(), self.axis), (0.0, None));
        let near =
            Vec::from_iter(self.bands.iter().filter(|band| band.radius < own.radius && band.gap(own) < 0.0));
        for [a, b] in hull.mesh().iter_triangles().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]) {
            let [from, to] = [a, b].map(|end| axis.along(end));
            for band in &near {
                let span = [band.from + self.margin, band.to - self.margin];
                let crossings = span
                    .into_iter()
                    .map(|at| (at - from) / (to - from))
                    .filter(|share| (0.0..1.0).contains(share));
                let own = (span[0]..span[1]).contains(&from).then_some(a);
                for point in crossings.map(|share| a.lerp(b, share)).chain(own) {
                    if axis.distance(point) - band.radius > worst.0 {
                        worst = (axis.distance(point) - band.radius, Some(point));
                    }
                }
            }
        }
        worst.1
    }

    /// If the hull pokes out, a plane to cut it with.
    pub(crate) fn breach(&self, hull: &Hull) -> Option<Plane> {
        let Self { axis, margin, .. } = *self;
        // Cutting must end, even if rounding has left some of the solid outside.
        if hull.bounds().diagonal() < 50.0 * margin {
            return None;
        }
        let own = Band::of(hull.points(), axis);
        let mut near = self.bands.iter().filter(|band| band.radius < own.radius && band.gap(own) < 0.0);
        let band = near.find(|band| band.reach_of(axis, hull.mesh(), margin) > band.radius)?;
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
