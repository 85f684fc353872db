//! Files as builders publish them: folders of STLs, and whatever their programs and editors did on the way.

use glam::DVec3;
use pitcrew_export::Packing;
use pitcrew_geometry::{Aabb, Mesh};
use serde_json::Value;

use crate::dir::TestDir;
use crate::solids::ell;

/// Of each part: its id, and its size and centre in millimetres.
pub fn parts(document: &Value) -> Vec<(String, [i64; 3], [i64; 3])> {
    let millimetres =
        |metres: &Value| [0, 1, 2].map(|axis| (1000.0 * metres[axis].as_f64().unwrap()).round() as i64);
    let part = |part: &Value| {
        (part["id"].as_str().unwrap().to_owned(), millimetres(&part["size"]), millimetres(&part["centre"]))
    };
    document["parts"].as_array().unwrap().iter().map(part).collect()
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
