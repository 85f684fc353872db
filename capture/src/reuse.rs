//! Keeps a picture or a film from being drawn twice. Its key is a hash of the very frames, so no input can be missed.

use std::fmt::Debug;
use std::path::Path;

use image::RgbaImage;
use image::codecs::png::CompressionType;
use pitcrew_base::Cache;
use pitcrew_base::output::file_hash;
use pitcrew_render::{Fingerprints, Look, RenderError, Renderer};

use crate::exposure::Exposure;

/// PNG files.
const STILLS: Cache = Cache("still-1");
/// JSON, with the name and the hash of each of a film's files.
const FILMS: Cache = Cache("film-1");

pub struct Key(blake3::Hasher);

impl Key {
    /// `conditions` is all that matters besides the frames.
    pub fn new(conditions: impl Debug) -> Self {
        let mut hasher = blake3::Hasher::new();
        hasher.update(format!("{}{conditions:?}", env!("PITCREW_SOURCE_HASH")).as_bytes());
        Self(hasher)
    }

    pub fn add(&mut self, exposure: &Exposure, fingerprints: &mut Fingerprints) {
        exposure.instants.iter().for_each(|frame| fingerprints.add(frame, &mut self.0));
        if let Some((fading, share)) = &exposure.fading {
            self.0.update(&share.to_le_bytes());
            self.add(fading, fingerprints);
        }
    }

    /// Whether the film that was made with it is still in a folder, under the same names and unchanged.
    pub fn is_filmed(&self, folder: &Path) -> bool {
        let files = FILMS
            .get(self.0.finalize())
            .and_then(|json| serde_json::from_slice::<Vec<(String, String)>>(&json).ok());
        files.is_some_and(|files| {
            files.into_iter().all(|(name, hash)| file_hash(&folder.join(name)) == Some(hash))
        })
    }

    pub fn note_film(&self, files: &[(String, String)]) {
        FILMS.put(self.0.finalize(), serde_json::json!(files).to_string().as_bytes());
    }
}

/// A picture, either just drawn or from the cache.
pub enum Still {
    Drawn(RgbaImage, blake3::Hash),
    Kept(Vec<u8>),
}

impl Still {
    pub fn of(
        exposure: &Exposure,
        look: Look,
        renderer: &mut Renderer,
        fingerprints: &mut Fingerprints,
    ) -> Result<Self, RenderError> {
        let mut key = Key::new((look, renderer.gpu().adapter()));
        key.add(exposure, fingerprints);
        Ok(match STILLS.get(key.0.finalize()) {
            Some(png) => Self::Kept(png),
            None => Self::Drawn(exposure.render(renderer, look)?.read_back()?, key.0.finalize()),
        })
    }

    pub fn is_drawn(&self) -> bool {
        matches!(self, Self::Drawn(..))
    }

    pub fn into_png(self) -> Vec<u8> {
        match self {
            Self::Drawn(picture, key) => {
                let png = crate::png(picture, CompressionType::Default);
                STILLS.put(key, &png);
                png
            }
            Self::Kept(png) => png,
        }
    }
}
