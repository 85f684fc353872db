//! Moves a finished reel into the output folder. An earlier one is whole until then.

use std::path::Path;

use pitcrew_base::output::{Ledger, Staging};
use pitcrew_base::{Warnings, WriteError};

use super::Film;
use super::encode::frame_name;
use super::ffmpeg::{Container, SOUNDTRACK};

/// The name of each video, or of the folder of frames and the soundtrack.
pub fn results(film: &Film, containers: &[Container]) -> Vec<String> {
    let endings = |container: &Container| match container {
        Container::Png => vec!["frames".to_owned(), "wav".to_owned()],
        video => vec![video.to_string()],
    };
    containers.iter().flat_map(endings).map(|ending| format!("{}.{ending}", film.name)).collect()
}

/// Returns the name and the hash of each file.
pub fn publish(
    film: &Film,
    containers: &[Container],
    staging: &Staging,
    output: &Path,
    warnings: &Warnings,
) -> Result<Vec<(String, String)>, WriteError> {
    let (mut ledger, mut moves) = (Ledger::open(output)?, Vec::new());
    for container in containers {
        let (made, ending) = match container {
            Container::Png => {
                let folder = format!("{}.frames", film.name);
                let frames = (1..=film.frames).map(frame_name);
                moves.extend(frames.map(|frame| (format!("{folder}/{frame}"), frame)));
                ledger.discard_below(&folder);
                // A longer take that is not on record would play on after this one.
                let spares = (film.frames + 1..).map(|number| format!("{folder}/{}", frame_name(number)));
                for spare in spares.take_while(|spare| output.join(spare).is_file()) {
                    ledger.folder.claim(&spare, None);
                    ledger.folder.discard(&spare);
                }
                (SOUNDTRACK.to_owned(), "wav".to_owned())
            }
            video => (format!("reel.{video}"), video.to_string()),
        };
        moves.push((format!("{}.{ending}", film.name), made));
    }
    for (name, made) in moves {
        // A file of the reel's name is most likely an earlier take, so it is backed up and not refused.
        ledger.folder.claim(&name, None);
        ledger.folder.stage_file(&name, staging.path().join(made))?;
    }
    let files = ledger.folder.staged().map(|(name, hash)| (name.to_owned(), hash.to_owned())).collect();
    ledger.commit(warnings).map(|_| files)
}
