//! `pitcrew audit`.

use std::path::{Path, PathBuf};

use pitcrew::{Length, Progress, Warning, Warnings};
use pitcrew_base::output::write_outputs;
use pitcrew_base::{FileError, millimetres};
use pitcrew_hitbox::{Audit, HitboxFile};
use pitcrew_project::{BotEntry, BotKind, CadSource, Project, ProjectWarning};
use serde_json::{Value, json};

use super::console::{Console, extend, failure_json, headline, paths_json, warnings_json};
use super::{Failure, ReadFlags, Status, WeaponFlag};

const EXAMPLES: &str = "\
Examples:
  pitcrew audit --max-error 3% --max-shapes 32     every CAD robot of the project
  pitcrew audit waist_drum undercutter
  pitcrew audit robot.glb hand_made.obj
  pitcrew audit robot.glb new.hitbox.json --before old.hitbox.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// CAD robots, by name or by file, with the hitboxes that ship [default: all of the project's]. Or one, and then a
    /// file of any hitboxes: Pitcrew's JSON, or an OBJ or a GLB with one convex mesh for each
    #[arg(value_name = "BOT")]
    subjects: Vec<PathBuf>,
    /// Earlier hitboxes to compare one robot's with
    #[arg(long, value_name = "OLD")]
    before: Option<PathBuf>,
    /// Exit with 1 if the excess or the miss, at rest or at speed, is over this: 3mm, 0.1in, or 1% of the model's box diagonal
    #[arg(long, value_name = "LEN", allow_hyphen_values = true)]
    max_error: Option<Length>,
    /// Measure the excess by a ball this wide that comes from outside [default: the one that they were fitted with]
    #[arg(long, value_name = "LEN", allow_hyphen_values = true)]
    probe: Option<Length>,
    /// Exit with 1 if a robot has more shapes than this
    #[arg(long, value_name = "N")]
    max_shapes: Option<usize>,
    #[command(flatten)]
    weapon: WeaponFlag,
    /// The folder to write the reports into
    #[arg(short, long, value_name = "DIR", default_value = "hitboxes")]
    output: PathBuf,
    #[command(flatten)]
    read: ReadFlags,
}

/// One robot's audit.
struct Outcome {
    audit: Audit,
    files: Vec<PathBuf>,
    /// Each limit that it does not meet, in words.
    faults: Vec<String>,
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let roster = project.bots()?;
    let is_file = |word: &Path| {
        let is_name = roster.iter().any(|bot| word.as_os_str().eq_ignore_ascii_case(&bot.name));
        !is_name && (word.extension().is_some() || word.exists())
    };
    let bots = match &arguments.subjects[..] {
        [model, hitboxes] if is_file(hitboxes) => {
            return one(&cad_robot(model, project)?, Some(hitboxes), arguments, project, console);
        }
        [] => Vec::from_iter(roster.into_iter().filter(|bot| bot.kind == BotKind::Cad)),
        names => names.iter().map(|name| cad_robot(name, project)).collect::<Result<_, _>>()?,
    };
    match (&bots[..], &arguments.before) {
        ([bot], Some(_)) => one(bot, None, arguments, project, console),
        (_, Some(_)) => Err(Failure::new(
            Status::BadInput,
            "--before is for one robot; `pitcrew patch-notes` compares rosters",
        )),
        (_, None) => several(&bots, arguments, project, console),
    }
}

fn cad_robot(name: &Path, project: &Project) -> Result<BotEntry, FileError> {
    let bot = Some(project.bot(name)?).filter(|bot| bot.kind == BotKind::Cad);
    bot.ok_or_else(|| FileError::new(name, "it is a kit bot, which has no CAD to be held against"))
}

/// With all of its tables.
fn one(
    bot: &BotEntry,
    hitboxes: Option<&Path>,
    arguments: &Arguments,
    project: &Project,
    console: Console,
) -> Result<Status, Failure> {
    let (outcome, warnings) = console.run(&bot.name, Some(&bot.file.path), |progress, warnings| {
        Outcome::of(bot, hitboxes, arguments, project, progress, warnings)
    });
    let outcome = outcome?;
    let Outcome { audit, files, .. } = &outcome;
    let tables = [audit.summary(), audit.floors()];
    let [excess, miss] = audit.after.worst_places();
    let lead =
        [headline(&audit.model), format!("  excess  {excess}"), format!("  miss    {miss}"), String::new()];
    let wrote = files.iter().map(|file| format!("wrote {}", file.display()));
    let tables = tables.iter().flat_map(|table| table.lines().into_iter().chain([String::new()]));
    lead.into_iter().chain(tables).chain(wrote).for_each(|line| console.say(&line));
    let (status, report) = report(bot, &Ok(outcome), &warnings, console);
    console.finish(status, report)
}

/// With a line for each. One that cannot be read stops no other.
fn several(
    bots: &[BotEntry],
    arguments: &Arguments,
    project: &Project,
    console: Console,
) -> Result<Status, Failure> {
    let (mut worst, mut reports) = (Status::Done, Vec::new());
    let mut rows = vec![["robot", "shapes", "excess", "miss", "verdict", "report"].map(str::to_owned)];
    for bot in bots {
        let (outcome, warnings) = console.run(&bot.name, Some(&bot.file.path), |progress, warnings| {
            Outcome::of(bot, None, arguments, project, progress, warnings)
        });
        let (status, report) = report(bot, &outcome, &warnings, console);
        let [shapes, excess, miss, page] = outcome.map_or_else(|_| Default::default(), |it| it.cells());
        let verdict = if status == Status::Done { "passes" } else { "fails" };
        rows.push([bot.name.clone(), shapes, excess, miss, verdict.to_owned(), page]);
        reports.push(report);
        worst = worst.max(status);
    }
    if bots.is_empty() {
        console.say("the project has no CAD robot to audit")
    } else {
        console.table(&rows)
    }
    console.finish(worst, json!({"robots": reports}))
}

/// Tells of any failure. Returns the robot's status, and its document for `--json`.
fn report(
    bot: &BotEntry,
    outcome: &Result<Outcome, Failure>,
    warnings: &[Warning],
    console: Console,
) -> (Status, Value) {
    let mut report = json!({
        "name": bot.name,
        "file": bot.file.path.to_string_lossy(),
        "status": Status::Done as u8,
        "warnings": warnings_json(warnings),
    });
    let failure = match outcome {
        Ok(Outcome { audit, files, faults }) => {
            report["output_from_file"] = json!(audit.model.output_from_file().transpose().to_cols_array_2d());
            report["files"] = paths_json(files);
            extend(&mut report, json!(audit.after));
            audit.before.iter().for_each(|before| report["before"] = json!(before));
            (!faults.is_empty()).then(|| {
                Failure::new(
                    Status::LimitNotMet,
                    format!("{}: {}", audit.after.hitboxes.name, faults.join("; ")),
                )
            })
        }
        Err(failure) => Some(Failure::new(failure.status, &failure.message)),
    };
    let Some(failure) = failure else { return (Status::Done, report) };
    console.error(&failure.message);
    extend(&mut report, failure_json(&failure));
    (failure.status, report)
}

impl Outcome {
    /// With no file of hitboxes, it takes those that ship.
    fn of(
        bot: &BotEntry,
        hitboxes: Option<&Path>,
        arguments: &Arguments,
        project: &Project,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Self, Failure> {
        progress.begin("reading", 0);
        let read = |path: &Path| HitboxFile::read(path, warnings);
        let (given, before) =
            (hitboxes.map(read).transpose()?, arguments.before.as_deref().map(read).transpose()?);
        let mut flags = arguments.weapon.added_to(arguments.read.settings());
        flags.read.unit = flags.read.unit.or(given.as_ref().and_then(HitboxFile::unit));
        let source = CadSource::open(&bot.file, &flags, &project.catalogue)?;
        let (after, missed) = match given {
            Some(given) => (given, None),
            None => {
                let set = source.rig(progress, warnings)?;
                let missed = ProjectWarning::of_missed_tolerance(set.fit);
                (HitboxFile::of(&bot.name, set.with_model(())), missed)
            }
        };
        // Otherwise the rig has told of the reading already.
        if hitboxes.is_some() {
            source.robot(progress, warnings)?;
        }
        let lengths = [arguments.max_error, arguments.probe];
        let audit = source.audit((&after, before.as_ref()), lengths, progress, warnings)?;
        let faults =
            missed.map(|missed| missed.to_string()).into_iter().chain(faults(&audit, arguments)).collect();
        Ok(Self { files: write(&audit, &arguments.output, warnings)?, audit, faults })
    }

    fn cells(&self) -> [String; 4] {
        let (found, diagonal) = (&self.audit.after, self.audit.model.bounds().diagonal());
        [
            found.shapes.to_string(),
            format!(
                "{} ({:.1}%)",
                found.distance(found.errors.excess),
                100.0 * found.errors.excess / diagonal
            ),
            found.distance(found.errors.miss),
            self.files[0].display().to_string(),
        ]
    }
}

fn faults(
    audit: &Audit,
    Arguments { max_error, max_shapes, .. }: &Arguments,
) -> impl Iterator<Item = String> {
    let too_far = max_error.and_then(|limit| {
        let limit = limit.resolve(audit.model.bounds().diagonal());
        let (kind, error) = audit.after.distances().into_iter().find(|&(_, error)| error > limit)?;
        Some(format!(
            "the {kind} is {} mm, over the --max-error of {} mm",
            millimetres(error),
            millimetres(limit)
        ))
    });
    let shapes = audit.after.shapes;
    let too_many = max_shapes.filter(|&most| shapes > most);
    too_far
        .into_iter()
        .chain(too_many.map(|most| format!("it has {shapes} shapes, over the --max-shapes of {most}")))
}

fn write(audit: &Audit, folder: &Path, warnings: &Warnings) -> Result<Vec<PathBuf>, Failure> {
    let name = audit.model.name();
    let page = pitcrew_export::audit_html(audit, &warnings.to_vec()).into_bytes();
    let mut files = vec![(format!("{name}.audit.html"), page)];
    if audit.before.is_some() {
        let tables = [audit.summary(), audit.floors()].map(|table| table.markdown().join("\n") + "\n");
        files.push((format!("{name}.audit.md"), tables.join("\n").into_bytes()));
    }
    Ok(write_outputs(folder, &files, warnings)?)
}
