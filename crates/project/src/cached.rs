//! Keeps the result of a stage of rigging, and its warnings, under the hash of what it was made from.

use pitcrew_base::{Cache, FileError, Warning, Warnings};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Results are MessagePack. Every key holds the hash of Pitcrew's source, so no other build reads them.
const RIGS: Cache = Cache("rig-1");

#[derive(Clone, Copy)]
pub(crate) struct Key(blake3::Hash);

impl Key {
    pub fn new(inputs: &str) -> Self {
        Self(blake3::hash(env!("PITCREW_SOURCE_HASH").as_bytes())).then(inputs)
    }

    /// For a stage that depends on this one, and on more.
    pub fn then(self, inputs: &str) -> Self {
        Self(blake3::keyed_hash(self.0.as_bytes(), inputs.as_bytes()))
    }

    pub fn get<T: DeserializeOwned>(self) -> Option<T> {
        rmp_serde::from_slice(&RIGS.get(self.0)?).ok()
    }

    pub fn put(self, result: &impl Serialize) {
        rmp_serde::to_vec_named(result).ok().and_then(|bytes| RIGS.put(self.0, &bytes));
    }

    /// It gives the same warnings whether it has to `make` the result or not. An error is not kept.
    pub fn get_or_make<T: Serialize + DeserializeOwned>(
        self,
        warnings: &Warnings,
        make: impl FnOnce(&Warnings) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        if let Some((result, given)) = self.get::<(T, Vec<Warning>)>() {
            warnings.extend(given);
            return Ok(result);
        }
        let own = Warnings::default();
        let made = make(&own);
        warnings.extend(own.to_vec());
        made.inspect(|result| self.put(&(result, own.to_vec())))
    }
}
