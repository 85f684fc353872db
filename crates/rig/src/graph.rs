//! The contact graph: a robot's solids, with their shapes and circles, and where they touch.

use glam::DVec3;
use pitcrew_cad::{Model, split_into_solids};
use pitcrew_geometry::{Axis, Band};
use rayon::prelude::*;

use crate::circles::Circle;
use crate::solid::{PartSolid, rim_share};

/// Surfaces this close, as a share of the robot's diagonal, may be meant to touch: about a millimetre on
/// a beetleweight. Real files leave fixed parts floating and let moving ones overlap, so nearness is
/// evidence to weigh, and never a rule.
const NEAR: f64 = 0.004;
/// A gap under this share of that is no clearance.
const TIGHT: f64 = 0.2;
/// The cosine of the largest angle between directions that count as one, about 2 degrees.
const PARALLEL: f64 = 0.9994;
/// This share of a robot's area is its bulk. An antenna or a flag is in the rest.
const BULK: f64 = 0.9;

/// Where two solids touch, overlap, or nearly do.
pub struct Contact {
    pub solids: [usize; 2],
    pub points: Vec<ContactPoint>,
}

pub struct ContactPoint {
    pub point: DVec3,
    pub normal: DVec3,
    pub area: f64,
    /// As a share of [`ContactGraph::near`]. It is negative where the solids overlap.
    pub gap: f64,
}

pub struct ContactGraph {
    pub solids: Vec<PartSolid>,
    pub contacts: Vec<Contact>,
    /// The indices of each solid's contacts.
    by_solid: Vec<Vec<usize>>,
    /// A measure of the robot's size that does not depend on how it is rotated; about its box's diagonal, without any antenna.
    pub size: f64,
}

impl ContactPoint {
    pub fn is_tight(&self) -> bool {
        self.gap < TIGHT
    }
}

impl ContactGraph {
    pub fn of(model: &Model) -> Self {
        let split = |mesh: &pitcrew_geometry::Mesh| {
            split_into_solids(mesh.clone()).into_par_iter().filter_map(PartSolid::new).collect()
        };
        let by_mesh: Vec<Vec<PartSolid>> = model.meshes().par_iter().map(split).collect();
        let placed = model.parts().par_iter().enumerate().flat_map_iter(|(index, part)| {
            by_mesh[part.mesh].iter().map(move |solid| solid.placed(index, part.world_from_part))
        });
        let solids: Vec<PartSolid> = placed.collect();
        let size = size_of(&solids);

        let pairs = (0..solids.len()).into_par_iter().flat_map_iter(|a| (0..a).map(move |b| [b, a]));
        let contacts: Vec<Contact> = pairs.filter_map(|pair| contact(&solids, pair, NEAR * size)).collect();
        let mut by_solid = vec![Vec::new(); solids.len()];
        for (index, contact) in contacts.iter().enumerate() {
            contact.solids.iter().for_each(|&solid| by_solid[solid].push(index));
        }
        Self { solids, contacts, by_solid, size }
    }

    /// Each with the other solid.
    pub fn contacts_of(&self, solid: usize) -> impl Iterator<Item = (usize, &Contact)> {
        let contacts = self.by_solid[solid].iter().map(|&index| &self.contacts[index]);
        contacts.map(move |contact| (contact.solids[usize::from(contact.solids[0] == solid)], contact))
    }

    pub fn near(&self) -> f64 {
        NEAR * self.size
    }

    /// A solid's circles that are about an axis, or as near to it as careless CAD gets.
    pub fn circles_about(&self, solid: usize, axis: Axis) -> impl Iterator<Item = &Circle> {
        self.solids[solid].circles.iter().filter(move |circle| self.is_same_axis(axis, circle.axis))
    }

    pub fn is_same_axis(&self, axis: Axis, other: Axis) -> bool {
        other.direction.dot(axis.direction).abs() > PARALLEL && axis.distance(other.point) < 1.5 * self.near()
    }

    pub fn is_coaxial(&self, solid: usize, axis: Axis) -> bool {
        self.circles_about(solid, axis).next().is_some()
    }

    /// Whether a solid's outline about the axis is a plain circle, with no teeth or tread.
    pub fn is_plain(&self, solid: usize, axis: Axis) -> bool {
        let solid = &self.solids[solid];
        solid
            .round_about
            .is_some_and(|own| self.is_same_axis(axis, own) && rim_share(&solid.vertices, own, 48) > 0.97)
    }

    /// The solids that one touches, or nearly.
    pub fn touching(&self, solid: usize) -> impl Iterator<Item = usize> {
        self.contacts_of(solid).map(|(other, _)| other)
    }

    /// The solids that one lies right against, or is sunk in.
    pub fn standing_on(&self, solid: usize) -> impl Iterator<Item = usize> {
        self.contacts_of(solid)
            .filter(|(_, contact)| contact.points.iter().any(ContactPoint::is_tight))
            .map(|(other, _)| other)
    }

    /// The solids that hang on these and on nothing else, such as a motor on an arm.
    pub fn riders(&self, carriers: &[usize]) -> Vec<usize> {
        let spread = |mut reached: Vec<usize>, barred: &[usize]| {
            let (mut is_seen, mut next) = (self.mask(&[&reached, barred].concat()), 0);
            while let Some(&solid) = reached.get(next) {
                next += 1;
                reached.extend(
                    self.touching(solid).filter(|&other| !std::mem::replace(&mut is_seen[other], true)),
                );
            }
            reached
        };
        let others = (0..self.solids.len()).filter(|solid| !carriers.contains(solid));
        let bulkiest =
            others.max_by(|&a, &b| self.solids[a].hull_volume.total_cmp(&self.solids[b].hull_volume));
        spread(carriers.to_vec(), &spread(bulkiest.into_iter().collect(), carriers)).split_off(carriers.len())
    }

    /// For each solid, whether it is one of these.
    pub fn mask(&self, solids: &[usize]) -> Vec<bool> {
        let mut mask = vec![false; self.solids.len()];
        solids.iter().for_each(|&solid| mask[solid] = true);
        mask
    }

    pub fn centre_of(&self, solids: &[usize]) -> DVec3 {
        let moment: DVec3 =
            solids.iter().map(|&solid| self.solids[solid].centre * self.solids[solid].volume).sum();
        moment / self.volume_of(solids.iter().copied())
    }

    pub fn vertices_of(&self, solids: &[usize]) -> Vec<DVec3> {
        solids.iter().flat_map(|&solid| self.solids[solid].vertices.iter().copied()).collect()
    }

    pub fn volume_of(&self, solids: impl IntoIterator<Item = usize>) -> f64 {
        solids.into_iter().map(|solid| self.solids[solid].volume).sum()
    }

    /// How far the centre of some solids' volume is off an axis, as a share of their reach from it.
    pub fn lopsidedness(&self, solids: &[usize], axis: Axis) -> f64 {
        axis.distance(self.centre_of(solids)) / self.sweep_of(solids, axis).radius
    }

    /// Some solids' distinct axes: each one's in turn, those of its largest circles first.
    pub fn axes_of(&self, solids: impl IntoIterator<Item = usize>) -> Vec<Axis> {
        let mut axes: Vec<Axis> = Vec::new();
        for circle in solids.into_iter().flat_map(|solid| &self.solids[solid].circles) {
            if !axes.iter().any(|&known| self.is_same_axis(known, circle.axis)) {
                axes.push(circle.axis);
            }
        }
        axes
    }

    pub fn sweep_of(&self, solids: &[usize], axis: Axis) -> Band {
        Band::of(solids.iter().flat_map(|&solid| &self.solids[solid].vertices), axis)
    }
}

/// A little over its diameter, or if something thin makes that far more, as much as its bulk would have.
fn size_of(solids: &[PartSolid]) -> f64 {
    let whole: f64 = solids.iter().map(|solid| solid.area).sum();
    let samples = || {
        solids.iter().flat_map(|solid| {
            solid.samples.iter().map(|(point, _)| (*point, solid.area / solid.samples.len() as f64))
        })
    };
    let centre = samples().map(|(point, area)| point * area).sum::<DVec3>() / whole;
    let mut distances = Vec::from_iter(samples().map(|(point, area)| (point.distance(centre), area)));
    distances.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut within = 0.0;
    let bulk = distances.iter().find(|(_, area)| {
        within += area;
        within >= BULK * whole
    });

    let vertices = || solids.iter().flat_map(|solid| solid.vertices.iter().copied());
    let furthest_from = |start: DVec3| {
        vertices().max_by(|a, b| a.distance(start).total_cmp(&b.distance(start))).unwrap_or(start)
    };
    let end = furthest_from(centre);
    (1.2 * end.distance(furthest_from(end))).min(bulk.map_or(f64::MAX, |(radius, _)| 4.0 * radius))
}

/// Looks out from the smaller solid's samples, which lie closer together.
fn contact(solids: &[PartSolid], pair: [usize; 2], near: f64) -> Option<Contact> {
    let [a, b] = pair.map(|index| &solids[index]);
    if a.interior.bounds.gap(b.interior.bounds) > near {
        return None;
    }
    let (small, large) = if a.area <= b.area { (a, b) } else { (b, a) };
    let points = small.samples.iter().filter_map(|&(point, normal)| {
        let start = point + normal * near / 50.0;
        let gap = if large.interior.contains(start) {
            -large.interior.first_hit(start, -normal, near).unwrap_or(near)
        } else {
            large.interior.first_hit(start, normal, near)?
        };
        Some(ContactPoint {
            point,
            normal,
            area: small.area / small.samples.len() as f64,
            gap: gap / near + 1.0 / 50.0,
        })
    });
    let points: Vec<ContactPoint> = points.collect();
    (!points.is_empty()).then_some(Contact { solids: pair, points })
}
