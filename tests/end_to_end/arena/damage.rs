use std::f64::consts::FRAC_PI_2;

use pitcrew_arena::Condition;
use pitcrew_arena::ai::{Course, Pilot};
use pitcrew_arena::design::convex_hull;

use super::*;

#[test]
fn a_hit_is_the_kits_arithmetic_and_lies_on_the_part_that_it_names() {
    let (design, foe) = (design("windlass"), design("gavel"));
    let mut arena = on_floor(&design);
    add_ahead(&mut arena, &foe, 0.5, FRAC_PI_2);
    arena.spin_up(0, 1.0);
    let hits = hits(&run(&mut arena, Controls { throttle: 1.0, ..SPINNING }, 1.0));
    let bite = design.links[spinner(&design)].bite.unwrap();
    for hit in &hits {
        assert!((hit.damage - bite.against(foe.hardness) * hit.strength).abs() < 1e-9, "{hit:?}");
        assert_eq!(hit.sharpness, bite.piercing / (bite.piercing + bite.concussion));
        let gap = convex_hull(foe.parts[hit.part].vertices.iter().copied()).gap(hit.place);
        assert!(gap.abs() < 0.02, "{gap} m from {}", foe.parts[hit.part].name);
    }
    let lost = (1.0 - arena.robots()[1].health()) * foe.hit_points;
    assert!(!hits.is_empty() && (lost - hits.iter().map(|hit| hit.damage).sum::<f64>()).abs() < 1e-6);
}

#[test]
fn wheels_weapons_and_wedges_fail_and_come_off_but_the_frame_stays() {
    let tireless = |name| Arc::new(Design { hit_points: 1e6, ..(*design(name)).clone() });
    let (mut failed, mut lost) = (Vec::new(), Vec::new());
    for (seed, names) in (0..).zip([["millrace", "heron"], ["gavel", "heron"], ["lily_pad", "bailiff"]]) {
        let [design, foe] = names.map(tireless);
        let mut arena = arena_for(&design, Feel { part_damage: 0.5, ..Feel::default() }, seed);
        arena.spawn(design.clone(), design.standing([0.0, -1.5], 0.0)).unwrap();
        arena.spawn(foe.clone(), foe.standing([0.0, 0.3], 2.0 + seed as f64)).unwrap();
        let mut pilot = Pilot::new(&design, seed);
        while arena.time() < 60.0 {
            let controls =
                pilot.controls(Course::Charge, first(&arena), Some(&arena.robots()[1]), arena.feel());
            arena.control(0, controls);
            for event in arena.step().unwrap().into_iter().filter(|event| event.robot == 1) {
                match event.what {
                    EventKind::Failed { link } => failed.push(link),
                    EventKind::Lost { link } => lost.push(foe.links[link].mount.clone()),
                    _ => {}
                }
            }
        }
        let victim = &arena.robots()[1];
        for link in 0..foe.links.len() {
            let centre = foe.links[link].mass.centre;
            let apart = victim
                .pose_of(link)
                .transform_point3(centre)
                .distance(victim.pose().transform_point3(centre));
            assert_eq!(
                apart > 0.005,
                victim.condition_of(link) == Condition::Lost,
                "{}",
                foe.links[link].name
            );
        }
    }
    let count = |is_it: fn(&Mount) -> bool| lost.iter().filter(|mount| is_it(mount)).count();
    let kinds = [
        count(|mount| matches!(mount, Mount::Wheel(_))),
        count(|mount| matches!(mount, Mount::Spinner(_))),
        count(|mount| matches!(mount, Mount::Weld)),
    ];
    assert!(
        !kinds.contains(&0) && kinds.iter().sum::<usize>() == lost.len() && !failed.is_empty(),
        "{kinds:?}"
    );
}

#[test]
fn a_rotor_that_is_geared_down_does_less_harm_at_its_own_top_speed() {
    let hardest = |design: Arc<Design>| {
        let mut arena = on_floor(&design);
        add_ahead(&mut arena, &super::design("gavel"), 0.5, FRAC_PI_2);
        arena.spin_up(0, 1.0);
        let hits = hits(&run(&mut arena, Controls { throttle: 1.0, ..SPINNING }, 1.0));
        hits.iter().map(|hit| hit.strength).fold(0.0, f64::max)
    };
    let (slow, fast) = (hardest(at_rpm("windlass", 400.0)), hardest(design("windlass")));
    assert!(slow > 0.0 && slow < fast / 2.0, "{slow} against {fast}");
}
