//! The timeline: a block for each cut, over its hits and its sound.

use eframe::egui::{self, Align2, FontId, Key, Rect, Sense, Ui, WidgetInfo, pos2, vec2};
use pitcrew_capture::Chapter;

use super::Editing;
use super::inspector::{SHOWS, roster};
use super::staged::Staged;
use crate::Tab;
use crate::look::{self, Icon, Palette};
use crate::request::Request;
use crate::tabs::thumbnails::paint_wave;
use crate::view::Same;
use crate::work::Document;

/// The heights of its lanes, in points: the scenes, the cuts, the hits and the sound.
const LANES: [f32; 4] = [18.0, 34.0, 12.0, 26.0];

pub fn ui(ui: &mut Ui, staged: &Same<Staged>, script: &mut Document, editing: &mut Editing) {
    let mut right = look::from_right(ui);
    let can_save = script.is_edited() || ui.ctx().text_edit_focused();
    if look::enabled(&mut right, can_save, |ui| look::button(ui, Icon::Save, "Save")).clicked() {
        editing.shared.ask(Request::Save(Tab::Capture));
    }
    look::history(&mut right, script.steps()).into_iter().for_each(|is_back| script.step(is_back));
    ui.horizontal(|ui| {
        editing.player.transport_ui(ui, (staged, editing.is_current), editing.shared);
        ui.add_enabled_ui(editing.is_current, |ui| tools_ui(ui, staged, editing));
    });

    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), LANES.iter().sum()), Sense::click_and_drag());
    if let Some(pointer) = response.interact_pointer_pos() {
        let frame = f64::from((pointer.x - rect.left()) / rect.width()) * staged.frames as f64;
        editing.player.go_to(frame.round().clamp(0.0, (staged.frames - 1) as f64));
    }
    response.widget_info(|| WidgetInfo::slider(true, editing.player.position, "Timeline"));
    look::context_menu(&response, |ui| {
        ui.add_enabled_ui(editing.is_current, |ui| {
            actions_ui(staged, editing, |icon, text, _, is_possible| {
                look::enabled(ui, is_possible, |ui| look::item(ui, icon, text))
            });
        });
    });
    paint(ui, rect, staged, editing);
    if editing.is_current {
        edges_ui(ui, rect, staged, editing);
    }
}

fn tools_ui(ui: &mut Ui, staged: &Staged, editing: &mut Editing) {
    let chapter = staged.chapter(editing.player.position);
    look::menu(ui, Icon::Plus, "Add a scene", "Add a scene", |ui| {
        let is_possible = |show: &str| show != "still" && (show != "logo" || editing.editor.toml.has("logo"));
        let shows = SHOWS.into_iter().filter(|(show, _)| is_possible(show));
        if let Some((show, _)) = shows.filter(|(_, name)| look::item(ui, Icon::Film, name)).last() {
            editing.editor.add_scene(chapter.scene + 1, show, &roster(editing.shared));
            let end =
                staged.chapters.iter().rfind(|it| it.scene == chapter.scene).map_or(0, |it| it.frames.end);
            editing.player.go_to(end as f64);
        }
    });
    let has_keys = editing.shared.has_keys(Tab::Capture) && editing.is_current;
    actions_ui(staged, editing, |icon, text, key, is_possible| {
        let button = look::enabled(ui, is_possible, |ui| match key {
            Some(Key::S) => look::button(ui, icon, text),
            _ => look::icon_button(ui, icon, text),
        });
        button.clicked() || (is_possible && has_keys && key.is_some_and(|key| look::pressed(ui, key)))
    });
}

/// What can be done at the playhead. `offer` shows one, with any key and whether it is possible, and returns whether to do it.
fn actions_ui(
    staged: &Staged,
    Editing { editor, player, .. }: &mut Editing,
    mut offer: impl FnMut(Icon, &str, Option<Key>, bool) -> bool,
) {
    let (frame, chapter) = (player.position as u64, staged.chapter(player.position));
    if offer(Icon::Scissors, "Cut here", Some(Key::S), chapter.is_bout && frame > chapter.frames.start) {
        editor.cut_at(chapter, frame);
    }
    let length = |scene: usize| {
        staged
            .chapters
            .iter()
            .filter(|it| it.scene == scene)
            .map(|it| it.frames.end - it.frames.start)
            .sum::<u64>()
    };
    for (icon, text, other, way) in [
        (Icon::ArrowLeftToLine, "Move the scene earlier", chapter.scene.wrapping_sub(1), -1.0),
        (Icon::ArrowRightToLine, "Move the scene later", chapter.scene.saturating_add(1), 1.0),
    ] {
        if offer(icon, text, None, length(other) > 0) {
            editor.toml.swap("scene", chapter.scene, other);
            player.go_to(player.position + way * length(other) as f64);
        }
    }
    if offer(Icon::Trash2, "Remove this shot", Some(Key::Delete), staged.chapters.len() > 1) {
        editor.remove(chapter);
    }
}

fn lane(rect: Rect, index: usize) -> Rect {
    let top = rect.top() + LANES[..index].iter().sum::<f32>();
    Rect::from_x_y_ranges(rect.x_range(), top..=top + LANES[index] - 2.0)
}

fn x_of(frame: f64, rect: Rect, staged: &Staged) -> f32 {
    rect.left() + rect.width() * (frame / staged.frames as f64) as f32
}

/// Each block's end is dragged to change its length.
fn edges_ui(ui: &mut Ui, rect: Rect, staged: &Staged, Editing { editor, .. }: &mut Editing) {
    for (number, chapter) in (1..).zip(&staged.chapters) {
        let end = x_of(chapter.frames.end as f64, rect, staged);
        let grip = Rect::from_x_y_ranges(end - 6.0..=end + 4.0, lane(rect, 1).y_range());
        let response = ui.interact(grip, ui.make_persistent_id(("edge", number)), Sense::drag());
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("End of shot {number}")));
        let Some(pointer) =
            response.clone().on_hover_cursor(egui::CursorIcon::ResizeHorizontal).interact_pointer_pos()
        else {
            continue;
        };
        let frames = (f64::from((pointer.x - rect.left()) / rect.width()) * staged.frames as f64
            - chapter.frames.start as f64)
            .round()
            .max(1.0);
        let (palette, x) = (Palette::of(ui), pointer.x.min(rect.right()));
        ui.painter().vline(x, lane(rect, 1).y_range(), (2.0, palette.strong));
        let seconds = format!("{:.1} s", frames / staged.fps);
        ui.painter().text(
            pos2(x - 4.0, lane(rect, 2).top()),
            Align2::RIGHT_TOP,
            seconds,
            FontId::proportional(11.5),
            palette.strong,
        );
        if response.drag_stopped() && !grip.x_range().contains(pointer.x) {
            editor.set_length(chapter, frames as u64);
        }
    }
}

fn paint(ui: &Ui, rect: Rect, staged: &Staged, Editing { editor, player, .. }: &Editing) {
    let (palette, x) = (Palette::of(ui), |frame: f64| x_of(frame, rect, staged));
    let block = |index: usize, [first, last]: [&Chapter; 2], fill, text: &str| {
        let [from, to] = [first.frames.start, last.frames.end].map(|frame| x(frame as f64));
        let block = Rect::from_x_y_ranges(from..=(to - 2.0).max(from + 1.0), lane(rect, index).y_range());
        ui.painter().rect_filled(block, 4, fill);
        let place = block.left_center() + vec2(5.0, 0.0);
        ui.painter_at(block.shrink2(vec2(3.0, 0.0))).text(
            place,
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(11.5),
            palette.text,
        );
    };
    for scene in staged.chapters.chunk_by(|a, b| a.scene == b.scene) {
        let said = |key: &str| editor.toml.text(&format!("scene.{}.{key}", scene[0].scene));
        let show = SHOWS.iter().find(|(show, _)| Some(*show) == said("show")).map_or("", |(_, name)| name);
        block(0, [&scene[0], &scene[scene.len() - 1]], palette.card, said("title").unwrap_or(show));
    }
    for chapter in &staged.chapters {
        let fill =
            if chapter.frames.contains(&(player.position as u64)) { palette.wash } else { palette.control };
        let text = chapter
            .caption()
            .map_or(chapter.name.clone(), |caption| format!("{}\n“{caption}”", chapter.name));
        block(1, [chapter; 2], fill, &text);
        for &(frame, share) in &chapter.hits {
            let radius = 2.0 + 10.0 * share.min(0.3) as f32;
            ui.painter().circle_filled(pos2(x(frame), lane(rect, 2).center().y), radius, look::BRAND);
        }
    }
    player.sound.fresh().iter().for_each(|sound| paint_wave(ui, lane(rect, 3), &sound.peaks, palette.weak));
    ui.painter().vline(x(player.position), rect.y_range(), (2.0, palette.accent));
    ui.painter().circle_filled(pos2(x(player.position), rect.top()), 4.0, palette.accent);
}
