//! Finds what fills a spinning part's bore: a shaft, a bearing, a hub.
//!
//! That is solid at every angle of the rotor, so the part's shapes may pass through it. A drum on a dead
//! shaft is then a few solid pieces, and not a ring of many round a hole that nothing can reach.

use pitcrew_cad::{Model, slice};
use pitcrew_convex_decomp::Hull;
use pitcrew_geometry::{Axis, Band, Mesh, Moments};

/// A plug's centre is this close to the axis, as a share of its radius.
const CENTRED: f64 = 0.1;

/// The lengths of other parts that lie on the axis, inside this part's hull and inside its body's bands.
pub(crate) fn of(model: &Model, part: usize, axis: Axis, bands: &[Band]) -> Mesh {
    let (own, mut plugs) = (model.mesh_of(part), Mesh::default());
    let slack = 1e-4 * own.bounds().diagonal();
    let Ok(hull) = Hull::of(&own.positions) else { return plugs };
    let span = Band::of(&own.positions, axis);
    let (from, to) = (span.from + slack, span.to - slack);

    let others = model.parts().iter().enumerate().filter(|&(other, _)| other != part);
    for (_, other) in others.filter(|(_, other)| model.bounds_of(other).gap(hull.bounds()) == 0.0) {
        let [_, rest] = slice(&model.placed_mesh(other), axis.at(from), axis.direction);
        let [plug, _] = slice(&rest, axis.at(to), axis.direction);
        if plug.triangles.is_empty() || !plug.positions.iter().all(|&point| hull.contains(point, slack)) {
            continue;
        }
        let radius = Band::of(&plug.positions, axis).radius;
        let centre = Moments::of_mesh(&plug).centre;
        if axis.distance(centre) < CENTRED * radius
            && bands.iter().all(|band| band.reach_of(axis, &plug, slack) <= band.radius)
        {
            plugs.append(&plug);
        }
    }
    plugs
}
