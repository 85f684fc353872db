//! What is measured once about a robot's solids: their shapes, their circles and where they touch.

use glam::DVec3;
use pitcrew_cad::{Model, split_into_solids};
use pitcrew_convex_decomp::Hull;
use pitcrew_convex_decomp::advanced::Solid;
use pitcrew_geometry::{Axis, Mesh, principal_axes};
use rayon::prelude::*;

use super::circles::{self, Circle};

/// Points on each solid's surface.
const SAMPLES: usize = 600;
/// Surfaces this close, as a share of the robot's diagonal, may be meant to touch: about a millimetre on
/// a beetleweight. Real files leave fixed parts floating and let moving ones overlap, so nearness is
/// evidence to weigh, and never a rule.
const NEAR: f64 = 0.004;
/// The cosine of the largest angle between directions that count as one, about 2 degrees.
const PARALLEL: f64 = 0.9994;
/// Tread may scallop a rim, but no side of a round thing reaches less than this share of its radius.
const ROUND: f64 = 0.92;

/// One solid of a part, in place.
pub(super) struct Item {
    pub part: usize,
    pub solid: Solid,
    /// With the file's own facing, which the solid turns outward even on voids.
    pub mesh: Mesh,
    /// The corners of its convex hull.
    pub corners: Vec<DVec3>,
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
pub(super) struct Contact {
    pub items: [usize; 2],
    pub spots: Vec<Spot>,
}

pub(super) struct Spot {
    pub point: DVec3,
    pub normal: DVec3,
    pub area: f64,
    /// As a share of [`Survey::near`]. It is negative where the solids overlap.
    pub gap: f64,
}

pub(super) struct Survey {
    pub items: Vec<Item>,
    pub contacts: Vec<Contact>,
    /// A measure of the robot's size that does not depend on how it is turned; about its box's diagonal.
    pub size: f64,
}

/// The cylinder that something sweeps about an axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    pub from: f64,
    pub to: f64,
    pub radius: f64,
}

impl Sweep {
    pub fn of<'a>(points: impl IntoIterator<Item = &'a DVec3>, axis: Axis) -> Self {
        points.into_iter().fold(Self { from: f64::MAX, to: f64::MIN, radius: 0.0 }, |sweep, &point| Self {
            from: sweep.from.min(axis.along(point)),
            to: sweep.to.max(axis.along(point)),
            radius: sweep.radius.max(axis.distance(point)),
        })
    }

    pub fn width(self) -> f64 {
        self.to - self.from
    }

    pub fn middle(self) -> f64 {
        self.from.midpoint(self.to)
    }

    /// The distance between the two along the axis: negative where they overlap.
    pub fn gap(self, other: Self) -> f64 {
        self.from.max(other.from) - self.to.min(other.to)
    }
}

impl Item {
    fn new(part: usize, mesh: Mesh) -> Option<Self> {
        let solid = Solid::new([mesh.clone()]).ok()?;
        let hull = Hull::of(&mesh.positions).ok();
        let mut item = Self {
            part,
            corners: hull.as_ref().map_or(&mesh.positions[..], Hull::points).to_vec(),
            samples: solid.surface_points(SAMPLES),
            area: (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle).length()).sum(),
            hull_volume: hull.as_ref().map_or(0.0, Hull::volume),
            circles: solid.rims().iter().flat_map(circles::on).collect(),
            round_about: None,
            solid,
            mesh,
        };
        item.circles.sort_by(|a, b| b.radius.total_cmp(&a.radius));
        let is_round = |axis: &Axis| item.rim_share(*axis, 24) > ROUND;
        let on_a_face = item.circles.iter().map(|circle| circle.axis).find(is_round);
        // A balloon tyre or a dome has no flat face to show a circle.
        item.round_about = on_a_face.or_else(|| item.axis_of_inertia().filter(is_round));
        if let Some(axis) = item.round_about.filter(|_| on_a_face.is_none()) {
            item.circles.insert(0, Circle { axis, radius: item.sweep(axis).radius });
        }
        Some(item)
    }

    /// The principal axis whose moment differs from the other two, if those are alike.
    fn axis_of_inertia(&self) -> Option<Axis> {
        let (moments, axes) = principal_axes(self.solid.source_volumes()[0].inertia());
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
        self.solid.source_volumes()[0].centre
    }

    pub fn volume(&self) -> f64 {
        self.solid.source_volumes()[0].amount
    }

    pub fn sweep(&self, axis: Axis) -> Sweep {
        Sweep::of(&self.corners, axis)
    }

    /// How far it reaches in a direction.
    pub fn support(&self, direction: DVec3) -> f64 {
        self.corners.iter().map(|corner| corner.dot(direction)).fold(f64::MIN, f64::max)
    }

    /// Whether the axis runs through its metal, as through a shaft or a bolt and not through a ring.
    pub fn is_solid_on(&self, axis: Axis) -> bool {
        let sweep = self.sweep(axis);
        [0.3, 0.5, 0.7].iter().all(|share| self.solid.contains(axis.at(sweep.from + share * sweep.width())))
    }
}

impl Survey {
    pub fn of(model: &Model) -> Self {
        let solids: Vec<Vec<Mesh>> =
            model.meshes().par_iter().map(|mesh| split_into_solids(mesh.clone())).collect();
        let placed = model.parts().par_iter().enumerate().flat_map_iter(|(index, part)| {
            solids[part.mesh]
                .iter()
                .filter_map(move |mesh| Item::new(index, mesh.transformed(part.world_from_part)))
        });
        let items: Vec<Item> = placed.collect();

        let corners = || items.iter().flat_map(|item| item.corners.iter().copied());
        let furthest_from = |start: DVec3| {
            corners().max_by(|a, b| a.distance(start).total_cmp(&b.distance(start))).unwrap_or(start)
        };
        let end = furthest_from(items.iter().map(Item::centre).sum::<DVec3>() / items.len() as f64);
        let size = 1.2 * end.distance(furthest_from(end));

        let pairs = (0..items.len()).into_par_iter().flat_map_iter(|a| (0..a).map(move |b| [b, a]));
        let contacts = pairs.filter_map(|pair| contact(&items, pair, NEAR * size)).collect();
        Self { items, contacts, size }
    }

    pub fn near(&self) -> f64 {
        NEAR * self.size
    }

    /// A solid's circles that are about an axis, or as near to it as careless CAD gets.
    pub fn circles_about(&self, item: usize, axis: Axis) -> impl Iterator<Item = &Circle> {
        self.items[item].circles.iter().filter(move |circle| self.is_same_axis(axis, circle.axis))
    }

    pub fn is_same_axis(&self, axis: Axis, other: Axis) -> bool {
        other.direction.dot(axis.direction).abs() > PARALLEL && axis.distance(other.point) < 1.5 * self.near()
    }

    pub fn is_coaxial(&self, item: usize, axis: Axis) -> bool {
        self.circles_about(item, axis).next().is_some()
    }

    /// Whether a solid's outline about the axis is a plain circle, with no teeth or tread.
    pub fn is_plain(&self, item: usize, axis: Axis) -> bool {
        let item = &self.items[item];
        item.round_about.is_some_and(|own| self.is_same_axis(axis, own) && item.rim_share(own, 48) > 0.97)
    }

    /// The solids that one touches, or nearly.
    pub fn touching(&self, item: usize) -> impl Iterator<Item = usize> {
        let pairs = self.contacts.iter().map(|contact| contact.items);
        pairs.filter(move |pair| pair.contains(&item)).map(move |[a, b]| if a == item { b } else { a })
    }

    /// The solids that hang on these and on nothing else, such as a motor on an arm.
    pub fn riders(&self, carriers: &[usize]) -> Vec<usize> {
        let spread = |mut reached: Vec<usize>, barred: &[usize]| {
            let mut next = 0;
            while let Some(&item) = reached.get(next) {
                next += 1;
                let new: Vec<usize> = self
                    .touching(item)
                    .filter(|other| !reached.contains(other) && !barred.contains(other))
                    .collect();
                reached.extend(new);
            }
            reached
        };
        let others = (0..self.items.len()).filter(|item| !carriers.contains(item));
        let bulkiest =
            others.max_by(|&a, &b| self.items[a].hull_volume.total_cmp(&self.items[b].hull_volume));
        spread(carriers.to_vec(), &spread(bulkiest.into_iter().collect(), carriers)).split_off(carriers.len())
    }

    pub fn volume_of(&self, items: impl IntoIterator<Item = usize>) -> f64 {
        items.into_iter().map(|item| self.items[item].volume()).sum()
    }

    /// How far the centre of some solids' volume is off an axis, as a share of their reach from it.
    pub fn lopsidedness(&self, items: &[usize], axis: Axis) -> f64 {
        let volume = self.volume_of(items.iter().copied());
        let moment: DVec3 =
            items.iter().map(|&item| self.items[item].centre() * self.items[item].volume()).sum();
        if volume > 0.0 { axis.distance(moment / volume) / self.sweep_of(items, axis).radius } else { 1.0 }
    }

    /// Some solids' distinct axes: each one's in turn, those of its largest circles first.
    pub fn axes_of(&self, items: impl IntoIterator<Item = usize>) -> Vec<Axis> {
        let mut axes: Vec<Axis> = Vec::new();
        for circle in items.into_iter().flat_map(|item| &self.items[item].circles) {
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
        sweep: Sweep,
        others: impl Iterator<Item = usize> + Clone,
        also: &[DVec3],
    ) -> f64 {
        let centre = axis.at(sweep.middle());
        let past = |direction: DVec3| {
            let rest =
                others.clone().map(|other| self.items[other].support(direction)).fold(f64::MIN, f64::max);
            centre.dot(direction) + sweep.radius - rest
        };
        axis.spokes(48).chain(also.iter().copied()).map(past).fold(f64::MIN, f64::max)
    }

    pub fn sweep_of(&self, items: &[usize], axis: Axis) -> Sweep {
        Sweep::of(items.iter().flat_map(|&item| &self.items[item].corners), axis)
    }
}

/// Looks out from the smaller solid's samples, which lie closer together.
fn contact(items: &[Item], pair: [usize; 2], near: f64) -> Option<Contact> {
    let [a, b] = pair.map(|index| &items[index]);
    if a.solid.bounds().gap(b.solid.bounds()) > near {
        return None;
    }
    let (small, large) = if a.area <= b.area { (a, b) } else { (b, a) };
    let spots = small.samples.iter().filter_map(|&(point, normal)| {
        let start = point + normal * near / 50.0;
        let gap = if large.solid.contains(start) {
            -large.solid.first_hit(start, -normal, near).unwrap_or(near)
        } else {
            large.solid.first_hit(start, normal, near)?
        };
        Some(Spot {
            point,
            normal,
            area: small.area / small.samples.len() as f64,
            gap: gap / near + 1.0 / 50.0,
        })
    });
    let spots: Vec<Spot> = spots.collect();
    (!spots.is_empty()).then_some(Contact { items: pair, spots })
}
