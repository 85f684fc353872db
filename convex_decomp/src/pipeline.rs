//! The steps of a fit, in order, and what one fit keeps for the next.

use glam::DVec3;
use pitcrew_progress::{Cancelled, Progress};

use crate::constraints::Constraints;
use crate::empty_ball::EmptyBall;
use crate::fit::Fitter;
use crate::fragment::Fragment;
use crate::group::Group;
use crate::piece::Clipped;
use crate::sealed::Sealed;
use crate::solid::Solid;
use crate::target::Target;
use crate::{FittedShape, Hull, Plane, cut, dissolve, merge, parallel, partition, primitive, sectors};

/// Covers the solid with convex shapes whose union stays within the tolerance of it.
///
/// Advances `progress` by the solid's triangle count in all.
pub fn fit_solid(
    solid: &Solid,
    constraints: &Constraints,
    progress: &Progress,
) -> Result<Vec<FittedShape>, Cancelled> {
    Fitting::default().fit(solid, constraints, progress)
}

/// Fits of one solid, under constraints that differ only in tolerance. A finer fit goes on cutting from where the last
/// one stopped, and a looser one goes on joining.
#[derive(Default)]
pub struct Fitting {
    tight: Option<Hull>,
    cuts: Option<Cuts>,
}

struct Cuts {
    tolerance: f64,
    covered_between: Option<[Plane; 2]>,
    sealed: Option<Sealed>,
    balls: Vec<EmptyBall>,
    leaves: Vec<Group>,
    /// What the leaves were last joined into, and at what tolerance.
    joined: Option<(f64, Vec<Group>)>,
}

impl Fitting {
    /// Only cuts, and counts the pieces. It gives up on more than `most`.
    pub fn pieces(
        &mut self,
        solid: &Solid,
        constraints: &Constraints,
        most: usize,
        progress: &Progress,
    ) -> Result<Option<usize>, Cancelled> {
        if self.primitive(solid, constraints, progress).is_some() {
            return Ok(Some(1));
        }
        Ok(self.cut(solid, constraints, most, progress)?.map(|cuts| cuts.leaves.len()))
    }

    /// As [`fit_solid`].
    pub fn fit(
        &mut self,
        solid: &Solid,
        constraints: &Constraints,
        progress: &Progress,
    ) -> Result<Vec<FittedShape>, Cancelled> {
        progress.check()?;
        let steps = solid.mesh().triangles.len() as u64;
        if let Some(shape) = self.primitive(solid, constraints, progress) {
            progress.advance(steps);
            return Ok(vec![shape]);
        }
        self.cut(solid, constraints, usize::MAX, progress)?;
        let Some(Cuts { sealed, balls, leaves, joined, .. }) = &mut self.cuts else {
            unreachable!("there was no limit")
        };
        let fitter = Fitter::new(Target { solid, sealed: sealed.as_ref() }, constraints, progress);
        let groups = joined.take().filter(|(tolerance, _)| *tolerance <= constraints.tolerance);
        let groups =
            merge::fewest(&Fitter { balls, ..fitter }, groups.map_or_else(|| leaves.clone(), |it| it.1))?;
        let groups = match constraints.no_overlap {
            true => partition::matched(&fitter, groups)?,
            false => dissolve::all_it_can(&fitter, groups, balls)?,
        };
        let sectors =
            match self.tight.as_ref().and_then(|tight| sectors::fewer_than(groups.len(), &fitter, tight)) {
                Some(sectors) if constraints.no_overlap => Some(partition::matched(&fitter, sectors)?),
                sectors => sectors,
            };
        let shapes = parallel::map(sectors.as_ref().unwrap_or(&groups), |group| group.shape(&fitter).clone());
        *joined = Some((constraints.tolerance, groups));
        progress.advance(steps - steps / 2);
        Ok(shapes)
    }

    fn primitive(
        &mut self,
        solid: &Solid,
        constraints: &Constraints,
        progress: &Progress,
    ) -> Option<FittedShape> {
        let whole = || Hull::thick(&solid.mesh().positions, constraints.min_thickness);
        self.tight = constraints.covered_between.is_none().then(|| self.tight.take().unwrap_or_else(whole));
        primitive::fit(
            &Fitter::new(Target { solid, sealed: None }, constraints, progress),
            self.tight.as_ref()?,
        )
    }

    fn cut(
        &mut self,
        solid: &Solid,
        constraints: &Constraints,
        most: usize,
        progress: &Progress,
    ) -> Result<Option<&Cuts>, Cancelled> {
        let Constraints { tolerance, covered_between, no_overlap, .. } = *constraints;
        // Seams are matched cut by cut, so a needless cut would cost shapes.
        let last = self.cuts.take().filter(|last| {
            last.covered_between == covered_between && (!no_overlap || last.tolerance == tolerance)
        });
        if last.as_ref().is_some_and(|last| last.tolerance <= tolerance) {
            self.cuts = last;
            return Ok(self.cuts.as_ref());
        }
        let sealed = sealed(solid, constraints);
        let fitter = Fitter::new(Target { solid, sealed: sealed.as_ref() }, constraints, progress);
        // What is sealed depends on the tolerance, and is part of every piece.
        let pieces = match last.filter(|last| last.sealed.is_none() && sealed.is_none()) {
            Some(last) => Vec::from_iter(last.leaves.into_iter().flat_map(|leaf| leaf.pieces)),
            None => uncovered(&fitter).into_iter().filter_map(|piece| Fragment::of(&fitter, piece)).collect(),
        };
        let steps = solid.mesh().triangles.len() as u64 / 2;
        let as_one = if let [only] = &pieces[..] { Group::of(&fitter, only).ok() } else { None };
        let (leaves, balls) = match as_one {
            Some(group) => {
                progress.advance(steps);
                (Some(vec![group]), Vec::new())
            }
            None => {
                let points = Vec::from_iter(pieces.iter().flat_map(|it| it.hull.points()).copied());
                let balls = EmptyBall::lining(&fitter.target, &points, tolerance);
                (cut::until_all_fit(&Fitter { balls: &balls, ..fitter }, pieces, most, steps)?, balls)
            }
        };
        self.cuts =
            leaves.map(|leaves| Cuts { tolerance, covered_between, sealed, balls, leaves, joined: None });
        Ok(self.cuts.as_ref())
    }
}

/// A solid with a small face missing is a sheet, but its inside is still solid. A probe finds its own way in.
fn sealed(solid: &Solid, constraints: &Constraints) -> Option<Sealed> {
    let is_filled = solid.probe_radius() == 0.0
        && !constraints.bounds_empty_space()
        && (constraints.fill_sealed || !solid.sources_with_sheets().is_empty());
    let kept_out = |points: &[DVec3]| constraints.keep_outs.iter().any(|it| it.is_entered_by(points));
    is_filled.then(|| Sealed::find(solid, constraints.tolerance, kept_out))?
}

fn uncovered(fitter: &Fitter) -> Vec<Clipped> {
    let whole = Clipped::whole(&fitter.target);
    let Some(ends) = fitter.constraints.covered_between else { return vec![whole] };
    ends.into_iter()
        .flat_map(|end| whole.split(end, fitter.target.solid.rounding()).into_iter().next())
        .collect()
}
