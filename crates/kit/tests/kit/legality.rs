//! The rules of the sport, the warnings and the stats.

use pitcrew_kit::{Catalogue, Caution, Fault, Layout};

use crate::{runner, runner_with};

fn faults(layout: &Layout) -> Vec<Fault> {
    layout.check().errors.into_iter().map(|finding| finding.reason).collect()
}

fn cautions(parts: &[&str]) -> Vec<Caution> {
    let report = runner_with(parts).check();
    assert_eq!(report.errors, []);
    report.warnings.into_iter().map(|finding| finding.reason).collect()
}

fn changed(change: impl FnOnce(&mut pitcrew_kit::Bot)) -> Layout {
    let mut bot = runner().finish();
    change(&mut bot);
    Layout::of(bot, Catalogue::built_in()).unwrap()
}

#[test]
fn it_needs_one_brain_a_battery_and_two_driven_wheels() {
    let without = |id: &str| {
        faults(&changed(|bot| {
            drop(bot.parts.remove(bot.parts.iter().position(|part| part.id == id).unwrap()))
        }))
    };
    assert_eq!(faults(&runner_with(&[])), []);
    assert_eq!(without("board_basic"), [Fault::Brains { count: 0 }]);
    assert_eq!(faults(&runner_with(&["id = 'board_rugged'; at = [0, 0]"])), [Fault::Brains { count: 2 }]);
    assert_eq!(without("battery_3s"), [Fault::NoBattery]);
    assert_eq!(without("wheel_medium"), [Fault::TooFewWheels { count: 1 }]);
}

#[test]
fn it_must_be_within_its_class() {
    assert!(
        matches!(&faults(&changed(|bot| bot.class = "hobby".into()))[..], [Fault::Overweight { class, .. }] if class == "hobbyweight")
    );
    assert!((Catalogue::built_in().class("lightweight").unwrap().limit / 0.453_592_37 - 60.0).abs() < 1e-6);
}

#[test]
fn overvolting_buys_speed_up_to_the_motors_limit() {
    let on = |battery: &str| changed(|bot| bot.parts[5].id = battery.into());
    let (slow, fast) = (on("battery_3s").stats(), on("battery_6s").stats());
    assert!((slow.top_speed - 420.0 * 11.1 / 12.0 / 60.0 * std::f64::consts::TAU * 0.06).abs() < 1e-9);
    assert!((fast.top_speed / slow.top_speed - 2.0).abs() < 1e-9 && faults(&on("battery_6s")).is_empty());
    assert!(matches!(
        faults(&on("battery_8s"))[..],
        [Fault::Overvolted { max_volts: 24.0, .. }, Fault::Overvolted { .. }]
    ));
}

#[test]
fn drawing_more_than_the_packs_give_is_only_a_warning() {
    assert!(matches!(
        cautions(&["id = 'axe'; at = [0, 0.25]"])[..],
        [Caution::BrownOut { supply: 1400.0, .. }]
    ));
    assert_eq!(cautions(&["id = 'axe'; at = [0, 0.25]", "id = 'battery_3s'; at = [0, 0]"]), []);
}

#[test]
fn what_is_legal_but_unwise_is_warned_of() {
    assert_eq!(cautions(&["id = 'battery_4s'; at = [0, 0]"]), [Caution::MixedPacks { volts: 14.8 }]);
    assert!(matches!(
        cautions(&["id = 'wedge'; at = [0, 0.25]; height = -0.05"])[..],
        [Caution::Drags { .. }]
    ));
    let boxed_in = [
        "id = 'weapon_motor_upright'; at = [0, 0.1]",
        "id = 'bar_short'; on = 'weapon_motor_upright'; socket = 'mount'",
    ];
    assert_eq!(
        cautions(&boxed_in),
        [Caution::Strikes { part: "bar_short".into(), obstacle: "the shell".into() }]
    );
}

#[test]
fn mass_is_the_shell_and_the_parts() {
    let stats = runner_with(&["id = 'spike'; at = [0, 0.25]"]).stats();
    let shell = 2700.0 * (0.4 * 0.5 * 0.1 - 0.392 * 0.492 * 0.092);
    assert!((stats.mass - (shell + 2.0 * (0.65 + 0.38) + 0.15 + 0.42 + 0.55)).abs() < 1e-9);
    assert!(stats.centre_of_mass.x.abs() < 1e-12 && stats.centre_of_mass.z < 0.0);
    assert!((stats.weapon_damage - (183.9 * 0.5 + 5.0)).abs() < 1e-9);
}
