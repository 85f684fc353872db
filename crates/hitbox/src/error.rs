use std::path::Path;

use pitcrew_base::{Cancelled, FileError, millimetres};

/// Why no hitboxes were made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    #[error("a cap of {given} vertices is too few; a hull needs room for 8")]
    #[non_exhaustive]
    TooFewVertices { given: usize },
    #[error("a cap of {given} vertices is too few for shapes that may not overlap, which need room for 16")]
    #[non_exhaustive]
    TooFewVerticesForNoOverlap { given: usize },
    #[error("a cap of {given} shapes is too few; the least that would do is {least}")]
    #[non_exhaustive]
    TooFewHulls { given: usize, least: usize },
    /// Both lengths are in metres.
    #[error("a length of {} mm is too fine; the finest for this model is {} mm, 0.01% of its diagonal", millimetres(*given), millimetres(*finest))]
    #[non_exhaustive]
    ToleranceTooFine { given: f64, finest: f64 },
    #[error("`{part}` cannot be fitted: {cause}")]
    #[non_exhaustive]
    BadPart { part: String, cause: String },
    #[error("there is no part `{id}`; {}", if similar.is_empty() { "none has a name like it".to_owned() } else { format!("did you mean `{}`?", similar.join("` or `")) })]
    #[non_exhaustive]
    NoSuchPart { id: String, similar: Vec<String> },
    #[error("{file}: [[body]] name = {name:?} matches nothing; {advice}")]
    #[non_exhaustive]
    NoSuchBody { file: String, name: String, advice: String },
    #[error(
        "found no bore or shaft for `{body}` to turn about; give it an `axis` in a [[body]] of the robot file"
    )]
    #[non_exhaustive]
    NoAxis { body: String },
    #[error("the robot file puts parts in a new body `{body}`; give it a `role` in a [[body]]")]
    #[non_exhaustive]
    NoRole { body: String },
    #[error(
        "`{body}` cannot ride on `{parent}`; a `parent` is the frame, or for a wheel or a weapon, a hinge"
    )]
    #[non_exhaustive]
    BadParent { body: String, parent: String },
    #[error("every part would move, and none is left for the frame")]
    NoFrame,
    #[error("a step rate of {given} is not a number above zero")]
    #[non_exhaustive]
    BadStepRate { given: f64 },
    #[error("cancelled")]
    Cancelled,
}

impl FitError {
    /// As a fault of the model's file.
    #[doc(hidden)]
    pub fn of_file(self, path: &Path) -> FileError {
        let error = FileError::new(path, &self);
        match self {
            Self::TooFewVertices { .. } | Self::TooFewVerticesForNoOverlap { .. } => {
                error.mended_by("max_vertices")
            }
            Self::TooFewHulls { .. } => error.mended_by("max_hulls"),
            Self::NoSuchPart { .. } => error.mended_by("weapon"),
            _ => error,
        }
    }

    pub(crate) fn bad_part(part: &str, cause: &pitcrew_convex_decomp::Error) -> Self {
        Self::BadPart { part: part.to_owned(), cause: cause.to_string() }
    }
}

impl From<Cancelled> for FitError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
