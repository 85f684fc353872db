//! `[[part]]` and `[[split]]`.

use std::collections::BTreeSet;

use pitcrew_geometry::Axis;
use toml_edit::{InlineTable, Value};

use super::Editor;
use crate::corrections::edit::push;
use crate::corrections::select::Selector;
use crate::corrections::settle;
use crate::tyre::TRACK;

impl Editor<'_> {
    /// The path of the value that the rules give a part for a key, such as `colour`. Later rules win.
    pub fn of_part(&self, part: usize, key: &str) -> Option<String> {
        let paths = self.toml.entries("part").into_iter().rev().map(|rule| (format!("{rule}.{key}"), rule));
        paths.filter(|(path, _)| self.toml.has(path)).find(|(_, rule)| self.picks(rule, part)).map(|it| it.0)
    }

    /// Says the same of some parts. It is said of the whole of one that has only a piece among them.
    pub fn state_of_parts(&mut self, parts: &[usize], key: &str, value: impl Into<Value>) {
        let ids = BTreeSet::from_iter(parts.iter().map(|&part| self.source_id(part)));
        // A rule for just these may be changed, unless a later one would overrule it.
        let own = self.toml.entries("part").into_iter().rev().find_map(|rule| {
            let is_own = BTreeSet::from_iter(self.ids_of(&rule))
                == BTreeSet::from_iter(ids.iter().map(String::as_str));
            let overrules =
                self.toml.has(&format!("{rule}.{key}")) && parts.iter().any(|&part| self.picks(&rule, part));
            (is_own || overrules).then_some(is_own.then_some(rule))
        });
        let rule = own.flatten().unwrap_or_else(|| {
            let id = match &Vec::from_iter(&ids)[..] {
                [id] => Value::from(*id),
                ids => settle::list(ids.iter().map(|id| id.as_str())),
            };
            self.toml.push("part", InlineTable::from_iter([("id", id)]))
        });
        self.state(&format!("{rule}.{key}"), value);
    }

    /// Takes back a value that [`Self::of_part`] found, and its rule if that then says nothing.
    pub fn unstate_of_part(&mut self, path: &str) {
        self.toml.remove(path);
        let rule = path.rsplit_once('.').map_or("", |(rule, _)| rule);
        if self.toml.keys(rule).len() == 1 {
            self.toml.remove(rule);
        }
    }

    pub fn move_parts(&mut self, parts: &[usize], body: &str) {
        let id = |&part: &usize| self.model().parts()[part].id.clone();
        let (pieces, whole): (Vec<usize>, Vec<usize>) =
            parts.iter().partition(|part| settle::is_piece(&id(part)));
        let by_point = settle::members(self.model(), body, &Vec::from_iter(pieces.iter().map(id)));
        if !whole.is_empty() {
            self.state_of_parts(&whole, "body", body);
        }
        by_point.into_iter().for_each(|rule| _ = push(self.toml, "part", rule));
        self.forget_emptied_bodies(parts, body);
    }

    pub fn leave_out(&mut self, parts: &[usize]) {
        self.state_of_parts(parts, "ignore", true);
        self.forget_emptied_bodies(parts, "");
    }

    /// For each rule that leaves parts out, the path of its `ignore`, and what it picks.
    pub fn left_out(&self) -> Vec<(String, String)> {
        let rules = self.toml.entries("part").into_iter().map(|rule| (format!("{rule}.ignore"), rule));
        let ignoring =
            rules.filter(|(path, _)| self.toml.item(path).and_then(|it| it.as_bool()) == Some(true));
        let picked = |rule: &str| match self.toml.text(&format!("{rule}.glob")) {
            Some(glob) => glob.to_owned(),
            None if self.toml.has(&format!("{rule}.at")) => "the part at a point".to_owned(),
            None => self.ids_of(rule).join(", "),
        };
        ignoring.map(|(path, rule)| (path, picked(&rule))).collect()
    }

    /// Cuts a part in two at the plane across an axis. Rules that named it name both pieces.
    pub fn split(&mut self, part: usize, plane: Axis) {
        let (id, model) = (self.source_id(part), self.model());
        let mut names = (1..).map(|number| format!("{id} piece {number}"));
        let [below, above] = [(); 2]
            .map(|()| names.find(|name| self.read.part_ids().all(|other| other != name)).unwrap_or_default());
        for rule in self.toml.entries("part") {
            let ids = Vec::from_iter(self.ids_of(&rule).into_iter().map(str::to_owned));
            if ids.contains(&id) {
                let ids = ids.iter().filter(|&other| *other != id).chain([&below, &above]);
                self.toml.set(&format!("{rule}.id"), settle::list(ids.map(String::as_str)));
            }
        }
        let (point, normal) = (settle::point(model, plane.point), settle::direction(model, plane.direction));
        let split = [
            ("id", id.into()),
            ("point", point),
            ("normal", normal),
            ("below", below.into()),
            ("above", above.into()),
        ];
        self.toml.push("split", InlineTable::from_iter(split));
    }

    /// Takes back a `[[split]]`. Rules that named a piece name the whole.
    pub fn join(&mut self, split: &str) {
        let [id, below, above] =
            ["id", "below", "above"].map(|key| self.toml.text(&format!("{split}.{key}")).map(str::to_owned));
        for path in ["part.*.id", "part.*.id.*"].map(|pattern| self.toml.matching(pattern)).concat() {
            let is_piece = self
                .toml
                .text(&path)
                .is_some_and(|named| [&below, &above].iter().any(|it| it.as_deref() == Some(named)));
            id.iter().filter(|_| is_piece).for_each(|id| self.toml.set(&path, id));
        }
        self.toml.remove(split);
    }

    /// That of the part that was read, which a piece has no other than.
    pub(super) fn source_id(&self, part: usize) -> String {
        let id = &self.model().parts()[part].id;
        let is_read = self.read.part_ids().any(|known| known == id);
        let whole = id.strip_suffix(TRACK).or(id.rsplit_once('/').map(|(whole, _)| whole));
        whole.filter(|_| !is_read).unwrap_or(id).to_owned()
    }

    fn ids_of(&self, rule: &str) -> Vec<&str> {
        self.toml.texts(&format!("{rule}.id")).into_iter().map(|(_, id)| id).collect()
    }

    fn picks(&self, rule: &str, part: usize) -> bool {
        if let Some(point) = self.toml.numbers(&format!("{rule}.at")) {
            return Selector::At(point.into()).picks(self.model(), part);
        }
        let id = self.source_id(part);
        let Some(source) = self.read.part_ids().position(|known| known == id) else { return false };
        let glob = self.toml.text(&format!("{rule}.glob")).map(Selector::Glob);
        self.ids_of(rule).into_iter().map(Selector::Id).chain(glob).any(|it| it.picks(self.read, source))
    }
}
