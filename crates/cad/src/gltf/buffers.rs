//! Loads buffers when they are first needed, so that a missing fallback does no harm.

use std::borrow::Cow;
use std::cell::OnceCell;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::document::{Document, extension};
use super::meshopt;
use crate::error::{Result, Within, bail, fault};
use crate::neighbours::Neighbours;

pub(super) struct Buffers<'a> {
    pub document: &'a Document,
    binary_chunk: Option<Cow<'a, [u8]>>,
    pub neighbours: &'a Neighbours<'a>,
    loaded: Vec<OnceCell<Result<Vec<u8>>>>,
    /// For each compressed view.
    unpacked: Vec<OnceCell<Result<Vec<u8>>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(
        document: &'a Document,
        binary_chunk: Option<Cow<'a, [u8]>>,
        neighbours: &'a Neighbours<'a>,
    ) -> Self {
        let cells = |count| vec![OnceCell::new(); count];
        let (loaded, unpacked) = (cells(document.buffers.items.len()), cells(document.views.items.len()));
        Self { document, binary_chunk, neighbours, loaded, unpacked }
    }

    /// A buffer view's bytes, decompressed.
    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = self.document.views.get(index)?;
        let read = || {
            let extensions = view.extensions.as_ref().map(|extensions| &extensions.others);
            let Some(packed) = extension::<meshopt::Packed>(extensions, &meshopt::NAMES)? else {
                let offset = view.byte_offset.map_or(0, |offset| offset.0);
                return self.range(view.buffer.value(), offset, view.byte_length.0);
            };
            let unpack =
                || packed.unpack(self.range(packed.buffer, packed.byte_offset, packed.byte_length)?);
            self.unpacked[index].get_or_init(unpack).as_deref().map_err(Clone::clone)
        };
        read().within(|| format!("buffer view {index}"))
    }

    fn range(&self, buffer: usize, offset: u64, length: u64) -> Result<&[u8]> {
        let bytes = self.buffer(buffer)?;
        let size = bytes.len() as u64;
        match offset.checked_add(length) {
            Some(end) if end <= size => Ok(&bytes[offset as usize..end as usize]),
            _ => bail!("{length} bytes at {offset} are past the end of buffer {buffer}, which has {size}"),
        }
    }

    fn buffer(&self, index: usize) -> Result<&[u8]> {
        let buffer = self.document.buffers.get(index)?;
        let bytes = match (&buffer.uri, &self.binary_chunk) {
            (Some(uri), _) => {
                self.loaded[index].get_or_init(|| load(uri, self.neighbours)).as_deref().map_err(Clone::clone)
            }
            (None, Some(chunk)) if index == 0 => Ok(&**chunk),
            (None, _) => Err(fault!("it is missing: there is no `uri`, and no binary chunk")),
        };
        let bytes = bytes.within(|| format!("buffer {index}"))?;
        let (stated, size) = (buffer.byte_length.0, bytes.len() as u64);
        if size < stated {
            bail!("buffer {index} is cut short: it should have {stated} bytes, but has {size}");
        }
        Ok(bytes)
    }
}

pub(super) fn load(uri: &str, neighbours: &Neighbours) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, encoded) = data.split_once(";base64,").ok_or_else(|| fault!("its data URI is not base64"))?;
        return STANDARD_NO_PAD
            .decode(encoded.trim_end_matches('='))
            .map_err(|error| fault!("its base64 is damaged: {error}"));
    }
    // Not every exporter escapes its file names.
    let unescaped = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    neighbours.read(&unescaped).or_else(|fault| neighbours.read(uri).map_err(|_| fault))
}
