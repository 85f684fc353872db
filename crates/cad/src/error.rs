use std::fmt::Display;

/// What is wrong with a file, in words for its owner.
#[derive(Clone, Debug, derive_more::Display)]
pub(crate) struct Fault(pub String);

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

macro_rules! fault {
    ($($words:tt)*) => { $crate::error::Fault(format!($($words)*)) };
}

macro_rules! bail {
    ($($words:tt)*) => { return Err($crate::error::fault!($($words)*)) };
}

pub(crate) use bail;
pub(crate) use fault;

pub(crate) trait Within<T> {
    /// Says where in the file a fault lies.
    fn within<P: Display>(self, place: impl FnOnce() -> P) -> Result<T>;
}

impl<T> Within<T> for Result<T> {
    fn within<P: Display>(self, place: impl FnOnce() -> P) -> Result<T> {
        self.map_err(|Fault(cause)| fault!("{}: {cause}", place()))
    }
}

/// Text from a file, made safe and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
