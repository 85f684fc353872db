//! Branch and bound over a hull's surface: halves patches, the most suspect first, until each is settled.

use std::collections::BinaryHeap;

use super::patch::{Patch, examine};
use crate::ranked::Ranked;
use crate::solid::Triangle;
use crate::target::Target;

/// What to do with a patch that no bound has settled.
pub(crate) enum Next {
    Halve,
    Skip,
    Stop,
}

/// Shows `visit` every patch that may reach past `floor`, the most suspect first. `visit` may raise the floor.
pub(crate) fn explore(
    target: &Target,
    faces: impl Iterator<Item = (usize, Triangle)>,
    mut floor: f64,
    mut visit: impl FnMut(&Patch, &mut f64) -> Next,
) {
    let mut pending = BinaryHeap::with_capacity(256);
    let mut consider = |patch: Patch, floor: &mut f64, pending: &mut BinaryHeap<Ranked<Patch>>| {
        match visit(&patch, floor) {
            Next::Halve if patch.bound > *floor => pending.push(Ranked { rank: patch.bound, item: patch }),
            Next::Stop => return false,
            _ => {}
        }
        true
    };
    let mut guess = 0;
    for (face, triangle) in faces {
        if let Some(patch) = examine(target, triangle, face, guess, None, floor) {
            guess = patch.nearest.triangle;
            if !consider(patch, &mut floor, &mut pending) {
                return;
            }
        }
    }
    while let Some(parent) = pending.pop().map(|top| top.item).filter(|parent| parent.bound > floor) {
        for half in parent.triangle.halves() {
            if let Some(patch) =
                examine(target, half, parent.face, parent.nearest.triangle, Some(&parent), floor)
                && !consider(patch, &mut floor, &mut pending)
            {
                return;
            }
        }
    }
}
