//! 3MF as PrusaSlicer, Bambu Studio and Cura save it.

use pitcrew_geometry::Mesh;

use crate::mesh_formats::{object, slab, zipped};
use crate::{assert_refused, block, ids, left_out, read_among, volume};

/// It takes 1,000 cubic millimetres out of the slab.
fn slot() -> Mesh {
    block([-5.0, 5.0, 10.0], [15.0, 15.0, 20.0])
}

fn project(resources: &str, items: &str, settings: (&str, &str)) -> Vec<u8> {
    let model = format!("<model><resources>{resources}</resources><build>{items}</build></model>");
    zipped(&[("3D/3dmodel.model", &model[..]), settings])
}

/// One object, of these volumes: each a name, a type and a mesh.
pub fn prusa(volumes: &[(&str, &str, Mesh)]) -> Vec<u8> {
    let (mut whole, mut settings) = (Mesh::default(), String::new());
    for (name, kind, mesh) in volumes {
        let first = whole.triangles.len();
        whole.append(mesh);
        settings += &format!(
            r#"<volume firstid="{first}" lastid="{}"><metadata type="volume" key="name" value="{name}"/>
            <metadata type="volume" key="volume_type" value="{kind}"/></volume>"#,
            whole.triangles.len() - 1
        );
    }
    let settings = format!(
        r#"<config><object id="1"><metadata type="object" key="name" value="Frame"/>{settings}</object></config>"#
    );
    project(
        &object(r#"id="1""#, &whole),
        r#"<item objectid="1"/>"#,
        ("Metadata/Slic3r_PE_model.config", &settings),
    )
}

#[test]
fn prusaslicers_volumes_are_named_cut_or_left_out() {
    let file = prusa(&[
        ("Plate", "ModelPart", slab()),
        ("Rib", "ModelPart", block([10.0, 0.0, 0.0], [12.0, 20.0, 30.0])),
        ("Slot", "NegativeVolume", slot()),
        ("Dense", "ParameterModifier", block([-50.0; 3], [50.0; 3])),
    ]);
    let (model, warnings) = read_among(&[("bot.3mf", &file)]).unwrap();
    assert_eq!(
        (ids(&model), left_out(&warnings)),
        (vec!["Plate".into(), "Rib".into()], vec!["Dense".into(), "Slot".into()])
    );
    assert_eq!([volume(&model, 0), volume(&model, 1)], [5000.0, 1000.0]);
    assert_eq!([0, 1].map(|part| model.parts()[part].alias.as_deref()), [Some("bot"), Some("bot#2")]);
    assert_eq!(model.path_of(&model.parts()[1]), ["Frame"]);

    let mut open = slot();
    open.triangles.pop();
    assert_refused(
        "a.3mf",
        prusa(&[("Plate", "ModelPart", slab()), ("Slot", "NegativeVolume", open)]),
        "negative volume `Slot`",
    );
}

#[test]
fn a_bambu_negative_part_cuts_only_its_own_object() {
    let resources = [
        object(r#"id="1""#, &slab()),
        object(r#"id="2" type="other""#, &slot()),
        r#"<object id="3"><components><component objectid="1"/>
            <component objectid="2" transform="1 0 0 0 1 0 0 0 1 10 0 0"/></components></object>
           <object id="4"><components><component objectid="1"/></components></object>"#
            .into(),
    ];
    let settings = r#"<config><object id="3"><metadata key="name" value="Left"/>
        <part id="1" subtype="normal_part"><metadata key="name" value="side.stl"/></part>
        <part id="2" subtype="negative_part"><metadata key="name" value="Notch"/></part></object>
        <object id="4"><metadata key="name" value="Right"/><part id="1" subtype="normal_part"/></object>
        <plate><metadata key="name" value="Plate 1"/></plate></config>"#;
    let items = r#"<item objectid="3" transform="-1 0 0 0 1 0 0 0 1 0 0 0"/><item objectid="4"/>"#;
    let file = project(&resources.concat(), items, ("Metadata/model_settings.config", settings));
    let (model, warnings) = read_among(&[("bot.3mf", &file)]).unwrap();
    assert_eq!(
        (ids(&model), left_out(&warnings)),
        (vec!["Left".into(), "Right".into()], vec!["Notch".into()])
    );
    assert_eq!([volume(&model, 0), volume(&model, 1)], [5500.0, 6000.0]);
}

#[test]
fn curas_aids_are_left_out_only_when_they_are_on() {
    let with = |id: u32, value: &str| {
        let setting = format!(
            r#"<metadatagroup><metadata name="cura:infill_mesh">{value}</metadata></metadatagroup><mesh>"#
        );
        object(&format!(r#"id="{id}" name="{value}""#), &slab()).replace("<mesh>", &setting)
    };
    let file = project(
        &(with(1, "True") + &with(2, "False")),
        r#"<item objectid="1"/><item objectid="2"/>"#,
        ("notes", ""),
    );
    let (model, warnings) = read_among(&[("bot.3mf", &file)]).unwrap();
    assert_eq!([ids(&model), left_out(&warnings)], [["False"], ["True"]]);
}
