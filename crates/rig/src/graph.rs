//! The contact graph: a robot's solids, with their shapes and circles, and where they touch.

use glam::DVec3;
use pitcrew_cad::{Model, split_into_solids};
use pitcrew_convex_decomp::Hull;
use pitcrew_convex_decomp::advanced::Solid;
use pitcrew_geometry::{Axis, Band, Mesh, principal_axes};
use rayon::prelude::*;

use crate::circles::{self, Circle};

/// Points on each solid's surface.
const SAMPLES: usize = 600;
/// Surfaces this close, as a share of the robot's diagonal, may be meant to touch: about a millimetre on
/// a beetleweight. Real files leave fixed parts floating and let moving ones overlap, so nearness is
/// evidence to weigh, and never a rule.
const NEAR: f64 = 0.004;
/// A gap under this share of that is no clearance.
const TIGHT: f64 = 0.2;
/// The cosine of the largest angle between directions that count as one, about 2 degrees.
const PARALLEL: f64 = 0.9994;
/// Tread may scallop a rim, but no side of a round thing reaches less than this share of its radius.
const ROUND: f64 = 0.92;

/// One solid of a part, in place.
pub struct PartSolid {
    pub part: usize,
    /// For what is inside it, and near it.
    pub interior: Solid,
    /// With the file's own facing, which the solid turns outward even on voids.
    pub mesh: Mesh,
    /// The vertices of its convex hull.
    pub vertices: Vec<DVec3>,
    /// Points and outward normals.
    pub samples: Vec<(DVec3, DVec3)>,
    pub area: f64,
    pub hull_volume: f64,
    /// Largest first.
    pub circles: Vec<Circle>,
    /// The axis about which its outline is round, teeth and tread aside.
    pub round_about: Option<Axis>,
}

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
    /// A measure of the robot's size that does not depend on how it is rotated; about its box's diagonal.
    pub size: f64,
}

impl PartSolid {
    fn new(part: usize, mesh: Mesh) -> Option<Self> {
        let interior = Solid::new([mesh.clone()]).ok()?;
        let hull = Hull::of(&mesh.positions).ok();
        let mut solid = Self {
            part,
            vertices: hull.as_ref().map_or(&mesh.positions[..], Hull::points).to_vec(),
            samples: interior.surface_points(SAMPLES),
            area: (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle).length()).sum(),
            hull_volume: hull.as_ref().map_or(0.0, Hull::volume),
            circles: interior.rims().iter().flat_map(circles::on).collect(),
            round_about: None,
            interior,
            mesh,
        };
        solid.circles.sort_by(|a, b| b.radius.total_cmp(&a.radius));
        let is_round = |axis: &Axis| solid.rim_share(*axis, 24) > ROUND;
        let on_a_face = solid.circles.iter().map(|circle| circle.axis).find(is_round);
        // A balloon tyre or a dome has no flat face to show a circle.
        solid.round_about = on_a_face.or_else(|| solid.axis_of_inertia().filter(is_round));
        if let Some(axis) = solid.round_about.filter(|_| on_a_face.is_none()) {
            solid.circles.insert(0, Circle { axis, radius: solid.sweep(axis).radius });
        }
        Some(solid)
    }

    /// The principal axis whose moment differs from the other two, if those are alike.
    fn axis_of_inertia(&self) -> Option<Axis> {
        let (moments, axes) = principal_axes(self.interior.source_volumes()[0].inertia());
        let difference = |a: usize, b: usize| (moments[a % 3] / moments[b % 3] - 1.0).abs();
        let odd = (0..3).find(|&i| difference(i + 1, i + 2) < 0.02 && difference(i, i + 1) > 0.05)?;
        Some(Axis { point: self.centre(), direction: axes.col(odd) })
    }

    /// The least that its convex outline reaches from the axis, as a share of the most.
    fn rim_share(&self, axis: Axis, spokes: usize) -> f64 {
        let reaches = axis.spokes(spokes).map(|spoke| self.support(spoke) - axis.point.dot(spoke));
        reaches.fold(f64::MAX, f64::min) / self.sweep(axis).radius
    }

    pub fn centre(&self) -> DVec3 {
        self.interior.source_volumes()[0].centre
    }

    pub fn volume(&self) -> f64 {
        self.interior.source_volumes()[0].amount
    }

    pub fn sweep(&self, axis: Axis) -> Band {
        Band::of(&self.vertices, axis)
    }

    /// How far it reaches in a direction.
    pub fn support(&self, direction: DVec3) -> f64 {
        self.vertices.iter().map(|vertex| vertex.dot(direction)).fold(f64::MIN, f64::max)
    }

    /// Whether the axis runs through it, as through a shaft or a bolt and not through a ring.
    pub fn is_solid_on(&self, axis: Axis) -> bool {
        let sweep = self.sweep(axis);
        [0.3, 0.5, 0.7]
            .iter()
            .all(|share| self.interior.contains(axis.at(sweep.from + share * sweep.width())))
    }
}

impl ContactGraph {
    pub fn of(model: &Model) -> Self {
        let by_mesh: Vec<Vec<Mesh>> =
            model.meshes().par_iter().map(|mesh| split_into_solids(mesh.clone())).collect();
        let placed = model.parts().par_iter().enumerate().flat_map_iter(|(index, part)| {
            by_mesh[part.mesh]
                .iter()
                .filter_map(move |mesh| PartSolid::new(index, mesh.transformed(part.world_from_part)))
        });
        let solids: Vec<PartSolid> = placed.collect();

        let vertices = || solids.iter().flat_map(|solid| solid.vertices.iter().copied());
        let furthest_from = |start: DVec3| {
            vertices().max_by(|a, b| a.distance(start).total_cmp(&b.distance(start))).unwrap_or(start)
        };
        let end = furthest_from(solids.iter().map(PartSolid::centre).sum::<DVec3>() / solids.len() as f64);
        let size = 1.2 * end.distance(furthest_from(end));

        let pairs = (0..solids.len()).into_par_iter().flat_map_iter(|a| (0..a).map(move |b| [b, a]));
        let contacts = pairs.filter_map(|pair| contact(&solids, pair, NEAR * size)).collect();
        Self { solids, contacts, size }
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
        solid.round_about.is_some_and(|own| self.is_same_axis(axis, own) && solid.rim_share(own, 48) > 0.97)
    }

    /// The solids that one touches, or nearly.
    pub fn touching(&self, solid: usize) -> impl Iterator<Item = usize> {
        let pairs = self.contacts.iter().map(|contact| contact.solids);
        pairs.filter(move |pair| pair.contains(&solid)).map(move |[a, b]| if a == solid { b } else { a })
    }

    /// The solids that one lies right against, or is sunk in.
    pub fn standing_on(&self, solid: usize) -> impl Iterator<Item = usize> {
        let own = self.contacts.iter().filter(move |contact| contact.solids.contains(&solid));
        let tight = own.filter(|contact| contact.points.iter().any(|at| at.gap < TIGHT));
        tight.map(move |&Contact { solids: [a, b], .. }| if a == solid { b } else { a })
    }

    /// The solids that hang on these and on nothing else, such as a motor on an arm.
    pub fn riders(&self, carriers: &[usize]) -> Vec<usize> {
        let spread = |mut reached: Vec<usize>, barred: &[usize]| {
            let mut next = 0;
            while let Some(&solid) = reached.get(next) {
                next += 1;
                let new: Vec<usize> = self
                    .touching(solid)
                    .filter(|other| !reached.contains(other) && !barred.contains(other))
                    .collect();
                reached.extend(new);
            }
            reached
        };
        let others = (0..self.solids.len()).filter(|solid| !carriers.contains(solid));
        let bulkiest =
            others.max_by(|&a, &b| self.solids[a].hull_volume.total_cmp(&self.solids[b].hull_volume));
        spread(carriers.to_vec(), &spread(bulkiest.into_iter().collect(), carriers)).split_off(carriers.len())
    }

    pub fn volume_of(&self, solids: impl IntoIterator<Item = usize>) -> f64 {
        solids.into_iter().map(|solid| self.solids[solid].volume()).sum()
    }

    /// How far the centre of some solids' volume is off an axis, as a share of their reach from it.
    pub fn lopsidedness(&self, solids: &[usize], axis: Axis) -> f64 {
        let volume = self.volume_of(solids.iter().copied());
        let moment: DVec3 =
            solids.iter().map(|&solid| self.solids[solid].centre() * self.solids[solid].volume()).sum();
        if volume > 0.0 { axis.distance(moment / volume) / self.sweep_of(solids, axis).radius } else { 1.0 }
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

    /// How far a swept circle sticks out past some solids, in the direction where it does so most.
    pub fn exposure(
        &self,
        axis: Axis,
        sweep: Band,
        others: impl Iterator<Item = usize> + Clone,
        also: &[DVec3],
    ) -> f64 {
        let centre = axis.at(sweep.middle());
        let past = |direction: DVec3| {
            let rest =
                others.clone().map(|other| self.solids[other].support(direction)).fold(f64::MIN, f64::max);
            centre.dot(direction) + sweep.radius - rest
        };
        axis.spokes(48).chain(also.iter().copied()).map(past).fold(f64::MIN, f64::max)
    }

    pub fn sweep_of(&self, solids: &[usize], axis: Axis) -> Band {
        Band::of(solids.iter().flat_map(|&solid| &self.solids[solid].vertices), axis)
    }
}

/// Looks out from the smaller solid's samples, which lie closer together.
fn contact(solids: &[PartSolid], pair: [usize; 2], near: f64) -> Option<Contact> {
    let [a, b] = pair.map(|index| &solids[index]);
    if a.interior.bounds().gap(b.interior.bounds()) > near {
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
