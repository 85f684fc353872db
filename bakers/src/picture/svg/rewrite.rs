//! Writes an SVG again, with only what resvg draws rightly.

use pitcrew_base::{Invalid, escaped, invalid};
use resvg::usvg::roxmltree::{Document, Node};

use super::css::Variables;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// Far deeper than any drawing, and shallow enough for the stack.
const DEEPEST: usize = 256;
/// Larger than any page.
const EVERYWHERE: &str = r#"x="-1e5" y="-1e5" width="2e5" height="2e5""#;

#[derive(Clone, Copy, PartialEq, derive_more::Display)]
pub(super) enum Undrawable {
    #[display("it has text; convert that to outlines")]
    Text,
    #[display("it has a bitmap or a linked picture; use only shapes")]
    Picture,
}

/// Text and pictures are left out, but for one kind that is `boxed`: each of those becomes a rectangle.
pub(super) fn rewritten(document: &Document, boxed: Option<Undrawable>) -> Result<String, Invalid> {
    let sheets = document.descendants().filter_map(|node| match node.parent_element().map(name) {
        Some("style") => node.text(),
        _ => node.attribute("style"),
    });
    let mut writer = Writer { text: String::new(), variables: Variables::of(sheets), boxed };
    writer.element(document.root_element(), 0)?;
    Ok(writer.text)
}

struct Writer<'a> {
    text: String,
    variables: Variables<'a>,
    boxed: Option<Undrawable>,
}

impl Writer<'_> {
    fn element(&mut self, element: Node, depth: usize) -> Result<(), Invalid> {
        if depth > DEEPEST {
            return Err(invalid!("its elements are over {DEEPEST} deep"));
        }
        let kind = undrawable(element);
        if kind.is_some() && kind != self.boxed {
            return Ok(());
        }
        // A box would do nothing in these.
        let is_boxable = name(element) != "feImage" && element.parent_element().map(name) != Some("clipPath");
        if let Some(kind) = kind.filter(|_| !is_boxable) {
            return Err(invalid!("{kind}"));
        }

        let tag = if kind.is_some() { "g" } else { name(element) };
        self.text += &format!("<{tag}");
        if depth == 0 {
            self.text += &format!(r#" xmlns="{SVG}" xmlns:xlink="{XLINK}""#);
        }
        for attribute in element.attributes().filter(|it| matches!(it.namespace(), None | Some(XLINK))) {
            let value = match attribute.name() {
                "style" => self.variables.plain_sheet(attribute.value())?,
                property => self.variables.plain_value(property, attribute.value())?,
            };
            let prefix = attribute.namespace().map_or("", |_| "xlink:");
            self.text += &format!(r#" {prefix}{}="{}""#, attribute.name(), escaped(&value));
        }
        self.text += ">";
        if let Some(place) = kind.and_then(|_| extent(element)) {
            // No drawing is likely to have just this colour behind it.
            self.text += &format!(r##"<rect {place} style="fill:#7b2d91"/>"##);
        }
        for child in element.children() {
            if child.is_element() && matches!(child.tag_name().namespace(), None | Some(SVG)) {
                // The shapes that text flows in are not drawn.
                if kind.is_none() || undrawable(child).is_some() {
                    self.element(child, depth + 1)?;
                }
            } else if let Some(sheet) = child.text().filter(|_| tag == "style" && child.is_text()) {
                self.text += &escaped(&self.variables.plain_sheet(sheet)?);
            }
        }
        self.text += &format!("</{tag}>");
        Ok(())
    }
}

fn name<'a>(element: Node<'a, '_>) -> &'a str {
    element.tag_name().name()
}

fn undrawable(element: Node) -> Option<Undrawable> {
    let is_linked = || element.attributes().any(|it| it.name() == "href" && !it.value().starts_with('#'));
    match name(element) {
        "image" => Some(Undrawable::Picture),
        "feImage" if is_linked() => Some(Undrawable::Picture),
        "text" | "tspan" | "textPath" | "textArea" | "foreignObject" => Some(Undrawable::Text),
        "flowRoot" | "flowDiv" | "flowPara" | "flowSpan" => Some(Undrawable::Text),
        "a" => element.parent_element().and_then(undrawable),
        _ => None,
    }
}

/// The attributes of a rectangle that holds a picture, or an element's own text. `None` if it has none.
fn extent(element: Node) -> Option<String> {
    let number = |key: &str| element.ancestors().find_map(|above| above.attribute(key))?.parse::<f64>().ok();
    let has_letters = |node: &Node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty());
    let rectangle = match name(element) {
        "image" => ["x", "y", "width", "height"]
            .into_iter()
            .map(|key| Some(format!(r#"{key}="{}" "#, number(key)?)))
            .collect(),
        "foreignObject" => element.descendants().find(has_letters).map(|_| None)?,
        _ => {
            element.children().find(has_letters)?;
            let line = element.ancestors().find(|above| name(*above) == "text");
            let is_on_path = element.ancestors().any(|above| name(above) == "textPath");
            let letters =
                |line: Node| line.descendants().filter_map(|node| node.text()).map(str::len).sum::<usize>();
            // It may be anchored at either end.
            let place = line.filter(|_| !is_on_path).map(letters).zip(number("x").zip(number("y")));
            place.map(|(ems, (x, y))| {
                format!(
                    r#"transform="translate({x} {y})" x="-{ems}em" y="-1em" width="{}em" height="1.5em""#,
                    2 * ems
                )
            })
        }
    };
    Some(rectangle.unwrap_or(EVERYWHERE.to_owned()))
}
