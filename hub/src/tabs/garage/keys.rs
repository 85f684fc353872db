//! The keys that drive.

use eframe::egui::{Event, Key, Ui};

/// What is held down, and what has just gone down.
#[derive(Clone, Copy, Default)]
pub struct Keys {
    pub throttle: f64,
    pub steer: f64,
    pub holds_weapon: bool,
    pub taps_weapon: bool,
    /// How many times the next robot was asked for. Holding the key asks once.
    pub switches: usize,
}

impl Keys {
    pub fn read(ui: &Ui) -> Self {
        ui.input(|input| {
            // A tap may come and go between two frames.
            let is_down = |key| !input.modifiers.command && (input.key_down(key) || input.key_pressed(key));
            let axis = |more: [Key; 2], less: [Key; 2]| {
                f64::from(more.into_iter().any(is_down)) - f64::from(less.into_iter().any(is_down))
            };
            let taps = |wanted: Key| {
                let is_tap = |event: &&Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
                input.events.iter().filter(is_tap).count()
            };
            Self {
                throttle: axis([Key::W, Key::ArrowUp], [Key::S, Key::ArrowDown]),
                steer: axis([Key::D, Key::ArrowRight], [Key::A, Key::ArrowLeft]),
                holds_weapon: is_down(Key::Space),
                taps_weapon: taps(Key::Space) > 0,
                switches: taps(Key::E),
            }
        })
    }

    pub fn drives(self) -> bool {
        self.throttle != 0.0 || self.steer != 0.0
    }
}
