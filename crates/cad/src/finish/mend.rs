//! Makes parts of whatever meshes a file holds: welded, facing outward, and one for each solid.

use glam::DVec3;
use pitcrew_base::{Warning, Warnings};
use pitcrew_geometry::{Mesh, Topology, weld};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::appearance::Appearance;
use crate::names::unique_ids;
use crate::raw_model::{Instance, LARGEST_COORDINATE, RawModel, Standing};
use crate::solids::split_into_solids;

/// `stem` is what a part with no name is called.
pub(super) fn mend(raw: &mut RawModel, stem: &str, warnings: &Warnings) {
    weld_all(raw, warnings);
    drop_empty(raw, stem, warnings);
    let is_one_part =
        raw.instances.iter().filter(|instance| instance.standing == Standing::Part).count() == 1;
    if is_one_part || raw.kept().count() == 1 {
        split(raw);
        // With nothing else to number, the solids are the parts.
        for piece in raw.instances.iter_mut().filter(|it| is_one_part && it.standing == Standing::Piece) {
            piece.standing = Standing::Part;
        }
    } else {
        join_faces(raw, warnings);
    }
}

fn weld_all(raw: &mut RawModel, warnings: &Warnings) {
    let dropped = raw.meshes.par_iter_mut().map(|mesh| {
        let before = mesh.triangles.len();
        *mesh = weld(mesh);
        before - mesh.triangles.len()
    });
    if let count @ 1.. = dropped.sum() {
        warnings.push(Warning::DroppedTriangles { count });
    }
}

/// Exporters hide a part by scaling it to nothing.
fn drop_empty(raw: &mut RawModel, stem: &str, warnings: &Warnings) {
    let is_empty = |instance: &mut Instance| {
        let sides = |[a, b, c]: [DVec3; 3]| {
            [b - a, c - a].map(|side| instance.file_from_mesh.transform_vector3(side))
        };
        let mut sides = raw.meshes[instance.mesh].iter_triangles().map(sides);
        instance.omission.is_none() && sides.all(|[u, v]| u.cross(v) == DVec3::ZERO)
    };
    let empty = Vec::from_iter(raw.instances.extract_if(.., is_empty));
    if !empty.is_empty() && !raw.instances.is_empty() {
        // They are numbered after their namesakes that stay, so that no id is also one of those.
        let names = raw.instances.iter().chain(&empty).map(|it| it.best_name().unwrap_or(stem));
        let parts = unique_ids(names, &FxHashSet::default()).split_off(raw.instances.len());
        warnings.push(Warning::EmptyParts { parts });
    }
}

/// Each that is kept becomes its solids.
fn split(raw: &mut RawModel) {
    for whole in std::mem::take(&mut raw.instances) {
        if whole.omission.is_some() {
            raw.instances.push(whole);
            continue;
        }
        let solids = split_into_solids(raw.meshes[whole.mesh].clone());
        let is_split = solids.len() > 1;
        for (index, solid) in solids.into_iter().enumerate() {
            let appearance =
                if is_split { whole.appearance.narrowed_to(&solid) } else { whole.appearance.clone() };
            let (mesh, standing) =
                (raw.add_mesh(solid), if index == 0 { whole.standing } else { Standing::Piece });
            raw.instances.push(Instance { appearance, mesh, standing, ..whole.clone() });
        }
    }
}

/// Mends which way each part faces. Some programs write a part for each face. Those close up only together, and are
/// not parts.
fn join_faces(raw: &mut RawModel, warnings: &Warnings) {
    let open_edges =
        |mesh: &mut Mesh| Topology::repair(mesh).twins.iter().filter(|twin| twin.is_none()).count();
    // A face alone has no inside, so mending it may turn it over. They are joined as they were written.
    let as_written = raw.meshes.clone();
    let open: Vec<usize> = raw.meshes.par_iter_mut().map(open_edges).collect();
    let is_face = |instance: &Instance| instance.omission.is_none() && open[instance.mesh] > 0;
    let faces: Vec<&Instance> = raw.instances.iter().filter(|instance| is_face(instance)).collect();
    if 2 * faces.len() <= raw.kept().count() {
        return;
    }
    let mut whole = Mesh::default();
    faces.iter().for_each(|face| whole.append(&as_written[face.mesh].transformed(face.file_from_mesh)));
    if !whole.positions.iter().all(|point| point.abs().max_element() < LARGEST_COORDINATE) {
        return;
    }
    let mut welded = weld(&whole);
    if faces.iter().map(|face| open[face.mesh]).sum::<usize>() > 4 * open_edges(&mut welded) {
        warnings.push(Warning::JoinedFaces { count: faces.len() });
        let painted = faces.iter().flat_map(|face| {
            let placed = as_written[face.mesh].transformed(face.file_from_mesh);
            face.appearance.transformed(face.file_from_mesh).faces(&placed)
        });
        let appearance = Appearance::of(&whole, painted.collect());
        raw.instances.retain(|instance| !is_face(instance));
        for solid in split_into_solids(welded) {
            raw.add(None, appearance.narrowed_to(&solid), solid);
        }
    }
}
