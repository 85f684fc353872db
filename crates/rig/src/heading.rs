//! Which end of a robot is its front.

use glam::DVec3;

use crate::evidence::{Evidence, Feature, Kind, ramp};
use crate::graph::ContactGraph;
use crate::solid::support;
use crate::stance::Stance;
use crate::survey::Candidate;

/// For the end that `ahead` points to, of which that for the other end is the opposite. Then what its ends say for its up.
pub(crate) fn evidence(
    graph: &ContactGraph,
    stance: &Stance,
    [wheels, weapons]: [&[&Candidate]; 2],
    ahead: DVec3,
) -> [Evidence; 2] {
    let (size, up) = (graph.size, stance.up);
    let is_caster = |wheel: &&&Candidate| {
        !wheels.iter().any(|other| wheel.is_like(other) && other.centre != wheel.centre)
    };
    let driven =
        Vec::from_iter(wheels.iter().filter(|wheel| !is_caster(wheel)).map(|wheel| wheel.centre.dot(ahead)));
    let axles = driven.iter().sum::<f64>() / driven.len() as f64;
    let moving = |bodies: &[&Candidate]| {
        graph.mask(&Vec::from_iter(bodies.iter().flat_map(|body| body.rotor.solids.iter().copied())))
    };
    let (is_wheel, is_weapon) = (moving(wheels), moving(weapons));
    let fixed =
        Vec::from_iter((0..graph.solids.len()).filter(|&solid| !is_wheel[solid] && !is_weapon[solid]));
    let vertices = graph.vertices_of(&fixed);
    let [front, back] = [ahead, -ahead].map(|end| support(&vertices, end));
    let height_near = |end: DVec3, tip: f64| {
        let near = vertices.iter().filter(|vertex| vertex.dot(end) > tip - 0.03 * size);
        near.map(|vertex| stance.floor - vertex.dot(stance.down)).fold(f64::MIN, f64::max)
    };
    let [nose, tail] = [height_near(ahead, front), height_near(-ahead, back)];
    let signed = |length: f64, full: f64| (length / (full * size)).clamp(-1.0, 1.0);
    let mean = |of: &dyn Fn(&Candidate) -> f64| {
        weapons.iter().map(|weapon| of(weapon)).sum::<f64>() / weapons.len() as f64
    };
    let leads = |weapon: &Candidate, end: DVec3, tip: f64| ramp((weapon.reach(end) - tip) / size, -0.03, 0.0);

    // A caster is a ball or a small wheel on the floor, in the middle of the robot's width.
    let middle =
        wheels.iter().map(|wheel| wheel.centre.dot(stance.across)).sum::<f64>() / wheels.len() as f64;
    let balls = fixed.iter().map(|&solid| &graph.solids[solid]).filter(|solid| {
        let radius = solid.vertices.iter().map(|vertex| vertex.distance(solid.centre)).fold(0.0, f64::max);
        let is_round = solid.hull_volume > 2.2 * radius.powi(3) && radius > 0.015 * size;
        is_round
            && solid.support(stance.down) > stance.floor - 0.01 * size
            && (solid.centre.dot(stance.across) - middle).abs() < 0.05 * size
    });
    let casters =
        wheels.iter().filter(is_caster).map(|wheel| wheel.centre).chain(balls.map(|ball| ball.centre));
    let caster = casters.map(|centre| centre.dot(ahead) - axles).sum::<f64>();

    let overhang = signed((front - back) / 2.0 - axles, 0.12);
    let height = (support(&vertices, up) + support(&vertices, -up)) / (front + back);
    let usual = if up.z.abs() > 0.9 { DVec3::NEG_Y } else { DVec3::Z };
    let [low_nose, low_tail] = [nose, tail].map(|height| ramp(height / size, 0.14, 0.02));
    let facing = Evidence::of(
        Kind::Robot,
        [
            (Feature::WeaponAhead, mean(&|weapon| signed(weapon.centre.dot(ahead) - axles, 0.06))),
            (Feature::WeaponLeads, mean(&|weapon| leads(weapon, ahead, front) - leads(weapon, -ahead, back))),
            (Feature::Overhang, overhang),
            (Feature::Lower, signed(tail - nose, 0.08)),
            (Feature::LowEnd, low_nose - low_tail),
            (Feature::Caster, signed(caster, 0.05)),
            (Feature::TallOverhang, overhang * ramp(height, 0.6, 1.0)),
            (Feature::FileForward, ahead.dot(usual)),
            (Feature::RosForward, ahead.x * ramp(up.z, 0.9, 0.99)),
        ],
    );
    [facing, Evidence::of(Kind::Robot, [(Feature::Wedged, low_nose.max(low_tail))])]
}
