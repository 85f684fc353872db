//! The shapes that a piece can have, and the solids and the sockets that follow from each.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec3, dvec3};
use pitcrew_geometry::{Mesh, weld};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::placement::{ConvexSolid, Direction, Join, Point, Socket};

/// What a piece looks like, and so what of it is solid. Its front is +z.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Floor,
    Foundation,
    /// A clear pane on beams.
    Roof,
    Wall,
    /// A clear pane in a frame.
    Window,
    /// It stands against the side of a floor, and carries a wall.
    Bumper,
    /// It stands on the edge of a floor, and carries a wall.
    Kerb,
    /// It rises from its front.
    Ramp,
    Post,
    Block,
    Crate,
    Barrel,
    Table,
    Shelves,
    /// It shines forward.
    Floodlight,
    Downlight,
    /// A soft light on a stand.
    StudioLight,
    /// A board with this decal on it.
    Sign(String),
    /// A board with strips of light.
    Hoarding,
    /// Tiers of seats.
    Stand,
    /// A wall that curves into the floor.
    Backdrop,
    /// Paint on a floor.
    CentreMark,
    /// The same. A robot starts on it, facing its front.
    StartPad,
    /// The name of a model in the project's `pieces` folder.
    Cad(String),
}

impl Form {
    pub(super) fn category(&self) -> &'static str {
        match self {
            Self::Floor | Self::Foundation => "floor",
            Self::Roof => "roof",
            Self::Wall | Self::Window | Self::Post => "wall",
            Self::Bumper | Self::Kerb => "bumper",
            Self::Ramp => "ramp",
            Self::Block | Self::Crate | Self::Barrel | Self::Cad(_) => "prop",
            Self::Table => "table",
            Self::Shelves => "shelf",
            Self::Floodlight | Self::Downlight | Self::StudioLight => "light",
            Self::Sign(_) => "sign",
            Self::Hoarding | Self::Stand | Self::Backdrop => "scenery",
            Self::CentreMark | Self::StartPad => "marking",
        }
    }

    /// Whether two may share the corner where they meet.
    pub(super) fn makes_corners(&self) -> bool {
        matches!(self, Self::Wall | Self::Window | Self::Kerb | Self::Bumper | Self::Hoarding)
    }

    /// In a box of this half size. Paint has none, nor has a model until it is fitted.
    pub(super) fn solids(&self, half: DVec3) -> Vec<ConvexSolid> {
        // Corners are shares of the half size.
        let block =
            |a: [f64; 3], b: [f64; 3]| ConvexSolid::cuboid(half * DVec3::from(a), half * DVec3::from(b));
        let board = 0.12 * half.y.min(half.z) / half;
        match self {
            Self::CentreMark | Self::StartPad | Self::Cad(_) => Vec::new(),
            Self::Ramp => vec![wedge(-half, half)],
            Self::Barrel => vec![drum(half)],
            Self::Table => {
                let (under, leg) = (1.0 - board.y, 1.0 - 2.0 * board);
                let legs = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|[x, z]| {
                    block([x * leg.x, -1.0, z * leg.z], [x * (leg.x + board.x), under, z * (leg.z + board.z)])
                });
                [block([-1.0, under, -1.0], [1.0; 3])].into_iter().chain(legs).collect()
            }
            Self::Shelves => {
                let (inner, back) = (1.0 - board.x, board.z - 1.0);
                let boards = (0..5).map(|level| f64::from(level) * (2.0 - board.y) / 4.0 - 1.0);
                let sides = [1.0, -1.0].map(|x| block([x, -1.0, -1.0], [x * inner, 1.0, 1.0]));
                (boards.map(|y| block([-inner, y, back], [inner, y + board.y, 1.0])))
                    .chain(sides)
                    .chain([block([-inner, -1.0, -1.0], [inner, 1.0, back])])
                    .collect()
            }
            Self::Stand => {
                let tier = |z: f64, y: f64| block([-1.0, -1.0, z], [1.0, y, z - 0.5]);
                (0..4).map(f64::from).map(|row| tier(1.0 - 0.5 * row, 0.4 * row - 0.6)).collect()
            }
            Self::Backdrop => {
                let (face, rise) = (-0.9 * half.z, (1.1 * half.z).min(half.y));
                let cove = wedge((-half).with_z(face), dvec3(half.x, rise - half.y, face + 1.1 * half.z));
                vec![block([-1.0; 3], [1.0, 1.0, -0.9]), cove]
            }
            _ => vec![ConvexSolid::cuboid(-half, half)],
        }
    }

    pub(super) fn sockets(&self, half: DVec3) -> Vec<Socket> {
        let socket = |name: &str, kind: &str, takes: &[&str], shares: DVec3, direction: DVec3| Socket {
            name: name.to_owned(),
            kind: kind.to_owned(),
            takes: takes.iter().map(|&it| it.to_owned()).collect(),
            position: Point(shares * half),
            direction: Direction(direction),
            up: None,
            roll_step: None,
            join: Join::Centred,
        };
        let flush = |socket: Socket, outward: DVec3| Socket {
            up: Some(Direction(outward)),
            join: Join::Flush,
            ..socket
        };
        let reversible = |socket: Socket| Socket { roll_step: Some(180.0), ..socket };
        let (up, down) = (DVec3::Y, DVec3::NEG_Y);
        let round = |kind: &str, each: &dyn Fn(&str, DVec3) -> Socket| {
            let names = ["front", "left", "back", "right"].into_iter().zip(0..);
            let outward = |side: u8| {
                (pitcrew_geometry::rotation(up, f64::from(side) * FRAC_PI_2) * DVec3::Z).round() + 0.0
            };
            Vec::from_iter(names.map(|(name, side)| each(&format!("{name} {kind}"), outward(side))))
        };
        let sides = |kind: &str| round(kind, &|name, out| socket(name, kind, &[kind], out + down, out));
        let edges = round("edge", &|name, out| flush(socket(name, "edge", &["foot"], out + up, up), out));
        let eaves = round("eave", &|name, out| flush(socket(name, "eave", &["head"], out + down, down), out));
        let ends = |kind: &str| {
            [("left end", DVec3::X), ("right end", DVec3::NEG_X)]
                .map(|(name, out)| socket(name, kind, &[kind], out + down, out))
                .to_vec()
        };
        let foot = reversible(socket("foot", "foot", &[], down, down));
        match self {
            Self::Floor => [sides("side"), edges, eaves].concat(),
            Self::Foundation => [sides("side"), edges].concat(),
            Self::Roof => [sides("verge"), eaves].concat(),
            Self::Wall | Self::Window => {
                [vec![foot, reversible(socket("head", "head", &["foot"], up, up))], ends("wall end")].concat()
            }
            Self::Kerb | Self::Bumper => {
                let top = flush(socket("top", "edge", &["foot"], up - DVec3::Z, up), DVec3::NEG_Z);
                let face = socket("face", "face", &["side"], down + DVec3::Z, DVec3::Z);
                // A kerb has its back to the outside, so that a wall on it is flush with the floor's edge.
                let foot = Socket { up: top.up, roll_step: None, ..foot };
                [vec![if *self == Self::Kerb { foot } else { face }, top], ends("bumper end")].concat()
            }
            _ => Vec::new(),
        }
    }
}

/// Full height at the back of a box, and an edge at the front.
fn wedge(min: DVec3, max: DVec3) -> ConvexSolid {
    let side = |x: f64| [dvec3(x, min.y, min.z), dvec3(x, min.y, max.z), dvec3(x, max.y, min.z)];
    let triangles =
        vec![[0, 1, 2], [3, 5, 4], [0, 3, 4], [0, 4, 1], [1, 4, 5], [1, 5, 2], [2, 5, 3], [2, 3, 0]];
    ConvexSolid::hull(Mesh { positions: [side(min.x), side(max.x)].concat(), triangles })
}

fn drum(half: DVec3) -> ConvexSolid {
    let unit = weld(&Mesh::lathe(&[[0.0, -1.0], [1.0, -1.0], [1.0, 1.0], [0.0, 1.0]], 16));
    ConvexSolid::hull(unit.transformed(glam::DAffine3::from_scale(half)))
}
