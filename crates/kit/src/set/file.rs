//! The stored forms of sets and blueprints. They hold only where each piece is: what it is joined to follows.

use std::collections::BTreeMap;

use glam::DVec3;
use pitcrew_base::checked::is_default;
use pitcrew_base::{FileError, Format, TomlFile, checked, suggestion, toml_edits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::support::from_the_ground_up;
use super::{
    Authority, Blueprint, Change, HouseRules, MAX_BATCH, Outcome, Placement, Reason, Request, Set, SetRules,
    Settings,
};
use crate::Catalogue;
use crate::placement::Point;

const FORMAT: u32 = 1;
/// A file may list more than a set holds, and be told so, but not without end.
const MAX_LISTED: usize = 100_000;

/// An arena or a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetFile {
    format: Format<FORMAT>,
    /// What people call it. Commands go by its file's name.
    #[serde(default)]
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    description: String,
    /// Whether a fight resizes it to the arena of its weight class.
    #[serde(default, skip_serializing_if = "is_default")]
    resize: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    rules: HouseRules,
    #[serde(default, rename = "piece", skip_serializing_if = "is_default")]
    pieces: Vec<Entry>,
}

/// Pieces to stamp into a set.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BlueprintFile {
    format: Format<FORMAT>,
    #[serde(default)]
    name: String,
    #[serde(rename = "piece")]
    pieces: Vec<Entry>,
}

/// One piece, or a row or an area of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Entry {
    /// The id of a piece in the catalogue.
    id: String,
    /// The middle of its base, in metres. The ground is at y = 0.
    at: Point,
    /// Degrees about x, y and z.
    turn: Option<Point>,
    /// How many there are side by side toward its own +x, and toward its own +z.
    #[serde(default, deserialize_with = "repeat")]
    repeat: Option<[u32; 2]>,
    /// The id of a paint or an armour.
    look: Option<String>,
    /// Whose it is, for limits.
    owner: Option<String>,
}

/// A set that has been built from its file.
pub struct Loaded {
    pub authority: Authority,
    /// What was left out, in the file's order.
    pub refused: Vec<Refused>,
}

#[derive(Clone, Debug)]
pub struct Refused {
    /// The index of its `[[piece]]`.
    pub entry: usize,
    pub placement: Placement,
    pub reasons: Vec<Reason>,
    /// Where a socket that it only just missed would take it.
    pub missed: Option<Placement>,
}

fn repeat<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<[u32; 2]>, D::Error> {
    let counts = checked::list::<_, checked::Whole<1, { MAX_BATCH as u32 }>, 2>(deserializer)?.map(|it| it.0);
    match counts[0] * counts[1] {
        count if count as usize <= MAX_BATCH => Ok(Some(counts)),
        count => Err(serde::de::Error::custom(format!(
            "that is {count} pieces, and one entry has at most {MAX_BATCH}"
        ))),
    }
}

impl Entry {
    fn of(placement: &Placement) -> Self {
        Self {
            id: placement.piece().id.clone(),
            at: Point(placement.at()),
            turn: Some(placement.turn()).filter(|turn| !is_default(turn)).map(Point),
            repeat: None,
            look: placement.look.as_ref().map(|look| look.id.clone()),
            owner: placement.owner.as_deref().map(str::to_owned),
        }
    }

    fn placements(&self, catalogue: &Catalogue) -> Result<Vec<Placement>, (&'static str, crate::UnknownId)> {
        let piece = catalogue.piece(&self.id).map_err(|error| ("id", error))?;
        let mut first =
            Placement::new(piece.clone(), self.at.0, self.turn.map_or(DVec3::ZERO, |turn| turn.0));
        first.look =
            self.look.as_ref().map(|id| catalogue.look(id)).transpose().map_err(|it| ("look", it))?;
        first.owner = self.owner.as_deref().map(Into::into);
        let [across, along] = self.repeat.unwrap_or([1; 2]).map(|count| count as i32);
        Ok((0..along).flat_map(|z| (0..across).map(move |x| [x, z])).map(|it| first.stepped(it)).collect())
    }
}

/// Each with the index of its entry.
fn placements(
    entries: &[Entry],
    text: &TomlFile,
    catalogue: &Catalogue,
) -> Result<Vec<(usize, Placement)>, FileError> {
    let mut all = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let blame = |(key, cause)| text.error(&format!("piece.{index}.{key}"), cause);
        all.extend(entry.placements(catalogue).map_err(blame)?.into_iter().map(|it| (index, it)));
        if all.len() > MAX_LISTED {
            return Err(text.error(&format!("piece.{index}"), format!("it lists over {MAX_LISTED} pieces")));
        }
    }
    Ok(all)
}

impl SetFile {
    pub fn read(text: &TomlFile) -> Result<Self, FileError> {
        text.parse(FORMAT)
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    /// Of its pieces, with repeats.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|entry| entry.id.as_str())
    }

    /// Asks a new authority for each piece, from the ground up. `text` is what this was read from.
    pub fn build(
        &self,
        text: &TomlFile,
        catalogue: &Catalogue,
        rules: SetRules,
    ) -> Result<Loaded, FileError> {
        self.check_limits(text, catalogue)?;
        let Self { name, description, resize, rules: house, .. } = self.clone();
        let mut authority = Authority::new(Settings { name, description, resize, rules: house }, rules);
        let all = placements(&self.pieces, text, catalogue)?;
        let mut refused =
            from_the_ground_up(all.iter().map(|it| &it.1).enumerate().collect(), |index, it| {
                let request = Request { id: index as u64, group: None, change: Change::Place(it.clone()) };
                if let Outcome::Refused(reasons) = authority.submit(request) { reasons } else { Vec::new() }
            });
        authority.forget();
        refused.sort_by_key(|&(index, _)| index);
        let explained = |(index, reasons): (usize, Vec<Reason>)| {
            let (set, (entry, placement)) = (authority.set(), all[index].clone());
            let fits = |it: &Placement| authority.rules().check(set, &it.clone().into()).is_empty();
            let is_near = !matches!(reasons[0], Reason::TooFar(_));
            let missed = is_near.then(|| set.nearest_joining(&placement)).flatten().filter(fits);
            Refused { entry, placement, reasons, missed }
        };
        let refused = refused.into_iter().map(explained).collect();
        Ok(Loaded { authority, refused })
    }

    /// A limit on something that is misspelt would never apply.
    fn check_limits(&self, text: &TomlFile, catalogue: &Catalogue) -> Result<(), FileError> {
        for id in self.rules.most_of_piece.keys() {
            catalogue.piece(id).map_err(|error| text.error(&format!("rules.most_of_piece.{id}"), error))?;
        }
        let known = catalogue.categories();
        let mut limited = self.rules.most_of_category.keys();
        let Some(it) = limited.find(|it| !known.contains(&it.as_str())) else { return Ok(()) };
        let cause = format!("there is no category `{it}`; {}", suggestion(it, known));
        Err(text.error(&format!("rules.most_of_category.{it}"), cause))
    }

    /// A set's text, with any pieces that its file had and it `refused`. The comments, rows and areas of an
    /// `earlier` version are kept wherever they still hold.
    pub fn write(set: &Set, refused: &[Refused], earlier: &str, catalogue: &Catalogue) -> String {
        let read = |text: &str| Self::read(&TomlFile::new("", text.as_bytes())).ok();
        let all: Vec<&Placement> =
            set.pieces().map(|it| it.1).chain(refused.iter().map(|it| &it.placement)).collect();
        let mut unwritten: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        all.iter().enumerate().for_each(|(index, it)| unwritten.entry(it.key()).or_default().push(index));

        let was = read(earlier);
        let old =
            Vec::from_iter(was.iter().flat_map(|it| &it.pieces).map(|it| (it, it.placements(catalogue))));
        let mut pieces = Vec::new();
        for (entry, own) in old.iter().filter_map(|(entry, own)| Some((*entry, own.as_ref().ok()?))) {
            if own.iter().all(|it| unwritten.get(&it.key()).is_some_and(|left| !left.is_empty())) {
                own.iter().for_each(|it| _ = unwritten.entry(it.key()).or_default().pop());
                pieces.push(entry.clone());
            }
        }
        let mut rest: Vec<usize> = unwritten.into_values().flatten().collect();
        rest.sort_unstable();
        pieces.extend(rest.into_iter().map(|index| Entry::of(all[index])));

        let Settings { name, description, resize, rules } = set.settings().clone();
        let now = Self { format: Format, name, description, resize, rules, pieces };
        let edited = was.and_then(|was| toml_edits::rewritten(earlier, &to_toml(&was), &to_toml(&now)));
        edited.filter(|text| read(text).as_ref() == Some(&now)).unwrap_or_else(|| to_toml(&now))
    }
}

fn to_toml(file: &impl Serialize) -> String {
    toml::to_string(file).expect("it holds only what TOML can")
}

impl Refused {
    /// One sentence, with the piece, its reasons and any hint.
    pub fn message(&self) -> String {
        let listed = |it: DVec3| format!("[{}, {}, {}]", it.x, it.y, it.z);
        let reasons = Vec::from_iter(self.reasons.iter().map(Reason::to_string)).join(", and ");
        let hint = self.missed.as_ref().map_or(String::new(), |it| {
            let turn =
                (it.turn() != self.placement.turn()).then(|| format!(", turned {}", listed(it.turn())));
            format!("; a socket would take it at {}{}", listed(it.at()), turn.unwrap_or_default())
        });
        let (id, at) = (&self.placement.piece().id, listed(self.placement.at()));
        format!("`{id}` cannot go at {at}: {reasons}{hint}")
    }
}

impl BlueprintFile {
    pub fn read(text: &TomlFile, catalogue: &Catalogue) -> Result<Blueprint, FileError> {
        let Self { name, pieces, .. } = text.parse(FORMAT)?;
        let pieces = placements(&pieces, text, catalogue)?.into_iter().map(|(_, it)| it).collect();
        Blueprint::new(name, pieces).ok_or_else(|| text.error("piece", "it needs a [[piece]]"))
    }

    pub fn write(blueprint: &Blueprint) -> String {
        let pieces = blueprint.pieces().iter().map(Entry::of).collect();
        to_toml(&Self { format: Format, name: blueprint.name.clone(), pieces })
    }
}
