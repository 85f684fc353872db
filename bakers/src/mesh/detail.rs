//! Simplifies a mesh to a measured error.

use meshopt::{SimplifyOptions, VertexDataAdapter};
use pitcrew_cad::display::GltfScene;
use pitcrew_convex_decomp::advanced::Solid;
use pitcrew_export::{Packing, write_glb};
use pitcrew_geometry::Mesh;
use rayon::prelude::*;

use super::thumbnail;
use crate::bake::Outputs;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Full,
    Middle,
    Far,
}

impl Detail {
    /// How far a surface may stray, as a share of its model's diagonal. The first is 0.1%, less room for
    /// quantising, and for what samples miss.
    pub fn error(self) -> f64 {
        match self {
            Self::Full => 0.000_85,
            Self::Middle => 0.004,
            Self::Far => 0.012,
        }
    }

    /// The side of a texture or a sticker, in pixels.
    pub fn pixels(self) -> usize {
        match self {
            Self::Full => 256,
            Self::Middle => 64,
            Self::Far => 32,
        }
    }

    /// The side of a CAD robot's baked maps, in pixels.
    pub fn atlas(self) -> usize {
        match self {
            Self::Full => 1024,
            Self::Middle => 512,
            Self::Far => 128,
        }
    }
}

/// Fewer triangles over the same vertices. The simplifier's own error is only an estimate, so each try is measured.
pub(super) fn simplified(mesh: &Mesh, error: f64) -> Vec<[u32; 3]> {
    let centre = mesh.bounds().centre();
    let coordinates = mesh.positions.iter().flat_map(|&point| (point - centre).as_vec3().to_array());
    let bytes: Vec<u8> = coordinates.flat_map(f32::to_ne_bytes).collect();
    let (Ok(vertices), Ok(original)) = (VertexDataAdapter::new(&bytes, 12, 0), Solid::new([mesh.clone()]))
    else {
        return mesh.triangles.clone();
    };
    let attempt = |share: f64| {
        let indices = meshopt::simplify(
            mesh.triangles.as_flattened(),
            &vertices,
            0,
            (share * error) as f32,
            SimplifyOptions::ErrorAbsolute,
            None,
        );
        let triangles = indices.as_chunks::<3>().0.to_vec();
        if triangles == mesh.triangles {
            return Some(triangles);
        }
        let simple = Solid::new([Mesh::compact(&mesh.positions, triangles.iter().copied())]).ok()?;
        (stays_near(&simple, &original, error) && stays_near(&original, &simple, error)).then_some(triangles)
    };
    [1.0, 0.8, 0.64, 0.5, 0.4, 0.3, 0.2, 0.1, 0.03]
        .into_iter()
        .find_map(attempt)
        .unwrap_or_else(|| mesh.triangles.clone())
}

fn stays_near(these: &Solid, those: &Solid, error: f64) -> bool {
    let on_triangles = these
        .mesh()
        .iter_triangles()
        .flat_map(|[a, b, c]| [a, a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0]);
    those.is_near_all(on_triangles, error)
        && those.is_near_all(these.surface_points(2000).into_iter().map(|(point, _)| point), error)
}

/// `STEM.glb`, coarser ones as `STEM.lod1.glb` and `STEM.lod2.glb`, and a picture as `STEM.png`.
pub(super) fn levels(stem: &str, packing: Packing, scene: impl Fn(Detail) -> GltfScene + Sync) -> Outputs {
    let files = |(detail, ending)| {
        let scene = scene(detail);
        let picture = (detail == Detail::Full).then(|| (format!("{stem}.png"), thumbnail::png(&scene)));
        [(format!("{stem}{ending}.glb"), write_glb(&scene, packing))].into_iter().chain(picture)
    };
    [(Detail::Full, ""), (Detail::Middle, ".lod1"), (Detail::Far, ".lod2")]
        .into_par_iter()
        .flat_map_iter(files)
        .collect()
}
