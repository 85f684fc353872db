//! Chooses where to cut one piece.

use super::candidates::Features;
use super::outline::Outline;
use super::witness::{Grain, Witnesses};
use crate::fit::{Fitter, Misfit};
use crate::piece::Clipped;
use crate::{Hull, Plane, parallel};

/// How much the volume of the two hulls counts, beside the far space that they hold.
const VOLUME_WEIGHT: f64 = 0.6;

/// The plane that leaves the least far space inside the hulls of the two sides, and shares it most evenly.
pub(super) fn best_plane(fitter: &Fitter, piece: &Clipped, tight: &Hull, misfit: Misfit) -> Option<Plane> {
    if let Misfit::Breach(cut) = misfit {
        return Some(cut);
    }
    let grain = Grain::new(fitter.constraints.tolerance, tight.bounds());
    let features = Features::of(fitter.target.solid, piece);
    let (witnesses, outline) =
        parallel::join(|| Witnesses::gather(fitter, tight, misfit, features.frame), || Outline::of(piece));
    // With no hollow to open, only the vertex cap is in the way. Every cut would then score alike.
    let has_hollow =
        witnesses.all.iter().any(|witness| !witness.chords.is_empty()) || !witnesses.bridges.is_empty();
    if !has_hollow
        && !matches!(misfit, Misfit::Loose)
        && tight.points().len() > fitter.constraints.max_vertices
    {
        return Some(tight.waist());
    }
    let volume = tight.volume();

    let cost = |plane: Plane| {
        let sides = outline.split(&fitter.target, piece, plane, grain.band);
        let side_cost = |(points, side): (&Vec<_>, Plane)| match Hull::rough(points, grain.slack) {
            Ok(hull) => {
                witnesses.left_in(&hull, side, grain).powi(2) + VOLUME_WEIGHT * hull.volume() / volume
            }
            Err(_) => 0.0,
        };
        let cuts_something = sides.iter().all(|points| !points.is_empty());
        cuts_something
            .then(|| (plane, sides.iter().zip([plane, plane.flipped()]).map(side_cost).sum::<f64>()))
    };
    let planes = features.planes(fitter.target.solid, tight, &witnesses, grain);
    let (plane, _) = parallel::map(planes, cost).into_iter().flatten().min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(clear_of_faces(piece, plane, grain.band))
}

/// Moves a plane that runs along a slightly uneven face just into the empty space, so that no sliver of the face
/// lands on the far side and stretches that hull.
fn clear_of_faces(piece: &Clipped, plane: Plane, band: f64) -> Plane {
    let (mut facing, mut highest, mut lowest) = (0.0, 0.0_f64, 0.0_f64);
    for polygon in piece.polygons() {
        let heights =
            || polygon.half_edges.iter().map(|vertex| plane.height(piece.points[vertex.point as usize]));
        if heights().all(|height| height.abs() <= band) {
            let upward = polygon.area_vector(&piece.points).dot(plane.normal);
            facing += upward;
            if upward > 0.0 {
                highest = heights().fold(highest, f64::max);
            } else {
                lowest = heights().fold(lowest, f64::min);
            }
        }
    }
    plane.raised(if facing > 0.0 { highest } else { lowest })
}
