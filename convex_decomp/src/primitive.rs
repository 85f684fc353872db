//! Tries a box and a cylinder round a whole solid. Engines collide them faster than hulls, and a true
//! cylinder rolls.

use std::f64::consts::TAU;

use glam::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};
use pitcrew_geometry::{Aabb, Axis, Band, Convex, Cylinder, OrientedBox};
use pitcrew_progress::Progress;

use crate::constraints::Constraints;
use crate::fit::Fitter;
use crate::solid::Solid;
use crate::target::Target;
use crate::{FittedShape, Hull, Plane, excess};

/// How many of the hull's largest sides are tried as a primitive's end.
const SIDES_TRIED: usize = 8;
/// The most sides that a cylinder's hull form has, however high the vertex cap.
const MAX_PRISM_SIDES: usize = 32;

/// The smallest box or cylinder round `tight` whose hull form keeps the promise.
pub(crate) fn fit(fitter: &Fitter, tight: &Hull) -> Option<FittedShape> {
    let axes = likely_axes(tight);
    let frames = axes.iter().flat_map(|&first| {
        let across = axes.iter().filter(move |second| first.dot(**second).abs() < 0.9);
        across.map(move |&second| frame(first, second))
    });
    let best_box =
        frames.map(|frame| Extent::of(tight, frame)).min_by(|a, b| a.box_volume().total_cmp(&b.box_volume()));
    let mut primitives = vec![Convex::Cylinder(smallest_cylinder(tight))];
    primitives.extend(best_box.map(Extent::into_box));
    primitives.sort_by(|a, b| a.volume().total_cmp(&b.volume()));
    let is_close = |shape: &FittedShape| {
        !fitter.constraints.bounds_empty_space() || fitter.prove(&shape.hull, tight).is_ok()
    };
    primitives.into_iter().filter_map(|primitive| as_shape(fitter, primitive)).find(is_close)
}

/// A given cylinder as a shape, if it keeps within the tolerance of the solid. It need not cover it.
pub fn fit_cylinder(solid: &Solid, constraints: &Constraints, axis: Axis, band: Band) -> Option<FittedShape> {
    let cylinder = Convex::Cylinder(band.cylinder(axis));
    as_shape(&Fitter::new(Target { solid, sealed: None }, constraints, &Progress::default()), cylinder)
}

fn as_shape(fitter: &Fitter, primitive: Convex) -> Option<FittedShape> {
    let Constraints { bounding_planes, primitive_tolerance, envelope, keep_outs, .. } = fitter.constraints;
    let hull = hull_form(fitter, &primitive);
    if !hull.is_within(bounding_planes)
        || keep_outs.iter().any(|keep_out| keep_out.is_entered_by(hull.points()))
        || excess::violation(&fitter.target, &hull, *primitive_tolerance).is_some()
    {
        return None;
    }
    let sources = (0..fitter.target.solid.source_count()).collect();
    let shape = FittedShape { excess: fitter.measure(&hull), hull, primitive: Some(primitive), sources };
    envelope.as_ref().is_none_or(|envelope| envelope.breach(&shape.inner_hull()).is_none()).then_some(shape)
}

/// The smallest cylinder round the hull, among those about its likely axes.
pub(crate) fn smallest_cylinder(hull: &Hull) -> Cylinder {
    let cylinders = likely_axes(hull).into_iter().map(|axis| cylinder_round(hull, axis));
    let volume = |cylinder: &Cylinder| Convex::Cylinder(*cylinder).volume();
    cylinders.min_by(|a, b| volume(a).total_cmp(&volume(b))).unwrap_or_else(|| cylinder_round(hull, DVec3::Y))
}

/// The normals of the largest sides, and the line that the two largest that are not parallel share: a
/// long cylinder's ends are smaller than its facets.
fn likely_axes(hull: &Hull) -> Vec<DVec3> {
    let mut axes: Vec<DVec3> = Vec::new();
    let normals: Vec<DVec3> = hull.main_sides(SIDES_TRIED).into_iter().map(|(normal, _)| normal).collect();
    let crossings = normals.iter().map(|normal| normals[0].cross(*normal));
    let shared = crossings.max_by(|a, b| a.length().total_cmp(&b.length()));
    for axis in normals.iter().copied().chain(shared.and_then(DVec3::try_normalize)).chain(DVec3::AXES) {
        if axes.iter().all(|known| known.dot(axis).abs() < 1.0 - 1e-10) {
            axes.push(axis);
        }
    }
    axes
}

/// A rotation whose Y is `axis` and whose X leans towards `side`.
fn frame(axis: DVec3, side: DVec3) -> DMat3 {
    let x = side.reject_from_normalized(axis).normalize();
    DMat3::from_cols(x, axis, x.cross(axis))
}

/// A hull's box in some frame.
struct Extent {
    solid_from_frame: DMat3,
    bounds: Aabb,
}

impl Extent {
    fn of(hull: &Hull, solid_from_frame: DMat3) -> Self {
        let frame_from_solid = solid_from_frame.transpose();
        Self {
            solid_from_frame,
            bounds: Aabb::of(hull.points().iter().map(|&point| frame_from_solid * point)),
        }
    }

    fn box_volume(&self) -> f64 {
        self.bounds.size().element_product()
    }

    /// Of the 24 rotations that describe the box, takes the one nearest to none.
    fn into_box(self) -> Convex {
        let mut sides: Vec<(DVec3, f64)> =
            (0..3).map(|i| (self.solid_from_frame.col(i), self.bounds.size()[i] / 2.0)).collect();
        let [(x, half_x), (y, half_y), (_, half_z)] = DVec3::AXES.map(|wanted| {
            sides.sort_by(|a, b| b.0.dot(wanted).abs().total_cmp(&a.0.dot(wanted).abs()));
            let (axis, half) = sides.remove(0);
            (axis * axis.dot(wanted).signum(), half)
        });
        Convex::Box(OrientedBox {
            centre: self.solid_from_frame * self.bounds.centre(),
            rotation: DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize(),
            half_extents: DVec3::new(half_x, half_y, half_z),
        })
    }
}

fn cylinder_round(hull: &Hull, axis: DVec3) -> Cylinder {
    let axis = axis * axis[axis.abs().max_position()].signum();
    let Extent { solid_from_frame, bounds } = Extent::of(hull, frame(axis, axis.any_orthonormal_vector()));
    let flat =
        hull.points().iter().map(|&point| (solid_from_frame.transpose() * point - bounds.centre()).xz());
    let (middle, radius) = enclosing_circle(&flat.collect::<Vec<_>>());
    let centre = solid_from_frame * (bounds.centre() + DVec3::new(middle.x, 0.0, middle.y));
    Cylinder { axis: Axis { point: centre, direction: axis }, radius, half_height: bounds.size().y / 2.0 }
}

/// The smallest circle round the points, grown from the furthest outside point each time.
fn enclosing_circle(points: &[DVec2]) -> (DVec2, f64) {
    let furthest = |points: &[DVec2], centre: DVec2| {
        let point = points
            .iter()
            .copied()
            .max_by(|a, b| a.distance_squared(centre).total_cmp(&b.distance_squared(centre)));
        point.map_or((centre, 0.0), |point| (point, point.distance(centre)))
    };
    let (mut centre, mut rim) = (DVec2::ZERO, vec![furthest(points, DVec2::ZERO).0]);
    centre += rim[0];
    for _ in 0..16 {
        let (new, radius) = furthest(points, centre);
        if radius <= furthest(&rim, centre).1 * (1.0 + 1e-9) {
            break;
        }
        // The next circle passes through the new point, and one or two earlier ones.
        let through = |a: DVec2, b: DVec2| {
            let (a, b) = (a - new, b - new);
            if a == b {
                new + a / 2.0
            } else {
                new + (b * a.length_squared() - a * b.length_squared()).perp() / (2.0 * b.perp_dot(a))
            }
        };
        let centres =
            (0..rim.len()).flat_map(|a| (0..=a).map(move |b| (a, b))).map(|(a, b)| through(rim[a], rim[b]));
        let centres: Vec<DVec2> = centres.filter(|centre| centre.is_finite()).collect();
        rim.push(new);
        centre = centres
            .into_iter()
            .min_by(|&a, &b| furthest(&rim, a).1.total_cmp(&furthest(&rim, b).1))
            .unwrap_or(centre);
    }
    (centre, furthest(points, centre).1)
}

/// A hull round the primitive.
fn hull_form(fitter: &Fitter, primitive: &Convex) -> Hull {
    let Convex::Cylinder(Cylinder { axis: Axis { point: centre, direction: axis }, radius, half_height }) =
        *primitive
    else {
        return fitter.hull(&primitive.mesh().positions);
    };
    let frame = frame(axis, axis.any_orthonormal_vector());
    let sides = (fitter.constraints.max_vertices / 2).min(MAX_PRISM_SIDES);
    // A vertex could cross these bounding planes, so each gets a flat side.
    let corner_radius = radius / libm::cos(TAU / sides.max(5) as f64);
    let is_close = |plane: &&Plane| {
        let (tilt, lean) = (plane.normal.dot(axis).abs(), plane.normal.cross(axis).length());
        lean > 0.01 && plane.height(centre) + tilt * half_height + lean * corner_radius > 0.0
    };
    let angle_of =
        |plane: &Plane| libm::atan2(plane.normal.dot(frame.z_axis), plane.normal.dot(frame.x_axis));
    let angles = fitter.constraints.bounding_planes.iter().filter(is_close).map(angle_of).collect();
    let flats = flats_through(angles, sides);
    let vertices = flats
        .windows(2)
        .map(|pair| (pair[0].midpoint(pair[1]), radius / libm::cos((pair[1] - pair[0]) / 2.0)));
    fitter.hull(&prism(centre, frame, vertices, half_height))
}

/// The angles of a polygon's sides, as evenly spaced as some that it must have allow. The first is
/// repeated at the end, a turn later.
fn flats_through(mut fixed: Vec<f64>, sides: usize) -> Vec<f64> {
    fixed.sort_by(f64::total_cmp);
    fixed.dedup_by(|a, b| *a - *b < 0.02);
    // With too many fixed, no sides are left to close a wide gap between them.
    let is_square =
        fixed.len() == 4 && fixed[3] - fixed[0] > 4.0 && fixed.windows(2).all(|pair| pair[1] - pair[0] < 2.0);
    if !is_square {
        fixed.truncate(sides - 2);
    }
    if fixed.is_empty() {
        fixed.push(0.0);
    }
    fixed.push(fixed[0] + TAU);
    let gaps: Vec<f64> = fixed.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let mut steps = vec![1_u32; gaps.len()];
    for _ in gaps.len()..sides {
        let step = |gap: &usize| gaps[*gap] / f64::from(steps[*gap]);
        let widest = (0..gaps.len()).max_by(|a, b| step(a).total_cmp(&step(b))).unwrap_or(0);
        steps[widest] += 1;
    }
    let within = |gap: usize| {
        let (start, width, steps) = (fixed[gap], gaps[gap], steps[gap]);
        (0..steps).map(move |step| start + width * f64::from(step) / f64::from(steps))
    };
    (0..gaps.len()).flat_map(within).chain([fixed[0] + TAU]).collect()
}

/// The vertices of a prism along the frame's Y, from those of its end, each an angle and a radius.
fn prism(centre: DVec3, frame: DMat3, end: impl Iterator<Item = (f64, f64)>, half_height: f64) -> Vec<DVec3> {
    let vertices = end.flat_map(|(angle, radius)| {
        let (sin, cos) = libm::sincos(angle);
        [-half_height, half_height].map(|y| DVec3::new(radius * cos, y, radius * sin))
    });
    vertices.map(|vertex| centre + frame * vertex).collect()
}

impl FittedShape {
    /// A hull that lies inside the shape, whether an engine takes its primitive or its hull form.
    pub fn inner_hull(&self) -> Hull {
        const SIDES: u32 = 96;
        let Some(Convex::Cylinder(Cylinder { axis, radius, half_height })) = self.primitive else {
            return self.hull.clone();
        };
        let end = (0..SIDES).map(|side| (TAU * f64::from(side) / f64::from(SIDES), radius));
        Hull::thick(
            &prism(
                axis.point,
                frame(axis.direction, axis.direction.any_orthonormal_vector()),
                end,
                half_height,
            ),
            1e-4 * radius,
        )
    }
}
