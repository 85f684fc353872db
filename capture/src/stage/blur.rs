//! What a fast rotor looks like: rings, each as solid as the share of the time that metal is in it.
//!
//! They are the same all the way round, so they cannot strobe at any frame rate.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};
use image::{Rgba, RgbaImage};
use pitcrew_base::{Colour, Random};
use pitcrew_geometry::Axis;
use pitcrew_render::{AlphaMode, Instance, Material, RenderMesh, Texture, Vertex};

use super::model::Surface;

const SLICES: usize = 40;
const SPOKES: usize = 48;
const SIDES: u32 = 24;
/// Each ring reaches as far as some share of the spokes do, and has an opacity.
const RINGS: [(f32, f32); 4] = [(0.8, 1.0), (0.35, 0.62), (0.13, 0.4), (0.0, 0.27)];
/// How fast the streaks seem to turn, in radians a second. It is far too slow to alias.
const DRIFT: f32 = 11.0;

/// Arcs of lighter and darker metal. Across it is round the axis.
static STREAKS: LazyLock<Arc<Texture>> = LazyLock::new(|| {
    Arc::new(Texture(RgbaImage::from_fn(64, 64, |x, y| {
        let mut random = Random::new([u64::from(y / 2)]);
        let [phase, depth] = [random.unit() as f32, random.unit() as f32];
        let wave = libm::sinf(TAU * (x as f32 / 32.0 + 0.3 * phase));
        let shade = (255.0 * (0.88 - 0.1 * depth + 0.12 * wave)) as u8;
        Rgba([shade, shade, shade, shade])
    })))
});

pub struct Blur {
    /// The rings are about y.
    design_from_rings: Affine3A,
    rings: Vec<Surface>,
}

/// How far the metal reaches along one spoke, and its colour and metalness there.
type Reach = (f32, Vec4);

impl Blur {
    pub fn of(surfaces: &[&Surface], axis: Axis) -> Self {
        let rotation = Quat::from_rotation_arc(Vec3::Y, axis.direction.as_vec3());
        let design_from_rings = Affine3A::from_rotation_translation(rotation, axis.point.as_vec3());
        let rings_from_design = design_from_rings.inverse();
        let triangles: Vec<([Vec3; 3], Vec4)> = (surfaces.iter())
            .flat_map(|surface| surface.mesh.iter_triangles().map(|corners| (corners, &surface.material)))
            .map(|(corners, material)| {
                let corners = corners.map(|vertex| rings_from_design.transform_point3(vertex.position));
                (corners, material.colour.with_w(material.metallic))
            })
            .collect();
        let heights = || triangles.iter().flat_map(|(corners, _)| corners.map(|vertex| vertex.y));
        let (low, high) = (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
        let level = |slice: f32| low + (high - low) * slice / SLICES as f32;
        let slices: Vec<[Reach; SPOKES]> =
            (0..SLICES).map(|slice| reaches(&triangles, level(slice as f32 + 0.5))).collect();
        let widest = slices.iter().map(|spokes| spokes[0].0).fold(1e-6, f32::max);

        let mut inner = [0.0; SLICES];
        let ring = |(share, opacity): (f32, f32)| {
            let spoke = (share * SPOKES as f32) as usize;
            let spans: Vec<[f32; 2]> =
                inner.iter().zip(&slices).map(|(&inner, spokes)| [inner, spokes[spoke].0]).collect();
            let is_like =
                |a: &[f32; 2], b: &[f32; 2]| (Vec2::from(*a) - Vec2::from(*b)).length() < 0.02 * widest;
            let (mut mesh, mut slice, mut sum) = (RenderMesh::default(), 0, (Vec4::ZERO, 0.0));
            for run in spans.chunk_by(is_like) {
                let ([from, to], end) = (run[run.len() / 2], slice + run.len());
                if to > from + 0.02 * widest {
                    add_ring(&mut mesh, [from, to], [slice, end].map(|slice| level(slice as f32)), widest);
                    inner[slice..end].fill(to);
                    let weight = run.len() as f32 * to * to;
                    sum = (sum.0 + weight * slices[slice + run.len() / 2][spoke].1, sum.1 + weight);
                }
                slice = end;
            }
            let mean = sum.0 / sum.1.max(1e-12);
            let material = Material {
                colour: mean.with_w(opacity),
                alpha_mode: if opacity < 1.0 { AlphaMode::Glass } else { AlphaMode::Opaque },
                map: Some(STREAKS.clone()),
                ..Material::plain(Colour([0; 3]), 0.8 * mean.w, 0.5)
            };
            Surface::new(mesh, material)
        };
        Self { design_from_rings, rings: RINGS.map(ring).into() }
    }

    /// `clock` is in seconds, and runs backward for a rotor that does.
    pub fn solids(&self, world_from_design: Affine3A, clock: f32) -> impl Iterator<Item = Instance> {
        let world_from_rings =
            world_from_design * self.design_from_rings * Affine3A::from_rotation_y(DRIFT * clock);
        self.rings.iter().map(move |ring| ring.at(world_from_rings, true))
    }
}

/// Where a level plane cuts the metal, with the longest spoke first.
fn reaches(triangles: &[([Vec3; 3], Vec4)], level: f32) -> [Reach; SPOKES] {
    let mut spokes = [(0.0, Vec4::ZERO); SPOKES];
    for &([a, b, c], finish) in triangles {
        let crossings =
            [[a, b], [b, c], [c, a]].into_iter().filter(|[from, to]| (from.y < level) != (to.y < level));
        let mut ends = crossings.map(|[from, to]| from.lerp(to, (level - from.y) / (to.y - from.y)).xz());
        let (Some(from), Some(to)) = (ends.next(), ends.next()) else { continue };
        let steps =
            (from.distance(to) / from.lerp(to, 0.5).length() * SPOKES as f32).clamp(1.0, 200.0) as u32;
        for point in (0..=steps).map(|step| from.lerp(to, step as f32 / steps as f32)) {
            let turns = libm::atan2f(point.y, point.x) / TAU + 0.5;
            let spoke = &mut spokes[(turns * SPOKES as f32) as usize % SPOKES];
            *spoke = if point.length() > spoke.0 { (point.length(), finish) } else { *spoke };
        }
    }
    spokes.sort_by(|a, b| b.0.total_cmp(&a.0));
    spokes
}

/// Its two faces and its rim. The faces' normals lean outward, for the sheen of turned metal.
fn add_ring(mesh: &mut RenderMesh, [inner, outer]: [f32; 2], [low, high]: [f32; 2], widest: f32) {
    let faces = [
        ([[inner, low], [outer, low]], Vec2::new(0.3, -1.0)),
        ([[outer, low], [outer, high]], Vec2::X),
        ([[outer, high], [inner, high]], Vec2::new(0.3, 1.0)),
    ];
    for (edge, normal) in faces {
        let first = mesh.vertices.len() as u32;
        for turns in (0..=SIDES).map(|side| side as f32 / SIDES as f32) {
            let rotation = Quat::from_rotation_y(TAU * turns);
            mesh.vertices.extend(edge.map(|[radius, y]| Vertex {
                position: rotation * Vec3::new(radius, y, 0.0),
                normal: rotation * normal.normalize().extend(0.0),
                uv: Vec2::new(turns, (radius + 0.3 * y) / widest),
            }));
        }
        let quads = (0..SIDES).map(|side| first + 2 * side);
        mesh.triangles.extend(quads.flat_map(|at| [[at, at + 2, at + 3], [at, at + 3, at + 1]]));
    }
}
