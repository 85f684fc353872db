//! Models of the parts that are not weapons. Each fills a box of the half size that it is given.

use glam::{DVec2, DVec3};
use pitcrew_kit::placement::Socket;

use super::finish::Finish::*;
use super::finish::Pieces;
use super::forms::*;

pub(super) fn board(DVec3 { x, y, z }: DVec3) -> Pieces {
    let (top, small) = (-0.5 * y, x.min(z));
    let on_top = |[left, back]: [f64; 2], [right, front]: [f64; 2], height: f64| {
        block([left * x, top, back * z], [right * x, top + height * y, front * z])
    };
    let row = |count: u32, step: f64, mesh| {
        joined((0..count).map(|copy| moved(&mesh, [f64::from(copy) * step * x, 0.0, 0.0])))
    };
    let at_corners = |mesh| {
        mirrored(mirrored(moved(&mesh, [x - 0.12 * small, 0.0, z - 0.12 * small]), DVec3::X), DVec3::Z)
    };
    vec![
        (Painted, sheet(&[rounded([x, z], 0.12 * small)], [-0.7 * y, top])),
        (
            Steel,
            joined([
                at_corners(rod(0.08 * small, [-y, -0.35 * y])),
                row(5, 0.1, on_top([0.25, -0.5], [0.29, 0.15], 1.1)),
            ]),
        ),
        (Black, joined([on_top([-0.45, -0.35], [0.05, 0.3], 0.3), on_top([-0.7, -0.92], [0.7, -0.72], 0.4)])),
        (Copper, row(12, 0.115, on_top([-0.65, -0.85], [-0.61, -0.79], 1.2))),
        (DarkSteel, row(2, 0.36, moved(&rod(0.19 * small, [top, y]), [0.25 * x, 0.0, 0.6 * z]))),
        (Yellow, on_top([-0.7, 0.5], [-0.2, 0.92], 0.9)),
        (Red, on_top([-0.8, -0.2], [-0.68, -0.05], 0.3)),
    ]
}

pub(super) fn battery(DVec3 { x, y, z }: DVec3) -> Pieces {
    let (end, small) = (0.68 * x, y.min(z));
    let section = |share: f64, span| side_plate(&[rounded([share * z, share * y], 0.28 * small)], span);
    let lead = |side: f64| {
        let points = [[0.66, -0.4, 0.6], [0.8, -0.35, 0.6], [0.9, -0.05, 0.4], [0.88, 0.3, 0.14]];
        wire(
            0.11 * small,
            &points.map(|[along, up, across]| DVec3::new(along * x, up * y, side * across * small)),
        )
    };
    vec![
        (Painted, section(0.96, [-0.97 * x, end])),
        (
            Black,
            joined([section(0.99, [-x, -0.88 * x]), section(0.99, [0.56 * x, end + 0.02 * x]), lead(-1.0)]),
        ),
        (White, section(0.98, [-0.55 * x, 0.2 * x])),
        (Black, section(1.0, [-0.24 * x, -0.11 * x])),
        (Red, lead(1.0)),
        (Yellow, block([0.82 * x, 0.25 * y, -0.33 * small], [0.94 * x, 0.95 * y, 0.33 * small])),
    ]
}

/// From the middle of the part out to each socket.
fn shafts(sockets: &[Socket], radius: f64) -> pitcrew_geometry::Mesh {
    let shaft = |socket: &Socket| {
        let length = socket.position.0.dot(socket.direction.0).max(radius);
        aimed(&rod(radius, [-length, 0.0]), socket.direction.0, socket.position.0)
    };
    joined(sockets.iter().map(shaft))
}

pub(super) fn drive_motor(DVec3 { x, y, z }: DVec3, sockets: &[Socket]) -> Pieces {
    let radius = 0.9 * y.min(z);
    let along_x = |mesh| aimed(&mesh, DVec3::X, DVec3::ZERO);
    let vent = block([0.9 * radius, -0.3 * x, -0.09 * radius], [1.005 * radius, 0.3 * x, 0.09 * radius]);
    let vents = around(&vent, 8, 0.0625);
    let screws = around(&moved(&bolt(0.13 * radius, 0.95 * x), [0.85 * radius, 0.0, 0.0]), 4, 0.125);
    vec![
        (Anodised, along_x(rod(radius, [-0.6 * x, 0.6 * x]))),
        (Copper, along_x(vents)),
        (DarkSteel, mirrored(side_plate(&[rounded([z, y], 0.3 * radius)], [0.55 * x, 0.95 * x]), DVec3::X)),
        (Steel, joined([mirrored(along_x(screws), DVec3::X), shafts(sockets, 0.24 * radius)])),
    ]
}

pub(super) fn weapon_motor(half: DVec3, socket: &Socket) -> Pieces {
    let direction = socket.direction.0;
    let (axis, reach) = (direction.abs().max_position(), half.dot(direction.abs()));
    let radius = half[(axis + 1) % 3].min(half[(axis + 2) % 3]);
    let windows: Vec<_> =
        (0..6).map(|window| circle(polar(0.56 * radius, f64::from(window) / 6.0), 0.2 * radius)).collect();
    let bell = [[0.84, -0.5], [0.94, -0.5], [0.94, 0.8], [0.84, 0.8], [0.84, -0.5]]
        .map(|[across, along]| [across * radius, along * reach]);
    let pieces = [
        (
            Anodised,
            joined([
                lathed(&bell, 32),
                sheet(
                    &[&[circle(DVec2::ZERO, 0.92 * radius)], &windows[..]].concat(),
                    [0.78 * reach, 0.92 * reach],
                ),
            ]),
        ),
        (
            Copper,
            around(
                &moved(&rod(0.19 * radius, [-0.72 * reach, 0.7 * reach]), [0.6 * radius, 0.0, 0.0]),
                9,
                0.0,
            ),
        ),
        (DarkSteel, joined([rod(radius, [-reach, -0.7 * reach]), rod(0.28 * radius, [0.0, reach])])),
    ];
    let mut pieces: Pieces =
        pieces.map(|(finish, mesh)| (finish, aimed(&mesh, direction, DVec3::ZERO))).into();
    pieces.push((Steel, shafts(std::slice::from_ref(socket), 0.17 * radius)));
    pieces
}

pub(super) fn wheel(DVec3 { x: radius, y, .. }: DVec3) -> Pieces {
    let profile = [
        [0.6, -0.9],
        [0.7, -1.0],
        [0.87, -1.0],
        [0.94, -0.8],
        [0.94, 0.8],
        [0.87, 1.0],
        [0.7, 1.0],
        [0.6, 0.9],
        [0.6, -0.9],
    ];
    let lug = |side: f64| {
        let shape = [[-0.075, 0.0], [0.055, 0.0], [0.15, 0.96], [0.02, 0.96]]
            .map(|[along, across]| DVec2::new(along * radius, side * across * y));
        around(&side_plate(&[shape.to_vec()], [0.88 * radius, 0.988 * radius]), 22, side / 88.0)
    };
    let windows: Vec<_> =
        (0..5).map(|window| circle(polar(0.4 * radius, f64::from(window) / 5.0), 0.125 * radius)).collect();
    let hub = sheet(&[&[circle(DVec2::ZERO, 0.62 * radius)], &windows[..]].concat(), [-0.72 * y, 0.72 * y]);
    vec![
        (
            Rubber,
            joined([
                lathed(&profile.map(|[across, along]| [across * radius, along * y]), 36),
                lug(1.0),
                lug(-1.0),
            ]),
        ),
        (Painted, hub),
        (Steel, joined([rod(0.17 * radius, [-y, 0.85 * y]), bolt(0.1 * radius.min(2.0 * y), 0.85 * y)])),
    ]
}

pub(super) fn extender(DVec3 { x: radius, y, .. }: DVec3) -> Pieces {
    let collar = (0.6 * radius).min(0.4 * y);
    let end = y - collar / 2.0;
    vec![
        (Anodised, lathed(&[[0.0, -end], [0.66 * radius, -end], [0.66 * radius, end], [0.0, end]], 6)),
        (DarkSteel, mirrored(rod(radius, [y - collar, y]), DVec3::Y)),
    ]
}

pub(super) fn bracket(DVec3 { x, y, z }: DVec3) -> Pieces {
    let thickness = (0.12 * z).min(0.25 * y);
    let waist = [[-0.95, -1.0], [0.95, -1.0], [0.6, 0.0], [0.95, 1.0], [-0.95, 1.0], [-0.6, 0.0]];
    let waisted = outline([z, y - thickness], &waist);
    let hole = circle(DVec2::ZERO, (0.36 * z).min(0.45 * y));
    let bolts = moved(&bolt(0.09 * z, thickness - y), [0.0, 0.0, 0.7 * z]);
    vec![
        (Anodised, mirrored(sheet(&[rounded([x, z], 0.2 * x.min(z))], [y - thickness, y]), DVec3::Y)),
        (Anodised, mirrored(side_plate(&[waisted, hole], [0.5 * x, 0.8 * x]), DVec3::X)),
        (Steel, mirrored(bolts, DVec3::Z)),
    ]
}

pub(super) fn ballast(DVec3 { x, y, z }: DVec3) -> Pieces {
    let small = x.min(z).min(2.0 * y);
    let slabs = [[-1.0, -0.44], [-0.4, 0.16], [0.2, 0.72]]
        .map(|[from, to]| sheet(&[rounded([x, z], 0.25 * small)], [from * y, to * y]));
    let tie = joined([rod(0.12 * small, [-0.9 * y, 0.7 * y]), bolt(0.22 * small, 0.72 * y)]);
    vec![(Anodised, joined(slabs)), (Steel, mirrored(moved(&tie, [0.55 * x, 0.0, 0.0]), DVec3::X))]
}
