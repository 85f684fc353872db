//! What every report is made of.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pitcrew_base::{Warning, escaped, html_page, millimetres};
use pitcrew_hitbox::Table;

use crate::picture::PicturePair;

pub(crate) const STYLE: &str = include_str!("report.css");

/// A whole page about a model, round the HTML of its body.
pub(crate) fn page(model_name: &str, subject: &str, body: &str) -> String {
    html_page(model_name, subject, STYLE, body)
}

pub(crate) fn warning_list(warnings: &[Warning]) -> String {
    let items: String =
        warnings.iter().map(|warning| format!("<li>{}</li>", escaped(&warning.to_string()))).collect();
    if items.is_empty() { items } else { format!(r#"<ul class="warnings">{items}</ul>"#) }
}

/// `subjects` say what the left and the right picture show.
pub(crate) fn figure(view: &PicturePair, subjects: [&str; 2]) -> String {
    let PicturePair { name, pngs, extent } = view;
    let [left, right] = [0, 1].map(|side| image(&format!("{name} view of {}", subjects[side]), &pngs[side]));
    let extent = extent.map_or(String::new(), |extent| format!("{} mm", extent.map(millimetres).join(" × ")));
    format!("<figure><figcaption><b>{name}</b> {extent}</figcaption><div>{left}{right}</div></figure>\n")
}

pub(crate) fn table_html(Table(rows): &Table) -> String {
    let row = |(index, row): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String = row.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    format!("<table>\n{}</table>\n", rows.iter().enumerate().map(row).collect::<String>())
}

/// The description must be safe in HTML.
pub(crate) fn image(description: &str, png: &[u8]) -> String {
    format!(r#"<img alt="{description}" src="data:image/png;base64,{}">"#, STANDARD.encode(png))
}
