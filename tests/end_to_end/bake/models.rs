//! Models, read back and measured.

use glam::DVec3;
use pitcrew::{Model, ReadOptions, Warnings};
use pitcrew_convex_decomp::advanced::Solid;
use pitcrew_geometry::Mesh;
use pitcrew_kit::Catalogue;
use serde_json::{Value, json};

use super::{LIBRARY, files_like};
use crate::dir::TestDir;
use crate::solids::joined;

fn model(bytes: &[u8]) -> Model {
    pitcrew_cad::parse_model(
        "model.glb".as_ref(),
        bytes,
        &ReadOptions::default(),
        &Default::default(),
        &Warnings::default(),
    )
    .unwrap()
}

fn whole(model: &Model) -> Mesh {
    joined(model.parts().iter().map(|part| model.placed_mesh(part)))
}

fn document(bytes: &[u8]) -> Value {
    serde_json::from_slice(&bytes[20..][..u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize])
        .unwrap()
}

fn nodes(path: &str) -> Vec<Value> {
    document(&LIBRARY[path])["nodes"].as_array().unwrap().clone()
}

fn named(nodes: &[Value], name: &str) -> Value {
    nodes
        .iter()
        .find(|node| node["name"] == name)
        .unwrap_or_else(|| panic!("there is no node {name}"))
        .clone()
}

fn vector(value: &Value) -> DVec3 {
    serde_json::from_value(value.clone()).unwrap_or_default()
}

#[test]
fn every_part_fills_its_collider_and_has_that_on_its_root_and_its_sockets_as_nodes() {
    for part in &Catalogue::built_in().parts {
        let (path, half) = (format!("parts/{}.glb", part.id), part.collider.half_extents());
        let (bounds, nodes) = (model(&LIBRARY[&path]).bounds(), nodes(&path));
        // A shaft reaches out to its socket, and a bolt's head may stand a little proud.
        let allowed =
            part.sockets.iter().fold(half, |reach, socket| reach.max(socket.position.0.abs())) + 0.004;
        assert!(
            bounds.max.max(-bounds.min).cmple(allowed).all() && bounds.size().cmpgt(1.45 * half).all(),
            "{path}: {bounds:?}"
        );

        let colliders =
            nodes.iter().filter(|node| node["extensions"]["OMI_physics_body"]["collider"].is_object());
        assert_eq!(colliders.map(|node| &node["name"]).collect::<Vec<_>>(), [&json!(part.id)]);
        assert!(
            part.sockets
                .iter()
                .all(|socket| vector(&named(&nodes, &socket.name)["translation"]) == socket.position.0)
        );
    }
}

#[test]
fn each_level_of_detail_is_lighter_than_the_last() {
    for (path, far) in files_like("", ".lod2.glb") {
        let [full, middle] =
            [".glb", ".lod1.glb"].map(|ending| LIBRARY[&path.replace(".lod2.glb", ending)].len());
        assert!(far.len() <= middle && middle <= full && far.len() < full, "{path}");
    }
}

#[test]
fn a_bots_moving_parts_are_pivoted_on_their_axes_and_its_paint_and_stickers_are_on() {
    let gavel = nodes("bots/gavel.glb");
    // The hinge is 30 mm up the hammer, which stands on a floor plate of 2.2 mm.
    assert!(vector(&named(&gavel, "hammer")["translation"]).abs_diff_eq(DVec3::new(0.0, 0.0322, 0.2), 1e-9));
    assert_eq!(named(&gavel, "wheel_medium")["extras"]["axis"], json!([0.0, 1.0, 0.0]));
    let materials = document(&LIBRARY["bots/gavel.glb"])["materials"].as_array().unwrap().clone();
    assert!(["slot", "target"].iter().all(|sticker| named(&materials, sticker)["alphaMode"] == "BLEND"));

    let picture = image::load_from_memory(&LIBRARY["bots/gavel.png"]).unwrap().into_rgb8();
    let is_violet = |pixel: &&image::Rgb<u8>| {
        pixel[2] > pixel[0].saturating_add(25) && pixel[0] > pixel[1].saturating_add(15)
    };
    assert!(picture.pixels().filter(is_violet).count() > picture.pixels().len() / 10);
}

#[test]
fn a_quantised_display_model_is_78_percent_smaller_and_within_a_thousandth_of_the_diagonal() {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1\npacking = 'quantised'\nbaked_maps = false");
    std::fs::create_dir(dir.path("cad")).unwrap();
    for name in ["garage_built", "offset_disc", "twin_ring", "undercutter", "waist_drum"] {
        let source = std::fs::read(format!("assets/cad/{name}.glb")).unwrap();
        std::fs::write(dir.path(&format!("cad/{name}.glb")), &source).unwrap();
        dir.run(&format!("bake --only cad/{name}"));
        let baked = &std::fs::read(dir.path(&format!("baked/bots/{name}.glb"))).unwrap();
        assert!((baked.len() as f64) < 0.22 * source.len() as f64, "{name} is {} bytes", baked.len());

        let set: Value = serde_json::from_slice(&LIBRARY[&format!("hitboxes/{name}.hitbox.json")]).unwrap();
        let bodies = set["bodies"].as_array().unwrap();
        let display = model(baked);
        assert!(display.part_ids().eq(bodies.iter().map(|body| body["name"].as_str().unwrap())));
        let weapon = named(&nodes(&format!("bots/{name}.glb")), "weapon");
        assert_eq!(vector(&weapon["translation"]), vector(&named(bodies, "weapon")["axis"]["point"]));

        let turn = glam::DMat3::from_cols_array_2d(
            &serde_json::from_value(set["output_from_file"].clone()).unwrap(),
        )
        .transpose();
        let [cad, display] =
            [model(&source).rotated(turn), display].map(|model| Solid::new([whole(&model)]).unwrap());
        for (these, those) in [(&cad, &display), (&display, &cad)] {
            let mut points = these
                .surface_points(100_000)
                .into_iter()
                .map(|(point, _)| point)
                .chain(these.mesh().positions.iter().copied());
            assert!(points.all(|point| those.is_near(point, 0.001 * cad.bounds().diagonal())), "{name}");
        }
    }
}

#[test]
fn by_default_no_model_needs_an_extension_lacks_normals_or_has_a_lamp_that_blinds_godot() {
    for (path, bytes) in files_like("", ".glb") {
        let file = document(bytes);
        let mut primitives =
            file["meshes"].as_array().unwrap().iter().flat_map(|mesh| mesh["primitives"].as_array().unwrap());
        assert!(file["extensionsRequired"].is_null(), "{path}");
        assert!(primitives.all(|primitive| primitive["attributes"]["NORMAL"].is_u64()), "{path}");
        let lights = file["extensions"]["KHR_lights_punctual"]["lights"].as_array().into_iter().flatten();
        assert!(lights.map(|light| light["intensity"].as_f64().unwrap()).sum::<f64>() < 10.0, "{path}");
    }
}

#[test]
fn packing_is_a_setting_and_changes_no_shape() {
    let dir = TestDir::with_robot();
    std::fs::create_dir(dir.path("cad"))
        .and_then(|()| std::fs::rename(dir.path("robot.glb"), dir.path("cad/robot.glb")))
        .unwrap();
    let [plain, quantised, meshopt] = ["plain", "quantised", "meshopt"].map(|packing| {
        dir.write("pitcrew.toml", format!("format = 1\npacking = '{packing}'\nbaked_maps = false"));
        assert_eq!(dir.run("bake --only cad/robot --json").document()["baked"], 1);
        std::fs::read(dir.path("baked/bots/robot.glb")).unwrap()
    });
    assert!(
        2 * meshopt.len() < quantised.len()
            && quantised.len() < plain.len()
            && document(&plain)["extensionsRequired"].is_null()
    );
    let volume = |bytes: &[u8]| whole(&model(bytes)).volume();
    assert!(
        (volume(&meshopt) / volume(&quantised) - 1.0).abs() < 1e-9
            && (volume(&meshopt) / volume(&plain) - 1.0).abs() < 0.01
    );
}

#[test]
fn editing_a_sticker_rebuilds_only_what_wears_it() {
    let dir = TestDir::new();
    dir.run("new .");
    dir.run("bake --only bots/*");
    dir.write("decals/chevrons.toml", dir.text("decals/chevrons.toml").replace("f3f1ea", "ff0000"));
    assert!(
        dir.run("bake --only bots/*")
            .stdout
            .starts_with("baked    bots/springtail: decals/chevrons.toml changed\n1 baked, 14 cached")
    );
}

#[test]
fn the_arena_is_closed_and_the_showcase_has_every_bot_a_camera_and_lights() {
    let arena = Solid::new([whole(&model(&LIBRARY["sets/arena.glb"]))]).unwrap();
    let mut ways = (0..500)
        .map(f64::from)
        .map(|step| DVec3::new((2.4 * step).cos(), 2.0 - step / 125.0, (2.4 * step).sin()).normalize());
    assert!(ways.all(|way| arena.first_hit(DVec3::Y, way, 10.0).is_some()));

    let showcase = nodes("sets/showcase.glb");
    for (path, _) in files_like("bots/", ".png") {
        named(&showcase, &path["bots/".len()..path.len() - ".png".len()]);
    }
    assert_eq!(named(&showcase, "camera")["camera"], 0);
    assert!(named(&showcase, "key light")["extensions"]["KHR_lights_punctual"].is_object());
}
