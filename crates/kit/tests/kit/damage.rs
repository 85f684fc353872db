use glam::DVec3;
use pitcrew_kit::{Bite, Catalogue};

fn bite(id: &str) -> Bite {
    Catalogue::built_in().part(id).unwrap().bite().unwrap()
}

#[test]
fn hardness_blunts_only_the_piercing_share() {
    let of = |piercing, concussion| Bite { piercing, concussion, face: None };
    assert_eq!([of(1.0, 0.0), of(0.0, 1.0), of(0.5, 0.25)].map(Bite::potential), [183.9, 100.0, 116.95]);
    assert_eq!(of(1.0, 0.0).against(100.0), 183.9 / 2.0);
    assert_eq!(of(0.0, 1.0).against(1000.0), 100.0);
}

#[test]
fn a_spike_bites_in_its_cone_and_a_spinner_all_round() {
    let share = |id: &str, degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        (bite(id).blow(3.0 * DVec3::new(sin, 0.0, cos), 60.0) / bite(id).against(60.0) * 100.0).round()
    };
    assert_eq!([0.0, 24.0, 26.0, 180.0].map(|degrees| share("spike", degrees)), [100.0, 100.0, 10.0, 10.0]);
    assert_eq!([0.0, 90.0, 180.0].map(|degrees| share("drum", degrees)), [100.0; 3]);
}
