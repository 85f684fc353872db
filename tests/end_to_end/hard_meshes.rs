//! Single parts. Many rebuild public bug reports against other tools, and name them.

use glam::{DAffine3, DMat3, DVec3};
use pitcrew::{FitOptions, Primitive, Warning, Warnings};
use pitcrew_geometry::Mesh;

use crate::checker::{holds, is_clear};
use crate::solids::{arc, block, cells, convex, ell, hollow_box, joined, moved, quad, rod, tube, turned};
use crate::{Fitted, askew, fit, options, read, within};

fn fit_default(mesh: &Mesh) -> Fitted {
    fit(mesh, &FitOptions::default())
}

fn has_sheet_warning(fitted: &Fitted) -> bool {
    fitted.warnings.iter().any(|warning| matches!(warning, Warning::Sheets { .. }))
}

fn assert_one_hull_on_own_corners(mesh: &Mesh, slack: f64) {
    let fitted = fit_default(mesh);
    assert_eq!(fitted.count(), 1);
    let points = &fitted.set.bodies[0].shapes[0].hull.points;
    assert_eq!(points.len(), mesh.positions.len());
    assert!(points.iter().all(|&point| mesh.positions.iter().any(|own| own.distance(point.into()) < slack)));
}

/// v-hacd#147 and mujoco#3260.
#[test]
fn a_flat_quad_is_one_thickened_shape_and_a_warning() {
    let window =
        quad([[-0.579, 0.245, 0.075], [-0.068, 0.245, 0.075], [-0.068, 0.77, 0.233], [-0.579, 0.77, 0.233]]);
    let floor = quad([[-5.0, -5.0, 0.0], [5.0, -5.0, 0.0], [5.0, 5.0, 0.0], [-5.0, 5.0, 0.0]]);
    for mesh in [window, floor] {
        let fitted = fit_default(&mesh);
        assert_eq!(fitted.count(), 1);
        assert!(has_sheet_warning(&fitted));
    }
}

/// mujoco#759.
#[test]
fn a_sliver_beside_a_box_is_thickened_and_kept() {
    let sliver = Mesh {
        positions: vec![DVec3::X * 2.0, DVec3::X * 3.0, DVec3::new(2.5, 1e-7, 0.0)],
        triangles: vec![[0, 1, 2]],
    };
    assert_eq!(fit_default(&joined([block([0.0; 3], [1.0; 3]), sliver])).count(), 2);
}

/// Unity-Technologies/VHACD#14.
#[test]
fn a_paper_thin_plate_of_many_triangles_keeps_its_thickness() {
    let lines: Vec<f64> = (0..=110).map(|i| 0.1 * f64::from(i) / 110.0).collect();
    let plate = cells([&lines, &[0.0, 1e-4], &lines], |_, _, _| true);
    assert!(plate.triangles.len() > 45_000);
    let Some(Primitive::Box { half_extents, .. }) = fit_default(&plate).set.bodies[0].shapes[0].primitive
    else {
        panic!()
    };
    assert_eq!(half_extents, [0.05, 5e-5, 0.05]);
}

/// godot#29971 and v-hacd#29.
#[test]
fn a_convex_part_comes_back_exactly() {
    let golden = f64::midpoint(1.0, 5_f64.sqrt());
    let signs = block([-1.0; 3], [1.0; 3]).positions;
    let rectangles =
        [[0.0, 1.0 / golden, golden], [1.0 / golden, golden, 0.0], [golden, 0.0, 1.0 / golden], [1.0; 3]];
    let dodecahedron = convex(
        &rectangles
            .iter()
            .flat_map(|&size| signs.iter().map(move |sign| sign * DVec3::from(size)))
            .collect::<Vec<_>>(),
    );
    assert_eq!(dodecahedron.positions.len(), 20);
    for mesh in [block([0.0; 3], [3.0, 0.2, 1.0]), dodecahedron] {
        assert_one_hull_on_own_corners(&mesh, 1e-7);
        assert_one_hull_on_own_corners(&mesh.transformed(askew()), 1e-7);
    }
}

/// v-hacd#71.
#[test]
fn holes_wider_than_the_tolerance_stay_open() {
    let plate =
        cells([&[0.0, 0.02, 0.04, 0.06, 0.08, 0.1], &[0.0, 0.005], &[0.0, 0.015, 0.035, 0.05]], |x, _, z| {
            x % 2 == 0 || z != 1
        });
    let fitted = fit_default(&plate);
    assert!(fitted.count() <= 5, "{} hulls", fitted.count());
    for x in [0.03, 0.07] {
        assert!(is_clear(&fitted.set, DVec3::new(x, -0.02, 0.025), DVec3::new(x, 0.02, 0.025), 0.008));
    }
}

/// CoACD#22.
#[test]
fn a_room_keeps_its_door_and_window() {
    let lines: [&[f64]; 3] =
        [&[0.0, 0.1, 0.6, 1.5, 2.3, 3.3, 3.9, 4.0], &[0.0, 0.1, 1.0, 2.0, 2.5], &[0.0, 0.1, 3.9, 4.0]];
    let room = cells(lines, |x, y, z| {
        let is_opening = z == 0 && matches!((x, y), (2, 1 | 2) | (4, 2));
        !is_opening && (y == 0 || x == 0 || x == 6 || z != 1)
    });
    let fitted = fit_default(&room);
    assert!(fitted.count() <= 10, "{} hulls", fitted.count());
    for (x, y) in [(1.05, 1.0), (2.8, 1.5)] {
        assert!(is_clear(&fitted.set, DVec3::new(x, y, -1.0), DVec3::new(x, y, 2.0), 0.35));
    }
}

/// CoACD#53.
#[test]
fn a_ball_passes_through_a_tube() {
    let fitted = fit(&tube(0.1, 0.06, 0.2, 64), &within(0.005));
    assert!(fitted.count() <= 8, "{} hulls", fitted.count());
    assert!(is_clear(&fitted.set, DVec3::NEG_Y, DVec3::Y, 0.04));
}

#[test]
fn a_ring_has_as_few_sectors_as_its_bore_allows() {
    // A bore of 60 mm radius, to 1 mm, needs pi / acos(1 - 1 / 60) = 17.2 of them.
    assert_eq!(fit(&tube(0.07, 0.06, 0.02, 180).transformed(askew()), &within(0.001)).count(), 18);
}

/// CoACD#100 and ncollide#191.
#[test]
fn an_ell_is_two_hulls_wherever_it_is() {
    assert_eq!(ell(1.0).positions.len(), 16);
    let turned_and_moved =
        DAffine3::from_mat3_translation(DMat3::from_rotation_y(30_f64.to_radians()), DVec3::X);
    for mesh in [ell(1.0), ell(0.03).transformed(turned_and_moved), ell(0.03).transformed(askew())] {
        let fitted = fit_default(&mesh);
        assert_eq!(fitted.kinds(), ["hull"; 2]);
        assert_eq!(fitted.set.fit.error, 0.0);
    }
}

/// CoACD#71.
#[test]
fn two_distant_patches_can_share_one_hull() {
    let patch = quad([[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]]);
    let capped = options(|options| (options.max_hulls, options.merge) = (Some(1), true));
    let fitted = fit(&joined([moved(&patch, [0.0, 0.0, 8.0]), patch]), &capped);
    assert_eq!(fitted.count(), 1);
    assert!((fitted.set.fit.error - 4.0).abs() < 0.05, "{}", fitted.set.fit.error);
}

/// parry#49.
#[test]
fn any_scale_gives_the_same_shapes_or_a_clear_error() {
    for scale in [1e-6, 1e-3, 1e3, 1e6] {
        assert_eq!(fit_default(&ell(scale)).count(), 2, "at scale {scale}");
    }
    let speck = convex(&[DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z])
        .transformed(DAffine3::from_scale(DVec3::splat(1e-23)));
    assert!(read(&[("speck", speck)], &Warnings::default()).unwrap_err().to_string().contains("too small"));
}

/// earthtojake/text-to-cad#371.
#[test]
fn junk_triangles_at_a_rim_are_counted_and_change_nothing() {
    let clean =
        cells([&[0.0, 0.0183, 0.0217, 0.04], &[0.0, 0.0024], &[0.0, 0.0083, 0.0117, 0.02]], |x, _, z| {
            (x, z) != (1, 1)
        });
    let rim = [[0.0183, 0.0, 0.0083], [0.02, 0.0, 0.0083], [0.0217, 0.0, 0.0083]];
    let junk =
        Mesh { positions: rim.map(DVec3::from).to_vec(), triangles: vec![[0, 1, 2], [0, 1, 2], [0, 0, 2]] };
    let fitted = fit_default(&joined([clean.clone(), junk]));
    assert!(fitted.warnings.contains(&Warning::DroppedTriangles { count: 3 }), "{:?}", fitted.warnings);
    assert_eq!(fitted.set.bodies, fit_default(&clean).set.bodies);
}

#[test]
fn boxes_and_cylinders_are_found_at_any_angle() {
    let slab = fit_default(&block([0.0; 3], [0.3, 0.02, 0.1]).transformed(askew()));
    assert_eq!(slab.kinds(), ["box"]);

    // In the crook of a larger part, so that the model's own box leaves room for the hull form.
    let frame = moved(&ell(1.0), [-1.1, -1.7, 0.2]);
    for (radius, height) in [(0.05, 0.01), (0.01, 0.3)] {
        let parts = [("rod", rod(radius, height, 40).transformed(askew())), ("frame", frame.clone())];
        let fitted = crate::fit_parts(&parts, &within(0.002));
        let Some(Primitive::Cylinder { axis, radius: found, half_height, .. }) =
            fitted.set.bodies[0].shapes[0].primitive
        else {
            panic!("{:?}", fitted.kinds());
        };
        assert!(DVec3::from(axis).cross(askew().transform_vector3(DVec3::Y)).length() < 1e-5);
        assert!((found - radius).abs() < 1e-6 && (2.0 * half_height - height).abs() < 1e-6);
    }
}

#[test]
fn a_cylinder_is_refused_where_its_hull_form_would_break_the_promise() {
    let fitted = fit(&rod(0.1, 0.02, 96), &within(0.0005));
    assert!(fitted.count() > 1 && fitted.kinds().iter().all(|&kind| kind == "hull"));
}

#[test]
fn the_vertex_cap_holds_on_a_ball() {
    let ball = turned(&arc(1.0, 1.0, 16), 32).transformed(askew());
    for max_vertices in [8, 9, 20, 64] {
        let capped = |change: fn(&mut FitOptions)| {
            options(|options| {
                options.max_vertices = max_vertices;
                change(options);
            })
        };
        assert!(
            fit(&ball, &capped(|options| options.tolerance = Some("3%".parse().unwrap())))
                .set
                .fit
                .is_within_tolerance
        );
        assert_eq!(fit(&ball, &capped(|options| options.max_hulls = Some(1))).count(), 1);
    }
}

#[test]
fn inside_out_and_mixed_facings_fit_like_clean_ones() {
    let mut inside_out = ell(0.1);
    inside_out.flip_all();
    assert_eq!(fit_default(&inside_out).count(), 2);

    // The checker would read the stray faces as holes, so it is shown the clean mesh.
    let mut mixed = ell(0.1);
    (0..mixed.triangles.len()).step_by(3).for_each(|triangle| mixed.flip(triangle));
    let robot = read(&[("part", mixed)], &Warnings::default()).unwrap();
    let set =
        pitcrew::fit_hitboxes(&robot, &FitOptions::default(), &Default::default(), &Warnings::default())
            .unwrap();
    crate::checker::assert_promise(
        &ell(0.1).iter_triangles().collect::<Vec<_>>(),
        &set,
        &FitOptions::default(),
    );
    assert_eq!(set.shapes().count(), 2);
}

#[test]
fn a_mesh_with_cracks_is_a_solid() {
    let shrunk = ell(0.1)
        .iter_triangles()
        .map(|corners| {
            let centre = corners.iter().sum::<DVec3>() / 3.0;
            Mesh {
                positions: corners.map(|corner| corner.lerp(centre, 0.003)).to_vec(),
                triangles: vec![[0, 1, 2]],
            }
        })
        .collect::<Vec<_>>();
    let fitted = fit_default(&joined(shrunk));
    assert_eq!((fitted.set.model().part_ids().len(), fitted.count()), (1, 2));
    assert!(!has_sheet_warning(&fitted));
}

/// A thick tube round a deep bore: its bottom, outside, top and bore, each meshed alone and a hair out of place.
fn torn_tube() -> [Mesh; 4] {
    let profile = [[0.01, 0.0], [0.08, 0.0], [0.08, 0.2], [0.01, 0.2], [0.01, 0.0]];
    [0, 1, 2, 3].map(|face| {
        moved(&turned(&profile[face..face + 2], 24), [3e-5 * face as f64, 0.0, 2e-5 * face as f64])
    })
}

#[test]
fn a_deep_bore_that_was_meshed_apart_stays_open() {
    let fitted = fit(&joined(torn_tube()), &within(0.003));
    assert!(!has_sheet_warning(&fitted));
    assert!(is_clear(&fitted.set, DVec3::Y * -0.1, DVec3::Y * 0.3, 0.005));
    let whole = tube(0.08, 0.01, 0.2, 24).volume();
    assert!((fitted.set.bodies[0].volume / whole - 1.0).abs() < 0.01);
}

#[test]
fn a_blind_bore_stays_open_when_the_face_that_it_was_drilled_in_is_lost() {
    let shaft = turned(&[[0.0, 0.0], [0.01, 0.0], [0.01, 0.3]], 24);
    let bore = turned(&[[0.004, 0.3], [0.004, 0.15], [0.0, 0.15]], 24);
    let fitted = fit(&joined([shaft, bore]), &within(0.001));
    assert!(!has_sheet_warning(&fitted));
    assert!(is_clear(&fitted.set, DVec3::Y * 0.16, DVec3::Y * 0.31, 0.002));
}

#[test]
fn a_torn_mesh_with_a_face_turned_over_fits_much_as_a_sound_one() {
    let (sound, mut faces) = (joined(torn_tube()), torn_tube());
    faces[2].flip_all();
    let options = within(0.003);
    let robot = read(&[("part", joined(faces))], &Warnings::default()).unwrap();
    let set = pitcrew::fit_hitboxes(&robot, &options, &Default::default(), &Warnings::default()).unwrap();
    crate::checker::assert_promise(&sound.iter_triangles().collect::<Vec<_>>(), &set, &options);
    assert!(set.shapes().count() <= 2 * fit(&sound, &options).count());
}

#[test]
fn a_thin_wall_with_holes_in_both_sides_needs_few_hulls() {
    let mut ring = turned(
        &[[0.09, 0.0], [0.1, 0.0], [0.1, 0.03], [0.1, 0.06], [0.09, 0.06], [0.09, 0.03], [0.09, 0.0]],
        48,
    );
    let sound = fit_default(&ring).count();
    ring.triangles = (0..).zip(&ring.triangles).filter(|(i, _)| i % 61 != 7).map(|(_, kept)| *kept).collect();
    let fitted = fit_default(&ring);
    assert!(!has_sheet_warning(&fitted));
    assert!(fitted.count() <= 2 * sound, "{} for {sound}", fitted.count());
}

#[test]
fn a_solid_with_a_small_face_missing_is_still_filled() {
    let lines = [0.0, 0.049, 0.051, 0.1, 0.2];
    let mut holed = cells([&lines, &[0.0, 0.1, 0.2], &lines[..4]], |x, y, _| x < 3 || y < 1);
    let hole =
        (0..holed.triangles.len()).find(|&triangle| holed.area_vector(triangle).length() < 3e-6).unwrap();
    holed.triangles.remove(hole);
    assert_eq!(fit_default(&holed).count(), 2);
}

#[test]
fn a_ball_with_a_hole_is_covered_under_the_hole() {
    let ball = turned(&arc(0.1, 0.96, 24), 32).transformed(askew());
    let fitted = fit(&ball, &within(0.002));
    let offsets =
        (0..9 * 9 * 9).map(|i| DVec3::new(f64::from(i % 9), f64::from(i / 9 % 9), f64::from(i / 81)));
    for offset in offsets.map(|offset| (offset - 4.0) * 0.023).filter(|offset| offset.length() < 0.095) {
        let point = askew().transform_point3(offset);
        assert!(fitted.set.shapes().any(|shape| holds(shape, point, 1e-5)), "{offset} is not covered");
    }
}

#[test]
fn a_panel_nearby_does_not_make_a_holed_solid_a_sheet() {
    let panel = quad([[-0.3, -0.3, 0.11], [0.3, -0.3, 0.11], [0.3, 0.3, 0.11], [-0.3, 0.3, 0.11]]);
    let parts =
        [("both", joined([turned(&arc(0.1, 0.97, 12), 16), panel])), ("other", block([0.4; 3], [0.5; 3]))];
    let volume = crate::fit_parts(&parts, &FitOptions::default()).set.bodies[0].volume;
    assert!((0.0048..0.0052).contains(&volume), "{volume}");
}

#[test]
fn an_inside_out_body_adds_to_its_parts_volume() {
    let mut inside_out = block([2.0, 0.0, 0.0], [2.5, 1.0, 1.0]);
    inside_out.flip_all();
    let parts =
        [("both", joined([block([0.0; 3], [1.0; 3]), inside_out])), ("other", block([3.0; 3], [4.0; 3]))];
    assert!((crate::fit_parts(&parts, &FitOptions::default()).set.bodies[0].volume - 2.5).abs() < 1e-12);
}

#[test]
fn a_bowl_and_a_cup_of_single_faces_stay_open() {
    let bowl = turned(&arc(1.0, 0.5, 8), 24);
    let cup = turned(&[[0.0, -4.0], [1.0, -4.0], [1.0, 0.0]], 24);
    for (mesh, floor) in [(bowl, -1.0), (cup, -4.0)] {
        let fitted = fit(&mesh, &within(0.08));
        assert!(has_sheet_warning(&fitted));
        assert!(is_clear(&fitted.set, DVec3::Y, DVec3::Y * (floor + 0.6), 0.45));
    }
}

#[test]
fn shells_that_cross_or_share_an_edge_are_covered() {
    let crossing =
        joined([block([-3.0, -1.0, -1.0], [3.0, 1.0, 1.0]), block([-1.0, -3.0, -0.9], [1.0, 3.0, 0.9])]);
    let edge_to_edge = cells([&[0.0, 1.0, 2.0], &[0.0, 1.0, 2.0], &[0.0, 1.0]], |x, y, _| x == y);
    for mesh in [crossing, edge_to_edge] {
        // A second part keeps the first from being split into its solids.
        let fitted =
            crate::fit_parts(&[("both", mesh), ("other", block([4.0; 3], [5.0; 3]))], &FitOptions::default());
        assert!(fitted.set.shapes().filter(|shape| shape.parts == ["both"]).count() <= 3);
    }
}

#[test]
fn one_surface_that_passes_through_itself_is_covered() {
    let figure_of_eight = [
        [0.5, 0.0],
        [2.0, 0.0],
        [2.0, 1.5],
        [1.0, 1.5],
        [1.0, 0.5],
        [1.6, 0.5],
        [1.6, 1.0],
        [0.5, 1.0],
        [0.5, 0.0],
    ];
    let fitted = fit(&turned(&figure_of_eight, 16), &within(0.12));
    assert!(is_clear(&fitted.set, DVec3::NEG_Y, DVec3::Y * 3.0, 0.3));
}

#[test]
fn a_sealed_void_is_filled_and_is_not_counted_as_metal() {
    let fitted = fit_default(&hollow_box(0.1, 0.01));
    assert_eq!((fitted.set.model().part_ids().len(), fitted.kinds()), (1, vec!["box"]));
    assert!(holds(&fitted.set.bodies[0].shapes[0], DVec3::splat(0.05), 0.0));
    assert!((fitted.set.bodies[0].volume - (1e-3 - 0.08_f64.powi(3))).abs() < 1e-12);
}

/// It needs enough hulls for pairs of them to be dissolved.
#[test]
fn a_sieve_gets_the_same_shapes_at_any_thread_count() {
    let lines = Vec::from_iter((0..=11).map(|line| f64::from(line) + 0.3 * f64::from(line * line % 3)));
    let sieve = crate::solids::cells([&lines, &[0.0, 0.5], &lines], |x, _, z| (x + 2 * z) % 5 != 0);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fit(&sieve, &within(0.15)))
    });
    assert!(one.count() > 20, "{}", one.count());
    assert_eq!(one.set.bodies, three.set.bodies);
}
