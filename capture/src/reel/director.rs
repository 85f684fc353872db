//! Cuts a whole fight to a length: an opening, the best of its hits in order, and its end in slow motion.

use std::ops::Range;

use super::clip::Clip;
use super::script::Vantage::{self, Close, Mid, Orbit, Ringside, Wide};

const SLOW: f64 = 0.3;
/// In seconds: the usual cut, the shortest that is worth making, and the longest that the aftermath is.
const USUAL: f64 = 2.2;
const SHORTEST: f64 = 0.9;
const AFTERMATH: f64 = 6.0;
/// A reel that is shorter than this has everything in proportion.
const ROOMY: f64 = 14.0;

struct Stretch {
    /// Of the fight.
    times: Range<f64>,
    speed: f64,
    /// With none, it takes the next in turn.
    camera: Option<Vantage>,
}

impl Stretch {
    fn on_screen(&self) -> f64 {
        (self.times.end - self.times.start) / self.speed
    }
}

#[derive(Default)]
struct Edit(Vec<Stretch>);

impl Edit {
    /// Adds as much of some times round an instant as no other stretch has, if that is at least `least`.
    fn take(
        &mut self,
        instant: f64,
        [before, after]: [f64; 2],
        least: f64,
        (speed, camera): (f64, Option<Vantage>),
    ) {
        let ends = self.0.iter().filter(|it| it.times.start <= instant).map(|it| it.times.end);
        let starts = self.0.iter().map(|it| it.times.start).filter(|&start| start > instant);
        let times = ends.fold((instant - before).max(0.0), f64::max)..starts.fold(instant + after, f64::min);
        if times.start <= instant && times.end - times.start >= least.max(1e-3) {
            self.0.push(Stretch { times, speed, camera });
        }
    }

    fn on_screen(&self) -> f64 {
        self.0.iter().map(Stretch::on_screen).sum()
    }
}

/// `hits` has the time and the harm of each, and `end` is the verdict's time. They last just `seconds`.
pub fn clips(hits: &[(f64, f64)], end: f64, seconds: f64, fps: f64) -> Vec<Clip> {
    let (mut edit, mut ranked, unit) = (Edit::default(), hits.to_vec(), (seconds / ROOMY).min(1.0));
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    // The aftermath is first, so that it can take up what is left over.
    edit.take(end + 0.5 * unit, [0.0, 2.6 * unit], 0.0, (1.0, Some(Orbit)));
    let climaxes =
        [end].into_iter().chain(ranked.iter().map(|hit| hit.0).find(|&time| time < end - 2.0 * unit));
    for (time, camera) in climaxes.zip([Ringside, Close]) {
        edit.take(time, [0.12 * unit, 0.5 * unit], 0.0, (SLOW, Some(camera)));
        edit.take(time - 0.13 * unit, [1.1 * unit, unit], 0.4 * unit, (1.0, Some(Mid)));
    }
    let first = hits.first().map_or(end, |hit| hit.0);
    edit.take((first - 1.2 * unit).max(0.0), [0.0, 1.9 * unit], 0.4 * unit, (1.0, Some(Wide)));
    let lulls = (0..(2.0 * end) as u32).map(|step| f64::from(step) / 2.0);
    for time in ranked.iter().map(|hit| hit.0).chain(lulls) {
        let length = (seconds - edit.on_screen()).min(USUAL);
        edit.take(time, [length / 2.0; 2], SHORTEST, (1.0, None));
    }
    let spare = (seconds - edit.on_screen()).clamp(0.0, AFTERMATH - edit.0[0].on_screen());
    edit.0[0].times.end += spare;
    edit.0.sort_by(|a, b| a.times.start.total_cmp(&b.times.start));

    // A fight that is too short for its reel is slowed all through.
    let (pace, mut turns, mut elapsed) =
        (edit.on_screen() / seconds, [Ringside, Close, Wide, Mid].into_iter().cycle(), 0.0);
    let mut clips: Vec<Clip> = Vec::new();
    for (index, stretch) in edit.0.iter().enumerate() {
        let start = std::mem::replace(
            &mut elapsed,
            edit.0[..=index].iter().map(Stretch::on_screen).sum::<f64>() / pace,
        );
        let frames =
            ((elapsed * fps).round().max(1.0) - (start * fps).round().max(f64::from(index > 0))) as u64;
        let neighbours = [clips.last().map(|it| it.camera), edit.0.get(index + 1).and_then(|it| it.camera)];
        let camera =
            stretch.camera.or_else(|| turns.find(|&it| !neighbours.contains(&Some(it)))).unwrap_or_default();
        clips.extend((frames > 0).then(|| Clip {
            frames,
            from: stretch.times.start,
            speed: stretch.speed * pace,
            camera,
            ..Clip::default()
        }));
    }
    clips
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_fight_fills_any_length_in_order_with_its_hardest_hit_and_its_end_in_slow_motion() {
        for (end, seconds) in
            [3.0, 20.0, 180.0].into_iter().flat_map(|end| [2.0, 6.0, 15.0, 60.0].map(|it| (end, it)))
        {
            let hits =
                Vec::from_iter((1..10).map(|it| {
                    (end * f64::from(it) / 10.0, if it == 3 { 0.5 } else { 0.01 * f64::from(it) })
                }));
            let clips = clips(&hits, end, seconds, 30.0);
            let span = |clip: &Clip| clip.from..clip.from + clip.frames as f64 / 30.0 * clip.speed;
            assert_eq!(clips.iter().map(|it| it.frames).sum::<u64>(), 30 * seconds as u64);
            assert!(
                clips.array_windows().all(|[one, next]| span(one).end < next.from + 0.05),
                "{end} in {seconds}"
            );
            for time in [0.3 * end, end] {
                assert!(
                    clips.iter().any(|it| span(it).contains(&time) && it.speed < 0.5),
                    "{time} of {end} in {seconds}"
                );
            }
        }
    }
}
