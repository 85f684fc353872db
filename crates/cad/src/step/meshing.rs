//! A mesh for every body that is shown, or else an error that names the one that has none.

use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::OnceLock;

use glam::{DAffine3, DVec3};
use pitcrew_base::{Cache, Colour, Progress, Warnings};
use pitcrew_geometry::{Aabb, Mesh, Topology, weld};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::converter::{self, Converter};
use super::exchange::Id;
use super::extract::Batch;
use super::frames::metres_per_unit;
use super::tessellated;
use super::walk::{File, Layout};
use crate::error::{Fault, Result, Within, bail, fault, quoted};
use crate::material::Face;
use crate::neighbours::Neighbours;
use crate::polygon::{open_loops, triangulate};
use crate::warning::ReadWarning;

/// Of STEP text. A batch takes a second or two, which is how often progress moves.
const BATCH_BYTES: usize = 1 << 20;
/// How far a chord may stray from its curve: a share of the model's diagonal, within bounds in metres.
const DEFLECTION: f64 = 2e-4;
const FINEST: f64 = 1e-5;
const COARSEST: f64 = 2e-4;

/// A hole in a solid that is wider than this share of the model is patched only if it is flat, and the only one. Two may
/// be the ends of a wall that was lost.
const WIDE_HOLE: f64 = 0.05;

/// The GLB that each batch became.
const CONVERSIONS: Cache = Cache("step-1");

const SOLIDS: [&str; 3] = ["MANIFOLD_SOLID_BREP", "BREP_WITH_VOIDS", "FACETED_BREP"];

/// A file's index, and an item in it.
pub(super) type Key = (usize, Id);
/// In metres, in the frame of the body's representation.
pub(super) type Meshed = (Mesh, Vec<Face>);

/// A batch, with the key and the name of each of its bodies.
#[derive(Default)]
struct Work {
    batch: Batch,
    bodies: Vec<(Key, String)>,
}

pub(super) fn mesh_bodies(
    layout: &Layout,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<FxHashMap<Key, Meshed>> {
    let (mut meshes, mut boxes) = (FxHashMap::default(), FxHashMap::default());
    let (mut works, mut bounds) = (Vec::<Work>::new(), Aabb::EMPTY);
    for part in &layout.parts {
        let File { exchange, styles, .. } = &layout.files[part.file];
        for body in part.bodies.iter().filter(|placed| !placed.is_hidden).map(|placed| &placed.body) {
            let key = (part.file, body.item);
            let name = || {
                format!("part {} (#{})", quoted(part.instance.name.as_deref().unwrap_or_default()), body.item)
            };
            if let Entry::Vacant(unknown) = boxes.entry(key) {
                unknown.insert(if tessellated::is_body(exchange, body.item) {
                    let (mesh, faces) = tessellated::mesh(exchange, styles, body.item).within(name)?;
                    if mesh.triangles.is_empty() {
                        bail!("{} has no triangles; the file is damaged", name());
                    }
                    let scale =
                        DAffine3::from_scale(DVec3::splat(metres_per_unit(exchange, body.representation)));
                    meshes.entry(key).or_insert((mesh.transformed(scale), faces)).0.bounds()
                } else {
                    let open = works.pop_if(|work| work.batch.bytes() < BATCH_BYTES).unwrap_or_default();
                    let work = works.push_mut(open);
                    work.bodies.push((key, name()));
                    work.batch.add(exchange, styles, body).within(name)?
                });
            }
            let model_from_body = part.model_from_part * body.product_from_body;
            let corners = boxes[&key].corners().map(|corner| model_from_body.transform_point3(corner));
            bounds = bounds.union(Aabb::of(corners.into_iter().filter(|corner| corner.is_finite())));
        }
    }

    let deflection = (DEFLECTION * bounds.diagonal()).clamp(FINEST, COARSEST);
    let deflection = if deflection.is_nan() { FINEST } else { deflection };
    progress.begin("converting STEP", works.iter().map(|work| work.batch.bytes() as u64).sum());
    let converter = OnceLock::new();
    let convert = |work: &Work| work.convert(&layout.files, deflection, &converter, progress);
    for converted in Vec::from_par_iter(works.par_iter().map(convert)) {
        meshes.extend(converted?);
    }
    progress.begin("reading", 0);

    let bodies = works.iter().flat_map(|work| &work.bodies);
    let solids =
        Vec::from_iter(bodies.filter(|((file, item), _)| layout.files[*file].exchange.is(*item, &SOLIDS)));
    let patches = Vec::from_par_iter(solids.par_iter().map(|(key, _)| patches(&meshes[key].0)));
    for ((key, part), patches) in solids.into_iter().zip(patches).filter(|(_, patches)| !patches.is_empty()) {
        let wide = Vec::from_iter(
            patches.iter().filter(|patch| patch.bounds().diagonal() > WIDE_HOLE * bounds.diagonal()),
        );
        if wide.len() > 1 || !wide.into_iter().all(is_flat) {
            bail!(
                "OpenCASCADE lost so much of {part} that its shape is not known; repair it or hide it, and export again"
            );
        }
        meshes.entry(*key).and_modify(|(mesh, faces)| {
            patches.iter().for_each(|patch| mesh.append(patch));
            faces.resize(mesh.triangles.len(), Face::default());
        });
        warnings.push(ReadWarning::LostFaces { part: part.clone() });
    }
    Ok(meshes)
}

impl Work {
    fn convert(
        &self,
        files: &[File],
        deflection: f64,
        converter: &OnceLock<Result<Converter>>,
        progress: &Progress,
    ) -> Result<Vec<(Key, Meshed)>> {
        progress.check().map_err(|cancelled| fault!("{cancelled}"))?;
        let step = self.batch.whole();
        let key = converter::fingerprint(&step, deflection);
        let meshes = match CONVERSIONS.get(key) {
            Some(glb) => self.bodies_in(&glb, files)?,
            None => {
                let find = || Converter::find().map_err(|advice| fault!("to read STEP, {advice}"));
                let converter = converter.get_or_init(find).as_ref().map_err(Fault::clone)?;
                let glb = converter.convert(&step, deflection, progress)?;
                let glb = glb.map_err(|cause| {
                    fault!("{converter} got no surface out of {}: {}", self.names(), quoted(&cause))
                })?;
                let meshes = self.bodies_in(&glb, files)?;
                CONVERSIONS.put(key, &glb);
                meshes
            }
        };
        progress.advance(self.batch.bytes() as u64);
        Ok(meshes)
    }

    fn names(&self) -> String {
        let others = if self.bodies.len() > 1 { ", or one of the parts after it" } else { "" };
        format!("{}{others}", self.bodies[0].1)
    }

    fn bodies_in(&self, glb: &[u8], files: &[File]) -> Result<Vec<(Key, Meshed)>> {
        let scene = crate::gltf::read(glb, &Neighbours::of(Path::new("")), &Warnings::default())?;
        let mut bodies = Vec::from_iter(self.bodies.iter().map(|&(key, _)| (key, Meshed::default())));
        for instance in &scene.instances {
            let number =
                instance.name.as_ref().and_then(|name| name.strip_prefix('b')?.parse::<usize>().ok());
            let Some(((file, _), (mesh, faces))) = number.and_then(|number| bodies.get_mut(number)) else {
                continue;
            };
            let (own, mut known) = (&scene.meshes[instance.mesh], FxHashMap::default());
            faces.extend(instance.appearance.faces(own).into_iter().map(|face| {
                let colour = face.material.and_then(|material| material.colour);
                let find = |colour: Colour| {
                    known.entry(colour.0).or_insert_with(|| files[*file].styles.with_colour(colour)).clone()
                };
                Face { material: colour.and_then(find), uvs: None }
            }));
            mesh.append(&own.transformed(instance.file_from_mesh));
        }
        match bodies.iter().position(|(_, (mesh, _))| mesh.triangles.is_empty()) {
            Some(lost) => bail!(
                "OpenCASCADE got no surface out of {}; repair it or hide it, and export again",
                self.bodies[lost].1
            ),
            None => Ok(bodies),
        }
    }
}

/// A mesh that spans each hole in a solid. There are none if its open edges are only the slivers that a mesher leaves.
fn patches(mesh: &Mesh) -> Vec<Mesh> {
    let mut mesh = weld(mesh);
    let twins = Topology::repair(&mut mesh).twins;
    let lengths = mesh.iter_triangles().flat_map(|[a, b, c]| [a.distance(b), b.distance(c), c.distance(a)]);
    let open: f64 = lengths.zip(twins).filter(|(_, twin)| twin.is_none()).map(|(length, _)| length).sum();
    if open <= 0.1 * mesh.bounds().diagonal() {
        return Vec::new();
    }
    let patch = |ring: Vec<u32>| Mesh {
        triangles: triangulate(&mesh.positions, &ring)
            .into_iter()
            .map(|it| it.map(|place| place as u32))
            .collect(),
        positions: ring.iter().map(|&vertex| mesh.positions[vertex as usize]).collect(),
    };
    open_loops(&mesh, |_| true).into_iter().map(patch).collect()
}

fn is_flat(patch: &Mesh) -> bool {
    let areas = || (0..patch.triangles.len()).map(|triangle| patch.area_vector(triangle));
    areas().sum::<DVec3>().length() > 0.99 * areas().map(DVec3::length).sum::<f64>()
}
