//! Points known to be in empty space that no hull may hold. They show what a cut achieves without measuring it.

use glam::{DMat3, DVec3};
use pitcrew_geometry::Aabb;

use crate::excess::Suspect;
use crate::fit::{Fitter, Misfit};
use crate::solid::{Nearest, Triangle};
use crate::spread::points_within;
use crate::{Hull, Plane, crevice, excess};

/// How roughly cuts are tried out.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    pub tolerance: f64,
    /// What is this close to a plane is on it.
    pub band: f64,
    /// Trial hulls may leave out points this far beyond them.
    pub slack: f64,
}

impl Grain {
    pub fn new(tolerance: f64, piece: Aabb) -> Self {
        let length = tolerance.min(piece.diagonal() / 10.0);
        Self { tolerance, band: (tolerance / 20.0).min(piece.diagonal() / 1000.0), slack: length / 10.0 }
    }
}

/// The most witnesses taken from a hull's surface, where even a small hole shows.
const ON_SURFACE: usize = 48;
/// And from the walls of its crevices.
const IN_CREVICES: usize = 24;
/// Points tried inside a hull, to weigh its deep pockets.
const IN_VOLUME: usize = 96;
/// What a witness still counts for when a cut has severed all of its chords.
const SEVERED_WEIGHT: f64 = 0.5;

pub(super) struct Witness {
    pub point: DVec3,
    pub nearest: Nearest,
    /// Its share of the far space in the piece's hull.
    pub weight: f64,
    /// Segments through it, from solid to solid. A hull that holds both ends of one holds the witness.
    pub chords: Vec<[DVec3; 2]>,
}

pub(super) struct Witnesses {
    pub all: Vec<Witness>,
    /// Planes through some of them, square to the longest edge of the face that spans the hollow there.
    pub bridges: Vec<Plane>,
}

impl Witnesses {
    /// `frame` holds the piece's main directions, which chords follow.
    pub fn gather(fitter: &Fitter, tight: &Hull, misfit: Misfit, frame: DMat3) -> Self {
        let (solid, tolerance) = (fitter.target.solid, fitter.constraints.tolerance);
        let mut all = Vec::new();
        let mut add =
            |point, nearest, weight| all.push(Witness { point, nearest, weight, chords: Vec::new() });

        let rough = Hull::inscribed(tight.points(), tolerance / 20.0, 40);
        let rough = rough.as_ref().unwrap_or(tight);
        let patches = excess::violations(&fitter.target, rough, tolerance);
        let stride = patches.len().div_ceil(ON_SURFACE).max(1);
        for patch in patches.iter().step_by(stride) {
            let at = patch.excess.at;
            let is_own = at == patch.centre && std::ptr::eq(solid, solid.whole());
            let nearest = if is_own { patch.nearest } else { solid.nearest(at, 0) };
            add(at, nearest, patch.area * tolerance * stride as f64);
        }
        if let (Misfit::TooFar(Suspect { excess, .. }), true) = (misfit, patches.is_empty()) {
            add(excess.at, solid.nearest(excess.at, 0), tolerance.powi(3));
        }
        let buried =
            fitter.constraints.crevice.map_or(Vec::new(), |depth| crevice::buried(solid, rough, depth, 4000));
        for &(point, triangle) in buried.iter().step_by(buried.len().div_ceil(IN_CREVICES).max(1)) {
            let normal = solid.mesh().area_vector(triangle as usize).normalize_or_zero();
            let width =
                solid.first_hit(point + normal * solid.rounding(), normal, tolerance).unwrap_or(tolerance);
            let middle = point + normal * width / 2.0;
            add(middle, solid.to_triangle(middle, triangle), tolerance.powi(3));
        }
        let (mut guess, volume) = (0, tight.volume());
        for point in points_within(tight, IN_VOLUME) {
            if fitter.target.is_far_from(point, tolerance) {
                let nearest = solid.nearest(point, guess);
                guess = nearest.triangle;
                add(point, nearest, volume / IN_VOLUME as f64);
            }
        }

        let total: f64 = all.iter().map(|witness| witness.weight).sum();
        let [x, y, z] = [frame.x_axis, frame.y_axis, frame.z_axis];
        let directions = [x, y, z, x + y, x - y, y + z, y - z, z + x, z - x].map(DVec3::normalize);
        let centre = tight.centre();
        for witness in &mut all {
            witness.weight /= total;
            // From the very surface of the hull, a ray would only graze the solid.
            let origin =
                witness.point.move_towards(centre, (tolerance / 10.0).min(witness.nearest.distance / 2.0));
            let end = |direction: DVec3| {
                let reach = tight.exit(origin, direction);
                Some(origin + direction * (solid.first_hit(origin, direction, reach)? + tolerance / 10.0))
            };
            witness
                .chords
                .extend(directions.iter().filter_map(|&direction| Some([end(direction)?, end(-direction)?])));
        }
        let bridge = |at: DVec3| {
            Plane::through(at, Triangle(rough.mesh().triangle(rough.index_of_face_under(at))).axes()[0])
        };
        Self { all, bridges: patches.iter().step_by(stride).map(|patch| bridge(patch.excess.at)).collect() }
    }

    /// The share of the trouble that is left in `hull`, which holds what is below `side`.
    ///
    /// A witness counts for less when the cut has severed its chords, even if it is still inside: the
    /// first cut through a hole frees no empty space, but is the first step.
    pub fn left_in(&self, hull: &Hull, side: Plane, grain: Grain) -> f64 {
        let Grain { tolerance, band, slack } = grain;
        let left = self.all.iter().filter(|witness| side.height(witness.point) <= band).map(|witness| {
            let fade = (witness.nearest.distance - tolerance).clamp(slack, tolerance);
            let inside = 1.0 - ((hull.height(witness.point) - slack) / fade).clamp(0.0, 1.0);
            let share = if side.height(witness.point) >= -band { 0.5 } else { 1.0 };
            let whole =
                witness.chords.iter().filter(|ends| ends.iter().all(|&end| side.height(end) < 0.0)).count();
            let held =
                if witness.chords.is_empty() { 1.0 } else { whole as f64 / witness.chords.len() as f64 };
            witness.weight * inside * share * (SEVERED_WEIGHT + (1.0 - SEVERED_WEIGHT) * held)
        });
        left.sum()
    }

    /// The share of all chords that the plane severs.
    pub fn severed_by(&self, plane: Plane) -> f64 {
        let shares = self.all.iter().filter(|witness| !witness.chords.is_empty()).map(|witness| {
            let severed =
                witness.chords.iter().filter(|[a, b]| (plane.height(*a) < 0.0) != (plane.height(*b) < 0.0));
            witness.weight * severed.count() as f64 / witness.chords.len() as f64
        });
        shares.sum()
    }
}
