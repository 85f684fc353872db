//! The stack of cylinders that a turning body sweeps.

use glam::DVec2;
use pitcrew_colliders::Role;
use pitcrew_convex_decomp::FittedShape;
use pitcrew_convex_decomp::advanced::Envelope;
use pitcrew_geometry::{Axis, Band, Mesh};

/// The widest bands take in all that comes this close to their radius, and no shape passes it by more.
/// In metres: with rounding, the width and the reach are then true to 0.3 mm.
const TRUE_TO: f64 = 0.000_25;
/// A tyre's shoulders and sidewalls are part of its cylinder down to this share of its radius.
const SHOULDER: f64 = 0.8;
/// Beside the widest bands, shapes stay under this share of the radius, or leave some of a shallow step, so that a gap stays a gap.
const GAP: f64 = 0.7;
/// Slices at even steps, for the slopes between one vertex and the next.
const EVEN_SLICES: u32 = 200;

/// How far a body's solid reaches from its axis, slice by slice.
pub(crate) struct Profile {
    axis: Axis,
    slices: Vec<Band>,
    pub radius: f64,
}

impl Profile {
    pub fn of(mesh: &Mesh, axis: Axis) -> Self {
        let rounding = 1e-5 * mesh.bounds().diagonal();
        let mut cuts: Vec<f64> = mesh.positions.iter().map(|&point| axis.along(point)).collect();
        cuts.sort_by(f64::total_cmp);
        let (first, last) = (cuts[0], cuts[cuts.len() - 1].max(cuts[0] + 4.0 * rounding));
        let evenly =
            (1..EVEN_SLICES).map(|step| first + (last - first) * f64::from(step) / f64::from(EVEN_SLICES));
        let is_clear = |at: &f64| {
            cuts.get(cuts.partition_point(|cut| *cut < at - 4.0 * rounding))
                .is_none_or(|cut| *cut > at + 4.0 * rounding)
        };
        let extra: Vec<f64> = evenly.filter(is_clear).chain([last]).collect();
        cuts.extend(extra);
        cuts.sort_by(f64::total_cmp);
        cuts.dedup_by(|a, b| *a - *b < 3.0 * rounding);

        let mut slices: Vec<Band> =
            cuts.windows(2).map(|pair| Band { from: pair[0], to: pair[1], radius: 0.0 }).collect();
        for edge in mesh.iter_triangles().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]) {
            let [a, b] = edge.map(|point| axis.along(point));
            let start = slices.partition_point(|slice| slice.to < a.min(b));
            // A face square to the axis belongs to the slice that has its solid, so the ends are left out.
            for slice in slices[start..].iter_mut().take_while(|slice| slice.from <= a.max(b)) {
                slice.radius = slice.radius.max(
                    axis.reach_between([slice.from + rounding, slice.to - rounding], edge).unwrap_or(0.0),
                );
            }
        }
        let radius = Band::of(&mesh.positions, axis).radius;
        if slices.iter().all(|slice| slice.radius < radius - TRUE_TO / 2.0) {
            // A flat sheet or a knife edge lies on a cut.
            let tip = mesh
                .positions
                .iter()
                .find(|&&point| axis.distance(point) == radius)
                .map_or(first, |&point| axis.along(point));
            let holder = slices.partition_point(|slice| slice.to < tip).min(slices.len() - 1);
            slices[holder].radius = radius;
        }
        Self { axis, slices, radius }
    }

    pub fn slices(&self) -> &[Band] {
        &self.slices
    }

    /// Bands that are at most `step` wider than the parts in them. The widest are held closer.
    pub fn of_weapon(&self, step: f64) -> Vec<Band> {
        self.bands(self.radius - TRUE_TO.min(0.05 * self.radius), step)
    }

    /// The same, but the widest band is the whole tyre.
    pub fn of_wheel(&self, step: f64) -> Vec<Band> {
        self.bands(SHOULDER * self.radius, step)
    }

    /// Slices that reach `widest` are at the full radius. The rest are gathered round the highest left.
    fn bands(&self, widest: f64, step: f64) -> Vec<Band> {
        let mut radii: Vec<Option<f64>> =
            self.slices.iter().map(|slice| (slice.radius >= widest).then_some(self.radius)).collect();
        let mut order: Vec<usize> = (0..radii.len()).collect();
        order.sort_by(|&a, &b| self.slices[b].radius.total_cmp(&self.slices[a].radius));
        for peak in order {
            let radius = self.slices[peak].radius;
            let joins =
                |slice: &usize| radii[*slice].is_none() && self.slices[*slice].radius >= radius - step;
            if radii[peak].is_none() {
                let run: Vec<usize> =
                    (0..peak).rev().take_while(joins).chain((peak..radii.len()).take_while(joins)).collect();
                run.into_iter().for_each(|slice| radii[slice] = Some(radius));
            }
        }
        let slices: Vec<Band> = self
            .slices
            .iter()
            .zip(radii)
            .map(|(slice, radius)| Band { radius: radius.unwrap_or(0.0), ..*slice })
            .collect();
        let runs = slices.chunk_by(|a, b| a.radius == b.radius);
        runs.map(|run| Band { to: run[run.len() - 1].to, ..run[0] }).collect()
    }

    /// The room that shapes have round these bands. `margin` is the thickness of the flattest hull.
    pub fn envelope(&self, bands: &[Band], role: Role, tolerance: f64, margin: f64) -> Envelope {
        let least = TRUE_TO.min(0.02 * self.radius).max(2.0 * margin);
        let roomy = |band: &Band| {
            let share = if role == Role::Wheel { 0.9 } else { 0.5 };
            let most = (GAP * self.radius).max(band.radius + share * (self.radius - band.radius));
            Band { radius: (band.radius + tolerance).min(most).max(band.radius + least), ..*band }
        };
        Envelope { axis: self.axis, bands: bands.iter().map(roomy).collect(), margin }
    }

    /// The bands, widened to hold the shapes. One that then reaches over `tolerance` out of the [`outline`] is halved,
    /// so that each half can be narrower. Empty ones are left out.
    pub fn holding(
        &self,
        bands: &[Band],
        shapes: &[FittedShape],
        margin: f64,
        role: Role,
        tolerance: f64,
    ) -> Vec<Band> {
        let hulls = Vec::from_iter(shapes.iter().map(FittedShape::inner_hull));
        let (mut pending, mut held) = (Vec::from_iter(bands.iter().rev().copied()), Vec::new());
        while let Some(band) = pending.pop() {
            let reaches = hulls.iter().map(|hull| band.reach_of(self.axis, hull.mesh(), margin));
            let widened = Band { radius: reaches.fold(band.radius, f64::max), ..band };
            let can_halve = band.radius < self.radius && band.to - band.from > tolerance / 4.0;
            if can_halve && self.excess_of(widened, role, tolerance) > tolerance {
                let middle = band.from.midpoint(band.to);
                pending.extend([self.round(middle, band.to), self.round(band.from, middle)]);
            } else if widened.radius > 0.0 {
                held.push(widened);
            }
        }
        held
    }

    /// How far a band reaches out of the [`outline`], to a small part of `tolerance`.
    pub fn excess_of(&self, band: Band, role: Role, tolerance: f64) -> f64 {
        hausdorff_distance(&[band], &outline(&self.slices, role), tolerance / 20.0)
    }

    /// The narrowest band that holds the parts between two places on the axis.
    fn round(&self, from: f64, to: f64) -> Band {
        let within = self.slices.iter().filter(|slice| slice.to > from && slice.from < to);
        Band { from, to, radius: within.map(|slice| slice.radius).fold(0.0, f64::max) }
    }
}

/// What a body's bands stand for: the volume that its parts sweep, with a tyre's shoulders made square.
pub(crate) fn outline(slices: &[Band], role: Role) -> Vec<Band> {
    let radius = slices.iter().map(|slice| slice.radius).fold(0.0, f64::max);
    let is_tyre = |slice: &Band| role == Role::Wheel && slice.radius >= SHOULDER * radius;
    slices.iter().map(|&slice| if is_tyre(&slice) { Band { radius, ..slice } } else { slice }).collect()
}

/// Directed, from one stack of cylinders to another on the same axis. It is sampled along the outer faces, where the
/// furthest point lies.
pub(crate) fn hausdorff_distance(from: &[Band], to: &[Band], step: f64) -> f64 {
    /// Only a band that is far longer than its model needs more, and its ends are then the furthest.
    const MOST_STEPS: f64 = 20_000.0;
    let furthest = |band: &Band| {
        let steps = ((band.to - band.from) / step).ceil().clamp(1.0, MOST_STEPS);
        let distance = |along: f64| {
            let gap = |other: &Band| {
                DVec2::new((other.from - along).max(along - other.to), band.radius - other.radius)
                    .max(DVec2::ZERO)
            };
            to.iter()
                .filter(|other| other.radius > 0.0)
                .map(|other| gap(other).length())
                .fold(f64::MAX, f64::min)
        };
        let samples =
            (0..=steps as u32).map(|index| band.from + (band.to - band.from) * f64::from(index) / steps);
        samples.map(distance).fold(0.0, f64::max)
    };
    from.iter().filter(|band| band.radius > 0.0).map(furthest).fold(0.0, f64::max)
}
