//! Convex hulls of points.

mod inflate;
mod quickhull;
mod simplify;
mod tidy;

use glam::{DAffine3, DVec3};
use pitcrew_geometry::{Aabb, Mesh};

use crate::Plane;
use crate::gjk::{Approach, approach, lowest};
use crate::plane::frame_of;
use crate::solid::Triangle;
pub use quickhull::Flat;
pub(crate) use tidy::face_planes;

/// A closed convex mesh whose vertices are some of the points that it was made from.
#[derive(Clone, Debug)]
pub struct Hull {
    mesh: Mesh,
    /// One for each triangle.
    planes: Vec<Plane>,
    bounds: Aabb,
    /// The mean of the vertices.
    centre: DVec3,
}

impl Hull {
    /// Holds every point, to a millionth of their extent.
    pub fn of(points: &[DVec3]) -> Result<Self, Flat> {
        Self::rough(points, 0.0)
    }

    /// A quicker hull, which leaves out points up to `slack` beyond its faces.
    pub(crate) fn rough(points: &[DVec3], slack: f64) -> Result<Self, Flat> {
        Self::build(points, slack, None)
    }

    /// The hull of at most so many of the points, chosen to leave the rest as little beyond it as they may.
    pub(crate) fn inscribed(points: &[DVec3], slack: f64, most: usize) -> Result<Self, Flat> {
        Self::build(points, slack, Some(most))
    }

    fn build(points: &[DVec3], slack: f64, most: Option<usize>) -> Result<Self, Flat> {
        let faces = quickhull::faces(points, slack, most)?;
        let planes = faces
            .iter()
            .map(|&(vertices, normal)| Plane::through(points[vertices[0] as usize], normal))
            .collect();
        let mesh = Mesh::compact(points, faces.into_iter().map(|(vertices, _)| vertices));
        Ok(Self::new(mesh, planes))
    }

    fn new(mesh: Mesh, planes: Vec<Plane>) -> Self {
        let centre = mesh.positions.iter().sum::<DVec3>() / mesh.positions.len() as f64;
        Self { bounds: mesh.bounds(), centre, mesh, planes }
    }

    /// Like [`Hull::of`], but points that are flatter than `min_thickness` are spread to be that thick.
    pub fn thick(points: &[DVec3], min_thickness: f64) -> Self {
        let mut points = std::borrow::Cow::Borrowed(points);
        let mut spread = min_thickness / 2.0;
        for attempt in 0.. {
            let normal = match Self::of(&points) {
                Err(Flat { normal }) => normal,
                Ok(hull) => {
                    if hull.is_as_thick_as(min_thickness) {
                        return hull;
                    }
                    let normal = hull.planes[hull.largest_face()].normal;
                    points = hull.mesh.positions.into();
                    normal
                }
            };
            // Three directions make a solid of anything, unless the spread is lost on the hull's grid.
            if attempt >= 3 {
                spread *= 2.0;
            }
            points =
                points.iter().flat_map(|&point| [point - normal * spread, point + normal * spread]).collect();
        }
        unreachable!("the spread grows until the points have volume")
    }

    /// Its surface, facing outward.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// Its vertices.
    pub fn points(&self) -> &[DVec3] {
        &self.mesh.positions
    }

    /// One for each triangle, facing out.
    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    /// The box round it.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// What it encloses.
    pub fn volume(&self) -> f64 {
        self.mesh.volume()
    }

    /// The mean of the vertices.
    pub(crate) fn centre(&self) -> DVec3 {
        self.centre
    }

    /// How far the point is beyond the face that it is furthest beyond: negative inside.
    pub(crate) fn height(&self, point: DVec3) -> f64 {
        self.planes.iter().map(|plane| plane.height(point)).fold(f64::NEG_INFINITY, f64::max)
    }

    /// The face that the point is furthest beyond.
    pub(crate) fn face_under(&self, point: DVec3) -> Plane {
        self.planes[self.index_of_face_under(point)]
    }

    pub(crate) fn index_of_face_under(&self, point: DVec3) -> usize {
        let heights = self.planes.iter().map(|plane| plane.height(point)).enumerate();
        heights.fold((0, f64::MIN), |a, b| if b.1 > a.1 { b } else { a }).0
    }

    /// Whether the point is no more than `slack` beyond any face.
    pub fn contains(&self, point: DVec3, slack: f64) -> bool {
        self.bounds.grown(slack).contains(point)
            && self.planes.iter().all(|plane| plane.height(point) <= slack)
    }

    /// Whether it surely comes within `reach` of the point. A negative reach is a depth inside it.
    pub(crate) fn comes_within(&self, reach: f64, point: DVec3) -> bool {
        let lowest = |direction| lowest(self.points(), direction) - point;
        if reach <= 0.0 {
            return self.contains(point, reach);
        }
        self.bounds.distance_squared(point) < reach * reach
            && matches!(approach(reach, self.centre - point, lowest), Approach::Within)
    }

    /// On its surface.
    pub(crate) fn nearest_point(&self, point: DVec3) -> DVec3 {
        let on_faces = self.mesh.iter_triangles().map(|face| Triangle(face).closest_point(point));
        on_faces
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or(point)
    }

    /// How far a ray from inside goes before it leaves.
    pub(crate) fn exit(&self, origin: DVec3, direction: DVec3) -> f64 {
        let ahead = self.planes.iter().filter(|plane| plane.normal.dot(direction) > 1e-3);
        ahead.map(|plane| -plane.height(origin) / plane.normal.dot(direction)).fold(f64::INFINITY, f64::min)
    }

    /// Across its largest face, give or take 1%.
    pub(crate) fn is_as_thick_as(&self, thickness: f64) -> bool {
        self.width(self.planes[self.largest_face()].normal) >= 0.99 * thickness
    }

    /// The vertices of the part of it that is below the plane. Those within `slack` of it stay as they are.
    pub(crate) fn points_below(&self, plane: Plane, slack: f64) -> Vec<DVec3> {
        let edges = self.mesh.iter_triangles().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        let crossings = edges.filter_map(|[from, to]| {
            let [low, high] = [from, to].map(|end| plane.height(end));
            (low < -slack && high > slack).then(|| from.lerp(to, low / (low - high)))
        });
        self.points().iter().copied().filter(|&point| plane.height(point) <= slack).chain(crossings).collect()
    }

    pub(crate) fn is_within(&self, bounding_planes: &[Plane]) -> bool {
        bounding_planes.iter().all(|plane| self.points().iter().all(|&point| plane.height(point) <= 0.0))
    }

    /// The transform may rotate, mirror and move, but not scale.
    pub fn transformed(&self, to_from_hull: DAffine3) -> Self {
        let mesh = self.mesh.transformed(to_from_hull);
        let planes = self.planes.iter().map(|plane| plane.transformed(to_from_hull)).collect();
        Self::new(mesh, planes)
    }

    /// Across the middle of the longest side of its box.
    pub(crate) fn halving_plane(&self) -> Plane {
        Plane::through(self.bounds.centre(), DVec3::AXES[self.bounds.size().max_position()])
    }

    /// Across the middle of its length, in the directions that its largest sides suggest.
    pub(crate) fn waist(&self) -> Plane {
        let frame = frame_of(self.main_sides(6).into_iter().map(|(normal, _)| normal));
        let axes = [frame.x_axis, frame.y_axis, frame.z_axis];
        let widths = DVec3::from(axes.map(|axis| self.width(axis)));
        Plane::supporting(self.points(), axes[widths.max_position()]).raised(-widths.max_element() / 2.0)
    }

    fn width(&self, normal: DVec3) -> f64 {
        Plane::supporting(self.points(), normal).offset + Plane::supporting(self.points(), -normal).offset
    }

    fn face_areas(&self) -> impl Iterator<Item = (usize, f64)> {
        (0..self.planes.len()).map(|face| (face, self.mesh.area_vector(face).length()))
    }

    fn largest_face(&self) -> usize {
        self.face_areas().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(face, _)| face)
    }

    /// Largest first.
    pub(crate) fn faces_by_area(&self) -> impl Iterator<Item = usize> {
        let mut faces: Vec<(usize, f64)> = self.face_areas().collect();
        faces.sort_by(|a, b| b.1.total_cmp(&a.1));
        faces.into_iter().map(|(face, _)| face)
    }

    /// Up to `most` of the hull's flat sides, largest first: each one's normal and share of the area.
    pub(crate) fn main_sides(&self, most: usize) -> Vec<(DVec3, f64)> {
        const SAME_SIDE: f64 = 0.99999;
        let total: f64 = self.face_areas().map(|(_, area)| area).sum();
        let mut sides: Vec<(DVec3, DVec3)> = Vec::new();
        for face in self.faces_by_area() {
            let (normal, area_vector) = (self.planes[face].normal, self.mesh.area_vector(face));
            if let Some((_, sum)) = sides.iter_mut().find(|(first, _)| first.dot(normal) > SAME_SIDE) {
                *sum += area_vector;
            } else if sides.len() < 4 * most {
                sides.push((normal, area_vector));
            }
        }
        let mut sides: Vec<(DVec3, f64)> =
            sides.into_iter().map(|(first, sum)| (sum.normalize_or(first), sum.length() / total)).collect();
        sides.sort_by(|a, b| b.1.total_cmp(&a.1));
        sides.truncate(most);
        sides
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use pitcrew_geometry::Topology;

    use super::*;

    /// elalish/manifold#1785.
    #[test]
    fn the_sum_of_a_cylinder_and_a_ball_has_a_closed_convex_hull() {
        let arc: Vec<_> = (0..=16)
            .map(|step| f64::from(step) * PI / 16.0)
            .map(|turn| [2.0 * turn.sin(), 2.0 * turn.cos()])
            .collect();
        let (ball, cylinder) = (Mesh::lathe(&arc, 32), Mesh::lathe(&[[3.5, 0.0], [3.5, 10.0]], 32));
        let sums: Vec<_> =
            cylinder.positions.iter().flat_map(|a| ball.positions.iter().map(move |b| a + b)).collect();
        let hull = Hull::of(&sums).unwrap().tidied();

        assert!(sums.iter().all(|&point| hull.contains(point, 2e-4)));
        assert!(hull.face_areas().all(|(_, area)| area > 1e-6));
        let shells = Topology::repair(&mut hull.mesh.clone()).shells;
        assert!(shells.len() == 1 && shells[0].closed);
    }

    /// leomccormack/convhull_3d#1.
    #[test]
    fn a_grid_of_tiles_has_eight_corners_at_any_angle() {
        let tile = |i: u32| {
            let min =
                DVec3::new(-900.0 + 128.0 * f64::from(i % 12), 3400.0 + 128.0 * f64::from(i / 12), 7552.0);
            Aabb { min, max: min + DVec3::new(64.0, 64.0, 1.0) }.corners()
        };
        for angle in [0.0, 0.7] {
            let turn = glam::DQuat::from_axis_angle(DVec3::new(0.36, 0.8, 0.48), angle);
            let points: Vec<_> = (0..144).flat_map(tile).map(|point| turn * point).collect();
            assert_eq!(Hull::of(&points).unwrap().tidied().points().len(), 8);
        }
    }

    #[test]
    fn a_point_a_line_and_a_plane_are_flat_until_thickened() {
        let vertices = [DVec3::ONE, DVec3::new(2.0, 3.0, 1.5), DVec3::new(0.0, 2.0, 4.0)];
        for count in 1..=3 {
            let hull = Hull::thick(&vertices[..count], 0.01);
            assert!(hull.planes.iter().all(|plane| hull.width(plane.normal) > 0.005));
            assert!(vertices[..count].iter().all(|&vertex| hull.contains(vertex, 1e-5)));
        }
        assert!(Hull::of(&vertices).is_err());
    }

    #[test]
    fn simplifying_only_adds() {
        let points: Vec<_> = (0..500).map(crate::spread::spread_direction).collect();
        let (tight, bounding_planes) =
            (Hull::of(&points).unwrap(), Plane::sides_of(Aabb::of(points.clone()).grown(0.01)));
        for cap in [8, 11, 32, 100] {
            let simple = tight.simplified(cap, &bounding_planes, &[]);
            assert!(simple.points().len() <= cap && simple.is_within(&bounding_planes));
            assert!(points.iter().all(|&point| simple.contains(point, 1e-5)));
        }
    }

    #[test]
    fn inflating_holds_a_ball_more_closely_than_simplifying_does() {
        let points: Vec<_> = (0..500).map(crate::spread::spread_direction).collect();
        let tight = Hull::of(&points).unwrap();
        let [inflated, simple] = [tight.inflated(32, &[]).unwrap(), tight.simplified(32, &[], &[])];
        assert!(inflated.points().len() <= 32 && points.iter().all(|&point| inflated.contains(point, 1e-5)));
        let excess = |hull: &Hull| hull.points().iter().map(|point| point.length() - 1.0).fold(0.0, f64::max);
        assert!(excess(&inflated) < 0.8 * excess(&simple), "{} and {}", excess(&inflated), excess(&simple));
    }
}
