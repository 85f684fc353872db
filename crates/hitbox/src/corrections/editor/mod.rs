//! Changes a robot file by what is pointed at in its model.

mod bodies;
mod extras;
mod parts;
mod round_face;

use glam::DVec3;
use pitcrew_base::{TomlDocument, Warning};
use pitcrew_cad::{Model, SignedAxis};
use pitcrew_kit::Class;
use toml_edit::Value;

use super::settle;
use crate::HitboxSet;
pub use round_face::RoundFace;

/// Parts, points and directions are those of [`Self::model`], and lengths are metres.
pub struct Editor<'a> {
    pub toml: &'a mut TomlDocument,
    read: &'a Model,
    set: Option<&'a HitboxSet>,
}

impl<'a> Editor<'a> {
    /// `read` is the corrected model, and `set` any fit of that. They may be for a slightly earlier text.
    pub fn new(toml: &'a mut TomlDocument, read: &'a Model, set: Option<&'a HitboxSet>) -> Self {
        Self { toml, read, set }
    }

    pub fn model(&self) -> &'a Model {
        self.set.map_or(self.read, HitboxSet::model)
    }

    /// Whether a value is left out, or is still as it was guessed.
    pub fn is_guessed(&self, path: &str) -> bool {
        !self.toml.has(path) || self.toml.remark(path).is_some_and(settle::marks_a_guess)
    }

    /// Its mass and its figures follow, where they were guesses.
    pub fn state_class(&mut self, class: &Class) {
        self.state("class", &class.id);
        self.forget_class_guesses();
        settle::mass(self.toml, class);
    }

    /// Takes out the guesses that rest on its size.
    pub fn forget_class_guesses(&mut self) {
        let keys = ["class", "mass", "health", "drive.top_speed", "drive.torque", "drive.grip"];
        let of_bodies = ["body.*.torque", "body.*.rpm", "body.*.launch_speed"];
        for path in Vec::from_iter(keys.into_iter().chain(of_bodies).flat_map(|it| self.toml.matching(it))) {
            if self.is_guessed(&path) {
                self.toml.remove(&path);
            }
        }
    }

    /// Sets a value, which is then no guess.
    pub fn state(&mut self, path: &str, value: impl Into<Value>) {
        if self.is_guessed(path) { self.toml.overwrite(path, value) } else { self.toml.set(path, value) }
    }

    /// The axis of the model's file that is nearest to a direction.
    pub fn file_axis(&self, direction: DVec3) -> SignedAxis {
        SignedAxis::nearest(self.model().output_from_file().transpose() * direction)
    }

    /// Stands it on the side that faces a direction.
    pub fn stand_on(&mut self, outward: DVec3) {
        self.state_axis("up", self.file_axis(-outward));
    }

    /// Makes the side that faces a direction its front. If that is its top or its bottom, it is tipped over.
    pub fn face(&mut self, outward: DVec3) {
        let outward = SignedAxis::nearest(outward).direction();
        let up = if outward.y == 0.0 { DVec3::Y } else { DVec3::NEG_Z * outward.y };
        if !self.toml.has("up") || outward.y != 0.0 {
            self.state_axis("up", self.file_axis(up));
        }
        self.state_axis("forward", self.file_axis(outward));
    }

    /// `up` or `forward`. The other is left to be guessed again, if they would be in line.
    pub fn state_axis(&mut self, key: &str, axis: SignedAxis) {
        let other = if key == "up" { "forward" } else { "up" };
        let stated = self.toml.text(other).and_then(|text| text.parse::<SignedAxis>().ok());
        if stated.is_some_and(|it| it.direction().dot(axis.direction()) != 0.0) {
            self.toml.remove(other);
        }
        self.state(key, axis.to_string());
    }

    /// `lines` are those of a [`Warning::UnsureChoice`].
    pub fn take_runner_up(&mut self, lines: &str) {
        let Ok(lines) = lines.parse::<TomlDocument>() else { return };
        for key in ["up", "forward"] {
            lines
                .text(key)
                .and_then(|it| it.parse().ok())
                .into_iter()
                .for_each(|it| self.state_axis(key, it));
        }
        if let Some(rule) = lines.value("part.0") {
            self.toml.push("part", rule);
        }
    }

    /// It is not given again.
    pub fn accept(&mut self, warning: &Warning) {
        let text = settle::warnings(&self.toml.to_string(), std::slice::from_ref(warning));
        text.and_then(|text| text.parse().ok()).into_iter().for_each(|toml| *self.toml = toml);
    }
}
