//! Contacts with the flat of a block.
//!
//! Parry's general search works in `f32`, and between a floor of metres and a pin of millimetres its normal
//! wanders enough to keep a robot shaking. A plane has no such trouble, and is quicker.

use rapier3d::parry::query::details::{NormalConstraints, ShapeCastOptions};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, NonlinearRigidMotion, PersistentQueryDispatcher,
    QueryDispatcher, ShapeCastHit, ShapeDistance, ShapeIntersection, TrackedContact, Unsupported,
};
use rapier3d::parry::shape::{Compound, Cuboid, Cylinder, PackedFeatureId, Shape};
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData, Pose, Vector};

type Point = TrackedContact<ContactData>;

/// The most points of one manifold that rapier solves.
const SOLVED: usize = 4;
/// In choosing them, a millimetre lower is worth this many further from the others.
const LOWNESS: f32 = 20.0;
/// Points whose depths are this close are level, in metres.
const LEVEL: f32 = 2e-5;
/// Parry keeps the top two bits of a feature's id for itself.
const ID_MASK: u32 = u32::MAX >> 2;

/// It takes a compound of hulls and cylinders that is over one face of a cuboid, and leaves all else to parry.
pub struct Slabs;

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Slabs {
    fn contact_manifolds(
        &self,
        first_from_second: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let (block, shape, block_from_shape, is_flipped) = match (first.as_cuboid(), second.as_cuboid()) {
            (Some(block), None) => (block, second, *first_from_second, false),
            (None, Some(block)) => (block, first, first_from_second.inverse(), true),
            _ => return Err(Unsupported),
        };
        let compound = shape.as_compound().ok_or(Unsupported)?;
        let face = Face::under(block, block_from_shape, compound.local_aabb().center(), is_flipped);
        let points = face.contacts(compound, prediction)?;
        // Parry had the pair until now, and its manifolds are each for one shape of the compound.
        if workspace.take().is_some() {
            manifolds.clear();
        }
        manifolds.resize_with(1, ContactManifold::new);
        let manifold = &mut manifolds[0];
        let before = std::mem::replace(&mut manifold.points, points);
        manifold.match_contacts(&before);
        keep_steadiest(&mut manifold.points);
        let (out, back) = (face.normal, -face.own_normal);
        (manifold.local_n1, manifold.local_n2) = if is_flipped { (back, out) } else { (out, back) };
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        _: &Pose,
        _: &dyn Shape,
        _: &dyn Shape,
        _: Option<&dyn NormalConstraints>,
        _: Option<&dyn NormalConstraints>,
        _: f32,
        _: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        Err(Unsupported)
    }
}

/// Keeps a point that is clearly the deepest, then those that bore a load, and then those that are low and far from the rest.
/// Rapier would choose afresh in each step, and a robot would rattle as its load was lost and found.
fn keep_steadiest(points: &mut Vec<Point>) {
    if points.len() <= SOLVED {
        return;
    }
    let loaded = points.iter().filter(|point| point.data.impulse > 0.0);
    let urgent = loaded.map(|point| point.dist).fold(f32::MAX, f32::min) - LEVEL;
    for kept in 0..SOLVED {
        let rank = |point: &Point| {
            let gaps = points[..kept].iter().map(|other| other.local_p1.distance(point.local_p1));
            // A corner that is all but down may be about to bear a load.
            let worth = if point.dist < LEVEL { 2.0 } else { 1.0 };
            match gaps.reduce(f32::min) {
                None if point.dist < urgent => (f32::MAX, -point.dist),
                gap => (point.data.impulse, gap.unwrap_or(0.0) * worth - LOWNESS * point.dist),
            }
        };
        let best = (kept..points.len()).map(|index| (rank(&points[index]), index));
        let best = best.reduce(|best, next| if next.0 > best.0 { next } else { best });
        points.swap(kept, best.map_or(kept, |(_, index)| index));
    }
    points.truncate(SOLVED);
}

/// The face of a block that a shape is furthest out of.
struct Face {
    half_extents: Vector,
    block_from_shape: Pose,
    normal: Vector,
    /// The normal in the shape's frame.
    own_normal: Vector,
    /// How far the shape's origin is over the face.
    height: f32,
    /// Whether the shape is the first of the pair.
    is_flipped: bool,
}

impl Face {
    fn under(block: &Cuboid, block_from_shape: Pose, middle: Vector, is_flipped: bool) -> Self {
        let middle = block_from_shape * middle;
        let axis = (middle.abs() - block.half_extents).max_position();
        let normal = Vector::AXES[axis] * middle[axis].signum();
        Self {
            half_extents: block.half_extents,
            block_from_shape,
            normal,
            own_normal: block_from_shape.rotation.inverse() * normal,
            height: block_from_shape.translation.dot(normal) - block.half_extents[axis],
            is_flipped,
        }
    }

    fn gap(&self, corner: Vector) -> f32 {
        self.height + corner.dot(self.own_normal)
    }

    /// Every corner that is low enough to matter. It is an error if one is beyond the face's edge.
    fn contacts(&self, compound: &Compound, prediction: f32) -> Result<Vec<Point>, Unsupported> {
        let mut points = Vec::new();
        for (((pose, shape), bounds), index) in compound.shapes().iter().zip(compound.aabbs()).zip(0..) {
            if self.gap(bounds.center()) - bounds.half_extents().dot(self.own_normal.abs()) > prediction {
                continue;
            }
            // A hull is given in the compound's own frame.
            let hull = shape
                .as_convex_polyhedron()
                .into_iter()
                .flat_map(|hull| hull.points().iter().copied().zip(0..));
            let rims = shape
                .as_cylinder()
                .into_iter()
                .flat_map(|cylinder| rim(cylinder, pose.rotation.inverse() * self.own_normal));
            let vertices = hull.chain(rims.map(|(corner, id)| (pose * corner, id)));
            for (corner, id) in vertices.filter(|&(corner, _)| self.gap(corner) <= prediction) {
                points.push(self.contact(corner, (index << 12 | id) & ID_MASK)?);
            }
        }
        Ok(points)
    }

    fn contact(&self, corner: Vector, id: u32) -> Result<Point, Unsupported> {
        let gap = self.gap(corner);
        let foot = self.block_from_shape * corner - self.normal * gap;
        if (foot.abs() - self.normal.abs()).cmpgt(self.half_extents).any() {
            return Err(Unsupported);
        }
        Ok(TrackedContact::flipped(
            foot,
            corner,
            PackedFeatureId::face(0),
            PackedFeatureId::vertex(id),
            gap,
            self.is_flipped,
        ))
    }
}

/// The lowest point of each rim. One that stands on its end has no such point, so it gets an octagon.
fn rim(cylinder: &Cylinder, up: Vector) -> impl Iterator<Item = (Vector, u32)> {
    const OCTAGON: [[f32; 2]; 8] =
        [[1., 0.], [1., 1.], [0., 1.], [-1., 1.], [-1., 0.], [-1., -1.], [0., -1.], [1., -1.]];
    let ids = if up.y.abs() > 0.999 { 2..10 } else { 0..2 };
    ids.map(move |id: u32| {
        let (spoke, end) = match id.checked_sub(2).map(|corner| OCTAGON[corner as usize]) {
            Some([x, z]) => (Vector::new(x, 0.0, z), -up.y.signum()),
            None => (-up.with_y(0.0), if id == 0 { -1.0 } else { 1.0 }),
        };
        ((spoke.normalize() * cylinder.radius).with_y(end * cylinder.half_height), id)
    })
}

/// The trait demands these, and parry's own dispatcher answers them.
macro_rules! unsupported {
    ($($name:ident($($argument:ty),*) -> $answer:ty;)*) => {
        $(fn $name(&self, $(_: $argument),*) -> Result<$answer, Unsupported> {
            Err(Unsupported)
        })*
    };
}

impl QueryDispatcher for Slabs {
    unsupported! {
        intersection_test(&Pose, &dyn Shape, &dyn Shape) -> ShapeIntersection;
        distance(&Pose, &dyn Shape, &dyn Shape) -> ShapeDistance;
        contact(&Pose, &dyn Shape, &dyn Shape, f32) -> Option<Contact>;
        closest_points(&Pose, &dyn Shape, &dyn Shape, f32) -> ClosestPoints;
        cast_shapes(&Pose, Vector, &dyn Shape, &dyn Shape, ShapeCastOptions) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            &NonlinearRigidMotion, &dyn Shape, &NonlinearRigidMotion, &dyn Shape, f32, f32, bool
        ) -> Option<ShapeCastHit>;
    }
}
