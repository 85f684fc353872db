//! Guesses the unit of a file that states none, by naive Bayes. Every score is a natural logarithm of odds.

use pitcrew_base::{Unit, Warning, Warnings, millimetres};
use pitcrew_geometry::Aabb;

use super::dimensions::Dimensions;
use crate::raw_model::RawModel;
use crate::warning::ReadWarning;

const CANDIDATES: [Unit; 4] = [Unit::Millimetre, Unit::Centimetre, Unit::Inch, Unit::Metre];
/// Diagonals, in metres, from a small bracket to an arena wall.
const PLAUSIBLE_SIZE: std::ops::Range<f64> = 0.01..5.0;
/// Diagonals are taken to be log-normal: a beetleweight's at the median, in metres, and this standard deviation.
const USUAL_SIZE: f64 = 0.25;
const SPREAD: f64 = 0.9;
/// Most files are in millimetres, or in metres if they are fewer units across than this.
const METRES_BELOW: f64 = 3.0;
const AGAINST_UNUSUAL: f64 = 2.5;
const AGAINST_CENTIMETRES: f64 = 5.0;
/// Some exporters write the same header whatever the unit, so enough else can outweigh it.
const FOR_HEADER: f64 = 8.0;
const FOR_STANDARD_BORE: f64 = 1.5;
/// A runner-up this close has one chance in twenty.
const DOUBT: f64 = 3.0;

/// Coordinates are good to this share of the largest.
const ROUNDING: f64 = 1e-5;
/// What people round to: the coarsest few decimal steps that a length can have, or these fractions of an inch.
const DECIMAL_STEPS: usize = 6;
const FRACTIONS: [f64; 6] = [1.0, 0.5, 0.25, 0.125, 0.0625, 0.031_25];
/// A designer's lengths follow from one another, so more than this many count for less and less.
const INDEPENDENT: f64 = 4.0;
/// The shares of lengths that are round in the file's own system, in the other, and in neither.
const SHARES: [f64; 3] = [0.55, 0.1, 0.35];
/// Shafts, bearings, and holes for screws.
const METRIC_BORES: [f64; 20] =
    [2.0, 2.2, 2.5, 2.7, 3.0, 3.2, 3.3, 3.4, 4.0, 4.2, 4.3, 4.5, 5.0, 5.3, 5.5, 6.0, 6.6, 8.0, 10.0, 12.0];
const IMPERIAL_BORES: [f64; 16] = [
    0.089, 0.116, 0.125, 0.136, 0.144, 0.159, 0.1695, 0.1875, 0.196, 0.201, 0.25, 0.3125, 0.375, 0.5, 0.625,
    0.75,
];

pub(super) fn choose(raw: &RawModel, bounds: Aabb, given: Option<Unit>, warnings: &Warnings) -> Unit {
    let unit = given.or(raw.unit).unwrap_or_else(|| guess(raw, bounds, warnings));
    let diagonal = |unit: &Unit| bounds.diagonal() * unit.metres();
    if !PLAUSIBLE_SIZE.contains(&diagonal(&unit)) {
        let likelier = CANDIDATES.iter().filter(|other| PLAUSIBLE_SIZE.contains(&diagonal(other)));
        let advice = likelier
            .map(|other| format!("in {} it would be {} mm", in_words(*other), millimetres(diagonal(other))));
        let advice = advice.reduce(|a, b| format!("{a}, {b}")).unwrap_or("check the export's scale".into());
        warnings.push(Warning::ImplausibleSize { diagonal_mm: millimetres(diagonal(&unit)), advice });
    }
    unit
}

fn guess(raw: &RawModel, bounds: Aabb, warnings: &Warnings) -> Unit {
    let rounding = ROUNDING * bounds.diagonal().max(bounds.min.abs().max(bounds.max.abs()).max_element());
    let (mut dimensions, mut meshes) = (Dimensions::default(), Vec::from_iter(raw.kept().map(|it| it.mesh)));
    meshes.dedup();
    meshes.into_iter().for_each(|mesh| dimensions.add(&raw.meshes[mesh], rounding));
    let (dimensions, named) = (dimensions.distinct(rounding), named_in(&raw.header));

    let score = |unit| {
        prior(unit, bounds.diagonal())
            + evidence(unit, &dimensions, rounding)
            + if named == Some(unit) { FOR_HEADER } else { 0.0 }
    };
    let mut ranked = CANDIDATES.map(|unit| (score(unit), unit));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let [(best, unit), (second, _), ..] = ranked;
    warnings.push(Warning::GuessedUnit { unit: unit.to_string() });
    if best - second < DOUBT {
        let size = |unit: Unit| (bounds.size() * unit.metres()).to_array().map(millimetres).join(" x ");
        let sizes = ranked.map(|(_, unit)| format!("in {} it would be {} mm", in_words(unit), size(unit)));
        warnings.push(ReadWarning::UnsureUnit { sizes: sizes.join(", ") });
    }
    unit
}

fn in_words(unit: Unit) -> String {
    if unit == Unit::Inch { "inches".to_owned() } else { unit.to_string() }
}

/// From how many units across it is.
fn prior(unit: Unit, diagonal: f64) -> f64 {
    let usual = if diagonal < METRES_BELOW { Unit::Metre } else { Unit::Millimetre };
    let against = match unit {
        Unit::Centimetre => AGAINST_CENTIMETRES,
        _ if unit != usual => AGAINST_UNUSUAL,
        _ => 0.0,
    };
    -against - (libm::log(diagonal * unit.metres() / USUAL_SIZE) / SPREAD).powi(2) / 2.0
}

fn evidence(unit: Unit, dimensions: &Dimensions, rounding: f64) -> f64 {
    let [per_millimetre, per_inch] =
        [Unit::Millimetre, Unit::Inch].map(|other| other.metres() / unit.metres());
    let [own, other, neither] = SHARES;
    let (metric, imperial) = if unit == Unit::Inch { (other, own) } else { (own, other) };
    let of_length = |&length: &f64| {
        let decimal = |scale: f64| roundness(length / scale, decimal_steps(length / scale), rounding / scale);
        let in_inches =
            (decimal(per_inch) + roundness(length / per_inch, FRACTIONS, rounding / per_inch)) / 2.0;
        libm::log(neither + metric * decimal(per_millimetre) + imperial * in_inches)
    };
    let is_standard = |&&diameter: &&f64| {
        let is_among = |bores: &[f64], scale: f64| {
            bores.iter().any(|bore| (bore * scale - diameter).abs() <= 2.0 * rounding)
        };
        is_among(&METRIC_BORES, per_millimetre) || is_among(&IMPERIAL_BORES, per_inch)
    };
    let bores = dimensions.diameters.iter().filter(is_standard).count();
    let lengths = dimensions.lengths.iter().chain(&dimensions.diameters);
    let discount = (lengths.clone().count() as f64 / INDEPENDENT).max(1.0).sqrt();
    (lengths.map(of_length).sum::<f64>() + FOR_STANDARD_BORE * bores as f64) / discount
}

/// For 37, they are 10, 5, 1, 0.5 and so on.
fn decimal_steps(length: f64) -> impl Iterator<Item = f64> {
    let coarsest = libm::exp10(libm::log10(length * (1.0 + ROUNDING)).floor());
    (0..DECIMAL_STEPS).map(move |step| coarsest * libm::exp10(-((step / 2) as f64)) / (1 + step % 2) as f64)
}

/// How much likelier a length is if it was rounded to any one of the steps than if it was not rounded.
fn roundness(length: f64, steps: impl IntoIterator<Item = f64>, rounding: f64) -> f64 {
    let odds = |step: f64| {
        let is_on_it = (length - (length / step).round() * step).abs() <= rounding;
        if is_on_it { (step / (2.0 * rounding)).max(1.0) } else { 0.0 }
    };
    let possible = Vec::from_iter(steps.into_iter().filter(|&step| step <= length + rounding).map(odds));
    possible.iter().sum::<f64>() / possible.len().max(1) as f64
}

/// As in `UNITS=mm`, or "This file uses centimeters as units". Two exporters say only who they are.
fn named_in(header: &str) -> Option<Unit> {
    let header = header.to_lowercase();
    let unit = |word: &str| match word.trim_end_matches('s') {
        "mm" | "millimeter" | "millimetre" => Some(Unit::Millimetre),
        "cm" | "centimeter" | "centimetre" => Some(Unit::Centimetre),
        "m" | "meter" | "metre" => Some(Unit::Metre),
        "in" | "inch" | "inche" => Some(Unit::Inch),
        _ => None,
    };
    // The last, since one may be "units in mm".
    let of_line = |line: &str| line.rsplit(|letter: char| !letter.is_alphabetic()).find_map(unit);
    let stated = header.lines().filter(|line| line.contains("unit")).find_map(of_line);
    let exporters =
        [("openscad", Unit::Millimetre), ("obj file (generated by autodesk atf", Unit::Centimetre)];
    stated.or(exporters.into_iter().find(|(name, _)| header.contains(name)).map(|(_, unit)| unit))
}
