//! The steps that give the shell its height and its armour.

use eframe::egui::{Layout, Slider, SliderClamping, Ui, UiBuilder, vec2};
use pitcrew_kit::Bot;

use crate::look;
use crate::shared::Shared;

pub fn height_ui(ui: &mut Ui, bot: &mut Bot) {
    ui.label("A low shell is light and hard to tip. A tall one has room for bigger parts.");
    let mut millimetres = 1000.0 * bot.chassis.height;
    let slider = Slider::new(&mut millimetres, 40.0..=300.0)
        .clamping(SliderClamping::Never)
        .update_while_editing(false);
    if look::slider(ui, "Shell height", slider.suffix(" mm").max_decimals(0)).changed() {
        bot.chassis.height = millimetres.round().clamp(10.0, 2000.0) / 1000.0;
    }
}

pub fn armour_ui(ui: &mut Ui, bot: &mut Bot, shared: &Shared) {
    ui.label("Harder armour blunts sharp weapons. Its mass comes out of what you can spend on parts.");
    for armour in &shared.workspace.project.catalogue.armours {
        let (rect, response) =
            look::plate(ui, vec2(ui.available_width(), 56.0), &armour.name, bot.chassis.armour == armour.id);
        ui.painter().circle(
            rect.left_center() + vec2(26.0, 0.0),
            14.0,
            look::colour32(armour.colour),
            ui.visuals().window_stroke,
        );
        let room = rect.shrink2(vec2(10.0, 7.0)).with_min_x(rect.left() + 52.0);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::default()));
        inside.spacing_mut().item_spacing.y = 0.0;
        let mass = bot.chassis.shell(armour.thickness).volume() * armour.density;
        look::titled(&mut inside, &armour.name, 13.0, |ui| _ = ui.label(format!("{mass:.2} kg")));
        look::hint(
            &mut inside,
            &format!(
                "{} mm, hardness {}, health ×{}",
                1000.0 * armour.thickness,
                armour.hardness,
                armour.health
            ),
        );
        if response.clicked() {
            bot.chassis.armour.clone_from(&armour.id);
        }
    }
}
