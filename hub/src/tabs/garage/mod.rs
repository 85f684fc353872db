//! Drives a robot in the arena, alone, against the AI or in a team.

mod cast;
mod dashboard;
mod keys;
mod roster;
mod session;

use std::sync::Arc;

use eframe::egui::{self, Key, Rect, Ui};
use pitcrew_arena::{Trial, cautions};
use pitcrew_base::output::create_files;
use pitcrew_capture::stage::figure::Figure;
use pitcrew_capture::stage::follow::View;
use pitcrew_kit::Match;
use pitcrew_project::{ARENA, BotEntry, BotKind, File};
use strum::VariantArray;

use super::Pane;
use crate::Tab;
use crate::look::{self, Icon, Tone};
use crate::request::Request;
use crate::shared::{Clock, Shared};
use crate::shell::Dialog;
use crate::view::{Same, Viewport};
use crate::work::{Failure, Latest, Workspace};
use cast::{RoundAssets, Teams};
use keys::Keys;
use session::{ArenaMoment, Session};

#[derive(smart_default::SmartDefault)]
pub struct Garage {
    own: Slot,
    rival: Slot,
    /// With one, its teams fight in place of those two.
    fixture: Option<File>,
    teams: Latest<(File, Workspace), Same<Teams>>,
    /// The project as it was when the fight began, so that no change to its files ends one.
    workspace: Option<Workspace>,
    /// With none, the arena is taken.
    set: Option<File>,
    venue: Latest<(File, Workspace), Same<RoundAssets>>,
    session: Option<Session>,
    /// The player's robot's, which is shown while it is alone.
    trial: Latest<(BotEntry, Workspace), Trial>,
    /// A round to begin as soon as its robots are loaded, and whether it has an opponent.
    next_round: Option<bool>,
    /// Why the last one could not begin or go on.
    failure: Option<String>,
    is_ai_driving: bool,
    #[default(View::Mid)]
    view: View,
    #[default(1.0)]
    zoom: f32,
    clock: Clock,
    viewport: Viewport<ArenaMoment>,
}

#[derive(Default)]
struct Slot {
    /// With none, one of the project's is taken.
    picked: Option<BotEntry>,
    loaded: Latest<(BotEntry, Workspace), Arc<Figure>>,
}

impl Slot {
    /// Returns whether a robot has just been loaded.
    fn load(&mut self, workspace: &Workspace, shared: &Shared) -> bool {
        let Some(picked) = self.picked.clone() else { return false };
        self.loaded.compute((picked, workspace.clone()), &shared.workers, |(entry, workspace), status| {
            cast::figure(&entry, &workspace, status)
        })
    }

    /// Returns whether another was picked.
    fn picker_ui(&mut self, ui: &mut Ui, name: &str, shared: &Shared) -> bool {
        let title = |bot: &BotEntry| {
            shared.workspace.title(&bot.name) + if bot.kind == BotKind::Cad { " (CAD)" } else { "" }
        };
        let (bots, shown) = (
            shared.workspace.bots.iter().map(|bot| (bot.clone(), title(bot))),
            self.picked.as_ref().map(title),
        );
        ui.weak(name);
        let picked = ui
            .allocate_ui(egui::vec2(150.0, 24.0), |ui| {
                look::picker(ui, name, &shown.unwrap_or_default(), bots)
            })
            .inner;
        picked.map(|picked| self.picked = Some(picked)).is_some()
    }
}

impl Garage {
    /// It may have edits that are not saved, which last until the project next changes.
    pub fn drive(&mut self, bot: BotEntry, shared: &Shared) {
        (self.next_round, self.is_ai_driving) = (Some(false), false);
        self.catch_up(shared);
        (self.own.picked, self.rival.picked, self.session) = (Some(bot), None, None);
        self.fixture = None;
    }

    /// The AI drives, until a key is pressed.
    pub fn play(&mut self, fixture: File) {
        (self.fixture, self.session, self.failure) = (Some(fixture), None, None);
        (self.teams, self.set, self.next_round, self.is_ai_driving) =
            (Latest::default(), None, Some(true), true);
    }

    /// The AI drives, until a key is pressed.
    pub fn fight_in(&mut self, set: File) {
        self.fixture = None;
        (self.set, self.session, self.next_round, self.is_ai_driving) = (Some(set), None, Some(true), true);
    }

    /// Takes up the project as it is now, unless a fight is on.
    fn catch_up(&mut self, shared: &Shared) {
        let is_in_fight = self.next_round.is_none() && self.session.as_ref().is_some_and(Session::has_rival);
        if let Some(old) = self.workspace.take_if(|old| !is_in_fight && *old != shared.workspace) {
            // The built-in project's robots have files of their own once it has been saved.
            for picked in [&mut self.own.picked, &mut self.rival.picked] {
                let is_listed = |picked: &mut BotEntry| {
                    old.bots.iter().any(|bot| bot == picked || bot.file.is_at(&picked.file.path))
                };
                if let Some(listed) = picked.take_if(is_listed) {
                    *picked = shared.workspace.bots.iter().find(|bot| bot.name == listed.name).cloned();
                }
            }
            let Workspace { sets, matches, .. } = &shared.workspace;
            for (picked, old, new) in
                [(&mut self.set, &old.sets, sets), (&mut self.fixture, &old.matches, matches)]
            {
                if let Some(listed) = picked.take_if(|file| old.contains(file)) {
                    *picked = new.iter().find(|file| file.stem() == listed.stem()).cloned();
                }
            }
        }
    }

    /// Loads what the next round needs, and begins it once all of that is there.
    fn load(&mut self, shared: &Shared) {
        self.catch_up(shared);
        let workspace = self.workspace.get_or_insert_with(|| shared.workspace.clone()).clone();
        let cast = match self.fixture.clone() {
            Some(fixture) => self.load_teams(fixture, &workspace, shared),
            None => self.load_duel(&workspace, shared).map(|cast| (cast, None)),
        };
        let Some(set) = self.set.clone() else { return };
        let is_new =
            self.venue.compute((set, workspace.clone()), &shared.workers, |(set, workspace), status| {
                RoundAssets::load(set, &workspace, status).map(Same::new)
            });
        if is_new {
            self.next_round.get_or_insert(false);
        }
        if let (Some(venue), Some(cast)) = (self.venue.fresh(), cast) {
            let begun = Session::new(venue.clone(), cast, self.session.as_ref(), workspace.project.feel);
            (self.failure, self.next_round) =
                (begun.map(|session| self.session = Some(session)).err().map(|it| it.to_string()), None);
        }
    }

    /// Returns who is in the next round, if one is wanted and they are ready.
    fn load_duel(&mut self, workspace: &Workspace, shared: &Shared) -> Option<Vec<Arc<Figure>>> {
        self.own.picked = self.own.picked.take().or_else(|| workspace.project.star());
        self.set = self.set.take().or_else(|| workspace.project.set(ARENA.as_ref()).ok());
        if self.own.load(workspace, shared) {
            self.next_round.get_or_insert(false);
        }
        let own = self.own.loaded.fresh()?.clone();
        let (key, design) = ((own.bot.entry.clone(), workspace.clone()), own.design().clone());
        self.trial.compute(key, &shared.workers, move |_, _| Ok(Trial::of(&design)));
        self.rival.picked.get_or_insert_with(|| workspace.project.opponent(&own.bot, 0));
        self.rival.load(workspace, shared);
        Some(if self.next_round? { vec![own, self.rival.loaded.fresh()?.clone()] } else { vec![own] })
    }

    /// The same, for a match.
    fn load_teams(
        &mut self,
        fixture: File,
        workspace: &Workspace,
        shared: &Shared,
    ) -> Option<(Vec<Arc<Figure>>, Option<Match>)> {
        let is_new =
            self.teams.compute((fixture, workspace.clone()), &shared.workers, |(file, workspace), status| {
                Teams::load(&file, &workspace, status).map(Same::new)
            });
        let teams = self.teams.fresh()?;
        if is_new {
            self.next_round = Some(true);
        }
        self.set.get_or_insert_with(|| teams.set.clone());
        self.next_round.map(|_| (teams.cast.clone(), Some(teams.recipe.clone())))
    }

    /// From right to left.
    fn actions_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let (has_keys, has_rival) =
            (shared.has_keys(Tab::Garage), self.session.as_ref().is_some_and(Session::has_rival));
        let is_roomy = ui.available_width() > 720.0;
        let action = |ui: &mut Ui, icon: Icon, text: &str, key: Key, is_on: bool| {
            let button = egui::Button::new((icon.unicode().to_string(), if is_roomy { text } else { "" }))
                .selected(is_on);
            let response = ui.add(button.shortcut_text(key.name())).accessible_name(text).on_hover_text(text);
            response.clicked() || (has_keys && look::pressed(ui, key))
        };
        let save = look::enabled(ui, has_rival, |ui| look::button(ui, Icon::Clapperboard, "Save as a reel"));
        if save.on_disabled_hover_text("Spawn an opponent, and the fight is recorded.").clicked() {
            let saved = self.save_reel(shared);
            shared.attempt(saved);
        }
        if action(ui, Icon::Video, &format!("{} camera", self.view), Key::C, false) {
            (self.view, self.zoom) = (View::VARIANTS[(self.view as usize + 1) % View::VARIANTS.len()], 1.0);
        }
        if action(ui, Icon::Bot, "AI drives", Key::P, self.is_ai_driving) {
            self.is_ai_driving ^= true;
            // It has nothing to do on its own.
            let is_fighting = self.session.as_ref().is_some_and(Session::is_fighting);
            self.next_round = self.next_round.or((self.is_ai_driving && !is_fighting).then_some(true));
        }
        if action(ui, Icon::Wrench, if self.fixture.is_some() { "Rematch" } else { "Repair" }, Key::R, false)
        {
            self.next_round = Some(has_rival);
        }
        if self.fixture.is_none() && action(ui, Icon::Swords, "Spawn an opponent", Key::F, false) {
            self.next_round = Some(true);
        }
    }

    fn duel_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if self.own.picker_ui(ui, "Robot", shared) {
            self.own.picked.clone().into_iter().for_each(|bot| self.drive(bot, shared));
        }
        if look::icon_button(ui, Icon::FolderOpen, "Drive a bot file or a CAD file…").clicked() {
            shared.ask(Request::Ask(Dialog::DriveFile));
        }
        if self.rival.picker_ui(ui, "Opponent", shared)
            && self.session.as_ref().is_some_and(Session::has_rival)
        {
            self.next_round = Some(true);
        }
    }

    fn pickers_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let title = |file: &File| look::in_words(&file.stem());
        let named = |file: Option<File>| (file.clone(), file.as_ref().map_or("Duel".to_owned(), title));
        let matches = [None].into_iter().chain(shared.workspace.matches.iter().cloned().map(Some)).map(named);
        ui.weak("Match");
        let picker = |ui: &mut Ui| look::picker(ui, "Match", &named(self.fixture.clone()).1, matches);
        match ui.allocate_ui(egui::vec2(110.0, 24.0), picker).inner {
            Some(Some(fixture)) => self.play(fixture),
            Some(None) => {
                (self.fixture, self.session, self.set, self.failure) = (None, None, None, None);
                (self.next_round, self.is_ai_driving) = (Some(false), false);
            }
            None => {}
        }
        if self.fixture.is_none() {
            self.duel_ui(ui, shared);
        }
        let (sets, shown) =
            (shared.workspace.sets.iter().map(|it| (it.clone(), title(it))), self.set.as_ref().map(title));
        ui.weak("Set");
        let picker = |ui: &mut Ui| look::picker(ui, "Set", &shown.unwrap_or_default(), sets);
        if let Some(set) = ui.allocate_ui(egui::vec2(120.0, 24.0), picker).inner {
            let has_rival = self.session.take().is_some_and(|session| session.has_rival());
            (self.set, self.next_round, self.failure) = (Some(set), Some(has_rival), None);
        }
    }

    fn save_reel(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        let fight =
            self.session.as_ref().filter(|session| session.has_rival() && session.battle().time() > 0.0);
        let (fighters, recording) = fight.ok_or("there is no fight to save yet")?.recording()?;
        shared.make_writable()?;
        let Workspace { folder, project, .. } = &shared.workspace;
        let is_free = |name: &String| {
            ["", ".toml"].iter().all(|ending| !folder.join(format!("reels/{name}{ending}")).exists())
        };
        let name = (1..).map(|number| format!("fight_{number}")).find(is_free).unwrap_or_default();
        let files = pitcrew_capture::fight_as_reel(&name, fighters, &recording, self.view, project)?;
        create_files(folder, &files)?;
        shared.refresh();
        shared.notices.post(Tone::Good, format!("Saved it as the reel {}", look::in_words(&name)), None);
        shared.ask(Request::ShowReel(name));
        Ok(())
    }

    fn arena_ui(&mut self, ui: &mut Ui, rect: Rect, shared: &mut Shared) {
        let is_match = self.fixture.is_some();
        let is_loaded =
            if is_match { self.teams.fresh().is_some() } else { self.own.loaded.fresh().is_some() };
        let Some(session) = self.session.as_mut().filter(|_| is_loaded) else {
            return match &self.failure {
                _ if is_match && !is_loaded => look::awaiting(ui, rect, "Loading the teams", &mut self.teams),
                _ if !is_match && self.own.picked.is_none() => {
                    look::vacancy(ui, rect, Icon::Bot, "This project has no robots", |ui| {
                        ui.weak("Build one in the workshop, or drop a CAD file here.");
                    })
                }
                _ if !is_loaded => look::awaiting(ui, rect, "Loading the robot", &mut self.own.loaded),
                Some(failure) => look::vacancy(ui, rect, Icon::CircleX, "It cannot be driven", |ui| {
                    look::callout(ui, Tone::Bad, failure)
                }),
                None => look::awaiting(ui, rect, "Setting up the arena", &mut self.venue),
            };
        };
        if self.viewport.sense(ui, rect, "Arena view").hovered() {
            self.zoom =
                (self.zoom * ui.input(|input| (input.smooth_scroll_delta.y / 300.0).exp())).clamp(0.5, 4.0);
        }
        let keys = if shared.has_keys(Tab::Garage) { Keys::read(ui) } else { Keys::default() };
        self.is_ai_driving &= !keys.drives() && (session.has_rival() || self.next_round.is_some());
        session.obey(keys, self.is_ai_driving);
        if session.is_lively() && self.failure.is_none() {
            let advanced = session.advance(self.clock.tick(shared), self.view);
            self.failure =
                advanced.map(|sound| shared.speaker.stream(sound)).err().map(|error| error.to_string());
        }
        self.viewport.paint(ui, session.moment(self.view, self.zoom), shared);
        dashboard::ui(ui, rect, session, self.is_ai_driving);
        if let Some(trial) = self.trial.fresh().filter(|_| !session.has_rival()) {
            dashboard::trial_ui(ui, rect, trial);
        }

        let caution = cautions(&session.squads).first().map(ToString::to_string);
        if let Some(failure) = &self.failure {
            look::floating_remark(ui, rect, egui::Align2::CENTER_CENTER, Tone::Bad, failure);
        } else if self.next_round == Some(true) && !is_match {
            look::floating(ui, rect, egui::Align2::CENTER_CENTER, |ui| {
                ui.label("Fetching the opponent");
                look::status(ui, &mut self.rival.loaded);
            });
        } else if let Some(caution) = caution {
            look::floating_remark(ui, rect, egui::Align2::RIGHT_BOTTOM, Tone::Caution, &caution);
        }
    }
}

impl Pane for Garage {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        look::bar(ui, egui::Panel::top("garage"), |ui| {
            let is_one_row = ui.available_width() > 1500.0;
            if !is_one_row {
                ui.horizontal(|ui| self.pickers_ui(ui, shared));
            }
            ui.horizontal(|ui| {
                ui.set_min_height(24.0);
                self.actions_ui(&mut look::from_right(ui), shared);
                if is_one_row {
                    self.pickers_ui(ui, shared);
                }
            });
        });
        self.load(shared);
        look::middle(ui, |ui, rect| self.arena_ui(ui, rect, shared));
    }

    /// The AI fights until just after its first hit.
    fn demonstrate(&mut self, _: &mut Shared) {
        const STEP: f64 = 1.0 / 60.0;
        match self.session.as_mut().filter(|session| session.has_rival()) {
            None if self.failure.is_none() => (self.next_round, self.is_ai_driving) = (Some(true), true),
            Some(session) if session.battle().time() == 0.0 => {
                let is_unhurt =
                    |session: &Session| session.battle().robots().iter().all(|robot| robot.health() == 1.0);
                while is_unhurt(session) && session.is_fighting() && session.advance(STEP, self.view).is_ok()
                {
                }
                self.failure = session.advance(6.0 * STEP, self.view).err().map(|error| error.to_string());
            }
            _ => {}
        }
    }
}
