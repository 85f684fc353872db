use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::look::Icon;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    VariantArray,
    strum::IntoStaticStr,
)]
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
    pub(crate) fn icon(self) -> Icon {
        match self {
            Self::Home => Icon::House,
            Self::Hitboxes => Icon::Boxes,
            Self::Library => Icon::LayoutGrid,
            Self::Workshop => Icon::Wrench,
            Self::Sets => Icon::BrickWall,
            Self::Garage => Icon::Gamepad2,
            Self::Capture => Icon::Clapperboard,
            Self::Jobs => Icon::ListChecks,
            Self::Docs => Icon::BookOpen,
        }
    }
}
