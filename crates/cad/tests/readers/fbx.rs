//! FBX, from one tree of records that is written both ways.

use pitcrew_base::Colour;
use pitcrew_cad::TextureSlot;

use crate::mesh_formats::slab;
use crate::{assert_block, assert_refused, ids, left_out, read, read_among};

#[derive(Clone)]
pub enum Field {
    Integer(i64),
    Real(f64),
    Text(&'static str),
    /// A class and a name.
    Name(&'static str, &'static str),
    Integers(Vec<i32>),
    Reals(Vec<f64>),
}

use Field::{Integer, Integers, Name, Real, Reals, Text};

struct Record(&'static str, Vec<Field>, Vec<Record>);

pub struct Fbx(Vec<Record>);

fn leaf(name: &'static str, field: Field) -> Record {
    Record(name, vec![field], Vec::new())
}

fn properties(list: &[(&'static str, &[Field])]) -> Record {
    let property = |(name, values): &(&'static str, &[Field])| {
        Record("P", [&[Text(name), Text(""), Text(""), Text("")], *values].concat(), Vec::new())
    };
    Record("Properties70", Vec::new(), list.iter().map(property).collect())
}

fn model(id: i64, name: &'static str, list: &[(&'static str, &[Field])]) -> Record {
    Record("Model", vec![Integer(id), Name("Model", name), Text("Mesh")], vec![properties(list)])
}

impl Fbx {
    /// The slab as `Weapon/Body1`, 100 units along x, as `Fork`, and twice more where it is no part of the model.
    pub fn new(settings: &[(&'static str, &[Field])]) -> Self {
        let corners = slab().triangles.into_iter().flat_map(|[a, b, c]| [a as i32, b as i32, !(c as i32)]);
        let layer = |name, mapping, reference, data| {
            let fields = vec![
                leaf("MappingInformationType", Text(mapping)),
                leaf("ReferenceInformationType", Text(reference)),
                data,
            ];
            Record(name, vec![Integer(0)], fields)
        };
        let geometry = vec![
            leaf("Vertices", Reals(slab().positions.iter().flat_map(|at| at.to_array()).collect())),
            leaf("PolygonVertexIndex", Integers(corners.collect())),
            layer("LayerElementUV", "ByVertice", "Direct", leaf("UV", Reals([0.25, 1.0].repeat(8)))),
            layer("LayerElementMaterial", "AllSame", "IndexToDirect", leaf("Materials", Integers(vec![0]))),
        ];
        let paint = properties(&[("DiffuseColor", &[Real(1.0), Real(0.2), Real(0.0)])]);
        let objects = vec![
            Record("Geometry", vec![Integer(1), Name("Geometry", ""), Text("Mesh")], geometry),
            model(2, "Weapon", &[("Lcl Translation", &[Real(100.0), Real(0.0), Real(0.0)])]),
            model(3, "Body1", &[]),
            model(4, "Fork", &[]),
            model(5, "Gizmo", &[("Visibility", &[Real(0.0)])]),
            model(6, "UCX_Fork_00", &[]),
            Record(
                "Material",
                vec![Integer(7), Name("Material", "Paint"), Text("")],
                vec![leaf("ShadingModel", Text("phong")), paint],
            ),
            Record(
                "Texture",
                vec![Integer(8), Name("Texture", ""), Text("")],
                vec![leaf("RelativeFilename", Text(r"C:\art\paint.png"))],
            ),
        ];
        let link =
            |(child, parent)| Record("C", vec![Text("OO"), Integer(child), Integer(parent)], Vec::new());
        let links =
            [(2, 0), (3, 2), (4, 0), (5, 0), (6, 0), (1, 3), (1, 4), (1, 5), (1, 6), (7, 3)].map(link);
        let texture = Record("C", vec![Text("OP"), Integer(8), Integer(7), Text("DiffuseColor")], Vec::new());
        Self(vec![
            Record("FBXHeaderExtension", Vec::new(), vec![leaf("FBXVersion", Integer(7400))]),
            Record("GlobalSettings", Vec::new(), vec![properties(settings)]),
            Record("Objects", Vec::new(), objects),
            Record("Connections", Vec::new(), links.into_iter().chain([texture]).collect()),
        ])
    }

    pub fn text(&self) -> String {
        format!("; FBX 7.4.0 project file\n{}", self.0.iter().map(Record::text).collect::<String>())
    }

    pub fn binary(&self) -> Vec<u8> {
        let mut bytes = [&b"Kaydara FBX Binary  \0\x1a\0"[..], &7400_u32.to_le_bytes()].concat();
        self.0.iter().for_each(|record| record.write(&mut bytes));
        [bytes, vec![0; 13]].concat()
    }
}

impl Record {
    fn text(&self) -> String {
        let array =
            |count: usize, list: String| format!("*{count} {{\na: {}\n}}", list.trim_matches(['[', ']']));
        let fields = self.1.iter().map(|field| match field {
            Integer(value) => value.to_string(),
            Real(value) => value.to_string(),
            Text(text) => format!("\"{text}\""),
            Name(class, name) => format!("\"{class}::{name}\""),
            Integers(values) => array(values.len(), format!("{values:?}")),
            Reals(values) => array(values.len(), format!("{values:?}")),
        });
        let children: String = self.2.iter().map(Self::text).collect();
        let block = if children.is_empty() { children } else { format!(" {{\n{children}}}") };
        format!("{}: {}{block}\n", self.0, Vec::from_iter(fields).join(", "))
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let word = |count: usize| (count as u32).to_le_bytes();
        let string = |text: &str| [b"S", &word(text.len())[..], text.as_bytes()].concat();
        let array = |kind: &[u8], count, data: Vec<u8>| {
            [kind, &word(count), &word(0), &word(data.len()), &data].concat()
        };
        let fields = Vec::from_iter(self.1.iter().flat_map(|field| match field {
            Integer(value) => [&b"L"[..], &value.to_le_bytes()].concat(),
            Real(value) => [&b"D"[..], &value.to_le_bytes()].concat(),
            Text(text) => string(text),
            Name(class, name) => string(&format!("{name}\0\x01{class}")),
            Integers(values) => {
                array(b"i", values.len(), values.iter().flat_map(|it| it.to_le_bytes()).collect())
            }
            Reals(values) => {
                array(b"d", values.len(), values.iter().flat_map(|it| it.to_le_bytes()).collect())
            }
        }));
        let start = bytes.len();
        bytes.extend([word(0), word(self.1.len()), word(fields.len())].as_flattened());
        bytes.extend([&[self.0.len() as u8], self.0.as_bytes(), &fields].concat());
        self.2.iter().for_each(|child| child.write(bytes));
        bytes.extend(if self.2.is_empty() { &[][..] } else { &[0; 13] });
        let end = word(bytes.len());
        bytes[start..start + 4].copy_from_slice(&end);
    }
}

#[test]
fn text_and_binary_keep_names_instances_and_materials() {
    let file = Fbx::new(&[("UnitScaleFactor", &[Real(0.1)]), ("UpAxis", &[Integer(1)])]);
    for bytes in [
        file.binary(),
        file.text().into_bytes(),
        format!("\u{feff}{}", file.text()).replace('\n', "\r\n").into(),
    ] {
        let (model, warnings) = read_among(&[("a.fbx", &bytes), ("paint.png", b"picture")]).unwrap();
        assert_eq!((ids(&model), model.meshes().len()), (vec!["Weapon".into(), "Fork".into()], 1));
        assert_eq!((left_out(&warnings), warnings.len()), (vec!["Gizmo".into(), "UCX_Fork_00".into()], 2));
        assert_block(&model, 0, [0.1, 0.0, 0.0], [0.11, 0.02, 0.03]);

        let face = model.faces(&model.parts()[0]).remove(0);
        let paint = face.material.unwrap();
        assert_eq!((paint.name.as_deref(), paint.colour), (Some("Paint"), Some(Colour([255, 51, 0]))));
        assert_eq!(&*paint.textures[&TextureSlot::Colour], b"picture");
        assert!(face.uvs.unwrap().iter().all(|uv| uv.abs_diff_eq([0.25, 0.0].into(), 1e-6)));
    }
}

#[test]
fn its_unit_and_axes_are_those_that_it_states() {
    let fork = |centimetres: f64, [up, front, front_sign]: [i64; 3]| {
        let settings: [(_, &[Field]); 5] = [
            ("CoordAxis", &[Integer(0)]),
            ("UnitScaleFactor", &[Real(centimetres)]),
            ("UpAxis", &[Integer(up)]),
            ("FrontAxis", &[Integer(front)]),
            ("FrontAxisSign", &[Integer(front_sign)]),
        ];
        read("a.fbx", Fbx::new(&settings).binary())
    };
    assert_block(&fork(2.54, [1, 2, 1]), 1, [0.0; 3], [0.254, 0.508, 0.762]);
    assert_block(&fork(0.5, [2, 1, -1]), 1, [0.0, 0.0, -0.1], [0.05, 0.15, 0.0]);
    // Left-handed.
    assert_block(&fork(1.0, [1, 2, -1]), 1, [0.0, 0.0, -0.3], [0.1, 0.2, 0.0]);
}

#[test]
fn a_bad_fbx_names_the_cause() {
    let text = Fbx::new(&[]).text();
    assert_refused("a.fbx", text.replacen("a: 0, ", "a: 9, ", 1), "a mesh is damaged");
    assert_refused("a.fbx", &Fbx::new(&[]).binary()[..400], "near byte ");
    assert_refused("a.fbx", "solid part", "not an FBX file");
    assert_refused("a.obj", Fbx::new(&[]).binary(), "rename it to end in .fbx");
}
