//! A kit bot or a CAD robot, as `robots/NAME`.

use std::collections::BTreeMap;
use std::sync::Arc;

use pitcrew_arena::design::of_kit;
use pitcrew_combat::Design;
use pitcrew_combat::design::{ArmKind, Mount};
use pitcrew_project::{BotEntry, BotKind, LoadedBot, Origin, Project};
use serde_json::{Value, json};

use super::{Engine, description, unity};
use crate::audio;
use crate::bake::{Inputs, Job};
use crate::mesh::linked::{self, KitModel};
use crate::rigged::Unrigged;

enum Source {
    Kit(Box<(Design, KitModel)>),
    Cad(Box<Unrigged>),
}

pub(super) fn job(engine: Engine, entry: BotEntry, project: &Project) -> Job {
    let (project, stem) = (project.clone(), format!("robots/{}", entry.name));
    Inputs::new().job(stem.clone(), |inputs| {
        inputs.add("the project's `feel`", json!(project.feel.tuning()).to_string().as_bytes());
        let source = match entry.kind {
            BotKind::Kit => {
                let model = KitModel::read(&project, &entry, inputs)?;
                let design = Design { name: entry.name.clone(), ..of_kit(model.layout()) };
                inputs.add("its figures", json!(design).to_string().as_bytes());
                Source::Kit(Box::new((design, model)))
            }
            BotKind::Cad => Source::Cad(Unrigged::read(&entry, &project, inputs)?.into()),
        };
        let has_sound = matches!(engine, Engine::Godot | Engine::Web);
        let recipes = project.all_recipes("sounds")?.into_iter().filter(|_| has_sound);
        let sounds = BTreeMap::from_iter(recipes.map(|file| (file.stem(), audio::paths(&file))));
        inputs.add("the list of sounds", json!(sounds).to_string().as_bytes());
        Ok(Box::new(move |progress, warnings| {
            let (design, origin, mut files, own_sounds) = match &source {
                Source::Kit(kit) => {
                    let (design, model) = &**kit;
                    let origin = Origin::Kit(model.layout().clone().into());
                    (design.clone(), origin, model.files(design), has_sound.then(|| model.sounds()))
                }
                Source::Cad(unrigged) => {
                    let (bot, robot, _) = unrigged.rig(progress, warnings)?;
                    let design = bot.design(&entry.name, &Default::default());
                    let (files, sounds) = (
                        linked::of_cad(&robot, &design),
                        has_sound.then(|| crate::robot::sounds(&entry.name, &robot)),
                    );
                    (design, Origin::Cad(bot.into()), files, sounds)
                }
            };
            files.extend(own_sounds.transpose()?.into_iter().flatten());
            let bot = LoadedBot { entry: entry.clone(), design: Arc::new(design), origin };
            let (ending, mut fields) = match engine {
                Engine::Unity => ("pitbot", unity::describe(&bot.design)),
                _ => ("json", description::of(&bot.design)),
            };
            (fields["title"], fields["tuning"]) = (bot.title().into(), json!(project.feel.tuning()));
            if has_sound {
                add_sounds(&mut fields, &bot, &project, &sounds);
                let hits = Vec::from_iter(
                    files.iter().map(|(path, _)| path).filter(|it| it.starts_with("audio/hit/")),
                );
                if !hits.is_empty() {
                    fields["sounds"]["heavy"] = json!(hits);
                }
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
