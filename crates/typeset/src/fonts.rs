//! Font files, and what some text needs that they lack.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use pitcrew_base::FileError;
use resvg::usvg::fontdb::{Database, ID, Source};
use resvg::usvg::{FontFamily, FontdbResolver, Group, Node, Tree};
use skrifa::{FontRef, MetadataProvider};

/// In bytes. A family for all of Chinese, Japanese and Korean is about a third of this.
const LARGEST: usize = 64 << 20;

/// Noto Sans, and any that have been added.
#[derive(Clone)]
pub struct Fonts {
    pub(crate) database: Arc<Database>,
    /// The face that labels are set in, where it has their letters.
    pub(crate) lead: Option<ID>,
}

/// What a drawing's text asks for in vain.
#[derive(Default)]
pub struct Shortfall {
    pub letters: BTreeSet<char>,
    pub families: BTreeSet<String>,
}

impl Default for Fonts {
    fn default() -> Self {
        let mut database = Database::new();
        for file in
            [notosans::REGULAR_TTF, notosans::BOLD_TTF, notosans::BOLD_ITALIC_TTF, notosans::ITALIC_TTF]
        {
            database.load_font_source(Source::Binary(Arc::new(file)));
        }
        database.set_serif_family(Self::BUILT_IN);
        database.set_sans_serif_family(Self::BUILT_IN);
        Self { database: Arc::new(database), lead: None }
    }
}

impl Fonts {
    pub const BUILT_IN: &str = "Noto Sans";

    /// By its ending.
    pub fn is_font(path: &Path) -> bool {
        path.extension()
            .is_some_and(|ending| ["ttf", "otf", "ttc"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
    }

    /// `path` is for errors.
    pub fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), FileError> {
        self.load(path, bytes).map(drop)
    }

    /// The same, and labels are set in it from now on.
    pub fn lead_with(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), FileError> {
        self.load(path, bytes).map(|face| self.lead = Some(face))
    }

    fn load(&mut self, path: &Path, bytes: Vec<u8>) -> Result<ID, FileError> {
        let is_whole = |font: FontRef| {
            font.table_directory
                .table_records()
                .iter()
                .all(|table| table.length() == 0 || font.table_data(table.tag()).is_some())
        };
        let is_sound = bytes.len() <= LARGEST && FontRef::fonts(&bytes).all(|font| font.is_ok_and(is_whole));
        let faces = is_sound
            .then(|| Arc::make_mut(&mut self.database).load_font_source(Source::Binary(Arc::new(bytes))));
        faces.and_then(|faces| faces.first().copied()).ok_or_else(|| {
            FileError::new(
                path,
                format!("it must be a whole TrueType or OpenType font of at most {} MB", LARGEST >> 20),
            )
        })
    }

    pub(crate) fn has(&self, face: ID, letter: char) -> bool {
        let glyph = |bytes: &[u8], index| FontRef::from_index(bytes, index).ok()?.charmap().map(letter);
        self.database.with_face_data(face, glyph).flatten().is_some()
    }

    /// For an SVG's text.
    pub fn resolver(&self) -> FontdbResolver {
        let database = self.database.clone();
        FontdbResolver::new(move || database)
    }

    /// Of a drawing that was read with its [resolver](Self::resolver).
    pub fn shortfall(&self, drawing: &Tree) -> Shortfall {
        let mut shortfall = Shortfall::default();
        self.add_shortfall(drawing.root(), &mut shortfall);
        shortfall
    }

    fn add_shortfall(&self, group: &Group, shortfall: &mut Shortfall) {
        let is_here = |family: &FontFamily| match family {
            FontFamily::Named(name) => {
                self.database.faces().flat_map(|face| &face.families).any(|(own, _)| own == name)
            }
            generic => *generic == FontFamily::SansSerif,
        };
        for node in group.children() {
            match node {
                Node::Group(inner) => self.add_shortfall(inner, shortfall),
                Node::Text(text) => {
                    let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                    shortfall.letters.extend(glyphs.filter(|it| it.id.0 == 0).flat_map(|it| it.text.chars()));
                    let spans = text.chunks().iter().flat_map(|chunk| chunk.spans());
                    let wanted = spans.filter_map(|span| span.font().families().first());
                    shortfall.families.extend(wanted.filter(|it| !is_here(it)).map(ToString::to_string));
                }
                _ => {}
            }
            node.subroots(|inner| self.add_shortfall(inner, shortfall));
        }
    }
}
