//! The teams of a match: who still stands, and what each robot is doing.

use eframe::egui::{RichText, Ui};
use pitcrew_arena::ai::Stance;

use super::session::Session;
use crate::look::{self, Palette};

/// With more robots than this in all, only the teams are listed.
const LISTED: usize = 12;

pub fn ui(ui: &mut Ui, session: &Session, is_ai_driving: bool) {
    let battle = session.battle();
    let mut robots = battle.robots().iter().enumerate();
    ui.set_width(190.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    for (team, squad) in session.squads.iter().enumerate() {
        let own = Vec::from_iter(squad.members.iter().zip(&mut robots));
        let (standing, colour) =
            (own.iter().filter(|(_, (_, robot))| !robot.is_out()), look::colour32(squad.colour));
        if team > 0 {
            ui.separator();
        }
        look::sides(
            ui,
            |ui| _ = ui.label(look::bold(&squad.name, 14.0).color(colour)),
            |ui| _ = ui.label(format!("{} of {} standing", standing.count(), own.len())),
        );
        for &(member, (index, robot)) in own.iter().filter(|_| battle.robots().len() <= LISTED) {
            let doing = match battle.stance_of(index) {
                _ if robot.is_out() => RichText::new("Out").weak(),
                _ if index == session.own() && !is_ai_driving => {
                    RichText::new("You").color(Palette::of(ui).accent)
                }
                Stance::Ducking => RichText::new("Ducking"),
                Stance::InCover => RichText::new("In cover"),
                Stance::Fighting => RichText::new(format!("{:.0}%", (100.0 * robot.health()).ceil())),
            };
            look::meter(ui, &member.name, doing, if robot.is_out() { 0.0 } else { robot.health() }, colour);
        }
    }
}
