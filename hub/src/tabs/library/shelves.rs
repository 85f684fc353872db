//! A project's assets, sorted by kind.

use std::sync::LazyLock;

use pitcrew_bakers::Asset;
use pitcrew_project::AssetKind;
use serde_json::Value;
use strum::VariantArray;

use crate::form::Schema;
use crate::look;
use crate::work::{Failure, Workspace};

#[derive(Clone)]
pub struct Item {
    pub kind: AssetKind,
    /// What files call it.
    pub name: String,
    /// Such as `decals/skull`.
    pub job: String,
    /// It changes when the asset would.
    pub key: String,
    pub title: String,
    pub asset: Asset,
}

/// Reels are in the capture tab.
pub fn shelves() -> impl Iterator<Item = AssetKind> {
    AssetKind::VARIANTS.iter().copied().filter(|&kind| kind != AssetKind::Reel)
}

/// That of a recipe, or for a part the catalogue's.
pub fn schema(kind: AssetKind) -> Schema {
    static ALL: LazyLock<Vec<(&str, Value)>> = LazyLock::new(|| {
        [
            pitcrew_bakers::recipe_schemas(),
            vec![("part", pitcrew_base::schema_of::<pitcrew_kit::Catalogue>().into())],
        ]
        .concat()
    });
    let own = ALL.iter().find(|(name, _)| *name == kind.to_string());
    Schema::of(own.map_or(&Value::Null, |(_, schema)| schema))
}

/// What to say in place of a recipe.
pub fn source(kind: AssetKind) -> &'static str {
    match kind {
        AssetKind::Part => "It is built in. Duplicate it to have one that you can change.",
        AssetKind::Bot => "A bot is baked from its own file. Drag to turn it.",
        AssetKind::Set => "A set is baked from its own file, with its colliders. Drag to turn it.",
        _ => "Its recipe could not be read.",
    }
}

pub fn items(workspace: &Workspace) -> Result<Vec<Item>, Failure> {
    let Workspace { project, sets, .. } = workspace;
    let mut items = Vec::new();
    for kind in shelves() {
        let assets: Vec<Asset> = match kind {
            AssetKind::Part => project.catalogue.parts.iter().cloned().map(Asset::Part).collect(),
            AssetKind::Bot => project.bots()?.into_iter().map(Asset::Bot).collect(),
            AssetKind::Set => sets.iter().cloned().map(Asset::Set).collect(),
            _ => project.recipes(kind.folder())?.into_iter().map(Asset::Recipe).collect(),
        };
        items.extend(assets.into_iter().filter_map(|asset| {
            let [job, key] = asset.identity(project)?;
            let name = job.rsplit('/').next()?.to_owned();
            let title = match &asset {
                Asset::Part(part) => part.name.clone(),
                Asset::Bot(bot) => workspace.title(&bot.name),
                _ => look::in_words(&name),
            };
            Some(Item { kind, name, job, key, title, asset })
        }));
    }
    Ok(items)
}
