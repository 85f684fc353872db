use pitcrew_arena::Swing;

use super::*;
use crate::dir::TestDir;

const FIRE: Controls = Controls { fire: true, ..IDLE };

fn arm(design: &Design) -> usize {
    link_where(design, |mount| matches!(mount, Mount::Arm(_)))
}

/// Fires once. Returns where the arm's tip is at rest and while it holds, and each state that it goes through.
fn fired(design: &Arc<Design>) -> ([DVec3; 2], Vec<Swing>) {
    let (mut arena, link) = (on_floor(design), arm(design));
    let tip = design.tip(link, design.links[link].mount.axis().unwrap());
    let place = |arena: &Arena| first(arena).pose_of(link).transform_point3(tip);
    let (mut tips, mut swings) = ([place(&arena); 2], vec![first(&arena).swing_of(link).unwrap()]);
    run(&mut arena, FIRE, STEP);
    watch(&mut arena, IDLE, 3.0, |arena, _| {
        swings.extend(first(arena).swing_of(link));
        if swings.last() == Some(&Swing::Holding) {
            tips[1] = place(arena);
        }
    });
    let from_home =
        (first(&arena).pose().inverse() * first(&arena).pose_of(link)).transform_point3(tip).distance(tip);
    assert!(from_home < 0.002, "{}: {from_home}", design.name);
    swings.dedup();
    (tips, swings)
}

#[test]
fn hammer_and_axe_heads_go_forward_and_down_and_come_back() {
    for design in ["gavel", "woodpecker"].map(design) {
        let ([rest, held], swings) = fired(&design);
        assert!(held.z - rest.z > 0.3 && rest.y - held.y > 0.25, "{}: {rest} to {held}", design.name);
        assert_eq!(swings, [Swing::Idle, Swing::Firing, Swing::Holding, Swing::Returning, Swing::Idle]);
    }
}

#[test]
fn a_hammer_strikes_once_for_each_firing() {
    let design = design("gavel");
    let mut arena = on_floor(&design);
    add_ahead(&mut arena, &dummy(&design, 20.0, &[[[-0.2, 0.0, 0.0], [0.2, 0.12, 0.4]]]), 0.08, 0.0);
    let mut events = run(&mut arena, FIRE, STEP);
    events.extend(run(&mut arena, IDLE, 2.0));
    let [hit] = hits(&events)[..] else { panic!("{events:?}") };
    assert!(
        hit.direction.y < -0.9
            && (hit.place.y - 0.12).abs() < 0.002
            && hit.strength > 0.5
            && hit.sharpness < 0.1,
        "{hit:?}"
    );
}

#[test]
fn a_flippers_plate_lifts_and_throws_light_and_heavy_victims_alike() {
    let design = design("springtail");
    let ([rest, held], _) = fired(&design);
    assert!(held.y - rest.y > 0.2, "{rest} to {held}");

    for mass in [10.0, 27.0, 60.0] {
        let mut arena = on_floor(&design);
        // A table, whose top the plate can drive under.
        let legs = [-0.36, 0.34].map(|x| [[x, 0.0, 0.0], [x + 0.02, 0.06, 0.3]]);
        add_ahead(
            &mut arena,
            &dummy(&design, mass, &[legs[0], legs[1], [[-0.36, 0.06, 0.0], [0.36, 0.14, 0.3]]]),
            -0.15,
            0.0,
        );
        run(&mut arena, IDLE, 0.3);
        let (start, mut rise) = (arena.robots()[1].position().y, 0.0_f64);
        watch(&mut arena, FIRE, 0.6, |arena, _| rise = rise.max(arena.robots()[1].position().y - start));
        assert!((0.6..1.2).contains(&rise), "{mass} kg rose {rise} m");
    }
}

#[test]
fn a_hinge_in_a_cad_robots_corrections_is_driven() {
    let dir = TestDir::with_sample("waist_drum");
    let fork =
        design("waist_drum").parts.iter().find(|part| part.name == "Fork <1>").unwrap().vertices.clone();
    let [x, y, z] = Aabb::of(fork).min.with_y(0.01).to_array();
    let corrections = format!(
        "format = 1\n[[part]]\nid = 'Fork <1>'\nbody = 'hinge'\n\
         [[body]]\nname = 'hinge'\nrole = 'flipper'\nrange = [-60, 0]\naxis = {{ point = [{x}, {y}, {z}], direction = [1, 0, 0] }}"
    );
    dir.write("robot.pitcrew.toml", &corrections);
    let design = Arc::new(load(&dir.path("robot.glb")));
    let ([rest, held], swings) = fired(&design);
    assert!(held.y - rest.y > 0.05 && swings.len() == 5, "{rest} to {held}");
    assert!(matches!(design.links[arm(&design)].mount, Mount::Arm(arm) if arm.is_flipper()));
}
