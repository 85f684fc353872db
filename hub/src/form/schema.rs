//! Looks up what a file's JSON Schema says of one of its values.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

/// A value may have to be, or be allowed to be, several things at once. These are all of them.
#[derive(Clone)]
pub struct Schema {
    root: &'static Value,
    forms: Vec<&'static Value>,
}

impl Schema {
    pub fn of(root: &'static Value) -> Self {
        Self { root, forms: vec![root] }
    }

    /// That of the value at a path, such as `layer.0.colour`.
    pub fn at(&self, path: &str) -> Self {
        path.split('.').filter(|step| !step.is_empty()).fold(self.clone(), |schema, step| {
            match step.parse::<usize>() {
                Ok(_) => schema.within(|form| &form["items"]),
                Err(_) => schema.within(|form| &form["properties"][step]),
            }
        })
    }

    fn within(&self, step: impl Fn(&'static Value) -> &'static Value) -> Self {
        let mut forms: Vec<_> =
            self.forms.iter().map(|form| step(form)).filter(|form| form.is_object()).collect();
        let mut next = 0;
        while let Some(&form) = forms.get(next) {
            forms.extend(
                form["$ref"].as_str().and_then(|path| self.root.pointer(path.trim_start_matches('#'))),
            );
            forms
                .extend(["allOf", "anyOf", "oneOf"].iter().filter_map(|&key| form[key].as_array()).flatten());
            next += 1;
        }
        Self { root: self.root, forms }
    }

    fn said(&self, key: &'static str) -> impl Iterator<Item = &'static Value> {
        self.forms.iter().filter_map(move |form| form.get(key))
    }

    pub fn description(&self) -> Option<String> {
        self.said("description").find_map(Value::as_str).map(|text| text.replace('\n', " "))
    }

    /// The words that it may be, if it must be one of a few.
    pub fn choices(&self) -> Vec<&'static str> {
        let words = self.said("enum").filter_map(Value::as_array).flatten().chain(self.said("const"));
        words.filter_map(Value::as_str).collect()
    }

    /// Whether it may be of a JSON type, such as `integer`.
    pub fn may_be(&self, kind: &str) -> bool {
        self.said("type").any(|said| said == kind || said[0] == kind)
    }

    pub fn is_colour(&self) -> bool {
        self.said("$ref").any(|path| path == "#/definitions/Colour")
    }

    /// Those that a table may have.
    pub fn keys(&self) -> Vec<&'static str> {
        self.said("properties").filter_map(Value::as_object).flat_map(Map::keys).map(String::as_str).collect()
    }

    pub fn required(&self) -> Vec<&'static str> {
        self.said("required").filter_map(Value::as_array).flatten().filter_map(Value::as_str).collect()
    }

    /// The keys that it has just one of, if it is such a table.
    pub fn variants(&self) -> Vec<&'static str> {
        let forms = self.said("oneOf").filter_map(Value::as_array).flatten();
        forms.filter_map(|form| form["required"][0].as_str()).collect()
    }

    /// Whether a list may have any number of entries.
    pub fn may_grow(&self) -> bool {
        self.said("maxItems").next().is_none()
    }

    /// What it is where it is left out.
    pub fn usual(&self) -> Option<&'static Value> {
        self.said("default").find(|value| !value.is_null())
    }

    /// A value to begin with.
    pub fn starter(&self) -> Value {
        let example = self.said("examples").map(|examples| &examples[0]).next();
        let table = |keys: &[&str]| {
            Map::from_iter(keys.iter().map(|&key| (key.to_owned(), self.at(key).starter()))).into()
        };
        match example.or(self.usual().filter(|usual| **usual != json!([]))) {
            Some(value) => value.clone(),
            None if self.is_colour() => json!("#808080"),
            None if !self.choices().is_empty() => json!(self.choices()[0]),
            None if !self.variants().is_empty() => table(&self.variants()[..1]),
            None if self.may_be("integer") => json!(self.range().start().max(1.0) as i64),
            None if self.may_be("number") => json!(0.5),
            None if self.may_be("boolean") => json!(true),
            None if self.may_be("string") => json!(""),
            None if self.may_be("array") => {
                let count = self.said("minItems").find_map(Value::as_u64).unwrap_or(1);
                vec![self.at("0").starter(); count as usize].into()
            }
            None => table(&self.required()),
        }
    }

    pub fn range(&self) -> RangeInclusive<f64> {
        let limit = |key, otherwise| self.said(key).find_map(Value::as_f64).unwrap_or(otherwise);
        limit("minimum", f64::MIN)..=limit("maximum", f64::MAX)
    }
}
