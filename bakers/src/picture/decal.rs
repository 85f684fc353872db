//! Stickers, masks and battle scars.

use pitcrew_base::checked::{self, Whole};
use pitcrew_base::{FileError, Format, Random};
use pitcrew_project::{File, Project};
use pitcrew_typeset::Fonts;
use schemars::JsonSchema;
use serde::Deserialize;

use super::layer::{self, Canvas, Layer};
use super::raster::PAGE;
use super::svg::{self, Svg};
use super::{Image, Raster};
use crate::bake::{Inputs, Job};
use crate::recipe;
use crate::recipe::{FORMAT, suffix};
use crate::warning::BakeWarning;

/// A picture with a clear ground: a sticker, a mask or a scar.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    #[serde(rename = "format")]
    _format: Format<FORMAT>,
    /// Its width and height, in pixels.
    #[serde(default)]
    size: Whole<8, 4096, 512>,
    /// How many to make, each with other random numbers.
    #[serde(default)]
    pub(super) variants: Whole<1, 16>,
    #[serde(default)]
    seed: Whole<0, { u32::MAX }>,
    /// For a scar, how sharp a blow leaves it: from 0, for a blunt one, to 1.
    #[serde(default, deserialize_with = "checked::share")]
    pub(super) sharpness: Option<f64>,
    /// The name of an SVG or SVGZ file in this folder, to go under the layers.
    svg: Option<String>,
    /// Or of a PNG or a JPEG.
    image: Option<String>,
    #[serde(default, rename = "layer")]
    layers: Vec<Layer>,
}

pub(crate) struct Decal {
    pub name: String,
    pub recipe: Recipe,
    svg: Option<Svg>,
    image: Option<Raster>,
}

impl Decal {
    pub fn read(file: &File, project: &Project, inputs: &mut Inputs) -> Result<Self, FileError> {
        let (mut recipe, text): (Recipe, _) = recipe::read(file, inputs)?;
        layer::check(&recipe.layers, f64::from(recipe.size.0).powi(2) * f64::from(recipe.variants.0), &text)?;
        layer::load_pictures(&mut recipe.layers, file, &text, inputs)?;
        match (&recipe.svg, &recipe.image) {
            (None, None) if recipe.layers.is_empty() => {
                return Err(text.error("", "it needs a [[layer]] or an `svg`, or an `image`"));
            }
            (Some(_), Some(_)) => {
                return Err(text.error("image", "it takes an `svg` or an `image`, and not both"));
            }
            _ => {}
        }
        let image = recipe
            .image
            .as_ref()
            .map(|name| Raster::named(name, "image", file, &text, inputs))
            .transpose()?;
        let svg = recipe.svg.as_ref().map(|name| {
            let bytes =
                file.beside(name).and_then(|svg| svg.bytes()).map_err(|error| text.error("svg", error))?;
            inputs.add(name, &bytes);
            let unreadable = |cause| text.error("svg", format!("{name}: {cause}"));
            let drawing = svg::text_of(&bytes).map_err(unreadable)?;
            let fonts = if drawing.contains("text") { fonts(project, inputs)? } else { Fonts::default() };
            Svg::parse(&drawing, &fonts).map_err(unreadable)
        });
        Ok(Self { name: file.stem(), svg: svg.transpose()?, image, recipe })
    }

    pub fn has_relief(&self) -> bool {
        layer::has_relief(&self.recipe.layers)
    }

    pub fn draw(&self, variant: u32, side: usize) -> Image {
        let ground = self.svg.as_ref().map(|svg| svg.texels(side));
        let ground = ground.or_else(|| Some(self.image.as_ref()?.centred(side, PAGE))).unwrap_or_default();
        let seed = Random::new([self.recipe.seed.0.into(), variant.into()]).bits();
        layer::draw(&self.recipe.layers, Canvas { side, seed, tiles: false }, |x, y| {
            ground.get(y * side + x).copied().unwrap_or_default()
        })
    }
}

/// The project's, as some of a job's inputs.
fn fonts(project: &Project, inputs: &mut Inputs) -> Result<Fonts, FileError> {
    project
        .font_files()?
        .iter()
        .try_for_each(|font| font.bytes().map(|bytes| inputs.add(font.label(), &bytes)))?;
    project.fonts()
}

pub(crate) fn job(file: &File, project: &Project) -> Job {
    Inputs::new().job(format!("decals/{}", file.stem()), |inputs| {
        let decal = Decal::read(file, project, inputs)?;
        Ok(Box::new(move |_, warnings| {
            let families = decal.svg.iter().flat_map(|svg| svg.missing_families.clone());
            warnings.extend(families.map(|family| BakeWarning::MissingFont {
                drawing: decal.recipe.svg.clone().unwrap_or_default(),
                family,
            }));
            let (mut outputs, Whole(variants)) = (Vec::new(), decal.recipe.variants);
            for variant in 0..variants {
                let image = decal.draw(variant, decal.recipe.size.0 as usize);
                let stem = format!("decals/{}{}", decal.name, suffix(variant, variants));
                outputs.push((format!("{stem}.png"), image.colour_png()));
                outputs
                    .extend(decal.has_relief().then(|| (format!("{stem}.normal.png"), image.normal_png())));
            }
            Ok(outputs)
        }))
    })
}
