//! Follows an assembly down to its bodies, through whatever files it is in.

use std::sync::Arc;

use glam::DAffine3;
use pitcrew_base::decode_text;
use rustc_hash::FxHashSet;

use super::exchange::{Exchange, Id};
use super::external::is_step;
use super::products::{Body, EXACT_BODIES, Products};
use super::styles::Styles;
use super::tessellated;
use crate::archive::{Archive, gunzipped};
use crate::error::{Result, Within, bail, quoted};
use crate::limits::{self, MAX_FILE_BYTES, MAX_NODES, MAX_PARTS};
use crate::material::PartMaterial;
use crate::names::is_meaningful;
use crate::neighbours::{Neighbours, beside};
use crate::raw_model::{Instance, Standing};
use crate::tree::Tree;

/// Of assemblies within assemblies. It only stops a cycle.
const DEEPEST: usize = 200;

pub(super) struct File {
    /// From the top file's folder.
    pub name: String,
    pub exchange: Exchange,
    pub styles: Styles,
    products: Products,
}

/// What a file places, before any of it is meshed.
#[derive(Default)]
pub(super) struct Layout {
    /// The top one is first.
    pub files: Vec<File>,
    pub tree: Tree,
    pub parts: Vec<PlacedPart>,
    pub wireframes: usize,
    /// The names of the products that are placed, and have nothing in them.
    pub empty: Vec<String>,
}

pub(super) struct PlacedPart {
    /// Its names and its group.
    pub instance: Instance,
    /// It is the same for the parts of one copy of a product.
    pub copy: usize,
    pub file: usize,
    pub model_from_part: DAffine3,
    pub bodies: Vec<PlacedBody>,
}

#[derive(Clone)]
pub(super) struct PlacedBody {
    pub body: Body,
    pub name: Option<String>,
    pub is_hidden: bool,
    pub material: Option<Arc<PartMaterial>>,
}

/// One copy of a product, and what it inherits.
#[derive(Clone, Default)]
struct Visit {
    number: usize,
    file: usize,
    product: Id,
    name: Option<String>,
    group: Option<usize>,
    model_from_product: DAffine3,
    /// The occurrences that lead to it in its own file.
    path: Vec<Id>,
    depth: usize,
    is_hidden: bool,
    material: Option<Arc<PartMaterial>>,
}

impl File {
    fn parse(name: String, bytes: &[u8]) -> Result<Self> {
        let exchange = Exchange::parse(&decode_text(bytes))?;
        let products = Products::of(&exchange)?;
        Ok(Self { name, styles: Styles::of(&exchange, &products.occurrence_of), exchange, products })
    }

    /// The names of the solids that none of its products has.
    pub fn unplaced(&self) -> Vec<String> {
        let placed =
            FxHashSet::from_iter(self.products.by_id.values().flat_map(|it| &it.bodies).map(|it| it.item));
        let is_unplaced =
            |&id: &Id| !placed.contains(&id) && !tessellated::is_linked_to_exact(&self.exchange, id);
        let ids = self
            .exchange
            .ids(&[&EXACT_BODIES[..], &tessellated::SETS].concat())
            .into_iter()
            .filter(is_unplaced);
        ids.map(|id| self.exchange.get(id).text(0).unwrap_or(format!("#{id}"))).collect()
    }
}

impl Layout {
    pub fn of(bytes: &[u8], neighbours: &Neighbours) -> Result<Self> {
        let mut layout = Self { files: vec![File::parse(String::new(), bytes)?], ..Self::default() };
        let (mut pending, mut visits) = (layout.roots(0, &Visit::default()), 0);
        while let Some(visit) = pending.pop() {
            visits += 1 + layout.files[visit.file].products.by_id[&visit.product].bodies.len();
            limits::check(visits + pending.len(), MAX_NODES, "components")?;
            pending.extend(layout.visit(Visit { number: visits, ..visit }, neighbours)?);
            limits::check(layout.parts.len(), MAX_PARTS, "parts")?;
        }
        Ok(layout)
    }

    /// The last first, as are all that are returned to be visited.
    fn roots(&self, file: usize, outer: &Visit) -> Vec<Visit> {
        let root = |&product: &Id| Visit {
            file,
            product,
            path: Vec::new(),
            depth: outer.depth + 1,
            ..outer.clone()
        };
        self.files[file].products.roots.iter().rev().map(root).collect()
    }

    /// Places a product's own bodies, and returns its components.
    fn visit(&mut self, mut visit: Visit, neighbours: &Neighbours) -> Result<Vec<Visit>> {
        let File { exchange, styles, products, .. } = &self.files[visit.file];
        let product = &products.by_id[&visit.product];
        let name = self.tree.part_name(visit.name.as_deref(), product.name.as_deref(), visit.group);
        if visit.depth > DEEPEST {
            bail!(
                "{} contains itself: its assemblies form a cycle",
                quoted(name.as_deref().unwrap_or_default())
            );
        }
        visit.is_hidden |= styles.is_hidden(&product.representations, &visit.path);
        visit.material = styles.material(&product.representations, &visit.path).or(visit.material);
        self.wireframes += product.wireframes;
        if !product.external.is_empty() {
            let (names, part) = (product.external.clone(), quoted(name.as_deref().unwrap_or_default()));
            let name = visit
                .name
                .clone()
                .or(product.name.clone())
                .filter(|it| is_meaningful(it))
                .or(product.name.clone());
            let file = self
                .open(visit.file, &names, neighbours)
                .within(|| format!("part {part} is in another file"));
            return match file {
                Err(_) if visit.is_hidden => Ok(Vec::new()),
                _ => Ok(self.roots(file?, &Visit { name, ..visit })),
            };
        }

        let placed = |body: &Body| {
            let items = [&body.through[..], &[body.representation, body.item]].concat();
            let path = [&visit.path[..], &body.through].concat();
            PlacedBody {
                body: body.clone(),
                name: exchange.get(body.item).text(0).filter(|name| name != "NONE"),
                is_hidden: visit.is_hidden
                    || styles.is_hidden(&items, &path)
                    || styles.hides_all_of(exchange, body.item, &path),
                material: styles.material(&items, &path).or(visit.material.clone()),
            }
        };
        let bodies = Vec::from_iter(product.bodies.iter().map(placed));
        let own_name =
            [&visit.name, &product.name].into_iter().flatten().find(|name| is_meaningful(name)).cloned();
        let has_components = !product.components.is_empty();
        if bodies.is_empty() && !has_components && visit.depth > 1 && !visit.is_hidden {
            self.empty.extend(name.clone());
        }
        // An occurrence with no name goes by its id, which is most often a number.
        let is_number = name.as_ref().is_some_and(|name| name.parse::<u64>().is_ok());
        let better_name = product.name.clone().filter(|name| is_number && is_meaningful(name));
        let (own_name, whole) =
            (better_name.clone().or(own_name), Instance { name, better_name, ..Instance::default() });
        let (parts, group) = parts_of(&mut self.tree, &visit, whole, own_name, bodies, has_components);
        self.parts.extend(parts);

        let components = product.components.iter().rev().map(|component| {
            let own = Vec::from_iter([component.occurrence].into_iter().chain(component.mapped_item));
            let path = [&visit.path[..], &own].concat();
            Visit {
                number: 0,
                file: visit.file,
                product: component.product,
                name: component.name.clone(),
                group,
                model_from_product: visit.model_from_product * component.parent_from_child,
                depth: visit.depth + 1,
                is_hidden: visit.is_hidden || styles.is_hidden(&own, &path),
                material: styles.material(&own, &path).or(visit.material.clone()),
                path,
            }
        });
        Ok(components.collect())
    }

    /// The index of the first file that is there, of those that a file may mean.
    fn open(&mut self, from: usize, names: &[String], neighbours: &Neighbours) -> Result<usize> {
        let paths = Vec::from_iter(names.iter().map(|name| beside(&self.files[from].name, name)));
        if let Some(known) =
            paths.iter().find_map(|path| self.files.iter().position(|file| file.name == *path))
        {
            return Ok(known);
        }
        let found = paths.iter().find_map(|path| Some((path, neighbours.read(path).ok()?)));
        let (path, bytes) = match found {
            Some(found) => found,
            None if is_step(&paths[0]) => (&paths[0], neighbours.read(&paths[0])?),
            None => bail!("{} is not STEP; export the assembly with its parts in it", quoted(&paths[0])),
        };
        let held: usize = self.files.iter().map(|file| file.exchange.text().len()).sum();
        limits::check(held + bytes.len(), MAX_FILE_BYTES as usize, "bytes in all its files")?;
        let file =
            unpacked(bytes).and_then(|bytes| File::parse(path.clone(), &bytes)).within(|| quoted(path))?;
        if file
            .products
            .by_id
            .values()
            .all(|product| product.bodies.is_empty() && product.external.is_empty())
        {
            bail!("{} holds no body", quoted(path));
        }
        self.files.push(file);
        Ok(self.files.len() - 1)
    }
}

/// A product's bodies as parts, and the group for its components. `whole` has its names as one part.
///
/// Each representation is a part, as solids and surfaces have one each. But an assembly's own bodies, and those of a
/// file with one product, are parts one by one, since that is how their designer sees them.
fn parts_of(
    tree: &mut Tree,
    visit: &Visit,
    whole: Instance,
    own_name: Option<String>,
    bodies: Vec<PlacedBody>,
    has_components: bool,
) -> (Vec<PlacedPart>, Option<usize>) {
    let shapes = Vec::from_iter(bodies.chunk_by(|a, b| a.body.representation == b.body.representation));
    let is_flat = visit.depth == 1 && !has_components && shapes.len() == 1 && bodies.len() > 1;
    let is_group = has_components || is_flat || shapes.len() > 1;
    let group = if is_group { Some(tree.add(own_name.as_deref(), visit.group)) } else { visit.group };
    let part = |instance: Instance, bodies: &[PlacedBody]| PlacedPart {
        instance: Instance { group, ..instance },
        copy: visit.number,
        file: visit.file,
        model_from_part: visit.model_from_product,
        bodies: bodies.to_vec(),
    };
    let mut parts = Vec::new();
    for shape in shapes {
        if !has_components && (visit.depth > 1 || bodies.len() == 1) {
            parts.push(part(whole.clone(), shape));
            continue;
        }
        for (index, body) in shape.iter().enumerate() {
            let own = tree.part_name(None, body.name.as_deref(), group);
            let standing = if index == 0 { Standing::Part } else { Standing::Piece };
            let instance = match is_flat {
                true => Instance { name: own, ..Instance::default() },
                false => Instance { better_name: own, standing, ..whole.clone() },
            };
            parts.push(part(instance, std::slice::from_ref(body)));
        }
    }
    (parts, group)
}

/// The text of a STEP file that may be a `.stpZ`.
fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>> {
    if !bytes.starts_with(b"PK") {
        return gunzipped(&bytes).unwrap_or(Ok(bytes));
    }
    let archive = Archive::open(&bytes, "zip")?;
    archive.read(archive.names().find(|name| is_step(name)).unwrap_or("STEP file"))
}
