//! What the text formats share: lines and numbers.

use glam::DVec3;

use crate::error::{Result, bail, fault, quoted};

pub const UTF_8_BOM: &[u8] = "\u{feff}".as_bytes();

/// Each line, trimmed, with its number. Lines end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    // DOS tools end a file with Control-Z.
    (1..).zip(lines.map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\x1a')))
}

/// A line's first word, and the rest of it.
pub fn keyword(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(first, rest)| (first, rest.trim_start()))
}

/// Programs in many countries write a comma for the point.
pub fn number(word: &str) -> Result<f64> {
    match word.trim().parse::<f64>().or_else(|_| word.trim().replacen(',', ".", 1).parse()) {
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) => bail!("{} is not a finite number", quoted(word)),
        Err(_) => bail!("{} is not a number", quoted(word)),
    }
}

/// The first three words, as numbers.
pub fn point(words: &str) -> Result<DVec3> {
    let mut numbers = words.split_whitespace().map(number);
    let mut next =
        || numbers.next().unwrap_or_else(|| Err(fault!("{} should be three numbers", quoted(words))));
    Ok(DVec3::new(next()?, next()?, next()?))
}
