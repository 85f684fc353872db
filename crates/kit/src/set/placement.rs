//! A piece, somewhere.

use std::sync::Arc;

use glam::{DVec3, EulerRot};
use pitcrew_base::Colour;
use pitcrew_geometry::{Aabb, Isometry, OrientedBox, Ray};

use super::Piece;
use crate::placement::{Mounted, TOLERANCE, euler_rotation};

/// Places and angles are rounded to these parts of a metre and of a degree, so that a file holds them exactly.
const PER_METRE: f64 = 1e5;
const PER_DEGREE: f64 = 1e4;

/// A paint or an armour of the catalogue, on a piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub id: String,
    pub name: String,
    pub colour: Colour,
    pub metallic: f64,
    pub roughness: f64,
}

#[derive(Clone, Debug)]
pub struct Placement {
    pub look: Option<Arc<Look>>,
    /// Whose it is, for limits.
    pub owner: Option<Arc<str>>,
    piece: Arc<Piece>,
    at: DVec3,
    turn: DVec3,
    pose: Isometry,
    aabb: Aabb,
}

/// All that tells one placement from another, in a form that sorts.
pub(super) type Key<'a> = (&'a str, [[u64; 3]; 2], Option<&'a str>, Option<&'a str>);

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Placement {
    /// `at` is the middle of its base. `turn` is degrees about x, y and z.
    pub fn new(piece: Arc<Piece>, at: DVec3, turn: DVec3) -> Self {
        let [at, turn] =
            [(at, PER_METRE), (turn, PER_DEGREE)].map(|(it, per)| (it * per).round() / per + 0.0);
        let rotation = euler_rotation(turn);
        let pose = Isometry { position: at + rotation * DVec3::Y * piece.size.y / 2.0, rotation };
        let aabb = OrientedBox { centre: pose.position, rotation, half_extents: piece.size / 2.0 }.aabb();
        Self { look: None, owner: None, piece, at, turn, pose, aabb }
    }

    /// The same piece, look and owner, with its centre somewhere else.
    pub fn posed(&self, Isometry { position, rotation }: Isometry) -> Self {
        let (y, x, z) = rotation.normalize().to_euler(EulerRot::YXZ);
        let turn = DVec3::new(x, y, z).map(f64::to_degrees);
        self.moved(position - rotation * DVec3::Y * self.piece.size.y / 2.0, turn)
    }

    /// One of a row or an area: some of its own widths to its left, and some lengths forward.
    pub fn stepped(&self, [across, along]: [i32; 2]) -> Self {
        let steps = DVec3::new(across.into(), 0.0, along.into());
        self.moved(self.at + self.pose.rotation * (steps * self.piece.size), self.turn)
    }

    pub(super) fn moved(&self, at: DVec3, turn: DVec3) -> Self {
        Self { look: self.look.clone(), owner: self.owner.clone(), ..Self::new(self.piece.clone(), at, turn) }
    }

    pub fn piece(&self) -> &Arc<Piece> {
        &self.piece
    }

    pub fn at(&self) -> DVec3 {
        self.at
    }

    pub fn turn(&self) -> DVec3 {
        self.turn
    }

    pub fn pose(&self) -> Isometry {
        self.pose
    }

    pub fn aabb(&self) -> Aabb {
        self.aabb
    }

    pub fn bounds(&self) -> OrientedBox {
        let Isometry { position: centre, rotation } = self.pose;
        OrientedBox { centre, rotation, half_extents: self.piece.size / 2.0 }
    }

    pub fn sockets(&self) -> impl Iterator<Item = Mounted<'_>> + Clone {
        let piece = self.bounds();
        self.piece.sockets.iter().map(move |socket| Mounted { piece, socket })
    }

    /// The indices of each socket of its own, and of the other's that is joined to that.
    pub(super) fn joints<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [usize; 2]> + 'a {
        self.sockets().enumerate().flat_map(move |(own, ours)| {
            let joined = other.sockets().enumerate().filter(move |(_, theirs)| theirs.is_joined_to(ours));
            joined.map(move |(theirs, _)| [own, theirs])
        })
    }

    /// How far along a ray it is solid, and its normal there.
    pub(super) fn first_hit(&self, ray: Ray) -> Option<(f64, DVec3)> {
        let back = self.pose.rotation.inverse();
        let own = Ray { origin: back * (ray.origin - self.pose.position), direction: back * ray.direction };
        let hits = self.piece.solids.iter().filter_map(|solid| solid.first_hit(own));
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(along, normal)| (along, self.pose.rotation * normal))
    }

    /// How deep the two are in each other, at the first place found.
    pub(super) fn overlap(&self, other: &Self) -> Option<f64> {
        let mut pairs = self.piece.solids.iter().flat_map(|a| other.piece.solids.iter().map(move |b| (a, b)));
        let depth = pairs.find_map(|(ours, theirs)| ours.overlap(self.pose, theirs, other.pose))?;
        (!(self.ends_at(other) && other.ends_at(self))).then_some(depth)
    }

    /// Whether it is a wall, and the other stands square across one of its ends. Two such make a corner.
    fn ends_at(&self, other: &Self) -> bool {
        let (along, theirs) = (self.pose.rotation * DVec3::X, other.pose.rotation * DVec3::X);
        let to_other = (other.pose.position - self.pose.position).dot(along).abs();
        self.piece.form.makes_corners()
            && along.dot(theirs).abs() < 1e-3
            && to_other + other.piece.size.z / 2.0 > self.piece.size.x / 2.0 - TOLERANCE
    }

    pub(super) fn key(&self) -> Key<'_> {
        let numbers = [self.at, self.turn].map(|it| it.to_array().map(f64::to_bits));
        (&self.piece.id, numbers, self.look.as_ref().map(|look| &*look.id), self.owner.as_deref())
    }
}
