//! Why a change is refused, in plain words.

use std::borrow::Cow;
use std::sync::Arc;

use pitcrew_base::{counted, millimetres};

use super::{Facing, Look, Piece, PieceId};

/// Making one allocates nothing. Its words are about "it", the piece in question.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Reason {
    #[error("there is nothing under the aim to put it on")]
    Nowhere,
    #[error("it is over {0} m from the middle of the set")]
    TooFar(f64),
    #[error("it is {} mm into the ground", millimetres(*.0))]
    Underground(f64),
    #[error("it overlaps the {} by {} mm", named(.piece), millimetres(*.depth))]
    Overlaps { with: PieceId, piece: Arc<Piece>, depth: f64 },
    #[error("it must join a socket")]
    NeedsSocket,
    #[error("its edges are off the {0} m grid, and this set keeps to it")]
    OffGrid(f64),
    #[error("nothing holds it up")]
    Floats,
    #[error("it overhangs, with nothing under {0} of its corners")]
    Overhangs(usize),
    #[error("it goes on {}, and this is a {}", surfaces(.piece), .given.into_str())]
    WrongSurface { piece: Arc<Piece>, given: Facing },
    #[error("it goes only on a {}", .0.only_on.join(" or a "))]
    WrongHost(Arc<Piece>),
    #[error("it is tilted {degrees:.0}°, and may be {most}° at most")]
    Tilted { degrees: f64, most: f64 },
    #[error("it does not come in {}", .0.name.to_lowercase())]
    WrongLook(Arc<Look>),
    #[error("it costs {cost}, and {left} is left of the budget")]
    OverBudget { cost: u32, left: i64 },
    #[error("the set may have only {most} of the {}", named(.piece))]
    TooManyOfPiece { piece: Arc<Piece>, most: u32 },
    #[error("the set may have only {most} in the category `{}`", .piece.category)]
    TooManyInCategory { piece: Arc<Piece>, most: u32 },
    #[error("`{owner}` may have only {most} of the {}", named(.piece))]
    OwnerHasTooManyOfPiece { owner: Arc<str>, piece: Arc<Piece>, most: u32 },
    #[error("`{owner}` may have only {}", counted(*.most as usize, "piece", "pieces"))]
    OwnerHasTooMany { owner: Arc<str>, most: u32 },
    #[error("a set holds at most {0} pieces")]
    Full(i64),
    #[error("it holds up {}", counted(*.0, "other piece", "other pieces"))]
    HoldsUp(usize),
    #[error("that piece is no longer there")]
    Gone,
    #[error("there is no such step to take")]
    NoStep,
    /// From a caller's own rule.
    #[error("{0}")]
    Other(Cow<'static, str>),
}

fn named(piece: &Piece) -> String {
    piece.name.to_lowercase()
}

fn surfaces(piece: &Piece) -> String {
    Vec::from_iter(piece.goes_on.iter().map(|facing| format!("{}s", facing.into_str()))).join(" and ")
}

impl Reason {
    /// A word for it, for programs.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nowhere | Self::TooFar(_) | Self::Underground(_) => "bounds",
            Self::Overlaps { .. } => "overlap",
            Self::NeedsSocket => "socket",
            Self::OffGrid(_) => "grid",
            Self::Floats | Self::Overhangs(_) | Self::HoldsUp(_) => "support",
            Self::WrongSurface { .. } | Self::WrongHost(_) | Self::Tilted { .. } => "surface",
            Self::WrongLook(_) => "look",
            Self::OverBudget { .. } => "budget",
            Self::TooManyOfPiece { .. }
            | Self::TooManyInCategory { .. }
            | Self::OwnerHasTooManyOfPiece { .. }
            | Self::OwnerHasTooMany { .. }
            | Self::Full(_) => "limit",
            Self::Gone | Self::NoStep | Self::Other(_) => "other",
        }
    }

    /// Whether more pieces round it could mend it.
    pub(super) fn may_pass(&self) -> bool {
        matches!(self.kind(), "socket" | "grid" | "support" | "surface" | "other")
    }
}
