//! The steps of one fit, in order.

use glam::DVec3;
use pitcrew_progress::{Cancelled, Progress};

use crate::constraints::Constraints;
use crate::fit::Fitter;
use crate::hull::Hull;
use crate::piece::Clipped;
use crate::sealed::Sealed;
use crate::shape::FittedShape;
use crate::solid::Solid;
use crate::target::Target;
use crate::{cut, dissolve, merge, parallel, partition, primitive, sectors};

/// Covers the solid with convex shapes whose union stays within the tolerance of it.
///
/// Advances `progress` by the solid's triangle count in all.
pub fn fit_solid(
    solid: &Solid,
    constraints: &Constraints,
    progress: &Progress,
) -> Result<Vec<FittedShape>, Cancelled> {
    progress.check()?;
    let steps = solid.mesh().triangles.len() as u64;
    let mut fitter = Fitter { target: Target { solid, sealed: None }, constraints, progress };
    let is_whole = constraints.only_below.is_none();
    let tight = is_whole.then(|| Hull::thick(&solid.mesh().positions, constraints.min_thickness));
    if let Some(shape) = tight.as_ref().and_then(|tight| primitive::fit(&fitter, tight)) {
        progress.advance(steps);
        return Ok(vec![shape]);
    }
    // A solid with a small face missing is a sheet, but its inside is still solid.
    if constraints.fill_sealed || !solid.sources_with_sheets().is_empty() {
        let kept_out = |points: &[DVec3]| constraints.keep_outs.iter().any(|it| it.is_entered_by(points));
        fitter.target.sealed = Sealed::find(solid, constraints.tolerance, kept_out);
    }
    let mut whole = Clipped::whole(&fitter.target);
    if let Some(plane) = constraints.only_below {
        [whole, _] = whole.split(plane, solid.rounding());
    }
    let leaves = cut::until_all_fit(&fitter, whole, steps / 2)?;
    let groups = merge::fewest(&fitter, leaves)?;
    let finish = if constraints.no_overlap { partition::matched } else { dissolve::all_it_can };
    let groups = finish(&fitter, groups)?;
    let groups = match tight.and_then(|tight| sectors::fewer_than(groups.len(), &fitter, &tight)) {
        Some(sectors) if constraints.no_overlap => partition::matched(&fitter, sectors)?,
        sectors => sectors.unwrap_or(groups),
    };
    let shapes = parallel::map(groups, |group| group.into_shape(&fitter));
    progress.advance(steps - steps / 2);
    Ok(shapes)
}
