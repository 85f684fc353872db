//! Works out whether one group's neighbours can take all of it between them.

use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;

use crate::air::Air;
use crate::fit::Fitter;
use crate::group::{Group, nearest};
use crate::piece::Piece;
use crate::{Hull, Plane};

/// How many of the nearest groups may take a share.
const HEIRS: usize = 16;
/// How many times over a piece may be halved to find takers for it.
const HALVINGS: u32 = 14;
/// How many of a piece's corners are tried for a taker before it is cut.
const CORNERS_TRIED: usize = 16;

/// A neighbour, as it would be with what it has been given so far.
pub(super) struct Heir {
    pub index: usize,
    pub group: Group,
    has_grown: bool,
    /// What has stopped it from growing, the latest last.
    obstacles: Vec<Air>,
}

/// How much is checked each time that an heir grows.
#[derive(Clone, Copy, PartialEq)]
enum Care {
    /// Only its new faces.
    Quick,
    /// All that a shape must pass.
    Full,
}

impl Care {
    /// How many cuts one plan may make. A full test is slow, and one that the vertex cap fails teaches nothing.
    fn most_cuts(self) -> u32 {
        match self {
            Self::Quick => 200,
            Self::Full => 10,
        }
    }
}

/// The neighbours that would grow, if between them they can take all of the victim.
///
/// Most plans fail, so the full test waits for the end. If it then fails, the plan is made again with it.
pub(super) fn heirs_of(fitter: &Fitter, groups: &[Option<Group>], victim: usize) -> Option<Vec<Heir>> {
    let fitted = |mut heir: Heir| {
        heir.group.fitted = fitter.fit(&heir.group.tight).ok()?;
        Some(heir)
    };
    let hopeful = share_out(fitter, groups, victim, Care::Quick)?;
    let proved: Option<Vec<Heir>> = hopeful.into_par_iter().map(fitted).collect();
    proved.or_else(|| share_out(fitter, groups, victim, Care::Full))
}

/// Gives each piece to the heir that it enlarges least, or else its halves to any.
fn share_out(fitter: &Fitter, groups: &[Option<Group>], victim: usize, care: Care) -> Option<Vec<Heir>> {
    let group = groups[victim].as_ref()?;
    let heir = |index: usize| {
        Some(Heir { index, group: groups[index].clone()?, has_grown: false, obstacles: Vec::new() })
    };
    let mut heirs: Vec<Heir> = nearest(groups, victim, HEIRS).into_iter().filter_map(heir).collect();
    if !may_be_taken(fitter, &mut heirs, &group.tight) {
        return None;
    }
    let mut pending: Vec<_> = group.pieces.iter().rev().map(|piece| (Arc::clone(piece), 0)).collect();
    let mut cuts = 0;
    while let Some((piece, halvings)) = pending.pop() {
        let extremes = piece.extremes(&fitter.metal);
        if extremes.is_empty() {
            continue;
        }
        let hull = fitter.hull(&extremes);
        if offers(fitter, &mut heirs, &hull).any(|index| heirs[index].take(fitter, &piece, &hull, care)) {
            continue;
        }
        cuts += 1;
        if halvings == HALVINGS || cuts > care.most_cuts() || !may_be_taken(fitter, &mut heirs, &hull) {
            return None;
        }
        let halves = piece.split(hull.waist(), fitter.metal.solid.rounding());
        pending.extend(halves.into_iter().rev().map(|half| (Arc::new(half), halvings + 1)));
    }
    heirs.retain(|heir| heir.has_grown);
    Some(heirs)
}

/// No cutting helps if a corner is out of every heir's reach.
fn may_be_taken(fitter: &Fitter, heirs: &mut [Heir], hull: &Hull) -> bool {
    let mut corners = hull.points().iter().step_by(hull.points().len().div_ceil(CORNERS_TRIED));
    corners.all(|&corner| heirs.iter_mut().any(|heir| heir.may_reach(fitter, &[corner])))
}

/// The heirs that may be able to take a hull, the one that it would enlarge least first.
fn offers(fitter: &Fitter, heirs: &mut [Heir], hull: &Hull) -> impl Iterator<Item = usize> + use<> {
    let offer = |(index, heir): (usize, &mut Heir)| {
        heir.may_reach(fitter, hull.points()).then(|| (heir.growth_to(fitter, hull.points()), index))
    };
    let mut offers: Vec<(f64, usize)> = heirs.iter_mut().enumerate().filter_map(offer).collect();
    offers.sort_by(|a, b| a.0.total_cmp(&b.0));
    offers.into_iter().map(|(_, index)| index)
}

impl Heir {
    fn may_reach(&mut self, fitter: &Fitter, points: &[DVec3]) -> bool {
        let own = self.group.tight.points();
        let known = self.obstacles.iter().rposition(|air| air.is_between(own, points));
        let found =
            known.map(|index| self.obstacles.remove(index)).or_else(|| fitter.air_between(own, points));
        self.obstacles.extend(found);
        found.is_none()
    }

    /// Roughly the volume that its faces would sweep to get round some points.
    fn growth_to(&self, fitter: &Fitter, points: &[DVec3]) -> f64 {
        let (hull, rounding) = (&self.group.tight, fitter.metal.solid.rounding());
        let rises =
            hull.planes().iter().map(|face| Plane::supporting(points, face.normal).offset - face.offset);
        let risen = rises.enumerate().filter(|&(_, rise)| rise > rounding);
        risen.map(|(face, rise)| rise * hull.mesh().area_vector(face).length()).sum()
    }

    /// Returns whether it could. With [`Care::Quick`], its fitted hull is left behind.
    fn take(&mut self, fitter: &Fitter, piece: &Arc<Piece>, hull: &Hull, care: Care) -> bool {
        let tight = self.group.hull_with(fitter, hull.points());
        if let Some(air) = fitter.air_met_by_growing(&self.group.tight, &tight) {
            self.obstacles.push(air);
            return false;
        }
        if care == Care::Full {
            let Ok(fitted) = fitter.fit(&tight) else { return false };
            self.group.fitted = fitted;
        }
        self.group.pieces.push(Arc::clone(piece));
        (self.group.tight, self.has_grown) = (tight, true);
        true
    }
}
