//! Writes a hitbox set in each output format.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use pitcrew_base::output::{create_files, write_outputs};
use pitcrew_base::{Warning, Warnings, WriteError};
use pitcrew_hitbox::{HitboxSet, corrections_path, starter_corrections};
use strum::VariantArray;

use crate::engines::{glb, mjcf, obj, physics, urdf};
use crate::gltf::Physics;
use crate::report::set_html;

/// A kind of output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[non_exhaustive]
#[strum(serialize_all = "snake_case")]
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
    /// A GLB, its masses and hinges, and two scripts. Unity takes hulls of up to 129 vertices.
    Unity,
    /// A MuJoCo model.
    Mjcf,
    /// A URDF, the same as a xacro file for ROS, and a folder of meshes.
    Urdf,
    /// A GLB with the draft KHR physics extensions. Experimental: it will change as they do.
    Khr,
}

impl Format {
    /// The most vertices that a hull may have. Unity takes 255 triangles, which more than 129 could exceed.
    pub fn max_vertices(self) -> usize {
        if self == Self::Unity { 129 } else { usize::MAX }
    }
}

impl FromStr for Format {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let found = Self::VARIANTS.iter().find(|it| it.to_string().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| FormatError(text.to_owned()))
    }
}

/// Some text is not a [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a format; use json, obj, glb, html, godot, unreal, unity, mjcf, urdf or khr")]
pub struct FormatError(String);

/// Each of a format's files: its path in the output folder, and its contents. The report shows the warnings.
pub fn export(set: &HitboxSet, format: Format, warnings: &[Warning]) -> Vec<(String, Vec<u8>)> {
    let file = |ending: &str, contents: Vec<u8>| (format!("{}.{ending}", set.model().name()), contents);
    match format {
        Format::Json => vec![file("hitbox.json", set.to_json().into_bytes())],
        Format::Obj => vec![file("hitbox.obj", obj::write(set).into_bytes())],
        Format::Glb => vec![file("hitbox.glb", glb::plain(set))],
        Format::Html => vec![file("hitbox.html", set_html(set, warnings).into_bytes())],
        Format::Godot => vec![file("godot.glb", physics::glb(set, Physics::Omi))],
        Format::Khr => vec![file("khr.glb", physics::glb(set, Physics::Khr))],
        Format::Unreal => vec![file("unreal.glb", glb::unreal(set))],
        Format::Unity => vec![
            file("unity.glb", glb::unity(set)),
            file("unity.json", glb::unity_bodies(set)),
            ("PitcrewImporter.cs".to_owned(), glb::UNITY_IMPORTER.into()),
            ("PitcrewRobot.cs".to_owned(), glb::UNITY_COMPONENT.into()),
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
    let starter = format!("{}.pitcrew.toml", set.model().name());
    if set.rig.is_some() && !corrections_path(model).exists() {
        match create_files(folder, &[(starter, starter_corrections(set, &warnings.to_vec()).into_bytes())]) {
            // The one that is there may hold someone's work.
            Err(WriteError::InTheWay(_)) => {}
            created => paths.extend(created?),
        }
    }
    Ok(paths)
}
