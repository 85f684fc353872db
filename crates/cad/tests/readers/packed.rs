//! A model in a zip.

use std::io::Write;

use crate::gltf_builder::Gltf;
use crate::mesh_formats::{OBJ_SLAB, binary_stl, slab, zipped};
use crate::step::{assembly, fork, with_external};
use crate::{assert_refused, block, brick, ids, left_out, read, read_among};

pub fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_model_is_read_with_the_files_that_it_names() {
    let gltf = Gltf::of(&brick());
    let files = [
        ("bot/scene.gltf", gltf.text("../data/a.bin")),
        ("data/A.bin", gltf.binary),
        ("__MACOSX/._scene.gltf", vec![0]),
    ];
    assert_eq!(read("bot.zip", zipped(&files)).size(), [1.0, 2.0, 3.0]);

    let files = [
        ("v2/top.STEP", with_external("parts/fork.stp")),
        ("v2/parts/fork.stp", fork()),
        ("notes.pdf", "".into()),
    ];
    let (model, warnings) = read_among(&[("bot.zip", &zipped(&files))]).unwrap();
    assert_eq!(
        (model.name(), ids(&model), left_out(&warnings)),
        ("bot", vec!["Left".into(), "Right".into()], vec![])
    );
    assert_eq!(ids(&read("a.stpZ", gzipped(&fork()))), ["Fork"]);
}

#[test]
fn an_assembly_is_taken_before_its_parts_and_stl_files_make_one() {
    let stl = binary_stl(&[slab()]);
    let files = [
        ("bot.step", assembly("#10,#20", "").into_bytes()),
        ("fork.step", fork().into()),
        ("print/fork.stl", stl.clone()),
    ];
    let (model, warnings) = read_among(&[("bot.zip", &zipped(&files))]).unwrap();
    assert_eq!([ids(&model), left_out(&warnings)], [["Left", "Right"], ["fork.step", "print/fork.stl"]]);

    let files = [
        ("print/lid.stl", binary_stl(&[block([0.0, 0.0, 30.0], [10.0, 20.0, 32.0])])),
        ("print/tub.stl", stl),
    ];
    assert_eq!(ids(&read("bot.zip", zipped(&files))), ["lid", "tub"]);
}

#[test]
fn a_zip_with_no_one_model_says_what_it_holds() {
    assert_refused(
        "a.zip",
        zipped(&[("left.obj", OBJ_SLAB), ("right.obj", OBJ_SLAB)]),
        "`left.obj`, `right.obj` are all in",
    );
    assert_refused(
        "a.zip",
        zipped(&[("bar.step", fork().into_bytes()), ("tub.stl", binary_stl(&[slab()]))]),
        "`bar.step`, `tub.stl`",
    );
    assert_refused("a.zip", zipped(&[("bot.sldasm", "")]), "holds no model");
    assert_refused("a.zip", zipped(&[("in/bot.obj", "f 1 2 3")]), "`in/bot.obj`: line 1");
}
