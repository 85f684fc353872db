//! `[[body]]`.

use glam::DAffine3;
use pitcrew_base::{Invalid, invalid};
use pitcrew_colliders::Body;
use pitcrew_geometry::Axis;
use toml_edit::{InlineTable, Value};

use super::Editor;
use crate::corrections::settle;

impl Editor<'_> {
    /// The path of the value that the rules give a body for a key, such as `torque`.
    pub fn of_body(&self, name: &str, key: &str) -> Option<String> {
        let mut paths = self.rules_of(name).into_iter().rev().map(|rule| format!("{rule}.{key}"));
        paths.find(|path| self.toml.has(path))
    }

    /// Makes a `wheel`, a `weapon` or a `hinge` of some parts, and returns its name.
    pub fn add_body(&mut self, parts: &[usize], role: &str) -> String {
        let bodies = self.set.map_or(&[][..], |set| &set.bodies);
        let is_free =
            |name: &String| bodies.iter().all(|body| body.name != *name) && self.rules_of(name).is_empty();
        let name = (1..).map(|number| format!("{role}{number}")).find(is_free).unwrap_or_default();
        self.move_parts(parts, &name);
        self.toml.push("body", InlineTable::from_iter([("name", name.as_str()), ("role", role)]));
        name
    }

    pub fn state_of_body(&mut self, body: &Body, key: &str, value: impl Into<Value>) {
        self.pin(body);
        let last = self.rules_of(&body.name).pop().map(|rule| format!("{rule}.{key}"));
        if let Some(path) = self.of_body(&body.name, key).or(last) {
            self.state(&path, value);
        }
    }

    /// As a `[[body]]` has it. What no longer applies is taken out.
    pub fn state_role(&mut self, body: &Body, role: &str) {
        self.state_of_body(body, "role", role);
        let is_hinge = !["wheel", "weapon", "frame"].contains(&role);
        self.forget_guesses(&body.name, &["torque", "rpm", "launch_speed"]);
        let spare = if is_hinge { "parent" } else { "range" };
        self.of_body(&body.name, spare).iter().for_each(|path| self.toml.remove(path));
        if !is_hinge {
            self.disown_riders(&body.name);
        }
    }

    /// The stated one, or else the one that was found.
    pub fn axis_of(&self, body: &Body) -> Option<Axis> {
        let stated = self.of_body(&body.name, "axis").and_then(|path| {
            let [point, direction] =
                ["point", "direction"].map(|key| self.toml.numbers(&format!("{path}.{key}")));
            let axis =
                Axis { point: point?.into(), direction: glam::DVec3::from(direction?).try_normalize()? };
            Some(axis.transformed(DAffine3::from_mat3(self.model().output_from_file())))
        });
        stated.or(body.joint.as_ref().map(|joint| joint.axis.into()))
    }

    /// A range that was guessed for the old axis is guessed again.
    pub fn state_axis_of(&mut self, body: &Body, axis: Axis) {
        self.state_of_body(body, "axis", settle::axis(self.model(), axis));
        self.forget_guesses(&body.name, &["range"]);
    }

    pub fn rename(&mut self, body: &Body, name: &str) -> Result<(), Invalid> {
        let mut others = self.set.iter().flat_map(|set| &set.bodies);
        if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || "_- ".contains(it)) {
            return Err(invalid!("a body's name is letters and digits, with spaces, `_` or `-` between"));
        } else if others.any(|other| other.name == name) || !self.rules_of(name).is_empty() {
            return Err(invalid!("there is a body called `{name}` already"));
        }
        self.pin(body);
        let is_added = !self.naming(&["wheel.*.name"], &body.name).is_empty();
        let of_part: &[&str] = if is_added { &["wheel.*.name", "part.*.id", "part.*.id.*"] } else { &[] };
        for path in
            self.naming(&[of_part, &["body.*.name", "body.*.parent", "part.*.body"]].concat(), &body.name)
        {
            self.toml.set(&path, name);
        }
        Ok(())
    }

    /// A `[[body]]` whose parts have all gone elsewhere would be an error.
    pub(super) fn forget_emptied_bodies(&mut self, gone: &[usize], to: &str) {
        let model = self.model();
        let has_gone = |id: &String| gone.iter().any(|&part| model.parts()[part].id == *id);
        for body in self.set.into_iter().flat_map(|set| &set.bodies) {
            if body.name != to && body.parts.iter().all(has_gone) {
                self.rules_of(&body.name).iter().rev().for_each(|rule| self.toml.remove(rule));
                self.disown_riders(&body.name);
            }
        }
    }

    /// Writes a body out as it was found, since another rig might give its name to other parts.
    fn pin(&mut self, body: &Body) {
        let Some(set) = self.set else { return };
        let ids = set.model().part_ids().enumerate().filter(|(_, id)| body.parts.iter().any(|own| own == id));
        let loose =
            ids.filter(|&(part, _)| self.of_part(part, "body").is_none()).map(|(_, id)| id.to_owned());
        let is_added = |id: &String| !self.naming(&["wheel.*.name"], id).is_empty();
        let loose = Vec::from_iter(loose.filter(|id| !is_added(id)));
        // A guess that has been taken out since must not come back.
        if self.of_body(&body.name, "role").is_none() || !loose.is_empty() {
            settle::body(self.toml, set, body, &loose);
        }
    }

    fn forget_guesses(&mut self, body: &str, keys: &[&str]) {
        for key in keys {
            self.of_body(body, key)
                .filter(|path| self.is_guessed(path))
                .iter()
                .for_each(|it| self.toml.remove(it));
        }
    }

    fn disown_riders(&mut self, body: &str) {
        self.naming(&["body.*.parent"], body).iter().for_each(|path| self.toml.remove(path));
    }

    fn rules_of(&self, body: &str) -> Vec<String> {
        let names = self.naming(&["body.*.name"], body);
        names.iter().map(|path| path.trim_end_matches(".name").to_owned()).collect()
    }

    fn naming(&self, patterns: &[&str], name: &str) -> Vec<String> {
        let paths = patterns.iter().flat_map(|pattern| self.toml.matching(pattern));
        paths.filter(|path| self.toml.text(path) == Some(name)).collect()
    }
}
