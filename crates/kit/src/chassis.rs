//! A footprint on the grid, extruded to a shell of armour.

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};
use pitcrew_base::checked::Pair;
use pitcrew_geometry::{Mesh, OrientedBox};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::placement;
use crate::placement::GRID;

const MAX_CORNERS: usize = 256;
/// How far a corner may be from the origin, in metres.
const MAX_REACH: f64 = 5.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Chassis {
    /// The id of an armour material.
    pub armour: String,
    /// From the underside to the top, in metres.
    #[serde(deserialize_with = "placement::size")]
    pub height: f64,
    pub footprint: Footprint,
}

/// The corners of a simple polygon, each an x and a z on the 0.05 m grid. It may be concave, and run either way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Pair>", into = "Vec<[f64; 2]>")]
pub struct Footprint(Vec<DVec2>);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FootprintError {
    #[error("it has {0} corners, and needs from 3 to {MAX_CORNERS}")]
    Count(usize),
    #[error("the corner {0} is over {MAX_REACH} m out; lengths are metres")]
    TooFar(DVec2),
    #[error("the corner {0} is off the {GRID} m grid; the nearest point on it is {nearest}", nearest = placement::on_grid(*.0))]
    OffGrid(DVec2),
    #[error("it crosses itself: the side from {} to {} meets the side from {} to {}", .0[0], .0[1], .1[0], .1[1])]
    Crossing([DVec2; 2], [DVec2; 2]),
}

impl TryFrom<Vec<[f64; 2]>> for Footprint {
    type Error = FootprintError;

    fn try_from(corners: Vec<[f64; 2]>) -> Result<Self, FootprintError> {
        let mut corners: Vec<DVec2> = corners.into_iter().map(DVec2::from).collect();
        if let Some(&far) = corners.iter().find(|corner| !corner.abs().cmple(DVec2::splat(MAX_REACH)).all()) {
            return Err(FootprintError::TooFar(far));
        }
        if let Some(&off) = corners.iter().find(|&&corner| !placement::is_on_grid(corner)) {
            return Err(FootprintError::OffGrid(off));
        }
        corners.iter_mut().for_each(|corner| *corner = placement::on_grid(*corner));
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        if !(3..=MAX_CORNERS).contains(&corners.len()) {
            return Err(FootprintError::Count(corners.len()));
        }
        let footprint = Self(corners);
        let sides: Vec<[DVec2; 2]> = footprint.sides().collect();
        let mut pairs = (0..sides.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        match pairs.find(|&(a, b)| cross(sides[a], sides[b], b - a == 1 || b - a == sides.len() - 1)) {
            Some((a, b)) => Err(FootprintError::Crossing(sides[a], sides[b])),
            None => Ok(footprint),
        }
    }
}

impl TryFrom<Vec<Pair>> for Footprint {
    type Error = FootprintError;

    fn try_from(corners: Vec<Pair>) -> Result<Self, FootprintError> {
        corners.into_iter().map(|Pair(corner)| corner.to_array()).collect::<Vec<_>>().try_into()
    }
}

impl From<Footprint> for Vec<[f64; 2]> {
    fn from(footprint: Footprint) -> Self {
        footprint.0.iter().map(DVec2::to_array).collect()
    }
}

/// Whether two sides meet, in whole grid steps so that the answer is exact. Neighbours may share their corner.
fn cross(first: [DVec2; 2], second: [DVec2; 2], are_neighbours: bool) -> bool {
    let [[a, b], [c, d]] =
        [first, second].map(|side| side.map(|corner| (corner / GRID).round().as_i64vec2()));
    if are_neighbours {
        return (b - a).perp_dot(d - c) == 0 && (b - a).dot(d - c) < 0;
    }
    let straddles =
        |[a, b]: [I64Vec2; 2], [c, d]: [I64Vec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) <= 0;
    straddles([a, b], [c, d])
        && straddles([c, d], [a, b])
        && a.min(b).max(c.min(d)).cmple(a.max(b).min(c.max(d))).all()
}

impl Footprint {
    pub fn corners(&self) -> &[DVec2] {
        &self.0
    }

    pub fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> + '_ {
        self.0.iter().zip(self.0.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// Its edge counts as inside.
    pub fn contains(&self, point: DVec2) -> bool {
        let passes_right = |[a, b]: &[DVec2; 2]| {
            (a.y > point.y) != (b.y > point.y) && a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x
        };
        self.sides().filter(passes_right).count() % 2 == 1
            || self.sides().any(|side| nearest_on(side, point).distance(point) < 1e-9)
    }

    /// 1 if the inside is to the left of each side, and otherwise -1.
    fn winding(&self) -> f64 {
        self.sides().map(|[a, b]| a.perp_dot(b)).sum::<f64>().signum()
    }

    fn outward(&self, [a, b]: [DVec2; 2]) -> DVec2 {
        -(b - a).perp().normalize() * self.winding()
    }

    /// The corners, with every side moved inward.
    fn inset(&self, distance: f64) -> Vec<DVec2> {
        let normals: Vec<DVec2> = self.sides().map(|side| self.outward(side)).collect();
        let mitred = |(index, &corner): (usize, &DVec2)| {
            let (before, after) = (normals[(index + normals.len() - 1) % normals.len()], normals[index]);
            corner - (before + after) * distance / (1.0 + before.dot(after))
        };
        self.0.iter().enumerate().map(mitred).collect()
    }
}

fn nearest_on([a, b]: [DVec2; 2], point: DVec2) -> DVec2 {
    a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
}

fn raised(point: DVec2, y: f64) -> DVec3 {
    DVec3::new(point.x, y, point.y)
}

impl Chassis {
    /// The closed outside of the shell.
    pub fn skin(&self) -> Mesh {
        self.prism(self.footprint.corners(), [0.0, self.height])
    }

    /// The armour itself: the skin, and inside it a surface that faces the hollow.
    pub fn shell(&self, thickness: f64) -> Mesh {
        let mut shell = self.skin();
        let mut hollow = self.prism(&self.footprint.inset(thickness), [thickness, self.height - thickness]);
        // Armour may be thick enough to fill a low or a narrow chassis.
        if 2.0 * thickness < self.height && (0.0..shell.volume()).contains(&hollow.volume()) {
            hollow.flip_all();
            shell.append(&hollow);
        }
        shell
    }

    fn prism(&self, corners: &[DVec2], levels: [f64; 2]) -> Mesh {
        let (count, outline) = (corners.len() as u32, self.footprint.corners());
        let positions =
            levels.iter().flat_map(|&y| corners.iter().map(move |&corner| raised(corner, y))).collect();
        let mut mesh = Mesh { positions, triangles: Vec::new() };
        let flat: Vec<f64> = outline.iter().flat_map(DVec2::to_array).collect();
        for &[a, b, c] in earcutr::earcut(&flat, &[], 2).unwrap_or_default().as_chunks::<3>().0 {
            let turn = (outline[b] - outline[a]).perp_dot(outline[c] - outline[a]) * self.footprint.winding();
            let [a, b, c] = if turn < 0.0 { [a, c, b] } else { [a, b, c] }.map(|corner| corner as u32);
            mesh.triangles.extend([[a, b, c], [count + a, count + c, count + b]]);
        }
        for (a, b) in (0..count).map(|corner| (corner, (corner + 1) % count)) {
            mesh.triangles.extend([[b, a, count + a], [b, count + a, count + b]]);
        }
        if self.footprint.winding() < 0.0 {
            mesh.flip_all();
        }
        mesh
    }

    /// A box of no thickness on each side of the footprint, between two heights.
    pub(crate) fn walls(&self, [bottom, top]: [f64; 2]) -> impl Iterator<Item = OrientedBox> {
        self.footprint.sides().map(move |[a, b]| OrientedBox {
            centre: raised(a.midpoint(b), bottom.midpoint(top)),
            rotation: pitcrew_geometry::rotation(DVec3::Y, -libm::atan2(b.y - a.y, b.x - a.x)),
            half_extents: DVec3::new(a.distance(b), top - bottom, 0.0) / 2.0,
        })
    }

    /// The nearest point of the skin, and its outward normal.
    pub fn nearest_surface(&self, point: DVec3) -> (DVec3, DVec3) {
        let y = point.y.clamp(0.0, self.height);
        let on_wall =
            |side| (raised(nearest_on(side, point.xz()), y), raised(self.footprint.outward(side), 0.0));
        let plates = [(point.with_y(self.height), DVec3::Y), (point.with_y(0.0), DVec3::NEG_Y)];
        let plates = plates.into_iter().filter(|_| self.footprint.contains(point.xz()));
        let nearest = plates
            .chain(self.footprint.sides().map(on_wall))
            .min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)));
        nearest.unwrap_or((point, DVec3::Y))
    }
}
