//! Everything that a bot or a set can be made of. Their files hold only the ids.

mod finish;
mod part;

use std::sync::{Arc, LazyLock};

use pitcrew_base::{FileError, Invalid, TomlFile, invalid, suggestion};
use schemars::JsonSchema;
use serde::Deserialize;

pub use finish::{Armour, Paint, Sticker};
pub use part::{Actuator, Battery, FLOOR, Form, Hinge, Kind, Motor, Part, Spinner};
pub use pitcrew_combat::design::{Class, Gun, Shot};

use crate::placement::Collider;
use crate::set::{GROUND, Look, Piece};

const FORMAT: u32 = 1;

static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
    let file = TomlFile::new("the built-in catalogue", include_bytes!("../../../../assets/catalogue.toml"));
    let pieces = TomlFile::new("the built-in pieces", include_bytes!("../../../../assets/pieces.toml"));
    file.parse(FORMAT)
        .and_then(|parts: Catalogue| parts.with(&pieces))
        .expect("a test reads the built-in catalogue")
});

/// A catalogue of parts, pieces and materials. A project's own adds to the built-in one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    #[serde(rename = "format")]
    _format: pitcrew_base::Format<FORMAT>,
    #[serde(default, rename = "part")]
    pub parts: Vec<Arc<Part>>,
    #[serde(default, rename = "armour")]
    pub armours: Vec<Armour>,
    #[serde(default, rename = "class")]
    pub classes: Vec<Class>,
    #[serde(default, rename = "paint")]
    pub paints: Vec<Paint>,
    #[serde(default, rename = "sticker")]
    pub stickers: Vec<Sticker>,
    #[serde(default, rename = "piece")]
    pub pieces: Vec<Arc<Piece>>,
}

/// An id that the catalogue does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} `{id}`; {suggestion}")]
pub struct UnknownId {
    kind: &'static str,
    id: String,
    suggestion: String,
}

trait Entry {
    /// Its key in the file.
    const KIND: &str;
    fn id(&self) -> &str;
}

macro_rules! entries {
    ($($entry:ty: $kind:literal),*) => {$(
        impl Entry for $entry {
            const KIND: &str = $kind;
            fn id(&self) -> &str {
                &self.id
            }
        }
    )*};
}

entries!(Arc<Part>: "part", Armour: "armour", Class: "class", Paint: "paint", Sticker: "sticker");
entries!(Arc<Piece>: "piece", Look: "look");

fn find<'a, T: Entry>(entries: &'a [T], id: &str) -> Result<&'a T, UnknownId> {
    let ids = entries.iter().map(T::id);
    let unknown = || UnknownId { kind: T::KIND, id: id.to_owned(), suggestion: suggestion(id, ids) };
    entries.iter().find(|entry| entry.id() == id).ok_or_else(unknown)
}

/// A project's entry takes the place of a built-in one with its id, so a later built-in one cannot break it.
fn add<T: Entry>(entries: &mut Vec<T>, new: Vec<T>, file: &TomlFile) -> Result<(), FileError> {
    for (index, id) in new.iter().map(T::id).enumerate() {
        let error = |cause: String| Err(file.error(&format!("{}.{index}.id", T::KIND), cause));
        // Ids become the names of baked files.
        if id.is_empty() || !id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-')) {
            return error(format!("the id `{id}` must be lower-case letters, digits, `_` and `-`"));
        }
        if new[..index].iter().any(|earlier| earlier.id() == id) {
            return error(format!("there is already a {} `{id}` in this file", T::KIND));
        }
    }
    for entry in new {
        match entries.iter_mut().find(|known| known.id() == entry.id()) {
            Some(known) => *known = entry,
            None => entries.push(entry),
        }
    }
    Ok(())
}

impl Catalogue {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// This catalogue, with a project's file added to it.
    pub fn with(&self, file: &TomlFile) -> Result<Self, FileError> {
        self.with_models(file, |part, _| Ok(part.collider))
    }

    /// The same. `fit` gives the collider of a part's model, from that one's name.
    pub fn with_models(
        &self,
        file: &TomlFile,
        mut fit: impl FnMut(&Part, &str) -> Result<Collider, FileError>,
    ) -> Result<Self, FileError> {
        let (mut all, mut new): (Self, Self) = (self.clone(), file.parse(FORMAT)?);
        for (index, part) in new.parts.iter_mut().enumerate() {
            let Some(model) = &part.model else { continue };
            let fitted =
                fit(part, model).map_err(|error| file.error(&format!("part.{index}.model"), error))?;
            if part.collider == part::unfitted() {
                Arc::make_mut(part).collider = fitted;
            }
        }
        add(&mut all.parts, new.parts.clone(), file)?;
        add(&mut all.armours, new.armours, file)?;
        add(&mut all.classes, new.classes, file)?;
        add(&mut all.paints, new.paints, file)?;
        add(&mut all.stickers, new.stickers, file)?;
        add(&mut all.pieces, new.pieces.clone(), file)?;
        for (index, piece) in new.pieces.iter().enumerate() {
            all.check(piece).map_err(|it| file.blame(it.under(index).under("piece")))?;
        }

        let sockets = all.parts.iter().flat_map(|part| &part.sockets).map(|socket| socket.kind.as_str());
        let mut seats: Vec<&str> = sockets.chain([FLOOR]).collect();
        seats.sort_unstable();
        seats.dedup();
        for (index, part) in new.parts.iter().enumerate() {
            part.check(&seats).map_err(|it| file.blame(it.under(index).under("part")))?;
        }
        Ok(all)
    }

    /// Finds names in a piece that nothing has.
    fn check(&self, piece: &Piece) -> Result<(), Invalid> {
        for id in piece.looks.iter().flatten() {
            self.look(id).map_err(|error| invalid!("looks" => "{error}"))?;
        }
        let tags = self.pieces.iter().flat_map(|piece| &piece.tags).map(String::as_str);
        let kinds: Vec<&str> = self.categories().into_iter().chain(tags).chain([GROUND]).collect();
        let Some(kind) = piece.only_on.iter().find(|it| !kinds.contains(&it.as_str())) else { return Ok(()) };
        Err(invalid!("only_on" => "no piece has the category or tag `{kind}`; {}", suggestion(kind, kinds)))
    }

    pub fn piece(&self, id: &str) -> Result<&Arc<Piece>, UnknownId> {
        find(&self.pieces, id)
    }

    /// Of the pieces, in the order that each first comes.
    pub fn categories(&self) -> Vec<&str> {
        let mut seen = std::collections::BTreeSet::new();
        self.pieces.iter().map(|piece| piece.category.as_str()).filter(|&it| seen.insert(it)).collect()
    }

    /// What a piece can be finished in: each paint, and each armour.
    pub fn looks(&self) -> impl Iterator<Item = Look> {
        let look = |[id, name]: [&String; 2], colour, [metallic, roughness]: [f64; 2]| Look {
            id: id.clone(),
            name: name.clone(),
            colour,
            metallic,
            roughness,
        };
        let paints = self.paints.iter().map(move |it| look([&it.id, &it.name], it.colour, [0.0, 0.5]));
        let armour = move |it: &Armour| look([&it.id, &it.name], it.colour, [it.metallic, it.roughness]);
        paints.chain(self.armours.iter().map(armour))
    }

    pub fn look(&self, id: &str) -> Result<Arc<Look>, UnknownId> {
        find(&Vec::from_iter(self.looks()), id).cloned().map(Arc::new)
    }

    pub fn part(&self, id: &str) -> Result<&Arc<Part>, UnknownId> {
        find(&self.parts, id)
    }

    pub fn armour(&self, id: &str) -> Result<&Armour, UnknownId> {
        find(&self.armours, id)
    }

    /// `beetle` will do for `beetleweight`.
    pub fn class(&self, id: &str) -> Result<&Class, UnknownId> {
        find(&self.classes, id)
            .or_else(|error| find(&self.classes, &format!("{id}weight")).map_err(|_| error))
    }

    pub fn paint(&self, id: &str) -> Result<&Paint, UnknownId> {
        find(&self.paints, id)
    }

    pub fn sticker(&self, id: &str) -> Result<&Sticker, UnknownId> {
        find(&self.stickers, id)
    }
}
