//! The audit's report, which stands alone.

use pitcrew_base::{Warning, escaped};
use pitcrew_hitbox::{Audit, Findings};

use super::page::{figure, page, table_html, warning_list};
use crate::picture::{self, DrawnHulls, palette};

pub fn audit_html(audit: &Audit, warnings: &[Warning]) -> String {
    let (after, before) = (drawn(&audit.after), audit.before.as_ref().map(drawn));
    let name = |set: &Findings| format!("<b>{}</b>", escaped(&set.hitboxes.name));
    let (left, subjects) = match &audit.before {
        Some(before) => (name(before), ["the earlier hitboxes", "the hitboxes"]),
        None => ("The CAD".to_owned(), ["the CAD", "the hitboxes"]),
    };
    let views = picture::before_and_after(&audit.model, before.as_ref(), &after);
    let views: String = views.iter().map(|view| figure(view, subjects)).collect();
    let [excess, miss] = audit.after.worst_places().map(|text| escaped(&text));
    let [summary, floors, parts] =
        [audit.summary(), audit.floors(), audit.parts()].map(|table| table_html(&table));
    let (right, warnings, least) = (name(&audit.after), warning_list(warnings), audit.after.distance(0.0));
    let body = format!(
        r#"<p>An audit of {right}. Excess is how far the hitboxes reach into empty space, and miss is how far the model sticks out of them.</p>
<dl><div><dt>Excess</dt><dd>{excess}</dd></div><div><dt>Miss</dt><dd>{miss}</dd></div></dl>
{warnings}
<h2>Figures</h2>
{summary}<h2>Views</h2>
<p>{left} is on the left and {right} on the right. The model's outline is drawn over the hitboxes in white, and
what they miss is grey. A red ring marks the worst point.</p>
<div class="views">
{views}</div>
<h2>On the floor</h2>
<p>A clearance below zero means that the weapon would strike the floor as it turns.</p>
{floors}<h2>Parts</h2>
<p>The worst comes first. An error {least} is shown as 0. Percentages are of the part's own size.</p>
{parts}"#
    );
    page(audit.model.name(), "hitbox audit", &body)
}

fn drawn(set: &Findings) -> DrawnHulls {
    let errors = set.errors;
    DrawnHulls {
        hulls: set.hitboxes.meshes(),
        colours: (0..set.shapes).map(palette).collect(),
        worst_point: if errors.miss > errors.excess { errors.miss_at } else { errors.excess_at },
        shows_misses: errors.miss > set.resolution,
    }
}
