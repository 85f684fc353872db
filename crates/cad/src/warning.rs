use pitcrew_base::{Diagnostic, listed};
use serde::Serialize;

#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum ReadWarning {
    #[error("{} left out, as {reason}", listed(parts, "was", "were each"))]
    LeftOut { reason: Omission, parts: Vec<String> },
    #[error("OpenCASCADE could not mesh every face of {part}, so each hole was closed straight across")]
    LostFaces { part: String },
    #[error("the unit is in doubt: {sizes}")]
    UnsureUnit { sizes: String },
    #[error("could not find the texture {file}")]
    MissingTexture { file: String },
}

impl Diagnostic for ReadWarning {}

/// Why something in a file is no part of its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, derive_more::Display)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Omission {
    #[display("hidden in the file")]
    Hidden,
    #[display("an engine's collider")]
    Collider,
    #[display("a coarser level of detail")]
    LevelOfDetail,
    #[display("a slicer's modifier or support")]
    PrintAid,
    #[display("a negative volume that is cut from its object")]
    Negative,
    #[display("in no part of the assembly")]
    Unplaced,
    #[display("not the archive's main model")]
    OtherModel,
}
