//! A corrections file to start from. It records what the rig found, with every rule commented out.

use std::fmt::Write;

use glam::{DMat3, DVec3};
use pitcrew_base::Unit;
use pitcrew_base::toml_edits::quoted;
use pitcrew_cad::SignedAxis;
use pitcrew_colliders::Body;

use super::schema::FORMAT;
use crate::HitboxSet;

const GUIDE: &str = r#"# mass = "1.36kg"            # or: class = "beetleweight"
# health = 1000              # the hit points that a knock-out takes

# Pick parts by `id` (one or a list), by `glob`, or by a point `at` which the part is solid.
# [[part]]
# glob = "*Bolt*"
# material = "steel"         # plastic, rubber, aluminium, titanium or steel
# tolerance = "0.5mm"
# body = "frame"
# ignore = false

# Cut a part in two, so that each piece has its own shapes and rules.
# [[split]]
# id = "Fork"
# point = [0, 0, 0]
# normal = [0, 1, 0]
# below = "Fork blade"
# above = "Fork support"

# Add a wheel that the CAD lacks.
# [[wheel]]
# name = "wheel9"
# centre = [0, 0, 0]
# axis = [1, 0, 0]
# radius = "25mm"
# width = "12mm"

# Empty space that no shape enters, whatever the tolerance.
# [[keep_out]]
# box = { min = [0, 0, 0], max = [10, 10, 10] }

# [drive]
# top_speed = 3.0            # metres a second
# torque = 0.4               # newton metres at each wheel
# grip = 1.0
# straight = 1.0             # the share of top speed at full throttle
# turn = 0.5                 # and at full lock
# steering = 1.0             # it multiplies the stick
"#;

/// The text of a corrections file for the model that was rigged.
pub fn starter_corrections(set: &HitboxSet) -> String {
    let mut text = format!(
        "# Corrections for Pitcrew. Move this file beside the model, and take the # off what you need.\n\
         # Points and directions are in the model file's own units and axes.\nformat = {FORMAT}\n\n"
    );
    let [_, up, forward] = set.output_from_file.map(DVec3::from);
    text.extend(Unit::of_length(up.length()).map(|unit| format!("# units = \"{unit}\"\n")));
    for (key, direction) in [("up", up), ("forward", forward)] {
        text.extend(SignedAxis::along(direction).map(|axis| format!("# {key} = \"{axis}\"\n")));
    }
    text += GUIDE;
    let file_from_output = DMat3::from_cols_array_2d(&set.output_from_file).transpose().inverse();
    set.bodies.iter().for_each(|body| describe(&mut text, body, file_from_output));
    text
}

fn describe(text: &mut String, body: &Body, file_from_output: DMat3) {
    let Some(joint) = &body.joint else { return };
    let (name, ids) = (quoted(&body.name), Vec::from_iter(body.parts.iter().map(|id| quoted(id))).join(", "));
    let list = |vector: DVec3| {
        format!("{:?}", vector.to_array().map(|value| ((value * 1e7).round() / 1e7) as f32 + 0.0))
    };
    let point = list(file_from_output * DVec3::from(joint.axis.point));
    let direction = list((file_from_output * DVec3::from(joint.axis.direction)).normalize());
    let _ = write!(
        text,
        "\n# Found as below.\n# [[body]]\n# name = {name}\n# role = \"{}\"\n# axis = {{ point = {point}, direction = {direction} }}\n# radius = \"{:.2}mm\"\n",
        body.role,
        1000.0 * joint.radius
    );
    if let Some([from, to]) = joint.range.map(|range| range.map(f64::to_degrees)) {
        let _ = writeln!(text, "# range = [{from:.1}, {to:.1}]      # degrees");
    }
    let _ = writeln!(text, "# [[part]]\n# id = [{ids}]\n# body = {name}");
}
