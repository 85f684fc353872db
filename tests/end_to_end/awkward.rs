//! Each file in `tests/awkward`, against the right answer in its `expected.json`.

use std::path::{Path, PathBuf};

use glam::DVec3;
use serde_json::{Value, json};

use crate::dir::{Run, TestDir};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/awkward").join(name)
}

/// Those that are used as a `model`, a `decal` or a `still`, or are `baked`.
fn cases(used_as: &str) -> Vec<(String, Value)> {
    let all: serde_json::Map<String, Value> =
        serde_json::from_str(include_str!("../awkward/expected.json")).unwrap();
    let cases = Vec::from_iter(all.into_iter().filter(|(_, wanted)| wanted["as"] == used_as));
    assert!(!cases.is_empty());
    cases
}

fn project_with(folder: &str, name: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    dir.write(&format!("{folder}/{name}"), std::fs::read(path(name)).unwrap());
    dir
}

#[track_caller]
fn assert_pixels(dir: &TestDir, picture: &str, wanted: &Value) {
    let picture = image::open(dir.path(picture)).unwrap().into_rgba8();
    for pixel in wanted["pixels"].as_array().unwrap() {
        let [x, y]: [u32; 2] = serde_json::from_value(pixel["at"].clone()).unwrap();
        let channels = picture.get_pixel(x, y).0;
        let rgba = [0, 1, 2, 3].map(|channel| {
            pixel["rgba"][channel].as_u64().or(pixel["alpha"].as_u64().filter(|_| channel == 3))
        });
        let is_near =
            |(got, wanted): (u8, Option<u64>)| wanted.is_none_or(|wanted| wanted.abs_diff(got.into()) <= 8);
        assert!(channels.into_iter().zip(rgba).all(is_near), "{channels:?} is not {pixel}");
    }
}

#[test]
fn each_model_has_its_size_parts_volume_and_names() {
    for (name, wanted) in cases("model") {
        let dir = TestDir::new();
        let run = Run::of(dir.command("hitbox -o . --format json --json").arg(path(&name)));
        assert_eq!(run.status, 0, "{}", run.stderr);
        let summary = run.document()["models"][0].take();
        let body = dir.json(&format!("{}.hitbox.json", name.split('.').next().unwrap()))["bodies"][0].take();
        let vector = |value: &Value| serde_json::from_value::<[f64; 3]>(value.clone()).ok().map(DVec3::from);
        let volume = 1e9 * body["volume"].as_f64().unwrap();
        let is_excused =
            wanted["or_ids_excused_by_warning_naming"].as_str().is_some_and(|it| run.stderr.contains(it));
        let holds = [
            vector(&wanted["size_mm"])
                .is_none_or(|size| size.abs_diff_eq(1000.0 * vector(&summary["size"]).unwrap(), 0.15)),
            wanted["parts"].is_null() || wanted["parts"] == summary["parts"],
            wanted["volume_mm3"].as_f64().is_none_or(|wanted| (volume / wanted - 1.0).abs() < 0.01),
            wanted["ids"].is_null() || wanted["ids"] == body["parts"] || is_excused,
            wanted["max_shapes"].as_u64().is_none_or(|most| summary["shapes"].as_u64().unwrap() <= most),
        ];
        assert_eq!(holds, [true; 5], "{name}: {summary}");
    }
}

#[test]
fn each_svg_is_drawn_as_a_browser_would_or_is_refused_for_its_text() {
    for (name, wanted) in cases("decal") {
        let dir = project_with("decals", &name);
        dir.write("decals/logo.toml", format!("format = 1\nsize = 128\nsvg = '{name}'"));
        let run = dir.run("bake --only decals/logo");
        match wanted["pixels"].is_null() {
            true => assert!(run.status != 0 && run.stderr.contains("it has text"), "{name}"),
            false => assert_pixels(&dir, "baked/decals/logo.png", &wanted),
        }
    }
}

#[test]
fn a_photo_stands_as_its_tag_says() {
    for (name, wanted) in cases("still") {
        let dir = project_with("reels", &name);
        dir.write(
            "reels/one.toml",
            format!("format = 1\n[[scene]]\nshow = 'still'\nfile = '{name}'\nseconds = 2"),
        );
        dir.run("capture reel one --size 160x90 --fps 3 --quality draft --format png");
        assert_pixels(
            &dir,
            &format!("screenshots/one.frames/{}", dir.files("screenshots/one.frames")[3].0),
            &wanted,
        );
    }
}

#[test]
fn a_baked_robot_requires_no_extension() {
    for (name, _) in cases("baked") {
        let dir = project_with("cad", &name);
        dir.run("bake --only cad/*");
        let model = gltf::Gltf::open(dir.path(&format!("baked/bots/{name}"))).unwrap();
        assert_eq!(model.extensions_required().count(), 0);
    }
}

#[test]
fn corrections_may_name_what_is_left_out_or_has_a_better_id() {
    let dir = project_with("cad", "old_collider_a.glb");
    let ids = |file: &str, rules: &str| {
        dir.write(
            &format!("cad/{}.pitcrew.toml", file.split('.').next().unwrap()),
            format!("format = 1\n{rules}"),
        );
        dir.run(&format!("parts cad/{file} --json")).document()["parts"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["id"].clone())
            .collect::<Value>()
    };
    assert_eq!(
        ids("old_collider_a.glb", "[[part]]\nid = 'UCX_Chassis_00'\nignore = true"),
        json!(["Chassis", "Lid"])
    );
    dir.write("cad/named.3mf", std::fs::read(path("slicer_names_a.3mf")).unwrap());
    for id in ["named#2", "Wedge"] {
        assert_eq!(ids("named.3mf", &format!("[[part]]\nid = '{id}'\nignore = true")), json!(["Chassis"]));
    }
}

#[test]
fn a_source_beside_its_export_is_not_a_second_robot() {
    let dir = project_with("cad", "old_collider_a.glb");
    dir.write("cad/old_collider_a.fbx", "not read");
    assert_eq!(dir.run("bake --only cad/* --json").document()["baked"], 1);
}
