//! Each rule, and its words.

use super::*;

/// What a file says of the one piece that it refuses.
#[track_caller]
fn refused(set: &str) -> String {
    let Loaded { refused, .. } = load(&text(set), Catalogue::built_in()).unwrap();
    let [only] = &refused[..] else { panic!("{refused:?}") };
    only.message()
}

#[test]
fn with_nothing_under_the_aim_there_is_no_ghost() {
    let mut yard = Yard::floored("");
    let preview = yard.hold("crate").aim(toward([0.0, 1.0, 0.0], [0.0, 2.0, 1.0]));
    assert_eq!((preview.ghosts.len(), &preview.reasons[..]), (0, &[Reason::Nowhere][..]));
    assert!(yard.builder.confirm().is_empty());
}

#[test]
fn overlap_goes_by_what_is_solid() {
    let mut yard =
        Yard::of("", "piece = [{ id = 'table', at = [0, 0, 0] }, { id = 'barrel', at = [3, 0, 0] }]");
    let low = |x: f64, z: f64| toward([x, 0.3, z + 0.01], [x, 0.0, z]);
    yard.hold("crate").ghost(low(0.0, 0.0), Mode::Free);
    assert!(yard.refusal(low(0.45, 0.2)).starts_with("it overlaps the pit table by"));
    // The two boxes overlap here, but the barrel is round.
    yard.ghost(low(3.52, 0.52), Mode::Free);
    assert_eq!(yard.refusal(low(3.5, 0.0)), "it overlaps the barrel by 80.0 mm");
}

#[test]
fn walls_share_a_corner_but_do_not_cross() {
    let walls = |x: f64| {
        format!(
            "piece = [{{ id = 'wall', at = [0, 0, 0.95] }}, {{ id = 'wall', at = [{x}, 0, 0], turn = [0, 90, 0] }}]"
        )
    };
    assert_eq!(Yard::of("", &walls(0.95)).set().count(), 2);
    assert!(refused(&walls(0.5)).contains("it overlaps the wall"));
}

#[test]
fn the_aim_reaches_each_shelf_and_the_one_above_is_in_the_way() {
    let vase = "[[piece]]\nid = 'vase'\nname = 'Vase'\nform = 'barrel'\nsize = [0.1, 0.5, 0.1]";
    let (mut yard, aim) = (
        Yard::of(vase, "piece = [{ id = 'shelves', at = [0, 0, 0] }]"),
        toward([0.0, 1.3, 1.0], [0.0, 0.91, 0.0]),
    );
    assert!((0.9..0.92).contains(&yard.hold("toolbox").ghost(aim, Mode::Free).at().y));
    assert!(yard.hold("vase").refusal(aim).starts_with("it overlaps the shelves"));
}

#[test]
fn support_is_under_each_corner_taken_a_tenth_in() {
    let mut yard = Yard::floored("");
    yard.hold("crate").ghost(down(0.75, 0.0), Mode::Free);
    assert_eq!(yard.refusal(down(0.77, 0.0)), "it overhangs, with nothing under 2 of its corners");
    assert_eq!(yard.refusal(down(0.77, 0.77)), "it overhangs, with nothing under 3 of its corners");
    yard.builder.handling.height = 0.1;
    yard.ghost(down(0.0, 0.0), Mode::Free);
    yard.builder.raise(1);
    assert_eq!(yard.refusal(down(0.0, 0.0)), "nothing holds it up");
}

#[test]
fn a_piece_may_need_support_only_in_its_middle_or_none() {
    let piece = |id: &str| {
        format!("[[piece]]\nid = '{id}'\nname = 'A'\nform = 'block'\nsize = [1, 1, 1]\nsupport = '{id}'\n")
    };
    let mut yard = Yard::of(&(piece("middle") + &piece("none")), "piece = [{ id = 'post', at = [0, 0, 0] }]");
    yard.hold("middle").ghost(down(0.0, 0.0), Mode::Free);
    yard.builder.raise(50);
    assert_eq!(yard.refusal(down(0.0, 0.0)), "nothing holds it up");
    yard.hold("none").builder.raise(50);
    assert_near(yard.ghost(down(3.0, 0.0), Mode::Free).at(), [3.0, 1.0, 0.0]);
}

#[test]
fn a_piece_keeps_to_its_kinds_of_surface_and_of_host() {
    let mut yard = Yard::floored("{ id = 'wall', at = [0, 0.15, -0.95] }, { id = 'table', at = [4, 0, 0] }");
    let at_wall = toward([0.0, 1.2, 3.0], [0.0, 1.2, 0.0]);
    assert_eq!(yard.hold("crate").refusal(at_wall), "it goes on floors, and this is a wall");
    assert_eq!(yard.hold("skull_sign").refusal(down(0.0, 0.0)), "it goes on walls, and this is a floor");
    [at_wall, down(0.0, 0.0)].into_iter().for_each(|aim| _ = yard.hold("floodlight").ghost(aim, Mode::Free));
    assert_eq!(yard.hold("toolbox").refusal(down(0.0, 0.0)), "it goes only on a table or a shelf");
    yard.ghost(down(4.0, 0.0), Mode::Free);
}

#[test]
fn a_host_may_be_named_by_a_tag_or_be_the_ground() {
    let piece = |id: &str, more: &str| {
        format!("[[piece]]\nid = '{id}'\nname = 'A'\nform = 'block'\nsize = [1, 0.1, 1]\n{more}\n")
    };
    let pieces = piece("mat", "tags = ['soft']") + &piece("pad", "only_on = ['soft', 'ground']");
    let mut yard =
        Yard::of(&pieces, "piece = [{ id = 'mat', at = [0, 0, 0] }, { id = 'floor', at = [4, 0, 0] }]");
    [0.0, -4.0].into_iter().for_each(|x| _ = yard.hold("pad").ghost(down(x, 0.0), Mode::Free));
    assert_eq!(yard.refusal(down(4.0, 0.0)), "it goes only on a soft or a ground");
}

#[test]
fn a_file_is_held_to_what_no_preview_would_offer() {
    let one = |entry: &str| refused(&format!("piece = [{{ {entry} }}]"));
    assert_eq!(one("id = 'roof', at = [0, 0, 0]"), "`roof` cannot go at [0, 0, 0]: it must join a socket");
    assert!(one("id = 'crate', at = [0, -0.01, 0]").ends_with("it is 10.0 mm into the ground"));
    assert!(one("id = 'crate', at = [1e14, 0, 0]").ends_with("it is over 250 m from the middle of the set"));
    assert!(
        one("id = 'block', at = [0, 0.03, 0], turn = [5, 0, 0]")
            .ends_with("it is tilted 5°, and may be 0° at most")
    );
    let strict = "rules.off_grid = false\npiece = [{ id = 'floor', at = [0, 0, 0] }, { id = 'floor', at = [4.2, 0, 0] }]";
    assert!(refused(strict).ends_with("its edges are off the 0.5 m grid, and this set keeps to it"));
    let hung = "piece = [{ id = 'wall', at = [0, 0, 0] }, { id = 'roof', at = [0, 2.2, 1] }]";
    assert!(refused(hung).ends_with("it must join a socket; a socket would take it at [0, 2.2, 0.95]"));
}

#[test]
fn the_budget_and_each_limit_refuse_the_piece_that_passes_them_and_not_one_that_moves() {
    let bed = |more: &str| {
        format!("[[piece]]\nid = 'bed'\nname = 'Bed'\nform = 'block'\nsize = [1, 1, 1]\ncost = 7\n{more}")
    };
    let cases = [
        ("", "budget = 20", "it costs 7, and 6 is left of the budget"),
        ("most = 2", "", "the set may have only 2 of the bed"),
        ("", "most_of_piece.bed = 2", "the set may have only 2 of the bed"),
        ("", "most_of_category.prop = 2", "the set may have only 2 in the category `prop`"),
        ("most_per_owner = 2", "", "`ana` may have only 2 of the bed"),
        ("", "most_per_owner = 2", "`ana` may have only 2 pieces"),
    ];
    for (own, rules, words) in cases {
        let mut yard = Yard::of(&bed(own), &format!("[rules]\n{rules}"));
        yard.builder.owner = Some("ana".into());
        let [first, _] = [0.0, 2.0].map(|x| yard.build("bed", down(x, 0.0)));
        assert_eq!(yard.refusal(down(4.0, 0.0)), words);
        yard.builder.owner = Some("bo".into());
        assert_eq!(yard.aim(down(4.0, 0.0)).reasons.is_empty(), words.contains("ana"));

        yard.builder.lift(yard.authority.set(), first);
        yard.ghost(down(0.3, 0.0), Mode::Free);
        assert_eq!((yard.confirm(), yard.set().count()), (vec![first], 2));
    }
}

#[test]
fn a_callers_own_rule_holds_in_the_preview_and_in_a_file() {
    let rules = || {
        set_rules().with(|_, it: &Candidate| {
            (it.placement.at().x < 0.0).then_some(Reason::Other("that is the pit lane".into()))
        })
    };
    let mut yard = Yard { authority: Authority::new(Settings::default(), rules()), ..Yard::of("", "") };
    yard.hold("crate").ghost(down(1.0, 0.0), Mode::Free);
    assert_eq!(yard.refusal(down(-1.0, 0.0)), "that is the pit lane");
    let file = text("piece = [{ id = 'crate', at = [-1, 0, 0] }]");
    let loaded = SetFile::read(&file).unwrap().build(&file, &yard.catalogue, rules()).unwrap();
    assert_eq!(loaded.refused[0].reasons, yard.builder.preview().reasons);
}
