//! Finds where two hulls lie face to face, and whether something could catch there.

use glam::DVec3;

use crate::fit::{Fitter, SNAP};
use crate::gjk::{Approach, approach, lowest};
use crate::group::Group;
use crate::hull::face_planes;
use crate::{Hull, Plane};

/// Nothing is taken to slide across an edge that is shorter than this share of the diagonal, or that turns
/// the outside by an angle whose cosine is under `FLAT`: 10 degrees.
const SHORTEST: f64 = 0.01;
const FLAT: f64 = 0.985;
/// Rapier takes triangles within 1.5 degrees of each other for one face. This is that angle's cosine.
const FUSED: f64 = 0.999_65;

/// Two hulls' faces in one plane.
pub(super) struct Seam {
    /// From the first hull towards the second.
    pub normal: DVec3,
    /// Each one's vertices, counter-clockwise about the normal.
    pub faces: [Vec<DVec3>; 2],
}

/// The seams between one hull and the others.
pub(super) fn seams_of<'a>(
    hulls: &'a [&Hull],
    one: usize,
    snap: f64,
) -> impl Iterator<Item = (usize, Seam)> + 'a {
    let others = (0..hulls.len()).filter(move |&other| other != one);
    others.filter_map(move |other| Some((other, Seam::between(hulls[one], hulls[other], snap)?)))
}

/// Those of them whose faces differ, though the outside runs straight across from one to the other.
pub(super) fn snags_of<'a>(
    hulls: &'a [&Hull],
    one: usize,
    snap: f64,
) -> impl Iterator<Item = (usize, Seam)> + 'a {
    seams_of(hulls, one, snap)
        .filter(move |(other, seam)| !seam.is_matched(snap) && seam.is_flush(hulls, [one, *other], snap))
}

impl Seam {
    pub fn between(first: &Hull, second: &Hull, snap: f64) -> Option<Self> {
        if first.bounds().gap(second.bounds()) > snap {
            return None;
        }
        let is_below =
            |hull: &Hull, plane: Plane| hull.points().iter().all(|&point| plane.height(point) <= snap);
        let planes = face_planes(first).chain(face_planes(second).map(Plane::flipped));
        let plane = { planes }.find(|&plane| is_below(second, plane.flipped()) && is_below(first, plane))?;
        let seam = Self {
            normal: plane.normal,
            faces: [face_on(first, plane, snap), reversed(face_on(second, plane.flipped(), snap))],
        };
        let is_apart = |own: usize| {
            let other = &seam.faces[1 - own];
            seam.sides(own).any(|(_, side)| other.iter().all(|&vertex| side.height(vertex) >= -snap))
        };
        (seam.faces.iter().all(|face| face.len() >= 3) && !is_apart(0) && !is_apart(1)).then_some(seam)
    }

    /// Each edge of one face, with the plane that stands square on it, facing out.
    pub fn sides(&self, face: usize) -> impl Iterator<Item = ([DVec3; 2], Plane)> {
        let vertices = &self.faces[face];
        (0..vertices.len()).map(move |index| {
            let [from, to] = [vertices[index], vertices[(index + 1) % vertices.len()]];
            ([from, to], Plane::through(from, (to - from).cross(self.normal).normalize_or_zero()))
        })
    }

    pub fn is_matched(&self, snap: f64) -> bool {
        let [first, second] = &self.faces;
        first.len() == second.len()
            && first.iter().all(|vertex| second.iter().any(|other| other.distance(*vertex) <= snap))
    }

    /// The middle of each length of edge that the faces have in common, and the way out of them there.
    fn common_edges(&self, snap: f64) -> impl Iterator<Item = (DVec3, DVec3)> {
        self.sides(0).flat_map(move |([from, to], side)| {
            let (along, length) = (to - from).normalize_and_length();
            self.sides(1).filter_map(move |(ends, _)| {
                let [start, end] = ends.map(|end| along.dot(end - from).clamp(0.0, length));
                let is_common = end - start > SHORTEST * snap / SNAP
                    && ends.iter().all(|&end| side.height(end).abs() <= snap);
                is_common.then(|| (from + along * start.midpoint(end), side.normal))
            })
        })
    }

    /// Whether the outside runs on flat across one of its edges, with no hull lying over it.
    fn is_flush(&self, hulls: &[&Hull], pair: [usize; 2], snap: f64) -> bool {
        self.common_edges(snap).any(|(middle, out)| {
            let [first, second] = pair.map(|index| {
                let through =
                    face_planes(hulls[index]).filter(|face| face.height(middle).abs() <= 2.0 * snap);
                through.map(|face| face.normal).max_by(|a, b| a.dot(out).total_cmp(&b.dot(out)))
            });
            first.zip(second).is_some_and(|(first, second)| {
                let above = middle + first * 20.0 * snap;
                first.dot(second) > FLAT && !hulls.iter().any(|hull| hull.contains(above, 10.0 * snap))
            })
        })
    }
}

fn reversed(mut vertices: Vec<DVec3>) -> Vec<DVec3> {
    vertices.reverse();
    vertices
}

/// The vertices of a hull's face that looks out of it through a plane, as rapier would see that face.
fn face_on(hull: &Hull, plane: Plane, snap: f64) -> Vec<DVec3> {
    let mut is_on = Vec::from_iter(hull.points().iter().map(|&vertex| plane.height(vertex).abs() <= snap));
    if is_on.iter().filter(|&&is_on| is_on).count() >= 3 {
        let faces = hull.mesh().triangles.iter().zip(hull.planes());
        let fused = faces.filter(|(_, face)| face.normal.dot(plane.normal) > FUSED);
        fused.flat_map(|(vertices, _)| vertices).for_each(|&vertex| is_on[vertex as usize] = true);
    }
    let mut vertices =
        Vec::from_iter(hull.points().iter().zip(is_on).filter_map(|(&at, is_on)| is_on.then_some(at)));
    let centre = vertices.iter().sum::<DVec3>() / vertices.len() as f64;
    let (across, up) = plane.normal.any_orthonormal_pair();
    let angle = |vertex: &DVec3| libm::atan2(up.dot(vertex - centre), across.dot(vertex - centre));
    vertices.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    vertices
}

/// Whether the fitted hulls share more than a face, or may do.
pub(crate) fn overlap(fitter: &Fitter, a: &Group, b: &Group) -> bool {
    let (a, b, snap) = (&a.fitted, &b.fitted, fitter.snap());
    let is_clear = |own: &Hull, other: &Hull| {
        face_planes(own).any(|face| other.points().iter().all(|&point| face.height(point) >= -snap))
    };
    let lowest_gap = |direction| lowest(a.points(), direction) - lowest(b.points(), -direction);
    a.bounds().gap(b.bounds()) == 0.0
        && !is_clear(a, b)
        && !is_clear(b, a)
        && !matches!(approach(0.0, a.points()[0] - b.points()[0], lowest_gap), Approach::Beyond(_))
}
