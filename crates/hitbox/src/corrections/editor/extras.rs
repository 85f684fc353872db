//! What a robot file adds to the model. Each function returns the path of what it added.

use glam::DVec3;
use pitcrew_base::millimetres;
use pitcrew_colliders::Role;
use pitcrew_geometry::Aabb;
use pitcrew_kit::StickerPlacement;
use toml_edit::{InlineTable, Value};

use super::{Editor, RoundFace};
use crate::corrections::settle;

/// A mesh's bore is a polygon inside its circle, so a keep-out takes this share of its radius.
const INSIDE: f64 = 0.85;
/// A new box is this share of the model's diagonal across.
const BOX: f64 = 0.06;

impl Editor<'_> {
    /// It is the right way up for a view whose top is `up`.
    pub fn add_sticker(&mut self, decal: &str, [point, normal]: [DVec3; 2], up: DVec3) -> String {
        let turn = StickerPlacement::upright_turn(normal, up) as i64;
        let at = settle::point(self.model(), point);
        let sticker = [("id", decal.into()), ("at", at), ("turn", turn.into()), ("scale", 1.into())];
        self.toml.push("sticker", InlineTable::from_iter(sticker))
    }

    /// On a shaft. It is as large as the wheels that there are, or else reaches a little below the rest.
    pub fn add_wheel(&mut self, shaft: RoundFace, at: DVec3) -> String {
        let (model, bodies) = (self.model(), self.set.map_or(&[][..], |set| &set.bodies));
        let centre = shaft.axis.at(shaft.axis.along(at));
        let mut wheels = bodies.iter().filter(|it| it.role == Role::Wheel).filter_map(|it| it.joint.as_ref());
        let to_floor = (1.1 * (centre.y - model.bounds().min.y)).max(2.0 * shaft.radius);
        let radius = wheels.next().map_or(to_floor, |joint| joint.radius);
        let is_free =
            |name: &String| bodies.iter().all(|it| it.name != *name) && model.part_ids().all(|id| id != name);
        let name = (1..).map(|number| format!("added_wheel{number}")).find(is_free).unwrap_or_default();
        let wheel = [
            ("name", name.into()),
            ("centre", settle::point(model, centre)),
            ("axis", settle::direction(model, shaft.axis.direction)),
            ("radius", length(radius)),
            ("width", length(radius / 2.0)),
        ];
        self.toml.push("wheel", InlineTable::from_iter(wheel))
    }

    pub fn keep_bore_open(&mut self, bore: RoundFace) -> String {
        let cylinder = [
            ("centre", settle::point(self.model(), bore.axis.point)),
            ("axis", settle::direction(self.model(), bore.axis.direction)),
            ("radius", length(INSIDE * bore.radius)),
            ("length", length(bore.length)),
        ];
        self.toml.push("keep_out", InlineTable::from_iter([("cylinder", InlineTable::from_iter(cylinder))]))
    }

    /// A small one, which lies on a face.
    pub fn keep_box_open(&mut self, [point, normal]: [DVec3; 2]) -> String {
        let (model, half) = (self.model(), BOX / 2.0 * self.model().bounds().diagonal());
        let bounds = Aabb::of([point + normal * half * normal.abs().element_sum()]).grown(half);
        let corners =
            [("min", bounds.min), ("max", bounds.max)].map(|(key, it)| (key, settle::point(model, it)));
        self.toml.push("keep_out", InlineTable::from_iter([("box", InlineTable::from_iter(corners))]))
    }

    /// The `[[place]]`s that put a part of a folder where it is.
    pub fn places_of(&self, part: usize) -> Vec<String> {
        let name = self.file_name(part).to_lowercase();
        let is_its = |place: &String| {
            let named =
                ["name", "file"].into_iter().find_map(|key| self.toml.text(&format!("{place}.{key}")));
            named.is_some_and(|named| named.to_lowercase().trim_end_matches(".stl") == name)
        };
        self.toml.entries("place").into_iter().filter(is_its).collect()
    }

    /// Its first leaves a part where it is, and any other starts as a copy of the last.
    pub fn add_place(&mut self, part: usize) -> String {
        let last = self.places_of(part).pop().and_then(|place| self.toml.value(&place));
        let zero = || Value::from_iter([0, 0, 0]);
        let first = [("file", self.file_name(part).into()), ("turn", zero()), ("at", zero())];
        self.toml.push("place", last.unwrap_or_else(|| InlineTable::from_iter(first).into()))
    }

    /// Copies are numbered after a `#`.
    fn file_name(&self, part: usize) -> String {
        let id = self.source_id(part);
        id.rsplit_once('#')
            .filter(|(_, number)| number.parse::<u32>().is_ok())
            .map_or(&*id, |it| it.0)
            .to_owned()
    }
}

fn length(metres: f64) -> Value {
    format!("{}mm", millimetres(metres)).into()
}
