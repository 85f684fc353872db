//! Puts today's CSS in the terms of SVG 1.1, since resvg passes over what it does not know, and draws it black.

use std::collections::BTreeMap;
use std::ops::Range;

use color::Srgb;

const COLOUR_PROPERTIES: [&str; 6] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];
/// How many variables one value may use.
const MOST_VARIABLES: usize = 16;
const LONGEST_VALUE: usize = 4096;

/// A sheet without its comments, and with only the rules that hold on a plain, light screen.
pub(super) fn flattened(sheet: &str) -> String {
    let mut pieces = sheet.split("/*");
    let first = pieces.next().unwrap_or_default();
    let sheet: String =
        [first].into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once("*/")?.1))).collect();

    // For each open block, whether it is an at-rule, and whether it holds.
    let (mut open, mut flat) = (Vec::<(bool, bool)>::new(), String::new());
    for piece in sheet.split_inclusive([';', '{', '}']) {
        let (holds, words) = (open.last().is_none_or(|&(_, holds)| holds), piece.trim_start());
        let is_at_rule =
            if piece.ends_with('}') { open.pop().is_some_and(|(is, _)| is) } else { words.starts_with('@') };
        if piece.ends_with('{') {
            let is_for_screens =
                words.starts_with("@media") && !words.contains("print") && !words.contains("dark");
            open.push((
                is_at_rule,
                holds
                    && (!is_at_rule
                        || is_for_screens
                        || words.starts_with("@layer")
                        || words.starts_with("@supports")),
            ));
        }
        flat += if holds && !is_at_rule { piece } else { "" };
    }
    flat
}

pub(super) struct Styler<'a> {
    /// A file's custom properties. `None` for one that has several values, which would take the cascade to settle.
    variables: BTreeMap<&'a str, Option<&'a str>>,
    /// What is written for a colour that cannot be read.
    stand_in: &'static str,
    /// The first such colour.
    pub unreadable: Option<String>,
}

impl<'a> Styler<'a> {
    /// The sheets have been flattened.
    pub fn new(sheets: &'a [String], stand_in: &'static str) -> Self {
        let mut variables = BTreeMap::new();
        let declarations =
            sheets.iter().flat_map(|sheet| sheet.split([';', '{', '}'])).filter_map(declaration);
        for (name, value, _) in declarations.filter(|(name, ..)| name.starts_with("--")) {
            variables.entry(name).or_insert(Some(value)).take_if(|known| *known != value);
        }
        Self { variables, stand_in, unreadable: None }
    }

    /// A style sheet or a `style` attribute. Each word of a selector goes through `rename`.
    pub fn sheet(&mut self, sheet: &str, rename: impl Fn(&str) -> String) -> String {
        let (mut plain, mut declared) = (String::new(), Vec::new());
        for piece in flattened(sheet).split_inclusive([';', '{', '}']) {
            let body = piece.trim_end_matches([';', '{', '}']);
            if piece.ends_with('{') {
                declared.clear();
                plain.extend(body.split_inclusive([' ', ',', '>', '\n', '\t']).map(&rename));
            } else if let Some((name, value, priority)) =
                declaration(body).filter(|(name, ..)| !name.starts_with("--"))
            {
                let name = name.to_ascii_lowercase();
                // One that was declared just before is its fallback.
                if !declared.contains(&name) || self.readable(&name, value).is_some() {
                    plain += &format!("{name}:{}{priority};", self.value(&name, value));
                }
                declared.push(name);
            }
            plain += piece[body.len()..].trim_start_matches(';');
        }
        plain
    }

    pub fn value(&mut self, property: &str, value: &str) -> String {
        self.readable(property, value).unwrap_or_else(|| {
            self.unreadable.get_or_insert(value.to_owned());
            self.stand_in.to_owned()
        })
    }

    /// `None` only for a colour.
    fn readable(&self, property: &str, value: &str) -> Option<String> {
        if !COLOUR_PROPERTIES.contains(&property) {
            return Some(self.substituted(value).unwrap_or(value.to_owned()));
        }
        let value = self.substituted(value.trim())?;
        let value = call("light-dark(", &value).map_or(&*value, |(_, light, _)| light);
        match color::parse_color_prefix(value) {
            Ok((_, colour)) => {
                let color::Rgba8 { r, g, b, a } = colour.to_alpha_color::<Srgb>().to_rgba8();
                Some(format!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
            }
            Err(_) if value.eq_ignore_ascii_case("currentColor") => Some("currentColor".to_owned()),
            // A keyword, or a gradient.
            Err(_) => (!value.contains('(') || value.starts_with("url(")).then(|| value.to_owned()),
        }
    }

    /// With each `var()` replaced.
    fn substituted(&self, value: &str) -> Option<String> {
        let mut value = value.to_owned();
        for _ in 0..MOST_VARIABLES {
            let Some((span, name, fallback)) = call("var(", &value) else { return Some(value) };
            let known = self
                .variables
                .get(name)
                .copied()
                .unwrap_or(fallback)
                .filter(|it| it.len() < LONGEST_VALUE)?
                .to_owned();
            value.replace_range(span, &known);
        }
        None
    }
}

/// A property's name, its value, and any `!important`.
fn declaration(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.split_once(':')?;
    let (value, priority) = rest.split_at(rest.find('!').unwrap_or(rest.len()));
    Some((name.trim(), value.trim(), priority))
}

/// Where the first call that begins so is, its first argument, and the rest of them.
fn call<'a>(opening: &str, value: &'a str) -> Option<(Range<usize>, &'a str, Option<&'a str>)> {
    let start = value.find(opening)?;
    let (inside, mut depth, mut comma) = (&value[start + opening.len()..], 1, None);
    let (length, _) = inside.char_indices().find(|&(at, letter)| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        comma = comma.or((depth == 1 && letter == ',').then_some(at));
        depth == 0
    })?;
    let span = start..start + opening.len() + length + 1;
    Some((span, inside[..comma.unwrap_or(length)].trim(), comma.map(|at| inside[at + 1..length].trim())))
}
