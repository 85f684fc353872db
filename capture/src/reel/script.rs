//! A reel's TOML. See docs/reels.md.

use pitcrew_base::checked::{self, Whole};
use pitcrew_base::{FileError, Format, Invalid, TomlFile, checked_number, invalid, suggestion};
use pitcrew_kit::Match;
use schemars::JsonSchema;
use serde::Deserialize;

use super::words;
use crate::Size;
use crate::stage::follow::View;

/// How long a scene that is not a fight lasts if it does not say, in seconds.
const USUAL_SECONDS: f64 = 4.0;

pub(super) const FOLDER: &str = "reels";

const FORMAT: u32 = 1;
pub const MAX_SECONDS: f64 = 3600.0;

/// A short film.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Script {
    #[serde(rename = "format")]
    _format: Format<FORMAT>,
    /// In pixels, such as "1280x720".
    #[serde(default)]
    #[schemars(with = "String")]
    pub size: Size,
    /// Frames a second.
    #[serde(default)]
    pub fps: Whole<1, 120, 30>,
    /// It multiplies how far a hit jolts the camera. At 0 that is steady.
    #[serde(default = "one", deserialize_with = "checked::factor")]
    pub shake: f64,
    /// Whether hits dent shells.
    #[serde(default = "yes")]
    pub dents: bool,
    #[serde(rename = "scene")]
    pub scenes: Vec<Scene>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub show: Show,
    /// Names in the project, or files beside this one. The first is the star.
    #[serde(default)]
    pub bots: Vec<String>,
    /// For a `fight`, teams in place of two bots: a match's name in the project, or a file beside this one.
    #[serde(rename = "match")]
    pub fixture: Option<String>,
    /// A name in the project, or a file beside this one. By default a fight is in its match's or in `arena`,
    /// and a turntable in a studio.
    pub set: Option<String>,
    /// For a `still`, a PNG or a JPEG beside this file.
    pub file: Option<String>,
    /// As for `pitcrew fight`.
    pub seed: Option<Whole<0, { u32::MAX }>>,
    /// For a `fight` that was driven in the garage, its recording beside this file.
    pub recording: Option<String>,
    /// How long it is on the screen, if it has no cuts.
    #[serde(default, deserialize_with = "checked::seconds")]
    pub seconds: Option<f64>,
    /// Large words across the picture.
    pub title: Option<String>,
    /// A line at the bottom, or under the title.
    pub caption: Option<String>,
    /// For a `fight`: the bars, the clock and the result. They are on by default.
    pub health_bars: Option<bool>,
    #[serde(default, rename = "cut")]
    pub cuts: Vec<Cut>,
    #[serde(default, rename = "overlay")]
    pub notices: Vec<Notice>,
}

/// Words over a fight. They may hold values, such as "{winner}".
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Notice {
    #[serde(default)]
    pub style: Style,
    pub text: String,
    /// A banner's second line.
    pub below: Option<String>,
    /// It is seen only while the value of this name is set.
    pub when: Option<String>,
    /// It comes this many of the fight's seconds after that.
    #[serde(default, deserialize_with = "checked::not_negative")]
    pub delay: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// A line at the bottom.
    #[default]
    Caption,
    /// Large words across the picture. A fight that has one does not show its usual result.
    Banner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Show {
    /// A fight between two bots, or the teams of a match.
    Fight,
    /// The first bot charges the second, which stands still.
    Launch,
    /// One bot on a turntable.
    Hero,
    /// One bot, put together part by part.
    Build,
    /// One bot, whose shell turns see-through.
    Cutaway,
    /// One bot turns into its hitboxes.
    Hitboxes,
    /// The first bot, after a fight with each of the others.
    Worn,
    /// Every bot of the project.
    Showcase,
    /// A picture.
    Still,
}

/// A stretch of a fight or a launch, from one camera.
#[derive(Clone, Deserialize, JsonSchema, smart_default::SmartDefault)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    #[serde(default)]
    pub camera: View,
    /// Which of the scene's robots a chase is of, from 1. By default it is the first, or in a match whichever does
    /// the most harm in the cut.
    pub follow: Option<Whole<1, 31>>,
    /// Where it starts, such as "first_hit - 0.5". By default, where the last one ended.
    #[schemars(with = "Option<String>")]
    pub from: Option<Moment>,
    /// Where it ends, such as "knock_out + 2".
    #[schemars(with = "Option<String>")]
    pub until: Option<Moment>,
    /// The longest that it is on the screen.
    #[serde(default, deserialize_with = "checked::seconds")]
    pub seconds: Option<f64>,
    /// Under 1 is slow motion.
    #[serde(default = "one", deserialize_with = "speed")]
    #[default(1.0)]
    pub speed: f64,
    pub caption: Option<String>,
}

/// Some seconds after an event, or before it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Moment(pub Mark, pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Start,
    FirstHit,
    NextHit,
    HardestHit,
    /// A robot is knocked out or counted out.
    FirstOut,
    NextOut,
    /// However the match ends.
    KnockOut,
}

const MARKS: [(&str, Mark); 8] = [
    ("start", Mark::Start),
    ("first_hit", Mark::FirstHit),
    ("next_hit", Mark::NextHit),
    ("hardest_hit", Mark::HardestHit),
    ("first_out", Mark::FirstOut),
    ("next_out", Mark::NextOut),
    ("knock_out", Mark::KnockOut),
    ("end", Mark::KnockOut),
];

impl TryFrom<String> for Moment {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        let (name, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let unknown = || {
            invalid!(
                "`{}` is not an event; {}",
                name.trim(),
                suggestion(name.trim(), MARKS.map(|(name, _)| name))
            )
        };
        let (_, mark) = MARKS.into_iter().find(|(known, _)| *known == name.trim()).ok_or_else(unknown)?;
        let seconds = if offset.is_empty() {
            Some(0.0)
        } else {
            offset.replace(' ', "").trim_end_matches('s').parse().ok()
        };
        let seconds = seconds.filter(|seconds: &f64| seconds.abs() <= MAX_SECONDS);
        seconds
            .map(|seconds| Self(mark, seconds))
            .ok_or_else(|| invalid!("`{text}` is not a moment; write one like \"first_hit - 0.5\""))
    }
}

fn one() -> f64 {
    1.0
}

fn yes() -> bool {
    true
}

checked_number!(speed, |it| (0.01..=10.0).contains(&it), "is not from 0.01 to 10");

impl Script {
    pub fn read(text: &TomlFile) -> Result<Self, FileError> {
        let script: Self = text.parse(FORMAT)?;
        if script.scenes.is_empty() {
            return Err(text.error("scene", "it needs a [[scene]]"));
        }
        for (index, scene) in script.scenes.iter().enumerate() {
            scene.check().map_err(|it| text.blame(it.under(index).under("scene")))?;
        }
        Ok(script)
    }
}

impl Scene {
    fn check(&self) -> Result<(), Invalid> {
        let (show, name) = (self.show, format!("{:?}", self.show).to_lowercase());
        let (bots, in_words) = match show {
            Show::Fight if self.fixture.is_some() => (0..=0, "a `match` or two `bots`, and not both"),
            Show::Fight => (2..=2, "two `bots`, or a `match`"),
            Show::Launch => (2..=2, "two `bots`"),
            Show::Worn => (2..=9, "from two to nine `bots`: the star, and each foe that it has fought"),
            Show::Hero | Show::Build | Show::Cutaway | Show::Hitboxes => (1..=1, "one name in `bots`"),
            Show::Showcase | Show::Still => (0..=0, "no `bots`"),
        };
        let is_bout = matches!(show, Show::Fight | Show::Launch);
        let unused = [
            ("file", self.file.is_some() && show != Show::Still),
            ("set", self.set.is_some() && matches!(show, Show::Showcase | Show::Still)),
            ("seed", self.seed.is_some() && !is_bout && show != Show::Worn),
            ("recording", self.recording.is_some() && show != Show::Fight),
            ("health_bars", self.health_bars.is_some() && show != Show::Fight),
            ("match", self.fixture.is_some() && show != Show::Fight),
            ("overlay", !self.notices.is_empty() && show != Show::Fight),
            ("cut", !self.cuts.is_empty() && !is_bout),
        ];
        match unused.into_iter().find(|(_, is_unused)| *is_unused) {
            _ if !bots.contains(&self.bots.len()) => {
                Err(invalid!("bots" => "a `{name}` scene takes {in_words}"))
            }
            Some((key, _)) => Err(invalid!(key => "a `{name}` scene has no use for `{key}`")),
            None if show == Show::Still && self.file.is_none() => {
                Err(invalid!("file" => "a `still` scene needs a `file`"))
            }
            None if self.seed.is_some() && self.recording.is_some() => {
                Err(invalid!("seed" => "a `recording` has its own seed; take this one out"))
            }
            None if self.seconds.is_some() && !self.cuts.is_empty() => Err(
                invalid!("seconds" => "a scene with cuts lasts as long as they do; give them the `seconds`"),
            ),
            None => Ok(()),
        }
    }

    /// Finds a value or a robot that it names and does not have.
    pub fn check_names(&self, recipe: Option<&Match>) -> Result<(), Invalid> {
        let (known, robots) = match recipe {
            Some(recipe) => (
                words::names(recipe.teams.iter().map(|team| Some(team.name.as_str()))),
                recipe.entries().map(|entry| entry.count.0).sum(),
            ),
            None => (if self.show == Show::Fight { words::names([None; 2]) } else { Vec::new() }, 2),
        };
        let check = |key: String, text: Option<&String>| {
            text.map_or(Ok(()), |text| words::check(text, &known).map_err(|it| it.under(key)))
        };
        check("title".to_owned(), self.title.as_ref())?;
        check("caption".to_owned(), self.caption.as_ref())?;
        for (index, cut) in self.cuts.iter().enumerate() {
            check(format!("cut.{index}.caption"), cut.caption.as_ref())?;
            if let Some(Whole(follow)) = cut.follow.filter(|follow| follow.0 > robots) {
                let key = format!("cut.{index}.follow");
                return Err(invalid!(key => "`follow` is {follow}, and the scene has {robots} robots"));
            }
        }
        for (index, notice) in self.notices.iter().enumerate() {
            let key = |key: &str| format!("overlay.{index}.{key}");
            check(key("text"), Some(&notice.text))?;
            check(key("below"), notice.below.as_ref())?;
            notice
                .when
                .iter()
                .try_for_each(|name| words::check_name(name, &known))
                .map_err(|it| it.under(key("when")))?;
            if notice.below.is_some() && notice.style != Style::Banner {
                return Err(invalid!(key("below") => "only a banner has a line `below`"));
            }
        }
        Ok(())
    }

    /// In seconds, unless it is a fight or a launch.
    pub fn length(&self) -> f64 {
        self.seconds.unwrap_or(USUAL_SECONDS)
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_default().0.into()
    }
}
