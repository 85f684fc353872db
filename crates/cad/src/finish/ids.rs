//! What each part is called, and which are only there for an engine.

use std::collections::BTreeMap;

use pitcrew_base::{Warning, Warnings};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::names::{is_collider, is_numbered_body, level_of_detail, unique_ids};
use crate::raw_model::{Instance, RawModel, Standing};
use crate::warning::{Omission, ReadWarning};

pub(super) struct Ids {
    pub id: String,
    pub alias: Option<String>,
}

/// `Body1` of `Weapon` is better called `Weapon`.
pub(super) fn name_bodies(raw: &mut RawModel) {
    for instance in raw.instances.iter_mut().filter(|it| it.best_name().is_some_and(is_numbered_body)) {
        if let Some(name) = instance.group.and_then(|group| raw.tree.description(group)) {
            instance.better_name = Some(name.to_owned());
        }
    }
}

/// Colliders and coarser copies stand for a model, so they are left out if it is there too.
pub(super) fn omit_stand_ins(raw: &mut RawModel) {
    let mut finest: FxHashMap<String, u8> = FxHashMap::default();
    for (name, level) in raw.kept().filter_map(Instance::best_name).map(level_of_detail) {
        finest.entry(name.to_owned()).and_modify(|known| *known = level.min(*known)).or_insert(level);
    }
    let is_collider = |it: &Instance| {
        it.best_name().is_some_and(is_collider) || it.group.is_some_and(|group| raw.tree.is_collider(group))
    };
    let has_model = !raw.kept().all(is_collider);
    for instance in raw.instances.iter_mut().filter(|instance| instance.omission.is_none()) {
        let is_coarser =
            instance.best_name().map(level_of_detail).is_some_and(|(of, level)| level > finest[of]);
        let collider = (has_model && is_collider(instance)).then_some(Omission::Collider);
        instance.omission = collider.or(is_coarser.then_some(Omission::LevelOfDetail));
    }
}

/// Those of the parts that are kept, and every id of those that are not, which it also lists in warnings.
///
/// The format's own names are numbered first, over all that the file holds. So no id in a corrections file comes to
/// mean another part because one has been hidden, or given a better name. A model's only part answers to the
/// file's `stem` too, which is its id wherever its own name is not found.
pub(super) fn identify(raw: &RawModel, stem: &str, warnings: &Warnings) -> (Vec<Ids>, Vec<String>) {
    let parts = raw.instances.iter().filter(|instance| instance.standing == Standing::Part);
    let own_ids = unique_ids(parts.map(|it| it.name.as_deref().unwrap_or(stem)), &FxHashSet::default());
    let is_renamed = |it: &Instance| it.standing != Standing::Part || it.best_name() != it.name.as_deref();
    let names = raw.instances.iter().filter(|it| is_renamed(it)).map(|it| it.best_name().unwrap_or(stem));
    let mut better_ids = unique_ids(names, &own_ids.iter().map(String::as_str).collect()).into_iter();

    let (mut kept, mut omitted, mut own_ids, mut own) = (Vec::new(), Vec::new(), own_ids.into_iter(), None);
    let mut lists: BTreeMap<Omission, Vec<String>> = BTreeMap::new();
    for instance in &raw.instances {
        if instance.standing == Standing::Part {
            own = own_ids.next();
        }
        let ids = match is_renamed(instance).then(|| better_ids.next()).flatten() {
            Some(id) => Ids { id, alias: own.clone().filter(|_| instance.standing != Standing::Uncounted) },
            None => Ids { id: own.clone().unwrap_or_default(), alias: None },
        };
        match instance.omission {
            Some(omission) => {
                lists.entry(omission).or_default().push(ids.id.clone());
                omitted.extend([ids.id].into_iter().chain(ids.alias));
            }
            None => kept.push(ids),
        }
    }
    if let [Ids { id, alias: alias @ None }] = &mut kept[..] {
        *alias = (id != stem).then(|| stem.to_owned());
    }
    warnings.extend(lists.into_iter().map(|(reason, parts)| ReadWarning::LeftOut { reason, parts }));
    let ids = kept.iter().map(|ids| ids.id.clone());
    let parts = Vec::from_iter(ids.filter(|id| id.contains(char::REPLACEMENT_CHARACTER)));
    warnings.extend((!parts.is_empty()).then_some(Warning::GarbledNames { parts }));
    (kept, omitted)
}
