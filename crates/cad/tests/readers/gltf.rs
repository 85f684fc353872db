//! glTF as CAD programs write it.

use std::f64::consts::FRAC_1_SQRT_2;

use pitcrew_base::{Colour, Warning};
use pitcrew_cad::Model;
use serde_json::json;

use crate::gltf_builder::{F32, Gltf, I16, U8, coordinates, floats};
use crate::{assert_block, block, brick, ids, read, read_among, warnings};

fn model(file: &Gltf) -> Model {
    read("robot.glb", file.glb())
}

#[track_caller]
fn assert_brick(model: &Model) {
    assert_eq!(model.parts().len(), 1);
    assert_block(model, 0, [0.0; 3], [1.0, 2.0, 3.0]);
}

#[test]
fn every_container_gives_the_same_model() {
    let file = Gltf::of(&brick());
    assert_brick(&read("ROBOT.GLB", file.glb()));
    assert_brick(&read("robot.gltf", [b"\xef\xbb\xbf", &file.embedded()[..]].concat()));
    assert_brick(
        &read_among(&[("robot.gltf", &file.text("b%C3%A9%20n.bin")), ("bé n.bin", &file.binary)]).unwrap().0,
    );
}

#[test]
fn a_primitive_for_each_face_is_one_welded_part_in_its_main_colour() {
    let mut file = Gltf::new();
    let faces = (0..6)
        .map(|side| {
            let mut face = file.primitive(&brick().subset(&[2 * side, 2 * side + 1]));
            face["material"] = json!(u32::from(side >= 4));
            face
        })
        .collect();
    file.part(faces);
    let paint = |red: f64| json!({"pbrMetallicRoughness": {"baseColorFactor": [red, 0.0, 0.214, 1.0]}});
    let model = model(&file.with("/materials", json!([paint(1.0), paint(0.0)])));
    assert_brick(&model);
    assert_eq!(model.parts()[0].colour(), Some(Colour([255, 0, 127])));
}

#[test]
fn a_missing_material_or_normal_written_as_minus_one_does_no_harm() {
    let mut file = Gltf::new();
    let mut primitive = file.primitive(&brick());
    (primitive["material"], primitive["attributes"]["NORMAL"]) = (json!(-1), json!(-1));
    file.part(vec![primitive, json!({})]);
    assert_brick(&model(&file));
}

/// elalish/manifold#1685.
#[test]
fn nested_transforms_compose_from_the_root() {
    let quarter =
        |axis: usize| json!([0, 1, 2, 3].map(|i| if i == axis || i == 3 { FRAC_1_SQRT_2 } else { 0.0 }));
    let nodes = json!([
        {"children": [1], "rotation": quarter(0), "scale": [0.5, 0.5, 0.5]},
        {"children": [2], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1]},
        {"mesh": 0, "rotation": quarter(2)},
    ]);
    assert_block(&model(&Gltf::of(&brick()).with("/nodes", nodes)), 0, [-1.0, -1.5, 1.0], [0.0, 0.0, 1.5]);
}

#[test]
fn a_very_deep_hierarchy_is_read() {
    let chain = (1..=50_000).map(|child| json!({"children": [child]})).chain([json!({"mesh": 0})]);
    assert_brick(&model(&Gltf::of(&brick()).with("/nodes", chain.collect())));
}

/// avianphysics/avian#471 and CadQuery/cadquery#935.
#[test]
fn instances_and_mirrors_share_a_mesh_but_stretched_copies_do_not() {
    let mut file = Gltf::of(&brick());
    let written_again = file.primitive(&brick());
    file.part(vec![written_again]);
    let nodes = json!([{"mesh": 0}, {"scale": [-1, 1, 1], "children": [2]}, {"mesh": 0}, {"mesh": 1, "translation": [2, 0, 0]}, {"mesh": 0, "scale": [1, -0.5, 1]}]);
    let model = model(&file.with("/nodes", nodes));
    assert_eq!(model.parts().iter().map(|part| part.mesh).collect::<Vec<_>>(), [0, 0, 0, 1]);
    assert_block(&model, 1, [-1.0, 0.0, 0.0], [0.0, 2.0, 3.0]);
    assert_block(&model, 2, [2.0, 0.0, 0.0], [3.0, 2.0, 3.0]);
    assert_block(&model, 3, [0.0, -1.0, 0.0], [1.0, 0.0, 3.0]);
}

/// The last name is from godotengine/godot#72419: it means nothing to us, and is kept.
#[test]
fn ids_are_names_with_repeats_numbered_depth_first() {
    let nodes = json!([
        {"name": "Part 1", "mesh": 0, "children": [2]},
        {"name": "Part 1#3", "mesh": 0},
        {"name": "Part 1", "mesh": 0},
        {"name": "Part 1", "mesh": 0},
        {"name": "NAUO7", "mesh": 0},
        {"mesh": 0},
        {"name": "Left_Wheel", "mesh": 0},
    ]);
    let file = Gltf::of(&brick()).with("/nodes", nodes);
    let named = ids(&model(&file.with("/meshes/0/name", json!("Bolt"))));
    assert_eq!(named, ["Part 1", "Part 1#2", "Part 1#3", "Part 1#4", "Bolt", "Bolt#2", "Left_Wheel"]);
    assert_eq!(ids(&model(&file))[4..6], ["NAUO7", "robot"]);
}

#[test]
fn only_the_default_scene_is_read() {
    let file = Gltf::of(&brick()).with("/nodes", json!([{"name": "a", "mesh": 0}, {"name": "b", "mesh": 0}]));
    let file = file.with("/scenes", json!([{"nodes": [0]}, {"nodes": [1]}, {}])).with("/scene", json!(1));
    assert_eq!(ids(&model(&file)), ["b"]);
    assert_eq!(warnings("robot.glb", file.glb()), [Warning::SeveralScenes { scenes: 3, used: 1 }]);
}

/// Open-Cascade-SAS/OCCT#548.
#[test]
fn lines_are_skipped_and_broken_ones_are_named() {
    let mut file = Gltf::of(&brick());
    file.part(vec![
        json!({"attributes": {"POSITION": 0}, "mode": 0}),
        json!({"attributes": {"POSITION": -1}, "indices": -1, "mode": 1}),
    ]);
    let file = file.with("/meshes/1/name", json!("Edges"));
    assert_brick(&model(&file));
    let expected = [
        Warning::SkippedLinesAndPoints { count: 2 },
        Warning::BrokenLines { mesh: "mesh 1 (`Edges`)".into() },
    ];
    assert_eq!(warnings("robot.glb", file.glb()), expected);
}

#[test]
fn strips_and_fans_are_triangles() {
    let mut file = Gltf::new();
    let positions = file.accessor(&coordinates(&brick()), F32, "VEC3", 8);
    let lists: [(&[u8], u32); 3] =
        [(&[0, 4, 2, 6, 3, 7, 1, 5, 0, 4], 5), (&[0, 2, 3, 1], 6), (&[4, 5, 7, 6], 6)];
    let primitives = lists.map(|(indices, mode)| json!({"attributes": {"POSITION": positions}, "indices": file.accessor(indices, U8, "SCALAR", indices.len()), "mode": mode}));
    file.part(primitives.to_vec());
    assert_brick(&model(&file));
}

#[test]
fn a_sparse_accessor_replaces_elements() {
    let mut file = Gltf::of(&block([0.0; 3], [1.0, 2.0, 0.5]));
    let (indices, values) = (file.view(&[4, 5, 6, 7]), file.view(&coordinates(&brick())[48..]));
    let sparse = json!({"count": 4, "indices": {"bufferView": indices, "componentType": U8}, "values": {"bufferView": values}});
    assert_brick(&model(&file.with("/accessors/0/sparse", sparse)));
}

#[test]
fn quantised_positions_are_converted() {
    let mut file = Gltf::of(&brick());
    let padded = brick().positions.into_iter().flat_map(|point| [point.x, point.y, point.z, 9.0]);
    let bytes: Vec<u8> = padded.flat_map(|value| (value as i16 * 1000).to_le_bytes()).collect();
    let accessor = file.accessor(&bytes, I16, "VEC3", 8);
    let file = file
        .with("/bufferViews/2/byteStride", json!(8))
        .with("/meshes/0/primitives/0/attributes/POSITION", json!(accessor));
    assert_brick(&model(&file.with("/nodes/0/scale", json!([0.001, 0.001, 0.001]))));
    assert_brick(&model(
        &file
            .with("/accessors/2/normalized", json!(true))
            .with("/nodes/0/scale", json!([32.767, 32.767, 32.767])),
    ));
}

#[test]
fn gpu_instances_are_parts() {
    let mut file = Gltf::of(&brick());
    let translations = file.accessor(&floats([0.0, 0.0, 0.0, 3.0, 0.0, 0.0]), F32, "VEC3", 2);
    let rotations = file.accessor(&floats([0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0]), F32, "VEC4", 2);
    let extension = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": translations, "ROTATION": rotations}}});
    let model =
        model(&file.with("/nodes/0/extensions", extension).with("/nodes/0/translation", json!([0, 1, 0])));
    assert_eq!((ids(&model), model.meshes().len()), (vec!["robot".to_owned(), "robot#2".to_owned()], 1));
    assert_block(&model, 1, [2.0, -1.0, 0.0], [3.0, 1.0, 3.0]);
}

/// rerun-io/rerun#7902.
#[test]
fn compressed_twins_agree_with_the_plain_file() {
    for file in [Gltf::draco(&brick()), Gltf::meshopt(&brick(), 0), Gltf::meshopt(&brick(), 1)] {
        assert_brick(&model(&file));
    }
}

#[test]
fn what_has_no_bearing_on_shape_cannot_fail_a_file() {
    let file = Gltf::of(&brick())
        .with("/images", json!([{"bufferView": 99}, {"uri": "missing.png"}, {}]))
        .with("/animations", json!(7))
        .with("/nodes/0/extras", json!("note"))
        .with("/meshes/0/primitives/0/attributes/TEXCOORD_0", json!(99))
        .with("/extensionsRequired", json!(["KHR_texture_basisu"]))
        .with("/extensionsUsed", json!(["ACME_glitter"]));
    assert_brick(&model(&file));
    assert_eq!(
        warnings("robot.glb", file.glb()),
        [Warning::IgnoredExtension { name: "`ACME_glitter`".into() }]
    );
}

#[test]
fn a_part_scaled_to_nothing_is_left_out_and_named() {
    let file = Gltf::of(&brick())
        .with("/nodes", json!([{"mesh": 0}, {"name": "hidden", "mesh": 0, "scale": [0, 0, 0]}]));
    assert_brick(&model(&file));
    assert_eq!(warnings("robot.glb", file.glb()), [Warning::EmptyParts { parts: vec!["hidden".into()] }]);
}

/// KhronosGroup/glTF-Blender-IO#365.
#[test]
fn a_ten_metre_cube_is_flagged_with_likelier_units() {
    let found = warnings("cube.glb", Gltf::of(&block([0.0; 3], [10.0; 3])).glb());
    assert!(
        matches!(&found[..], [Warning::ImplausibleSize { advice, .. }] if advice.contains("in cm it would be 173.2 mm")),
        "{found:?}"
    );
}
