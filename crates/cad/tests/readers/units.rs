//! The unit of a file that states none.

use glam::{DAffine3, DVec3};
use pitcrew_base::Unit;
use pitcrew_geometry::{Mesh, weld};

use crate::mesh_formats::binary_stl;
use crate::{block, read_among};

/// The unit, and what is said if it is in doubt.
fn guess(header: &str, mesh: &Mesh) -> (Unit, Option<String>) {
    let bytes = [format!("{header:80}").as_bytes(), &binary_stl(std::slice::from_ref(mesh))[80..]].concat();
    let (model, warnings) = read_among(&[("a.stl", &bytes)]).unwrap();
    let doubt = warnings.iter().find(|warning| warning.kind() == "unsure_unit").map(ToString::to_string);
    (Unit::of_length(model.output_from_file().x_axis.length()).unwrap(), doubt)
}

fn disc(diameter: f64, bore: f64, thickness: f64) -> Mesh {
    let [outer, inner] = [diameter / 2.0, bore / 2.0];
    weld(&Mesh::lathe(
        &[[inner, 0.0], [outer, 0.0], [outer, thickness], [inner, thickness], [inner, 0.0]],
        24,
    ))
}

#[test]
fn a_part_is_the_size_that_it_was_drawn_whatever_unit_it_is_saved_in() {
    let drawn = [
        (disc(12.0, 0.75, 0.375), Unit::Inch),
        (disc(2.0, 0.25, 0.125), Unit::Inch),
        (disc(120.0, 8.0, 6.0), Unit::Millimetre),
        (disc(12.0, 4.3, 0.8), Unit::Millimetre),
    ];
    for (mesh, drawn_in) in drawn {
        for saved_in in [Unit::Millimetre, Unit::Inch, Unit::Metre] {
            let saved =
                mesh.transformed(DAffine3::from_scale(DVec3::splat(drawn_in.metres() / saved_in.metres())));
            assert_eq!(guess("", &saved).0, saved_in, "{} {drawn_in}", mesh.bounds().size());
        }
    }
}

#[test]
fn a_plain_box_is_in_doubt_until_its_header_says() {
    let plain = block([0.0; 3], [12.0, 8.0, 3.0]);
    let (unit, doubt) = guess("", &plain);
    let doubt = doubt.unwrap();
    assert!(
        unit == Unit::Inch
            && doubt.contains("inches it would be 304.8 x")
            && doubt.contains("mm it would be 12.0 x"),
        "{doubt}"
    );
    assert_eq!(guess("UNITS=mm", &plain), (Unit::Millimetre, None));
    assert_eq!(guess("Exported with units in centimeters", &plain), (Unit::Centimetre, None));
}
