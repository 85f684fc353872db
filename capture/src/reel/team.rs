//! The team's own files that a script names.

use std::sync::Arc;

use pitcrew_bakers::AssetLoader;
use pitcrew_base::FileError;
use pitcrew_render::{Texture, Typesetter};
use pitcrew_typeset::Fonts;

use super::cast::Source;
use super::script::Script;
use crate::overlay::Brand;

/// Also returns its fonts. It fails if they lack a letter of the script's.
pub fn brand(
    script: &Script,
    (file, text): Source,
    loader: AssetLoader,
) -> Result<(Brand, Fonts), FileError> {
    let mut fonts = loader.project.fonts()?;
    let lead = |name: &String| {
        file.beside(name).and_then(|font| fonts.lead_with(&font.path, font.bytes()?.into_owned()))
    };
    script.font.as_ref().map(lead).transpose().map_err(|error| text.error("font", error))?;
    for (index, scene) in script.scenes.iter().enumerate() {
        check_letters(scene.words(), &fonts).map_err(|cause| text.error(&format!("scene.{index}"), cause))?;
    }
    let logo = |name: &String| pitcrew_bakers::logo(&file.beside(name)?, &fonts, loader.warnings);
    let logo = script.logo.as_ref().map(logo).transpose().map_err(|error| text.error("logo", error))?;
    let typesetter = Typesetter::new(fonts.clone());
    Ok((Brand { typesetter, colours: script.colours, logo: logo.map(|it| Arc::new(Texture(it))) }, fonts))
}

/// The error says which letter no font has.
pub fn check_letters<'a>(texts: impl IntoIterator<Item = &'a String>, fonts: &Fonts) -> Result<(), String> {
    texts.into_iter().try_for_each(|text| match String::from_iter(fonts.lacking(text)) {
        letters if letters.is_empty() => Ok(()),
        letters => Err(format!(
            "no font has `{letters}`, which is in `{text}`; give the reel a `font`, or add one to the project"
        )),
    })
}
