//! Puts today's CSS colours in the terms of SVG 1.1, since resvg draws any other as black.

use std::collections::BTreeMap;

use color::Srgb;
use pitcrew_base::{Invalid, invalid};

const COLOUR_PROPERTIES: [&str; 6] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];
/// How many variables may lead one to the next.
const LONGEST_CHAIN: usize = 16;

/// A file's custom properties. `None` for one that has several values, which would take the cascade to settle.
pub(super) struct Variables<'a>(BTreeMap<&'a str, Option<&'a str>>);

impl<'a> Variables<'a> {
    pub fn of(sheets: impl Iterator<Item = &'a str>) -> Self {
        let mut values = BTreeMap::new();
        let declarations = sheets.flat_map(|sheet| sheet.split([';', '{', '}'])).filter_map(declaration);
        for (name, value) in declarations.filter(|(name, _)| name.starts_with("--")) {
            values.entry(name).or_insert(Some(value)).take_if(|known| *known != value);
        }
        Self(values)
    }

    /// A style sheet or a `style` attribute, with each colour made plain.
    pub fn plain_sheet(&self, sheet: &str) -> Result<String, Invalid> {
        let plain = |piece: &str| {
            let body = piece.trim_end_matches([';', '}']);
            match declaration(body).filter(|_| !piece.ends_with('{')) {
                Some((name, value)) => {
                    let at = piece.rfind(value).unwrap_or_default();
                    Ok([&piece[..at], &self.plain_value(name, value)?, &piece[at + value.len()..]].concat())
                }
                None => Ok(piece.to_owned()),
            }
        };
        sheet.split_inclusive([';', '{', '}']).map(plain).collect()
    }

    /// The value of any property but a colour is left as it is.
    pub fn plain_value(&self, property: &str, value: &str) -> Result<String, Invalid> {
        if !COLOUR_PROPERTIES.contains(&property) {
            return Ok(value.to_owned());
        }
        let unknown = || invalid!("the colour `{value}` cannot be read; write it like #c8102e");
        let resolved = self.resolve(value.trim()).ok_or_else(unknown)?;
        match color::parse_color_prefix(resolved) {
            Ok((_, colour)) => {
                let color::Rgba8 { r, g, b, a } = colour.to_alpha_color::<Srgb>().to_rgba8();
                Ok(format!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
            }
            Err(_) if resolved.contains('(') && !resolved.starts_with("url(") => Err(unknown()),
            // A keyword, or a gradient.
            Err(_) => Ok(resolved.to_owned()),
        }
    }

    /// Follows `var()`, and takes the first of `light-dark()`.
    fn resolve<'v>(&'v self, mut value: &'v str) -> Option<&'v str> {
        for _ in 0..LONGEST_CHAIN {
            if let Some((name, fallback)) = arguments("var", value) {
                value = self.0.get(name).copied().unwrap_or(fallback)?;
            } else if let Some((light, _)) = arguments("light-dark", value) {
                value = light;
            } else {
                return Some(value);
            }
        }
        None
    }
}

/// A property's name and its value, without any comment before it or `!important` after.
fn declaration(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.rsplit("*/").find(|text| !text.trim().is_empty())?.split_once(':')?;
    Some((name.trim(), value.split('!').next()?.split("/*").next()?.trim()))
}

/// The first argument of a call to this function, and the rest.
fn arguments<'a>(function: &str, value: &'a str) -> Option<(&'a str, Option<&'a str>)> {
    let inside = value.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')?;
    let mut depth = 0;
    let split = inside.split_once(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && letter == ','
    });
    Some(split.map_or((inside.trim(), None), |(first, rest)| (first.trim(), Some(rest.trim()))))
}
