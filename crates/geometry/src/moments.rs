use glam::{DAffine3, DMat3, DVec3};

use crate::{Axis, Mesh};

/// How an amount, of volume or of mass, is spread out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Moments {
    /// The volume, or the mass.
    pub amount: f64,
    /// The centroid, or the centre of mass.
    pub centre: DVec3,
    /// The integral of each offset from the centre times its own transpose.
    spread: DMat3,
}

fn outer(vector: DVec3) -> DMat3 {
    DMat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

impl Moments {
    /// It changes nothing in a sum.
    pub const NONE: Self = Self { amount: 0.0, centre: DVec3::ZERO, spread: DMat3::ZERO };

    /// Of the volume that some of a mesh's triangles enclose, whichever way they face.
    pub fn of_volume(mesh: &Mesh, triangles: impl IntoIterator<Item = u32>) -> Self {
        let apex = mesh.bounds().centre();
        let (mut volume, mut first, mut second) = (0.0, DVec3::ZERO, DMat3::ZERO);
        for triangle in triangles {
            let [a, b, c] = mesh.triangle(triangle as usize).map(|vertex| vertex - apex);
            let cone = a.cross(b).dot(c) / 6.0;
            volume += cone;
            first += (a + b + c) * cone / 4.0;
            second += (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * (cone / 20.0);
        }
        if volume.abs() <= 1e-12 * mesh.bounds().diagonal().powi(3) {
            return Self { centre: apex, ..Self::NONE };
        }
        let centre = first / volume;
        Self { amount: volume, centre: apex + centre, spread: second - outer(centre) * volume }
            .scaled(volume.signum())
    }

    /// Of the volume that a whole mesh encloses.
    pub fn of_mesh(mesh: &Mesh) -> Self {
        Self::of_volume(mesh, 0..mesh.triangles.len() as u32)
    }

    /// From an inertia tensor about the centre.
    pub fn of_inertia(amount: f64, centre: DVec3, inertia: DMat3) -> Self {
        let half_trace = inertia.diagonal().element_sum() / 2.0;
        Self { amount, centre, spread: DMat3::from_diagonal(DVec3::splat(half_trace)) - inertia }
    }

    /// Times a density, for instance.
    pub fn scaled(self, factor: f64) -> Self {
        Self { amount: self.amount * factor, centre: self.centre, spread: self.spread * factor }
    }

    /// The transform may turn, mirror and move, but not scale.
    pub fn transformed(self, to_from_here: DAffine3) -> Self {
        let turn = to_from_here.matrix3;
        Self {
            amount: self.amount,
            centre: to_from_here.transform_point3(self.centre),
            spread: turn * self.spread * turn.transpose(),
        }
    }

    /// The inertia tensor about the centre.
    pub fn inertia(self) -> DMat3 {
        DMat3::from_diagonal(DVec3::splat(self.spread.diagonal().element_sum())) - self.spread
    }

    /// The moment of inertia about a line.
    pub fn about(self, axis: Axis) -> f64 {
        axis.direction.dot(self.inertia() * axis.direction) + self.amount * axis.distance(self.centre).powi(2)
    }
}

impl std::iter::Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::NONE, |a, b| {
            let amount = a.amount + b.amount;
            let centre =
                if amount > 0.0 { (a.centre * a.amount + b.centre * b.amount) / amount } else { b.centre };
            let about_centre = |part: Self| part.spread + outer(part.centre - centre) * part.amount;
            Self { amount, centre, spread: about_centre(a) + about_centre(b) }
        })
    }
}

/// A symmetric tensor's diagonal form, and the rotation whose columns are its axes, by Jacobi's method.
pub fn principal_axes(mut tensor: DMat3) -> (DVec3, DMat3) {
    let mut axes = DMat3::IDENTITY;
    for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(24) {
        let (off, difference) = (tensor.col(p)[q], tensor.col(p)[p] - tensor.col(q)[q]);
        if off.abs() > 1e-9 * tensor.diagonal().max_element() {
            let (sin, cos) = libm::sincos(libm::atan(2.0 * off / difference) / 2.0);
            let mut turn = DMat3::IDENTITY;
            *turn.col_mut(p) = DVec3::AXES[p] * cos + DVec3::AXES[q] * sin;
            *turn.col_mut(q) = DVec3::AXES[q] * cos - DVec3::AXES[p] * sin;
            (tensor, axes) = (turn.transpose() * tensor * turn, axes * turn);
        }
    }
    (tensor.diagonal(), axes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Aabb;

    #[test]
    fn principal_axes_rebuild_the_tensor() {
        let turn = DMat3::from_axis_angle(DVec3::new(0.36, 0.8, 0.48), 0.9);
        let tensor = turn * DMat3::from_diagonal(DVec3::new(2.0, 2.0, 3.5)) * turn.transpose();
        let (moments, axes) = principal_axes(tensor);
        assert!((axes * DMat3::from_diagonal(moments) * axes.transpose()).abs_diff_eq(tensor, 1e-8));
    }

    #[test]
    fn two_halves_have_the_inertia_of_the_whole_brick() {
        let half =
            |x: f64| Mesh::cuboid(Aabb { min: DVec3::new(x, 0.0, 0.0), max: DVec3::new(x + 1.0, 4.0, 6.0) });
        let brick: Moments =
            [half(5.0), half(6.0)].iter().map(|mesh| Moments::of_volume(mesh, 0..12).scaled(0.25)).sum();
        assert_eq!((brick.amount, brick.centre), (12.0, DVec3::new(6.0, 2.0, 3.0)));
        assert!(brick.inertia().abs_diff_eq(DMat3::from_diagonal(DVec3::new(52.0, 40.0, 20.0)), 1e-12));
    }
}
