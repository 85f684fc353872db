//! The features of a body that do not depend on the rest of the machine.

use glam::DVec3;
use pitcrew_geometry::{Axis, Band};

use crate::evidence::{Feature, ramp};
use crate::graph::ContactGraph;
use crate::rotor::{Fit, Rotor};
use crate::solid::{rim_share, support};

/// A body, beside the rest of its robot.
pub(crate) struct Measure<'a> {
    graph: &'a ContactGraph,
    rotor: &'a Rotor,
    sweep: Band,
    rest: Vec<usize>,
}

impl<'a> Measure<'a> {
    pub fn of(graph: &'a ContactGraph, rotor: &'a Rotor) -> Self {
        let is_own = graph.mask(&rotor.solids);
        let rest = (0..is_own.len()).filter(|&solid| !is_own[solid]).collect();
        Self { graph, rotor, sweep: graph.sweep_of(&rotor.solids, rotor.axis), rest }
    }

    /// Those that a body of any kind has.
    pub fn common(&self) -> Vec<(Feature, f64)> {
        let Self { graph, rotor, sweep, .. } = *self;
        let (own, vertices) =
            (graph.volume_of(rotor.solids.iter().copied()), graph.vertices_of(&rotor.solids));
        vec![
            (Feature::Proposed, 1.0),
            (Feature::Round, ramp(rim_share(&vertices, rotor.axis, 24), 0.8, 0.92)),
            (Feature::Small, ramp(sweep.radius / graph.size, 0.11, 0.04)),
            (Feature::Bulky, ramp(own / (own + graph.volume_of(self.rest.iter().copied())), 0.3, 0.7)),
            (Feature::Axle, rotor.fit.has_axle.into()),
            (Feature::Pressed, ramp(rotor.fit.pressed_area / graph.solids[rotor.seed].area, 0.03, 0.25)),
            (Feature::Open, ramp(self.openness(), 0.0, 0.2)),
            (Feature::Fragment, self.fragment()),
        ]
    }

    /// Those of one that turns right round.
    pub fn spinning(&self) -> Vec<(Feature, f64)> {
        let Self { graph, rotor: &Rotor { seed, axis, fit, .. }, sweep, .. } = *self;
        let Fit { struck_share, rubbing_share, bolts, posts, has_shaft, is_driven, .. } = fit;
        let vertices = graph.vertices_of(&self.rotor.solids);
        let rim =
            Band::of(vertices.iter().filter(|&&vertex| axis.distance(vertex) > 0.6 * sweep.radius), axis);
        let outermost = || {
            self.rotor
                .solids
                .iter()
                .copied()
                .filter(|&solid| graph.solids[solid].sweep(axis).radius > 0.99 * sweep.radius)
        };
        let (width, [_, most]) = (rim.width() / sweep.radius, self.protrusions());
        vec![
            (Feature::Toothed, outermost().any(|solid| is_jagged(graph, solid, axis)).into()),
            (Feature::Gear, outermost().any(|solid| is_gear(graph, solid, axis)).into()),
            (Feature::Symmetric, ramp(graph.solids[seed].symmetry(axis), 0.6, 0.95)),
            (Feature::Tiny, ramp(sweep.radius / graph.size, 0.04, 0.015)),
            (Feature::Long, ramp(width, 2.5, 8.0)),
            (Feature::Thin, ramp(width, 0.25, 0.08)),
            (Feature::Drum, ramp(width, 0.7, 1.3) * f64::from(has_shaft)),
            (Feature::Lopsided, ramp(graph.lopsidedness(&self.rotor.solids, axis), 0.1, 0.5)),
            (Feature::Bore, graph.is_coaxial(seed, axis).into()),
            (Feature::Shaft, has_shaft.into()),
            (Feature::Borne, self.is_borne().into()),
            (Feature::Driven, is_driven.into()),
            (Feature::Grazes, ramp(struck_share + rubbing_share, 0.0, 0.006)),
            (Feature::Strikes, ramp(struck_share, 0.005, 0.1)),
            (Feature::Keyed, ramp(bolts, 0.5, 4.0)),
            (Feature::Posts, ramp(posts as f64, 0.0, 4.0)),
            (Feature::Protrudes, ramp(most, -0.08, 0.0)),
            (
                Feature::Outreaches,
                ramp(most, 0.05, 0.15) * ramp(graph.lopsidedness(&self.rotor.solids, axis), 0.15, 0.05),
            ),
        ]
    }

    /// The least and the most that its sweep sticks out past the rest, round its axis, as shares of the robot's size.
    pub fn protrusions(&self) -> [f64; 2] {
        let (centre, rest) = (self.rotor.axis.at(self.sweep.middle()), self.graph.vertices_of(&self.rest));
        let past =
            |spoke: DVec3| (centre.dot(spoke) + self.sweep.radius - support(&rest, spoke)) / self.graph.size;
        self.rotor
            .axis
            .spokes(24)
            .map(past)
            .fold([f64::MAX, f64::MIN], |[least, most], it| [least.min(it), most.max(it)])
    }

    /// The share of the rays out from its rim that meet nothing.
    fn openness(&self) -> f64 {
        const SPOKES: usize = 24;
        let Self { graph, rotor: &Rotor { axis, seed, .. }, sweep, .. } = *self;
        let own = graph.solids[seed].sweep(axis);
        let is_open = |spoke: &DVec3| {
            [0.15, 0.5, 0.85].into_iter().any(|share| {
                let start = axis.at(own.from + share * own.width()) + *spoke * sweep.radius;
                self.rest
                    .iter()
                    .all(|&solid| graph.solids[solid].interior.first_hit(start, *spoke, graph.size).is_none())
            })
        };
        axis.spokes(SPOKES).filter(is_open).count() as f64 / SPOKES as f64
    }

    /// Whether anything fixed is on its axis, at its ends or between them.
    fn is_borne(&self) -> bool {
        let Self { graph, rotor: &Rotor { axis, .. }, sweep, .. } = *self;
        let points = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| axis.at(sweep.from + share * sweep.width()));
        let is_on_axis = |&solid: &usize| {
            points.iter().any(|&point| graph.solids[solid].interior.is_near(point, 0.025 * graph.size))
        };
        self.rest.iter().any(is_on_axis)
    }

    /// The share of its seed's part that stays fixed. It is none if that part is the whole robot.
    fn fragment(&self) -> f64 {
        let (solids, part) = (&self.graph.solids, self.graph.solids[self.rotor.seed].part);
        let area = |of: &[usize]| {
            of.iter()
                .filter(|&&solid| solids[solid].part == part)
                .map(|&solid| solids[solid].area)
                .sum::<f64>()
        };
        let (own, fixed) = (area(&self.rotor.solids), area(&self.rest));
        if solids.iter().all(|solid| solid.part == part) { 0.0 } else { fixed / (own + fixed) }
    }
}

/// Whether it is round, and its teeth run among another gear's.
fn is_gear(graph: &ContactGraph, solid: usize, axis: Axis) -> bool {
    let radius = graph.solids[solid].sweep(axis).radius;
    let is_mate = |other: usize| {
        graph.solids[other].round_about.is_some_and(|own| {
            let (mate, apart) = (graph.solids[other].sweep(own), axis.distance(own.point));
            (radius..radius + mate.radius).contains(&apart)
                && mate.radius > 0.1 * radius
                && mate.width() < 4.0 * mate.radius
        })
    };
    graph.solids[solid].round_about.is_some() && graph.touching(solid).any(is_mate)
}

/// Whether a ring just inside a solid's reach passes in and out of it: it has teeth or ends.
fn is_jagged(graph: &ContactGraph, solid: usize, axis: Axis) -> bool {
    let own = &graph.solids[solid];
    let Some(&tip) = own.vertices.iter().max_by(|a, b| axis.distance(**a).total_cmp(&axis.distance(**b)))
    else {
        return false;
    };
    let centre = axis.at(axis.along(tip));
    let ring = axis.spokes(97).map(|spoke| centre + spoke * axis.distance(tip));
    ring.filter(|&point| !own.interior.is_near(point, 0.02 * axis.distance(tip) + graph.near() / 2.0)).count()
        > 10
}
