//! What is done to an opaque picture once it has been read back: antialiasing, depth of field and bloom.
//!
//! Its alpha says what each pixel is. It is [`SHARP`] for what is in focus, and rises to 255 as that blurs. Panels take it
//! down toward 0, and are left as they are.

mod bloom;
mod defocus;
mod edges;
mod grid;

type Pixel = [u8; 4];

const SHARP: u8 = 128;

#[derive(Clone, Copy)]
pub(crate) struct Finish {
    /// One that is the mean of many passes needs no more.
    pub smooths_edges: bool,
    pub is_defocused: bool,
}

impl Finish {
    /// It leaves the picture opaque.
    pub fn apply(self, pixels: &mut [Pixel], width: usize) {
        if self.smooths_edges {
            edges::smooth(pixels, width);
        }
        if self.is_defocused {
            defocus::blur(pixels, width);
        }
        bloom::add(pixels, width);
        pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
    }
}

fn is_panel(pixel: Pixel) -> bool {
    pixel[3] < SHARP / 2
}

fn levels(pixel: Pixel) -> glam::Vec4 {
    pixel.map(f32::from).into()
}

/// Its alpha stays.
fn set_colour(pixel: &mut Pixel, levels: glam::Vec4) {
    let [red, green, blue, _] = (levels + 0.5).to_array().map(|it| it as u8);
    *pixel = [red, green, blue, pixel[3]];
}
