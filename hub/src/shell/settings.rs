//! `hub.toml`: how the hub was left.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use eframe::egui::ThemePreference;
use pitcrew_base::output::{back_up, replace_file};
use pitcrew_base::{FileError, Format, TomlFile};
use serde::{Deserialize, Serialize};

use super::arrangement::Arrangement;
use crate::Tab;
use crate::work::Failure;

const NAME: &str = "hub.toml";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub format: Format<FORMAT>,
    pub theme: Theme,
    pub zoom: f32,
    #[serde(rename = "muted")]
    pub is_muted: bool,
    /// Its width and height, in points.
    pub window: [f32; 2],
    pub tab: Tab,
    pub recent: Vec<PathBuf>,
    pub layout: Arrangement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    System,
    Dark,
    Light,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format,
            theme: Theme::System,
            zoom: 1.0,
            is_muted: false,
            window: [1440.0, 900.0],
            tab: Tab::Home,
            recent: Vec::new(),
            layout: Arrangement::default(),
        }
    }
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
        [Self::System, Self::Dark, Self::Light][theme as usize]
    }
}

impl FromStr for Theme {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.to_lowercase() {
            "system" => Ok(Self::System),
            "dark" => Ok(Self::Dark),
            "light" => Ok(Self::Light),
            _ => Err("use dark, light or system"),
        }
    }
}
