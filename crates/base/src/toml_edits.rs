//! Changes to TOML that keep its comments and its layout.

use toml::Value as Plain;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};
use toml_writer::ToTomlValue;

/// As a TOML string on one line, which a comment can hold too.
pub fn quoted(text: &str) -> String {
    toml_writer::TomlStringBuilder::new(text).as_basic().to_toml_value()
}

/// With no more digits than an `f32` has, and no `.0`.
pub fn tidy(number: f64) -> Value {
    (number as f32 + 0.0).to_string().parse().unwrap_or(number.into())
}

/// Gives a value another, and keeps the comment after it.
pub fn replace(value: &mut Value, new: impl Into<Value>) {
    let decor = value.decor().clone();
    *value = new.into();
    *value.decor_mut() = decor;
}

/// Sets a key, where it stands if it is there already. `None` removes it.
pub fn set(table: &mut dyn TableLike, key: &str, new: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), new) {
        (Some(value), Some(new)) => replace(value, new),
        (None, Some(new)) => drop(table.insert(key, Item::Value(new))),
        (_, None) => drop(table.remove(key)),
    }
}

/// Makes in `text` the changes that turn `before` into `after`. Those two are a program's own writing of what the
/// text means, and of what it should mean. `None` if any of the three is not TOML.
pub fn rewritten(text: &str, before: &str, after: &str) -> Option<String> {
    let (mut document, new) = (text.parse::<DocumentMut>().ok()?, after.parse::<DocumentMut>().ok()?);
    let [before, after] = [before, after].map(str::parse::<toml::Table>);
    rewrite_table(document.as_table_mut(), &before.ok()?, &after.ok()?, new.as_table());
    Some(document.to_string())
}

/// `new` is `after`, as it is written.
fn rewrite_table(table: &mut dyn TableLike, before: &toml::Table, after: &toml::Table, new: &dyn TableLike) {
    before.keys().filter(|&key| !after.contains_key(key)).for_each(|key| set(table, key, None));
    for (key, written) in new.iter().filter(|&(key, _)| before.get(key) != after.get(key)) {
        match (table.get_mut(key), before.get(key), &after[key]) {
            (Some(item), Some(Plain::Table(before)), Plain::Table(after)) => {
                if let Some((table, new)) = item.as_table_like_mut().zip(written.as_table_like()) {
                    rewrite_table(table, before, after, new);
                }
            }
            (Some(item), Some(Plain::Array(before)), Plain::Array(after)) => {
                rewrite_list(item, &sources(before, after), written);
            }
            _ if written.is_value() => set(table, key, written.as_value().cloned()),
            _ => drop(table.insert(key, unplaced(written.clone()))),
        }
    }
}

/// For each entry of a list, the one that it was, and whether it is unchanged.
fn sources(before: &[Plain], after: &[Plain]) -> Vec<Option<(usize, bool)>> {
    let mut unused: Vec<usize> = (0..before.len()).collect();
    let mut take = |is_it: &dyn Fn(usize) -> bool| {
        unused.iter().position(|&index| is_it(index)).map(|place| unused.remove(place))
    };
    let same: Vec<_> = after.iter().map(|entry| take(&|index| before[index] == *entry)).collect();
    let source = |(place, same): (usize, Option<usize>)| {
        same.map(|index| (index, true)).or_else(|| take(&|index| index == place).map(|index| (index, false)))
    };
    same.into_iter().enumerate().map(source).collect()
}

fn rewrite_list(item: &mut Item, sources: &[Option<(usize, bool)>], written: &Item) {
    if let (Some(old), Some(new)) = (item.as_array_of_tables_mut(), written.as_array_of_tables()) {
        // Tables with one position are written in the order that they are in.
        let position = old.get(0).and_then(Table::position);
        let entry = |(source, new): (&Option<(usize, bool)>, &Table)| {
            let was = source.and_then(|(index, is_same)| Some((old.get(index)?, is_same)));
            let mut table = was.filter(|&(_, is_same)| is_same).map_or(new, |(old, _)| old).clone();
            *table.decor_mut() = was.map(|(old, _)| old.decor().clone()).unwrap_or_default();
            table.set_position(position);
            table
        };
        *old = sources.iter().zip(new.iter()).map(entry).collect();
    } else if let (Some(old), Ok(Value::Array(new))) = (item.as_array_mut(), written.clone().into_value()) {
        let mut list = Array::new();
        for (source, mut value) in sources.iter().zip(new) {
            let was = source.and_then(|(index, is_same)| Some((old.get(index)?, is_same)));
            let starts_line = |value: &&Value| {
                value.decor().prefix().and_then(|text| text.as_str()).is_some_and(|text| text.contains('\n'))
            };
            match was {
                Some((old, true)) => value = old.clone(),
                Some((old, false)) => *value.decor_mut() = old.decor().clone(),
                None if old.iter().last().filter(starts_line).is_some() => {
                    value = value.decorated("\n  ", "")
                }
                None => value.decor_mut().clear(),
            }
            list.push_formatted(value);
        }
        list.set_trailing(old.trailing().clone());
        list.set_trailing_comma(old.trailing_comma());
        *list.decor_mut() = old.decor().clone();
        *old = list;
    }
}

/// Its tables go after the one before them, and not where they were in their own document.
fn unplaced(mut item: Item) -> Item {
    item.as_table_mut().into_iter().for_each(|table| table.set_position(None));
    let tables = item.as_array_of_tables_mut().into_iter().flat_map(|tables| tables.iter_mut());
    tables.for_each(|table| table.set_position(None));
    item
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_changed_is_written_again() {
        let text = "# Mine.\nname = 'a'  # short\nold = 1\npart = [\n  # First.\n  { at = 1 },\n  # Second.\n  { at = 2 },\n  \
                    { at = 3 },\n]\n\n# The shell.\n[shell]\nheight = 1 # low\n\n# A star.\n[[mark]]\nid = 1\n\n[[mark]]\nid = 2\n";
        let plain = |name: &str, parts: &[f64], height: f64, mark: u8| {
            let parts: String = parts.iter().map(|at| format!("[[part]]\nat = {at:?}\n")).collect();
            format!("name = \"{name}\"\n[shell]\nheight = {height:?}\n{parts}[[mark]]\nid = {mark}\n")
        };
        let before = format!("old = 1\n{}[[mark]]\nid = 2\n", plain("a", &[1.0, 2.0, 3.0], 1.0, 1));
        assert_eq!(rewritten(text, &before, &before).unwrap(), text);
        assert_eq!(
            rewritten(text, &before, &plain("b", &[1.0, 2.5, 3.0, 4.0], 2.0, 7)).unwrap(),
            "# Mine.\nname = \"b\"  # short\npart = [\n  # First.\n  { at = 1 },\n  # Second.\n  { at = 2.5 },\n  { at = 3 },\n  \
             { at = 4.0 },\n]\n\n# The shell.\n[shell]\nheight = 2.0 # low\n\n# A star.\n[[mark]]\nid = 7\n"
        );
    }
}
