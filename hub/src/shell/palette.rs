//! The command palette: any command, robot, set or reel, by a few letters of its name.

use eframe::egui::{self, Key, Ui};
use pitcrew_project::BotKind;

use super::Hub;
use super::menu::{self, Command};
use crate::Tab;
use crate::look::{self, Icon};
use crate::request::Request;

const SHOWN: usize = 12;

#[derive(Default)]
pub struct Palette {
    search: String,
    selected: usize,
}

enum Choice {
    Command(Command),
    Request(Request),
}

impl Hub {
    pub(super) fn palette_ui(&mut self, ui: &Ui) {
        let Some(mut palette) = self.palette.take() else { return };
        let mut choices = self.choices();
        choices
            .retain(|(_, name, _)| palette.search.split_whitespace().all(|word| look::matches(word, name)));
        choices.truncate(SHOWN);
        let steps = [Key::ArrowDown, Key::ArrowUp].map(|key| usize::from(look::pressed(ui, key)));
        palette.selected =
            (palette.selected + steps[0]).saturating_sub(steps[1]).min(choices.len().saturating_sub(1));
        let mut picked = look::pressed(ui, Key::Enter).then_some(palette.selected);
        let is_dismissed = look::modal(ui, "Find a command", |ui| {
            let field = look::line_editor(ui, &mut palette.search, "Command", "Or a robot, a set or a reel");
            field.request_focus();
            palette.selected *= usize::from(!field.changed());
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.allocate_ui(egui::vec2(ui.available_width(), 24.0 * SHOWN as f32), |ui| {
                ui.take_available_space();
                for (index, (icon, name, _)) in choices.iter().enumerate() {
                    picked = picked.or(look::list_row(ui, index == palette.selected, *icon, name)
                        .clicked()
                        .then_some(index));
                }
            });
        });
        match picked.and_then(|index| choices.into_iter().nth(index)) {
            Some((.., Choice::Command(command))) => self.carry_out(command),
            Some((.., Choice::Request(request))) => self.shared.ask(request),
            None => self.palette = Some(palette).filter(|_| !is_dismissed),
        }
    }

    fn choices(&mut self) -> Vec<(Icon, String, Choice)> {
        let commands =
            menu::commands().filter(|&it| !matches!(it, Command::Palette | Command::Recent) && self.can(it));
        let mut choices = Vec::from_iter(commands.map(|command| match command {
            Command::Show(tab) => (tab.icon(), format!("Go to {tab}"), Choice::Command(command)),
            _ => (Icon::ChevronRight, command.name_and_shortcut().0.to_owned(), Choice::Command(command)),
        }));
        let mut offer = |tab: Tab, verb: &str, title: &str, request| {
            choices.push((tab.icon(), format!("{verb} {title}"), Choice::Request(request)));
        };
        let workspace = &self.shared.workspace;
        for bot in workspace.bots.iter() {
            let title = workspace.title(&bot.name);
            match bot.kind {
                BotKind::Kit => offer(Tab::Workshop, "Edit", &title, Request::EditBot(bot.file.clone())),
                BotKind::Cad => offer(Tab::Hitboxes, "Edit", &title, Request::OpenModel(bot.file.clone())),
            }
            offer(Tab::Garage, "Drive", &title, Request::Drive(bot.clone()));
        }
        for set in workspace.sets.iter() {
            offer(
                Tab::Sets,
                "Edit the set",
                &look::in_words(&set.stem()),
                Request::EditSet(Some(set.clone())),
            );
        }
        for reel in workspace.reels.iter().map(|reel| reel.stem()) {
            offer(Tab::Capture, "Edit the reel", &look::in_words(&reel), Request::ShowReel(reel));
        }
        choices
    }
}
