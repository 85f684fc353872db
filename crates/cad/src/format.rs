//! Decides how to read a file, and names the ones that are not what they claim to be.

use std::path::Path;

use crate::error::{Result, bail, quoted};
use crate::text::UTF_8_BOM;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Gltf,
    Step,
    Stl,
    Obj,
    ThreeMf,
    Fbx,
    Ply,
    /// A ZIP archive that holds one model, or a STEP file that is zipped or gzipped.
    Packed,
}

/// Where one model is at hand in several formats, the first is taken.
pub(crate) const ENDINGS: [(&str, Format); 11] = [
    ("glb", Format::Gltf),
    ("gltf", Format::Gltf),
    ("step", Format::Step),
    ("stp", Format::Step),
    ("stl", Format::Stl),
    ("obj", Format::Obj),
    ("3mf", Format::ThreeMf),
    ("fbx", Format::Fbx),
    ("ply", Format::Ply),
    ("stpz", Format::Packed),
    ("zip", Format::Packed),
];

/// How other kinds of file begin, and the ending under which that is right.
const SIGNATURES: [(&[u8], &str, Option<Format>); 13] = [
    (b"glTF\x02\0\0\0", "a GLB file; rename it to end in .glb", Some(Format::Gltf)),
    (b"PK\x03\x04", "a ZIP archive; rename it to end in .zip, or .3mf if it is that", Some(Format::ThreeMf)),
    (b"version https://git-lfs", "a Git LFS pointer; fetch the real file with `git lfs pull`", None),
    (b"<!doctype html", "a web page; download the raw file instead", None),
    (b"<html", "a web page; download the raw file instead", None),
    (b"ISO-10303-21", "a STEP file; rename it to end in .step", Some(Format::Step)),
    (
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        "a SolidWorks or Inventor file; export it from there as STEP",
        None,
    ),
    (b"Kaydara FBX", "an FBX file; rename it to end in .fbx", Some(Format::Fbx)),
    (b"ply\nformat", "a PLY file; rename it to end in .ply", Some(Format::Ply)),
    (b"\x89PNG", "a PNG picture", None),
    (b"\xff\xd8\xff", "a JPEG picture", None),
    (b"%PDF-", "a PDF document", None),
    (b"\x1f\x8b\x08", "a gzip archive; unpack it", Some(Format::Packed)),
];

/// The endings of CAD programs' own files.
const NATIVE: [(&[&str], &str); 10] = [
    (&["sldprt", "sldasm"], "SolidWorks"),
    (&["f3d", "f3z"], "Fusion"),
    (&["ipt", "iam"], "Inventor"),
    (&["catpart", "catproduct"], "CATIA"),
    (&["fcstd"], "FreeCAD"),
    (&["scad"], "OpenSCAD"),
    (&["3dm"], "Rhino"),
    (&["skp"], "SketchUp"),
    (&["dwg"], "AutoCAD"),
    (&["blend"], "Blender"),
];

impl Format {
    pub fn by_ending(path: &Path) -> Option<Self> {
        Self::rank(path).map(|rank| ENDINGS[rank].1)
    }

    /// Its place among the [`ENDINGS`].
    pub fn rank(path: &Path) -> Option<usize> {
        ENDINGS.iter().position(|(known, _)| *known == ending(path))
    }

    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        let ending = ending(path);
        let Some(format) = Self::by_ending(path) else {
            match NATIVE.iter().find(|(endings, _)| endings.contains(&ending.as_str())) {
                Some((_, program)) => {
                    bail!("it is a native {program} file; export it from there as STEP, STL or glTF")
                }
                None => bail!(
                    "{} files cannot be read; export it as .step, .glb, .gltf, .fbx, .stl, .obj, .ply or .3mf",
                    quoted(&format!(".{ending}"))
                ),
            }
        };
        let start = bytes.strip_prefix(UTF_8_BOM).unwrap_or(bytes).trim_ascii_start();
        if bytes.trim_ascii().is_empty() {
            bail!("the file is empty");
        }
        // A binary STL may begin with anything.
        if format == Self::Stl && crate::stl::is_whole_binary(bytes) {
            return Ok(format);
        }
        for (signature, what, belongs_to) in SIGNATURES {
            let matches =
                start.get(..signature.len()).is_some_and(|start| start.eq_ignore_ascii_case(signature));
            let is_zipped = format == Self::Packed && belongs_to == Some(Self::ThreeMf);
            if matches && belongs_to != Some(format) && !is_zipped {
                // Fusion's archives are ZIP files, and the first name in one is near its start.
                let is_fusion =
                    start[..start.len().min(4096)].windows(11).any(|bytes| bytes == b"FusionAsset");
                let what =
                    if is_fusion { "a native Fusion file; export it from there as STEP" } else { what };
                bail!("it ends in .{ending}, but it is {what}");
            }
        }
        Ok(format)
    }
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The bytes of a model's own file, unless its header is already past a limit.
pub fn read_checked(path: &Path) -> Result<Vec<u8>> {
    if Format::by_ending(path) == Some(Format::Stl) && path.is_file() {
        crate::stl::check_header(path)?;
    }
    crate::limits::read_file(path)
}
