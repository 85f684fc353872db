use glam::DVec3;

use super::*;
use crate::tests::{cuboid, tube};

/// Two cubes of side 1, with a gap between them. Their hull is furthest from both in the middle of the gap.
fn pair(gap: f64) -> Solid {
    Solid::new([cuboid([0.0; 3], [1.0; 3]), cuboid([1.0 + gap, 0.0, 0.0], [2.0 + gap, 1.0, 1.0])]).unwrap()
}

fn hull_of(solid: &Solid) -> Hull {
    Hull::of(&solid.mesh().positions).unwrap()
}

#[test]
fn a_gap_is_found_though_every_vertex_of_the_hull_is_on_the_solid() {
    for gap in [0.002, 0.1, 3.0] {
        let solid = pair(gap);
        let (target, hull) = (Target { solid: &solid, sealed: None }, hull_of(&solid));
        assert!(violation(&target, &hull, 0.499 * gap).is_some(), "{gap}");
        assert!(violation(&target, &hull, 0.51 * gap).is_none(), "{gap}");
    }
}

#[test]
fn a_bore_is_measured_to_its_radius() {
    let solid = Solid::new([tube()]).unwrap();
    let found = worst(&Target { solid: &solid, sealed: None }, &hull_of(&solid), 1.0);
    let inradius = 0.6 * libm::cos(std::f64::consts::PI / 48.0);
    assert!((inradius / PRECISION..=inradius).contains(&found.distance), "{found:?}");
    assert!(found.at.x.hypot(found.at.z) < 0.01, "{found:?}");
}

#[test]
fn a_hull_deep_inside_has_no_excess_however_far_it_is_from_the_surface() {
    let solid = Solid::new([cuboid([-5.0; 3], [5.0; 3])]).unwrap();
    let hull = Hull::of(&cuboid([-1.0; 3], [1.0; 3]).positions).unwrap();
    assert!(violation(&Target { solid: &solid, sealed: None }, &hull, 0.01).is_none());
}

#[test]
fn no_bound_is_under_the_true_distance_of_a_point_of_its_patch() {
    let solid = pair(0.7);
    let target = Target { solid: &solid, sealed: None };
    let place = |index| 5.0 * crate::spread::spread_point(index) - 1.5;
    for index in 0..600 {
        let (size, floor) = ([0.02, 0.2, 1.0][index % 3], [0.05, 0.3][index % 2]);
        let [a, b, c] = [1, 2, 3].map(|step| place(index).lerp(place(7 * index + step), size));
        let patch = patch::examine(&target, Triangle([a, b, c]), 0, (index % 24) as u32, None, floor);
        let bound = patch.map_or(floor, |patch| patch.bound);
        for weights in (0..40).map(crate::spread::spread_point).chain(DVec3::AXES) {
            let point = (a * weights.x + b * weights.y + c * weights.z) / weights.element_sum();
            let truth = if solid.contains(point) { 0.0 } else { solid.distance(point) };
            assert!(truth <= bound + 1e-9, "{truth} is over {bound} at {point}");
        }
    }
}

#[test]
fn a_face_that_another_hull_hides_does_not_count() {
    let solid = Solid::new([cuboid([0.0; 3], [1.0; 3])]).unwrap();
    let target = Target { solid: &solid, sealed: None };
    let [proud, cover] = [cuboid([0.2, 0.2, 0.5], [0.8, 0.8, 1.3]), cuboid([0.1, 0.1, 0.5], [0.9, 0.9, 1.5])]
        .map(|mesh| Hull::of(&mesh.positions).unwrap());
    let measure = |others: &[&Hull]| {
        worst_exposed(&target, &proud, others, Excess { distance: 0.0, at: DVec3::ZERO }, 0.01).distance
    };
    assert!((measure(&[]) - 0.3).abs() < 0.004 && measure(&[&cover]) == 0.0);
}
