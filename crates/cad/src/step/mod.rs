//! STEP. Its assemblies, names, colours and tessellated bodies are read here, and OpenCASCADE meshes each exact body.
//! Given a whole file, it would leave out what it does not know, and say nothing.

mod cache;
mod converter;
mod exchange;
mod external;
mod extract;
mod frames;
mod meshing;
mod products;
mod styles;
mod tessellated;
mod walk;

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_base::{Progress, Warning, Warnings};
use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;

pub use converter::{Converter, stop_conversions};

use crate::appearance::Appearance;
use crate::axis::SignedAxis;
use crate::error::Result;
use crate::limits::{self, MAX_TRIANGLES};
use crate::material::Face;
use crate::neighbours::Neighbours;
use crate::raw_model::{Instance, RawModel, Standing, Up};
use crate::warning::{Omission, ReadWarning};
use meshing::{Key, Meshed};
use walk::{Layout, PlacedBody, PlacedPart};

pub(crate) fn read(
    bytes: &[u8],
    neighbours: &Neighbours,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<RawModel> {
    let layout = Layout::of(bytes, neighbours)?;
    let meshes = meshing::mesh_bodies(&layout, progress)?;
    let parts = Vec::from_iter(layout.files.iter().flat_map(walk::File::unplaced));
    warnings
        .extend((!parts.is_empty()).then_some(ReadWarning::LeftOut { reason: Omission::Unplaced, parts }));
    warnings.extend(
        (layout.wireframes > 0).then_some(Warning::SkippedLinesAndPoints { count: layout.wireframes }),
    );

    // Corrections give points as the CAD program shows them, so it goes back into the file's own unit.
    let unit = frames::stated_unit(layout.files[0].exchange.text());
    let file_from_metres = DAffine3::from_scale(DVec3::splat(unit.metres().recip()));
    let mut scene = RawModel::new(Some(unit), Up::Customary(SignedAxis::Z));
    let (nothing, mut known, mut triangles) = (scene.add_mesh(Mesh::default()), FxHashMap::default(), 0);
    for part in &layout.parts {
        let (hidden, shown): (Vec<_>, Vec<_>) = part.bodies.iter().partition(|body| body.is_hidden);
        let instance = Instance { mesh: nothing, ..part.instance.clone() };
        if shown.is_empty() {
            scene.instances.push(Instance { omission: Some(Omission::Hidden), ..instance });
            continue;
        }
        triangles +=
            shown.iter().map(|it| meshes[&(part.file, it.body.item)].0.triangles.len()).sum::<usize>();
        limits::check(triangles, MAX_TRIANGLES, "triangles")?;
        let identity =
            |it: &&PlacedBody| (it.body.item, it.body.through.clone(), it.material.as_ref().map(Arc::as_ptr));
        let (mesh, appearance) = known
            .entry((part.file, Vec::from_iter(shown.iter().map(identity))))
            .or_insert_with(|| {
                let (mesh, faces) = joined(part, &shown, &layout, &meshes);
                let appearance = Appearance::of(&mesh, faces);
                (scene.add_mesh(mesh), appearance)
            })
            .clone();
        let file_from_mesh = file_from_metres * part.model_from_part;
        scene.instances.push(Instance { mesh, appearance, file_from_mesh, ..instance.clone() });
        scene.instances.extend(hidden.into_iter().map(|body| Instance {
            better_name: body.name.clone(),
            standing: Standing::Uncounted,
            omission: Some(Omission::Hidden),
            ..instance.clone()
        }));
    }
    Ok(RawModel { tree: layout.tree, ..scene })
}

/// It opens every file that is named, and meshes nothing.
pub(crate) fn count_parts(bytes: &[u8], neighbours: &Neighbours) -> Result<usize> {
    Ok(Layout::of(bytes, neighbours)?.parts.len())
}

/// A part's bodies as one mesh. Where it has a body both exact and tessellated, the tessellated one is left out.
fn joined(
    part: &PlacedPart,
    bodies: &[&PlacedBody],
    layout: &Layout,
    meshes: &FxHashMap<Key, Meshed>,
) -> Meshed {
    let placed =
        |it: &&PlacedBody| meshes[&(part.file, it.body.item)].0.transformed(it.body.product_from_body);
    let placed = Vec::from_iter(bodies.iter().map(placed));
    let is_exact = |it: &PlacedBody| !tessellated::is_body(&layout.files[part.file].exchange, it.body.item);
    let exact = bodies.iter().zip(&placed).filter(|(body, _)| is_exact(body));
    let exact = Vec::from_iter(exact.map(|(_, mesh)| (mesh.bounds(), mesh.volume().abs())));
    let has_twin = |mesh: &Mesh| {
        let (bounds, volume) = (mesh.bounds(), mesh.volume().abs());
        exact.iter().any(|(other, other_volume)| {
            let apart = other.min.distance(bounds.min).max(other.max.distance(bounds.max));
            apart < 0.02 * other.diagonal() && (volume - other_volume).abs() < 0.1 * other_volume
        })
    };

    let (mut whole, mut faces) = Meshed::default();
    for (body, mesh) in bodies.iter().zip(&placed).filter(|(body, mesh)| is_exact(body) || !has_twin(mesh)) {
        whole.append(mesh);
        let coloured =
            |face: &Face| Face { material: face.material.clone().or(body.material.clone()), uvs: None };
        faces.extend(meshes[&(part.file, body.body.item)].1.iter().map(coloured));
    }
    (whole, faces)
}
