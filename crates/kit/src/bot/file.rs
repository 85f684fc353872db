//! The stored form of a bot. It says where each part is meant to go; the snap says where that is.

use glam::{DVec2, DVec3};
use pitcrew_base::checked::is_default;
use pitcrew_base::{FileError, Format, TomlFile, checked, toml_edits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::placement::Point;
use crate::{Chassis, Handling};

const FORMAT: u32 = 1;

/// A robot made from the kit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bot {
    format: Format<FORMAT>,
    /// What people call it. Commands go by its file's name.
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    /// The id of a weight class.
    pub class: String,
    /// It is an opponent to practise on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sparring: bool,
    /// The id of a paint.
    pub paint: Option<String>,
    pub chassis: Chassis,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drive: Handling,
    #[serde(default, rename = "part", skip_serializing_if = "is_default")]
    pub parts: Vec<Fitting>,
    #[serde(default, rename = "sticker", skip_serializing_if = "is_default")]
    pub stickers: Vec<StickerPlacement>,
}

/// One part of a bot: on the floor with `at`, or on another part with `on` and `socket`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "StoredFitting", into = "StoredFitting")]
pub struct Fitting {
    pub id: String,
    pub name: Option<String>,
    pub seat: Seat,
}

/// Angles are degrees.
#[derive(Clone, Debug, PartialEq)]
pub enum Seat {
    Floor { at: DVec2, height: f64, turn: DVec3 },
    Socket { on: String, socket: String, roll: f64 },
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StoredFitting {
    /// The id of a part in the catalogue.
    id: String,
    /// What another part's `on` calls it. By default, its id.
    name: Option<String>,
    /// On the floor: its x and z, in metres, on the 0.05 m grid. +x is left, and +z is forward.
    #[serde(default, deserialize_with = "checked::some_list")]
    at: Option<[f64; 2]>,
    /// With `at`: how far it is raised off the floor, in metres.
    height: Option<f64>,
    /// With `at`: degrees about x, y and z.
    #[serde(default, deserialize_with = "checked::some_list")]
    turn: Option<[f64; 3]>,
    /// The name of the part that it is attached to.
    on: Option<String>,
    /// With `on`: the name of one of that part's sockets.
    socket: Option<String>,
    /// With `on`: degrees about the socket.
    roll: Option<f64>,
}

impl TryFrom<StoredFitting> for Fitting {
    type Error = &'static str;

    fn try_from(stored: StoredFitting) -> Result<Self, Self::Error> {
        let StoredFitting { id, name, at, height, turn, on, socket, roll } = stored;
        let seat = match (at, on, socket) {
            (Some(_), None, None) if roll.is_some() => {
                return Err("`roll` is for a part on a socket; use `turn`");
            }
            (Some(at), None, None) => Seat::Floor {
                at: at.into(),
                height: height.unwrap_or(0.0),
                turn: turn.unwrap_or_default().into(),
            },
            (None, Some(_), Some(_)) if height.is_some() || turn.is_some() => {
                return Err(
                    "a part on a socket sits exactly there, so it takes no `height` or `turn`; use `roll`",
                );
            }
            (None, Some(on), Some(socket)) => Seat::Socket { on, socket, roll: roll.unwrap_or(0.0) },
            _ => return Err("a part needs either `at`, or both `on` and `socket`"),
        };
        Ok(Self { id, name, seat })
    }
}

impl From<Fitting> for StoredFitting {
    fn from(Fitting { id, name, seat }: Fitting) -> Self {
        fn stated<T: Default + PartialEq>(value: T) -> Option<T> {
            Some(value).filter(|value| !is_default(value))
        }
        let named = Self { id, name, ..Self::default() };
        match seat {
            Seat::Floor { at, height, turn } => {
                Self { at: Some(at.into()), height: stated(height), turn: stated(turn.into()), ..named }
            }
            Seat::Socket { on, socket, roll } => {
                Self { on: Some(on), socket: Some(socket), roll: stated(roll), ..named }
            }
        }
    }
}

impl Fitting {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }
}

/// A sticker or a mask on the skin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StickerPlacement {
    /// The id of a sticker in the catalogue.
    pub id: String,
    /// Its x, y and z, in metres. It lies flush on the nearest point of the skin.
    pub at: Point,
    /// In degrees, anticlockwise seen from outside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: f64,
    /// It multiplies the sticker's size.
    #[serde(default, deserialize_with = "checked::positive")]
    pub scale: Option<f64>,
}

impl Bot {
    /// A bare chassis.
    pub fn new(name: &str, class: &str, chassis: Chassis) -> Self {
        Self {
            format: Format,
            name: name.to_owned(),
            description: String::new(),
            class: class.to_owned(),
            sparring: false,
            paint: None,
            chassis,
            drive: Handling::default(),
            parts: Vec::new(),
            stickers: Vec::new(),
        }
    }

    pub(super) fn read(file: &TomlFile) -> Result<Self, FileError> {
        file.parse(FORMAT)
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a bot holds only what TOML can")
    }

    /// The same, with the comments and the layout of an `earlier` version's file.
    pub fn to_toml_like(&self, earlier: &str) -> String {
        let read = |text: &str| TomlFile::new("", text.as_bytes()).parse::<Self>(FORMAT).ok();
        let edited =
            read(earlier).and_then(|was| toml_edits::rewritten(earlier, &was.to_toml(), &self.to_toml()));
        edited.filter(|text| read(text).as_ref() == Some(self)).unwrap_or_else(|| self.to_toml())
    }

    /// A name that no part has, if one is called `wanted`.
    pub(crate) fn name_apart(&self, wanted: &str) -> Option<String> {
        let is_free = |name: &str| self.parts.iter().all(|part| part.name() != name);
        let mut numbered = (2..).map(|number| format!("{wanted}_{number}"));
        numbered.find(|name| is_free(name)).filter(|_| !is_free(wanted))
    }
}
