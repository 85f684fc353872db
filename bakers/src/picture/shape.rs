//! Shapes, and how far a point is outside them.

use glam::DVec2;
use pitcrew_base::checked::{self, Pair, Whole};
use pitcrew_base::{Invalid, Random, invalid};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// Straight pieces for each span of a smooth curve.
const SMOOTHNESS: usize = 8;

/// It has exactly one of `circle`, `box`, `polygon`, `path`, `star` and `digits`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(example = json!({"circle": 0.3}))]
pub(super) struct Shape2d {
    /// A radius.
    #[serde(deserialize_with = "checked::positive")]
    circle: Option<f64>,
    /// A width and a height.
    #[serde(rename = "box")]
    rectangle: Option<Pair>,
    /// Its corners.
    polygon: Vec<Pair>,
    /// Points to draw a line through.
    path: Vec<Pair>,
    /// How many points, of radius 1.
    star: Option<Whole<3, 64>>,
    /// One unit high.
    digits: Option<String>,
    /// How far it is grown all round, which rounds its corners and gives a path its half width.
    grow: f64,
    /// A path thins to nothing at both ends.
    taper: bool,
    /// A curve is drawn through the points. Repeat a point to make it a corner.
    smooth: bool,
    /// Only a line of this half width round its edge is kept.
    #[serde(deserialize_with = "checked::positive")]
    ring: Option<f64>,
    #[serde(deserialize_with = "checked::positive")]
    scale: Option<f64>,
    /// In degrees, anticlockwise.
    turn: f64,
    at: Pair,
    /// A copy is reflected from left to right.
    mirror: bool,
    /// How many there are: each a `step` further on, or with no step and no scatter, round the middle.
    copies: Whole<1, 512>,
    step: Option<Pair>,
    scatter: Option<Scatter>,
    /// What it does to the shapes before it.
    pub op: Operation,
    /// How far the join with them is smoothed.
    #[serde(deserialize_with = "checked::not_negative")]
    pub blend: f64,
}

/// How far each copy may differ, at random, in each variant.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Scatter {
    at: Pair,
    /// In degrees.
    turn: f64,
    /// The share of its size that it may lose.
    #[serde(deserialize_with = "checked::share")]
    shrink: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Operation {
    #[default]
    Add,
    Cut,
    /// Only what is inside both is left.
    Keep,
}

/// One copy of a shape, in place: a chain of points, each with a radius.
pub(super) struct Figure {
    points: Vec<(DVec2, f64)>,
    is_filled: bool,
    ring: Option<f64>,
    low: DVec2,
    high: DVec2,
}

fn direction(degrees: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    DVec2::new(cos, sin)
}

impl Shape2d {
    /// Its chains of points, before they are placed, and whether they are filled.
    pub fn outlines(&self) -> Result<(Vec<Vec<DVec2>>, bool), Invalid> {
        let points = |pairs: &[Pair]| pairs.iter().map(|pair| pair.0).collect::<Vec<_>>();
        let curved = |points: Vec<DVec2>| if self.smooth { spline(&points) } else { points };
        let closed = |points: Vec<DVec2>| [&points[..], &points[..1]].concat();
        let Self { circle, rectangle, polygon, path, star, digits, .. } = self;
        Ok(match (*circle, *rectangle, polygon.len(), path.len(), *star, digits) {
            (Some(_), None, 0, 0, None, None) => (vec![vec![DVec2::ZERO; 2]], false),
            (None, Some(Pair(size)), 0, 0, None, None) => {
                let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                (vec![closed(corners.map(|corner| DVec2::from(corner) * size).to_vec())], true)
            }
            (None, None, 3.., 0, None, None) => (vec![curved(closed(points(&self.polygon)))], true),
            (None, None, 0, 2.., None, None) if self.grow <= 0.0 => {
                return Err(invalid!("a `path` needs a `grow` above zero"));
            }
            (None, None, 0, 2, None, None) if self.taper => (vec![spline(&points(&self.path))], false),
            (None, None, 0, 2.., None, None) => (vec![curved(points(&self.path))], false),
            (None, None, 0, 0, Some(Whole(count)), None) => {
                let corner = |step: u32| {
                    direction(90.0 + 180.0 * f64::from(step) / f64::from(count))
                        * [1.0, 0.42][step as usize % 2]
                };
                (vec![closed((0..2 * count).map(corner).collect())], true)
            }
            (None, None, 0, 0, None, Some(text))
                if (1..=8).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                (pitcrew_export::digit_strokes(text), false)
            }
            (.., Some(_)) => return Err(invalid!("`digits` takes up to eight digits, and no other shape")),
            _ => {
                return Err(invalid!(
                    "a shape is one of `circle`, `box`, `polygon` (3 or more corners), `path` (2 or more points), `star` and `digits`"
                ));
            }
        })
    }

    pub fn figures(&self, random: &mut Random) -> Vec<Figure> {
        let (outlines, is_filled) = self.outlines().unwrap_or_default();
        let (mut figures, scatter) = (Vec::new(), self.scatter.unwrap_or_default());
        for copy in (0..self.copies.0).map(f64::from) {
            let is_round = self.step.is_none() && scatter.at.0 == DVec2::ZERO;
            let orbit = direction(if is_round { 360.0 * copy / f64::from(self.copies.0) } else { 0.0 });
            let at = self.at.0
                + self.step.unwrap_or_default().0 * copy
                + scatter.at.0 * DVec2::new(random.signed(), random.signed());
            let (turn, shrunk) =
                (direction(self.turn + scatter.turn * random.signed()), 1.0 - scatter.shrink * random.unit());
            let scale = self.scale.unwrap_or(1.0) * shrunk;
            for (outline, side) in outlines.iter().flat_map(|outline| {
                [1.0, -1.0][..=usize::from(self.mirror)].iter().map(move |side| (outline, side))
            }) {
                let place = |(index, &point): (usize, &DVec2)| {
                    let along = index as f64 / (outline.len() - 1) as f64;
                    let grow =
                        self.grow * shrunk * if self.taper { 4.0 * along * (1.0 - along) } else { 1.0 };
                    (
                        orbit.rotate(at + turn.rotate(point * scale)) * DVec2::new(*side, 1.0),
                        grow + self.circle.unwrap_or(0.0) * scale,
                    )
                };
                let points = outline.iter().enumerate().map(place).collect();
                figures.push(Figure::new(points, is_filled, self.ring));
            }
        }
        figures
    }
}

/// Catmull and Rom's curve through the points.
fn spline(points: &[DVec2]) -> Vec<DVec2> {
    let last = points.len() - 1;
    let is_closed = points[0] == points[last];
    let point = |span: usize, step: usize| {
        let (from, to) = (points[span], points[span + 1]);
        let before = if span == 0 && is_closed { points[last - 1] } else { points[span.saturating_sub(1)] };
        let after = if span + 1 == last && is_closed { points[1] } else { points[(span + 2).min(last)] };
        let t = step as f64 / SMOOTHNESS as f64;
        let bow = ((to - before) / 2.0 - (to - from)) * (1.0 - t) - ((after - from) / 2.0 - (to - from)) * t;
        from.lerp(to, t) + bow * t * (1.0 - t)
    };
    let spans = (0..last).filter(|&span| points[span] != points[span + 1]);
    spans.flat_map(|span| (0..SMOOTHNESS).map(move |step| point(span, step))).chain([points[last]]).collect()
}

impl Figure {
    fn new(points: Vec<(DVec2, f64)>, is_filled: bool, ring: Option<f64>) -> Self {
        let reach = |radius: f64| radius.max(0.0) + ring.unwrap_or(0.0);
        let low = points.iter().map(|&(point, radius)| point - reach(radius)).fold(DVec2::MAX, DVec2::min);
        let high = points.iter().map(|&(point, radius)| point + reach(radius)).fold(DVec2::MIN, DVec2::max);
        Self { points, is_filled, ring, low, high }
    }

    pub fn pieces(&self) -> usize {
        self.points.len()
    }

    /// It and its copies in the neighbouring tiles, of those that come within `margin` of this tile.
    pub fn tiled(self, margin: f64) -> impl Iterator<Item = Self> {
        let shifts = (0..9).map(|tile| DVec2::new(f64::from(tile % 3 - 1), f64::from(tile / 3 - 1)) * 2.0);
        let (low, high) = (self.low - margin, self.high + margin);
        shifts
            .filter(move |shift| (low + shift).max_element() < 1.0 && (high + shift).min_element() > -1.0)
            .map(move |shift| {
                Self::new(
                    self.points.iter().map(|&(point, radius)| (point + shift, radius)).collect(),
                    self.is_filled,
                    self.ring,
                )
            })
    }

    /// Whether it may come within `reach` of a level line.
    pub fn is_near_level(&self, y: f64, reach: f64) -> bool {
        (self.low.y - y).max(y - self.high.y) <= reach
    }

    /// Negative inside. Beyond `reach`, it may be too small, but is still beyond it.
    pub fn distance(&self, point: DVec2, reach: f64) -> f64 {
        let to_box = (self.low - point).max(point - self.high).max_element();
        if to_box > reach {
            return to_box;
        }
        let (mut nearest, mut is_inside) = (f64::MAX, false);
        for pair in self.points.windows(2) {
            let [(a, from), (b, to)] = [pair[0], pair[1]];
            let along =
                ((point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let radius = if self.is_filled { 0.0 } else { from + (to - from) * along };
            nearest = nearest.min(point.distance(a.lerp(b, along)) - radius);
            is_inside ^= self.is_filled
                && (a.y > point.y) != (b.y > point.y)
                && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y);
        }
        let distance =
            if is_inside { -nearest } else { nearest } - if self.is_filled { self.points[0].1 } else { 0.0 };
        self.ring.map_or(distance, |ring| distance.abs() - ring)
    }
}
