//! Drives a robot in the arena, alone or against the AI.

mod dashboard;
mod session;

use eframe::egui::{self, Key, Rect, Ui};
use pitcrew_arena::outmatched;
use pitcrew_base::write_files;
use pitcrew_capture::stage::follow::View;
use pitcrew_project::{BotEntry, BotKind};

use super::Pane;
use crate::Tab;
use crate::look::{self, Icon, Tone};
use crate::shared::{Clock, Request, Shared};
use crate::shell::Dialog;
use crate::view::{Same, Viewport};
use crate::work::{Failure, Latest, Workspace};
use session::{Contender, Keys, Moment, Session, Venue};

pub struct Garage {
    own: Slot,
    rival: Slot,
    /// The project as it was when the fight began, so that no change to its files ends one.
    workspace: Option<Workspace>,
    venue: Latest<Workspace, Same<Venue>>,
    session: Option<Session>,
    /// A round to begin as soon as its robots are loaded, and whether it has an opponent.
    next_round: Option<bool>,
    /// Why the last one could not begin or go on.
    failure: Option<String>,
    is_ai_driving: bool,
    view: View,
    zoom: f32,
    clock: Clock,
    viewport: Viewport<Moment>,
}

#[derive(Default)]
struct Slot {
    /// With none, one of the project's is taken.
    picked: Option<BotEntry>,
    loaded: Latest<(BotEntry, Workspace), Same<Contender>>,
}

impl Default for Garage {
    fn default() -> Self {
        let (own, rival, workspace, venue, session, next_round, failure, clock, viewport) =
            Default::default();
        Self {
            own,
            rival,
            workspace,
            venue,
            session,
            next_round,
            failure,
            is_ai_driving: false,
            view: View::Mid,
            zoom: 1.0,
            clock,
            viewport,
        }
    }
}

impl Slot {
    /// Returns whether a robot has just been loaded.
    fn load(&mut self, workspace: &Workspace, shared: &Shared) -> bool {
        let Some(picked) = self.picked.clone() else { return false };
        self.loaded.want((picked, workspace.clone()), |(entry, workspace)| {
            let (entry, workspace) = (entry.clone(), workspace.clone());
            shared.workers.start(move |watch| Ok(Same::new(Contender::load(entry, &workspace, watch)?)))
        })
    }

    /// Returns whether another was picked.
    fn picker_ui(&mut self, ui: &mut Ui, name: &str, shared: &Shared) -> bool {
        let title =
            |bot: &BotEntry| look::in_words(&bot.name) + if bot.kind == BotKind::Cad { " (CAD)" } else { "" };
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
    pub fn drive(&mut self, bot: BotEntry) {
        (self.own.picked, self.rival.picked, self.session) = (Some(bot), None, None);
        (self.next_round, self.is_ai_driving) = (Some(false), false);
    }

    fn load(&mut self, shared: &Shared) {
        let is_in_fight = self.next_round.is_none() && self.session.as_ref().is_some_and(Session::has_rival);
        if let Some(old) = self.workspace.take_if(|old| !is_in_fight && *old != shared.workspace) {
            // The built-in project's robots have files of their own once it has been saved.
            for picked in [&mut self.own.picked, &mut self.rival.picked] {
                if let Some(listed) = picked.take_if(|picked| old.bots.contains(picked)) {
                    *picked = shared.workspace.bots.iter().find(|bot| bot.name == listed.name).cloned();
                }
            }
        }
        let workspace = &*self.workspace.get_or_insert_with(|| shared.workspace.clone());
        let own = self.own.picked.take().or_else(|| workspace.star().cloned());
        self.rival.picked = self.rival.picked.take().or_else(|| usual_rival(own.as_ref()?, workspace));
        self.own.picked = own;
        let is_new = self.venue.want(workspace.clone(), |workspace| {
            let workspace = workspace.clone();
            shared.workers.start(move |watch| Ok(Same::new(Venue::load(&workspace, watch)?)))
        });
        if is_new | self.own.load(workspace, shared) {
            self.next_round.get_or_insert(false);
        }
        if self.own.loaded.fresh().is_some() {
            self.rival.load(workspace, shared);
        }
        if let (Some(has_rival), Some(venue), Some(own)) =
            (self.next_round, self.venue.fresh(), self.own.loaded.fresh())
            && let Some(rival) = if has_rival { self.rival.loaded.fresh().map(Some) } else { Some(None) }
        {
            let cast = [own].into_iter().chain(rival).cloned().collect();
            let begun = Session::new(venue.clone(), cast, self.session.as_ref(), workspace.project.feel);
            (self.failure, self.next_round) =
                (begun.map(|session| self.session = Some(session)).err().map(|it| it.to_string()), None);
        }
    }

    /// From right to left.
    fn actions_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let (has_keys, has_rival) =
            (shared.has_keys(Tab::Garage), self.session.as_ref().is_some_and(Session::has_rival));
        let is_roomy = ui.available_width() > 1100.0;
        let action = |ui: &mut Ui, icon: Icon, text: &str, key: Key, is_on: bool| {
            let button = egui::Button::new((icon.unicode().to_string(), if is_roomy { text } else { "" }))
                .selected(is_on);
            let response = ui.add(button.shortcut_text(key.name())).accessible_name(text).on_hover_text(text);
            response.clicked() || (has_keys && look::pressed(ui, key))
        };
        let save =
            ui.add_enabled_ui(has_rival, |ui| look::button(ui, Icon::Clapperboard, "Save as a reel")).inner;
        if save.on_disabled_hover_text("Spawn an opponent, and the fight is recorded.").clicked() {
            let saved = self.save_reel(shared);
            shared.attempt(saved);
        }
        if action(ui, Icon::Video, &format!("{} camera", self.view.name()), Key::C, false) {
            (self.view, self.zoom) = (View::ALL[(self.view as usize + 1) % View::ALL.len()], 1.0);
        }
        if action(ui, Icon::Bot, "AI drives", Key::P, self.is_ai_driving) {
            self.is_ai_driving ^= true;
            // It has nothing to do on its own.
            let is_fighting = self.session.as_ref().is_some_and(Session::is_fighting);
            self.next_round = self.next_round.or((self.is_ai_driving && !is_fighting).then_some(true));
        }
        if action(ui, Icon::Wrench, "Repair", Key::R, false) {
            self.next_round = Some(has_rival);
        }
        if action(ui, Icon::Swords, "Spawn an opponent", Key::F, false) {
            self.next_round = Some(true);
        }
    }

    fn pickers_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if self.own.picker_ui(ui, "Robot", shared) {
            self.own.picked.clone().into_iter().for_each(|bot| self.drive(bot));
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

    fn save_reel(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        let (bots, recording) =
            self.session.as_ref().and_then(Session::recording).ok_or("there is no fight to save yet")?;
        shared.make_writable()?;
        let Workspace { folder, project, .. } = &shared.workspace;
        let is_free = |name: &String| {
            ["", ".toml"].iter().all(|ending| !folder.join(format!("reels/{name}{ending}")).exists())
        };
        let name = (1..).map(|number| format!("fight_{number}")).find(is_free).unwrap_or_default();
        write_files(folder, &pitcrew_capture::fight_as_reel(&name, bots, &recording, self.view, project)?)?;
        shared.refresh();
        shared.notices.post(Tone::Good, format!("Saved the fight as reels/{name}.toml"), None);
        shared.ask(Request::ShowReel(name));
        Ok(())
    }

    fn arena_ui(&mut self, ui: &mut Ui, rect: Rect, shared: &mut Shared) {
        let Some(session) = self.session.as_mut().filter(|_| self.own.loaded.fresh().is_some()) else {
            return match &self.failure {
                _ if self.own.picked.is_none() => {
                    look::vacancy(ui, rect, Icon::Bot, "This project has no robots", |ui| {
                        ui.weak("Build one in the workshop, or drop a CAD file here.");
                    })
                }
                _ if self.own.loaded.fresh().is_none() => {
                    look::awaiting(ui, rect, "Loading the robot", &mut self.own.loaded)
                }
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

        let designs =
            <[_; 2]>::try_from(Vec::from_iter(session.cast.iter().map(|it| it.figure.design().clone())));
        let caution =
            designs.ok().and_then(|designs| outmatched(&designs)).map(|warning| warning.to_string());
        if let Some(failure) = &self.failure {
            look::floating(ui, rect, egui::Align2::CENTER_CENTER, |ui| look::remark(ui, Tone::Bad, failure));
        } else if self.next_round == Some(true) {
            look::floating(ui, rect, egui::Align2::CENTER_CENTER, |ui| {
                ui.label("Fetching the opponent");
                look::status(ui, &mut self.rival.loaded);
            });
        } else if let Some(caution) = caution {
            look::floating(ui, rect, egui::Align2::RIGHT_BOTTOM, |ui| {
                look::remark(ui, Tone::Caution, &caution)
            });
        }
    }
}

impl Pane for Garage {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        look::bar(ui, egui::Panel::top("garage"), |ui| {
            let is_one_row = ui.available_width() > 860.0;
            if !is_one_row {
                ui.horizontal(|ui| self.pickers_ui(ui, shared));
            }
            ui.horizontal(|ui| {
                ui.set_min_height(24.0);
                let row = egui::UiBuilder::new()
                    .max_rect(ui.max_rect())
                    .layout(egui::Layout::right_to_left(egui::Align::Center));
                self.actions_ui(&mut ui.new_child(row), shared);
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
            Some(session) if session.sparring.time() == 0.0 => {
                let is_unhurt =
                    |session: &Session| session.sparring.robots().iter().all(|robot| robot.health() == 1.0);
                while is_unhurt(session) && session.is_fighting() && session.advance(STEP, self.view).is_ok()
                {
                }
                self.failure = session.advance(6.0 * STEP, self.view).err().map(|error| error.to_string());
            }
            _ => {}
        }
    }
}

/// Kit bots and CAD robots are seldom of one class, so it is of the same kind. A sparring partner is best.
fn usual_rival(own: &BotEntry, Workspace { bots, project, .. }: &Workspace) -> Option<BotEntry> {
    let peers = || bots.iter().filter(|bot| bot.kind == own.kind && bot.name != own.name);
    Some(
        peers()
            .find(|bot| project.layout(bot).is_some_and(|layout| layout.bot.sparring))
            .or(peers().next())
            .unwrap_or(own)
            .clone(),
    )
}
