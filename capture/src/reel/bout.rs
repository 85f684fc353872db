//! A fight or a launch, cut into clips.

use pitcrew_arena::design::FRAME;
use pitcrew_arena::{AFTERMATH, Contest, Recording, Side, Snapshot, Track, cautions, charge, fight};
use pitcrew_bakers::AssetLoader;
use pitcrew_base::Progress;
use pitcrew_kit::set::Site;
use pitcrew_project::Project;

use super::cast::Cast;
use super::clip::Clip;
use super::director;
use super::moment::{Mark, Moment};
use super::script::{Cut, Notice, Scene, Show, Style, Vantage};
use super::words::{Values, clock};
use crate::CaptureError;
use crate::overlay::{HealthBar, Overlay};
use crate::stage::figure::squads_of;
use crate::stage::props::Props;
use crate::stage::ramp;
use crate::stage::replay::Replay;

/// How long a launch lasts, and how long a cut with no end goes on after the verdict.
const LAUNCH: f64 = 3.0;
const LINGER: f64 = 3.0;
/// The next hit is at least this far off, so that it is not part of the clash that the last cut ended on.
const CLASH: f64 = 0.2;
/// A chase is of whoever is busiest up to this long after its cut, so that it stays on them for a slow motion.
const FORESIGHT: f64 = 0.5;
/// How long an overlay takes to come in.
const ENTRANCE: f64 = 0.35;
/// How many charges a launch is picked from.
const TAKES: u64 = 8;
/// How long a directed fight lasts, if it does not say.
const DIRECTED: f64 = 15.0;
/// A lightweight's hit looks its best this long after it lands.
const PEAK: f64 = 0.11;

pub struct StagedBout {
    pub replay: Replay,
    /// At the size that it was fought at.
    pub site: Site,
    /// When it is over, in seconds.
    end: f64,
}

impl StagedBout {
    pub fn run(
        scene: &Scene,
        cast: &Cast,
        props: &Props,
        has_dents: bool,
        AssetLoader { project: &Project { feel, .. }, progress, warnings, .. }: AssetLoader,
    ) -> Result<Self, CaptureError> {
        let figures = Vec::from_iter(cast.bots.iter().map(|&bot| props.figures[bot].clone()));
        let (squads, figures) = squads_of(figures, cast.recipe.as_ref());
        let (set, feel) =
            (cast.set.unwrap_or(0), cast.recipe.as_ref().map_or(feel, |recipe| recipe.feel(feel)));
        let site = &props.venue.sets[set].site;
        let contest = Contest { squads: &squads, site, feel };
        warnings.extend(cautions(&squads));
        let track = match &cast.recording {
            Some(recording) => recording.play(contest, progress, warnings)?,
            None if scene.show == Show::Launch => best_charge(contest, scene.seed(), progress)?,
            None => fight(contest, scene.seed(), AFTERMATH, progress)?.track,
        };
        let recorded = cast.recording.as_ref().map(Recording::seconds);
        let end = track.verdict.map(|verdict| verdict.seconds).or(recorded).unwrap_or(LAUNCH);
        let site = site.at(track.ring);
        let mut replay = Replay::new(track, figures, has_dents);
        replay.set = set;
        Ok(Self { replay, site, end })
    }

    /// An event that never comes is taken to be the end.
    fn time_of(&self, Moment(mark, offset): Moment, after: f64) -> f64 {
        let hits = self.replay.track.hits().filter(|(event, _)| event.time <= self.end);
        let (mut times, mut outs) =
            (hits.clone().map(|(event, _)| event.time), self.replay.outs().iter().map(|it| it.1));
        let is_next = |time: &f64| time + offset.min(0.0) > after;
        let time = match mark {
            Mark::Start => Some(0.0),
            Mark::FirstHit => times.next(),
            Mark::NextHit => times.find(is_next),
            Mark::HardestHit => {
                hits.max_by(|a, b| a.1.damage.total_cmp(&b.1.damage)).map(|(event, _)| event.time)
            }
            Mark::FirstOut => outs.next(),
            Mark::NextOut => outs.find(is_next),
            Mark::KnockOut => None,
        };
        (time.unwrap_or(self.end) + offset).max(0.0)
    }

    /// The robot to chase between two times. In a team match it is the one that stands and does the most harm, and
    /// putting a robot out counts for more than any other.
    fn star(&self, from: f64, to: f64) -> usize {
        let (replay, track) = (&self.replay, &self.replay.track);
        let harm = |robot: usize| {
            let landed =
                track.hits().filter(|(event, hit)| hit.attacker == robot && (from..to).contains(&event.time));
            let worth = landed.map(|(event, hit)| {
                let is_last = replay.outs().contains(&(event.robot, event.time));
                hit.damage / track.designs[event.robot].hit_points + f64::from(is_last)
            });
            if replay.is_standing(robot, from) { worth.sum() } else { -1.0 }
        };
        let robots = (0..track.designs.len()).rev().filter(|_| track.is_team_match());
        robots.max_by(|&a, &b| harm(a).total_cmp(&harm(b))).unwrap_or(0)
    }

    /// The time of each, and the share of its victim's hit points that it took.
    pub fn hits(&self) -> Vec<(f64, f64)> {
        let track = &self.replay.track;
        let landed = track.hits().filter(|(event, _)| event.time <= self.end);
        landed.map(|(event, hit)| (event.time, hit.damage / track.designs[event.robot].hit_points)).collect()
    }

    /// The robot that comes off worst between two times, or last did.
    fn victim(&self, from: f64, to: f64) -> usize {
        let (track, out) = (
            &self.replay.track,
            self.replay.outs().iter().rfind(|(_, time)| (from - LINGER..to + FORESIGHT).contains(time)),
        );
        let within = track.hits().filter(|(event, _)| (from..to).contains(&event.time));
        let hardest = within.max_by(|a, b| a.1.damage.total_cmp(&b.1.damage)).map(|(event, _)| event.robot);
        out.map(|&(robot, _)| robot).or(hardest).unwrap_or_else(|| self.star(from, to))
    }

    /// A frame from just after each of its hardest hits that are not of one clash, while the sparks are in the air.
    pub fn highlights(&self, count: usize) -> Vec<Clip> {
        let (mut blows, mut clips) =
            (Vec::from_iter(self.replay.track.hits().map(|(event, _)| event)), Vec::<Clip>::new());
        blows.sort_by(|a, b| self.replay.debris(b).total_cmp(&self.replay.debris(a)));
        for event in blows.into_iter().filter(|event| event.time <= self.end) {
            let from = event.time + PEAK * f64::from(self.replay.scale(event.robot).sqrt());
            if clips.len() < count && clips.iter().all(|clip| (clip.from - from).abs() > 1.0) {
                let camera =
                    [Vantage::Close, Vantage::Ringside, Vantage::Mid, Vantage::Wide][clips.len() % 4];
                clips.push(Clip { from, camera, subject: event.robot, ..Clip::default() });
            }
        }
        clips
    }

    /// A cut whose end has already passed is left out.
    pub fn clips(&self, scene: &Scene, fps: f64) -> Vec<Clip> {
        if scene.director {
            let mut clips = director::clips(&self.hits(), self.end, scene.seconds.unwrap_or(DIRECTED), fps);
            for clip in &mut clips {
                clip.subject = self.victim(clip.from, clip.from + clip.frames as f64 / fps * clip.speed);
            }
            return clips;
        }
        let whole = [Cut { seconds: scene.seconds, ..Cut::default() }];
        let clip = |now: &mut f64, (index, cut): (usize, &Cut)| {
            // A cut ends on a whole frame, which may be a little short of its event.
            let clear = CLASH.max(cut.speed / fps);
            let from = cut.from.map_or(*now, |from| self.time_of(from, *now + clear));
            let until = cut.until.or(cut.seconds.is_none().then_some(Moment(Mark::KnockOut, LINGER)));
            let to_event =
                until.map_or(f64::INFINITY, |until| (self.time_of(until, from + clear) - from) / cut.speed);
            let frames = (to_event.min(cut.seconds.unwrap_or(f64::INFINITY)) * fps).round() as u64;
            *now = from + frames as f64 / fps * cut.speed;
            let subject =
                cut.follow.map_or_else(|| self.star(from, *now + FORESIGHT), |it| it.0 as usize - 1);
            Some(Clip {
                frames,
                cut: (index < scene.cuts.len()).then_some(index),
                from,
                speed: cut.speed,
                camera: cut.camera,
                keys: cut.place.iter().chain(&cut.keys).copied().collect(),
                transition: cut.transition,
                path: None,
                subject,
                caption: cut.caption.clone(),
            })
        };
        let cuts = if scene.cuts.is_empty() { &whole } else { scene.cuts.as_slice() };
        cuts.iter().enumerate().scan(0.0, clip).filter(|clip| clip.frames > 0).collect()
    }

    /// The scene's overlays; and the bars, the clock and in the end the result.
    pub fn score(&self, scene: &Scene, values: &Values, time: f64, overlay: &mut Overlay) {
        let has_bars = scene.show == Show::Fight && scene.health_bars != Some(false);
        if has_bars {
            let bars = Vec::from_iter(self.replay.track.sides.iter().map(|side| self.bar(side, time)));
            overlay.health_bars(&bars, &clock(time.min(self.end)));
        }
        let has_banner = scene.notices.iter().any(|notice| notice.style == Style::Banner);
        let result = (has_bars && !has_banner).then(|| Notice {
            style: Style::Banner,
            text: "{ending}".to_owned(),
            below: Some("{result}".to_owned()),
            when: Some("result".to_owned()),
            delay: 0.9,
        });
        for notice in scene.notices.iter().chain(&result) {
            let (text, below) = (values.fill(&notice.text), notice.below.as_ref().map(|it| values.fill(it)));
            match (notice.style, self.presence(notice, values, time)) {
                (_, 0.0) => {}
                (Style::Caption, presence) => overlay.caption(&text, presence),
                (Style::Banner, presence) => overlay.banner(&text, below.as_deref(), presence),
            }
        }
    }

    /// From 0 to 1. It comes in gently, and goes as soon as its value does.
    fn presence(&self, notice: &Notice, now: &Values, time: f64) -> f32 {
        const MOMENTS: u32 = 24;
        let holds = |values: &Values| notice.when.as_ref().is_none_or(|name| values.is_set(name));
        let moments =
            (0..MOMENTS).map(|it| time - notice.delay - ENTRANCE * f64::from(it) / f64::from(MOMENTS));
        let held =
            moments.take_while(|&then| holds(now) && then >= 0.0 && holds(&Values::of(&self.replay, then)));
        ramp(held.count() as f32, 0.0, MOMENTS as f32)
    }

    /// In a team, one that has been counted out shows no health.
    fn bar(&self, side: &Side, time: f64) -> HealthBar {
        let is_team = self.replay.track.is_team_match();
        let health = |robot: usize, time: f64| match is_team && !self.replay.is_standing(robot, time) {
            true => 0.0,
            false => self.replay.snapshot(time.min(self.end)).robots[robot].health,
        };
        let lately = |robot| {
            (0..12).map(|step| health(robot, time - 0.3 - 0.03 * f64::from(step))).sum::<f32>() / 12.0
        };
        let robots = side.robots.clone().map(|robot| [health(robot, time), lately(robot)]).collect();
        HealthBar { name: side.name.clone(), colour: side.colour, robots }
    }
}

/// The take that throws the foe highest. It stands at another angle in each.
fn best_charge(contest: Contest, seed: u64, progress: &Progress) -> Result<Track, CaptureError> {
    let take = |take: u64, seconds| charge(contest, TAKES * seed + take, seconds, progress);
    let centre = contest.squads[1].members[0].design.links[FRAME].mass.centre;
    let height = |snapshot: &Snapshot| snapshot.robots[1].links[FRAME].pose().transform_point3(centre).y;
    let mut best = (0, f64::MIN);
    for number in 0..TAKES {
        let highest = take(number, LAUNCH)?.snapshots.iter().map(height).fold(0.0, f64::max);
        best = if highest > best.1 { (number, highest) } else { best };
    }
    Ok(take(best.0, LAUNCH + AFTERMATH)?)
}
