//! `pitcrew capture`, and the renderer under it. These need ffmpeg and a graphics adapter, which may be software.

mod cameras;
mod failures;
mod reels;
mod renderer;
mod shots;
mod soundtrack;
mod trailers;

use std::process::Command;

use image::RgbaImage;

use crate::dir::TestDir;

/// A scene that needs nothing but the arena to be baked.
const STILL: &str = "format = 1\nsize = '64x48'\n[[scene]]\nshow = 'still'\nfile = 'card.png'\nseconds = 1\n";

impl TestDir {
    /// It has `card.toml`, a reel of one orange picture.
    pub fn with_card() -> Self {
        let dir = Self::new();
        RgbaImage::from_pixel(64, 48, [230, 120, 20, 255].into()).save(dir.path("card.png")).unwrap();
        dir.write("card.toml", STILL);
        dir
    }

    fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// What another program wrote to its output.
    fn ask(&self, program: &str, words: &str) -> Vec<u8> {
        let mut command = Command::new(program);
        let output = command.args(["-v", "error"]).args(words.split(' ')).current_dir(self.path("")).output();
        let output = output.unwrap_or_else(|_| panic!("{program} is missing; scripts/test installs it"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}

/// The share of the pixels that pass a test.
fn share(picture: &RgbaImage, test: impl Fn([u8; 4]) -> bool) -> f64 {
    picture.pixels().filter(|pixel| test(pixel.0)).count() as f64 / picture.pixels().len() as f64
}

/// The mean difference between two lots of bytes.
fn distance(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / one.len() as f64
}
