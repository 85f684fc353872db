//! Which other file each product is in. Every edition of the standard, and most programs, say it their own way.

use rustc_hash::FxHashMap;

use super::exchange::{Exchange, Id};
use crate::neighbours::file_name;

/// For each product that has a document, the names that its file may have, the likeliest first.
pub(super) fn file_names(exchange: &Exchange) -> FxHashMap<Id, Vec<String>> {
    let mut names: FxHashMap<Id, Vec<String>> = FxHashMap::default();
    let all = |kinds: &[&str]| exchange.ids(kinds).into_iter().map(|id| (id, exchange.references(id)));
    // Each of these gives one thing the names that another has.
    let pass = |names: &mut FxHashMap<Id, Vec<String>>, from: Id, to: Id| {
        let known = names.get(&from).into_iter().flatten().take(16).cloned().collect::<Vec<_>>();
        names.entry(to).or_default().extend(known);
    };

    for (id, references) in all(&["APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT"]) {
        let [_role, source, documents @ ..] = &references[..] else { continue };
        let name = exchange.get(id).text(0);
        let source =
            exchange.get(*source).last(1).items().iter().find_map(|it| it.text()).filter(|it| !it.is_empty());
        let in_source = source.as_ref().zip(name.as_ref()).map(|(folder, name)| format!("{folder}/{name}"));
        for &document in documents {
            names
                .entry(document)
                .or_default()
                .extend([&name, &in_source, &source].into_iter().flatten().cloned());
        }
    }
    for (id, _) in all(&["DOCUMENT_FILE", "DOCUMENT"]) {
        let entity = exchange.get(id);
        let is_file = |name: &String| entity.kinds.contains(&"DOCUMENT_FILE") || is_step(name);
        names
            .entry(id)
            .or_default()
            .extend([entity.text(0), entity.text(1)].into_iter().flatten().filter(is_file));
    }
    for (id, references) in all(&["PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS"]) {
        let [formation, context, documents @ ..] = &references[..] else { continue };
        let is_document = exchange.get(*context).text(0).is_some_and(|name| name.contains("document"));
        documents
            .iter()
            .for_each(|&document| pass(&mut names, document, if is_document { *formation } else { id }));
    }
    for (_, references) in all(&["DOCUMENT_PRODUCT_EQUIVALENCE"]) {
        references
            .first_chunk()
            .into_iter()
            .for_each(|&[document, formation]| pass(&mut names, formation, document));
    }
    for (_, references) in all(&["APPLIED_DOCUMENT_REFERENCE", "CC_DESIGN_SPECIFICATION_REFERENCE"]) {
        let [document, products @ ..] = &references[..] else { continue };
        products.iter().for_each(|&product| pass(&mut names, *document, product));
    }

    for names in names.values_mut() {
        // A path may be one on its author's machine.
        names.extend(Vec::from_iter(names.iter().map(|name| file_name(name).to_owned())));
        names.sort_by_key(|name| !is_step(name));
    }
    names
}

pub(super) fn is_step(name: &str) -> bool {
    [".stp", ".step", ".stpz", ".p21"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}
