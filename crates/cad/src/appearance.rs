//! A part's materials and UVs. They stay on the triangles as the file wrote them, and are transferred on demand to
//! whatever welding, splitting and cutting have made of those.

use std::sync::{Arc, OnceLock};

use glam::{DAffine3, DMat3, DVec3, Vec2};
use pitcrew_base::Colour;
use pitcrew_geometry::{Aabb, Mesh};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use rustc_hash::FxHashMap;

use crate::material::{Face, PartMaterial};

/// A triangle lies on a face of the file if it is this near, as a share of the diagonal.
const NEAR: f64 = 1e-4;

#[derive(Clone, Debug, Default)]
pub struct Appearance {
    /// What covers most of it, and any face that the file does not have, such as a cut.
    pub(crate) main: Option<Arc<PartMaterial>>,
    /// `None` if all faces are alike.
    pub(crate) written: Option<Arc<Written>>,
    pub(crate) written_from_placed: DAffine3,
}

#[derive(Debug)]
pub(crate) struct Written {
    pub mesh: Mesh,
    pub faces: Vec<Face>,
    reach: f64,
    boxes: OnceLock<RTree<GeomWithData<Rectangle<[f64; 3]>, usize>>>,
}

impl Appearance {
    pub(crate) fn uniform(material: Option<Arc<PartMaterial>>) -> Self {
        Self { main: material, ..Self::default() }
    }

    /// There is a face for each triangle.
    pub(crate) fn of(mesh: &Mesh, faces: Vec<Face>) -> Self {
        let main = main_material(mesh, &faces);
        let address = |material: &Option<Arc<PartMaterial>>| material.as_ref().map(Arc::as_ptr);
        if faces.iter().all(|face| face.uvs.is_none() && address(&face.material) == address(&main)) {
            return Self::uniform(main);
        }
        let written = Written::new(mesh.clone(), faces);
        Self { main, written: Some(Arc::new(written)), written_from_placed: DAffine3::IDENTITY }
    }

    /// The one that covers most of it.
    pub(crate) fn colour(&self) -> Option<Colour> {
        self.main.as_ref()?.colour
    }

    pub(crate) fn transformed(&self, new_from_old: DAffine3) -> Self {
        Self { written_from_placed: self.written_from_placed * new_from_old.inverse(), ..self.clone() }
    }

    /// For one piece of the mesh.
    pub(crate) fn narrowed_to(&self, piece: &Mesh) -> Self {
        let differs = |face: &Face| face.material.as_ref().and_then(|it| it.colour) != self.colour();
        match self.written.as_ref().is_some_and(|written| written.faces.iter().any(differs)) {
            true => Self { main: main_material(piece, &self.faces(piece)), ..self.clone() },
            false => self.clone(),
        }
    }

    /// One for each triangle of a mesh that lies on the surface.
    pub(crate) fn faces(&self, placed: &Mesh) -> Vec<Face> {
        let face = |vertices: [DVec3; 3]| {
            let vertices = vertices.map(|vertex| self.written_from_placed.transform_point3(vertex));
            let found = self.written.as_ref().and_then(|written| written.under(vertices));
            found.unwrap_or_else(|| Face { material: self.main.clone(), uvs: None })
        };
        placed.iter_triangles().map(face).collect()
    }
}

impl Written {
    pub fn new(mesh: Mesh, faces: Vec<Face>) -> Self {
        Self { reach: NEAR * mesh.bounds().diagonal(), mesh, faces, boxes: OnceLock::new() }
    }

    fn under(&self, vertices: [DVec3; 3]) -> Option<Face> {
        let centre = Some(vertices.iter().sum::<DVec3>() / 3.0).filter(|centre| centre.is_finite())?;
        let distances = self.boxes().locate_all_at_point(centre.to_array()).filter_map(|found| {
            let triangle = self.mesh.triangle(found.data);
            let weights = barycentric(triangle, centre)?.max(DVec3::ZERO);
            let on_it =
                DMat3::from_cols(triangle[0], triangle[1], triangle[2]) * weights / weights.element_sum();
            Some((on_it.distance(centre), found.data))
        });
        let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (_, index) = nearest.filter(|&(distance, _)| distance <= self.reach)?;
        let Face { material, uvs } = self.faces[index].clone();
        let uv_at = |[a, b, c]: [Vec2; 3], vertex| {
            let weights = barycentric(self.mesh.triangle(index), vertex).unwrap_or(DVec3::X).as_vec3();
            a * weights.x + b * weights.y + c * weights.z
        };
        Some(Face { material, uvs: uvs.map(|uvs| vertices.map(|vertex| uv_at(uvs, vertex))) })
    }

    fn boxes(&self) -> &RTree<GeomWithData<Rectangle<[f64; 3]>, usize>> {
        let boxed = |(index, vertices): (usize, [DVec3; 3])| {
            let Aabb { min, max } = Aabb::of(vertices).grown(self.reach);
            let is_finite = (min + max).is_finite();
            is_finite.then(|| GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), index))
        };
        self.boxes.get_or_init(|| {
            RTree::bulk_load(self.mesh.iter_triangles().enumerate().filter_map(boxed).collect())
        })
    }
}

/// Of the point's projection on the triangle's plane. `None` if the triangle has no area.
fn barycentric([a, b, c]: [DVec3; 3], point: DVec3) -> Option<DVec3> {
    let normal = (b - a).cross(c - a);
    let weights = [(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).cross(point - from).dot(normal));
    Some(DVec3::from(weights) / normal.length_squared()).filter(|weights| weights.is_finite())
}

/// Each material, in the order of its first triangle, with the share of the area that it covers.
pub(crate) fn coverage(mesh: &Mesh, faces: &[Face]) -> Vec<(Arc<PartMaterial>, f64)> {
    let (mut areas, mut places, mut total) = (Vec::new(), FxHashMap::default(), 0.0);
    for (triangle, face) in faces.iter().enumerate() {
        let area = mesh.area_vector(triangle).length();
        total += area;
        let Some(material) = &face.material else { continue };
        let place = *places.entry(Arc::as_ptr(material)).or_insert_with(|| {
            areas.push((material.clone(), 0.0));
            areas.len() - 1
        });
        areas[place].1 += area;
    }
    areas.into_iter().map(|(material, area)| (material, area / total)).collect()
}

/// One of the colour that covers most, or if none has a colour, any.
fn main_material(mesh: &Mesh, faces: &[Face]) -> Option<Arc<PartMaterial>> {
    let (covered, mut by_colour) = (coverage(mesh, faces), FxHashMap::<_, f64>::default());
    let key = |material: &PartMaterial| material.colour.map(|colour| colour.0);
    for (material, share) in covered.iter().filter(|(material, _)| material.colour.is_some()) {
        *by_colour.entry(key(material)).or_default() += share;
    }
    let share = |material: &PartMaterial| by_colour.get(&key(material)).copied().unwrap_or(-1.0);
    covered.into_iter().map(|(material, _)| material).max_by(|a, b| share(a).total_cmp(&share(b)))
}
