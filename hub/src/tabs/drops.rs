//! The drop test, which several tabs run.

use std::sync::Arc;

use eframe::egui::Ui;
use pitcrew_arena::{Design, Landing, Track, drop_each_way};
use pitcrew_base::counted;

use crate::look::{self, Palette, Tone};
use crate::work::{Failure, TaskStatus};

/// One for each way up.
pub type Drops = Vec<(Landing, Track)>;

pub fn run(design: &Arc<Design>, status: &TaskStatus) -> Result<Drops, Failure> {
    let drops = drop_each_way(design, &status.progress)?;
    let sound = drops.iter().filter(|(landing, _)| landing.faults.is_empty()).count();
    let summary =
        format!("{sound} of {} came to rest as the CAD would", counted(drops.len(), "drop", "drops"));
    status.tell(summary, None);
    Ok(drops)
}

/// Returns the one that was clicked.
pub fn list(ui: &mut Ui, drops: &Drops, shown: Option<usize>) -> Option<usize> {
    let mut clicked = None;
    for (index, (landing, _)) in drops.iter().enumerate() {
        let tone = if landing.faults.is_empty() { Tone::Good } else { Tone::Bad };
        let text = format!("{}: rests {}", look::in_words(&landing.name.to_string()), landing.rests);
        let row = look::tinted_row(ui, shown == Some(index), tone.icon(), Palette::of(ui).tone(tone), &text);
        clicked = clicked.or(row.clicked().then_some(index));
        if shown == Some(index) {
            let (seconds, sink) = (landing.seconds, 1000.0 * landing.sink);
            look::hint(
                ui,
                &format!(
                    "After {seconds:.2} s it is {sink:.2} mm into the floor, on {}.",
                    landing.touching.join(", ")
                ),
            );
        }
        landing.faults.iter().for_each(|&fault| look::callout(ui, Tone::Bad, &landing.explain(fault)));
    }
    clicked
}
