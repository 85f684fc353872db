//! Racing numbers, as strokes with cut corners.

use glam::DVec2;

/// For each digit, its strokes: pairs of x and y, on a grid 4 wide and 8 high.
const STROKES: [&str; 10] = [
    "103041473818070110",
    "172820 1030",
    "071838474535150400 0040",
    "07183847453424 344341301001",
    "28030242 3530",
    "480805354441301001",
    "4738180701103041433404",
    "08484610",
    "14050718384745341403011030414334",
    "0110304147381807051444",
];

/// The strokes of some digits, centred on the origin and one unit high.
pub fn digit_strokes(digits: &str) -> Vec<Vec<DVec2>> {
    const ADVANCE: f64 = 6.6;
    let middle = DVec2::new(2.0 + ADVANCE * (digits.len() - 1) as f64 / 2.0, 4.0);
    let of_digit = |(place, digit): (usize, u8)| {
        let point = move |&[x, y]: &[u8; 2]| {
            (DVec2::new(f64::from(x - b'0') + ADVANCE * place as f64, f64::from(y - b'0')) - middle) / 8.0
        };
        STROKES[usize::from(digit - b'0')]
            .split(' ')
            .map(move |stroke| stroke.as_bytes().as_chunks().0.iter().map(point).collect())
    };
    digits.bytes().enumerate().flat_map(of_digit).collect()
}
