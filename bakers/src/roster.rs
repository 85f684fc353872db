//! The robots in a library that any release has baked.

use std::path::Path;

use pitcrew_base::output::stays_inside;
use pitcrew_base::{FileError, decode_text, read_file};
use pitcrew_colliders::Hitboxes;
use pitcrew_export::{BakedRobot, Roster};

use crate::bake::{Manifest, SOURCE};

pub fn roster(library: &Path) -> Result<Roster, FileError> {
    let manifest = Manifest::read(library)?;
    if manifest.jobs.is_empty() {
        return Err(FileError::new(library, "it is no library; name a folder that `pitcrew bake` wrote"));
    }
    let mut roster = Roster::new();
    for (job, entry) in manifest.jobs.iter().filter(|(job, _)| stays_inside(job)) {
        match job.split_once('/') {
            Some(("cad", name)) => {
                let path = library.join(format!("hitboxes/{name}.hitbox.json"));
                let set = Hitboxes::from_json(&decode_text(&read_file(&path)?));
                roster.insert(
                    name.to_owned(),
                    BakedRobot::Cad(set.map_err(|cause| FileError::new(&path, cause))?.into()),
                );
            }
            Some(("bots", name)) => {
                let [recipe, release] = [&format!("{job}.toml"), SOURCE]
                    .map(|input| entry.inputs.get(input).cloned().unwrap_or_default());
                roster.insert(name.to_owned(), BakedRobot::Kit { recipe, release });
            }
            _ => {}
        }
    }
    Ok(roster)
}
