//! A ball that stands for the smallest thing that will touch the solid.

mod offset;

use glam::DVec3;

use crate::sealed::Sealed;
use crate::solid::Solid;
pub(crate) use offset::{Touch, explore};

#[derive(Debug)]
pub(crate) struct Probe {
    pub radius: f64,
    /// Where its centre would have room, but cannot get to. Any doubt is left open.
    sealed: Option<Sealed>,
}

impl Probe {
    pub fn new(solid: &Solid, radius: f64) -> Self {
        Self { radius, sealed: Sealed::find(solid, radius, |_| false) }
    }

    pub fn is_shut_out_of(&self, centre: DVec3) -> bool {
        self.sealed.as_ref().is_some_and(|sealed| sealed.contains(centre))
    }
}
