//! Works out whether the neighbours of one group, or of two, can take all of the metal between them.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;

use super::heir::{Care, Heir, Lot};
use crate::Hull;
use crate::fit::Fitter;
use crate::group::{Group, nearest};

/// How many of the nearest groups to each one that goes may take a share.
const HEIRS: usize = 14;
/// How many of a piece's corners are tried for a taker before it is cut.
const CORNERS_TRIED: usize = 16;
/// How many cuts one plan may make. A full test is slow, and one that the vertex cap fails teaches nothing.
const MOST_CUTS: u32 = 200;
const MOST_CAREFUL_CUTS: u32 = 10;
/// How many times in one plan an heir may give back what it took, to reach what no other can.
const FRESH_STARTS: u32 = 6;

/// The groups that are to go.
pub(super) enum Estate {
    One(usize),
    /// A new hull starts from the `cores`, and takes the first one's place.
    Two {
        pair: [usize; 2],
        cores: Vec<DVec3>,
    },
}

impl Estate {
    pub fn groups(&self) -> &[usize] {
        match self {
            Self::One(index) => std::slice::from_ref(index),
            Self::Two { pair, .. } => pair,
        }
    }

    /// How many times over a piece may be halved to find takers for it.
    fn most_halvings(&self) -> u32 {
        match self {
            Self::One(_) => 12,
            Self::Two { .. } => 9,
        }
    }
}

/// Points of an estate that air kept every heir from. There are none if a plan failed for another reason.
#[derive(Default)]
pub(super) struct Stuck(pub Vec<DVec3>);

/// The groups that would grow, each with its index, if between them they can take all of the estate.
///
/// Most plans fail, so the full test waits for the end. If it then fails, the plan is made again with it.
pub(super) fn heirs_of(
    fitter: &Fitter,
    groups: &[Option<Group>],
    estate: &Estate,
) -> Result<Vec<(usize, Group)>, Stuck> {
    let plan = |care| {
        let mut heirs = heirs(fitter, groups, estate).ok_or_else(Stuck::default)?;
        share_out(fitter, groups, estate, &mut heirs, care)?;
        let grown = heirs.into_par_iter().filter(Heir::has_grown);
        Ok(grown.map(|heir| Some((heir.index, heir.into_group(fitter)?))).collect::<Option<_>>())
    };
    plan(Care::Quick)?.or_else(|| plan(Care::Full).ok()?).ok_or_else(Stuck::default)
}

/// `None` if no one hull can hold both cores.
fn heirs<'a>(fitter: &Fitter, groups: &'a [Option<Group>], estate: &Estate) -> Option<Vec<Heir<'a>>> {
    let mut heirs = Vec::new();
    if let Estate::Two { pair, cores } = estate {
        let hull = fitter.hull(cores);
        fitter.fit(&hull).ok()?;
        heirs.push(Heir::new(pair[0], &[], Cow::Owned(hull)));
    }
    for index in estate.groups().iter().flat_map(|&gone| nearest(groups, gone, HEIRS)) {
        let group = groups[index].as_ref()?;
        if !estate.groups().contains(&index) && heirs.iter().all(|heir| heir.index != index) {
            heirs.push(Heir::new(index, &group.pieces, Cow::Borrowed(&group.tight)));
        }
    }
    Some(heirs)
}

/// Gives each piece to the heir that it enlarges least, or else its halves to any.
fn share_out(
    fitter: &Fitter,
    groups: &[Option<Group>],
    estate: &Estate,
    heirs: &mut [Heir],
    care: Care,
) -> Result<(), Stuck> {
    let mut pending = Vec::new();
    for group in estate.groups().iter().filter_map(|&index| groups[index].as_ref()) {
        out_of_reach(fitter, heirs, &group.tight).map_or(Ok(()), Err)?;
        pending.extend(group.pieces.iter().rev().map(|piece| Lot { piece: Arc::clone(piece), halvings: 0 }));
    }
    let (mut cuts_left, mut starts_left) = match care {
        Care::Quick => (MOST_CUTS, FRESH_STARTS),
        Care::Full => (MOST_CAREFUL_CUTS, 0),
    };
    while let Some(lot) = pending.pop() {
        let extremes = lot.piece.extremes(&fitter.metal);
        if extremes.is_empty() {
            continue;
        }
        let hull = fitter.hull(&extremes);
        if let Some((index, grown)) = taker(fitter, heirs, hull.points(), care) {
            heirs[index].take(lot, grown);
            continue;
        }
        let is_small = lot.halvings >= estate.most_halvings();
        let stuck =
            if is_small { Some(Stuck(hull.points().to_vec())) } else { out_of_reach(fitter, heirs, &hull) };
        match stuck {
            Some(stuck) if starts_left == 0 => return Err(stuck),
            Some(stuck) => {
                let given_back =
                    heirs.iter_mut().find_map(|heir| heir.start_again_with(fitter, &stuck.0, care));
                pending.extend(given_back.ok_or(stuck)?);
                pending.push(lot);
                starts_left -= 1;
            }
            None if cuts_left == 0 => return Err(Stuck(vec![hull.centre()])),
            None => {
                let halves = lot.piece.split(hull.waist(), fitter.metal.solid.rounding()).into_iter().rev();
                pending.extend(halves.map(|half| Lot { piece: Arc::new(half), halvings: lot.halvings + 1 }));
                cuts_left -= 1;
            }
        }
    }
    Ok(())
}

/// A corner that no heir can reach, however the hull is cut.
fn out_of_reach(fitter: &Fitter, heirs: &mut [Heir], hull: &Hull) -> Option<Stuck> {
    let mut corners = hull.points().iter().step_by(hull.points().len().div_ceil(CORNERS_TRIED));
    let corner = corners.find(|&&corner| !heirs.iter_mut().any(|heir| heir.may_reach(fitter, &[corner])))?;
    Some(Stuck(vec![*corner]))
}

/// Of the heirs that can take the points, the one that they enlarge least, and what it becomes.
fn taker(fitter: &Fitter, heirs: &mut [Heir], points: &[DVec3], care: Care) -> Option<(usize, Hull)> {
    let offer = |(index, heir): (usize, &mut Heir)| {
        heir.may_reach(fitter, points).then(|| (heir.growth_to(fitter, points), index))
    };
    let mut offers: Vec<(f64, usize)> = heirs.iter_mut().enumerate().filter_map(offer).collect();
    offers.sort_by(|a, b| a.0.total_cmp(&b.0));
    offers.into_iter().find_map(|(_, index)| Some((index, heirs[index].grown_to(fitter, points, care)?)))
}
