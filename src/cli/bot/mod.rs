//! `pitcrew bot`.

mod check;
mod list;

use pitcrew_project::Project;

use super::console::Console;
use super::{Failure, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the project's bots
    #[command(after_help = "Example:\n  pitcrew bot list --json")]
    List,
    /// Check a bot against the rules, and show its stats
    Check(check::Arguments),
    /// List the catalogue: parts, armour, classes, paints and stickers
    #[command(after_help = "Example:\n  pitcrew bot parts")]
    Parts,
}

pub fn run(command: &Command, project: &Project, console: Console) -> Result<Status, Failure> {
    match command {
        Command::List => list::bots(project, console),
        Command::Check(arguments) => check::run(arguments, project, console),
        Command::Parts => Ok(list::catalogue(&project.catalogue, console)),
    }
}
