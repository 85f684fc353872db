//! The drop test, the audit and the patch notes.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{Label, RichText, Ui};
use pitcrew_base::output::write_outputs;
use pitcrew_export::{BakedRobot, PatchNotes, Roster};
use pitcrew_hitbox::{HitboxFile, Table};

use crate::look::{self, Icon};
use crate::request::{Dialog, Request};
use crate::shared::Shared;
use crate::tabs::drops::{self, Drops};
use crate::tabs::hitboxes::Editing;
use crate::tabs::hitboxes::scene::FitScene;
use crate::tabs::hitboxes::views::{Motion, Views};
use crate::view::Same;
use crate::work::{CommandLine, Latest};

/// All are of one fit.
#[derive(Default)]
pub struct Checks {
    fit: Option<Same<FitScene>>,
    drops: Option<Latest<(), Same<Drops>>>,
    /// Its figures, and its report.
    audit: Option<Latest<(), (Table, PathBuf)>>,
    /// It is for how many jobs have written in the project.
    notes: Latest<u64, Result<Table, &'static str>>,
}

impl Checks {
    pub fn follow(&mut self, is_shown: bool, views: &mut Views, scene: &Same<FitScene>) {
        if self.fit.as_ref() != Some(scene) {
            *self = Self { fit: Some(scene.clone()), ..Self::default() };
        }
        if matches!(views.motion, Motion::Falling(..)) && !(is_shown && self.drops.is_some()) {
            views.start(Motion::Still);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, views: &mut Views, editing: &mut Editing) {
        if editing.fitting.finished().is_none_or(|scene| scene.bot.is_none()) {
            return look::hint(ui, "These need a finished fit, with its wheels and weapons found.");
        }
        look::section(ui, "Drop test");
        self.drop_ui(ui, views, editing);
        look::section(ui, "Audit");
        self.audit_ui(ui, editing);
        look::section(ui, "Patch notes");
        self.notes_ui(ui, editing);
    }

    fn drop_ui(&mut self, ui: &mut Ui, views: &mut Views, Editing { fitting, shared, .. }: &mut Editing) {
        look::hint(ui, "It is dropped each way up. Good hitboxes leave it resting as the CAD would.");
        let Some(latest) = asked_for(ui, &mut self.drops, Icon::ArrowDownToLine, "Run the drop test") else {
            return;
        };
        let has_come = latest.want((), |()| {
            let (name, opener) = (fitting.name(), fitting.opener(shared));
            let task = shared.workers.start(move |status| {
                let design =
                    opener.source()?.bot(&status.progress, &status.warnings)?.design(&name, &status.warnings);
                drops::run(&Arc::new(design), status).map(Same::new)
            });
            shared.jobs.list(format!("Drop {}", fitting.name()), fitting.command_as("drop", shared), task)
        });
        look::status(ui, latest);
        if let Some(drops) = latest.fresh() {
            let shown = if let Motion::Falling(_, index) = views.motion { Some(index) } else { None };
            if let Some(index) = drops::list(ui, drops, shown).or(has_come.then_some(0)) {
                views.start(Motion::Falling(drops.clone(), index));
            }
        }
    }

    fn audit_ui(&mut self, ui: &mut Ui, Editing { fitting, shared, .. }: &mut Editing) {
        look::hint(ui, "The hitboxes are measured against the CAD, at rest and at speed.");
        let Some(latest) = asked_for(ui, &mut self.audit, Icon::Ruler, "Run the audit") else { return };
        latest.want((), |()| {
            let (name, opener, folder) =
                (fitting.entry().name, fitting.opener(shared), shared.workspace.folder.join("hitboxes"));
            let task = shared.workers.start(move |status| {
                let (source, progress, warnings) = (opener.source()?, &status.progress, &status.warnings);
                let hitboxes = HitboxFile::of(&name, source.rig(progress, warnings)?.with_model(()));
                let audit = source.audit((&hitboxes, None), [None; 2], progress, warnings)?;
                let page = (
                    format!("{name}.audit.html"),
                    pitcrew_export::audit_html(&audit, &warnings.to_vec()).into_bytes(),
                );
                Ok((audit.summary(), write_outputs(&folder, &[page], warnings)?.remove(0)))
            });
            shared.jobs.list(format!("Audit {}", fitting.name()), fitting.command_as("audit", shared), task)
        });
        look::status(ui, latest);
        if let Some((table, report)) = latest.fresh() {
            table_ui(ui, table);
            if look::button(ui, Icon::ExternalLink, "Open the report").clicked() {
                shared.notices.reveal(report);
            }
        }
    }

    fn notes_ui(&mut self, ui: &mut Ui, Editing { scene, fitting, shared, .. }: &mut Editing) {
        let (scene, name, library) =
            ((*scene).clone(), fitting.entry().name, shared.workspace.library.clone());
        self.notes.compute(shared.jobs.announced, &shared.workers, move |_, _| {
            let baked =
                pitcrew_bakers::roster(&library).ok().and_then(|mut roster| roster.remove_entry(&name));
            let Some((baked, bot)) = baked.zip(scene.bot.as_ref()) else {
                return Ok(Err("It has not been baked yet."));
            };
            let [before, after] =
                [baked, (name, BakedRobot::Cad(bot.set.clone().into()))].map(|it| Roster::from([it]));
            let table = PatchNotes::between(&before, &after).0[0].table();
            let changed = table.map(|Table(mut rows)| {
                rows.retain(|row| row[1] != row[2]);
                Table(rows)
            });
            Ok(changed.filter(|table| table.0.len() > 1).ok_or("It is as it was last baked."))
        });
        match self.notes.value() {
            Some(Ok(table)) => {
                look::hint(ui, "What has changed since it was last baked.");
                table_ui(ui, table);
            }
            Some(Err(remark)) => look::hint(ui, remark),
            None => {}
        }
        let button = look::button(ui, Icon::FileDiff, "Notes for every robot…");
        if button
            .on_hover_text("Pick the library of an earlier release, to compare with the last bake.")
            .clicked()
        {
            shared.ask(Request::Ask(Dialog::EarlierLibrary));
        }
    }
}

/// Writes a page of what has changed between an earlier library and the project's.
pub fn patch_notes(earlier: PathBuf, shared: &mut Shared) {
    shared.run(
        "Write patch notes",
        CommandLine::of("patch-notes").word(earlier.display()),
        move |workspace, status| {
            let (before, after) =
                (pitcrew_bakers::roster(&earlier)?, pitcrew_bakers::roster(&workspace.library)?);
            let files = PatchNotes::between(&before, &after).files();
            status.tell(
                "they are ready",
                write_outputs(&workspace.folder.join("hitboxes"), &files, &status.warnings)?.pop(),
            );
            Ok(())
        },
    );
}

/// A button, until it has been clicked.
fn asked_for<'a, T: Default>(
    ui: &mut Ui,
    check: &'a mut Option<T>,
    icon: Icon,
    text: &str,
) -> Option<&'a mut T> {
    if check.is_none() && look::button(ui, icon, text).clicked() {
        *check = Some(T::default());
    }
    check.as_mut()
}

/// A panel is too narrow for a grid, so each row has its name over its cells.
fn table_ui(ui: &mut Ui, Table(rows): &Table) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, row) in rows.iter().enumerate() {
            if index > 0 {
                ui.add_space(4.0);
                look::hint(ui, &look::in_words(&row[0]));
            }
            ui.columns(row.len() - 1, |columns| {
                for (ui, cell) in columns.iter_mut().zip(&row[1..]) {
                    ui.add(
                        Label::new(if index == 0 { look::bold(cell, 12.0) } else { RichText::new(cell) })
                            .wrap(),
                    );
                }
            });
        }
    });
}
