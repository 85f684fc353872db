//! An orthographic depth-buffer renderer, with flat shading and inked edges.

use glam::{DAffine3, DMat3, DVec2, DVec3, Vec3, Vec3Swizzles};
use pitcrew_base::Colour;
use pitcrew_geometry::{Aabb, Mesh};

use super::canvas::{Canvas, PAPER, rgb};

/// Samples along each side of a pixel.
const SAMPLES: usize = 2;
/// Faces whose normals' dot product is under this (about 26 degrees apart) meet in an inked edge.
const CREASE: f32 = 0.9;

#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// x runs right and y down, in pixels; z runs towards the viewer, at the same scale.
    pub picture_from_world: DAffine3,
    pub size: [usize; 2],
}

impl Projection {
    /// A rotation for looking from the direction `from`: x is right, y down and z towards the viewer.
    pub fn view_from_world(from: DVec3, up: DVec3) -> DMat3 {
        let right = up.cross(from).normalize();
        DMat3::from_cols(right, right.cross(from.normalize()), from.normalize()).transpose()
    }

    /// Centres `seen`, a box in the view's frame, in a picture of this size.
    pub fn new(view_from_world: DMat3, seen: Aabb, pixels_per_metre: f64, size: [usize; 2]) -> Self {
        let middle = DVec3::new(size[0] as f64, size[1] as f64, 0.0) / 2.0;
        let shift = middle - seen.centre() * pixels_per_metre;
        let picture_from_world = DAffine3::from_mat3_translation(view_from_world * pixels_per_metre, shift);
        Self { picture_from_world, size }
    }

    /// The scale at which `seen` fills a picture of this size, but for a margin in pixels.
    pub fn scale_to_fit(seen: Aabb, size: [usize; 2], margin: f64) -> f64 {
        let room = DVec2::new(size[0] as f64, size[1] as f64) - 2.0 * margin;
        (room / seen.size().xy()).min_element().min(1e30)
    }
}

#[derive(Clone, Copy)]
struct Sample {
    depth: f32,
    normal: Vec3,
    item: Option<u32>,
}

pub(super) struct Raster {
    camera: Projection,
    width: usize,
    samples: Vec<Sample>,
}

impl Raster {
    pub fn new(camera: Projection) -> Self {
        let [width, height] = camera.size.map(|pixels| pixels * SAMPLES);
        let empty = Sample { depth: f32::NEG_INFINITY, normal: Vec3::Z, item: None };
        Self { camera, width, samples: vec![empty; width * height] }
    }

    pub fn draw(&mut self, item: usize, mesh: &Mesh, world_from_mesh: DAffine3) {
        let samples_from_mesh = DAffine3::from_scale(DVec3::splat(SAMPLES as f64))
            * self.camera.picture_from_world
            * world_from_mesh;
        let points: Vec<DVec3> =
            mesh.positions.iter().map(|&point| samples_from_mesh.transform_point3(point)).collect();
        for triangle in &mesh.triangles {
            self.fill(item as u32, triangle.map(|vertex| points[vertex as usize]));
        }
    }

    /// Draws all that another raster with the same camera shows, as one item, where it is clearly in front.
    pub fn add(&mut self, item: usize, other: &Self) {
        for (sample, &other) in self.samples.iter_mut().zip(&other.samples) {
            if other.depth > sample.depth + 0.5 {
                *sample = Sample { item: Some(item as u32), ..other };
            }
        }
    }

    fn fill(&mut self, item: u32, vertices: [DVec3; 3]) {
        let [a, b, c] = vertices;
        let normal = (b - a).cross(c - a).normalize_or_zero();
        if normal.z.abs() < 1e-6 {
            return;
        }
        let sample_normal = (normal * normal.z.signum()).as_vec3();
        let bounds = Aabb::of(vertices);
        let height = self.samples.len() / self.width;
        for y in bounds.min.y.ceil() as usize..(bounds.max.y.ceil() as usize).min(height) {
            let row = y as f64;
            let crossing = |(p, q): (DVec3, DVec3)| {
                ((p.y <= row) != (q.y <= row)).then(|| p.x + (q.x - p.x) * (row - p.y) / (q.y - p.y))
            };
            let crossings = [(a, b), (b, c), (c, a)].into_iter().filter_map(crossing);
            let (left, right) =
                crossings.fold((f64::INFINITY, 0.0_f64), |(left, right), x| (left.min(x), right.max(x)));
            for x in left.ceil() as usize..(right.ceil() as usize).min(self.width) {
                let depth = (a.z - (normal.x * (x as f64 - a.x) + normal.y * (row - a.y)) / normal.z) as f32;
                let sample = &mut self.samples[y * self.width + x];
                // Where faces coincide the first one drawn stays, and they do not flicker.
                if depth > sample.depth + 0.02 {
                    *sample = Sample { depth, normal: sample_normal, item: Some(item) };
                }
            }
        }
    }

    /// The item that shows at a pixel.
    pub fn item_at(&self, x: usize, y: usize) -> Option<usize> {
        self.samples[(y * self.width + x) * SAMPLES].item.map(|item| item as usize)
    }

    /// Shades each item in its colour. The silhouette of `overlay`, which must have the same camera, is
    /// drawn in white wherever it crosses an item.
    pub fn paint(&self, colour_of: impl Fn(usize) -> Colour, overlay: Option<&Self>) -> Canvas {
        let light = Vec3::new(-0.35, -0.6, 0.72).normalize();
        let shade = |index: usize| {
            let Sample { normal, item, .. } = self.samples[index];
            let lit = item.map_or(PAPER, |item| {
                rgb(colour_of(item as usize)) * (0.52 + 0.56 * normal.dot(light).max(0.0))
            });
            let is_outline = |other: &Self| {
                other.next_to(index).any(|next| next.item.is_some() != other.samples[index].item.is_some())
            };
            if self.is_edge(index) {
                if item.is_some() { lit * 0.4 } else { Vec3::splat(0.2) }
            } else if item.is_some() && overlay.is_some_and(is_outline) {
                Vec3::ONE
            } else {
                lit.min(Vec3::ONE)
            }
        };
        Canvas::from_fn(self.camera.size, |x, y| {
            let first = (y * self.width + x) * SAMPLES;
            let block = (0..SAMPLES)
                .flat_map(|row| (0..SAMPLES).map(move |column| first + row * self.width + column));
            block.map(shade).sum::<Vec3>() / (SAMPLES * SAMPLES) as f32
        })
    }

    fn next_to(&self, index: usize) -> impl Iterator<Item = &Sample> {
        [index + 1, index + self.width, index.wrapping_sub(1), index.wrapping_sub(self.width)]
            .into_iter()
            .filter_map(|next| self.samples.get(next))
    }

    fn is_edge(&self, index: usize) -> bool {
        let here = self.samples[index];
        self.next_to(index).take(2).any(|next| {
            let steepest = 1.0 / here.normal.z.min(next.normal.z);
            next.item != here.item
                || (here.item.is_some()
                    && (next.normal.dot(here.normal) < CREASE
                        || (next.depth - here.depth).abs() > 1.5 * steepest))
        })
    }
}
