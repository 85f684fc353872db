//! The menus. Each command's name, shortcut and effect are here, and nowhere else.

use eframe::egui::{self, Button, Key, KeyboardShortcut, Modifiers, Panel, RichText, Ui, gui_zoom};
use pitcrew_project::AssetKind;
use strum::VariantArray;

use super::arrangement::Arrangement;
use super::{Dialog, Hub, Theme};
use crate::Tab;
use crate::look::{self, Icon, Palette};
use crate::request::{Naming, Request};
use crate::shared::Shared;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Ask(Dialog),
    /// A menu of projects.
    Recent,
    NewBot,
    NewReel,
    Save,
    SaveAs,
    Palette,
    Quit,
    Undo,
    Redo,
    Bake,
    TakeShots,
    ShowFolder,
    Show(Tab),
    Theme(Theme),
    Zoom(Zoom),
    Mute,
    ResetLayout,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Zoom {
    In,
    Out,
    Usual,
}

/// Each menu's groups of commands.
fn menus() -> [(&'static str, Vec<Vec<Command>>); 4] {
    use Command::{
        Ask, Bake, Mute, NewBot, NewReel, Quit, Recent, Redo, ResetLayout, Save, SaveAs, Show, ShowFolder,
        TakeShots, Undo,
    };
    let projects = vec![Ask(Dialog::NewProject), Ask(Dialog::OpenProject), Recent];
    let themes = [Theme::System, Theme::Dark, Theme::Light].map(Command::Theme).to_vec();
    let zooms = [Zoom::In, Zoom::Out, Zoom::Usual].map(Command::Zoom).to_vec();
    [
        (
            "File",
            vec![
                projects,
                vec![Ask(Dialog::OpenModel), NewBot, Ask(Dialog::OpenBot)],
                vec![NewReel, Ask(Dialog::Import(None))],
                vec![Save, SaveAs],
                vec![Quit],
            ],
        ),
        ("Edit", vec![vec![Undo, Redo], vec![Command::Palette]]),
        ("Project", vec![vec![Bake, TakeShots], vec![ShowFolder]]),
        (
            "View",
            vec![Tab::VARIANTS.iter().copied().map(Show).collect(), themes, zooms, vec![Mute, ResetLayout]],
        ),
    ]
}

pub fn commands() -> impl Iterator<Item = Command> {
    menus().into_iter().flat_map(|(_, groups)| groups).flatten()
}

impl Command {
    pub fn name_and_shortcut(self) -> (&'static str, Option<KeyboardShortcut>) {
        let with = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND, key));
        let shifted = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key));
        match self {
            Self::Ask(Dialog::NewProject) => ("New project…", shifted(Key::N)),
            Self::Ask(Dialog::OpenProject) => ("Open project…", shifted(Key::O)),
            Self::Ask(Dialog::OpenModel) => ("Open CAD file…", with(Key::O)),
            Self::Ask(Dialog::Import(_)) => ("Import…", with(Key::I)),
            Self::Recent => ("Open recent", None),
            Self::NewReel => ("New reel…", None),
            Self::SaveAs => ("Save as…", shifted(Key::S)),
            Self::Palette => ("Find a command…", with(Key::K)),
            Self::Ask(_) => ("Open bot…", None),
            Self::NewBot => ("New bot", with(Key::N)),
            Self::Save => ("Save", with(Key::S)),
            Self::Quit => ("Quit", with(Key::Q)),
            Self::Undo => ("Undo", with(Key::Z)),
            Self::Redo => ("Redo", shifted(Key::Z)),
            Self::Bake => (Shared::BAKE, with(Key::B)),
            Self::TakeShots => ("Take screenshots", None),
            Self::ShowFolder => ("Show the project's folder", None),
            Self::Show(tab) => (tab.into(), Key::from_name(&(tab as u8 + 1).to_string()).and_then(with)),
            Self::Theme(Theme::System) => ("The system's theme", None),
            Self::Theme(theme) => (theme.into(), None),
            Self::Zoom(Zoom::In) => ("Larger", Some(gui_zoom::kb_shortcuts::ZOOM_IN)),
            Self::Zoom(Zoom::Out) => ("Smaller", Some(gui_zoom::kb_shortcuts::ZOOM_OUT)),
            Self::Zoom(Zoom::Usual) => ("Usual size", Some(gui_zoom::kb_shortcuts::ZOOM_RESET)),
            Self::Mute => ("Mute", with(Key::M)),
            Self::ResetLayout => ("Reset the layout", None),
        }
    }
}

impl Hub {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        self.take_shortcuts(ui);
        let frame =
            egui::Frame::new().fill(Palette::of(ui).chrome).inner_margin(egui::Margin::symmetric(12, 4));
        Panel::top("menus").frame(frame).show_separator_line(false).show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                ui.label(RichText::new(Icon::Hexagon.unicode()).size(15.0).color(look::BRAND));
                ui.label(look::bold("Pitcrew", 13.0));
                ui.add_space(6.0);
                ui.spacing_mut().button_padding.x = 6.0;
                for (name, groups) in menus() {
                    ui.menu_button(name, |ui| self.menu(ui, &groups));
                }
            });
        });
    }

    fn menu(&mut self, ui: &mut Ui, groups: &[Vec<Command>]) {
        ui.set_min_width(230.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in group {
                let (name, shortcut) = command.name_and_shortcut();
                if command == Command::Recent {
                    ui.add_enabled_ui(self.can(command), |ui| {
                        ui.menu_button(name, |ui| {
                            ui.set_width(220.0);
                            crate::tabs::recent_ui(ui, &mut self.shared);
                        })
                        .response
                        .accessible_name(name)
                    });
                    continue;
                }
                let is_on = command == Command::Theme(self.theme)
                    || (command == Command::Mute && self.shared.speaker.is_muted);
                let keys = shortcut.map(|shortcut| ui.ctx().format_shortcut(&shortcut)).unwrap_or_default();
                let button = Button::new(name).selected(is_on).shortcut_text(keys);
                if ui.add_enabled(self.can(command), button).accessible_name(name).clicked() {
                    self.carry_out(command);
                }
            }
        }
    }

    fn take_shortcuts(&mut self, ui: &Ui) {
        // A field that is being typed in has its own undo.
        let is_ours = |command: &Command| {
            !(ui.ctx().text_edit_focused() && matches!(command, Command::Undo | Command::Redo))
        };
        let commands = commands().filter(is_ours);
        let mut keyed: Vec<_> =
            commands.filter_map(|command| Some((command, command.name_and_shortcut().1?))).collect();
        // A shortcut also matches with Shift down, so those that need it go first.
        keyed.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
        for (command, shortcut) in keyed {
            if self.held.is_none()
                && self.prompt.is_none()
                && ui.input_mut(|input| input.consume_shortcut(&shortcut))
                && self.can(command)
            {
                self.carry_out(command);
            }
        }
    }

    pub(super) fn can(&mut self, command: Command) -> bool {
        let tab = self.tabs.get(self.shared.focus);
        match command {
            Command::Save => !tab.unsaved().is_empty() || self.shared.egui.text_edit_focused(),
            Command::SaveAs => tab.asset(&self.shared).is_some(),
            Command::Recent => {
                self.shared.recent.iter().any(|folder| *folder != self.shared.workspace.folder)
            }
            Command::Undo => tab.history()[0],
            Command::Redo => tab.history()[1],
            Command::Bake => !self.shared.jobs.titled(Shared::BAKE).is_some_and(|job| job.is_running()),
            Command::ShowFolder => self.shared.workspace.folder.is_dir(),
            _ => true,
        }
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        let shared = &mut self.shared;
        match command {
            Command::Ask(dialog) => shared.ask(Request::Ask(dialog)),
            Command::NewBot => shared.ask(Request::NewBot),
            Command::Save => shared.ask(Request::Save(shared.focus)),
            Command::Recent => {}
            Command::NewReel => shared.ask(Request::AskName(Naming::New(AssetKind::Reel))),
            Command::SaveAs => shared.ask(Request::AskName(Naming::SaveAs(shared.focus))),
            Command::Palette => self.palette = Some(Default::default()),
            Command::Quit => shared.ask(Request::Quit),
            Command::Undo | Command::Redo => self.tabs.get(shared.focus).step(command == Command::Undo),
            Command::Bake => shared.bake(None),
            Command::TakeShots => shared.ask(Request::TakeShots),
            Command::ShowFolder => shared.notices.reveal(&shared.workspace.folder),
            Command::Show(tab) => shared.ask(Request::Show(tab)),
            Command::Theme(theme) => {
                self.theme = theme;
                shared.egui.set_theme(theme);
            }
            Command::Zoom(Zoom::In) => gui_zoom::zoom_in(&shared.egui),
            Command::Zoom(Zoom::Out) => gui_zoom::zoom_out(&shared.egui),
            Command::Zoom(Zoom::Usual) => shared.egui.set_zoom_factor(1.0),
            Command::Mute => {
                shared.speaker.is_muted ^= true;
                shared.speaker.stop();
            }
            Command::ResetLayout => {
                self.dock = Arrangement::default().to_dock();
                // The widths of the side panels are in there.
                shared.egui.data_mut(|data| data.clear());
                shared.ask(Request::Show(shared.focus));
            }
        }
    }
}
