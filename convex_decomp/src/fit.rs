//! The one test that every shape passes: under the vertex cap, inside the bounding planes, and near the solid.

use glam::DVec3;
use pitcrew_progress::Progress;

use crate::constraints::Constraints;
use crate::empty_ball::EmptyBall;
use crate::hull::face_planes;
use crate::spread::spread_point;
use crate::target::Target;
use crate::{Excess, Hull, Plane, excess};

/// A hull may be simplified again, with one more of its faces, once for each this many vertices in the cap.
/// Under a low cap, one face more only moves the trouble elsewhere.
const VERTICES_FOR_A_RETRY: usize = 16;

/// Where shapes may not overlap, vertices this close, as a share of the solid's diagonal, are one.
pub(crate) const SNAP: f64 = 1.5e-5;

pub(crate) struct Fitter<'a> {
    pub target: Target<'a>,
    pub constraints: &'a Constraints,
    pub progress: &'a Progress,
}

/// Why a hull cannot be a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Misfit {
    TooFar(Excess),
    /// No hull round it meets both the vertex cap and the bounding planes.
    TooManyVertices,
    /// It leaves the envelope or enters a keep-out volume, and this cut would help.
    Breach(Plane),
}

impl Fitter<'_> {
    /// A hull with volume that holds the points, and hardly more.
    pub fn hull(&self, points: &[DVec3]) -> Hull {
        let hull = Hull::thick(points, self.constraints.min_thickness);
        // Far more vertices than can be written only slow every later step.
        let plenty = self.constraints.max_vertices.max(32).saturating_mul(4);
        if hull.points().len() / 3 > plenty {
            hull.simplified(plenty, &self.constraints.bounding_planes, &[])
        } else {
            hull
        }
    }

    /// The hull that would be written for `tight`, if that keeps the promise.
    pub fn fit(&self, tight: &Hull) -> Result<Hull, Misfit> {
        if tight.points().len() <= self.constraints.max_vertices {
            return self.check(tight.clone(), tight);
        }
        self.simplify(tight, Vec::new())
    }

    /// The same, but where shapes may not overlap it stays inside the cuts that made it.
    pub fn fit_within(&self, tight: &Hull, walls: &[Plane]) -> Result<Hull, Misfit> {
        let is_inside = |wall: &Plane| !self.passes(tight, *wall);
        // Where many cuts meet, no piece is small enough to meet the cap inside them all.
        let is_speck = tight.bounds().diagonal() < 4.0 * self.constraints.min_thickness;
        if !self.constraints.no_overlap
            || is_speck
            || (tight.points().len() <= self.constraints.max_vertices && walls.iter().all(is_inside))
        {
            return self.fit(tight);
        }
        let plain = self.simplify(tight, walls.to_vec())?;
        Ok(self.simplify(tight, [walls, &self.rims(tight, walls)].concat()).unwrap_or(plain))
    }

    /// [`SNAP`] as a length. A point this near a plane is on it.
    pub fn snap(&self) -> f64 {
        SNAP * self.target.solid.bounds().diagonal()
    }

    pub fn passes(&self, hull: &Hull, wall: Plane) -> bool {
        hull.points().iter().any(|&point| wall.height(point) > self.snap() / 2.0)
    }

    /// The faces that run up to the walls. A simpler hull that keeps them has the same face on each wall.
    fn rims(&self, tight: &Hull, walls: &[Plane]) -> Vec<Plane> {
        let on = |wall: &Plane, vertices: &[DVec3]| {
            vertices.iter().filter(|&&it| wall.height(it) >= -self.snap()).count()
        };
        let faces = tight.mesh().iter_triangles().zip(face_planes(tight));
        faces
            .filter(|(vertices, _)| walls.iter().any(|wall| on(wall, vertices) == 2))
            .map(|(_, face)| face)
            .collect()
    }

    /// The hull of the points, if it fits with no simplifying or thickening.
    pub fn fit_exactly(&self, points: &[DVec3]) -> Option<Hull> {
        let hull = Hull::of(points).ok()?.tidied_to(self.target.solid.rounding());
        hull.is_as_thick_as(self.constraints.min_thickness / 2.0)
            .then(|| self.check(hull.clone(), &hull).ok())?
    }

    /// A simpler hull that fits, and stays below the `kept` planes.
    fn simplify(&self, tight: &Hull, mut kept: Vec<Plane>) -> Result<Hull, Misfit> {
        let Constraints { tolerance, max_vertices, ref bounding_planes, .. } = *self.constraints;
        let most_kept = kept.len() + max_vertices / VERTICES_FOR_A_RETRY;
        loop {
            let verdict = self.check(tight.simplified(max_vertices, bounding_planes, &kept), tight);
            let Err(Misfit::TooFar(Excess { at, distance })) = verdict else { return verdict };
            // If it was simplifying that reached too far, the face that it did without is needed.
            let (face, limit) = (tight.face_under(at), tolerance / excess::PRECISION);
            let is_tight_too_far = distance - face.height(at) > limit
                || self.target.is_far_from(at - face.normal * face.height(at), limit);
            if is_tight_too_far || kept.len() == most_kept {
                return verdict;
            }
            kept.push(Plane::supporting(tight.points(), face.normal));
        }
    }

    fn check(&self, hull: Hull, tight: &Hull) -> Result<Hull, Misfit> {
        let Constraints { tolerance, max_vertices, .. } = *self.constraints;
        if hull.points().len() > max_vertices {
            return Err(Misfit::TooManyVertices);
        }
        if let Some(cut) = self.constraints.envelope.as_ref().and_then(|envelope| envelope.breach(&hull)) {
            return Err(Misfit::Breach(cut));
        }
        if let Some(keep_out) =
            self.constraints.keep_outs.iter().find(|keep_out| keep_out.is_entered_by(hull.points()))
        {
            return Err(Misfit::Breach(keep_out.cut_for(tight)));
        }
        match excess::violation(&self.target, &hull, tolerance) {
            Some(excess) => Err(Misfit::TooFar(excess)),
            None => Ok(hull),
        }
    }

    /// Checks only those faces of a hull round `base` that are new. That is much quicker than a fit, and
    /// if it finds no empty ball there nearly always is one.
    pub fn empty_ball_met_by_growing(&self, base: &Hull, grown: &Hull) -> Option<EmptyBall> {
        let (tolerance, rounding) = (self.constraints.tolerance, self.target.solid.rounding());
        let is_new: Vec<bool> = grown.points().iter().map(|&point| !base.contains(point, rounding)).collect();
        let has_new =
            |&face: &usize| grown.mesh().triangles[face].iter().any(|&vertex| is_new[vertex as usize]);
        let found =
            excess::violation_on(&self.target, grown, grown.faces_by_area().filter(has_new), tolerance)?;
        Some(EmptyBall::round(found.at, self.target.solid, tolerance / excess::PRECISION))
    }

    /// A quick look at some places between two sets of points. It finds most pairs that no hull can join.
    pub fn empty_ball_between(&self, a: &[DVec3], b: &[DVec3]) -> Option<EmptyBall> {
        const PROBES: usize = 12;
        let tolerance = self.constraints.tolerance;
        let pick = |points: &[DVec3], share: f64| points[(share * points.len() as f64) as usize];
        let probe = |at: DVec3| pick(a, at.x).lerp(pick(b, at.y), 0.3 + 0.4 * at.z);
        let mut probes = (0..PROBES).map(spread_point).map(probe);
        let centre = probes.find(|&point| self.target.is_far_from(point, tolerance))?;
        Some(EmptyBall::round(centre, self.target.solid, tolerance))
    }

    /// The hull's worst point, for a hull that is known to fit.
    pub fn measure(&self, hull: &Hull) -> Excess {
        excess::worst(&self.target, hull, self.constraints.tolerance)
    }
}
