//! What a solid would run into if it turned, and what it is drawn through already.

use glam::{DAffine3, DVec3};
use pitcrew_geometry::{Axis, Band};

use crate::graph::ContactGraph;

/// Overlaps shallower than this share of [`ContactGraph::near`] are grazes, or careless CAD.
const GRAZE: f64 = 0.7;

/// One sample in this many is turned.
const STRIDE: usize = 2;
/// A point of contact is buried if it is this far in, as a share of [`ContactGraph::near`]. No thread is so deep.
const BURIED: f64 = 0.9;

/// The other solids that these are drawn through, with no hole for them. Those on the axis are only careless seats.
pub fn clashes(graph: &ContactGraph, solids: &[usize], axis: Axis) -> Vec<usize> {
    let contacts = solids.iter().flat_map(|&solid| graph.contacts_of(solid));
    let buried = contacts.filter(|(_, contact)| contact.points.iter().any(|at| at.gap < -BURIED));
    buried
        .map(|(other, _)| other)
        .filter(|other| !solids.contains(other) && !graph.is_coaxial(*other, axis))
        .collect()
}

/// Every solid's sweep about one axis, and some rotations about it.
pub struct Turning<'a> {
    graph: &'a ContactGraph,
    axis: Axis,
    pub sweeps: Vec<Band>,
    /// Each, and its inverse.
    rotations: Vec<[DAffine3; 2]>,
}

impl<'a> Turning<'a> {
    /// With angles spread round a full turn.
    pub fn about(graph: &'a ContactGraph, axis: Axis) -> Self {
        const STEPS: u32 = 23;
        let sweeps = graph.solids.iter().map(|solid| solid.sweep(axis)).collect();
        let mut turning = Self { graph, axis, sweeps, rotations: Vec::new() };
        turning.set_angles((1..STEPS).map(|step| std::f64::consts::TAU * f64::from(step) / f64::from(STEPS)));
        turning
    }

    pub fn set_angles(&mut self, angles: impl IntoIterator<Item = f64>) {
        self.rotations =
            angles.into_iter().map(|angle| [angle, -angle].map(|it| self.axis.rotation(it))).collect();
    }

    /// The area of the mover, and of the obstacle, that is deep in the other at any of the angles, and is not now.
    /// Only what is further than `beyond` from the axis counts.
    pub fn struck_areas(&self, [mover, obstacle]: [usize; 2], beyond: f64) -> [f64; 2] {
        let (axis, solids, depth) = (self.axis, &self.graph.solids, GRAZE * self.graph.near());
        // Each keeps to a ring about the axis, and those must overlap.
        let inner = |solid: usize| {
            let bounds = solids[solid].interior.bounds;
            axis.distance(bounds.centre()) - bounds.diagonal() / 2.0
        };
        let [moving, standing] = [mover, obstacle].map(|solid| self.sweeps[solid]);
        if moving.gap(standing) > -depth || inner(mover) > standing.radius || inner(obstacle) > moving.radius
        {
            return [0.0; 2];
        }
        let buried = |solid: usize, other: usize, way: usize| {
            let (room, least) = (self.sweeps[other], beyond.max(inner(other)));
            let (solid, other) = (&solids[solid], &solids[other].interior);
            let in_reach = |&point: &DVec3| {
                (room.from + depth..room.to - depth).contains(&axis.along(point))
                    && (least..room.radius - depth).contains(&axis.distance(point))
            };
            let (core, own) = (other.bounds.grown(-depth), solid.interior.bounds);
            let may_meet = |rotation: &DAffine3| {
                core.distance_squared(rotation.transform_point3(own.centre()))
                    < own.size().length_squared() / 4.0
            };
            let rotations = Vec::from_iter(self.rotations.iter().map(|pair| pair[way]).filter(may_meet));
            if rotations.is_empty() || core.size().min_element() == 0.0 {
                return 0.0;
            }
            let is_struck = |&point: &DVec3| {
                let mut places = rotations.iter().map(|rotation| rotation.transform_point3(point));
                places.any(|place| core.contains(place) && other.has_deep(place, depth))
                    && !other.contains(point)
            };
            let points = solid.samples.iter().step_by(STRIDE).map(|&(point, _)| point);
            let struck = points.filter(in_reach).filter(is_struck).count();
            solid.area * (STRIDE * struck) as f64 / solid.samples.len().max(1) as f64
        };
        [buried(mover, obstacle, 0), buried(obstacle, mover, 1)]
    }
}
