//! How a fight ends.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    #[strum(serialize = "Knock-out")]
    KnockOut,
    #[strum(serialize = "Counted out")]
    CountOut,
    /// Time ran out, and the team with the greatest share of its health has won.
    Decision,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// A team. `None` for a draw.
    pub winner: Option<usize>,
    pub ending: Ending,
    pub seconds: f64,
}
