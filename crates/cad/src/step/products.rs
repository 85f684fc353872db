//! A file's products: the bodies that each has, and where each places others.

use std::collections::BTreeMap;

use glam::DAffine3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::exchange::{Exchange, Id};
use super::frames::{metres_per_unit, placement};
use super::{external, tessellated};
use crate::error::{Result, bail, fault};
use crate::limits::{self, MAX_NODES};

/// Exact bodies. The last few are rare, and are here so that one which cannot be meshed is not passed over.
pub(super) const EXACT_BODIES: [&str; 10] = [
    "MANIFOLD_SOLID_BREP",
    "BREP_WITH_VOIDS",
    "FACETED_BREP",
    "SHELL_BASED_SURFACE_MODEL",
    "FACE_BASED_SURFACE_MODEL",
    "CSG_SOLID",
    "SOLID_REPLICA",
    "EXTRUDED_AREA_SOLID",
    "EXTRUDED_FACE_SOLID",
    "REVOLVED_AREA_SOLID",
];
const DEFINITIONS: [&str; 2] = ["PRODUCT_DEFINITION", "PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS"];
const OCCURRENCES: [&str; 2] = ["NEXT_ASSEMBLY_USAGE_OCCURRENCE", "QUANTIFIED_ASSEMBLY_COMPONENT_USAGE"];
/// Of representations within representations.
const DEEPEST: usize = 64;

#[derive(Default)]
pub(super) struct Product {
    pub name: Option<String>,
    pub representations: Vec<Id>,
    pub bodies: Vec<Body>,
    pub components: Vec<Component>,
    /// If it is in another file, the names that the file may have.
    pub external: Vec<String>,
    pub wireframes: usize,
}

#[derive(Clone)]
pub(super) struct Body {
    pub item: Id,
    pub representation: Id,
    /// The mapped items and representations that lead to it, from the outermost.
    pub through: Vec<Id>,
    pub product_from_body: DAffine3,
}

pub(super) struct Component {
    pub occurrence: Id,
    pub name: Option<String>,
    pub product: Id,
    pub mapped_item: Option<Id>,
    pub parent_from_child: DAffine3,
}

pub(super) struct Products {
    pub by_id: BTreeMap<Id, Product>,
    /// Those that no other places.
    pub roots: Vec<Id>,
    /// For a relationship or a representation that belongs to one occurrence, that occurrence.
    pub occurrence_of: FxHashMap<Id, Id>,
}

/// The links that a file has only one way, the other way round.
struct Links<'a> {
    exchange: &'a Exchange,
    /// Of a product or an occurrence.
    shapes: FxHashMap<Id, Vec<Id>>,
    /// The representations of a product's aspects, which may be more bodies, or only marks on its faces.
    aspects: FxHashMap<Id, Vec<Id>>,
    owners: FxHashMap<Id, Id>,
    /// Representations that are more of the same shape, in the same frame.
    joined: FxHashMap<Id, Vec<Id>>,
    /// The relationships that place other representations in one, with no occurrence.
    nested: FxHashMap<Id, Vec<Id>>,
    /// The relationship that places an occurrence.
    placements: FxHashMap<Id, Id>,
    /// The faces that some shell has.
    in_shells: FxHashSet<Id>,
}

impl Products {
    pub fn of(exchange: &Exchange) -> Result<Self> {
        let links = Links::of(exchange);
        let product = |id| {
            let named = exchange.target(id).and_then(|formation| exchange.target(formation));
            let name = named.map(|product| exchange.get(product)).and_then(|it| it.text(1).or(it.text(0)));
            (id, Product { name, representations: links.representations(id), ..Product::default() })
        };
        let mut by_id = BTreeMap::from_iter(exchange.ids(&DEFINITIONS).into_iter().map(product));
        let (mut placed, mut taken, mut visits) = (FxHashSet::default(), FxHashSet::default(), 0);
        for occurrence in exchange.ids(&OCCURRENCES) {
            let ends = exchange.references(occurrence);
            let [parent, child] =
                [0, 1].map(|end| ends.get(end).copied().filter(|id| by_id.contains_key(id)));
            let (parent, child) =
                parent.zip(child).ok_or_else(|| fault!("#{occurrence} places a part that is missing"))?;
            let component =
                links.component(occurrence, &by_id[&parent], (child, &by_id[&child]), &mut taken)?;
            by_id.entry(parent).or_default().components.push(component);
            placed.insert(child);
        }

        let mut files = external::file_names(exchange);
        for (id, product) in &mut by_id {
            links.gather(*id, product, &mut visits)?;
            if product.bodies.is_empty() && product.components.is_empty() {
                product.external = files.remove(id).unwrap_or_default();
            }
            let mapped =
                product.bodies.iter().flat_map(|body| &body.through).filter_map(|it| links.owners.get(it));
            placed.extend(mapped.filter(|&owner| owner != id && !product.representations.is_empty()));
        }
        let roots = Vec::from_iter(by_id.keys().copied().filter(|id| !placed.contains(id)));
        if roots.is_empty() && !by_id.is_empty() {
            bail!("its assemblies form a cycle");
        }
        let mut occurrence_of = FxHashMap::from_iter(links.placements.iter().map(|(&of, &by)| (by, of)));
        for (&owner, shapes) in links.shapes.iter().filter(|(owner, _)| !by_id.contains_key(owner)) {
            occurrence_of.extend(
                shapes.iter().filter(|it| !links.owners.contains_key(it)).map(|&shape| (shape, owner)),
            );
        }
        Ok(Self { by_id, roots, occurrence_of })
    }
}

impl<'a> Links<'a> {
    fn of(exchange: &'a Exchange) -> Self {
        let shells = exchange.ids(&["CLOSED_SHELL", "OPEN_SHELL", "CONNECTED_FACE_SET"]);
        let (shapes, aspects, owners, joined, nested, placements) = Default::default();
        let in_shells = shells.into_iter().flat_map(|shell| exchange.references(shell)).collect();
        let mut links = Self { exchange, shapes, aspects, owners, joined, nested, placements, in_shells };
        let pairs = |kind| {
            let pair =
                |id| exchange.references(id).first_chunk::<2>().map(|&[first, second]| (id, first, second));
            exchange.ids(&[kind]).into_iter().filter_map(pair)
        };

        for (_, property, representation) in pairs("SHAPE_DEFINITION_REPRESENTATION") {
            let mut owners =
                std::iter::successors(Some(property), |&id| exchange.target(id)).take(4).enumerate();
            let is_owner =
                |&(_, id): &(usize, Id)| exchange.is(id, &DEFINITIONS) || exchange.is(id, &OCCURRENCES);
            match owners.find(is_owner) {
                Some((1, owner)) => {
                    links.shapes.entry(owner).or_default().push(representation);
                    if exchange.is(owner, &DEFINITIONS) {
                        links.owners.entry(representation).or_insert(owner);
                    }
                }
                Some((_, owner)) => links.aspects.entry(owner).or_default().push(representation),
                None => {}
            }
        }
        for (_, relationship, shape) in pairs("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION") {
            links.placements.extend(exchange.target(shape).map(|occurrence| (occurrence, relationship)));
        }
        let placing = FxHashSet::from_iter(links.placements.values().copied());
        for (id, first, second) in
            pairs("SHAPE_REPRESENTATION_RELATIONSHIP").filter(|(id, ..)| !placing.contains(id))
        {
            if exchange.references(id).len() > 2 {
                links.nested.entry(second).or_default().push(id);
            } else {
                links.join(first, second);
            }
        }
        // Some programs tie a tessellated shape on by the bare supertype.
        let is_tessellated = |id| exchange.is(id, &["TESSELLATED_SHAPE_REPRESENTATION"]);
        for (id, first, second) in pairs("REPRESENTATION_RELATIONSHIP") {
            if exchange.kinds(id).len() == 1 && (is_tessellated(first) || is_tessellated(second)) {
                links.join(first, second);
            }
        }
        links
    }

    fn join(&mut self, first: Id, second: Id) {
        self.joined.entry(first).or_default().push(second);
        self.joined.entry(second).or_default().push(first);
    }

    fn representations(&self, product: Id) -> Vec<Id> {
        self.with_joined(self.shapes.get(&product).cloned().unwrap_or_default())
    }

    /// These, and all that are joined to them, short of another product's.
    fn with_joined(&self, mut found: Vec<Id>) -> Vec<Id> {
        let (mut seen, mut next) = (FxHashSet::from_iter(found.iter().copied()), 0);
        while let Some(representation) = found.get(next) {
            let others = self.joined.get(representation).into_iter().flatten();
            found.extend(others.filter(|&&other| !self.owners.contains_key(&other) && seen.insert(other)));
            next += 1;
        }
        found
    }

    /// A representation's references end with its context.
    fn items(&self, representation: Id) -> Vec<Id> {
        let mut items = self.exchange.references(representation);
        items.pop();
        items
    }

    /// `taken` are the mapped items that other occurrences are placed by.
    fn component(
        &self,
        occurrence: Id,
        parent: &Product,
        (product, child): (Id, &Product),
        taken: &mut FxHashSet<Id>,
    ) -> Result<Component> {
        let entity = self.exchange.get(occurrence);
        let texts = Vec::from_iter(
            entity.attributes.iter().take_while(|it| it.reference().is_none()).filter_map(|it| it.text()),
        );
        // Its description, its name, or its id.
        let name = texts.into_iter().rev().find(|text| !text.trim().is_empty());
        let mut component =
            Component { occurrence, name, product, mapped_item: None, parent_from_child: DAffine3::IDENTITY };

        if let Some(&relationship) = self.placements.get(&occurrence) {
            let (first, second_from_first) = self.relationship(relationship)?;
            // The child should be first, but is not in every program's files.
            let is_reversed =
                parent.representations.contains(&first) && !child.representations.contains(&first);
            component.parent_from_child =
                if is_reversed { second_from_first.inverse() } else { second_from_first };
            return Ok(component);
        }
        for &holder in self.shapes.get(&occurrence).into_iter().flatten().chain(&parent.representations) {
            for item in
                self.items(holder).into_iter().filter(|&item| self.exchange.is(item, &["MAPPED_ITEM"]))
            {
                let (mapped, parent_from_child) = self.mapped_item(item, holder)?;
                if child.representations.contains(&mapped) && taken.insert(item) {
                    return Ok(Component { mapped_item: Some(item), parent_from_child, ..component });
                }
            }
        }
        Ok(component)
    }

    /// Its first representation, and the transform from that to its second.
    fn relationship(&self, id: Id) -> Result<(Id, DAffine3)> {
        let exchange = self.exchange;
        let damaged = || fault!("the placement #{id} is damaged, or of a kind that cannot be read");
        let (first, second, transformation) = match exchange.references(id)[..] {
            [first, second, transformation] => (first, second, transformation),
            [first, _] => return Ok((first, DAffine3::IDENTITY)),
            _ => return Err(damaged()),
        };
        let frame =
            |item, within| placement(exchange, item, metres_per_unit(exchange, within)).ok_or_else(damaged);
        if !exchange.is(transformation, &["ITEM_DEFINED_TRANSFORMATION"]) {
            return Ok((first, frame(transformation, second)?));
        }
        let [mut from, mut to] = exchange.references(transformation)[..] else { return Err(damaged()) };
        // Nor are its two frames always in the order of its representations.
        let (in_first, in_second) = (self.items(first), self.items(second));
        let has_only = |items: &[Id], this, other| items.contains(this) && !items.contains(other);
        if has_only(&in_first, &to, &from) && has_only(&in_second, &from, &to) {
            (from, to) = (to, from);
        }
        Ok((first, frame(to, second)? * frame(from, first)?.inverse()))
    }

    /// The representation that it maps, and the transform from that to the one that holds it.
    fn mapped_item(&self, item: Id, holder: Id) -> Result<(Id, DAffine3)> {
        let exchange = self.exchange;
        let frame = |item, within| placement(exchange, item, metres_per_unit(exchange, within));
        let read = || {
            let &[map, target] = exchange.references(item).first_chunk()?;
            let &[origin, mapped] = exchange.references(map).first_chunk()?;
            Some((mapped, frame(target, holder)? * frame(origin, mapped)?.inverse()))
        };
        read().ok_or_else(|| fault!("the placement #{item} is damaged, or of a kind that cannot be read"))
    }

    /// Finds a product's own bodies. Its components must be known.
    fn gather(&self, id: Id, product: &mut Product, visits: &mut usize) -> Result<()> {
        let of_children =
            FxHashSet::from_iter(product.components.iter().flat_map(|it| self.representations(it.product)));
        let aspects = self.aspects.get(&id).into_iter().flatten();
        let start = |&representation: &Id| (representation, Vec::new(), DAffine3::IDENTITY);
        let mut pending = Vec::from_iter(product.representations.iter().chain(aspects).rev().map(start));
        let mut seen = FxHashSet::default();
        while let Some((representation, through, product_from_body)) = pending.pop() {
            if through.len() > 2 * DEEPEST {
                bail!("#{representation} contains itself: its placements form a cycle");
            }
            let mut inner = Vec::new();
            for &relationship in self.nested.get(&representation).into_iter().flatten() {
                inner.push((relationship, self.relationship(relationship)?));
            }
            for item in self.items(representation) {
                *visits += 1;
                limits::check(*visits + pending.len(), 10 * MAX_NODES, "items in its shapes")?;
                if self.exchange.source(item).is_none() {
                    bail!("#{representation} has #{item} in it, which is missing; the file is damaged");
                } else if !seen.insert((item, through.clone())) {
                    continue;
                } else if self.exchange.is(item, &["MAPPED_ITEM"]) {
                    inner.push((item, self.mapped_item(item, representation)?));
                } else if self.is_body(item) {
                    product.bodies.push(Body {
                        item,
                        representation,
                        through: through.clone(),
                        product_from_body,
                    });
                } else if self.exchange.is(item, &["GEOMETRIC_CURVE_SET", "EDGE_BASED_WIREFRAME_MODEL"]) {
                    product.wireframes += 1;
                }
            }
            for (by, (mapped, outer_from_inner)) in
                inner.into_iter().rev().filter(|(_, (it, _))| !of_children.contains(it))
            {
                let (through, placed) =
                    ([&through[..], &[by, mapped]].concat(), product_from_body * outer_from_inner);
                pending.extend(
                    self.with_joined(vec![mapped]).into_iter().map(|it| (it, through.clone(), placed)),
                );
            }
        }
        if product.bodies.iter().any(|body| self.exchange.is(body.item, &EXACT_BODIES)) {
            product.bodies.retain(|body| !tessellated::is_linked_to_exact(self.exchange, body.item));
        }
        Ok(())
    }

    fn is_body(&self, item: Id) -> bool {
        let exchange = self.exchange;
        let is_bounded = |id| {
            exchange.kinds(id).iter().any(|it| {
                it.contains("SURFACE")
                    && (it.contains("BOUNDED") || it.contains("TRIMMED") || it.contains("SPLINE"))
            })
        };
        exchange.is(item, &EXACT_BODIES)
            || tessellated::is_body(exchange, item)
            || (exchange.is(item, &["ADVANCED_FACE", "FACE_SURFACE"]) && !self.in_shells.contains(&item))
            || (exchange.is(item, &["GEOMETRIC_SET"])
                && exchange.references(item).into_iter().any(is_bounded))
    }
}
