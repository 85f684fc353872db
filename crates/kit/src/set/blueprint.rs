//! Pieces to build again in one go.

use glam::DVec3;
use pitcrew_geometry::Isometry;

use super::{PieceId, Placement, Set};
use crate::placement::euler_rotation;

/// It has at least one piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    pub name: String,
    /// The first is its anchor, which is aimed as if it were alone. The rest keep their places round that.
    pieces: Vec<Placement>,
}

impl Blueprint {
    /// The largest of the lowest pieces becomes the anchor, and is moved to the origin.
    pub fn new(name: String, mut pieces: Vec<Placement>) -> Option<Self> {
        let rank = |it: &Placement| {
            let footprint = it.piece().size.x * it.piece().size.z;
            [it.aabb().min.y, -footprint].map(|it| (it * 1000.0).round() as i64)
        };
        let anchor = (0..pieces.len()).min_by_key(|&index| rank(&pieces[index]))?;
        pieces[..=anchor].rotate_right(1);
        let origin = pieces[0].at();
        Some(Self { name, pieces: pieces.iter().map(|it| it.moved(it.at() - origin, it.turn())).collect() })
    }

    /// A piece, and all that is joined to it.
    pub fn copy(set: &Set, piece: PieceId) -> Option<Self> {
        let pieces = set.connected(piece).into_iter().filter_map(|id| set.get(id).cloned());
        Self::new("Copy".to_owned(), pieces.collect())
    }

    pub fn pieces(&self) -> &[Placement] {
        &self.pieces
    }

    pub(super) fn anchor(&self) -> &Placement {
        &self.pieces[0]
    }

    /// With its anchor at a pose.
    pub(super) fn posed(&self, Isometry { position, rotation }: Isometry) -> Vec<Placement> {
        let from = self.anchor().pose();
        let rotation = rotation * from.rotation.inverse();
        let carried = |it: &Placement| {
            let position = position + rotation * (it.pose().position - from.position);
            it.posed(Isometry { position, rotation: rotation * euler_rotation(it.turn()) })
        };
        self.pieces.iter().map(carried).collect()
    }

    /// Of its anchor about the upright, in degrees.
    pub(super) fn heading(&self) -> f64 {
        self.anchor().turn().dot(DVec3::Y)
    }
}
