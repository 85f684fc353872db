//! `hub.toml`: how the hub was left.

use std::path::{Path, PathBuf};

use eframe::egui::ThemePreference;
use pitcrew_base::output::{back_up, replace_file};
use pitcrew_base::{FileError, Format, TomlFile};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::arrangement::Arrangement;
use crate::Tab;
use crate::work::Failure;

const NAME: &str = "hub.toml";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, smart_default::SmartDefault)]
#[serde(default)]
pub struct Settings {
    pub format: Format<FORMAT>,
    #[default(Theme::System)]
    pub theme: Theme,
    #[default(1.0)]
    pub zoom: f32,
    #[serde(rename = "muted")]
    pub is_muted: bool,
    /// Its width and height, in points.
    #[default([1440.0, 900.0])]
    pub window: [f32; 2],
    #[default(Tab::Home)]
    pub tab: Tab,
    pub recent: Vec<PathBuf>,
    pub layout: Arrangement,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    System,
    Dark,
    Light,
}

impl Settings {
    /// A file that is missing or damaged gives the defaults.
    pub fn read(home: &Path) -> Self {
        let read = Self::stored(home).unwrap_or_default();
        Self {
            zoom: read.zoom.clamp(0.5, 3.0),
            window: read.window.map(|side| side.clamp(400.0, 8000.0)),
            ..read
        }
    }

    fn stored(home: &Path) -> Result<Self, FileError> {
        TomlFile::read(&home.join(NAME))?.parse(FORMAT)
    }

    /// A file that is damaged, or is a newer Pitcrew's, is backed up first.
    pub fn write(&self, home: &Path) -> Result<(), Failure> {
        let path = home.join(NAME);
        if path.is_file() && Self::stored(home).is_err() {
            back_up(&path)?;
        }
        Ok(replace_file(&path, toml::to_string(self)?.as_bytes())?)
    }
}

impl From<Theme> for ThemePreference {
    fn from(theme: Theme) -> Self {
        match theme {
            Theme::System => Self::System,
            Theme::Dark => Self::Dark,
            Theme::Light => Self::Light,
        }
    }
}
