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
