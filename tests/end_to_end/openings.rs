//! Holes that are to be filled, and air that is to be kept clear.

use glam::DVec3;
use pitcrew::{FitOptions, HitboxSet, Length};
use pitcrew_geometry::Mesh;

use crate::checker::{assert_promise, is_clear};
use crate::dir::TestDir;
use crate::solids::{cells, hollow_box, moved, tube, turned};
use crate::{askew, options, within};

/// The parts, in metres, with these corrections.
fn dir(parts: &[(&str, Mesh)], corrections: &str) -> TestDir {
    let dir = TestDir::new();
    dir.put("model.obj", parts);
    dir.write("model.pitcrew.toml", format!("format = 1\nunits = 'm'\nup = 'y'\n{corrections}"));
    dir
}

fn fit(parts: &[(&str, Mesh)], corrections: &str, options: &FitOptions) -> HitboxSet {
    let (dir, (progress, warnings)) = (dir(parts, corrections), Default::default());
    let robot = pitcrew::read_robot(dir.path("model.obj"), &Default::default(), &warnings).unwrap();
    pitcrew::fit_hitboxes(&robot, options, &progress, &warnings).unwrap()
}

fn filling(width: f64) -> FitOptions {
    let mut options = within(0.0005);
    (options.max_vertices, options.fill_holes) = (64, Some(Length::Metres(width)));
    options
}

fn is_open_down(set: &HitboxSet, [x, z]: [f64; 2], radius: f64) -> bool {
    is_clear(set, DVec3::new(x, -0.01, z), DVec3::new(x, 0.03, z), radius)
}

/// A plate with a square hole of 4 mm at x = 12 mm, a slot of 4 by 40 mm at 32, and a notch in its edge at 52.
fn plate() -> Mesh {
    let across = [0.0, 0.01, 0.014, 0.03, 0.034, 0.05, 0.054, 0.1];
    let is_air = |x, z| matches!((x, z), (1, 2) | (3, 1 | 2) | (5, 0));
    cells([&across, &[0.0, 0.005], &[0.0, 0.004, 0.04, 0.044, 0.06]], |x, _, z| !is_air(x, z))
}

const BORE: &str =
    "[[keep_out]]\ncylinder = { centre = [0, 0.01, 0], axis = [0, 1, 0], radius = '2.9mm', length = '3cm' }";

#[test]
fn a_small_hole_is_filled_and_listed_but_a_slot_and_a_notch_are_not() {
    let parts = [("plate", plate())];
    let [open, filled] = [within(0.0005), filling(0.006)].map(|options| fit(&parts, "", &options));
    let clear = |set| [[0.012, 0.042], [0.032, 0.02], [0.052, 0.002]].map(|at| is_open_down(set, at, 0.001));
    assert_eq!([clear(&open), clear(&filled)], [[true; 3], [false, true, true]]);
    assert!(filled.shapes().count() < open.shapes().count() && filled.fit.error <= 0.0005);
    assert_eq!(filled.bodies[0].mass, open.bodies[0].mass);

    let [hole] = &filled.filled_holes[..] else { panic!("{:?}", filled.filled_holes) };
    assert_eq!(
        (hole.part.as_str(), hole.centre, hole.axis),
        ("plate", [0.012, 0.0025, 0.042], [0.0, 1.0, 0.0])
    );
}

#[test]
fn a_bore_is_filled_by_its_width_whether_or_not_it_goes_through_and_however_it_lies() {
    let blind = [[0.0, 0.0], [0.02, 0.0], [0.02, 0.02], [0.003, 0.02], [0.003, 0.006], [0.0, 0.004]];
    for part in [tube(0.02, 0.003, 0.02, 48), tube(0.02, 0.003, 0.001, 48), turned(&blind, 48)] {
        let parts = [("hub", part.transformed(askew()))];
        assert!(fit(&parts, "", &filling(0.0059)).filled_holes.is_empty());
        let set = fit(&parts, "", &filling(0.0061));
        assert_eq!((set.filled_holes.len(), set.shapes().count()), (1, 1));
    }
}

#[test]
fn the_command_lists_the_holes_of_every_copy_but_those_kept_clear() {
    let hub = tube(0.02, 0.003, 0.02, 48);
    let other = moved(&tube(0.02, 0.002, 0.02, 48), [0.05, 0.0, 0.0]);
    let dir = dir(&[("kept", hub), ("left", moved(&other, [0.05, 0.0, 0.0])), ("right", other)], BORE);
    let run = dir.run("hitbox model.obj --fill-holes 8mm --format json");
    assert!(run.status == 0 && run.stdout.contains("1 of 4.00 mm in left"), "{}{}", run.stdout, run.stderr);
    let holes = dir.json("hitboxes/model.hitbox.json")["filled_holes"].clone();
    assert_eq!([&holes[0]["part"], &holes[1]["part"]], ["left", "right"]);
}

#[test]
fn no_shape_enters_a_keep_out_volume_at_any_tolerance() {
    let slot = "[[keep_out]]\nbox = { min = [0.03, -1, 0.004], max = [0.034, 1, 0.044] }";
    let cases =
        [(tube(0.02, 0.003, 0.02, 48), BORE, [0.0, 0.0], 0.0028), (plate(), slot, [0.032, 0.02], 0.0019)];
    for (part, corrections, place, radius) in cases {
        let (metal, parts) = (Vec::from_iter(part.iter_triangles()), [("part", part)]);
        let merged = options(|options| (options.merge, options.tolerance) = (true, "50%".parse().ok()));
        assert!(!is_open_down(&fit(&parts, "", &merged), place, radius));
        let mut capped = within(0.001);
        capped.max_hulls = Some(16);
        for options in [within(0.004), merged, capped] {
            let set = fit(&parts, corrections, &options);
            assert_promise(&metal, &set, &options);
            assert!(
                is_open_down(&set, place, radius) && set.shapes().count() <= 16,
                "{}",
                set.shapes().count()
            );
        }
    }
}

#[test]
fn sealed_air_with_a_keep_out_volume_in_it_is_not_filled() {
    let tub = cells([&[0.0, 0.01, 0.09, 0.1], &[0.0, 0.01, 0.09], &[0.0, 0.01, 0.09, 0.1]], |x, y, z| {
        [x, y, z] != [1; 3]
    });
    let parts = [("tub", tub), ("lid", crate::solids::block([0.0, 0.09, 0.0], [0.1; 3]))];
    let (merged, middle) = (options(|options| options.merge = true), DVec3::splat(0.05));
    let is_hollow = |corrections| is_clear(&fit(&parts, corrections, &merged), middle, middle + 0.001, 0.005);
    assert!(
        !is_hollow("")
            && is_hollow("[[keep_out]]\nbox = { min = [0.04, 0.04, 0.04], max = [0.06, 0.06, 0.06] }")
    );
}

#[test]
fn a_keep_out_volume_that_cannot_be_kept_is_named() {
    for (volume, cause) in [
        ("box = { min = [0.005, 0.02, 0.02], max = [0.05, 0.03, 0.03] }", "`case` reaches into it"),
        ("box = { min = [20, 20, 20], max = [30, 30, 30] }", "misses the model"),
        ("box = { min = [0.02, 0.1, 0.02], max = [0.05, 0.1, 0.03] }", "too thin"),
        ("ball = { radius = '1mm' }", "cylinder"),
    ] {
        let run = dir(&[("case", hollow_box(0.1, 0.01))], &format!("[[keep_out]]\n{volume}"))
            .run("hitbox model.obj");
        assert!(
            run.status == 2 && run.stderr.contains(cause) && run.stderr.contains("line"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_slot_that_is_narrower_than_the_tolerance_stays_open_below_the_depth_of_a_crevice() {
    let slotted =
        cells([&[0.0, 0.02, 0.021, 0.041], &[0.0, 0.02], &[0.0, 0.01, 0.05]], |x, _, z| x != 1 || z == 0);
    let dir = dir(&[("block", slotted)], "tolerance = '2mm'");
    let shapes = |flags: &str| {
        dir.run(&format!("hitbox model.obj --format json --json {flags}")).document()["models"][0]["shapes"]
            .clone()
    };
    assert_eq!(
        [shapes("--merge"), shapes("--crevice 11mm"), shapes("--crevice 2mm --max-hulls 1")],
        [1, 1, 1]
    );
    assert_ne!(shapes("--crevice 2mm"), 1);
    let set = pitcrew_colliders::Hitboxes::from_json(&dir.text("hitboxes/model.hitbox.json")).unwrap();
    assert!(!set.shapes().any(|shape| crate::checker::holds(shape, DVec3::new(0.0205, 0.01, 0.03), -0.0021)));
}
