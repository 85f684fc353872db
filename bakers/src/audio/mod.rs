//! Sounds: some voices, mixed, put in a room, and brought to their family's loudness.

mod clip;
mod curve;
mod filter;
mod master;
mod modal;
mod modes;
mod recording;
mod source;
mod units;
mod voice;
mod wav;

use pitcrew_base::checked::{self, Whole};
use pitcrew_base::{FileError, Format, Random, TomlFile, checked_number};
use pitcrew_project::File;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::bake::{Inputs, Job, Outputs};
use crate::recipe;
use crate::recipe::{FORMAT, suffix};
use master::Family;
use modal::Modes;
pub(crate) use modal::{Resonator, Substance};
pub use recording::music;
use source::{Source, Span};
use units::{RATE, decibels};
use voice::Voice;

/// The most seconds times voices times variants in one recipe.
const MAX_WORK: f64 = 2000.0;

/// In seconds.
const LENGTHS: std::ops::RangeInclusive<f64> = 0.02..=60.0;

/// A sound.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    #[serde(rename = "format")]
    _format: Format<FORMAT>,
    /// It sets the loudness.
    family: Family,
    /// Decibels above its family's loudness, or below.
    #[serde(default, deserialize_with = "decibels")]
    level: f64,
    /// By default, as long as its recordings.
    #[serde(default, deserialize_with = "seconds")]
    seconds: Option<f64>,
    /// It repeats with no seam. Every voice then lasts throughout, and holds steady.
    #[serde(default, rename = "loop")]
    loops: bool,
    /// How many to make, each with other random numbers.
    #[serde(default)]
    variants: Whole<1, 16>,
    #[serde(default)]
    seed: Whole<0, { u32::MAX }>,
    /// How much of the arena's echo is heard, from 0 to 1.
    #[serde(default, deserialize_with = "checked::share")]
    room: f64,
    #[serde(rename = "voice")]
    voices: Vec<Voice>,
}

checked_number!(seconds, |it| LENGTHS.contains(&it), "is not from 0.02 to 60 seconds");

pub(crate) fn job(file: &File) -> Job {
    let name = file.stem();
    Inputs::new().job(format!("audio/{name}"), |inputs| {
        let (mut recipe, text): (Recipe, _) = recipe::read(file, inputs)?;
        for (index, voice) in recipe.voices.iter_mut().enumerate() {
            let (Source::File(clip), key) = (&mut voice.source, format!("voice.{index}.source.file")) else {
                continue;
            };
            let bytes =
                file.beside(&clip.name).and_then(|it| it.bytes()).map_err(|error| text.error(&key, error))?;
            inputs.add(&clip.name, &bytes);
            clip.load(&bytes).map_err(|cause| text.error(&key, cause))?;
        }
        recipe.check(&text)?;
        Ok(Box::new(move |_, _| {
            let Whole(variants) = recipe.variants;
            let bake = |variant| {
                Ok((format!("audio/{name}{}.wav", suffix(variant, variants)), recipe.wav(variant, &text)?))
            };
            (0..variants).map(bake).collect()
        }))
    })
}

/// The paths of a sound's variants. There are none if its recipe cannot be read.
pub(crate) fn paths(file: &File) -> Vec<String> {
    let variants =
        recipe::read(file, &mut Inputs::new()).map_or(0, |(recipe, _): (Recipe, _)| recipe.variants.0);
    (0..variants).map(|variant| format!("audio/{}{}.wav", file.stem(), suffix(variant, variants))).collect()
}

/// The loop of a spinner at a steady speed.
pub(crate) fn whir(teeth: u32, rpm: f64, radius: f64) -> Result<Vec<u8>, FileError> {
    let voice = format!("source.rotor = {{ teeth = {teeth}, rpm = {rpm:.0}, radius = {radius:.4} }}");
    let text = TomlFile::new(
        "its whir",
        format!("format = 1\nfamily = 'motor'\nseconds = 2\nloop = true\n[[voice]]\n{voice}").as_bytes(),
    );
    text.parse::<Recipe>(FORMAT)?.wav(0, &text)
}

/// A blow on a robot's frame, which comes first, and on each of its spinners. One that does not ring has no file.
pub(crate) fn hits(robot: &str, resonators: Vec<Resonator>) -> Result<Outputs, FileError> {
    let text = TomlFile::new("its hit", include_bytes!("hit.toml"));
    let hit = |(number, modes): (usize, Modes)| {
        let mut recipe: Recipe = text.parse(FORMAT)?;
        recipe.voices[0].source = Source::Solid(modes);
        let body = if number == 0 { "frame".to_owned() } else { number.to_string() };
        Ok((format!("audio/hit/{robot}.{body}.wav"), recipe.wav(0, &text)?))
    };
    resonators
        .par_iter()
        .enumerate()
        .filter_map(|(number, it)| Some((number, Modes::of(it)?)))
        .map(hit)
        .collect()
}

impl Recipe {
    fn length(&self, text: &TomlFile) -> Result<f64, FileError> {
        let ends = self.voices.iter().filter_map(|voice| voice.end(self.loops));
        let recorded = ends.reduce(f64::max).map(|end| end.clamp(*LENGTHS.start(), *LENGTHS.end()));
        self.seconds
            .or(recorded)
            .ok_or_else(|| text.error("", "it needs `seconds`, unless a voice is a `file`"))
    }

    fn check(&self, text: &TomlFile) -> Result<(), FileError> {
        let seconds = self.length(text)?;
        if seconds * self.voices.len() as f64 * f64::from(self.variants.0) > MAX_WORK {
            return Err(
                text.error("seconds", "it would take too long to make; lower `seconds` or `variants`")
            );
        }
        for (index, voice) in self.voices.iter().enumerate() {
            voice.check(seconds, self.loops).map_err(|cause| text.error(&format!("voice.{index}"), cause))?;
        }
        Ok(())
    }

    fn wav(&self, variant: u32, text: &TomlFile) -> Result<Vec<u8>, FileError> {
        let span = Span { frames: (self.length(text)? * RATE).round() as usize, loops: self.loops };
        let mut mix = vec![0.0; span.frames];
        for (index, voice) in (0..).zip(&self.voices) {
            let mut random = Random::new([self.seed.0.into(), variant.into(), index]);
            voice.add_to(&mut mix, self.loops, self.variants.0 > 1, &mut random);
        }
        filter::add_room(&mut mix, self.room, self.loops);
        let mix = master::finished(mix, self.family.loudness() + self.level, self.loops);
        Ok(wav::encode(
            &mix.ok_or_else(|| text.error("voice", "it is silent; it needs a [[voice]] that can be heard"))?,
            span.loops,
        ))
    }
}
