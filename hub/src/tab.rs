use std::str::FromStr;

use pitcrew_base::suggestion;
use serde::{Deserialize, Serialize};

use crate::look::Icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    Home,
    Hitboxes,
    Library,
    Workshop,
    Sets,
    Garage,
    Capture,
    Jobs,
    Docs,
}

impl Tab {
    pub const ALL: [Self; 9] = [
        Self::Home,
        Self::Hitboxes,
        Self::Library,
        Self::Workshop,
        Self::Sets,
        Self::Garage,
        Self::Capture,
        Self::Jobs,
        Self::Docs,
    ];

    pub fn title(self) -> &'static str {
        ["Home", "Hitboxes", "Library", "Workshop", "Sets", "Garage", "Capture", "Jobs", "Docs"]
            [self as usize]
    }

    pub(crate) fn icon(self) -> Icon {
        use Icon::{
            BookOpen, Boxes, BrickWall, Clapperboard, Gamepad2, House, LayoutGrid, ListChecks, Wrench,
        };
        [House, Boxes, LayoutGrid, Wrench, BrickWall, Gamepad2, Clapperboard, ListChecks, BookOpen]
            [self as usize]
    }
}

impl FromStr for Tab {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names = Self::ALL.map(|tab| tab.title().to_lowercase());
        let found = Self::ALL.into_iter().find(|tab| tab.title().eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            format!("there is no such tab; {}", suggestion(text, names.iter().map(String::as_str)))
        })
    }
}
