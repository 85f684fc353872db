//! What makes the arena a venue: paint on its floor, lights, hoardings and stands. Nothing collides with it.

use glam::{DVec2, DVec3};
use pitcrew_base::{Colour, Mesh};
use pitcrew_cad::display::{Material, Node, Primitive, Scene};
use pitcrew_kit::Ring;

use super::detail::add_shaded;
use super::forms::{around, block, circle, joined, mirrored, moved, sheet, side_plate};

const RING: Ring = Ring::LIGHTWEIGHT;
const WALL: f64 = RING.wall;
/// The first robot starts at the red end, which is -z.
const ENDS: [(f64, Colour); 2] = [(-1.0, Colour([232, 38, 34])), (1.0, Colour([30, 112, 245]))];
const AMBER: Colour = Colour([245, 178, 22]);
/// The bottom and the top of the hoardings.
const HOARDING: [f64; 2] = [RING.bumper_height + 0.1, RING.bumper_height + 0.52];

pub(super) fn nodes(scene: &mut Scene) -> [Node; 3] {
    [("markings", markings()), ("lights", lights()), ("stands", stands())].map(|(name, pieces)| {
        let shaded = |(material, mesh): (Material, Mesh)| {
            let mut primitive = Primitive { material: scene.material(material), ..Primitive::default() };
            add_shaded(&mut primitive, &mesh, &mesh.triangles, None);
            primitive
        };
        let primitives = pieces.into_iter().map(shaded).collect();
        Node { mesh: scene.mesh(primitives), ..Node::named(name) }
    })
}

fn markings() -> Vec<(Material, Mesh)> {
    let paint = |colour| Material { opacity: Some(0.62), ..Material::plain("floor paint", colour, 0.0, 0.6) };
    let painted = |rings: &[Vec<DVec2>]| {
        let coat = sheet(rings, [0.0, 0.000_3]);
        let top = (0..coat.triangles.len()).filter(|&triangle| coat.area_vector(triangle).y > 1e-12);
        coat.subset(&top.map(|triangle| triangle as u32).collect::<Vec<_>>())
    };
    let square = |half: f64| {
        [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(|at| DVec2::from(at) * half).to_vec()
    };
    let ring = |radius: f64, width: f64| {
        let round =
            |radius| (0..64).map(|step| super::forms::polar(radius, f64::from(step) / 64.0)).collect();
        painted(&[round(radius), round(radius - width)])
    };
    let arrows = around(&moved(&painted(&[chevron(0.2, 0.09)]), [0.0, 0.0, -0.48]), 4, 0.125);
    let middle = joined([ring(1.0, 0.07), ring(0.86, 0.02), painted(&[circle(DVec2::ZERO, 0.13)]), arrows]);
    let start = |(end, colour): (f64, Colour)| {
        let arrows = [0.0, 0.24].map(|z| moved(&painted(&[chevron(0.3, 0.11)]), [0.0, 0.0, z - 0.1]));
        let pad = joined(arrows.into_iter().chain([painted(&[square(0.66), square(0.59)])]));
        (paint(colour), around(&moved(&pad, [0.0, 0.0, -2.05]), 1, if end < 0.0 { 0.0 } else { 0.5 }))
    };
    let border = painted(&[square(RING.half - 0.16), square(RING.half - 0.19)]);
    [(paint(AMBER), middle), (paint(Colour([214, 218, 224])), border)]
        .into_iter()
        .chain(ENDS.map(start))
        .collect()
}

/// It points along its second axis.
fn chevron(half_width: f64, thickness: f64) -> Vec<DVec2> {
    let back = -0.6 * half_width;
    let left = [[0.0, 0.0], [-half_width, back], [-half_width, back + thickness]];
    let right = [[0.0, thickness], [half_width, back + thickness], [half_width, back]];
    left.into_iter().chain(right).map(DVec2::from).collect()
}

fn lights() -> Vec<(Material, Mesh)> {
    let lamp = |colour| Material { glows: true, ..Material::plain("lamp", colour, 0.0, 0.5) };
    let ([low, high], near) = (HOARDING, WALL + 0.11);
    let of_end = |(end, colour): (f64, Colour)| {
        let strip = |y: f64| {
            let side = block([near, y, 0.15], [near + 0.02, y + 0.025, WALL]);
            joined([block([-WALL, y, near], [WALL, y + 0.025, near + 0.02]), mirrored(side, DVec3::X)])
        };
        // They point to the middle of the side.
        let arrow: Vec<DVec2> = chevron(0.1, 0.1).iter().map(|at| DVec2::new(-at.y, at.x)).collect();
        let arrow = side_plate(&[arrow], [near, near + 0.02]);
        let arrows = [0.5, 0.7, 0.9, 2.1, 2.3, 2.5].map(|z| moved(&arrow, [0.0, low.midpoint(high), z]));
        let side = mirrored(joined(arrows), DVec3::X);
        let across = around(&side, 1, 0.25);
        let across = mirrored(across.subset(&on_side(&across)), DVec3::X);
        let all = joined([strip(low + 0.02), strip(high - 0.045), side, across]);
        (lamp(colour), around(&all, 1, if end < 0.0 { 0.5 } else { 0.0 }))
    };
    let panel =
        |x: f64| block([x - 0.35, RING.height - 0.24, WALL - 0.02], [x + 0.35, RING.height - 0.1, WALL]);
    let floods = around(&joined([-0.75, -0.25, 0.25, 0.75].map(|share| panel(share * WALL))), 4, 0.0);
    ENDS.map(of_end).into_iter().chain([(lamp(Colour([255, 248, 232])), floods)]).collect()
}

/// The triangles that are toward +z.
fn on_side(mesh: &Mesh) -> Vec<u32> {
    (0..mesh.triangles.len() as u32).filter(|&triangle| mesh.corners(triangle as usize)[0].z > 0.0).collect()
}

/// The faces of something toward +z that can be seen from the ring.
fn facing_in(mesh: &Mesh) -> Mesh {
    let is_seen =
        |&triangle: &u32| mesh.area_vector(triangle as usize).dot(DVec3::new(0.0, 1.0, -1.0)) > 1e-9;
    mesh.subset(&Vec::from_iter((0..mesh.triangles.len() as u32).filter(is_seen)))
}

fn stands() -> Vec<(Material, Mesh)> {
    const ROWS: u32 = 4;
    let near = WALL + 0.13;
    let hoarding = block([-near, -0.1, near], [near + 0.06, HOARDING[1], near + 0.06]);
    let rows = || (0..ROWS).map(f64::from).map(|row| (0.25 + 0.36 * row, near + 0.9 + 0.6 * row));
    let tiers = rows().map(|(y, z)| block([-z, -0.1, z], [z + 0.6, y, z + 0.6]));
    let aisle = block([-near, -0.1, near + 0.06], [near + 0.9, 0.0, near + 0.9]);
    let seats = rows().flat_map(|(y, z)| {
        let places = (-7..=7).filter(|seat| seat % 5 != 0).map(|seat| 0.5 * f64::from(seat));
        places.map(move |x| block([x - 0.2, y, z + 0.36], [x + 0.2, y + 0.4, z + 0.44]))
    });
    let plain = |name, colour, roughness| Material::plain(name, Colour(colour), 0.0, roughness);
    vec![
        (plain("hoarding", [20, 22, 28], 0.35), around(&hoarding, 4, 0.0)),
        (plain("seat", [72, 96, 150], 0.5), around(&facing_in(&joined(seats)), 4, 0.0)),
        (plain("concrete", [58, 61, 70], 0.9), around(&joined(tiers.chain([aisle])), 4, 0.0)),
    ]
}
