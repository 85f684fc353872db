//! Convex shapes on the floor. Points are an x and a z.

use glam::{DAffine3, DVec2, Vec3Swizzles};
use pitcrew_geometry::{Aabb, Mesh};
use pitcrew_kit::set::Block;

pub(super) struct Outline {
    /// Anticlockwise.
    vertices: Vec<DVec2>,
    min: DVec2,
    max: DVec2,
}

impl Outline {
    /// The shadow of as much of a block as is between two heights.
    pub fn of_block(block: &Block, [low, high]: [f64; 2]) -> Option<Self> {
        let Block { bounds, hull, .. } = block;
        let cuboid = || {
            let own = Mesh::cuboid(Aabb { min: -bounds.half_extents, max: bounds.half_extents });
            own.transformed(DAffine3::from_rotation_translation(bounds.rotation, bounds.centre))
        };
        let (mesh, mut points) = (hull.clone().unwrap_or_else(cuboid), Vec::new());
        for [from, to] in mesh.iter_triangles().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]) {
            let crossed = [low, high].into_iter().filter(|&level| (from.y < level) != (to.y < level));
            points.extend(crossed.map(|level| from.lerp(to, (level - from.y) / (to.y - from.y)).xz()));
            points.extend((low..=high).contains(&from.y).then_some(from.xz()));
        }
        Self::around(points)
    }

    /// By Andrew's monotone chain. `None` if they have no area.
    pub fn around(mut points: Vec<DVec2>) -> Option<Self> {
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let chain = |points: &mut dyn Iterator<Item = &DVec2>| {
            let mut chain: Vec<DVec2> = Vec::new();
            for &point in points {
                while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) < 1e-12) {
                    chain.pop();
                }
                chain.push(point);
            }
            chain.pop();
            chain
        };
        let vertices = [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat();
        let (min, max) =
            (vertices.iter().copied().reduce(DVec2::min)?, vertices.iter().copied().reduce(DVec2::max)?);
        (vertices.len() > 2).then_some(Self { vertices, min, max })
    }

    /// Whether its box comes within a margin of the box round two points.
    pub fn is_near(&self, [a, b]: [DVec2; 2], margin: f64) -> bool {
        self.min.cmplt(a.max(b) + margin).all() && self.max.cmpgt(a.min(b) - margin).all()
    }

    fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.vertices.iter().zip(self.vertices.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// It is zero within.
    pub fn distance(&self, point: DVec2) -> f64 {
        if self.sides().all(|side| leftward(side, point) >= 0.0) {
            return 0.0;
        }
        self.sides().map(|side| distance_to(side, point)).fold(f64::MAX, f64::min)
    }

    /// How near a straight line comes to it.
    pub fn gap(&self, line: [DVec2; 2]) -> f64 {
        let straddles = |[a, b]: [DVec2; 2], other| leftward(other, a) * leftward(other, b) < 0.0;
        if self.sides().any(|side| straddles(side, line) && straddles(line, side)) {
            return 0.0;
        }
        let vertices = self.vertices.iter().map(|&vertex| distance_to(line, vertex));
        vertices.chain(line.map(|end| self.distance(end))).fold(f64::MAX, f64::min)
    }
}

fn leftward([from, to]: [DVec2; 2], point: DVec2) -> f64 {
    (to - from).perp_dot(point - from)
}

pub(super) fn distance_to([from, to]: [DVec2; 2], point: DVec2) -> f64 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-18);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}
