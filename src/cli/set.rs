//! `pitcrew set`.

use std::path::PathBuf;

use pitcrew_base::{Warnings, counted};
use pitcrew_kit::set::{Loaded, Piece, Refused, Site};
use pitcrew_project::{File, Project, SETS};
use serde_json::{Value, json};

use super::console::{Console, with_progress_bar};
use super::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  pitcrew set check arena
  pitcrew set check sets/mine.toml --json";

/// No more errors than this are printed. The JSON has them all.
const MOST_SHOWN: usize = 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the project's sets, and the built-in ones
    #[command(after_help = "Example:\n  pitcrew set list --json")]
    List,
    /// Check each piece of a set against the rules
    #[command(after_help = EXAMPLES)]
    Check {
        /// A set's name in the project, or a set's file
        set: PathBuf,
    },
    /// List the pieces that sets are built from
    #[command(after_help = "Example:\n  pitcrew set pieces")]
    Pieces,
}

pub fn run(command: &Command, project: &Project, console: Console) -> Result<Status, Failure> {
    match command {
        Command::List => list(project, console),
        Command::Check { set } => check(&project.set(set)?, project, console),
        Command::Pieces => Ok(pieces(project, console)),
    }
}

fn list(project: &Project, console: Console) -> Result<Status, Failure> {
    let files = project.all_recipes(SETS)?;
    let describe = |file: &File| {
        project.read_set(file).map_or_else(|error| error.cause, |it| it.description().to_owned())
    };
    console.table(&Vec::from_iter(files.iter().map(|file| [file.stem(), describe(file)])));
    let entry = |file: &File| json!({"name": file.stem(), "built_in": file.embedded.is_some()});
    console.document(&files.iter().map(entry).collect());
    Ok(Status::Done)
}

fn check(file: &File, project: &Project, console: Console) -> Result<Status, Failure> {
    let (name, source) = (file.stem(), project.read_set(file)?);
    let of_pieces = Warnings::default();
    let (Loaded { authority, refused }, _) =
        with_progress_bar(&name, |progress| source.build(progress, &of_pieces))?;
    let (set, site) = (authority.set(), Site::of(&name, authority.set()));
    let lines = source.text.lines_of_entries("piece");
    let line = |refused: &Refused| lines.get(refused.entry).copied();
    for refused in refused.iter().take(MOST_SHOWN) {
        console.error(&format!(
            "{}: line {}: {}",
            file.path.display(),
            line(refused).unwrap_or(1),
            refused.message()
        ));
    }
    let no_fight = site.as_ref().err().map(|error| format!("no fight can be held in it: {error}"));
    let warnings = Vec::from_iter(of_pieces.to_vec().iter().map(ToString::to_string).chain(no_fight));
    warnings.iter().for_each(|warning| console.warning(warning));

    let (count, is_legal) = (set.count() + refused.len(), refused.is_empty());
    let verdict =
        if is_legal { "legal".to_owned() } else { format!("not legal, with {} refused", refused.len()) };
    let budget = set.settings().rules.budget.map_or(String::new(), |budget| format!(" of {budget}"));
    console.say(&format!(
        "{name} is {verdict}: {}, costing {}{budget}",
        counted(count, "piece", "pieces"),
        set.cost()
    ));
    let floor = site.ok().map(|site| 2.0 * site.ring.half);
    let resized = if set.settings().resize { ", and is resized for each weight class" } else { "" };
    floor.iter().for_each(|it| console.say(&format!("  its floor is {:.2} by {:.2} m{resized}", it.x, it.y)));

    let error = |it: &Refused| {
        let reasons =
            it.reasons.iter().map(|reason| json!({"kind": reason.kind(), "message": reason.to_string()}));
        json!({
            "kind": it.reasons[0].kind(),
            "message": it.message(),
            "line": line(it),
            "piece": it.placement.piece().id,
            "at": it.placement.at(),
            "reasons": reasons.collect::<Value>(),
        })
    };
    let status = if is_legal { Status::Done } else { Status::LimitNotMet };
    console.finish(
        status,
        json!({
            "name": name,
            "legal": is_legal,
            "errors": refused.iter().map(error).collect::<Value>(),
            "warnings": warnings,
            "pieces": count,
            "cost": set.cost(),
            "floor": floor,
        }),
    )
}

fn pieces(project: &Project, console: Console) -> Status {
    let modes = |piece: &Piece| Vec::from_iter(piece.modes.iter().map(|mode| mode.into_str()));
    let goes_on = |piece: &Piece| Vec::from_iter(piece.goes_on.iter().map(|facing| facing.into_str()));
    // A model's is not known until it is read.
    let size = |piece: &Piece| Some(piece.size).filter(|size| size.x > 0.0);
    let row = |piece: &Piece| {
        let size =
            size(piece).map_or("its model's".to_owned(), |it| format!("{} × {} × {}", it.x, it.y, it.z));
        [
            piece.id.clone(),
            piece.category.clone(),
            size,
            piece.cost.to_string(),
            modes(piece).join(", "),
            goes_on(piece).join(", "),
        ]
    };
    let pieces = project.catalogue.pieces.iter().map(|piece| &**piece);
    let heading = ["id", "category", "size (m)", "cost", "placed by", "goes on"].map(str::to_owned);
    console.table(&Vec::from_iter([heading].into_iter().chain(pieces.clone().map(row))));
    let details = |it: &Piece| json!({"id": it.id, "name": it.name, "category": it.category, "size": size(it), "cost": it.cost, "modes": modes(it), "goes_on": goes_on(it)});
    console.document(&pieces.map(details).collect());
    Status::Done
}
