//! Works out which way is up and which is forward.

use glam::DVec3;

use crate::graph::ContactGraph;
use crate::rotor::Rotor;

/// A robot within this many radians of square to its file's axes is left as it is.
const SQUARE: f64 = 5e-4;
/// How much it counts that a side is up in the file, as a share of the robot's size in height.
const CUSTOM: f64 = 0.01;

/// Two directions square to `lateral` and to each other, along which most of the robot's flat area faces.
pub fn square_to(graph: &ContactGraph, lateral: DVec3) -> [DVec3; 2] {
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

/// The way that the axles run. Cambered wheels lean opposite ways, which cancels.
fn lateral(wheels: &[Rotor]) -> DVec3 {
    let first = wheels[0].axis.direction;
    let alike =
        wheels.iter().map(|wheel| wheel.axis.direction).filter(|direction| direction.dot(first).abs() > 0.8);
    alike.map(|direction| direction * direction.dot(first).signum()).sum::<DVec3>().normalize()
}

pub fn reach_of_wheels(graph: &ContactGraph, wheels: &[Rotor], direction: DVec3) -> f64 {
    wheels.iter().map(|wheel| graph.solids[wheel.seed].support(direction)).fold(f64::MIN, f64::max)
}

fn centre_of(graph: &ContactGraph, solids: impl Iterator<Item = usize> + Clone) -> DVec3 {
    let weight = |solid: usize| graph.solids[solid].volume().max(f64::MIN_POSITIVE);
    solids.clone().map(|solid| graph.solids[solid].centre() * weight(solid)).sum::<DVec3>()
        / solids.map(weight).sum::<f64>()
}

/// The side on which the wheels are the lowest thing, and the robot lies flattest and lowest. Also whether
/// another side would do nearly as well. There must be some wheels.
pub fn up(graph: &ContactGraph, wheels: &[Rotor]) -> (DVec3, bool) {
    let rest =
        (0..graph.solids.len()).filter(|solid| wheels.iter().all(|wheel| !wheel.solids.contains(solid)));
    let centre = centre_of(graph, 0..graph.solids.len());
    let cost = |up: DVec3| {
        let floor = reach_of_wheels(graph, wheels, -up);
        let below_wheels =
            rest.clone().map(|solid| graph.solids[solid].support(-up) - floor).fold(f64::MIN, f64::max);
        let off_floor =
            wheels.iter().map(|wheel| floor - graph.solids[wheel.seed].support(-up)).fold(0.0, f64::max);
        // A skid or a fork is drawn on the floor, or nearly.
        let level = 0.02 * graph.size;
        let tipping = below_wheels.abs().min(level) + 3.0 * (below_wheels - level).max(0.0);
        // Nearly every CAD program has +Y or +Z up.
        let custom = CUSTOM * graph.size * up.y.max(0.8 * up.z).max(0.0);
        centre.dot(up) + floor + tipping + off_floor - custom
    };
    let [a, b] = square_to(graph, lateral(wheels));
    let mut sides = [a, -a, b, -b].map(|up| (cost(up), up));
    sides.sort_by(|a, b| a.0.total_cmp(&b.0));
    (snapped(sides[0].1, SQUARE), sides[1].0 - sides[0].0 < 2.0 * CUSTOM * graph.size)
}

/// Away from the wheels: towards the weapon, the longer overhang and the lower end. `hint` settles a tie.
pub fn forward(graph: &ContactGraph, wheels: &[Rotor], weapons: &[Rotor], up: DVec3, hint: DVec3) -> DVec3 {
    let Some(ahead) = wheels.first().and_then(|_| lateral(wheels).cross(up).try_normalize()) else {
        return hint;
    };
    let axles = wheels.iter().map(|wheel| graph.solids[wheel.seed].centre().dot(ahead)).sum::<f64>()
        / wheels.len() as f64;
    let frame = || {
        (0..graph.solids.len()).filter(|solid| weapons.iter().all(|weapon| !weapon.solids.contains(solid)))
    };
    let vertices = || frame().flat_map(|solid| graph.solids[solid].vertices.iter().copied());
    let [front, back] =
        [ahead, -ahead].map(|end| vertices().map(|vertex| vertex.dot(end)).fold(f64::MIN, f64::max));
    let top_near = |end: DVec3, tip: f64| {
        vertices()
            .filter(|vertex| vertex.dot(end) > tip - 0.03 * graph.size)
            .map(|vertex| vertex.dot(up))
            .fold(f64::MIN, f64::max)
    };

    let overhang = (front - back) / 2.0 - axles;
    let wedge = top_near(-ahead, back) - top_near(ahead, front);
    let armed: f64 =
        weapons.iter().take(1).map(|weapon| graph.solids[weapon.seed].centre().dot(ahead) - axles).sum();
    snapped(ahead * (overhang + wedge / 2.0 + armed + 0.002 * graph.size * ahead.dot(hint)).signum(), SQUARE)
}

/// A direction within `angle` of one of the model's axes is that axis.
pub fn snapped(direction: DVec3, angle: f64) -> DVec3 {
    let nearest = direction.round();
    if nearest.is_normalized() && nearest.distance(direction) < angle { nearest + 0.0 } else { direction }
}
