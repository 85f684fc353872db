//! One kind of piece, as the catalogue has it.

use glam::{DAffine3, DVec3};
use pitcrew_base::{Colour, checked, checked_number};
use pitcrew_geometry::{Aabb, Mesh};
use schemars::JsonSchema;
use serde::Deserialize;
use strum::VariantArray;

use super::Form;
use crate::placement::{ConvexSolid, Socket, sizes};

/// What `only_on` calls the ground.
pub(crate) const GROUND: &str = "ground";

/// Its origin is the centre of its box.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Piece {
    pub id: String,
    pub name: String,
    pub form: Form,
    pub size: DVec3,
    pub colour: Colour,
    pub texture: Option<(String, f64)>,
    pub category: String,
    pub tags: Vec<String>,
    pub cost: u32,
    pub modes: Vec<Mode>,
    pub sockets: Vec<Socket>,
    pub solids: Vec<ConvexSolid>,
    pub goes_on: Vec<Facing>,
    pub only_on: Vec<String>,
    pub support: Support,
    pub batch: Batch,
    pub grid: Option<f64>,
    pub turn_step: Option<f64>,
    pub random_turn: f64,
    pub turns_on_walls: bool,
    pub tilt: f64,
    pub looks: Option<Vec<String>>,
    pub most: Option<u32>,
    pub most_per_owner: Option<u32>,
    pub cover: Option<Cover>,
}

/// It marks a piece as a place to shelter at.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, smart_default::SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Cover {
    /// How many robots can use it at once.
    #[default(checked::Whole(1))]
    pub capacity: checked::Whole<1, 30>,
    /// The gap that they leave, in metres.
    #[serde(deserialize_with = "gap")]
    #[default(0.1)]
    pub stand_off: f64,
    /// At 2, it is as good as ordinary cover that is half as far.
    #[serde(deserialize_with = "checked::positive")]
    #[default(1.0)]
    pub quality: f64,
}

/// A way of choosing a spot. They are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Mode {
    Socket,
    Grid,
    Free,
}

/// A kind of surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, strum::IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Facing {
    Floor,
    Wall,
    Ceiling,
}

/// Where something must be right under a piece that is not on a socket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Support {
    #[default]
    Corners,
    Middle,
    /// It may float.
    None,
}

/// How many are placed at once. A piece that allows areas allows rows too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Batch {
    #[default]
    One,
    Row,
    Area,
}

/// A piece for building sets from.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Stored {
    id: String,
    name: String,
    form: Form,
    /// Its width, height and length, in metres. A model has its own.
    #[serde(default, deserialize_with = "sizes")]
    size: Option<[f64; 3]>,
    colour: Option<Colour>,
    /// The name of a texture, in place of a colour.
    texture: Option<String>,
    /// The texture repeats every this many metres.
    #[serde(default, deserialize_with = "checked::positive")]
    tile: Option<f64>,
    /// By default it follows from the form. Fights know `floor`, `bumper`, `wall` and `roof`.
    category: Option<String>,
    #[serde(default)]
    tags: Vec<String>,
    #[serde(default)]
    cost: u32,
    /// By default `socket` and `grid` if it has sockets, and otherwise `free`.
    modes: Option<Vec<Mode>>,
    /// By default they follow from the form.
    sockets: Option<Vec<Socket>>,
    /// By default, floors.
    goes_on: Option<Vec<Facing>>,
    /// The categories or tags of what it may rest on. The ground's is `ground`.
    #[serde(default)]
    only_on: Vec<String>,
    #[serde(default)]
    support: Support,
    #[serde(default)]
    batch: Batch,
    /// Its own grid, in metres, in place of the set's.
    #[serde(default, deserialize_with = "checked::positive")]
    grid: Option<f64>,
    /// In degrees, in place of 45. At 0 every step is a fine one.
    #[serde(default, deserialize_with = "degrees")]
    turn_step: Option<f64>,
    /// Each one starts turned by up to this many degrees, either way.
    #[serde(default, deserialize_with = "degrees")]
    random_turn: Option<f64>,
    /// Whether turning spins it on a wall. It does by default.
    turns_on_walls: Option<bool>,
    /// The most that it may be tilted, in degrees.
    #[serde(default, deserialize_with = "degrees")]
    tilt: Option<f64>,
    /// The paints and armours that it can be given. By default, all.
    looks: Option<Vec<String>>,
    /// The most that a set may have.
    most: Option<u32>,
    most_per_owner: Option<u32>,
    /// With it, robots that are hurt look here for shelter.
    cover: Option<Cover>,
}

checked_number!(gap, |it| (0.0..=10.0).contains(&it), "is not from 0 to 10; lengths are metres");

checked_number!(degrees, |it| (0.0..=180.0).contains(&it), "is not from 0 to 180");

impl JsonSchema for Piece {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Piece".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Stored::json_schema(generator)
    }
}

impl TryFrom<Stored> for Piece {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let size = match (&stored.form, stored.size) {
            (Form::Cad(_), Some(_)) => return Err("a model has a size of its own, so it takes no `size`"),
            (Form::Cad(_), None) => DVec3::ZERO,
            (_, size) => size.ok_or("it needs a `size`")?.into(),
        };
        let sockets = stored.sockets.unwrap_or_else(|| stored.form.sockets(size / 2.0));
        let usual = || if sockets.is_empty() { vec![Mode::Free] } else { vec![Mode::Socket, Mode::Grid] };
        let (modes, goes_on) =
            (stored.modes.unwrap_or_else(usual), stored.goes_on.unwrap_or(vec![Facing::Floor]));
        if modes.is_empty() || goes_on.is_empty() || (modes == [Mode::Socket] && sockets.is_empty()) {
            return Err("its `modes`, `goes_on` and `sockets` leave nowhere that it could be placed");
        }
        Ok(Self {
            solids: stored.form.solids(size / 2.0),
            category: stored.category.unwrap_or_else(|| stored.form.category().to_owned()),
            colour: stored.colour.unwrap_or(Colour([150, 156, 166])),
            texture: stored.texture.map(|name| (name, stored.tile.unwrap_or(1.0))),
            random_turn: stored.random_turn.unwrap_or(0.0),
            turns_on_walls: stored.turns_on_walls.unwrap_or(true),
            tilt: stored.tilt.unwrap_or(0.0),
            size,
            modes,
            sockets,
            goes_on,
            id: stored.id,
            name: stored.name,
            form: stored.form,
            tags: stored.tags,
            cost: stored.cost,
            only_on: stored.only_on,
            support: stored.support,
            batch: stored.batch,
            grid: stored.grid,
            turn_step: stored.turn_step,
            looks: stored.looks,
            most: stored.most,
            most_per_owner: stored.most_per_owner,
            cover: stored.cover,
        })
    }
}

impl Piece {
    /// A model that the catalogue says nothing of. It stands freely.
    pub fn of_model(id: &str, name: &str, file: &str) -> Self {
        let stored = toml::toml! { id = id name = name form.cad = file tilt = 30 };
        stored.try_into().expect("those are all the keys that a piece needs")
    }

    /// A model's piece, once its hitboxes are known. The middle of `bounds` becomes its origin.
    pub fn fitted(&self, bounds: Aabb, hulls: impl Iterator<Item = Mesh>) -> Self {
        let centred = DAffine3::from_translation(-bounds.centre());
        let solids = hulls.map(|hull| ConvexSolid::hull(hull.transformed(centred))).collect();
        Self { size: bounds.size(), solids, ..self.clone() }
    }

    pub fn allows(&self, mode: Mode) -> bool {
        self.modes.contains(&mode)
    }

    pub fn takes_look(&self, id: &str) -> bool {
        self.looks.as_ref().is_none_or(|looks| looks.iter().any(|look| look == id))
    }

    /// Whether that is its category, or one of its tags.
    pub(crate) fn is_a(&self, kind: &str) -> bool {
        self.category == kind || self.tags.iter().any(|tag| tag == kind)
    }
}

impl Facing {
    /// They are told apart at 45 degrees, which is still a floor or a ceiling.
    pub fn of(normal: DVec3) -> Self {
        match normal.y.abs() > std::f64::consts::FRAC_1_SQRT_2 - 1e-9 {
            true if normal.y > 0.0 => Self::Floor,
            true => Self::Ceiling,
            false => Self::Wall,
        }
    }

    /// The side of a piece that touches it: the bottom, the back or the top.
    pub(super) fn side(self) -> DVec3 {
        match self {
            Self::Floor => DVec3::NEG_Y,
            Self::Wall => DVec3::NEG_Z,
            Self::Ceiling => DVec3::Y,
        }
    }

    /// The normal of the level or upright surface that is most like one of this kind.
    pub(super) fn squared(self, normal: DVec3) -> DVec3 {
        if self == Self::Wall { normal.with_y(0.0).normalize_or(DVec3::Z) } else { -self.side() }
    }
}
