//! Reads versioned JSON that Pitcrew wrote.

use serde::de::DeserializeOwned;

use crate::decode_text;

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("it is format {stated}, and this Pitcrew reads format {known}; upgrade Pitcrew")]
    Newer { stated: u64, known: u32 },
    #[error("it is damaged, or is not Pitcrew's ({0}); restore it, or move its whole folder away")]
    Damaged(#[from] serde_json::Error),
}

/// The version comes first: a newer file's unknown keys are not the thing to complain of.
pub fn from_json<T: DeserializeOwned>(bytes: &[u8], known: u32) -> Result<T, JsonError> {
    let value: serde_json::Value = serde_json::from_str(&decode_text(bytes))?;
    match value["format"].as_u64() {
        Some(stated) if stated > known.into() => Err(JsonError::Newer { stated, known }),
        _ => Ok(serde_json::from_value(value)?),
    }
}
