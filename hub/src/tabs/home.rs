//! The first tab: the project, where to begin, and what the machine has.

use eframe::egui::{self, RichText, Ui, vec2};
use pitcrew_bakers::{BakeOptions, Engine, Outcome, State};
use pitcrew_base::counted;
use pitcrew_capture::Size;
use pitcrew_capture::stage::props::{Props, Wants};
use pitcrew_project::AssetKind;
use pitcrew_render::{Frame, Look};

use super::Pane;
use super::capture::TAKE_SHOTS;
use crate::Tab;
use crate::look::{self, Icon, Palette, Tone};
use crate::request::{Naming, Request};
use crate::shared::Shared;
use crate::shell::Dialog;
use crate::view::{Picture, Same, Viewport};
use crate::work::{Latest, Workspace};

/// This many stale assets are named.
const NAMED: usize = 4;
const ENGINES: [(Engine, &str); 4] =
    [(Engine::Godot, "Godot"), (Engine::Web, "Web"), (Engine::Unity, "Unity"), (Engine::Rapier, "Rapier")];

#[derive(Default)]
pub struct Home {
    /// It is for a project, and for how many jobs have written in it.
    staleness: Latest<(Workspace, u64), Vec<Outcome>>,
    machine: Latest<(), Vec<(Tone, String)>>,
    showcase: Latest<Workspace, Same<Props>>,
    turn: f32,
    viewport: Viewport<Showcase>,
}

#[derive(Clone, PartialEq)]
struct Showcase {
    props: Same<Props>,
    turn: f32,
}

impl Picture for Showcase {
    fn frame(&self, size: Size, look: Look) -> Frame {
        self.props.showcase.frame(size, self.turn, 0.94, false, &self.props.venue, look)
    }
}

impl Pane for Home {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        look::bar(ui, egui::Panel::top("starts"), |ui| {
            ui.add_space(5.0);
            look::tiles(ui, (ui.available_width() / 5.0 - 6.0).max(150.0), starts(), |ui, start, width| {
                start_ui(ui, start, width, shared)
            });
            ui.add_space(5.0);
        });
        look::side(ui, egui::Panel::left("project"), 340.0, |ui| {
            look::scrolling(ui, |ui| {
                project_ui(ui, shared);
                self.library_ui(ui, shared);
                self.machine_ui(ui, shared);
                if shared.recent.iter().any(|folder| *folder != shared.workspace.folder) {
                    look::section(ui, "Recent projects");
                    recent_ui(ui, shared);
                }
            });
        });
        look::middle(ui, |ui, rect| self.showcase_ui(ui, rect, shared));
    }

    fn refresh(&mut self, _: &mut Shared) {
        self.machine.try_again();
        self.staleness.try_again();
    }
}

impl Home {
    fn library_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.staleness.compute(
            (shared.workspace.clone(), shared.jobs.announced),
            &shared.workers,
            |(workspace, _), status| {
                let options = BakeOptions { check: true, ..BakeOptions::default() };
                Ok(pitcrew_bakers::bake(workspace.loader(status), &options)?)
            },
        );
        look::section(ui, "Asset library");
        match (self.staleness.error(), self.staleness.value()) {
            (Some(error), _) => look::callout(ui, Tone::Bad, error),
            (_, Some(outcomes)) => staleness_ui(ui, outcomes),
            _ => _ = ui.weak("Checking…"),
        }
        if look::job_button(ui, shared.jobs.titled(Shared::BAKE), |ui| {
            look::primary(ui, Icon::Flame, Shared::BAKE)
        }) {
            shared.bake(None);
        }
        look::hint(ui, "Or bake it with a folder for your engine, in which the robots drive.");
        ui.horizontal_wrapped(|ui| {
            for (engine, name) in ENGINES {
                if ui.button(name).clicked() {
                    shared.bake_for(engine);
                }
            }
        });
        look::section(ui, "Screenshots");
        look::hint(ui, "Every bot from each side, compared with the pictures that you last accepted.");
        if look::job_button(ui, shared.jobs.titled(TAKE_SHOTS), |ui| {
            look::button(ui, Icon::Camera, TAKE_SHOTS)
        }) {
            shared.ask(Request::TakeShots);
        }
    }

    fn machine_ui(&mut self, ui: &mut Ui, shared: &Shared) {
        self.machine.want((), |()| {
            let offscreen = shared.offscreen.clone();
            shared.workers.start(move |_| {
                let graphics = match offscreen.gpu() {
                    Ok(gpu) if gpu.is_software() => (
                        Tone::Caution,
                        "No GPU was found. Everything works, but 3D views are slow.".to_owned(),
                    ),
                    Ok(gpu) => (Tone::Good, format!("GPU found: {}", gpu.adapter().name)),
                    Err(error) => (Tone::Bad, error.to_string()),
                };
                let video = match pitcrew_capture::has_ffmpeg() {
                    true => (Tone::Good, "Found ffmpeg, so reels can be video.".to_owned()),
                    false => (
                        Tone::Caution,
                        "No ffmpeg was found, so reels are frames and a WAV. Install it for video."
                            .to_owned(),
                    ),
                };
                Ok(vec![graphics, video])
            })
        });
        look::section(ui, "This machine");
        self.machine.value().into_iter().flatten().for_each(|(tone, text)| look::remark(ui, *tone, text));
    }

    fn showcase_ui(&mut self, ui: &mut Ui, rect: egui::Rect, shared: &Shared) {
        self.showcase.compute(shared.workspace.clone(), &shared.workers, |workspace, status| {
            let wants = Wants { showcase: true, ..Wants::default() };
            Ok(Same::new(Props::gather(&wants, workspace.loader(status))?))
        });
        let Some(props) = self.showcase.value().cloned() else {
            return look::awaiting(ui, rect, "Setting out the showcase", &mut self.showcase);
        };
        self.turn -= 0.005 * self.viewport.sense(ui, rect, "Showcase").drag_delta().x;
        self.viewport.paint(ui, Showcase { props, turn: self.turn }, shared);
        look::floating(ui, rect, egui::Align2::LEFT_TOP, |ui| {
            ui.horizontal(|ui| {
                ui.label(look::bold("Showcase", 13.0));
                ui.weak(format!(
                    "{}. Drag to walk round.",
                    counted(shared.workspace.bots.len(), "robot", "robots")
                ));
            });
        });
    }
}

fn project_ui(ui: &mut Ui, shared: &mut Shared) {
    ui.add(egui::Label::new(look::bold(shared.workspace.name(), 22.0)).truncate());
    if shared.workspace.is_built_in() {
        ui.label(
            "Try anything with these samples. Make a project when you have a game to keep your work in.",
        );
    } else {
        let folder = shared.workspace.folder.clone();
        let link =
            egui::Label::new(RichText::new(folder.display().to_string()).color(Palette::of(ui).accent));
        if ui
            .add(link.truncate().sense(egui::Sense::click()))
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
        {
            shared.notices.reveal(&folder);
        }
    }
    ui.horizontal_wrapped(|ui| {
        for (icon, text, dialog) in [
            (Icon::FolderPlus, "New project…", Dialog::NewProject),
            (Icon::FolderOpen, "Open project…", Dialog::OpenProject),
        ] {
            if look::button(ui, icon, text).clicked() {
                shared.ask(Request::Ask(dialog));
            }
        }
    });
}

/// The projects but the open one.
pub fn recent_ui(ui: &mut Ui, shared: &mut Shared) {
    let others: Vec<_> =
        shared.recent.iter().filter(|&folder| *folder != shared.workspace.folder).cloned().collect();
    for folder in others {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let row = look::list_row(ui, false, Icon::Folder, &name).on_hover_text(folder.display().to_string());
        row.context_menu(|ui| {
            if ui.button("Forget it").clicked() {
                shared.recent.retain(|other| *other != folder);
            }
        });
        if row.clicked() {
            shared.ask(Request::OpenProject(folder));
        }
    }
}

fn staleness_ui(ui: &mut Ui, outcomes: &[Outcome]) {
    let assets = || outcomes.iter().filter(|outcome| !outcome.name.ends_with(".html"));
    let [stale, failed] =
        [State::Stale, State::Failed].map(|state| Vec::from_iter(assets().filter(|it| it.state == state)));
    let (all, is_unbaked) = (assets().count(), assets().all(|outcome| outcome.state != State::Cached));
    match stale.len() {
        _ if is_unbaked => look::remark(ui, Tone::Plain, &format!("None of its {all} assets is baked yet.")),
        0 if failed.is_empty() => look::remark(ui, Tone::Good, &format!("All {all} assets are up to date.")),
        0 => {}
        count => {
            look::remark(ui, Tone::Caution, &format!("{} of {all} stale", counted(count, "asset", "assets")))
        }
    }
    if !is_unbaked {
        let line = |outcome: &&Outcome| {
            let title = look::in_words(outcome.name.rsplit('/').next().unwrap_or_default());
            format!("{title}: {}", outcome.reason.as_deref().unwrap_or_default())
        };
        let more = (stale.len() > NAMED).then(|| format!("and {} more", stale.len() - NAMED));
        stale.iter().take(NAMED).map(line).chain(more).for_each(|line| look::hint(ui, &line));
    }
    for cause in failed.iter().take(NAMED).filter_map(|it| it.reason.as_deref()) {
        look::callout(ui, Tone::Bad, cause);
    }
}

/// What a new user came to do: the tab for it, a title, a line more, and what begins it.
type Start = (Tab, &'static str, &'static str, Request);

fn starts() -> [Start; 5] {
    let in_tab = |tab, title, detail| (tab, title, detail, Request::Show(tab));
    [
        in_tab(Tab::Hitboxes, "Bring in a robot", "Drop its CAD here for hitboxes, wheels and weapons."),
        in_tab(Tab::Library, "Add your art", "Logos, sounds and models, baked for your engine."),
        (
            Tab::Capture,
            "Film a trailer",
            "Cut a real fight to your music.",
            Request::AskName(Naming::New(AssetKind::Reel)),
        ),
        in_tab(Tab::Workshop, "Build a bot", "Draw a chassis, and fill it from the kit."),
        in_tab(Tab::Garage, "Drive and fight", "Take any robot into the arena."),
    ]
}

fn start_ui(ui: &mut Ui, (tab, title, detail, request): Start, width: f32, shared: &mut Shared) {
    let (rect, response) = look::plate(ui, vec2(width, 80.0), title, false);
    let mut inside =
        ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(10.0)).layout(egui::Layout::default()));
    inside.spacing_mut().item_spacing.y = 2.0;
    inside.horizontal(|ui| {
        ui.label(RichText::new(tab.icon().unicode()).size(17.0).color(Palette::of(ui).accent));
        ui.label(look::bold(title, 14.0));
    });
    look::hint(&mut inside, detail);
    if response.clicked() {
        shared.ask(request);
    }
}
