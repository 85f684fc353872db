//! Writes what a rig guessed into a robot file, as lines that can be edited. What the file states already is left.
//!
//! Each function returns `None` if the text is not a robot file.

use std::f64::consts::TAU;

use glam::DVec3;
use pitcrew_base::toml_edits::tidy;
use pitcrew_base::{TomlDocument, Unit, Warning};
use pitcrew_cad::{Model, SignedAxis};
use pitcrew_colliders::{Body, Hitboxes, Role};
use pitcrew_geometry::Axis;
use pitcrew_kit::Class;
use serde_json::json;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};

use super::edit::{point_in, push};
use super::select::Selector;
use crate::HitboxSet;
use crate::tyre::TRACK;

const GUESSED: &str = "guessed";
const OF_CLASS: &str = "usual in its class";

/// Whether the comment after a value is one that was put there with a guess.
pub(super) fn marks_a_guess(remark: &str) -> bool {
    remark.contains(GUESSED) || remark.ends_with(OF_CLASS)
}

/// Its axes, its class and its mass, which parts turn about what, and its unit if it was `told` that that was a guess.
pub fn rig(text: &str, set: &HitboxSet, class: &Class, told: &[Warning]) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let is_unit_guessed = told.iter().any(|warning| matches!(warning, Warning::GuessedUnit { .. }));
    for (key, value) in frame_of(set).into_iter().filter(|(key, _)| is_unit_guessed || *key != "units") {
        state(document.as_item_mut(), key, value, GUESSED);
    }
    if !document.contains_key("class") {
        state(document.as_item_mut(), "class", &class.id, GUESSED);
        mass(&mut document, class);
    }
    document.entry("drive").or_insert(Item::Table(Table::new()));
    bodies(&mut document, set)?;
    for body in &set.bodies {
        let is_steel = body.role == Role::Weapon && body.materials.is_empty();
        let whole = Vec::from_iter(body.parts.iter().filter(|id| !is_piece(id)));
        if is_steel && !whole.is_empty() {
            push(&mut document, "part", rule_for(whole, "material", "steel", GUESSED))?;
        }
        let wedges = Vec::from_iter(body.wedges.iter().filter(|id| !is_piece(id)));
        if !wedges.is_empty() {
            push(&mut document, "part", rule_for(wedges, "role", "wedge", "or plain"))?;
        }
    }
    Some(document.to_string())
}

/// Builders use all the weight that they may.
pub(super) fn mass(document: &mut DocumentMut, class: &Class) {
    let grams = (1000.0 * class.limit).floor().max(1.0);
    state(document.as_item_mut(), "mass", format!("{}kg", grams / 1000.0), "guessed: its class's limit");
}

/// Its health, its drive and its motors, from a set that has them all.
pub fn figures(text: &str, set: &Hitboxes) -> Option<String> {
    let (mut document, rig): (DocumentMut, _) = (text.parse().ok()?, set.rig.as_ref()?);
    let put = |table: &mut Item, key: &str, value: Option<f64>, unit: &str| {
        value.into_iter().for_each(|value| state(table, key, rounded(value), &format!("{unit}{OF_CLASS}")));
    };
    put(document.as_item_mut(), "health", rig.health, "");
    let drive = document.get_mut("drive")?;
    put(drive, "top_speed", rig.drive.top_speed, "m/s, ");
    put(drive, "torque", rig.drive.torque, "N m at each wheel, ");
    put(drive, "grip", rig.drive.grip, "");
    for body in set.bodies.iter().filter(|body| body.role != Role::Wheel) {
        let Some((joint, table)) = body.joint.as_ref().zip(table_of(&mut document, &body.name)) else {
            continue;
        };
        put(table, "torque", joint.torque, "N m, ");
        put(table, "rpm", joint.speed.map(|speed| speed * 60.0 / TAU), "");
        put(table, "launch_speed", joint.launch_speed, "m/s, ");
    }
    Some(document.to_string())
}

/// An `[[accept]]` for each warning, under its own words.
pub fn warnings(text: &str, warnings: &[Warning]) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    for warning in warnings {
        let (mut table, fields) = (Table::new(), json!(warning));
        for (key, value) in fields.as_object()?.iter().filter(|(key, _)| *key != "message") {
            let value = match value {
                serde_json::Value::Array(items) => list(items.iter().filter_map(|item| item.as_str())),
                serde_json::Value::String(text) => text.into(),
                other => other.to_string().parse().ok()?,
            };
            table.insert(key, value.into());
        }
        table.decor_mut().set_prefix(format!("\n# {}\n", warning.to_string().replace(char::is_control, " ")));
        push(&mut document, "accept", table)?;
    }
    Some(document.to_string())
}

/// The [`runners_up`], below the robot's own keys.
pub fn doubts(text: &str, warnings: &[Warning]) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let Some(drive) = document.get_mut("drive")?.as_table_mut() else {
        return Some(text.to_owned() + &runners_up(warnings));
    };
    let above = drive.decor().prefix().and_then(|text| text.as_str()).unwrap_or("\n").to_owned();
    drive.decor_mut().set_prefix(runners_up(warnings) + &above);
    Some(document.to_string())
}

/// Each close runner-up, as comments that can be switched on. Those of the robot's own keys are first, as TOML needs.
pub fn runners_up(warnings: &[Warning]) -> String {
    let mut offers = Vec::from_iter(warnings.iter().filter_map(|warning| match warning {
        Warning::UnsureChoice { runner_up, lines } => Some((runner_up.replace(char::is_control, " "), lines)),
        _ => None,
    }));
    offers.sort_by_key(|(_, lines)| lines.starts_with('['));
    offers
        .into_iter()
        .map(|(runner_up, lines)| format!("\n# If instead {runner_up}:\n# {}\n", lines.replace('\n', "\n# ")))
        .collect()
}

/// The values of `units`, `up` and `forward`. A robot that is drawn askew has no axis for some.
pub(super) fn frame_of(set: &HitboxSet) -> Vec<(&'static str, String)> {
    let [_, up, forward] = set.output_from_file.map(DVec3::from);
    let unit = Unit::of_length(up.length()).map(|unit| ("units", unit.to_string()));
    let axes = [("up", up), ("forward", forward)].into_iter();
    unit.into_iter()
        .chain(axes.map_while(|(key, it)| Some((key, SignedAxis::along(it)?.to_string()))))
        .collect()
}

/// A `[[body]]` for each that moves, and then the `[[part]]`s that put parts in them.
pub(super) fn bodies(document: &mut DocumentMut, set: &HitboxSet) -> Option<()> {
    let stated: TomlDocument = document.to_string().parse().ok()?;
    set.bodies.iter().filter(|body| body.joint.is_some()).try_for_each(|it| {
        let is_its_rule = |rule: &String| stated.text(&format!("{rule}.body")) == Some(&it.name);
        let rules = stated.entries("part").into_iter().filter(is_its_rule);
        let listed = Vec::from_iter(rules.flat_map(|rule| stated.texts(&format!("{rule}.id"))));
        let unlisted = it.parts.iter().filter(|id| listed.iter().all(|(_, other)| other != id));
        body(document, set, it, &Vec::from_iter(unlisted.cloned()))
    })
}

/// The same for one, with these of its parts.
pub(super) fn body(document: &mut DocumentMut, set: &HitboxSet, body: &Body, parts: &[String]) -> Option<()> {
    let joint = body.joint.as_ref()?;
    if table_of(document, &body.name).is_none() {
        push(document, "body", Table::from_iter([("name", &body.name)]))?;
    }
    let table = table_of(document, &body.name)?;
    let choices =
        if body.role == Role::Hinge { "guessed: flipper, lifter, hammer or passive" } else { GUESSED };
    state(table, "role", body.purpose(), choices);
    if joint.parent != set.bodies[0].name {
        state(table, "parent", &joint.parent, "");
    }
    // A range is about the axis that is stated with it.
    if table.get("range").is_none() {
        state(table, "axis", axis(set.model(), joint.axis.into()), GUESSED);
    }
    if let Some(range) = joint.range {
        let range = Value::from_iter(range.map(|angle| rounded(angle.to_degrees())));
        state(table, "range", range, "degrees, guessed");
    }
    members(set.model(), &body.name, parts).into_iter().try_for_each(|rule| push(document, "part", rule))
}

/// A point of a model, in its file's own units and axes.
pub(super) fn point(model: &Model, point: DVec3) -> Value {
    triple(model.output_from_file().inverse() * point)
}

pub(super) fn direction(model: &Model, direction: DVec3) -> Value {
    triple((model.output_from_file().inverse() * direction).normalize())
}

pub(super) fn axis(model: &Model, axis: Axis) -> InlineTable {
    InlineTable::from_iter([
        ("point", point(model, axis.point)),
        ("direction", direction(model, axis.direction)),
    ])
}

fn triple(vector: DVec3) -> Value {
    Value::from_iter(vector.to_array().map(|value| tidy((value * 1e7).round() / 1e7)))
}

/// A piece of a part has no id in the model's file, so it is picked by a point that is in nothing else.
pub(super) fn members(model: &Model, body: &str, parts: &[String]) -> Vec<Table> {
    let (pieces, whole): (Vec<_>, Vec<_>) =
        parts.iter().filter(|id| !id.ends_with(TRACK)).partition(|id| is_piece(id));
    let by_point = pieces.into_iter().filter_map(|id| {
        let point = point_in(model.mesh_of(model.part_ids().position(|other| other == id)?), model)?;
        Selector::At(point).parts(model).ok()?;
        Some(Table::from_iter([("at", Value::from_iter(point.to_array())), ("body", Value::from(body))]))
    });
    (!whole.is_empty()).then(|| rule_for(whole, "body", body, "")).into_iter().chain(by_point).collect()
}

pub(super) fn is_piece(id: &str) -> bool {
    id.rsplit_once('/').is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}

fn rule_for(ids: Vec<&String>, key: &str, value: &str, remark: &str) -> Table {
    Table::from_iter([("id", list(ids.into_iter().map(String::as_str))), (key, remarked(value, remark))])
}

/// The last `[[body]]` of that name, since that one wins.
fn table_of<'a>(document: &'a mut DocumentMut, body: &str) -> Option<&'a mut Item> {
    let tables = document.get_mut("body")?;
    let names = (0..).map_while(|index: usize| Some(tables.get(index)?.get("name").and_then(Item::as_str)));
    let last = Vec::from_iter(names).into_iter().rposition(|name| name == Some(body))?;
    tables.get_mut(last)
}

fn state(table: &mut Item, key: &str, value: impl Into<Value>, remark: &str) {
    let value = if table.is_inline_table() { value.into() } else { remarked(value, remark) };
    if let Some(table) = table.as_table_like_mut() {
        table.entry(key).or_insert(value.into());
    }
}

fn remarked(value: impl Into<Value>, remark: &str) -> Value {
    if remark.is_empty() { value.into() } else { value.into().decorated(" ", format!("  # {remark}")) }
}

/// A long one has a line for each.
pub(super) fn list<'a>(texts: impl Iterator<Item = &'a str>) -> Value {
    let mut list = Array::from_iter(texts);
    if list.to_string().len() > 100 {
        list.iter_mut().for_each(|text| text.decor_mut().set_prefix("\n  "));
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
    list.into()
}

/// To four figures.
fn rounded(value: f64) -> Value {
    tidy(format!("{value:.3e}").parse().unwrap_or(value))
}
