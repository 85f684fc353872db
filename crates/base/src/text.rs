//! Text as people's programs save it, and as people misspell it.

use std::borrow::Cow;

/// Reads UTF-8, or UTF-16 with a byte-order mark. Any other byte becomes U+FFFD.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// "1 part", or "3 parts".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Keeps a name as text, in HTML or XML.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// The same, in Markdown.
pub fn markdown_escaped(text: &str) -> String {
    let mark = |c: char| "\\`*_[]<>|&~".contains(c).then_some('\\');
    text.chars().flat_map(|c| mark(c).into_iter().chain([if c.is_control() { ' ' } else { c }])).collect()
}

/// The end of a message about a name that is not known: the likeliest of those that are, or else all of them.
pub fn suggestion<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 16;
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |name: &str| {
        let (name, given) = (name.to_lowercase(), given.to_lowercase());
        let holds = given.len() > 2 && (name.contains(&given) || (name.len() > 2 && given.contains(&name)));
        strsim::normalized_damerau_levenshtein(&name, &given) + if holds { 0.4 } else { 0.0 }
    };
    match known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => "there are none".to_owned(),
        Some(best) if likeness(best) >= 0.55 => format!("did you mean `{best}`?"),
        Some(_) if known.len() > MOST_LISTED => {
            format!("there are `{}` and more", known[..MOST_LISTED].join("`, `"))
        }
        Some(_) => format!("use `{}`", known.join("`, `")),
    }
}

/// A whole page that needs no other file, headed by a name, round the CSS and HTML that it is given.
pub fn html_page(name: &str, subject: &str, style: &str, body: &str) -> String {
    let name = escaped(name);
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name}: {subject}</title>
<style>
{style}</style>
<h1>{name}</h1>
{body}</html>
"#
    )
}

/// "`a`, `b`, `c` and 4 more have".
pub fn listed(names: &[String], singular: &str, plural: &str) -> String {
    const SHOWN: usize = 3;
    let shown: Vec<String> =
        names.iter().take(SHOWN).map(|name| format!("`{}`", name.escape_debug())).collect();
    let more = if names.len() > SHOWN { format!(" and {} more", names.len() - SHOWN) } else { String::new() };
    format!("{}{more} {}", shown.join(", "), if names.len() == 1 { singular } else { plural })
}

/// A name as a file's stem or a key: "Red Team!" is `red_team`.
pub fn snake_case(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("_").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_name_is_suggested_and_otherwise_all_are_listed() {
        let suggest = |given| suggestion(given, ["mass", "hit_points", "aluminium"]);
        assert_eq!(suggest("mas"), "did you mean `mass`?");
        assert_eq!(suggest("hitpoints"), "did you mean `hit_points`?");
        assert_eq!(suggest("Aluminum"), "did you mean `aluminium`?");
        assert_eq!(suggest("colour"), "use `mass`, `hit_points`, `aluminium`");
    }
}
