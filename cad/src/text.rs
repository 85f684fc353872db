//! What the text formats share: encodings, lines and numbers.

use std::borrow::Cow;

use glam::DVec3;

use crate::error::{Result, bail, fault, quoted};

pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

/// Reads UTF-8, UTF-16 with a byte-order mark, or failing those Latin-1.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).into()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => str::from_utf8(without_bom(bytes))
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::from),
    }
}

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

pub fn number(word: &str) -> Result<f64> {
    match word.trim().parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) => bail!("{} is not a finite number", quoted(word)),
        Err(_) if word.contains(',') => {
            bail!("{} is not a number; export it with a decimal point", quoted(word))
        }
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
