//! The patch notes as a page that stands alone.

use pitcrew_base::{escaped, html_page};
use pitcrew_colliders::Hitboxes;

use super::figures::standing;
use super::{Note, PatchNotes};
use crate::picture::{DrawnHulls, PicturePair, overlaid, shape_colours};
use crate::report::{STYLE, image, table_html};

/// Each view has one of these over it, unseen, and they all move one line.
const WIPE: &str = r#"<input type="range" step="any" aria-label="Before and after" oninput="this.closest('section').style.setProperty('--wipe', this.value + '%')">"#;

impl PatchNotes<'_> {
    pub fn html(&self) -> String {
        let list = |(state, titles): (_, String)| {
            format!("<div><dt>{state}</dt><dd>{}</dd></div>", escaped(&titles))
        };
        let (lists, sections) =
            (String::from_iter(self.lists().map(list)), String::from_iter(self.told().map(section)));
        let style = [STYLE, include_str!("page.css")].concat();
        html_page("Patch notes", "the roster", &style, &format!("<dl>{lists}</dl>\n{sections}"))
    }
}

fn section(note: &Note) -> String {
    let (title, state) = (escaped(note.title), note.state);
    let remark = note.remark().map_or(String::new(), |remark| format!("<p>{remark}</p>\n"));
    let sets = Vec::from_iter(note.sets.into_iter().flatten().map(drawn));
    let views = match &sets[..] {
        [] => String::new(),
        [only] => overlaid([only; 2]).iter().map(|view| figure(view, false)).collect(),
        [before, after, ..] => overlaid([before, after]).iter().map(|view| figure(view, true)).collect(),
    };
    let guide = match sets.len() {
        2 => {
            "<p>Drag across any view. Before is left of the line and after is right of it, each with the other's outline in white.</p>\n"
        }
        _ => "",
    };
    let table = note.table().as_ref().map(table_html).unwrap_or_default();
    format!(
        "<section>\n<h2>{title} <small>{state}</small></h2>\n{remark}{guide}<div class=\"views\">\n{views}</div>\n{table}</section>\n"
    )
}

fn figure(PicturePair { name, pngs, .. }: &PicturePair, is_wiped: bool) -> String {
    let after = image(&format!("{name} view"), &pngs[1]);
    let before = image(&format!("{name} view, before"), &pngs[0]);
    let wipe = if is_wiped { format!("{before}<span></span>{WIPE}") } else { String::new() };
    format!("<figure><figcaption><b>{name}</b></figcaption><div>{after}{wipe}</div></figure>\n")
}

fn drawn(set: &Hitboxes) -> DrawnHulls {
    let pose = standing(set);
    DrawnHulls {
        hulls: set.shapes().map(|shape| shape.hull.to_mesh().transformed(pose)).collect(),
        colours: shape_colours(set),
        worst_point: None,
        shows_misses: false,
    }
}
