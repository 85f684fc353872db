//! As much of Markdown as the manual uses. Ready-made viewers do not wrap a table's cells, and it is mostly tables.

use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub enum Block {
    Heading {
        level: u8,
        text: String,
        /// What a link to it has after its `#`.
        slug: String,
    },
    Paragraph(Vec<Span>),
    /// With its bullet or its number.
    Item(String, Vec<Span>),
    Code(String),
    /// Rows of cells, and the heading first.
    Table(Vec<Vec<Vec<Span>>>),
    Picture(String),
}

#[derive(Clone, Default)]
pub struct Span {
    pub text: String,
    pub is_code: bool,
    pub is_strong: bool,
    pub link: Option<String>,
}

pub fn parse(text: &str) -> Vec<Block> {
    let (mut blocks, mut rows, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    let (mut spans, mut style) = (Vec::<Span>::new(), Span::default());
    // That of the next item of a numbered list, and the mark of the item that is being read.
    let (mut number, mut mark) = (None, None);
    let plain = |spans: &mut Vec<Span>| String::from_iter(take(spans).into_iter().map(|span| span.text));
    for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
        match event {
            Event::Text(text) => spans.push(Span { text: text.to_string(), ..style.clone() }),
            Event::Code(text) => spans.push(Span { text: text.to_string(), is_code: true, ..style.clone() }),
            Event::SoftBreak | Event::HardBreak => spans.push(Span { text: " ".to_owned(), ..style.clone() }),
            Event::Start(Tag::Strong | Tag::TableHead) => style.is_strong = true,
            Event::End(TagEnd::Strong) => style.is_strong = false,
            Event::Start(Tag::Link { dest_url, .. }) => style.link = Some(dest_url.to_string()),
            Event::End(TagEnd::Link) => style.link = None,
            Event::Start(Tag::Image { dest_url, .. }) => blocks.push(Block::Picture(dest_url.to_string())),
            Event::End(TagEnd::Image) => spans.clear(),
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                mark = Some(number.map_or("•".to_owned(), |number| format!("{number}.")));
                number = number.map(|number| number + 1);
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item) if !spans.is_empty() => {
                blocks.push(match mark.take() {
                    Some(mark) => Block::Item(mark, take(&mut spans)),
                    None => Block::Paragraph(take(&mut spans)),
                })
            }
            Event::End(TagEnd::Heading(level)) => {
                let text = plain(&mut spans);
                let slug = text
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "");
                blocks.push(Block::Heading { level: level as u8, text, slug });
            }
            Event::End(TagEnd::CodeBlock) => blocks.push(Block::Code(plain(&mut spans))),
            Event::End(TagEnd::TableCell) => cells.push(take(&mut spans)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                rows.push(take(&mut cells));
                style.is_strong = false;
            }
            Event::End(TagEnd::Table) => blocks.push(Block::Table(take(&mut rows))),
            _ => {}
        }
    }
    blocks
}
