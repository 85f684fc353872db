use std::sync::{Arc, OnceLock};

use glam::DVec3;
use pitcrew_geometry::Aabb;

use crate::excess::Suspect;
use crate::fit::{Fitter, Misfit};
use crate::fragment::Fragment;
use crate::{FittedShape, Hull};

/// Pieces that one hull covers, within the tolerance.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub pieces: Vec<Arc<Fragment>>,
    /// The hull of the pieces, with however many vertices that takes.
    pub tight: Hull,
    /// The hull to write: `tight`, or one round it that meets the vertex cap.
    pub fitted: Hull,
    outline: OnceLock<Vec<DVec3>>,
    shape: OnceLock<FittedShape>,
}

impl Group {
    pub fn new(pieces: Vec<Arc<Fragment>>, tight: Hull, fitted: Hull) -> Self {
        Self { pieces, tight, fitted, outline: OnceLock::new(), shape: OnceLock::new() }
    }

    /// One piece, if its hull fits.
    pub fn of(fitter: &Fitter, fragment: &Arc<Fragment>) -> Result<Self, Misfit> {
        let fitted = fitter.fit_within(&fragment.hull, &fragment.piece.walls)?;
        Ok(Self::new(vec![fragment.clone()], fragment.hull.clone(), fitted))
    }

    /// The pieces as one, if that passes with no proof. If not, where `tight` itself is too far, if it is.
    pub fn unproven(
        fitter: &Fitter,
        pieces: Vec<Arc<Fragment>>,
        tight: Hull,
    ) -> Result<Self, Option<Suspect>> {
        match (Fitter { proves: false, ..*fitter }).fit(&tight) {
            Ok(fitted) => Ok(Self::new(pieces, tight, fitted)),
            Err(misfit) => Err(fitter.fault_of(&tight, misfit)),
        }
    }

    /// Proves an [`unproven`](Group::unproven) one. Where that fails, another hull round it may not.
    pub fn proven(self, fitter: &Fitter) -> Result<Self, Option<Suspect>> {
        let Err(misfit) = fitter.prove(&self.fitted, &self.tight) else { return Ok(self) };
        let fault = fitter.fault_of(&self.tight, misfit);
        if fault.is_some() || matches!(misfit, Misfit::Loose) {
            return Err(fault);
        }
        let fitted = fitter.fit(&self.tight).map_err(|misfit| fitter.fault_of(&self.tight, misfit))?;
        Ok(self.with_fitted(fitted))
    }

    pub fn with_fitted(&self, fitted: Hull) -> Self {
        Self::new(self.pieces.clone(), self.tight.clone(), fitted)
    }

    pub fn outline(&self, fitter: &Fitter) -> &[DVec3] {
        self.outline.get_or_init(|| fitter.outline(&self.tight))
    }

    /// The hull of this group and some more points.
    pub fn hull_with(&self, fitter: &Fitter, points: &[DVec3]) -> Hull {
        fitter.hull(&[self.tight.points(), points].concat())
    }

    /// Roughly how much another would enlarge the hull.
    pub fn volume_added_by(&self, fitter: &Fitter, other: &Self) -> f64 {
        let joined = Hull::rough(
            &[self.outline(fitter), other.outline(fitter)].concat(),
            fitter.constraints.tolerance / 50.0,
        );
        joined.map_or(0.0, |joined| joined.volume() - self.tight.volume())
    }

    pub fn shape(&self, fitter: &Fitter) -> &FittedShape {
        self.shape.get_or_init(|| self.measured(fitter))
    }

    fn measured(&self, fitter: &Fitter) -> FittedShape {
        let solid = fitter.target.solid;
        let triangles =
            self.pieces.iter().flat_map(|it| it.piece.polygons().filter_map(|polygon| polygon.triangle));
        let mut sources: Vec<usize> = triangles.map(|triangle| solid.source_of(triangle)).collect();
        sources.sort_unstable();
        sources.dedup();
        if sources.is_empty() {
            // No surface passes through it, so it lies deep inside the solid or in sealed space.
            sources.push(solid.source_of(solid.nearest(self.tight.centre(), 0).triangle));
        }
        let hull = self.fitted.clone().tidied();
        FittedShape { excess: fitter.measure(&hull), hull, primitive: None, sources }
    }
}

/// Up to `most` other groups, the nearest to the one at `index` first.
pub(crate) fn nearest(groups: &[Option<Group>], index: usize, most: usize) -> Vec<usize> {
    let Some(own) = groups[index].as_ref().map(|group| group.tight.bounds()) else { return Vec::new() };
    // Boxes that touch are told apart by their centres.
    let distance = |other: Aabb| own.gap(other) + 0.01 * own.centre().distance(other.centre());
    let others = (0..groups.len()).filter(|&other| other != index);
    let mut near: Vec<(f64, usize)> =
        others.filter_map(|other| Some((distance(groups[other].as_ref()?.tight.bounds()), other))).collect();
    let order = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    if near.len() > most {
        near.select_nth_unstable_by(most, order);
        near.truncate(most);
    }
    near.sort_unstable_by(order);
    near.into_iter().map(|(_, other)| other).collect()
}
