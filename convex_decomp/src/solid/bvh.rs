//! A bounding-volume tree over triangles, for nearest-point and ray queries.

use glam::DVec3;
use pitcrew_base::{Aabb, Mesh};

use super::Triangle;

const LEAF_SIZE: usize = 4;
const BINS: usize = 8;
/// No leaf is deeper than this, so a query's stack has a fixed size.
const MAX_DEPTH: usize = 48;

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Aabb,
    /// A leaf's first triangle, or the first of a branch's two children.
    first: u32,
    /// Zero for a branch.
    count: u32,
}

#[derive(Debug)]
pub(super) struct Bvh {
    nodes: Vec<Node>,
    /// In leaf order, each with its index in the mesh.
    triangles: Vec<(Triangle, u32)>,
}

impl Bvh {
    pub fn new(mesh: &Mesh) -> Self {
        let mut items: Vec<(Aabb, u32)> = mesh.all_corners().map(Aabb::of).zip(0..).collect();
        let leaf = |items: &[(Aabb, u32)], first: usize| Node {
            bounds: items.iter().fold(Aabb::EMPTY, |bounds, item| bounds.union(item.0)),
            first: first as u32,
            count: items.len() as u32,
        };
        let mut nodes = vec![leaf(&items, 0)];
        let mut pending = vec![(0, 0)];
        while let Some((index, depth)) = pending.pop() {
            let Node { first, count, bounds } = nodes[index];
            let items = &mut items[first as usize..][..count as usize];
            if items.len() <= LEAF_SIZE || depth == MAX_DEPTH {
                continue;
            }
            let middle = partition(items);
            nodes[index] = Node { bounds, first: nodes.len() as u32, count: 0 };
            pending.extend([(nodes.len(), depth + 1), (nodes.len() + 1, depth + 1)]);
            nodes.extend([
                leaf(&items[..middle], first as usize),
                leaf(&items[middle..], first as usize + middle),
            ]);
        }
        let triangles =
            items.iter().map(|&(_, index)| (Triangle(mesh.corners(index as usize)), index)).collect();
        Self { nodes, triangles }
    }

    /// Visits leaves nearest first by `key`, skipping nodes whose key is not under the limit.
    /// `visit` returns the new limit.
    #[inline]
    fn walk(
        &self,
        mut limit: f64,
        key: impl Fn(Aabb) -> f64,
        mut visit: impl FnMut(&Triangle, u32, f64) -> f64,
    ) {
        let mut stack = [(0, 0.0); MAX_DEPTH + 2];
        let mut top = 1;
        while top > 0 {
            top -= 1;
            let (mut index, mut nearness) = stack[top];
            while nearness < limit {
                let node = &self.nodes[index as usize];
                if node.count > 0 {
                    for (triangle, id) in &self.triangles[node.first as usize..][..node.count as usize] {
                        limit = visit(triangle, *id, limit);
                    }
                    break;
                }
                let a = (node.first, key(self.nodes[node.first as usize].bounds));
                let b = (node.first + 1, key(self.nodes[node.first as usize + 1].bounds));
                let (near, far) = if a.1 <= b.1 { (a, b) } else { (b, a) };
                stack[top] = far;
                top += usize::from(far.1 < limit);
                (index, nearness) = near;
            }
        }
    }

    /// The nearest triangle and its squared distance, if that is under `limit_squared`.
    pub fn nearest(&self, point: DVec3, limit_squared: f64) -> Option<(u32, f64)> {
        let mut best = None;
        self.walk(
            limit_squared,
            |bounds| bounds.distance_squared(point),
            |triangle, id, limit| {
                let distance_squared = triangle.distance_squared(point);
                if distance_squared < limit {
                    best = Some((id, distance_squared));
                }
                limit.min(distance_squared)
            },
        );
        best
    }

    pub fn any_within(&self, point: DVec3, limit_squared: f64) -> bool {
        let mut found = false;
        self.walk(
            limit_squared,
            |bounds| bounds.distance_squared(point),
            |triangle, _, limit| {
                found = found || triangle.distance_squared(point) < limit;
                if found { 0.0 } else { limit }
            },
        );
        found
    }

    /// Calls `hit` with each triangle that a ray meets within `reach`, how far along, and whether from
    /// behind. `hit` returns the new reach.
    pub fn cast(
        &self,
        origin: DVec3,
        direction: DVec3,
        reach: f64,
        mut hit: impl FnMut(u32, f64, bool) -> f64,
    ) {
        let inverse = direction.map(|value| if value == 0.0 { f64::MAX } else { 1.0 / value });
        let entry = |bounds: Aabb| {
            let (low, high) = ((bounds.min - origin) * inverse, (bounds.max - origin) * inverse);
            let enter = low.min(high).max_element().max(0.0);
            if enter <= low.max(high).min_element() * (1.0 + 1e-12) { enter } else { f64::INFINITY }
        };
        self.walk(reach, entry, |triangle, id, reach| match triangle.hit(origin, direction) {
            Some((distance, from_behind)) if distance < reach => hit(id, distance, from_behind),
            _ => reach,
        });
    }
}

/// Reorders the items into the two groups of least surface-area cost, and returns the first one's size.
fn partition(items: &mut [(Aabb, u32)]) -> usize {
    let centres = Aabb::of(items.iter().map(|item| item.0.centre()));
    let scale = BINS as f64 / centres.size().max(DVec3::splat(f64::MIN_POSITIVE * 16.0));
    let bins_of = |bounds: Aabb| {
        ((bounds.centre() - centres.min) * scale).to_array().map(|at| (at as usize).min(BINS - 1))
    };
    let mut bins = [[(Aabb::EMPTY, 0_usize); BINS]; 3];
    for (bounds, _) in &*items {
        for (axis, bin) in bins_of(*bounds).into_iter().enumerate() {
            bins[axis][bin] = (bins[axis][bin].0.union(*bounds), bins[axis][bin].1 + 1);
        }
    }
    let join = |a: (Aabb, usize), b: (Aabb, usize)| (a.0.union(b.0), a.1 + b.1);
    let cost = |(bounds, count): (Aabb, usize)| {
        let size = bounds.size();
        if count == 0 {
            f64::INFINITY
        } else {
            (size.x * size.y + size.y * size.z + size.z * size.x) * count as f64
        }
    };
    let mut best = None;
    for (axis, bins) in bins.iter().enumerate() {
        let mut from_top = *bins;
        (0..BINS - 1).rev().for_each(|bin| from_top[bin] = join(bins[bin], from_top[bin + 1]));
        let mut below = (Aabb::EMPTY, 0);
        for split in 1..BINS {
            below = join(below, bins[split - 1]);
            let total = cost(below) + cost(from_top[split]);
            if total < best.map_or(f64::INFINITY, |(least, _, _)| least) {
                best = Some((total, axis, split));
            }
        }
    }
    let Some((_, axis, split)) = best else { return items.len() / 2 };
    let mut middle = 0;
    for index in 0..items.len() {
        if bins_of(items[index].0)[axis] < split {
            items.swap(index, middle);
            middle += 1;
        }
    }
    middle
}
