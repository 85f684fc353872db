//! The structure of STEP. Its bodies here are tessellated, so no converter is needed.

use pitcrew_base::Colour;
use pitcrew_cad::Model;

use crate::mesh_formats::slab;
use crate::{assert_block, assert_refused, ids, left_out, read, read_among};

/// Contexts #1, in millimetres, and #2, in inches. The frames #10 at the origin, #11 at 100 along x, and #12 at 2 along
/// y and turned a quarter about z.
const COMMON: &str = "#1=(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((#3))REPRESENTATION_CONTEXT('',''));
#2=(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((#4))REPRESENTATION_CONTEXT('',''));
#3=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.));
#4=(CONVERSION_BASED_UNIT('IN',#5)LENGTH_UNIT()NAMED_UNIT(*));#5=LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),#3);
#6=CARTESIAN_POINT('',(0.,0.,0.));#7=CARTESIAN_POINT('',(100.,0.,0.));#8=CARTESIAN_POINT('',(0.,2.,0.));
#9=DIRECTION('',(0.,1.,0.));
#10=AXIS2_PLACEMENT_3D('',#6,$,$);#11=AXIS2_PLACEMENT_3D('',#7,$,$);#12=AXIS2_PLACEMENT_3D('',#8,$,#9);";

fn file(entities: &[&str]) -> String {
    format!(
        "ISO-10303-21;\nHEADER;\nENDSEC;\nDATA;\n{COMMON}\n{}\nENDSEC;\nEND-ISO-10303-21",
        entities.join("\n")
    )
}

/// Its definition is `id`, and its representation the next.
fn product(id: u32, name: &str, items: &str, context: u32) -> String {
    let [representation, product, formation, shape, link] = [1, 2, 3, 4, 5].map(|step| id + step);
    format!(
        "#{id}=PRODUCT_DEFINITION('','',#{formation},$);#{representation}=SHAPE_REPRESENTATION('',({items}),#{context});
        #{product}=PRODUCT('{name}','{name}','',());#{formation}=PRODUCT_DEFINITION_FORMATION('','',#{product});
        #{shape}=PRODUCT_DEFINITION_SHAPE('','',#{id});#{link}=SHAPE_DEFINITION_REPRESENTATION(#{shape},#{representation});"
    )
}

/// The slab, as #20, with half its triangles in each kind of face.
fn body() -> String {
    let points =
        Vec::from_iter(slab().positions.iter().map(|at| format!("({:?},{:?},{:?})", at.x, at.y, at.z)))
            .join(",");
    let triangles =
        Vec::from_iter(slab().triangles.iter().map(|[a, b, c]| format!("({},{},{})", a + 1, b + 1, c + 1)));
    format!(
        "#20=TESSELLATED_SOLID('',(#22,#23),$);#21=COORDINATES_LIST('',8,({points}));
        #22=TRIANGULATED_FACE('',#21,8,(),$,(),({}));#23=COMPLEX_TRIANGULATED_FACE('',#21,8,(),$,(1,2,3,4,5,6,7,8),({}),());",
        triangles[..6].join(","),
        triangles[6..].join(",")
    )
}

/// Of product #200 in product #100. Its relationship is the next id.
fn occurrence(id: u32, name: &str, representations: &str, frames: &str) -> String {
    let [relationship, transformation, shape, link] = [1, 2, 3, 4].map(|step| id + step);
    format!(
        "#{id}=NEXT_ASSEMBLY_USAGE_OCCURRENCE('1','{name}','',#100,#200,$);
        #{relationship}=(REPRESENTATION_RELATIONSHIP('','',{representations})
        REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(#{transformation})SHAPE_REPRESENTATION_RELATIONSHIP());
        #{transformation}=ITEM_DEFINED_TRANSFORMATION('','',{frames});#{shape}=PRODUCT_DEFINITION_SHAPE('','',#{id});
        #{link}=CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(#{relationship},#{shape});"
    )
}

pub fn fork() -> String {
    file(&[&body(), &product(200, "Fork", "#10,#20", 1)])
}

/// `Bot`, with two copies of `Fork`.
pub fn assembly(fork_items: &str, more: &str) -> String {
    let [left, right] = [(300, "Left", "#10,#10"), (310, "Right", "#10,#11")]
        .map(|(id, name, frames)| occurrence(id, name, "#201,#101", frames));
    let body = if fork_items.contains("#20") { body() } else { String::new() };
    file(&[
        &body,
        &product(100, "Bot", "#10,#11", 1),
        &product(200, "Fork", fork_items, 1),
        &left,
        &right,
        more,
    ])
}

/// Its `Fork` is in another file.
pub fn with_external(name: &str) -> String {
    assembly(
        "#10",
        &format!("#400=DOCUMENT_FILE('{name}','',$,$,'',$);#401=APPLIED_DOCUMENT_REFERENCE(#400,'',(#200));"),
    )
}

#[track_caller]
fn assert_moved_along_x(model: &Model, part: usize) {
    assert_block(model, part, [0.1, 0.0, -0.02], [0.11, 0.03, 0.0]);
}

#[test]
fn every_way_to_place_a_part_puts_it_in_the_same_place() {
    let mapped = "#300=NEXT_ASSEMBLY_USAGE_OCCURRENCE('NAUO1','','',#100,#200,$);#301=MAPPED_ITEM('',#302,#11);#302=REPRESENTATION_MAP(#10,#201);";
    for (items, placement) in [
        ("#11", occurrence(300, "", "#201,#101", "#10,#11")),
        ("#11", occurrence(300, "", "#101,#201", "#11,#10")),
        ("#11", occurrence(300, "", "#201,#101", "#11,#10")),
        ("#11,#301", mapped.into()),
    ] {
        let model = read(
            "a.step",
            file(&[&body(), &product(100, "Bot", items, 1), &product(200, "Fork", "#10,#20", 1), &placement]),
        );
        assert_eq!((ids(&model), model.path_of(&model.parts()[0])), (vec!["Fork".into()], vec!["Bot"]));
        assert_moved_along_x(&model, 0);
    }
}

#[test]
fn a_part_in_millimetres_is_placed_by_an_assembly_in_inches() {
    let placement = occurrence(300, "", "#201,#101", "#10,#12");
    let model = read(
        "a.step",
        file(&[&body(), &product(100, "Bot", "#12", 2), &product(200, "Fork", "#10,#20", 1), &placement]),
    );
    assert_block(&model, 0, [-0.02, 0.0, -0.0608], [0.0, 0.03, -0.0508]);
}

#[test]
fn one_copy_may_be_hidden_or_have_a_colour_of_its_own() {
    let colour = "#400=PRESENTATION_STYLE_ASSIGNMENT((#401));#401=SURFACE_STYLE_USAGE(.BOTH.,#402);#402=SURFACE_SIDE_STYLE('',(#403));
        #403=SURFACE_STYLE_FILL_AREA(#404);#404=FILL_AREA_STYLE('',(#405));#405=FILL_AREA_STYLE_COLOUR('',#406);
        #406=COLOUR_RGB('Brass',1.,0.8,0.);#410=CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM('',(#400),#20,$,(#301));";
    let model = read("a.step", assembly("#10,#20", colour));
    assert_eq!([0, 1].map(|part| model.parts()[part].colour()), [Some(Colour([255, 204, 0])), None]);
    assert_eq!(model.meshes().len(), 1);

    let (model, warnings) = read_among(&[(
        "a.step",
        assembly("#10,#20", &format!("{colour}#411=INVISIBILITY((#410));")).as_bytes(),
    )])
    .unwrap();
    assert_eq!([ids(&model), left_out(&warnings)], [["Right"], ["Left"]]);
    let layer = "#400=PRESENTATION_LAYER_ASSIGNMENT('9','',(#20));#401=INVISIBILITY((#400));";
    for items in ["#20", "#22,#23"] {
        assert_refused(
            "a.step",
            assembly("#10,#20", &layer.replace("#20", items)),
            "all that it holds is hidden",
        );
    }
}

#[test]
fn a_part_in_another_file_is_read_or_else_named() {
    for name in ["fork.stp", "FORK.STP", r"C:\\work\\fork.stp"] {
        let (model, _) =
            read_among(&[("a.step", with_external(name).as_bytes()), ("fork.stp", fork().as_bytes())])
                .unwrap();
        assert_eq!(ids(&model), ["Left", "Right"]);
        assert_moved_along_x(&model, 1);
    }
    assert!(
        pitcrew_cad::companions("a.step".as_ref(), with_external("fork.stp").as_bytes())
            .contains(&"fork.stp".into())
    );
    assert_refused(
        "a.step",
        with_external("fork.stp"),
        "part `Left` is in another file: `fork.stp`: there is no such file",
    );
    let beside =
        |bytes: &[u8]| read_among(&[("a.step", with_external("fork.stpZ").as_bytes()), ("fork.stpZ", bytes)]);
    assert_moved_along_x(&beside(&crate::packed::gzipped(&fork())).unwrap().0, 1);
    assert!(beside(file(&[]).as_bytes()).unwrap_err().contains("holds no body"));
    assert_refused("a.step", with_external("fork.jt"), "`fork.jt` is not STEP");
    assert_refused("a.step", with_external("../fork.stp"), "outside the model's folder");
    assert_refused("a.step", with_external("a.step"), "cycle");
}

#[test]
fn a_body_that_is_damaged_or_in_no_part_is_never_passed_over() {
    assert_refused("a.step", assembly("#10,#20,#99", ""), "#201 has #99 in it, which is missing");
    assert_refused("a.step", fork().replace("(#22,#23)", "(#22,#99)"), "part `Fork` (#20): #99");
    assert_refused("a.step", fork().replace(",7,8)", ",7,9)"), "#23: vertex index 9 is out of range");
    assert_refused("a.step", fork().replace("#23=", "#22="), "two entities are both #22");
    assert_refused("a.step", fork().replace("#205=", "oops #205="), "damaged at `OOPS#205`");
    assert_refused("a.step", fork().replace("#23),$)", "#23),$"), "#20 is damaged");
    assert_refused(
        "a.step",
        assembly("#10,#20", "").replace("#10,#11);#", "#10,#99);#"),
        "the placement #311",
    );
    let (_, warnings) =
        read_among(&[("a.step", assembly("#10,#20", "#400=TESSELLATED_SOLID('Spare',(#22),$);").as_bytes())])
            .unwrap();
    assert_eq!(left_out(&warnings), ["Spare"]);
}

#[test]
fn the_only_part_answers_to_the_files_name_too() {
    let part = read("left.step", fork()).parts()[0].clone();
    assert_eq!((part.id.as_str(), part.alias.as_deref()), ("Fork", Some("left")));
}
