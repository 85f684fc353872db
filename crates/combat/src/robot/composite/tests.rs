use super::*;
use crate::strike::{affordable, through_bearing};

const POINT: DVec3 = DVec3::new(0.3, 0.1, -0.2);

/// A lopsided body that moves and tumbles.
fn body() -> CompositeInertia {
    let inertia = DMat3::from_cols_array(&[0.5, 0.1, 0.0, 0.1, 0.9, -0.2, 0.0, -0.2, 0.7]);
    CompositeInertia {
        mass: 13.0,
        centre: DVec3::new(0.1, 0.05, 0.0),
        inertia,
        inverse_inertia: inertia.inverse(),
        momentum: DVec3::new(20.0, 0.0, -5.0),
        angular_momentum: DVec3::new(1.0, -2.0, 0.5),
    }
}

/// In joules, from the momenta before and after.
fn energy_gained(body: &CompositeInertia, impulse: Impulse) -> f64 {
    let energy = |linear: DVec3, angular: DVec3| {
        (linear.length_squared() / body.mass + angular.dot(body.inertia.inverse() * angular)) / 2.0
    };
    energy(body.momentum + impulse.linear, body.angular_momentum + impulse.angular)
        - energy(body.momentum, body.angular_momentum)
}

#[test]
fn work_is_the_change_in_kinetic_energy() {
    let impulse = body().impulse_at(POINT, DVec3::new(-3.0, 4.0, 1.0));
    let [a, b] = body().work(impulse);
    for k in [-2.0, 0.3, 5.0] {
        assert!((a * k + b * k * k - energy_gained(&body(), impulse.scaled(k))).abs() < 1e-9, "{k}");
    }
}

#[test]
fn a_bite_gives_two_robots_most_of_what_the_rotor_lost_and_never_more() {
    let bodies = [body(), CompositeInertia { mass: 2.0, momentum: DVec3::ZERO, ..body() }];
    for direction in [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::new(0.6, 0.0, -0.8)] {
        let impulses = [bodies[0].impulse_at(POINT, -direction), bodies[1].impulse_at(POINT, direction)];
        for lost in [0.01, 30.0, 9000.0] {
            let scale = affordable(&[0, 1].map(|robot| bodies[robot].work(impulses[robot])), lost);
            let gained: f64 =
                (0..2).map(|robot| energy_gained(&bodies[robot], impulses[robot].scaled(scale))).sum();
            assert!(
                scale > 0.0 && (0.5 * lost..lost).contains(&gained),
                "{gained} of {lost} along {direction}"
            );
        }
    }
    assert_eq!(affordable(&[body().work(Impulse::default())], 30.0), 0.0);
}

#[test]
fn a_bearing_passes_on_all_of_a_blow_but_its_moment_about_the_axis() {
    let axis =
        pitcrew_geometry::Axis { point: DVec3::new(0.0, 0.04, 0.2), direction: DVec3::new(0.6, 0.8, 0.0) };
    let blow = DVec3::new(-3.0, 4.0, 1.0);
    let felt = through_bearing(&body(), axis, POINT, blow);
    let about_the_hub = felt.angular + (body().centre - axis.point).cross(felt.linear);
    assert_eq!(felt.linear, blow);
    assert!(about_the_hub.distance((POINT - axis.point).cross(blow).reject_from(axis.direction)) < 1e-12);
}
