//! A match between teams, as it is stored. See docs/matches.md.

use std::collections::BTreeMap;

use pitcrew_base::checked::Whole;
use pitcrew_base::{Colour, FileError, Format, Invalid, TomlFile, checked, invalid, snake_case, suggestion};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Catalogue, Feel, Tactics};

const FORMAT: u32 = 1;

/// Each takes one of the physics' 32 collision groups, and the set takes the last.
pub const MAX_ROBOTS: usize = 31;

/// For teams that name none, in order. There are no more teams than this.
pub const TEAM_COLOURS: [Colour; 6] = [
    Colour([236, 56, 46]),
    Colour([44, 128, 250]),
    Colour([64, 196, 96]),
    Colour([250, 204, 40]),
    Colour([168, 92, 240]),
    Colour([36, 204, 204]),
];

/// A match between teams of robots.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Match {
    format: Format<FORMAT>,
    #[serde(default)]
    pub description: String,
    /// A name in the project, or a file beside this one. By default, `arena`.
    pub set: Option<String>,
    /// How long until the judges decide, in place of the project's.
    #[serde(default, deserialize_with = "checked::seconds")]
    pub seconds: Option<f64>,
    /// Whether a robot's blasts and blows hurt its own team, in place of the project's.
    pub friendly_fire: Option<bool>,
    /// Ways to fight, by name.
    #[serde(default, rename = "role")]
    pub roles: BTreeMap<String, Tactics>,
    #[serde(rename = "team")]
    pub teams: Vec<Team>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Team {
    pub name: String,
    /// Of its bars and rings.
    pub colour: Option<Colour>,
    /// One of the catalogue's, for all of its kit bots.
    pub paint: Option<String>,
    #[serde(rename = "robot")]
    pub entries: Vec<Entry>,
}

/// One robot of a team, or several that are alike.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// A name in the project, or a file beside this one.
    pub bot: String,
    /// In place of the bot's own.
    pub name: Option<String>,
    pub role: Option<String>,
    #[serde(default)]
    pub count: Whole<1, 30>,
}

impl Match {
    pub fn read(file: &TomlFile, catalogue: &Catalogue) -> Result<Self, FileError> {
        let read: Self = file.parse(FORMAT)?;
        read.check(catalogue).map_err(|invalid| file.blame(invalid))?;
        Ok(read)
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a match holds only what TOML can")
    }

    /// The project's, with what this match says instead.
    pub fn feel(&self, usual: Feel) -> Feel {
        Feel {
            match_seconds: self.seconds.unwrap_or(usual.match_seconds),
            friendly_fire: self.friendly_fire.unwrap_or(usual.friendly_fire),
            ..usual
        }
    }

    pub fn tactics_of(&self, entry: &Entry) -> Tactics {
        entry.role.as_ref().and_then(|role| self.roles.get(role)).copied().unwrap_or_default()
    }

    /// Team by team.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.teams.iter().flat_map(|team| &team.entries)
    }

    fn check(&self, catalogue: &Catalogue) -> Result<(), Invalid> {
        let (teams, robots) = (self.teams.len(), self.entries().map(|it| it.count.0 as usize).sum::<usize>());

        if !(2..=TEAM_COLOURS.len()).contains(&teams) {
            let most = TEAM_COLOURS.len();
            return Err(invalid!("team" => "a match has from 2 to {most} teams, and this has {teams}"));
        }
        if robots > MAX_ROBOTS {
            return Err(invalid!("team" => "a match has at most {MAX_ROBOTS} robots, and this has {robots}"));
        }
        (0..teams).try_for_each(|index| {
            self.check_team(index, catalogue).map_err(|it| it.under(index).under("team"))
        })
    }

    fn check_team(&self, index: usize, catalogue: &Catalogue) -> Result<(), Invalid> {
        let team = &self.teams[index];
        let key = snake_case(&team.name);
        if key.is_empty() {
            return Err(invalid!("name" => "a team's name needs a letter or a digit"));
        }
        if self.teams[..index].iter().any(|earlier| snake_case(&earlier.name) == key) {
            return Err(invalid!("name" => "there is already a team called `{}`", team.name));
        }
        if (0..self.teams.len()).any(|other| other != index && key == format!("team{}", other + 1)) {
            return Err(
                invalid!("name" => "an overlay calls another team `{key}`; rename this one, or move it"),
            );
        }
        if let Some(Err(error)) = team.paint.as_ref().map(|paint| catalogue.paint(paint)) {
            return Err(invalid!("paint" => "{error}"));
        }
        if team.entries.is_empty() {
            return Err(invalid!("robot" => "the team `{}` has no robot", team.name));
        }
        for (number, entry) in team.entries.iter().enumerate() {
            if let Some(role) = entry.role.as_ref().filter(|&role| !self.roles.contains_key(role)) {
                let others = suggestion(role, self.roles.keys().map(String::as_str));
                return Err(
                    invalid!(format!("robot.{number}.role") => "there is no [role.{role}]; {others}"),
                );
            }
        }
        Ok(())
    }
}
