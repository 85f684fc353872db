//! Models of weapons. Each fills a box of the half size that it is given.

use glam::{DVec2, DVec3};
use pitcrew_geometry::Mesh;
use pitcrew_kit::Form;

use super::finish::Finish::*;
use super::finish::Pieces;
use super::forms::*;

pub(super) fn of(form: Form, half: DVec3, teeth: u32) -> Pieces {
    match form {
        Form::Bar => bar(half),
        Form::Disc => disc(half, teeth.min(12)),
        Form::Drum => drum(half, teeth.min(12)),
        Form::Saw => saw(half, teeth.clamp(8, 120)),
        Form::Wedge => wedge(half),
        Form::Spike => spike(half),
        Form::Cleaver => cleaver(half),
        Form::Flipper => flipper(half),
        Form::Hammer => hammer(half),
        Form::Axe => axe(half),
    }
}

/// A spinner's hub, with a ring of bolts on each face.
fn hub(radius: f64, y: f64) -> Pieces {
    let bolts = around(&moved(&bolt(0.16 * radius, 0.0), [0.68 * radius, y - 0.08 * radius, 0.0]), 6, 0.0);
    vec![
        (DarkSteel, rod(radius, [-0.98 * y, 0.98 * y])),
        (Steel, mirrored(joined([bolts, bolt(0.3 * radius, y - 0.14 * radius)]), DVec3::Y)),
    ]
}

fn bar(DVec3 { x, y, z }: DVec3) -> Pieces {
    let half = outline(
        [x, z],
        &[[1.0, 0.06], [0.62, 0.24], [0.62, 0.76], [0.9, 0.85], [-0.62, 0.85], [-0.62, 0.24], [-1.0, 0.06]],
    );
    let whole: Vec<DVec2> = half.iter().copied().chain(half.iter().map(|&point| -point)).collect();
    let holes = [-0.62, -0.48, -0.34, 0.34, 0.48, 0.62]
        .map(|along| circle(DVec2::Y * along * z, (0.28 * x).min(0.05 * z)));
    let tooth = sheet(&[outline([x, z], &[[0.9, 0.85], [1.0, 0.99], [-0.3, 0.96], [-0.62, 0.85]])], [-y, y]);
    [
        vec![
            (Anodised, sheet(&[&[whole], &holes[..]].concat(), [-0.8 * y, 0.8 * y])),
            (Steel, around(&tooth, 2, 0.0)),
        ],
        hub(0.8 * x.min(z), y),
    ]
    .concat()
}

/// Each tooth is the end of a spiral.
fn hooked(radius: f64, root: f64, teeth: u32, steps: u32) -> Vec<DVec2> {
    let point = |tooth: u32, step: u32| {
        let along = f64::from(step) / f64::from(steps);
        polar(
            radius * (root + (1.0 - root) * along * along * along),
            (f64::from(tooth) + along * 0.995 - f64::from(step == 0) * 0.02) / f64::from(teeth),
        )
    };
    (0..teeth).flat_map(|tooth| (0..=steps).map(move |step| point(tooth, step))).collect()
}

fn disc(DVec3 { x: radius, y, .. }: DVec3, teeth: u32) -> Pieces {
    let count = if teeth.is_multiple_of(2) { 4 } else { 6 };
    let holes = (0..count)
        .map(|hole| circle(polar(0.47 * radius, (f64::from(hole) + 0.3) / f64::from(count)), 0.16 * radius));
    let rings: Vec<_> = [hooked(0.97 * radius, 0.76, teeth, 60 / teeth)].into_iter().chain(holes).collect();
    let tip = outline([radius; 2], &[[0.74, 0.0], [1.0, 0.02], [0.94, -0.15], [0.74, -0.17]]);
    [
        vec![
            (Anodised, sheet(&rings, [-0.7 * y, 0.7 * y])),
            (Steel, around(&sheet(&[tip], [-y, y]), teeth, 0.0)),
        ],
        hub(0.24 * radius, y),
    ]
    .concat()
}

fn saw(DVec3 { x: radius, y, .. }: DVec3, teeth: u32) -> Pieces {
    let holes = (0..5).map(|hole| circle(polar(0.6 * radius, f64::from(hole) / 5.0), 0.06 * radius));
    let rings: Vec<_> = [hooked(radius, 0.88, teeth, 2)].into_iter().chain(holes).collect();
    [
        vec![
            (Anodised, sheet(&rings, [-0.6 * y, 0.6 * y])),
            (Red, rod(0.42 * radius, [-0.75 * y, 0.75 * y])),
        ],
        hub(0.18 * radius, y),
    ]
    .concat()
}

fn drum(DVec3 { x: radius, y, .. }: DVec3, teeth: u32) -> Pieces {
    let tooth = outline([radius; 2], &[[0.66, 0.05], [1.0, 0.04], [0.9, -0.26], [0.6, -0.46]]);
    // Rows are staggered, so that one is always near the floor or the foe.
    let row = |row: u32| {
        let middle = (f64::from(row) - 2.0) * 0.36 * y;
        let tooth_row = sheet(std::slice::from_ref(&tooth), [middle - 0.13 * y, middle + 0.13 * y]);
        around(&tooth_row, teeth, f64::from(row.abs_diff(2)) * 0.2 / f64::from(teeth))
    };
    vec![
        (Anodised, rod(0.76 * radius, [-0.93 * y, 0.93 * y])),
        (Steel, joined((0..5).map(row))),
        (DarkSteel, mirrored(rod(0.8 * radius, [0.9 * y, y]), DVec3::Y)),
    ]
}

/// A plate on the slope of a ramp, between two shares of the way down it.
fn slope(DVec3 { x, y, z }: DVec3, [from, to]: [f64; 2], thickness: f64) -> Mesh {
    let top = |along: f64| DVec2::new(z * (2.0 * along - 1.0), y * (1.0 - 2.0 * along));
    let under = |along: f64| DVec2::new(top(along).x, (top(along).y - thickness).max(-y));
    let mut points = vec![
        top(from),
        under(from),
        under((1.0 - thickness / (2.0 * y)).clamp(from, to)),
        under(to),
        top(to),
    ];
    points.dedup();
    side_plate(&[points], [-x, x])
}

fn ribs(DVec3 { x, y, z }: DVec3, width: f64) -> Mesh {
    let rings = [
        outline([z, y], &[[-1.0, -1.0], [0.8, -1.0], [-1.0, 0.8]]),
        circle(DVec2::new(-0.52 * z, -0.42 * y), 0.3 * y.min(z)),
    ];
    mirrored(side_plate(&rings, [0.8 * x - width, 0.8 * x]), DVec3::X)
}

fn rivets(DVec3 { x, y, z }: DVec3, along: f64, across: &[f64]) -> Mesh {
    let (head, normal) = (bolt(0.006_f64.min(0.4 * x), 0.0), DVec3::new(0.0, z, y).normalize());
    joined(across.iter().map(|across| {
        aimed(&head, normal, DVec3::new(across * x, y * (1.0 - 2.0 * along), z * (2.0 * along - 1.0)))
    }))
}

fn wedge(half: DVec3) -> Pieces {
    let (thickness, across) = (0.22 * half.y, [-0.78, -0.26, 0.26, 0.78]);
    if half.x < 0.25 * half.z {
        return vec![
            (Anodised, joined([ribs(half, 0.8 * half.x), slope(half, [0.0, 0.7], thickness)])),
            (Steel, slope(half, [0.7, 1.0], 2.0 * half.y)),
        ];
    }
    vec![
        (Anodised, slope(half, [0.0, 0.8], thickness)),
        (
            Steel,
            joined([
                slope(half, [0.8, 1.0], thickness),
                rivets(half, 0.15, &across),
                rivets(half, 0.68, &across),
            ]),
        ),
        (DarkSteel, ribs(half, 0.05 * half.x)),
    ]
}

fn flipper(half: DVec3) -> Pieces {
    let middle = DVec3::new(0.0, 0.7 * half.y, 0.3 * half.y - half.z);
    let barrel = aimed(&rod(0.3 * half.y, [-0.98 * half.x, 0.98 * half.x]), DVec3::X, middle);
    let spine = |x: f64| {
        moved(
            &slope(half * DVec3::new(0.05, 1.0, 1.0), [0.12, 0.75], 0.2 * half.y),
            [x * half.x, 0.1 * half.y, 0.0],
        )
    };
    [wedge(half), vec![(DarkSteel, barrel), (Red, joined([-0.52, 0.0, 0.52].map(spine)))]].concat()
}

fn spike(DVec3 { x, y, z }: DVec3) -> Pieces {
    let radius = x.min(y);
    let point = lathed(&[[0.0, -0.8 * z], [0.7 * radius, -0.8 * z], [0.7 * radius, -0.05 * z], [0.0, z]], 20);
    let forward = |mesh| aimed(&mesh, DVec3::Z, DVec3::ZERO);
    vec![
        (Anodised, forward(point)),
        (
            DarkSteel,
            joined([
                block([-x, -y, -z], [x, y, -0.88 * z]),
                forward(rod(0.92 * radius, [-0.9 * z, -0.55 * z])),
            ]),
        ),
    ]
}

/// A side plate that is ground to an edge at the points for which `is_edge` holds.
fn blade(points: Vec<DVec2>, x: f64, is_edge: impl Fn(DVec2) -> bool) -> Mesh {
    let mut mesh = side_plate(&[points], [-x, x]);
    for point in mesh.positions.iter_mut().filter(|point| is_edge(DVec2::new(point.z, point.y))) {
        point.x *= 0.06;
    }
    mesh
}

fn cleaver(DVec3 { x, y, z }: DVec3) -> Pieces {
    let flat =
        outline([z, y], &[[-0.85, -0.45], [0.1, -0.5], [0.6, -0.3], [0.8, 0.85], [0.1, 0.72], [-0.85, 0.7]]);
    let edge = outline(
        [z, y],
        &[
            [-0.85, -0.45],
            [-0.85, -0.95],
            [0.1, -1.0],
            [0.82, -0.72],
            [1.0, 1.0],
            [0.8, 0.85],
            [0.6, -0.3],
            [0.1, -0.5],
        ],
    );
    let ground = blade(edge, 0.6 * x, |point| !flat.contains(&point));
    let hole = circle(DVec2::new(0.45 * z, 0.4 * y), 0.16 * y.min(z));
    vec![
        (Steel, ground),
        (DarkSteel, side_plate(&[flat, hole], [-0.6 * x, 0.6 * x])),
        (Anodised, block([-x, -y, -z], [x, y, -0.8 * z])),
    ]
}

/// It stands on a boss at the bottom of the box, and reaches up to `top`.
fn arm(DVec3 { x, y, z }: DVec3, top: f64) -> Pieces {
    let (radius, width) = ((0.14 * y).min(0.6 * z), 0.4 * x);
    let (pivot, shares) = (radius - y, [0.25, 0.42, 0.59, 0.76]);
    let sides = [[-0.8, pivot], [0.8, pivot], [0.5, top], [-0.5, top]]
        .map(|[across, along]| DVec2::new(across * radius, along));
    let holes =
        shares.map(|along| circle(DVec2::Y * (pivot + along * (top - pivot)), (0.44 - 0.2 * along) * radius));
    let across = |mesh| aimed(&mesh, DVec3::X, DVec3::Y * pivot);
    vec![
        (Yellow, side_plate(&[&[sides.to_vec()], &holes[..]].concat(), [-width, width])),
        (DarkSteel, across(rod(radius, [-0.8 * x, 0.8 * x]))),
        (Steel, across(rod(0.4 * radius, [-x, x]))),
    ]
}

fn hammer(half @ DVec3 { x, y, z }: DVec3) -> Pieces {
    let radius = x.min(0.3 * y);
    let forward = |mesh| aimed(&mesh, DVec3::Z, DVec3::Y * (y - radius));
    let head = vec![
        (Anodised, forward(rod(0.85 * radius, [-0.7 * z, 0.7 * z]))),
        (Steel, mirrored(forward(rod(radius, [0.6 * z, z])), DVec3::Z)),
    ];
    [arm(half, y - radius), head].concat()
}

fn axe(half @ DVec3 { x, y, z }: DVec3) -> Pieces {
    let height = z.min(0.4 * y);
    let place = |mesh| moved(&mesh, [0.0, y - height, 0.0]);
    let bit = outline(
        [z, height],
        &[
            [0.2, -0.3],
            [0.5, -0.5],
            [0.68, -1.0],
            [0.92, -0.55],
            [1.0, 0.0],
            [0.92, 0.55],
            [0.68, 1.0],
            [0.5, 0.5],
            [0.2, 0.3],
        ],
    );
    let pick = outline([z, height], &[[-0.2, 0.28], [-1.0, -0.1], [-0.2, -0.28]]);
    let head = vec![
        (
            Anodised,
            place(joined([
                blade(bit, 0.6 * x, |point| point.x > 0.6 * z),
                blade(pick, 0.6 * x, |point| point.x < -0.9 * z),
            ])),
        ),
        (DarkSteel, place(block([-0.8 * x, -0.36 * height, -0.26 * z], [0.8 * x, 0.36 * height, 0.26 * z]))),
    ];
    [arm(half, y - height), head].concat()
}
