//! A project's assets, sorted by kind.

use std::sync::LazyLock;

use pitcrew_bakers::Asset;
use serde_json::Value;
use strum::VariantArray;

use super::schema::Schema;
use crate::look;
use crate::work::{Failure, Workspace};

/// A shelf of recipes has their folder's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Shelf {
    Decals,
    Textures,
    Sounds,
    Effects,
    Parts,
    Bots,
    Sets,
}

#[derive(Clone)]
pub struct Item {
    pub shelf: Shelf,
    /// That of its job, such as `decals/skull`.
    pub name: String,
    /// It changes when the asset would.
    pub key: String,
    pub title: String,
    pub asset: Asset,
}

impl Shelf {
    pub fn schema(self) -> Schema {
        static ALL: LazyLock<Vec<(&str, Value)>> = LazyLock::new(pitcrew_bakers::recipe_schemas);
        let own = ALL.iter().find(|(kind, _)| self.to_string().to_lowercase().starts_with(kind));
        Schema::of(own.map_or(&Value::Null, |(_, schema)| schema))
    }

    /// What to say in place of a recipe.
    pub fn source(self) -> &'static str {
        match self {
            Self::Parts => "A part is modelled to the size that the catalogue gives it. Drag to turn it.",
            Self::Bots => "A bot is baked from its own file. Drag to turn it.",
            Self::Sets => "A set is baked from its own file, with its colliders. Drag to turn it.",
            _ => "Its recipe could not be read.",
        }
    }
}

pub fn items(Workspace { project, sets, .. }: &Workspace) -> Result<Vec<Item>, Failure> {
    let mut items = Vec::new();
    for &shelf in Shelf::VARIANTS {
        let assets: Vec<Asset> = match shelf {
            Shelf::Parts => project.catalogue.parts.iter().cloned().map(Asset::Part).collect(),
            Shelf::Bots => project.bots()?.into_iter().map(Asset::Bot).collect(),
            Shelf::Sets => sets.iter().cloned().map(Asset::Set).collect(),
            _ => project.recipes(&shelf.to_string().to_lowercase())?.into_iter().map(Asset::Recipe).collect(),
        };
        items.extend(assets.into_iter().filter_map(|asset| {
            let [name, key] = asset.identity(project)?;
            let title = match &asset {
                Asset::Part(part) => part.name.clone(),
                _ => look::in_words(name.rsplit('/').next()?),
            };
            Some(Item { shelf, name, key, title, asset })
        }));
    }
    Ok(items)
}
