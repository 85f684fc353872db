//! `pitcrew parts`.

use std::path::PathBuf;

use pitcrew::{Model, Progress, Robot, Warnings};
use pitcrew_base::output::write_outputs;
use pitcrew_cad::{ModelPart, PartMaterial};
use pitcrew_kit::Catalogue;
use serde_json::{Value, json};

use super::console::{Console, dimensions, headline, warnings_json};
use super::{Failure, ReadFlags, Status};

const EXAMPLES: &str = "\
Examples:
  pitcrew parts robot.glb
  pitcrew parts chassis.stl --units in --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A CAD file: STEP, glTF, GLB, FBX, STL, OBJ, PLY, 3MF, or a zip of one
    model: PathBuf,
    /// The folder to write the picture into
    #[arg(short, long, value_name = "DIR", default_value = "hitboxes")]
    output: PathBuf,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(arguments: &Arguments, catalogue: &Catalogue, console: Console) -> Result<Status, Failure> {
    let draw = |progress: &_, warnings: &_| draw(arguments, catalogue, progress, warnings);
    let (drawn, warnings) = console.run("reading", Some(&arguments.model), draw);
    let (robot, picture) = drawn?;
    let model = robot.model();
    table(model).iter().for_each(|line| console.say(line));
    console.say(&format!("wrote {}", picture.display()));
    console.finish(Status::Done, json!({
        "file": arguments.model.to_string_lossy(),
        "size": model.size(),
        "parts": (1..).zip(model.parts()).map(|(number, part)| details(model, number, part)).collect::<Value>(),
        "assemblies": model.assemblies(),
        "picture": picture.to_string_lossy(),
        "warnings": warnings_json(&warnings),
    }))
}

/// Returns the path of the picture too.
fn draw(
    arguments: &Arguments,
    catalogue: &Catalogue,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<(Robot, PathBuf), Failure> {
    let robot = pitcrew_hitbox::read_robot_with(
        &arguments.model,
        &arguments.read.settings(),
        catalogue,
        progress,
        warnings,
    )?;
    let model = robot.model();
    let picture = (format!("{}.parts.png", model.name()), pitcrew_export::numbered_parts_png(model));
    Ok((robot, write_outputs(&arguments.output, &[picture], warnings)?.remove(0)))
}

fn table(model: &Model) -> Vec<String> {
    let width = model.part_ids().map(|id| id.chars().count()).max().unwrap_or(0).clamp(2, 48);
    let row = |[number, id, triangles, colour, size, assembly]: [&str; 6]| {
        format!("{number:>5}  {id:width$}  {triangles:>9}  {colour:7}  {size:22}  {assembly}")
            .trim_end()
            .to_owned()
    };
    let parts = (1_usize..).zip(model.parts()).map(|(number, part)| {
        let triangles = model.meshes()[part.mesh].triangles.len().to_string();
        let colour = part.colour().map_or("-".to_owned(), |colour| colour.to_string());
        let size = dimensions(model.bounds_of(part).size().to_array());
        row([&number.to_string(), &part.id, &triangles, &colour, &size, &model.path_of(part).join(" / ")])
    });
    let assembly = if model.assemblies().is_empty() { "" } else { "in" };
    [headline(model), row(["#", "id", "triangles", "colour", "size (mm)", assembly])]
        .into_iter()
        .chain(parts)
        .collect()
}

fn details(model: &Model, number: usize, part: &ModelPart) -> Value {
    let bounds = model.bounds_of(part);
    json!({
        "number": number,
        "id": part.id,
        "colour": part.colour().map(|colour| colour.to_string()),
        "alias": part.alias,
        "assembly": part.assembly,
        "materials": model.materials(part).iter().map(|(it, share)| material(it, *share)).collect::<Value>(),
        "mesh": part.mesh,
        "triangles": model.meshes()[part.mesh].triangles.len(),
        "size": bounds.size().to_array(),
        "centre": bounds.centre().to_array(),
    })
}

fn material(material: &PartMaterial, share: f64) -> Value {
    let PartMaterial { name, colour, opacity, metalness, roughness, textures } = material;
    json!({
        "name": name,
        "share": share,
        "colour": colour,
        "opacity": opacity,
        "metalness": metalness,
        "roughness": roughness,
        "textures": Vec::from_iter(textures.keys()),
    })
}
