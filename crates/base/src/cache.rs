//! Results of slow work, in the user's cache folder. It only saves time, so no fault here is an error.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use etcetera::BaseStrategy;

const FOLDER: &str = "PITCREW_CACHE_DIR";
/// Past this, a cache's oldest entries are removed.
const MOST_BYTES: u64 = 1 << 30;

/// One kind of result, by the name of its subfolder, which ends in the version of the results' format.
///
/// A key is the hash of all that a result depends on. An entry is the BLAKE3 hash of the result, and then the result.
#[derive(Clone, Copy)]
pub struct Cache(pub &'static str);

impl Cache {
    /// An entry that is damaged is only a miss.
    pub fn get(self, key: blake3::Hash) -> Option<Vec<u8>> {
        let entry = fs::read(self.folder()?.join(key.to_string())).ok()?;
        let (hash, result) = entry.split_first_chunk::<{ blake3::OUT_LEN }>()?;
        (blake3::hash(result) == *hash).then(|| result.to_vec())
    }

    /// As any temporary file is, an entry is readable by its owner alone.
    pub fn put(self, key: blake3::Hash, result: &[u8]) -> Option<()> {
        let folder = self.folder()?;
        fs::create_dir_all(&folder).ok()?;
        let mut file = tempfile::NamedTempFile::new_in(&folder).ok()?;
        file.write_all(&[blake3::hash(result).as_bytes(), result].concat()).ok()?;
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

    fn folder(self) -> Option<PathBuf> {
        let usual =
            || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("pitcrew"));
        let named = std::env::var_os(FOLDER).filter(|it| !it.is_empty()).map(PathBuf::from);
        Some(named.or_else(usual)?.join(self.0))
    }
}
