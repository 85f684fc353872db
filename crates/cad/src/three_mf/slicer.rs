//! What slicers say of a package's objects, in files of their own.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::xml::{Element, each_element};
use crate::archive::Archive;
use crate::error::Result;
use crate::warning::Omission;

/// PrusaSlicer's and its kin's, and Bambu Studio's and Orca's.
const FILES: [&str; 2] = ["Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config"];
/// Cura's settings of an object which mean that it is not printed as it is.
const CURA_AIDS: [&str; 4] = ["anti_overhang_mesh", "support_mesh", "infill_mesh", "cutting_mesh"];

#[derive(Default)]
pub(super) struct Settings {
    pub name: Option<String>,
    pub volumes: Vec<Volume>,
}

/// One piece of an object.
#[derive(Clone, Default)]
pub(super) struct Volume {
    pub name: Option<String>,
    pub omission: Option<Omission>,
    /// For PrusaSlicer, it is some of the object's own triangles.
    pub triangles: Option<RangeInclusive<usize>>,
    /// For Bambu Studio, it is a component, with this object's id.
    pub component: Option<String>,
}

/// By the id of an object in the root model.
pub(super) fn read(archive: &Archive) -> Result<FxHashMap<String, Settings>> {
    let mut objects: Vec<(String, Settings)> = Vec::new();
    for file in FILES.into_iter().filter(|file| archive.find(file).is_some()) {
        let mut is_in_object = false;
        each_element(archive, file, |element| {
            match (element.name.as_str(), objects.last_mut().filter(|_| is_in_object)) {
                ("object", _) => {
                    objects.push((element.require("id")?.to_owned(), Settings::default()));
                    is_in_object = true;
                }
                ("plate" | "assemble", _) => is_in_object = false,
                ("volume" | "part", Some((_, settings))) => settings.volumes.push(Volume {
                    name: None,
                    omission: element.get("subtype").and_then(omission),
                    triangles: element
                        .index("firstid")
                        .zip(element.index("lastid"))
                        .map(|(first, last)| first..=last),
                    component: element.get("id").map(str::to_owned),
                }),
                ("metadata", Some((_, settings))) => settings.set(element),
                _ => {}
            }
            Ok(())
        })?;
    }
    Ok(objects.into_iter().collect())
}

impl Settings {
    fn set(&mut self, metadata: &Element) {
        let Some(value) = metadata.get("value").filter(|value| !value.trim().is_empty()) else { return };
        let volume = self.volumes.last_mut().filter(|_| metadata.get("type") != Some("object"));
        match (metadata.get("key"), volume) {
            (Some("name"), None) => self.name = Some(value.to_owned()),
            (Some("name"), Some(volume)) => volume.name = Some(value.to_owned()),
            (Some("volume_type" | "part_type"), Some(volume)) => volume.omission = omission(value),
            (Some("modifier"), Some(volume)) if value == "1" => {
                _ = volume.omission.get_or_insert(Omission::PrintAid)
            }
            _ => {}
        }
    }
}

fn omission(kind: &str) -> Option<Omission> {
    match kind {
        "NegativeVolume" | "negative_part" => Some(Omission::Negative),
        "ParameterModifier" | "SupportBlocker" | "SupportEnforcer" => Some(Omission::PrintAid),
        "modifier_part" | "support_blocker" | "support_enforcer" => Some(Omission::PrintAid),
        _ => None,
    }
}

/// Cura keeps its settings in the model itself.
pub(super) fn marks_a_cura_aid(metadata: &Element) -> bool {
    let setting = metadata.get("name").and_then(|name| name.rsplit(':').next());
    setting.is_some_and(|name| CURA_AIDS.contains(&name)) && metadata.text.eq_ignore_ascii_case("true")
}
