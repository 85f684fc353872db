//! A robot's colliders, drawn over it.

use glam::Vec3;
use pitcrew_arena::Design;
use pitcrew_arena::design::{Link, Mount};
use pitcrew_base::Colour;
use pitcrew_geometry::Convex;

use super::outline::Outline;

/// What each kind of link is called, and its colour, in the order of a hitbox set's roles.
pub const KINDS: [(&str, Colour); 4] = [
    ("frame", Colour([72, 200, 140])),
    ("wheels", Colour([66, 160, 255])),
    ("weapon", Colour([255, 96, 58])),
    ("hinge", Colour([250, 196, 52])),
];

/// Which shapes a spinner has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Sectors,
    Bands,
}

pub struct DrawnColliders(Vec<DrawnCollider>);

pub struct DrawnCollider {
    pub link: usize,
    /// An index into [`KINDS`].
    kind: usize,
    /// `None` if it is there in both.
    pub stage: Option<Stage>,
    pub centre: Vec3,
    pub outline: Outline,
}

impl DrawnColliders {
    pub fn of(design: &Design) -> Self {
        let of_link = |(index, link): (usize, &Link)| {
            let (kind, stage, bands) = match &link.mount {
                Mount::Frame | Mount::Weld => (0, None, &[][..]),
                Mount::Wheel(_) => (1, None, &[][..]),
                Mount::Spinner(spinner) => (2, Some(Stage::Sectors), &spinner.bands[..]),
                Mount::Arm(_) | Mount::Turret(_) => (3, None, &[][..]),
            };
            let own = link.solids.iter().map(|solid| DrawnCollider::of(&solid.convex, index, kind, stage));
            let swept = bands
                .iter()
                .map(|&band| DrawnCollider::of(&Convex::Cylinder(band), index, kind, Some(Stage::Bands)));
            own.chain(swept).collect::<Vec<_>>()
        };
        Self(design.links.iter().enumerate().flat_map(of_link).collect())
    }

    pub(crate) fn in_stage(&self, stage: Stage) -> impl Iterator<Item = &DrawnCollider> {
        self.0.iter().filter(move |shape| shape.stage.is_none_or(|own| own == stage))
    }

    /// How many shapes of each kind there are, with their colour.
    pub(crate) fn legend(&self, stage: Stage) -> Vec<(String, Colour)> {
        let entry = |(kind, (name, colour)): (usize, (&str, Colour))| {
            let count = self.in_stage(stage).filter(|shape| shape.kind == kind).count();
            (count > 0).then(|| (format!("{name} {count}"), colour))
        };
        KINDS.into_iter().enumerate().filter_map(entry).collect()
    }

    pub fn all(&self) -> &[DrawnCollider] {
        &self.0
    }
}

impl DrawnCollider {
    fn of(convex: &Convex, link: usize, kind: usize, stage: Option<Stage>) -> Self {
        let mesh = convex.mesh();
        let centre = mesh.bounds().centre().as_vec3();
        Self { link, kind, stage, centre, outline: Outline::new(&mesh, KINDS[kind].1) }
    }
}
