//! Scars: decals from the baked atlas, cut to the surface that they lie on.

use std::sync::Arc;

use glam::{FloatExt, Vec2, Vec3};
use pitcrew_base::{Colour, FileError};
use pitcrew_render::{AlphaMode, Material, RenderMesh, Vertex};
use serde::Deserialize;

use super::dent::Blow;
use super::model::Files;

const ATLAS: &str = "decals/atlas/atlas.json";

pub struct Scars {
    pub material: Material,
    cells: Vec<Cell>,
}

/// A decal's top left and its size, as shares of the atlas, and how sharp a blow leaves it.
#[derive(Clone, Copy, Debug)]
struct Cell([Vec2; 2], f32);

#[derive(Clone, Copy, Debug)]
pub struct Scar {
    blow: Blow,
    width: f32,
    cell: Cell,
}

#[derive(Deserialize)]
struct Atlas {
    size: Vec2,
    decals: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    x: f32,
    y: f32,
    size: f32,
    sharpness: Option<f32>,
}

impl Scars {
    /// There are none if the atlas was not baked.
    pub fn new(files: &Files) -> Result<Self, FileError> {
        let mut material =
            Material { alpha_mode: AlphaMode::Decal, ..Material::plain(Colour([255; 3]), 0.0, 0.45) };
        if !files.0.contains_key(ATLAS) {
            return Ok(Self { material, cells: Vec::new() });
        }
        let Atlas { size: whole, decals } = files.json(ATLAS)?;
        let cell =
            |Entry { x, y, size, sharpness }| Some(Cell([Vec2::new(x, y) / whole, size / whole], sharpness?));
        let mut relief = files.texture("decals/atlas/normal.png")?;
        // What a weapon bares is partly metal.
        relief.0.pixels_mut().for_each(|texel| texel[2] = 70);
        material.map = Some(Arc::new(files.texture("decals/atlas/colour.png")?));
        material.relief = Some(Arc::new(relief));
        Ok(Self { material, cells: decals.into_iter().filter_map(cell).collect() })
    }

    /// One of those that are nearest in sharpness, in turn. `size` is the robot's diagonal.
    pub fn for_blow(&self, blow: Blow, size: f32, turn: usize) -> Option<Scar> {
        let misfit = |cell: &Cell| (cell.1 - blow.sharpness).abs();
        let best = self.cells.iter().map(misfit).reduce(f32::min)?;
        let nearest: Vec<&Cell> = self.cells.iter().filter(|cell| misfit(cell) == best).collect();
        let width = size * 0.24.lerp(0.15, blow.sharpness) * 0.6.lerp(1.0, blow.severity);
        Some(Scar { blow, width, cell: *nearest[turn % nearest.len()] })
    }
}

impl Scar {
    /// Adds what of it lies on some triangles.
    pub fn lay(
        &self,
        triangles: impl Iterator<Item = [Vertex; 3]>,
        is_on_part: impl Fn(&[Vertex; 3]) -> bool,
        mesh: &mut RenderMesh,
    ) {
        let (Blow { point, outward, along, .. }, Cell([corner, size], _)) = (self.blow, self.cell);
        let axes = [along, along.cross(outward), 1.6 * outward].map(|axis| axis / self.width);
        for corners in triangles.filter(|[a, b, c]| (a.normal + b.normal + c.normal).dot(outward) > 0.75) {
            let sides = || axes.into_iter().flat_map(|axis| [axis, -axis]);
            let beyond = |side: Vec3, vertex: &Vertex| side.dot(vertex.position - point) - 0.5;
            if sides().any(|side| corners.iter().all(|vertex| beyond(side, vertex) > 0.0))
                || !is_on_part(&corners)
            {
                continue;
            }
            let polygon =
                sides().fold(corners.to_vec(), |polygon, side| clipped(&polygon, |it| beyond(side, it)));
            let first = mesh.vertices.len() as u32;
            mesh.triangles
                .extend((first + 2..first + polygon.len() as u32).map(|last| [first, last - 1, last]));
            mesh.vertices.extend(polygon.into_iter().map(|vertex| {
                let [across, down, _] = axes.map(|axis| axis.dot(vertex.position - point) + 0.5);
                Vertex { uv: corner + size * Vec2::new(across, down), ..vertex }
            }));
        }
    }
}

/// The part of a convex polygon where `height` is below zero.
fn clipped(polygon: &[Vertex], height: impl Fn(&Vertex) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        kept.extend((start < 0.0).then_some(from));
        if (start < 0.0) != (end < 0.0) {
            let share = start / (start - end);
            let normal = from.normal.lerp(to.normal, share).normalize_or(from.normal);
            kept.push(Vertex { position: from.position.lerp(to.position, share), normal, uv: Vec2::ZERO });
        }
    }
    kept
}
