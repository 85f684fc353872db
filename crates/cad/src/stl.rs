//! STL, binary and text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use glam::DVec3;
use pitcrew_base::decode_text;
use pitcrew_geometry::Mesh;

use crate::appearance::Appearance;
use crate::error::{Result, Within, bail, quoted};
use crate::limits::{self, MAX_TRIANGLES};
use crate::raw_model::{RawModel, Up};
use crate::{SignedAxis, text};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;

pub(crate) fn read(bytes: &[u8]) -> Result<RawModel> {
    let mut scene = RawModel::new(None, Up::Customary(SignedAxis::Z));
    // Many programs begin a binary file with "solid" too, so its length and its zeros decide.
    let start = decode_text(&bytes[..bytes.len().min(512)]);
    let is_text = !is_whole_binary(bytes) && !start.contains('\0');
    scene.header = if is_text {
        start.lines().next().unwrap_or_default().into()
    } else {
        decode_text(&bytes[..bytes.len().min(80)]).into()
    };
    let has_line =
        |word: &str| start.lines().any(|line| text::keyword(line.trim()).0.eq_ignore_ascii_case(word));
    if is_text && (start.trim_start().to_ascii_lowercase().starts_with("solid") || has_line("facet")) {
        read_text(&decode_text(bytes), &mut scene)?;
    } else if is_text && has_line("v") {
        bail!("it ends in .stl, but it is an OBJ file; rename it to end in .obj");
    } else {
        scene.add(None, Appearance::default(), read_binary(bytes)?);
    }
    Ok(scene)
}

/// Refuses a binary file of too many triangles by its header, before it is read into memory.
pub(crate) fn check_header(path: &Path) -> Result<()> {
    let whole_count = || {
        let length = path.metadata().ok()?.len();
        let mut header = [0; HEADER_BYTES];
        File::open(path).ok()?.read_exact(&mut header).ok()?;
        stated_count(&header)
            .filter(|&count| HEADER_BYTES as u64 + FACET_BYTES as u64 * count as u64 == length)
    };
    limits::check(whole_count().unwrap_or(0), MAX_TRIANGLES, "triangles")
}

fn stated_count(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(HEADER_BYTES - 4..)?.first_chunk()?) as usize)
}

pub(crate) fn is_whole_binary(bytes: &[u8]) -> bool {
    stated_count(bytes)
        .is_some_and(|count| count.checked_mul(FACET_BYTES) == Some(bytes.len() - HEADER_BYTES))
}

fn read_binary(bytes: &[u8]) -> Result<Mesh> {
    let Some(count) = stated_count(bytes) else {
        bail!("it is cut short, or is not an STL file: {} bytes cannot hold the header", bytes.len());
    };
    let facets = bytes[HEADER_BYTES..].as_chunks::<FACET_BYTES>().0;
    if count > facets.len() {
        bail!(
            "it is cut short, or is not an STL file: the header counts {count} triangles, but it holds {}",
            facets.len()
        );
    }
    // Some writers count too few, or none, and some pad the end.
    let uncounted = facets[count..].iter().rposition(is_facet).map_or(0, |last| last + 1);
    let rest = &bytes[HEADER_BYTES + FACET_BYTES * facets.len()..];
    if uncounted > 0 && count + uncounted == facets.len() && !is_note(rest) {
        bail!("it is cut short, in triangle {}", facets.len() + 1);
    }
    let facets = &facets[..count + uncounted];
    limits::check(facets.len(), MAX_TRIANGLES, "triangles")?;

    let mut positions = Vec::with_capacity(3 * facets.len());
    for (index, facet) in facets.iter().enumerate() {
        for &point in &vectors(facet)[1..] {
            if !point.is_finite() {
                bail!("triangle {} has a vertex at {point}, which is not a finite number", index + 1);
            }
            positions.push(point);
        }
    }
    Ok(soup(positions))
}

/// Whether bytes past the counted facets are one more: a triangle with some area, and its own normal or none.
fn is_facet(bytes: &[u8; FACET_BYTES]) -> bool {
    const LARGEST: f64 = 1e9;
    let [normal, a, b, c] = vectors(bytes);
    let (is_in_range, own) =
        ([a, b, c].iter().all(|it| it.length() < LARGEST), (b - a).cross(c - a).try_normalize());
    is_in_range
        && !is_note(bytes)
        && own.is_some_and(|own| normal == DVec3::ZERO || own.dot(normal.normalize()).abs() > 0.9)
}

/// Its normal and its vertices.
fn vectors(facet: &[u8; FACET_BYTES]) -> [DVec3; 4] {
    let numbers = facet.as_chunks::<4>().0.as_chunks::<3>().0;
    std::array::from_fn(|index| DVec3::from(numbers[index].map(|bytes| f64::from(f32::from_le_bytes(bytes)))))
}

/// Whether they are only text, and then zeros.
fn is_note(bytes: &[u8]) -> bool {
    let is_text = |byte: &&u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace() || **byte == 0x1a;
    bytes.iter().skip_while(is_text).all(|&byte| byte == 0)
}

fn soup(positions: Vec<DVec3>) -> Mesh {
    let triangles =
        (0..positions.len() as u32 / 3).map(|index| [3 * index, 3 * index + 1, 3 * index + 2]).collect();
    Mesh { positions, triangles }
}

/// Each `solid` is a part.
fn read_text(text: &str, scene: &mut RawModel) -> Result<()> {
    let (mut name, mut positions, mut facet_start, mut is_open) = ("", Vec::new(), 0, false);
    for (number, line) in text::numbered_lines(text) {
        let (keyword, rest) = text::keyword(line);
        let mut keyword = keyword.to_ascii_lowercase();
        if keyword == "end" {
            keyword += &text::keyword(rest).0.to_ascii_lowercase();
        }
        match keyword.as_str() {
            "solid" => (name, is_open) = (rest, true),
            "vertex" => {
                positions.push(text::point(rest).within(|| format!("line {number}"))?);
                is_open = true;
            }
            "endloop" | "endfacet" | "endsolid" if !matches!(positions.len() - facet_start, 0 | 3) => {
                bail!("line {number}: a facet has {} vertices, and needs 3", positions.len() - facet_start);
            }
            "endloop" | "endfacet" => facet_start = positions.len(),
            "endsolid" => {
                let id = (!name.is_empty()).then(|| name.to_owned());
                scene.add(id, Appearance::default(), soup(std::mem::take(&mut positions)));
                (facet_start, is_open) = (0, false);
            }
            "" | "facet" | "outer" | "color" => {}
            comment if comment.starts_with(['#', ';']) => {}
            _ => bail!("line {number}: {} is not STL; the file is damaged or cut short", quoted(line)),
        }
    }
    if is_open {
        bail!("it is cut short: there is no `endsolid`");
    }
    // A lone solid is named after the program that wrote it, as often as not.
    if let [lone] = &mut scene.instances[..] {
        lone.name = None;
    }
    Ok(())
}
