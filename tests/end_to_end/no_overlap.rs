//! `--no-overlap`, and what rapier makes of its seams.

use pitcrew::{FitError, FitOptions, Warning};
use pitcrew_geometry::Mesh;

use crate::checker::assert_apart;
use crate::dir::TestDir;
use crate::solids::{arc, block, cells, ell, moved, rod, tube, turned};
use crate::{askew, fit, fit_parts, try_fit_parts, within};

fn apart(tolerance: f64) -> FitOptions {
    let mut options = within(tolerance);
    options.no_overlap = true;
    options
}

/// A floor of 6 by 5 m, whose top is at zero. It has two pits, a notch, and a clear lane along z = 2.5.
fn floor() -> Mesh {
    let is_air = |x, z| matches!((x, z), (1, 1) | (3 | 4, 3) | (4, 0) | (0, 4));
    let [along, across] = [&[0.0, 0.8, 2.0, 3.1, 4.0, 5.2, 6.0][..], &[0.0, 1.0, 2.2, 2.8, 4.1, 5.0]];
    cells([along, &[-0.3, 0.0], across], |x, _, z| !is_air(x, z))
}

fn fork() -> Mesh {
    let across = [0.0, 0.01, 0.03, 0.04, 0.06, 0.07];
    cells([&across, &[0.0, 0.003], &[0.0, 0.015, 0.08]], |x, _, z| z == 0 || x % 2 == 0)
}

#[test]
fn an_ell_is_mitred_into_two_shapes() {
    assert_eq!(fit(&ell(1.0), &apart(0.01)).count(), 2);
}

#[test]
fn parts_that_pass_through_each_other_get_shapes_that_do_not() {
    let parts = [
        ("plate", block([-0.05, 0.01, -0.03], [0.05, 0.015, 0.03])),
        ("bolt", rod(0.004, 0.04, 24)),
        ("rib", block([-0.07, 0.005, 0.01], [0.07, 0.02, 0.02])),
    ];
    let overlapping = fit_parts(&parts, &within(0.001)).set;
    assert!(std::panic::catch_unwind(|| assert_apart(&overlapping, 1e-5)).is_err());
    assert!(fit_parts(&parts, &apart(0.001)).count() > 3);
}

#[test]
fn simplified_and_thickened_hulls_stay_inside_their_cuts() {
    let bowl = turned(&arc(1.0, 0.4, 6), 20);
    for mesh in [tube(1.0, 0.6, 0.5, 96), bowl] {
        let mut options = apart(0.06);
        options.max_vertices = 16;
        assert!(fit(&mesh.transformed(askew()), &options).count() > 3);
    }
}

#[test]
fn too_low_a_vertex_cap_is_refused() {
    let mut options = apart(0.01);
    options.max_vertices = 15;
    let refusal = try_fit_parts(&[("part", ell(1.0))], &options).err().unwrap();
    assert!(matches!(refusal, FitError::TooFewVerticesForNoOverlap { given: 15, .. }));
}

#[test]
fn a_part_with_its_own_tolerance_does_not_overlap_the_rest() {
    let dir = TestDir::new();
    dir.put("model.obj", &[("bracket", ell(0.05)), ("pin", moved(&rod(0.01, 0.1, 24), [0.02, -0.02, 0.02]))]);
    dir.write("model.pitcrew.toml", "format = 1\nunits = 'm'\n[[part]]\nid = 'pin'\ntolerance = '0.5mm'");
    let (progress, warnings) = Default::default();
    let robot = pitcrew::read_robot(dir.path("model.obj"), &Default::default(), &warnings).unwrap();
    let set = pitcrew::fit_hitboxes(&robot, &apart(0.005), &progress, &warnings).unwrap();
    assert_apart(&set, 1e-5);
    assert!(set.fit.error <= 0.0005, "{}", set.fit.error);
}

#[test]
fn the_command_gives_the_same_bytes_at_any_thread_count() {
    let dir = TestDir::new();
    dir.put("floor.obj", &[("floor", floor().transformed(askew()))]);
    let [one, three] = [1, 3].map(|threads| {
        let run =
            dir.run(&format!("hitbox floor.obj --units m --no-overlap --format json --threads {threads}"));
        assert!(run.status == 0 && !run.stderr.contains("seam"), "{}", run.stderr);
        dir.files("hitboxes")
    });
    assert_eq!(one, three);
}

#[test]
fn seams_that_stay_unmatched_are_counted() {
    let count = |mesh: &Mesh, tolerance| {
        let mut options = apart(tolerance);
        options.max_vertices = 16;
        fit(mesh, &options).warnings.iter().find_map(|warning| match warning {
            Warning::UnmatchedSeams { count, .. } => Some(*count),
            _ => None,
        })
    };
    // A round boss's foot has more corners than a hull may, and its flat side is flush with the plate's.
    let [boss, _] = pitcrew_cad::slice(&rod(1.0, 1.0, 64), glam::DVec3::ZERO, glam::DVec3::X);
    let plate = block([-3.0, -0.3, -3.0], [0.0, 0.0, 3.0]);
    assert!(count(&crate::solids::joined([plate, boss]), 0.02).is_some());
    assert_eq!(count(&fork(), 0.0005), None);
}

#[test]
fn it_warns_as_merging_does_when_it_is_too_fine_to_fill_insides() {
    let fitted = fit(&ell(1.0), &apart(0.002));
    assert!(fitted.warnings.iter().any(|warning| matches!(warning, Warning::NotFilled { .. })));
}

#[cfg(feature = "rapier-0-36")]
mod in_rapier {
    use pitcrew::HitboxSet;
    use rapier3d::prelude::*;

    use super::*;
    use crate::checker::holds;

    fn collider(set: &HitboxSet) -> Collider {
        pitcrew::rapier_0_36::compound(&set.bodies[0]).unwrap().build()
    }

    /// The faces that lie against another shape, and how many of them rapier still takes for surface.
    fn buried_faces(set: &HitboxSet, step: f32) -> (usize, usize) {
        let collider = collider(set);
        let compound = collider.shape().as_compound().unwrap();
        let (mut buried, mut mistaken) = (0, 0);
        for (index, (_, shape)) in (0..).zip(compound.shapes()) {
            let hull = shape.as_convex_polyhedron().unwrap();
            for face in hull.faces() {
                let corners = &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..];
                let corners = corners[..face.num_vertices_or_edges as usize].iter();
                let middle = corners.map(|&corner| hull.points()[corner as usize]).sum::<Vector>()
                    / face.num_vertices_or_edges as f32;
                let beyond = (middle + face.normal * step).to_array().map(f64::from).into();
                if set.shapes().any(|shape| holds(shape, beyond, 0.0)) {
                    let surface = &compound.part_normal_constraints(index).unwrap().boundary_faces;
                    buried += 1;
                    mistaken += usize::from(surface.iter().any(|cone| cone.face.dot(face.normal) > 0.9999));
                }
            }
        }
        (buried, mistaken)
    }

    #[test]
    fn every_face_between_two_shapes_is_internal() {
        for (mesh, size) in [(floor(), 7.0), (fork(), 0.1), (tube(1.0, 0.7, 0.2, 24), 2.8)] {
            for mesh in [mesh.transformed(askew()), mesh] {
                let (buried, mistaken) =
                    buried_faces(&fit(&mesh, &apart(0.005 * size)).set, 1e-4 * size as f32);
                assert!(buried >= 6 && mistaken == 0, "{mistaken} of {buried} in a model of {size} m");
            }
        }
    }

    /// The greatest change in a puck's course, in metres a second, as it slides along the floor's lane with no friction.
    fn worst_jolt(mut ground: Collider) -> f32 {
        let (mut world, start) = (PhysicsWorld::new(), 3.0 * Vector::X);

        ground.set_friction(0.0);
        world.insert(RigidBodyBuilder::fixed(), ground);
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(0.2, 0.098, 2.5)).linvel(start);
        let (puck, _) = world.insert(body, ColliderBuilder::cuboid(0.1, 0.1, 0.1).friction(0.0));
        let jolt = |_| {
            world.step();
            (world.bodies[puck].linvel() - start).with_y(0.0).length()
        };
        (0..110).map(jolt).fold(0.0, f32::max)
    }

    #[test]
    fn a_puck_slides_across_a_floor_without_catching() {
        let set = fit(&floor(), &apart(0.02)).set;
        let shapes = Vec::from_iter(set.shapes().map(pitcrew::Shape::convex));
        let unmatched =
            pitcrew::rapier_0_36::compound_of(&shapes, rapier3d::parry::shape::CompoundFlags::empty())
                .unwrap()
                .build();
        let [smooth, with_edges] = [collider(&set), unmatched].map(worst_jolt);
        assert!(smooth < 0.01 && with_edges > 0.1, "{smooth} and {with_edges} m/s");
    }
}
