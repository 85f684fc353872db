//! Meets a cap on shapes. It cuts until there are too many pieces, and then joins them under a tolerance that rises
//! until they are few enough.
//!
//! Every body is held to the same tolerance, so shapes go where the error would otherwise be worst.

use pitcrew_progress::Cancelled;

use crate::constraints::{Constraints, FEWEST_VERTICES, FEWEST_VERTICES_APART};
use crate::{Error, FittedShape, Options, parallel};

/// Both are percentages of the diagonal. Under the finest, the rounding in a file's numbers would decide the cuts.
const DEFAULT_TOLERANCE: f64 = 1.0;
const FINEST_TOLERANCE: f64 = 0.01;

/// [`Options`] that have been checked, for a mesh of some size.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The tolerance that was given, or the default.
    pub usual: f64,
    /// The same, unless only a cap on shapes was given.
    pub wanted: Option<f64>,
    /// The least tolerance that can be met.
    pub finest: f64,
    /// With only a cap on shapes, it goes no finer than this, by which a shape may pass its bounding planes.
    close_enough: f64,
    max_hulls: Option<usize>,
    crevice: Option<f64>,
    max_empty_volume: Option<f64>,
    diagonal: f64,
}

/// One fit of some bodies, which share a cap on shapes.
pub struct Attempt {
    /// What they were fitted to.
    pub tolerance: f64,
    /// Each body's shapes.
    pub bodies: Vec<Vec<FittedShape>>,
}

impl Attempt {
    /// Every body's.
    pub fn shapes(&self) -> impl Iterator<Item = &FittedShape> {
        self.bodies.iter().flatten()
    }
}

/// So many pieces are cut for each shape of the cap, since joining does away with about half.
const SURPLUS: f64 = 1.8;
/// With so many, the wanted tolerance is not worth trying.
const HOPELESS: usize = 8;
/// Spare shapes take no body further than this many times closer than the worst, or half the usual tolerance.
const UNEVEN: f64 = 3.0;
/// The tolerance rises by at least this factor.
const STEP: f64 = 1.05;

impl Budget {
    /// `diagonal` is that of the box round all that will be fitted.
    pub fn new(options: &Options, diagonal: f64) -> Result<Self, Error> {
        let fewest = if options.no_overlap { FEWEST_VERTICES_APART } else { FEWEST_VERTICES };
        if options.max_vertices < fewest {
            return Err(Error::TooFewVertices(fewest));
        }
        let [default, finest] =
            [DEFAULT_TOLERANCE, FINEST_TOLERANCE].map(|percent| percent / 100.0 * diagonal);
        let usual = options.tolerance.unwrap_or(default);
        let lengths = [Some(usual), options.probe, options.crevice, options.max_empty_volume.map(libm::cbrt)];
        if lengths.into_iter().flatten().any(|length| length.is_nan() || length < finest) {
            return Err(Error::ToleranceTooFine(finest));
        }
        let wanted = (options.tolerance.is_some() || options.max_hulls.is_none()).then_some(usual);
        Ok(Self {
            usual,
            wanted,
            finest,
            close_enough: (Constraints::REACH * diagonal)
                .max(options.probe.unwrap_or(0.0).min(diagonal / 10.0) / 20.0),
            max_hulls: options.max_hulls,
            crevice: options.crevice,
            max_empty_volume: options.max_empty_volume,
            diagonal,
        })
    }

    /// The deepest that the surface may lie in a shape. When a cap forces the fit looser, it gives way in proportion.
    pub fn crevice_at(&self, tolerance: f64) -> Option<f64> {
        Some(self.crevice? * self.looseness(tolerance)?)
    }

    /// The most empty space that a shape may hold, which gives way likewise.
    pub fn max_empty_volume_at(&self, tolerance: f64) -> Option<f64> {
        Some(self.max_empty_volume? * self.looseness(tolerance)?.powi(3))
    }

    /// Whether a fit at this tolerance is a step of the search.
    pub fn is_trial(&self, tolerance: f64) -> bool {
        self.wanted != Some(tolerance)
    }

    /// `None` where a cap has forced the loosest fit of all.
    fn looseness(&self, tolerance: f64) -> Option<f64> {
        (tolerance < self.diagonal || self.max_hulls.is_none()).then(|| (tolerance / self.usual).max(1.0))
    }

    /// The fit at the wanted tolerance, if that is within the cap. Otherwise it is the closest that is. `announce` is
    /// told each tolerance that is tried.
    pub fn spend<B: Body>(&self, bodies: &mut [B], announce: impl Fn(f64)) -> Result<Attempt, Error> {
        let mut search =
            Search { bodies: bodies.iter_mut().enumerate().collect(), tried: Vec::new(), announce };
        let Some(cap) = self.max_hulls else { return Ok(search.fit(self.usual)?) };
        if let Some(wanted) = self.wanted
            && search.pieces(wanted, HOPELESS * (cap.min(usize::MAX / 16) + 2))?.is_some()
        {
            let attempt = search.fit(wanted)?;
            if attempt.shapes().count() <= cap {
                return Ok(attempt);
            }
            search.tried.push(attempt);
        }
        // Nothing is further than the diagonal from the solid, so each part that needs a shape gets one.
        let loosest = Attempt {
            tolerance: self.diagonal,
            bodies: parallel::map(&search.bodies, |(_, body)| body.fewest(self.diagonal))
                .into_iter()
                .collect::<Result<_, _>>()?,
        };
        if loosest.shapes().count() > cap {
            return Err(Error::TooFewHulls(loosest.shapes().count()));
        }
        search.tried.push(loosest);

        let (mut result, mut left) =
            (Attempt { tolerance: 0.0, bodies: vec![Vec::new(); search.bodies.len()] }, cap);
        while !search.bodies.is_empty() {
            let goal = self
                .wanted
                .unwrap_or(self.close_enough)
                .max((result.tolerance / UNEVEN).min(self.usual / 2.0));
            let best = search.bracket(left, goal)?;
            result.tolerance = result.tolerance.max(search.tried[best].tolerance);
            for index in search.settled(best, left) {
                result.bodies[index] = search.tried[best].bodies[index].clone();
                left -= result.bodies[index].len();
                search.bodies.retain(|(other, _)| *other != index);
            }
        }
        Ok(result)
    }
}

/// Something that takes a share of a cap on shapes. It is fitted at one tolerance after another.
pub trait Body: Send + Sync {
    /// As [`Fitting::pieces`](crate::advanced::Fitting::pieces).
    fn pieces(&mut self, tolerance: f64, most: usize) -> Result<Option<usize>, Cancelled>;
    /// As [`Fitting::fit`](crate::advanced::Fitting::fit).
    fn fit(&mut self, tolerance: f64) -> Result<Vec<FittedShape>, Cancelled>;
    /// A fit that starts afresh, and that no later one goes on from.
    fn fewest(&self, tolerance: f64) -> Result<Vec<FittedShape>, Cancelled>;
    /// Whether the two must be fitted to one tolerance, as wheels must.
    fn is_like(&self, _other: &Self) -> bool {
        false
    }
}

struct Search<'a, B, F> {
    /// Those whose shapes are not yet settled, each with its index.
    bodies: Vec<(usize, &'a mut B)>,
    /// The finest first.
    tried: Vec<Attempt>,
    announce: F,
}

impl<B: Body, F: Fn(f64)> Search<'_, B, F> {
    fn pieces(&mut self, tolerance: f64, most: usize) -> Result<Option<usize>, Cancelled> {
        (self.announce)(tolerance);
        let counts = parallel::map(&mut self.bodies, |(_, body)| body.pieces(tolerance, most));
        counts.into_iter().sum()
    }

    fn fit(&mut self, tolerance: f64) -> Result<Attempt, Cancelled> {
        (self.announce)(tolerance);
        let mut bodies = vec![Vec::new(); self.bodies.last().map_or(0, |(index, _)| index + 1)];
        for (index, shapes) in parallel::map(&mut self.bodies, |(index, body)| (*index, body.fit(tolerance)))
        {
            bodies[index] = shapes?;
        }
        Ok(Attempt { tolerance, bodies })
    }

    fn count(&self, attempt: &Attempt) -> usize {
        self.bodies.iter().map(|(index, _)| attempt.bodies[*index].len()).sum()
    }

    /// Tries tolerances until one that needs too many shapes is next to one that does not, and returns the place of that.
    fn bracket(&mut self, cap: usize, goal: f64) -> Result<usize, Cancelled> {
        // Counts go about as the tolerance to the power of -1.5.
        let towards = |count: usize, wanted: f64| libm::pow(count as f64 / wanted, 0.6);
        while self.count(&self.tried[0]) <= cap && self.tried[0].tolerance > goal {
            let mut tolerance = reached(&self.tried[0]);
            let mut factor = towards(self.count(&self.tried[0]), 1.15 * cap as f64);
            loop {
                tolerance = (tolerance * factor.clamp(0.4, 0.85)).max(goal);
                let pieces = self.pieces(tolerance, usize::MAX)?.unwrap_or(usize::MAX);
                factor = towards(pieces, SURPLUS * cap as f64);
                if factor > 0.92 || tolerance <= goal {
                    break;
                }
            }
            let attempt = self.fit(tolerance)?;
            self.tried.insert(0, attempt);
        }
        let mut least_step = STEP;
        loop {
            let best = self.tried.iter().position(|it| self.count(it) <= cap).unwrap_or(0);
            let Some(over) = best.checked_sub(1).map(|over| &self.tried[over]) else { return Ok(best) };
            let count = self.count(over);
            let tolerance =
                over.tolerance * towards(count + cap, 2.0 * cap as f64).powi(2).min(1.4).max(least_step);
            if tolerance * STEP.sqrt() > self.tried[best].tolerance {
                return Ok(best);
            }
            let attempt = self.fit(tolerance)?;
            least_step = if self.count(&attempt) < count { STEP } else { least_step * least_step.sqrt() };
            self.tried.insert(best, attempt);
        }
    }

    /// The bodies that get no more shapes than in the `best` attempt. If some are spare, those are the ones that a finer
    /// attempt asks most for, and the rest may yet have them.
    fn settled(&self, best: usize, cap: usize) -> Vec<usize> {
        let all = self.bodies.iter().map(|(index, _)| *index);
        let Some(finer) = best.checked_sub(1).filter(|_| self.count(&self.tried[best]) < cap) else {
            return all.collect();
        };
        let alike = |one: &B| {
            let is_alike = |(_, other): &&(usize, &mut B)| std::ptr::eq(one, &**other) || one.is_like(other);
            Vec::from_iter(self.bodies.iter().filter(is_alike).map(|(index, _)| *index))
        };
        let count = |attempt: usize, of: &[usize]| {
            of.iter().map(|&index| self.tried[attempt].bodies[index].len()).sum::<usize>()
        };
        let sets = self.bodies.iter().map(|(_, body)| alike(body));
        sets.max_by_key(|set| count(finer, set).saturating_sub(count(best, set))).unwrap_or_default()
    }
}

/// A tolerance that the attempt is known to meet, which may be well under the one that it was given.
fn reached(attempt: &Attempt) -> f64 {
    let errors = attempt.shapes().map(|shape| shape.excess.distance);
    errors.fold(attempt.tolerance / 50.0, f64::max).min(attempt.tolerance)
}
