//! Writes a hitbox set in each output format.

mod engines;
mod html;
mod mjcf;
mod robotics;
mod starter;
mod urdf;

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use pitcrew_base::output::{create_files, write_outputs};
use pitcrew_base::{Warning, Warnings, WriteError};
use pitcrew_cad::{GlbNode, Part, Physics, write_glb};
use pitcrew_colliders::{Body, Shape};

use crate::picture::palette;
use crate::{HitboxSet, corrections_path};
pub(crate) use html::{figure, page, warning_list};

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
    /// A GLB with the OMI physics extensions.
    Godot,
    /// A GLB with `UCX_` meshes beside each body's render mesh.
    Unreal,
    /// A GLB, its masses and hinges, and two scripts. Unity takes hulls of up to 129 corners.
    Unity,
    /// A MuJoCo model.
    Mjcf,
    /// A URDF, the same as a xacro file for ROS, and a folder of meshes.
    Urdf,
    /// A GLB with the draft KHR physics extensions. Experimental: it will change as they do.
    Khr,
}

impl Format {
    const ALL: [Self; 10] = [
        Self::Json,
        Self::Obj,
        Self::Glb,
        Self::Html,
        Self::Godot,
        Self::Unreal,
        Self::Unity,
        Self::Mjcf,
        Self::Urdf,
        Self::Khr,
    ];
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            ["json", "obj", "glb", "html", "godot", "unreal", "unity", "mjcf", "urdf", "khr"][*self as usize],
        )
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
#[error("`{0}` is not a format; use json, obj, glb, html, godot, unreal, unity, mjcf, urdf or khr")]
pub struct FormatError(String);

/// Each of a format's files: its path in the output folder, and its contents. The report shows the warnings.
pub fn export(set: &HitboxSet, format: Format, warnings: &[Warning]) -> Vec<(String, Vec<u8>)> {
    let file = |ending: &str, contents: Vec<u8>| (format!("{}.{ending}", set.model.name()), contents);
    match format {
        Format::Json => vec![file("hitbox.json", set.to_json().into_bytes())],
        Format::Obj => vec![file("hitbox.obj", obj(set).into_bytes())],
        Format::Glb => vec![file("hitbox.glb", glb(set))],
        Format::Html => vec![file("hitbox.html", html::write(set, warnings).into_bytes())],
        Format::Godot => vec![file("godot.glb", engines::with_physics(set, Physics::Omi))],
        Format::Khr => vec![file("khr.glb", engines::with_physics(set, Physics::Khr))],
        Format::Unreal => vec![file("unreal.glb", engines::unreal(set))],
        Format::Unity => vec![
            file("unity.glb", engines::unity(set)),
            file("unity.json", engines::unity_bodies(set)),
            ("PitcrewImporter.cs".to_owned(), engines::UNITY_IMPORTER.into()),
            ("PitcrewRobot.cs".to_owned(), engines::UNITY_COMPONENT.into()),
        ],
        Format::Mjcf => vec![file("mjcf.xml", mjcf::write(set).into_bytes())],
        Format::Urdf => urdf::files(set),
    }
}

/// Writes each format into `folder`, and returns the paths. A rigged `model` that has no corrections also gets some
/// to start from.
pub fn write_set(
    set: &HitboxSet,
    model: &Path,
    formats: &[Format],
    folder: &Path,
    warnings: &Warnings,
) -> Result<Vec<PathBuf>, WriteError> {
    let once = formats.iter().enumerate().filter(|&(index, format)| !formats[..index].contains(format));
    let files: Vec<_> = once.flat_map(|(_, &format)| export(set, format, &warnings.to_vec())).collect();
    let mut paths = write_outputs(folder, &files, warnings)?;
    let starter = format!("{}.pitcrew.toml", set.model.name());
    if set.rig.is_some() && !corrections_path(model).exists() {
        match create_files(folder, &[(starter, starter::starter_corrections(set).into_bytes())]) {
            // The one that is there may hold someone's work.
            Err(WriteError::InTheWay(_)) => {}
            created => paths.extend(created?),
        }
    }
    Ok(paths)
}

fn parts_of<'a>(set: &'a HitboxSet, body: &'a Body) -> impl Iterator<Item = &'a Part> {
    let ids: BTreeSet<&String> = body.parts.iter().collect();
    set.model.parts().iter().filter(move |part| ids.contains(&part.id))
}

/// The bodies' names in letters, digits and underscores, which every engine and file system takes.
fn plain_names(set: &HitboxSet) -> Vec<String> {
    // MuJoCo keeps this one for itself.
    let mut used = BTreeSet::from(["world".to_owned()]);
    let plain = |body: &Body| {
        let mut name = body.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        while name.is_empty() || !used.insert(name.to_lowercase()) {
            name.push('_');
        }
        name
    };
    set.bodies.iter().map(plain).collect()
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
