//! What every report is made of.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pitcrew_base::{Warning, escaped, html_page, millimetres};

use crate::picture::PicturePair;

/// A whole page about a model, round the HTML of its body.
pub(crate) fn page(model_name: &str, subject: &str, body: &str) -> String {
    html_page(model_name, subject, include_str!("report.css"), body)
}

pub(crate) fn warning_list(warnings: &[Warning]) -> String {
    let items: String =
        warnings.iter().map(|warning| format!("<li>{}</li>", escaped(&warning.to_string()))).collect();
    if items.is_empty() { items } else { format!(r#"<ul class="warnings">{items}</ul>"#) }
}

/// `subjects` say what the left and the right picture show.
pub(crate) fn figure(view: &PicturePair, subjects: [&str; 2]) -> String {
    let PicturePair { name, pngs, extent } = view;
    let [left, right] = [0, 1].map(|side| {
        let (subject, png) = (subjects[side], STANDARD.encode(&pngs[side]));
        format!(r#"<img alt="{name} view of {subject}" src="data:image/png;base64,{png}">"#)
    });
    let extent = extent.map_or(String::new(), |extent| format!("{} mm", extent.map(millimetres).join(" × ")));
    format!("<figure><figcaption><b>{name}</b> {extent}</figcaption><div>{left}{right}</div></figure>\n")
}
