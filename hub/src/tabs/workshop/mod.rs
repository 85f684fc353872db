//! Builds a bot from the kit, a step at a time.

mod bench;
mod chassis;
mod components;
mod figures;
mod file;
mod finish;
mod footprint;
mod inspector;
mod picture;
mod step;
mod tool;

use eframe::egui::{self, RichText, Ui};
use glam::{DVec2, DVec3};
use pitcrew_base::TomlDocument;
use pitcrew_kit::{Bot, Chassis, Footprint, Layout};
use pitcrew_project::{AssetKind, File};
use strum::VariantArray;

use super::thumbnails::Thumbnails;
use super::{Pane, Unsaved};
use crate::Tab;
use crate::look::{self, Icon, Palette, Tone};
use crate::request::Request;
use crate::shared::Shared;
use crate::work::{Document, Failure, History};
use bench::Bench;
use step::{Build, Step};
use tool::PartTool;

/// In the text of unsaved work, the corners of a footprint that is not closed yet.
const SKETCH: &str = "sketch";

pub struct Workshop {
    build: Build,
    history: History<Build>,
    /// As it was opened or last saved.
    saved: Bot,
    /// A new bot has none until it is saved.
    file: Option<Document>,
    step: Step,
    tool: PartTool,
    bench: Bench,
    board: footprint::Board,
    trial: figures::Trial,
    thumbnails: Thumbnails,
}

impl Default for Workshop {
    fn default() -> Self {
        let footprint =
            Footprint::try_from(footprint::OUTLINES[0].1.to_vec()).expect("it is a rectangle on the grid");
        let chassis = Chassis { armour: "aluminium".to_owned(), height: 0.1, footprint };
        Self::of(
            Build { bot: Bot::new("New bot", "lightweight", chassis), sketch: Some(Vec::new()) },
            Step::Footprint,
        )
    }
}

impl Workshop {
    fn of(build: Build, step: Step) -> Self {
        let (file, tool, bench, board, trial, thumbnails) = Default::default();
        Self {
            history: History::of(&build),
            saved: build.bot.clone(),
            build,
            step,
            file,
            tool,
            bench,
            board,
            trial,
            thumbnails,
        }
    }

    /// Where in the window a point of the bot is.
    pub fn place_of(&self, point: DVec3) -> Option<egui::Pos2> {
        if self.step == Step::Footprint {
            Some(self.board.place_of(DVec2::new(point.x, point.z)))
        } else {
            self.bench.place_of(point)
        }
    }

    fn go_to(&mut self, step: Step) {
        self.step = step;
        self.tool.take(tool::Holding::Nothing);
        self.bench.is_see_through = step == Step::Components;
    }

    fn steps_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let is_roomy = ui.available_width() > 660.0;
        for (number, &step) in (1..).zip(Step::VARIANTS) {
            if number > 1 {
                ui.label(RichText::new(Icon::ChevronRight.unicode()).weak());
            }
            let mark =
                RichText::new(format!("{number}")).font(look::bold_font(13.0)).color(Palette::of(ui).accent);
            let button = egui::Button::selectable(
                self.step == step,
                (mark, if is_roomy || self.step == step { step.into_str() } else { "" }),
            );
            let response = ui
                .add_enabled(self.build.sketch.is_none() || number == 1, button)
                .accessible_name(step.into_str());
            if response.on_disabled_hover_text("Draw a footprint first.").clicked() {
                self.go_to(step);
            }
        }
    }

    /// From right to left.
    fn tools_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.spacing_mut().item_spacing.x = 4.0;
        self.save_ui(ui, "Save", shared);
        file::menu_ui(ui, shared);
        if let Some(is_back) = look::history(ui, self.history()) {
            self.step(is_back);
        }
    }

    fn save_ui(&self, ui: &mut Ui, text: &str, shared: &mut Shared) {
        // A number that is being typed is not in the bot yet.
        let can_save = self.can_save() || ui.ctx().text_edit_focused();
        if look::enabled(ui, can_save, |ui| look::button(ui, Icon::Save, text)).clicked() {
            shared.ask(Request::Save(Tab::Workshop));
        }
    }

    fn step_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let judged = self.bench.judged();
        look::foot(ui, |ui| {
            for judged in judged.iter() {
                self.tool.inspector_ui(ui, &mut self.build.bot, &judged.layout, shared);
            }
            if let Some(&next) = Step::VARIANTS.get(self.step as usize + 1) {
                let text = format!("Next: {}", next.into_str().to_lowercase());
                if look::enabled(ui, self.build.sketch.is_none(), |ui| {
                    look::primary(ui, Icon::ArrowRight, &text)
                })
                .clicked()
                {
                    self.go_to(next);
                }
            } else {
                self.save_ui(ui, "Save the bot", shared);
            }
        });
        ui.label(look::bold(self.step.into_str(), 17.0));
        let Self { build, tool, thumbnails, .. } = self;
        ui.push_id(self.step as usize, |ui| {
            look::scrolling(ui, |ui| match (self.step, &judged) {
                (Step::Footprint, _) => footprint::panel_ui(ui, build, &mut self.board, thumbnails, shared),
                (Step::Height, _) => chassis::height_ui(ui, &mut build.bot),
                (Step::Armour, _) => chassis::armour_ui(ui, &mut build.bot, shared),
                (Step::Components, _) => components::palette_ui(ui, tool, thumbnails, shared),
                (Step::Paint, _) => finish::panel_ui(ui, &mut build.bot, tool, thumbnails, shared),
                (Step::Test, Some(judged)) => {
                    let entry = file::entry(&build.bot, self.file.as_ref(), shared);
                    let is_saved = self.file.is_some() && build.bot == self.saved;
                    self.trial.ui(ui, judged, entry, is_saved, shared);
                }
                (Step::Test, None) => {}
            });
        });
    }
}

impl Workshop {
    /// A copy is a new bot, and is saved in a file of its own.
    pub fn open(&mut self, file: &File, is_copy: bool, shared: &Shared) -> Result<(), Failure> {
        let text = file.toml()?;
        let bot = Layout::load(&text, &shared.workspace.project.catalogue)?.with_carriers_named();
        let thumbnails = std::mem::take(&mut self.thumbnails);
        *self = Self { thumbnails, ..Self::of(Build { bot, sketch: None }, Step::Footprint) };
        self.file = (!is_copy).then(|| Document::new(shared.workspace.folder.join(&file.path), text.text()));
        self.go_to(Step::Components);
        Ok(())
    }

    /// Takes in what another program has saved, unless there are edits here too.
    fn reread(&mut self, shared: &Shared) -> Result<(), Failure> {
        let unedited = self.file.as_ref().filter(|_| self.build.bot == self.saved);
        let Some(file) = unedited.filter(|file| file.changed_on_disk().is_some()) else { return Ok(()) };
        let (file, step) = (File::on_disk(file.path.clone()), self.step);
        self.open(&file, false, shared)?;
        self.go_to(step);
        Ok(())
    }

    fn is_drawing(&self) -> bool {
        self.build.sketch.as_ref().is_some_and(|corners| !corners.is_empty())
    }

    fn can_save(&self) -> bool {
        self.build.bot != self.saved || (self.file.is_none() && self.build.sketch.is_none())
    }

    fn write(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        let mut file =
            self.file.take().unwrap_or_else(|| Document::new(file::new_path(&self.build.bot, shared), ""));
        file.text = self.build.bot.to_toml_like(&file.text);
        shared.save(self.file.insert(file))?;
        self.saved = self.build.bot.clone();
        Ok(())
    }
}

impl Pane for Workshop {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if self.build.sketch.is_some() {
            self.step = Step::Footprint;
        }
        self.bench.update(&self.build.bot, shared);
        look::bar(ui, egui::Panel::top("steps"), |ui| {
            let steps = ui.available_width() - 240.0;
            self.tools_ui(&mut look::from_right(ui), shared);
            ui.allocate_ui(egui::vec2(steps.max(0.0), 24.0), |ui| ui.horizontal(|ui| self.steps_ui(ui)));
        });
        look::side(ui, egui::Panel::left("step"), 312.0, |ui| self.step_ui(ui, shared));
        let judged = self.bench.judged().filter(|_| self.build.sketch.is_none());
        look::side(ui, egui::Panel::right("figures"), 256.0, |ui| {
            look::scrolling(ui, |ui| figures::ui(ui, &mut self.build.bot, judged.as_deref(), shared));
        });
        look::middle(ui, |ui, rect| match self.bench.error() {
            _ if self.step == Step::Footprint => {
                self.board.ui(ui, rect, &mut self.build, judged.as_deref(), shared)
            }
            Some(error) => look::floating_remark(ui, rect, egui::Align2::CENTER_CENTER, Tone::Bad, &error),
            None => self.bench.ui(ui, rect, &mut self.build.bot, &mut self.tool, self.step, shared),
        });
        self.history.watch(&self.build, ui.ctx());
        if self.bench.judged().is_some_and(|judged| judged.layout.bot != self.build.bot)
            && self.bench.error().is_none()
        {
            ui.ctx().request_repaint();
        }
    }

    fn demonstrate(&mut self, shared: &mut Shared) {
        let own =
            shared.workspace.project.star().filter(|bot| shared.workspace.project.layout(bot).is_some());
        match own.as_ref().or(file::presets().first()).filter(|_| self.build.sketch.is_some()) {
            Some(bot) => shared.ask(Request::EditBot(bot.file.clone())),
            None => self.bench.settle_for(f64::INFINITY),
        }
    }

    fn unsaved(&self) -> Vec<Unsaved> {
        let (bot, path) = (&self.build.bot, self.file.as_ref().map(|file| file.path.clone()));
        let unsaved = || {
            let mut toml: TomlDocument = bot.to_toml().parse().unwrap_or_default();
            for corner in self.build.sketch.iter().flatten() {
                toml.push(SKETCH, toml_edit::Value::from_iter(corner.to_array()));
            }
            Unsaved {
                tab: Tab::Workshop,
                title: format!("{}, in the workshop", bot.name),
                path,
                text: toml.to_string(),
            }
        };
        Vec::from_iter((*bot != self.saved || self.is_drawing()).then(unsaved))
    }

    fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        match self.is_drawing() {
            true => Err("Not saved: its footprint is half drawn. Click its first corner to close it".into()),
            false if self.can_save() => self.write(shared),
            false => Ok(()),
        }
    }

    fn asset(&self, shared: &Shared) -> Option<(AssetKind, File)> {
        let text = self.build.bot.to_toml_like(self.file.as_ref().map_or("", |file| &file.text));
        let file = file::entry(&self.build.bot, self.file.as_ref(), shared).file.edited(&text);
        self.build.sketch.is_none().then_some((AssetKind::Bot, file))
    }

    fn restore(&mut self, Unsaved { path, text, .. }: Unsaved, shared: &mut Shared) -> Result<(), Failure> {
        // Its file may have gone, or have been a built-in one.
        if path.is_none_or(|path| self.open(&pitcrew_project::File::on_disk(path), false, shared).is_err()) {
            *self = Self::default();
        }
        let mut toml: TomlDocument = text.parse()?;
        let sketch =
            Vec::from_iter(toml.entries(SKETCH).iter().filter_map(|it| toml.numbers(it)).map(DVec2::from));
        toml.remove(SKETCH);
        let text = pitcrew_base::TomlFile::new("the unsaved bot", toml.to_string().as_bytes());
        let bot = Layout::load(&text, &shared.workspace.project.catalogue)?.bot;
        self.build = Build { bot, sketch: Some(sketch).filter(|corners| !corners.is_empty()) };
        self.go_to(Step::Components);
        Ok(())
    }

    fn refresh(&mut self, shared: &mut Shared) {
        let reread = self.reread(shared);
        shared.attempt(reread);
    }

    fn history(&self) -> [bool; 2] {
        self.history.steps(&self.build)
    }

    fn step(&mut self, is_back: bool) {
        self.history.step(&mut self.build, is_back);
        self.tool.forget_the_bot();
    }
}
