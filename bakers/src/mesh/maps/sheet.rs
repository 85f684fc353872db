//! The three pictures that the charts are pasted into.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use pitcrew_base::Colour;
use rayon::prelude::*;

use crate::picture::png;

/// Along the bottom are this many squares of this many pixels, from shut in to open. They are for charts that have no cell.
pub(super) const SWATCH: usize = 8;
/// The shade of a surface that is neither worn nor dirty. The rest is left for edges to be lighter by.
pub(super) const USUAL: f32 = 0.8;
/// Noise would make a PNG six times as large. The normals have none, and JPEG would ring at their edges.
const JPEG_QUALITY: u8 = 88;

/// A chart's place, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub corner: [usize; 2],
    pub size: [usize; 2],
}

/// One pixel. All but the slope are from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    /// Linear.
    pub colour: Vec3,
    pub open: f32,
    pub roughness: f32,
    pub metallic: f32,
    /// The normal, along the tangent and the bitangent.
    pub slope: Vec2,
}

/// Colour; occlusion, roughness and metalness; and normal.
pub(super) type Pixel = [[u8; 3]; 3];

pub(super) struct Sheet {
    side: usize,
    pixels: Vec<Pixel>,
}

impl Paint {
    fn plain(open: f32) -> Self {
        Self {
            colour: Vec3::splat(USUAL * (0.45 + 0.5 * open)),
            open,
            roughness: 0.9,
            metallic: 1.0,
            slope: Vec2::ZERO,
        }
    }

    pub fn pixel(self) -> Pixel {
        const STEPS: usize = 4095;
        static SRGB: LazyLock<Vec<u8>> = LazyLock::new(|| {
            (0..=STEPS).map(|step| Colour::from_linear([step as f64 / STEPS as f64; 3]).0[0]).collect()
        });
        let (byte, slope) = (|share: f32| (255.0 * share + 0.5) as u8, self.slope.clamp_length_max(0.9));
        [
            self.colour.to_array().map(|light| SRGB[((light * STEPS as f32) as usize).min(STEPS)]),
            [0.1 + 0.9 * self.open, self.roughness, self.metallic].map(byte),
            slope
                .extend((1.0 - slope.length_squared()).sqrt())
                .to_array()
                .map(|it| byte(it.midpoint(1.0) + 1e-3)),
        ]
    }
}

impl Sheet {
    pub fn new(side: usize) -> Self {
        let mut sheet = Self { side, pixels: vec![Paint::plain(0.8).pixel(); side * side] };
        for step in 0..SWATCH {
            let pixel = Paint::plain((step as f32 + 0.5) / SWATCH as f32).pixel();
            sheet.paste(
                Cell { corner: [step * SWATCH, side - SWATCH], size: [SWATCH; 2] },
                vec![Some(pixel); SWATCH * SWATCH],
            );
        }
        sheet
    }

    /// The middle of the swatch for an openness, in pixels.
    pub fn swatch(side: usize, open: f32) -> Vec2 {
        let step = ((open * SWATCH as f32) as usize).min(SWATCH - 1);
        Vec2::from([step * SWATCH, side - SWATCH].map(|corner| (corner + SWATCH / 2) as f32))
    }

    /// A pixel with nothing under it takes the nearest that has, so that coarser mips show no seam.
    pub fn paste(
        &mut self,
        Cell { corner: [left, top], size: [width, _] }: Cell,
        mut pixels: Vec<Option<Pixel>>,
    ) {
        let mut distances =
            Vec::from_iter(pixels.iter().map(|it| if it.is_some() { 0 } else { u32::MAX / 2 }));
        // The second sweep is the first, with the picture turned round.
        for _ in 0..2 {
            for at in 0..pixels.len() {
                for before in [at.checked_sub(width), (at % width > 0).then(|| at - 1)].into_iter().flatten()
                {
                    if distances[before] + 1 < distances[at] {
                        (distances[at], pixels[at]) = (distances[before] + 1, pixels[before]);
                    }
                }
            }
            distances.reverse();
            pixels.reverse();
        }
        for (row, own) in self.pixels.chunks_mut(self.side).skip(top).zip(pixels.chunks(width)) {
            row[left..].iter_mut().zip(own).for_each(|(pixel, own)| *pixel = own.unwrap_or(*pixel));
        }
    }

    pub fn files(&self) -> [Vec<u8>; 3] {
        let mut files: [Vec<u8>; 3] = Default::default();
        files.par_iter_mut().enumerate().for_each(|(map, file)| {
            let bytes = Vec::from_iter(self.pixels.iter().flat_map(|pixel| pixel[map]));
            if map == 2 {
                return *file = png(&bytes, [self.side; 2]);
            }
            JpegEncoder::new_with_quality(file, JPEG_QUALITY)
                .encode(&bytes, self.side as u32, self.side as u32, ExtendedColorType::Rgb8)
                .expect("a picture with some pixels can be encoded into memory");
        });
        files
    }
}
