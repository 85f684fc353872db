//! Walks one scene's nodes, and places a part for each that has triangles.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat4, DQuat, DVec3};
use gltf::json::Node;
use pitcrew_base::{Unit, Warning, Warnings};
use serde::Deserialize;

use super::buffers::Buffers;
use super::document::{Document, extension, label};
use super::{accessor, primitive};
use crate::error::{Result, Within, bail};
use crate::limits::{self, MAX_NODES, MAX_PARTS, MAX_TRIANGLES};
use crate::raw_model::{Instance, RawModel, Up};
use crate::{Colour, SignedAxis};

pub(super) fn walk(document: &Document, buffers: &Buffers, warnings: &Warnings) -> Result<RawModel> {
    let mut scene = RawModel::new(Some(Unit::Metre), Up::Stated(SignedAxis::Y));
    let mut read: Vec<Option<(usize, Option<Colour>)>> = vec![None; document.meshes.items.len()];
    let mut pending: Vec<_> =
        roots(document, warnings)?.into_iter().rev().map(|root| (root, DAffine3::IDENTITY, None)).collect();
    let (mut visits, mut triangles) = (0, 0);

    while let Some((index, file_from_parent, inherited_name)) = pending.pop() {
        visits += 1;
        limits::check(visits + pending.len(), MAX_NODES, "nodes")?;
        let node = document.nodes.get(index)?;
        let place = || label("node", index, node.name.as_deref());
        let file_from_node = file_from_parent * parent_from_node(node).within(place)?;
        let own_name = node.name.as_deref().filter(|name| is_meaningful(name));
        pending
            .extend(children(node).rev().map(|child| (child, file_from_node, own_name.or(inherited_name))));

        let Some(mesh_index) = node.mesh.map(|mesh| mesh.value()) else { continue };
        let source = document.meshes.get(mesh_index).within(place)?;
        if node.skin.is_some() || source.primitives.iter().any(|primitive| primitive.targets.is_some()) {
            warnings.push(Warning::IgnoredDeformation);
        }
        let (mesh, colour) = match read[mesh_index] {
            Some(known) => known,
            None => {
                let joined = primitive::join(buffers, &source.primitives);
                let (mesh, colour) = joined.within(|| label("mesh", mesh_index, source.name.as_deref()))?;
                triangles += mesh.triangles.len();
                limits::check(triangles, MAX_TRIANGLES, "triangles")?;
                scene.meshes.push(mesh);
                *read[mesh_index].insert((scene.meshes.len() - 1, colour))
            }
        };
        if scene.meshes[mesh].triangles.is_empty() {
            continue;
        }
        let mesh_name = source.name.as_deref();
        let good_mesh_name = mesh_name.filter(|name| is_meaningful(name));
        let names = [own_name, good_mesh_name, inherited_name, mesh_name, node.name.as_deref()];
        let name = names.into_iter().flatten().find(|name| !name.trim().is_empty());
        for node_from_copy in copies(buffers, node).within(place)? {
            let file_from_mesh = file_from_node * node_from_copy;
            scene.instances.push(Instance { name: name.map(str::to_owned), colour, mesh, file_from_mesh });
            limits::check(scene.instances.len(), MAX_PARTS, "parts")?;
        }
    }
    Ok(scene)
}

fn children(node: &Node) -> impl DoubleEndedIterator<Item = usize> {
    node.children.iter().flatten().map(|child| child.value())
}

/// The default scene's nodes, or in a file with no scenes, every node that has no parent.
fn roots(document: &Document, warnings: &Warnings) -> Result<Vec<usize>> {
    let parentless = parentless_nodes(document)?;
    let scenes = document.scenes.items.len();
    if scenes == 0 {
        return Ok(parentless);
    }
    let first_with_nodes = document.scenes.items.iter().position(|scene| !scene.nodes.is_empty());
    let used = document.default_scene.or(first_with_nodes).unwrap_or(0);
    if scenes > 1 {
        warnings.push(Warning::SeveralScenes { scenes, used });
    }
    Ok(document.scenes.get(used)?.nodes.iter().map(|node| node.value()).collect())
}

/// Also refuses a cycle: taking parentless nodes away, again and again, must leave none.
fn parentless_nodes(document: &Document) -> Result<Vec<usize>> {
    let nodes = &document.nodes.items;
    let mut parents = vec![0_usize; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for child in children(node) {
            document.nodes.get(child).within(|| label("node", index, node.name.as_deref()))?;
            parents[child] += 1;
        }
    }
    let parentless: Vec<usize> = (0..nodes.len()).filter(|&node| parents[node] == 0).collect();
    let mut free = parentless.clone();
    while let Some(node) = free.pop() {
        for child in children(&nodes[node]) {
            parents[child] -= 1;
            free.extend((parents[child] == 0).then_some(child));
        }
    }
    if let Some(stuck) = parents.iter().position(|&count| count > 0) {
        bail!("its nodes form a cycle, at or above {}", label("node", stuck, nodes[stuck].name.as_deref()));
    }
    Ok(parentless)
}

/// Whether a person chose the name. STEP occurrences come out as `NAUO7` or `=>[0:1:1:4]`, and its
/// bodies as `SOLID`. Other exporters number their nodes.
fn is_meaningful(name: &str) -> bool {
    let stem = name.trim().trim_end_matches(|c: char| c.is_ascii_digit() || "_-.: ".contains(c));
    let is_numbered = stem.len() < name.trim().len();
    let is_generic = ["nauo", "node", "nodes"].iter().any(|word| stem.eq_ignore_ascii_case(word));
    let is_a_type = ["SOLID", "SHELL", "COMPOUND"].contains(&name);
    !(name.trim().is_empty() || is_a_type || name.starts_with("=>") || (is_numbered && is_generic))
}

fn parent_from_node(node: &Node) -> Result<DAffine3> {
    let transform = match node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from))),
        None => placement(
            node.translation.map(|values| values.map(f64::from)),
            node.rotation.map(|rotation| rotation.0.map(f64::from)),
            node.scale.map(|values| values.map(f64::from)),
        ),
    };
    if !transform.is_finite() {
        bail!("its transform holds a value that is not a finite number");
    }
    Ok(transform)
}

fn placement(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DAffine3 {
    let unit = rotation.and_then(|xyzw| glam::DVec4::from(xyzw).try_normalize());
    let rotation = unit.map_or(DQuat::IDENTITY, DQuat::from_vec4);
    let translation = translation.map_or(DVec3::ZERO, DVec3::from);
    DAffine3::from_scale_rotation_translation(scale.map_or(DVec3::ONE, DVec3::from), rotation, translation)
}

#[derive(Deserialize)]
struct Instancing {
    attributes: BTreeMap<String, usize>,
}

/// Where each copy of a node's mesh stands in it: one in place, unless `EXT_mesh_gpu_instancing` lists more.
fn copies(buffers: &Buffers, node: &Node) -> Result<Vec<DAffine3>> {
    let extensions = node.extensions.as_ref().map(|extensions| &extensions.others);
    let Some(Instancing { attributes }) = extension(extensions, &["EXT_mesh_gpu_instancing"])? else {
        return Ok(vec![DAffine3::IDENTITY]);
    };
    let counts =
        attributes.values().map(|&index| Ok(buffers.document.accessors.get(index)?.count.0 as usize));
    let counts = counts.collect::<Result<Vec<usize>>>()?;
    let count = counts.first().copied().unwrap_or(1);
    if counts.iter().any(|&other| other != count) {
        bail!("its instancing attributes have different counts: {counts:?}");
    }
    limits::check(count, MAX_PARTS, "parts")?;

    let translations = accessor::read_any(buffers, attributes.get("TRANSLATION").copied())?;
    let rotations = accessor::read_any(buffers, attributes.get("ROTATION").copied())?;
    let scales = accessor::read_any(buffers, attributes.get("SCALE").copied())?;
    Ok((0..count)
        .map(|i| placement(translations.get(i).copied(), rotations.get(i).copied(), scales.get(i).copied()))
        .collect())
}
