//! The bodies of AP242 that are triangles already.

use std::collections::hash_map::Entry;

use glam::DVec3;
use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;

use super::exchange::{Entity, Exchange, Id, Value};
use super::frames::vector;
use super::styles::Styles;
use crate::error::{Result, Within, bail, fault};
use crate::limits::{self, MAX_TRIANGLES};
use crate::material::Face;
use crate::polygon;

pub(super) const SETS: [&str; 2] = ["TESSELLATED_SOLID", "TESSELLATED_SHELL"];
const LOOSE_SET: &str = "TESSELLATED_GEOMETRIC_SET";
/// What a mesh may say that it is a mesh of.
const TOPOLOGY: [&str; 6] =
    ["MANIFOLD_SOLID_BREP", "BREP_WITH_VOIDS", "CLOSED_SHELL", "OPEN_SHELL", "ADVANCED_FACE", "FACE_SURFACE"];
const SIMPLE: [&str; 2] = ["TRIANGULATED_FACE", "TRIANGULATED_SURFACE_SET"];
const COMPLEX: [&str; 2] = ["COMPLEX_TRIANGULATED_FACE", "COMPLEX_TRIANGULATED_SURFACE_SET"];
const NO_AREA: [&str; 5] = [
    "TESSELLATED_EDGE",
    "TESSELLATED_CONNECTING_EDGE",
    "TESSELLATED_VERTEX",
    "TESSELLATED_CURVE_SET",
    "TESSELLATED_POINT_SET",
];

pub(super) fn is_body(exchange: &Exchange, item: Id) -> bool {
    exchange.is(item, &[SETS, SIMPLE, COMPLEX].concat())
        || (exchange.is(item, &[LOOSE_SET]) && !surfaces(exchange, item).is_empty())
}

/// Whether it says that it is only a mesh of an exact body, or of that body's faces.
pub(super) fn is_linked_to_exact(exchange: &Exchange, item: Id) -> bool {
    let has_link = |id| exchange.references(id).into_iter().any(|other| exchange.is(other, &TOPOLOGY));
    is_body(exchange, item)
        && (has_link(item) || surfaces(exchange, item).first().is_some_and(|&face| has_link(face)))
}

fn surfaces(exchange: &Exchange, item: Id) -> Vec<Id> {
    if !exchange.is(item, &SETS) && !exchange.is(item, &[LOOSE_SET]) {
        return vec![item];
    }
    let set = exchange.get(item);
    set.attributes.iter().flat_map(Value::references).filter(|&id| !exchange.is(id, &NO_AREA)).collect()
}

/// In its representation's unit.
pub(super) fn mesh(exchange: &Exchange, styles: &Styles, item: Id) -> Result<(Mesh, Vec<Face>)> {
    let (mut mesh, mut faces, mut lists) = (Mesh::default(), Vec::new(), FxHashMap::default());
    for id in surfaces(exchange, item) {
        let surface = exchange.get(id);
        let list = surface.attributes.iter().find_map(Value::reference).unwrap_or_default();
        // Faces share one list of points.
        let points = match lists.entry(list) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let first = mesh.positions.len();
                let points: Option<Vec<DVec3>> =
                    exchange.get(list).last(1).items().iter().map(vector).collect();
                mesh.positions
                    .extend(points.ok_or_else(|| fault!("#{list}: a point is not three finite numbers"))?);
                new.insert(Vec::from_iter(first as u32..mesh.positions.len() as u32))
            }
        };
        mesh.triangles.extend(triangles(&surface, points).within(|| format!("#{id}"))?);
        limits::check(mesh.triangles.len(), MAX_TRIANGLES, "triangles")?;
        let material = styles.material(&[id], &[]).filter(|_| id != item);
        faces.resize(mesh.triangles.len(), Face { material, uvs: None });
    }
    Ok((Mesh::compact(&mesh.positions, mesh.triangles), faces))
}

fn triangles(surface: &Entity, points: &[u32]) -> Result<Vec<[u32; 3]>> {
    let is = |kinds: [&str; 2]| surface.kinds.iter().any(|kind| kinds.contains(kind));
    if !is(SIMPLE) && !is(COMPLEX) {
        bail!("it is missing, or is a kind of tessellated face that cannot be read");
    }
    let own = picked(surface.last(if is(SIMPLE) { 2 } else { 3 }), points)?;
    let points = if own.is_empty() { points } else { &own };
    let lists = |place| {
        surface.last(place).items().iter().map(|list| picked(list, points)).collect::<Result<Vec<_>>>()
    };
    // A triangle is a fan of one.
    let (strips, fans) = (if is(SIMPLE) { Vec::new() } else { lists(2)? }, lists(1)?);
    Ok(strips
        .iter()
        .flat_map(|it| polygon::strip(it))
        .chain(fans.iter().flat_map(|it| polygon::fan(it)))
        .collect())
}

/// The numbers count from 1.
fn picked(numbers: &Value, from: &[u32]) -> Result<Vec<u32>> {
    let pick = |value: &Value| {
        let number = value.number().unwrap_or_default();
        let found = (number as usize).checked_sub(1).and_then(|index| from.get(index));
        found
            .copied()
            .ok_or_else(|| fault!("vertex index {number} is out of range: there are {} vertices", from.len()))
    };
    numbers.items().iter().map(pick).collect()
}
