//! Texels in linear light, and the PNG files that they become.

use glam::{DVec2, DVec3, DVec4};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use pitcrew_base::Colour;
use rayon::prelude::*;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Texel {
    /// Already multiplied by its alpha.
    pub colour: DVec4,
    /// In the picture's own units.
    pub height: f64,
    pub roughness: f64,
    pub metallic: f64,
}

pub(crate) struct Image {
    pub size: [usize; 2],
    pub texels: Vec<Texel>,
}

impl Texel {
    pub fn of(colour: DVec3, alpha: f64) -> Self {
        Self { colour: (colour * alpha).extend(alpha), ..Self::default() }
    }

    pub fn paint(&mut self, colour: DVec3, alpha: f64) {
        self.colour = self.colour * (1.0 - alpha) + (colour * alpha).extend(alpha);
    }
}

impl Image {
    pub fn from_fn(size: [usize; 2], texel: impl Fn(usize, usize) -> Texel + Sync) -> Self {
        Self {
            size,
            texels: (0..size[0] * size[1])
                .into_par_iter()
                .map(|at| texel(at % size[0], at / size[0]))
                .collect(),
        }
    }

    /// The point of a square picture at the middle of a pixel.
    pub fn point(x: usize, y: usize, side: usize) -> DVec2 {
        (DVec2::new(x as f64, y as f64) * 2.0 + 1.0 - side as f64) * DVec2::new(1.0, -1.0) / side as f64
    }

    /// Straight alpha in sRGB. Clear texels take the colour of what is near, so that filtering shows no fringe.
    pub fn colour_bytes(&self) -> Vec<u8> {
        let colours: Vec<DVec4> = self.texels.iter().map(|texel| texel.colour).collect();
        let encode = |(colour, bled): (&DVec4, DVec3)| {
            let Colour([red, green, blue]) = Colour::from_linear(bled.to_array());
            [red, green, blue, byte(colour.w)]
        };
        colours.par_iter().zip(bled(&colours, self.size)).flat_map_iter(encode).collect()
    }

    /// With +y up, as glTF and OpenGL have it. It wraps round at the edges.
    pub fn normal_bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let at = |x: usize, y: usize| self.texels[y % height * width + x % width].height;
        let normal = |index: usize| {
            let (x, y) = (index % width + width, index / width + height);
            let normal =
                DVec3::new(at(x - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y - 1), 4.0 / width as f64)
                    .normalize();
            normal.to_array().map(|value| byte(value.midpoint(1.0)))
        };
        (0..self.texels.len()).flat_map(normal).collect()
    }

    pub fn colour_png(&self) -> Vec<u8> {
        png(&self.colour_bytes(), self.size)
    }

    pub fn normal_png(&self) -> Vec<u8> {
        png(&self.normal_bytes(), self.size)
    }

    /// Roughness in green and metalness in blue, as glTF packs them.
    pub fn roughness_png(&self) -> Vec<u8> {
        png(
            &self
                .texels
                .iter()
                .flat_map(|texel| [255, byte(texel.roughness), byte(texel.metallic)])
                .collect::<Vec<_>>(),
            self.size,
        )
    }
}

fn byte(value: f64) -> u8 {
    (value * 255.0).round() as u8
}

/// Each texel's own colour, or where it has none, that of the least halving of the picture that has some there.
fn bled(colours: &[DVec4], [width, height]: [usize; 2]) -> Vec<DVec3> {
    let own = |colour: &DVec4| (colour.w > 1e-6).then(|| colour.truncate() / colour.w);
    if colours.len() == 1 || colours.iter().all(|colour| own(colour).is_some()) {
        return colours.iter().map(|colour| own(colour).unwrap_or_default()).collect();
    }
    let half = [width.div_ceil(2), height.div_ceil(2)];
    let mut sums = vec![DVec4::ZERO; half[0] * half[1]];
    for (index, colour) in colours.iter().enumerate() {
        // Each also counts a little for the cells beside its own, so that no edge lies between two cells.
        let (x, y) = (index % width, index / width);
        for (near_x, near_y) in [(0, 0), (2, 0), (0, 2), (2, 2)]
            .map(|(right, down)| ((x + right).saturating_sub(1), (y + down).saturating_sub(1)))
        {
            sums[near_y.min(height - 1) / 2 * half[0] + near_x.min(width - 1) / 2] += colour;
        }
    }
    let coarse = bled(&sums, half);
    let filled =
        |(index, colour)| own(colour).unwrap_or(coarse[index / width / 2 * half[0] + index % width / 2]);
    colours.iter().enumerate().map(filled).collect()
}

/// RGB or RGBA, as the length says.
pub(crate) fn png(bytes: &[u8], [width, height]: [usize; 2]) -> Vec<u8> {
    let kind =
        if bytes.len() == 3 * width * height { ExtendedColorType::Rgb8 } else { ExtendedColorType::Rgba8 };
    let mut png = Vec::new();
    PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive)
        .write_image(bytes, width as u32, height as u32, kind)
        .expect("a picture with some pixels can be encoded into memory");
    png
}
