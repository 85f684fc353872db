//! Unwraps a model, and bakes its occlusion and curvature into maps: edges catch light and wear, and corners gather dirt.
//!
//! All its materials share one set of maps, which only multiply their factors. So each keeps its name and colour, and can be
//! repainted in an engine.

mod charts;
mod creases;
mod raster;
mod sheet;
mod sky;
mod texels;
mod weather;

use pitcrew_cad::display::{GltfScene, Material, Primitive};
use rayon::prelude::*;

use charts::{Atlas, Chart};
use creases::Creases;
use raster::triangles;
use sheet::Sheet;
use sky::Sky;
use weather::{Tiles, Weather};

/// What a model tells the baker.
pub(super) struct Request<'a> {
    /// Of the maps, in pixels.
    pub side: usize,
    /// The model's diagonal.
    pub size: f64,
    /// Whether a material's roughness is its file's own, and is to stay as it is.
    pub is_stated: &'a dyn Fn(&Material) -> bool,
    /// A material whose tiled maps are to be baked in, by its name, and the bare metal under its paint.
    pub tiled: Option<(&'a str, Material)>,
}

/// Each mesh is shaded only by itself, since it may move. A material that is see-through, or has maps of its own, is left.
pub(super) fn bake(scene: &mut GltfScene, Request { side, size, is_stated, tiled }: Request) {
    let weather = |material: &Material| {
        let tiles = tiled
            .as_ref()
            .filter(|(name, _)| *name == material.name)
            .and_then(|(_, bare)| Tiles::of(material, bare));
        let is_plain = material.maps.iter().all(Option::is_none);
        (material.opacity.is_none() && (is_plain || tiles.is_some()))
            .then(|| Weather::of(material, tiles, size as f32))
    };
    let weathers = Vec::from_iter(scene.materials.iter().map(weather));
    let texel = size as f32 / side as f32;
    let survey = |primitives: &Vec<Primitive>| {
        let opaque = || primitives.iter().filter(|it| scene.materials[it.material].opacity.is_none());
        (Sky::over(&Vec::from_iter(opaque().flat_map(triangles)), 4.0 * texel), Creases::of(opaque()))
    };
    let surveys: Vec<(Sky, Creases)> = scene.meshes.par_iter().map(survey).collect();
    let places = scene.meshes.iter().enumerate().flat_map(|(mesh, primitives)| {
        let weathered = primitives.iter().enumerate().filter(|(_, it)| weathers[it.material].is_some());
        weathered.map(move |(primitive, _)| [mesh, primitive])
    });
    let places = Vec::from_iter(places);
    let charts_of = |&[mesh, primitive]: &[usize; 2]| {
        Chart::all_of(&scene.meshes[mesh][primitive], [mesh, primitive], &surveys[mesh].0, size as f32)
    };
    let atlas = Atlas::pack(places.par_iter().flat_map_iter(charts_of).collect(), side);

    let paint = |chart: &Chart| {
        let (primitive, (sky, creases)) = (&scene.meshes[chart.mesh][chart.primitive], &surveys[chart.mesh]);
        let (cell, weather) = (chart.cell?, weathers[primitive.material].as_ref()?);
        let texels = texels::of(chart, primitive, creases, atlas.density, weather.reach());
        let painted =
            texels.iter().map(|it| it.as_ref().map(|it| weather.paint(it, sky, atlas.density).pixel()));
        Some((cell, Vec::from_iter(painted)))
    };
    let mut sheet = Sheet::new(side);
    let painted: Vec<_> = atlas.charts.par_iter().filter_map(paint).collect();
    painted.into_iter().for_each(|(cell, texels)| sheet.paste(cell, texels));
    let [colour, finish, normal] = sheet.files();

    for charts in atlas.charts.chunk_by(|a, b| (a.mesh, a.primitive) == (b.mesh, b.primitive)) {
        let primitive = &mut scene.meshes[charts[0].mesh][charts[0].primitive];
        *primitive = atlas.unwrapped(primitive, charts);
    }
    for (material, _) in scene.materials.iter_mut().zip(&weathers).filter(|(_, it)| it.is_some()) {
        let own_finish = (!is_stated(material)).then(|| finish.clone());
        (material.maps, material.occlusion) =
            ([Some(colour.clone()), own_finish, Some(normal.clone())], Some(finish.clone()));
    }
}
