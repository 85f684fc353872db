//! 3MF: the core format, colours and textures, objects in other files, and what slicers add.

mod package;
mod slicer;
mod xml;

use std::ops::RangeInclusive;

use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;

use crate::appearance::Appearance;
use crate::archive::Archive;
use crate::axis::SignedAxis;
use crate::boolean::difference;
use crate::error::{Result, bail, fault, quoted};
use crate::limits::{self, MAX_NODES, MAX_PARTS, MAX_TRIANGLES};
use crate::raw_model::{Instance, LARGEST_COORDINATE, RawModel, Standing, Up};
use crate::warning::Omission;
use package::{Key, Object, Package, Reference};
use slicer::{Settings, Volume};

pub(crate) fn read(bytes: &[u8]) -> Result<RawModel> {
    let archive = Archive::open(bytes, "3MF file")?;
    let (root, mut package) = (root_path(&archive)?, Package::default());
    let file = package.load(&archive, &root)?;
    let settings = slicer::read(&archive)?.into_iter().map(|(id, settings)| ((root.clone(), id), settings));
    let mut build = Build {
        scene: RawModel::new(Some(file.unit), Up::Stated(SignedAxis::Z)),
        settings: settings.collect(),
        package,
        pieces: FxHashMap::default(),
        visits: 0,
        triangles: 0,
    };
    for item in file.build {
        let first = build.scene.instances.len();
        build.place(&archive, item)?;
        build.cut(first)?;
    }
    Ok(build.scene)
}

fn root_path(archive: &Archive) -> Result<String> {
    let mut root = "3D/3dmodel.model".to_owned();
    if archive.find("_rels/.rels").is_some() {
        xml::each_element(archive, "_rels/.rels", |element| {
            if element.get("Type").is_some_and(|kind| kind.ends_with("/3dmodel")) {
                root = element.require("Target")?.trim_start_matches('/').to_owned();
            }
            Ok(())
        })?;
    }
    Ok(root)
}

struct Build {
    scene: RawModel,
    package: Package,
    settings: FxHashMap<Key, Settings>,
    /// Each object's own mesh, in as many pieces as it has volumes.
    pieces: FxHashMap<Key, Vec<(Piece, Volume)>>,
    visits: usize,
    triangles: usize,
}

impl Build {
    /// Adds an item and all its components.
    fn place(&mut self, archive: &Archive, item: Reference) -> Result<()> {
        let omission = item.is_cura_aid.then_some(Omission::PrintAid);
        let placed = Instance { omission, file_from_mesh: item.placement, ..Instance::default() };
        // Each with what it inherits, and its depth.
        let mut pending = vec![(item.key, placed, 0)];
        while let Some((key, mut outer, depth)) = pending.pop() {
            self.visits += 1;
            limits::check(self.visits + pending.len(), MAX_NODES, "components")?;
            if !self.package.files.contains(&key.0) {
                self.package.load(archive, &key.0)?;
            }
            let object = self.package.objects.get(&key);
            let object =
                object.ok_or_else(|| fault!("object {} is used, but does not exist", quoted(&key.1)))?;
            if depth > self.package.objects.len() {
                bail!("object {} contains itself: its components form a cycle", quoted(&key.1));
            }

            let (volumes, title) =
                self.settings.get(&key).map_or((&[][..], None), |it| (&it.volumes, it.name.clone()));
            // People name the object, and its only solid volume keeps the name of the file that it came from.
            let has_several = volumes.iter().filter(|volume| volume.omission.is_none()).count() > 1;
            let with_volume = |inner: Instance, volume: &Volume| {
                let is_named = has_several || volume.omission.is_some() || inner.better_name.is_none();
                let better_name = volume.name.clone().filter(|_| is_named).or(inner.better_name);
                Instance { better_name, omission: inner.omission.or(volume.omission), ..inner }
            };
            outer.name = object.name.clone().or(outer.name);
            outer.omission = outer.omission.or(object.is_cura_aid.then_some(Omission::PrintAid));
            outer.better_name = title.or(outer.better_name);
            if has_several || !object.components.is_empty() {
                let name = outer.better_name.as_deref().or(object.name.as_deref());
                outer.group = Some(self.scene.tree.add(name, outer.group));
            }

            for (index, inner) in object.components.iter().enumerate().rev() {
                let is_its = |volume: &&Volume| volume.component.as_ref() == Some(&inner.key.1);
                let volume = volumes.get(index).filter(is_its).or_else(|| volumes.iter().find(is_its));
                let placed =
                    Instance { file_from_mesh: outer.file_from_mesh * inner.placement, ..outer.clone() };
                pending.push((
                    inner.key.clone(),
                    with_volume(placed, volume.unwrap_or(&Volume::default())),
                    depth + 1,
                ));
            }

            if !self.pieces.contains_key(&key) {
                self.pieces.insert(key.clone(), pieces(object, volumes, &mut self.scene)?);
            }
            for (index, (piece, volume)) in self.pieces[&key].iter().enumerate() {
                let mut instance =
                    Instance { appearance: piece.appearance.clone(), mesh: piece.mesh, ..outer.clone() };
                instance = with_volume(instance, volume);
                instance.omission = instance.omission.or(object.is_support.then_some(Omission::PrintAid));
                instance.standing = match index {
                    _ if object.is_support => Standing::Uncounted,
                    0 => Standing::Part,
                    _ => Standing::Piece,
                };
                self.triangles += self.scene.meshes[piece.mesh].triangles.len();
                self.scene.instances.push(instance);
            }
            limits::check(self.scene.instances.len(), MAX_PARTS, "parts")?;
            limits::check(self.triangles, MAX_TRIANGLES, "triangles")?;
        }
        Ok(())
    }

    /// Takes the negative volumes of one item from the rest of it. Its instances are those from `first`.
    fn cut(&mut self, first: usize) -> Result<()> {
        let RawModel { instances, meshes, .. } = &mut self.scene;
        let is_negative = |instance: &&Instance| instance.omission == Some(Omission::Negative);
        for cutter in Vec::from_iter(instances[first..].iter().filter(is_negative).cloned()) {
            for part in instances[first..].iter_mut().filter(|part| part.omission.is_none()) {
                let part_from_cutter = part.file_from_mesh.inverse() * cutter.file_from_mesh;
                let (solid, tool) = (&meshes[part.mesh], meshes[cutter.mesh].transformed(part_from_cutter));
                let is_in_range = solid.bounds().union(tool.bounds()).diagonal() < LARGEST_COORDINATE;
                let Some(left) = is_in_range.then(|| difference(solid, &tool)).flatten() else {
                    let name = quoted(cutter.better_name.as_deref().unwrap_or_default());
                    bail!(
                        "the negative volume {name} cannot be cut, as it or its object is not closed; repair both in the slicer"
                    );
                };
                if left != *solid {
                    meshes.push(left);
                    part.mesh = meshes.len() - 1;
                }
            }
        }
        Ok(())
    }
}

struct Piece {
    mesh: usize,
    appearance: Appearance,
}

/// Adds an object's own triangles to the scene's meshes.
fn pieces(object: &Object, volumes: &[Volume], scene: &mut RawModel) -> Result<Vec<(Piece, Volume)>> {
    let count = object.mesh.triangles.len();
    let mut ranges =
        Vec::from_iter(volumes.iter().filter_map(|volume| Some((volume.triangles.clone()?, volume.clone()))));
    if count == 0 {
        return Ok(Vec::new());
    } else if ranges.is_empty() {
        ranges.push((
            0..=count - 1,
            volumes.first().filter(|_| object.components.is_empty()).cloned().unwrap_or_default(),
        ));
    }
    ranges.sort_by_key(|(range, _)| *range.start());
    let follows = |next: usize, (range, _): &(RangeInclusive<usize>, _)| {
        (*range.start() == next && !range.is_empty()).then(|| range.end().saturating_add(1))
    };
    if ranges.iter().try_fold(0, follows) != Some(count) {
        bail!(
            "the slicer's volumes do not add up to an object's {count} triangles; save it again from the slicer"
        );
    }
    let piece = |(range, volume): (RangeInclusive<usize>, Volume)| {
        let mesh =
            Mesh::compact(&object.mesh.positions, object.mesh.triangles[range.clone()].iter().copied());
        let appearance = Appearance::of(&mesh, object.faces[range].to_vec());
        (Piece { mesh: scene.add_mesh(mesh), appearance }, volume)
    };
    Ok(ranges.into_iter().map(piece).collect())
}
