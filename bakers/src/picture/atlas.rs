//! Every decal on one sheet, with a JSON that says where.

use pitcrew_project::{File, Project};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::decal::Decal;
use super::image::png;
use crate::bake::{Inputs, Job, Outputs};

/// Each decal's cell, in pixels, unless that would make the sheet larger than GPUs surely take.
const CELL: usize = 256;
const LARGEST: usize = 4096;
/// A cell is this many times its padding. In a full cell, that keeps the first three mips apart.
const PADDING: usize = 32;

pub(crate) fn job(files: &[File], project: &Project) -> Option<Job> {
    let job = Inputs::new().job("atlas".to_owned(), |inputs| {
        let decals: Vec<Decal> =
            files.iter().map(|file| Decal::read(file, project, inputs)).collect::<Result<_, _>>()?;
        Ok(Box::new(move |_, _| Ok(sheet(&decals))))
    });
    (!files.is_empty()).then_some(job)
}

fn sheet(decals: &[Decal]) -> Outputs {
    let cells: Vec<(&Decal, u32)> = decals
        .iter()
        .flat_map(|decal| (0..decal.recipe.variants.0).map(move |variant| (decal, variant)))
        .collect();
    let columns =
        (1..).find(|columns| columns * columns >= cells.len()).unwrap_or(1_usize).next_power_of_two();
    let cell = CELL.min(LARGEST / columns);
    let (padding, size) = ((cell / PADDING).max(1), [columns * cell, cells.len().div_ceil(columns) * cell]);
    let side = cell - 2 * padding;
    let corner = |index: usize| [index % columns, index / columns].map(|place| place * cell);

    let drawn: Vec<[Vec<u8>; 2]> = (cells.par_iter())
        .map(|(decal, variant)| decal.draw(*variant, side))
        .map(|image| [image.colour_bytes(), image.normal_bytes()])
        .collect();
    let pasted = |map: usize, blank: &[u8]| {
        let (channels, mut sheet) = (blank.len(), blank.repeat(size[0] * size[1]));
        for (index, maps) in drawn.iter().enumerate() {
            for (x, y) in (0..cell * cell).map(|at| (at % cell, at / cell)) {
                // The padding repeats the edge.
                let [from_x, from_y] = [x, y].map(|at| at.saturating_sub(padding).min(side - 1));
                let to = (corner(index)[1] + y) * size[0] + corner(index)[0] + x;
                sheet[to * channels..][..channels]
                    .copy_from_slice(&maps[map][(from_y * side + from_x) * channels..][..channels]);
            }
        }
        png(&sheet, size)
    };
    let entry = |(index, (decal, variant)): (usize, &(&Decal, u32))| {
        let [x, y] = corner(index).map(|at| at + padding);
        json!({"name": decal.name, "variant": variant + 1, "x": x, "y": y, "size": side, "sharpness": decal.recipe.sharpness, "relief": decal.has_relief()})
    };
    let index = json!({"format": 1, "size": size, "padding": padding, "decals": cells.iter().enumerate().map(entry).collect::<Value>()});
    let (colour, normal) = rayon::join(|| pasted(0, &[0; 4]), || pasted(1, &[128, 128, 255]));
    vec![
        ("decals/atlas/colour.png".to_owned(), colour),
        ("decals/atlas/normal.png".to_owned(), normal),
        ("decals/atlas/atlas.json".to_owned(), format!("{index:#}\n").into_bytes()),
    ]
}
