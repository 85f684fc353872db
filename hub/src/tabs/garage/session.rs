//! One round in the arena: the physics, and the picture and the sound that follow from it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;
use pitcrew_arena::design::Mount;
use pitcrew_arena::{Archive, ArenaError, Battle, Contest, Controls, Driver, STEP, Sparring, Squad};
use pitcrew_capture::sound::{Cues, Mixer, RATE};
use pitcrew_capture::stage::figure::{Figure, squads_of};
use pitcrew_capture::stage::follow::View;
use pitcrew_capture::stage::replay::{Replay, Take};
use pitcrew_capture::{Fighters, Size};
use pitcrew_kit::{Feel, Match};
use pitcrew_render::{Frame, Lens, Look};

use super::cast::RoundAssets;
use super::keys::Keys;
use crate::view::{Picture, Same};

/// How long the physics goes on after a verdict, and after a robot that is alone has stopped, in seconds.
const AFTERMATH: f64 = 5.0;
const LULL: f64 = 1.5;
/// How much of a drive with no opponent is kept, in seconds.
const MEMORY: f64 = 10.0;

pub struct Session {
    /// The player's robot and any opponent, or one for each entry of the match.
    cast: Vec<Arc<Figure>>,
    recipe: Option<Match>,
    pub squads: Vec<Squad>,
    sparring: Sparring,
    pub controls: Controls,
    is_ai_driving: bool,
    venue: Same<RoundAssets>,
    /// Pictures are made from it on another thread.
    replay: Same<Mutex<Replay>>,
    mixer: Mixer,
    round: u32,
    /// Seconds that have passed, and have not been simulated yet.
    owed: f64,
    last_stirred: f64,
}

#[derive(Clone, PartialEq)]
pub struct ArenaMoment {
    replay: Same<Mutex<Replay>>,
    venue: Same<RoundAssets>,
    time: f64,
    subject: usize,
    view: View,
    zoom: f32,
}

impl Session {
    /// Everyone is whole. Outside a match, the player's robot stays where it was in the round `before`.
    pub fn new(
        venue: Same<RoundAssets>,
        (cast, recipe): (Vec<Arc<Figure>>, Option<Match>),
        before: Option<&Self>,
        feel: Feel,
    ) -> Result<Self, ArenaError> {
        let (squads, figures) = squads_of(cast.clone(), recipe.as_ref());
        let (site, round) = (&venue.props.venue.sets[0].site, before.map_or(0, |it| it.round + 1));
        let (sparring, track) = match &recipe {
            Some(recipe) => {
                Sparring::of_match(Contest { squads: &squads, site, feel: recipe.feel(feel) }, round)?
            }
            None => {
                Sparring::new(Contest { squads: &squads, site, feel }, before.map(|it| &it.sparring), round)?
            }
        };
        let sounds = cast.iter().fold(venue.sounds.clone(), |bank, figure| bank.with_own(&figure.sounds));
        Ok(Self {
            // A squad comes in with its spinners on, and so they stay as the player goes from one to the next.
            controls: Controls { spin: recipe.is_some().into(), ..Controls::default() },
            cast,
            recipe,
            squads,
            sparring,
            is_ai_driving: false,
            venue,
            replay: Same::new(Mutex::new(Replay::new(track, figures, true))),
            mixer: Mixer::new(sounds),
            round,
            owed: 0.0,
            last_stirred: 0.0,
        })
    }

    pub fn battle(&self) -> &Battle {
        self.sparring.battle()
    }

    /// The player's robot.
    pub fn own(&self) -> usize {
        self.sparring.possessed()
    }

    pub fn is_match(&self) -> bool {
        self.recipe.is_some()
    }

    pub fn has_rival(&self) -> bool {
        self.squads.len() > 1
    }

    pub fn is_fighting(&self) -> bool {
        self.has_rival() && self.battle().verdict().is_none()
    }

    /// Whether anything would change if time went on.
    pub fn is_lively(&self) -> bool {
        let end =
            self.battle().verdict().map_or(self.last_stirred + LULL, |verdict| verdict.seconds + AFTERMATH);
        self.is_fighting() || self.battle().time() < end
    }

    /// Space starts and stops the spinners, fires the arms and the turrets, and rights a robot that is stranded.
    pub fn obey(&mut self, keys: Keys, is_ai_driving: bool) {
        (0..keys.switches).for_each(|_| self.sparring.possess_next());
        let robot = &self.sparring.battle().robots()[self.own()];
        let has_spinner = robot.design().links.iter().any(|link| matches!(link.mount, Mount::Spinner(_)));
        let toggles = keys.taps_weapon && has_spinner && !robot.can_self_right();
        let spin = if toggles { 1.0 - self.controls.spin } else { self.controls.spin };
        self.controls = Controls {
            throttle: keys.throttle,
            steer: keys.steer,
            spin,
            fire: keys.holds_weapon,
            shoot: keys.holds_weapon,
            self_right: keys.holds_weapon,
        };
        self.is_ai_driving = is_ai_driving;
        let is_turning = (0..robot.design().links.len()).any(|link| robot.speed_of(link).abs() > 0.5);
        if self.controls != Controls::default()
            || is_turning
            || robot.velocity().length() + robot.spin().length() > 0.05
        {
            self.last_stirred = self.battle().time();
        }
    }

    /// Returns what is heard meanwhile. While a picture is being made the time is owed, and the window does not wait.
    pub fn advance(&mut self, seconds: f64, view: View) -> Result<Vec<Vec2>, ArenaError> {
        self.owed = (self.owed + seconds).min(0.5);
        let Some(mut replay) = self.replay.try_lock().ok().filter(|_| self.owed >= STEP) else {
            return Ok(Vec::new());
        };
        let (from, steps) = (self.battle().time(), (self.owed / STEP).floor());
        let driver = if self.is_ai_driving { Driver::Ai } else { Driver::Player(self.controls) };
        self.owed -= steps * STEP;
        (0..steps as u32).try_for_each(|_| self.sparring.step(driver, &mut replay.track))?;
        replay.catch_up();
        if !self.has_rival() {
            replay.forget_before(from - MEMORY);
        }
        let camera = replay.camera(from, view, self.own(), Size::default().aspect(), 0.0);
        let cues = Cues::of_replay(&replay, [from, self.battle().time()], &camera, 1.0);
        Ok(self.mixer.mix(cues, (steps * STEP * f64::from(RATE)).round() as usize, [1.0; 2]))
    }

    pub fn moment(&self, view: View, zoom: f32) -> ArenaMoment {
        ArenaMoment {
            replay: self.replay.clone(),
            venue: self.venue.clone(),
            time: self.battle().time(),
            subject: self.own(),
            view,
            zoom,
        }
    }

    /// The fight so far, and who is in it.
    pub fn recording(&self) -> Result<(Fighters<'_>, Archive), ArenaError> {
        let (bots, recipe) = (self.cast.iter().map(|it| &it.bot.entry).collect(), self.recipe.as_ref());
        let fighters = Fighters { bots, recipe, set: &self.venue.set, star: self.own() };
        Ok((fighters, self.sparring.archive(&lock(&self.replay).track)?))
    }
}

fn lock(replay: &Mutex<Replay>) -> MutexGuard<'_, Replay> {
    replay.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Picture for ArenaMoment {
    fn frame(&self, size: Size, look: Look) -> Frame {
        let mut replay = lock(&self.replay);
        let mut camera = replay.camera(self.time, self.view, self.subject, size.aspect(), 1.0);
        // The lens zooms, since a camera that moved back would leave the arena.
        if let Lens::Perspective(field) = &mut camera.lens {
            *field = 2.0 * ((*field / 2.0).tan() / self.zoom).atan();
        }
        let take = Take { size, look, shutter: 1.0 / 60.0, clock: self.time as f32 };
        let mut frame = replay.frame(self.time, camera, take, &self.venue.props);
        if replay.track.is_team_match() {
            replay.point_out(self.subject, self.time, &mut frame);
        }
        frame
    }
}
