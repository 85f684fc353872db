//! A reel's TOML. See docs/reels.md.

use pitcrew_base::checked::{self, Whole};
use pitcrew_base::{FileError, Format, Invalid, TomlFile, checked_number, invalid};
use pitcrew_kit::Match;
use pitcrew_kit::placement::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::moment::Moment;
use super::words;
use crate::Size;
use crate::overlay::Colours;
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
    #[schemars(with = "String", extend("default" = "1280x720"))]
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
    /// A WAV, FLAC, Ogg Vorbis or MP3 file beside this one. It repeats if it is too short.
    pub music: Option<Music>,
    /// A PNG, JPEG or SVG beside this file, for titles and a corner of the picture.
    pub logo: Option<String>,
    /// A TrueType or OpenType font beside this file, for all its words.
    pub font: Option<String>,
    #[serde(default)]
    pub colours: Colours,
    #[serde(rename = "scene")]
    pub scenes: Vec<Scene>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a file's name, or a table of its `file`, and any `level` from -40 to 12, `start`, `fade_in` and `fade_out`"
)]
pub enum Music {
    Named(String),
    Mixed(Mixing),
}

/// Times are in seconds.
#[derive(Clone, Deserialize, JsonSchema, smart_default::SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Mixing {
    pub file: String,
    /// Decibels above its usual place in the mix, or below.
    #[serde(deserialize_with = "level")]
    pub level: f64,
    /// How far into the file it begins.
    #[serde(deserialize_with = "checked::not_negative")]
    pub start: f64,
    #[serde(deserialize_with = "checked::not_negative")]
    #[default(0.3)]
    pub fade_in: f64,
    #[serde(deserialize_with = "checked::not_negative")]
    #[default(1.5)]
    pub fade_out: f64,
}

impl Music {
    pub fn mixing(&self) -> Mixing {
        match self {
            Self::Named(file) => Mixing { file: file.clone(), ..Mixing::default() },
            Self::Mixed(mixing) => mixing.clone(),
        }
    }
}

/// How a scene or a cut follows the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Transition {
    #[default]
    Cut,
    Dissolve,
    /// To black, and back.
    Dip,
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
    /// For a `fight` with no cuts: the whole of it is cut to `seconds`, round its hardest hits and its end.
    #[serde(default)]
    pub director: bool,
    /// By default, a dip.
    pub transition: Option<Transition>,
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
    /// The reel's logo, large.
    Logo,
}

/// A stretch of a fight or a launch, from one camera.
#[derive(Clone, Deserialize, JsonSchema, smart_default::SmartDefault)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    #[serde(default)]
    pub camera: Vantage,
    /// For a `placed` camera.
    pub place: Option<Key>,
    /// For a `keyed` one, which passes through them at even times.
    #[serde(default)]
    pub keys: Vec<Key>,
    #[serde(default)]
    pub transition: Transition,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Vantage {
    /// From high at the side, it pans and zooms to hold everyone.
    #[default]
    Wide,
    /// The same, from just over a bumper.
    Ringside,
    /// It chases one robot from afar.
    Far,
    Mid,
    Close,
    /// It circles one robot, and any that is near.
    Orbit,
    Placed,
    Keyed,
}

impl Vantage {
    /// The camera of a live fight that it starts from.
    pub fn view(self) -> View {
        match self {
            Self::Wide | Self::Placed | Self::Keyed => View::Wide,
            Self::Ringside => View::Ringside,
            Self::Far => View::Far,
            Self::Mid | Self::Orbit => View::Mid,
            Self::Close => View::Close,
        }
    }
}

/// Where a camera is, in metres from the middle of the floor.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub at: Point,
    /// By default it follows the robots.
    pub look_at: Option<Point>,
    /// From top to bottom, in degrees. By default it zooms to hold them.
    #[serde(default, deserialize_with = "field_of_view")]
    pub field_of_view: Option<f64>,
}

fn one() -> f64 {
    1.0
}

fn yes() -> bool {
    true
}

checked_number!(level, |it| (-40.0..=12.0).contains(&it), "is not from -40 to 12");
checked_number!(field_of_view, |it| (1.0..=150.0).contains(&it), "is not from 1 to 150 degrees");
checked_number!(speed, |it| (0.01..=10.0).contains(&it), "is not from 0.01 to 10");

impl Script {
    pub fn read(text: &TomlFile) -> Result<Self, FileError> {
        let script: Self = text.parse(FORMAT)?;
        if script.scenes.is_empty() {
            return Err(text.error("scene", "it needs a [[scene]]"));
        }
        for (index, scene) in script.scenes.iter().enumerate() {
            if scene.show == Show::Logo && script.logo.is_none() {
                return Err(
                    text.error(&format!("scene.{index}.show"), "a `logo` scene needs the reel's `logo`")
                );
            }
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
            Show::Showcase | Show::Still | Show::Logo => (0..=0, "no `bots`"),
        };
        let is_bout = matches!(show, Show::Fight | Show::Launch);
        let unused = [
            ("file", self.file.is_some() && show != Show::Still),
            ("set", self.set.is_some() && matches!(show, Show::Showcase | Show::Still | Show::Logo)),
            ("seed", self.seed.is_some() && !is_bout && show != Show::Worn),
            ("recording", self.recording.is_some() && show != Show::Fight),
            ("health_bars", self.health_bars.is_some() && show != Show::Fight),
            ("director", self.director && show != Show::Fight),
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
            None if self.director && !self.cuts.is_empty() => {
                Err(invalid!("director" => "the `director` makes the cuts, so it takes none"))
            }
            None => self
                .cuts
                .iter()
                .enumerate()
                .try_for_each(|(index, cut)| cut.check().map_err(|it| it.under(index).under("cut"))),
        }
    }

    /// All that it may put on the screen.
    pub fn words(&self) -> impl Iterator<Item = &String> {
        let of_notices =
            self.notices.iter().flat_map(|notice| [&notice.text].into_iter().chain(&notice.below));
        self.title
            .iter()
            .chain(&self.caption)
            .chain(self.cuts.iter().flat_map(|cut| &cut.caption))
            .chain(of_notices)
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

impl Cut {
    fn check(&self) -> Result<(), Invalid> {
        let looks_at_itself = |key: &Key| key.look_at.is_some_and(|it| it.0.distance(key.at.0) < 1e-3);
        match self.camera {
            camera if (camera == Vantage::Placed) != self.place.is_some() => {
                Err(invalid!("camera" => "a `placed` camera needs a `place`, and no other takes one"))
            }
            camera if (camera == Vantage::Keyed) == self.keys.is_empty() => {
                Err(invalid!("camera" => "a `keyed` camera needs `keys`, and no other takes them"))
            }
            _ if self.place.iter().chain(&self.keys).any(looks_at_itself) => {
                Err(invalid!("camera" => "its `look_at` is where it is"))
            }
            _ => Ok(()),
        }
    }
}
