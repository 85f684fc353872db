//! What is asked for, and the robot file that comes of it.

use std::path::PathBuf;

use pitcrew_base::{FileError, Length, Progress, TomlFile, Warning, Warnings};
use pitcrew_hitbox::{HitboxSet, RobotFile, Settings, edit, settle};
use pitcrew_kit::Catalogue;

use crate::{CadBot, CadSource, File, ProjectWarning};

/// A game's budget of shapes.
const BUDGET: usize = 32;
/// About as wide as a tooth, or the tip of a fork.
const PROBE: Length = Length::PercentOfDiagonal(5.0);
const HEADING: &str = "#:schema ../schemas/corrections.schema.json
# Every command obeys this file. Edit any line, or take one out to have it worked out again.
# Points and directions are in the model file's own units and axes.
";

/// What to add.
#[derive(Clone, Debug, Default)]
pub struct Addition {
    /// A CAD file, or a folder of STL files or of one model.
    pub source: PathBuf,
    pub name: Option<String>,
    pub title: Option<String>,
    pub class: Option<String>,
    /// They go in its robot file.
    pub flags: Settings,
    /// The text of a robot file, in place of the one beside it.
    pub corrections: Option<String>,
}

impl Addition {
    /// Returns the robot file, and the robot that comes of it.
    pub(super) fn settle(
        &self,
        [source, staged]: [&File; 2],
        catalogue: &Catalogue,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<(String, CadBot, HitboxSet), FileError> {
        let heading = if source.corrections().is_none() { HEADING } else { "" };
        let source = self
            .corrections
            .iter()
            .fold(source.clone(), |file, text| file.corrected(&format!("{heading}{text}")));
        let own = source.corrections().map(|file| file.toml()).transpose()?;
        let label = own.as_ref().map_or("its robot file", TomlFile::name);
        let mut as_it_is = Settings::default();
        as_it_is.read.assembly = staged.is_folder();
        let parse =
            |text: &str, flags: &Settings| RobotFile::parse(TomlFile::new(label, text.as_bytes()), flags);
        let rig = |text: &str, flags: &Settings, warnings: &Warnings| {
            let source = CadSource::new(staged, parse(text, flags)?, catalogue)?;
            let bot = source.bot(progress, warnings)?;
            Ok::<_, FileError>((source.with_model(bot.set.clone(), progress)?, bot))
        };
        let edited = |text: Option<String>| {
            text.ok_or_else(|| FileError::new(label.as_ref(), "it cannot be added to"))
        };

        let text = own
            .as_ref()
            .map_or_else(|| HEADING.to_owned() + &edit::blank_corrections(), |it| it.text().to_owned());
        let (stated, mut wanted) =
            (parse(&text, &Settings::default())?, parse(&text, &self.flags)?.settings().clone());
        let usual_title = stated.title().is_none().then(|| self.usual_title());
        let mut text = text;
        for (key, value) in [("title", self.title.clone().or(usual_title)), ("class", self.class.clone())] {
            if let Some(value) = value {
                text = edited(edit::with_stated(&text, key, Some(&value)))?;
            }
        }
        if wanted.max_hulls.is_none() && wanted.tolerance.is_none() {
            wanted.max_hulls = Some(BUDGET);
            wanted.probe = wanted.probe.or(Some(PROBE).filter(|_| wanted.merge != Some(false)));
        }
        text = edited(edit::with_settings(&text, stated.settings(), &wanted))?;

        // A loose fit is enough to tell its bodies and its class.
        let loose = Settings { tolerance: "10%".parse().ok(), no_overlap: Some(false), ..as_it_is.clone() };
        let told = Warnings::default();
        let (set, bot) = rig(&text, &loose, &told)?;
        text = edited(settle::rig(&text, &set, &bot.class, &told.to_vec()))?;
        let doubts =
            Vec::from_iter(told.to_vec().into_iter().filter(|it| matches!(it, Warning::UnsureChoice { .. })));
        let (_, bot) = rig(&text, &as_it_is, warnings)?;
        text = edited(settle::figures(&text, &bot.set))?;
        let missed = ProjectWarning::of_missed_tolerance(bot.set.fit).map(Into::into);
        let seen = Vec::from_iter(warnings.to_vec().into_iter().filter(|it| Some(it) != missed.as_ref()));
        text = edited(settle::warnings(&text, &seen))?;
        text = edited(settle::doubts(&text, &doubts))?;
        warnings.extend(doubts);
        let (set, bot) = rig(&text, &as_it_is, warnings)?;
        Ok((text, bot, set))
    }

    /// `big_drum` is Big Drum.
    fn usual_title(&self) -> String {
        let name = self.name.clone().unwrap_or_else(|| File::on_disk(self.source.clone()).stem());
        let capitalised = |word: &str| {
            let mut letters = word.chars();
            String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters))
        };
        let words = name.split(|letter: char| letter == '_' || letter.is_whitespace() || letter.is_control());
        Vec::from_iter(words.filter(|word| !word.is_empty()).map(capitalised)).join(" ")
    }
}
