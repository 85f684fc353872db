//! ZIP archives and gzip, in memory.

use std::fmt::Display;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::error::{Fault, Result, bail, fault, quoted};
use crate::limits;
use crate::limits::MAX_FILE_BYTES;

pub(crate) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// `kind` is what it should be, such as "3MF file".
    pub fn open(bytes: &'a [u8], kind: &str) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes))
            .map_err(|error| fault!("it is cut short, or is not a {kind}: {error}"))?;
        let sizes = (0..zip.len()).map(|index| zip.by_index_raw(index).map_or(0, |entry| entry.size()));
        let size = sizes.fold(0, u64::saturating_add);
        if size > MAX_FILE_BYTES {
            bail!("it unpacks to {size} bytes, and the most that can be read is {MAX_FILE_BYTES}");
        }
        Ok(Self(zip))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.file_names()
    }

    /// As the archive spells it. Windows' tools mind neither case nor the kind of slash.
    pub fn find(&self, name: &str) -> Option<&str> {
        let exact = self.0.index_for_name(name).and_then(|index| self.0.name_for_index(index));
        let name = name.replace('\\', "/");
        exact.or_else(|| self.names().find(|own| own.replace('\\', "/").eq_ignore_ascii_case(&name)))
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let own = self.find(name).ok_or_else(|| fault!("the archive has no {}", quoted(name)))?;
        let (mut zip, mut bytes) = (self.0.clone(), Vec::new());
        let entry = zip.by_name(own).map_err(|error| damaged(name, &error))?;
        // One byte more reaches the checksum, and no entry may be longer than it says.
        let size = entry.size();
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(name, &error))?;
        if bytes.len() as u64 > size { Err(damaged(name, &"it is longer than it says")) } else { Ok(bytes) }
    }
}

pub(crate) fn damaged(name: &str, cause: &dyn Display) -> Fault {
    fault!("{} in the archive cannot be read: {cause}", quoted(name))
}

/// `None` if it is not gzipped.
pub(crate) fn gunzipped(bytes: &[u8]) -> Option<Result<Vec<u8>>> {
    let unpack = || {
        let (mut decoder, mut plain) =
            (flate2::read::MultiGzDecoder::new(bytes).take(MAX_FILE_BYTES + 1), Vec::new());
        decoder.read_to_end(&mut plain).map_err(|error| fault!("it is cut short or damaged: {error}"))?;
        limits::check(plain.len(), MAX_FILE_BYTES as usize, "bytes, once unpacked")?;
        Ok(plain)
    };
    bytes.starts_with(b"\x1f\x8b").then(unpack)
}
