//! `pitcrew bot check`.

use std::f64::consts::TAU;
use std::fmt::Display;
use std::path::PathBuf;

use pitcrew::Body;
use pitcrew_base::{FileError, TomlFile, counted};
use pitcrew_kit::{Class, Finding, Layout, Report, Stats};
use pitcrew_project::{BotEntry, BotKind, CadSource, Project};
use serde_json::{Value, json};

use crate::cli::console::{Console, extend, warnings_json};
use crate::cli::{Failure, ReadFlags, Status};

const EXAMPLES: &str = "\
Examples:
  pitcrew bot check heron
  pitcrew bot check bots/mine.toml --json
  pitcrew bot check robot.glb";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A bot's name in the project, a bot file, or a CAD file
    bot: PathBuf,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let entry = project.bot(&arguments.bot)?;
    let mut document = json!({"name": entry.name, "source": entry.kind});
    let is_legal = match entry.kind {
        BotKind::Kit => kit_bot(&entry, project, console, &mut document)?,
        BotKind::Cad => cad_bot(&entry, &arguments.read, project, console, &mut document)?,
    };
    let status = if is_legal { Status::Done } else { Status::LimitNotMet };
    console.finish(status, document)
}

fn kit_bot(
    entry: &BotEntry,
    project: &Project,
    console: Console,
    document: &mut Value,
) -> Result<bool, Failure> {
    let file = entry.file.toml()?;
    let layout = Layout::load(&file, &project.catalogue)?;
    let (report, stats) = (layout.check(), layout.stats());
    extend(document, verdict(&layout.bot.name, &report, &file, &layout.class, stats.mass, console));
    figures(&layout, &stats).iter().for_each(|line| console.say(line));

    let part = |index: usize| {
        let mut part = json!({"name": layout.name(index), "id": layout.parts[index].part.id});
        extend(&mut part, json!(layout.parts[index].pose));
        part
    };
    extend(document, json!(stats));
    document["parts"] = (0..layout.parts.len()).map(part).collect();
    Ok(report.is_legal())
}

fn cad_bot(
    entry: &BotEntry,
    read: &ReadFlags,
    project: &Project,
    console: Console,
    document: &mut Value,
) -> Result<bool, Failure> {
    let (bot, warnings) = console.run(&entry.name, Some(&entry.file.path), |progress, warnings| {
        CadSource::open(&entry.file, &read.settings(), &project.catalogue)?.bot(progress, warnings)
    });
    let bot = bot?;

    let (report, file) = (bot.check(), TomlFile::new(entry.file.path.display(), b""));
    extend(document, verdict(bot.title(), &report, &file, &bot.class, bot.set.mass, console));
    let top_speed = bot.set.rig.as_ref().and_then(|rig| rig.drive.top_speed).unwrap_or_default();
    console.say(&format!("  drive   {} wheels, {top_speed:.1} m/s", bot.wheels()));
    console.table(&Vec::from_iter(bot.set.bodies.iter().map(body_row)));
    bot.guessed.iter().for_each(|guess| console.say(&format!("  guessed {guess}")));
    let more = json!({
        "title": bot.title(),
        "driven_wheels": bot.wheels(),
        "top_speed": top_speed,
        "bodies": bot.set.bodies.iter().map(body_json).collect::<Value>(),
        "guessed": bot.guessed,
        "warnings": warnings_json(&warnings),
    });
    extend(document, more);
    Ok(report.is_legal())
}

fn body_row(body: &Body) -> [String; 6] {
    let motor = body.joint.as_ref().and_then(|joint| joint.torque.zip(joint.speed));
    let motor = motor.map(|(torque, speed)| format!("{torque:.3} N m, {:.0} rpm", speed * 60.0 / TAU));
    let wedges = (!body.wedges.is_empty()).then(|| format!("wedges: {}", body.wedges.join(", ")));
    let materials = Vec::from_iter(body.materials.iter().chain(&body.guessed_material).map(String::as_str));
    [
        format!("  body    {}", body.name),
        body.purpose(),
        counted(body.shapes.len(), "shape", "shapes"),
        format!("{:.3} kg", body.mass),
        materials.join(", "),
        Vec::from_iter(motor.into_iter().chain(wedges)).join("; "),
    ]
}

fn body_json(body: &Body) -> Value {
    let joint = body.joint.as_ref();
    json!({
        "name": body.name,
        "role": body.purpose(),
        "shapes": body.shapes.len(),
        "mass": body.mass,
        "materials": body.materials,
        "guessed_material": body.guessed_material,
        "wedges": body.wedges,
        "torque": joint.and_then(|joint| joint.torque),
        "speed": joint.and_then(|joint| joint.speed),
    })
}

/// Tells of each finding, with its line, and then of the whole.
fn verdict(
    name: &str,
    report: &Report,
    file: &TomlFile,
    class: &Class,
    mass: f64,
    console: Console,
) -> Value {
    let errors = Value::from_iter(report.errors.iter().map(|it| told(it, file, |text| console.error(text))));
    let warnings =
        Value::from_iter(report.warnings.iter().map(|it| told(it, file, |text| console.warning(text))));
    console.say(&format!("{name}: {}", if report.is_legal() { "legal" } else { "not legal" }));
    console.say(&format!("  mass    {mass:.2} kg, of the {:.2} kg {} limit", class.limit, class.id));
    json!({"legal": report.is_legal(), "errors": errors, "warnings": warnings, "mass": mass, "class": class.id, "limit": class.limit})
}

fn told(finding: &Finding<impl Display + serde::Serialize>, file: &TomlFile, tell: impl Fn(&str)) -> Value {
    let located = file.error(&finding.key, &finding.reason);
    tell(&located.to_string());
    let (mut value, FileError { line, cause, .. }) = (json!(finding.reason), located);
    extend(&mut value, json!({"message": cause, "line": line}));
    value
}

fn figures(layout: &Layout, stats: &Stats) -> Vec<String> {
    let Stats { shell_mass, hit_points, volts, watt_hours, peak_demand, peak_supply, .. } = stats;
    let weapons = stats.weapons.iter().map(|weapon| {
        let speed = weapon.rpm.map_or(String::new(), |rpm| format!(", at {rpm:.0} rpm"));
        format!("  weapon  {}: damage {:.0}{speed}", weapon.name, weapon.damage)
    });
    let lines = [
        format!("  armour  {shell_mass:.2} kg of {}; {hit_points:.0} hit points in all", layout.armour.id),
        format!(
            "  power   {volts} V, {watt_hours:.0} Wh; draws up to {peak_demand:.0} W of {peak_supply:.0} W"
        ),
        format!("  drive   {} wheels, {:.1} m/s", stats.driven_wheels, stats.top_speed),
    ];
    lines.into_iter().chain(weapons).collect()
}
