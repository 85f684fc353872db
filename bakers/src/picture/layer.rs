//! Layers of paint. One distance gives a layer its smooth edge, its outline, its shading and its relief.

use glam::{DVec2, DVec3, IVec2};
use pitcrew_base::checked::{self, Pair, Whole};
use pitcrew_base::{Colour, FileError, Random, TomlFile};
use pitcrew_project::File;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::shape::{Figure, Operation, Shape2d};
use super::stamp::{Inked, Stamp};
use super::{Image, Raster, Texel};
use crate::bake::Inputs;
use crate::noise::{Noise, eased};

/// The most pixels times pieces of outline in one recipe, which is a minute or two of work.
const MAX_WORK: f64 = 4e10;
/// What a layer costs besides its shapes, in pieces of outline.
const LAYER_WORK: usize = 40;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(example = json!({"colour": "#c8242b", "shapes": [{"circle": 0.4}]}))]
pub(super) struct Layer {
    /// With none, it covers the whole picture.
    shapes: Vec<Shape2d>,
    /// A PNG or a JPEG in this folder. It is cut to the shapes, and tinted by the colour.
    image: Option<Stamp>,
    #[serde(skip)]
    raster: Option<Raster>,
    /// With none and no image, it changes only the relief and the finish.
    colour: Option<Colour>,
    #[serde(deserialize_with = "checked::share")]
    opacity: Option<f64>,
    /// The width of its soft edge.
    #[serde(deserialize_with = "checked::not_negative")]
    blur: f64,
    /// A line outside its edge.
    outline: Option<Rim>,
    /// The colour that it fades to, inward from its edge.
    core: Option<Rim>,
    /// Noise that moves its edge.
    ragged: Option<Ragged>,
    /// Noise that thins it.
    wear: Option<Wear>,
    /// How far it stands out in the normal map, or with a negative number is sunk.
    height: f64,
    /// The width of the slope to that height.
    #[serde(deserialize_with = "checked::not_negative")]
    bevel: f64,
    /// In a texture.
    #[serde(deserialize_with = "checked::share")]
    roughness: Option<f64>,
    /// In a texture.
    #[serde(deserialize_with = "checked::share")]
    metallic: Option<f64>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"colour": "#15161a", "width": 0.04}))]
struct Rim {
    colour: Colour,
    #[serde(deserialize_with = "checked::positive")]
    width: f64,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"by": 0.03, "cells": 24}))]
struct Ragged {
    /// How far the edge moves.
    #[serde(deserialize_with = "checked::not_negative")]
    by: f64,
    /// How many bumps span the picture.
    cells: Whole<1, 1024>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"share": 0.15, "cells": [20, 20]}))]
struct Wear {
    /// About the share that is worn away.
    #[serde(deserialize_with = "checked::share")]
    share: f64,
    /// How many patches span the picture, across and up. Unequal numbers give streaks.
    cells: Pair,
    /// From 0, for chips, to 1, for clouds.
    #[serde(default, deserialize_with = "checked::share")]
    soft: f64,
}

pub(super) fn has_relief(layers: &[Layer]) -> bool {
    layers.iter().any(|layer| layer.height != 0.0)
}

/// Reads each one's `image`, as one of a job's inputs.
pub(super) fn load_pictures(
    layers: &mut [Layer],
    recipe: &File,
    text: &TomlFile,
    inputs: &mut Inputs,
) -> Result<(), FileError> {
    for (index, layer) in layers.iter_mut().enumerate() {
        let load = |stamp: &Stamp| {
            Raster::named(&stamp.placed().file, &format!("layer.{index}.image"), recipe, text, inputs)
        };
        layer.raster = layer.image.as_ref().map(load).transpose()?;
    }
    Ok(())
}

/// Finds malformed shapes, and refuses a recipe that would take too long over this many pixels.
pub(super) fn check(layers: &[Layer], pixels: f64, file: &TomlFile) -> Result<(), FileError> {
    let mut pieces = LAYER_WORK * layers.len();
    for (index, layer) in layers.iter().enumerate() {
        for (number, shape) in layer.shapes.iter().enumerate() {
            shape.outlines().map_err(|cause| file.error(&format!("layer.{index}.shapes.{number}"), cause))?;
            pieces += shape.figures(&mut Random::new([0])).iter().map(Figure::pieces).sum::<usize>();
            if pieces as f64 * pixels > MAX_WORK {
                break;
            }
        }
        if pieces as f64 * pixels > MAX_WORK {
            return Err(file.error(
                &format!("layer.{index}"),
                "it would take too long to draw; lower `size`, `variants` or `copies`",
            ));
        }
    }
    Ok(())
}

/// How a picture is drawn.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub side: usize,
    pub seed: u64,
    /// What leaves one edge comes back at the other.
    pub tiles: bool,
}

/// Paints the layers in order over a ground.
pub(super) fn draw(layers: &[Layer], canvas: Canvas, ground: impl Fn(usize, usize) -> Texel + Sync) -> Image {
    let layers: Vec<Ready> = (0..)
        .zip(layers)
        .map(|(index, layer)| Ready::new(layer, canvas, Random::new([canvas.seed, index])))
        .collect();
    let mut image = Image::from_fn([canvas.side; 2], ground);
    let rows = image.texels.par_chunks_mut(canvas.side).enumerate();
    rows.for_each(|(y, row)| layers.iter().for_each(|layer| layer.paint_row(row, y)));
    image
}

/// A layer with its copies placed.
struct Ready<'a> {
    layer: &'a Layer,
    figures: Vec<Vec<Figure>>,
    picture: Option<Inked>,
    /// The layer's own, its outline's and its core's.
    colours: [DVec3; 3],
    seed: u64,
    pixel: f64,
    /// Nothing is painted further than this outside the shapes.
    reach: f64,
}

impl<'a> Ready<'a> {
    fn new(layer: &'a Layer, canvas: Canvas, mut random: Random) -> Self {
        let pixel = 2.0 / canvas.side as f64;
        // Each blend carries the pull of the shapes before it a little further.
        let blends: f64 = layer.shapes.iter().map(|shape| shape.blend).sum();
        let edge =
            layer.outline.map_or(0.0, |rim| rim.width) + 2.0 * layer.ragged.map_or(0.0, |ragged| ragged.by);
        let reach = pixel + layer.blur + edge + blends;
        let mut place = |shape: &Shape2d| match shape.figures(&mut random) {
            figures if canvas.tiles => figures.into_iter().flat_map(|figure| figure.tiled(reach)).collect(),
            figures => figures,
        };
        let figures = layer.shapes.iter().map(&mut place).collect();
        let colours = [layer.colour, layer.outline.map(|rim| rim.colour), layer.core.map(|rim| rim.colour)];
        Self {
            layer,
            figures,
            picture: layer
                .image
                .as_ref()
                .zip(layer.raster.as_ref())
                .map(|(it, raster)| it.inked(raster, canvas.side, canvas.tiles)),
            colours: colours.map(|colour| colour.map_or(DVec3::ZERO, |colour| colour.to_linear().into())),
            seed: random.bits(),
            pixel,
            reach,
        }
    }

    /// How far from a shape its distance matters. A cut's does inside what it cuts, as far as the shading goes.
    fn reach_of(&self, shape: &Shape2d) -> f64 {
        let depth = self.layer.bevel.max(self.layer.core.map_or(0.0, |rim| rim.width));
        self.reach + if shape.op == Operation::Cut { depth } else { 0.0 }
    }

    fn paint_row(&self, row: &mut [Texel], y: usize) {
        let side = row.len();
        let level = Image::point(0, y, side).y;
        let shapes = self.layer.shapes.iter().map(|shape| self.reach_of(shape)).zip(&self.figures);
        let figures: Vec<Vec<&Figure>> = shapes
            .map(|(reach, copies)| copies.iter().filter(|copy| copy.is_near_level(level, reach)).collect())
            .collect();
        for (x, texel) in row.iter_mut().enumerate() {
            let point = Image::point(x, y, side);
            self.paint(texel, point, self.distance(point, &figures));
        }
    }

    /// `figures` has, for each shape, those of its copies that may be near the point.
    fn distance(&self, point: DVec2, figures: &[Vec<&Figure>]) -> f64 {
        let start = if self.layer.shapes.first().is_some_and(|shape| shape.op == Operation::Add) {
            1e9
        } else {
            -1e9
        };
        self.layer.shapes.iter().zip(figures).fold(start, |so_far, (shape, figures)| {
            let reach = self.reach_of(shape);
            let own = figures.iter().map(|figure| figure.distance(point, reach)).fold(1e9, f64::min);
            match shape.op {
                Operation::Add => least(so_far, own, shape.blend),
                Operation::Cut => -least(-so_far, own, shape.blend),
                Operation::Keep => -least(-so_far, -own, shape.blend),
            }
        })
    }

    fn paint(&self, texel: &mut Texel, point: DVec2, mut distance: f64) {
        let layer = self.layer;
        if distance > self.reach {
            return;
        }
        let noise = |salt: u64, cells: IVec2| Noise { seed: self.seed ^ salt, cells }.at(point, self.pixel);
        distance += layer
            .ragged
            .map_or(0.0, |Ragged { by, cells }| by * noise(1 << 60, IVec2::splat(cells.0 as i32)));
        let left = layer.wear.map_or(1.0, |Wear { share, cells, soft }| {
            let cells = cells.0.round().clamp(DVec2::ONE, DVec2::splat(1024.0));
            let width = 3.0 * soft + self.pixel * cells.max_element();
            eased(0.5 + (noise(0, cells.as_ivec2()) + (0.5 - share) * (1.8 + width)) / width)
        });
        let ink = self.picture.as_ref().map(|picture| picture.at(point));
        let left = left * ink.map_or(1.0, |ink| ink.w);
        let strength = left * layer.opacity.unwrap_or(1.0);
        let cover = |distance: f64| strength * eased(0.5 - distance / (1.5 * self.pixel + layer.blur));

        let [own, outline, core] = self.colours;
        let colour = layer.core.map_or(own, |rim| own.lerp(core, eased(-distance / rim.width)));
        let inked =
            ink.map(|ink| ink.truncate() / ink.w.max(1e-9) * layer.colour.map_or(DVec3::ONE, |_| colour));
        let colour = inked.unwrap_or(colour);
        match (layer.outline, layer.colour.is_some() || ink.is_some()) {
            (Some(rim), _) => texel.paint(
                outline.lerp(colour, cover(distance) / strength.max(1e-9)),
                cover(distance - rim.width),
            ),
            (None, true) => texel.paint(colour, cover(distance)),
            (None, false) => {}
        }
        texel.height += layer.height * left * eased(-distance / (layer.bevel + self.pixel));
        texel.roughness +=
            layer.roughness.map_or(0.0, |roughness| (roughness - texel.roughness) * cover(distance));
        texel.metallic +=
            layer.metallic.map_or(0.0, |metallic| (metallic - texel.metallic) * cover(distance));
    }
}

/// The lesser of two distances, with the crease between them rounded over `blend`.
fn least(a: f64, b: f64, blend: f64) -> f64 {
    let closeness = (blend - (a - b).abs()).max(0.0);
    a.min(b) - if closeness > 0.0 { closeness * closeness / (4.0 * blend) } else { 0.0 }
}
