//! A model's sub-assemblies, its ids, and what in a glTF is not the model.

use serde_json::{Value, json};

use crate::gltf_builder::{Gltf, floats};
use crate::{assert_block, brick, ids, left_out, read, read_among};

fn scene(roots: Value, nodes: Value) -> Vec<u8> {
    Gltf::of(&brick()).with("/nodes", nodes).with("/scenes", json!([{"nodes": roots}])).glb()
}

fn flat(names: &[&str]) -> (Vec<String>, Vec<String>) {
    let nodes = names.iter().map(|name| json!({"name": name, "mesh": 0})).collect();
    let (model, warnings) = read_among(&[("a.glb", &scene((0..names.len()).collect(), nodes))]).unwrap();
    (ids(&model), left_out(&warnings))
}

#[test]
fn a_numbered_body_takes_its_parents_name_but_no_other_parts_id() {
    let nodes = json!([
        {"name": "Weapon", "children": [1, 2]},
        {"name": "Body1", "mesh": 0},
        {"name": "Component1:1", "children": [3]},
        {"name": "Körper1", "mesh": 0},
        {"name": "Weapon", "mesh": 0},
        {"name": "Body1", "mesh": 0},
        {"name": "Camera rig", "children": [7]},
        {},
    ]);
    let model = read("a.glb", scene(json!([0, 4, 5, 6]), nodes));
    assert_eq!(ids(&model), ["Weapon#2", "Weapon#3", "Weapon", "Body1#2"]);
    assert_eq!(
        Vec::from_iter(model.parts().iter().map(|part| part.alias.as_deref())),
        [Some("Body1"), Some("Körper1"), None, None]
    );
    assert_eq!(
        (model.path_of(&model.parts()[1]), model.assemblies().len()),
        (vec!["Weapon", "Component1:1"], 2)
    );
}

#[test]
fn a_hidden_node_hides_its_children_and_keeps_its_number() {
    let hidden = json!({"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}});
    let nodes = json!([hidden, {"name": "Lid", "mesh": 0}, {"name": "Lid", "mesh": 0}]);
    let (model, warnings) = read_among(&[("a.glb", &scene(json!([0, 2]), nodes))]).unwrap();
    assert_eq!([ids(&model), left_out(&warnings)], [["Lid#2"], ["Lid"]]);
}

#[test]
fn colliders_and_coarser_copies_are_left_out_only_beside_the_model() {
    let kept = ["Hull", "Fork-col", "UCP_205", "Bar_LOD1"];
    let stand_ins = ["Hull_LOD1.001", "UBX_Hull", "Hull-convcolonly.001", "Lid_colonly"];
    assert_eq!(
        flat(&[kept, stand_ins].concat()),
        (kept.map(String::from).into(), stand_ins.map(String::from).into())
    );
    assert_eq!(flat(&stand_ins[1..]).0, stand_ins[1..]);
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joints_alone() {
    let mut file = Gltf::of(&brick());
    let joints = file.accessor(&[1, 0, 0, 0].repeat(8), 5121, "VEC4", 8);
    let weights = file.accessor(&floats([0.5, 0.5, 0.0, 0.0].repeat(8)), 5126, "VEC4", 8);
    let inverse_bind = glam::DMat4::from_scale(glam::DVec3::splat(100.0)).to_cols_array();
    let matrices = file.accessor(&floats(inverse_bind.repeat(2)), 5126, "MAT4", 2);
    let nodes = json!([
        {"scale": [0.01, 0.01, 0.01], "children": [1, 2, 3]},
        {"mesh": 0, "skin": 0, "translation": [7, 7, 7]},
        {},
        {"translation": [200, 0, 0]},
    ]);
    file.push("skins", json!({"joints": [2, 3], "inverseBindMatrices": matrices}));
    let attributes = &mut file.json["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (joints.into(), weights.into());
    assert_block(&read("a.glb", file.with("/nodes", nodes).glb()), 0, [1.0, 0.0, 0.0], [2.0, 2.0, 3.0]);
}
