//! JSON with one field to a line, and each list of numbers on a line of its own, so that diffs read well.

use serde_json::Value;

use crate::HitboxSet;

pub(super) fn write(set: &HitboxSet) -> String {
    let mut text = String::new();
    append(&mut text, &serde_json::json!(set), 0);
    text + "\n"
}

fn append(text: &mut String, value: &Value, depth: usize) {
    let (brackets, items): (_, Vec<(String, &Value)>) = match value {
        Value::Object(fields) => {
            (['{', '}'], fields.iter().map(|(key, value)| (format!("\"{key}\": "), value)).collect())
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            (['[', ']'], items.iter().map(|item| (String::new(), item)).collect())
        }
        _ => return text.push_str(&value.to_string()),
    };
    text.push(brackets[0]);
    for (index, (label, item)) in items.iter().enumerate() {
        text.extend([if index == 0 { "\n" } else { ",\n" }, &"  ".repeat(depth + 1), label]);
        append(text, item, depth + 1);
    }
    text.extend(["\n", &"  ".repeat(depth)]);
    text.push(brackets[1]);
}
