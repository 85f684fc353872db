use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// A number, or a list of them that are passed through at even steps over a voice's length.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
pub(super) struct Curve(Vec<f64>);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "it takes a number, or a list of numbers")]
#[schemars(example = json!(440))]
enum Written {
    Steady(f64),
    Changing(Vec<f64>),
}

impl TryFrom<Written> for Curve {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let values = match written {
            Written::Steady(value) => vec![value],
            Written::Changing(values) => values,
        };
        let is_sound =
            values.iter().all(|value| (0.0..=1e5).contains(value)) && values.iter().any(|&value| value > 0.0);
        is_sound.then_some(Self(values)).ok_or("each number must be from 0 to 100000, and some above zero")
    }
}

impl Curve {
    /// `along` runs from 0 to 1. The curve is smooth, so that a glide has no audible corner.
    pub fn at(&self, along: f64) -> f64 {
        let at = along * (self.0.len() - 1) as f64;
        let value = |offset: isize| self.0[(at as usize).saturating_add_signed(offset).min(self.0.len() - 1)];
        let ([before, from, to, after], t) = ([-1, 0, 1, 2].map(value), at.fract());
        let bow = ((to - before) / 2.0 - (to - from)) * (1.0 - t) - ((after - from) / 2.0 - (to - from)) * t;
        (from + (to - from) * t + bow * t * (1.0 - t)).max(0.0)
    }

    pub fn most(&self) -> f64 {
        self.0.iter().copied().fold(0.0, f64::max)
    }

    /// Whether it ends where it began, and so can loop.
    pub fn returns(&self) -> bool {
        self.0.first() == self.0.last()
    }
}
