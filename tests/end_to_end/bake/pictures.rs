//! Decals, the atlas, textures and effects, measured.

use image::RgbaImage;
use serde_json::Value;

use super::{LIBRARY, files_like};
use crate::dir::TestDir;

fn picture(bytes: &[u8]) -> RgbaImage {
    image::load_from_memory(bytes).unwrap().into_rgba8()
}

#[test]
fn every_decal_has_soft_edges_and_a_clear_border_and_every_sticker_has_one() {
    let decals: Vec<_> = files_like("decals/", ".png")
        .filter(|(path, _)| !path.contains("normal") && !path.contains("atlas"))
        .collect();
    assert!(decals.len() >= 20 && decals.windows(2).all(|pair| pair[0].1 != pair[1].1));
    for (path, bytes) in decals {
        let (picture, last) = (picture(bytes), picture(bytes).width() - 1);
        assert!(picture.pixels().any(|pixel| (64..192).contains(&pixel[3])), "{path}");
        assert!(
            (0..=last)
                .flat_map(|at| [(at, 0), (at, last), (0, at), (last, at)])
                .all(|at| picture[at][3] < 16),
            "{path}"
        );
    }
    for sticker in &pitcrew_kit::Catalogue::built_in().stickers {
        assert!(LIBRARY.contains_key(&format!("decals/{}.png", sticker.id)), "{}", sticker.id);
    }
}

#[test]
fn a_disc_has_its_true_area_at_any_size_and_its_colour_bleeds_to_the_corners() {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    for size in [16, 100, 1024] {
        dir.write(
            "decals/dot.toml",
            format!(
                "format = 1\nsize = {size}\n[[layer]]\ncolour = '#ff8000'\nshapes = [{{ circle = 0.6 }}]"
            ),
        );
        dir.run("bake --only decals/dot");
        let dot = image::open(dir.path("baked/decals/dot.png")).unwrap().into_rgba8();
        let area =
            dot.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum::<f64>() * 4.0 / f64::from(size * size);
        assert!((area / (0.36 * std::f64::consts::PI) - 1.0).abs() < 0.01, "{area} at {size}");
        assert!(dot.pixels().all(|pixel| pixel.0[..3] == [255, 128, 0]));
    }
}

#[test]
fn a_holes_normals_face_its_middle() {
    let normals = picture(&LIBRARY["decals/hole.normal.png"]);
    let (left, top, flat) = (normals[(68, 256)], normals[(256, 68)], normals[(256, 256)]);
    assert!(left[0] > 180 && top[1] < 75 && flat.0 == [128, 128, 255, 255], "{left:?}, {top:?}");
}

#[test]
fn the_atlas_holds_each_decal_where_it_says_with_padding_between() {
    let index: Value = serde_json::from_slice(&LIBRARY["decals/atlas/atlas.json"]).unwrap();
    let (sheet, decals) = (picture(&LIBRARY["decals/atlas/colour.png"]), index["decals"].as_array().unwrap());
    let number = |value: &Value| value.as_u64().unwrap() as u32;
    let target = decals.iter().find(|decal| decal["name"] == "target").unwrap();
    let [x, y] = ["x", "y"].map(|key| number(&target[key]) + number(&target["size"]) / 2);
    assert_eq!(sheet[(x, y)], picture(&LIBRARY["decals/target.png"])[(256, 256)]);
    assert_eq!(
        number(&decals[1]["x"]) - number(&decals[0]["x"]) - number(&decals[0]["size"]),
        2 * number(&index["padding"])
    );

    let sharpness =
        |name: &str| decals.iter().find(|decal| decal["name"] == name).unwrap()["sharpness"].as_f64();
    assert!(
        ["scuff", "scratch", "gash", "puncture"].map(sharpness).is_sorted() && sharpness("scuff").is_some()
    );
}

#[test]
fn no_texture_has_a_seam() {
    assert_eq!(files_like("textures/", ".png").count(), 6 * 3);
    for (path, bytes) in files_like("textures/", ".png") {
        let upright = picture(bytes);
        for picture in [image::imageops::rotate90(&upright), upright] {
            let side = picture.width();
            let step = |x: u32| -> u32 {
                (0..side)
                    .flat_map(|y| (0..3).map(move |channel| (y, channel)))
                    .map(|(y, c)| u32::from(picture[(x, y)][c].abs_diff(picture[((x + 1) % side, y)][c])))
                    .sum()
            };
            let usual = (1..=24).flat_map(|near| [near - 1, side - 1 - near]).map(step).max().unwrap();
            assert!(step(side - 1) <= usual + usual / 4 + 16, "{path}: {} beside {usual}", step(side - 1));
        }
    }
}

#[test]
fn every_emitter_has_a_sheet_whose_frames_differ_and_stay_apart() {
    assert_eq!(files_like("fx/", ".json").count(), 9);
    for (_, bytes) in files_like("fx/", ".json") {
        for emitter in serde_json::from_slice::<Value>(bytes).unwrap()["emitters"].as_array().unwrap() {
            let sheet = picture(&LIBRARY[&format!("fx/{}", emitter["sheet"].as_str().unwrap())]);
            let cover = |x, y| {
                image::imageops::crop_imm(&sheet, x, y, 128, 128)
                    .to_image()
                    .pixels()
                    .map(|pixel| u32::from(pixel[3]))
                    .sum::<u32>()
            };
            assert!(cover(128, 128) > 2 * cover(384, 384), "{emitter}");
            assert!((0..512).all(|at| sheet[(128, at)][3] == 0 && sheet[(at, 255)][3] == 0), "{emitter}");
        }
    }
}

#[test]
fn an_svg_is_refused_only_for_what_cannot_be_drawn_and_can_be_seen() {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    dir.write("decals/logo.toml", "format = 1\nsize = 16\nsvg = 'logo.svg'");
    let bake = |inside: &str| {
        dir.write(
            "decals/logo.svg",
            format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{inside}</svg>"),
        );
        let run = dir.run("bake --only decals/logo");
        let middle =
            || image::open(dir.path("baked/decals/logo.png")).unwrap().into_rgba8().get_pixel(8, 8).0;
        if run.status == 0 { Ok(middle()) } else { Err(run.stderr) }
    };
    let disc = "<circle class='a' cx='50' cy='50' r='45'/>";
    for extra in [
        "<style>.a { /* team */ fill: hsl(0deg 100% 50%) !important }</style>",
        "<style>:root { --team: hwb(0 0% 0%) } .a { fill: var(--team, blue) } .b { display: none }</style><text class='b'>x</text>",
        "<style>.a { fill: light-dark(rgb(255, 0, 0), white) }</style><defs><text>x</text></defs><text x='50' y='-90'>x</text>",
        "<style>@media screen { :root { FILL: red } } @media print { .a { fill: blue } } text { display: none }</style><text y='9'>x</text>",
        "<style>.a { fill: red; fill: device-cmyk(0 1 1 0) } .unused { fill: tint(1) }</style><text y='50' fill='none'>x</text>",
        "<style>.a { fill: red }</style><text y='-90'>鉄</text>",
        "<style>.a { fill: red }</style><g opacity='0'><image width='9' height='9' href='a.png'/></g>",
    ] {
        assert_eq!(bake(&format!("{disc}{extra}")), Ok([255, 0, 0, 255]), "{extra}");
    }
    for (extra, cause) in [
        ("<defs><text id='t' x='9' y='50'>鉄</text></defs><use href='#t'/>", "its text has `鉄`"),
        (
            "<text visibility='hidden' y='50'><tspan visibility='visible'>鉄</tspan></text>",
            "its text has `鉄`",
        ),
        ("<image width='9' height='9' href='data:image/png;base64,iVBORw0KGgoA'/>", "a picture in it"),
        ("<foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>x</p></foreignObject>", "it has text"),
        ("<image x='40' y='40' width='9' height='9' href='a.png'/>", "linked picture"),
        ("<rect width='9' height='9' fill='var(--lost)'/>", "the colour `var(--lost)`"),
    ] {
        assert!(bake(&format!("<g fill='red'>{disc}</g>{extra}")).unwrap_err().contains(cause), "{extra}");
    }
}

fn wordmark(family: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'><text x='5' y='70' font-size='60' font-family='{family}'>Il<tspan fill='red'>l</tspan></text></svg>"
    )
}

#[test]
fn an_svgs_text_is_set_in_the_projects_font_and_a_missing_or_broken_one_is_named() {
    let dir = TestDir::new().project();
    dir.write("decals/logo.toml", "format = 1\nsize = 64\nsvg = 'logo.svg'");
    let bake = |family: &str| {
        dir.write("decals/logo.svg", wordmark(family));
        (
            dir.run("bake --only decals/logo").stderr,
            image::open(dir.path("baked/decals/logo.png")).unwrap().into_rgba8(),
        )
    };
    let ((quiet, usual), (warning, stand_in)) = (bake("sans-serif"), bake("Hack"));
    assert!(quiet.is_empty() && warning.contains("Hack") && usual == stand_in, "{quiet}{warning}");
    assert!([[0, 0, 0, 255], [255, 0, 0, 255]].iter().all(|ink| usual.pixels().any(|pixel| pixel.0 == *ink)));

    dir.write("Team Font.ttf", epaint_default_fonts::HACK_REGULAR);
    assert_eq!(crate::dir::Run::of(dir.command("add").arg("Team Font.ttf")).status, 0);
    let (quiet, own) = bake("Hack");
    assert!(quiet.is_empty() && own != usual, "{quiet}");

    dir.write("fonts/team_font.ttf", &epaint_default_fonts::HACK_REGULAR[..100_000]);
    assert!(bake("Hack").0.contains("team_font.ttf: it must be a whole"));
}

#[test]
fn an_svgz_and_its_embedded_picture_are_drawn() {
    use std::io::Write;

    use base64::Engine;
    let (dir, mut png) = (TestDir::new().project(), std::io::Cursor::new(Vec::new()));
    image::RgbImage::from_pixel(4, 4, [0, 200, 0].into())
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let data = base64::prelude::BASE64_STANDARD.encode(png.into_inner());
    let mut svgz = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(svgz, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><image width='1' height='2' preserveAspectRatio='none' href='data:image/png;base64,{data}'/></svg>").unwrap();
    dir.write("logo.svgz", svgz.finish().unwrap());
    dir.done("add logo.svgz");
    dir.done("bake --only decals/logo");
    let decal = image::open(dir.path("baked/decals/logo.png")).unwrap().into_rgba8();
    assert_eq!((decal[(128, 256)].0, decal[(384, 256)][3]), ([0, 200, 0, 255], 0));
}

#[test]
fn a_layers_picture_is_placed_turned_and_cut_to_its_shapes() {
    let dir = TestDir::new().project();
    let halves =
        image::RgbImage::from_fn(40, 40, |x, _| if x < 20 { [255, 0, 0] } else { [0, 0, 255] }.into());
    dir.write("decals/badge.toml", "format = 1\nsize = 64\n[[layer]]\nshapes = [{ box = [1.5, 2] }]\nimage = { file = 'halves.png', at = [0.5, 0], scale = 0.5, turn = 90 }");
    halves.save(dir.path("decals/halves.png")).unwrap();
    dir.done("bake --only decals/badge");
    let decal = image::open(dir.path("baked/decals/badge.png")).unwrap().into_rgba8();
    assert_eq!([(44, 24), (44, 40)].map(|at| decal[at].0), [[0, 0, 255, 255], [255, 0, 0, 255]]);
    assert_eq!([(20, 24), (60, 24), (44, 8)].map(|at| decal[at][3]), [0; 3]);
}
