use pitcrew_arena::{Attitude, Fault, Landing, filmed_drop};
use strum::VariantArray;

use super::*;

fn dropped(design: &Arc<Design>, attitude: Attitude) -> Landing {
    filmed_drop(design, attitude, &Progress::default()).unwrap().0
}

#[test]
fn in_every_pose_every_bot_settles_and_neither_sinks_nor_hovers() {
    for design in SAMPLES.into_iter().chain(PRESETS).map(design) {
        for landing in Attitude::VARIANTS.iter().map(|&attitude| dropped(&design, attitude)) {
            assert!(
                landing.settled && landing.sink < 0.001 && landing.hover < 0.001,
                "{}: {landing:?}",
                design.name
            );
            assert!(
                landing.faults.is_empty() && !landing.touching.is_empty(),
                "{}: {landing:?}",
                design.name
            );
        }
    }
}

#[test]
fn the_undercutter_rests_on_its_nose_pin_with_the_bar_clear() {
    let design = design("undercutter");
    let mut touching = dropped(&design, Attitude::Upright).touching;
    touching.sort();
    assert_eq!(touching, ["Nose Pin", "Tire <1>", "Tire <2>"]);

    let (mut arena, bar) = (on_floor(&design), spinner(&design));
    watch(&mut arena, Controls { spin: 0.02, ..IDLE }, 1.0, |arena, _| {
        assert!(
            design.vertices_of(bar).all(|point| first(arena).pose_of(bar).transform_point3(point).y > 0.001)
        );
    });
}

#[test]
fn sinking_and_hovering_are_measured_from_the_metal() {
    let faults = |shift: f64| {
        let mut design = (*design("undercutter")).clone();
        design.parts.iter_mut().flat_map(|part| &mut part.vertices).for_each(|point| point.y += shift);
        dropped(&Arc::new(design), Attitude::Upright).faults
    };
    assert_eq!(
        [faults(-0.0015), faults(0.0), faults(0.0015)],
        [vec![Fault::Sinking], vec![], vec![Fault::Hovering]]
    );
}

#[test]
fn a_robot_on_its_own_stopped_weapon_is_propped() {
    // Its rings stand proud of its lid, so with the lid called the bottom they hold it up.
    let design = Design { up: DVec3::NEG_Y, ..(*design("twin_ring")).clone() };
    let landing = dropped(&Arc::new(design), Attitude::Upright);
    assert!(
        landing.faults == [Fault::Propped] && landing.touching.contains(&"Ring <1>".to_owned()),
        "{landing:?}"
    );
}
