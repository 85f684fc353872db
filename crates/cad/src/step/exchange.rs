//! The syntax of ISO 10303-21. An entity is parsed only when it is asked for, since nearly all are geometry that goes
//! to OpenCASCADE as text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::error::{Result, bail, fault, quoted};

/// The number after an entity's `#`.
pub(super) type Id = u64;

/// Real files nest lists four deep.
const DEEPEST: usize = 32;

pub(super) struct Exchange {
    /// Outside its strings it is in capitals, with no space or comment.
    text: String,
    entities: FxHashMap<Id, Range<usize>>,
    by_kind: FxHashMap<String, Vec<Id>>,
}

/// A complex entity has several kinds, and the attributes of each in turn.
#[derive(Default)]
pub(super) struct Entity<'a> {
    pub kinds: Vec<&'a str>,
    pub attributes: Vec<Value<'a>>,
}

pub(super) enum Value<'a> {
    Reference(Id),
    /// Still escaped.
    Text(&'a str),
    /// A number, an enumeration, `$`, or the type of the list that follows.
    Word(&'a str),
    List(Vec<Value<'a>>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Reference(Id),
    Text(&'a str),
    Word(&'a str),
    Mark(char),
}

impl Exchange {
    pub fn parse(text: &str) -> Result<Self> {
        let (text, ends) = normalised(text);
        if !text.contains("ISO-10303-21") {
            bail!("it is not a STEP file: those begin with ISO-10303-21");
        }
        if !text.contains("END-ISO-10303-21") {
            bail!("it is cut short: it does not end with END-ISO-10303-21");
        }
        let (mut entities, mut by_kind) = (FxHashMap::default(), FxHashMap::<String, Vec<Id>>::default());
        for (start, end) in [0].into_iter().chain(ends.iter().copied()).zip(ends.iter().copied()) {
            let statement = &text[start..end];
            // The header's statements have no `=` outside a string, and an anchor's begin with `<`.
            let Some((name, body)) =
                statement.split_once('=').filter(|(name, _)| !name.contains(['\'', '<']))
            else {
                continue;
            };
            let id = name.strip_prefix('#').and_then(|id| id.parse().ok());
            let id = id.ok_or_else(|| {
                fault!("it is damaged at {}, which is not an entity's number", quoted(name))
            })?;
            for kind in kinds(body).ok_or_else(|| fault!("#{id} is damaged: its brackets do not match"))? {
                match by_kind.get_mut(kind) {
                    Some(ids) => ids.push(id),
                    None => _ = by_kind.insert(kind.to_owned(), vec![id]),
                }
            }
            if entities.insert(id, end - body.len()..end).is_some_and(|first| text[first] != *body) {
                bail!("it is damaged: two entities are both #{id}");
            }
        }
        Ok(Self { text, entities, by_kind })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What follows an entity's `=`.
    pub fn source(&self, id: Id) -> Option<&str> {
        Some(&self.text[self.entities.get(&id)?.clone()])
    }

    /// One that is missing has no kind and no attribute.
    pub fn get(&self, id: Id) -> Entity<'_> {
        let source = self.source(id).unwrap_or_default();
        let mut entity = Entity::default();
        for value in list(&mut tokens(source.strip_prefix('(').unwrap_or(source))) {
            match value {
                Value::Word(kind) => entity.kinds.push(kind),
                Value::List(attributes) => entity.attributes.extend(attributes),
                _ => {}
            }
        }
        entity
    }

    /// Those of any of these kinds, in the order of their ids.
    pub fn ids(&self, kinds: &[&str]) -> Vec<Id> {
        let mut ids =
            Vec::from_iter(kinds.iter().filter_map(|&kind| self.by_kind.get(kind)).flatten().copied());
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// The entities that one refers to.
    pub fn references(&self, id: Id) -> Vec<Id> {
        let reference = |token| if let Token::Reference(id) = token { Some(id) } else { None };
        tokens(self.source(id).unwrap_or_default()).filter_map(reference).collect()
    }

    /// The first entity that one refers to.
    pub fn target(&self, id: Id) -> Option<Id> {
        self.references(id).first().copied()
    }

    pub fn kinds(&self, id: Id) -> Vec<&str> {
        self.source(id).and_then(kinds).unwrap_or_default()
    }

    pub fn is(&self, id: Id, kinds: &[&str]) -> bool {
        self.kinds(id).iter().any(|kind| kinds.contains(kind))
    }
}

impl Entity<'_> {
    /// The attributes that are strings, by their place among them. `None` for one that is blank.
    pub fn text(&self, place: usize) -> Option<String> {
        self.attributes.iter().filter_map(Value::text).nth(place).filter(|text| !text.trim().is_empty())
    }

    /// Counting back from the last, which is 1. Kinds differ in how many they begin with.
    pub fn last(&self, place: usize) -> &Value<'_> {
        self.attributes.iter().nth_back(place - 1).unwrap_or(&Value::Word("$"))
    }
}

impl Value<'_> {
    pub fn reference(&self) -> Option<Id> {
        if let Self::Reference(id) = self { Some(*id) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Word(word) = self { word.parse().ok().filter(|it: &f64| it.is_finite()) } else { None }
    }

    pub fn text(&self) -> Option<String> {
        if let Self::Text(text) = self { Some(unescaped(text)) } else { None }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn references(&self) -> impl Iterator<Item = Id> {
        self.items().iter().filter_map(Self::reference)
    }
}

/// Also returns where each statement ends. A line break means nothing, even in a string.
fn normalised(source: &str) -> (String, Vec<usize>) {
    let unbroken = source.replace(['\r', '\n'], "");
    let (mut text, mut ends, mut letters) =
        (String::with_capacity(unbroken.len()), Vec::new(), unbroken.chars());
    let mut is_in_string = false;
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        match letter {
            '\'' if is_in_string && rest.starts_with('\'') => {
                text.extend([letter].into_iter().chain(letters.next()))
            }
            // Some programs do not double an apostrophe, so only one before the next attribute ends a string.
            '\'' if is_in_string && !ends_an_attribute(rest) => text += "''",
            '\'' => {
                is_in_string = !is_in_string;
                text.push(letter);
            }
            _ if is_in_string => text.push(letter),
            '/' if rest.starts_with('*') => {
                letters = rest[1..].split_once("*/").unwrap_or_default().1.chars()
            }
            ';' => ends.push(text.len()),
            _ if letter.is_ascii_graphic() => text.push(letter.to_ascii_uppercase()),
            _ => {}
        }
    }
    (text, ends)
}

fn ends_an_attribute(rest: &str) -> bool {
    let next = rest.trim_start_matches(|letter: char| letter == ')' || letter.is_whitespace());
    let is_closed = rest.trim_start().starts_with(')');
    // In a complex entity, the next kind may follow.
    let kind = next.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    next.starts_with(',')
        || next.starts_with("/*")
        || (is_closed && (next.starts_with(';') || kind.trim_start().starts_with('(')))
}

/// Of normalised text.
pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let (token, length) = match rest.chars().next()? {
            mark @ ('(' | ')' | ',') => (Token::Mark(mark), 1),
            '\'' => {
                // A string ends at the first place where the quotes so far are even, and no other follows.
                let mut quotes = rest.match_indices('\'').skip(1).step_by(2).map(|(at, _)| at);
                let end = quotes.find(|&at| !rest[at + 1..].starts_with('\'')).unwrap_or(rest.len());
                (Token::Text(&rest[1..end]), rest.len().min(end + 1))
            }
            _ => {
                let word = &rest[..rest.find(['(', ')', ',', '\'']).unwrap_or(rest.len())];
                let id = word.strip_prefix('#').and_then(|id| id.parse().ok());
                // Some programs write #0 for nothing.
                let reference = |id| if id == 0 { Token::Word("$") } else { Token::Reference(id) };
                (id.map_or(Token::Word(word), reference), word.len())
            }
        };
        rest = &rest[length..];
        Some(token)
    })
}

/// `None` if its brackets do not match, or are too deep.
fn kinds(source: &str) -> Option<Vec<&str>> {
    let (top, mut depth, mut kinds) = (usize::from(source.starts_with('(')), 0_usize, Vec::new());
    for token in tokens(source) {
        match token {
            Token::Mark('(') => depth = Some(depth + 1).filter(|&depth| depth <= DEEPEST)?,
            Token::Mark(')') => depth = depth.checked_sub(1)?,
            Token::Word(kind) if depth == top => kinds.push(kind),
            _ => {}
        }
    }
    (depth == 0).then_some(kinds)
}

/// Up to its closing bracket.
fn list<'a>(tokens: &mut impl Iterator<Item = Token<'a>>) -> Vec<Value<'a>> {
    let mut values = Vec::new();
    while let Some(token) = tokens.next() {
        values.push(match token {
            Token::Mark('(') => Value::List(list(tokens)),
            Token::Mark(')') => break,
            Token::Mark(_) => continue,
            Token::Reference(id) => Value::Reference(id),
            Token::Text(text) => Value::Text(text),
            Token::Word(word) => Value::Word(word),
        });
    }
    values
}

/// The standard's escapes: `\X\E4` and `\S\d` for Latin-1, `\X2\00E4\X0\` for UTF-16, and `\X4\` for UTF-32.
fn unescaped(text: &str) -> String {
    let numbers = |digits: &str, width: usize| -> Option<Vec<u32>> {
        (0..digits.len())
            .step_by(width)
            .map(|at| u32::from_str_radix(digits.get(at..at + width)?, 16).ok())
            .collect()
    };
    let escape = |rest: &str| -> Option<(String, usize)> {
        let (kind, after) = rest.strip_prefix('\\')?.split_once('\\')?;
        let run = || after.split_once("\\X0\\").map(|(digits, _)| digits);
        let (letters, length) = match kind {
            "" | "PA" => (if kind.is_empty() { "\\" } else { "" }.to_owned(), 0),
            "S" => (char::from(after.bytes().next().filter(u8::is_ascii)? + 128).into(), 1),
            "X" => (char::from_u32(numbers(after.get(..2)?, 2)?[0])?.into(), 2),
            "X2" => {
                let units = Vec::from_iter(numbers(run()?, 4)?.into_iter().map(|unit| unit as u16));
                (String::from_utf16_lossy(&units), run()?.len() + 4)
            }
            "X4" => (
                numbers(run()?, 8)?.into_iter().map(char::from_u32).collect::<Option<_>>()?,
                run()?.len() + 4,
            ),
            _ => return None,
        };
        Some((letters, kind.len() + 2 + length))
    };
    let (text, mut plain, mut at) = (text.replace("''", "'"), String::new(), 0);
    while let Some(letter) = text[at..].chars().next() {
        let (letters, length) = escape(&text[at..]).unwrap_or_else(|| (letter.into(), letter.len_utf8()));
        plain += &letters;
        at += length;
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_through_escapes_breaks_and_stray_apostrophes() {
        for (written, name) in [
            (r"Geh\X2\00E4\X0\use", "Gehäuse"),
            (r"W\X\E4nd\S\d", "Wändä"),
            (r"\X2\5E9576D8\X0\ \X4\0001F916\X0\", "底盘 🤖"),
            ("Bob''s; /* #3 */ fo\r\nrk", "Bob's; /* #3 */ fork"),
            ("Bob's (2') 3'/4", "Bob's (2') 3'/4"),
            ("6''", "6'"),
            (r"C:\parts\\a", r"C:\parts\a"),
        ] {
            let text =
                format!("ISO-10303-21;#1 = product ( /* id */ '{written}' ,'', (#2));END-ISO-10303-21;");
            let exchange = Exchange::parse(&text).expect("it is whole");
            assert_eq!(exchange.get(1).text(0).as_deref(), Some(name));
            assert_eq!((exchange.ids(&["PRODUCT"]), exchange.references(1)), (vec![1], vec![2]));
        }
    }
}
