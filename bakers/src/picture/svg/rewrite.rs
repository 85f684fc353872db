//! Writes an SVG again, with only what resvg draws rightly.

use pitcrew_base::{Invalid, escaped, invalid};
use resvg::usvg::roxmltree::{Document, Node};

use super::css::{Styler, flattened};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const XML: &str = "http://www.w3.org/XML/1998/namespace";
/// Text that is wrapped in a region, which neither resvg nor every browser draws.
const FLOWED: [&str; 6] = ["textArea", "foreignObject", "flowRoot", "flowDiv", "flowPara", "flowSpan"];
/// Far deeper than any drawing, and shallow enough for the stack.
const DEEPEST: usize = 256;
/// Larger than any page.
const EVERYWHERE: &str = r#"x="-1e5" y="-1e5" width="2e5" height="2e5""#;
/// No drawing is likely to have just this colour.
const ODD_COLOUR: &str = "#7b2d91";
/// It is painted as its text would be, whatever the sheets say of rectangles.
const BOX_STYLE: &str =
    "display:inline;opacity:1;visibility:inherit;fill:inherit;fill-opacity:inherit;stroke:inherit";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Undrawable {
    FlowedText,
    LinkedPicture,
    Colour,
}

/// Flowed text and linked pictures are left out, and a colour that cannot be read is black. But one kind may be `marked`: each of
/// those becomes a rectangle, or an odd colour. Also returns what to say if the marks can be seen.
pub(super) fn rewritten(
    document: &Document,
    marked: Option<Undrawable>,
) -> Result<(String, Invalid), Invalid> {
    let sheets = document.descendants().filter_map(|node| match node.parent_element().map(name) {
        Some("style") => node.text(),
        _ => node.attribute("style"),
    });
    let sheets = Vec::from_iter(sheets.map(flattened));
    let styler = Styler::new(&sheets, if marked == Some(Undrawable::Colour) { ODD_COLOUR } else { "black" });
    let mut writer = Writer { text: String::new(), styler, marked };
    writer.element(document.root_element(), 0)?;
    let refusal = writer.refusal();
    Ok((writer.text, refusal))
}

struct Writer<'a> {
    text: String,
    styler: Styler<'a>,
    marked: Option<Undrawable>,
}

impl Writer<'_> {
    fn refusal(&self) -> Invalid {
        match (self.marked, &self.styler.unreadable) {
            (Some(Undrawable::Colour), Some(colour)) => {
                invalid!("the colour `{colour}` cannot be read; write it like #c8102e")
            }
            (Some(Undrawable::LinkedPicture), _) => {
                invalid!("it has a linked picture; embed that")
            }
            _ => invalid!("it has text that flows in a box; convert that to plain text or to outlines"),
        }
    }

    fn element(&mut self, element: Node, depth: usize) -> Result<(), Invalid> {
        if depth > DEEPEST {
            return Err(invalid!("its elements are over {DEEPEST} deep"));
        }
        let kind = undrawable(element);
        if kind.is_some() && kind != self.marked {
            return Ok(());
        }
        // A box would do nothing in these.
        if kind.is_some()
            && (name(element) == "feImage" || element.parent_element().map(name) == Some("clipPath"))
        {
            return Err(self.refusal());
        }

        let tag = if kind.is_some() { "g" } else { name(element) };
        self.open(element, tag, depth == 0);
        match kind {
            Some(Undrawable::FlowedText) => self
                .text
                .extend(text_extent(element).map(|place| format!(r#"<rect {place} style="{BOX_STYLE}"/>"#))),
            Some(_) => {
                self.text += &format!(
                    r#"<rect {} style="{BOX_STYLE};fill:{ODD_COLOUR};fill-opacity:1"/>"#,
                    rectangle(element)
                )
            }
            None => {}
        }
        for child in element.children() {
            if child.is_element() && matches!(child.tag_name().namespace(), None | Some(SVG)) {
                // The shapes that text flows in are not drawn.
                if kind.is_none() || undrawable(child).is_some() {
                    self.element(child, depth + 1)?;
                }
            } else if let Some(sheet) = child.text().filter(|_| tag == "style" && child.is_text()) {
                self.text += &escaped(&self.styler.sheet(sheet, selector));
            } else if let Some(letters) = child.text().filter(|_| child.is_text()) {
                self.text += &escaped(letters);
            }
        }
        self.text += &format!("</{tag}>");
        Ok(())
    }

    fn open(&mut self, element: Node, tag: &str, is_root: bool) {
        let classes = escaped(element.attribute("class").unwrap_or_default());
        self.text += &format!(r#"<{tag} class="{classes} was-{}""#, name(element));
        if is_root {
            self.text += &format!(r#" xmlns="{SVG}" xmlns:xlink="{XLINK}""#);
        }
        for attribute in element.attributes().filter(|it| matches!(it.namespace(), None | Some(XLINK | XML)))
        {
            let value = match attribute.name() {
                "class" => continue,
                "style" => self.styler.sheet(attribute.value(), str::to_owned),
                property => self.styler.value(property, attribute.value()),
            };
            let prefix = attribute.namespace().map_or("", |it| if it == XML { "xml:" } else { "xlink:" });
            self.text += &format!(r#" {prefix}{}="{}""#, attribute.name(), escaped(&value));
        }
        self.text += ">";
    }
}

/// The attributes of a rectangle that holds an element's own text. `None` if it has none.
fn text_extent(element: Node) -> Option<String> {
    let has_letters = |node: &Node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty());
    if name(element) == "foreignObject" {
        return element.descendants().find(has_letters).map(|_| rectangle(element));
    }
    element.children().find(has_letters)?;
    let flow = element.ancestors().take_while(|&above| undrawable(above).is_some()).last()?;
    Some(rectangle(flow.descendants().find(|node| name(*node) == "rect").unwrap_or(flow)))
}

fn name<'a>(element: Node<'a, '_>) -> &'a str {
    element.tag_name().name()
}

/// One word of a selector, made to match what has been written in an element's place.
fn selector(word: &str) -> String {
    let tag = word.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
    if FLOWED.contains(&tag) || tag == "image" {
        format!(".was-{word}")
    } else {
        word.replace(":root", "svg")
    }
}

fn undrawable(element: Node) -> Option<Undrawable> {
    let is_inside = |link: &str| link.starts_with('#') || link.trim_start().starts_with("data:");
    let is_linked = || element.attributes().any(|it| it.name() == "href" && !is_inside(it.value()));
    match name(element) {
        "image" | "feImage" if is_linked() => Some(Undrawable::LinkedPicture),
        "a" | "tspan" => element.parent_element().and_then(undrawable),
        name => FLOWED.contains(&name).then_some(Undrawable::FlowedText),
    }
}

/// The attributes of an element's own rectangle, where they are plain numbers.
fn rectangle(element: Node) -> String {
    let attribute = |(key, usual)| {
        Some(format!(r#"{key}="{}" "#, element.attribute(key).or(usual)?.parse::<f64>().ok()?))
    };
    let attributes =
        [("x", Some("0")), ("y", Some("0")), ("width", None), ("height", None)].into_iter().map(attribute);
    attributes.collect::<Option<String>>().unwrap_or(EVERYWHERE.to_owned())
}
