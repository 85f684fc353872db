//! Scenes and materials, in Godot's text format. Their paths are relative, so a folder can be moved into any project.

use crate::bake::Outputs;
use crate::effect::{Emitter, FRAMES_ACROSS};

/// The one that goes with a job's files, if any does.
pub(super) fn resource(job: &str, files: &Outputs) -> Option<(String, Vec<u8>)> {
    let (kind, name) = job.split_once('/')?;
    let data = files.iter().find(|(path, _)| *path == format!("{job}.json")).map(|(_, bytes)| bytes);
    let (ending, text) = match kind {
        "robots" => ("tscn", robot(name)),
        "sets" => ("tscn", data.map(|_| node_with_model(name, "StaticBody3D", "set", ""))?),
        "fx" => ("tscn", effect(name, &crate::effect::emitters(data?)?)),
        "textures" => ("tres", material(name)),
        _ => return None,
    };
    Some((format!("{job}.{ending}"), text.into_bytes()))
}

/// As a string, which Godot escapes as JSON does.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn external(kind: &str, path: &str, id: &str) -> String {
    format!("[ext_resource type=\"{kind}\" path={} id=\"{id}\"]\n", quoted(path))
}

fn robot(name: &str) -> String {
    let voice = external("Script", "../addons/pitcrew/voice.gd", "voice");
    node_with_model(name, "Node3D", "robot", &voice)
        + "\n[node name=\"Voice\" type=\"Node3D\" parent=\".\"]\nscript = ExtResource(\"voice\")\n"
}

fn node_with_model(name: &str, kind: &str, script: &str, externals: &str) -> String {
    let script = external("Script", &format!("../addons/pitcrew/{script}.gd"), "script");
    let (file, model) = (
        external("JSON", &format!("{name}.json"), "file"),
        external("PackedScene", &format!("{name}.glb"), "model"),
    );
    let name = quoted(&name.replace(['.', ':', '@', '/', '"', '%'], "_"));
    format!(
        r#"[gd_scene format=3]

{script}{file}{model}{externals}
[node name={name} type="{kind}"]
script = ExtResource("script")
file = ExtResource("file")

[node name="Model" parent="." instance=ExtResource("model")]
"#
    )
}

fn material(name: &str) -> String {
    let maps = ["colour", "roughness", "normal"]
        .map(|map| external("Texture2D", &format!("{name}.{map}.png"), map))
        .concat();
    format!(
        r#"[gd_resource type="StandardMaterial3D" format=3]

{maps}
[resource]
albedo_texture = ExtResource("colour")
metallic = 1.0
metallic_texture = ExtResource("roughness")
metallic_texture_channel = 2
roughness_texture = ExtResource("roughness")
roughness_texture_channel = 1
normal_enabled = true
normal_texture = ExtResource("normal")
"#
    )
}

/// An emitter's burst and its stream are a node each. The colours are in the sheets.
fn effect(name: &str, emitters: &[Emitter]) -> String {
    let (mut externals, mut resources, mut nodes) = (String::new(), String::new(), String::new());
    for (id, emitter) in (1..).zip(emitters) {
        let Emitter {
            burst,
            rate,
            life: [shortest, life],
            speed: [slowest, fastest],
            cone,
            width: [born, dead],
            gravity,
            drag,
            glows,
            ..
        } = *emitter;
        externals += &external("Texture2D", &format!("{name}.{id}.png"), &id.to_string());
        let (width, blend) = (born.max(dead).max(f64::MIN_POSITIVE), u8::from(glows));
        let (born, dead) = (born / width, dead / width);
        resources += &format!(
            r#"
[sub_resource type="StandardMaterial3D" id="material_{id}"]
transparency = 1
blend_mode = {blend}
shading_mode = 0
albedo_texture = ExtResource("{id}")
billboard_mode = 3
billboard_keep_scale = true
particles_anim_h_frames = {FRAMES_ACROSS}
particles_anim_v_frames = {FRAMES_ACROSS}
particles_anim_loop = false

[sub_resource type="QuadMesh" id="quad_{id}"]
material = SubResource("material_{id}")
size = Vector2({width:.4}, {width:.4})

[sub_resource type="Curve" id="width_{id}"]
_data = [Vector2(0, {born:.4}), 0.0, 0.0, 1, 1, Vector2(1, {dead:.4}), 0.0, 0.0, 1, 1]
point_count = 2
"#
        );
        // Godot's damping is a steady deceleration. This is the mean of ours over a life.
        let damping = slowest.midpoint(fastest) * (1.0 - libm::exp(-drag * life)) / life;
        let (randomness, gravity) = (1.0 - shortest / life, -pitcrew_combat::GRAVITY * gravity);
        for (kind, amount, is_burst) in [("Burst", burst, true), ("Stream", rate * life, false)] {
            let (amount, explosiveness) = (amount.ceil() as u32, u8::from(is_burst));
            nodes.extend((amount > 0).then(|| {
                format!(
                    r#"
[node name="{kind}{id}" type="CPUParticles3D" parent="."]
cast_shadow = 0
amount = {amount}
lifetime = {life:.4}
one_shot = {is_burst}
explosiveness = {explosiveness}.0
lifetime_randomness = {randomness:.4}
local_coords = true
mesh = SubResource("quad_{id}")
direction = Vector3(0, 1, 0)
spread = {cone:.1}
gravity = Vector3(0, {gravity:.4}, 0)
initial_velocity_min = {slowest:.4}
initial_velocity_max = {fastest:.4}
damping_min = {damping:.4}
damping_max = {damping:.4}
scale_amount_curve = SubResource("width_{id}")
anim_speed_min = 1.0
anim_speed_max = 1.0
"#
                )
            }));
        }
    }
    format!(
        "[gd_scene format=3]\n\n{externals}{resources}\n[node name={} type=\"Node3D\"]\n{nodes}",
        quoted(name)
    )
}
