//! Turns a name or a path into a match, with the files that it names.

use std::path::Path;

use pitcrew_base::{FileError, toml_edits};
use pitcrew_kit::Match;

use crate::files::MATCHES;
use crate::{ARENA, BotEntry, BotKind, File, Project};

#[derive(Clone, Debug)]
pub struct Fixture {
    /// Its file's, without the ending.
    pub name: String,
    pub recipe: Match,
    pub set: File,
    /// One for each of the recipe's entries, in its team's paint.
    pub bots: Vec<BotEntry>,
}

impl Project {
    /// A match of this project or a built-in one by its name, or any match by its path.
    pub fn fixture(&self, wanted: &Path) -> Result<Fixture, FileError> {
        self.read_match(&self.find_recipe(MATCHES, "match", wanted)?)
    }

    /// A bot that the project lacks may be a built-in one.
    pub fn read_match(&self, file: &File) -> Result<Fixture, FileError> {
        let text = file.toml()?;
        let recipe = Match::read(&text, &self.catalogue)?;
        let set = self.set(&file.nearby(recipe.set.as_deref().unwrap_or(ARENA)));
        let mut bots = Vec::new();
        for (index, team) in recipe.teams.iter().enumerate() {
            for (number, entry) in team.entries.iter().enumerate() {
                let wanted = file.nearby(&entry.bot);
                let bot = self.bot(&wanted).or_else(|error| Self::built_in().bot(&wanted).map_err(|_| error));
                let bot = bot.and_then(|bot| painted(bot, team.paint.as_deref()));
                bots.push(
                    bot.map_err(|error| text.error(&format!("team.{index}.robot.{number}.bot"), error))?,
                );
            }
        }
        Ok(Fixture { name: file.stem(), set: set.map_err(|error| text.error("set", error))?, recipe, bots })
    }
}

/// A file that is not TOML is left as it is, for its reader to complain of.
fn painted(bot: BotEntry, paint: Option<&str>) -> Result<BotEntry, FileError> {
    let Some(paint) = paint.filter(|_| bot.kind == BotKind::Kit) else { return Ok(bot) };
    Ok(match toml_edits::rewritten(bot.file.toml()?.text(), "", &format!("paint = \"{paint}\"")) {
        Some(text) => BotEntry { file: bot.file.edited(&text), ..bot },
        None => bot,
    })
}
