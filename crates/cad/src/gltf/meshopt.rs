//! `EXT_meshopt_compression` and `KHR_meshopt_compression`.

use serde::Deserialize;

use crate::error::{Result, bail, fault};
use crate::limits::MAX_FILE_BYTES;

pub(super) const NAMES: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// No meshopt stream unpacks to more than this many times its size.
const BEST_RATIO: u64 = 1100;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Packed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Packed {
    pub fn unpack(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        let Self { count, byte_stride: stride, mode, filter, .. } = *self;
        let size = (count as u64).saturating_mul(stride as u64);
        if size > (BEST_RATIO * bytes.len() as u64).min(MAX_FILE_BYTES) {
            bail!("a count of {count} is more than {} compressed bytes can hold", bytes.len());
        }
        // The C++ only asserts these, and not at all in a release build.
        let is_valid = match (mode, filter) {
            (Mode::Attributes, Filter::None | Filter::Exponential) => {
                stride.is_multiple_of(4) && (4..=256).contains(&stride)
            }
            (Mode::Attributes, Filter::Octahedral | Filter::Color) => matches!(stride, 4 | 8),
            (Mode::Attributes, Filter::Quaternion) => stride == 8,
            (Mode::Triangles, Filter::None) => matches!(stride, 2 | 4) && count.is_multiple_of(3),
            (Mode::Indices, Filter::None) => matches!(stride, 2 | 4),
            _ => false,
        };
        if !is_valid {
            bail!(
                "meshopt mode {mode:?} with filter {filter:?} cannot have a stride of {stride} and a count of {count}"
            );
        }
        let words = self.decode(bytes).ok_or_else(|| fault!("its meshopt data is damaged or cut short"))?;
        Ok(words.into_iter().flat_map(u32::to_ne_bytes).take(count * stride).collect())
    }

    /// The crate's safe decoders take the stride from a type, and ours is known only at run time.
    #[expect(unsafe_code)]
    fn decode(&self, bytes: &[u8]) -> Option<Vec<u32>> {
        use meshopt::ffi;

        let decode = match self.mode {
            Mode::Attributes => ffi::meshopt_decodeVertexBuffer,
            Mode::Triangles => ffi::meshopt_decodeIndexBuffer,
            Mode::Indices => ffi::meshopt_decodeIndexSequence,
        };
        let mut words = vec![0_u32; (self.count * self.byte_stride).div_ceil(4)];
        let (output, count, stride) = (words.as_mut_ptr().cast(), self.count, self.byte_stride);
        // SAFETY: `output` is aligned to four bytes and holds `count * stride` of them, and `unpack` has
        // checked the stride and the count. The decoders are written to be safe on any input bytes.
        unsafe {
            if decode(output, count, stride, bytes.as_ptr(), bytes.len()) != 0 {
                return None;
            }
            match self.filter {
                Filter::None => {}
                Filter::Octahedral => ffi::meshopt_decodeFilterOct(output, count, stride),
                Filter::Quaternion => ffi::meshopt_decodeFilterQuat(output, count, stride),
                Filter::Exponential => ffi::meshopt_decodeFilterExp(output, count, stride),
                Filter::Color => ffi::meshopt_decodeFilterColor(output, count, stride),
            }
        }
        Some(words)
    }
}
