//! Takes one exact body out of its file, with nothing that a converter could lose it to or trip on.

use std::fmt::Write;

use pitcrew_geometry::Aabb;
use rustc_hash::FxHashMap;

use super::exchange::{Exchange, Id, Token, tokens};
use super::frames::{metres_per_unit, vector};
use super::products::Body;
use super::styles::Styles;
use crate::error::{Result, fault};

const HEADER: &str = "ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN { 1 0 10303 214 1 1 1 1 }'));
ENDSEC;
DATA;
#1=APPLICATION_CONTEXT('');
#2=PRODUCT_CONTEXT('',#1,'mechanical');
#3=PRODUCT_DEFINITION_CONTEXT('part definition',#1,'design');
";
const HEADER_ENTITIES: Id = 3;

/// A STEP file in which each body is a product, called `b0`, `b1` and so on.
pub(super) struct Batch {
    text: String,
    last_id: Id,
    pub bodies: usize,
}

impl Default for Batch {
    fn default() -> Self {
        Self { text: HEADER.to_owned(), last_id: HEADER_ENTITIES, bodies: 0 }
    }
}

impl Batch {
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn whole(&self) -> String {
        format!("{}ENDSEC;\nEND-ISO-10303-21;\n", self.text)
    }

    /// Returns the box of the body's vertices, in metres.
    pub fn add(&mut self, exchange: &Exchange, styles: &Styles, body: &Body) -> Result<Aabb> {
        let context = exchange.references(body.representation).pop().unwrap_or_default();
        let mut copy =
            Renumbering { new_ids: FxHashMap::default(), order: Vec::new(), first: self.last_id + 1 };
        let (item, context) = (copy.id_for(body.item), copy.id_for(context));
        let (mut styled, mut bounds, mut next) = (Vec::new(), Aabb::EMPTY, 0);
        let scale = metres_per_unit(exchange, body.representation);
        while let Some(&id) = copy.order.get(next) {
            let source =
                exchange.source(id).ok_or_else(|| fault!("#{id} is missing; the file is damaged"))?;
            let new_id = copy.id_for(id);
            let _ = writeln!(self.text, "#{new_id}={};", copy.renumbered(source));
            if source.starts_with("VERTEX_POINT(") || source.starts_with("POLY_LOOP(") {
                let points =
                    exchange.references(id).into_iter().filter_map(|it| vector(exchange.get(it).last(1)));
                bounds = bounds.union(Aabb::of(points.map(|point| point * scale)));
            }
            // The body's own colour may differ from copy to copy, and is not the converter's business.
            if let Some(assignments) = styles.assignments(id).filter(|_| id != body.item) {
                let assignments = list(assignments.iter().map(|&it| copy.id_for(it)));
                styled.push(format!("STYLED_ITEM('',{assignments},#{new_id})"));
            }
            next += 1;
        }
        self.last_id += copy.order.len() as Id;

        let styled = list(Vec::from_iter(styled.iter().map(|entity| self.push(entity))));
        if styled != "()" {
            self.push(&format!(
                "MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',{styled},#{context})"
            ));
        }
        let name = format!("b{}", self.bodies);
        let product = self.push(&format!("PRODUCT('{name}','{name}','',(#2))"));
        let formation = self.push(&format!("PRODUCT_DEFINITION_FORMATION('','',#{product})"));
        let definition = self.push(&format!("PRODUCT_DEFINITION('design','',#{formation},#3)"));
        let shape = self.push(&format!("PRODUCT_DEFINITION_SHAPE('','',#{definition})"));
        let representation = self.push(&format!("SHAPE_REPRESENTATION('',(#{item}),#{context})"));
        self.push(&format!("SHAPE_DEFINITION_REPRESENTATION(#{shape},#{representation})"));
        self.bodies += 1;
        Ok(bounds)
    }

    fn push(&mut self, entity: &str) -> Id {
        self.last_id += 1;
        let _ = writeln!(self.text, "#{}={entity};", self.last_id);
        self.last_id
    }
}

/// The entities of one body, in the order in which they are met.
struct Renumbering {
    new_ids: FxHashMap<Id, Id>,
    order: Vec<Id>,
    first: Id,
}

impl Renumbering {
    fn id_for(&mut self, old: Id) -> Id {
        *self.new_ids.entry(old).or_insert_with(|| {
            self.order.push(old);
            self.first + self.order.len() as Id - 1
        })
    }

    /// Strings are blanked, but for plain words, which may name a unit or a colour.
    fn renumbered(&mut self, source: &str) -> String {
        let mut text = String::with_capacity(source.len());
        for token in tokens(source) {
            let _ = match token {
                Token::Reference(id) => write!(text, "#{}", self.id_for(id)),
                Token::Text(word) if word.bytes().all(|it| it.is_ascii_alphabetic() || it == b'_') => {
                    write!(text, "'{word}'")
                }
                Token::Text(_) => text.write_str("''"),
                Token::Word(word) => text.write_str(word),
                Token::Mark(mark) => text.write_char(mark),
            };
        }
        text
    }
}

fn list(ids: impl IntoIterator<Item = Id>) -> String {
    format!("({})", Vec::from_iter(ids.into_iter().map(|id| format!("#{id}"))).join(","))
}
