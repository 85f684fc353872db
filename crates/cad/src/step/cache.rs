//! The converter's results, by the hash of what it was given. It only saves time, so no fault here is an error.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use etcetera::BaseStrategy;

const FOLDER: &str = "PITCREW_CACHE_DIR";
/// The number is the version of the entries' format: the BLAKE3 hash of a GLB, and then the GLB.
const SUBFOLDER: &str = "step-1";
/// Past this, the oldest entries are removed.
const MOST_BYTES: u64 = 1 << 30;

fn folder() -> Option<PathBuf> {
    let usual = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("pitcrew"));
    Some(
        std::env::var_os(FOLDER)
            .filter(|it| !it.is_empty())
            .map(PathBuf::from)
            .or_else(usual)?
            .join(SUBFOLDER),
    )
}

pub(super) fn get(key: blake3::Hash) -> Option<Vec<u8>> {
    let entry = fs::read(folder()?.join(key.to_string())).ok()?;
    let (hash, glb) = entry.split_first_chunk::<{ blake3::OUT_LEN }>()?;
    (blake3::hash(glb) == *hash).then(|| glb.to_vec())
}

/// As any temporary file is, an entry is readable by its owner alone.
pub(super) fn put(key: blake3::Hash, glb: &[u8]) -> Option<()> {
    let folder = folder()?;
    fs::create_dir_all(&folder).ok()?;
    let mut file = tempfile::NamedTempFile::new_in(&folder).ok()?;
    file.write_all(&[blake3::hash(glb).as_bytes(), glb].concat()).ok()?;
    file.persist(folder.join(key.to_string())).ok()?;

    let ours = fs::read_dir(&folder).ok()?.flatten().filter_map(|entry| {
        blake3::Hash::from_hex(entry.file_name().as_encoded_bytes()).ok()?;
        let metadata = entry.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    });
    let (mut entries, mut total) = (Vec::from_iter(ours), 0);
    entries.sort();
    for (_, bytes, path) in entries.into_iter().rev() {
        total += bytes;
        if total > MOST_BYTES {
            fs::remove_file(path).ok()?;
        }
    }
    Some(())
}
