//! The plane that a bot's wheels stand on.

use glam::DVec3;

use super::Layout;
use crate::Kind;

/// More wheels than this would make trying every three of them slow, and the highest do not matter.
const MOST_WHEELS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub up: DVec3,
    /// The ground is where `up · point` equals this.
    pub level: f64,
}

impl Layout {
    /// It tilts if the wheels differ in size, and is level if they are all in a line. `None` with no wheels.
    pub fn ground(&self) -> Option<Ground> {
        let wheels = self.parts.iter().filter(|placed| matches!(placed.part.kind, Kind::Wheel { .. }));
        let wheels: Vec<_> = wheels.filter_map(|placed| Some((placed.part.collider, placed.pose?))).collect();
        let mut feet: Vec<DVec3> = wheels
            .iter()
            .map(|(wheel, pose)| pose.position - DVec3::Y * wheel.swept_reach(*pose, DVec3::Y))
            .collect();
        feet.sort_by(|a, b| a.y.total_cmp(&b.y));
        feet.truncate(MOST_WHEELS);
        let middle = feet.iter().sum::<DVec3>() / feet.len() as f64;

        let under = |up: DVec3| {
            let lowest =
                wheels.iter().map(|(wheel, pose)| pose.position.dot(up) - wheel.swept_reach(*pose, up));
            lowest.reduce(f64::min).map(|level| Ground { up, level })
        };
        let triples = (0..feet.len()).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
        let normals = triples
            .map(|[a, b, c]| (feet[b] - feet[a]).cross(feet[c] - feet[a]))
            .filter(|normal| normal.y.abs() > 1e-6);
        let tilts = normals.map(|normal| (normal * normal.y).normalize()).filter(|up| up.y > 0.7);
        // It settles as low as it can.
        let height = |ground: &Ground| (middle.dot(ground.up) - ground.level) / ground.up.y;
        [DVec3::Y].into_iter().chain(tilts).filter_map(under).min_by(|a, b| height(a).total_cmp(&height(b)))
    }

    /// The least height of a part above the ground: a spinner's at any angle, and otherwise its box's.
    pub fn clearance(&self, part: usize, ground: Ground) -> Option<f64> {
        let (collider, pose) = (self.parts[part].part.collider, self.parts[part].pose?);
        let reach = match self.parts[part].part.kind {
            Kind::Spinner(_) | Kind::Wheel { .. } => collider.swept_reach(pose, ground.up),
            _ => collider.bounds(pose).reach(ground.up),
        };
        Some(pose.position.dot(ground.up) - reach - ground.level)
    }
}
