//! A mesh's sharp edges, which is where a machined part has its curvature.

use glam::Vec3;
use pitcrew_cad::display::Primitive;
use rustc_hash::FxHashMap;

use super::raster::corners;

/// The cosine of the least angle between the normals at a crease.
const SHARP: f32 = 0.87;

/// For each half-edge, by its ends: the normal along it, and its triangle's third corner.
pub(super) struct Creases(FxHashMap<[[u32; 3]; 2], [Vec3; 2]>);

#[derive(Clone, Copy)]
pub(super) struct Crease {
    pub ends: [Vec3; 2],
    /// The normal halfway between its two faces'.
    pub bisector: Vec3,
    pub is_convex: bool,
}

fn key(ends: [Vec3; 2]) -> [[u32; 3]; 2] {
    ends.map(|end| end.to_array().map(f32::to_bits))
}

/// Each with the normal along it, and the third corner.
fn half_edges(primitive: &Primitive, [a, b, c]: [u32; 3]) -> [([Vec3; 2], [Vec3; 2]); 3] {
    [[a, b, c], [b, c, a], [c, a, b]].map(|turned| {
        let ([from, to, apex], [one, other, _]) =
            (corners(primitive, turned), turned.map(|it| primitive.normals[it as usize]));
        ([from, to], [(one + other).as_vec3().normalize_or_zero(), apex])
    })
}

impl Creases {
    pub fn of<'a>(primitives: impl Iterator<Item = &'a Primitive>) -> Self {
        let all =
            primitives.flat_map(|it| it.triangles.iter().flat_map(move |&triangle| half_edges(it, triangle)));
        Self(all.map(|(ends, side)| (key(ends), side)).collect())
    }

    pub fn round(&self, primitive: &Primitive, triangle: [u32; 3]) -> impl Iterator<Item = Crease> {
        half_edges(primitive, triangle).into_iter().filter_map(|([from, to], [normal, apex])| {
            let &[beyond, _] =
                self.0.get(&key([to, from])).filter(|[beyond, _]| beyond.dot(normal) < SHARP)?;
            let bisector = (normal + beyond).normalize_or(normal);
            Some(Crease { ends: [from, to], bisector, is_convex: beyond.dot(apex - from) < 0.0 })
        })
    }
}
