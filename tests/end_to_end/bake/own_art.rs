//! A team's own pictures and materials.

use std::io::Cursor;

use glam::{DAffine3, DVec3, Vec3Swizzles};
use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use pitcrew_base::Colour;
use pitcrew_cad::display::{GltfScene, Material, Node, Primitive};
use pitcrew_export::{Packing, shaded, write_glb};

use crate::dir::TestDir;
use crate::rig::workshop::Build;

const GREY: Colour = Colour([160; 3]);

/// Red on the left, and blue on the right.
fn jpeg() -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let picture =
        RgbImage::from_fn(600, 300, |x, _| if x < 300 { Rgb([255, 0, 0]) } else { Rgb([0, 0, 255]) });
    picture.write_to(&mut file, ImageFormat::Jpeg).unwrap();
    file.into_inner()
}

/// A spinner with a picture on its lid, a base of two materials, and all else in one grey that is no metal.
fn robot(picture: Vec<u8>) -> Vec<u8> {
    let mut scene = GltfScene::default();
    let livery = Material {
        maps: [Some(picture), None, None],
        ..Material::plain("livery", Colour([255; 3]), 0.25, 0.7)
    };
    scene.materials = vec![
        Material::plain("grey", GREY, 0.0, 0.9),
        livery,
        Material::plain("gold", Colour([220, 170, 40]), 1.0, 0.2),
    ];
    for (name, _, mesh) in Build::spinner().transformed(DAffine3::from_scale(DVec3::splat(0.001))).0 {
        let mut primitives = vec![shaded(&mesh)];
        if name == "lid" {
            let uvs = primitives[0].positions.iter().map(|point| point.xz() * 5.0 + 0.5).collect();
            (primitives[0].material, primitives[0].uvs) = (1, uvs);
        } else if name == "base" {
            let triangles = primitives[0].triangles.split_off(8);
            primitives.push(Primitive { material: 2, triangles, ..primitives[0].clone() });
        }
        let mesh = scene.mesh(primitives);
        scene.roots.push(Node { mesh, ..Node::named(name) });
    }
    write_glb(&scene, Packing::Verbatim)
}

fn model(dir: &TestDir, name: &str) -> GltfScene {
    let path = dir.path(&format!("baked/bots/{name}.glb"));
    GltfScene::from_glb(&path, &std::fs::read(&path).unwrap()).unwrap()
}

/// Those of one body.
fn materials<'a>(scene: &'a GltfScene, body: &str) -> Vec<&'a Material> {
    let node = scene.roots[0].children.iter().find(|node| node.name == body).unwrap();
    scene.meshes[node.mesh.unwrap()].iter().map(|primitive| &scene.materials[primitive.material]).collect()
}

#[test]
fn a_glbs_materials_and_texture_come_through_unchanged() {
    let dir = TestDir::new().project();
    dir.write("cad/r.glb", robot(jpeg()));
    dir.done("bake --only cad/r");
    let scene = model(&dir, "r");
    let mut figures =
        Vec::from_iter(scene.materials.iter().map(|it| (it.name.as_str(), it.metallic, it.roughness)));
    figures.sort_by_key(|it| it.0);
    assert_eq!(figures, [("gold", 1.0, 0.2), ("grey", 0.0, 0.9), ("livery", 0.25, 0.7)]);
    assert_eq!(materials(&scene, "wheel1")[0].colour, GREY);

    let livery = scene.materials.iter().position(|it| it.name == "livery").unwrap();
    assert!(scene.materials[livery].maps[0] == Some(jpeg()));
    let lid = scene.meshes.iter().flatten().find(|it| it.material == livery).unwrap();
    assert_eq!(lid.uvs.len(), lid.positions.len());
    assert!(lid.positions.iter().zip(&lid.uvs).all(|(point, uv)| uv.distance(point.xz() * 5.0 + 0.5) < 1e-4));

    dir.write("cad/r.glb", robot(jpeg()[..40].to_vec()));
    let run = dir.run("bake --only cad/r");
    assert!(
        run.status == 0 && run.stderr.contains("a texture of the material `livery` is left out"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_robot_with_no_colours_gets_finishes_from_its_rig_until_its_file_gives_others() {
    let dir = TestDir::new().project();
    dir.enter("r", &Build::spinner(), "tolerance = '3%'");
    dir.done("bake --only cad/r");
    let finishes = |body| {
        Vec::from_iter(
            materials(&model(&dir, "r"), body).iter().map(|it| it.name.split(' ').next().unwrap().to_owned()),
        )
    };
    assert_eq!([finishes("wheel1"), finishes("weapon")], [vec!["machined", "rubber"], vec!["machined"]]);

    let rules = "\n[[part]]\nid = 'lid'\nfinish = 'polycarbonate'\n[[part]]\nid = 'disc'\nfinish = 'paint'\ncolour = '#ff2000'\n\
        [[part]]\nglob = 'hub*'\nmaterial = 'rubber'\n[[part]]\nid = 'base'\nfinish = 'carbon'";
    dir.write("cad/r.pitcrew.toml", dir.text("cad/r.pitcrew.toml") + rules);
    dir.done("bake --only cad/r");
    let scene = model(&dir, "r");
    assert_eq!(finishes("wheel1"), ["rubber"]);
    assert_eq!(
        Vec::from_iter(materials(&scene, "weapon").iter().map(|it| (it.colour, it.metallic))),
        [(Colour([255, 32, 0]), 0.0)]
    );
    let frame = materials(&scene, "frame");
    assert!(
        frame.iter().any(|it| it.opacity < Some(0.5) && it.opacity.is_some())
            && frame.iter().any(|it| it.maps[0].is_some())
    );
}

#[test]
fn a_picture_is_a_decal_in_its_own_proportions_with_no_fringe_and_a_texture_from_edge_to_edge() {
    let dir = TestDir::new().project();
    dir.write("decals/logo.toml", "format = 1\nsize = 64\nimage = 'Our Logo.png'");
    let logo =
        RgbaImage::from_fn(
            301,
            150,
            |x, _| if x < 149 { Rgba([255, 200, 0, 255]) } else { Rgba([0, 0, 255, 0]) },
        );
    logo.save(dir.path("decals/Our Logo.png")).unwrap();
    dir.write("textures/wrap.toml", "format = 1\nsize = 32\nimage = 'wrap.jpg'");
    dir.write("textures/wrap.jpg", jpeg());
    dir.done("bake --only decals/logo --only textures/wrap");

    let open = |name: &str| image::open(dir.path(name)).unwrap().into_rgba8();
    let (decal, texture) = (open("baked/decals/logo.png"), open("baked/textures/wrap.colour.png"));
    assert_eq!([(10, 32), (10, 12), (50, 32)].map(|at| decal[at][3]), [255, 0, 0]);
    assert!(decal.pixels().all(|pixel| pixel.0[..3] == [255, 200, 0]));
    assert!(texture[(0, 0)][0] > 250 && texture[(31, 31)][2] > 250);

    RgbImage::new(9000, 1).save(dir.path("decals/Our Logo.png")).unwrap();
    dir.write("textures/wrap.jpg", "no picture");
    let run = dir.run("bake --only decals/logo --only textures/wrap");
    assert!(
        run.status == 2
            && ["Our Logo.png must be", "wrap.jpg must be"].iter().all(|it| run.stderr.contains(it)),
        "{}",
        run.stderr
    );
}

/// The colour, occlusion and normal maps of a body, where a point of its surface is.
fn texels(scene: &GltfScene, point: DVec3) -> [[u8; 3]; 3] {
    let on_triangle = |(primitive, triangle): (&Primitive, &[u32; 3])| {
        let ([a, b, c], uvs) = (
            triangle.map(|it| primitive.positions[it as usize] - point),
            triangle.map(|it| primitive.uvs[it as usize]),
        );
        let areas = DVec3::new(b.cross(c).length(), c.cross(a).length(), a.cross(b).length());
        let uv = (uvs[0] * areas.x + uvs[1] * areas.y + uvs[2] * areas.z) / areas.element_sum();
        (areas.element_sum() < 1.0001 * (b - a).cross(c - a).length()).then_some((primitive.material, uv))
    };
    let triangles =
        scene.meshes[0].iter().flat_map(|it| it.triangles.iter().map(move |triangle| (it, triangle)));
    let (material, uv) = triangles.filter_map(on_triangle).next().unwrap();
    let Material { maps: [colour, _, normal], occlusion, .. } = &scene.materials[material];
    [colour, occlusion, normal].map(|file| {
        let map = image::load_from_memory(file.as_ref().unwrap()).unwrap().into_rgb8();
        map[((uv.x * f64::from(map.width())) as u32, (uv.y * f64::from(map.height())) as u32)].0
    })
}

#[test]
fn edges_are_rounded_and_corners_are_shaded_and_dirty_unless_the_project_wants_no_maps() {
    let dir = TestDir::new().project();
    let tower = crate::solids::block([-30.0, 41.0, -50.0], [-10.0, 70.0, -10.0]);
    dir.enter("r", &Build::pusher().with("tower", "frame", tower), "tolerance = '3%'");
    dir.done("bake --only cad/r");
    let scene = model(&dir, "r");
    let [open, edge, corner] = [[30.0, 30.0], [30.0, 59.9], [-9.0, -30.0]]
        .map(|[x, z]| texels(&scene, DVec3::new(x, 41.0, z) / 1000.0));
    assert!(open[1][0] > 220 && corner[1][0] < 190 && corner[0][2] + 15 < open[0][2], "{open:?} {corner:?}");
    // The lid's picture runs down toward -z, and the edge faces +z.
    assert!(open[2] == [128, 128, 255] && edge[2][1] > 160 && edge[2][0].abs_diff(128) < 8, "{edge:?}");
    assert!(scene.meshes.iter().flatten().all(|it| it.uvs.len() == it.positions.len()));

    dir.write("pitcrew.toml", "format = 1\nbaked_maps = false");
    dir.done("bake --only cad/r");
    assert!(
        model(&dir, "r").materials.iter().all(|it| it.maps == [None, None, None] && it.occlusion.is_none())
    );
}

#[test]
fn a_modelled_wheel_gets_a_cylinder_about_its_axle_and_a_ramp_a_wedge() {
    use pitcrew_kit::placement::Collider;
    let dir = TestDir::new().project();
    dir.write(
        "parts/wheel.obj",
        crate::obj_text(&[("tyre", crate::rig::workshop::ring([7.0, 9.0], [10.0, 50.0], [0.0, 30.0]))]),
    );
    let ramp = [[0.0, 0.0], [40.0, 0.0], [0.0, 90.0]].map(|[y, z]| [0.0, 60.0].map(|x| DVec3::new(x, y, z)));
    dir.write("parts/ramp.obj", crate::obj_text(&[("ramp", crate::solids::convex(ramp.as_flattened()))]));
    let entry = |id: &str, kind: &str| {
        dir.write(&format!("parts/{id}.pitcrew.toml"), "format = 1\nunits = 'mm'\nup = '+y'");
        format!("[[part]]\nid = '{id}'\nname = 'A'\nmass = 1\nhit_points = 1\nmodel = '{id}.obj'\n{kind}\n")
    };
    dir.write(
        "catalogue.toml",
        format!("format = 1\n{}{}", entry("wheel", "kind.wheel.grip = 1"), entry("ramp", "kind = 'ballast'")),
    );
    let catalogue = pitcrew_project::Project::open(Some(&dir.path(""))).unwrap().catalogue;
    let [wheel, ramp] = ["wheel", "ramp"].map(|id| catalogue.part(id).unwrap().collider);
    assert!(matches!((wheel, ramp), (Collider::Cylinder { .. }, Collider::Wedge(_))), "{wheel:?} {ramp:?}");
    assert!(wheel.half_extents().abs_diff_eq(DVec3::new(0.05, 0.015, 0.05), 1e-6));

    dir.write("parts/ramp.obj", "v 1");
    assert!(dir.run("bot parts").stderr.contains("ramp.obj"));
}

#[test]
fn a_project_of_only_a_teams_own_files_has_each_in_the_bake_the_shots_and_the_reel() {
    const COLOURS: [[u8; 3]; 4] = [[255, 0, 255], [0, 255, 0], [0, 255, 255], [255, 0, 0]];
    let dir = TestDir::new().project();
    RgbImage::from_pixel(64, 64, Rgb(COLOURS[0])).save(dir.path("logo.png")).unwrap();
    dir.write("word.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'><text y='9' font-size='11' font-weight='bold' fill='lime' stroke='lime'>M</text></svg>");
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(dir.path("horn.wav"), spec).unwrap();
    (0..30_000).for_each(|at| {
        wav.write_sample((9000.0 * (f64::from(at) * 1234.0 / 44_100.0 * std::f64::consts::TAU).sin()) as i16)
            .unwrap()
    });
    wav.finalize().unwrap();
    let mut fin = GltfScene {
        materials: vec![Material::plain("fin", Colour(COLOURS[2]), 0.0, 0.6)],
        ..GltfScene::default()
    };
    let mesh = fin.mesh(vec![shaded(&crate::solids::block([0.0; 3], [0.08, 0.3, 0.08]))]);
    fin.roots = vec![Node { mesh, ..Node::named("fin") }];
    dir.write("fin.glb", write_glb(&fin, Packing::Plain));
    for words in
        ["logo.png", "word.svg", "horn.wav --name spin_up", "fin.glb --as part", "fin.glb --as piece"]
    {
        dir.done(&format!("add {words}"));
    }
    dir.write("bots/k.toml", include_str!("../../../assets/bots/heron.toml").replace("ballast_small", "fin"));
    let sticker = |id: &str, z: i32| format!("[[sticker]]\nid = '{id}'\nat = [0, 50, {z}]\n");
    let look = format!(
        "tolerance = '3%'\n[[part]]\nid = 'disc'\nfinish = 'paint'\ncolour = '#ff0000'\n{}{}",
        sticker("logo", 25),
        sticker("word", -30)
    );
    dir.enter("r", &Build::spinner(), &look);
    let scene = |bot: &str| format!("[[scene]]\nshow = 'hero'\nbots = ['{bot}']\nseconds = 2\n");
    dir.write("reels/ours.toml", format!("format = 1\n{}title = '.'\n{}", scene("r"), scene("k")));

    assert_eq!(
        dir.run("bake --only bots/* --only cad/* --only decals/* --only audio/* --only parts/fin").status,
        0
    );
    let has = |bot: &str, name: &str| model(&dir, bot).materials.iter().any(|it| it.name == name);
    assert!(has("r", "logo") && has("r", "word") && has("r", "paint #ff0000") && has("k", "fin"));
    dir.done("capture shots --only *.hero --size 320x180 --quality draft");
    dir.done("capture reel ours --size 320x180 --fps 2 --quality draft --format png");
    for start in [".hero.png", ".frames/"] {
        let files = dir.files("screenshots").into_iter().filter(|(name, _)| name.contains(start));
        let pixels = Vec::from_iter(
            files.flat_map(|(_, png)| image::load_from_memory(&png).unwrap().into_rgb8().into_raw()),
        );
        for colour in COLOURS {
            let is_it = |pixel: &&[u8]| {
                (0..3).all(|it| if colour[it] > 0 { pixel[it] > 130 } else { pixel[it] < 110 })
            };
            assert!(pixels.chunks(3).filter(is_it).count() > 20, "{start} {colour:?}");
        }
    }
    let heard = hound::WavReader::open(dir.path("screenshots/ours.wav")).unwrap().into_samples::<i16>();
    let heard = Vec::from_iter(heard.step_by(2).take(48_000).map(|it| f64::from(it.unwrap())));
    assert!(super::sounds::strength(&heard, 1234.0) > 10.0 * super::sounds::strength(&heard, 1334.0));
}
