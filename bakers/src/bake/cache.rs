//! A folder of finished jobs, each in one file named by its key. It holds no paths of its own, so it can be
//! moved, and several can be copied together.

use std::path::Path;

use pitcrew_base::WriteError;
use pitcrew_base::output::{replace_file, stays_inside};

use super::job::Baked;

const MAGIC: &[u8] = b"pitcrew cache 2\n";

/// The warnings as JSON, each path and each file's contents follow their lengths, and a hash of it all comes last.
pub(super) fn store(folder: &Path, key: &str, baked: &Baked) -> Result<(), WriteError> {
    let mut packed = MAGIC.to_vec();
    let warnings = serde_json::json!(baked.warnings).to_string();
    let files = baked.outputs.iter().flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
    for field in [warnings.as_bytes()].into_iter().chain(files) {
        packed.extend((field.len() as u64).to_le_bytes());
        packed.extend(field);
    }
    packed.extend(*blake3::hash(&packed).as_bytes());
    replace_file(&folder.join(key), &packed)
}

/// An entry that is damaged is only a miss.
pub(super) fn fetch(folder: &Path, key: &str) -> Option<Baked> {
    let bytes = std::fs::read(folder.join(key)).ok()?;
    let (packed, _) = bytes.split_last_chunk().filter(|(packed, hash)| blake3::hash(packed) == **hash)?;
    let (mut rest, mut outputs) = (packed.strip_prefix(MAGIC)?, Vec::new());
    let warnings = serde_json::from_slice(field(&mut rest)?).ok()?;
    while !rest.is_empty() {
        let path = str::from_utf8(field(&mut rest)?).ok().filter(|path| stays_inside(path))?;
        outputs.push((path.to_owned(), field(&mut rest)?.to_vec()));
    }
    Some(Baked { outputs, warnings })
}

fn field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u64::from_le_bytes(*rest.split_off(..8)?.first_chunk()?);
    rest.split_off(..usize::try_from(length).ok()?)
}
