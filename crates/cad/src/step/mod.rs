//! STEP, which OpenCASCADE meshes for us.

mod converter;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use glam::{DAffine3, DVec3};
use pitcrew_base::{Unit, Warnings};

pub use converter::{Converter, stop_conversions};

use crate::SignedAxis;
use crate::error::{Result, bail, fault};
use crate::neighbours::Neighbours;
use crate::raw_model::{RawModel, Up};
use crate::text::UTF_8_BOM;

/// The last file that was converted, and its GLB. An editor reads one model again after each correction.
static LAST: Mutex<(Vec<u8>, Vec<u8>)> = Mutex::new((Vec::new(), Vec::new()));

pub(crate) fn read(bytes: &[u8], warnings: &Warnings) -> Result<RawModel> {
    let bytes = bytes.strip_prefix(UTF_8_BOM).unwrap_or(bytes).trim_ascii_start();
    let plain: Vec<u8> =
        bytes.iter().filter(|byte| !byte.is_ascii_whitespace()).map(u8::to_ascii_uppercase).collect();
    let plain = String::from_utf8_lossy(&plain);
    if !plain.contains("ISO-10303-21;") {
        bail!("it is not a STEP file: those begin with ISO-10303-21");
    }
    // OpenCASCADE would read as much as there is, and say nothing.
    if !plain.contains("END-ISO-10303-21") {
        bail!("it is cut short: it does not end with END-ISO-10303-21");
    }
    let mut scene = crate::gltf::read(&converted(bytes)?, &Neighbours::of(Path::new("")), warnings)?;
    // Corrections give points as the CAD program shows them, so it goes back into the file's own unit.
    let unit = stated_unit(&plain);
    let file_from_glb = DAffine3::from_scale(DVec3::splat(unit.metres().recip()));
    scene.instances.iter_mut().for_each(|it| it.file_from_mesh = file_from_glb * it.file_from_mesh);
    Ok(RawModel { unit: Some(unit), up: Up::Customary(SignedAxis::Z), is_game_art: false, ..scene })
}

fn converted(step: &[u8]) -> Result<Vec<u8>> {
    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let (known, glb) = &*last()
        && known == step
    {
        return Ok(glb.clone());
    }
    let converter = Converter::find().map_err(|advice| fault!("to read STEP, {advice}"))?;
    let glb = converter.convert(step)?;
    *last() = (step.to_vec(), glb.clone());
    Ok(glb)
}

/// The unit of most of its parts. The text is in capitals, with no spaces.
fn stated_unit(plain: &str) -> Unit {
    let count = |mark: &str| plain.matches(mark).count();
    // An inch or a foot is defined by a metric unit, which is among those counted.
    let imperial = [("INCH", Unit::Inch), ("FOOT", Unit::Foot)]
        .into_iter()
        .find(|(name, _)| 2 * count(&format!("CONVERSION_BASED_UNIT('{name}'")) >= count(".METRE.").max(1));
    let metric = [(".MILLI.", Unit::Millimetre), (".CENTI.", Unit::Centimetre), ("$", Unit::Metre)]
        .into_iter()
        .find(|(prefix, _)| count(&format!("{prefix},.METRE.")) > 0);
    imperial.or(metric).map_or(Unit::Millimetre, |(_, unit)| unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_bought_in_part_does_not_set_the_unit() {
        let (metric, inch) =
            ("SI_UNIT(.MILLI.,.METRE.)", "CONVERSION_BASED_UNIT('INCH',#2)SI_UNIT($,.METRE.)");
        assert_eq!(stated_unit(&(metric.repeat(3) + inch)), Unit::Millimetre);
        assert_eq!(stated_unit(&(inch.repeat(3) + metric)), Unit::Inch);
    }
}
