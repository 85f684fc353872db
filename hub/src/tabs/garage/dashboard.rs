//! What floats over the arena: health, damage, weapons, the clock and the keys.

use std::f64::consts::TAU;

use eframe::egui::{Align2, Rect, RichText, Ui};
use pitcrew_arena::design::{FRAME, Mount};
use pitcrew_arena::{Condition, Robot};

use super::session::Session;
use crate::look::{self, Palette};

/// Past this many, only the worst damaged parts are listed.
const LISTED: usize = 8;

pub fn ui(ui: &mut Ui, rect: Rect, session: &Session, is_ai_driving: bool) {
    let (robots, name) =
        (session.sparring.robots(), |side: usize| look::in_words(&session.cast[side].figure.entrant.title()));
    for (side, corner) in [Align2::LEFT_TOP, Align2::RIGHT_TOP].into_iter().enumerate().take(robots.len()) {
        let driver = if side == 0 && !is_ai_driving { "You" } else { "AI" };
        look::floating(ui, rect, corner, |ui| robot_ui(ui, &robots[side], &name(side), driver));
    }
    if session.has_rival() {
        look::floating(ui, rect, Align2::CENTER_TOP, |ui| match session.sparring.verdict() {
            None => _ = ui.label(look::bold(look::minutes(session.sparring.time()), 17.0)),
            Some(verdict) => {
                let result =
                    verdict.winner.map_or("a draw".to_owned(), |winner| format!("{} wins", name(winner)));
                ui.label(look::bold(format!("{}: {result}", verdict.ending.title()), 17.0));
            }
        });
    }
    let has = |is_it: fn(&Mount) -> bool| robots[0].design().links.iter().any(|link| is_it(&link.mount));
    let weapon = match session.controls.spin > 0.0 {
        _ if robots[0].can_self_right() => "Space rights it.  ",
        true => "Space stops the weapon.  ",
        false if has(|mount| matches!(mount, Mount::Spinner(_))) => "Space spins the weapon up.  ",
        false if has(|mount| matches!(mount, Mount::Arm(_))) => "Space fires the weapon.  ",
        false => "",
    };
    let advice = match session.sparring.verdict() {
        Some(_) => "R or F starts another round.".to_owned(),
        None if is_ai_driving => "The AI is driving.  P or a driving key takes over.".to_owned(),
        None => format!("WASD or the arrows drive.  {weapon}Scroll to zoom."),
    };
    look::floating(ui, rect, Align2::LEFT_BOTTOM, |ui| _ = ui.label(advice));
}

fn robot_ui(ui: &mut Ui, robot: &Robot, name: &str, driver: &str) {
    let (palette, links) = (Palette::of(ui), &robot.design().links);
    let colour = |health: f64| {
        [palette.bad, palette.caution, palette.good][usize::from(health > 0.3) + usize::from(health > 0.6)]
    };
    ui.set_width(190.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    look::sides(ui, |ui| _ = ui.label(look::bold(name, 14.0)), |ui| _ = ui.weak(driver));
    look::meter(
        ui,
        "Health",
        format!("{:.0}%", (100.0 * robot.health()).ceil()),
        robot.health(),
        colour(robot.health()),
    );
    for link in (0..links.len()).filter(|&link| robot.condition_of(link) != Condition::Lost) {
        let Some(charge) = robot.charge_of(link) else { continue };
        look::meter(
            ui,
            "Weapon",
            format!("{:.0} rpm", robot.speed_of(link).abs() * 60.0 / TAU),
            charge.abs(),
            palette.accent,
        );
    }
    look::figure(ui, "Speed", format!("{:.1} m/s", robot.velocity().with_y(0.0).length()));

    let mut damaged: Vec<usize> =
        (0..links.len()).filter(|&link| link != FRAME && robot.health_of(link) < 1.0).collect();
    damaged.sort_by(|&a, &b| robot.health_of(a).total_cmp(&robot.health_of(b)));
    ui.separator();
    if damaged.is_empty() {
        look::hint(ui, "No part is damaged");
    }
    for link in damaged.into_iter().take(LISTED) {
        let state = match robot.condition_of(link) {
            Condition::Working => format!("{:.0}%", (100.0 * robot.health_of(link)).floor()),
            Condition::Failed => "Failed".to_owned(),
            Condition::Lost => "Lost".to_owned(),
        };
        look::figure(
            ui,
            &look::in_words(&links[link].name),
            RichText::new(state).color(colour(robot.health_of(link))),
        );
    }
}
