//! The one test that every shape passes: under the vertex cap, inside the bounding planes, and near the solid.

use glam::DVec3;
use pitcrew_progress::Progress;

use crate::constraints::Constraints;
use crate::empty_ball::EmptyBall;
use crate::excess::Suspect;
use crate::hull::face_planes;
use crate::spread::spread_point;
use crate::target::Target;
use crate::{Excess, Hull, Plane, crevice, excess};

/// A hull may be simplified again, with one more of its faces, once for each this many vertices in the cap.
/// Under a low cap, one face more only moves the trouble elsewhere.
const VERTICES_FOR_A_RETRY: usize = 16;

/// Where shapes may not overlap, vertices this close, as a share of the solid's diagonal, are one.
pub(crate) const SNAP: f64 = 1.5e-5;

/// An outline leaves out what stands this share of the tolerance beyond it.
pub(crate) const SLACK: f64 = 0.02;

#[derive(Clone, Copy)]
pub(crate) struct Fitter<'a> {
    pub target: Target<'a>,
    pub constraints: &'a Constraints,
    pub progress: &'a Progress,
    /// A hull that enters one is refused with no search.
    pub balls: &'a [EmptyBall],
    /// If not, a hull passes when its vertices are near the solid and it enters no ball.
    pub proves: bool,
}

/// Why a hull cannot be a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Misfit {
    TooFar(Suspect),
    /// No hull round it meets both the vertex cap and the bounding planes.
    TooManyVertices,
    /// It leaves the envelope or enters a keep-out volume, and this cut would help.
    Breach(Plane),
    /// It fills a crevice or too much empty space, or is near only a part of the solid that it does not hold.
    Loose,
}

impl<'a> Fitter<'a> {
    pub fn new(target: Target<'a>, constraints: &'a Constraints, progress: &'a Progress) -> Self {
        Self { target, constraints, progress, balls: &[], proves: true }
    }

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
        if let Some(cut) = self.constraints.envelope.as_ref().and_then(|envelope| envelope.breach(tight)) {
            return Err(Misfit::Breach(cut));
        }
        if let Some(suspect) = self.ball_entered_by(tight) {
            return Err(Misfit::TooFar(suspect));
        }
        let Constraints { max_vertices, ref bounding_planes, .. } = *self.constraints;
        let is_curved = 2 * tight.points().len() > 3 * max_vertices;
        let inflated =
            is_curved.then(|| Some(self.check(tight.inflated(max_vertices, bounding_planes)?, tight)));
        inflated.flatten().and_then(Result::ok).map_or_else(|| self.simplify(tight, Vec::new()), Ok)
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
        let (first, retries) = (kept.len(), max_vertices / VERTICES_FOR_A_RETRY);
        loop {
            let hull = tight.simplified(max_vertices, bounding_planes, &kept);
            let verdict = self.check(hull.clone(), tight);
            // If it was simplifying that reached too far, the face that it did without is needed.
            let (blamed, retries) = match (&verdict, &self.constraints.envelope) {
                (Err(Misfit::TooFar(Suspect { excess: Excess { at, distance }, .. })), _) => {
                    let (face, limit) = (tight.face_under(*at), tolerance / excess::PRECISION);
                    let is_tight_too_far = distance - face.height(*at) > limit
                        || self.target.is_far_from(at - face.normal * face.height(*at), limit);
                    ((!is_tight_too_far).then_some(*at), retries)
                }
                (Err(Misfit::Breach(_)), Some(envelope)) => (envelope.furthest_out(&hull), 3 * retries),
                _ => (None, 0),
            };
            let Some(at) = blamed.filter(|_| kept.len() < first + retries) else { return verdict };
            kept.push(Plane::supporting(tight.points(), tight.face_under(at).normal));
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
        // Simplifying pushes vertices out furthest, and a proof would only close in on them.
        let vertices = if hull.points() == tight.points() { &[][..] } else { hull.points() }.iter();
        let mut far = vertices
            .filter(|&&at| self.target.is_far_from(at, tolerance))
            .filter_map(|&at| Suspect::at(&self.target, at, tolerance));
        if let Some(suspect) = self.ball_entered_by(&hull).or_else(|| far.next()) {
            return Err(Misfit::TooFar(suspect));
        }
        if self.proves {
            self.prove(&hull, tight)?;
        }
        Ok(hull)
    }

    /// The slow part of a fit's test, for a hull round `tight`.
    pub fn prove(&self, hull: &Hull, tight: &Hull) -> Result<(), Misfit> {
        let (solid, &Constraints { tolerance, crevice, max_empty_volume, .. }) =
            (self.target.solid, self.constraints);
        if let Some(suspect) = excess::violation(&self.target, hull, tolerance) {
            return Err(Misfit::TooFar(suspect));
        }
        // Under a probe, a shape need not be near the solid at all.
        let is_near =
            || solid.probe_radius() > 0.0 || crevice::is_near_its_own(solid, hull, tight, tolerance);
        let is_close = crevice
            .is_none_or(|depth| crevice::buried(solid, hull, depth, 1).is_empty() && is_near())
            && max_empty_volume.is_none_or(|most| crevice::holds_less_than(solid, hull, most));
        if is_close { Ok(()) } else { Err(Misfit::Loose) }
    }

    /// The misfit's point, if that is in `tight`, so that no hull round it can fit.
    pub fn fault_of(&self, tight: &Hull, misfit: Misfit) -> Option<Suspect> {
        let Misfit::TooFar(suspect) = misfit else { return None };
        tight.contains(suspect.excess.at, SLACK * self.constraints.tolerance).then_some(suspect)
    }

    /// Where the hull's surface is deepest in a ball. It may hold a whole one, which nothing can then reach.
    fn ball_entered_by(&self, hull: &Hull) -> Option<Suspect> {
        let (solid, tolerance) = (self.target.solid, self.constraints.tolerance / excess::PRECISION);
        let shrunk = self
            .balls
            .iter()
            .map(|ball| ball.shrunk(tolerance))
            .filter(|ball| ball.radius > solid.probe_radius());
        let entered = shrunk.filter(|ball| hull.comes_within(ball.radius, ball.centre));
        let depths = entered.map(|ball| (ball.radius - hull.height(ball.centre).abs(), ball));
        let (_, EmptyBall { centre, radius }) =
            depths.filter(|(depth, _)| *depth > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let at = hull.nearest_point(centre);
        let excess =
            Excess { distance: tolerance + radius - centre.distance(at).max(solid.probe_radius()), at };
        Some(Suspect { excess, centre, nearest: solid.whole().nearest(centre, 0), radius: 0.0, area: 0.0 })
    }

    /// Some of a hull's points, whose hull is all but the same.
    pub fn outline(&self, hull: &Hull) -> Vec<DVec3> {
        let rough = (hull.points().len() > 12)
            .then(|| Hull::inscribed(hull.points(), self.constraints.tolerance * SLACK, 48));
        rough.and_then(Result::ok).as_ref().unwrap_or(hull).points().to_vec()
    }

    /// A quick look at some places between two sets of points. It rules out most pairs that no hull can join.
    pub fn may_join(&self, a: &[DVec3], b: &[DVec3]) -> bool {
        const SAMPLES: usize = 12;
        let pick = |points: &[DVec3], share: f64| points[(share * points.len() as f64) as usize];
        let between = |at: DVec3| pick(a, at.x).lerp(pick(b, at.y), 0.3 + 0.4 * at.z);
        !(0..SAMPLES)
            .map(spread_point)
            .any(|at| self.target.is_far_from(between(at), self.constraints.tolerance))
    }

    /// The hull's worst point, for a hull that is known to fit.
    pub fn measure(&self, hull: &Hull) -> Excess {
        excess::worst(&self.target, hull, self.constraints.tolerance)
    }
}
