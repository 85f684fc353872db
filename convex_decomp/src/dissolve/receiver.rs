//! A hull that grows to take pieces of the solid, for as long as it enters no empty ball.
//!
//! It is only a set of points. Each ball in its way keeps a plane that parts the two, so most pieces are
//! taken for a few dot products.

use std::sync::Arc;

use glam::DVec3;
use pitcrew_geometry::Aabb;

use crate::Hull;
use crate::empty_ball::EmptyBall;
use crate::excess::Suspect;
use crate::fit::{Fitter, SLACK};
use crate::fragment::Fragment;
use crate::gjk::Approach;
use crate::group::Group;

/// A piece that is on offer.
pub(super) struct Offer {
    pub fragment: Arc<Fragment>,
    /// How many cuts it took to make.
    pub halvings: u32,
}

/// What all the receivers of one plan share.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub fitter: &'a Fitter<'a>,
    pub balls: [&'a [EmptyBall]; 2],
    /// Their hull holds all that is on offer.
    pub offered: &'a [DVec3],
}

#[derive(Clone, Copy)]
struct Obstacle {
    ball: EmptyBall,
    /// The receiver is further than the ball's radius from its centre, along this unit vector.
    away: DVec3,
}

pub(super) struct Receiver<'a> {
    context: Context<'a>,
    /// Its place among the groups.
    pub index: usize,
    /// What it began as, unless it is new.
    own: Option<&'a Group>,
    /// Its own, and the places that only it can reach.
    base: Vec<DVec3>,
    /// Those and all that it has taken.
    points: Vec<DVec3>,
    /// How many there were when those inside were last dropped.
    pruned: usize,
    taken: Vec<Offer>,
    /// The balls that it could meet, if it took all. What stopped it last is first.
    obstacles: Option<Vec<Obstacle>>,
    /// If it must pass a whole fit each time that it grows, how many more it may try.
    pub fits_left: Option<u32>,
}

impl<'a> Receiver<'a> {
    pub fn new(context: Context<'a>, index: usize, own: Option<&'a Group>, base: &[DVec3]) -> Self {
        let (base, points, pruned) = (base.to_vec(), base.to_vec(), base.len());
        Self {
            context,
            index,
            own,
            base,
            points,
            pruned,
            taken: Vec::new(),
            obstacles: None,
            fits_left: None,
        }
    }

    pub fn has_grown(&self) -> bool {
        !self.taken.is_empty()
    }

    /// Roughly how far it would have to grow to reach a point.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        self.points.iter().map(|own| own.distance_squared(point)).fold(f64::MAX, f64::min).sqrt()
    }

    /// Whether its hull with some more points enters no ball.
    pub fn can_reach(&mut self, points: &[DVec3]) -> bool {
        if self.fits_left == Some(0) {
            return false;
        }
        let obstacles = self.obstacles.get_or_insert_with(|| obstacles(self.context, &self.base));
        for index in 0..obstacles.len() {
            let Obstacle { ball, away } = obstacles[index];
            let least = ball.centre.dot(away) + ball.radius;
            if points.iter().any(|point| point.dot(away) < least) {
                let Approach::Beyond(away) = ball.approach(&self.points, points) else {
                    obstacles[..=index].rotate_right(1);
                    return false;
                };
                obstacles[index].away = away;
            }
        }
        true
    }

    /// Takes the points, if it can.
    pub fn grow_to(&mut self, points: &[DVec3]) -> bool {
        let fitter = self.context.fitter;
        if !self.can_reach(points) {
            return false;
        }

        if let Some(left) = &mut self.fits_left {
            *left -= 1;
            if (Fitter { proves: false, ..*fitter })
                .fit(&fitter.hull(&[&self.points, points].concat()))
                .is_err()
            {
                return false;
            }
        }
        self.points.extend(points);
        if self.points.len() > self.pruned + 48 {
            let hull = Hull::rough(&self.points, fitter.constraints.tolerance * SLACK / 2.0);
            self.points = hull.map_or_else(|_| self.points.clone(), |hull| hull.points().to_vec());
            self.pruned = self.points.len();
        }
        true
    }

    /// Grows to the points for good, if it can. It must have taken nothing.
    pub fn keep(&mut self, points: &[DVec3]) -> bool {
        let has_grown = self.grow_to(points);
        if has_grown {
            (self.base, self.pruned) = (self.points.clone(), self.points.len());
        }
        has_grown
    }

    /// It must have [grown to](Receiver::grow_to) the offer's outline.
    pub fn take(&mut self, offer: Offer) {
        self.taken.push(offer);
    }

    /// Gives back all that it has taken, if it can then reach the points. From then on it keeps them.
    pub fn start_again_with(&mut self, points: &[DVec3]) -> Option<Vec<Offer>> {
        if !self.has_grown() {
            return None;
        }
        let grown = std::mem::replace(&mut self.points, self.base.clone());
        // The planes that it tries now may cut through what it has taken.
        let planes = self.obstacles.clone();
        if !self.keep(points) {
            (self.points, self.obstacles) = (grown, planes);
            return None;
        }
        Some(std::mem::take(&mut self.taken))
    }

    /// With all that it has taken, as [`Group::unproven`].
    pub fn to_group(&self) -> Result<Group, Option<Suspect>> {
        let (fitter, taken) = (self.context.fitter, self.taken.iter().map(|offer| &offer.fragment));
        let hulls = self.own.iter().map(|own| &own.tight).chain(taken.clone().map(|fragment| &fragment.hull));
        let tight = fitter.hull(&Vec::from_iter(hulls.flat_map(Hull::points).copied()));
        let pieces = self.own.iter().flat_map(|own| &own.pieces).chain(taken).cloned();
        Group::unproven(fitter, pieces.collect(), tight)
    }
}

/// The balls, less the tolerance, that are clear of `own` but not of its hull with all that is offered.
fn obstacles(Context { fitter, balls, offered }: Context, own: &[DVec3]) -> Vec<Obstacle> {
    let (tolerance, least) = (fitter.constraints.tolerance, fitter.target.solid.probe_radius());
    let bounds = Aabb::of(own.iter().chain(offered).copied());
    let obstacle = |ball: &EmptyBall| {
        // An outline is smaller than its hull, so a ball is made larger where there is room.
        let [ample, bare] = [1.0 - 3.0 * SLACK, 1.0].map(|share| ball.shrunk(share * tolerance));
        let is_near = ample.radius > least && bounds.distance_squared(ample.centre) < ample.radius.powi(2);
        if !is_near || matches!(ample.approach(own, offered), Approach::Beyond(_)) {
            return None;
        }
        [ample, bare].into_iter().find_map(|ball| match ball.approach(own, &own[..1]) {
            Approach::Beyond(away) => Some(Obstacle { ball, away }),
            _ => None,
        })
    };
    balls.into_iter().flatten().filter_map(obstacle).collect()
}
