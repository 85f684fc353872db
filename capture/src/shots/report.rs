//! A page of what changed, which needs no other file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pitcrew_base::{escaped, html_page};

use super::{ShotChange, ShotVerdict};

pub fn page(project: &str, changes: &[ShotChange], mismatches: &[String]) -> String {
    let (same, changed): (Vec<&ShotChange>, Vec<&ShotChange>) =
        changes.iter().partition(|it| it.verdict == ShotVerdict::Same);
    let summary = match changed.len() {
        0 => format!("<p class=\"same\">All {} shots match the baseline.</p>\n", same.len()),
        count => format!(
            "<p>{count} of {} shots differ from the baseline. If that is as it should be, run <code>pitcrew capture accept</code>.</p>\n",
            changes.len()
        ),
    };
    let notes: String =
        mismatches.iter().map(|note| format!("<p class=\"note\">Note: {}.</p>\n", escaped(note))).collect();
    let names: String = same.iter().map(|it| format!("<li>{}</li>", escaped(&it.name))).collect();
    let sections: String = changed.into_iter().map(section).collect();
    let body = format!(
        "{summary}{notes}{sections}<details><summary>{} unchanged</summary><ul>{names}</ul></details>\n",
        same.len()
    );
    let title = if project.is_empty() { "Shots" } else { project };
    html_page(title, "shots against the baseline", include_str!("report.css"), &body)
}

fn section(ShotChange { name, verdict, detail, pictures, .. }: &ShotChange) -> String {
    let figure = |(caption, png): (&str, &Option<Vec<u8>>)| {
        let picture = png.as_ref().map_or("<div>none</div>".to_owned(), |png| {
            format!(
                "<img tabindex=\"0\" alt=\"{caption}\" src=\"data:image/png;base64,{}\">",
                STANDARD.encode(png)
            )
        });
        format!("<figure><figcaption>{caption}</figcaption>{picture}</figure>")
    };
    let figures: String =
        ["Expected", "Actual", "Difference"].into_iter().zip(pictures).map(figure).collect();
    let verdict = format!("{verdict:?}").to_lowercase();
    format!(
        "<h2>{} <b>{verdict}</b> <small>{}</small></h2>\n<section>{figures}</section>\n",
        escaped(name),
        escaped(detail)
    )
}
