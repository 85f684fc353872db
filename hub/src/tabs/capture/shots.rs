//! Takes screenshots, shows how they differ from the baseline, and accepts them.

use eframe::egui;
use eframe::egui::{Align2, Rect, TextureHandle, Ui, vec2};
use pitcrew_base::counted;
use pitcrew_capture::{Comparison, Quality, ShotChange, ShotOptions, ShotVerdict};
use pitcrew_project::File;
use pitcrew_render::Texture;

use super::controls::{quality_ui, unusual};
use crate::look::{self, Icon, Palette, Tone};
use crate::shared::Shared;
use crate::view::Same;
use crate::work::{CommandLine, Failure, Latest, Workspace};

pub const TAKE_SHOTS: &str = "Take screenshots";
const BASELINE: &str = "baseline";

/// As in [`ShotChange::pictures`].
type Pictures = [Option<TextureHandle>; 3];

#[derive(Default)]
pub struct Shots {
    quality: Quality,
    /// A glob for the names of those to take.
    only: String,
    /// Those that have changed are first. It is for a project, and for how many jobs have written in it.
    review: Latest<(Workspace, u64), Same<Vec<ShotChange>>>,
    selected: usize,
    pictures: Latest<(Same<Vec<ShotChange>>, usize), Pictures>,
}

impl Shots {
    fn only(&self) -> Option<String> {
        Some(self.only.trim().to_owned()).filter(|only| !only.is_empty())
    }

    fn command(&self) -> CommandLine {
        let command = CommandLine::of("capture shots").flag("--baseline", Some(BASELINE));
        command.flag("--quality", unusual(self.quality)).flag("--only", self.only())
    }

    pub fn take(&self, shared: &mut Shared) {
        if shared.jobs.titled(TAKE_SHOTS).is_some_and(|job| job.is_running()) {
            return;
        }
        let (quality, only) = (self.quality, Vec::from_iter(self.only()));
        shared.run(TAKE_SHOTS, self.command(), move |workspace, status| {
            let (output, baseline) = (workspace.screenshots(), Some(workspace.folder.join(BASELINE)));
            let options = ShotOptions { output, quality, only, baseline, ..ShotOptions::default() };
            let shots = pitcrew_capture::shots(&options, workspace.loader(status))?;
            let Comparison { changes, mismatches, .. } = shots.comparison.ok_or("it has no baseline")?;
            let changed = changes.iter().filter(|change| change.verdict != ShotVerdict::Same).count();
            let summary = format!("{}, {changed} to review", counted(shots.files.len(), "shot", "shots"));
            status.tell([vec![summary], mismatches].concat().join("; "), Some(options.output));
            Ok(())
        });
    }

    pub fn panel_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.review.compute(
            (shared.workspace.clone(), shared.jobs.announced),
            &shared.workers,
            |(workspace, _), status| {
                status.progress.begin("comparing", 0);
                let (output, baseline) = (workspace.screenshots(), workspace.folder.join(BASELINE));
                let mut changes = pitcrew_capture::review(&output, &baseline, &status.progress)?;
                changes.sort_by_key(|change| change.verdict == ShotVerdict::Same);
                Ok(Same::new(changes))
            },
        );
        look::foot(ui, |ui| {
            quality_ui(ui, &mut self.quality);
            let hint = "All, or heron.* or *.hero";
            look::row(ui, "Only", |ui| look::line_editor(ui, &mut self.only, "Shots to take", hint));
            if look::job_button(ui, shared.jobs.titled(TAKE_SHOTS), |ui| {
                look::primary(ui, Icon::Camera, TAKE_SHOTS)
            }) {
                self.take(shared);
            }
            look::command(ui, &self.command());
        });
        let Some(changes) = self.review.value().cloned() else { return };
        match changes.iter().filter(|change| change.verdict != ShotVerdict::Same).count() {
            0 if changes.is_empty() => {}
            0 => look::callout(ui, Tone::Good, "They all match the baseline."),
            count => accepting_ui(ui, count, self.review.fresh().is_some(), shared),
        }
        look::scrolling(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, change) in changes.iter().enumerate() {
                let (tone, icon, _) = mark(change.verdict);
                if look::tinted_row(
                    ui,
                    index == self.selected,
                    icon,
                    Palette::of(ui).tone(tone),
                    &change.name,
                )
                .clicked()
                {
                    self.selected = index;
                }
            }
        });
    }

    pub fn view_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Some(changes) = self.review.valid().filter(|changes| !changes.is_empty()).cloned() else {
            return look::middle(ui, |ui, rect| match self.review.fresh() {
                None => look::awaiting(ui, rect, "Looking for screenshots", &mut self.review),
                Some(_) => look::vacancy(ui, rect, Icon::Camera, "No screenshots yet", |ui| {
                    ui.weak("Take some, and accept them as the baseline. After that, any that change are shown here beside the old ones.");
                }),
            });
        };
        self.selected = self.selected.min(changes.len() - 1);
        self.pictures.want((changes.clone(), self.selected), |(changes, index)| {
            let (changes, index, workspace, egui) =
                (changes.clone(), *index, shared.workspace.clone(), shared.egui.clone());
            shared.workers.start(move |_| pictures(&changes[index], &workspace, &egui))
        });
        let change = &changes[self.selected];
        look::bar(ui, egui::Panel::top("shot"), |ui| {
            ui.horizontal(|ui| {
                let (tone, _, verdict) = mark(change.verdict);
                let is_open = change.verdict != ShotVerdict::Same && self.review.fresh().is_some();
                if is_open && look::primary(ui, Icon::Check, "Accept this one").clicked() {
                    accept(Some(change.name.clone()), shared);
                }
                ui.label(look::bold(&change.name, 14.0));
                ui.colored_label(Palette::of(ui).tone(tone), verdict);
                ui.weak(look::in_words(&change.detail));
            });
        });
        look::middle(ui, |ui, rect| match self.pictures.valid() {
            Some(pictures) => paint_pictures(ui, rect.shrink(8.0), pictures),
            None => look::awaiting(ui, rect, "Opening it", &mut self.pictures),
        });
    }
}

fn mark(verdict: ShotVerdict) -> (Tone, Icon, &'static str) {
    match verdict {
        ShotVerdict::Same => (Tone::Good, Icon::Check, "Unchanged"),
        ShotVerdict::Changed => (Tone::Caution, Icon::Diff, "Changed"),
        ShotVerdict::New => (Tone::Plain, Icon::Plus, "New"),
        ShotVerdict::Gone => (Tone::Bad, Icon::Minus, "Gone"),
    }
}

fn accepting_ui(ui: &mut Ui, count: usize, is_current: bool, shared: &mut Shared) {
    look::titled(ui, &format!("{count} to review"), 13.0, |ui| {
        let button = look::enabled(ui, is_current, |ui| look::button(ui, Icon::CheckCheck, "Accept all"));
        if button.on_hover_text("Make these pictures the baseline.").clicked() {
            accept(None, shared);
        }
    });
}

fn pictures(change: &ShotChange, workspace: &Workspace, egui: &egui::Context) -> Result<Pictures, Failure> {
    let mut pngs = change.pictures.clone();
    if change.verdict == ShotVerdict::Same {
        pngs[1] = Some(
            File::on_disk(workspace.screenshots().join(format!("{}.png", change.name))).bytes()?.into_owned(),
        );
    }
    Ok(pngs.map(|png| Some(look::upload(egui, Texture::decode(&png?).ok()?.0))))
}

/// One fills the space, and more go two to a row.
fn paint_pictures(ui: &mut Ui, rect: Rect, pictures: &Pictures) {
    let names = ["Baseline", "Now", "What changed"];
    let shown = names.into_iter().zip(pictures);
    let shown: Vec<_> = shown.filter_map(|(name, picture)| Some((name, picture.as_ref()?))).collect();
    let cell = rect.size() / vec2(shown.len().min(2) as f32, shown.len().div_ceil(2) as f32);
    for (index, (name, picture)) in shown.iter().enumerate() {
        let corner = rect.min + cell * if index < 2 { vec2(index as f32, 0.0) } else { vec2(0.5, 1.0) };
        let place = look::paint_fitted(ui, Rect::from_min_size(corner, cell).shrink(6.0), picture, false);
        if shown.len() > 1 {
            ui.push_id(name, |ui| look::floating(ui, place, Align2::LEFT_TOP, |ui| _ = ui.small(*name)));
        }
    }
}

/// One by its name, or else all.
fn accept(only: Option<String>, shared: &mut Shared) {
    let command =
        CommandLine::of("capture accept").flag("--baseline", Some(BASELINE)).flag("--only", only.as_ref());
    shared.run("Accept screenshots", command, move |workspace, status| {
        let (output, baseline) = (workspace.screenshots(), workspace.folder.join(BASELINE));
        let accepted = pitcrew_capture::accept(
            &workspace.project,
            &output,
            Some(&baseline),
            only.as_slice(),
            &status.warnings,
        )?;
        status.tell(
            format!("{} in the baseline", counted(accepted.shots.len(), "shot", "shots")),
            Some(baseline),
        );
        Ok(())
    });
}
