//! Spectators for a stand. They are seen from afar and in the dark, so each is a few dozen triangles.

use glam::{DAffine3, DVec3};
use pitcrew_base::{Colour, Random};
use pitcrew_cad::display::Material;
use pitcrew_geometry::Mesh;
use pitcrew_kit::set::Piece;

const SHIRTS: [[u8; 3]; 5] = [[200, 52, 46], [52, 110, 205], [215, 215, 208], [226, 176, 48], [70, 76, 88]];
const SKINS: [[u8; 3]; 2] = [[224, 176, 146], [146, 98, 70]];
/// In metres.
const SEAT: f64 = 0.5;
const FULLNESS: f64 = 0.9;
/// Radii and heights, in widths of a seat.
const BODY: [[f64; 2]; 4] = [[0.34, 0.0], [0.42, 0.78], [0.28, 0.98], [0.0, 1.04]];
const HEAD: [[f64; 2]; 4] = [[0.0, 0.96], [0.18, 1.1], [0.19, 1.32], [0.0, 1.45]];

pub(super) fn of(stand: &Piece) -> Vec<(Material, Mesh)> {
    let plain = |name, colour| (Material::plain(name, Colour(colour), 0.0, 0.9), Mesh::default());
    let (mut shirts, mut skins) = (SHIRTS.map(|it| plain("shirt", it)), SKINS.map(|it| plain("skin", it)));
    let (count, mut random) = ((stand.size.x / SEAT).round().max(1.0), Random::new([0]));
    let width = stand.size.x / count;
    for (tier, seat) in
        stand.solids.iter().flat_map(|tier| (0..count as u32).map(move |seat| (tier.mesh().bounds(), seat)))
    {
        let x = tier.min.x + width * (f64::from(seat) + 0.5 + 0.1 * random.signed());
        let size = DVec3::new(1.0, 1.0 + 0.12 * random.signed(), 0.75) * width.min(0.26 * stand.size.y);
        let place = DAffine3::from_translation(
            tier.centre().with_x(x).with_y(tier.max.y) + DVec3::Z * 0.1 * tier.size().z,
        ) * DAffine3::from_scale(size);
        if random.unit() < FULLNESS {
            shirts[random.bits() as usize % SHIRTS.len()].1.append(&Mesh::lathe(&BODY, 4).transformed(place));
            skins[random.bits() as usize % SKINS.len()].1.append(&Mesh::lathe(&HEAD, 5).transformed(place));
        }
    }
    shirts.into_iter().chain(skins).filter(|(_, mesh)| !mesh.triangles.is_empty()).collect()
}
