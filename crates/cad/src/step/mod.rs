//! STEP. Its assemblies, names, colours and tessellated bodies are read here, and OpenCASCADE meshes each exact body.
//! Given a whole file, it would leave out what it does not know, and say nothing.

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
use pitcrew_geometry::{Aabb, Mesh};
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
use exchange::Exchange;
use meshing::{Key, Meshed};
use walk::{Layout, PlacedBody, PlacedPart};

pub(crate) fn read(
    bytes: &[u8],
    neighbours: &Neighbours,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<RawModel> {
    let mut layout = Layout::of(bytes, neighbours)?;
    let meshes = meshing::mesh_bodies(&layout, progress, warnings)?;
    for parts in layout.parts.chunk_by_mut(|a, b| a.copy == b.copy) {
        drop_twins(parts, &layout.files[parts[0].file].exchange, &meshes);
    }
    layout.parts.retain(|part| !part.bodies.is_empty());
    warnings.extend((!layout.empty.is_empty()).then(|| Warning::EmptyParts { parts: layout.empty.clone() }));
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
                let (mesh, faces) = joined(part, &shown, &meshes);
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

/// Of the parts of one copy of a product, takes out each tessellated body that is only a mesh of an exact one.
fn drop_twins(parts: &mut [PlacedPart], exchange: &Exchange, meshes: &FxHashMap<Key, Meshed>) {
    let file = parts[0].file;
    let is_mesh = |placed: &PlacedBody| tessellated::is_body(exchange, placed.body.item);
    let bodies = parts.iter().flat_map(|part| &part.bodies);
    if !bodies.clone().any(is_mesh) {
        return;
    }
    let measure = |placed: &PlacedBody| {
        let mesh = meshes.get(&(file, placed.body.item))?.0.transformed(placed.body.product_from_body);
        Some((mesh.bounds(), mesh.volume().abs()))
    };
    let exact = Vec::from_iter(bodies.filter(|placed| !is_mesh(placed)).filter_map(measure));
    let has_twin = |(bounds, volume): (Aabb, f64)| {
        exact.iter().any(|(other, other_volume)| {
            let apart = other.min.distance(bounds.min).max(other.max.distance(bounds.max));
            apart < 0.02 * other.diagonal() && (volume - other_volume).abs() <= 0.1 * other_volume
        })
    };
    for part in parts.iter_mut().filter(|_| !exact.is_empty()) {
        part.bodies.retain(|placed| !is_mesh(placed) || !measure(placed).is_some_and(has_twin));
    }
}

/// A part's bodies as one mesh.
fn joined(part: &PlacedPart, bodies: &[&PlacedBody], meshes: &FxHashMap<Key, Meshed>) -> Meshed {
    let (mut whole, mut faces) = Meshed::default();
    for PlacedBody { body, material, .. } in bodies {
        let (mesh, own_faces) = &meshes[&(part.file, body.item)];
        whole.append(&mesh.transformed(body.product_from_body));
        let coloured = |face: &Face| Face { material: face.material.clone().or(material.clone()), uvs: None };
        faces.extend(own_faces.iter().map(coloured));
    }
    (whole, faces)
}
