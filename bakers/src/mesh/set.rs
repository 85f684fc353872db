//! A set, as one model with its colliders, lights and start pads.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};
use pitcrew_base::FileError;
use pitcrew_cad::display::{Attachment, GltfScene, Node};
use pitcrew_export::{Packing, write_glb};
use pitcrew_geometry::{Aabb, OrientedBox};
use pitcrew_kit::set::{Block, Facing, Form, Placement, Set, Site, Surface};
use pitcrew_project::{ARENA, CadPiece, File, Project, SETS};
use serde_json::json;

use super::detail::{Detail, levels};
use super::piece::{Art, glow};
use crate::bake::{Inputs, Job, Outputs};

/// Of each light. Godot takes it as the light's energy, for which 1 is bright, and a set has a dozen.
const CANDELA: f64 = 0.4;

/// The project's sets. The arena is always baked, since it is what captures use by default.
pub(crate) fn files(project: &Project) -> Result<Vec<File>, FileError> {
    let mut files = project.recipes(SETS)?;
    let arena = project.set(ARENA.as_ref())?;
    files.extend((!files.contains(&arena)).then_some(arena));
    Ok(files)
}

pub(crate) fn job(file: &File, project: &Project) -> Job {
    job_with(file, project, |stem, _, scene| levels(stem, Packing::Plain, scene))
}

/// For a runtime, which resizes it: a model with no colliders, and those as data. With no floor it is only a model.
pub(crate) fn runtime_job(file: &File, project: &Project) -> Job {
    job_with(file, project, |stem, set, scene| {
        let mut scene = scene(Detail::Full);
        scene.roots[0].children.retain(|node| !matches!(node.attachment, Some(Attachment::Collider(_))));
        let site = Site::of(stem, set).ok().map(|Site { blocks, ring, .. }| {
            let site = json!({
                "format": 1,
                "blocks": Vec::from_iter(blocks.iter().map(Block::convex)),
                "offset": ring.site_from_set.translation,
                "half_width": ring.half.min_element(),
                "resizes": set.settings().resize,
            });
            (format!("{stem}.json"), format!("{site}\n").into_bytes())
        });
        [(format!("{stem}.glb"), write_glb(&scene, Packing::Plain))].into_iter().chain(site).collect()
    })
}

/// It is given the stem of the files' paths, the set, and its model at any detail.
type Writer = fn(&str, &Set, &(dyn Fn(Detail) -> GltfScene + Sync)) -> Outputs;

fn job_with(file: &File, project: &Project, write: Writer) -> Job {
    let (name, stem) = (file.stem(), format!("{SETS}/{}", file.stem()));
    Inputs::new().job(stem.clone(), |inputs| {
        let source = project.read_set(file)?;
        if name.eq_ignore_ascii_case("showcase") {
            return Err(source
                .text
                .error("", "`showcase` is the name of the set of every bot; rename this one"));
        }
        inputs.add(file.label(), source.text.text().replace("\r\n", "\n").as_bytes());
        let used = project.catalogue.looks().filter(|look| source.text.text().contains(&look.id));
        inputs.add("the catalogue's looks", format!("{:?}", Vec::from_iter(used)).as_bytes());
        let mut arts = BTreeMap::new();
        for (piece, model) in &source.pieces {
            arts.insert(piece.id.clone(), Art::read(piece, model.as_ref(), project, inputs)?);
        }
        Ok(Box::new(move |progress, warnings| match source.legal(progress, warnings)? {
            (set, _) if set.count() == 0 => Err(source.text.error("", "it has no pieces")),
            (set, models) => Ok(write(&stem, &set, &|detail| scene(&name, &set, &arts, &models, detail))),
        }))
    })
}

/// What is drawn is in three nodes, with one primitive for each material: `floor`, `props` for what stands in the
/// ring and casts shadows there, and `surround`.
fn scene(
    name: &str,
    set: &Set,
    arts: &BTreeMap<String, Art>,
    models: &[CadPiece],
    detail: Detail,
) -> GltfScene {
    let (mut scene, ring) = (GltfScene::default(), Site::of(name, set).ok().map(|site| site.ring));
    let node_of = |placement: &Placement| {
        let (piece, centre) = (placement.piece(), placement.pose().position);
        let is_in_ring =
            ring.is_none_or(|it| it.site_from_set.transform_point3(centre).xz().abs().cmplt(it.half).all());
        match piece.surface() {
            Surface::Floor => 0,
            Surface::Roof => 2,
            _ if is_in_ring && piece.goes_on[0] == Facing::Floor => 1,
            _ => 2,
        }
    };
    let mut batches: BTreeMap<&str, BTreeMap<_, Vec<&Placement>>> = BTreeMap::new();
    for (_, placement) in set.pieces() {
        let key = (node_of(placement), placement.look.as_ref().map(|look| &look.id));
        batches.entry(&placement.piece().id).or_default().entry(key).or_default().push(placement);
    }
    let mut primitives = [(); 3].map(|()| Vec::new());
    for (id, batches) in batches {
        let (model, mut coats) = (models.iter().find(|it| it.piece.id == id), None);
        for ((node, _), alike) in batches {
            let poses = Vec::from_iter(alike.iter().map(|it| it.pose().matrix()));
            for coat in &*coats.get_or_insert_with(|| arts[id].coats(alike[0].piece(), model, detail)) {
                coat.add(&mut scene, &mut primitives[node], alike[0].look.as_deref(), &poses);
            }
        }
    }
    let drawn = ["floor", "props", "surround"].into_iter().zip(primitives);
    let mut children =
        Vec::from_iter(drawn.map(|(name, own)| Node { mesh: scene.mesh(own), ..Node::named(name) }));
    children.retain(|node| node.mesh.is_some());
    children.extend(set.pieces().filter_map(|(_, placement)| marker(placement)));
    children.extend(set.blocks().into_iter().map(collider));
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for node in children.iter_mut().filter(|node| node.mesh.is_none()) {
        let count = counts.entry(node.name.clone()).and_modify(|count| *count += 1).or_insert(1);
        node.name = format!("{} {count}", node.name);
    }
    scene.roots = vec![Node { children, ..Node::named(name) }];
    scene
}

fn rounded(lengths: DVec3) -> DVec3 {
    (lengths * 1e6).round() / 1e6 + 0.0
}

/// A node for a game to find: a light, or where a robot starts.
fn marker(placement: &Placement) -> Option<Node> {
    let (piece, pose) = (placement.piece(), placement.pose());
    if piece.form == Form::StartPad {
        return Some(Node { translation: placement.at(), rotation: pose.rotation, ..Node::named("start") });
    }
    let Aabb { min, max } = Aabb::of([-piece.size / 2.0, piece.size / 2.0]).grown(0.05);
    let before_its_face = match piece.form {
        Form::Downlight => DVec3::Y * min.y,
        Form::StudioLight => DVec3::new(0.0, max.y - max.x, max.z),
        _ => DVec3::Z * max.z,
    };
    let attachment = Some(Attachment::Lamp(glow(piece, placement.look.as_deref())?, CANDELA));
    Some(Node {
        translation: rounded(pose.transform_point(before_its_face)),
        attachment,
        ..Node::named("light")
    })
}

fn collider(block: Block) -> Node {
    let OrientedBox { centre, rotation, half_extents } = block.bounds;
    let bounds =
        OrientedBox { centre: rounded(centre), rotation, half_extents: rounded(2.0 * half_extents) / 2.0 };
    let name = block.surface.into_str();
    Node { attachment: Some(Attachment::Collider(Block { bounds, ..block }.convex())), ..Node::named(name) }
}
