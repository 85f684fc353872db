//! PLY.

use pitcrew_base::Colour;

use crate::mesh_formats::slab;
use crate::{assert_block, assert_refused, read};

fn header(format: &str) -> String {
    format!(
        "ply\nformat {format} 1.0\ncomment Scan\nelement vertex 8\nproperty float x\nproperty float y\nproperty float z\n\
         property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 12\n\
         property list uchar int vertex_indices\nend_header\n"
    )
}

pub fn text_ply() -> String {
    let mesh = slab();
    let vertices = mesh.positions.iter().map(|at| format!("{:.1} {} {} 200 16 46", at.x, at.y, at.z));
    let faces = mesh.triangles.iter().map(|[a, b, c]| format!("3 {a} {b} {c}"));
    header("ascii") + &Vec::from_iter(vertices.chain(faces)).join("\n")
}

pub fn binary_ply(is_big_endian: bool) -> Vec<u8> {
    let mut bytes =
        header(if is_big_endian { "binary_big_endian" } else { "binary_little_endian" }).into_bytes();
    let word = |bits: u32| if is_big_endian { bits.to_be_bytes() } else { bits.to_le_bytes() };
    for position in slab().positions {
        bytes.extend(position.to_array().map(|value| word((value as f32).to_bits())).as_flattened());
        bytes.extend([200, 16, 46]);
    }
    for triangle in slab().triangles {
        bytes.push(3);
        bytes.extend(triangle.map(word).as_flattened());
    }
    bytes
}

#[test]
fn text_and_both_byte_orders_give_the_same_scan() {
    let as_saved = format!("\u{feff}{}\r\n\r\n", text_ply().replace('\n', " \r\n").replace("10.0", "10,0"));
    let latin_1 = text_ply().bytes().map(|byte| if byte == b'S' { 0xe4 } else { byte }).collect();
    let scalar =
        text_ply().replace("blue\n", "blue\nproperty float field#1\n").replace(" 46", " 46 nan").into_bytes();
    for bytes in
        [text_ply().into_bytes(), as_saved.into_bytes(), latin_1, scalar, binary_ply(false), binary_ply(true)]
    {
        let model = read("scan.ply", bytes);
        assert_block(&model, 0, [0.0, 0.0, -0.02], [0.01, 0.03, 0.0]);
        assert_eq!(model.parts()[0].colour(), Some(Colour([200, 16, 46])));
    }
}

#[test]
fn a_bad_ply_names_the_place_and_the_cause() {
    let changed = |from: &str, to: &str| text_ply().replacen(from, to, 1);
    assert_refused("a.ply", changed("face 12", "face 0"), "point cloud");
    assert_refused("a.ply", changed("face 12", "face 13"), "`face` 13 of 13: it is cut short");
    assert_refused("a.ply", changed("vertex 8", "vertex 4000000000"), "more than");
    assert_refused("a.ply", changed("10.0", "ten"), "`vertex` 2 of 8: line 15");
    assert_refused("a.ply", changed("\n3 0 ", "\n3 8 "), "vertex index 8 is out of range");
    assert_refused("a.ply", changed("float y", "flat y"), "`property flat y`");
    assert_refused("a.stl", text_ply(), "rename it to end in .ply");
}
