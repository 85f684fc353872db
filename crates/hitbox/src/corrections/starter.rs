//! A corrections file to start from. It records what the rig found, with every rule commented out.

use pitcrew_base::Warning;
use toml_edit::DocumentMut;

use super::schema::FORMAT;
use super::settle;
use crate::HitboxSet;

const KEYS: &str = r#"# title = "My robot"         # what an audience calls it
# tolerance = "1%"           # or any other flag of the fit: max_hulls, merge and so on
# mass = "1.36kg"            # or: class = "beetleweight"
# health = 1000              # the hit points that a knock-out takes
"#;
const RULES: &str = r#"
# Pick parts by `id` (one or a list), by `glob`, or by a point `at` which the part is solid.
# [[part]]
# glob = "*Bolt*"
# material = "steel"         # plastic, rubber, aluminium, titanium or steel
# tolerance = "0.5mm"
# body = "frame"
# role = "wedge"             # or fork, or plain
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
pub fn starter_corrections(set: &HitboxSet, warnings: &[Warning]) -> String {
    let mut text = format!(
        "# A robot file for Pitcrew. Move this file beside the model, and take the # off what you need.\n\
         # Points and directions are in the model file's own units and axes.\nformat = {FORMAT}\n\n"
    );
    text.extend(settle::frame_of(set).iter().map(|(key, value)| format!("# {key} = \"{value}\"\n")));
    text += KEYS;
    text += &settle::runners_up(warnings);
    text += RULES;
    let mut found = DocumentMut::new();
    settle::bodies(&mut found, set);
    if !found.is_empty() {
        text += "\n# Found as below.\n";
    }
    text.extend(
        found
            .to_string()
            .lines()
            .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("# {line}\n") }),
    );
    text
}
