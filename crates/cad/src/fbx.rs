//! FBX, binary and text, which ufbx parses.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_base::{Colour, Unit, Warning, Warnings, decode_text};
use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;
use ufbx::{CoordinateAxis, ElementType, ErrorType, MaterialMap, Node, SceneRoot};

use crate::appearance::Appearance;
use crate::axis::SignedAxis;
use crate::error::{Fault, Result, Within, bail, fault, quoted};
use crate::limits::{self, MAX_FILE_BYTES, MAX_NODES, MAX_PARTS, MAX_TRIANGLES};
use crate::material::{Face, PartMaterial, TextureSlot, srgb, uv_from_bottom};
use crate::neighbours::Neighbours;
use crate::polygon::triangulate;
use crate::raw_model::{Instance, RawModel, Up};
use crate::text::numbered_lines;
use crate::warning::Omission;

const BINARY: &[u8] = b"Kaydara FBX Binary";
/// Deflate packs about a thousand to one at best, so a small file cannot honestly need more memory than this.
const MEMORY_PER_BYTE: usize = 2000;

pub(crate) fn read(bytes: &[u8], neighbours: &Neighbours, warnings: &Warnings) -> Result<RawModel> {
    let source = load(bytes)?;
    limits::check(source.nodes.len(), MAX_NODES, "nodes")?;
    let (mut scene, file_from_world) = empty_scene(&source.settings)?;
    let application = source.metadata.original_application.name.to_lowercase();
    let is_linear = ["blender", "maya"].iter().any(|name| application.contains(name));
    let material = |it: &ufbx::Material| {
        (it.element.element_id, Arc::new(material(it, is_linear, neighbours, warnings)))
    };
    let materials = FxHashMap::from_iter(source.materials.into_iter().map(material));
    let (mut read, mut triangles) = (FxHashMap::default(), 0);

    let mut pending = vec![(&*source.root_node, None, None)];
    while let Some((node, group, omission)) = pending.pop() {
        let name = Some(&*node.element.name).filter(|name| !name.is_empty());
        let place = || format!("node {}", quoted(name.unwrap_or_default()));
        let omission: Option<Omission> = omission.or((!node.visible).then_some(Omission::Hidden));
        if !node.children.is_empty() {
            let group = if node.is_root { None } else { Some(scene.tree.add(name, group)) };
            for (index, child) in node.children.iter().enumerate().rev() {
                let is_coarser = node.attrib_type == ElementType::LodGroup && index > 0;
                pending.push((child, group, omission.or(is_coarser.then_some(Omission::LevelOfDetail))));
            }
        }
        if omission.is_none()
            && matches!(node.attrib_type, ElementType::NurbsSurface | ElementType::NurbsTrimSurface)
        {
            bail!("{} is a NURBS surface, which cannot be read; export it as polygons", place());
        }
        let Some(own) = &node.mesh else { continue };
        let count = own.num_line_faces + own.num_point_faces;
        warnings.extend((count > 0).then_some(Warning::SkippedLinesAndPoints { count }));
        triangles += own.num_triangles;
        limits::check(triangles, MAX_TRIANGLES, "triangles")?;
        if own.num_triangles == 0 {
            continue;
        }

        // Each copy of a mesh has its own materials.
        let palette = Vec::from_iter(node.materials.into_iter().map(|it| it.element.element_id));
        let (mesh, appearance) = match read.entry((own.element.element_id, palette)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let palette = Vec::from_iter(new.key().1.iter().map(|id| materials.get(id).cloned()));
                let (mesh, appearance) = surface(own, &palette).within(place)?;
                new.insert((scene.add_mesh(mesh), appearance))
            }
        };
        scene.instances.push(Instance {
            name: scene.tree.part_name(name, Some(&own.element.name), group),
            omission,
            group,
            appearance: appearance.clone(),
            mesh: *mesh,
            file_from_mesh: file_from_world * world_from_mesh(node, own),
            ..Instance::default()
        });
        limits::check(scene.instances.len(), MAX_PARTS, "parts")?;
    }
    Ok(scene)
}

fn load(bytes: &[u8]) -> Result<SceneRoot> {
    if bytes.starts_with(BINARY) {
        return ufbx::load_memory(bytes, options(bytes))
            .map_err(|_| diagnosis(bytes, |at| format!("byte {at}")));
    }
    let text: String = numbered_lines(&decode_text(bytes)).flat_map(|(_, line)| [line, "\n"]).collect();
    if !text.contains("FBX") && !text.contains("Objects:") {
        bail!("it is not an FBX file");
    }
    let (bytes, line) = (text.as_bytes(), |at| {
        format!("line {}", text.bytes().take(at).filter(|&it| it == b'\n').count() + 1)
    });
    let scene = ufbx::load_memory(bytes, options(bytes)).map_err(|_| diagnosis(bytes, line))?;
    // ufbx takes the end of the text for the end of every block that is open.
    match numbered_lines(&text).filter(|(_, line)| !line.is_empty() && !line.starts_with(';')).last() {
        Some((number, line)) if !line.ends_with('}') => bail!("it is cut short at line {number}"),
        _ => Ok(scene),
    }
}

fn options<'a>(bytes: &[u8]) -> ufbx::LoadOpts<'a> {
    let memory_limit =
        bytes.len().saturating_mul(MEMORY_PER_BYTE).clamp(1 << 24, 4 * MAX_FILE_BYTES as usize);
    let allocator = || ufbx::AllocatorOpts { memory_limit, ..Default::default() };
    ufbx::LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        file_format: ufbx::FileFormat::Fbx,
        ignore_animation: true,
        evaluate_skinning: true,
        use_blender_pbr_material: true,
        // A bad index of a UV or a normal is then no fault.
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        node_depth_limit: 1000,
        ..Default::default()
    }
}

/// Reads a file that has failed once more, to see how far it gets.
fn diagnosis(bytes: &[u8], place: impl Fn(usize) -> String) -> Fault {
    let mut reached = 0;
    let mut watch = |progress: &ufbx::Progress| {
        reached = progress.bytes_read as usize;
        ufbx::ProgressResult::Continue
    };
    let watched = ufbx::LoadOpts {
        progress_cb: ufbx::ProgressCb::Mut(&mut watch),
        progress_interval_hint: 16,
        ..options(bytes)
    };
    let cause = match ufbx::load_memory(bytes, watched).err().map(|error| error.type_) {
        Some(ErrorType::UnrecognizedFileFormat) => return fault!("it is not an FBX file"),
        Some(ErrorType::NodeDepthLimit) => return fault!("its nodes are nested too deep, or form a cycle"),
        Some(ErrorType::TruncatedFile) => "it is cut short",
        Some(ErrorType::MemoryLimit) => "it is damaged, or unpacks to more than can be read",
        _ if ufbx::load_memory(bytes, ufbx::LoadOpts { ignore_geometry: true, ..options(bytes) }).is_ok() => {
            return fault!("a mesh is damaged: its data is cut short, or an index is out of range");
        }
        _ => "it is damaged or cut short, or is not an FBX file",
    };
    fault!("near {}: {cause}", place(reached))
}

/// With the file's unit and axes. Also returns what scales an odd unit to metres, and mirrors left-handed axes.
fn empty_scene(settings: &ufbx::SceneSettings) -> Result<(RawModel, DAffine3)> {
    let metres = settings.unit_meters;
    if !(metres.is_normal() && metres > 0.0) {
        bail!("its unit is {metres} m long");
    }
    let unit = Unit::of_length(metres);
    let [right, up, front] =
        [settings.axes.right, settings.axes.up, settings.axes.front].map(|axis| match axis {
            CoordinateAxis::PositiveX => Some(SignedAxis::X),
            CoordinateAxis::PositiveY => Some(SignedAxis::Y),
            CoordinateAxis::PositiveZ => Some(SignedAxis::Z),
            CoordinateAxis::NegativeX => Some(SignedAxis::NegativeX),
            CoordinateAxis::NegativeY => Some(SignedAxis::NegativeY),
            CoordinateAxis::NegativeZ => Some(SignedAxis::NegativeZ),
            CoordinateAxis::Unknown => None,
        });
    let mut scene = RawModel::new(unit.or(Some(Unit::Metre)), Up::Customary(SignedAxis::Y));
    let mut scale = DVec3::splat(if unit.is_some() { 1.0 } else { metres });
    if let Some(up) = up {
        let front = front.filter(|front| front.direction().dot(up.direction()) == 0.0);
        (scene.up, scene.forward) = (Up::Stated(up), front);
        let side = up.direction().cross(front.unwrap_or(up.usual_forward()).direction());
        if front.is_some() && right.is_some_and(|right| right.direction() == -side) {
            scale *= 1.0 - 2.0 * side.abs();
        }
    }
    Ok((RawModel { is_game_art: true, ..scene }, DAffine3::from_scale(scale)))
}

fn world_from_mesh(node: &Node, mesh: &ufbx::Mesh) -> DAffine3 {
    let ufbx::Matrix { m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23 } = node.geometry_to_world;
    match mesh.skinned_is_local {
        true => DAffine3::from_cols_array(&[m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23]),
        false => DAffine3::IDENTITY,
    }
}

/// As its skin poses it.
fn surface(source: &ufbx::Mesh, palette: &[Option<Arc<PartMaterial>>]) -> Result<(Mesh, Appearance)> {
    let ufbx::VertexVec3 { values, indices, .. } = &source.skinned_position;
    let positions = Vec::from_iter(values.iter().map(|point| DVec3::new(point.x, point.y, point.z)));
    if let Some(point) = positions.iter().find(|point| !point.is_finite()) {
        bail!("it has a vertex at {point}, which is not a finite number");
    }
    let uv = |corner: u32| {
        let ufbx::VertexVec2 { values, indices, .. } = &source.vertex_uv;
        values.get(*indices.get(corner as usize)? as usize).map(|uv| uv_from_bottom(uv.x, uv.y))
    };
    let (mut triangles, mut faces) = (Vec::new(), Vec::new());
    for (number, polygon) in source.faces.iter().enumerate() {
        let corners = polygon.index_begin..polygon.index_begin + polygon.num_indices;
        let vertex =
            |corner: u32| indices.get(corner as usize).copied().filter(|&it| (it as usize) < positions.len());
        let Some(vertices) = corners.map(vertex).collect::<Option<Vec<u32>>>() else {
            bail!(
                "a vertex index of face {} is out of range: there are {} vertices",
                number + 1,
                positions.len()
            );
        };
        let material = palette.get(source.face_material.get(number).map_or(0, |&index| index as usize));
        for places in triangulate(&positions, &vertices) {
            triangles.push(places.map(|place| vertices[place]));
            let [a, b, c] = places.map(|place| uv(polygon.index_begin + place as u32));
            faces.push(Face {
                material: material.cloned().flatten(),
                uvs: a.zip(b).zip(c).map(|((a, b), c)| [a, b, c]),
            });
        }
    }
    let mesh = Mesh::compact(&positions, triangles);
    let appearance = Appearance::of(&mesh, faces);
    Ok((mesh, appearance))
}

/// FBX does not say whether a colour is linear light or sRGB, and programs differ.
fn material(
    source: &ufbx::Material,
    is_linear: bool,
    neighbours: &Neighbours,
    warnings: &Warnings,
) -> PartMaterial {
    let pbr = &source.pbr;
    let value = |map: &MaterialMap| map.has_value.then_some(map.value_vec4);
    let share = |map: &MaterialMap| value(map).map(|it| it.x.clamp(0.0, 1.0)).filter(|it| it.is_finite());
    let image = |map: &MaterialMap| {
        let texture = map.texture.as_ref()?.file_textures.first()?;
        let name = [&texture.relative_filename, &texture.filename].into_iter().find(|name| !name.is_empty());
        if texture.content.is_empty() {
            neighbours.texture(name?, warnings)
        } else {
            Some(Arc::from(&*texture.content))
        }
    };
    let maps = [
        (TextureSlot::Colour, &pbr.base_color),
        (TextureSlot::Metalness, &pbr.metalness),
        (TextureSlot::Roughness, &pbr.roughness),
        (TextureSlot::Normal, &pbr.normal_map),
    ];
    let colour = value(&pbr.base_color).map(|it| DVec3::new(it.x, it.y, it.z));
    let colour = colour.map(|rgb| if is_linear { Colour::from_linear(rgb.into()) } else { srgb(rgb) });
    PartMaterial {
        opacity: share(&pbr.opacity),
        metalness: share(&pbr.metalness),
        roughness: share(&pbr.roughness),
        textures: maps.into_iter().filter_map(|(slot, map)| Some((slot, image(map)?))).collect(),
        ..PartMaterial::coloured(Some(&source.element.name), colour)
    }
}
