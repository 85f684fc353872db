//! One file for each command, and what they share.

pub mod add;
pub mod audit;
pub mod bake;
pub mod bot;
pub mod capture;
pub mod console;
pub mod doctor;
pub mod drop;
pub mod fight;
mod fitting;
pub mod hitbox;
#[cfg(feature = "hub")]
pub mod hub;
mod loading;
pub mod parts;
pub mod patch_notes;
pub mod project;
pub mod rig;
pub mod set;
pub mod signals;
pub mod trial;

use pitcrew::{Axis, Length, ReadOptions, Unit, WeaponChoice};
use pitcrew_base::{FileError, WriteError, suggestion};
use pitcrew_hitbox::Settings;
use serde::de::IntoDeserializer;
use strum::VariantArray;

/// The exit status. With several models, the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    LimitNotMet = 1,
    BadInput = 2,
    MachineFailed = 3,
    /// What a shell gives for Ctrl-C.
    Interrupted = 130,
}

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        let flag = error.option.map(|option| format!(" (see --{})", option.replace('_', "-")));
        Self::new(Status::BadInput, error.to_string() + &flag.unwrap_or_default())
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Io { .. } => Self::new(Status::MachineFailed, error),
            WriteError::InTheWay(_) => Self::new(Status::BadInput, error),
        }
    }
}

/// Parses how long a match or a reel is.
fn seconds(text: &str) -> Result<f64, serde::de::value::Error> {
    let seconds: f64 = text.parse().map_err(|_| serde::de::Error::custom("it is not a number"))?;
    pitcrew_base::checked::seconds(seconds.into_deserializer())
}

/// The flags of every command that reads CAD.
#[derive(clap::Args)]
#[command(next_help_heading = "What the file means")]
pub struct ReadFlags {
    /// The file's unit: m, cm, mm, um, in or ft [default: from the format, else a stated guess]
    #[arg(long, value_name = "UNIT")]
    units: Option<Unit>,
    /// The file's axis that points up: y, z, -z and so on [default: from the format, else a stated guess]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true)]
    up: Option<Axis>,
    /// The file's axis that points forward [default: z, or -y where z is up]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true)]
    forward: Option<Axis>,
    /// Read a folder of STL files as one model, with a part for each
    #[arg(long)]
    assembly: bool,
}

impl ReadFlags {
    pub fn settings(&self) -> Settings {
        let mut read = ReadOptions::default();
        (read.unit, read.up, read.forward, read.assembly) =
            (self.units, self.up, self.forward, self.assembly);
        Settings { read, ..Settings::default() }
    }
}

/// The flags of every command that fits hitboxes. Each wins over the same key in a robot file.
#[derive(clap::Args)]
pub struct ShapeFlags {
    /// The furthest that the hitboxes may reach into empty space: 0.5mm, 0.02in, or 1.5% of the model's box
    /// diagonal [default: 1%]
    #[arg(long, value_name = "LEN", allow_hyphen_values = true)]
    tolerance: Option<Length>,
    /// A cap on shapes. Given alone: the closest fit that N shapes allow
    #[arg(long, value_name = "N")]
    max_hulls: Option<usize>,
    /// A cap on a hull's vertices, 8 or more [default: 32]
    #[arg(long, value_name = "N")]
    max_vertices: Option<usize>,
    /// Let a shape span parts and fill sealed insides, for the fewest shapes
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    merge: Option<bool>,
    /// Let a body's shapes only touch, and share whole faces, so that nothing sliding over them catches.
    /// It implies --merge
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    no_overlap: Option<bool>,
    /// Treat holes that are less wide than this as solid, and list them
    #[arg(long, value_name = "LEN", allow_hyphen_values = true)]
    fill_holes: Option<Length>,
    /// The width of the smallest thing that will touch the model. Shapes may fill all that such a ball cannot reach
    /// from outside. It implies --merge
    #[arg(long, value_name = "LEN", allow_hyphen_values = true)]
    probe: Option<Length>,
    /// The deepest that the model's surface may lie inside a shape, which keeps a deep, narrow slot open
    #[arg(long, value_name = "LEN", allow_hyphen_values = true)]
    crevice: Option<Length>,
}

impl ShapeFlags {
    pub fn added_to(&self, others: Settings) -> Settings {
        let Self { tolerance, max_hulls, max_vertices, merge, no_overlap, fill_holes, probe, crevice } =
            *self;
        Settings {
            tolerance,
            max_hulls,
            max_vertices,
            merge,
            no_overlap,
            fill_holes,
            probe,
            crevice,
            ..others
        }
    }
}

#[derive(clap::Args)]
pub struct WeaponFlag {
    /// The id of a part of the spinning weapon, or `none` [default: found from the geometry]
    #[arg(long, value_name = "PART")]
    weapon: Option<String>,
}

impl WeaponFlag {
    pub fn added_to(&self, others: Settings) -> Settings {
        Settings { weapon: self.weapon.as_deref().map(WeaponChoice::from), ..others }
    }
}

/// Parses one of an enum's names, in any case.
fn variant<T: VariantArray + ToString + Copy>(text: &str) -> Result<T, String> {
    let names = Vec::from_iter(T::VARIANTS.iter().map(|variant| variant.to_string().to_lowercase()));
    let index = names.iter().position(|name| name.eq_ignore_ascii_case(text));
    index.map(|index| T::VARIANTS[index]).ok_or_else(|| suggestion(text, names.iter().map(String::as_str)))
}
