//! Sorts a mesh's triangles into the tree.

use glam::DVec3;
use pitcrew_geometry::{Aabb, Mesh};

use super::{Branch, Bvh, LEAF, Leaf, MAX_DEPTH, Triangle};
use crate::parallel;

const BINS: usize = 8;
const WORTH_A_THREAD: usize = 2000;

/// A triangle's box, and its index in the mesh.
type Item = (Aabb, u32);

enum Node<'a> {
    Leaf(&'a [Item]),
    Branch(Vec<(Aabb, Node<'a>)>),
}

impl Bvh {
    pub fn new(mesh: &Mesh) -> Self {
        let mut items: Vec<Item> = mesh.iter_triangles().map(Aabb::of).zip(0..).collect();
        let bounds = bounds_of(&items);
        let scale = Some(bounds.diagonal().recip()).filter(|scale| scale.is_normal()).unwrap_or(1.0);
        let triangles = Vec::with_capacity(items.len());
        let mut bvh =
            Self { branches: Vec::new(), leaves: Vec::new(), triangles, centre: bounds.centre(), scale };
        bvh.add_branch(mesh, &children(&mut items, 0));
        bvh
    }

    fn add_branch(&mut self, mesh: &Mesh, children: &[(Aabb, Node)]) -> u32 {
        let (index, mut branch) = (self.branches.len(), Branch::default());
        self.branches.push(branch);
        for (lane, (Aabb { min, max }, child)) in children.iter().enumerate() {
            branch.boxes.set(lane, Aabb { min: self.scaled(*min), max: self.scaled(*max) });
            branch.children[lane] = match child {
                Node::Leaf(items) => self.add_leaf(mesh, items),
                Node::Branch(children) => self.add_branch(mesh, children),
            };
        }
        self.branches[index] = branch;
        index as u32
    }

    fn add_leaf(&mut self, mesh: &Mesh, items: &[Item]) -> u32 {
        let mut leaf = Leaf { first: self.triangles.len() as u32, ..Leaf::default() };
        for (lane, &(_, id)) in items.iter().enumerate() {
            let triangle = Triangle(mesh.triangle(id as usize));
            let vertices = triangle.0.map(|vertex| self.scaled(vertex));
            let axes = Triangle(vertices).axes();
            leaf.frames.set(lane, axes);
            let local = vertices.map(|vertex| DVec3::from(axes.map(|axis| axis.dot(vertex))));
            leaf.boxes.set(lane, Aabb::of(local));
            leaf.slopes.set(lane, local);
            self.triangles.push((triangle, id));
        }
        self.leaves.push(leaf);
        LEAF | (self.leaves.len() as u32 - 1)
    }

    fn scaled(&self, point: DVec3) -> DVec3 {
        (point - self.centre) * self.scale
    }
}

/// Sorts the items into up to four subtrees, each with its box.
fn children(items: &mut [Item], depth: usize) -> Vec<(Aabb, Node<'_>)> {
    fn child(items: &mut [Item], depth: usize) -> (Aabb, Node<'_>) {
        (
            bounds_of(items),
            if items.len() <= 4 { Node::Leaf(items) } else { Node::Branch(children(items, depth + 1)) },
        )
    }
    let is_large = items.len() > WORTH_A_THREAD;
    let quarters =
        divided(items, depth).into_iter().flat_map(|half| divided(half, depth)).filter(|it| !it.is_empty());
    if is_large {
        parallel::map(quarters, |it| child(it, depth))
    } else {
        quarters.map(|it| child(it, depth)).collect()
    }
}

fn bounds_of(items: &[Item]) -> Aabb {
    items.iter().fold(Aabb::EMPTY, |bounds, item| bounds.union(item.0))
}

/// Two groups, of which the second is empty if one leaf can hold all.
fn divided(items: &mut [Item], depth: usize) -> [&mut [Item]; 2] {
    let middle = match items.len() {
        count @ ..=4 => count,
        // Even halves make a shallow tree of any mesh.
        count if depth >= MAX_DEPTH / 2 => count / 2,
        ..=8 => {
            let axis = Aabb::of(items.iter().map(|item| item.0.centre())).size().max_position();
            items.sort_by(|a, b| a.0.centre()[axis].total_cmp(&b.0.centre()[axis]));
            items.len() / 2
        }
        _ => partition(items),
    };
    items.split_at_mut(middle).into()
}

/// Reorders the items into the two groups of least surface-area cost, and returns the first one's size.
fn partition(items: &mut [Item]) -> usize {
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
