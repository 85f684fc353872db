//! `--probe`, and a budget that is never refused.

use glam::DVec3;
use pitcrew::{HitboxSet, Length, RigOptions};
use pitcrew_convex_decomp::advanced::Solid;
use pitcrew_geometry::Mesh;

use crate::checker::{holds, is_clear};
use crate::dir::TestDir;
use crate::rig::workshop::Build;
use crate::solids::cells;

const TOLERANCE: f64 = 0.001;
const PROBE: f64 = 0.012;

/// Six teeth of 4 mm that are 5 mm apart, then a gap of 20 mm and a seventh.
fn comb() -> Mesh {
    let across = [0, 4, 9, 13, 18, 22, 27, 31, 36, 40, 45, 49, 69, 73].map(|mm| f64::from(mm) / 1000.0);
    cells([&across, &[0.0, 0.02], &[0.0, 0.005, 0.05]], |x, _, z| z == 0 || x % 2 == 0)
}

/// A box of 80 mm with thin walls, and a hole of 5 mm in its lid.
fn vented_box() -> Mesh {
    let lines = [0.0, 0.002, 0.038, 0.043, 0.078, 0.08];
    cells([&lines; 3], |x, y, z| [x, y, z].iter().any(|at| at % 4 == 0) && (x, y, z) != (2, 4, 2))
}

fn fit(mesh: &Mesh, probe: Option<f64>) -> HitboxSet {
    let mut options = crate::within(TOLERANCE);
    options.probe = probe.map(Length::Metres);
    let robot = crate::read(&[("part", mesh.clone())], &Default::default()).unwrap();
    pitcrew::fit_hitboxes(&robot, &options, &Default::default(), &Default::default()).unwrap()
}

/// The furthest that the probe is from the model when it first touches a shape, of many that come straight at it.
fn widest_gap(set: &HitboxSet, radius: f64) -> f64 {
    let model = Solid::new((0..set.model().parts().len()).map(|part| set.model().mesh_of(part))).unwrap();
    let shapes = Solid::new(set.shapes().map(|shape| shape.hull.to_mesh())).unwrap();
    let aims = shapes.surface_points(3000).into_iter().enumerate();
    let gap = |(index, (aim, normal)): (usize, (DVec3, DVec3))| {
        let askew = DVec3::from([1.0, 2.3, 3.7].map(|rate| (rate * index as f64).sin()));
        let heading = (askew - normal).normalize();
        let mut centre = aim - heading * 2.0 * model.bounds().diagonal();
        (0..200).find_map(|_| {
            let room = shapes.distance(centre) - radius;
            centre += heading * room;
            (room < 1e-6).then(|| model.distance(centre) - radius)
        })
    };
    aims.filter_map(gap).fold(0.0, f64::max)
}

#[track_caller]
fn assert_covers(set: &HitboxSet) {
    let model = Solid::new((0..set.model().parts().len()).map(|part| set.model().mesh_of(part))).unwrap();
    let inside = model.surface_points(2000).into_iter().map(|(point, _)| point);
    for point in inside.chain(model.mesh().positions.iter().copied()) {
        assert!(set.shapes().any(|shape| holds(shape, point, 1e-5)), "{point} is not covered");
    }
}

#[test]
fn a_probe_fills_the_gaps_that_it_cannot_enter_and_no_other() {
    let [plain, probed] = [None, Some(PROBE)].map(|probe| fit(&comb(), probe));
    assert_eq!([plain.shapes().count(), probed.shapes().count()], [8, 3]);
    let down =
        |x: f64, radius| is_clear(&probed, DVec3::new(x, -0.02, 0.03), DVec3::new(x, 0.04, 0.03), radius);
    assert!(down(0.059, PROBE / 2.0) && !down(0.0065, 0.0));
    assert_covers(&probed);
    let gap = widest_gap(&probed, PROBE / 2.0);
    assert!(gap > 0.0004 && gap <= probed.fit.error * 1.01 && probed.fit.error <= TOLERANCE, "{gap}");
}

#[test]
fn room_behind_a_narrow_opening_is_filled() {
    let [wide, narrow] = [PROBE, 0.002].map(|probe| fit(&vented_box(), Some(probe)));
    assert_eq!(wide.shapes().count(), 1);
    assert!(is_clear(&narrow, DVec3::splat(0.01), DVec3::splat(0.07), 0.0));
    assert_covers(&narrow);
}

#[test]
fn a_rig_keeps_the_probes_promise_on_any_budget_with_a_shape_for_each_body() {
    let mut errors = Vec::new();
    for cap in [4, 5, 12, 30] {
        let mut options = RigOptions::default();
        (options.fit.max_hulls, options.fit.probe) = (Some(cap), Some(Length::Metres(PROBE)));
        let (set, _) = Build::spinner().rig(&options);
        assert!(set.bodies.len() == 4 && set.shapes().count() <= cap);
        assert_covers(&set);
        assert!(widest_gap(&set, PROBE / 2.0) <= 1.02 * set.fit.error.max(set.fit.resolution), "{cap}");
        errors.push(set.fit.error);
    }
    assert!(errors[3] < errors[2] && errors[2] < errors[0] / 2.0, "{errors:?}");
}

#[test]
fn an_audit_measures_by_the_probe_that_a_set_was_fitted_with_or_by_another() {
    let dir = TestDir::new();
    dir.put("comb.obj", &[("comb", comb())]);
    dir.write("comb.pitcrew.toml", "format = 1\nunits = 'm'\nup = 'y'\ntolerance = '1mm'\nprobe = '12mm'");
    assert!(dir.run("hitbox comb.obj --format json,obj").stdout.contains("by a probe of 12"));
    let excess = |words: &str| {
        dir.run(&format!("audit comb.obj hitboxes/comb.hitbox.{words} --json")).document()["excess"]
            .as_f64()
            .unwrap()
    };
    // The ball sinks this far between two teeth: sqrt(6² + 2.5²) - 6 mm.
    for words in ["json", "obj --probe 12mm"] {
        assert!((0.00049..TOLERANCE).contains(&excess(words)), "{words}: {}", excess(words));
    }
    assert!(excess("obj") >= 0.0024 && excess("json --probe 1mm") > 0.0018);
}
