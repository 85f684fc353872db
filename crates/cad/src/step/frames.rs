//! Units and placements. Every length that leaves here is in metres.

use glam::{DAffine3, DMat3, DVec3};
use pitcrew_base::Unit;

use super::exchange::{Exchange, Id, Value};

/// The length of a representation's unit. With none stated it is a millimetre.
pub(super) fn metres_per_unit(exchange: &Exchange, representation: Id) -> f64 {
    let units = exchange.references(representation).pop().map(|context| exchange.references(context));
    let length = units.into_iter().flatten().find(|&unit| exchange.is(unit, &["LENGTH_UNIT"]));
    length.and_then(|unit| metres(exchange, unit)).unwrap_or(Unit::Millimetre.metres())
}

/// An inch is so many of another unit, which may be a converted one too.
fn metres(exchange: &Exchange, mut unit: Id) -> Option<f64> {
    const PREFIXES: [(&str, f64); 6] =
        [("KILO", 1e3), ("DECI", 0.1), ("CENTI", 0.01), ("MILLI", 1e-3), ("MICRO", 1e-6), ("NANO", 1e-9)];
    let mut factor = 1.0;
    for _ in 0..4 {
        if !exchange.is(unit, &["CONVERSION_BASED_UNIT"]) {
            let source = exchange.source(unit)?;
            let prefix = PREFIXES.into_iter().find(|(name, _)| source.contains(&format!(".{name}.")));
            return Some(factor * prefix.map_or(1.0, |(_, scale)| scale));
        }
        let is_measure = |&id: &Id| exchange.kinds(id).iter().any(|kind| kind.ends_with("MEASURE_WITH_UNIT"));
        let measure = exchange.references(unit).into_iter().find(is_measure)?;
        let number = |value: &Value| value.items().first().unwrap_or(value).number();
        factor *= exchange.get(measure).attributes.iter().find_map(number)?;
        unit = exchange.target(measure)?;
    }
    None
}

/// The unit of most of its parts. The text is normalised.
pub(super) fn stated_unit(text: &str) -> Unit {
    let plain = text.to_ascii_uppercase();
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

/// The numbers of a list of three.
pub(super) fn vector(value: &Value) -> Option<DVec3> {
    let [x, y, z] = value.items() else { return None };
    Some(DVec3::new(x.number()?, y.number()?, z.number()?))
}

/// An `AXIS2_PLACEMENT_3D` or a `CARTESIAN_TRANSFORMATION_OPERATOR_3D`, whose lengths are `scale` metres.
pub(super) fn placement(exchange: &Exchange, id: Id, scale: f64) -> Option<DAffine3> {
    let entity = exchange.get(id);
    let at = |place| entity.last(place).reference().and_then(|id| vector(exchange.get(id).last(1)));
    let axes = |z: Option<DVec3>, x: Option<DVec3>| {
        let z = z.unwrap_or(DVec3::Z).normalize_or(DVec3::Z);
        let across = |hint: DVec3| {
            Some(hint.reject_from_normalized(z)).filter(|it| it.length() > 1e-9 * hint.length())
        };
        let x = x.and_then(across).or(across(DVec3::X)).unwrap_or(DVec3::Z * z.x).normalize();
        DMat3::from_cols(x, z.cross(x), z)
    };
    let (linear, origin) = if entity.kinds.contains(&"AXIS2_PLACEMENT_3D") {
        (axes(at(2), at(1)), at(3)?)
    } else if entity.kinds.contains(&"CARTESIAN_TRANSFORMATION_OPERATOR_3D") {
        let mut linear = axes(at(1), at(5));
        // Its second axis may make it a reflection.
        linear.y_axis *= at(4).map_or(1.0, |y| y.dot(linear.y_axis).signum());
        (linear * entity.last(2).number().unwrap_or(1.0), at(3)?)
    } else {
        return None;
    };
    Some(DAffine3::from_mat3_translation(linear, origin * scale))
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
