//! Looks up what a recipe's JSON Schema says of one of its values.

use std::ops::RangeInclusive;

use serde_json::Value;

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

    /// That of the value under a key.
    pub fn field(&self, key: &str) -> Self {
        self.within(|form| &form["properties"][key])
    }

    /// That of the entries of a list.
    pub fn entry(&self) -> Self {
        self.within(|form| &form["items"])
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

    pub fn is_whole(&self) -> bool {
        self.said("type").any(|kind| kind == "integer" || kind[0] == "integer")
    }

    pub fn range(&self) -> RangeInclusive<f64> {
        let limit = |key, otherwise| self.said(key).find_map(Value::as_f64).unwrap_or(otherwise);
        limit("minimum", f64::MIN)..=limit("maximum", f64::MAX)
    }
}
