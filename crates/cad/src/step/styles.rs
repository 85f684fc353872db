//! The colour of each body and face, and which are hidden.

use std::sync::Arc;

use glam::DVec3;
use pitcrew_base::Colour;
use rustc_hash::{FxHashMap, FxHashSet};

use super::exchange::{Exchange, Id};
use crate::material::{PartMaterial, srgb};

/// The later kinds win.
const STYLED: [&str; 3] =
    ["STYLED_ITEM", "OVER_RIDING_STYLED_ITEM", "CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM"];
const NAMED_COLOURS: [&str; 8] = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
/// A surface's style is about eight entities.
const LARGEST_STYLE: usize = 64;

#[derive(Default)]
pub(super) struct Styles {
    by_item: FxHashMap<Id, Vec<Style>>,
    hides_any: bool,
    /// Each distinct one.
    materials: Vec<Arc<PartMaterial>>,
}

#[derive(Default)]
struct Style {
    /// It holds only in a copy that all these occurrences lead to.
    within: Vec<Id>,
    material: Option<Arc<PartMaterial>>,
    assignments: Vec<Id>,
    is_hidden: bool,
}

impl Styles {
    /// `occurrence_of` leads from a style's context to the occurrence that it stands for.
    pub fn of(exchange: &Exchange, occurrence_of: &FxHashMap<Id, Id>) -> Self {
        let mut hidden = FxHashSet::default();
        for item in exchange.ids(&["INVISIBILITY"]).into_iter().flat_map(|id| exchange.references(id)) {
            let is_layer = exchange.is(
                item,
                &["PRESENTATION_LAYER_ASSIGNMENT", "MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION"],
            );
            hidden.extend(if is_layer { exchange.references(item) } else { vec![item] });
        }
        let (mut styles, mut known) =
            (Self { hides_any: !hidden.is_empty(), ..Self::default() }, FxHashMap::default());
        for &item in &hidden {
            styles.by_item.entry(item).or_default().push(Style { is_hidden: true, ..Style::default() });
        }
        for id in STYLED.into_iter().flat_map(|kind| exchange.ids(&[kind])) {
            let entity = exchange.get(id);
            let mut lists = entity.attributes.iter().filter(|it| !it.items().is_empty());
            let Some(item) = entity.attributes.iter().find_map(|it| it.reference()) else { continue };
            let assignments = Vec::from_iter(lists.next().into_iter().flat_map(|list| list.references()));
            let by_context =
                assignments.iter().filter(|&&it| exchange.is(it, &["PRESENTATION_STYLE_BY_CONTEXT"]));
            let contexts = by_context
                .filter_map(|&it| exchange.references(it).pop())
                .chain(lists.flat_map(|it| it.references()));
            let occurrence = |context: Id| {
                let is_own = exchange.is(context, &["MAPPED_ITEM", "NEXT_ASSEMBLY_USAGE_OCCURRENCE"]);
                occurrence_of.get(&context).copied().or(is_own.then_some(context))
            };
            let within = contexts.filter_map(occurrence).collect();
            let material = material(exchange, &assignments).map(|material| {
                let add = || styles.materials.push_mut(Arc::new(material.clone())).clone();
                known.entry(format!("{material:?}")).or_insert_with(add).clone()
            });
            styles.by_item.entry(item).or_default().push(Style {
                within,
                material,
                assignments,
                is_hidden: hidden.contains(&id),
            });
        }
        styles
    }

    /// Of any of these items, in the copy that `path` leads to.
    fn of_copy<'a>(&'a self, items: &'a [Id], path: &'a [Id]) -> impl Iterator<Item = &'a Style> {
        let styles = items.iter().filter_map(|item| self.by_item.get(item)).flatten();
        styles.filter(|style| style.within.iter().all(|occurrence| path.contains(occurrence)))
    }

    pub fn is_hidden(&self, items: &[Id], path: &[Id]) -> bool {
        self.of_copy(items, path).any(|style| style.is_hidden)
    }

    /// Whether each of a body's shells is hidden, or else each of that shell's faces.
    pub fn hides_all_of(&self, exchange: &Exchange, body: Id, path: &[Id]) -> bool {
        let all = |id, test: &dyn Fn(Id) -> bool| {
            let inner = exchange.references(id);
            !inner.is_empty() && inner.into_iter().all(test)
        };
        let is_hidden = |id| self.is_hidden(&[id], path);
        self.hides_any && all(body, &|shell| is_hidden(shell) || all(shell, &is_hidden))
    }

    /// A copy's own wins, and then that of the last of the items.
    pub fn material(&self, items: &[Id], path: &[Id]) -> Option<Arc<PartMaterial>> {
        let coloured = self.of_copy(items, path).filter(|style| style.material.is_some());
        coloured.max_by_key(|style| style.within.len())?.material.clone()
    }

    /// The entities that colour a face or a shell in every copy.
    pub fn assignments(&self, item: Id) -> Option<&[Id]> {
        let styles = self.by_item.get(&item)?;
        styles.iter().rfind(|it| it.material.is_some() && it.within.is_empty()).map(|it| &it.assignments[..])
    }

    /// Of a face that has come back from the converter with only its colour.
    pub fn with_colour(&self, colour: Colour) -> Option<Arc<PartMaterial>> {
        let is_near = |own: Colour| own.0.into_iter().zip(colour.0).all(|(a, b)| a.abs_diff(b) <= 1);
        self.materials.iter().find(|material| material.colour.is_some_and(is_near)).cloned()
    }
}

/// `None` if the styles give a surface no colour.
fn material(exchange: &Exchange, assignments: &[Id]) -> Option<PartMaterial> {
    let (mut material, mut pending) = (PartMaterial::default(), assignments.to_vec());
    for next in 0..LARGEST_STYLE {
        let Some(&id) = pending.get(next) else { break };
        let entity = exchange.get(id);
        let has = |start: &str| entity.kinds.iter().any(|kind| kind.starts_with(start));
        if has("COLOUR_RGB") {
            let [blue, green, red] = [1, 2, 3].map(|place| entity.last(place).number().unwrap_or_default());
            material.colour.get_or_insert(srgb(DVec3::new(red, green, blue)));
        } else if has("DRAUGHTING_PRE_DEFINED_COLOUR") {
            let bits = NAMED_COLOURS.iter().position(|&name| entity.text(0).as_deref() == Some(name));
            material.colour = material
                .colour
                .or(bits.map(|bits| Colour([0, 1, 2].map(|bit| 255 * (bits >> bit & 1) as u8))));
        } else if has("SURFACE_STYLE_TRANSPARENT") {
            material.opacity = entity.last(1).number().map(|transparency| 1.0 - transparency.clamp(0.0, 1.0));
        } else if ["PRESENTATION_STYLE", "SURFACE_S", "FILL_AREA_STYLE"].into_iter().any(has) {
            pending.extend(exchange.references(id));
        }
        if has("COLOUR_RGB") || has("FILL_AREA_STYLE") {
            material.name = material.name.or(entity.text(0));
        }
    }
    material.colour.is_some().then_some(material)
}
