//! The shapes of a set's pieces, each made to its size.

use glam::{DVec2, DVec3, dvec3};
use pitcrew_base::Colour;
use pitcrew_cad::display::Material;
use pitcrew_geometry::Mesh;
use pitcrew_kit::set::{Form, Piece};

use super::crowd;
use super::finish::Finish;
use super::forms::{
    aimed, around, block, circle, joined, lathed, mirrored, moved, polar, rod, sheet, side_plate, wire,
};

/// About a piece's centre.
pub(super) struct Shapes {
    /// What takes its colour, its texture or a look.
    pub body: (Material, Mesh),
    pub trim: Vec<(Material, Mesh)>,
}

/// How far a panel's edges lie inside its frame, in metres, so that the two do not flicker.
const WITHIN: f64 = 0.004;

/// A model's piece has none of its own.
pub(super) fn of(piece: &Piece) -> Shapes {
    let (half, colour) = (piece.size / 2.0, piece.colour);
    let solid = || joined(piece.solids.iter().map(|solid| solid.mesh().clone()));
    let (paint, matt) =
        (Material::plain("paint", colour, 0.0, 0.5), Material::plain("matt", colour, 0.0, 0.85));
    let metal = Material::plain("metal", colour, 1.0, 0.45);
    let lamp = Material { glows: true, ..Material::plain("lamp", colour, 0.0, 0.5) };
    let marking = Material { opacity: Some(0.62), ..Material::plain("floor paint", colour, 0.0, 0.6) };
    let glass = Material {
        opacity: Some(0.1),
        ..Material::plain("polycarbonate", Colour([200, 222, 235]), 0.0, 0.08)
    };
    let [steel, black] = [Finish::DarkSteel, Finish::Black].map(|finish| finish.material(colour));
    let inset = |by: DVec3| span(by - half, half - by);
    let (body, trim) = match piece.form {
        Form::Floor | Form::Bumper | Form::Kerb | Form::Block | Form::Shelves => ((matt, solid()), vec![]),
        Form::Foundation => {
            let bar = 0.08 * half.min_element();
            (
                (matt, inset(dvec3(0.3 * bar, 0.0, 0.3 * bar))),
                vec![(steel, edges(half.with_y(half.y - 0.001), 3.0 * bar))],
            )
        }
        Form::Roof => ((metal, beams(half)), vec![(glass, span(-half, half.with_y(-0.7 * half.y)))]),
        Form::Wall => ((matt, inset(dvec3(WITHIN, WITHIN, 0.3 * half.z))), vec![(steel, frame(half))]),
        Form::Window => ((metal, frame(half)), vec![(glass, inset(dvec3(WITHIN, WITHIN, 0.8 * half.z)))]),
        Form::Ramp => ((paint, solid()), vec![(steel, treads(half))]),
        Form::Post => {
            let cap = mirrored(span(-half, half.with_y(0.4 * half.x - half.y)), DVec3::Y);
            ((metal, inset(dvec3(0.08 * half.x, 0.001, 0.08 * half.z))), vec![(steel, cap)])
        }
        Form::Crate => {
            let bar = 0.2 * half.min_element();
            ((paint, inset(DVec3::splat(0.25 * bar))), vec![(steel, edges(half, bar))])
        }
        Form::Barrel => (
            (paint, barrel(half)),
            vec![(
                steel,
                moved(&rod(0.1 * half.x, [0.0, 0.03 * half.y]), [0.55 * half.x, 0.96 * half.y, 0.0]),
            )],
        ),
        Form::Table => {
            let [top, legs @ ..] = &piece.solids[..] else {
                return Shapes { body: (paint, solid()), trim: vec![] };
            };
            ((paint, top.mesh().clone()), vec![(steel, joined(legs.iter().map(|leg| leg.mesh().clone())))])
        }
        Form::Floodlight => (
            (lamp, span(-0.86 * half.with_z(0.0), (0.86 * half).with_z(half.z))),
            vec![(black, span(-half, half.with_z(0.8 * half.z)))],
        ),
        Form::Downlight => {
            let radius = half.x.min(half.z);
            ((lamp, rod(0.82 * radius, [-half.y, 0.0])), vec![(black, rod(radius, [-0.7 * half.y, half.y]))])
        }
        Form::StudioLight => {
            let (face, rest) = softbox(half);
            ((lamp, face), vec![(black, rest)])
        }
        Form::Sign(_) => ((paint, solid()), vec![]),
        Form::Hoarding => ((lamp, strips(half)), vec![(black, inset(DVec3::Z * 0.3 * half.z))]),
        Form::Stand => (
            (paint, seats(piece)),
            [vec![(Material::plain("concrete", Colour([58, 61, 70]), 0.0, 0.9), solid())], crowd::of(piece)]
                .concat(),
        ),
        Form::Backdrop => ((matt, cove(half)), vec![]),
        Form::CentreMark => ((marking, on_floor(half, centre_mark())), vec![]),
        Form::StartPad => ((marking, on_floor(half, start_pad())), vec![]),
        Form::Cad(_) => ((paint, Mesh::default()), vec![]),
    };
    Shapes { body, trim }
}

fn span(a: DVec3, b: DVec3) -> Mesh {
    block(a.into(), b.into())
}

/// Square bars along the twelve edges of a box.
fn edges(half: DVec3, bar: f64) -> Mesh {
    let along = |axis: usize| {
        // Only the uprights reach the corners, so that no two faces lie in one place.
        let (mut from, mut to) = (half - bar, half);
        to[axis] -= if axis == 1 { 0.0 } else { bar };
        from[axis] = -to[axis];
        [1, 2].iter().fold(span(from, to), |bars, turn| mirrored(bars, DVec3::AXES[(axis + turn) % 3]))
    };
    joined([0, 1, 2].map(along))
}

/// Round an upright panel.
fn frame(half: DVec3) -> Mesh {
    let bar = (0.035 * half.y.min(half.x)).max(0.012).min(0.3 * half.y.min(half.x));
    let stile = span(dvec3(half.x - bar, -half.y, -half.z), half);
    let rail = span(dvec3(bar - half.x, half.y - 2.0 * bar, -half.z), half.with_x(half.x - bar));
    joined([mirrored(stile, DVec3::X), mirrored(rail, DVec3::Y)])
}

/// Round a roof, and across it about every 2 m.
fn beams(half: DVec3) -> Mesh {
    let (bays, bar) = (half.x.round().max(1.0), half.y.min(0.2 * half.x.min(half.z)));
    let rafter = |bay: u32| {
        let x = (half.x - bar) * (2.0 * f64::from(bay) / bays - 1.0);
        span(dvec3(x - bar, -half.y, 2.0 * bar - half.z), dvec3(x + bar, half.y, half.z - 2.0 * bar))
    };
    joined(
        (0..=bays as u32)
            .map(rafter)
            .chain([mirrored(span(dvec3(-half.x, -half.y, half.z - 2.0 * bar), half), DVec3::Z)]),
    )
}

/// Strips of grip across a ramp, too thin to matter to a wheel.
fn treads(half: DVec3) -> Mesh {
    let on_slope =
        |share: f64, lift: f64| DVec2::new(half.z * (2.0 * share - 1.0), half.y * (1.0 - 2.0 * share) + lift);
    let tread = |row: u32| {
        let [from, to] = [0.3, 0.7].map(|part| (f64::from(row) + part) / 7.0);
        let outline =
            vec![on_slope(from, 0.0), on_slope(to, 0.0), on_slope(to, 0.001), on_slope(from, 0.001)];
        side_plate(&[outline], [-0.85 * half.x, 0.85 * half.x])
    };
    joined((0..7).map(tread))
}

fn barrel(half: DVec3) -> Mesh {
    let hoop = |y: f64| [[0.95, y - 0.05], [1.0, y - 0.02], [1.0, y + 0.02], [0.95, y + 0.05]];
    let (foot, lid) = (
        [[0.0, -1.0], [1.0, -1.0], [1.0, -0.95], [0.95, -0.94]],
        [[0.95, 0.94], [1.0, 0.95], [1.0, 1.0], [0.92, 1.0]],
    );
    let profile = [&foot[..], &hoop(-0.33), &hoop(0.33), &lid, &[[0.92, 0.96], [0.0, 0.96]]].concat();
    lathed(&profile, 24).transformed(glam::DAffine3::from_scale(half))
}

/// Its face, and its hood and tripod.
fn softbox(half: DVec3) -> (Mesh, Mesh) {
    let (side, hub) = (half.x.min(0.5 * half.y), dvec3(0.0, -0.45 * half.y, 0.0));
    let head = DVec3::Y * (half.y - side);
    let profile =
        [[0.0, -0.5 * half.z], [0.3 * side, -0.5 * half.z], [1.41 * side, 0.9 * half.z], [0.0, 0.9 * half.z]];
    let hood = aimed(&around(&lathed(&profile, 4), 1, 0.125), DVec3::Z, head);
    let corner = head + dvec3(-0.93 * side, -0.93 * side, 0.85 * half.z);
    let face = span(corner, head + dvec3(0.93 * side, 0.93 * side, half.z));
    let (tube, spread) = (0.04 * side, 0.9 * half.x.min(half.z));
    let legs = around(&wire(tube, &[hub, dvec3(0.0, tube - half.y, spread)]), 3, 0.0);
    (face, joined([hood, legs, wire(1.3 * tube, &[hub, head])]))
}

/// Two lines along the top half of a board's front, with a row of diamonds between them.
fn strips(half: DVec3) -> Mesh {
    let line = |y: f64| span(dvec3(-half.x, y * half.y, 0.0), dvec3(half.x, (y + 0.055) * half.y, half.z));
    let diamond =
        sheet(&[(0..4).map(|corner| polar(0.17 * half.y, f64::from(corner) / 4.0)).collect()], [0.0, half.z]);
    let diamonds =
        [-0.22, 0.0, 0.22].map(|x| aimed(&diamond, DVec3::Z, dvec3(x * half.x, 0.53 * half.y, 0.0)));
    joined([line(0.12), line(0.89)].into_iter().chain(diamonds))
}

/// A row of seat backs on each tier.
fn seats(piece: &Piece) -> Mesh {
    let (count, height) = ((piece.size.x / 0.5).round().max(1.0), 0.2 * piece.size.y);
    let row = |tier: &pitcrew_kit::placement::ConvexSolid| {
        let (bounds, width) = (tier.mesh().bounds(), piece.size.x / count);
        (0..count as u32).map(move |seat| {
            let corner = dvec3(
                bounds.min.x + width * (f64::from(seat) + 0.1),
                bounds.max.y,
                bounds.min.z + 0.25 * bounds.size().z,
            );
            span(corner, corner + dvec3(0.8 * width, height, 0.13 * bounds.size().z))
        })
    };
    joined(piece.solids.iter().flat_map(row))
}

fn cove(half: DVec3) -> Mesh {
    let (face, reach) = (-0.9 * half.z, DVec2::new(1.9 * half.z, (1.9 * half.z).min(1.8 * half.y)));
    let curve = (0..=16)
        .map(|step| DVec2::new(face, -half.y) + reach * (1.0 + polar(1.0, 0.75 - f64::from(step) / 64.0)));
    let back = [[face, half.y], [-half.z, half.y], [-half.z, -half.y]].map(DVec2::from);
    side_plate(&[curve.chain(back).collect()], [-half.x, half.x])
}

/// Outlines, each with its holes and in a square of half size one, as a coat of paint under a piece.
fn on_floor(half: DVec3, outlines: Vec<Vec<Vec<DVec2>>>) -> Mesh {
    let coat = joined(outlines.iter().map(|rings| sheet(rings, [-1.0, -0.4])));
    let top = (0..coat.triangles.len()).filter(|&triangle| coat.area_vector(triangle).y > 1e-12);
    coat.subset(&Vec::from_iter(top.map(|triangle| triangle as u32)))
        .transformed(glam::DAffine3::from_scale(half))
}

fn centre_mark() -> Vec<Vec<Vec<DVec2>>> {
    let round = |radius: f64| (0..64).map(|step| polar(radius, f64::from(step) / 64.0)).collect();
    let arrow = |quarter: u32| {
        let turn = polar(1.0, 0.125 + f64::from(quarter) / 4.0);
        vec![chevron(0.2, 0.09, -0.48).into_iter().map(|at| turn.rotate(at)).collect()]
    };
    let rings =
        [vec![round(1.0), round(0.93)], vec![round(0.86), round(0.84)], vec![circle(DVec2::ZERO, 0.13)]];
    rings.into_iter().chain((0..4).map(arrow)).collect()
}

fn start_pad() -> Vec<Vec<Vec<DVec2>>> {
    let square = |half: f64| {
        [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(|at| DVec2::from(at) * half).to_vec()
    };
    vec![vec![square(1.0), square(0.9)], vec![chevron(0.45, 0.17, -0.15)], vec![chevron(0.45, 0.17, 0.21)]]
}

/// It points along its second axis, from a notch at `notch`.
fn chevron(half_width: f64, thickness: f64, notch: f64) -> Vec<DVec2> {
    let back = -0.6 * half_width;
    let left = [[0.0, 0.0], [-half_width, back], [-half_width, back + thickness]];
    let right = [[0.0, thickness], [half_width, back + thickness], [half_width, back]];
    left.into_iter().chain(right).map(|at| DVec2::from(at) + DVec2::Y * notch).collect()
}
