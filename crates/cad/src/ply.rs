//! PLY, binary and text, as scanners write it.

use std::sync::Arc;

use glam::{DVec3, Vec2};
use pitcrew_base::{Warnings, decode_text};
use pitcrew_geometry::Mesh;
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult};

use crate::appearance::Appearance;
use crate::axis::SignedAxis;
use crate::error::{Result, Within, bail, fault, quoted};
use crate::limits::{self, MAX_TRIANGLES};
use crate::material::{Face, PartMaterial, TextureSlot, srgb, uv_from_bottom};
use crate::neighbours::Neighbours;
use crate::raw_model::{RawModel, Up};
use crate::{polygon, text};

const END_OF_HEADER: &str = "end_header";
const LONGEST_HEADER: usize = 1 << 16;

/// What is used of one vertex or face.
#[derive(Default)]
struct Row {
    position: [Option<f64>; 3],
    uv: [Option<f64>; 2],
    /// From 0 to 1.
    colour: [Option<f64>; 3],
    indices: Vec<f64>,
    /// Two numbers for each of a face's vertices.
    corner_uvs: Vec<f64>,
}

#[derive(Default)]
struct Scan {
    positions: Vec<DVec3>,
    uvs: Vec<Vec2>,
    /// Each face's vertices and their own UVs, if it has any. Faces may come before the vertices.
    polygons: Vec<(Vec<u32>, Vec<Vec2>)>,
    triangles: usize,
    colour_sum: DVec3,
    colours: usize,
}

pub(crate) fn read(bytes: &[u8], neighbours: &Neighbours, warnings: &Warnings) -> Result<RawModel> {
    let (parser, mut scan) = (Parser::<Row>::new(), Scan::default());
    let (header, header_lines) = header(&parser, bytes)?;
    let text = if header.encoding == Encoding::Ascii { decode_text(bytes) } else { "".into() };
    let mut lines = text::numbered_lines(&text).skip(header_lines).filter(|(_, line)| !line.is_empty());
    let mut body = binary_body(bytes);
    for element in header.elements.values() {
        limits::check(element.count, 3 * MAX_TRIANGLES, "vertices or faces")?;
    }
    if header.elements.get("face").is_none_or(|faces| faces.count == 0) {
        bail!("it has no faces; if it is a point cloud, make a mesh of it first");
    }
    for element in header.elements.values().filter(|element| !element.properties.is_empty()) {
        for number in 1..=element.count {
            let row = match header.encoding {
                Encoding::Ascii => text_row(&parser, lines.next(), element),
                Encoding::BinaryLittleEndian => parser
                    .read_little_endian_element(&mut body, element)
                    .map_err(|_| fault!("it is cut short")),
                Encoding::BinaryBigEndian => {
                    parser.read_big_endian_element(&mut body, element).map_err(|_| fault!("it is cut short"))
                }
            };
            let place = || format!("{} {number} of {}", quoted(&element.name), element.count);
            row.and_then(|row| scan.add(&element.name, row)).within(place)?;
        }
    }

    let texture = header.comments.iter().find_map(|comment| comment.strip_prefix("TextureFile "));
    let image = texture.and_then(|name| neighbours.texture(name.trim(), warnings));
    let colour = (scan.colours > 0).then(|| srgb(scan.colour_sum / scan.colours as f64));
    let textures = image.map(|image| (TextureSlot::Colour, image)).into_iter().collect();
    let material = Some(PartMaterial { colour, textures, ..PartMaterial::default() })
        .filter(|it| *it != PartMaterial::default());
    let (mesh, faces) = scan.surface(material.map(Arc::new))?;
    let mut scene = RawModel::new(None, Up::Customary(SignedAxis::Z));
    scene.add(None, Appearance::of(&mesh, faces), mesh);
    Ok(RawModel { header: header.comments.join("\n"), ..scene })
}

/// Also returns how many lines it has.
fn header(parser: &Parser<Row>, bytes: &[u8]) -> Result<(Header, usize)> {
    let start = decode_text(&bytes[..bytes.len().min(LONGEST_HEADER)]);
    let lines = Vec::from_iter(text::numbered_lines(&start).map(|(_, line)| line));
    if lines.iter().find(|line| !line.is_empty()) != Some(&"ply") {
        bail!("it is not a PLY file: those begin with `ply`");
    }
    let Some(last) = lines.iter().position(|&line| line == END_OF_HEADER) else {
        bail!("it is cut short: there is no `{END_OF_HEADER}`");
    };
    let plain: String =
        lines[..=last].iter().filter(|line| !line.is_empty()).map(|line| plain_line(line)).collect();
    let header = parser.read_header(&mut Reader::new(plain.as_bytes())).map_err(|error| {
        let line = error.line().and_then(|number| plain.lines().nth(number.checked_sub(1)?));
        fault!("its header is damaged, at {}", quoted(line.unwrap_or_default()))
    });
    Ok((header?, last + 1))
}

/// Scanners put any sign in a property's name, and write notes that are not marked as comments.
fn plain_line(line: &str) -> String {
    if !["ply", "format", "comment", "element", "property", END_OF_HEADER].contains(&text::keyword(line).0) {
        return format!("comment {line}\n");
    }
    let is_odd = |letter: char| {
        line.starts_with("property") && !letter.is_ascii_alphanumeric() && !letter.is_whitespace()
    };
    line.replace(is_odd, "_") + "\n"
}

fn binary_body(bytes: &[u8]) -> &[u8] {
    let end = bytes.windows(END_OF_HEADER.len()).position(|word| word == END_OF_HEADER.as_bytes());
    let rest = end.map_or(&[][..], |end| &bytes[end + END_OF_HEADER.len()..]);
    rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default()
}

fn text_row(parser: &Parser<Row>, line: Option<(usize, &str)>, element: &ElementDef) -> Result<Row> {
    let (number, line) = line.ok_or_else(|| fault!("it is cut short"))?;
    // The parser has no word for a number that is not finite, which a normal may well be.
    let is_finite = |word: &str| !word.contains('#') && word.parse().map_or(true, f64::is_finite);
    let words =
        Vec::from_iter(line.split_whitespace().map(|word| if is_finite(word) { word } else { "1e999" }));
    let row = parser.read_ascii_element(&words.join(" ").replace(',', "."), element);
    row.map_err(|_| fault!("line {number}, {}, is cut short, or is not what the header says", quoted(line)))
}

impl Scan {
    fn add(&mut self, element: &str, row: Row) -> Result<()> {
        if let [Some(red), Some(green), Some(blue)] = row.colour {
            self.colour_sum += DVec3::new(red, green, blue);
            self.colours += 1;
        }
        match (element, row.position) {
            ("vertex", [Some(x), Some(y), Some(z)]) if DVec3::new(x, y, z).is_finite() => {
                self.positions.push(DVec3::new(x, y, z));
                self.uvs.extend(row.uv[0].zip(row.uv[1]).map(|(u, v)| uv_from_bottom(u, v)));
            }
            ("vertex", _) => bail!("its x, y and z are not three finite numbers"),
            ("face", _) if row.indices.len() < 3 => {
                bail!("it has {} vertices, and needs at least 3", row.indices.len())
            }
            ("face", _) => {
                self.triangles += row.indices.len() - 2;
                limits::check(self.triangles, MAX_TRIANGLES, "triangles")?;
                let uvs = row.corner_uvs.as_chunks().0.iter().map(|&[u, v]| uv_from_bottom(u, v)).collect();
                // A negative one wraps, and is found to be out of range.
                self.polygons.push((row.indices.iter().map(|&index| index as i64 as u32).collect(), uvs));
            }
            _ => {}
        }
        Ok(())
    }

    fn surface(self, material: Option<Arc<PartMaterial>>) -> Result<(Mesh, Vec<Face>)> {
        let (count, mut triangles, mut faces) = (self.positions.len(), Vec::new(), Vec::new());
        for (number, (vertices, own_uvs)) in (1..).zip(self.polygons) {
            if let Some(index) = vertices.iter().find(|&&index| index as usize >= count) {
                bail!(
                    "face {number}: vertex index {} is out of range: there are {count} vertices",
                    index.cast_signed()
                );
            }
            for places in polygon::triangulate(&self.positions, &vertices) {
                let triangle = places.map(|place| vertices[place]);
                let own = (own_uvs.len() == vertices.len()).then(|| places.map(|place| own_uvs[place]));
                let shared =
                    (self.uvs.len() == count).then(|| triangle.map(|index| self.uvs[index as usize]));
                triangles.push(triangle);
                faces.push(Face { material: material.clone(), uvs: own.or(shared) });
            }
        }
        Ok((Mesh::compact(&self.positions, triangles), faces))
    }
}

impl PropertyAccess for Row {
    fn new() -> Self {
        Self::default()
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        let full = match property {
            Property::Float(_) | Property::Double(_) => 1.0,
            Property::UShort(_) => f64::from(u16::MAX),
            _ => 255.0,
        };
        let (number, list) = numbers(property);
        let level = number.map(|value| value / full);
        match name {
            "x" => self.position[0] = number,
            "y" => self.position[1] = number,
            "z" => self.position[2] = number,
            "s" | "u" | "texture_u" => self.uv[0] = number,
            "t" | "v" | "texture_v" => self.uv[1] = number,
            "red" | "diffuse_red" => self.colour[0] = level,
            "green" | "diffuse_green" => self.colour[1] = level,
            "blue" | "diffuse_blue" => self.colour[2] = level,
            "vertex_indices" | "vertex_index" => self.indices = list,
            "texcoord" => self.corner_uvs = list,
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}

/// One number, or else a list.
fn numbers(property: Property) -> (Option<f64>, Vec<f64>) {
    fn one(value: impl Into<f64>) -> (Option<f64>, Vec<f64>) {
        (Some(value.into()), Vec::new())
    }
    fn many(values: Vec<impl Into<f64>>) -> (Option<f64>, Vec<f64>) {
        (None, values.into_iter().map(Into::into).collect())
    }
    match property {
        Property::Char(value) => one(value),
        Property::UChar(value) => one(value),
        Property::Short(value) => one(value),
        Property::UShort(value) => one(value),
        Property::Int(value) => one(value),
        Property::UInt(value) => one(value),
        Property::Float(value) => one(value),
        Property::Double(value) => one(value),
        Property::ListChar(values) => many(values),
        Property::ListUChar(values) => many(values),
        Property::ListShort(values) => many(values),
        Property::ListUShort(values) => many(values),
        Property::ListInt(values) => many(values),
        Property::ListUInt(values) => many(values),
        Property::ListFloat(values) => many(values),
        Property::ListDouble(values) => many(values),
    }
}
