//! Wavefront OBJ, with materials from its MTL files.

use std::sync::Arc;

use glam::{DVec3, Vec2};
use pitcrew_base::{Warning, Warnings, decode_text};
use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;

use crate::appearance::Appearance;
use crate::error::{Result, Within, bail, fault, quoted};
use crate::limits::{self, MAX_PARTS, MAX_TRIANGLES};
use crate::material::{Face, PartMaterial, uv_from_bottom};
use crate::neighbours::Neighbours;
use crate::polygon::triangulate;
use crate::raw_model::{RawModel, Up};
use crate::{SignedAxis, mtl, text};

const HEADER_LINES: usize = 20;

/// Each `o` is a part; in a file with none, or with one over several groups, each `g`.
pub(crate) fn read(bytes: &[u8], neighbours: &Neighbours, warnings: &Warnings) -> Result<RawModel> {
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
        parser.statement(&continued, neighbours, warnings).within(|| format!("line {number}"))?;
        continued.clear();
    }
    if parser.lines_and_points > 0 {
        warnings.push(Warning::SkippedLinesAndPoints { count: parser.lines_and_points });
    }
    let comments = text::numbered_lines(&text).take(HEADER_LINES).filter(|(_, line)| line.starts_with('#'));
    Ok(RawModel { header: comments.flat_map(|(_, line)| [line, "\n"]).collect(), ..parser.into_scene() })
}

#[derive(Default)]
struct Parser {
    part_keyword: &'static str,
    positions: Vec<DVec3>,
    groups: Vec<Group>,
    current: usize,
    /// A `g` may come back to an earlier group. After new vertices it is another body of the same name.
    group_named: FxHashMap<String, usize>,
    uvs: Vec<Vec2>,
    materials: FxHashMap<String, Arc<PartMaterial>>,
    material: Option<Arc<PartMaterial>>,
    triangles: usize,
    lines_and_points: usize,
}

#[derive(Default)]
struct Group {
    name: Option<String>,
    triangles: Vec<[u32; 3]>,
    faces: Vec<Face>,
}

impl Parser {
    fn statement(&mut self, line: &str, neighbours: &Neighbours, warnings: &Warnings) -> Result<()> {
        let (keyword, rest) = text::keyword(line);
        let values = rest.split('#').next().unwrap_or_default();
        match keyword {
            "v" => {
                self.positions.push(text::point(values)?);
                self.group_named.clear();
            }
            "f" => self.face(values)?,
            "l" | "p" => self.lines_and_points += 1,
            "vt" => {
                let mut numbers =
                    values.split_whitespace().map(|word| text::number(word).unwrap_or_default());
                self.uvs.push(uv_from_bottom(
                    numbers.next().unwrap_or_default(),
                    numbers.next().unwrap_or_default(),
                ));
            }
            "usemtl" => self.material = self.materials.get(rest).cloned(),
            "mtllib" => self.read_materials(rest, neighbours, warnings),
            "facet" => bail!("it is an STL file; rename it to end in .stl"),
            "surf" => bail!("free-form surfaces cannot be read; export a polygon mesh"),
            _ if keyword == self.part_keyword => self.begin_group(rest)?,
            _ => {}
        }
        Ok(())
    }

    /// `names` is one file's name, which may hold spaces, or several.
    fn read_materials(&mut self, names: &str, neighbours: &Neighbours, warnings: &Warnings) {
        let read = |name| neighbours.read(name).map(|bytes| mtl::read(name, &bytes, neighbours, warnings));
        match read(names).map(|file| vec![file]).or_else(|_| names.split_whitespace().map(read).collect()) {
            Ok(files) => {
                let named = files.into_iter().flatten().filter_map(|it| Some((it.name.clone()?, it)));
                self.materials.extend(named);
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
        let uv = |word: &str| {
            let number = word.split('/').nth(1)?.parse::<i64>().ok()?;
            let index = if number < 0 { self.uvs.len() as i64 + number } else { number - 1 };
            self.uvs.get(usize::try_from(index).ok()?).copied()
        };
        let uvs: Option<Vec<Vec2>> = words.split_whitespace().map(uv).collect();
        for places in triangulate(&self.positions, &vertices) {
            group.triangles.push(places.map(|place| vertices[place]));
            let uvs = uvs.as_ref().map(|uvs| places.map(|place| uvs[place]));
            group.faces.push(Face { material: self.material.clone(), uvs });
        }
        self.triangles += vertices.len() - 2;
        limits::check(self.triangles, MAX_TRIANGLES, "triangles")
    }

    fn into_scene(mut self) -> RawModel {
        let mut scene = RawModel::new(None, Up::Customary(SignedAxis::Y));
        self.groups.retain(|group| !group.triangles.is_empty());
        for group in self.groups {
            let mesh = Mesh::compact(&self.positions, group.triangles);
            scene.add(group.name, Appearance::of(&mesh, group.faces), mesh);
        }
        RawModel { is_game_art: true, ..scene }
    }
}
