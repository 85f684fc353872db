//! A robot's colliders, drawn over it.

use glam::Vec3;
use pitcrew_arena::Design;
use pitcrew_arena::design::{Link, Mount};
use pitcrew_base::Colour;
use pitcrew_colliders::Role;
use pitcrew_geometry::Convex;

use super::outline::Outline;

/// What a legend calls each role, and its colour.
const KINDS: [(Role, &str, Colour); 4] = [
    (Role::Frame, "frame", Colour([72, 200, 140])),
    (Role::Wheel, "wheels", Colour([66, 160, 255])),
    (Role::Weapon, "weapon", Colour([255, 96, 58])),
    (Role::Hinge, "hinge", Colour([250, 196, 52])),
];

pub fn role_colour(role: Role) -> Colour {
    KINDS.into_iter().find(|kind| kind.0 == role).unwrap_or(KINDS[0]).2
}

/// Which shapes a spinner has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Sectors,
    Bands,
}

pub struct DrawnColliders(Vec<DrawnCollider>);

pub struct DrawnCollider {
    pub link: usize,
    role: Role,
    /// `None` if it is there in both.
    pub stage: Option<Stage>,
    pub centre: Vec3,
    pub outline: Outline,
}

impl DrawnColliders {
    pub fn of(design: &Design) -> Self {
        let of_link = |(index, link): (usize, &Link)| {
            let (role, stage, bands) = match &link.mount {
                Mount::Frame | Mount::Weld => (Role::Frame, None, &[][..]),
                Mount::Wheel(_) => (Role::Wheel, None, &[][..]),
                Mount::Spinner(spinner) => (Role::Weapon, Some(Stage::Sectors), &spinner.bands[..]),
                Mount::Arm(_) | Mount::FreeHinge(_) | Mount::Turret(_) => (Role::Hinge, None, &[][..]),
            };
            let own = link.solids.iter().map(|solid| DrawnCollider::of(&solid.convex, index, role, stage));
            let swept = bands
                .iter()
                .map(|&band| DrawnCollider::of(&Convex::Cylinder(band), index, role, Some(Stage::Bands)));
            own.chain(swept).collect::<Vec<_>>()
        };
        Self(design.links.iter().enumerate().flat_map(of_link).collect())
    }

    pub(crate) fn in_stage(&self, stage: Stage) -> impl Iterator<Item = &DrawnCollider> {
        self.0.iter().filter(move |shape| shape.stage.is_none_or(|own| own == stage))
    }

    /// How many shapes of each kind there are, with their colour.
    pub(crate) fn legend(&self, stage: Stage) -> Vec<(String, Colour)> {
        let entry = |(role, name, colour): (Role, &str, Colour)| {
            let count = self.in_stage(stage).filter(|shape| shape.role == role).count();
            (count > 0).then(|| (format!("{name} {count}"), colour))
        };
        KINDS.into_iter().filter_map(entry).collect()
    }

    pub fn all(&self) -> &[DrawnCollider] {
        &self.0
    }
}

impl DrawnCollider {
    fn of(convex: &Convex, link: usize, role: Role, stage: Option<Stage>) -> Self {
        let mesh = convex.mesh();
        let centre = mesh.bounds().centre().as_vec3();
        Self { link, role, stage, centre, outline: Outline::new(&mesh, role_colour(role)) }
    }
}
