//! The report on a hitbox set.

use std::collections::BTreeMap;

use pitcrew_base::{Colour, Warning, escaped, millimetres};
use pitcrew_colliders::{Body, Fit, Pose, Shape};
use pitcrew_hitbox::HitboxSet;

use super::page::{figure, page, warning_list};
use crate::picture;
use crate::picture::{body_colour, shape_colours};

pub(crate) fn set_html(set: &HitboxSet, warnings: &[Warning]) -> String {
    let (verdict, figures, rows) = (verdict(set), figures(set), rows(set));
    let views: String =
        picture::comparisons(set).iter().map(|view| figure(view, ["the CAD", "the hitboxes"])).collect();
    let [x, y, z] = set.fit.worst_point.map(millimetres);
    let ring = if set.fit.error > 0.0 {
        format!(" The red ring marks the worst point, at {x}, {y}, {z} mm.")
    } else {
        String::new()
    };
    let marks = if set.rig.is_some() {
        " Colours are bodies. Dashed lines and crosses are axes, thin boxes and circles are swept bands, and the green line is the floor."
    } else {
        ""
    };
    let (warnings, rig) = (warning_list(warnings), rig_tables(set));
    let body = format!(
        r#"{verdict}
<dl>{figures}</dl>
{warnings}
<h2>Views</h2>
<p>The CAD is on the left and its hitboxes on the right, with the model's outline drawn over them in white.{ring}{marks}</p>
<div class="views">
{views}</div>
{rig}<h2>Parts</h2>
<p>A part's error counts faces that other shapes hide, so it can be more than the whole set's.</p>
<table>
<tr><th class="number">#</th><th>Part</th><th>Body</th><th class="number">Size (mm)</th><th>Shapes</th><th>Colours</th><th class="number">Error (mm)</th></tr>
{rows}</table>
"#
    );
    let title = set.rig.as_ref().and_then(|rig| rig.title.as_deref());
    page(title.unwrap_or(set.model().name()), "hitboxes", &body)
}

fn swatch(colour: Colour) -> String {
    format!(r#"<i style="background:{colour}"></i>"#)
}

fn rig_tables(set: &HitboxSet) -> String {
    let Some(rig) = &set.rig else { return String::new() };
    let body = |(index, body): (usize, &Body)| {
        let turning = body.joint.as_ref().map_or_else(|| "<td></td>".repeat(3), |joint| {
            let [x, y, z] = joint.axis.direction.map(|value| (value * 100.0).round() / 100.0 + 0.0);
            let limit = joint.sector_speed_limit.map(|speed| format!("sectors up to {:.0} rpm", speed * 60.0 / std::f64::consts::TAU));
            let range = joint.range.map(|[from, to]| format!("{:.0}° to {:.0}°", from.to_degrees(), to.to_degrees()));
            let (point, radius) = (joint.axis.point.map(millimetres).join(", "), millimetres(joint.radius));
            format!(r#"<td class="number">{radius}</td><td>({x}, {y}, {z}) through ({point})</td><td>{}</td>"#, limit.or(range).unwrap_or_default())
        });
        let (name, parts, shapes, grams) =
            (escaped(&body.name), body.parts.len(), body.shapes.len(), 1000.0 * body.mass);
        let colour = swatch(body_colour(index, body));
        format!(
            r#"<tr><td>{colour} {name}</td><td>{}</td><td class="number">{parts}</td><td class="number">{shapes}</td><td class="number">{grams:.1}</td>{turning}</tr>"#,
            body.purpose()
        ) + "\n"
    };
    let pose = |Pose { name, pitch, touching, .. }: &Pose| {
        let degrees = (10.0 * pitch.to_degrees()).round() / 10.0 + 0.0;
        format!("<tr><td>{name}</td><td>{degrees:.1}°</td><td>{}</td></tr>\n", escaped(&touching.join(", ")))
    };
    let (bodies, poses): (String, String) =
        (set.bodies.iter().enumerate().map(body).collect(), rig.poses.iter().map(pose).collect());
    format!(
        r#"<h2>Bodies</h2>
<p>Unless the robot file says otherwise, weapons are steel, wheels plastic and the rest aluminium.</p>
<table>
<tr><th>Body</th><th>Role</th><th class="number">Parts</th><th class="number">Shapes</th><th class="number">Mass (g)</th><th class="number">Radius (mm)</th><th>Axis (mm)</th><th>Motion</th></tr>
{bodies}</table>
<h2>At rest</h2>
<table>
<tr><th>Pose</th><th>Nose down</th><th>On the floor</th></tr>
{poses}</table>
"#
    )
}

fn verdict(set: &HitboxSet) -> &'static str {
    match set.fit.tolerance {
        None => "<p>The hitboxes contain all of the model, as closely as the cap on shapes allows.</p>",
        Some(_) if set.fit.is_within_tolerance => {
            r#"<p class="good">The hitboxes contain all of the model, and stay within the tolerance of it.</p>"#
        }
        Some(_) => {
            r#"<p class="bad">The hitboxes contain all of the model, but the cap on shapes forced more error than the tolerance.</p>"#
        }
    }
}

fn figures(set: &HitboxSet) -> String {
    let (model, Fit { error, resolution, .. }) = (set.model(), set.fit);
    let length = |metres: f64| format!("{} mm", millimetres(metres));
    let absorbed: usize = set.bodies.iter().map(|body| body.absorbed.len()).sum();
    let reached = if error < resolution { format!("under {}", length(resolution)) } else { length(error) };
    let by_probe = set.fit.probe.map_or(String::new(), |probe| format!(", by a probe of {}", length(probe)));
    let figures = [
        ("Shapes", set.shapes().count().to_string()),
        ("Error reached", reached + &by_probe),
        ("Tolerance", set.fit.tolerance.map_or("none given".to_owned(), length)),
        ("Parts", model.parts().len().to_string()),
        ("Absorbed", absorbed.to_string()),
        ("Width × height × length", format!("{} mm", model.size().map(millimetres).join(" × "))),
    ];
    figures.map(|(label, value)| format!("<div><dt>{label}</dt><dd>{value}</dd></div>")).concat()
}

fn rows(set: &HitboxSet) -> String {
    let (model, colours) = (set.model(), shape_colours(set));
    let body_of: BTreeMap<&String, &String> =
        set.bodies.iter().flat_map(|body| body.parts.iter().map(|part| (part, &body.name))).collect();
    const MOST_SWATCHES: usize = 24;
    let mut by_part: BTreeMap<&str, Vec<(usize, &Shape)>> = BTreeMap::new();
    for (index, shape) in set.shapes().enumerate() {
        shape.parts.iter().for_each(|part| by_part.entry(part).or_default().push((index, shape)));
    }
    let row = |(number, part): (usize, &pitcrew_cad::ModelPart)| {
        let shapes = by_part.get(part.id.as_str()).map_or(&[][..], Vec::as_slice);
        let summary = match shapes {
            [] => r#"<span class="quiet">absorbed</span>"#.to_owned(),
            [(_, only)] => format!("1 {}", only.kind()),
            _ => format!("{} hulls", shapes.len()),
        };
        let swatches: String =
            shapes.iter().take(MOST_SWATCHES).map(|&(index, _)| swatch(colours[index])).collect();
        let more = if shapes.len() > MOST_SWATCHES { "…" } else { "" };
        let error =
            shapes.iter().map(|(_, shape)| shape.error).reduce(f64::max).map_or(String::new(), millimetres);
        let body = escaped(body_of[&part.id]);
        let (id, size) =
            (escaped(&part.id), model.bounds_of(part).size().to_array().map(millimetres).join(" × "));
        format!(
            r#"<tr><td class="number quiet">{number}</td><td>{id}</td><td>{body}</td><td class="number">{size}</td><td>{summary}</td><td>{swatches}{more}</td><td class="number">{error}</td></tr>"#
        ) + "\n"
    };
    (1..).zip(model.parts()).map(row).collect()
}
