//! A fight or a launch, cut into clips.

use std::sync::Arc;

use pitcrew_arena::design::FRAME;
use pitcrew_arena::{Design, Recording, Snapshot, Track, Verdict, charge, fight, outmatched, replay};
use pitcrew_base::{Progress, Warnings};
use pitcrew_kit::Feel;

use super::script::{Cut, Mark, Moment, Scene, Show};
use crate::CaptureError;
use crate::overlay::{HealthBar, Overlay};
use crate::stage::figure::Figure;
use crate::stage::follow::View;
use crate::stage::ramp;
use crate::stage::replay::Replay;

/// How long the physics goes on after a verdict, in seconds. After that the robots lie still.
const AFTERMATH: f64 = 8.0;
/// How long a launch lasts, and how long a cut with no end goes on after the verdict.
const LAUNCH: f64 = 3.0;
const LINGER: f64 = 3.0;
/// The next hit is at least this far off, so that it is not part of the clash that the last cut ended on.
const CLASH: f64 = 0.2;
/// How many charges a launch is picked from.
const TAKES: u64 = 8;

pub struct Bout {
    pub replay: Replay,
    /// A launch has none, nor has a recording that stops short.
    verdict: Option<Verdict>,
    /// When it is over, in seconds.
    end: f64,
    has_bars: bool,
}

/// A stretch of a scene, in whole frames.
#[derive(Clone)]
pub struct Clip {
    pub frames: u64,
    /// In the scene's own seconds.
    pub from: f64,
    pub speed: f64,
    pub view: View,
    pub subject: usize,
    pub caption: Option<String>,
}

impl Clip {
    pub fn lasting(seconds: f64, fps: f64) -> Self {
        let frames = (seconds * fps).round().max(1.0) as u64;
        Self { frames, from: 0.0, speed: 1.0, view: View::Wide, subject: 0, caption: None }
    }
}

impl Bout {
    pub fn run(
        scene: &Scene,
        figures: Vec<Arc<Figure>>,
        recording: Option<Recording>,
        (feel, has_dents): (Feel, bool),
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Self, CaptureError> {
        let designs = [0, 1].map(|side| figures[side].design().clone());
        if let Some(warning) = outmatched(&designs) {
            warnings.push(warning);
        }
        let (track, verdict) = match &recording {
            Some(recording) => replay(designs, feel, recording, AFTERMATH, progress, warnings)?,
            None if scene.show == Show::Launch => (best_charge(designs, feel, scene.seed(), progress)?, None),
            None => fight(designs, feel, scene.seed(), AFTERMATH, progress)
                .map(|bout| (bout.track, Some(bout.verdict)))?,
        };
        let end =
            verdict.map(|verdict| verdict.seconds).or(recording.map(|it| it.seconds())).unwrap_or(LAUNCH);
        let has_bars = scene.show == Show::Fight && scene.health_bars != Some(false);
        Ok(Self { replay: Replay::new(track, figures, has_dents), verdict, end, has_bars })
    }

    /// A hit that never comes is taken to be the end.
    fn time_of(&self, Moment(mark, offset): Moment, after: f64) -> f64 {
        let end = self.end;
        let mut hits = self.replay.track.hits().filter(|(event, _)| event.time <= end);
        let hit = match mark {
            Mark::Start => return offset.max(0.0),
            Mark::FirstHit => hits.next(),
            Mark::NextHit => hits.find(|(event, _)| event.time + offset.min(0.0) > after),
            Mark::HardestHit => hits.max_by(|a, b| a.1.damage.total_cmp(&b.1.damage)),
            Mark::KnockOut => None,
        };
        (hit.map_or(end, |(event, _)| event.time) + offset).max(0.0)
    }

    /// A cut whose end has already passed is left out.
    pub fn clips(&self, scene: &Scene, fps: f64) -> Vec<Clip> {
        let whole = [Cut { seconds: scene.seconds, ..Cut::default() }];
        let clip = |now: &mut f64, cut: &Cut| {
            // A cut ends on a whole frame, which may be a little short of its event.
            let clear = CLASH.max(cut.speed / fps);
            let from = cut.from.map_or(*now, |from| self.time_of(from, *now + clear));
            let until = cut.until.or(cut.seconds.is_none().then_some(Moment(Mark::KnockOut, LINGER)));
            let to_event =
                until.map_or(f64::INFINITY, |until| (self.time_of(until, from + clear) - from) / cut.speed);
            let frames = (to_event.min(cut.seconds.unwrap_or(f64::INFINITY)) * fps).round() as u64;
            *now = from + frames as f64 / fps * cut.speed;
            let subject = cut.follow.0 as usize - 1;
            Some(Clip {
                frames,
                from,
                speed: cut.speed,
                view: cut.camera,
                subject,
                caption: cut.caption.clone(),
            })
        };
        let cuts = if scene.cuts.is_empty() { &whole } else { scene.cuts.as_slice() };
        cuts.iter().scan(0.0, clip).filter(|clip| clip.frames > 0).collect()
    }

    /// The bars, the clock and in the end the result.
    pub fn score(&self, overlay: &mut Overlay, time: f64) {
        if !self.has_bars {
            return;
        }
        let name = |side: usize| self.replay.figures[side].entrant.title();
        let health = |side: usize, time: f64| self.replay.snapshot(time.min(self.end)).robots[side].health;
        let bar = |side| {
            let lately =
                (0..12).map(|step| health(side, time - 0.3 - 0.03 * f64::from(step))).sum::<f32>() / 12.0;
            HealthBar { name: name(side), health: health(side, time), lately }
        };
        overlay.health_bars([0, 1].map(bar), time.min(self.end));

        let presence = ramp((time - self.end) as f32, 0.9, 1.25);
        if let Some(verdict) = self.verdict.filter(|_| presence > 0.0) {
            let result =
                verdict.winner.map_or("A draw".to_owned(), |winner| format!("{} wins", name(winner)));
            overlay.banner(verdict.ending.title(), Some(&result), 0.8, presence);
        }
    }
}

/// The take that throws the foe highest. It stands at another angle in each.
fn best_charge(
    designs: [Arc<Design>; 2],
    feel: Feel,
    seed: u64,
    progress: &Progress,
) -> Result<Track, CaptureError> {
    let take = |take: u64, seconds| charge(designs.clone(), feel, TAKES * seed + take, seconds, progress);
    let centre = designs[1].links[FRAME].mass.centre;
    let height = |snapshot: &Snapshot| snapshot.robots[1].links[FRAME].pose().transform_point3(centre).y;
    let mut best = (0, f64::MIN);
    for number in 0..TAKES {
        let highest = take(number, LAUNCH)?.snapshots.iter().map(height).fold(0.0, f64::max);
        best = if highest > best.1 { (number, highest) } else { best };
    }
    Ok(take(best.0, LAUNCH + AFTERMATH)?)
}
