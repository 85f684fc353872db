//! Bad files: each is refused with its cause, and none panics.

use std::path::Path;

use serde_json::{Value, json};

use crate::fbx::Fbx;
use crate::gltf_builder::Gltf;
use crate::mesh_formats::{OBJ_SLAB, binary_stl, slab, slab_object, text_stl, three_mf, zipped};
use crate::packed::gzipped;
use crate::ply::{binary_ply, text_ply};
use crate::slicers::prusa;
use crate::step::{assembly, fork};
use crate::{assert_refused, brick, read_among};

/// A small file of each kind that can tell when it has been cut short.
fn samples() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("plain.glb", Gltf::of(&brick()).glb()),
        ("draco.glb", Gltf::draco(&brick()).glb()),
        ("meshopt.glb", Gltf::meshopt(&brick(), 1).glb()),
        ("embedded.gltf", Gltf::of(&brick()).embedded()),
        ("binary.stl", binary_stl(&[slab()])),
        ("text.stl", text_stl("slab", &slab()).into_bytes()),
        ("slab.3mf", three_mf("", &slab_object(r#"id="1""#))),
        ("prusa.3mf", prusa(&[("Plate", "ModelPart", slab()), ("Slot", "NegativeVolume", brick())])),
        ("binary.ply", binary_ply(false)),
        ("text.ply", text_ply().into_bytes()),
        ("bot.step", assembly("#10,#20", "").into_bytes()),
        ("fork.stpZ", gzipped(&fork())),
        ("slab.zip", zipped(&[("slab.obj", OBJ_SLAB)])),
    ]
}

#[test]
fn every_truncation_is_refused() {
    for (name, bytes) in samples() {
        assert!(read_among(&[(name, &bytes)]).is_ok());
        for length in 0..bytes.len() {
            assert!(read_among(&[(name, &bytes[..length])]).is_err(), "{name} was read at {length} bytes");
        }
    }
}

#[test]
fn every_truncation_of_a_buffer_or_a_compressed_stream_is_refused() {
    let plain = Gltf::of(&brick());
    for length in 0..plain.binary.len() {
        assert!(
            read_among(&[("a.gltf", &plain.text("a.bin")), ("a.bin", &plain.binary[..length])])
                .unwrap_err()
                .contains("cut short")
        );
    }
    for (file, pointer) in [
        (Gltf::draco(&brick()), "/bufferViews/0/byteLength"),
        (Gltf::meshopt(&brick(), 0), "/bufferViews/0/extensions/EXT_meshopt_compression/byteLength"),
        (Gltf::meshopt(&brick(), 0), "/bufferViews/1/extensions/EXT_meshopt_compression/byteLength"),
    ] {
        for length in 0..file.json.pointer(pointer).unwrap().as_u64().unwrap() {
            assert_refused("a.glb", file.with(pointer, json!(length)).glb(), "mesh 0");
        }
    }
}

fn fbx_samples() -> [(&'static str, Vec<u8>); 2] {
    let file = Fbx::new(&[]);
    [("binary.fbx", file.binary()), ("text.fbx", file.text().into_bytes())]
}

/// What comes after its connections has no bearing on the model.
#[test]
fn a_truncated_fbx_is_refused_or_whole() {
    for (name, bytes) in fbx_samples() {
        let summary = |length| {
            read_among(&[(name, &bytes[..length])]).map(|(model, warnings)| (model.size(), warnings))
        };
        let whole = summary(bytes.len()).unwrap();
        for length in 0..bytes.len() {
            assert!(summary(length).ok().is_none_or(|read| read == whole), "{name} at {length} bytes");
        }
    }
}

/// OBJ has no end mark, so a cut between lines cannot be seen.
#[test]
fn a_truncated_obj_is_refused_or_has_fewer_faces() {
    for length in 0..OBJ_SLAB.len() - " -2\n".len() {
        if let Ok((model, _)) = read_among(&[("slab.obj", &OBJ_SLAB.as_bytes()[..length])]) {
            assert!(model.meshes().iter().map(|mesh| mesh.triangles.len()).sum::<usize>() < 12);
        }
    }
}

#[test]
fn no_changed_byte_gives_a_model_that_is_not_finite() {
    for (name, bytes) in samples().into_iter().chain([("slab.obj", OBJ_SLAB.into())]).chain(fbx_samples()) {
        for (place, value) in (0..bytes.len()).flat_map(|place| [0, b'9', 0xff].map(|value| (place, value))) {
            let mut changed = bytes.clone();
            changed[place] = value;
            let path = Path::new("no_such_folder").join(name);
            let (options, progress, warnings) = Default::default();
            if let Ok(model) = pitcrew_cad::parse_model(&path, &changed, &options, &progress, &warnings) {
                assert!(model.bounds().diagonal().is_normal(), "{name} with {value} at {place}");
            }
        }
    }
}

#[test]
fn a_file_that_is_something_else_is_named_for_what_it_is() {
    for ending in ["glb", "gltf", "stl", "obj", "3mf", "step", "fbx", "ply", "zip", "stpZ"] {
        let name = format!("robot.{ending}");
        assert_refused(&name, "", "empty");
        assert_refused(&name, "<!DOCTYPE html><html>", "web page");
        assert_refused(&name, "version https://git-lfs.github.com/spec/v1\n", "Git LFS");
        assert_refused(&name, b"\x89PNG\r\n\x1a\n", "PNG");
    }
    assert_refused("robot.stl", Gltf::of(&brick()).glb(), "GLB");
    assert_refused("robot.glb", binary_stl(&[slab()]), "not a glTF");
    assert_refused("robot.obj", binary_stl(&[slab()]), "not an OBJ");
    assert_refused("robot.gltf", r#"{"name": "package"}"#, "not a glTF");
    assert_refused("robot.3mf", zipped(&[("notes.txt", "")]), "not a whole 3MF");
    assert_refused("robot.SLDPRT", "x", "a native SolidWorks file");
    assert_refused("robot.f3d", "x", "a native Fusion file");
    assert_refused("robot.xyz", "x", "export it as");
    assert_refused("robot.step", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0", "a SolidWorks or Inventor file");
    assert_refused("robot.step", zipped(&[("FusionAssetName[Active]/a", "")]), "a native Fusion file");
    assert_refused("robot.step", "solid", "not a STEP file");
    assert_refused("robot.step", "ISO-10303-21;\nHEADER;", "cut short");
    assert_refused("robot.stl", "ISO-10303-21;", "rename it to end in .step");
}

#[test]
fn a_bad_gltf_names_the_cause() {
    let doubling: Value =
        (1..40).map(|child| json!({"children": [child, child]})).chain([json!({})]).collect();
    let cases = [
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "accessor index 9 is out of range"),
        ("/meshes/0/primitives/0/indices", json!(-1), "mesh 0"),
        ("/meshes/0/primitives/0/indices", json!(0), "3 numbers, where 1"),
        ("/meshes/0/primitives/0/mode", json!(1), "holds no surface"),
        ("/accessors/0/count", json!(7), "vertex index 7 is out of range"),
        ("/accessors/0/count", json!(u64::MAX), "but buffer view 0 holds 96"),
        ("/accessors/1/count", json!(35), "whole triangles"),
        (
            "/accessors",
            json!([{"componentType": 5126, "type": "VEC3", "count": 4_000_000_000_u64}]),
            "but no data",
        ),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "past the end"),
        ("/bufferViews/0/byteStride", json!(4), "stride of 4"),
        ("/buffers/0/uri", json!("gone.bin"), "`gone.bin`: there is no such file"),
        ("/buffers/0/uri", json!("../up.bin"), "outside the model's folder"),
        ("/buffers/0/uri", json!("%ff.bin"), "no such file"),
        ("/nodes/0/mesh", json!(3), "mesh index 3 is out of range"),
        ("/nodes/0/children", json!([0]), "cycle"),
        ("/nodes", json!([{"children": [1]}, {"children": [2]}, {"mesh": 0, "children": [1]}]), "cycle"),
        ("/nodes", doubling, "more than 1000000 nodes"),
        ("/nodes/0/translation", json!([1e60, 0, 0]), "not a finite number"),
        ("/nodes/0/scale", json!([1e30, 1, 1]), "out of range"),
        ("/scenes", json!([{"nodes": [5]}]), "node index 5 is out of range"),
        ("/extensionsRequired", json!(["ACME_nurbs"]), "requires the extension `ACME_nurbs`"),
        ("/asset/version", json!("1.0"), "version `1.0`"),
    ];
    let mut file = Gltf::of(&brick());
    for (pointer, value, cause) in cases {
        assert_refused("robot.glb", file.with(pointer, value).glb(), cause);
    }
    file.binary[12..16].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused("robot.glb", file.glb(), "element 1 is [NaN");

    let packed = |key: &str, value: u64| {
        Gltf::meshopt(&brick(), 0)
            .with(&format!("/bufferViews/0/extensions/EXT_meshopt_compression/{key}"), json!(value))
            .glb()
    };
    assert_refused("robot.glb", packed("count", 1 << 40), "more than");
    assert_refused("robot.glb", packed("byteStride", 260), "stride of 260");
}

#[test]
fn a_file_that_is_over_a_limit_is_refused_before_it_is_parsed() {
    // Were it parsed, it would be refused for having no version.
    assert_refused(
        "robot.gltf",
        format!("{{\"nodes\": [{}0]}}", "0,".repeat(1_000_000)),
        "more than 1000000 nodes",
    );

    let folder = tempfile::tempdir().unwrap();
    let (path, count) = (folder.path().join("scan.stl"), 40_000_000_u32);
    std::fs::write(&path, [&[0; 80][..], &count.to_le_bytes()].concat()).unwrap();
    std::fs::File::options().write(true).open(&path).unwrap().set_len(84 + 50 * u64::from(count)).unwrap();
    let error = pitcrew_cad::read_model(&path, &Default::default(), &Default::default(), &Default::default())
        .unwrap_err();
    assert!(error.cause.contains("more than 20000000 triangles"), "{error}");
}

#[test]
fn other_bad_files_name_the_cause() {
    let patched = |at: usize, word: [u8; 4]| {
        let mut bytes = binary_stl(&[slab()]);
        bytes[at..at + 4].copy_from_slice(&word);
        bytes
    };
    assert_refused("a.stl", patched(80, [0xff; 4]), "counts 4294967295 triangles, but it holds 12");
    assert_refused("a.stl", patched(84 + 50 + 12, f32::NAN.to_le_bytes()), "triangle 2");
    assert_refused("a.stl", text_stl("a", &slab()).replacen("0e0", "1,000.5", 1), "line 4: `1,000.5`");
    assert_refused("a.obj", format!("{OBJ_SLAB}f 1 2 9"), "line 16: vertex index 9 is out of range");
    assert_refused("a.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3", "holds no surface");

    let object = slab_object(r#"id="1""#);
    assert_refused(
        "a.3mf",
        three_mf("", &object.replace(r#"v1="4""#, r#"v1="8""#)),
        "vertex index `8` is out of range",
    );
    assert_refused("a.3mf", three_mf("", &object.replace(r#"x="10""#, r#"x="NaN""#)), "not a finite number");
    assert_refused(
        "a.3mf",
        three_mf("", r#"<object id="1"><components><component objectid="1"/></components></object>"#),
        "cycle",
    );
    assert_refused(
        "a.3mf",
        three_mf(r#"xmlns:b="urn:beamlattice" requiredextensions="b""#, &object),
        "beamlattice",
    );
    assert_refused("a.3mf", three_mf("", ""), "does not exist");
}
