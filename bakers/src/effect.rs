//! Particle effects: the emitters as JSON, and a sprite sheet for each.

use glam::{DVec2, DVec3, IVec2};
use pitcrew_base::checked::{self, Whole};
use pitcrew_base::{Colour, Format, Invalid, Random, invalid};
use pitcrew_project::File;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::bake::{Inputs, Job, Outputs};
use crate::noise::{Noise, eased};
use crate::picture::{Image, Texel};
use crate::recipe;
use crate::recipe::FORMAT;

/// A sheet has this many frames each way, which a particle plays once over its life.
pub(crate) const FRAMES_ACROSS: usize = 4;

/// A particle effect.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    #[serde(rename = "format")]
    _format: Format<FORMAT>,
    /// The width and height of one frame, in pixels.
    #[serde(default)]
    size: Whole<8, 512, 128>,
    #[serde(default)]
    seed: Whole<0, { u32::MAX }>,
    #[serde(rename = "emitter")]
    emitters: Vec<Emitter>,
}

/// In metres and seconds, about the effect's own +y.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"sprite": "puff", "colours": ["#c9cacc"], "burst": 12, "life": [0.6, 1.2], "speed": [0.3, 1], "cone": 40, "width": [0.1, 0.4]}))]
pub(crate) struct Emitter {
    sprite: Sprite,
    /// The colours that a particle passes through.
    colours: Vec<Colour>,
    /// How many start at once.
    #[serde(default, deserialize_with = "checked::not_negative")]
    pub burst: f64,
    /// How many more start each second.
    #[serde(default, deserialize_with = "checked::not_negative")]
    pub rate: f64,
    /// The least and the most.
    #[serde(deserialize_with = "checked::list")]
    pub life: [f64; 2],
    /// The least and the most.
    #[serde(default, deserialize_with = "checked::list")]
    pub speed: [f64; 2],
    /// How far from +y they may fly, in degrees.
    #[serde(default, deserialize_with = "checked::not_negative")]
    pub cone: f64,
    /// The width at birth and at death.
    #[serde(deserialize_with = "checked::list")]
    pub width: [f64; 2],
    /// A share of the world's. What rises has a negative one.
    #[serde(default)]
    pub gravity: f64,
    /// The rate at which they slow, a second.
    #[serde(default, deserialize_with = "checked::not_negative")]
    pub drag: f64,
    /// They add light, and do not cover what is behind.
    #[serde(default)]
    pub glows: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Sprite {
    /// It flies with its +y forward.
    Streak,
    Droplets,
    Puff,
    Flame,
    Flash,
    Ring,
}

pub(crate) fn job(file: &File) -> Job {
    let name = file.stem();
    Inputs::new().job(format!("fx/{name}"), |inputs| {
        let (recipe, text): (Recipe, _) = recipe::read(file, inputs)?;
        if !(1..=16).contains(&recipe.emitters.len()) {
            return Err(text.error("emitter", "it needs from 1 to 16 emitters"));
        }
        for (index, emitter) in recipe.emitters.iter().enumerate() {
            emitter.check().map_err(|invalid| text.blame(invalid.under(index).under("emitter")))?;
        }
        Ok(Box::new(move |_, _| Ok(recipe.bake(&name))))
    })
}

/// Those of a baked effect's JSON.
pub(crate) fn emitters(json: &[u8]) -> Option<Vec<Emitter>> {
    let mut emitters = serde_json::from_slice::<Value>(json).ok()?["emitters"].take();
    for fields in emitters.as_array_mut()?.iter_mut().filter_map(Value::as_object_mut) {
        fields.retain(|key, _| key != "sheet" && key != "frames");
    }
    serde_json::from_value(emitters).ok()
}

impl Recipe {
    fn bake(&self, name: &str) -> Outputs {
        let sheet_name = |index: usize| format!("{name}.{}.png", index + 1);
        let describe = |(index, emitter): (usize, &Emitter)| {
            let mut fields = json!(emitter);
            (fields["sheet"], fields["frames"]) =
                (sheet_name(index).into(), json!([FRAMES_ACROSS, FRAMES_ACROSS]));
            fields
        };
        let data = json!({"format": 1, "emitters": self.emitters.iter().enumerate().map(describe).collect::<Value>()});
        let sheets = self.emitters.iter().enumerate().map(|(index, emitter)| {
            let seed = Random::new([self.seed.0.into(), index as u64]).bits();
            (format!("fx/{}", sheet_name(index)), emitter.sheet(self.size.0 as usize, seed).colour_png())
        });
        sheets.chain([(format!("fx/{name}.json"), format!("{data:#}\n").into_bytes())]).collect()
    }
}

impl Emitter {
    fn check(&self) -> Result<(), Invalid> {
        match self {
            _ if self.colours.is_empty() => Err(invalid!("colours" => "it needs at least one colour")),
            _ if !(0.0..=1e5).contains(&(self.burst + self.rate)) || self.burst + self.rate == 0.0 => {
                Err(invalid!("burst" => "it needs a `burst` or a `rate`, of at most 100000"))
            }
            Self { life: [least, most], .. } if *least <= 0.0 || least > most => {
                Err(invalid!("life" => "`life` is two times above zero, the shorter first"))
            }
            Self { speed: [least, most], .. } if *least < 0.0 || least > most => {
                Err(invalid!("speed" => "`speed` is two speeds, the slower first"))
            }
            _ if self.width.iter().any(|&width| width < 0.0) => {
                Err(invalid!("width" => "a `width` cannot be below zero"))
            }
            _ => Ok(()),
        }
    }

    /// The colours are baked in, so a game needs no gradient of its own.
    fn sheet(&self, side: usize, seed: u64) -> Image {
        let colours: Vec<DVec3> = self.colours.iter().map(|colour| colour.to_linear().into()).collect();
        let colour = |along: f64| {
            let at = along.clamp(0.0, 1.0) * (colours.len() - 1) as f64;
            colours[at as usize].lerp(colours[at.ceil() as usize], at.fract())
        };
        Image::from_fn([side * FRAMES_ACROSS; 2], |x, y| {
            let age = (y / side * FRAMES_ACROSS + x / side) as f64 / (FRAMES_ACROSS * FRAMES_ACROSS) as f64;
            let point = Image::point(x % side, y % side, side);
            let Speck { cover, cooling, light } = self.sprite.at(point, age, seed, 2.0 / side as f64);
            let border = eased((0.98 - point.abs().max_element()) / 0.1);
            Texel::of(colour(age + cooling) * light, cover.clamp(0.0, 1.0) * border)
        })
    }
}

/// One point of a sprite.
struct Speck {
    cover: f64,
    /// How much further through the colours it is than its particle.
    cooling: f64,
    light: f64,
}

impl Sprite {
    fn at(self, point: DVec2, age: f64, seed: u64, pixel: f64) -> Speck {
        let noise = |point: DVec2, cells: i32| Noise { seed, cells: IVec2::splat(cells) }.at(point, pixel);
        let (radius, fading) = (point.length(), eased((1.0 - age) * 2.5));
        let glow = |distance: f64| libm::exp(-distance * distance);
        let (cover, cooling, light) = match self {
            Self::Streak => {
                let head = eased((point.y + 0.9) / 1.5) * eased((0.9 - point.y) / 0.25);
                let across = point.x / (0.015 + 0.075 * head);
                (
                    head * (glow(across) + 0.25 * glow(across / 3.0)) * fading,
                    0.6 - 0.7 * head * glow(across),
                    1.0,
                )
            }
            Self::Droplets => {
                let mut random = Random::new([seed]);
                let drops = (0..14).map(|_| {
                    (
                        DVec2::new(random.signed(), random.signed()) * (0.12 + 0.62 * age.sqrt()),
                        (0.05 + 0.13 * random.unit()) * (1.0 - 0.75 * age),
                    )
                });
                let (field, slope) = drops.fold((0.0, 0.0), |(field, slope), (at, size)| {
                    let own = glow(point.distance(at) / size);
                    (field + own, slope + own * (point - at).dot(DVec2::new(-0.6, 0.8)) / size)
                });
                let light = (0.75 + 0.8 * slope / field.max(1e-9)).clamp(0.25, 1.5);
                (eased((field - 0.3) / 0.15) * fading, 0.0, light)
            }
            Self::Puff => {
                let billow = |point: DVec2| {
                    let point = point / (0.55 + 0.4 * age.sqrt());
                    1.0 - point.length() * 1.15
                        + (0.22 + 0.2 * age) * noise(point * (1.0 - 0.2 * age) + DVec2::Y * 0.25 * age, 4)
                };
                let (here, towards_light) = (billow(point), billow(point + DVec2::new(-0.05, 0.07)));
                let cover = eased((here - 0.25 * age) / (0.3 + 0.6 * age)) * fading;
                (cover, 0.35 - 0.6 * here, (0.8 + 2.2 * (here - towards_light)).clamp(0.35, 1.25))
            }
            Self::Flame => {
                let (up, rising) = (point.y.midpoint(1.0), DVec2::new(point.x, point.y * 0.55 - 1.1 * age));
                let x = point.x + 0.3 * up * noise(rising + 0.7, 3);
                let body = 1.0
                    - DVec2::new(x / (0.72 - 0.5 * up), (up - 0.3) / if up < 0.3 { 0.26 } else { 0.66 })
                        .length();
                let heat = body + 0.55 * up * noise(rising, 6) - 0.55 * age * age;
                (eased(heat / 0.3) * eased(0.3 + age * 8.0), 0.6 - 1.1 * heat - 0.45 * age, 1.0)
            }
            Self::Flash => {
                let rays = noise(point.normalize_or_zero() * 0.8, 9).abs();
                let heat = glow(radius / (0.2 + 0.25 * age))
                    + 1.4 * rays * glow(radius / 0.5) * eased(radius / 0.25) * (1.0 - age);
                (heat * fading * eased((1.0 - radius) / 0.3), 0.55 - 0.7 * heat, 1.0)
            }
            Self::Ring => {
                let beyond = radius - (0.15 + 0.7 * age.sqrt()) + 0.015 * noise(point, 8);
                let width = if beyond > 0.0 { 0.02 } else { 0.06 + 0.1 * age };
                (glow(beyond / width) * (0.75 + 0.3 * noise(point, 5)) * (1.0 - age), -2.0 * beyond, 1.0)
            }
        };
        Speck { cover, cooling, light }
    }
}
