use pitcrew_progress::Cancelled;

/// Why no shapes were made. Lengths are in the mesh's own unit.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A triangle has an index past the last vertex.
    #[error("triangle {triangle} has an index past the last vertex")]
    IndexOutOfRange {
        /// Counted from 0.
        triangle: usize,
    },
    /// A vertex that a triangle uses is infinite or NaN.
    #[error("a vertex is not a finite number")]
    NotFinite,
    /// The mesh is empty, or only points and lines.
    #[error("there is no triangle with any area")]
    NoSurface,
    /// The diagonal of the mesh's box.
    #[error("the size, {0:e}, is outside the range that can be fitted (1e-30 to 1e30)")]
    Size(f64),
    /// The least cap on vertices that would do.
    #[error("the cap on a hull's vertices is too low; the least that would do is {0}")]
    TooFewVertices(usize),
    /// The least cap on shapes that would do.
    #[error("the cap on shapes is too low; the least that would do is {0}")]
    TooFewHulls(usize),
    /// The least that would do, for the tolerance or any other length.
    #[error(
        "the tolerance, or another length, is too fine; the finest for this mesh is {0}, 0.01% of its diagonal"
    )]
    ToleranceTooFine(f64),
    /// [`Progress::cancel`](pitcrew_progress::Progress::cancel) was called.
    #[error("cancelled")]
    Cancelled,
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
