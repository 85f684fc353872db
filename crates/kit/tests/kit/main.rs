//! Tests of the kit. They are one binary, to keep linking short.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod chassis;
mod damage;
mod files;
mod legality;
mod presets;
mod rules;
mod set;

use pitcrew_base::{FileError, TomlFile};
use pitcrew_kit::{Adjustment, Assembler, Bot, Catalogue, Chassis, Layout};

/// 0.4 m wide, 0.5 m long and 0.1 m high.
fn bare() -> Bot {
    let footprint = vec![[-0.2, -0.25], [0.2, -0.25], [0.2, 0.25], [-0.2, 0.25]].try_into().unwrap();
    Bot::new("Test", "lightweight", Chassis { armour: "aluminium".into(), height: 0.1, footprint })
}

/// A legal bot on two wheels at the back: `drive_brushed` on the left, and `drive_brushed_2` on the right.
fn runner() -> Assembler<'static> {
    let mut bot = Assembler::new(bare(), Catalogue::built_in()).unwrap();
    for (x, axle) in [(0.15, "axle_l"), (-0.15, "axle_r")] {
        let motor = bot.floor("drive_brushed", [x, -0.2], Adjustment::default()).unwrap();
        bot.attach("wheel_medium", &motor, axle).unwrap();
    }
    bot.floor("board_basic", [0.0, -0.2], Adjustment::default()).unwrap();
    bot.floor("battery_3s", [0.0, -0.1], Adjustment::default()).unwrap();
    bot
}

fn load(text: &str) -> Result<Layout, FileError> {
    Layout::load(&TomlFile::new("bot.toml", text.as_bytes()), Catalogue::built_in())
}

/// The runner, with more parts written into its file.
fn runner_with(parts: &[&str]) -> Layout {
    let parts: String =
        parts.iter().map(|part| format!("[[part]]\n{}\n", part.replace("; ", "\n"))).collect();
    load(&(runner().finish().to_toml() + &parts)).unwrap()
}
