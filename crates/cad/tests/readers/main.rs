//! Tests of every reader, on files that are built here. They are one binary, to keep linking short.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod appearance;
mod damage;
mod fbx;
mod gltf;
mod gltf_builder;
mod mesh_formats;
mod packed;
mod ply;
mod slicers;
mod step;
mod tree;
mod units;

use glam::DVec3;
use pitcrew_base::{Warning, Warnings};
use pitcrew_cad::{Model, ReadOptions};
use pitcrew_geometry::{Aabb, Mesh};

/// Reads the first file, with the others beside it. An error is its message.
fn read_among(files: &[(&str, &[u8])]) -> Result<(Model, Vec<Warning>), String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let warnings = Warnings::default();
    match pitcrew_cad::read_model(
        folder.path().join(files[0].0),
        &ReadOptions::default(),
        &Default::default(),
        &warnings,
    ) {
        Ok(model) => Ok((model, warnings.to_vec())),
        Err(error) => {
            assert!(error.to_string().contains(files[0].0), "the message does not name the file: {error}");
            Err(error.to_string())
        }
    }
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    read_among(&[(name, bytes.as_ref())]).unwrap().0
}

fn warnings(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Warning> {
    read_among(&[(name, bytes.as_ref())]).unwrap().1
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let message = read_among(&[(name, bytes.as_ref())]).map(|(model, _)| ids(&model)).unwrap_err();
    assert!(message.contains(cause), "`{cause}` is not in: {message}");
}

fn block(min: [f64; 3], max: [f64; 3]) -> Mesh {
    Mesh::cuboid(Aabb { min: min.into(), max: max.into() })
}

/// One by two by three, from the origin.
fn brick() -> Mesh {
    block([0.0; 3], [1.0, 2.0, 3.0])
}

fn ids(model: &Model) -> Vec<String> {
    model.part_ids().map(str::to_owned).collect()
}

/// The part is a closed, welded, outward-facing box with these corners.
#[track_caller]
fn assert_block(model: &Model, part: usize, min: [f64; 3], max: [f64; 3]) {
    let mesh = model.mesh_of(part);
    let (min, max) = (DVec3::from(min), DVec3::from(max));
    let (bounds, slack) = (mesh.bounds(), 1e-4 * min.distance(max));
    assert!(bounds.min.abs_diff_eq(min, slack) && bounds.max.abs_diff_eq(max, slack), "{bounds:?}");
    assert_eq!((mesh.positions.len(), mesh.triangles.len()), (8, 12));
    assert!(
        (mesh.volume() / (max - min).element_product() - 1.0).abs() < 1e-3,
        "its volume is {}",
        mesh.volume()
    );
}

/// The ids that warnings list as left out.
fn left_out(warnings: &[Warning]) -> Vec<String> {
    let lists = warnings.iter().filter(|warning| warning.kind() == "left_out");
    lists
        .flat_map(|it| serde_json::from_value::<Vec<String>>(serde_json::json!(it)["parts"].take()).unwrap())
        .collect()
}

/// In cubic millimetres.
fn volume(model: &Model, part: usize) -> f64 {
    (1e9 * model.mesh_of(part).volume()).round()
}
