//! A kit bot or a CAD robot, as `robots/NAME`.

use std::collections::BTreeMap;
use std::sync::Arc;

use pitcrew_arena::design::of_kit;
use pitcrew_combat::Design;
use pitcrew_combat::design::{ArmKind, Mount};
use pitcrew_project::{BotEntry, BotKind, LoadedBot, Origin, Project};
use serde_json::{Value, json};

use super::{Engine, description, unity};
use crate::bake::{Inputs, Job};
use crate::mesh::linked::{self, KitModel};
use crate::{audio, rigged};

pub(super) fn job(engine: Engine, entry: BotEntry, project: &Project) -> Job {
    let (project, stem) = (project.clone(), format!("robots/{}", entry.name));
    Inputs::new().job(stem.clone(), |inputs| {
        inputs.add("the project's `feel`", json!(project.feel.tuning()).to_string().as_bytes());
        let kit = match entry.kind {
            BotKind::Kit => Some(KitModel::read(&project, &entry, inputs)?),
            BotKind::Cad => rigged::add_inputs(&entry.file, &project.catalogue, inputs).map(|()| None)?,
        };
        let kit = kit.map(|model| (Design { name: entry.name.clone(), ..of_kit(model.layout()) }, model));
        kit.iter().for_each(|(design, _)| inputs.add("its figures", json!(design).to_string().as_bytes()));
        let has_sound = matches!(engine, Engine::Godot | Engine::Web);
        let recipes = project.all_recipes("sounds")?.into_iter().filter(|_| has_sound);
        let sounds = BTreeMap::from_iter(recipes.map(|file| (file.stem(), audio::paths(&file))));
        inputs.add("the list of sounds", json!(sounds).to_string().as_bytes());
        Ok(Box::new(move |progress, warnings| {
            let (design, origin, mut files) = match &kit {
                Some((design, model)) => {
                    (design.clone(), Origin::Kit(model.layout().clone().into()), model.files(design))
                }
                None => {
                    let (bot, robot, _) = rigged::of(&entry, &project.catalogue, progress, warnings)?;
                    let design = bot.design(&entry.name, &Default::default());
                    let mut files = linked::of_cad(&robot, &design);
                    if has_sound {
                        files.extend(crate::robot::whirs(&entry.name, &robot.set)?);
                    }
                    (design, Origin::Cad(bot.into()), files)
                }
            };
            let bot = LoadedBot { entry: entry.clone(), design: Arc::new(design), origin };
            let (ending, mut fields) = match engine {
                Engine::Unity => ("pitbot", unity::describe(&bot.design)),
                _ => ("json", description::of(&bot.design)),
            };
            (fields["title"], fields["tuning"]) = (bot.title().into(), json!(project.feel.tuning()));
            if has_sound {
                add_sounds(&mut fields, &bot, &project, &sounds);
            }
            files.push((format!("{stem}.{ending}"), format!("{fields}\n").into_bytes()));
            Ok(files)
        }))
    })
}

/// Each is a list of paths, of which one is to be played.
fn add_sounds(
    fields: &mut Value,
    bot: &LoadedBot,
    project: &Project,
    sounds: &BTreeMap<String, Vec<String>>,
) {
    let paths = |name: &str| sounds.get(name).cloned().unwrap_or_else(|| vec![format!("audio/{name}.wav")]);
    let [drive, light, heavy] = ["drive_motor", "impact_steel_light", "impact_steel_heavy"].map(paths);
    fields["sounds"] = json!({"drive": drive, "light": light, "heavy": heavy});
    for (index, link) in bot.design.links.iter().enumerate() {
        fields["links"][index]["sounds"] = json!(match link.mount {
            Mount::Spinner(_) => bot.whir(index, project).map(|name| paths(&name)).unwrap_or_default(),
            Mount::Arm(arm) => paths(match arm.kind {
                ArmKind::Flipper { .. } => "flipper",
                ArmKind::Lifter => "servo",
                ArmKind::Hammer => "hammer",
            }),
            _ => Vec::new(),
        });
    }
}
