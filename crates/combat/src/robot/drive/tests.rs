use super::*;

/// +X is left.
const LEFT_FRONT: DVec3 = DVec3::new(0.2, 0.0, 0.1);
const RIGHT_REAR: DVec3 = DVec3::new(-0.2, 0.0, -0.1);

fn treads(ahead: f64, right: f64, is_inverted: bool) -> [[f64; 2]; 2] {
    let drive = DriveState { ahead, right, half_track: 0.2, ..DriveState::default() };
    [LEFT_FRONT, RIGHT_REAR].map(|hub| drive.tread(hub, is_inverted))
}

#[test]
fn no_throttle_overdrives_a_tread_or_takes_from_a_turn() {
    for (ahead, right) in [(1.0, 0.0), (1.0, 0.4), (-1.0, 0.7), (0.2, -0.3), (1.0, -1.0)] {
        let [[left_speed, _], [right_speed, _]] = treads(ahead, right, false);
        assert!(left_speed.abs().max(right_speed.abs()) <= 1.0);
        assert!(
            (left_speed - right_speed - 2.0 * right).abs() < 1e-12
                && (left_speed + right_speed) * ahead >= 0.0
        );
    }
}

#[test]
fn the_ends_of_a_robot_give_way_in_opposite_directions() {
    let [[_, front], [_, rear]] = treads(0.5, 0.4, false);
    assert!(front != 0.0 && front == -rear);
}

#[test]
fn upside_down_the_wheels_run_backwards_and_the_turn_is_kept() {
    let ([[left, _], [right, _]], inverted) = (treads(0.5, 0.25, false), treads(0.5, 0.25, true));
    assert_eq!(inverted.map(|[speed, _]| speed), [-right, -left]);
}
