use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::units::RATE;

/// Mono, 16 bits. A loop gets a `smpl` chunk that spans the whole file.
pub(super) fn encode(signal: &[f64], loops: bool) -> Vec<u8> {
    let spec = WavSpec {
        channels: 1,
        sample_rate: RATE as u32,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut bytes = Vec::new();
    let written = WavWriter::new(Cursor::new(&mut bytes), spec).and_then(|mut writer| {
        signal.iter().try_for_each(|value| writer.write_sample((value * 32767.0).round() as i16))?;
        writer.finalize()
    });
    written.expect("a sound can be encoded into memory");
    if loops {
        const MIDDLE_C: u32 = 60;
        let (period, last_frame) = ((1e9 / RATE).round() as u32, signal.len() as u32 - 1);
        // The loop's end is the last frame that is played, and not the one after it.
        let fields = [0, 0, period, MIDDLE_C, 0, 0, 0, 1, 0, 0, 0, 0, last_frame, 0, 0];
        bytes.extend(
            b"smpl"
                .iter()
                .copied()
                .chain([4 * fields.len() as u32].into_iter().chain(fields).flat_map(u32::to_le_bytes)),
        );
        let riff_size = bytes.len() as u32 - 8;
        bytes[4..8].copy_from_slice(&riff_size.to_le_bytes());
    }
    bytes
}
