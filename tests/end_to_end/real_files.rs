//! Files as builders publish them: STEP, folders of STLs, and whatever their programs and editors did on the way.

use std::process::Command;

use glam::DVec3;
use pitcrew_export::Packing;
use pitcrew_geometry::{Aabb, Mesh};
use serde_json::{Value, json};

use crate::dir::TestDir;
use crate::solids::ell;

/// For OpenCASCADE's Draw: a red plate of 40 by 20 by 10 mm, with two copies of a blue wheel on top.
const CART: &str = "pload MODELING XDE OCAF VISUALIZATION
    box plate 40 20 10; pcylinder wheel 8 6
    XNewDoc D
    set p [XAddShape D plate 0]; SetName D $p Plate; XSetColor D $p 1 0 0 s
    set w [XAddShape D wheel 0]; SetName D $w Wheel; XSetColor D $w 0 0 1 s
    set top [XNewShape D]; SetName D $top Cart
    XAddComponent D $top plate
    foreach x {8 32} { XGetShape copy D $w; ttranslate copy $x 10 10; XAddComponent D $top copy }
    XUpdateAssemblies D
    xinit STEP
    foreach unit {MM INCH} { param write.step.unit $unit; WriteStep D $unit.STEP a }";

fn with_carts() -> TestDir {
    let dir = TestDir::new();
    dir.write("cart.tcl", CART);
    let made = Command::new("occt-draw").args(["-b", "-f", "cart.tcl"]).current_dir(dir.path("")).output();
    made.expect("occt-draw is missing; scripts/test installs it");
    dir
}

/// Of each part: its id, and its size and centre in millimetres.
fn parts(document: &Value) -> Vec<(String, [i64; 3], [i64; 3])> {
    let millimetres =
        |metres: &Value| [0, 1, 2].map(|axis| (1000.0 * metres[axis].as_f64().unwrap()).round() as i64);
    let part = |part: &Value| {
        (part["id"].as_str().unwrap().to_owned(), millimetres(&part["size"]), millimetres(&part["centre"]))
    };
    document["parts"].as_array().unwrap().iter().map(part).collect()
}

#[test]
fn a_step_file_keeps_its_names_colours_instances_and_size_in_any_unit() {
    let dir = with_carts();
    assert!(dir.text("INCH.STEP").contains("'INCH'") && !dir.text("MM.STEP").contains("'INCH'"));
    for file in ["MM.STEP", "INCH.STEP"] {
        let document = dir.run(&format!("parts {file} --json")).document();
        let expected = [
            ("Plate", [40, 10, 20], [20, 5, -10]),
            ("Wheel", [16, 6, 16], [8, 13, -10]),
            ("Wheel#2", [16, 6, 16], [32, 13, -10]),
        ];
        assert_eq!(
            parts(&document),
            expected.map(|(id, size, centre)| (id.to_owned(), size, centre)),
            "{file}"
        );
        let field = |name: &str| json!([0, 1, 2].map(|part| &document["parts"][part][name]));
        assert_eq!(
            [field("colour"), field("mesh")],
            [json!(["#ff0000", "#0000ff", "#0000ff"]), json!([0, 1, 1])]
        );
    }
    // Points are in the file's own unit.
    dir.write("INCH.pitcrew.toml", "format = 1\n[[part]]\nat = [1.26, 0.39, 0.5]\nignore = true");
    assert_eq!(dir.run("hitbox INCH.STEP --json").document()["models"][0]["parts"], 2);
}

#[test]
fn a_converter_that_is_missing_slow_or_baffled_is_explained() {
    let dir = with_carts();
    dir.write("empty.step", "ISO-10303-21;\nHEADER;\nENDSEC;\nDATA;\nENDSEC;\nEND-ISO-10303-21;\n");
    for (file, [name, value], cause) in [
        ("MM.STEP", ["PATH", ""], "apt-get install occt-draw"),
        ("MM.STEP", ["PITCREW_STEP_SECONDS", "0.001"], "was stopped after 0.001 s"),
        ("MM.STEP", ["PITCREW_OCCT", "nowhere"], "could not be run"),
        ("empty.step", ["NO_COLOR", "1"], "got no solid out of it"),
    ] {
        let output = dir.command(&format!("hitbox {file}")).env(name, value).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains(cause), "{message}");
    }
    assert!(!dir.path("hitboxes").exists());
}

#[test]
#[cfg(unix)]
fn a_signal_ends_the_converter_and_leaves_no_copy_of_the_model() {
    use crate::dir::signal;

    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    dir.write("cad/robot.step", "ISO-10303-21;\nEND-ISO-10303-21;\n");
    dir.script(
        "draw",
        r#"case "$*" in *pload*) echo 1; exit; esac; echo $$ >pid; mv pid "$TMPDIR/.."; exec sleep 600"#,
    );
    std::fs::create_dir(dir.path("tmp")).unwrap();
    for (words, name) in
        [("rig cad/robot.step", "TERM"), ("bake --only cad/*", "INT"), ("fight robot", "TERM")]
    {
        let mut command = dir.command(words);
        command.env("PITCREW_OCCT", dir.path("draw")).env("TMPDIR", dir.path("tmp"));
        let mut child = dir.spawn_until(&mut command, "pid");
        assert!(signal(name, &child.id().to_string()));
        assert_eq!(child.wait().unwrap().code(), Some(130), "{words}");
        assert!(!signal("0", dir.text("pid").trim()) && dir.files("tmp").is_empty(), "{words}");
        std::fs::remove_file(dir.path("pid")).unwrap();
    }
}

fn with_folder() -> TestDir {
    let dir = TestDir::new();
    std::fs::create_dir(dir.path("bot.v2")).unwrap();
    let boxes = [
        ("Frame.STL", [[-30.0, -50.0, 0.0], [30.0, 50.0, 20.0]]),
        ("wheel.stl", [[0.0; 3], [20.0, 20.0, 6.0]]),
    ];
    for (name, corners) in boxes {
        let mesh = Mesh::cuboid(Aabb::of(corners.map(DVec3::from)));
        std::fs::write(dir.path("bot.v2").join(name), pitcrew_export::write_stl(&mesh)).unwrap();
    }
    dir.write("bot.v2/notes.txt", "Print in nylon.");
    dir
}

#[test]
fn a_folder_is_one_model_whose_files_are_placed_copied_and_mirrored() {
    let dir = with_folder();
    let run = dir.run("parts bot.v2 --assembly --json");
    assert!(parts(&run.document()).len() == 2 && run.stderr.contains("`[[place]]`"), "{}", run.stderr);

    let four = "file = 'wheel'\ncentred = true\nturn = [0, 90, 0]\nat = [35, 30, 10]\nmirror = ['x', 'y']";
    let spare = "file = 'WHEEL.stl'\nname = 'spare'\nflip = 'x'\nat = [0, 0, 20]";
    dir.write(
        "bot.v2.pitcrew.toml",
        format!("format = 1\nunits = 'mm'\nup = 'z'\n[[place]]\n{four}\n[[place]]\n{spare}"),
    );
    let run = dir.run("parts bot.v2 --assembly --json");
    let wheel = |id, x, z| (id, [6, 20, 20], [x, 10, z]);
    let expected = [
        ("Frame", [60, 20, 100], [0, 10, 0]),
        wheel("wheel", 35, -30),
        wheel("wheel#2", -35, -30),
        wheel("wheel#3", 35, 30),
        wheel("wheel#4", -35, 30),
        ("spare", [20, 6, 20], [-10, 23, -10]),
    ];
    assert_eq!(parts(&run.document()), expected.map(|(id, size, centre)| (id.to_owned(), size, centre)));
    assert_eq!(run.stderr, "");
    assert_eq!(dir.run_in("bot.v2", "hitbox . --assembly --json").document()["models"][0]["shapes"], 6);
}

#[test]
fn a_mistake_with_a_folder_is_named() {
    let dir = with_folder();
    assert!(dir.run("hitbox bot.v2").stderr.contains("(see --assembly)"));
    for (place, cause) in [
        ("file = 'weel.stl'", "line 3: the folder has no `weel.stl`; did you mean `wheel.stl`?"),
        ("file = 'wheel'\nmirror = ['x', '-x']", "line 4: it names one axis twice"),
    ] {
        dir.write("bot.v2.pitcrew.toml", format!("format = 1\n[[place]]\n{place}"));
        let run = dir.run("hitbox bot.v2 --assembly");
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
    dir.write("bot.v2/lid.stl", "version https://git-lfs.github.com/spec/v1");
    assert!(
        dir.run("hitbox bot.v2 --assembly")
            .stderr
            .contains("lid.stl: it ends in .stl, but it is a Git LFS pointer")
    );
}

#[test]
fn a_file_as_people_save_it_gives_the_same_hitboxes_as_a_clean_one() {
    let dir = TestDir::new();
    let bodies = |name: &str, bytes: &[u8], tolerance: &str| {
        let path = dir.path("Mes pièces").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        let output = dir
            .command("hitbox --units mm --up y --format json --tolerance")
            .arg(tolerance)
            .arg(&path)
            .output();
        assert!(output.unwrap().status.success(), "{name}");
        let set = dir.json(&format!("hitboxes/{}.hitbox.json", path.file_stem().unwrap().display()));
        Vec::from_iter(
            set["bodies"][0]["shapes"].as_array().unwrap().iter().map(|shape| shape["points"].clone()),
        )
    };
    let (obj, stl) = (dir.text("bracket.obj"), pitcrew_export::write_stl(&ell(50.0)));
    let (windows, solid) = (
        format!("\u{feff}mtllib gone.mtl\r\n{}", obj.replace('\n', "\r\n")),
        [b"solid ", &stl[6..]].concat(),
    );
    let clean = bodies("clean.obj", obj.as_bytes(), "0.5mm");
    assert!(clean.len() == 2 && clean[0].is_array());
    assert_eq!(bodies("équerre v2.OBJ", windows.as_bytes(), "0,5 MM"), clean);
    assert_eq!(bodies("ÉQUERRE.STL", &solid, "0.5 mm"), bodies("clean.stl", &stl, "0.5mm"));
}

#[test]
fn what_we_write_passes_the_gltf_crates_validation_and_reads_back() {
    use pitcrew_cad::display::{GltfScene, Material, Node};
    let (mesh, colour, mut scene) = (ell(0.05), pitcrew_base::Colour([200, 30, 90]), GltfScene::default());
    scene.material(Material::plain("paint", colour, 0.0, 0.7));
    let child = Node { mesh: scene.mesh(vec![pitcrew_export::shaded(&mesh)]), ..Node::named("\"odd\" name") };
    scene.roots.push(Node { children: vec![child], ..Node::named("root") });
    for packing in [Packing::Verbatim, Packing::Plain] {
        let bytes = pitcrew_export::write_glb(&scene, packing);
        gltf::Gltf::from_slice(&bytes).unwrap();
        let model = pitcrew_cad::parse_model(
            "out.glb".as_ref(),
            &bytes,
            &Default::default(),
            &Default::default(),
            &Default::default(),
        )
        .unwrap();
        let part = &model.parts()[0];
        assert_eq!((part.id.as_str(), part.colour()), ("\"odd\" name", Some(colour)));
        assert!((model.placed_mesh(part).volume() / mesh.volume() - 1.0).abs() < 1e-5);
    }
}
