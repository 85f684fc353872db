//! Plans a clip's camera. The whole fight is known, so it can step clear of what is about to be in the way.

mod lens;
mod route;
mod sight;

use glam::{FloatExt, Vec3};
use pitcrew_kit::set::Site;
use pitcrew_render::Camera;

use super::clip::Clip;
use super::script::{Key, Vantage};
use crate::stage::replay::Replay;
use sight::{Obstacles, Tableau};

/// Keys in a second on the screen.
const RATE: f64 = 15.0;
/// There are so many more before a clip and after it, for smoothing and for a dissolve.
const SPARE: usize = 8;

#[derive(Clone)]
pub struct CameraPath {
    /// Of the picture that it is for.
    pub aspect: f32,
    /// The first key's time, and the time between keys, in the fight's seconds.
    from: f64,
    step: f64,
    eyes: Vec<Vec3>,
    foci: Vec<Vec3>,
    /// The tangent of half the vertical field of view.
    slopes: Vec<f32>,
}

impl CameraPath {
    /// The site is at the size of the replay's ring.
    pub fn plan(replay: &Replay, site: &Site, clip: &Clip, fps: f64, aspect: f32) -> Self {
        let (step, seconds) = (clip.speed / RATE, clip.frames as f64 / fps);
        let (from, count) = (clip.from - SPARE as f64 * step, (seconds * RATE) as usize + 2 * SPARE + 2);
        let tableaux =
            Vec::from_iter((0..count).map(|key| Tableau::of(replay, clip, from + key as f64 * step)));
        let along = |key: usize| ((key as f64 - SPARE as f64) / RATE / seconds).clamp(0.0, 1.0) as f32;
        let eyes = match clip.camera {
            Vantage::Placed | Vantage::Keyed => {
                Vec::from_iter((0..count).map(|key| keyed(&clip.keys, along(key), |it| it.at.0.as_vec3())))
            }
            vantage => route::eyes(&tableaux, vantage, &Obstacles::of(site), replay.track.ring, aspect),
        };
        // What the script states wins over what would hold the robots.
        let stated = |key: usize, usual: Vec3, of: &dyn Fn(&Key) -> Option<Vec3>| {
            keyed_or(&clip.keys, along(key), usual, of)
        };
        let foci =
            smoothed(&Vec::from_iter(tableaux.iter().zip(&eyes).map(|(it, &eye)| lens::focus(it, eye))), 5);
        let foci = Vec::from_iter(
            foci.into_iter()
                .enumerate()
                .map(|(key, usual)| stated(key, usual, &|it| Some(it.look_at?.0.as_vec3()))),
        );
        let needs = Vec::from_iter(
            (0..count).map(|key| lens::slope(&tableaux[key], [eyes[key], foci[key]], clip.camera, aspect)),
        );
        // It is widest ahead of need, so that smoothing crops no one.
        let widest = |key: usize| Vec3::splat(window(&needs, key, 6).map(|(_, it)| it).fold(0.0, f32::max));
        let slopes = smoothed(&Vec::from_iter((0..count).map(widest)), 7).into_iter().enumerate();
        let slope_of = |key: &Key| Some(Vec3::splat(libm::tan(key.field_of_view?.to_radians() / 2.0) as f32));
        let slopes = slopes.map(|(key, usual)| stated(key, usual, &slope_of).x).collect();
        Self { aspect, from, step, eyes, foci, slopes }
    }

    pub fn at(&self, time: f64) -> Camera {
        let place = ((time - self.from) / self.step).clamp(0.0, (self.eyes.len() - 1) as f64);
        let (key, next, share) = (place as usize, place.ceil() as usize, place.fract() as f32);
        let [eye, focus] = [&self.eyes, &self.foci].map(|it| it[key].lerp(it[next], share));
        Camera::level(
            eye,
            focus,
            2.0 * libm::atanf(self.slopes[key].lerp(self.slopes[next], share).max(1e-3)),
        )
    }
}

/// Catmull and Rom's curve through one or more keys, a share of the way along.
fn keyed(keys: &[Key], along: f32, value: impl Fn(&Key) -> Vec3) -> Vec3 {
    let place = along * (keys.len() - 1) as f32;
    let [a, b, c, d] = [0, 1, 2, 3].map(|it| value(&keys[(place as usize + it).clamp(1, keys.len()) - 1]));
    let t = place.fract();
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

fn keyed_or(keys: &[Key], along: f32, usual: Vec3, value: &dyn Fn(&Key) -> Option<Vec3>) -> Vec3 {
    if keys.is_empty() { usual } else { keyed(keys, along, |key| value(key).unwrap_or(usual)) }
}

/// The values within some places of one, each with how far off it is.
fn window<T: Copy>(values: &[T], middle: usize, radius: usize) -> impl Iterator<Item = (usize, T)> {
    (middle.saturating_sub(radius)..values.len().min(middle + radius + 1))
        .map(move |it| (it.abs_diff(middle), values[it]))
}

fn smoothed(points: &[Vec3], radius: usize) -> Vec<Vec3> {
    let mean = |middle: usize| {
        let sum: glam::Vec4 =
            window(points, middle, radius).map(|(off, it)| it.extend(1.0) * (radius + 1 - off) as f32).sum();
        sum.truncate() / sum.w
    };
    (0..points.len()).map(mean).collect()
}
