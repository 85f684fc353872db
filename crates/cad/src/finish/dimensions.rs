//! The lengths that a designer is likely to have typed: between flat faces, and across round holes and bosses.

use glam::DVec3;
use pitcrew_geometry::{Aabb, Mesh};
use rustc_hash::FxHashMap;

/// A flat with less of a mesh's area than this may be only a facet of a curve.
const SMALLEST_FLAT: f64 = 0.002;
const FEWEST_SIDES: usize = 8;

#[derive(Default)]
pub(super) struct Dimensions {
    pub lengths: Vec<f64>,
    pub diameters: Vec<f64>,
}

impl Dimensions {
    /// Only faces that are square to the mesh's axes count. Coordinates within `rounding` are the same.
    pub fn add(&mut self, mesh: &Mesh, rounding: f64) {
        let area = |triangle: &usize| mesh.area_vector(*triangle).length();
        let total: f64 = (0..mesh.triangles.len()).map(|triangle| area(&triangle)).sum();
        for axis in 0..3 {
            let level = |triangle: &usize| mesh.triangle(*triangle)[0][axis];
            let is_flat = |&triangle: &usize| Aabb::of(mesh.triangle(triangle)).size()[axis] <= rounding;
            let mut flat = Vec::from_iter((0..mesh.triangles.len()).filter(is_flat));
            flat.sort_by(|a, b| level(a).total_cmp(&level(b)));
            let planes = flat.chunk_by(|a, b| level(b) - level(a) <= rounding);
            let planes = Vec::from_iter(
                planes.filter(|plane| plane.iter().map(area).sum::<f64>() > SMALLEST_FLAT * total),
            );
            self.lengths.extend(planes.windows(2).map(|pair| level(&pair[1][0]) - level(&pair[0][0])));
            self.lengths.push(mesh.bounds().size()[axis]);
            let outlines = planes.iter().flat_map(|plane| outlines(mesh, plane));
            self.diameters.extend(outlines.filter_map(|outline| diameter(&outline, rounding)));
        }
    }

    /// Leaves each once, and none that is nothing.
    pub fn distinct(mut self, rounding: f64) -> Self {
        for list in [&mut self.lengths, &mut self.diameters] {
            list.retain(|&length| length > 10.0 * rounding);
            list.sort_by(f64::total_cmp);
            list.dedup_by(|a, b| *a - *b <= 2.0 * rounding);
        }
        self
    }
}

/// The loops of vertices round some triangles.
fn outlines(mesh: &Mesh, triangles: &[usize]) -> Vec<Vec<DVec3>> {
    let edges = triangles
        .iter()
        .map(|&triangle| mesh.triangles[triangle])
        .flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
    let mut edges = Vec::from_iter(edges);
    edges.sort_unstable();
    let open =
        Vec::from_iter(edges.iter().copied().filter(|&(from, to)| edges.binary_search(&(to, from)).is_err()));
    let mut next = FxHashMap::from_iter(open.iter().copied());
    let follow = |(start, _): (u32, u32)| {
        let vertices = std::iter::successors(next.remove(&start), |at| next.remove(at));
        vertices.map(|vertex| mesh.positions[vertex as usize]).collect()
    };
    open.into_iter().map(follow).collect()
}

/// `None` unless it is a circle.
fn diameter(outline: &[DVec3], rounding: f64) -> Option<f64> {
    let [a, b, c] = [0, 1, 2].map(|third| outline.get(third * outline.len() / 3).copied());
    let (a, u, v) = (a?, b? - a?, c? - a?);
    let normal = u.cross(v);
    let centre =
        a + (u.length_squared() * v - v.length_squared() * u).cross(normal) / (2.0 * normal.length_squared());
    let radius = centre.distance(a);
    let is_round = outline.iter().all(|vertex| (vertex.distance(centre) - radius).abs() <= 2.0 * rounding);
    (is_round && outline.len() >= FEWEST_SIDES).then_some(2.0 * radius)
}
