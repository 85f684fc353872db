//! Films a reel, or makes a store's page of it.

use eframe::egui::Ui;
use pitcrew_base::counted;
use pitcrew_capture::Container::{Gif, Mp4, Png, Webm};
use pitcrew_capture::{Container, Quality, ReelOptions, Size, StoreOptions};

use crate::look::{self, Icon};
use crate::shared::Shared;
use crate::tabs::capture::controls::{quality_ui, unusual};
use crate::work::CommandLine;

const SIZES: [[u32; 2]; 6] =
    [[640, 360], [1280, 720], [1920, 1080], [3840, 2160], [1080, 1080], [1080, 1920]];

#[derive(Default)]
pub struct Render {
    /// With none, it is the script's.
    pub size: Option<Size>,
    quality: Quality,
    container: Container,
    /// It waits for the script to be saved.
    order: Option<Order>,
}

#[derive(Clone, Copy)]
pub enum Order {
    Film,
    Store,
}

impl Order {
    fn title(self, name: &str) -> String {
        match self {
            Self::Film => format!("Render {}", look::in_words(name)),
            Self::Store => format!("Make a store's page of {}", look::in_words(name)),
        }
    }
}

impl Render {
    pub fn ui(&mut self, ui: &mut Ui, name: &str, shared: &mut Shared) {
        let name_of = |size: Option<Size>| {
            size.map_or("The reel's own".to_owned(), |Size([width, height])| format!("{width} × {height}"))
        };
        let sizes = [None].into_iter().chain(SIZES.map(Size).map(Some)).map(|size| (size, name_of(size)));
        self.size = look::row(ui, "Size", |ui| look::picker(ui, "Size", &name_of(self.size), sizes))
            .unwrap_or(self.size);
        quality_ui(ui, &mut self.quality);
        let formats = [(Mp4, "MP4"), (Webm, "WebM"), (Gif, "GIF"), (Png, "PNG")];
        look::row(ui, "Format", |ui| look::segmented(ui, &mut self.container, &formats));

        let (last, mut output) = (shared.jobs.titled(&Order::Film.title(name)), None);
        let buttons = |ui: &mut Ui| {
            let render = look::primary(ui, Icon::Clapperboard, "Render");
            let file = last.and_then(|job| job.status.report.get()?.1.clone());
            output = file.filter(|_| look::button(ui, Icon::ExternalLink, "Open the last one").clicked());
            render
        };
        if look::job_button(ui, last, |ui| ui.horizontal(buttons).inner) {
            self.order = Some(Order::Film);
        }
        let store = |ui: &mut Ui| {
            look::button(ui, Icon::Store, "Make a store's page").on_hover_text(
                "Capsules, screenshots and a trailer, at the sizes that Steam and itch.io ask for.",
            )
        };
        if look::job_button(ui, shared.jobs.titled(&Order::Store.title(name)), store) {
            self.order = Some(Order::Store);
        }
        output.iter().for_each(|file| shared.notices.reveal(file));
        look::command(ui, &self.command(Order::Film, name));
    }

    pub fn take_order(&mut self) -> Option<Order> {
        self.order.take()
    }

    fn command(&self, order: Order, name: &str) -> CommandLine {
        let command = match order {
            Order::Film => CommandLine::of("capture reel")
                .word(name)
                .flag("--size", self.size)
                .flag("--format", unusual(self.container)),
            Order::Store => CommandLine::of("capture store").word(name),
        };
        command.flag("--quality", unusual(self.quality))
    }

    pub fn start(&self, order: Order, name: &str, shared: &mut Shared) {
        let (&Self { size, quality, container, .. }, reel) = (self, name.to_owned());
        shared.run(order.title(name), self.command(order, name), move |workspace, status| {
            let (output, loader) = (workspace.screenshots(), workspace.loader(status));
            match order {
                Order::Film => {
                    let options = ReelOptions {
                        output,
                        size,
                        quality,
                        containers: vec![container],
                        ..ReelOptions::default()
                    };
                    let film = pitcrew_capture::reel(reel.as_ref(), &options, loader)?;
                    status.tell(
                        format!("wrote {}", workspace.short(&film.files[0])),
                        film.files.into_iter().next(),
                    );
                }
                Order::Store => {
                    let options = StoreOptions { output, quality, ..StoreOptions::default() };
                    let files = pitcrew_capture::store(reel.as_ref(), &options, loader)?;
                    status.tell(
                        format!("wrote {}", counted(files.len(), "file", "files")),
                        Some(options.output),
                    );
                }
            }
            Ok(())
        });
    }
}
