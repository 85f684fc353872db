//! The five sample robots: as they are, disguised, and on a budget.

use glam::{DAffine3, DMat3, DVec3};
use pitcrew::{HitboxSet, Model, ReadOptions, RigOptions, Robot, Role, Warnings};

use super::{axis, body, moving, rig, rough};
use crate::checker::{assert_promise, is_clear};
use crate::{askew, solids};

/// Each robot, with how many parts are in each of its wheels and then in its weapon, and the weapon's radius.
const SAMPLES: [(&str, &[usize], f64); 5] = [
    ("garage_built", &[5, 5, 4], 0.075),
    ("offset_disc", &[5, 5, 5, 5, 7], 0.045),
    ("twin_ring", &[5, 5, 5, 5, 5], 0.038),
    ("undercutter", &[5, 5, 11], 0.092),
    ("waist_drum", &[5, 5, 3], 0.03),
];

pub fn read(name: &str) -> Robot {
    pitcrew::read_robot(format!("assets/cad/{name}.glb"), &ReadOptions::default(), &Warnings::default())
        .unwrap()
}

fn assert_keeps_the_promise(set: &HitboxSet, options: &RigOptions) {
    let metal = solids::joined(set.model().parts().iter().map(|part| set.model().placed_mesh(part)));
    assert_promise(&metal.iter_triangles().collect::<Vec<_>>(), set, &options.fit);
}

#[test]
fn every_sample_is_rigged_and_keeps_the_promise() {
    for (name, counts, radius) in SAMPLES {
        let (set, _) = rig(&read(name), &RigOptions::default());
        assert_eq!(set.bodies[1..].iter().map(|body| body.parts.len()).collect::<Vec<_>>(), counts, "{name}");
        assert!((body(&set, "weapon").joint.as_ref().unwrap().radius - radius).abs() < 0.000_3, "{name}");
        let mut wheels = set.bodies.iter().filter(|body| body.role == Role::Wheel);
        assert!(wheels.all(|wheel| wheel.shapes[0].kind() == "cylinder"), "{name}");
        assert_keeps_the_promise(&set, &RigOptions::default());
    }
}

#[test]
fn without_overlap_every_sample_keeps_its_bodies_its_tyres_and_the_promise() {
    let mut options = rough();
    options.fit.no_overlap = true;
    for (name, counts, _) in SAMPLES {
        let (set, _) = rig(&read(name), &options);
        assert_eq!(set.bodies[1..].iter().map(|body| body.parts.len()).collect::<Vec<_>>(), counts, "{name}");
        let mut wheels = set.bodies.iter().filter(|body| body.role == Role::Wheel);
        assert!(wheels.all(|wheel| wheel.shapes[0].kind() == "cylinder"), "{name}");
        assert_keeps_the_promise(&set, &options);
    }
}

#[test]
fn the_undercutters_stator_and_pin_stay_and_its_bolts_turn() {
    let (set, _) = rig(&read("undercutter"), &rough());
    let fixed = &body(&set, "frame").parts;
    assert!(["Stator", "Nose Pin"].iter().all(|&id| fixed.contains(&id.to_owned())));
    assert_eq!(set.rig.unwrap().poses[0].touching, ["Tire <1>", "Tire <2>", "Nose Pin"]);
}

/// Numbers the parts, shuffles them, moves each by up to `nudge` along each axis, and then turns the whole.
fn disguised(model: &Model, turn: DAffine3, nudge: f64, seed: usize) -> Robot {
    let noise = |index: usize| ((index + 97 * seed) as f64 * 12.9898).sin() * 43_758.545 % 1.0;
    let part = |(index, part): (usize, &pitcrew_cad::ModelPart)| {
        let offset = DVec3::from([0, 1, 2].map(|axis| noise(3 * index + axis))) * nudge;
        let world_from_part = turn * DAffine3::from_translation(offset) * part.world_from_part;
        (
            noise(1000 + index),
            pitcrew_cad::ModelPart { id: index.to_string(), assembly: None, world_from_part, ..part.clone() },
        )
    };
    let mut parts: Vec<_> = model.parts().iter().enumerate().map(part).collect();
    parts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let parts = parts.into_iter().map(|(_, part)| part).collect();
    Model::new("robot".into(), parts, model.meshes().to_vec(), DMat3::IDENTITY).into()
}

#[test]
fn renaming_reordering_turning_mirroring_and_nudging_change_no_body() {
    let mirror = DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0));
    let quarter = DAffine3::from_mat3(DMat3::from_cols(DVec3::Z, DVec3::X, DVec3::Y));
    for (name, ..) in SAMPLES {
        let robot = read(name);
        let (plain, _) = rig(&disguised(robot.model(), DAffine3::IDENTITY, 0.0, 0), &rough());
        for (seed, (turn, nudge)) in
            (1..).zip([(askew(), 0.0), (mirror, 0.000_2), (quarter, 0.000_3), (askew() * mirror, 0.000_3)])
        {
            let (set, _) = rig(&disguised(robot.model(), turn, nudge, seed), &rough());
            assert_eq!(moving(&set), moving(&plain), "{name}, disguise {seed}");
            for row in [1, 2] {
                let expected = turn.transform_vector3(plain.output_from_file[row].into());
                assert!(
                    expected.distance(set.output_from_file[row].into()) < 2e-3,
                    "{name}, disguise {seed}, row {row}"
                );
            }
        }
    }
}

#[test]
fn on_a_budget_of_26_forks_stay_thin_and_low_and_the_rings_stay_apart() {
    let mut options = RigOptions::default();
    (options.fit.merge, options.fit.max_hulls) = (true, Some(26));
    for (name, ..) in SAMPLES {
        let (set, _) = rig(&read(name), &options);
        assert_keeps_the_promise(&set, &options);
        let model = set.model();
        for fork in
            model.parts().iter().filter(|part| part.id.starts_with("Fork")).map(|fork| model.bounds_of(fork))
        {
            // Across the blade, 8 mm up, and down each side of it, over its front quarter.
            for z in [0.02, 0.12, 0.25].map(|share| fork.max.z - share * fork.size().z) {
                let at = |x, y| DVec3::new(x, y, z);
                let [left, right, top] = [fork.min.x - 0.003, fork.max.x + 0.003, fork.min.y + 0.008];
                assert!(is_clear(&set, at(left, top), at(right, top), 0.0), "{name}: a fork is too high");
                assert!(
                    [left, right].iter().all(|&x| is_clear(&set, at(x, top), at(x, fork.min.y), 0.0)),
                    "{name}: a fork is too wide"
                );
                assert!(!is_clear(&set, at(fork.centre().x, top), at(fork.centre().x, fork.min.y), 0.0));
            }
        }
        if name == "twin_ring" {
            let spindle = axis(body(&set, "weapon"));
            for x in [-0.024, 0.0, 0.024] {
                let at = |y| spindle.point + DVec3::new(x, y, 0.016);
                assert!(is_clear(&set, at(0.06), at(-0.06), 0.0), "the gap is closed at {x}");
            }
        }
    }
}
