//! TOML that is read and changed a value at a time.

use std::str::FromStr;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value};

use crate::toml_edits;

/// Its values are found by paths, such as `scene.0.title`. A change keeps the comments and the layout of the rest.
#[derive(Clone, Debug, Default, derive_more::Deref, derive_more::DerefMut, derive_more::Display)]
pub struct TomlDocument(DocumentMut);

impl FromStr for TomlDocument {
    type Err = toml_edit::TomlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

impl TomlDocument {
    /// The empty path is the whole.
    pub fn item(&self, path: &str) -> Option<&Item> {
        steps(path).try_fold(self.as_item(), |item, step| match step.parse::<usize>() {
            Ok(index) => item.get(index),
            Err(_) => item.get(step),
        })
    }

    /// Tables on the way are made if they are missing.
    fn item_mut(&mut self, path: &str) -> Option<&mut Item> {
        steps(path).try_fold(self.as_item_mut(), |item, step| match step.parse::<usize>() {
            Ok(index) => item.get_mut(index),
            Err(_) => item.get_mut(step),
        })
    }

    pub fn has(&self, path: &str) -> bool {
        self.item(path).is_some()
    }

    /// A copy, in which any table is an inline one.
    pub fn value(&self, path: &str) -> Option<Value> {
        self.item(path)?.clone().into_value().ok()
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.item(path)?.as_str()
    }

    pub fn number(&self, path: &str) -> Option<f64> {
        let item = self.item(path)?;
        item.as_float().or(item.as_integer().map(|whole| whole as f64))
    }

    pub fn numbers<const N: usize>(&self, path: &str) -> Option<[f64; N]> {
        let numbers = self.entries(path).into_iter().map(|entry| self.number(&entry));
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// The comment after a value.
    pub fn remark(&self, path: &str) -> Option<&str> {
        let suffix = self.item(path)?.as_value()?.decor().suffix()?.as_str()?;
        suffix.split_once('#').map(|(_, remark)| remark.trim())
    }

    /// The path of each entry of a list.
    pub fn entries(&self, list: &str) -> Vec<String> {
        let count = match self.item(list) {
            Some(Item::ArrayOfTables(tables)) => tables.len(),
            item => item.and_then(Item::as_array).map_or(0, Array::len),
        };
        (0..count).map(|index| format!("{list}.{index}")).collect()
    }

    pub fn keys(&self, table: &str) -> Vec<String> {
        let table = self.item(table).and_then(Item::as_table_like);
        table.into_iter().flat_map(|table| table.iter()).map(|(key, _)| key.to_owned()).collect()
    }

    /// The paths that there are, of those that a pattern stands for. In it, `*` is any entry of a list.
    pub fn matching(&self, pattern: &str) -> Vec<String> {
        let Some((list, rest)) = pattern.split_once(".*") else {
            return Vec::from_iter(self.has(pattern).then(|| pattern.to_owned()));
        };
        self.entries(list).iter().flat_map(|entry| self.matching(&format!("{entry}{rest}"))).collect()
    }

    /// The path of each string at or below one, and its text.
    pub fn texts(&self, path: &str) -> Vec<(String, &str)> {
        let keys = self.keys(path).into_iter().map(|key| Self::join(path, &key));
        let below = keys.chain(self.entries(path)).flat_map(|inner| self.texts(&inner));
        self.text(path).map(|text| (path.to_owned(), text)).into_iter().chain(below).collect()
    }

    pub fn join(path: &str, key: &str) -> String {
        if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
    }

    /// Nothing is set in what is neither a table nor a list.
    pub fn set(&mut self, path: &str, new: impl Into<Value>) {
        match self.item_mut(path) {
            Some(Item::Value(value)) => toml_edits::replace(value, new),
            Some(item) => *item = Item::Value(new.into()),
            None => {}
        }
    }

    /// As [`Self::set`], and the comment after it goes.
    pub fn overwrite(&mut self, path: &str, new: impl Into<Value>) {
        self.set(path, new);
        self.item_mut(path).and_then(Item::as_value_mut).into_iter().for_each(|it| it.decor_mut().clear());
    }

    /// A key, or an entry of a list.
    pub fn remove(&mut self, path: &str) {
        let (parent, last) = path.rsplit_once('.').unwrap_or(("", path));
        match (self.has(path).then(|| self.item_mut(parent)).flatten(), last.parse()) {
            (Some(Item::ArrayOfTables(tables)), Ok(index)) => drop(tables.remove(index)),
            (Some(Item::Value(Value::Array(list))), Ok(index)) => {
                let first = list.get(0).and_then(|first| first.decor().prefix().cloned());
                list.remove(index);
                if let Some(next) = list.get_mut(0).filter(|_| index == 0) {
                    next.decor_mut().set_prefix(first.unwrap_or_default());
                }
            }
            (table, _) => drop(table.and_then(Item::as_table_like_mut).map(|table| table.remove(last))),
        }
    }

    /// Adds to the end of a list, and returns the entry's path.
    pub fn push(&mut self, list: &str, entry: impl Into<Value>) -> String {
        self.insert(list, usize::MAX, entry)
    }

    /// Adds to a list before an index, or at its end, and returns the entry's path. A list that is missing is made.
    pub fn insert(&mut self, list: &str, index: usize, entry: impl Into<Value>) -> String {
        let (count, mut entry): (_, Value) = (self.entries(list).len(), entry.into());
        entry.decor_mut().clear();
        match (self.item_mut(list), entry) {
            (Some(item @ Item::None), Value::InlineTable(entry)) if !list.contains('.') => {
                *item = ArrayOfTables::from_iter([entry.into_table()]).into();
            }
            (Some(item @ Item::None), entry) => {
                let mut list = Array::new();
                if entry.is_inline_table() {
                    list.set_trailing("\n");
                    list.set_trailing_comma(true);
                }
                append(&mut list, entry);
                *item = list.into();
            }
            (Some(Item::ArrayOfTables(tables)), Value::InlineTable(entry)) => tables.push(entry.into_table()),
            (Some(Item::Value(Value::Array(list))), entry) => append(list, entry),
            _ => {}
        }
        (index..count).rev().for_each(|earlier| self.swap(list, earlier, earlier + 1));
        format!("{list}.{}", index.min(count))
    }

    /// Two entries of a list. A table takes the comments above it along.
    pub fn swap(&mut self, list: &str, one: usize, other: usize) {
        let paths = [one, other].map(|index| format!("{list}.{index}"));
        let [Some(a), Some(b)] = paths.each_ref().map(|path| self.item(path).cloned()) else { return };
        for (path, new) in paths.iter().zip([b, a]) {
            match (self.item_mut(path), new) {
                (Some(Item::Value(value)), Item::Value(new)) => toml_edits::replace(value, new),
                (Some(Item::Table(table)), Item::Table(mut new)) => {
                    set_positions(&mut new, table.position());
                    *table = new;
                }
                _ => {}
            }
        }
    }
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter(|step| !step.is_empty())
}

/// On a line of its own, if the list ends on another.
fn append(list: &mut Array, entry: Value) {
    let has_lines = list.trailing().as_str().is_some_and(|text| text.contains('\n'));
    list.push_formatted(if has_lines { entry.decorated("\n  ", "") } else { entry });
}

/// Tables are written in the order of their positions, so those within one must go where it does.
fn set_positions(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => set_positions(inner, position),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(|inner| set_positions(inner, position)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use toml_edit::InlineTable;

    use super::*;

    fn edited(text: &str, edit: impl FnOnce(&mut TomlDocument)) -> String {
        let mut document: TomlDocument = text.parse().unwrap();
        edit(&mut document);
        document.to_string()
    }

    #[test]
    fn a_table_that_moves_takes_its_comments_and_its_own_tables() {
        let [a, b] =
            ["\n# One.\n[[scene]]\nid = 1\n[[scene.cut]]\nid = 11\n", "\n# Two.\n[[scene]]\nid = 2  # two\n"];
        let text = format!("format = 1\n{a}{b}");
        assert_eq!(edited(&text, |it| it.swap("scene", 0, 1)), format!("format = 1\n{b}{a}"));
        assert_eq!(edited(&text, |it| it.remove("scene.0")), format!("format = 1\n{b}"));
        let inserted = edited(&text, |it| drop(it.insert("scene", 1, InlineTable::from_iter([("id", 3)]))));
        assert_eq!(inserted, format!("format = 1\n{a}\n[[scene]]\nid = 3\n{b}"));
    }

    #[test]
    fn what_is_missing_is_made_and_a_list_keeps_its_lines() {
        let text = edited("[[scene]]\nseconds = 2  # short\n", |it| {
            it.set("scene.0.seconds", 3);
            it.set("scene.0.colours.text", "#fff");
            it.remove("scene.0.absent.too");
            [1, 2, 3]
                .into_iter()
                .for_each(|id| drop(it.push("scene.0.cut", InlineTable::from_iter([("id", id)]))));
            it.remove("scene.0.cut.0");
            assert_eq!(it.matching("scene.*.cut.*.id"), ["scene.0.cut.0.id", "scene.0.cut.1.id"]);
        });
        assert_eq!(
            text,
            "[[scene]]\nseconds = 3  # short\ncolours = { text = \"#fff\" }\ncut = [\n  { id = 2 },\n  { id = 3 },\n]\n"
        );
    }
}
