use glam::DVec3;

/// The point of a triangle that is nearest to another.
pub fn closest_point([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let (normal, edges) = ((b - a).cross(c - a).normalize_or_zero(), [[a, b], [b, c], [c, a]]);
    if edges.iter().all(|&[from, to]| (to - from).cross(point - from).dot(normal) > 0.0) {
        return point - normal * normal.dot(point - a);
    }
    let on_edge = |[from, to]: [DVec3; 2]| {
        from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-30)).clamp(0.0, 1.0))
    };
    edges.into_iter().map(on_edge).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(a)
}
