//! The desktop hub. It holds view state only, and calls the other crates for the work. Internal: the supported API
//! is the `pitcrew` crate's.
//!
//! `shell` is the window round the `tabs`. Each tab draws itself from [`shared::Shared`], starts slow work through
//! `work`, and asks the shell for whatever concerns another tab.

mod form;
mod look;
mod request;
mod shared;
mod shell;
mod speaker;
mod tab;
mod tabs;
mod view;
mod work;

use std::path::PathBuf;

pub use eframe::egui;
pub use shell::screenshot::screenshot;
pub use shell::{Hub, Theme, open_window, window_system};
pub use tab::Tab;

/// How the hub starts.
pub struct Options {
    /// If it could not be opened, the hub says why and goes on without it. In place of the built-in one, it opens
    /// the project that was last open.
    pub project: Result<pitcrew_project::Project, pitcrew_base::FileError>,
    /// By default, the one that was last open.
    pub tab: Option<Tab>,
    /// A CAD file or a bot to open.
    pub file: Option<PathBuf>,
    /// By default, the one that was last chosen.
    pub theme: Option<Theme>,
}

#[derive(Debug, thiserror::Error)]
pub enum HubError {
    #[error("there is no display to open the hub on. `pitcrew --help` lists the commands, which need none")]
    NoDisplay,
    #[error(
        "a window needs {0}; on Debian or Ubuntu, `apt-get install libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0`"
    )]
    NoLibrary(&'static str),
    #[error("the hub's window failed: {0}. `pitcrew --help` lists the commands, which need no window")]
    Window(String),
    #[error(transparent)]
    Render(#[from] pitcrew_render::RenderError),
    #[error("there is no folder for the hub's own files: {0}")]
    NoFolder(String),
}
