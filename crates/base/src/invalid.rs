//! A value from a user that cannot be used.

/// Why not, in words that say what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Invalid {
    /// The keys and indices that lead to it in its file, such as `part.3.id`. It is empty outside a file.
    pub key: String,
    pub cause: String,
}

/// Makes an [`Invalid`] as `format!` makes a string. Its key may come first, before `=>`.
#[macro_export]
macro_rules! invalid {
    ($key:expr => $($cause:tt)+) => { $crate::Invalid { key: $key.to_string(), cause: format!($($cause)+) } };
    ($($cause:tt)+) => { $crate::invalid!("" => $($cause)+) };
}

impl Invalid {
    /// The same, seen from the table or the list that holds it.
    pub fn under(self, parent: impl std::fmt::Display) -> Self {
        Self { key: format!("{parent}.{}", self.key).trim_end_matches('.').to_owned(), ..self }
    }
}
