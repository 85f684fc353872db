//! Meets a cap on vertices by choosing some of a hull's vertices, and pushing them out until it is held again.
//!
//! So many vertices make three times the faces that [`simplified`](Hull::simplified) has, and on a curved surface
//! half the error.

use glam::{DMat3, DVec3};

use super::Hull;
use crate::Plane;

impl Hull {
    /// A hull round this one, inside the bounding planes, with at most `max_vertices` vertices, if this finds one.
    pub(crate) fn inflated(&self, max_vertices: usize, bounding_planes: &[Plane]) -> Option<Self> {
        let slack = 1e-5 * self.bounds.diagonal();
        let mut count = max_vertices;
        while 2 * count > max_vertices {
            let mut hull =
                self.pushed_out(&Self::inscribed(self.points(), 0.0, count).ok()?, bounding_planes)?;
            for plane in bounding_planes.iter().map(|plane| plane.raised(-2.0 * slack)) {
                if hull.points().iter().any(|&point| plane.height(point) > slack) {
                    hull = Self::of(&hull.points_below(plane, slack)).ok()?;
                }
            }
            if hull.points().len() <= max_vertices {
                return Some(hull);
            }
            count = count.saturating_sub(hull.points().len() - max_vertices);
        }
        None
    }

    /// Each face of `inner` ends up beyond the plane that is parallel to it and touches this hull. So their closed
    /// surface goes round this hull, and the hull of their vertices holds it.
    fn pushed_out(&self, inner: &Self, bounding_planes: &[Plane]) -> Option<Self> {
        let mut limits = vec![Vec::new(); inner.points().len()];
        for (triangle, face) in inner.mesh.triangles.iter().zip(&inner.planes) {
            let touching = Plane::supporting(self.points(), face.normal);
            triangle.iter().for_each(|&vertex| limits[vertex as usize].push(touching));
        }
        let slack = 1e-9 * self.bounds.diagonal();
        let pushed = inner.points().iter().zip(limits).map(|(&point, limits)| {
            let free = nearest_above(point, &limits, slack)?;
            let passed = bounding_planes.iter().filter(|plane| plane.height(free) > 0.0);
            let held = [limits, passed.map(|plane| plane.raised(-2e4 * slack).flipped()).collect()].concat();
            // Sliding along a bounding plane saves the vertices that clipping would add.
            let is_near = |held: &DVec3| held.distance(point) <= 4.0 * free.distance(point);
            Some(nearest_above(point, &held, slack).filter(is_near).unwrap_or(free))
        });
        Self::of(&pushed.collect::<Option<Vec<_>>>()?).ok()
    }
}

/// The nearest point that is on or above every plane, by Seidel's incremental method.
fn nearest_above(point: DVec3, planes: &[Plane], slack: f64) -> Option<DVec3> {
    let mut best = point;
    let is_below = |plane: &Plane, at: DVec3| plane.height(at) < -slack;
    for (i, a) in planes.iter().enumerate() {
        if !is_below(a, best) {
            continue;
        }
        best = point - a.normal * a.height(point);
        for (j, b) in planes[..i].iter().enumerate() {
            if !is_below(b, best) {
                continue;
            }
            best = meeting([*a, *b, Plane::through(point, a.normal.cross(b.normal).try_normalize()?)])?;
            for c in &planes[..j] {
                if is_below(c, best) {
                    best = meeting([*a, *b, *c])?;
                }
            }
        }
    }
    planes.iter().all(|plane| plane.height(best) > -100.0 * slack).then_some(best)
}

fn meeting([a, b, c]: [Plane; 3]) -> Option<DVec3> {
    let normals = DMat3::from_cols(a.normal, b.normal, c.normal).transpose();
    (normals.determinant().abs() > 1e-9).then(|| normals.inverse() * DVec3::new(a.offset, b.offset, c.offset))
}
