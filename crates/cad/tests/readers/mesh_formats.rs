//! STL, OBJ and 3MF, and splitting a file with no parts.

use std::io::Write;

use pitcrew_base::{Colour, Warning};
use pitcrew_geometry::Mesh;

use crate::gltf_builder::floats;
use crate::{assert_block, assert_refused, block, ids, read, read_among, volume, warnings};

/// Ten by twenty by thirty, in a file's own units.
pub fn slab() -> Mesh {
    block([0.0; 3], [10.0, 20.0, 30.0])
}

/// Its header begins with `solid`, as SolidWorks's do.
pub fn binary_stl(meshes: &[Mesh]) -> Vec<u8> {
    let triangles: Vec<_> = meshes.iter().flat_map(Mesh::iter_triangles).collect();
    let mut bytes = format!("{:80}", "solid part").into_bytes();
    bytes.extend((triangles.len() as u32).to_le_bytes());
    for corners in triangles {
        bytes.extend(
            [&[0; 12][..], &floats(corners.iter().flat_map(|corner| corner.to_array())), &[0; 2]].concat(),
        );
    }
    bytes
}

pub fn text_stl(name: &str, mesh: &Mesh) -> String {
    let facets = mesh.iter_triangles().map(|corners| {
        let vertices = corners
            .map(|corner| format!("   vertex {:e} {:e} {:e}\n", corner.x, corner.y, corner.z))
            .concat();
        format!(" facet normal 0 0 0\n  outer loop\n{vertices}  endloop\n endfacet\n")
    });
    format!("solid {name}\n{}endsolid", facets.collect::<String>())
}

/// The slab, in quads, with negative indices and every form of corner.
pub const OBJ_SLAB: &str = "v 0 0 0\nv 10 0 0\nv 0 20 0\nv 10 20 0 1\nv 0 0 30\nv 10 0 30\nv 0 20 30\nv 10 20 30 # last\n\
    f -8 -4 -2 -6\nf -7/1 -5/1 -1/1 -3/1\nf -8//1 -7//1 -3//1 -4//1\nf -6/1/1 -2/1/1 -1/1/1 -5/1/1\nf -8 -6 \\\n -5 -7\nf -4 -3 -1 -2\n";

pub fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn slab_object(attributes: &str) -> String {
    object(attributes, &slab())
}

pub fn object(attributes: &str, mesh: &Mesh) -> String {
    let vertices = mesh
        .positions
        .iter()
        .map(|p| format!(r#"<vertex x="{}" y="{}" z="{}"/>"#, p.x, p.y, p.z))
        .collect::<String>();
    let triangles = mesh
        .triangles
        .iter()
        .map(|[a, b, c]| format!(r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#))
        .collect::<String>();
    format!(
        "<object {attributes}><mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object>"
    )
}

pub fn three_mf(attributes: &str, resources: &str) -> Vec<u8> {
    zipped(&[(
        "3D/3dmodel.model",
        &format!(
            r#"<model {attributes}><resources>{resources}</resources><build><item objectid="1"/></build></model>"#
        ),
    )])
}

#[test]
fn both_kinds_of_stl_are_guessed_to_be_millimetres_and_z_up() {
    let text = text_stl("OpenSCAD_Model", &slab());
    let windows: Vec<u8> = "\u{feff}"
        .encode_utf16()
        .chain(text.to_uppercase().replace('\n', "\r\n").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in
        [binary_stl(&[slab()]), [binary_stl(&[slab()]), vec![0; 3]].concat(), text.into_bytes(), windows]
    {
        let model = read("slab.STL", &bytes);
        assert_eq!(ids(&model), ["slab"]);
        assert_block(&model, 0, [0.0, 0.0, -0.02], [0.01, 0.03, 0.0]);
        assert_eq!(
            warnings("slab.stl", &bytes)[..2],
            [Warning::GuessedUnit { unit: "mm".into() }, Warning::GuessedUp { axis: "z".into() }]
        );
    }
}

#[test]
fn named_solids_in_a_text_stl_are_parts() {
    assert_eq!(
        ids(&read("two.stl", [text_stl("left fork", &slab()), text_stl("right fork", &slab())].join("\n"))),
        ["left fork", "right fork"]
    );
}

#[test]
fn a_file_with_no_parts_is_split_into_solids_that_keep_their_voids() {
    let inward = |mut mesh: Mesh| {
        mesh.flip_all();
        mesh
    };
    let meshes = [
        inward(block([2.0; 3], [8.0; 3])),
        block([0.0; 3], [10.0; 3]),
        block([10.0, 0.0, 0.0], [20.0, 10.0, 10.0]),
        block([4.0; 3], [6.0; 3]),
        block([15.0; 3], [19.0; 3]),
        block([17.0; 3], [22.0; 3]),
        inward(block([30.0; 3], [33.0; 3])),
    ];
    let model = read("lump.stl", binary_stl(&meshes));
    assert_eq!(ids(&model), ["lump", "lump#2", "lump#3", "lump#4", "lump#5", "lump#6"]);
    let volumes: Vec<f64> =
        model.parts().iter().map(|part| (model.placed_mesh(part).volume() * 1e9).round()).collect();
    assert_eq!(volumes, [1000.0 - 216.0, 1000.0, 8.0, 64.0, 125.0, 27.0]);
}

#[test]
fn obj_objects_are_parts_with_colours() {
    let obj = format!(
        "mtllib my paint.mtl\no Left Fork\ng face\nusemtl red\n{OBJ_SLAB}l 1 2\no Left Fork\n{OBJ_SLAB}"
    );
    let (model, found) =
        read_among(&[("forks.obj", obj.as_bytes()), ("my paint.mtl", b"newmtl red\nKd 1 0 0.2\n")]).unwrap();
    assert_eq!(ids(&model), ["Left Fork", "Left Fork#2"]);
    assert_block(&model, 1, [0.0; 3], [0.01, 0.02, 0.03]);
    assert_eq!((model.parts()[0].colour(), model.meshes().len()), (Some(Colour([255, 0, 51])), 1));
    assert!(found.contains(&Warning::SkippedLinesAndPoints { count: 1 }));
    assert!(
        warnings("forks.obj", obj).contains(&Warning::MissingMaterials { file: "`my paint.mtl`".into() })
    );
}

#[test]
fn obj_groups_are_parts_unless_each_is_only_a_face() {
    assert_eq!(ids(&read("groups.obj", format!("g a\n{OBJ_SLAB}g b\n{OBJ_SLAB}"))), ["a", "b"]);

    let lines = OBJ_SLAB.lines().enumerate().map(|(number, line)| {
        if line.starts_with('f') { format!("g face{number}\n{line}\n") } else { format!("{line}\n") }
    });
    let model = read("faces.obj", lines.collect::<String>());
    assert_eq!(ids(&model), ["faces"]);
    assert_block(&model, 0, [0.0; 3], [0.01, 0.02, 0.03]);
}

#[test]
fn obj_groups_keep_their_names_under_one_object_and_when_they_repeat() {
    assert_eq!(ids(&read("a.obj", format!("o all\ng a\n{OBJ_SLAB}g b\n{OBJ_SLAB}"))), ["a", "b"]);
    assert_eq!(ids(&read("a.obj", format!("g Body1\n{OBJ_SLAB}g Body1\n{OBJ_SLAB}"))), ["Body1", "Body1#2"]);
}

#[test]
fn an_stl_with_a_solid_for_each_face_is_joined() {
    let faces = (0..6).map(|side| text_stl("face", &slab().subset(&[2 * side, 2 * side + 1])) + "\n");
    let (model, found) = read_among(&[("slab.stl", faces.collect::<String>().as_bytes())]).unwrap();
    assert_eq!(ids(&model), ["slab"]);
    assert!(found.contains(&Warning::JoinedFaces { count: 6 }));
}

#[test]
fn the_faces_of_solids_that_touch_keep_the_way_that_they_face() {
    let boxes = [[[1.0; 3], [2.0; 3]], [[2.0, 1.0, 1.0], [3.0, 2.0, 2.0]]];
    let faces = boxes.iter().flat_map(|&[min, max]| {
        (0..6).map(move |side| text_stl("face", &block(min, max).subset(&[2 * side, 2 * side + 1])) + "\n")
    });
    let model = read("pair.stl", String::from_iter(faces));
    let volumes = Vec::from_iter(model.parts().iter().map(|part| model.placed_mesh(part).volume()));
    assert!(volumes.len() == 2 && volumes.iter().all(|volume| (volume - 1.0).abs() < 1e-9), "{volumes:?}");
}

#[test]
fn a_loosely_written_text_stl_is_read_and_a_misnamed_one_is_explained() {
    let text = text_stl("slab", &slab());
    assert_eq!(ids(&read("slab.stl", format!("# by hand\n{}", text.replace("end", "end ")))), ["slab"]);
    assert_refused("slab.obj", text, "rename it to end in .stl");
    assert_refused("slab.stl", OBJ_SLAB, "rename it to end in .obj");
}

#[test]
fn a_3mfs_print_supports_are_not_metal() {
    let assembly = r#"<object id="1"><components><component objectid="2"/><component objectid="3"/></components></object>"#;
    let objects = [&slab_object(r#"id="2" name="Fork""#), &slab_object(r#"id="3" type="support""#), assembly];
    assert_eq!(ids(&read("fork.3mf", three_mf("", &objects.concat()))), ["Fork"]);
}

#[test]
fn a_concave_obj_polygon_covers_no_air() {
    let model =
        read("ell.obj", "# units: m\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n");
    let mesh = &model.meshes()[0];
    let areas: Vec<f64> = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle).z).collect();
    assert_eq!((areas.iter().sum::<f64>(), areas.iter().map(|area| area.abs()).sum::<f64>()), (3.0, 3.0));
}

#[test]
fn a_3mf_has_units_names_colours_and_components() {
    let palette = r##"<basematerials id="7"><base displaycolor="#000000"/><base displaycolor="#FF8000FF"/></basematerials>"##;
    let assembly = r#"<object id="1"><components><component objectid="2"/><component objectid="2" transform="-1 0 0 0 1 0 0 0 1 -5 0 0"/></components></object>"#;
    let file = three_mf(
        r#"unit="centimeter""#,
        &[palette, &slab_object(r#"id="2" name="Nut &amp; bolt" pid="7" pindex="1""#), assembly].concat(),
    );
    let model = read("robot.3mf", &file);
    assert_eq!(ids(&model), ["Nut & bolt", "Nut & bolt#2"]);
    assert_eq!((model.parts()[1].colour(), model.meshes().len()), (Some(Colour([255, 128, 0])), 1));
    assert_block(&model, 1, [-0.15, 0.0, -0.2], [-0.05, 0.3, 0.0]);
    assert_eq!(warnings("robot.3mf", &file), []);
}

#[test]
fn a_slicers_3mf_keeps_its_objects_in_other_files() {
    let relations = r#"<Relationships><Relationship Target="/3D/main.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>"#;
    let main = r#"<model xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06" requiredextensions="p"><resources>
        <object id="1" name="Wedge"><components><component p:path="/3D/Objects/a.model" objectid="1"/></components></object>
        </resources><build><item objectid="1" transform="1 0 0 0 1 0 0 0 1 100 0 0"/></build></model>"#;
    let other = format!("<model><resources>{}</resources></model>", slab_object(r#"id="1""#));
    let model = read(
        "plate.3mf",
        zipped(&[("_rels/.rels", relations), ("3D/main.model", main), ("3D/Objects/a.model", &other)]),
    );
    assert_eq!(ids(&model), ["Wedge"]);
    assert_block(&model, 0, [0.1, 0.0, -0.02], [0.11, 0.03, 0.0]);
}

#[test]
fn triangles_past_the_count_are_read_and_padding_is_not() {
    let two = binary_stl(&[slab(), block([20.0, 0.0, 0.0], [30.0, 20.0, 30.0])]);
    for (count, padding) in [
        (12_u32, vec![]),
        (1, vec![0; 130]),
        (24, vec![1; 130]),
        (0, vec![b' '; 100]),
        (24, "Made by hand. ".repeat(9).into()),
    ] {
        let bytes = [&two[..80], &count.to_le_bytes(), &two[84..], &padding].concat();
        let model = read("two.stl", bytes);
        assert_eq!([model.parts().len() as f64, volume(&model, 0), volume(&model, 1)], [2.0, 6000.0, 6000.0]);
    }
}

#[test]
fn a_comma_is_a_decimal_point() {
    let plate = block([0.0; 3], [120.5, 80.25, 10.0]);
    let obj = OBJ_SLAB.replace("10", "120,5").replace(" 20 ", " 8,025e1 ").replace("30", "10");
    assert_block(&read("a.obj", obj), 0, [0.0; 3], [0.1205, 0.08025, 0.01]);
    assert_eq!(volume(&read("a.stl", text_stl("a", &plate).replace('.', ",")), 0), 96_701.0);
}

#[test]
fn a_two_sided_solid_is_one_solid_however_its_backs_were_written() {
    let inner = |margin: f64| block([margin; 3], [10.0 - margin, 20.0 - margin, 30.0 - margin]);
    // A mirror image faces the same way, and has the other diagonals.
    let mirror = glam::DAffine3::from_translation([10.0, 0.0, 0.0].into())
        * glam::DAffine3::from_scale([-1.0, 1.0, 1.0].into());
    let lacking = slab().subset(&Vec::from_iter(1..12));
    for (mut backs, wanted) in [
        (inner(0.004), 6000.0),
        (slab().transformed(mirror), 6000.0),
        (lacking, 6000.0),
        (inner(1.0), 1968.0),
    ] {
        backs.flip_all();
        let model = read("a.stl", binary_stl(&[slab(), backs, block([40.0; 3], [50.0; 3])]));
        assert_eq!([model.parts().len() as f64, volume(&model, 0), volume(&model, 1)], [2.0, wanted, 1000.0]);
    }
}
