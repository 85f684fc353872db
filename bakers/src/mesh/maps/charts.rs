//! Unwraps by box projection, which suits machined parts, and packs the charts into a square.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use guillotiere::{SimpleAtlasAllocator, size2};
use pitcrew_cad::display::Primitive;

use super::raster::corners;
use super::sheet::{Cell, SWATCH, Sheet};
use super::sky::Sky;

/// Round each chart, in pixels, so that filtering takes nothing from its neighbour.
const GUTTER: f32 = 2.0;
/// A chart gets no pixels of its own if it would be shorter than this many, or sees nowhere this share of the sky.
const SMALLEST: f32 = 5.0;
const HIDDEN: f32 = 0.15;
/// Openness is sampled at this share of the model's diagonal apart.
const SPACING: f32 = 0.02;

/// Triangles of one primitive that are joined, and face along one axis.
pub(super) struct Chart {
    pub mesh: usize,
    pub primitive: usize,
    pub triangles: Vec<[u32; 3]>,
    /// The ways that its picture runs across and down.
    pub axes: [Vec3; 2],
    /// Its box along those.
    bounds: [Vec2; 2],
    /// The mean and the most.
    openness: [f32; 2],
    pub cell: Option<Cell>,
}

pub(super) struct Atlas {
    pub charts: Vec<Chart>,
    /// In pixels a metre.
    pub density: f32,
    side: usize,
}

impl Chart {
    /// `size` is the model's diagonal.
    pub fn all_of(primitive: &Primitive, [mesh, index]: [usize; 2], sky: &Sky, size: f32) -> Vec<Self> {
        let face = |&triangle: &[u32; 3]| {
            let [a, b, c] = corners(primitive, triangle);
            let normal = (b - a).cross(c - a);
            let axis = normal.abs().max_position();
            2 * axis + usize::from(normal[axis] < 0.0)
        };
        let faces = Vec::from_iter(primitive.triangles.iter().map(face));
        let mut around = vec![Vec::new(); primitive.positions.len()];
        for (index, triangle) in primitive.triangles.iter().enumerate() {
            triangle.iter().for_each(|&vertex| around[vertex as usize].push(index));
        }
        let (mut is_free, mut charts) = (vec![true; faces.len()], Vec::new());
        for (seed, &face) in faces.iter().enumerate() {
            let (mut pending, mut triangles) = (vec![seed], Vec::new());
            while let Some(next) = pending.pop() {
                if std::mem::take(&mut is_free[next]) {
                    triangles.push(primitive.triangles[next]);
                    for vertex in primitive.triangles[next] {
                        pending.extend(around[vertex as usize].extract_if(.., |other| faces[*other] == face));
                    }
                }
            }
            if !triangles.is_empty() {
                let down = -Vec3::AXES[[1, 2, 1][face / 2]];
                let axes = [(Vec3::AXES[face / 2] * [1.0, -1.0][face % 2]).cross(down), down];
                let flat =
                    || triangles.iter().flat_map(|&it| corners(primitive, it)).map(|it| projected(axes, it));
                let bounds = [flat().fold(Vec2::MAX, Vec2::min), flat().fold(Vec2::MIN, Vec2::max)];
                let openness = openness(primitive, &triangles, sky, SPACING * size);
                charts.push(Self { mesh, primitive: index, triangles, axes, bounds, openness, cell: None });
            }
        }
        charts
    }

    /// Where a point is in its cell.
    pub fn pixel(&self, point: Vec3, density: f32) -> Vec2 {
        (projected(self.axes, point) - self.bounds[0]) * density + GUTTER
    }

    fn extent(&self) -> Vec2 {
        self.bounds[1] - self.bounds[0]
    }
}

fn projected(axes: [Vec3; 2], point: Vec3) -> Vec2 {
    axes.map(|axis| axis.dot(point)).into()
}

/// The mean and the most.
fn openness(primitive: &Primitive, triangles: &[[u32; 3]], sky: &Sky, spacing: f32) -> [f32; 2] {
    let (mut sum, mut whole, mut most) = (0.0, 1e-30, 0.0_f32);
    for [a, b, c] in triangles.iter().map(|&triangle| corners(primitive, triangle)) {
        let (normal, area) = (b - a).cross(c - a).normalize_and_length();
        let count = (area / (spacing * spacing)) as u32 + 1;
        for sample in (0..count).map(|it| it as f32) {
            let (out, across) = (((sample + 0.5) / count as f32).sqrt(), (0.5 + 0.618 * sample).fract());
            let open = sky.openness(a.lerp(b.lerp(c, across), out), normal);
            (sum, most) = (sum + open * area / count as f32, most.max(open));
        }
        whole += area;
    }
    [sum / whole, most]
}

impl Atlas {
    /// At about the highest density at which they fit.
    pub fn pack(mut charts: Vec<Chart>, side: usize) -> Self {
        let mut seen = Vec::from_iter((0..charts.len()).filter(|&it| charts[it].openness[1] > HIDDEN));
        seen.sort_by(|&a, &b| {
            charts[b].extent().element_product().total_cmp(&charts[a].extent().element_product())
        });
        let area: f32 = seen.iter().map(|&it| charts[it].extent().element_product()).sum();
        let mut density = 0.92 * side as f32 / area.max(1e-12).sqrt();
        let cells = loop {
            let mut free = SimpleAtlasAllocator::new(size2(side as i32, (side - SWATCH) as i32));
            let place = |&index: &usize| {
                let size = (charts[index].extent() * density + 2.0 * GUTTER).ceil().as_ivec2();
                let corner = free.allocate(size2(size.x, size.y))?.min;
                Some((
                    index,
                    Cell {
                        corner: [corner.x, corner.y].map(|it| it as usize),
                        size: size.to_array().map(|it| it as usize),
                    },
                ))
            };
            let wanted = seen.iter().filter(|&&it| charts[it].extent().max_element() * density >= SMALLEST);
            match wanted.map(place).collect::<Option<Vec<_>>>() {
                Some(cells) => break cells,
                None => density *= 0.94,
            }
        };
        cells.into_iter().for_each(|(index, cell)| charts[index].cell = Some(cell));
        Self { charts, density, side }
    }

    /// A primitive with its charts' UVs. One that has no cell takes the swatch that is as open as it is.
    pub fn unwrapped(&self, primitive: &Primitive, charts: &[Chart]) -> Primitive {
        let mut unwrapped = Primitive { material: primitive.material, ..Primitive::default() };
        for chart in charts {
            let mut known = BTreeMap::new();
            for triangle in &chart.triangles {
                let vertices = triangle.map(|vertex| {
                    *known.entry(vertex).or_insert_with(|| {
                        let position = primitive.positions[vertex as usize];
                        let pixel = chart.cell.map_or(Sheet::swatch(self.side, chart.openness[0]), |cell| {
                            chart.pixel(position.as_vec3(), self.density)
                                + Vec2::from(cell.corner.map(|it| it as f32))
                        });
                        unwrapped.positions.push(position);
                        unwrapped.normals.push(primitive.normals[vertex as usize]);
                        unwrapped.uvs.push(pixel.as_dvec2() / self.side as f64);
                        unwrapped.positions.len() as u32 - 1
                    })
                });
                unwrapped.triangles.push(vertices);
            }
        }
        unwrapped
    }
}
