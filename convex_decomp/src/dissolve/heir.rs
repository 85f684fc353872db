//! A hull that grows to take pieces of metal, for as long as it still fits.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec3;

use crate::air::Air;
use crate::fit::Fitter;
use crate::group::Group;
use crate::piece::Piece;
use crate::{Hull, Plane};

/// A piece that is on offer.
pub(super) struct Lot {
    pub piece: Arc<Piece>,
    /// How many cuts it took to make.
    pub halvings: u32,
}

/// How much is checked each time that an heir grows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    /// Only its new faces.
    Quick,
    /// All that a shape must pass.
    Full,
}

pub(super) struct Heir<'a> {
    /// Its place among the groups.
    pub index: usize,
    /// The pieces that it began with.
    own: &'a [Arc<Piece>],
    /// Round those, and the places that only it can reach.
    base: Cow<'a, Hull>,
    /// Round all that it has taken too. `None` until it takes something.
    grown: Option<Hull>,
    lots: Vec<Lot>,
    /// What has stopped it from growing, the latest last.
    obstacles: Vec<Air>,
}

impl<'a> Heir<'a> {
    pub fn new(index: usize, own: &'a [Arc<Piece>], base: Cow<'a, Hull>) -> Self {
        Self { index, own, base, grown: None, lots: Vec::new(), obstacles: Vec::new() }
    }

    fn hull(&self) -> &Hull {
        self.grown.as_ref().unwrap_or(&self.base)
    }

    pub fn has_grown(&self) -> bool {
        self.grown.is_some()
    }

    /// A quick test, which is never wrong when it says no.
    pub fn may_reach(&mut self, fitter: &Fitter, points: &[DVec3]) -> bool {
        let own = self.grown.as_ref().unwrap_or(&self.base).points();
        let known = self.obstacles.iter().rposition(|air| air.is_between(own, points));
        let found =
            known.map(|index| self.obstacles.remove(index)).or_else(|| fitter.air_between(own, points));
        self.obstacles.extend(found);
        found.is_none()
    }

    /// Roughly the volume that its faces would sweep to get round some points.
    pub fn growth_to(&self, fitter: &Fitter, points: &[DVec3]) -> f64 {
        let (hull, rounding) = (self.hull(), fitter.metal.solid.rounding());
        let rises =
            hull.planes().iter().map(|face| Plane::supporting(points, face.normal).offset - face.offset);
        let risen = rises.enumerate().filter(|&(_, rise)| rise > rounding);
        risen.map(|(face, rise)| rise * hull.mesh().area_vector(face).length()).sum()
    }

    /// Its hull with some more points, if that would fit.
    pub fn grown_to(&mut self, fitter: &Fitter, points: &[DVec3], care: Care) -> Option<Hull> {
        let grown = fitter.hull(&[self.hull().points(), points].concat());
        if let Some(air) = fitter.air_met_by_growing(self.hull(), &grown) {
            self.obstacles.push(air);
            return None;
        }
        (care == Care::Quick || fitter.fit(&grown).is_ok()).then_some(grown)
    }

    /// `grown` is what [`Heir::grown_to`] gave for the lot.
    pub fn take(&mut self, lot: Lot, grown: Hull) {
        self.lots.push(lot);
        self.grown = Some(grown);
    }

    /// Gives back all that it has taken, if it can then reach the points. From then on it keeps them.
    pub fn start_again_with(&mut self, fitter: &Fitter, points: &[DVec3], care: Care) -> Option<Vec<Lot>> {
        let grown = self.grown.take()?;
        let base = if self.may_reach(fitter, points) { self.grown_to(fitter, points, care) } else { None };
        let Some(base) = base else {
            self.grown = Some(grown);
            return None;
        };
        self.base = Cow::Owned(base);
        Some(std::mem::take(&mut self.lots))
    }

    /// `None` if it has not grown, or fails the full test.
    pub fn into_group(self, fitter: &Fitter) -> Option<Group> {
        let tight = self.grown?;
        let pieces = self.own.iter().cloned().chain(self.lots.into_iter().map(|lot| lot.piece)).collect();
        Some(Group { fitted: fitter.fit(&tight).ok()?, tight, pieces })
    }
}
