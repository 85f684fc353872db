//! A piece of the solid that keeps its hull and its halves, since it is offered to one hull after another.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use crate::Hull;
use crate::fit::Fitter;
use crate::piece::Clipped;

#[derive(Debug)]
pub(crate) struct Fragment {
    pub piece: Clipped,
    pub hull: Hull,
    outline: OnceLock<Vec<DVec3>>,
    halves: OnceLock<Vec<Arc<Fragment>>>,
}

impl Fragment {
    /// `None` if the piece holds none of the solid.
    pub fn of(fitter: &Fitter, piece: Clipped) -> Option<Arc<Self>> {
        let extremes = Some(piece.extremes(&fitter.target)).filter(|extremes| !extremes.is_empty())?;
        Some(Arc::new(Self {
            hull: fitter.hull(&extremes),
            piece,
            outline: OnceLock::new(),
            halves: OnceLock::new(),
        }))
    }

    pub fn outline(&self, fitter: &Fitter) -> &[DVec3] {
        self.outline.get_or_init(|| fitter.outline(&self.hull))
    }

    pub fn halves(&self, fitter: &Fitter) -> &[Arc<Self>] {
        self.halves.get_or_init(|| {
            let halves = self.piece.split(self.hull.waist(), fitter.target.solid.rounding());
            halves.into_iter().filter_map(|half| Self::of(fitter, half)).collect()
        })
    }
}
