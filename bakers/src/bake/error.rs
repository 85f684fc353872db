use pitcrew_base::{Cancelled, FileError, WriteError};

#[derive(Debug, thiserror::Error)]
pub enum BakeError {
    #[error(transparent)]
    Input(#[from] FileError),
    #[error("`{0}` matches no job; they have names like `decals/skull`")]
    NoMatch(String),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
