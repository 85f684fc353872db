//! Walks one scene's nodes, and places a part for each that has triangles.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use glam::{DAffine3, DMat4, DQuat, DVec3};
use gltf::json::{Index, Node, Skin};
use pitcrew_base::{Unit, Warning, Warnings};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::buffers::Buffers;
use super::document::{Document, extension, label};
use super::{accessor, materials, primitive};
use crate::SignedAxis;
use crate::error::{Result, Within, bail};
use crate::limits::{self, MAX_NODES, MAX_PARTS, MAX_TRIANGLES};
use crate::raw_model::{Instance, RawModel, Up};
use crate::warning::Omission;

pub(super) fn walk(document: &Document, buffers: &Buffers, warnings: &Warnings) -> Result<RawModel> {
    let mut scene =
        RawModel { is_game_art: true, ..RawModel::new(Some(Unit::Metre), Up::Stated(SignedAxis::Y)) };
    let (materials, mut read) = (materials::read(buffers, warnings), FxHashMap::default());
    let roots = roots(document, warnings)?;
    let skins = joint_matrices(buffers)?;
    // Each with what it inherits: a transform, a group, and whether it is hidden.
    let mut pending =
        Vec::from_iter(roots.into_iter().rev().map(|root| (root, DAffine3::IDENTITY, None, false)));
    let (mut visits, mut triangles) = (0, 0);

    while let Some((index, file_from_parent, group, is_hidden)) = pending.pop() {
        visits += 1;
        limits::check(visits + pending.len(), MAX_NODES, "nodes")?;
        let node = document.nodes.get(index)?;
        let place = || label("node", index, node.name.as_deref());
        let file_from_node = file_from_parent * parent_from_node(node).within(place)?;
        let is_hidden = is_hidden || hides(node);
        if children(node).next().is_some() {
            let group = Some(scene.tree.add(node.name.as_deref(), group));
            pending.extend(children(node).rev().map(|child| (child, file_from_node, group, is_hidden)));
        }

        let Some(mesh_index) = node.mesh.map(|mesh| mesh.value()) else { continue };
        let source = document.meshes.get(mesh_index).within(place)?;
        if source.primitives.iter().any(|primitive| primitive.targets.is_some()) {
            warnings.push(Warning::IgnoredDeformation);
        }
        let skin = node.skin.map(|skin| skin.value());
        skin.map(|skin| document.skins.get(skin)).transpose().within(place)?;
        let (mesh, appearance) = match read.entry((mesh_index, skin)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let joined = primitive::join(
                    buffers,
                    &source.primitives,
                    &materials,
                    skin.map(|skin| &skins[skin][..]),
                );
                let (mesh, appearance) =
                    joined.within(|| label("mesh", mesh_index, source.name.as_deref()))?;
                triangles += mesh.triangles.len();
                limits::check(triangles, MAX_TRIANGLES, "triangles")?;
                new.insert((scene.add_mesh(mesh), appearance))
            }
        };
        if scene.meshes[*mesh].triangles.is_empty() {
            continue;
        }
        let instance = Instance {
            name: scene.tree.part_name(node.name.as_deref(), source.name.as_deref(), group),
            omission: is_hidden.then_some(Omission::Hidden),
            group,
            appearance: appearance.clone(),
            mesh: *mesh,
            ..Instance::default()
        };
        // Its joints alone place a skinned mesh.
        let file_from_node = if skin.is_some() { DAffine3::IDENTITY } else { file_from_node };
        for node_from_copy in copies(buffers, node).within(place)? {
            scene
                .instances
                .push(Instance { file_from_mesh: file_from_node * node_from_copy, ..instance.clone() });
            limits::check(scene.instances.len(), MAX_PARTS, "parts")?;
        }
    }
    Ok(scene)
}

fn hides(node: &Node) -> bool {
    let visibility =
        node.extensions.as_ref().and_then(|extensions| extensions.others.get("KHR_node_visibility"));
    visibility.is_some_and(|visibility| visibility["visible"] == false)
}

/// For each joint of each skin, what takes a vertex from the mesh to the file's frame.
fn joint_matrices(buffers: &Buffers) -> Result<Vec<Vec<DAffine3>>> {
    let document = buffers.document;
    if document.skins.items.is_empty() {
        return Ok(Vec::new());
    }
    let mut file_from_node = vec![None; document.nodes.items.len()];
    let mut pending =
        Vec::from_iter(parentless_nodes(document)?.into_iter().map(|root| (root, DAffine3::IDENTITY)));
    while let Some((index, file_from_parent)) = pending.pop() {
        let node = &document.nodes.items[index];
        if file_from_node[index].is_none() {
            let own = parent_from_node(node).within(|| label("node", index, node.name.as_deref()))?;
            let placed = *file_from_node[index].insert(file_from_parent * own);
            pending.extend(children(node).map(|child| (child, placed)));
        }
    }
    let matrices = |skin: &Skin| {
        let inverse_binds =
            accessor::read_any(buffers, skin.inverse_bind_matrices.map(|index| index.value()))?;
        let matrix = |(place, joint): (usize, &Index<Node>)| {
            document.nodes.get(joint.value())?;
            let inverse_bind = inverse_binds.get(place).map_or(DMat4::IDENTITY, DMat4::from_cols_array);
            Ok(file_from_node[joint.value()].unwrap_or_default() * DAffine3::from_mat4(inverse_bind))
        };
        skin.joints.iter().enumerate().map(matrix).collect::<Result<_>>()
    };
    let skins = document.skins.items.iter().enumerate();
    skins.map(|(index, skin)| matrices(skin).within(|| label("skin", index, skin.name.as_deref()))).collect()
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
