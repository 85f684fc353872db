//! The promise, on random solids and random settings. `PROPTEST_RNG_SEED` picks others, and
//! `PROPTEST_CASES` runs more.

use glam::{DAffine3, DQuat, DVec3};
use pitcrew::{FitOptions, Length};
use pitcrew_geometry::Mesh;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::solids::{block, cells, convex, joined, tube, turned};
use crate::{fit, fit_parts, options};

fn point() -> impl Strategy<Value = DVec3> {
    proptest::array::uniform3(-1.0..1.0).prop_map(DVec3::from)
}

/// Half are left square to the axes, where faces line up with the model's box.
fn placing() -> impl Strategy<Value = DAffine3> {
    (point(), point(), any::<bool>()).prop_map(|(turn, shift, is_square)| {
        DAffine3::from_rotation_translation(
            DQuat::from_scaled_axis(if is_square { DVec3::ZERO } else { 3.0 * turn }),
            shift,
        )
    })
}

/// Cells of an uneven grid: pockets, tunnels, voids, and edges that four faces share.
fn milled() -> impl Strategy<Value = Mesh> {
    (proptest::array::uniform3(vec(0.02..0.8, 3)), vec(proptest::bool::weighted(0.65), 27)).prop_map(
        |(steps, filled)| {
            let lines =
                steps.map(|steps| (0..=3).map(|count| steps[..count].iter().sum()).collect::<Vec<f64>>());
            cells([&lines[0], &lines[1], &lines[2]], |x, y, z| x + y + z == 0 || filled[9 * x + 3 * y + z])
        },
    )
}

fn lathed() -> impl Strategy<Value = Mesh> {
    (vec(0.3..1.0, 2..6), prop_oneof![Just(0.0), 0.05..0.25], 5..24_u32).prop_map(|(radii, bore, sides)| {
        let top = 0.3 * (radii.len() - 1) as f64;
        let outside = radii.iter().enumerate().map(|(step, &radius)| [radius, 0.3 * step as f64]);
        turned(
            &[[bore, 0.0]].into_iter().chain(outside).chain([[bore, top], [bore, 0.0]]).collect::<Vec<_>>(),
            sides,
        )
    })
}

fn solid() -> impl Strategy<Value = Mesh> {
    let plate =
        (1e-5..0.02, 0.1..2.0).prop_map(|(thickness, length)| block([0.0; 3], [length, thickness, 1.0]));
    let ring = (0.3..0.95, 0.01..1.0).prop_map(|(bore, height)| tube(1.0, bore, height, 20));
    let pebble = vec(point(), 8..60).prop_map(|points| convex(&points));
    (prop_oneof![3 => milled(), 2 => lathed(), 1 => plate, 1 => ring, 1 => pebble], placing())
        .prop_map(|(mesh, placing)| mesh.transformed(placing))
}

fn settings() -> impl Strategy<Value = FitOptions> {
    (0.7..5.0, prop_oneof![Just(32), 8..64_usize], any::<bool>()).prop_map(
        |(percent, max_vertices, merge)| {
            options(|options| {
                options.tolerance = Some(Length::PercentOfDiagonal(percent));
                (options.max_vertices, options.merge) = (max_vertices, merge);
            })
        },
    )
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn one_solid_keeps_the_promise(mesh in solid(), settings in settings()) {
        fit(&mesh, &settings);
    }

    #[test]
    fn overlapping_parts_keep_the_promise(meshes in vec(solid(), 2..5), settings in settings()) {
        // The first part has two shells, which may cross.
        let first = joined(meshes[..2].iter().cloned());
        let parts: Vec<_> = [first].into_iter().chain(meshes[2..].iter().cloned()).map(|mesh| ("part", mesh)).collect();
        fit_parts(&parts, &settings);
    }

    #[test]
    fn shapes_that_may_not_overlap_do_not(meshes in vec(solid(), 1..3), mut settings in settings()) {
        (settings.no_overlap, settings.max_vertices) = (true, settings.max_vertices.max(16));
        fit_parts(&Vec::from_iter(meshes.into_iter().map(|mesh| ("part", mesh))), &settings);
    }

    #[test]
    fn a_hull_cap_always_holds(mesh in solid(), mut settings in settings(), cap in 1..12_usize, alone: bool) {
        (settings.max_hulls, settings.merge) = (Some(cap), true);
        settings.tolerance = settings.tolerance.filter(|_| !alone);
        fit(&mesh, &settings);
    }
}
