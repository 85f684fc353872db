//! Changes the text of a corrections file, and keeps its comments.

use glam::DVec3;
use pitcrew_base::toml_edits;
use pitcrew_cad::Model;
use pitcrew_convex_decomp::advanced::Solid;
use pitcrew_geometry::Mesh;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value};

use super::FORMAT;
use crate::{Settings, WeaponChoice};

/// The text of a file with no corrections in it.
pub fn blank_corrections() -> String {
    format!("format = {FORMAT}\n")
}

/// Sets or removes a key that is for the whole model, such as `units`. `None` if the text is not TOML.
pub fn with_stated(corrections: &str, key: &str, value: Option<&str>) -> Option<String> {
    let mut document: DocumentMut = corrections.parse().ok()?;
    toml_edits::set(document.as_table_mut(), key, value.map(Value::from));
    Some(document.to_string())
}

/// Changes the keys of the settings that differ from what the file says. `None` if the text is not TOML.
pub fn with_settings(corrections: &str, said: &Settings, wanted: &Settings) -> Option<String> {
    let mut document: DocumentMut = corrections.parse().ok()?;
    for ((_, old), (key, new)) in keys_of(said).into_iter().zip(keys_of(wanted)) {
        if old.as_ref().map(Value::to_string) != new.as_ref().map(Value::to_string) {
            toml_edits::set(document.as_table_mut(), key, new);
        }
    }
    Some(document.to_string())
}

fn keys_of(settings: &Settings) -> [(&'static str, Option<Value>); 14] {
    fn text(value: Option<impl ToString>) -> Option<Value> {
        value.map(|value| value.to_string().into())
    }
    let count = |count: Option<usize>| count.map(|count| Value::from(count as i64));
    let weapon = settings.weapon.as_ref().and_then(|weapon| match weapon {
        WeaponChoice::Find => None,
        WeaponChoice::None => Some("none"),
        WeaponChoice::Part(id) => Some(id.as_str()),
    });
    [
        ("max_hulls", count(settings.max_hulls)),
        ("merge", settings.merge.map(Value::from)),
        ("tolerance", text(settings.tolerance)),
        ("max_vertices", count(settings.max_vertices)),
        ("no_overlap", settings.no_overlap.map(Value::from)),
        ("fill_holes", text(settings.fill_holes)),
        ("probe", text(settings.probe)),
        ("crevice", text(settings.crevice)),
        ("step_rate", settings.step_rate.map(Value::from)),
        ("weapon", text(weapon)),
        ("units", text(settings.read.unit)),
        ("up", text(settings.read.up)),
        ("forward", text(settings.read.forward)),
        ("mass", text(settings.mass)),
    ]
}

/// Adds a table to a list of them, however that is written. `None` if the key holds something else.
pub(super) fn push(document: &mut DocumentMut, list: &str, table: Table) -> Option<()> {
    match document.entry(list).or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
        Item::ArrayOfTables(tables) => tables.push(table),
        tables => tables.as_array_mut()?.push(table.into_inline_table()),
    }
    Some(())
}

/// As deep in a solid of the model as a few tries find, in the file's own coordinates.
pub(crate) fn point_in(placed: Mesh, model: &Model) -> Option<DVec3> {
    let solid = Solid::new([placed]).ok()?;
    let size = solid.bounds().diagonal();
    let halfway = |(point, normal): (DVec3, DVec3)| {
        let thickness = solid.first_hit(point - normal * 1e-6 * size, -normal, size)?;
        Some(point - normal * thickness / 2.0).filter(|&point| solid.contains(point))
    };
    let points = solid.surface_points(32).into_iter().filter_map(halfway);
    let deepest = points.max_by(|&a, &b| solid.distance(a).total_cmp(&solid.distance(b)))?;
    Some((model.output_from_file().inverse() * deepest * 1e6).round() / 1e6)
}
