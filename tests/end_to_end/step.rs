//! STEP files with exact bodies, which OpenCASCADE writes and meshes.

use std::process::Command;

use pitcrew_geometry::{Aabb, Mesh};
use serde_json::json;

use crate::dir::{Run, TestDir};
use crate::real_files::parts;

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
    drawn(CART)
}

/// With whatever files a script for Draw writes.
pub fn drawn(script: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("cart.tcl", script);
    let made = Command::new("occt-draw").args(["-b", "-f", "cart.tcl"]).current_dir(dir.path("")).output();
    made.expect("occt-draw is missing; scripts/test installs it");
    dir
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
        ("empty.step", ["NO_COLOR", "1"], "holds no surface"),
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
    dir.write("cad/robot.step", include_str!("../awkward/step_note_a.step"));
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

#[cfg(unix)]
#[test]
fn long_work_says_that_it_is_alive_where_there_is_no_terminal() {
    use std::io::BufRead;
    let dir = TestDir::new();
    dir.write("robot.step", include_str!("../awkward/step_note_a.step"));
    dir.script("draw", r#"case "$*" in *pload*) echo 1; exit; esac; exec sleep 600"#);
    let mut command = dir.command("rig robot.step");
    command.env("PITCREW_OCCT", dir.path("draw")).stderr(std::process::Stdio::piped());
    let mut child = command.spawn().unwrap();
    let first = std::io::BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(crate::dir::signal("TERM", &child.id().to_string()));
    child.wait().unwrap();
    assert!(first.starts_with("working: robot"), "{first}");
}

#[test]
fn a_surface_body_is_read_and_a_face_keeps_its_colour() {
    let dir = drawn(
        "pload MODELING XDE OCAF VISUALIZATION
        box plate 40 20 10; plane p 0 0 30; mkface sheet p 0 40 0 20
        XNewDoc D
        set p [XAddShape D plate 0]; SetName D $p Plate; XSetColor D $p 1 0 0 s
        explode plate f; XSetColor D plate_6 0 0 1 s
        SetName D [XAddShape D sheet 0] Sheet
        WriteStep D a.step a",
    );
    let document = dir.run("parts a.step --json").document();
    assert_eq!(parts(&document)[1], ("Sheet".into(), [40, 0, 20], [20, 30, -10]));
    let materials = document["parts"][0]["materials"].as_array().unwrap().iter();
    let mut shares = Vec::from_iter(
        materials.map(|it| (it["colour"].to_string(), (7.0 * it["share"].as_f64().unwrap()).round() as u8)),
    );
    shares.sort();
    assert_eq!(json!(shares), json!([["\"#0000ff\"", 2], ["\"#ff0000\"", 5]]));
}

#[test]
fn a_body_that_the_converter_loses_is_named() {
    let dir = with_carts();
    dir.write("bad.step", dir.text("MM.STEP").replacen("CLOSED_SHELL(", "OPEN_BOOK(", 1));
    let run = dir.run("hitbox bad.step");
    assert!(run.status == 2 && run.stderr.contains("no surface out of part `Plate`"), "{}", run.stderr);
}

#[test]
fn a_file_is_converted_once_unless_what_was_kept_is_damaged() {
    let dir = with_carts();
    let with_no_converter = || Run::of(dir.command("parts MM.STEP").env("PATH", ""));
    let first = dir.run("parts MM.STEP").stdout;
    assert_eq!(with_no_converter().stdout, first);

    let (name, mut entry) = dir.files("cache").remove(0);
    *entry.last_mut().unwrap() ^= 1;
    dir.write(&format!("cache/{name}"), entry);
    assert_eq!(with_no_converter().status, 2);
    assert_eq!(dir.run("parts MM.STEP").stdout, first);
}

#[test]
fn a_conversion_that_is_cancelled_ends_at_once() {
    let (dir, progress) = (with_carts(), pitcrew::Progress::default());
    progress.cancel();
    let read =
        pitcrew_cad::read_model(dir.path("MM.STEP"), &Default::default(), &progress, &Default::default());
    assert_eq!((read.unwrap_err().cause, progress.stage()), ("cancelled".into(), "converting STEP".into()));
}

#[test]
fn a_face_that_the_converter_loses_is_patched_and_several_are_refused() {
    let dir = with_carts();
    dir.write("torn.step", dir.text("MM.STEP").replacen("= PLANE(", "= PLAIN(", 1));
    dir.write("gutted.step", dir.text("MM.STEP").replacen("= PLANE(", "= PLAIN(", 2));
    let fit = |file: &str| dir.run(&format!("hitbox {file} --up z --format json --json"));
    let kinds =
        ["MM.STEP", "torn.step"].map(|file| fit(file).document()["models"][0]["warnings"][0]["kind"].clone());
    assert_eq!(kinds, [json!(null), json!("lost_faces")]);
    let [whole, torn] = ["MM", "torn"]
        .map(|name| dir.json(&format!("hitboxes/{name}.hitbox.json"))["bodies"][0]["mass"].as_f64().unwrap());
    assert!((torn / whole - 1.0).abs() < 1e-6, "{torn} kg and {whole} kg");
    let gutted = fit("gutted.step");
    assert!(gutted.status == 2 && gutted.stderr.contains("its shape is not known"), "{}", gutted.stderr);
}

#[test]
fn a_body_that_is_both_exact_and_tessellated_counts_once() {
    let dir = TestDir::new();
    let exact = include_str!("../awkward/step_note_a.step");
    let line = exact.lines().find(|line| line.contains("= SHAPE_REPRESENTATION")).unwrap();
    let (shape, context) = (line.split(' ').next().unwrap(), line.rsplit(',').next().unwrap());
    let parts_with = |x: f64| {
        let mesh = Mesh::cuboid(Aabb { min: [x, 0.0, 0.0].into(), max: [x + 120.0, 80.0, 10.0].into() });
        let points =
            Vec::from_iter(mesh.positions.iter().map(|at| format!("({:?},{:?},{:?})", at.x, at.y, at.z)))
                .join(",");
        let triangles =
            Vec::from_iter(mesh.triangles.iter().map(|[a, b, c]| format!("({},{},{})", a + 1, b + 1, c + 1)))
                .join(",");
        let more = format!(
            "DATA;#80001=COORDINATES_LIST('',8,({points}));#80002=TRIANGULATED_SURFACE_SET('',#80001,8,(),(),({triangles}));
            #80003=TESSELLATED_SHAPE_REPRESENTATION('',(#80002),{context}#80004=SHAPE_REPRESENTATION_RELATIONSHIP('','',{shape},#80003);"
        );
        dir.write("a.step", exact.replace("DATA;", &more));
        parts(&dir.run("parts a.step --json").document()).len()
    };
    assert_eq!([parts_with(0.0), parts_with(140.0)], [1, 2]);
}
