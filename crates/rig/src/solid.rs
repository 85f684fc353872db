//! One solid of a part, with its hull, its circles and its symmetry. Copies of a mesh share the work of finding those.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_convex_decomp::Hull;
use pitcrew_convex_decomp::advanced::Solid;
use pitcrew_geometry::{Aabb, Axis, Band, Mesh, principal_axes};

use crate::circles::{self, Circle};

/// Points on each solid's surface.
const SAMPLES: usize = 600;
/// Tread may scallop a rim, but no side of a round thing reaches less than this share of its radius.
const ROUND: f64 = 0.92;
/// A sheet counts as this thick, as a share of its diagonal.
const SHEET: f64 = 0.005;

/// In place.
pub struct PartSolid {
    pub part: usize,
    /// For what is inside it, and near it.
    pub interior: Interior,
    /// With the file's own facing, which the solid turns outward even on voids.
    pub mesh: Mesh,
    /// The vertices of its convex hull.
    pub vertices: Vec<DVec3>,
    /// Points and outward normals.
    pub samples: Vec<(DVec3, DVec3)>,
    pub area: f64,
    pub volume: f64,
    pub hull_volume: f64,
    pub centre: DVec3,
    /// Largest first.
    pub circles: Vec<Circle>,
    /// The axis about which its outline is round, teeth and tread aside.
    pub round_about: Option<Axis>,
    /// Its principal axes of inertia.
    pub principal: [Axis; 3],
}

#[derive(Clone)]
pub struct Interior {
    shared: Arc<Solid>,
    shared_from_world: DAffine3,
    pub bounds: Aabb,
}

impl Interior {
    pub fn contains(&self, point: DVec3) -> bool {
        self.bounds.contains(point) && self.shared.contains(self.shared_from_world.transform_point3(point))
    }

    /// Whether the point is inside, and further than `depth` from every surface.
    pub fn has_deep(&self, point: DVec3, depth: f64) -> bool {
        self.shared.has_deep(self.shared_from_world.transform_point3(point), depth)
    }

    pub fn is_near(&self, point: DVec3, reach: f64) -> bool {
        self.shared.is_near(self.shared_from_world.transform_point3(point), reach)
    }

    pub fn first_hit(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<f64> {
        let to = self.shared_from_world;
        self.shared.first_hit(to.transform_point3(origin), to.transform_vector3(direction), reach)
    }
}

impl PartSolid {
    /// In its mesh's own frame.
    pub(crate) fn new(mesh: Mesh) -> Option<Self> {
        let shared = Solid::new([mesh.clone()]).ok()?;
        let (hull, bounds) = (Hull::of(&mesh.positions).ok(), shared.bounds());
        let (samples, moments) = (shared.surface_points(SAMPLES), shared.source_volumes()[0]);
        let area: f64 = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle).length()).sum();
        let on_surface = samples.iter().map(|(point, _)| *point).sum::<DVec3>() / samples.len().max(1) as f64;
        let is_sheet = !shared.sources_with_sheets().is_empty() || moments.amount <= 0.0;
        let centre = if is_sheet { on_surface } else { moments.centre };
        let (inertias, axes) = principal_axes(moments.inertia());
        let mut solid = Self {
            part: 0,
            vertices: hull.as_ref().map_or(&mesh.positions[..], Hull::points).to_vec(),
            samples,
            area,
            volume: if is_sheet {
                moments.amount.max(SHEET * bounds.diagonal() * area)
            } else {
                moments.amount
            },
            hull_volume: hull.as_ref().map_or(0.0, Hull::volume),
            centre,
            circles: shared.rims().iter().flat_map(circles::on).collect(),
            round_about: None,
            principal: [0, 1, 2].map(|index| Axis { point: centre, direction: axes.col(index) }),
            interior: Interior { shared: Arc::new(shared), shared_from_world: DAffine3::IDENTITY, bounds },
            mesh,
        };
        solid.circles.sort_by(|a, b| b.radius.total_cmp(&a.radius));
        let roundness = |axis: &Axis| rim_share(&solid.vertices, *axis, 24);
        let on_a_face = solid.circles.iter().map(|circle| circle.axis).find(|axis| roundness(axis) > ROUND);
        // A balloon tyre or a dome has no flat face to show a circle. Two of its moments are alike, and the third differs.
        let difference = |a: usize, b: usize| (inertias[a % 3] / inertias[b % 3] - 1.0).abs();
        let odd = (0..3).find(|&i| difference(i + 1, i + 2) < 0.05 && difference(i, i + 1) > 0.05);
        solid.round_about =
            on_a_face.or(odd.map(|odd| solid.principal[odd]).filter(|axis| roundness(axis) > ROUND));
        if let Some(axis) = solid.round_about.filter(|_| on_a_face.is_none()) {
            solid.circles.insert(0, Circle { axis, radius: solid.sweep(axis).radius });
        }
        Some(solid)
    }

    pub(crate) fn placed(&self, part: usize, world_from_mesh: DAffine3) -> Self {
        let (point, axis) =
            (|it: DVec3| world_from_mesh.transform_point3(it), |it: Axis| it.transformed(world_from_mesh));
        let vertices = Vec::from_iter(self.vertices.iter().copied().map(point));
        let bounds = Aabb::of(vertices.iter().copied());
        Self {
            part,
            interior: Interior {
                shared: self.interior.shared.clone(),
                shared_from_world: world_from_mesh.inverse(),
                bounds,
            },
            mesh: self.mesh.transformed(world_from_mesh),
            vertices,
            samples: self
                .samples
                .iter()
                .map(|&(at, normal)| (point(at), world_from_mesh.transform_vector3(normal)))
                .collect(),
            centre: point(self.centre),
            circles: self
                .circles
                .iter()
                .map(|circle| Circle { axis: axis(circle.axis), ..*circle })
                .collect(),
            round_about: self.round_about.map(axis),
            principal: self.principal.map(axis),
            ..*self
        }
    }

    pub fn sweep(&self, axis: Axis) -> Band {
        Band::of(&self.vertices, axis)
    }

    /// How far it reaches in a direction.
    pub fn support(&self, direction: DVec3) -> f64 {
        support(&self.vertices, direction)
    }

    /// Whether the axis runs through it, as through a shaft or a bolt and not through a ring.
    pub fn is_solid_on(&self, axis: Axis) -> bool {
        let sweep = self.sweep(axis);
        [0.3, 0.5, 0.7]
            .iter()
            .all(|share| self.interior.contains(axis.at(sweep.from + share * sweep.width())))
    }

    /// The most of its surface that a half, a third or a fifth of a turn brings back on to itself.
    pub fn symmetry(&self, axis: Axis) -> f64 {
        const TRIED: usize = 50;
        let (points, reach) = (self.samples.iter().step_by(SAMPLES / TRIED), 0.01 * self.sweep(axis).radius);
        let share = |order: f64| {
            let turn = axis.rotation(TAU / order);
            let kept = points
                .clone()
                .filter(|(point, _)| self.interior.is_near(turn.transform_point3(*point), reach));
            kept.count() as f64 / points.len().max(1) as f64
        };
        [2.0, 3.0, 5.0].into_iter().map(share).fold(0.0, f64::max)
    }
}

pub(crate) fn support(points: &[DVec3], direction: DVec3) -> f64 {
    points.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max)
}

/// The least that the convex outline of some points reaches from an axis, as a share of the most.
pub(crate) fn rim_share(points: &[DVec3], axis: Axis, spokes: usize) -> f64 {
    let reaches = axis.spokes(spokes).map(|spoke| support(points, spoke) - axis.point.dot(spoke));
    reaches.fold(f64::MAX, f64::min) / Band::of(points, axis).radius
}
