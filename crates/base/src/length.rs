use std::fmt;
use std::str::FromStr;

/// What one unit of a file's coordinates means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    Metre,
    Centimetre,
    Millimetre,
    Micrometre,
    Inch,
    Foot,
}

impl Unit {
    /// The unit that is this many metres long.
    #[doc(hidden)]
    pub fn of_length(metres: f64) -> Option<Self> {
        Self::ALL.into_iter().find(|unit| (unit.metres() / metres - 1.0).abs() < 1e-3)
    }

    const ALL: [Self; 6] =
        [Self::Metre, Self::Centimetre, Self::Millimetre, Self::Micrometre, Self::Inch, Self::Foot];

    /// The unit's length in metres.
    pub fn metres(self) -> f64 {
        self.symbol_and_metres().1
    }

    fn symbol_and_metres(self) -> (&'static str, f64) {
        match self {
            Self::Metre => ("m", 1.0),
            Self::Centimetre => ("cm", 0.01),
            Self::Millimetre => ("mm", 0.001),
            Self::Micrometre => ("um", 1e-6),
            Self::Inch => ("in", 0.0254),
            Self::Foot => ("ft", 0.3048),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol_and_metres().0)
    }
}

impl FromStr for Unit {
    type Err = LengthError;

    fn from_str(text: &str) -> Result<Self, LengthError> {
        let found =
            Self::ALL.into_iter().find(|unit| unit.symbol_and_metres().0.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| LengthError::UnknownUnit(text.to_owned()))
    }
}

/// A length as people give it: `0.5mm`, `0.02in`, or `1.5%` of the model's box diagonal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Length {
    Metres(f64),
    PercentOfDiagonal(f64),
}

impl Length {
    /// The length in metres, for a model whose box diagonal is `diagonal` metres.
    pub fn resolve(self, diagonal: f64) -> f64 {
        match self {
            Self::Metres(metres) => metres,
            Self::PercentOfDiagonal(percent) => percent / 100.0 * diagonal,
        }
    }
}

/// As it would be typed.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Metres(metres) => write!(f, "{}mm", (metres * 1e12).round() / 1e9),
            Self::PercentOfDiagonal(percent) => write!(f, "{percent}%"),
        }
    }
}

impl FromStr for Length {
    type Err = LengthError;

    fn from_str(text: &str) -> Result<Self, LengthError> {
        let text = text.trim();
        let digits = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '%');
        let (number, unit) = (digits.trim(), &text[digits.len()..]);
        if let Some((whole, fraction)) = number.split_once(',')
            && fraction.len() == 3
            && !whole.trim_start_matches('0').is_empty()
        {
            return Err(LengthError::AmbiguousComma(number.to_owned()));
        }
        let value: f64 = (number.replace(',', ".").parse().ok())
            .filter(|value: &f64| value.is_finite() && *value > 0.0)
            .ok_or_else(|| LengthError::NotALength(text.to_owned()))?;
        match unit {
            "" => Err(LengthError::NoUnit(number.to_owned())),
            "%" => Ok(Self::PercentOfDiagonal(value)),
            unit => Ok(Self::Metres(value * unit.parse::<Unit>()?.metres())),
        }
    }
}

/// Why some text is not a [`Length`] or a [`Unit`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LengthError {
    #[error("`{0}` is not a length above zero; write one like 0.5mm, 0.02in or 1.5%")]
    NotALength(String),
    #[error("`{0}` needs a unit, as in {0}mm, {0}in or {0}%")]
    NoUnit(String),
    #[error("`{0}` is not a unit; use m, cm, mm, um, in or ft")]
    UnknownUnit(String),
    #[error("the comma in `{0}` could mark decimals or thousands; use a point, or no mark")]
    AmbiguousComma(String),
}

/// Shows a length in metres as a number of millimetres, to three significant digits or a tenth.
pub fn millimetres(metres: f64) -> String {
    let value = metres * 1000.0;
    if value.abs() < 1e-9 {
        return "0".to_owned();
    }
    let decimals = (2.0 - libm::log10(value.abs()).floor()).clamp(1.0, 9.0) as usize;
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_read_as_people_type_them() {
        for (text, metres) in [
            ("0.5mm", 5e-4),
            ("1 MM", 1e-3),
            ("0,5mm", 5e-4),
            ("0,125in", 3.175e-3),
            ("1e-3m", 1e-3),
            ("1.5%", 0.03),
        ] {
            let found = text.parse::<Length>().unwrap().resolve(2.0);
            assert!((found - metres).abs() < 1e-12, "{text} gave {found}");
        }
    }

    #[test]
    fn what_is_not_a_length_says_why() {
        let error = |text: &str| text.parse::<Length>().unwrap_err();
        assert_eq!(error("1"), LengthError::NoUnit("1".into()));
        assert_eq!(error("1yd"), LengthError::UnknownUnit("yd".into()));
        assert_eq!(error("1,000mm"), LengthError::AmbiguousComma("1,000".into()));
        for text in ["", "mm", "0mm", "-1mm", "NaN%", "1e999m"] {
            assert_eq!(error(text), LengthError::NotALength(text.into()));
        }
    }

    #[test]
    fn millimetres_keep_three_digits() {
        assert_eq!([0.0, 1.234e-5, 0.002746, 0.1724].map(millimetres), ["0", "0.0123", "2.75", "172.4"]);
    }
}
