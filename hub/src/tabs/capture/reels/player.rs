//! The playhead, the picture and the sound there, and a camera that can be flown.

use eframe::egui::{Align2, Key, Rect, Ui};
use glam::Vec2;
use pitcrew_capture::Size;
use pitcrew_capture::sound::RATE;

use super::Editing;
use super::staged::{Staged, Still};
use crate::Tab;
use crate::look::{self, Icon};
use crate::shared::{Clock, Shared};
use crate::tabs::thumbnails::peaks;
use crate::view::{Orbit, Same, Side, Viewport};
use crate::work::Latest;

/// A reel that is longer than this, in seconds, is mixed only once it is played.
const MIXED_UNASKED: f64 = 120.0;
const WAVE_BARS: usize = 400;

#[derive(Default)]
pub struct Player {
    /// In frames.
    pub position: f64,
    is_playing: bool,
    clock: Clock,
    pub sound: Latest<Same<Staged>, Sound>,
    /// Where the view has been dragged to, away from the cut's own camera.
    flown: Option<Orbit>,
    viewport: Viewport<Still>,
}

pub struct Sound {
    samples: Vec<Vec2>,
    pub peaks: Vec<f32>,
}

impl Player {
    pub fn go_to(&mut self, frame: f64) {
        (self.position, self.flown) = (frame, None);
    }

    /// The play button and the clock. It takes the keys too.
    pub fn transport_ui(
        &mut self,
        ui: &mut Ui,
        (staged, is_current): (&Same<Staged>, bool),
        shared: &mut Shared,
    ) {
        let (last, has_keys) = ((staged.frames - 1) as f64, shared.has_keys(Tab::Capture));
        let (icon, name) =
            if self.is_playing { (Icon::Pause, "Pause (Space)") } else { (Icon::Play, "Play (Space)") };
        if look::icon_button(ui, icon, name).clicked() || (has_keys && look::pressed(ui, Key::Space)) {
            self.is_playing ^= true;
            self.go_to(self.position % last.max(1.0));
        }
        for (key, step) in [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)] {
            self.position += if has_keys && look::pressed(ui, key) { step } else { 0.0 };
        }
        let length = staged.frames as f64 / staged.fps;
        if self.is_playing || self.sound.running().is_some() || length <= MIXED_UNASKED {
            self.mix(staged, shared);
        }
        if self.is_playing && self.sound.running().is_none() {
            self.advance(staged, shared);
        }
        // It may be in a scene that is still being staged.
        self.position = self.position.clamp(0.0, if is_current { last } else { f64::MAX });
        self.is_playing &= self.position < last;
        ui.monospace(format!("{:4.1} / {length:.1} s", self.position / staged.fps));
    }

    fn mix(&mut self, staged: &Same<Staged>, shared: &Shared) {
        let workspace = shared.workspace.clone();
        self.sound.compute(staged.clone(), &shared.workers, move |staged, status| {
            let samples = staged.timeline().soundtrack(&staged.script, workspace.loader(status))?;
            Ok(Sound {
                peaks: peaks(&Vec::from_iter(samples.iter().map(|both| both.x + both.y)), WAVE_BARS),
                samples,
            })
        });
    }

    fn advance(&mut self, staged: &Staged, shared: &mut Shared) {
        let before = self.position;
        self.position += self.clock.tick(shared) * staged.fps;
        if let Some(Sound { samples, .. }) = self.sound.fresh() {
            let [from, to] = [before, self.position]
                .map(|frame| ((frame / staged.fps * f64::from(RATE)) as usize).min(samples.len()));
            shared.speaker.stream(samples[from..to].to_vec());
        }
    }
}

pub fn view_ui(ui: &mut Ui, rect: Rect, size: Size, staged: &Same<Staged>, editing: &mut Editing) {
    let Editing { editor, player, is_current, shared, .. } = editing;
    let (chapter, picture) =
        (staged.chapter(player.position), look::fitted(rect.shrink(12.0), size.aspect()));
    let response = player.viewport.sense(ui, picture, "Reel view");
    let is_steered =
        response.dragged() || (response.hovered() && ui.input(|it| it.smooth_scroll_delta.y != 0.0));
    player.flown.take_if(|_| !chapter.is_bout);
    if let Some(camera) = player.viewport.camera().filter(|_| is_steered && chapter.is_bout) {
        player.flown.get_or_insert(Orbit::of(camera, size.aspect()));
        player.is_playing = false;
    }
    player.flown.iter_mut().for_each(|orbit| orbit.steer(&response, Side::Free));
    let camera = player.flown.map(|orbit| orbit.camera(Side::Free, size.aspect()));
    player.viewport.paint(
        ui,
        Still(staged.clone(), (player.position as u64).min(staged.frames - 1), camera),
        shared,
    );

    let Some(camera) = camera else { return };
    let is_placed = ["Placed", "Keyed"].contains(&chapter.name.as_str());
    look::floating(ui, rect, Align2::CENTER_BOTTOM, |ui| {
        ui.horizontal(|ui| {
            let places =
                look::enabled(ui, *is_current, |ui| look::primary(ui, Icon::Video, "Film from here"))
                    .clicked();
            let moves = is_placed
                && look::enabled(ui, *is_current, |ui| look::button(ui, Icon::Spline, "Move on to here"))
                    .clicked();
            if places || moves {
                editor.place_camera(chapter, camera, moves);
            }
            player.flown.take_if(|_| {
                look::icon_button(ui, Icon::X, "Back to its camera").clicked() || places || moves
            });
        });
    });
}
