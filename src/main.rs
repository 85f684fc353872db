//! The `pitcrew` program.

mod cli;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use pitcrew_project::Project;

use cli::console::Console;
use cli::{Failure, Status};

/// Hitboxes from CAD, baked assets, and screenshots and reels of real fights, for robot-combat games.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The project's folder [default: the one in or above the current folder, else the built-in one]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Every command")]
    project: Option<PathBuf>,
    /// Print one JSON document on stdout, in place of the summary
    #[arg(long, global = true, help_heading = "Every command")]
    json: bool,
    /// How many threads to use; the output is the same with any [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Every command")]
    threads: Option<NonZeroUsize>,
}

const AFTER_HELP: &str = "\
Examples:
  pitcrew rig robot.step          hitboxes, wheels and weapons
  pitcrew new my_game             a project with bots, sets and recipes to edit
  pitcrew add robot.step          a CAD robot on the project's roster
  pitcrew capture reel rumble     a film of a team match
  pitcrew doctor                  what is missing on this machine

Exit status: 0 done; 1 a check or a stated limit was not met; 2 bad input or usage; 3 the machine failed.";

const COMPLETIONS: &str = "\
Examples:
  pitcrew completions bash > ~/.local/share/bash-completion/completions/pitcrew
  pitcrew completions fish > ~/.config/fish/completions/pitcrew.fish
  pitcrew completions powershell >> $PROFILE";

#[derive(Subcommand)]
enum Command {
    /// Open the desktop hub, as `pitcrew` alone does
    #[cfg(feature = "hub")]
    Hub(cli::hub::Arguments),
    /// Bring a CAD robot into the project, rigged, with a robot file to edit. Or a picture or a sound
    Add(cli::add::Arguments),
    /// Fit convex hitboxes to CAD files
    Hitbox(cli::hitbox::Arguments),
    /// Sort a robot's parts into moving bodies, and fit hitboxes to each
    Rig(cli::rig::Arguments),
    /// Measure the roster's hitboxes, or any others, against the CAD
    Audit(cli::audit::Arguments),
    /// List a CAD file's parts, and draw them with their numbers
    Parts(cli::parts::Arguments),
    /// Bake the project's recipes into an asset library
    Bake(cli::bake::Arguments),
    /// Say what changed in the roster between two bakes, as Markdown and as a page
    PatchNotes(cli::patch_notes::Arguments),
    /// Write a project to start from
    New(cli::project::NewArguments),
    /// List and check bots, from the kit or from CAD
    #[command(subcommand, after_help = "Examples:\n  pitcrew bot list\n  pitcrew bot check heron")]
    Bot(cli::bot::Command),
    /// List and check sets: the arenas and stages that fights and reels are in
    #[command(subcommand, after_help = "Examples:\n  pitcrew set list\n  pitcrew set check yard")]
    Set(cli::set::Command),
    /// Fight two bots under real physics, with no display
    Fight(cli::fight::Arguments),
    /// Drop a bot each way up, and see how it comes to rest
    Drop(cli::drop::Arguments),
    /// Measure a bot's top speed, turning rate and spin-up
    Trial(cli::trial::Arguments),
    /// Take screenshots and film reels, with no display and no GPU
    #[command(subcommand, after_help = "Examples:\n  pitcrew capture shots\n  pitcrew capture reel battle")]
    Capture(cli::capture::Command),
    /// Write JSON Schemas for the project's TOML files, so that editors complete them
    #[command(after_help = "Example:\n  pitcrew schemas --project my_game")]
    Schemas,
    /// Say what is missing on this machine, and how to get it
    #[command(after_help = "Example:\n  pitcrew doctor")]
    Doctor,
    /// Print a script that has a shell complete commands and flags
    #[command(after_help = COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // Without it Mesa prints an "error" about Wayland, which does no harm but alarms.
        // SAFETY: there is no other thread yet.
        #[expect(unsafe_code)]
        unsafe {
            std::env::set_var("XDG_RUNTIME_DIR", "/");
        }
    }
    let Arguments { command, project, json, threads } = Arguments::parse();
    cli::signals::install();
    let open_project = || Project::open(project.as_deref());
    let console = Console { json };
    let status = start_threads(threads).and_then(|()| match command.map_or_else(usual_command, Ok)? {
        #[cfg(feature = "hub")]
        Command::Hub(arguments) => cli::hub::run(arguments, open_project(), console),
        Command::Add(arguments) => cli::add::run(arguments, &open_project()?, console),
        Command::Hitbox(arguments) => cli::hitbox::run(&arguments, &open_project()?.catalogue, console),
        Command::Rig(arguments) => cli::rig::run(&arguments, &open_project()?.catalogue, console),
        Command::Audit(arguments) => cli::audit::run(&arguments, &open_project()?, console),
        Command::Parts(arguments) => cli::parts::run(&arguments, &open_project()?.catalogue, console),
        Command::Bake(arguments) => cli::bake::run(&arguments, project.as_deref(), console),
        Command::PatchNotes(arguments) => cli::patch_notes::run(&arguments, console),
        Command::New(arguments) => cli::project::new(&arguments, console),
        Command::Bot(command) => cli::bot::run(&command, &open_project()?, console),
        Command::Set(command) => cli::set::run(&command, &open_project()?, console),
        Command::Fight(arguments) => cli::fight::run(&arguments, &open_project()?, console),
        Command::Drop(arguments) => cli::drop::run(&arguments, &open_project()?, console),
        Command::Trial(arguments) => cli::trial::run(&arguments, &open_project()?, console),
        Command::Capture(command) => cli::capture::run(&command, &open_project()?, console),
        Command::Schemas => cli::project::schemas(&open_project()?, console),
        Command::Doctor => Ok(cli::doctor::run(project.as_deref(), console)),
        Command::Completions { shell } => Ok(completions(shell, console)),
    });
    // The hub may have been closed in the middle of one.
    pitcrew_cad::stop_conversions();
    let status = status.unwrap_or_else(|failure| console.give_up(&failure));
    let was_cut_short = status != Status::Done && cli::signals::has_come();
    ExitCode::from(if was_cut_short { Status::Interrupted } else { status } as u8)
}

fn completions(shell: clap_complete::Shell, console: Console) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "pitcrew", &mut script);
    if !console.json {
        // A reader that has gone away is no reason to fail.
        let _ = std::io::stdout().write_all(&script);
    }
    console.document(
        &serde_json::json!({"status": Status::Done as u8, "script": String::from_utf8_lossy(&script)}),
    );
    Status::Done
}

fn usual_command() -> Result<Command, Failure> {
    #[cfg(feature = "hub")]
    return Ok(Command::Hub(Default::default()));
    #[cfg(not(feature = "hub"))]
    Err(Failure::new(
        Status::BadInput,
        "this build has no hub, so it needs a command; `pitcrew --help` lists them",
    ))
}

fn start_threads(threads: Option<NonZeroUsize>) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get));
    pool.build_global()
        .map_err(|error| Failure::new(Status::MachineFailed, format!("could not start the threads: {error}")))
}
