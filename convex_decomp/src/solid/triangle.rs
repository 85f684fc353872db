use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// By Voronoi region, as in Ericson's "Real-Time Collision Detection", section 5.1.5.
    ///
    /// This is the hottest code of a fit, and a call would cost as much as the first regions do.
    #[inline(always)]
    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        let [a, b, c] = self.0;
        let (ab, ac) = (b - a, c - a);
        let along = |vertex: DVec3| (ab.dot(point - vertex), ac.dot(point - vertex));
        let ratio = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };

        let (d1, d2) = along(a);
        if d1 <= 0.0 && d2 <= 0.0 {
            return a;
        }
        let (d3, d4) = along(b);
        if d3 >= 0.0 && d4 <= d3 {
            return b;
        }
        let (d5, d6) = along(c);
        if d6 >= 0.0 && d5 <= d6 {
            return c;
        }
        let (weight_a, weight_b, weight_c) = (d3 * d6 - d5 * d4, d5 * d2 - d1 * d6, d1 * d4 - d3 * d2);
        if weight_c <= 0.0 && d1 >= 0.0 && d3 <= 0.0 {
            return a + ab * ratio(d1, d1 - d3);
        }
        if weight_b <= 0.0 && d2 >= 0.0 && d6 <= 0.0 {
            return a + ac * ratio(d2, d2 - d6);
        }
        if weight_a <= 0.0 && d4 >= d3 && d5 >= d6 {
            return b + (c - b) * ratio(d4 - d3, d4 - d3 + d5 - d6);
        }
        // Rounding can leave a needle's weights negative; the answer must still lie on the triangle.
        let [weight_a, weight_b, weight_c] = [weight_a, weight_b, weight_c].map(|weight| weight.max(0.0));
        let sum = weight_a + weight_b + weight_c;
        a + ab * ratio(weight_b, sum) + ac * ratio(weight_c, sum)
    }

    #[inline(always)]
    pub fn distance_squared(&self, point: DVec3) -> f64 {
        self.closest_point(point).distance_squared(point)
    }

    /// How far along a ray the triangle is met, and whether the ray meets its back.
    #[inline]
    pub fn hit(&self, origin: DVec3, direction: DVec3) -> Option<(f64, bool)> {
        let (a, b, c) = (self.0[0] - origin, self.0[1] - origin, self.0[2] - origin);
        // Neighbours compute their shared edge's term with opposite signs, so no ray slips between them.
        let (u, v, w) = (b.cross(c).dot(direction), c.cross(a).dot(direction), a.cross(b).dot(direction));
        let sum = u + v + w;
        if sum == 0.0 || (u.min(v).min(w) < 0.0 && u.max(v).max(w) > 0.0) {
            return None;
        }
        let distance = (a * u + b * v + c * w).dot(direction) / sum;
        (distance > 0.0).then_some((distance, sum > 0.0))
    }

    #[inline]
    pub fn centre(&self) -> DVec3 {
        (self.0[0] + self.0[1] + self.0[2]) / 3.0
    }

    /// The distance to its furthest vertex.
    #[inline]
    pub fn reach_from(&self, point: DVec3) -> f64 {
        self.0.into_iter().map(|vertex| vertex.distance_squared(point)).fold(0.0, f64::max).sqrt()
    }

    pub fn area(&self) -> f64 {
        (self.0[1] - self.0[0]).cross(self.0[2] - self.0[0]).length() / 2.0
    }

    /// The same vertices in the same order round it, from the start of its longest edge.
    #[inline]
    fn longest_edge_first(&self) -> [DVec3; 3] {
        let [a, b, c] = self.0;
        let (ab, bc, ca) = (a.distance_squared(b), b.distance_squared(c), c.distance_squared(a));
        if ab >= bc.max(ca) {
            [a, b, c]
        } else if bc >= ca {
            [b, c, a]
        } else {
            [c, a, b]
        }
    }

    /// Square directions: along its longest edge, across that, and out of its plane.
    pub fn axes(&self) -> [DVec3; 3] {
        let [a, b, c] = self.longest_edge_first();
        let along = (b - a).normalize_or(DVec3::X);
        let normal =
            Some(along.cross(c - a)).filter(|normal| normal.length_squared() > 1e-16 * a.distance_squared(b));
        let normal = normal.and_then(DVec3::try_normalize).unwrap_or_else(|| along.any_orthonormal_vector());
        [along, normal.cross(along), normal]
    }

    /// Split at the middle of the longest edge.
    #[inline]
    pub fn halves(&self) -> [Self; 2] {
        let [a, b, c] = self.longest_edge_first();
        let middle = a.midpoint(b);
        [Self([a, middle, c]), Self([middle, b, c])]
    }
}
