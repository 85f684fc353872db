//! Tests the promise by brute force and random samples. It shares no geometry code with the product.

use glam::{DQuat, DVec3};
use pitcrew::{FitOptions, HitboxSet, Primitive, Shape};

pub type Triangle = [DVec3; 3];

const SAMPLES: usize = 3000;
/// As a share of the diagonal: rounding, and the gap that makes a seam between two shapes.
const SLACK: f64 = 5e-5;

struct Random(u64);

impl Random {
    /// From 0 up to 1, by a linear congruence.
    fn next(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Points by area, each with its triangle's normal.
    fn on(&mut self, triangles: &[Triangle]) -> Vec<(DVec3, DVec3)> {
        let total: f64 = triangles.iter().map(|triangle| normal(triangle).length()).sum();
        let mut points = Vec::new();
        for triangle @ &[a, b, c] in triangles {
            for _ in 0..(normal(triangle).length() / total * SAMPLES as f64 + self.next()) as usize {
                let (root, along) = (self.next().sqrt(), self.next());
                points.push((a.lerp(b.lerp(c, along), root), normal(triangle).normalize()));
            }
        }
        points
    }
}

fn normal([a, b, c]: &Triangle) -> DVec3 {
    (b - a).cross(c - a)
}

fn distance_to(triangles: &[Triangle], point: DVec3) -> f64 {
    let nearer = |least: f64, triangle @ &[a, b, c]: &Triangle| {
        let edges = [(a, b), (b, c), (c, a)];
        let normal = normal(triangle);
        let to_plane = (point - a).dot(normal.normalize()).abs();
        if to_plane >= least {
            return least;
        }
        if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
            return to_plane;
        }
        let to_edge = |(from, to): (DVec3, DVec3)| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
            point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        edges.into_iter().map(to_edge).fold(least, f64::min)
    };
    triangles.iter().fold(f64::MAX, nearer)
}

/// The generalised winding number's size: 1 in a solid, 0 outside, and between them near an opening.
fn winding(triangles: &[Triangle], point: DVec3) -> f64 {
    let solid_angles = triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|corner| corner - point);
        let (la, lb, lc) = (a.length(), b.length(), c.length());
        2.0 * a.dot(b.cross(c)).atan2(la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb)
    });
    (solid_angles.sum::<f64>() / (4.0 * std::f64::consts::PI)).abs()
}

fn box_of(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    points.fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

fn faces(shape: &Shape) -> Vec<Triangle> {
    shape
        .hull
        .triangles
        .iter()
        .map(|face| face.map(|corner| shape.hull.points[corner as usize].into()))
        .collect()
}

fn hull_holds(faces: &[Triangle], point: DVec3, slack: f64) -> bool {
    faces.iter().all(|face| (point - face[0]).dot(normal(face).normalize()) <= slack)
}

/// Whether the shape holds the point, as an engine would build it from the JSON.
pub fn holds(shape: &Shape, point: DVec3, slack: f64) -> bool {
    match shape.primitive {
        Some(Primitive::Box { centre, rotation, half_extents }) => {
            let local = DQuat::from_array(rotation).normalize().inverse() * (point - DVec3::from(centre));
            local.abs().cmple(DVec3::from(half_extents) + slack).all()
        }
        Some(Primitive::Cylinder { centre, axis, radius, half_height }) => {
            let offset = point - DVec3::from(centre);
            offset.dot(axis.into()).abs() <= half_height + slack
                && offset.cross(axis.into()).length() <= radius + slack
        }
        _ => hull_holds(&faces(shape), point, slack),
    }
}

/// Whether a ball of this radius, moved from one point to another, meets no shape.
pub fn is_clear(set: &HitboxSet, from: DVec3, to: DVec3, radius: f64) -> bool {
    let hulls: Vec<Vec<Triangle>> = set.shapes().map(faces).collect();
    let mut path = (0..=400).map(|step| from.lerp(to, f64::from(step) / 400.0));
    path.all(|point| {
        hulls.iter().all(|hull| {
            !hull_holds(hull, point, 0.0) && (radius == 0.0 || distance_to(hull, point) >= radius)
        })
    })
}

/// Closed, convex, with volume, and with no face that lacks a normal.
fn assert_sound(shape: &Shape, max_vertices: usize, slack: f64) {
    let (points, triangles) = (&shape.hull.points, &shape.hull.triangles);
    assert!((4..=max_vertices).contains(&points.len()), "a hull has {} vertices", points.len());
    let edges: Vec<[u32; 2]> = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    assert!(
        edges.iter().all(|&[a, b]| edges.iter().filter(|edge| **edge == [b, a]).count() == 1),
        "a hull is not closed"
    );

    let faces = faces(shape);
    assert!(faces.iter().all(|face| normal(face).length() > 0.0), "a face has no area");
    for face in &faces {
        let is_below = points.iter().all(|&point| hull_holds(&[*face], point.into(), slack));
        assert!(is_below, "a hull is not convex at {face:?}: {points:?}");
    }
    let volume: f64 = faces.iter().map(|face| normal(face).dot(face[0] - faces[0][0])).sum();
    assert!(volume > 0.0, "a hull is flat");
}

/// No point of a shape is more than `slack` inside another of the same body.
pub fn assert_apart(set: &HitboxSet, slack: f64) {
    for body in &set.bodies {
        let hulls: Vec<Vec<Triangle>> = body.shapes.iter().map(faces).collect();
        let centre = |hull: &Vec<Triangle>| hull.iter().flatten().sum::<DVec3>() / (3 * hull.len()) as f64;
        let surface =
            Random(1).on(&hulls.concat()).into_iter().map(|(point, outward)| point - outward * 2.0 * slack);
        for point in surface.chain(hulls.iter().map(centre)) {
            let holders = hulls.iter().filter(|hull| hull_holds(hull, point, -slack)).count();
            assert!(holders <= 1, "{holders} shapes of `{}` overlap at {point}", body.name);
        }
    }
}

pub fn assert_promise(metal: &[Triangle], set: &HitboxSet, options: &FitOptions) {
    let (low, high) = box_of(metal.iter().flatten().copied());
    let diagonal = low.distance(high);
    let slack = SLACK * diagonal;
    let mut random = Random(1);
    let hulls: Vec<Vec<Triangle>> = set.shapes().map(faces).collect();

    assert!(hulls.len() <= options.max_hulls.unwrap_or(usize::MAX), "{} shapes break the cap", hulls.len());
    for shape in set.shapes() {
        assert_sound(shape, options.max_vertices, slack);
        crate::physics::assert_loads(shape);
    }

    if options.no_overlap {
        assert_apart(set, slack);
    }

    let is_covered = |point: DVec3| {
        set.shapes().zip(&hulls).any(|(shape, hull)| {
            hull_holds(hull, point, slack) && (shape.primitive.is_none() || holds(shape, point, slack))
        })
    };
    let surface = random.on(metal).into_iter().map(|(point, _)| point).chain(metal.iter().flatten().copied());
    surface.for_each(|point| assert!(is_covered(point), "the surface at {point} is not covered"));
    for _ in 0..SAMPLES {
        let point = low + (high - low) * DVec3::new(random.next(), random.next(), random.next());
        assert!(is_covered(point) || winding(metal, point) < 0.99, "the model at {point} is not covered");
    }

    let (reach_low, reach_high) = box_of(hulls.iter().flatten().flatten().copied());
    let reach = (low - reach_low).max(reach_high - high).max_element();
    assert!(reach <= 0.001 * diagonal, "the shapes pass the model's box by {reach}");

    let mut excess = 0.0_f64;
    for (point, outward) in random.on(&hulls.concat()) {
        let is_exposed = !hulls.iter().any(|hull| hull_holds(hull, point + outward * 4.0 * slack, 0.0));
        let distance = if is_exposed { distance_to(metal, point) } else { 0.0 };
        // The winding number is exactly a half across a hole, and a hull may close that hole.
        if distance > excess && winding(metal, point) < 0.48 {
            excess = distance;
        }
    }
    // Errors under a quarter of the tolerance need not be found.
    let unseen = set.fit.tolerance.unwrap_or(f64::MAX).min(0.02 * diagonal) / 4.0;
    assert!(
        excess <= (1.02 * set.fit.error).max(unseen),
        "the error is {excess}, but {} was reported",
        set.fit.error
    );
    if let Some(tolerance) =
        set.fit.tolerance.filter(|_| options.max_hulls.is_none() || set.fit.is_within_tolerance)
    {
        assert!(
            excess.max(set.fit.error) <= tolerance,
            "the error is {excess}, over the tolerance of {tolerance}"
        );
    }
    if set.fit.error > 0.0 {
        let found = distance_to(metal, set.fit.worst_point.into());
        assert!(
            (found - set.fit.error).abs() <= slack,
            "the worst point is {found} from the solid, not {}",
            set.fit.error
        );
    }
}

#[test]
fn the_checker_notices_each_broken_promise() {
    let cube = crate::solids::block([0.0; 3], [1.0; 3]);
    let fitted = crate::fit(&cube, &FitOptions::default());
    let passes = |mesh: pitcrew_geometry::Mesh| {
        let metal: Vec<_> = mesh.iter_triangles().collect();
        std::panic::catch_unwind(|| assert_promise(&metal, &fitted.set, &FitOptions::default())).is_ok()
    };
    assert!(passes(cube));
    assert!(!passes(crate::solids::block([0.0; 3], [1.0, 1.0, 1.001])), "uncovered metal");
    assert!(!passes(crate::solids::block([0.0; 3], [1.0, 1.0, 0.995])), "reach");
    assert!(
        !passes(crate::solids::cells([&[0.0, 0.9, 1.0], &[0.0, 0.9, 1.0], &[0.0, 1.0]], |x, y, _| x + y < 2)),
        "excess"
    );
}
