//! A team's own picture, placed in a layer.

use glam::{DVec2, DVec4};
use pitcrew_base::checked::{self, Pair};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Raster, Texel};

/// It is never resized to more pixels than this, each way.
const FINEST: f64 = 4096.0;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a file's name, or a table of its `file`, and any `at`, `scale` above zero and `turn`"
)]
pub(super) enum Stamp {
    Named(String),
    Placed(Placed),
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Placed {
    /// The name of a PNG or a JPEG in this folder.
    pub file: String,
    #[serde(default)]
    at: Pair,
    /// At 1, its longer side spans the picture.
    #[serde(default, deserialize_with = "checked::positive")]
    scale: Option<f64>,
    /// In degrees, anticlockwise.
    #[serde(default)]
    turn: f64,
}

/// At the size that it is drawn.
pub(super) struct Inked {
    texels: Vec<Texel>,
    side: usize,
    centre: DVec2,
    /// A rotation and a scale, from the picture's units to its pixels.
    own_from_picture: DVec2,
    tiles: bool,
}

impl Stamp {
    pub fn placed(&self) -> Placed {
        match self {
            Self::Named(file) => Placed { file: file.clone(), ..Placed::default() },
            Self::Placed(placed) => placed.clone(),
        }
    }

    /// For a picture of some pixels each way.
    pub fn inked(&self, raster: &Raster, pixels: usize, tiles: bool) -> Inked {
        let Placed { at: Pair(centre), scale, turn, .. } = self.placed();
        let (scale, (sin, cos)) = (scale.unwrap_or(1.0), libm::sincos(turn.to_radians()));
        let side = (scale * pixels as f64).round().clamp(1.0, FINEST);
        let own_from_picture = DVec2::new(cos, -sin) * side / (2.0 * scale);
        Inked {
            texels: raster.centred(side as usize, 1.0),
            side: side as usize,
            centre,
            own_from_picture,
            tiles,
        }
    }
}

impl Inked {
    /// Already multiplied by its alpha.
    pub fn at(&self, point: DVec2) -> DVec4 {
        let offset = point - self.centre;
        let offset = if self.tiles { offset - 2.0 * (offset / 2.0).round() } else { offset };
        let pixel =
            self.own_from_picture.rotate(offset) * DVec2::new(1.0, -1.0) + (self.side as f64 - 1.0) / 2.0;
        let (corner, within) = (pixel.floor().as_i64vec2(), pixel.fract_gl());
        let texel =
            |x: i64, y: i64| match [x, y].map(|it| usize::try_from(it).ok().filter(|&it| it < self.side)) {
                [Some(x), Some(y)] => self.texels[y * self.side + x].colour,
                _ => DVec4::ZERO,
            };
        let row = |y| texel(corner.x, y).lerp(texel(corner.x.saturating_add(1), y), within.x);
        row(corner.y).lerp(row(corner.y.saturating_add(1)), within.y)
    }
}
