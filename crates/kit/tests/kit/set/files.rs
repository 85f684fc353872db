//! Sets as they are stored.

use glam::IVec2;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const COMMENTED: &str = "format = 1 # The first.
name = 'Shed'

piece = [
  # Listed from the top down.
  { id = 'roof', at = [0, 2.35, 0] },
  { id = 'wall', at = [0, 0.15, -0.95] },
  { id = 'floor', at = [0, 0, 0], repeat = [2, 2] },
  { id = 'crate', at = [9, 5, 9] },
]
";

#[test]
fn a_file_is_built_in_any_order_and_saved_with_its_comments_its_areas_and_what_was_refused() {
    let catalogue = Catalogue::built_in();
    let Loaded { authority, refused } = load(&TomlFile::new("", COMMENTED.as_bytes()), catalogue).unwrap();
    assert_eq!(
        (authority.set().count(), refused.len(), refused[0].entry, authority.steps()),
        (6, 1, 3, [false; 2])
    );
    assert_eq!(SetFile::write(authority.set(), &refused, COMMENTED, catalogue), COMMENTED);

    let mut yard = Yard { authority, ..Yard::of("", "") };
    yard.build("crate", down(2.0, 2.0));
    let saved = SetFile::write(yard.set(), &refused, COMMENTED, catalogue);
    assert_eq!(saved, COMMENTED.replace("},\n]", "},\n  { id = \"crate\", at = [2.0, 0.15, 2.0] },\n]"));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let cases = [
        ("piece = [\n{ id = 'flor', at = [0, 0, 0] }]", 3, "did you mean `floor`?"),
        ("piece = [{ id = 'floor', at = [0, 0, 0], look = 'reed' }]", 2, "there is no look `reed`"),
        ("piece = [{ id = 'floor', at = [0, 0] }]", 2, "it needs 3 numbers"),
        ("piece = [{ id = 'floor', at = [0, 0, 0], repeat = [9, 8] }]", 2, "72 pieces"),
        ("[rules]\nmost_of_piece = { crat = 1 }", 3, "did you mean `crate`?"),
        ("[rules]\nmost_of_category = { lights = 1 }", 3, "did you mean `light`?"),
        ("rules.grid = -1", 2, "is not 0, or from"),
    ];
    for (body, line, words) in cases {
        let error = load(&text(body), Catalogue::built_in()).err().unwrap();
        assert!(error.line == Some(line) && error.cause.contains(words), "{error}");
    }
    for (more, words) in [
        ("", "needs a `size`"),
        ("size = [1, 1, 1]\nonly_on = ['tabel']", "`table`"),
        ("size = [1, 1, 1]\nmodes = ['socket']", "nowhere"),
    ] {
        let error = Catalogue::built_in()
            .with(&text(&format!("[[piece]]\nid = 'a'\nname = 'A'\nform = 'block'\n{more}")));
        assert!(error.as_ref().unwrap_err().cause.contains(words), "{error:?}");
    }
}

/// A kind of edit, a choice among pieces or looks, two aims, and a way of holding.
type Edit = (u8, usize, [f64; 6], [i32; 4]);

fn make(
    yard: &mut Yard,
    (kind, choice, [x, z, eye_x, eye_z, far_x, far_z], [turn, tilt, raise, flags]): Edit,
) {
    let aim = toward([2.0 * eye_x, 0.5 + eye_x.abs() + eye_z.abs(), 2.0 * eye_z], [x, 0.3 * far_x.abs(), z]);
    let target = yard.set().pieces().nth(choice % yard.set().count().max(1)).map(|(id, _)| id);
    let look = yard.catalogue.looks().nth(choice % 20).map(Arc::new);
    let common = ["floor", "floor", "wall", "window", "foundation", "roof", "table", "crate"];
    match (kind, target) {
        (0..=4, _) => _ = yard.hold(common[choice % common.len()]),
        (5..=7, _) => {
            yard.builder.select(yard.catalogue.pieces[choice % yard.catalogue.pieces.len()].clone())
        }
        (8 | 9, Some(target)) => yard.builder.lift(yard.authority.set(), target),
        (10, Some(target)) => yard.builder.stamp(Blueprint::copy(yard.authority.set(), target).unwrap()),
        (11, Some(target)) => return drop(yard.ask(Change::Remove(target))),
        (12, Some(target)) => return drop(yard.ask(Change::Paint(target, look))),
        (13, _) => {
            let rules = HouseRules {
                budget: Some(40 * choice as u32),
                off_grid: flags % 2 == 0,
                support: 0.05 * f64::from(1 + tilt.abs()),
                ..HouseRules::default()
            };
            return drop(yard.ask(Change::Settle(Settings {
                name: format!("Set \"{choice}\""),
                rules,
                ..Settings::default()
            })));
        }
        _ => return drop(yard.ask(if flags % 2 == 0 { Change::Undo } else { Change::Redo })),
    }
    let builder = &mut yard.builder;
    (builder.look, builder.owner) = (look, (flags % 3 == 0).then(|| "ana".into()));
    (builder.handling.off_grid, builder.handling.aligns) = (flags % 5 == 0, flags % 2 == 0);
    builder.batch = [Batch::One, Batch::Row, Batch::Area][flags as usize % 3];
    builder.turn_by(17.3 * f64::from(turn));
    builder.tilt(IVec2::new(tilt, tilt / 2));
    builder.raise(raise.max(0));
    yard.aim(aim);
    if yard.builder.begin_batch() {
        yard.aim(down(far_x, far_z));
    }
    yard.builder.confirm().into_iter().for_each(|request| _ = yard.authority.submit(request));
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(10), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edits_are_saved_and_loaded_equal_and_are_all_undone(
        edits in prop::collection::vec((0..15_u8, 0..200_usize, [-4.0..4.0, -4.0..4.0, -4.0..4.0, -4.0..4.0, -4.0..4.0, -4.0..4.0], [-20..20, -2..3, -6..3, 0..30]), 20..80),
    ) {
        let (mut yard, mut saved) = (Yard::of("", ""), String::new());
        for chunk in edits.chunks(20) {
            chunk.iter().for_each(|&edit| make(&mut yard, edit));
            saved = SetFile::write(yard.set(), &[], &saved, &yard.catalogue);
            let Loaded { authority, refused } = load(&TomlFile::new("", saved.as_bytes()), &yard.catalogue).unwrap();
            prop_assert_eq!(Vec::from_iter(refused.iter().map(Refused::message)), [""; 0], "{}", saved);
            prop_assert!(authority.set() == yard.set() && authority.set().blocks() == yard.set().blocks());
        }
        let built = yard.set().clone();
        let undone = std::iter::from_fn(|| matches!(yard.ask(Change::Undo), Outcome::Applied(_)).then_some(())).count();
        prop_assert!(undone > 0 && *yard.set() == Set::default() && yard.set().cost() == 0);
        (0..undone).for_each(|_| _ = yard.ask(Change::Redo));
        prop_assert!(*yard.set() == built);
    }
}
