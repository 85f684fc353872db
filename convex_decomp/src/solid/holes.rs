//! Finds a solid's small holes: bores, sockets and pockets whose walls close round them.

use glam::{DMat3, DVec3};
use pitcrew_geometry::{Axis, Topology, principal_axes};

use super::{Edge, Solid};
use crate::{Hull, Plane, parallel};

/// A wall goes on over a convex edge while the normals' dot product is above this: uneven meshing makes such
/// edges.
const SMOOTH: f64 = 0.9;
/// Directions tried from a hole's middle.
const SPOKES: usize = 16;
/// How many of those may escape, through a slit or another hole.
const OPEN_SPOKES: usize = 2;

/// A bore, a socket or a pocket.
#[derive(Clone, Debug)]
pub struct Hole {
    /// From its middle.
    pub axis: Axis,
    /// At its widest.
    pub width: f64,
    /// It fills the hole.
    pub plug: Hull,
}

impl Solid {
    /// Every hole that is less wide than `limit`, whether or not it goes through.
    pub fn holes(&self, limit: f64) -> Vec<Hole> {
        let normal = |triangle: usize| self.mesh.area_vector(triangle).normalize_or_zero();
        let faces_a_wall = |triangle: usize| {
            let (centre, normal) = (self.triangle(triangle as u32).centre(), normal(triangle));
            normal != DVec3::ZERO
                && self.first_hit(centre + normal * self.rounding(), normal, limit).is_some()
        };
        let mut is_free = parallel::map(0..self.mesh.triangles.len(), faces_a_wall);
        let twins = Topology::orient(&mut self.mesh.clone()).twins;

        let mut walls = Vec::new();
        for seed in 0..is_free.len() {
            let (mut wall, mut next) =
                (Vec::from_iter(std::mem::take(&mut is_free[seed]).then_some(seed)), 0);
            while let Some(&triangle) = wall.get(next) {
                next += 1;
                for (twin, edge) in twins[3 * triangle..][..3].iter().zip(&self.facets.edges[3 * triangle..])
                {
                    let Some(other) = twin.map(|twin| twin as usize / 3) else { continue };
                    let goes_on = *edge != Edge::Convex || normal(triangle).dot(normal(other)) > SMOOTH;
                    wall.extend((goes_on && std::mem::take(&mut is_free[other])).then_some(other));
                }
            }
            walls.extend((wall.len() >= 3).then_some(wall));
        }
        let holes = parallel::map(&walls, |wall| self.hole_within(wall));
        holes.into_iter().flatten().filter(|hole| hole.width < limit).collect()
    }

    fn hole_within(&self, wall: &[usize]) -> Option<Hole> {
        let (mut facing, mut moment, mut area) = (DMat3::ZERO, DVec3::ZERO, 0.0);
        for &triangle in wall {
            let (normal, weight) = self.mesh.area_vector(triangle).normalize_and_length();
            facing += DMat3::from_cols(normal * normal.x, normal * normal.y, normal * normal.z) * weight;
            moment += self.triangle(triangle as u32).centre() * weight;
            area += weight;
        }
        // The axis is the way that the wall faces least.
        let (amounts, ways) = principal_axes(facing / area);
        let axis = Axis { point: moment / area, direction: ways.col(amounts.min_position()) };

        let points: Vec<DVec3> = wall.iter().flat_map(|&triangle| self.mesh.triangle(triangle)).collect();
        let plug = Hull::of(&points).ok()?;
        let reach = |spoke: DVec3| -Plane::supporting(plug.points(), spoke).height(axis.point);
        let width = axis.spokes(SPOKES).map(|spoke| reach(spoke) + reach(-spoke)).fold(0.0, f64::max);
        let escapes =
            |spoke: &DVec3| self.first_hit(axis.point, *spoke, reach(*spoke) + self.rounding()).is_none();
        let is_hole =
            !self.contains(axis.point) && axis.spokes(SPOKES).filter(escapes).count() <= OPEN_SPOKES;
        is_hole.then_some(Hole { axis, width, plug })
    }
}
