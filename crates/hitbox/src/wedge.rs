//! Tells a wedge by its name.

const WORDS: [&str; 5] = ["fork", "wedge", "wedgelet", "plough", "plow"];

/// The last word that says what it is counts, so a "Fork Bolt" is no fork and a "Front Fork Left" is.
pub(crate) fn is_named_as_wedge(id: &str) -> bool {
    let name = id.rsplit('/').next().unwrap_or(id).to_lowercase();
    let is_side = |word: &&str| word.len() < 2 || ["left", "right", "front", "rear"].contains(word);
    let noun = name.rsplit(|letter: char| !letter.is_alphabetic()).find(|word| !is_side(word));
    noun.is_some_and(|noun| WORDS.contains(&noun.trim_end_matches('s')))
}
