use pitcrew_base::Diagnostic;
use serde::Serialize;

/// About the library.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum BakeWarning {
    #[error("{bot} cannot be read, so it is left out of the showcase; see `pitcrew bot check`")]
    NotInShowcase { bot: String },
    #[error(
        "{bot}: a texture of the material `{material}` is left out; it must be a whole PNG or JPEG of at most 8192 pixels each way"
    )]
    UnreadableTexture { bot: String, material: String },
    #[error("{drawing} has text in {family}, which is not among the project's fonts, so another stands in")]
    MissingFont { drawing: String, family: String },
    #[error(
        "nothing uses {file}; `pitcrew add` takes a picture, a sound, a model, or a TrueType or OpenType font"
    )]
    UnusedFile { file: String },
}

impl Diagnostic for BakeWarning {}
