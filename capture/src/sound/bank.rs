//! The baked sounds that a reel uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use pitcrew_bakers::{Asset, AssetLoader};
use pitcrew_base::FileError;

use crate::CaptureError;
use crate::stage::props::Files;

/// Each sound's variants: mono, at the mixer's rate.
#[derive(Clone, Default)]
pub struct Bank(BTreeMap<String, Vec<Arc<[f32]>>>);

impl Bank {
    /// A name that has no recipe is silent.
    pub fn gather(names: BTreeSet<String>, loader: AssetLoader) -> Result<Self, CaptureError> {
        let assets: Vec<Asset> = names.iter().cloned().map(Asset::Sound).collect();
        let baked = loader.fetch(&assets)?;
        let variants = |name: String| {
            let stem = format!("audio/{name}.");
            let own = baked.iter().filter(|(path, _)| path.starts_with(&stem));
            let decode = |(path, bytes): (&String, &Vec<u8>)| {
                samples(bytes).map_err(|error| FileError::new(Path::new(path), error))
            };
            own.map(decode).collect::<Result<_, _>>().map(|variants| (name, variants))
        };
        Ok(Self(names.into_iter().map(variants).collect::<Result<_, _>>()?))
    }

    /// With a robot's own sounds too.
    pub fn with_own(mut self, sounds: &Files) -> Self {
        let sound = |(path, wav): (&String, &Vec<u8>)| {
            Some((path.strip_prefix("audio/")?.strip_suffix(".wav")?.to_owned(), vec![samples(wav).ok()?]))
        };
        self.0.extend(sounds.0.iter().filter_map(sound));
        self
    }

    pub fn get(&self, name: &str, variant: u64) -> Option<&Arc<[f32]>> {
        let variants = self.0.get(name)?;
        variants.get(variant.checked_rem(variants.len() as u64)? as usize)
    }

    #[cfg(test)]
    pub fn of(name: &str, samples: Vec<f32>) -> Self {
        Self(BTreeMap::from([(name.to_owned(), vec![samples.into()])]))
    }
}

pub fn samples(wav: &[u8]) -> Result<Arc<[f32]>, hound::Error> {
    hound::WavReader::new(wav)?.samples::<i16>().map(|sample| Ok(f32::from(sample?) / 32768.0)).collect()
}
