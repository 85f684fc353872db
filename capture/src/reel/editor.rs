//! Changes a script by what is pointed at on its timeline.

use std::path::Path;

use glam::Vec3;
use pitcrew_base::output::create_files;
use pitcrew_base::toml_edits::tidy;
use pitcrew_base::{TomlDocument, read_file};
use pitcrew_render::{Camera, Lens};
use toml_edit::{InlineTable, Value};

use super::clip::Chapter;
use super::moment::{Mark, Moment};
use crate::CaptureError;

/// How long a new fight is on the screen, in seconds.
const FIGHT: i64 = 6;
/// The keys of a scene that only some kinds have a use for.
const KEYS: [(&str, &[&str]); 9] = [
    ("file", &["still"]),
    ("set", &["fight", "launch", "hero", "build", "cutaway", "hitboxes", "worn"]),
    ("seed", &["fight", "launch", "worn"]),
    ("cut", &["fight", "launch"]),
    ("recording", &["fight"]),
    ("health_bars", &["fight"]),
    ("director", &["fight"]),
    ("match", &["fight"]),
    ("overlay", &["fight"]),
];

pub struct ReelEditor<'a> {
    pub toml: &'a mut TomlDocument,
    /// Those of the script as it is.
    pub chapters: &'a [Chapter],
    pub fps: f64,
}

impl ReelEditor<'_> {
    /// Whether a kind of scene has a use for a key.
    pub fn takes(show: &str, key: &str) -> bool {
        KEYS.iter().all(|(known, shows)| *known != key || shows.contains(&show))
    }

    /// `roster` is the names of the bots to cast it from.
    pub fn add_scene(&mut self, index: usize, show: &str, roster: &[String]) {
        self.toml.insert("scene", index, InlineTable::new());
        self.set_show(index.min(self.toml.entries("scene").len() - 1), show, roster);
    }

    /// It keeps its bots as far as they go, and loses the keys that it no longer has a use for.
    pub fn set_show(&mut self, scene: usize, show: &str, roster: &[String]) {
        let key = |key: &str| format!("scene.{scene}.{key}");
        self.toml.set(&key("show"), show);
        KEYS.iter().filter(|it| !Self::takes(show, it.0)).for_each(|it| self.toml.remove(&key(it.0)));
        let count = match show {
            "showcase" | "still" | "logo" => 0,
            "fight" if self.toml.has(&key("match")) => 0,
            "fight" | "launch" | "worn" => 2,
            _ => 1,
        };
        let own = Vec::from_iter(self.toml.texts(&key("bots")).into_iter().map(|(_, name)| name.to_owned()));
        let spare = roster.iter().filter(|name| !own.contains(name)).chain(roster.iter().cycle());
        match Vec::from_iter(own.iter().chain(spare).take(count)) {
            bots if bots.is_empty() => self.toml.remove(&key("bots")),
            bots => self.toml.set(&key("bots"), Value::from_iter(bots)),
        }
        if show == "fight" && !self.toml.has(&key("cut")) && !self.toml.has(&key("seconds")) {
            self.toml.set(&key("seconds"), FIGHT);
        }
    }

    /// Leaves a fight's cuts to the director. It stays as long, if that is long enough to tell it in.
    pub fn direct(&mut self, scene: usize) {
        let frames: u64 = self.chapters.iter().filter(|it| it.scene == scene).map(|it| it.clip.frames).sum();
        self.toml.remove(&format!("scene.{scene}.cut"));
        self.toml.set(&format!("scene.{scene}.director"), true);
        self.toml
            .set(&format!("scene.{scene}.seconds"), self.seconds(frames.max(FIGHT as u64 * self.fps as u64)));
    }

    /// The path of a chapter's cut. If the script leaves its scene's cuts to the director or has none, they are written out.
    pub fn cut_of(&mut self, chapter: &Chapter) -> String {
        if let Some(path) = chapter.cut() {
            return path;
        }
        let (scene, mut path) = (format!("scene.{}", chapter.scene), String::new());
        let own = Vec::from_iter(self.chapters.iter().filter(|it| it.scene == chapter.scene));
        for Chapter { clip, frames, .. } in &own {
            let mut cut = InlineTable::from_iter([("camera", clip.camera.to_string().to_lowercase())]);
            if own.len() > 1 {
                cut.insert("from", Moment(Mark::Start, clip.from).to_string().into());
                cut.insert("follow", (clip.subject as i64 + 1).into());
                cut.insert("speed", tidy(clip.speed));
            }
            cut.insert("seconds", self.seconds(clip.frames));
            let added = self.toml.push(&format!("{scene}.cut"), cut);
            path = if *frames == chapter.frames { added } else { path };
        }
        ["seconds", "director"].iter().for_each(|key| self.toml.remove(&format!("{scene}.{key}")));
        path
    }

    /// Makes two cuts of a fight's one, so that the second begins at a frame of the reel.
    pub fn cut_at(&mut self, chapter: &Chapter, frame: u64) {
        let first = self.cut_of(chapter);
        let copy = self.toml.value(&first);
        let Some(((list, index), copy)) = split(&first).zip(copy) else { return };
        let second = self.toml.insert(list, index + 1, copy);
        self.toml.remove(&format!("{first}.until"));
        self.toml.set(&format!("{first}.seconds"), self.seconds(frame - chapter.frames.start));
        for key in ["from", "transition", "caption", "place", "keys"] {
            self.toml.remove(&format!("{second}.{key}"));
        }
        if self.toml.has(&format!("{second}.seconds")) {
            self.toml.set(&format!("{second}.seconds"), self.seconds(chapter.frames.end - frame));
        }
        // Without another camera, nobody would see the cut.
        self.toml.set(&format!("{second}.camera"), if chapter.name == "Close" { "wide" } else { "close" });
    }

    pub fn set_length(&mut self, chapter: &Chapter, frames: u64) {
        let is_alone = self.chapters.iter().filter(|it| it.scene == chapter.scene).count() == 1;
        let path = if is_alone && chapter.cut().is_none() {
            format!("scene.{}", chapter.scene)
        } else {
            self.cut_of(chapter)
        };
        self.toml.remove(&format!("{path}.until"));
        self.toml.set(&format!("{path}.seconds"), self.seconds(frames.max(1)));
    }

    /// One of those that find their own place.
    pub fn set_camera(&mut self, chapter: &Chapter, camera: &str) {
        let cut = self.cut_of(chapter);
        self.toml.set(&format!("{cut}.camera"), camera);
        ["place", "keys"].iter().for_each(|key| self.toml.remove(&format!("{cut}.{key}")));
    }

    /// With `moves`, the camera goes on to here from wherever it has been put.
    pub fn place_camera(&mut self, chapter: &Chapter, camera: Camera, moves: bool) {
        let point =
            |it: Vec3| Value::from_iter(it.to_array().map(|it| tidy((f64::from(it) * 1e3).round() / 1e3)));
        let mut key = InlineTable::from_iter([("at", point(camera.eye)), ("look_at", point(camera.focus))]);
        if let Lens::Perspective(angle) = camera.lens {
            key.insert("field_of_view", tidy(angle.to_degrees().clamp(1.0, 150.0).round().into()));
        }
        let cut = self.cut_of(chapter);
        let [place, keys] = ["place", "keys"].map(|key| format!("{cut}.{key}"));
        let earlier = self.toml.entries(&keys).into_iter().chain([place.clone()]).filter(|_| moves);
        let earlier = Vec::from_iter(earlier.filter_map(|it| self.toml.value(&it)));
        [&place, &keys].into_iter().for_each(|path| self.toml.remove(path));
        self.toml.set(&format!("{cut}.camera"), if earlier.is_empty() { "placed" } else { "keyed" });
        if earlier.is_empty() {
            self.toml.set(&place, key);
        } else {
            earlier.into_iter().chain([key.into()]).for_each(|key| drop(self.toml.push(&keys, key)));
        }
    }

    /// Its cut, or its scene if it is all of that. A reel keeps one scene.
    pub fn remove(&mut self, chapter: &Chapter) {
        if self.chapters.iter().filter(|it| it.scene == chapter.scene).count() > 1 {
            let cut = self.cut_of(chapter);
            self.toml.remove(&cut);
        } else if self.toml.entries("scene").len() > 1 {
            self.toml.remove(&format!("scene.{}", chapter.scene));
        }
    }

    fn seconds(&self, frames: u64) -> Value {
        tidy((frames as f64 / self.fps * 1e3).round() / 1e3)
    }
}

fn split(entry: &str) -> Option<(&str, usize)> {
    let (list, index) = entry.rsplit_once('.')?;
    Some((list, index.parse().ok()?))
}

/// Copies a file into a script's folder, and returns its name there. It is numbered if another file has its own.
pub fn bring_beside(script: &Path, source: &Path) -> Result<String, CaptureError> {
    let (bytes, folder) = (read_file(source)?, script.with_file_name(""));
    let [stem, ending] =
        [source.file_stem(), source.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
    let mut names = [format!("{stem}.{ending}")]
        .into_iter()
        .chain((2..).map(|number| format!("{stem}_{number}.{ending}")));
    let is_usable = |name: &String| {
        !folder.join(name).exists() || std::fs::read(folder.join(name)).is_ok_and(|there| there == bytes)
    };
    let name = names.find(is_usable).unwrap_or_default();
    create_files(&folder, &[(name.clone(), bytes)])?;
    Ok(name)
}
