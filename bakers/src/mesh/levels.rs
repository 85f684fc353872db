//! A model at each level of detail.

use pitcrew_cad::display::Scene;
use pitcrew_export::{Packing, write_glb};
use rayon::prelude::*;

use super::detail::Detail;
use super::thumbnail;
use crate::bake::Outputs;

/// `STEM.glb`, coarser ones as `STEM.lod1.glb` and `STEM.lod2.glb`, and a picture as `STEM.png`.
pub(super) fn levels(stem: &str, packing: Packing, scene: impl Fn(Detail) -> Scene + Sync) -> Outputs {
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
