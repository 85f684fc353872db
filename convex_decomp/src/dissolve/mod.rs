//! Removes a group by sharing its metal out among its neighbours, whose hulls grow and may overlap.
//!
//! Cuts run right across a piece, so they leave groups that no one neighbour can take whole.

mod plan;

use pitcrew_base::{Cancelled, Progress};
use rayon::prelude::*;

use crate::fit::Fitter;
use crate::group::Group;

/// Groups tried at once. It is fixed, so that the result does not depend on the number of threads.
const BATCH: usize = 4;

/// Tries each group once, the smallest first.
pub(crate) fn all_it_can(
    fitter: &Fitter,
    groups: Vec<Group>,
    progress: &Progress,
) -> Result<Vec<Group>, Cancelled> {
    let volumes: Vec<f64> = groups.iter().map(|group| group.tight.volume()).collect();
    let mut queue: Vec<usize> = (0..groups.len()).collect();
    queue.sort_by(|&a, &b| volumes[b].total_cmp(&volumes[a]));
    let mut groups: Vec<Option<Group>> = groups.into_iter().map(Some).collect();
    while !queue.is_empty() {
        progress.check()?;
        let batch = queue.split_off(queue.len().saturating_sub(BATCH));
        let plans: Vec<_> = batch.par_iter().map(|&victim| plan::heirs_of(fitter, &groups, victim)).collect();
        let (mut changed, mut stale) = (Vec::new(), Vec::new());
        for (victim, heirs) in batch.into_iter().zip(plans).rev() {
            let Some(heirs) = heirs else { continue };
            let touched: Vec<usize> = heirs.iter().map(|heir| heir.index).chain([victim]).collect();
            if touched.iter().any(|index| changed.contains(index)) {
                stale.push(victim);
                continue;
            }
            changed.extend(touched);
            groups[victim] = None;
            heirs.into_iter().for_each(|heir| groups[heir.index] = Some(heir.group));
        }
        queue.extend(stale.into_iter().rev());
    }
    Ok(groups.into_iter().flatten().collect())
}
