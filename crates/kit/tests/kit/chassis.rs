use glam::DVec3;
use pitcrew_geometry::Topology;
use pitcrew_kit::{Chassis, Footprint, FootprintError};

const ELL: [[f64; 2]; 6] = [[0.0, 0.0], [0.4, 0.0], [0.4, 0.2], [0.2, 0.2], [0.2, 0.4], [0.0, 0.4]];

fn chassis(corners: impl Iterator<Item = [f64; 2]>) -> Chassis {
    Chassis {
        armour: "steel".into(),
        height: 0.1,
        footprint: corners.collect::<Vec<_>>().try_into().unwrap(),
    }
}

#[test]
fn a_concave_shell_is_closed_and_has_its_armours_volume_whichever_way_it_runs() {
    for chassis in [chassis(ELL.into_iter()), chassis(ELL.into_iter().rev())] {
        let mut shell = chassis.shell(0.01);
        let hollow = (0.38 * 0.38 - 0.2 * 0.2) * 0.08;
        assert!((shell.volume() - (0.12 * 0.1 - hollow)).abs() < 1e-12);
        assert!(Topology::repair(&mut shell).shells.iter().map(|shell| shell.closed).eq([true, true]));
    }
}

#[test]
fn a_sticker_lands_on_the_nearest_face() {
    let on = |x, y, z| chassis(ELL.into_iter()).nearest_surface(DVec3::new(x, y, z));
    assert_eq!(on(0.1, 0.3, 0.1), (DVec3::new(0.1, 0.1, 0.1), DVec3::Y));
    let (point, normal) = on(0.22, 0.05, 0.3);
    assert!(point.abs_diff_eq(DVec3::new(0.2, 0.05, 0.3), 1e-12) && normal == DVec3::X);
}

#[test]
fn only_a_simple_polygon_on_the_grid_is_a_footprint() {
    let of = |corners: &[[f64; 2]]| Footprint::try_from(corners.to_vec());
    let bow_tie = [[0.0, 0.0], [0.2, 0.2], [0.2, 0.0], [0.0, 0.2]];
    let pinched = [[0.0, 0.0], [0.4, 0.0], [0.4, 0.2], [0.2, 0.0], [0.0, 0.2]];
    let flat = [[0.0, 0.0], [0.1, 0.0], [0.2, 0.0]];
    for corners in [&bow_tie[..], &pinched, &flat] {
        assert!(matches!(of(corners), Err(FootprintError::Crossing(..))), "{corners:?}");
    }
    assert!(matches!(of(&[[0.0, 0.0], [0.12, 0.0], [0.0, 0.2]]), Err(FootprintError::OffGrid(_))));
    assert!(matches!(of(&[[0.0, 0.0], [400.0, 0.0], [0.0, 200.0]]), Err(FootprintError::TooFar(_))));
    assert_eq!(of(&[[0.0, 0.0], [0.1, 0.0]]), Err(FootprintError::Count(2)));
    assert_eq!(of(&[&ELL[..], &ELL[..1]].concat()), of(&ELL));
}
