//! What holds a piece up.

use std::collections::BTreeSet;

use glam::{DVec3, Vec3Swizzles};
use pitcrew_geometry::Ray;
use strum::VariantArray;

use super::{Facing, GROUND, Hit, Mode, PieceId, Placement, Reason, Set, Support};
use crate::placement::{TOLERANCE, edges_on_grid};

/// Whether a piece may hold another up.
type Holds<'a> = &'a dyn Fn(PieceId) -> bool;

/// Corners are taken this share of the way in from the edges, so that a slight overhang passes.
const INSET: f64 = 0.1;
/// Rounding, in degrees.
const SLACK: f64 = 0.5;

impl Set {
    /// Why a placement is neither on a socket nor resting as it must, with only some pieces to hold it.
    pub(super) fn unheld(&self, placement: &Placement, holds: Holds) -> Option<Reason> {
        let (piece, rules) = (placement.piece(), &self.settings.rules);
        if piece.allows(Mode::Socket) && self.joined_to(placement).any(holds) {
            return None;
        }
        match rules.grid_of(piece) {
            _ if piece.allows(Mode::Free) => {}
            _ if !piece.allows(Mode::Grid) => return Some(Reason::NeedsSocket),
            Some(cell) if !rules.off_grid && !is_on_grid(placement, cell) => {
                return Some(Reason::OffGrid(cell));
            }
            _ => {}
        }
        if piece.support == Support::None {
            return None;
        }
        let mut reason = Reason::Floats;
        for &facing in &piece.goes_on {
            match self.unrested(placement, facing, holds)? {
                Reason::Floats => {}
                nearer => reason = nearer,
            }
        }
        let touches = |&given: &Facing| {
            reason == Reason::Floats && self.probes(placement, given, holds).iter().any(Option::is_some)
        };
        let wrong = Facing::VARIANTS.iter().copied().filter(|it| !piece.goes_on.contains(it)).find(touches);
        Some(wrong.map_or(reason, |given| Reason::WrongSurface { piece: piece.clone(), given }))
    }

    fn unrested(&self, placement: &Placement, facing: Facing, holds: Holds) -> Option<Reason> {
        let (piece, probes) = (placement.piece(), self.probes(placement, facing, holds));
        let needed = if piece.support == Support::Middle { &probes[..1] } else { &probes[1..] };
        let is_right = |hit: &Hit| {
            let host = hit.piece.and_then(|id| self.get(id));
            let is_a = |kind: &String| host.map_or(kind == GROUND, |host| host.piece().is_a(kind));
            piece.only_on.is_empty() || piece.only_on.iter().any(is_a)
        };
        let own = placement.pose().rotation * -facing.side();
        let normals = probes.iter().flatten().flat_map(|hit| [hit.normal, facing.squared(hit.normal)]);
        let degrees = libm::acos(normals.map(|it| it.dot(own)).fold(-1.0, f64::max).min(1.0)).to_degrees();
        match needed.iter().filter(|probe| probe.is_none()).count() {
            0 if !needed.iter().flatten().all(is_right) => Some(Reason::WrongHost(piece.clone())),
            0 => (degrees > piece.tilt + SLACK).then_some(Reason::Tilted { degrees, most: piece.tilt }),
            missing if needed.len() > 1 && probes.iter().any(Option::is_some) => {
                Some(Reason::Overhangs(missing))
            }
            _ => Some(Reason::Floats),
        }
    }

    /// The surface of one kind that is right under the middle of the side that would touch it, and each corner.
    fn probes(&self, placement: &Placement, facing: Facing, holds: Holds) -> [Option<Hit>; 5] {
        let (pose, half, side) = (placement.pose(), placement.piece().size / 2.0, facing.side());
        let (across, direction) = (DVec3::X.cross(side), pose.rotation * side);
        [[0.0, 0.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|[x, y]| {
            let corner = (side + (DVec3::X * x + across * y) * (1.0 - 2.0 * INSET)) * half;
            let ray = Ray { origin: pose.transform_point(corner) - direction * TOLERANCE, direction };
            let hit = self.first_hit(ray, self.settings.rules.support + 2.0 * TOLERANCE, holds);
            hit.filter(|hit| Facing::of(hit.normal) == facing)
        })
    }

    /// Those that no chain of sockets and supports connects to the ground.
    pub(super) fn adrift(&self) -> Vec<PieceId> {
        let mut held = BTreeSet::new();
        let refused = from_the_ground_up(self.pieces().collect(), |id, placement| {
            let reason = self.unheld(placement, &|other| held.contains(&other));
            held.extend(reason.is_none().then_some(id));
            Vec::from_iter(reason)
        });
        refused.into_iter().map(|(id, _)| id).collect()
    }

    /// A piece, and all that is joined to it by sockets or by resting on one another. It is first.
    pub fn connected(&self, start: PieceId) -> Vec<PieceId> {
        let rests_on = |piece: &Placement, host: PieceId| {
            let mut sides = piece.piece().goes_on.iter();
            let is_on = |hit: &Hit| hit.piece.is_some();
            sides.any(|&it| self.probes(piece, it, &|id| id == host).iter().flatten().any(is_on))
        };
        let (mut found, mut seen, mut next) = (vec![start], BTreeSet::from([start]), 0);
        while let Some((id, ours)) = found.get(next).and_then(|&id| Some((id, self.get(id)?))) {
            let near = self.near(ours.aabb().grown(self.settings.rules.support + TOLERANCE));
            let resting = near.filter(|&(other, theirs)| rests_on(ours, other) || rests_on(theirs, id));
            let others = self.joined_to(ours).chain(resting.map(|(other, _)| other));
            found.extend(others.filter(|&other| seen.insert(other)));
            next += 1;
        }
        found
    }
}

fn is_on_grid(placement: &Placement, cell: f64) -> bool {
    let (aabb, own_x) = (placement.aabb(), placement.pose().rotation * DVec3::X);
    let centre = aabb.centre().xz();
    own_x.abs().max_element() > 1.0 - 1e-6
        && edges_on_grid(centre, aabb.size().xz() / 2.0, cell).abs_diff_eq(centre, TOLERANCE)
}

/// Offers placements to `place`, lowest first, and again while one that was refused may have gained something to
/// hold it. `place` returns its reasons for refusing. The result is those that it never took.
pub(super) fn from_the_ground_up<Name: Copy>(
    mut pending: Vec<(Name, &Placement)>,
    mut place: impl FnMut(Name, &Placement) -> Vec<Reason>,
) -> Vec<(Name, Vec<Reason>)> {
    pending.sort_by_key(|(_, placement)| (placement.aabb().min.y / TOLERANCE).round() as i64);
    let mut refused = Vec::new();
    loop {
        let (mut waiting, mut has_placed) = (Vec::new(), false);
        for (name, placement) in pending {
            match place(name, placement) {
                reasons if reasons.is_empty() => has_placed = true,
                reasons if reasons.iter().all(Reason::may_pass) => waiting.push((name, placement, reasons)),
                reasons => refused.push((name, reasons)),
            }
        }
        if !has_placed {
            refused.extend(waiting.into_iter().map(|(name, _, reasons)| (name, reasons)));
            return refused;
        }
        // A chain that is listed from its far end is then built in one more pass.
        pending = waiting.into_iter().rev().map(|(name, placement, _)| (name, placement)).collect();
    }
}
