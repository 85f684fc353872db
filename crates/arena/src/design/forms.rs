//! The solids of the kit's parts, in their own frames. A weapon's follow the form that it is drawn in.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec2, DVec3};
use pitcrew_geometry::{Axis, Convex, Cylinder, Mesh};
use pitcrew_kit::placement::Collider;
use pitcrew_kit::{Actuator, Chassis, Form, Kind, Part, Spinner};

use super::{as_hull, convex_hull, cuboid, hull};

const OWN_Y: Axis = Axis { point: DVec3::ZERO, direction: DVec3::Y };
/// With more, the gaps between them are too small to matter.
const MOST_TEETH: u32 = 12;

pub(super) fn of_part(part: &Part) -> Vec<Convex> {
    let half = part.collider.half_extents();
    match part.kind {
        Kind::Spinner(Spinner { form: Form::Disc, teeth, .. }) if teeth.0 <= MOST_TEETH => {
            disc(half, teeth.0)
        }
        Kind::Spinner(Spinner { form: Form::Drum, teeth, .. }) if teeth.0 <= MOST_TEETH => {
            drum(half, teeth.0)
        }
        Kind::Fixed { form: Form::Spike, .. } => vec![spike(half)],
        Kind::Actuated(Actuator { form: Form::Hammer, .. }) => {
            let radius = half.x.min(0.3 * half.y);
            let axis = Axis { point: DVec3::Y * (half.y - radius), direction: DVec3::Z };
            vec![haft(half, radius), Convex::Cylinder(Cylinder { axis, radius, half_height: half.z })]
        }
        Kind::Actuated(Actuator { form: Form::Axe, .. }) => {
            let depth = half.z.min(0.4 * half.y);
            let corner = half.with_x(0.6 * half.x);
            vec![haft(half, depth), cuboid((-corner).with_y(half.y - 2.0 * depth), corner)]
        }
        _ => vec![plain(part.collider)],
    }
}

/// What a spinner sweeps.
pub(super) fn band(collider: Collider) -> Cylinder {
    Cylinder { axis: OWN_Y, radius: collider.radius(), half_height: collider.half_extents().y }
}

/// The footprint's triangles, joined for as long as they stay convex, and raised.
pub(super) fn of_chassis(chassis: &Chassis) -> Vec<Convex> {
    let skin = chassis.skin();
    let underside = skin.iter_triangles().filter(|vertices| vertices.iter().all(|vertex| vertex.y == 0.0));
    let mut prisms: Vec<_> = underside
        .map(|vertices| hull(vertices.into_iter().flat_map(|vertex| [vertex, vertex.with_y(chassis.height)])))
        .collect();
    let mut solids = Vec::new();
    while let Some(mut prism) = prisms.pop() {
        while let Some((other, joined)) = prisms.iter().enumerate().find_map(|(index, other)| {
            let joined = hull(prism.positions.iter().chain(&other.positions).copied());
            (joined.volume() <= (prism.volume() + other.volume()) * (1.0 + 1e-6)).then_some((index, joined))
        }) {
            prisms.remove(other);
            prism = joined;
        }
        solids.push(Convex::Hull(prism));
    }
    solids
}

pub(super) fn plain(collider: Collider) -> Convex {
    as_hull(collider.convex())
}

fn core(radius: f64, half_height: f64) -> Convex {
    Convex::Cylinder(Cylinder { axis: OWN_Y, radius, half_height })
}

/// An outline in x and z, drawn out between two heights, once for each tooth. `phase` is in teeth.
fn teeth(
    outline: &[DVec2],
    heights: [f64; 2],
    count: u32,
    phase: f64,
) -> impl Iterator<Item = Convex> + use<> {
    let tooth =
        convex_hull(outline.iter().flat_map(|vertex| heights.map(|y| DVec3::new(vertex.x, y, vertex.y))));
    let rotation =
        move |index: u32| -> DAffine3 { OWN_Y.rotation(TAU * (f64::from(index) + phase) / f64::from(count)) };
    (0..count).map(move |index| tooth.transformed(rotation(index)))
}

fn disc(half: DVec3, count: u32) -> Vec<Convex> {
    let radius = half.x.min(half.z);
    // The rim climbs in a spiral to the back of each tooth.
    let spiral = [0.5, 0.65, 0.8, 0.9].map(|along: f64| {
        let (sin, cos) = libm::sincos(TAU * (along - 1.0) / f64::from(count.max(2)));
        [cos, sin].map(|length| length * 0.97 * (0.76 + 0.24 * along.powi(3)))
    });
    let tooth = [[0.74, 0.0], [1.0, 0.02], [0.94, -0.15], [0.74, -0.17]];
    let outline: Vec<DVec2> =
        tooth.into_iter().chain(spiral).map(|vertex| DVec2::from(vertex) * radius).collect();
    teeth(&outline, [-half.y, half.y], count, 0.0).chain([core(0.74 * radius, 0.7 * half.y)]).collect()
}

fn drum(half: DVec3, count: u32) -> Vec<Convex> {
    let radius = half.x.min(half.z);
    let outline =
        [[0.66, 0.05], [1.0, 0.04], [0.9, -0.26], [0.6, -0.46]].map(|vertex| DVec2::from(vertex) * radius);
    let row = |row: i8| {
        let middle = f64::from(row) * 0.36;
        teeth(&outline, [middle - 0.13, middle + 0.13].map(|y| y * half.y), count, 0.2 * f64::from(row.abs()))
    };
    (-2..=2).flat_map(row).chain([core(0.8 * radius, half.y)]).collect()
}

fn spike(half: DVec3) -> Convex {
    let radius = 0.7 * half.x.min(half.y);
    let spokes = Axis { direction: DVec3::Z, ..OWN_Y }.spokes(8);
    let shank = spokes.flat_map(|spoke| [-1.0, -0.05].map(|z| (spoke * radius).with_z(z * half.z)));
    convex_hull(shank.chain([DVec3::Z * half.z]))
}

/// An arm from the bottom of the box to the middle of a head, which is `head` under the top.
fn haft(half: DVec3, head: f64) -> Convex {
    let corner = DVec3::new(0.4 * half.x, half.y, (0.14 * half.y).min(0.6 * half.z));
    cuboid(-corner, corner.with_y(half.y - head))
}

/// A shape as a hull. Its vertices are summed in this order for a mass, on whose last bits a recorded fight depends.
pub(super) fn polyhedron(convex: &Convex) -> Mesh {
    if let Convex::Hull(mesh) = convex { mesh.clone() } else { hull(convex.mesh().positions) }
}
