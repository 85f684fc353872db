//! Models of several parts: absorbing, repeats, merging and the shared hull budget.

use glam::{DAffine3, DVec3};
use pitcrew::{FitError, FitOptions, HitboxSet, Length, Progress, ReadOptions, Warnings};
use pitcrew_geometry::Mesh;

use crate::checker::{assert_promise, is_clear};
use crate::solids::{block, cells, ell, hollow_box, moved, rod, tube};
use crate::{askew, fit, fit_parts, options, read, try_fit_parts, within};

fn shapes_of(set: &HitboxSet, part: &str) -> usize {
    set.shapes().filter(|shape| shape.parts.iter().any(|id| id == part)).count()
}

/// Six separate plates round the cube from 0.01 to 0.09, `gap` short of meeting.
fn plates(gap: f64) -> Vec<(&'static str, Mesh)> {
    let plate = |side: usize| {
        let (mut min, mut max) = ([0.01 + gap; 3], [0.09 - gap; 3]);
        (0..side / 2).for_each(|axis| (min[axis], max[axis]) = (0.0, 0.1));
        (min[side / 2], max[side / 2]) = [(0.0, 0.01), (0.09, 0.1)][side % 2];
        ("plate", block(min, max))
    };
    (0..6).map(plate).collect()
}

#[test]
fn a_sunk_bolt_and_a_boxed_battery_are_absorbed_but_a_proud_bolt_is_not() {
    let parts = [
        ("battery", block([0.03; 3], [0.06; 3])),
        ("case", hollow_box(0.1, 0.01)),
        ("sunk", moved(&rod(0.001, 0.008, 12), [0.05, 0.092, 0.05])),
        ("proud", moved(&rod(0.001, 0.008, 12), [0.02, 0.0925, 0.05])),
    ];
    let body = &fit_parts(&parts, &FitOptions::default()).set.bodies[0];
    assert_eq!(body.parts, ["battery", "case", "sunk", "proud"]);
    assert_eq!(body.absorbed, ["battery", "sunk"]);
    assert_eq!(body.shapes.iter().map(|shape| shape.parts.join("+")).collect::<Vec<_>>(), ["case", "proud"]);
}

#[test]
fn a_pin_across_two_parts_is_absorbed_unless_it_bridges_a_gap() {
    for (gap, absorbed) in [(0.0, 1), (1e-4, 0)] {
        let halves =
            [("low", block([0.0; 3], [0.1, 0.05, 0.1])), ("high", block([0.0, 0.05 + gap, 0.0], [0.1; 3]))];
        let pin = ("pin", moved(&rod(0.005, 0.04, 12), [0.05, 0.03, 0.05]));
        assert_eq!(
            fit_parts(&[&halves[..], &[pin]].concat(), &FitOptions::default()).set.bodies[0].absorbed.len(),
            absorbed
        );
    }
}

#[test]
fn a_part_whose_surface_alone_is_covered_keeps_its_shape() {
    let wall = |side: usize| {
        let (mut min, mut max) = ([-1.0; 3], [1.0; 3]);
        (min[side / 2], max[side / 2]) = [(-1.0, -0.1), (0.1, 1.0)][side % 2];
        ("wall", block(min, max))
    };
    let parts: Vec<_> = (0..6).map(wall).chain([("core", block([-0.2; 3], [0.2; 3]))]).collect();
    assert_eq!(shapes_of(&fit_parts(&parts, &FitOptions::default()).set, "core"), 1);
}

#[test]
fn merging_spans_parts_and_fills_what_they_wall_in() {
    for gap in [0.0, 0.0002] {
        // The arm keeps the whole from being one box, so the cuts pass by the sealed air.
        let mut parts = plates(gap);
        parts.extend([
            ("battery", block([0.03; 3], [0.05; 3])),
            ("arm", block([0.1, 0.0, 0.0], [0.2, 0.03, 0.1])),
        ]);
        assert_eq!(fit_parts(&parts, &FitOptions::default()).count(), 8);

        let merged = fit_parts(&parts, &options(|options| options.merge = true));
        assert_eq!(merged.count(), 2);
        assert!(merged.set.model().part_ids().all(|id| shapes_of(&merged.set, id) > 0));
    }
}

#[test]
fn merging_leaves_an_open_box_open() {
    let mut parts = plates(0.0);
    parts.remove(3);
    let merged = fit_parts(&parts, &options(|options| options.merge = true));
    assert!(is_clear(&merged.set, DVec3::new(0.05, 0.2, 0.05), DVec3::splat(0.05), 0.035));
}

/// avianphysics/avian#471 and CadQuery/cadquery#935.
#[test]
fn copies_and_mirror_images_share_one_fit() {
    let fork = cells([&[0.0, 0.01, 0.05, 0.06], &[0.0, 0.01, 0.04], &[0.0, 0.02, 0.1]], |x, y, z| {
        z == 0 || (x, y) == (0, 0)
    });
    let mirror = DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0));
    let placings = [DAffine3::from_translation(DVec3::X * 0.01), mirror, askew(), askew() * mirror];
    let part = |(index, &world_from_part)| pitcrew_cad::ModelPart {
        id: format!("fork{index}"),
        mesh: 0,
        world_from_part,
        ..Default::default()
    };
    let model = pitcrew::Model::new(
        "forks".into(),
        placings.iter().enumerate().map(part).collect(),
        vec![fork.clone()],
        glam::DMat3::IDENTITY,
    );

    let set =
        pitcrew::fit_hitboxes(&model.into(), &within(0.001), &Progress::default(), &Warnings::default())
            .unwrap();
    let metal: Vec<_> = placings
        .iter()
        .flat_map(|&placing| fork.transformed(placing).iter_triangles().collect::<Vec<_>>())
        .collect();
    assert_promise(&metal, &set, &within(0.001));
    assert!(set.model().part_ids().all(|id| shapes_of(&set, id) == 2));
    assert!((set.bodies[0].volume / fork.volume() - 4.0).abs() < 1e-9);
}

#[test]
fn turned_copies_need_one_shape_each_even_with_eight_corners() {
    let part = |index: usize| pitcrew_cad::ModelPart {
        id: format!("rod{index}"),
        mesh: 0,
        world_from_part: (0..index).fold(askew(), |placing, _| askew() * placing),
        ..Default::default()
    };
    let model = pitcrew::Model::new(
        "rods".into(),
        (0..3).map(part).collect(),
        vec![rod(0.1, 0.1, 24)],
        glam::DMat3::IDENTITY,
    );
    let capped = options(|options| (options.max_hulls, options.max_vertices) = (Some(3), 8));
    let set =
        pitcrew::fit_hitboxes(&model.into(), &capped, &Progress::default(), &Warnings::default()).unwrap();
    assert!(set.shapes().map(|shape| shape.hull.points.len() <= 8).eq([true; 3]));
}

#[test]
fn merging_says_when_it_is_too_fine_to_fill() {
    let fine = options(|options| (options.merge, options.tolerance) = (true, Some(Length::Metres(0.0005))));
    let warnings = fit_parts(&plates(0.0), &fine).warnings;
    assert!(warnings.iter().any(|warning| matches!(warning, pitcrew::Warning::NotFilled { .. })));
}

#[test]
fn the_budget_goes_where_the_error_is_worst() {
    let parts = [("small", ell(0.01)), ("large", moved(&ell(0.1), [0.1, 0.0, 0.0]))];
    let shares = |cap| {
        let set = fit_parts(&parts, &options(|options| options.max_hulls = Some(cap))).set;
        (shapes_of(&set, "small"), shapes_of(&set, "large"))
    };
    assert_eq!([2, 3, 4, 50].map(shares), [(1, 1), (1, 2), (2, 2), (2, 2)]);
}

#[test]
fn more_hulls_fit_closer() {
    let ring = tube(0.1, 0.08, 0.02, 48);
    let errors =
        [1, 4, 8, 16].map(|cap| fit(&ring, &options(|options| options.max_hulls = Some(cap))).set.fit.error);
    assert!(errors.windows(2).all(|pair| pair[1] < pair[0] / 2.0), "{errors:?}");
}

#[test]
fn a_cap_wins_over_the_tolerance_and_says_so() {
    let capped = |cap| {
        options(|options| (options.max_hulls, options.tolerance) = (Some(cap), Some(Length::Metres(0.001))))
    };
    assert!(!fit(&ell(0.1), &capped(1)).set.fit.is_within_tolerance);
    assert!(fit(&ell(0.1), &capped(2)).set.fit.is_within_tolerance);
}

#[test]
fn a_cap_under_the_number_of_parts_is_met_by_merging() {
    let set = fit_parts(&plates(0.0), &options(|options| options.max_hulls = Some(2))).set;
    assert!(set.shapes().count() <= 2 && set.shapes().any(|shape| shape.parts.len() > 1));
}

#[test]
fn limits_that_cannot_be_met_are_refused() {
    let refusal = |change: fn(&mut FitOptions)| try_fit_parts(&plates(0.0), &options(change)).err().unwrap();

    assert!(matches!(
        refusal(|options| (options.max_hulls, options.merge) = (Some(0), true)),
        FitError::TooFewHulls { least: 1, .. }
    ));
    assert!(matches!(refusal(|options| options.max_vertices = 7), FitError::TooFewVertices { .. }));
    assert!(matches!(
        refusal(|options| options.tolerance = Some(Length::Metres(1e-9))),
        FitError::ToleranceTooFine { .. }
    ));
    assert!(matches!(
        refusal(|options| options.tolerance = Some(Length::Metres(f64::NAN))),
        FitError::ToleranceTooFine { .. }
    ));
}

#[test]
fn cancelled_work_stops() {
    let (robot, progress) = (read(&[("part", ell(0.1))], &Warnings::default()).unwrap(), Progress::default());
    progress.cancel();
    assert_eq!(
        pitcrew::fit_hitboxes(&robot, &FitOptions::default(), &progress, &Warnings::default()).err(),
        Some(FitError::Cancelled)
    );
}

#[test]
fn every_sample_robot_keeps_the_promise() {
    for (robot, merge) in [
        ("waist_drum", false),
        ("waist_drum", true),
        ("garage_built", false),
        ("twin_ring", true),
        ("offset_disc", false),
        ("undercutter", true),
    ] {
        let warnings = Warnings::default();
        let read = pitcrew::read_robot(format!("assets/cad/{robot}.glb"), &ReadOptions::default(), &warnings)
            .unwrap();
        let options = options(|options| options.merge = merge);
        let set = pitcrew::fit_hitboxes(&read, &options, &Progress::default(), &warnings).unwrap();
        let model = read.model();
        let metal = crate::solids::joined(model.parts().iter().map(|part| model.placed_mesh(part)));
        assert_promise(&metal.iter_triangles().collect::<Vec<_>>(), &set, &options);
        assert_eq!(warnings.to_vec(), [], "{robot}");
    }
}
