//! The report: one page that needs no other file, no script and no GPU.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pitcrew_base::{Warning, millimetres};
use pitcrew_cad::Model;

use crate::picture::{self, Comparison, palette};
use crate::{HitboxSet, Shape};

pub(super) fn write(set: &HitboxSet, model: &Model, warnings: &[Warning]) -> String {
    let name = escaped(model.name());
    let style = include_str!("report.css");
    let (verdict, figures) = (verdict(set), figures(set, model));
    let warnings: String =
        warnings.iter().map(|warning| format!("<li>{}</li>", escaped(&warning.to_string()))).collect();
    let warnings =
        if warnings.is_empty() { warnings } else { format!(r#"<ul class="warnings">{warnings}</ul>"#) };
    let views: String = picture::comparisons(model, set).iter().map(figure).collect();
    let [x, y, z] = set.fit.worst_point.map(millimetres);
    let ring = if set.fit.error > 0.0 {
        format!(" The red ring marks the worst point, at {x}, {y}, {z} mm.")
    } else {
        String::new()
    };
    let rows = rows(set, model);
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name}: hitboxes</title>
<style>
{style}</style>
<h1>{name}</h1>
{verdict}
<dl>{figures}</dl>
{warnings}
<h2>Views</h2>
<p>The CAD is on the left and its hitboxes on the right, with the metal's outline drawn over them in white.{ring}</p>
<div class="views">
{views}</div>
<h2>Parts</h2>
<p>A part's error counts faces that other shapes hide, so it can be more than the whole set's.</p>
<table>
<tr><th class="number">#</th><th>Part</th><th class="number">Size (mm)</th><th>Shapes</th><th>Colours</th><th class="number">Error (mm)</th></tr>
{rows}</table>
</html>
"#
    )
}

fn verdict(set: &HitboxSet) -> &'static str {
    match set.fit.tolerance {
        None => "<p>The hitboxes contain all of the metal, as closely as the cap on shapes allows.</p>",
        Some(_) if set.fit.is_within_tolerance() => {
            r#"<p class="good">The hitboxes contain all of the metal, and stay within the tolerance of it.</p>"#
        }
        Some(_) => {
            r#"<p class="bad">The hitboxes contain all of the metal, but the cap on shapes forced more error than the tolerance.</p>"#
        }
    }
}

fn figures(set: &HitboxSet, model: &Model) -> String {
    let length = |metres: f64| format!("{} mm", millimetres(metres));
    let absorbed: usize = set.bodies.iter().map(|body| body.absorbed.len()).sum();
    let figures = [
        ("Shapes", set.shapes().count().to_string()),
        ("Error reached", length(set.fit.error)),
        ("Tolerance", set.fit.tolerance.map_or("none given".to_owned(), length)),
        ("Parts", model.parts().len().to_string()),
        ("Absorbed", absorbed.to_string()),
        ("Width × height × length", format!("{} mm", model.size().map(millimetres).join(" × "))),
    ];
    figures.map(|(label, value)| format!("<div><dt>{label}</dt><dd>{value}</dd></div>")).concat()
}

fn figure(view: &Comparison) -> String {
    let Comparison { name, metal_png, hitboxes_png, extent } = view;
    let image = |what: &str, png: &[u8]| {
        format!(
            r#"<img alt="{name} view of the {what}" src="data:image/png;base64,{}">"#,
            STANDARD.encode(png)
        )
    };
    let extent = extent.map_or(String::new(), |extent| format!("{} mm", extent.map(millimetres).join(" × ")));
    format!(
        "<figure><figcaption><b>{name}</b> {extent}</figcaption><div>{}{}</div></figure>\n",
        image("CAD", metal_png),
        image("hitboxes", hitboxes_png)
    )
}

fn rows(set: &HitboxSet, model: &Model) -> String {
    const MOST_SWATCHES: usize = 24;
    let mut by_part: BTreeMap<&str, Vec<(usize, &Shape)>> = BTreeMap::new();
    for (index, shape) in set.shapes().enumerate() {
        shape.parts.iter().for_each(|part| by_part.entry(part).or_default().push((index, shape)));
    }
    let row = |(number, part): (usize, &pitcrew_cad::Part)| {
        let shapes = by_part.get(part.id.as_str()).map_or(&[][..], Vec::as_slice);
        let summary = match shapes {
            [] => r#"<span class="quiet">absorbed</span>"#.to_owned(),
            [(_, only)] => format!("1 {}", only.kind()),
            _ => format!("{} hulls", shapes.len()),
        };
        let swatches: String = shapes
            .iter()
            .take(MOST_SWATCHES)
            .map(|&(index, _)| format!(r#"<i style="background:{}"></i>"#, palette(index)))
            .collect();
        let more = if shapes.len() > MOST_SWATCHES { "…" } else { "" };
        let error =
            shapes.iter().map(|(_, shape)| shape.error).reduce(f64::max).map_or(String::new(), millimetres);
        let (id, size) =
            (escaped(&part.id), model.bounds_of(part).size().to_array().map(millimetres).join(" × "));
        format!(
            r#"<tr><td class="number quiet">{number}</td><td>{id}</td><td class="number">{size}</td><td>{summary}</td><td>{swatches}{more}</td><td class="number">{error}</td></tr>"#
        ) + "\n"
    };
    (1..).zip(model.parts()).map(row).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}
