use std::fmt::Write;

use pitcrew_hitbox::HitboxSet;

use super::names::shape_name;

pub(crate) fn write(set: &HitboxSet) -> String {
    let mut text = "# Pitcrew hitboxes, in metres, +Y up and +Z forward\n".to_owned();
    let mut first_vertex = 1;
    for (index, shape) in set.shapes().enumerate() {
        // Spaces, comment marks and line breaks would end the name, or start a statement.
        let name =
            shape_name(index, shape).replace(|c: char| !c.is_ascii_alphanumeric() && !"-.".contains(c), "_");
        let _ = writeln!(text, "o {name}");
        for [x, y, z] in &shape.hull.points {
            let _ = writeln!(text, "v {x} {y} {z}");
        }
        for triangle in &shape.hull.triangles {
            let [a, b, c] = triangle.map(|vertex| first_vertex + vertex as usize);
            let _ = writeln!(text, "f {a} {b} {c}");
        }
        first_vertex += shape.hull.points.len();
    }
    text
}
