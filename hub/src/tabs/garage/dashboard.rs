//! What floats over the arena: health, damage, weapons, the clock and the keys.

use std::f64::consts::TAU;

use eframe::egui::{Align2, Rect, RichText, Ui};
use pitcrew_arena::design::{FRAME, Mount};
use pitcrew_arena::{Condition, Readiness, Robot, Trial};

use super::roster;
use super::session::Session;
use crate::look::{self, Palette};

/// Past this many, only the worst damaged parts are listed.
const LISTED: usize = 8;

pub fn ui(ui: &mut Ui, rect: Rect, session: &Session, is_ai_driving: bool) {
    let (battle, own) = (session.battle(), session.own());
    let members = Vec::from_iter(session.squads.iter().flat_map(|squad| &squad.members));
    let card = |ui: &mut Ui, robot: usize, driver: &str| {
        let target = battle.robots()[robot].target().filter(|_| session.is_match());
        let [name, target] = [Some(robot), target].map(|it| it.map(|it| look::in_words(&members[it].name)));
        robot_ui(ui, &battle.robots()[robot], &name.unwrap_or_default(), driver, target);
    };
    look::floating(ui, rect, Align2::LEFT_TOP, |ui| card(ui, own, if is_ai_driving { "AI" } else { "You" }));
    if session.has_rival() {
        look::floating(ui, rect, Align2::RIGHT_TOP, |ui| match session.is_match() {
            true => roster::ui(ui, session, is_ai_driving),
            false => card(ui, 1, "AI"),
        });
        look::floating(ui, rect, Align2::CENTER_TOP, |ui| match battle.verdict() {
            None => _ = ui.label(look::bold(pitcrew_capture::clock(battle.time()), 17.0)),
            Some(verdict) => {
                let wins = |team: usize| format!("{} wins", look::in_words(&session.squads[team].name));
                let result = verdict.winner.map_or("a draw".to_owned(), wins);
                ui.label(look::bold(format!("{}: {result}", verdict.ending), 17.0));
            }
        });
    }
    look::floating(ui, rect, Align2::LEFT_BOTTOM, |ui| _ = ui.label(advice(session, is_ai_driving)));
}

pub fn trial_ui(ui: &mut Ui, rect: Rect, trial: &Trial) {
    look::floating(ui, rect, Align2::RIGHT_TOP, |ui| {
        ui.set_width(170.0);
        look::titled(ui, "Trial", 14.0, |ui| _ = ui.weak("on a flat floor"));
        trial.figures().into_iter().for_each(|(name, value)| look::figure(ui, &look::in_words(name), value));
    });
}

fn advice(session: &Session, is_ai_driving: bool) -> String {
    let robot = &session.battle().robots()[session.own()];
    let has = |is_it: fn(&Mount) -> bool| robot.design().links.iter().any(|link| is_it(&link.mount));
    let weapon = match has(|mount| matches!(mount, Mount::Spinner(_))) {
        _ if robot.can_self_right() => "Space rights it.  ",
        true if session.controls.spin > 0.0 => "Space stops the weapon.  ",
        true => "Space spins the weapon up.  ",
        false if has(|mount| matches!(mount, Mount::Turret(_))) => "Hold Space to shoot.  ",
        false if has(|mount| matches!(mount, Mount::Arm(_))) => "Space fires the weapon.  ",
        false => "",
    };
    let switch = if session.squads[0].members.len() > 1 { "E takes the next robot.  " } else { "" };
    match session.battle().verdict() {
        Some(_) if session.is_match() => "R starts another round.".to_owned(),
        Some(_) => "R or F starts another round.".to_owned(),
        None if is_ai_driving => format!("The AI is driving.  {switch}P or a driving key takes over."),
        None => format!("WASD or the arrows drive.  {weapon}{switch}Scroll to zoom."),
    }
}

fn robot_ui(ui: &mut Ui, robot: &Robot, name: &str, driver: &str, target: Option<String>) {
    let (palette, links) = (Palette::of(ui), &robot.design().links);
    let colour = |health: f64| {
        [palette.bad, palette.caution, palette.good][usize::from(health > 0.3) + usize::from(health > 0.6)]
    };
    ui.set_width(190.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    look::titled(ui, name, 14.0, |ui| _ = ui.weak(driver));
    let health = format!("{:.0}%", (100.0 * robot.health()).ceil());
    look::meter(ui, "Health", health, robot.health(), colour(robot.health()));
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
    for readiness in (0..links.len()).filter_map(|link| robot.readiness_of(link)) {
        let state = match readiness {
            Readiness::Disabled => "Disabled",
            Readiness::NoTarget => "No target",
            Readiness::OutOfRange => "Out of range",
            Readiness::Blocked => "No clear shot",
            Readiness::Turning => "Turning",
            Readiness::Reloading => "Reloading",
            Readiness::Ready => "Ready",
        };
        look::figure(ui, "Turret", state);
    }
    target.into_iter().for_each(|target| look::figure(ui, "Target", target));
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
