//! Each way that a robot might stand: a floor, and the wheels that are on it.

use glam::DVec3;
use pitcrew_geometry::Axis;
use rayon::prelude::*;

use crate::evidence::{Evidence, Feature, Kind, Weights, ramp};
use crate::graph::ContactGraph;
use crate::survey::Candidate;

/// A robot within this many radians of square to its file's axes is left as it is.
pub(crate) const SQUARE: f64 = 5e-4;
/// It may pitch from how it is drawn, to stand, by this many steps of this many radians.
const PITCHES: i32 = 30;
const PITCH_STEP: f64 = std::f64::consts::PI / 360.0;
/// Two wheels make a robot. Each one more counts for this much, or a row of gears would outvote them.
const EXTRA_WHEEL: f64 = 0.25;
/// The directions of axles that are tried.
const MOST_DIRECTIONS: usize = 4;

#[derive(Clone)]
pub(crate) struct Stance {
    /// Square to how it is drawn, though it may pitch a little from that.
    pub up: DVec3,
    /// Along its axles.
    pub across: DVec3,
    /// The true floor is where this dot a point is `floor`.
    pub down: DVec3,
    pub floor: f64,
    /// Each one's index among the candidates, and its evidence.
    pub wheels: Vec<(usize, Evidence)>,
    /// Of the robot as a whole.
    pub evidence: Evidence,
}

impl Stance {
    /// With that of its wheels.
    pub fn total(&self) -> Evidence {
        let scale = |rank: usize| if rank < 2 { 1.0 } else { EXTRA_WHEEL };
        self.wheels
            .iter()
            .enumerate()
            .fold(self.evidence.clone(), |all, (rank, (_, own))| all.and(own, scale(rank)))
    }
}

/// For each up and each set of wheels, the best floor. The best of all is first. An `up` that is given leaves no other.
pub(crate) fn all(
    graph: &ContactGraph,
    candidates: &[Candidate],
    up: Option<DVec3>,
    weights: &Weights,
) -> Vec<Stance> {
    let score = |wheel: usize| candidates[wheel].evidence.score(weights);
    let mut wheels = Vec::from_iter(
        (0..candidates.len()).filter(|&it| candidates[it].kind == Kind::Wheel && score(it) > -1.0),
    );
    wheels.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
    let direction = |wheel: usize| candidates[wheel].rotor.axis.direction;
    let mut axles: Vec<DVec3> = Vec::new();
    for &wheel in &wheels {
        if axles.len() < MOST_DIRECTIONS && axles.iter().all(|axle| axle.dot(direction(wheel)).abs() < 0.9) {
            // Cambered wheels lean opposite ways, which cancels.
            let is_mate = |&&other: &&usize| {
                candidates[wheel].is_like(&candidates[other])
                    && direction(other).dot(direction(wheel)).abs() > 0.8
            };
            let alike = wheels
                .iter()
                .filter(is_mate)
                .map(|&other| direction(other) * direction(other).dot(direction(wheel)).signum());
            axles.push(alike.sum::<DVec3>().normalize_or(direction(wheel)));
        }
    }
    let sides = axles.into_iter().flat_map(|across| {
        let is_allowed = |side: &DVec3| up.is_none_or(|up| up.dot(*side) > 0.95);
        Vec::from_iter(
            sides(graph, across)
                .into_iter()
                .filter(|(up, _)| is_allowed(up))
                .map(|(up, is_level)| (up, across, is_level)),
        )
    });
    let standing = |(up, across, is_level)| {
        Side { graph, candidates, weights, wheels: &wheels, up, across, is_level }.stances()
    };
    let mut stances = Vec::from_par_iter(Vec::from_iter(sides).into_par_iter().flat_map_iter(standing));
    stances.sort_by(|a, b| b.0.total_cmp(&a.0));
    stances.into_iter().map(|(_, stance)| stance).collect()
}

/// What might be up, with axles this way: where most of its flat area faces, or else an axis of the file. Also which of those it is.
fn sides(graph: &ContactGraph, across: DVec3) -> Vec<(DVec3, bool)> {
    let level = square_to(graph, across).map(|up| (snapped(up, SQUARE), true));
    let is_new = |axis: &DVec3| {
        axis.dot(across).abs() < 0.02 && level.iter().all(|(up, _)| up.dot(*axis).abs() < 0.997)
    };
    let of_file = DVec3::AXES.into_iter().filter(is_new).map(|axis| (axis, false));
    level
        .into_iter()
        .chain(of_file)
        .flat_map(|(up, is_level)| [(up, is_level), (-up + 0.0, is_level)])
        .collect()
}

/// One choice of up.
struct Side<'a> {
    graph: &'a ContactGraph,
    candidates: &'a [Candidate],
    weights: &'a Weights,
    /// The likeliest first.
    wheels: &'a [usize],
    up: DVec3,
    across: DVec3,
    is_level: bool,
}

impl Side<'_> {
    /// Each with its score.
    fn stances(&self) -> Vec<(f64, Stance)> {
        let centre = self.graph.centre_of(&Vec::from_iter(0..self.graph.solids.len()));
        let rolling = Vec::from_iter(self.wheels.iter().copied().filter(|&wheel| self.can_roll(wheel)));
        let mut best: Vec<(f64, Stance)> = Vec::new();
        for step in -PITCHES..=PITCHES {
            let pitch =
                Axis { point: DVec3::ZERO, direction: self.across }.rotation(f64::from(step) * PITCH_STEP);
            let down = pitch.transform_vector3(-self.up);
            let depths = Vec::from_iter(self.graph.solids.iter().map(|solid| solid.support(down)));
            for &lowest in &rolling {
                let stance = self.standing_on(&rolling, down, self.candidates[lowest].reach(down));
                let Some(mut stance) =
                    Some(stance).filter(|it| it.wheels.iter().any(|(wheel, _)| *wheel == lowest))
                else {
                    continue;
                };
                stance.evidence =
                    self.evidence(&stance, &depths, centre, f64::from(step.abs()) / f64::from(PITCHES));
                let score = stance.total().score(self.weights);
                let is_same = |(_, known): &&mut (f64, Stance)| {
                    known.wheels.iter().map(|it| it.0).eq(stance.wheels.iter().map(|it| it.0))
                };
                match best.iter_mut().find(is_same) {
                    Some(known) if known.0 >= score => {}
                    Some(known) => *known = (score, stance),
                    None => best.push((score, stance)),
                }
            }
        }
        best
    }

    /// Its axle runs across the robot, or it is one of three or more alike that point different ways, as omni wheels do.
    fn can_roll(&self, wheel: usize) -> bool {
        let own = &self.candidates[wheel];
        let alike =
            self.wheels.iter().map(|&other| &self.candidates[other]).filter(|other| own.is_like(other));
        let alike = Vec::from_iter(
            alike.map(|other| other.rotor.axis.direction).filter(|axle| axle.dot(self.up).abs() < 0.35),
        );
        let is_across = |axle: &DVec3| axle.dot(self.across).abs() > 0.9;
        let axle = own.rotor.axis.direction;
        axle.dot(self.up).abs() < 0.35
            && (is_across(&axle) || (alike.len() > 2 && alike.iter().any(is_across)))
    }

    fn standing_on(&self, rolling: &[usize], down: DVec3, floor: f64) -> Stance {
        let mut wheels: Vec<(usize, Evidence)> = Vec::new();
        for &wheel in rolling {
            let own = &self.candidates[wheel];
            let gap = (floor - own.reach(down)) / self.graph.size;
            let evidence = Evidence::of(Kind::Wheel, [(Feature::OffFloor, (gap / 0.01 - 0.15).max(0.0))])
                .and(&own.evidence, 1.0);
            let is_free =
                wheels.iter().all(|(other, _)| !own.is_beside(&self.candidates[*other], self.graph));
            if gap > -1e-6 && evidence.score(self.weights) > 0.0 && is_free {
                wheels.push((wheel, evidence));
            }
        }
        Stance { up: self.up, across: self.across, down, floor, wheels, evidence: Evidence::default() }
    }

    /// `depths` has how far down each solid reaches.
    fn evidence(&self, stance: &Stance, depths: &[f64], centre: DVec3, pitch: f64) -> Evidence {
        let (size, wheels) =
            (self.graph.size, || stance.wheels.iter().map(|(wheel, _)| &self.candidates[*wheel]));
        let is_wheel =
            self.graph.mask(&Vec::from_iter(wheels().flat_map(|wheel| wheel.rotor.solids.iter().copied())));
        let body = depths.iter().zip(is_wheel).filter(|(_, is_wheel)| !is_wheel).map(|(depth, _)| *depth);
        let below = (body.fold(f64::MIN, f64::max) - stance.floor) / size;
        let to_side = |sign: f64| {
            wheels().map(|wheel| sign * (wheel.centre - centre).dot(self.across)).fold(f64::MIN, f64::max)
        };
        Evidence::of(
            Kind::Robot,
            [
                (Feature::OneSided, ramp(to_side(1.0).min(to_side(-1.0)) / size, 0.06, 0.0)),
                (Feature::Sunk, ramp(below, 0.003, 0.05)),
                (Feature::Buried, ramp(below, 0.05, 0.25)),
                (Feature::Skims, ramp(below, -0.02, -0.002)),
                (Feature::Pitched, pitch),
                (Feature::Height, ramp((stance.floor - centre.dot(stance.down)) / size, 0.0, 0.3)),
                (Feature::Level, self.is_level.into()),
                (Feature::YUp, ramp(self.up.y, 0.9, 0.99)),
                (Feature::ZUp, ramp(self.up.z, 0.9, 0.99)),
            ],
        )
    }
}

/// Two directions square to `lateral` and to each other, along which most of the robot's flat area faces.
fn square_to(graph: &ContactGraph, lateral: DVec3) -> [DVec3; 2] {
    const BINS: usize = 180;
    let (across, up) = lateral.any_orthonormal_pair();
    // Faces a quarter turn apart suggest the same two directions, so each is folded into one quarter.
    let mut faces: Vec<(f64, f64)> = Vec::new();
    for mesh in graph.solids.iter().map(|solid| &solid.mesh) {
        let vectors = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle));
        let level = vectors.filter(|vector| vector.dot(lateral).abs() < 0.2 * vector.length());
        faces.extend(level.map(|vector| (libm::atan2(vector.dot(up), vector.dot(across)), vector.length())));
    }
    let bin_of = |angle: f64| {
        (angle / std::f64::consts::FRAC_PI_2 * BINS as f64).round().rem_euclid(BINS as f64) as usize
    };
    let mut areas = [0.0; BINS];
    faces.iter().for_each(|&(angle, area)| areas[bin_of(angle)] += area);
    let best = (0..BINS).max_by(|&a, &b| areas[a].total_cmp(&areas[b])).unwrap_or(0);
    let largest = faces.iter().filter(|(angle, _)| bin_of(*angle) == best).max_by(|a, b| a.1.total_cmp(&b.1));
    let (sin, cos) = libm::sincos(largest.map_or(0.0, |(angle, _)| *angle));
    let first = across * cos + up * sin;
    [first, lateral.cross(first)]
}

/// A direction within `angle` of one of the model's axes is that axis.
pub fn snapped(direction: DVec3, angle: f64) -> DVec3 {
    let nearest = direction.round();
    if nearest.is_normalized() && nearest.distance(direction) < angle { nearest + 0.0 } else { direction }
}
