//! Saving, loading, and mistakes in TOML.

use glam::DVec3;
use pitcrew_base::TomlFile;
use pitcrew_kit::placement::Point;
use pitcrew_kit::{Adjustment, Assembler, Bot, Catalogue, Fitting, Seat, StickerPlacement};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{bare, load};

fn ids<T>(entries: &[T], id: fn(&T) -> &String) -> impl Strategy<Value = String> + use<T> {
    select(entries.iter().map(id).cloned().collect::<Vec<_>>())
}

fn vector(reach: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(prop_oneof![Just(0.0), -reach..reach]).prop_map(DVec3::from)
}

/// Star-shaped, and so often concave.
fn footprint() -> impl Strategy<Value = Vec<[f64; 2]>> {
    const SPOKES: [[f64; 2]; 8] = [
        [1.0, 0.0],
        [1.0, 1.0],
        [0.0, 1.0],
        [-1.0, 1.0],
        [-1.0, 0.0],
        [-1.0, -1.0],
        [0.0, -1.0],
        [1.0, -1.0],
    ];
    prop::array::uniform8(2..9).prop_map(|steps| {
        SPOKES
            .iter()
            .zip(steps)
            .map(|(spoke, steps)| spoke.map(|along| along * 0.05 * f64::from(steps)))
            .collect()
    })
}

prop_compose! {
    /// Whatever the assembler takes of some random parts, with a random finish.
    fn any_bot()(
        (name, description, sparring) in (any::<String>(), any::<String>(), any::<bool>()),
        (corners, height) in (footprint(), 0.05..0.3),
        paint in prop::option::of(ids(&Catalogue::built_in().paints, |paint| &paint.id)),
        stickers in prop::collection::vec((ids(&Catalogue::built_in().stickers, |sticker| &sticker.id), vector(0.3), -360.0..360.0, prop::option::of(0.1..3.0)), 0..5),
        parts in prop::collection::vec((ids(&Catalogue::built_in().parts, |part| &part.id), vector(0.3), vector(30.0)), 0..60),
    ) -> Bot {
        let mut bot = bare();
        (bot.name, bot.description, bot.sparring, bot.paint) = (name, description, sparring, paint);
        (bot.chassis.footprint, bot.chassis.height) = (corners.try_into().unwrap(), height);
        bot.stickers = stickers.into_iter().map(|(id, at, turn, scale)| StickerPlacement { id, at: Point(at), turn, scale }).collect();
        let mut assembler = Assembler::new(bot, Catalogue::built_in()).unwrap();
        for (number, (id, at, turn)) in parts.into_iter().enumerate() {
            let layout = assembler.layout().clone();
            let _ = assembler.floor(&id, [at.x, at.z], Adjustment { height: at.y.abs() / 10.0, turn });
            for (index, placed) in layout.parts.iter().enumerate().filter(|(_, placed)| !placed.part.sockets.is_empty()).take(3) {
                let seat = Seat::Socket { on: layout.name(index).into(), socket: placed.part.sockets[0].name.clone(), roll: turn.x };
                let _ = assembler.add(Fitting { id: id.clone(), name: Some(format!("\"{number}\" {index}")), seat });
            }
        }
        assembler.finish()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_saved_bot_loads_equal(bot in any_bot()) {
        prop_assert_eq!(load(&bot.to_toml()).unwrap().bot, bot);
    }
}

const BOT: &str = "format = 1
name = 'Test'
class = 'lightweight'
[chassis]
armour = 'steel'
height = 1
footprint = [[0, 0], [1, 0], [1, 1], [0, 1]]
[[part]]
id = 'battery_3s'
at = [0.5, 0.5]
";

const CATALOGUE: &str = "format = 1
[[part]]
id = 'brick'
name = 'Brick'
mass = 2
hit_points = 10
colour = '#aa3300'
collider.box = [0.1, 0.1, 0.2]
kind = 'ballast'
";

#[test]
fn a_byte_order_mark_crlf_and_whole_numbers_are_fine() {
    let windows = format!("\u{feff}{}", BOT.replace('\n', "\r\n").replace("= 1\r", "= 1.0\r"));
    assert_eq!(load(&windows).unwrap().bot, load(BOT).unwrap().bot);
}

#[test]
fn a_mistake_in_a_bot_has_its_line_and_cause() {
    let ring = "id = 'extender_short'\non = 'extender_long'\nsocket = 'tip'\n[[part]]\nid = 'extender_long'\non = 'extender_short'\nsocket = 'tip'";
    for (old, new, message) in [
        ("height", "heigth", "line 6: there is no key `heigth` here; did you mean `height`?"),
        ("'steel'", "'steal'", "line 5: there is no armour `steal`; did you mean `steel`?"),
        ("battery_3s", "batery_3s", "line 9: there is no part `batery_3s`; did you mean `battery_3s`?"),
        ("at = [", "att = [", "line 10: there is no key `att` here; did you mean `at`?"),
        ("height = 1", "height = nan", "line 6: `height`: nan is not a finite number"),
        ("height = 1", "height = 120", "line 6: `height`: 120 is not from 0.001 to 10"),
        ("[1, 1], [0, 1]", "[0, 1], [1, 1]", "line 7: `footprint`: it crosses itself"),
        ("[1, 1], [0, 1]", "[1, 1, 1], [0, 1]", "line 7: `footprint`: "),
        ("[0.5, 0.5]", "[0.5, 0, 0.5]", "line 10: `at`: it needs 2 numbers, and has 3"),
        ("at = [0.5, 0.5]", "on = 'x'", "line 8: a part needs either `at`, or both `on` and `socket`"),
        (
            "id = 'battery_3s'\nat = [0.5, 0.5]",
            ring,
            "line 10: the attachments form a loop: `extender_short` is on `extender_long` is on `extender_short`",
        ),
        (
            "format = 1",
            "format = 2\nwings = 2",
            "line 1: it is format 2, and this Pitcrew reads format 1; upgrade Pitcrew",
        ),
        ("format = 1", "", "it must begin with `format = 1`"),
    ] {
        let error = load(&BOT.replace(old, new)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("bot.toml: {message}")), "{error}");
    }
}

#[test]
fn a_mistake_in_a_catalogue_has_its_line_and_cause() {
    for (old, new, message) in [
        ("mass = 2", "mass = -2", "line 5: `mass`: -2 is not above zero"),
        ("mass = 2\n", "", "line 2: it needs a `mass`"),
        ("'ballast'", "'balast'", "line 9: `kind`: `balast` is not known; did you mean `ballast`?"),
        ("kind = 'ballast'", "kind.wheel = { grip = 1, bounce = 1 }", "line 9: "),
        ("kind = 'ballast'", "kind.wheel = { grip = 1 }", "line 8: a wheel's collider is a cylinder"),
        ("0.2]", "0.2]\ncollider.wedge = [1, 1, 1]", "line 8: it takes exactly one"),
        (
            "'ballast'",
            "'ballast'\nfits = ['axel']",
            "line 10: no part has a socket of type `axel`; did you mean `axle`?",
        ),
        ("'brick'", "'../brick'", "line 3: the id `../brick` must be"),
        ("'#aa3300'", "'red'", "line 7: `colour`: `red` is not a colour"),
    ] {
        let file = TomlFile::new("catalogue.toml", CATALOGUE.replace(old, new).as_bytes());
        let error = Catalogue::built_in().with(&file).unwrap_err().to_string();
        assert!(error.starts_with(&format!("catalogue.toml: {message}")), "{error}");
    }
}
