use pitcrew_base::{Diagnostic, Warning, millimetres};
use pitcrew_colliders::{Fit, HingeAction};
use pitcrew_kit::Report;
use serde::Serialize;

/// About a project's bots and pieces.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ProjectWarning {
    #[error("{file} is beside no model of its name, so its corrections are not applied")]
    OrphanedCorrections { file: String },
    #[error(
        "its robot file gives no `mass` or `class`, so from its size it was taken to be in the {class} class"
    )]
    GuessedClass { class: String },
    #[error("its robot file leaves out some figures, so it takes the {class} class's: {}", taken.join(", "))]
    ClassDefaults { class: String, taken: Vec<String> },
    #[error(
        "the role of `{body}` was guessed: {role}; a hinge may be a flipper, a lifter, a hammer or passive"
    )]
    GuessedRole { body: String, role: HingeAction },
    #[error(
        "its cap on shapes forced an error of {error_mm} mm, over its tolerance of {tolerance_mm} mm; raise either"
    )]
    ToleranceMissed { error_mm: String, tolerance_mm: String },
    #[error("{bot}: {warning}")]
    OfBot { bot: String, warning: Warning },
    #[error("the piece {piece}: {warning}")]
    OfPiece { piece: String, warning: Warning },
    #[error("{bot} is not legal: {reason}; see `pitcrew bot check`")]
    NotLegal { bot: String, reason: String },
}

impl Diagnostic for ProjectWarning {}

impl ProjectWarning {
    /// The first rule that a bot breaks.
    pub(crate) fn of_illegality(bot: &str, report: &Report) -> Option<Warning> {
        Some(Self::NotLegal { bot: bot.to_owned(), reason: report.errors.first()?.reason.to_string() }.into())
    }

    pub fn of_missed_tolerance(fit: Fit) -> Option<Self> {
        let tolerance = fit.tolerance.filter(|_| !fit.is_within_tolerance)?;
        Some(Self::ToleranceMissed { error_mm: millimetres(fit.error), tolerance_mm: millimetres(tolerance) })
    }

    /// Each of a bot's own warnings, under its name.
    pub fn of_bot(bot: &str, warnings: &[Warning]) -> Vec<Self> {
        warnings.iter().map(|warning| Self::OfBot { bot: bot.to_owned(), warning: warning.clone() }).collect()
    }
}
