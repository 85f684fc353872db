//! A script, staged. Each frame's picture and sound depend on its number alone.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use pitcrew_bakers::AssetLoader;
use pitcrew_geometry::Aabb;
use pitcrew_project::{ARENA, File};
use pitcrew_render::{Camera, Frame, Look, Panel, Texture};

use super::bout::StagedBout;
use super::camera::CameraPath;
use super::cast::{Cast, Source};
use super::clip::{Chapter, Clip};
use super::script::{Scene, Script, Show, Transition};
use super::team;
use super::turntable::Turntable;
use super::words::Values;
use crate::exposure::Exposure;
use crate::overlay::{Brand, Overlay};
use crate::sound::{Cue, Cues};
use crate::stage::exhibit::looking_from;
use crate::stage::props::{Props, Wants};
use crate::stage::ramp;
use crate::stage::replay::Take;
use crate::stage::venue::{Setting, Venue};
use crate::{CaptureError, Size};

/// In seconds: each side of a dip, a dissolve, how long words take to come and go, and the longest that a title stays.
const DIP: f32 = 0.2;
const DISSOLVE: f32 = 0.45;
const WORDS: f32 = 0.3;
const TITLE: f32 = 4.0;
/// A clip that is slower than this is slow motion.
const SLOW: f64 = 0.6;

pub struct Timeline {
    pub props: Props,
    pub(super) script: Script,
    /// One for each of the script's scenes.
    acts: Vec<Act>,
    /// Each with its scene.
    clips: Vec<(usize, Clip)>,
    pub(super) brand: Brand,
    /// With some, each clip is one picture.
    pub(super) stills: Option<Lettering>,
}

/// What is written over a still.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lettering {
    AsScripted,
    /// Only what a player would see.
    Score,
    None,
}

enum Act {
    Bout(Box<StagedBout>),
    Turntable(Box<Turntable>),
    Showcase,
    Still(Arc<Texture>),
    Logo,
}

/// Where a frame falls.
#[derive(Clone, Copy)]
struct Spot {
    scene: usize,
    clip: usize,
    /// The seconds on the screen since its clip began, and until that ends.
    in_clip: [f32; 2],
    in_scene: [f32; 2],
    /// What it spans of the scene's own time.
    span: [f64; 2],
    /// In place of its clip's.
    camera: Option<Camera>,
}

impl Timeline {
    /// A script as it stands, to be looked through.
    pub fn of(file: &File, loader: AssetLoader) -> Result<Self, CaptureError> {
        let text = file.toml()?;
        Self::stage(Script::read(&text)?, (file, &text), loader)
    }

    pub(super) fn stage(script: Script, source: Source, loader: AssetLoader) -> Result<Self, CaptureError> {
        let (project, warnings) = (loader.project, loader.warnings);
        let ((brand, fonts), mut wants) = (team::brand(&script, source, loader)?, Wants::default());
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
                (Show::Logo, _) => Act::Logo,
                (Show::Fight | Show::Launch, _) => {
                    Act::Bout(StagedBout::run(scene, &cast, &props, script.dents, loader)?.into())
                }
                _ => Act::Turntable(Turntable::new(scene, &cast, &props, script.dents, loader)?.into()),
            };
            let mut own = if let Act::Bout(bout) = &act {
                let track = &bout.replay.track;
                let names = track.names.iter().chain(track.sides.iter().map(|side| &side.name));
                let is_named = scene.show == Show::Fight && scene.health_bars != Some(false)
                    || scene.words().any(|it| it.contains('{'));
                team::check_letters(names.filter(|_| is_named), &fonts)
                    .map_err(|cause| source.1.error(&format!("scene.{index}"), cause))?;
                bout.clips(scene, fps)
            } else {
                vec![Clip::lasting(scene.length(), fps)]
            };
            if own.is_empty() {
                let cause = "each of its cuts ends before it begins; check their `from` and `until`";
                return Err(source.1.error(&format!("scene.{index}"), cause).into());
            }
            let of_first_cut = Some(own[0].transition).filter(|&it| it != Transition::Cut);
            own[0].transition = scene.transition.or(of_first_cut).unwrap_or(Transition::Dip);
            clips.extend(own.into_iter().map(|clip| (index, clip)));
            acts.push(act);
        }
        Ok(Self { props, script, acts, clips, brand, stills: None })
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

    /// Each stretch between two cuts.
    pub fn chapters(&self) -> Vec<Chapter> {
        let chapter = |start: &mut u64, &(scene, ref clip): &(usize, Clip)| {
            let (name, hits) = match &self.acts[scene] {
                Act::Bout(bout) => (clip.camera.to_string(), Some(bout.hits())),
                _ => (format!("{:?}", self.script.scenes[scene].show), None),
            };
            *start += clip.frames;
            Some(Chapter::of(name, (scene, clip), *start - clip.frames, hits, self.fps().into()))
        };
        self.clips.iter().scan(0, chapter).collect()
    }

    /// Leaves only some single frames: its best hits, and the middle of each other scene. With `as_cut`, a fight that has cuts
    /// gives the start of each.
    pub(super) fn keep_stills(&mut self, hits: usize, as_cut: bool, lettering: Lettering) {
        let (fps, mut stills) = (f64::from(self.fps()), Vec::new());
        for (index, (act, scene)) in self.acts.iter().zip(&self.script.scenes).enumerate() {
            let clips = self.clips.iter().filter(|(of, _)| *of == index).map(|(_, clip)| clip);
            let at = |share: f64| {
                clips.clone().map(move |clip| Clip {
                    frames: 1,
                    from: clip.from + share * clip.frames as f64 / fps * clip.speed,
                    path: None,
                    ..clip.clone()
                })
            };
            let own = match act {
                Act::Bout(_) if as_cut && !scene.cuts.is_empty() => at(0.0).collect(),
                Act::Bout(bout) => bout.highlights(hits).into_iter().chain(at(0.5)).collect(),
                Act::Still(_) | Act::Logo if !as_cut => Vec::new(),
                _ => Vec::from_iter(at(0.5)),
            };
            stills.extend(own.into_iter().map(|clip| (index, clip)));
        }
        if !as_cut {
            stills.sort_by_key(|&(scene, _)| !matches!(self.acts[scene], Act::Bout(_)));
        }
        (self.clips, self.stills) = (stills, Some(lettering));
    }

    fn spot(&self, frame: u64) -> Spot {
        let (mut clip, mut offset) = (0, frame % self.frames());
        while offset >= self.clips[clip].1.frames {
            (clip, offset) = (clip + 1, offset - self.clips[clip].1.frames);
        }
        self.spot_in(clip, offset)
    }

    /// The offset may be past the clip's end.
    fn spot_in(&self, index: usize, offset: u64) -> Spot {
        let ((scene, clip), fps) = (&self.clips[index], f64::from(self.fps()));
        let span = [offset, offset + 1].map(|frames| clip.from + frames as f64 / fps * clip.speed);
        if self.stills.is_some() {
            return Spot {
                scene: *scene,
                clip: index,
                in_clip: [1.0; 2],
                in_scene: [1.0; 2],
                span,
                camera: None,
            };
        }
        let length = |clips: &[(usize, Clip)]| {
            clips.iter().filter(|(of, _)| of == scene).map(|(_, clip)| clip.frames).sum::<u64>()
        };
        let seconds = |[before, ahead]: [u64; 2]| {
            [before + offset, ahead.saturating_sub(offset)].map(|it| (it as f64 / fps) as f32)
        };
        let in_scene = seconds([length(&self.clips[..index]), length(&self.clips[index..])]);
        Spot { scene: *scene, clip: index, in_clip: seconds([0, clip.frames]), in_scene, span, camera: None }
    }

    /// How far up the picture and the sound are, from 0 to 1. A reel begins at full level, for its thumbnail's sake.
    pub fn level(&self, frame: u64) -> f32 {
        self.level_at(self.spot(frame))
    }

    fn level_at(&self, Spot { clip, in_clip: [since, left], .. }: Spot) -> f32 {
        let dips_into = |clip: usize| {
            self.clips.get(clip).map_or(self.acts.len() > 1, |(_, it)| it.transition == Transition::Dip)
        };
        let rising = if clip > 0 && dips_into(clip) { ramp(since, 0.0, DIP) } else { 1.0 };
        rising.min(if dips_into(clip + 1) { ramp(left, 0.0, DIP) } else { 1.0 })
    }

    /// A frame's first instant, with no dissolve. A fight may be seen by another camera than its own.
    pub fn picture(&mut self, frame: u64, size: Size, look: Look, camera: Option<Camera>) -> Frame {
        self.instant(Spot { camera, ..self.spot(frame) }, 0.0, size, look)
    }

    pub(crate) fn exposure(&mut self, frame: u64, size: Size, look: Look) -> Exposure {
        let spot @ Spot { clip, in_clip: [since, _], .. } = self.spot(frame);
        let dissolves = clip > 0 && self.clips[clip].1.transition == Transition::Dissolve && since < DISSOLVE;
        let fading = dissolves.then(|| {
            let last = self.spot_in(
                clip - 1,
                self.clips[clip - 1].1.frames + (since * self.fps() as f32).round() as u64,
            );
            (
                Exposure { instants: self.instants(last, size, look), fading: None }.into(),
                1.0 - ramp(since, -0.03, DISSOLVE),
            )
        });
        Exposure { instants: self.instants(spot, size, look), fading }
    }

    fn instants(&mut self, spot: Spot, size: Size, look: Look) -> Vec<Frame> {
        let count = match (&self.acts[spot.scene], look) {
            (Act::Bout(_), Look::Layered(passes)) => passes.min(12),
            _ => 1,
        };
        (0..count).map(|instant| self.instant(spot, instant as f32 / count as f32, size, look)).collect()
    }

    /// `None` but for a fight or a launch.
    fn camera(&mut self, Spot { scene, clip, .. }: Spot, time: f64, size: Size) -> Option<Camera> {
        let (Act::Bout(bout), clip) = (&self.acts[scene], &mut self.clips[clip].1) else { return None };
        // A preview's shape is a little off the film's.
        if clip.path.as_ref().is_none_or(|path| (path.aspect / size.aspect() - 1.0).abs() > 0.02) {
            clip.path = Some(CameraPath::plan(
                &bout.replay,
                &bout.site,
                clip,
                self.script.fps.0.into(),
                size.aspect(),
            ));
        }
        Some(clip.path.as_ref()?.at(time))
    }

    /// `open` is how far through the time that the shutter is open.
    fn instant(
        &mut self,
        spot @ Spot { scene, clip, in_scene, span, .. }: Spot,
        open: f32,
        size: Size,
        look: Look,
    ) -> Frame {
        let speed = self.clips[clip].1.speed;
        let take =
            Take { size, look, shutter: 0.5 * speed as f32 / self.fps().max(24) as f32, clock: in_scene[0] };
        // A still is taken with a quicker shutter, though its rotors are as blurred.
        let time = span[0] + f64::from(open * take.shutter) * if self.stills.is_some() { 0.25 } else { 1.0 };
        let (camera, props, along) = (
            spot.camera.or_else(|| self.camera(spot, time, size)),
            &self.props,
            in_scene[0] / (in_scene[0] + in_scene[1]),
        );
        let mut frame = match (&mut self.acts[scene], camera) {
            (Act::Bout(bout), Some(camera)) => {
                let shake = if self.stills.is_some() { 0.0 } else { self.script.shake as f32 };
                let frame = bout.replay.frame(time, bout.replay.shaken(camera, time, shake), take, props);
                Frame {
                    defocus: if speed < SLOW || self.stills.is_some() {
                        1.0
                    } else {
                        0.6 * f32::from(look.is_layered())
                    },
                    ..frame
                }
            }
            (Act::Turntable(turntable), _) => turntable.frame(time as f32, take, props, &mut self.brand),
            (Act::Showcase, _) => props.showcase.frame(
                size,
                0.45 * (along - 0.5),
                0.94 + 0.08 * along,
                false,
                &props.venue,
                look,
            ),
            (Act::Still(texture), _) => shown(texture, size, 0.94 + 0.03 * along),
            _ => Frame { backdrop: Some(self.brand.colours.panel), ..blank(size) },
        };
        self.letter(&mut frame, spot);
        frame
    }

    fn letter(
        &mut self,
        frame: &mut Frame,
        spot @ Spot { scene, clip, in_clip, in_scene, span: [time, _], .. }: Spot,
    ) {
        let (level, extent, lettering) =
            (self.level_at(spot), frame.extent(), self.stills.unwrap_or(Lettering::AsScripted));
        let presence = |[since, left]: [f32; 2]| ramp(since, 0.0, WORDS).min(ramp(left, 0.0, WORDS));
        let (act, mut overlay) = (&self.acts[scene], Overlay::on(frame, &mut self.brand));
        let bout = if let Act::Bout(bout) = act { Some(bout) } else { None };
        let values = bout.map(|bout| Values::of(&bout.replay, time)).unwrap_or_default();
        let scene @ Scene { title, caption, .. } = &self.script.scenes[scene];
        let texts = [title, &self.clips[clip].1.caption, caption];
        let [title, own, caption] = texts.map(|text| {
            text.as_ref().filter(|_| lettering == Lettering::AsScripted).map(|it| values.fill(it))
        });
        let titled =
            title.as_ref().map_or(0.0, |_| presence([in_scene[0], in_scene[1].min(TITLE - in_scene[0])]));
        match (&title, &own, &caption) {
            (Some(title), ..) if in_scene[0] < TITLE => {
                overlay.banner(title, own.as_deref().or(caption.as_deref()), titled)
            }
            (_, Some(caption), _) => overlay.caption(caption, presence(in_clip)),
            (None, None, Some(caption)) => overlay.caption(caption, presence(in_scene)),
            _ => {}
        }
        bout.filter(|_| lettering != Lettering::None)
            .iter()
            .for_each(|bout| bout.score(scene, &values, time, &mut overlay));
        if let Act::Logo = act {
            let (room, level) = (
                0.62 + 0.04 * in_scene[0] / (in_scene[0] + in_scene[1]),
                if title.is_some() { 0.4 } else { 0.47 },
            );
            overlay.logo(extent * Vec2::new(0.5, level), [0.5; 2], extent * Vec2::new(1.1, 0.7) * room, 1.0);
        } else if lettering == Lettering::AsScripted {
            overlay.crest(titled);
            overlay.watermark();
        }
        overlay.fade(level);
    }

    pub fn cues(&mut self, frame: u64, size: Size) -> Cues {
        let spot @ Spot { scene, clip, span, in_scene: [since, _], .. } = self.spot(frame);
        let mut cues = match (self.camera(spot, span[0], size), &self.acts[scene]) {
            (Some(camera), Act::Bout(bout)) => {
                Cues::of_replay(&bout.replay, span, &camera, self.clips[clip].1.speed)
            }
            (_, Act::Turntable(turntable)) => turntable.cues(span.map(|time| time as f32)),
            _ => Cues::default(),
        };
        let frames_to_title = ((WORDS - since) * self.script.fps.0 as f32 + 0.01).floor();
        if self.script.scenes[scene].title.is_some() && frames_to_title == 0.0 {
            let sounds = [("impact_steel_heavy", 0.8), ("spin_up", 0.6)];
            cues.starts.extend(sounds.map(|(sound, gain)| (Cue::centred(sound, gain), 0.0, 0)));
        }
        cues
    }
}

fn blank(size: Size) -> Frame {
    Venue::for_show(
        size,
        looking_from(0.0, 0.0),
        Aabb::of([glam::DVec3::ZERO, glam::DVec3::ONE]),
        Setting::Studio,
    )
}

/// Whole, and filling a share of the picture.
fn shown(texture: &Arc<Texture>, size: Size, fill: f32) -> Frame {
    let mut frame = blank(size);
    let shown: Vec2 = texture.size() * (frame.extent() / texture.size()).min_element() * fill;
    let panel = Panel::rectangle((frame.extent() - shown) / 2.0, shown, Vec4::ONE);
    frame.panels.push(Panel { texture: Some(texture.clone()), ..panel });
    frame
}
