//! Models of ranged weapons. Each points along +z, and stays in a cylinder of the half size that it is given.

use glam::{DVec2, DVec3};
use pitcrew_geometry::Mesh;
use pitcrew_kit::Shot;

use super::finish::Finish::*;
use super::finish::Pieces;
use super::forms::*;

pub(super) fn of(shot: Shot, half: DVec3) -> Pieces {
    let DVec3 { x: radius, y, .. } = half;
    let deck = -y + 0.3 * y.min(0.4 * radius);
    let bolts = around(&moved(&bolt(0.035 * radius, deck), [0.67 * radius, 0.0, 0.0]), 12, 0.0);
    let weapon = match shot {
        Shot::Hitscan => gun(radius, y, deck),
        Shot::Direct { .. } => rocket_pods(radius, y, deck),
        Shot::Lobbed { .. } => mortar(radius, y, deck),
    };
    [vec![(DarkSteel, rod(0.76 * radius, [-y, deck])), (Steel, bolts)], weapon].concat()
}

/// A mesh that was made along y, laid along z through an x and a y.
fn level(mesh: &Mesh, through: DVec2) -> Mesh {
    aimed(mesh, DVec3::Z, through.extend(0.0))
}

/// An open tube along y.
fn tube(outer: f64, inner: f64, [from, to]: [f64; 2]) -> Mesh {
    let bottom = from + 0.3 * (to - from);
    lathed(&[[0.0, from], [outer, from], [outer, to], [inner, to], [inner, bottom], [0.0, bottom]], 20)
}

/// A ring of barrels in an armoured housing, with a drum of rounds on each side.
fn gun(radius: f64, y: f64, deck: f64) -> Pieces {
    let (bore, middle) = ((0.13 * radius).min(0.42 * y), DVec2::Y * 0.15 * y);
    let side = [[-0.6, deck / y], [0.36, deck / y], [0.42, 0.1], [0.2, 0.85], [-0.42, 0.85], [-0.66, 0.1]];
    let barrel = moved(&tube(0.36 * bore, 0.2 * bore, [0.3 * radius, 0.98 * radius]), [0.7 * bore, 0.0, 0.0]);
    let clamps = [0.55, 0.84].map(|along| rod(1.2 * bore, [along * radius, (along + 0.05) * radius]));
    let drum = |share: f64, span: [f64; 2]| {
        let own = rod(share * y.min(0.3 * radius), span.map(|along| along * radius));
        mirrored(aimed(&own, DVec3::X, DVec3::new(0.0, 0.1 * y, -0.15 * radius)), DVec3::X)
    };
    let sight = block([-0.07 * radius, 0.8 * y, -0.2 * radius], [0.07 * radius, y, 0.14 * radius]);
    vec![
        (Painted, side_plate(&[outline([radius, y], &side)], [-0.27 * radius, 0.27 * radius])),
        (Steel, level(&around(&barrel, 5, 0.0), middle)),
        (DarkSteel, joined([level(&joined(clamps), middle), drum(0.72, [0.27, 0.5])])),
        (Copper, drum(0.45, [0.5, 0.53])),
        (Black, sight),
    ]
}

/// A pod on each side of a pylon, with the noses of four rockets in each.
fn rocket_pods(radius: f64, y: f64, deck: f64) -> Pieces {
    let (half, middle) = ([0.24 * radius, 0.78 * y], DVec2::new(0.38 * radius, 0.2 * y));
    let calibre = 0.4 * half[0].min(half[1]);
    let pod = |grown: f64, span: [f64; 2]| {
        let section = rounded(half.map(|side| side * grown), calibre);
        mirrored(level(&sheet(&[section], span.map(|along| along * radius)), middle), DVec3::X)
    };
    let in_each_tube = |mesh: Mesh| {
        let corners = outline(half, &[[0.48, 0.48], [-0.48, 0.48], [0.48, -0.48], [-0.48, -0.48]]);
        mirrored(joined(corners.into_iter().map(|corner| level(&mesh, middle + corner))), DVec3::X)
    };
    let nose = [[0.0, 0.55], [1.0, 0.55], [0.9, 0.66], [0.55, 0.75], [0.0, 0.82]];
    let pylon = [[-0.4, deck / y], [0.4, deck / y], [0.25, 0.6], [-0.3, 0.6]];
    vec![
        (Painted, pod(1.0, [-0.62, 0.58])),
        (Yellow, pod(1.025, [0.32, 0.42])),
        (Red, in_each_tube(lathed(&nose.map(|[out, along]| [out * calibre, along * radius]), 14))),
        (
            Black,
            in_each_tube(tube(calibre, 0.7 * calibre, [0.6 * radius, 0.7 * radius]).transformed(BACKWARD)),
        ),
        (DarkSteel, side_plate(&[outline([radius, y], &pylon)], [-0.15 * radius, 0.15 * radius])),
    ]
}

/// Half a turn about x.
const BACKWARD: glam::DAffine3 = glam::DAffine3::from_cols(DVec3::X, DVec3::NEG_Y, DVec3::NEG_Z, DVec3::ZERO);

/// A short, fat tube that leans between two cheeks.
fn mortar(radius: f64, y: f64, deck: f64) -> Pieces {
    let bore = (0.3 * radius).min(0.4 * y);
    let (foot, mouth) =
        (DVec3::new(0.0, deck + 0.7 * bore, -0.35 * radius), DVec3::new(0.0, y - 0.95 * bore, 0.55 * radius));
    let (length, leaning) =
        (foot.distance(mouth), |mesh: Mesh| aimed(&mesh, (mouth - foot).normalize(), foot));
    let band = |[from, to]: [f64; 2]| {
        let [inner, outer, from, to] = [0.95 * bore, 1.14 * bore, from * length, to * length];
        leaning(lathed(&[[inner, from], [outer, from], [outer, to], [inner, to], [inner, from]], 20))
    };
    let cheek = outline([radius, y], &[[-0.42, deck / y], [0.36, deck / y], [0.12, 0.05], [-0.2, 0.05]]);
    let shank = rod(0.35 * bore, [-1.65 * bore, 1.65 * bore]);
    let pin = aimed(&shank, DVec3::X, DVec3::new(0.0, -0.15 * y, -0.04 * radius));
    vec![
        (Painted, leaning(tube(bore, 0.78 * bore, [0.0, length]))),
        (Steel, joined([band([0.88, 1.01]), pin])),
        (Yellow, band([0.66, 0.72])),
        (DarkSteel, mirrored(side_plate(&[cheek], [1.05 * bore, 1.4 * bore]), DVec3::X)),
    ]
}
