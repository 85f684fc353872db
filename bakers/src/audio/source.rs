//! What makes a voice's sound. Tones are sums of sines that stop short of the ceiling, so nothing aliases.

use std::f64::consts::TAU;

use pitcrew_base::checked::{self, Whole};
use pitcrew_base::{Random, checked_number};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::clip::Clip;
use super::curve::Curve;
use super::filter::{self, Pass};
use super::modal::{Modes, Plate};
use super::units::{CEILING, RATE};
use crate::noise::eased;

const MOST_PARTIALS: u32 = 48;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Source {
    /// A plate that is struck once.
    Plate(Plate),
    /// The same, for a part of a robot.
    #[serde(skip)]
    Solid(Modes),
    Tone {
        wave: Wave,
        hertz: Curve,
    },
    /// A spinning weapon, whose pitch is its teeth times its turns a second.
    Rotor {
        teeth: Whole<1, 1000>,
        rpm: Curve,
        /// In metres. A faster tip tears more air.
        #[serde(deserialize_with = "checked::positive")]
        radius: f64,
    },
    Noise {},
    File(Clip),
    /// Clicks at random times, so many a second.
    Crackle {
        rate: Curve,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"pass": "low", "hertz": 2000}))]
pub(super) struct Filter {
    #[serde(default)]
    pass: Pass,
    pub hertz: Curve,
    /// Its resonance. The default, 0.7, has none.
    #[serde(default = "flat", deserialize_with = "resonance")]
    q: f64,
}

fn flat() -> f64 {
    0.7
}

checked_number!(resonance, |it| (0.1..=100.0).contains(&it), "is not from 0.1 to 100");

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub frames: usize,
    pub loops: bool,
}

impl Span {
    pub fn along(self, frame: usize) -> f64 {
        frame as f64 / self.frames as f64
    }

    /// Each frame's frequency, and the turns made by then. A loop is tuned to end on a whole turn.
    pub fn turns(self, hertz: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
        let rates: Vec<f64> = (0..self.frames).map(|frame| hertz(self.along(frame))).collect();
        let total = rates.iter().sum::<f64>() / RATE;
        let tuning = if self.loops && total > 0.0 { total.round().max(1.0) / total } else { 1.0 };
        let advance = |turns: &mut f64, rate: f64| {
            Some((rate * tuning, std::mem::replace(turns, *turns + rate * tuning / RATE)))
        };
        rates.into_iter().scan(0.0, advance).collect()
    }

    fn noise(self, random: &mut Random) -> Vec<f64> {
        (0..self.frames).map(|_| random.signed()).collect()
    }
}

impl Filter {
    pub fn apply(&self, signal: &mut [f64], span: Span, pitch: f64) {
        filter::apply(signal, span.loops, self.pass, self.q, |frame| {
            pitch * self.hertz.at(span.along(frame))
        });
    }
}

impl Source {
    pub fn can_loop(&self) -> bool {
        match self {
            Self::Plate(_) | Self::Solid(_) => false,
            Self::Tone { hertz: curve, .. }
            | Self::Rotor { rpm: curve, .. }
            | Self::Crackle { rate: curve } => curve.returns(),
            Self::Noise {} | Self::File(_) => true,
        }
    }

    /// `pitch` multiplies a tone's frequency.
    pub fn play(&self, span: Span, pitch: f64, random: &mut Random) -> Vec<f64> {
        match self {
            Self::Plate(plate) => plate.strike(span.frames, random),
            Self::Solid(modes) => modes.strike(span.frames, random),
            Self::Tone { wave, hertz } => {
                let weights: Vec<f64> = (1..=MOST_PARTIALS).map(|partial| wave.weight(partial)).collect();
                let turns = span.turns(|along| pitch * hertz.at(along));
                turns.into_iter().map(|(hertz, turns)| partials(&weights, hertz, turns)).collect()
            }
            Self::Rotor { teeth, rpm, radius } => rotor(f64::from(teeth.0), rpm, *radius, span, random),
            Self::Noise {} => span.noise(random),
            Self::File(clip) => clip.play(span, pitch),
            Self::Crackle { rate } => {
                let click = |frame| {
                    if random.unit() < rate.at(span.along(frame)) / RATE {
                        random.signed().powi(3)
                    } else {
                        0.0
                    }
                };
                (0..span.frames).map(click).collect()
            }
        }
    }
}

impl Wave {
    fn weight(self, partial: u32) -> f64 {
        let order = f64::from(partial);
        match (self, partial % 4) {
            (Self::Sine, _) => f64::from(partial == 1),
            (Self::Saw, _) | (Self::Square, 1 | 3) => 1.0 / order,
            (Self::Triangle, 1) => 1.0 / (order * order),
            (Self::Triangle, 3) => -1.0 / (order * order),
            _ => 0.0,
        }
    }
}

/// The sum of a fundamental's harmonics, each found from the last two.
fn partials(weights: &[f64], hertz: f64, turns: f64) -> f64 {
    let (sin, cos) = libm::sincos(TAU * turns.fract());
    let (mut before, mut now, mut sum) = (0.0, sin, 0.0);
    for (order, weight) in
        (1..).map(f64::from).zip(weights).take_while(|(order, _)| order * hertz < 1.1 * CEILING)
    {
        sum += weight * now * ((1.1 - order * hertz / CEILING) * 10.0).min(1.0);
        (before, now) = (now, 2.0 * cos * now - before);
    }
    sum
}

/// The teeth's hum, the shaft's rumble, the motor's whine, and air that is chopped once by each tooth.
fn rotor(teeth: f64, rpm: &Curve, radius: f64, span: Span, random: &mut Random) -> Vec<f64> {
    /// In hertz, at the top speed. It is well above the hum, and where the ear is keen.
    const WHINE: f64 = 2400.0;
    const SPEED_OF_SOUND: f64 = 343.0;
    let turns = span.turns(|along| rpm.at(along) / 60.0);
    let tip_speed = |hertz: f64| (TAU * hertz * radius).min(SPEED_OF_SOUND);
    let hum: Vec<f64> = (1..=24)
        .map(|order| {
            libm::pow(f64::from(order), -1.15) * if order == 1 { 1.0 } else { 0.55 + 0.4 * random.unit() }
        })
        .collect();
    let order = (WHINE * 60.0 / rpm.most().max(1.0)).round().max(1.0);
    let mut air = span.noise(random);
    filter::apply(&mut air, span.loops, Pass::Band, 0.9, |frame| 250.0 + 16.0 * tip_speed(turns[frame].0));
    let mut flutter = span.noise(random);
    filter::apply(&mut flutter, span.loops, Pass::Low, 0.7, |_| 12.0);

    let frame = |(frame, &(hertz, turns)): (usize, &(f64, f64))| {
        let (speed, chop) = (hertz * 60.0 / rpm.most(), partials(&[0.5], teeth * hertz, teeth * turns) + 0.5);
        let tones = partials(&hum, teeth * hertz, teeth * turns) * (1.0 + 5.0 * flutter[frame])
            + partials(&[0.22, 0.0, 0.1, 0.0, 0.05], hertz, turns)
            + partials(&[0.3, 0.08], order * hertz, order * turns) * (0.8 + 0.4 * chop);
        eased(speed.sqrt())
            * (tones + air[frame] * (0.3 + chop * chop) * (0.5 + 4.0 * tip_speed(hertz) / SPEED_OF_SOUND))
    };
    turns.iter().enumerate().map(frame).collect()
}
