//! The CAD beside its hitboxes, from four sides.

use glam::{DAffine3, DVec3, Vec2, Vec3, Vec3Swizzles};
use pitcrew_base::Colour;
use pitcrew_cad::{Model, ModelPart};
use pitcrew_colliders::Role;
use pitcrew_geometry::{Aabb, Axis, Mesh};
use pitcrew_hitbox::HitboxSet;
use rayon::prelude::*;

use super::canvas::{Canvas, INK, rgb};
use super::raster::{Projection, Raster};
use super::{UNPAINTED, body_colour, shape_colours};

const SIZE: [usize; 2] = [560, 560];
const MARGIN: f64 = 22.0;
const ALARM: Vec3 = Vec3::new(0.86, 0.1, 0.1);
const FLOOR: Vec3 = Vec3::new(0.1, 0.6, 0.32);

/// Each view's name, the direction that it is seen from, and which way is up in it.
const VIEWS: [(&str, DVec3, DVec3); 4] = [
    ("Front", DVec3::Z, DVec3::Y),
    ("Side", DVec3::NEG_X, DVec3::Y),
    ("Top", DVec3::Y, DVec3::NEG_Z),
    ("Corner", DVec3::new(-0.8, 0.8, 1.0), DVec3::Y),
];

/// Two pictures from one camera.
pub(crate) struct PicturePair {
    pub name: &'static str,
    /// The model's width and height in a square-on view, in metres.
    pub extent: Option<[f64; 2]>,
    /// Left, then right.
    pub pngs: [Vec<u8>; 2],
}

/// Hulls to draw, and the point where they are worst.
pub(crate) struct DrawnHulls {
    pub hulls: Vec<Mesh>,
    pub colours: Vec<Colour>,
    pub worst_point: Option<DVec3>,
    /// Draws the model too, so that it shows wherever it sticks out.
    pub shows_misses: bool,
}

pub(crate) fn comparisons(set: &HitboxSet) -> Vec<PicturePair> {
    let hitboxes = DrawnHulls {
        hulls: set.shapes().map(|shape| shape.hull.to_mesh()).collect(),
        colours: shape_colours(set),
        worst_point: (set.fit.error > 0.0).then(|| set.fit.worst_point.into()),
        shows_misses: false,
    };
    let colour_of = |part: &ModelPart| match set.bodies.iter().position(|body| body.parts.contains(&part.id))
    {
        Some(index) if set.rig.is_some() => body_colour(index, &set.bodies[index]),
        _ => own_colour(part),
    };
    let (colours, rings) = (Vec::from_iter(set.model().parts().iter().map(colour_of)), band_rings(set));
    let on_rings = rings.iter().flat_map(|(ends, _)| ends.as_flattened().iter().copied());
    let points = Vec::from_iter(hitboxes.points().chain(on_rings));
    in_each_view(set.model(), &points, |view, cad| {
        let (mut left, mut right) = (cad.paint(|part| colours[part], None), hitboxes.paint(view.camera, cad));
        view.mark_axes_and_floor(&mut left, set);
        if view.is_square_on {
            rings.iter().for_each(|(ends, colour)| view.mark_band(&mut right, ends, *colour));
        }
        [left, right]
    })
}

/// Two sets of hitboxes side by side, or the CAD beside one.
pub(crate) fn before_and_after(
    model: &Model,
    before: Option<&DrawnHulls>,
    after: &DrawnHulls,
) -> Vec<PicturePair> {
    let vertices = model.parts().iter().flat_map(|part| model.placed_mesh(part).positions);
    let points: Vec<DVec3> =
        before.into_iter().chain([after]).flat_map(DrawnHulls::points).chain(vertices).collect();
    in_each_view(model, &points, |view, cad| {
        let plain = || cad.paint(|part| own_colour(&model.parts()[part]), None);
        [before.map_or_else(plain, |before| before.paint(view.camera, cad)), after.paint(view.camera, cad)]
    })
}

/// Two sets from the front, the side and the top, all at one scale. Each has the other's outline over it.
pub(crate) fn overlaid(sets: [&DrawnHulls; 2]) -> Vec<PicturePair> {
    const SIZE: [usize; 2] = [720, 600];
    let views = [VIEWS[0], VIEWS[1], VIEWS[2]].map(|(name, from, up)| {
        let rotation = Projection::view_from_world(from, up);
        (name, rotation, Aabb::of(sets.iter().flat_map(|set| set.points()).map(|point| rotation * point)))
    });
    let scale =
        views.iter().map(|&(.., seen)| Projection::scale_to_fit(seen, SIZE, MARGIN)).fold(f64::MAX, f64::min);
    let pair = |(name, rotation, seen)| {
        let camera = Projection::new(rotation, seen, scale, SIZE);
        let pngs = [0, 1].map(|own| sets[own].paint(camera, &sets[1 - own].raster(camera)).png());
        PicturePair { name, extent: None, pngs }
    };
    views.into_par_iter().map(pair).collect()
}

/// The front and side views share one scale and one height. Every view holds all of `points`.
fn in_each_view(
    model: &Model,
    points: &[DVec3],
    paint: impl Fn(&Viewpoint, &Raster) -> [Canvas; 2] + Sync,
) -> Vec<PicturePair> {
    let rotations = VIEWS.map(|(_, from, up)| Projection::view_from_world(from, up));
    let seen = rotations.map(|rotation| Aabb::of(points.iter().map(|&point| rotation * point)));
    let scales = seen.map(|seen| Projection::scale_to_fit(seen, SIZE, MARGIN));

    let compare = |index: usize| {
        let (name, from, _) = VIEWS[index];
        let scale = if index < 2 { scales[0].min(scales[1]) } else { scales[index] };
        let height = if index < 2 { (seen[0].size().y * scale + 2.0 * MARGIN) as usize } else { SIZE[1] };
        let camera = Projection::new(rotations[index], seen[index], scale, [SIZE[0], height]);
        let view = Viewpoint { camera, from, is_square_on: from.is_normalized() };
        let mut cad = Raster::new(view.camera);
        for (index, part) in model.parts().iter().enumerate() {
            cad.draw(index, &model.meshes()[part.mesh], part.world_from_part);
        }
        let extent =
            view.is_square_on.then(|| (rotations[index] * model.bounds().size()).abs().xy().to_array());
        PicturePair { name, extent, pngs: paint(&view, &cad).map(|canvas| canvas.png()) }
    };
    (0..VIEWS.len()).into_par_iter().map(compare).collect()
}

/// Lightened enough for shading and edges to show on a black part.
fn own_colour(part: &ModelPart) -> Colour {
    part.colour()
        .map_or(UNPAINTED, |colour| Colour(colour.0.map(|value| 64 + (f64::from(value) * 0.7) as u8)))
}

impl DrawnHulls {
    fn points(&self) -> impl Iterator<Item = DVec3> {
        self.hulls.iter().flat_map(|hull| hull.positions.iter().copied())
    }

    fn raster(&self, camera: Projection) -> Raster {
        let mut raster = Raster::new(camera);
        self.hulls.iter().enumerate().for_each(|(index, hull)| raster.draw(index, hull, DAffine3::IDENTITY));
        raster
    }

    fn paint(&self, camera: Projection, cad: &Raster) -> Canvas {
        let mut raster = self.raster(camera);
        if self.shows_misses {
            raster.add(self.hulls.len(), cad);
        }
        let mut canvas = raster.paint(|hull| self.colours.get(hull).copied().unwrap_or(UNPAINTED), Some(cad));
        if let Some(point) = self.worst_point {
            canvas.ring(pixel(camera, point), 11.0, ALARM);
        }
        canvas
    }
}

fn pixel(camera: Projection, point: DVec3) -> Vec2 {
    camera.picture_from_world.transform_point3(point).xy().as_vec2()
}

/// For each of the weapons' widest bands, pairs of points round its two ends.
fn band_rings(set: &HitboxSet) -> Vec<(Vec<[DVec3; 2]>, Vec3)> {
    let mut rings = Vec::new();
    for (index, body) in set.bodies.iter().enumerate().filter(|(_, body)| body.role == Role::Weapon) {
        let Some(joint) = &body.joint else { continue };
        let axis = Axis::from(joint.axis);
        for band in joint.bands.iter().filter(|band| band.radius > 0.98 * joint.radius) {
            let ends_of = |spoke: DVec3| [band.from, band.to].map(|end| axis.at(end) + spoke * band.radius);
            let ends = axis.spokes(96).map(ends_of);
            rings.push((ends.collect(), rgb(body_colour(index, body)) * 0.7));
        }
    }
    rings
}

struct Viewpoint {
    camera: Projection,
    from: DVec3,
    is_square_on: bool,
}

impl Viewpoint {
    fn mark_axes_and_floor(&self, canvas: &mut Canvas, set: &HitboxSet) {
        let (diagonal, at) = (set.model().bounds().diagonal(), |point| pixel(self.camera, point));
        for joint in set.bodies.iter().filter_map(|body| body.joint.as_ref()) {
            let (axis, overhang) = (Axis::from(joint.axis), 0.05 * diagonal);
            let half = joint.bands.iter().map(|band| band.to.abs().max(band.from.abs())).fold(0.0, f64::max)
                + overhang;
            if axis.direction.dot(self.from.normalize()).abs() > 0.98 {
                for arm in [Vec2::X, Vec2::Y].into_iter() {
                    canvas.line(at(axis.point) - 9.0 * arm, at(axis.point) + 9.0 * arm, INK, None);
                }
            } else {
                canvas.line(at(axis.at(-half)), at(axis.at(half)), INK, Some(5.0));
            }
        }
        // The floor is a line only where it is seen edge on.
        let upright = set.rig.iter().map(|rig| (DVec3::from(rig.poses[0].up), rig.poses[0].floor));
        for (up, floor) in upright.filter(|(up, _)| self.is_square_on && up.dot(self.from).abs() < 0.01) {
            let centre = set.model().bounds().centre();
            let (below, along) = (centre - up * (centre.dot(up) - floor), up.cross(self.from) * diagonal);
            canvas.line(at(below - along), at(below + along), FLOOR, None);
        }
    }

    /// The two end circles, and the sides where they are outermost.
    fn mark_band(&self, canvas: &mut Canvas, ends: &[[DVec3; 2]], colour: Vec3) {
        let ends: Vec<[Vec2; 2]> =
            ends.iter().map(|pair| pair.map(|point| pixel(self.camera, point))).collect();
        for (here, next) in ends.iter().zip(ends.iter().cycle().skip(1)) {
            (0..2).for_each(|end| canvas.line(here[end], next[end], colour, None));
        }
        let across = (ends[0][1] - ends[0][0]).perp();
        let outermost = [across, -across]
            .map(|side| ends.iter().max_by(|a, b| a[0].dot(side).total_cmp(&b[0].dot(side))));
        outermost.into_iter().flatten().for_each(|&[from, to]| canvas.line(from, to, colour, None));
    }
}
