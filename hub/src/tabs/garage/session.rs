//! One round in the arena: the physics, and the picture and the sound that follow from it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use eframe::egui::{Key, Ui};
use glam::Vec2;
use pitcrew_arena::design::Mount;
use pitcrew_arena::{ArenaError, Controls, Driver, Recording, STEP, Sparring};
use pitcrew_capture::Size;
use pitcrew_capture::sound::{Bank, Cues, Mixer, RATE};
use pitcrew_capture::stage::figure::Figure;
use pitcrew_capture::stage::follow::View;
use pitcrew_capture::stage::model::Files;
use pitcrew_capture::stage::props::{self, Props, Wants};
use pitcrew_capture::stage::replay::{Replay, Take};
use pitcrew_kit::Feel;
use pitcrew_project::{BotEntry, File, Project};
use pitcrew_render::{Frame, Lens, Look};

use crate::view::{Picture, Same};
use crate::work::{Failure, Watch, Workspace};

/// How long the physics goes on after a verdict, and after a robot that is alone has stopped, in seconds.
const AFTERMATH: f64 = 5.0;
const LULL: f64 = 1.5;
/// How much of a drive with no opponent is kept, in seconds.
const MEMORY: f64 = 10.0;

/// What every round needs.
pub struct Venue {
    props: Props,
    sounds: Bank,
}

pub struct Contender {
    entry: BotEntry,
    pub figure: Arc<Figure>,
    whirs: Files,
}

pub struct Session {
    /// The player's robot, and any opponent.
    pub cast: Vec<Same<Contender>>,
    pub sparring: Sparring,
    pub controls: Controls,
    is_ai_driving: bool,
    venue: Same<Venue>,
    /// Pictures are made from it on another thread.
    replay: Same<Mutex<Replay>>,
    mixer: Mixer,
    round: u32,
    /// Seconds that have passed, and have not been simulated yet.
    owed: f64,
    last_stirred: f64,
}

/// The keys that are down, and whether Space has just gone down.
#[derive(Clone, Copy, Default)]
pub struct Keys {
    throttle: f64,
    steer: f64,
    holds_weapon: bool,
    taps_weapon: bool,
}

#[derive(Clone, PartialEq)]
pub struct Moment {
    replay: Same<Mutex<Replay>>,
    venue: Same<Venue>,
    time: f64,
    view: View,
    zoom: f32,
}

impl Venue {
    pub fn load(workspace: &Workspace, Watch { progress, warnings, .. }: &Watch) -> Result<Self, Failure> {
        let (project, library) = (&workspace.project, workspace.library());
        let recipes = [project.recipes("sounds")?, Project::built_in_recipes("sounds")?].concat();
        let props = Props::gather(
            project,
            &Wants { damage: true, ..Wants::default() },
            &library,
            progress,
            warnings,
        )?;
        // A sound that cannot be baked is no reason not to drive, and the home tab tells of it.
        let sounds = Bank::gather(recipes.iter().map(File::stem).collect(), project, &library, progress)
            .unwrap_or_default();
        progress.check()?;
        Ok(Self { props, sounds })
    }
}

impl Contender {
    pub fn load(entry: BotEntry, workspace: &Workspace, watch: &Watch) -> Result<Self, Failure> {
        watch.progress.begin(format!("baking {}", entry.name), 0);
        let (figure, whirs) =
            props::figure(&entry, true, &workspace.project, &workspace.library(), &watch.warnings)?;
        Ok(Self { entry, figure, whirs })
    }
}

impl Keys {
    pub fn read(ui: &Ui) -> Self {
        ui.input(|input| {
            // A tap may come and go between two frames.
            let is_down = |key| !input.modifiers.command && (input.key_down(key) || input.key_pressed(key));
            let axis = |more: [Key; 2], less: [Key; 2]| {
                f64::from(more.into_iter().any(is_down)) - f64::from(less.into_iter().any(is_down))
            };
            let is_tap = |event: &_| {
                matches!(
                    event,
                    eframe::egui::Event::Key { key: Key::Space, pressed: true, repeat: false, .. }
                )
            };
            Self {
                throttle: axis([Key::W, Key::ArrowUp], [Key::S, Key::ArrowDown]),
                steer: axis([Key::D, Key::ArrowRight], [Key::A, Key::ArrowLeft]),
                holds_weapon: is_down(Key::Space),
                taps_weapon: input.events.iter().any(is_tap),
            }
        })
    }

    pub fn drives(self) -> bool {
        self.throttle != 0.0 || self.steer != 0.0
    }
}

impl Session {
    /// Everyone is whole. The player's robot stays where it was in the round `before`.
    pub fn new(
        venue: Same<Venue>,
        cast: Vec<Same<Contender>>,
        before: Option<&Self>,
        feel: Feel,
    ) -> Result<Self, ArenaError> {
        let (design, round) = (
            |contender: &Same<Contender>| contender.figure.design().clone(),
            before.map_or(0, |it| it.round + 1),
        );
        let (sparring, track) = Sparring::new(
            design(&cast[0]),
            before.map(|it| &it.sparring),
            cast.get(1).map(design),
            feel,
            round,
        )?;
        let replay = Same::new(Mutex::new(Replay::new(
            track,
            cast.iter().map(|it| it.figure.clone()).collect(),
            true,
        )));
        let mixer = Mixer::new(
            cast.iter().fold(venue.sounds.clone(), |bank, contender| bank.with_whirs(&contender.whirs)),
        );
        let controls = Controls::default();
        Ok(Self {
            cast,
            sparring,
            controls,
            is_ai_driving: false,
            venue,
            replay,
            mixer,
            round,
            owed: 0.0,
            last_stirred: 0.0,
        })
    }

    pub fn has_rival(&self) -> bool {
        self.cast.len() > 1
    }

    pub fn is_fighting(&self) -> bool {
        self.has_rival() && self.sparring.verdict().is_none()
    }

    /// Whether anything would change if time went on.
    pub fn is_lively(&self) -> bool {
        let end =
            self.sparring.verdict().map_or(self.last_stirred + LULL, |verdict| verdict.seconds + AFTERMATH);
        self.is_fighting() || self.sparring.time() < end
    }

    /// Space starts and stops the spinners, fires the arms, and rights a robot that is stranded.
    pub fn obey(&mut self, keys: Keys, is_ai_driving: bool) {
        let robot = &self.sparring.robots()[0];
        let has_spinner = robot.design().links.iter().any(|link| matches!(link.mount, Mount::Spinner(_)));
        let toggles = keys.taps_weapon && has_spinner && !robot.can_self_right();
        let spin = if toggles { 1.0 - self.controls.spin } else { self.controls.spin };
        self.controls = Controls {
            throttle: keys.throttle,
            steer: keys.steer,
            spin,
            fire: keys.holds_weapon,
            self_right: keys.holds_weapon,
        };
        self.is_ai_driving = is_ai_driving;
        let is_turning = (0..robot.design().links.len()).any(|link| robot.speed_of(link).abs() > 0.5);
        if self.controls != Controls::default()
            || is_turning
            || robot.velocity().length() + robot.spin().length() > 0.05
        {
            self.last_stirred = self.sparring.time();
        }
    }

    /// Returns what is heard meanwhile. While a picture is being made the time is owed, and the window does not wait.
    pub fn advance(&mut self, seconds: f64, view: View) -> Result<Vec<Vec2>, ArenaError> {
        self.owed = (self.owed + seconds).min(0.5);
        let Some(mut replay) = self.replay.try_lock().ok().filter(|_| self.owed >= STEP) else {
            return Ok(Vec::new());
        };
        let (from, steps) = (self.sparring.time(), (self.owed / STEP).floor());
        let driver = if self.is_ai_driving { Driver::Ai } else { Driver::Player(self.controls) };
        self.owed -= steps * STEP;
        (0..steps as u32).try_for_each(|_| self.sparring.step(driver, &mut replay.track))?;
        replay.catch_up();
        if !self.has_rival() {
            replay.forget_before(from - MEMORY);
        }
        let camera = replay.camera(from, view, 0, Size::default().aspect(), 0.0);
        let cues = Cues::of_replay(&replay, [from, self.sparring.time()], &camera, 1.0);
        Ok(self.mixer.mix(cues, (steps * STEP * f64::from(RATE)).round() as usize, [1.0; 2]))
    }

    pub fn moment(&self, view: View, zoom: f32) -> Moment {
        Moment {
            replay: self.replay.clone(),
            venue: self.venue.clone(),
            time: self.sparring.time(),
            view,
            zoom,
        }
    }

    /// The fight so far, and who is in it.
    pub fn recording(&self) -> Option<([&BotEntry; 2], Recording)> {
        Some((
            [&self.cast[0].entry, &self.cast.get(1)?.entry],
            self.sparring.recording(&lock(&self.replay).track)?,
        ))
    }
}

fn lock(replay: &Mutex<Replay>) -> MutexGuard<'_, Replay> {
    replay.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Picture for Moment {
    fn frame(&self, size: Size, look: Look) -> Frame {
        let mut replay = lock(&self.replay);
        let mut camera = replay.camera(self.time, self.view, 0, size.aspect(), 1.0);
        // The lens zooms, since a camera that moved back would leave the arena.
        if let Lens::Perspective(field) = &mut camera.lens {
            *field = 2.0 * ((*field / 2.0).tan() / self.zoom).atan();
        }
        replay.frame(
            self.time,
            camera,
            Take { size, look, shutter: 1.0 / 60.0, clock: self.time as f32 },
            &self.venue.props,
        )
    }
}
