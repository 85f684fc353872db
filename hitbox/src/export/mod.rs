//! Writes a hitbox set in each output format.

mod html;
mod json;

use std::fmt::{self, Write};
use std::str::FromStr;

use pitcrew_base::Warning;
use pitcrew_cad::{GlbNode, Model, write_glb};

use crate::picture::palette;
use crate::{HitboxSet, Shape};

/// A kind of output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The whole set, with boxes and cylinders as such.
    Json,
    /// One `o` group for each shape, as a hull.
    Obj,
    /// One coloured node for each shape, as a hull, under its body's node.
    Glb,
    /// A report that stands alone, with pictures and a table of parts.
    Html,
}

impl Format {
    const ALL: [Self; 4] = [Self::Json, Self::Obj, Self::Glb, Self::Html];

    /// Such as `robot.hitbox.json`, for a model named `robot`.
    pub fn file_name(self, model_name: &str) -> String {
        format!("{model_name}.hitbox.{self}")
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["json", "obj", "glb", "html"][*self as usize])
    }
}

impl FromStr for Format {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let found = Self::ALL.into_iter().find(|format| format.to_string().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| FormatError(text.to_owned()))
    }
}

/// Some text is not a [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a format; use json, obj, glb or html")]
pub struct FormatError(String);

/// The contents of one output file, for a set that was fitted to `model`. The report shows the warnings.
pub fn export(set: &HitboxSet, model: &Model, format: Format, warnings: &[Warning]) -> Vec<u8> {
    match format {
        Format::Json => json::write(set).into_bytes(),
        Format::Obj => obj(set).into_bytes(),
        Format::Glb => glb(set),
        Format::Html => html::write(set, model, warnings).into_bytes(),
    }
}

/// The first part's id and the shape's number in the set, so every name is unique.
fn shape_name(index: usize, shape: &Shape) -> String {
    format!("{}_{}{index}", shape.parts.first().map_or("", String::as_str), shape.kind())
}

fn obj(set: &HitboxSet) -> String {
    let mut text = "# Pitcrew hitboxes, in metres, +Y up and +Z forward\n".to_owned();
    let mut first_vertex = 1;
    for (index, shape) in set.shapes().enumerate() {
        // Spaces, comment marks and line breaks would end the name, or start a statement.
        let name =
            shape_name(index, shape).replace(|c: char| !c.is_ascii_alphanumeric() && !"-.".contains(c), "_");
        let _ = writeln!(text, "o {name}");
        for [x, y, z] in &shape.hull.points {
            let _ = writeln!(text, "v {x} {y} {z}");
        }
        for triangle in &shape.hull.triangles {
            let [a, b, c] = triangle.map(|corner| first_vertex + corner as usize);
            let _ = writeln!(text, "f {a} {b} {c}");
        }
        first_vertex += shape.hull.points.len();
    }
    text
}

fn glb(set: &HitboxSet) -> Vec<u8> {
    let meshes: Vec<_> = set.shapes().map(|shape| shape.hull.to_mesh()).collect();
    let mut nodes = set.shapes().zip(&meshes).enumerate().map(|(index, (shape, mesh))| GlbNode {
        name: shape_name(index, shape),
        mesh: Some((mesh, palette(index))),
        children: Vec::new(),
    });
    let bodies = set.bodies.iter().map(|body| GlbNode {
        name: body.name.clone(),
        mesh: None,
        children: nodes.by_ref().take(body.shapes.len()).collect(),
    });
    write_glb(&bodies.collect::<Vec<_>>())
}
