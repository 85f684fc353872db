//! Tiling textures: colour, roughness and normal.

use std::collections::BTreeSet;

use glam::DVec3;
use pitcrew_base::checked::{self, Whole};
use pitcrew_base::{Colour, FileError, Format, TomlFile};
use pitcrew_project::{File, Project};
use schemars::JsonSchema;
use serde::Deserialize;

use super::layer::{self, Canvas, Layer};
use super::{Raster, Texel};
use crate::bake::{Inputs, Job};
use crate::recipe;
use crate::recipe::FORMAT;

/// How much of the colour is the paint's.
const WASH: f64 = 0.96;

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
    /// The name of a PNG or a JPEG in this folder, to go over that colour and under the layers.
    image: Option<String>,
    #[serde(default, deserialize_with = "checked::share")]
    roughness: Option<f64>,
    #[serde(default, deserialize_with = "checked::share")]
    metallic: Option<f64>,
    #[serde(default, rename = "layer")]
    layers: Vec<Layer>,
}

pub(crate) struct Texture {
    recipe: Recipe,
    ground: Texel,
    image: Option<Raster>,
}

impl Texture {
    /// For a model. One that has no recipe is plain.
    pub fn named(name: &str, project: &Project, inputs: &mut Inputs) -> Result<Self, FileError> {
        Self::read(name, project.recipe("textures", name), project, inputs)
    }

    /// With no file, it is plain and lightly worn.
    fn read(
        name: &str,
        file: Option<File>,
        project: &Project,
        inputs: &mut Inputs,
    ) -> Result<Self, FileError> {
        let (mut recipe, text): (Recipe, _) = match &file {
            Some(file) => recipe::read(file, inputs)?,
            None => {
                let text = TomlFile::new("the plain texture", include_bytes!("plain_texture.toml"));
                (text.parse(FORMAT)?, text)
            }
        };
        layer::check(&recipe.layers, f64::from(recipe.size.0).powi(2), &text)?;
        file.iter().try_for_each(|file| layer::load_pictures(&mut recipe.layers, file, &text, inputs))?;
        let armour = project.catalogue.armour(name).ok();
        let look = armour.map(|armour| (armour.colour, armour.roughness, armour.metallic));
        inputs.add(format!("the look of {name}"), serde_json::json!(look).to_string().as_bytes());
        let (colour, roughness, metallic) = look.unwrap_or((Colour([128; 3]), 0.5, 0.0));
        let ground = Texel {
            roughness: recipe.roughness.unwrap_or(roughness),
            metallic: recipe.metallic.unwrap_or(metallic),
            ..Texel::of(recipe.colour.unwrap_or(colour).to_linear().into(), 1.0)
        };
        let image = recipe
            .image
            .as_ref()
            .zip(file)
            .map(|(name, file)| Raster::named(name, "image", &file, &text, inputs));
        Ok(Self { image: image.transpose()?, recipe, ground })
    }

    /// Colour, roughness and normal, as PNG files. Paint is washed over it, so that its marks still show.
    pub fn maps(&self, side: usize, paint: Option<Colour>) -> [Vec<u8>; 3] {
        let canvas = Canvas { side, seed: self.recipe.seed.0.into(), tiles: true };
        let picture = self.image.as_ref().map(|image| image.filling(side)).unwrap_or_default();
        let mut image = layer::draw(&self.recipe.layers, canvas, |x, y| {
            let over = picture.get(y * side + x).copied().unwrap_or_default().colour;
            Texel { colour: self.ground.colour * (1.0 - over.w) + over, ..self.ground }
        });
        if let Some(paint) = paint.map(|paint| DVec3::from(paint.to_linear())) {
            let usual = image.texels.iter().map(|texel| texel.colour.truncate().element_sum()).sum::<f64>()
                / image.texels.len() as f64;
            for texel in &mut image.texels {
                let brightness = texel.colour.truncate().element_sum() / usual.max(1e-6);
                texel.paint((paint * brightness).min(DVec3::ONE), WASH);
                texel.metallic *= 0.5;
            }
        }
        [image.colour_png(), image.roughness_png(), image.normal_png()]
    }
}

/// One for each recipe, and for each armour that has none.
pub(crate) fn jobs(project: &Project) -> Result<Vec<Job>, FileError> {
    let mut names: BTreeSet<String> = project.recipes("textures")?.iter().map(File::stem).collect();
    names.extend(project.catalogue.armours.iter().map(|armour| armour.id.clone()));
    Ok(names.iter().map(|name| job(name, project.recipe("textures", name), project)).collect())
}

pub(crate) fn job(name: &str, file: Option<File>, project: &Project) -> Job {
    let stem = format!("textures/{name}");
    Inputs::new().job(stem.clone(), |inputs| {
        let texture = Texture::read(name, file, project, inputs)?;
        Ok(Box::new(move |_, _| {
            let maps = ["colour", "roughness", "normal"]
                .into_iter()
                .zip(texture.maps(texture.recipe.size.0 as usize, None));
            Ok(maps.map(|(map, png)| (format!("{stem}.{map}.png"), png)).collect())
        }))
    })
}
