//! Times parry's V-HACD at its defaults, beside Pitcrew at the error that parry reaches.
//!
//! `MODELS=DIR cargo bench --bench parry` reads a folder of models. Without it, the sample robots are used.

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use glam::{DAffine3, DVec3};
use pitcrew_base::{Progress, Warnings};
use pitcrew_convex_decomp::advanced::{Constraints, Solid, Union, fit_solid};
use pitcrew_convex_decomp::{FittedShape, Hull};
use pitcrew_geometry::Mesh;
use rapier3d::math::Vector;
use rapier3d::parry::transformation::vhacd::{VHACD, VHACDParameters};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Every model is scaled to this, in metres.
const DIAGONAL: f64 = 0.2;
/// An error under this counts as this.
const LEAST_ERROR: f64 = 0.001 * DIAGONAL;

fn main() -> Result<()> {
    let folder = std::env::var_os("MODELS").map_or("assets/cad".into(), PathBuf::from);
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| pitcrew_cad::is_model(path));
    paths.sort();

    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = criterion.measurement_time(Duration::from_secs(2)).configure_from_args();
    let mut group = criterion.benchmark_group("decompose");
    group.sampling_mode(SamplingMode::Flat);
    for path in paths {
        let model =
            pitcrew_cad::read_model(&path, &Default::default(), &Default::default(), &Warnings::default())?;
        let bounds = model.bounds();
        let scaled = DAffine3::from_scale(DVec3::splat(DIAGONAL / bounds.diagonal()))
            * DAffine3::from_translation(-bounds.centre());
        let parts =
            Vec::from_iter(model.parts().iter().map(|part| model.placed_mesh(part).transformed(scaled)));
        let solid = Solid::new(parts.clone())?;

        let (name, theirs) = (model.name(), parry(solid.mesh()));
        let error = error_of(&theirs, &solid)?;
        let counts = [theirs.len(), pitcrew(&parts, error)?.len()];
        println!("{name}: hulls at {:.2}%, parry's and ours: {counts:?}", 100.0 * error / DIAGONAL);
        group.bench_function(BenchmarkId::new("parry", name), |bench| bench.iter(|| parry(solid.mesh())));
        group
            .bench_function(BenchmarkId::new("pitcrew", name), |bench| bench.iter(|| pitcrew(&parts, error)));
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}

/// Each hull's vertices, as `ColliderBuilder::convex_decomposition` finds them.
fn parry(mesh: &Mesh) -> Vec<Vec<Vector>> {
    let points = Vec::from_iter(mesh.positions.iter().map(|point| Vector::from(point.as_vec3().to_array())));
    let parts = VHACD::decompose(&VHACDParameters::default(), &points, &mesh.triangles, true);
    let hulls = parts.compute_exact_convex_hulls(&points, &mesh.triangles).into_iter();
    hulls.map(|(corners, _)| corners).collect()
}

fn pitcrew(parts: &[Mesh], tolerance: f64) -> Result<Vec<FittedShape>> {
    let solid = Solid::new(parts.to_vec())?;
    let options =
        Constraints { max_vertices: 64, fill_sealed: true, ..Constraints::new(solid.bounds(), tolerance) };
    Ok(fit_solid(&solid, &options, &Progress::default())?)
}

/// The furthest that the hulls reach into empty space, or that the solid lies outside them.
fn error_of(hulls: &[Vec<Vector>], solid: &Solid) -> Result<f64> {
    let hull = |corners: &Vec<Vector>| {
        Hull::of(&Vec::from_iter(corners.iter().map(|corner| DVec3::from(corner.to_array().map(f64::from)))))
            .ok()
    };
    let hulls: Vec<Hull> = hulls.iter().filter_map(hull).collect();
    let union = Union::new(hulls.iter().collect(), LEAST_ERROR)?;
    let excesses = (0..hulls.len()).map(|index| union.excess(index, solid));
    Ok(excesses.chain([union.miss(solid.mesh())]).map(|worst| worst.distance).fold(LEAST_ERROR, f64::max))
}
