//! What the engines call the bodies, the parts and the shapes.

use std::collections::BTreeSet;

use pitcrew_cad::ModelPart;
use pitcrew_colliders::{Body, Shape};
use pitcrew_hitbox::HitboxSet;

pub(super) fn parts_of<'a>(set: &'a HitboxSet, body: &'a Body) -> impl Iterator<Item = &'a ModelPart> {
    let ids: BTreeSet<&String> = body.parts.iter().collect();
    set.model().parts().iter().filter(move |part| ids.contains(&part.id))
}

/// The bodies' names in letters, digits and underscores, which every engine and file system takes.
pub(super) fn plain_names(set: &HitboxSet) -> Vec<String> {
    // MuJoCo keeps this one for itself.
    let mut used = BTreeSet::from(["world".to_owned()]);
    let plain = |body: &Body| {
        let mut name = body.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        while name.is_empty() || !used.insert(name.to_lowercase()) {
            name.push('_');
        }
        name
    };
    set.bodies.iter().map(plain).collect()
}

/// The first part's id and the shape's number in the set, so every name is unique.
pub(super) fn shape_name(index: usize, shape: &Shape) -> String {
    format!("{}_{}{index}", shape.parts.first().map_or("", String::as_str), shape.kind())
}
