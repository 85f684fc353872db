//! A hull that grows to take pieces of the solid, for as long as it still fits.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec3;

use crate::empty_ball::EmptyBall;
use crate::fit::Fitter;
use crate::group::Group;
use crate::piece::Clipped;
use crate::{Hull, Plane};

/// A piece that is on offer.
pub(super) struct Fragment {
    pub piece: Arc<Clipped>,
    /// How many cuts it took to make.
    pub halvings: u32,
}

/// How much is checked each time that a receiver grows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CheckLevel {
    /// Only its new faces.
    Quick,
    /// All that a shape must pass.
    Full,
}

pub(super) struct Receiver<'a> {
    /// Its place among the groups.
    pub index: usize,
    /// The pieces that it began with.
    own: &'a [Arc<Clipped>],
    /// Round those, and the places that only it can reach.
    base: Cow<'a, Hull>,
    /// Round all that it has taken too. `None` until it takes something.
    grown: Option<Hull>,
    fragments: Vec<Fragment>,
    /// What has stopped it from growing, the latest last.
    obstacles: Vec<EmptyBall>,
}

impl<'a> Receiver<'a> {
    pub fn new(index: usize, own: &'a [Arc<Clipped>], base: Cow<'a, Hull>) -> Self {
        Self { index, own, base, grown: None, fragments: Vec::new(), obstacles: Vec::new() }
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
        let known = self.obstacles.iter().rposition(|empty_ball| empty_ball.is_between(own, points));
        let found = known
            .map(|index| self.obstacles.remove(index))
            .or_else(|| fitter.empty_ball_between(own, points));
        self.obstacles.extend(found);
        found.is_none()
    }

    /// Roughly the volume that its faces would sweep to get round some points.
    pub fn growth_to(&self, fitter: &Fitter, points: &[DVec3]) -> f64 {
        let (hull, rounding) = (self.hull(), fitter.target.solid.rounding());
        let rises =
            hull.planes().iter().map(|face| Plane::supporting(points, face.normal).offset - face.offset);
        let risen = rises.enumerate().filter(|&(_, rise)| rise > rounding);
        risen.map(|(face, rise)| rise * hull.mesh().area_vector(face).length()).sum()
    }

    /// Its hull with some more points, if that would fit.
    pub fn grown_to(&mut self, fitter: &Fitter, points: &[DVec3], level: CheckLevel) -> Option<Hull> {
        let grown = fitter.hull(&[self.hull().points(), points].concat());
        if let Some(empty_ball) = fitter.empty_ball_met_by_growing(self.hull(), &grown) {
            self.obstacles.push(empty_ball);
            return None;
        }
        (level == CheckLevel::Quick || fitter.fit(&grown).is_ok()).then_some(grown)
    }

    /// `grown` is what [`Receiver::grown_to`] gave for the fragment.
    pub fn take(&mut self, fragment: Fragment, grown: Hull) {
        self.fragments.push(fragment);
        self.grown = Some(grown);
    }

    /// Gives back all that it has taken, if it can then reach the points. From then on it keeps them.
    pub fn start_again_with(
        &mut self,
        fitter: &Fitter,
        points: &[DVec3],
        level: CheckLevel,
    ) -> Option<Vec<Fragment>> {
        let grown = self.grown.take()?;
        let base = if self.may_reach(fitter, points) { self.grown_to(fitter, points, level) } else { None };
        let Some(base) = base else {
            self.grown = Some(grown);
            return None;
        };
        self.base = Cow::Owned(base);
        Some(std::mem::take(&mut self.fragments))
    }

    /// `None` if it has not grown, or fails the full test.
    pub fn into_group(self, fitter: &Fitter) -> Option<Group> {
        let tight = self.grown?;
        let own = self.own.iter().cloned();
        let pieces = own.chain(self.fragments.into_iter().map(|fragment| fragment.piece)).collect();
        Some(Group { fitted: fitter.fit(&tight).ok()?, tight, pieces })
    }
}
