//! Wavefront OBJ, with colours from its MTL files.

use std::path::Path;

use glam::DVec3;
use pitcrew_base::{Warning, Warnings, decode_text};
use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;

use crate::error::{Result, Within, bail, fault, quoted};
use crate::limits::{self, MAX_PARTS, MAX_TRIANGLES};
use crate::raw_model::{RawModel, Up};
use crate::{Colour, SignedAxis, text};

/// Each `o` is a part; in a file with none, or with one over several groups, each `g`.
pub(crate) fn read(bytes: &[u8], folder: &Path, warnings: &Warnings) -> Result<RawModel> {
    let text = decode_text(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        bail!("it is not an OBJ file: it holds binary data");
    }
    let count =
        |keyword| text::numbered_lines(&text).filter(|(_, line)| text::keyword(line).0 == keyword).count();
    let objects = count("o");
    let mut parser = Parser {
        part_keyword: if objects > 1 || (objects == 1 && count("g") < 2) { "o" } else { "g" },
        groups: vec![Group::default()],
        ..Parser::default()
    };

    let mut continued = String::new();
    for (number, line) in text::numbered_lines(&text) {
        if let Some(start) = line.strip_suffix('\\').filter(|_| !line.starts_with('#')) {
            continued.extend([start, " "]);
            continue;
        }
        continued.push_str(line);
        parser.statement(&continued, folder, warnings).within(|| format!("line {number}"))?;
        continued.clear();
    }
    if parser.lines_and_points > 0 {
        warnings.push(Warning::SkippedLinesAndPoints { count: parser.lines_and_points });
    }
    Ok(parser.into_scene())
}

pub(crate) fn companions(bytes: &[u8]) -> Vec<String> {
    let text = decode_text(bytes);
    let libraries = text::numbered_lines(&text)
        .map(|(_, line)| text::keyword(line))
        .filter(|(keyword, _)| *keyword == "mtllib");
    libraries.flat_map(|(_, names)| names.split_whitespace().chain([names])).map(str::to_owned).collect()
}

#[derive(Default)]
struct Parser {
    part_keyword: &'static str,
    positions: Vec<DVec3>,
    groups: Vec<Group>,
    current: usize,
    /// A `g` may come back to an earlier group. After new vertices it is another body of the same name.
    group_named: FxHashMap<String, usize>,
    materials: FxHashMap<String, Colour>,
    colour: Option<Colour>,
    triangles: usize,
    lines_and_points: usize,
}

#[derive(Default)]
struct Group {
    name: Option<String>,
    colour: Option<Colour>,
    triangles: Vec<[u32; 3]>,
}

impl Parser {
    fn statement(&mut self, line: &str, folder: &Path, warnings: &Warnings) -> Result<()> {
        let (keyword, rest) = text::keyword(line);
        let values = rest.split('#').next().unwrap_or_default();
        match keyword {
            "v" => {
                self.positions.push(text::point(values)?);
                self.group_named.clear();
            }
            "f" => self.face(values)?,
            "l" | "p" => self.lines_and_points += 1,
            "usemtl" => self.colour = self.materials.get(rest).copied(),
            "mtllib" => self.read_materials(rest, folder, warnings),
            "facet" => bail!("it is an STL file; rename it to end in .stl"),
            "surf" => bail!("free-form surfaces cannot be read; export a polygon mesh"),
            _ if keyword == self.part_keyword => self.begin_group(rest)?,
            _ => {}
        }
        Ok(())
    }

    /// `names` is one file's name, which may hold spaces, or several.
    fn read_materials(&mut self, names: &str, folder: &Path, warnings: &Warnings) {
        let read = |name| limits::read_companion(folder, name);
        match read(names).map(|bytes| vec![bytes]).or_else(|_| names.split_whitespace().map(read).collect()) {
            Ok(files) => {
                self.materials.extend(files.iter().flat_map(|bytes| diffuse_colours(&decode_text(bytes))))
            }
            Err(_) => warnings.push(Warning::MissingMaterials { file: quoted(names) }),
        }
    }

    fn begin_group(&mut self, name: &str) -> Result<()> {
        let new = self.groups.len();
        let may_return = self.part_keyword == "g";
        self.current = if may_return { *self.group_named.entry(name.to_owned()).or_insert(new) } else { new };
        if self.current == new {
            self.groups.push(Group { name: (!name.is_empty()).then(|| name.to_owned()), ..Group::default() });
        }
        limits::check(new, MAX_PARTS, "parts")
    }

    fn face(&mut self, words: &str) -> Result<()> {
        let count = self.positions.len() as i64;
        let vertex = |word: &str| {
            let number = word.split('/').next().unwrap_or_default().parse::<i64>();
            let number = number.map_err(|_| fault!("{} is not a vertex number", quoted(word)))?;
            match if number < 0 { count + number } else { number - 1 } {
                index if (0..count).contains(&index) => Ok(index as u32),
                _ => {
                    Err(fault!("vertex index {number} is out of range: there are {count} vertices before it"))
                }
            }
        };
        let vertices = words.split_whitespace().map(vertex).collect::<Result<Vec<u32>>>()?;
        if vertices.len() < 3 {
            bail!("a face has {} vertices, and needs at least 3", vertices.len());
        }
        let group = &mut self.groups[self.current];
        group.colour = group.colour.or(self.colour);
        triangulate(&self.positions, &vertices, &mut group.triangles);
        self.triangles += vertices.len() - 2;
        limits::check(self.triangles, MAX_TRIANGLES, "triangles")
    }

    fn into_scene(mut self) -> RawModel {
        let mut scene = RawModel::new(None, Up::Customary(SignedAxis::Y));
        self.groups.retain(|group| !group.triangles.is_empty());
        for group in self.groups {
            scene.add(group.name, group.colour, Mesh::compact(&self.positions, group.triangles));
        }
        scene
    }
}

/// Handles concave polygons, where a fan would cover empty space.
fn triangulate(positions: &[DVec3], vertices: &[u32], triangles: &mut Vec<[u32; 3]>) {
    let fan = vertices[1..].windows(2).map(|pair| [vertices[0], pair[0], pair[1]]);
    let normal_of = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|index| positions[index as usize]);
        (b - a).cross(c - a)
    };
    let normal = fan.clone().map(normal_of).sum::<DVec3>().normalize_or(DVec3::Y);
    if fan.clone().all(|triangle| normal_of(triangle).dot(normal) >= 0.0) {
        return triangles.extend(fan);
    }
    let (across, up) = normal.any_orthonormal_pair();
    let flat: Vec<f64> =
        vertices.iter().flat_map(|&i| [across, up].map(|axis| axis.dot(positions[i as usize]))).collect();
    match earcutr::earcut(&flat, &[], 2) {
        Ok(ears) if !ears.is_empty() => triangles.extend(ears.as_chunks::<3>().0.iter().map(|ear| {
            let [a, b, c] = ear.map(|corner| vertices[corner]);
            if normal_of([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
        })),
        _ => triangles.extend(fan),
    }
}

fn diffuse_colours(mtl: &str) -> Vec<(String, Colour)> {
    let (mut name, mut colours) = ("", Vec::new());
    for (_, line) in text::numbered_lines(mtl) {
        match text::keyword(line) {
            ("newmtl", rest) => name = rest,
            ("Kd", rest) => colours.extend(text::point(rest).ok().map(|rgb| {
                (name.to_owned(), Colour(rgb.to_array().map(|value| (value * 255.0).round() as u8)))
            })),
            _ => {}
        }
    }
    colours
}
