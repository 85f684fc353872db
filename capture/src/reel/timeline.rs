//! A script, staged. Each frame's picture and sound depend on its number alone.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use pitcrew_bakers::AssetLoader;
use pitcrew_geometry::Aabb;
use pitcrew_project::{ARENA, File};
use pitcrew_render::{Frame, Look, Panel, Texture, Typesetter};

use super::bout::{Clip, StagedBout};
use super::cast::{Cast, Source};
use super::script::{Scene, Script, Show};
use super::turntable::Turntable;
use super::words::Values;
use crate::overlay::Overlay;
use crate::sound::{Cue, Cues};
use crate::stage::exhibit::looking_from;
use crate::stage::props::{Props, Wants};
use crate::stage::ramp;
use crate::stage::replay::Take;
use crate::stage::venue::{Setting, Venue};
use crate::{CaptureError, Size};

/// How long each side of the dip between two scenes is, and how long words take to come and go.
const DIP: f32 = 0.2;
const WORDS: f32 = 0.3;

pub struct Timeline {
    pub props: Props,
    script: Script,
    /// One for each of the script's scenes.
    acts: Vec<Act>,
    /// Each with its scene.
    clips: Vec<(usize, Clip)>,
    typesetter: Typesetter,
}

enum Act {
    Bout(Box<StagedBout>),
    Turntable(Box<Turntable>),
    Showcase,
    Still(Arc<Texture>),
}

/// Where a frame falls.
struct Spot<'a> {
    scene: usize,
    clip: &'a Clip,
    /// The seconds on the screen since its clip began, and until that ends.
    in_clip: [f32; 2],
    in_scene: [f32; 2],
    /// What it spans of the scene's own time.
    span: [f64; 2],
}

impl Timeline {
    /// A script as it stands, to be looked through.
    pub fn of(file: &File, loader: AssetLoader) -> Result<Self, CaptureError> {
        let text = file.toml()?;
        Self::stage(Script::read(&text)?, (file, &text), loader)
    }

    pub(super) fn stage(script: Script, source: Source, loader: AssetLoader) -> Result<Self, CaptureError> {
        let (project, warnings) = (loader.project, loader.warnings);
        let mut wants = Wants::default();
        wants.set(project.set(ARENA.as_ref())?);
        let scenes = script.scenes.iter().enumerate();
        let casts = scenes.map(|scene| Cast::of(scene, source, project, &mut wants, warnings));
        let casts = casts.collect::<Result<Vec<_>, _>>()?;
        let props = Props::gather(&wants, loader)?;

        let (mut acts, mut clips, fps) = (Vec::new(), Vec::new(), f64::from(script.fps.0));
        for (index, (scene, mut cast)) in script.scenes.iter().zip(casts).enumerate() {
            let act = match (scene.show, cast.still.take()) {
                (_, Some(still)) => Act::Still(Arc::new(still)),
                (Show::Showcase, _) => Act::Showcase,
                (Show::Fight | Show::Launch, _) => {
                    Act::Bout(StagedBout::run(scene, &cast, &props, script.dents, loader)?.into())
                }
                _ => Act::Turntable(Turntable::new(scene, &cast, &props, script.dents, loader)?.into()),
            };
            let own = if let Act::Bout(bout) = &act {
                bout.clips(scene, fps)
            } else {
                vec![Clip::lasting(scene.length(), fps)]
            };
            if own.is_empty() {
                let cause = "each of its cuts ends before it begins; check their `from` and `until`";
                return Err(source.1.error(&format!("scene.{index}"), cause).into());
            }
            clips.extend(own.into_iter().map(|clip| (index, clip)));
            acts.push(act);
        }
        Ok(Self { props, script, acts, clips, typesetter: Typesetter::default() })
    }

    /// Past this many, it starts again.
    pub fn frames(&self) -> u64 {
        self.clips.iter().map(|(_, clip)| clip.frames).sum()
    }

    pub fn fps(&self) -> u32 {
        self.script.fps.0
    }

    pub fn size(&self) -> Size {
        self.script.size
    }

    /// What each stretch between two cuts shows, in a word, and how many frames it lasts.
    pub fn chapters(&self) -> Vec<(String, u64)> {
        let name = |scene: usize, clip: &Clip| match self.acts[scene] {
            Act::Bout(_) => clip.view.to_string(),
            _ => format!("{:?}", self.script.scenes[scene].show),
        };
        self.clips.iter().map(|(scene, clip)| (name(*scene, clip), clip.frames)).collect()
    }

    fn spot<'a>(clips: &'a [(usize, Clip)], fps: u32, frame: u64) -> Spot<'a> {
        let length = |clips: &[(usize, Clip)]| clips.iter().map(|(_, clip)| clip.frames).sum::<u64>();
        let (mut index, mut offset) = (0, frame % length(clips));
        while offset >= clips[index].1.frames {
            (index, offset) = (index + 1, offset - clips[index].1.frames);
        }
        let (scene, clip) = (clips[index].0, &clips[index].1);
        let [first, end] = [scene, scene + 1].map(|scene| clips.partition_point(|(of, _)| *of < scene));
        let seconds = |frames: [u64; 2]| frames.map(|frames| frames as f32 / fps as f32);
        Spot {
            scene,
            clip,
            in_clip: seconds([offset, clip.frames - offset]),
            in_scene: seconds([length(&clips[first..index]) + offset, length(&clips[index..end]) - offset]),
            span: [offset, offset + 1].map(|frames| clip.from + frames as f64 / f64::from(fps) * clip.speed),
        }
    }

    /// How far up the picture and the sound are, from 0 to 1. A reel begins at full level, for its thumbnail's sake.
    pub fn level(&self, frame: u64) -> f32 {
        let Spot { scene, in_scene: [since, left], .. } = Self::spot(&self.clips, self.script.fps.0, frame);
        let rising = if scene == 0 { 1.0 } else { ramp(since, 0.0, DIP) };
        rising.min(if self.acts.len() == 1 { 1.0 } else { ramp(left, 0.0, DIP) })
    }

    pub fn picture(&mut self, frame: u64, size: Size, look: Look) -> Frame {
        let (level, fps) = (self.level(frame), self.script.fps.0);
        let Spot { scene, clip, in_clip, in_scene, span: [time, _] } = Self::spot(&self.clips, fps, frame);
        let take =
            Take { size, look, shutter: 0.5 * clip.speed as f32 / fps.max(24) as f32, clock: in_scene[0] };
        let (props, typesetter, along) =
            (&self.props, &mut self.typesetter, in_scene[0] / (in_scene[0] + in_scene[1]));
        let mut frame = match &mut self.acts[scene] {
            Act::Bout(bout) => {
                let camera = bout.replay.camera(
                    time,
                    clip.view,
                    clip.subject,
                    size.aspect(),
                    self.script.shake as f32,
                );
                bout.replay.frame(time, camera, take, props)
            }
            Act::Turntable(turntable) => turntable.frame(time as f32, take, props, typesetter),
            Act::Showcase => props.showcase.frame(
                size,
                0.45 * (along - 0.5),
                0.94 + 0.08 * along,
                false,
                &props.venue,
                look,
            ),
            Act::Still(texture) => shown(texture, size, 0.94 + 0.03 * along),
        };

        let presence = |[since, left]: [f32; 2]| ramp(since, 0.0, WORDS).min(ramp(left, 0.0, WORDS));
        let bout = if let Act::Bout(bout) = &self.acts[scene] { Some(bout) } else { None };
        let values = bout.map(|bout| Values::of(&bout.replay, time)).unwrap_or_default();
        let (scene @ Scene { title, caption, .. }, mut overlay) =
            (&self.script.scenes[scene], Overlay::on(&mut frame, typesetter));
        let [title, own, caption] =
            [title, &clip.caption, caption].map(|text| text.as_ref().map(|it| values.fill(it)));
        match (&title, &own, &caption) {
            (Some(title), ..) if in_scene[0] < TITLE_SECONDS => {
                let left = in_scene[1].min(TITLE_SECONDS - in_scene[0]);
                overlay.banner(
                    title,
                    own.as_deref().or(caption.as_deref()),
                    0.8,
                    presence([in_scene[0], left]),
                );
            }
            (_, Some(caption), _) => overlay.caption(caption, presence(in_clip)),
            (None, None, Some(caption)) => overlay.caption(caption, presence(in_scene)),
            _ => {}
        }
        bout.iter().for_each(|bout| bout.score(scene, &values, time, &mut overlay));
        overlay.fade(level);
        frame
    }

    pub fn cues(&self, frame: u64, size: Size) -> Cues {
        let Spot { scene, clip, span, in_scene: [since, _], .. } =
            Self::spot(&self.clips, self.script.fps.0, frame);
        let mut cues = match &self.acts[scene] {
            Act::Bout(bout) => {
                let camera = bout.replay.camera(span[0], clip.view, clip.subject, size.aspect(), 0.0);
                Cues::of_replay(&bout.replay, span, &camera, clip.speed)
            }
            Act::Turntable(turntable) => turntable.cues(span.map(|time| time as f32)),
            Act::Showcase | Act::Still(_) => Cues::default(),
        };
        let frames_to_title = ((WORDS - since) * self.script.fps.0 as f32 + 0.01).floor();
        if self.script.scenes[scene].title.is_some() && frames_to_title == 0.0 {
            let sounds = [("impact_steel_heavy", 0.8), ("spin_up", 0.6)];
            cues.starts.extend(sounds.map(|(sound, gain)| (Cue::centred(sound, gain), 0.0, 0)));
        }
        cues
    }
}

/// The longest that a title stays, in seconds.
const TITLE_SECONDS: f32 = 4.0;

/// Whole, and filling a share of the picture.
fn shown(texture: &Arc<Texture>, size: Size, fill: f32) -> Frame {
    let stage = Aabb::of([glam::DVec3::ZERO, glam::DVec3::ONE]);
    let mut frame = Venue::for_show(size, looking_from(0.0, 0.0), stage, Setting::Studio);
    let shown: Vec2 = texture.size() * (frame.extent() / texture.size()).min_element() * fill;
    let panel = Panel::rectangle((frame.extent() - shown) / 2.0, shown, Vec4::ONE);
    frame.panels.push(Panel { texture: Some(texture.clone()), ..panel });
    frame
}
