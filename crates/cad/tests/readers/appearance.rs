//! Materials and UVs, face by face, through all that is done to a mesh.

use glam::{DMat3, DVec3};
use pitcrew_base::Colour;
use pitcrew_cad::{Model, TextureSlot};
use serde_json::json;

use crate::gltf_builder::{Gltf, floats};
use crate::mesh_formats::{slab_object, three_mf};
use crate::{brick, read, read_among};

/// The brick, in rubber but for its top, whose UVs are its x and z.
fn capped() -> Model {
    let is_top = |triangle: &u32| brick().triangle(*triangle as usize).iter().all(|vertex| vertex.y == 2.0);
    let (top, rest): (Vec<u32>, Vec<u32>) = (0..12).partition(is_top);
    let (mut file, top) = (Gltf::new(), brick().subset(&top));
    let mut primitives = vec![file.primitive(&top), file.primitive(&brick().subset(&rest))];
    let uvs = floats(top.positions.iter().flat_map(|at| [at.x, at.z]));
    primitives[0]["attributes"]["TEXCOORD_0"] = file.accessor(&uvs, 5126, "VEC2", 4).into();
    (primitives[0]["material"], primitives[1]["material"]) = (0.into(), 1.into());
    file.part(primitives);
    let view = file.view(b"logo");
    file.push("images", json!({"bufferView": view}));
    file.push("textures", json!({"source": 0}));
    let map = json!({"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}});
    file.push(
        "materials",
        json!({"name": "Lid", "pbrMetallicRoughness": {"baseColorTexture": map, "metallicFactor": 1}}),
    );
    file.push("materials", json!({"name": "Rubber", "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1], "roughnessFactor": 0.9}}));
    read("a.glb", file.glb())
}

#[test]
fn a_gltf_part_has_each_material_with_its_share() {
    let model = capped();
    let mut materials = model.materials(&model.parts()[0]);
    let [(rubber, _), (lid, share)] = [materials.remove(1), materials.remove(0)];
    assert_eq!(
        (rubber.roughness, rubber.metalness, model.parts()[0].colour()),
        (Some(0.9), None, Some(Colour([0; 3])))
    );
    assert_eq!((lid.metalness, &*lid.textures[&TextureSlot::Colour]), (Some(1.0), &b"logo"[..]));
    assert!((share - 3.0 / 22.0).abs() < 1e-9);
}

#[test]
fn faces_follow_a_part_that_is_turned_and_cut() {
    let turn = DMat3::from_rotation_x(1.0);
    let model = capped().rotated(turn);
    let [half, _] = pitcrew_cad::slice(&model.mesh_of(0), DVec3::X * 0.3, DVec3::X);
    let model = model.with_pieces(|_| Some(vec![("half".into(), half.clone())]));
    for (vertices, face) in half.iter_triangles().zip(model.faces(&model.parts()[0])) {
        let vertices = vertices.map(|vertex| turn.transpose() * vertex);
        let is_top = vertices.iter().all(|vertex| vertex.y > 1.999);
        assert_eq!(face.material.unwrap().name.as_deref(), Some(if is_top { "Lid" } else { "Rubber" }));
        assert_eq!(face.uvs.is_some(), is_top);
        for (uv, vertex) in face.uvs.into_iter().flatten().zip(vertices) {
            assert!(
                uv.as_dvec2().abs_diff_eq([2.0 * vertex.x, 2.0 * vertex.z].into(), 1e-5),
                "{uv} at {vertex}"
            );
        }
    }
}

#[test]
fn an_obj_has_its_textures_and_each_solid_its_own_colour() {
    let obj = "mtllib a.mtl\nv 0 0 0\nv 90 0 0\nv 0 90 0\nv 0 0 50\nv 9 0 50\nv 0 9 50\nvt 0 1\n\
        usemtl big\nf 1/1 2/1 3/1\nusemtl small\nf 4 5 6\n";
    let mtl = "newmtl big\nKd 1 0 0\nPm 1\nmap_Kd -s 1 1 1 D:\\art\\wood.png\nnewmtl small\nKd 0 0 1\nmap_Kd gone.png\n";
    let (model, warnings) =
        read_among(&[("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes()), ("wood.png", b"grain")]).unwrap();
    assert_eq!([0, 1].map(|part| model.parts()[part].colour().unwrap().0), [[255, 0, 0], [0, 0, 255]]);
    let face = model.faces(&model.parts()[0]).remove(0);
    assert_eq!(
        (face.uvs, &*face.material.unwrap().textures[&TextureSlot::Colour]),
        (Some([glam::Vec2::ZERO; 3]), &b"grain"[..])
    );
    assert!(warnings.iter().any(|warning| warning.to_string().contains("texture `gone.png`")));
}

#[test]
fn a_3mf_triangle_may_have_a_colour_of_its_own() {
    let palette = r##"<basematerials id="9"><base name="PLA" displaycolor="#FF0000"/><base name="TPU" displaycolor="#000000"/></basematerials>"##;
    let object =
        slab_object(r#"id="1" pid="9" pindex="0""#).replacen("<triangle ", r#"<triangle p1="1" "#, 2);
    let model = read("a.3mf", three_mf("", &format!("{palette}{object}")));
    let names =
        model.faces(&model.parts()[0]).into_iter().map(|face| face.material.unwrap().name.clone().unwrap());
    assert_eq!(Vec::from_iter(names), [&["TPU"; 2][..], &["PLA"; 10]].concat());
}
