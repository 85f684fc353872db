//! What a run of hits has done to how a robot looks. Its colliders know nothing of it.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use pitcrew_arena::Hit;
use pitcrew_render::{AlphaMode, RenderMesh, Vertex};

use super::dent::{Blow, Dents};
use super::figure::{Figure, Place, within};
use super::model::Surface;
use super::scar::{Scar, Scars};

/// Past this many, a new scar takes the place of the oldest.
const MOST_SCARS: usize = 24;
/// A blow that takes this share of a robot's hit points does the worst to its looks.
const SEVERE: f64 = 0.07;

pub struct Wear {
    /// How many it shows.
    hits: usize,
    /// `None` if they are turned off.
    dents: Option<Dents>,
    /// Each with its piece and its part.
    scars: VecDeque<(usize, usize, Scar)>,
    /// By piece: its surfaces refined but not yet bent, and then as they are drawn.
    refined: BTreeMap<usize, Vec<Surface>>,
    dented: BTreeMap<usize, Vec<Surface>>,
    scarred: BTreeMap<usize, Surface>,
}

impl Wear {
    pub fn new(figure: &Figure, has_dents: bool) -> Self {
        let (scars, refined, dented, scarred) = Default::default();
        Self { hits: 0, dents: has_dents.then(|| Dents::new(figure.size())), scars, refined, dented, scarred }
    }

    pub(crate) fn dented(&self, piece: usize) -> Option<&Vec<Surface>> {
        self.dented.get(&piece)
    }

    pub(crate) fn scarred(&self, piece: usize) -> Option<&Surface> {
        self.scarred.get(&piece)
    }

    /// Makes it show these hits. Each call must give more or fewer of one and the same list.
    pub fn show(&mut self, hits: &[Hit], figure: &Figure, scars: &Scars) {
        if hits.len() < self.hits {
            *self = Self::new(figure, self.dents.is_some());
        }
        if hits.len() > self.hits {
            hits[self.hits..].iter().for_each(|hit| self.strike(hit, figure, scars));
            self.redraw(figure, scars);
        }
    }

    fn strike(&mut self, hit: &Hit, figure: &Figure, scars: &Scars) {
        self.hits += 1;
        let link = figure.design().parts[hit.part].link;
        let holds_part = |piece: &super::figure::FigurePiece| {
            piece.part.map_or(piece.link == link, |part| part == hit.part)
        };
        let Some(piece) = figure.pieces.iter().position(holds_part) else { return };
        let is_on_part = part_test(figure, piece, hit.part);
        let Some(blow) =
            blow(hit, opaque_triangles(&figure.pieces[piece].levels[0]).filter(is_on_part), figure)
        else {
            return;
        };

        self.scars.extend(scars.for_blow(blow, figure.size(), self.hits).map(|scar| (piece, hit.part, scar)));
        self.scars.drain(..self.scars.len().saturating_sub(MOST_SCARS));
        let dents = self.dents.as_mut().filter(|_| figure.pieces[piece].place == Place::Shell);
        if let Some(dent) = dents.and_then(|dents| dents.strike(blow)) {
            for (index, piece) in
                figure.pieces.iter().enumerate().filter(|(_, piece)| piece.place == Place::Shell)
            {
                let surfaces = self.refined.entry(index).or_insert_with(|| piece.levels[0].clone());
                for surface in surfaces.iter_mut() {
                    dent.refine(std::sync::Arc::make_mut(&mut surface.mesh));
                }
            }
        }
    }

    fn redraw(&mut self, figure: &Figure, scars: &Scars) {
        let pressed = |piece: usize, mesh: RenderMesh| match &self.dents {
            Some(dents) if self.refined.contains_key(&piece) => dents.pressed(mesh),
            _ => mesh,
        };
        let dented = |(&piece, surfaces): (&usize, &Vec<Surface>)| {
            let press = |surface: &Surface| {
                Surface::new(pressed(piece, (*surface.mesh).clone()), surface.material.clone())
            };
            (piece, surfaces.iter().map(press).collect())
        };
        self.dented = self.refined.iter().map(dented).collect();

        let mut meshes: BTreeMap<usize, RenderMesh> = BTreeMap::new();
        for &(piece, part, scar) in &self.scars {
            let surfaces = self.refined.get(&piece).unwrap_or(&figure.pieces[piece].levels[0]);
            scar.lay(
                opaque_triangles(surfaces),
                part_test(figure, piece, part),
                meshes.entry(piece).or_default(),
            );
        }
        let scarred = |(piece, mesh)| (piece, Surface::new(pressed(piece, mesh), scars.material.clone()));
        self.scarred = meshes.into_iter().map(scarred).collect();
    }
}

/// The triangles, less those of stickers.
fn opaque_triangles(surfaces: &[Surface]) -> impl Iterator<Item = [Vertex; 3]> {
    let opaque = surfaces.iter().filter(|surface| surface.material.alpha_mode == AlphaMode::Opaque);
    opaque.flat_map(|surface| surface.mesh.iter_triangles())
}

/// Whether one of a piece's triangles is of a part.
fn part_test(figure: &Figure, piece: usize, part: usize) -> impl Fn(&[Vertex; 3]) -> bool {
    let design = figure.design();
    let is_in =
        figure.pieces[piece].part.is_none().then(|| within(design.parts[part].vertices.clone(), design));
    move |corners| is_in.as_ref().is_none_or(|is_in| corners.iter().all(|vertex| is_in(vertex.position)))
}

/// A hit is on a collider. This moves it to the nearest of some triangles, and of those to one that faced it.
fn blow(hit: &Hit, triangles: impl Iterator<Item = [Vertex; 3]>, figure: &Figure) -> Option<Blow> {
    let (place, direction) = (hit.place.as_vec3(), hit.direction.as_vec3());
    let spots = triangles.map(|corners| {
        let [a, b, c] = corners.map(|vertex| vertex.position);
        let (point, outward) = (nearest_on([a, b, c], place), (b - a).cross(c - a).normalize_or(-direction));
        (point.distance(place) + 0.01 * figure.size() * outward.dot(direction), point, outward)
    });
    let (_, point, outward) = spots.min_by(|a, b| a.0.total_cmp(&b.0))?;
    // A square blow has no way of its own, so its place picks one.
    let whim = (place * 977.0).map(f32::fract) - 0.5;
    let along = (direction + 0.3 * whim)
        .reject_from_normalized(outward)
        .normalize_or(outward.any_orthonormal_vector());
    let severity = (hit.damage / figure.design().hit_points / SEVERE).sqrt().clamp(0.2, 1.0) as f32;
    Some(Blow { point, outward, along, severity, sharpness: hit.sharpness as f32 })
}

pub fn nearest_on(corners: [Vec3; 3], point: Vec3) -> Vec3 {
    pitcrew_geometry::closest_point(corners.map(Into::into), point.into()).as_vec3()
}
