//! What the names in a file say, and the ids that are made of them.

use rustc_hash::{FxHashMap, FxHashSet};

/// What CAD programs call a body that nobody has named, in their several languages.
const BODIES: [&str; 15] = [
    "body",
    "solid",
    "mesh",
    "meshbody",
    "object",
    "körper",
    "volumenkörper",
    "corps",
    "cuerpo",
    "corpo",
    "тело",
    "ボディ",
    "实体",
    "實體",
    "본체",
];
/// What they call a group that nobody has named.
const GROUPS: [&str; 13] = [
    "component",
    "komponente",
    "group",
    "document",
    "untitled",
    "unnamed",
    "empty",
    "root",
    "rootnode",
    "scene",
    "world",
    "sketchfab_model",
    "gltf_scenerootnode",
];

/// In small letters, without the number at its end, and whether it had one.
fn stem(name: &str) -> (String, bool) {
    let stem =
        name.trim().trim_end_matches(|letter: char| letter.is_ascii_digit() || "_-.: ()".contains(letter));
    (stem.to_lowercase(), stem.len() < name.trim().len())
}

/// Whether it is more than an exporter's label. STEP occurrences come out as `NAUO7` or `=>[0:1:1:4]`, and its
/// bodies as `SOLID`. Other exporters number their nodes.
pub(crate) fn is_meaningful(name: &str) -> bool {
    let (stem, is_numbered) = stem(name);
    let is_generic = ["nauo", "node", "nodes"].contains(&stem.as_str()) && !name.contains('(');
    let is_a_type = ["SOLID", "SHELL", "COMPOUND"].contains(&name);
    !(name.trim().is_empty() || is_a_type || name.starts_with("=>") || (is_numbered && is_generic))
}

/// Whether it is only `Body1` or the like. A plain `Body` is a robot's.
pub(crate) fn is_numbered_body(name: &str) -> bool {
    matches!(stem(name), (stem, true) if BODIES.contains(&stem.as_str()))
}

/// Whether a group's name says what its bodies are.
pub(crate) fn is_descriptive(name: &str) -> bool {
    let is_default = GROUPS.contains(&stem(name).0.as_str()) || name.contains("$AssimpFbx$");
    is_meaningful(name) && !is_numbered_body(name) && !is_default
}

/// Whether Unreal or Godot would take it for a collider, and not draw it.
pub(crate) fn is_collider(name: &str) -> bool {
    let (stem, _) = stem(name);
    let after = |prefix| name.to_lowercase().strip_prefix(prefix).map(str::to_owned);
    // `UCP_205` is a bearing.
    let is_capsule =
        after("ucp_").is_some_and(|rest| !rest.starts_with(|first: char| first.is_ascii_digit()));
    let has_suffix = |suffix| stem.strip_suffix(suffix).is_some_and(|rest| rest.ends_with(['-', '_', '$']));
    is_capsule
        || ["ucx_", "ubx_", "usp_", "mcdcx_"].into_iter().any(|prefix| after(prefix).is_some())
        || ["colonly", "convcolonly", "occonly", "navmesh"].into_iter().any(has_suffix)
}

/// `Hull_LOD2` is level 2 of `Hull`, as is Blender's copy `Hull_LOD2.001`, and `Hull` is level 0.
pub(crate) fn level_of_detail(name: &str) -> (&str, u8) {
    let split = name.rsplit_once("_LOD").or(name.rsplit_once("_lod"));
    split.and_then(|(of, level)| Some((of, level.split('.').next()?.parse().ok()?))).unwrap_or((name, 0))
}

/// Repeats become `name#2`, `name#3` and so on, passing over any that the file itself uses, or that is `taken`.
pub(crate) fn unique_ids<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    taken: &FxHashSet<&str>,
) -> Vec<String> {
    let in_file: FxHashSet<&str> = names.clone().collect();
    let mut last_number: FxHashMap<&str, usize> = FxHashMap::default();
    let id = |name: &'a str| {
        let number = last_number.entry(name).or_default();
        loop {
            *number += 1;
            let id = if *number == 1 { name.to_owned() } else { format!("{name}#{number}") };
            if (*number == 1 || !in_file.contains(id.as_str())) && !taken.contains(id.as_str()) {
                return id;
            }
        }
    };
    names.map(id).collect()
}
