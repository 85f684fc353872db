//! A team's lettering, transitions, stills from scripts, and what is not drawn twice.

use image::{GenericImageView, RgbaImage};

use super::{STILL, share};
use crate::dir::TestDir;

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

impl TestDir {
    /// One frame of a script, by its number from 1.
    fn frame_of(&self, script: &str, flags: &str, number: u32) -> RgbaImage {
        self.write("it.toml", script);
        let run = self.film(&format!("reel it.toml --format png {flags}"));
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
        self.picture(&format!("screenshots/it.frames/{number:06}.png"))
    }
}

/// Left, top, right and bottom, as shares of the picture.
fn bounds(picture: &RgbaImage, colour: [u8; 4]) -> [f32; 4] {
    let size = glam::UVec2::from(picture.dimensions()).as_vec2();
    let pixels = || {
        picture
            .enumerate_pixels()
            .filter(|it| it.2.0 == colour)
            .map(|(x, y, _)| glam::vec2(x as f32, y as f32) / size)
    };
    let (low, high) = (pixels().reduce(glam::Vec2::min).unwrap(), pixels().reduce(glam::Vec2::max).unwrap());
    [low.x, low.y, high.x, high.y]
}

#[test]
fn a_title_wraps_inside_the_safe_area_in_the_teams_font_and_colours_under_their_logo() {
    let dir = TestDir::with_card();
    RgbaImage::from_pixel(60, 20, MAGENTA.into()).save(dir.path("logo.png")).unwrap();
    dir.write("hack.ttf", epaint_default_fonts::HACK_REGULAR);
    let script =
        format!("logo = 'logo.png'\ncolours.text = '#00ff00'\n{STILL}title = 'The heaviest hitters in town'");
    let [wide, tall] =
        ["640x360", "360x640"].map(|size| dir.frame_of(&script, &format!("--fps 2 --size {size}"), 2));
    for picture in [&wide, &tall] {
        let ([left, top, right, bottom], logo) =
            (bounds(picture, [0, 255, 0, 255]), bounds(picture, MAGENTA));
        assert!(
            left > 0.05 && right < 0.95 && bottom < 0.95 && logo[1] > 0.05 && logo[3] < top,
            "{left} {right} {bottom} {logo:?}"
        );
    }
    let [_, top, _, bottom] = bounds(&tall, [0, 255, 0, 255]);
    assert!(
        bottom - top > 0.08 && bottom < 0.84,
        "it is on one line, or under a phone's buttons: {top} {bottom}"
    );
    assert!(dir.frame_of(&format!("font = 'hack.ttf'\n{script}"), "--fps 2 --size 640x360", 2) != wide);
}

#[test]
fn a_letter_that_no_font_has_is_refused_until_the_project_has_one() {
    let dir = TestDir::with_card().project();
    let script = format!("{STILL}caption = 'Go ა'");
    dir.write("it.toml", &script);
    let run = dir.film("reel it.toml");
    assert!(run.status == 2 && run.stderr.contains("no font has `ა`"), "{}", run.stderr);
    dir.write("fonts/hack.ttf", epaint_default_fonts::HACK_REGULAR);
    let [with, without] =
        [script.clone(), script.replace('ა', " ")].map(|it| dir.frame_of(&it, "--fps 2 --size 640x360", 2));
    let [with, without] = [with, without].map(|it| share(&it, |[red, _, blue, _]| red > 200 && blue > 200));
    assert!(with > 1.1 * without, "{with} {without}");
}

#[test]
fn scenes_are_joined_by_a_cut_a_dissolve_or_a_dip() {
    let dir = TestDir::with_card();
    RgbaImage::from_pixel(64, 48, [20, 120, 230, 255].into()).save(dir.path("blue.png")).unwrap();
    let middle = |transition: &str, number| {
        let script =
            format!("{STILL}[[scene]]\nshow = 'still'\nfile = 'blue.png'\nseconds = 1\n{transition}");
        dir.frame_of(&script, "--fps 10", number)[(32, 24)].0
    };
    assert_eq!([middle("transition = 'cut'", 11), middle("", 11)], [[20, 120, 230, 255], [0, 0, 0, 255]]);
    let [red, green, blue, _] = middle("transition = 'dissolve'", 13);
    assert!(green == 120 && red.abs_diff(blue) < 40, "{red} {green} {blue}");
}

#[test]
fn a_reel_is_drawn_again_only_if_it_would_differ_or_its_file_has_changed() {
    let dir = TestDir::with_card();
    let drawn = || dir.film("reel card.toml --json").document()["drawn"].as_u64().unwrap();
    assert_eq!([drawn(), drawn()], [30, 0]);
    dir.write("card.toml", format!("# A comment.\n{STILL}"));
    assert_eq!(drawn(), 0);
    dir.write("screenshots/card.mp4", "cut short");
    assert_eq!(drawn(), 30);
    RgbaImage::from_pixel(64, 48, MAGENTA.into()).save(dir.path("card.png")).unwrap();
    assert_eq!(drawn(), 30);
}

#[test]
fn a_scripted_shot_is_a_frame_of_a_fight_and_is_the_same_whether_it_is_drawn_or_kept() {
    let dir = TestDir::new().project();
    dir.write("bots/heron.toml", include_str!("../../../assets/bots/heron.toml"));
    let take = |moment: &str| {
        let scene = format!(
            "show = 'fight'\nbots = ['heron', 'heron']\ncut = [{{ camera = 'close', from = '{moment}' }}]"
        );
        dir.write("shots/clash.toml", format!("format = 1\n[[scene]]\n{scene}"));
        let drawn = dir.film("shots --only clash --size 160x90 --json").document()["drawn"].as_u64().unwrap();
        (drawn, dir.picture("screenshots/clash.png"))
    };
    let [first, other, kept] = ["hardest_hit + 0.1", "start", "hardest_hit + 0.1"].map(take);
    std::fs::remove_dir_all(dir.path("cache")).unwrap();
    let again = take("hardest_hit + 0.1");
    assert_eq!([first.0, other.0, kept.0, again.0], [1, 1, 0, 1]);
    assert!(first.1 == kept.1 && first.1 == again.1 && first.1 != other.1);
}

#[test]
fn a_stores_pictures_have_its_sizes_and_a_capsule_has_the_logo() {
    let dir = TestDir::new();
    RgbaImage::from_pixel(60, 20, MAGENTA.into()).save(dir.path("logo.png")).unwrap();
    dir.write("page.toml", "format = 1\nfps = 2\nlogo = 'logo.png'\n[[scene]]\nshow = 'fight'\nbots = ['heron', 'doorstop']\nseconds = 1");
    let run = dir.film("store page.toml --quality draft --only *header* --only itch.cover --only steam.screenshot_2 --only *trailer");
    assert_eq!(run.status, 0, "{}", run.stderr);
    for (name, size, has_logo) in [
        ("steam.header_capsule", (920, 430), true),
        ("itch.cover", (630, 500), true),
        ("steam.screenshot_2", (1920, 1080), false),
    ] {
        let picture = image::open(dir.path(&format!("screenshots/{name}.png"))).unwrap();
        assert_eq!(
            (picture.dimensions(), share(&picture.into_rgba8(), |it| it == MAGENTA) > 0.05),
            (size, has_logo)
        );
    }
    assert!(
        String::from_utf8(dir.ask("ffprobe", "-show_streams screenshots/steam.trailer.mp4"))
            .unwrap()
            .contains("height=1080")
    );
}
