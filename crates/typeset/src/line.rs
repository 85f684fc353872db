//! Lines of plain text. Each is set as an SVG, whose reader shapes and orders any script.

use std::collections::BTreeSet;

use pitcrew_base::escaped;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{ID, Source};
use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, Node, Options, Resolvers, Tree};

use crate::Fonts;

/// A line is set this tall, and then scaled. Noto Sans gives its font size and its baseline.
const LINE: f32 = 136.2;
const FONT_SIZE: f32 = 100.0;
const BASELINE: f32 = 106.9;
/// A slanted letter overhangs its place by this share of a line's height.
const OVERHANG: f32 = 0.08;

/// In the order of the built-in faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
    /// Bold and slanted.
    Headline,
}

/// How much of each pixel is ink, row by row.
pub struct Coverage {
    pub size: [u32; 2],
    pub alphas: Vec<u8>,
}

/// Faces in the order that they are tried. The family `fN` is the Nth.
struct Chain<'a>(&'a Fonts, Vec<ID>);

impl FontResolver for Chain<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let FontFamily::Named(name) = font.families().first()? else { return None };
        name.strip_prefix('f')?.parse().ok().map(FontKey)
    }

    /// Each run already has a face that covers it.
    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let (Source::Binary(data), index) = self.0.database.face_source(*self.1.get(key.0 as usize)?)?;
        Some(FontData { data, index })
    }
}

impl Chain<'_> {
    /// Each with its face. A space or a joiner stays with the letter before it.
    fn runs(&self, text: &str) -> Vec<(usize, String)> {
        let mut runs: Vec<(usize, String)> = Vec::new();
        for letter in text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }) {
            let first = self.1.iter().position(|&face| self.0.has(face, letter)).unwrap_or(0);
            match runs.last_mut() {
                Some((face, run)) if *face == first || is_blank(letter) => run.push(letter),
                _ => runs.push((first, letter.to_string())),
            }
        }
        runs
    }
}

/// Whether it draws nothing of its own.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace()
        || letter.is_control()
        || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

impl Fonts {
    /// The letters that no face has.
    pub fn lacking(&self, text: &str) -> BTreeSet<char> {
        let is_drawn =
            |letter: char| is_blank(letter) || self.database.faces().any(|face| self.has(face.id, letter));
        text.chars().filter(|&letter| !is_drawn(letter)).collect()
    }

    fn set(&self, text: &str, weight: Weight) -> Option<Tree> {
        let faces = || self.database.faces().map(|face| face.id);
        let chain =
            Chain(self, self.lead.into_iter().chain(faces().nth(weight as usize)).chain(faces()).collect());
        let span = |(face, run): (usize, String)| {
            format!(r#"<tspan font-family="f{face}">{}</tspan>"#, escaped(&run))
        };
        let (spans, boldness) = (
            String::from_iter(chain.runs(text).into_iter().map(span)),
            if weight == Weight::Regular { 400 } else { 700 },
        );
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><text y="{BASELINE}" font-size="{FONT_SIZE}" font-weight="{boldness}" xml:space="preserve">{spans}</text></svg>"#
        );
        Tree::from_str(&svg, &Options::default(), &Resolvers { font: &chain, ..Resolvers::default() }).ok()
    }

    /// In heights of a line.
    pub fn width(&self, text: &str, weight: Weight) -> f32 {
        self.set(text, weight).as_ref().map_or(0.0, width)
    }

    /// `height` is in pixels.
    pub fn draw(&self, text: &str, weight: Weight, height: u32) -> Coverage {
        let (tree, pixels) = (self.set(text, weight), height as f32);
        let size = [((tree.as_ref().map_or(0.0, width) + 2.0 * OVERHANG) * pixels) as u32 + 1, height.max(1)];
        let mut pixmap = Pixmap::new(size[0], size[1]).expect("each side is at least a pixel");
        let pixels_from_line =
            Transform::from_scale(pixels / LINE, pixels / LINE).post_translate(OVERHANG * pixels, 0.0);
        tree.iter().for_each(|tree| resvg::render(tree, pixels_from_line, &mut pixmap.as_mut()));
        Coverage { size, alphas: pixmap.pixels().iter().map(|pixel| pixel.alpha()).collect() }
    }

    /// Into as few lines as fit in `room`, which is in heights of a line, and of about one length. A word that is too long
    /// has a line to itself.
    pub fn wrap(&self, text: &str, weight: Weight, room: f32) -> Vec<String> {
        use unicode_linebreak::BreakOpportunity::Mandatory;
        let word = |start: &mut usize, (end, kind)| {
            let word = &text[std::mem::replace(start, end)..end];
            Some((word, self.width(word, weight), kind == Mandatory))
        };
        let words = Vec::from_iter(unicode_linebreak::linebreaks(text).scan(0, word));
        let filled = |room: f32| {
            let (mut lines, mut used) = (Vec::<String>::new(), f32::INFINITY);
            for &(word, width, ends_line) in &words {
                match lines.last_mut() {
                    Some(line) if used + width <= room => {
                        (*line, used) = (format!("{line}{word}"), used + width)
                    }
                    _ => {
                        lines.push(word.to_owned());
                        used = width;
                    }
                }
                used = if ends_line { f32::INFINITY } else { used };
            }
            lines
        };
        let fewest = filled(room);
        let narrower =
            (10..20).map(|step| filled(room * step as f32 / 20.0)).find(|it| it.len() == fewest.len());
        narrower.unwrap_or(fewest).iter().map(|line| line.trim().to_owned()).collect()
    }
}

fn width(line: &Tree) -> f32 {
    line.root().children().first().and_then(Node::bounding_box).map_or(0.0, |bounds| bounds.right() / LINE)
}
