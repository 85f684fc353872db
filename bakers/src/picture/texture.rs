//! Tiling textures: colour, roughness and normal.

use pitcrew_base::checked::{self, Whole};
use pitcrew_base::{Colour, FileError, Format, TomlFile};
use pitcrew_kit::Catalogue;
use pitcrew_project::File;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Texel;
use super::layer::{self, Canvas, Layer};
use crate::bake::{Inputs, Job, Work};
use crate::jobs::{self, FORMAT};

const VERSION: u32 = 1;

/// A surface that tiles. One that is named after an armour starts from that armour's look.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    #[serde(rename = "format")]
    _format: Format<FORMAT>,
    /// Its width and height, in pixels.
    #[serde(default)]
    size: Whole<8, 4096, 512>,
    #[serde(default)]
    seed: Whole<0, { u32::MAX }>,
    colour: Option<Colour>,
    #[serde(default, deserialize_with = "checked::some_share")]
    roughness: Option<f64>,
    #[serde(default, deserialize_with = "checked::some_share")]
    metallic: Option<f64>,
    #[serde(default, rename = "layer")]
    layers: Vec<Layer>,
}

/// An armour with no recipe of its own gets a plain, lightly worn one.
pub(crate) fn jobs(files: &[File], catalogue: &Catalogue) -> Vec<Job> {
    let job = |name: String, file: Option<&File>| {
        Inputs::of_baker(VERSION).job(format!("textures/{name}"), |inputs| {
            let (recipe, text) = match file {
                Some(file) => jobs::read(file, inputs)?,
                None => {
                    let text = TomlFile::new("the plain texture", include_bytes!("plain_texture.toml"));
                    (text.parse(FORMAT)?, text)
                }
            };
            work(name, recipe, &text, catalogue, inputs)
        })
    };
    let plain = catalogue.armours.iter().filter(|armour| files.iter().all(|file| file.stem() != armour.id));
    files
        .iter()
        .map(|file| job(file.stem(), Some(file)))
        .chain(plain.map(|armour| job(armour.id.clone(), None)))
        .collect()
}

fn work(
    name: String,
    recipe: Recipe,
    text: &TomlFile,
    catalogue: &Catalogue,
    inputs: &mut Inputs,
) -> Result<Work, FileError> {
    layer::check(&recipe.layers, f64::from(recipe.size.0).powi(2), text)?;
    let look = catalogue.armour(&name).ok().map(|armour| (armour.colour, armour.roughness, armour.metallic));
    inputs.add("its armour's look", serde_json::json!(look).to_string().as_bytes());
    let Some(colour) = recipe.colour.or(look.map(|(colour, ..)| colour)) else {
        return Err(text.error("", format!("it needs a `colour`, since there is no armour `{name}`")));
    };
    let ground = Texel {
        roughness: recipe.roughness.or(look.map(|(_, roughness, _)| roughness)).unwrap_or(0.5),
        metallic: recipe.metallic.or(look.map(|(.., metallic)| metallic)).unwrap_or(0.0),
        ..Texel::of(colour.to_linear().into(), 1.0)
    };
    Ok(Box::new(move || {
        let canvas = Canvas { side: recipe.size.0 as usize, seed: recipe.seed.0.into(), tiles: true };
        let image = layer::draw(&recipe.layers, canvas, |_, _| ground);
        let maps = [
            ("colour", image.colour_png()),
            ("roughness", image.roughness_png()),
            ("normal", image.normal_png()),
        ];
        Ok(maps.map(|(map, png)| (format!("textures/{name}.{map}.png"), png)).into())
    }))
}
