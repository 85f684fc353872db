//! Choosing a spot, and adjusting it.

use glam::IVec2;

use super::*;

const WALL: &str = "{ id = 'wall', at = [0, 0.15, -0.95] }";

#[test]
fn a_socket_within_reach_wins_then_the_grid_and_a_near_miss_gets_a_hint() {
    let mut yard = Yard::of("", "piece = [{ id = 'floor', at = [0.1, 0, 0.2] }]");
    assert_near(yard.hold("floor").ghost(down(1.1 + 0.72, 0.2), Mode::Socket).at(), [2.1, 0.0, 0.2]);
    assert_eq!(yard.builder.preview().hint(), None);

    let preview = yard.aim(down(1.1 + 0.78, 0.2));
    assert_eq!((preview.mode, preview.hint().is_some()), (Some(Mode::Grid), true));
    assert_near(preview.missed.unwrap(), [1.1, 0.0, 0.2]);
    assert_near(yard.ghost(down(5.2, 0.4), Mode::Grid).at(), [5.0, 0.0, 0.5]);
    assert_eq!(yard.builder.preview().hint(), None);
}

#[test]
fn a_socket_well_behind_the_surface_is_not_caught() {
    let mut yard = Yard::floored("{ id = 'table', at = [0, 0.15, 0.55] }");
    let preview = yard.hold("low_wall").aim(down(0.0, 0.9));
    assert_eq!((preview.mode, preview.hint().is_some()), (Some(Mode::Grid), true));
}

#[test]
fn a_taken_socket_is_closed_until_what_took_it_goes() {
    let mut yard = Yard::floored("{ id = 'floor', at = [2, 0, 0] }");
    let (first, second) = (yard.find("floor"), yard.set().pieces().last().unwrap().0);
    let open = |yard: &Yard| yard.set().open_sockets(first, None).count();
    assert_eq!((open(&yard), yard.set().open_sockets(first, Some(second)).count()), (11, 12));
    assert_ne!(yard.hold("floor").aim(down(1.0, 0.0)).mode, Some(Mode::Socket));
    yard.ask(Change::Remove(second));
    assert_eq!((open(&yard), yard.aim(down(1.0, 0.0)).mode), (12, Some(Mode::Socket)));
}

#[test]
fn on_the_grid_an_edge_is_on_a_line_and_turns_are_quarters() {
    let mut yard = Yard::of("", "");
    assert_near(yard.hold("wall").ghost(down(0.2, 0.93), Mode::Grid).at(), [0.0, 0.0, 0.95]);
    assert_near(yard.ghost(down(0.3, 1.07), Mode::Grid).at(), [0.5, 0.0, 1.05]);
    yard.builder.turn(yard.authority.set(), 1, true);
    assert_near(yard.ghost(down(0.0, 0.0), Mode::Grid).turn(), [0.0, 90.0, 0.0]);
    assert_near(yard.hold("hoarding").ghost(down(0.21, 0.09), Mode::Grid).at(), [0.2, 0.0, 0.09]);
}

#[test]
fn off_the_grid_a_piece_is_free_unless_the_set_forbids_it() {
    for (rules, mode, x) in [("", Mode::Free, 0.2), ("off_grid = false", Mode::Grid, 0.0)] {
        let mut yard = Yard::of("", &format!("[rules]\n{rules}"));
        yard.builder.handling.off_grid = true;
        assert_near(yard.hold("floor").ghost(down(0.2, 0.0), mode).at(), [x, 0.0, 0.0]);
    }
    assert_near(
        Yard::of("", "rules.grid = 0").hold("floor").ghost(down(0.2, 0.0), Mode::Free).at(),
        [0.2, 0.0, 0.0],
    );
}

#[test]
fn walls_stand_flush_on_a_floor_meet_at_its_corners_and_carry_a_roof_over_it() {
    let mut yard = Yard::floored("");
    for [x, z] in [[0.0, 1.0], [1.0, 0.0], [0.0, -1.0], [-1.0, 0.0]] {
        let wall = yard.build("wall", toward([0.0, 0.5, 0.0], [0.9 * x, DECK, 0.9 * z]));
        assert_near(yard.set().get(wall).unwrap().at(), [0.95 * x, DECK, 0.95 * z]);
    }
    assert_near(yard.hold("roof").ghost(down(0.0, 0.8), Mode::Socket).at(), [0.0, DECK + 2.2, 0.0]);
}

#[test]
fn either_socket_may_list_the_other_and_the_turn_picks_among_the_rolls() {
    let pieces = |host: &str, plug: &str| {
        let piece = |id: &str, y: f64, more: &str| {
            let socket = format!(
                "name = 'a', type = '{id}', position = [0.1, {y}, 0], direction = [0, {y}, 0], {more}"
            );
            format!(
                "[[piece]]\nid = '{id}'\nname = '{id}'\nform = 'block'\nsize = [1, 1, 1]\nsockets = [{{ {socket} }}]\n"
            )
        };
        piece("host", 0.5, &format!("roll_step = 120, takes = [{host}]"))
            + &piece("plug", -0.5, &format!("takes = [{plug}]"))
    };
    for (host, plug, mode) in
        [("'plug'", "", Mode::Socket), ("", "'host'", Mode::Socket), ("", "", Mode::Grid)]
    {
        let mut yard = Yard::of(&pieces(host, plug), "piece = [{ id = 'host', at = [0, 0, 0] }]");
        assert_near(yard.hold("plug").ghost(down(0.0, 0.0), mode).at(), [0.0, 1.0, 0.0]);
        yard.builder.turn_by(100.0);
        let rolled = yard.ghost(down(0.0, 0.0), mode);
        assert_near(rolled.turn(), [0.0, if mode == Mode::Socket { 120.0 } else { 90.0 }, 0.0]);
        // The join is centred, so the piece swings about its socket.
        assert!(
            mode != Mode::Socket
                || rolled.sockets().all(|it| it.position().distance([0.1, 1.0, 0.0].into()) < 1e-4)
        );
    }
}

#[test]
fn turns_are_in_steps_or_fine_or_free_and_each_piece_keeps_its_own() {
    let own = "[[piece]]\nid = 'hex'\nname = 'Hex'\nform = 'block'\nsize = [1, 1, 1]\nturn_step = 60";
    let mut yard = Yard::of(own, "");
    let turned = |yard: &mut Yard, steps, is_fine| {
        yard.builder.turn(yard.authority.set(), steps, is_fine);
        yard.ghost(down(0.0, 0.0), Mode::Free).turn().y
    };
    assert_eq!((turned(yard.hold("table"), 1, false), turned(&mut yard, 2, true)), (45.0, 55.0));
    yard.builder.turn_by(1.25);
    assert_eq!((turned(&mut yard, 0, false), turned(yard.hold("hex"), 1, false)), (56.25, 60.0));
    yard.builder.turns_finely = true;
    assert_eq!(turned(yard.hold("table"), -1, false), 51.25);
}

#[test]
fn a_random_turn_is_within_its_range_and_changes_with_each_piece() {
    let mut yard = Yard::of("", "piece = [{ id = 'table', at = [0, 0, 0], repeat = [6, 1] }]");
    yard.hold("toolbox");
    let place = |table: i32| {
        let turn = yard.ghost(down(1.6 * f64::from(table), 0.0), Mode::Free).turn().y;
        yard.confirm();
        turn
    };
    let turns: Vec<f64> = (0..6).map(place).collect();
    assert!(
        turns.iter().all(|turn| turn.abs() <= 20.0) && turns.array_windows().all(|[a, b]| a != b),
        "{turns:?}"
    );
}

#[test]
fn on_a_wall_a_piece_faces_out_and_spins_unless_it_is_told_not_to() {
    let (mut yard, aim) = (Yard::floored(WALL), toward([0.2, 1.0, 3.0], [0.2, 1.0, 0.0]));
    for (id, spin) in [("skull_sign", 45.0), ("wall_shelf", 0.0)] {
        yard.hold(id).builder.turn(&Set::default(), 1, false);
        let ghost = yard.ghost(aim, Mode::Free);
        assert_near(ghost.turn(), [0.0, 0.0, spin]);
        assert_near(ghost.pose().position, [0.2, 1.0, -0.9 + ghost.piece().size.z / 2.0]);
    }
    let behind = yard.hold("hazard_sign").ghost(toward([0.0, 1.0, -3.0], [0.0, 1.0, 0.0]), Mode::Free);
    assert_near(behind.pose().rotation * DVec3::Z, [0.0, 0.0, -1.0]);
}

#[test]
fn a_piece_hangs_from_a_ceiling() {
    let mut yard = Yard::floored(&format!("{WALL}, {{ id = 'roof', at = [0, 2.35, 0] }}"));
    let light = yard.hold("downlight").ghost(toward([0.0, 1.0, 0.0], [0.3, 2.35, 0.0]), Mode::Free);
    assert_near(light.at(), [0.3, 2.31, 0.0]);
}

#[test]
fn tilt_stops_at_the_limit_and_a_piece_can_lie_along_a_slope() {
    let mut yard = Yard::of("", "piece = [{ id = 'ramp', at = [5, 0, 0] }]");
    yard.hold("floodlight").builder.tilt(IVec2::new(9, 0));
    assert_near(yard.ghost(down(0.0, 0.0), Mode::Free).turn(), [30.0, 0.0, 0.0]);
    yard.hold("barrel").builder.tilt(IVec2::ONE);
    assert_near(yard.ghost(down(0.0, 0.0), Mode::Free).pose().rotation * DVec3::Y, [0.0, 1.0, 0.0]);

    assert_eq!(
        yard.hold("crate").refusal(down(5.0, 0.0)),
        "it overhangs, with nothing under 2 of its corners"
    );
    yard.builder.handling.aligns = true;
    let lying = yard.ghost(down(5.0, 0.0), Mode::Free);
    assert_near(lying.pose().rotation * DVec3::Y, DVec3::new(0.0, 1.5, 0.35).normalize().into());
    assert_near(lying.at(), [5.0, 0.175, 0.0]);
}

#[test]
fn height_nudge_and_the_position_step_move_a_free_piece() {
    let (mut yard, aim) = (Yard::of("", ""), toward([5.13, 3.0, 0.26], [0.13, 0.0, 0.26]));
    yard.hold("crate").builder.handling.step = 0.1;
    assert_near(yard.ghost(aim, Mode::Free).at(), [0.1, 0.0, 0.3]);
    yard.builder.raise(3);
    // The eye looks along -x, so its right is -z.
    yard.builder.nudge(IVec2::new(2, 40));
    assert_near(yard.ghost(aim, Mode::Free).at(), [0.1 - 0.5, 0.06, 0.3 - 0.1]);
}

#[test]
fn surfaces_are_told_apart_at_45_degrees() {
    let facing =
        |degrees: f64| Facing::of(DVec3::new(degrees.to_radians().sin(), degrees.to_radians().cos(), 0.0));
    assert_eq!(
        [44.0, 46.0, 134.0, 136.0].map(facing),
        [Facing::Floor, Facing::Wall, Facing::Wall, Facing::Ceiling]
    );
}

#[test]
fn a_refresh_allocates_nothing_among_900_foundations() {
    let mut yard = Yard::of("", "rules = { budget = 54100, most_of_category = { prop = 0 } }");
    for place in 0..900 {
        let at = DVec3::new(f64::from(place % 30), 0.0, f64::from(place / 30)) * 4.5;
        yard.ask(Change::Place(Placement::new(yard.piece("foundation"), at, DVec3::ZERO)));
    }
    assert_eq!(yard.set().pieces().flat_map(|(id, _)| yard.set().open_sockets(id, None)).count(), 7200);
    (yard.builder.look, yard.builder.owner) = (yard.catalogue.look("red").ok(), Some("blue team".into()));
    let (mut modes, mut reasons) = (Vec::with_capacity(4000), 0);
    for (id, batch) in
        [("foundation", Batch::One), ("wall", Batch::One), ("crate", Batch::One), ("floor", Batch::Area)]
    {
        yard.hold(id).builder.batch = batch;
        yard.aim(down(45.0, 45.0));
        yard.builder.begin_batch();
        let counted = allocation_counter::measure(|| {
            for step in (0..1000).map(f64::from) {
                let preview =
                    yard.aim(toward([40.0, 9.0, 30.0], [40.0 + 0.05 * step, 0.0, 44.0 + 0.013 * step]));
                modes.extend(preview.mode);
                reasons += preview.reasons.len();
            }
        });
        assert_eq!(counted.count_total, 0, "{id}");
    }
    assert!(reasons > 1000 && [Mode::Socket, Mode::Grid, Mode::Free].iter().all(|mode| modes.contains(mode)));
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(vec![1]))).count_total, 1);
}
