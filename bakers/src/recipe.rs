//! What every kind of recipe shares.

use pitcrew_base::{FileError, TomlFile};
use pitcrew_project::File;
use serde::de::DeserializeOwned;

use crate::bake::Inputs;

/// The version of every kind of recipe.
pub(crate) const FORMAT: u32 = 1;

/// Reads a recipe as one of a job's inputs.
pub(crate) fn read<T: DeserializeOwned>(
    file: &File,
    inputs: &mut Inputs,
) -> Result<(T, TomlFile), FileError> {
    // The name becomes a file's, a URL's and an engine's asset's. Variants follow it after a dot.
    if !file.stem().bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-')) {
        return Err(FileError::new(
            &file.path,
            "a recipe's name must be lower-case letters, digits, `_` and `-`",
        ));
    }
    let text = file.toml()?;
    // A checkout that changes line endings rebuilds nothing.
    inputs.add(file.label(), text.text().replace("\r\n", "\n").as_bytes());
    Ok((text.parse(FORMAT)?, text))
}

/// What follows a recipe's name in each variant's file name: nothing if there is only one.
pub(crate) fn suffix(variant: u32, variants: u32) -> String {
    if variants > 1 { format!(".{}", variant + 1) } else { String::new() }
}
