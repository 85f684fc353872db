use pitcrew_base::{Diagnostic, listed};
use serde::Serialize;

/// About the hitboxes that are audited.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum AuditWarning {
    #[error(
        "{} not convex, so the hull round each was measured, as an engine would use it",
        listed(parts, "is", "are")
    )]
    NotConvex { parts: Vec<String> },
    #[error("{file} was fitted to other CAD, so only its own sizes are compared")]
    OtherCad { file: String },
    #[error("{file} was taken to be in the model file's own units and axes, where it fits best")]
    HitboxesInFileFrame { file: String },
    #[error("{file} is {percent}% of the model's size; hitboxes are in metres, or in the model file's unit")]
    HitboxesOutOfScale { file: String, percent: String },
}

impl Diagnostic for AuditWarning {}
