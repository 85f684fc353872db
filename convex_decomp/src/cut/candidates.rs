//! Proposes cutting planes from the CAD's own faces and concave edges, and from the empty space to be freed.

use glam::{DMat3, DVec3};
use rustc_hash::FxHashMap;

use super::witness::{Grain, Witnesses};
use crate::piece::Clipped;
use crate::plane::frame_of;
use crate::solid::{Edge, Solid};
use crate::{Hull, Plane};

/// How many of the largest faces, and of the most marked creases, make proposals.
const POOL: usize = 64;
/// How many of the most marked creases are joined in pairs.
const PAIRED: usize = 12;

// How many planes of each kind are tried.
const ALONG_FACES: usize = 10;
const THROUGH_CREASES: usize = 6;
const BETWEEN_CREASES: usize = 4;
const THROUGH_AIR: usize = 4;
const ACROSS_BRIDGES: usize = 6;

/// The flat faces and concave edges of one piece.
pub(super) struct Features {
    /// Each face's plane and area, largest first.
    faces: Vec<(Plane, f64)>,
    /// Most marked first.
    creases: Vec<Crease>,
    /// The directions that the largest faces suggest.
    pub frame: DMat3,
}

/// Where two flat faces meet at a concave edge.
struct Crease {
    sides: [Plane; 2],
    middle: DVec3,
    /// Length times sharpness.
    weight: f64,
}

impl Features {
    pub fn of(solid: &Solid, piece: &Clipped) -> Self {
        let mut areas: FxHashMap<u32, f64> = FxHashMap::default();
        let mut creases: FxHashMap<[u32; 2], (f64, DVec3)> = FxHashMap::default();
        for polygon in piece.polygons() {
            let Some(facet) = polygon.triangle.map(|triangle| solid.facets.of_triangle[triangle as usize])
            else {
                continue;
            };
            *areas.entry(facet).or_default() += polygon.area_vector(&piece.points).length();
            for (vertex, next) in polygon.edges() {
                if let Edge::Concave(other) = vertex.edge
                    && facet < other
                {
                    let [from, to] = [vertex.point, next].map(|point| piece.points[point as usize]);
                    creases.entry([facet, other]).or_insert((0.0, from.midpoint(to))).0 += from.distance(to);
                }
            }
        }
        let plane = |facet: u32| solid.facets.planes[facet as usize];
        let mut faces: Vec<(u32, f64)> =
            areas.into_iter().filter(|&(facet, _)| plane(facet).normal != DVec3::ZERO).collect();
        faces.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let faces: Vec<(Plane, f64)> = faces.into_iter().map(|(facet, area)| (plane(facet), area)).collect();

        let mut creases: Vec<([u32; 2], Crease)> = (creases.into_iter())
            .map(|(facets, (length, middle))| {
                let sides = facets.map(plane);
                (facets, Crease { sides, middle, weight: length * sides[0].normal.distance(sides[1].normal) })
            })
            .collect();
        creases.sort_unstable_by(|a, b| b.1.weight.total_cmp(&a.1.weight).then(a.0.cmp(&b.0)));

        let frame = frame_of(faces.iter().map(|(plane, _)| plane.normal));
        Self { faces, creases: creases.into_iter().map(|(_, crease)| crease).collect(), frame }
    }

    /// Distinct planes that pass through the hull: the most promising of each kind.
    pub fn planes(&self, solid: &Solid, hull: &Hull, witnesses: &Witnesses, grain: Grain) -> Vec<Plane> {
        let mut shortlist =
            Shortlist { hull, witnesses, band: grain.band, spacing: 2.5 * grain.slack, planes: Vec::new() };
        let axes = [self.frame.x_axis, self.frame.y_axis, self.frame.z_axis];
        let creases = &self.creases[..self.creases.len().min(POOL)];

        let walls = witnesses.all.iter().map(|witness| {
            solid.facets.planes[solid.facets.of_triangle[witness.nearest.triangle as usize] as usize]
        });
        let faces = self.faces.iter().take(POOL).map(|(plane, _)| *plane);
        shortlist.take(ALONG_FACES, faces.chain(creases.iter().flat_map(|crease| crease.sides)).chain(walls));

        let through_creases = creases.iter().flat_map(|crease| {
            let [a, b] = crease.sides.map(|side| side.normal);
            let along = a.cross(b).normalize_or_zero();
            let square = axes.into_iter().filter(move |axis| axis.dot(along).abs() < 0.01);
            square.chain([(a - b).normalize_or_zero()]).map(|normal| Plane::through(crease.middle, normal))
        });
        shortlist.take(THROUGH_CREASES, through_creases);

        let few = &creases[..creases.len().min(PAIRED)];
        let between_creases = few.iter().enumerate().flat_map(|(index, first)| {
            let along = first.sides[0].normal.cross(first.sides[1].normal);
            few[..index].iter().map(move |second| {
                Plane::through(first.middle, along.cross(second.middle - first.middle).normalize_or_zero())
            })
        });
        shortlist.take(BETWEEN_CREASES, between_creases);

        let through_empty_space =
            witnesses.all.iter().flat_map(|witness| axes.map(|axis| Plane::through(witness.point, axis)));
        shortlist.take(THROUGH_AIR, through_empty_space);
        shortlist.take(ACROSS_BRIDGES, witnesses.bridges.iter().copied());
        shortlist.take(axes.len(), axes.into_iter().map(|axis| Plane::through(hull.centre(), axis)));
        shortlist.planes
    }
}

struct Shortlist<'a> {
    hull: &'a Hull,
    witnesses: &'a Witnesses,
    /// A plane must have more than this of the hull on each side.
    band: f64,
    /// Planes that stay this close within the hull are the same cut.
    spacing: f64,
    planes: Vec<Plane>,
}

impl Shortlist<'_> {
    /// Adds up to `quota` new planes: those that sever the most chords.
    fn take(&mut self, quota: usize, proposals: impl Iterator<Item = Plane>) {
        let (centre, radius) = (self.hull.bounds().centre(), self.hull.bounds().diagonal() / 2.0);
        let is_same = |a: Plane, b: Plane| {
            let b = if a.normal.dot(b.normal) < 0.0 { b.flipped() } else { b };
            (a.height(centre) - b.height(centre)).abs() + a.normal.distance(b.normal) * radius < self.spacing
        };
        let mut ranked: Vec<(Plane, f64)> = Vec::new();
        for plane in proposals.filter(|plane| plane.normal != DVec3::ZERO) {
            let is_new = !self
                .planes
                .iter()
                .chain(ranked.iter().map(|(known, _)| known))
                .any(|&known| is_same(known, plane));
            let has_beyond =
                |side: Plane| self.hull.points().iter().any(|&point| side.height(point) > self.band);
            if is_new && has_beyond(plane) && has_beyond(plane.flipped()) {
                ranked.push((plane, self.witnesses.severed_by(plane)));
            }
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.planes.extend(ranked.into_iter().take(quota).map(|(plane, _)| plane));
    }
}
