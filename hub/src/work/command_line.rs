//! The command that does what a job does, as it would be typed in the project's folder.

use std::fmt::Display;

#[derive(Clone, Debug, PartialEq, derive_more::Display)]
pub struct CommandLine(String);

impl CommandLine {
    /// The words of a subcommand, such as `capture reel`.
    pub fn of(subcommand: &str) -> Self {
        Self(format!("pitcrew {subcommand}"))
    }

    /// It is quoted if a shell would make anything else of it.
    pub fn word(self, word: impl Display) -> Self {
        let word = word.to_string();
        let is_plain = |letter: char| {
            letter.is_alphanumeric() || "_-./,:".contains(letter) || letter == std::path::MAIN_SEPARATOR
        };
        Self(match word.chars().all(is_plain) && !word.is_empty() {
            true => format!("{self} {word}"),
            false if cfg!(windows) => format!("{self} \"{word}\""),
            false => format!("{self} '{}'", word.replace('\'', r"'\''")),
        })
    }

    /// With no value, it is left out.
    pub fn flag(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |line, value| line.word(name).word(value))
    }

    pub fn switch(self, name: &str, is_on: bool) -> Self {
        if is_on { self.word(name) } else { self }
    }
}
