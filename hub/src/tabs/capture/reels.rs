//! Looks through a reel a frame at a time, and renders it.

use std::sync::{Mutex, PoisonError};

use eframe::egui::{self, Align2, FontId, Key, Rect, Sense, Ui, WidgetInfo, vec2};
use pitcrew_base::Warning;
use pitcrew_capture::Container::{Gif, Mp4, Png, Webm};
use pitcrew_capture::{Container, Quality, ReelOptions, Size, Timeline};
use pitcrew_project::File;
use pitcrew_render::{Frame, Look};

use super::controls::{quality_ui, unusual};
use crate::Tab;
use crate::look::{self, Icon, Palette};
use crate::shared::{Clock, Shared};
use crate::view::{Picture, Same, Viewport};
use crate::work::{CommandLine, Latest, Workspace};

const SIZES: [[u32; 2]; 6] =
    [[640, 360], [1280, 720], [1920, 1080], [3840, 2160], [1080, 1080], [1080, 1920]];

#[derive(Default)]
pub struct Reels {
    files: Latest<Workspace, Vec<File>>,
    /// With none, it is the first.
    selected: Option<String>,
    staged: Latest<(File, Workspace), Same<Staged>>,
    /// In frames.
    position: f64,
    is_playing: bool,
    clock: Clock,
    viewport: Viewport<Still>,
    /// With none, it is the script's.
    size: Option<Size>,
    quality: Quality,
    container: Container,
}

/// A timeline, and what the window needs of it while a picture is being made.
struct Staged {
    timeline: Mutex<Timeline>,
    chapters: Vec<(String, u64)>,
    frames: u64,
    fps: f64,
    size: Size,
    warnings: Vec<Warning>,
}

#[derive(Clone, PartialEq)]
struct Still(Same<Staged>, u64);

impl Picture for Still {
    fn frame(&self, size: Size, look: Look) -> Frame {
        self.0.timeline.lock().unwrap_or_else(PoisonError::into_inner).picture(self.1, size, look)
    }
}

impl Reels {
    pub fn select(&mut self, name: String) {
        (self.selected, self.staged, self.viewport) = (Some(name), Latest::default(), Viewport::default());
        (self.position, self.is_playing) = (0.0, false);
    }

    pub fn go_to_the_second_cut(&mut self) {
        if let Some([(_, first), (_, second), ..]) = self.staged.value().map(|staged| &staged.chapters[..]) {
            self.position = (first + second / 2) as f64;
        }
    }

    /// The first stands in for one that has gone.
    fn file(&self) -> Option<File> {
        let selected = self.files.value()?.iter().find(|file| self.selected == Some(file.stem()));
        let stand_ins = if self.selected.is_some() { self.files.fresh() } else { self.files.value() };
        selected.or_else(|| stand_ins?.first()).cloned()
    }

    pub fn panel_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.files.compute(shared.workspace.clone(), &shared.workers, |workspace, _| {
            Ok(pitcrew_capture::reels(&workspace.project)?)
        });
        let selected = self.file().map(|file| file.stem());
        if let Some(name) = &selected {
            look::foot(ui, |ui| self.render_ui(ui, name, shared));
        }
        look::scrolling(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for name in self.files.value().into_iter().flatten().map(File::stem).collect::<Vec<_>>() {
                let is_selected = selected.as_ref() == Some(&name);
                if look::list_row(ui, is_selected, Icon::Film, &look::in_words(&name)).clicked()
                    && !is_selected
                {
                    self.select(name);
                }
            }
            ui.add_space(8.0);
            look::hint(
                ui,
                "A reel is a script in the project's reels folder. The garage can save a fight as one.",
            );
            self.staged.value().iter().for_each(|staged| look::warnings(ui, &staged.warnings));
        });
    }

    fn render_ui(&mut self, ui: &mut Ui, name: &str, shared: &mut Shared) {
        let name_of = |size: Option<Size>| {
            size.map_or("The script's".to_owned(), |Size([width, height])| format!("{width} × {height}"))
        };
        let sizes = [None].into_iter().chain(SIZES.map(Size).map(Some)).map(|size| (size, name_of(size)));
        self.size = look::row(ui, "Size", |ui| look::picker(ui, "Size", &name_of(self.size), sizes))
            .unwrap_or(self.size);
        quality_ui(ui, &mut self.quality);
        let formats = [(Mp4, "MP4"), (Webm, "WebM"), (Gif, "GIF"), (Png, "PNG")];
        look::row(ui, "Format", |ui| look::segmented(ui, &mut self.container, &formats));

        let (title, container) = (format!("Render {name}"), self.container);
        let command = CommandLine::of("capture reel").word(name).flag("--size", self.size);
        let command = command.flag("--quality", unusual(self.quality));
        let command = command.flag("--format", unusual(container));
        let (last, mut output) = (shared.jobs.titled(&title), None);
        let buttons = |ui: &mut Ui| {
            let render = look::primary(ui, Icon::Clapperboard, "Render");
            let file = last.and_then(|job| job.status.report.get()?.1.clone());
            output = file.filter(|_| look::button(ui, Icon::ExternalLink, "Open the last one").clicked());
            render
        };
        if look::job_button(ui, last, |ui| ui.horizontal(buttons).inner) {
            let (name, size, quality) = (name.to_owned(), self.size, self.quality);
            shared.run(title, command.clone(), move |workspace, status| {
                let (output, containers) = (workspace.screenshots(), vec![container]);
                let options = ReelOptions { output, size, quality, containers, ..ReelOptions::default() };
                let film = pitcrew_capture::reel(name.as_ref(), &options, workspace.loader(status))?;
                status.tell(
                    format!("wrote {}", workspace.short(&film.files[0])),
                    film.files.into_iter().next(),
                );
                Ok(())
            });
        }
        output.iter().for_each(|file| shared.notices.reveal(file));
        look::command(ui, &command);
    }

    pub fn view_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Some(file) = self.file() else {
            return look::middle(ui, |ui, rect| match self.files.fresh() {
                Some(_) => look::vacancy(ui, rect, Icon::Clapperboard, "This project has no reels", |ui| {
                    ui.weak("Save a fight in the garage as one.");
                }),
                None => look::awaiting(ui, rect, "Looking for reels", &mut self.files),
            });
        };
        self.staged.compute(
            (file, shared.workspace.clone()),
            &shared.workers,
            |(file, workspace), status| {
                let timeline = Timeline::of(&file, workspace.loader(status))?;
                let (chapters, frames, fps, size) =
                    (timeline.chapters(), timeline.frames(), timeline.fps().into(), timeline.size());
                let (timeline, warnings) = (timeline.into(), status.warnings.to_vec());
                Ok(Same::new(Staged { timeline, chapters, frames, fps, size, warnings }))
            },
        );
        let Some(staged) = self.staged.valid().cloned() else {
            return look::middle(ui, |ui, rect| {
                look::awaiting(ui, rect, "Staging the reel", &mut self.staged)
            });
        };
        look::bar(ui, egui::Panel::bottom("transport"), |ui| {
            _ = ui.horizontal(|ui| self.transport_ui(ui, &staged, shared))
        });
        look::middle(ui, |ui, rect| {
            self.viewport.sense(
                ui,
                look::fitted(rect.shrink(16.0), self.size.unwrap_or(staged.size).aspect()),
                "Reel view",
            );
            self.viewport.paint(ui, Still(staged, self.position as u64), shared);
        });
    }

    fn transport_ui(&mut self, ui: &mut Ui, staged: &Staged, shared: &Shared) {
        let (last, has_keys) = ((staged.frames - 1) as f64, shared.has_keys(Tab::Capture));
        ui.set_min_height(36.0);
        let (icon, name) =
            if self.is_playing { (Icon::Pause, "Pause (Space)") } else { (Icon::Play, "Play (Space)") };
        if look::icon_button(ui, icon, name).clicked() || (has_keys && look::pressed(ui, Key::Space)) {
            self.is_playing ^= true;
            self.position %= last.max(1.0);
        }
        let keys = [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)]
            .into_iter()
            .filter(|&(key, _)| has_keys && look::pressed(ui, key));
        self.position += keys.map(|(_, step)| step).sum::<f64>()
            + if self.is_playing { self.clock.tick(shared) * staged.fps } else { 0.0 };

        let size = vec2((ui.available_width() - 104.0).max(40.0), 36.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        if let Some(pointer) = response.interact_pointer_pos() {
            self.position = (f64::from((pointer.x - rect.left()) / rect.width()) * last).round();
        }
        self.position = self.position.clamp(0.0, last);
        self.is_playing &= self.position < last;
        response.widget_info(|| WidgetInfo::slider(true, self.position, "Timeline"));
        paint_timeline(ui, rect, staged, self.position);
        let length = staged.frames as f64 / staged.fps;
        ui.monospace(format!("{:4.1} / {:.1} s", self.position / staged.fps, length));
    }
}

fn paint_timeline(ui: &Ui, rect: Rect, staged: &Staged, position: f64) {
    let (palette, x) =
        (Palette::of(ui), |frame: f64| rect.left() + rect.width() * (frame / staged.frames as f64) as f32);
    let mut start = 0.0;
    for (name, frames) in &staged.chapters {
        let end = start + *frames as f64;
        let block =
            Rect::from_x_y_ranges(x(start)..=(x(end) - 2.0).max(x(start) + 1.0), rect.shrink(4.0).y_range());
        ui.painter().rect_filled(
            block,
            4,
            if (start..end).contains(&position) { palette.wash } else { palette.control },
        );
        let words = ui.painter().layout_no_wrap(name.clone(), FontId::proportional(11.5), palette.text);
        if words.size().x < block.width() - 4.0 {
            ui.painter().galley(
                Align2::CENTER_CENTER.align_size_within_rect(words.size(), block).min,
                words,
                palette.text,
            );
        }
        start = end;
    }
    ui.painter().vline(x(position), rect.y_range(), (2.0, palette.accent));
    ui.painter().circle_filled(egui::pos2(x(position), rect.top()), 4.0, palette.accent);
}
