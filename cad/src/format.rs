//! Decides how to read a file, and names the ones that are not what they claim to be.

use std::path::Path;

use crate::error::{Result, bail, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Gltf,
    Stl,
    Obj,
    ThreeMf,
}

/// How other kinds of file begin, and the ending under which that is right.
const SIGNATURES: [(&[u8], &str, Option<Format>); 11] = [
    (b"glTF\x02\0\0\0", "a GLB file; rename it to end in .glb", Some(Format::Gltf)),
    (b"PK\x03\x04", "a ZIP archive; unpack it, or if it is a 3MF file, rename it", Some(Format::ThreeMf)),
    (b"version https://git-lfs", "a Git LFS pointer; fetch the real file with `git lfs pull`", None),
    (b"<!doctype html", "a web page; download the raw file instead", None),
    (b"<html", "a web page; download the raw file instead", None),
    (b"ISO-10303-21", "a STEP file; export it as glTF, STL, OBJ or 3MF", None),
    (b"Kaydara FBX", "an FBX file; export it as glTF, STL, OBJ or 3MF", None),
    (b"\x89PNG", "a PNG picture", None),
    (b"\xff\xd8\xff", "a JPEG picture", None),
    (b"%PDF-", "a PDF document", None),
    (b"\x1f\x8b\x08", "a gzip archive; unpack it", None),
];

impl Format {
    pub fn by_ending(path: &Path) -> Option<Self> {
        match ending(path).as_str() {
            "glb" | "gltf" => Some(Self::Gltf),
            "stl" => Some(Self::Stl),
            "obj" => Some(Self::Obj),
            "3mf" => Some(Self::ThreeMf),
            _ => None,
        }
    }

    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self> {
        let ending = ending(path);
        let Some(format) = Self::by_ending(path) else {
            bail!(
                "{} files cannot be read; export it as .glb, .gltf, .stl, .obj or .3mf",
                quoted(&format!(".{ending}"))
            );
        };
        let start = pitcrew_base::without_bom(bytes).trim_ascii_start();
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
            if matches && belongs_to != Some(format) {
                bail!("it ends in .{ending}, but it is {what}");
            }
        }
        Ok(format)
    }
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
