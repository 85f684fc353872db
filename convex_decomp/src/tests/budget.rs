use std::cell::Cell;

use super::*;

/// The search, on a made-up solid that needs `count(tolerance)` shapes and has a diagonal of 100. Also how
/// many fits it took.
fn search(options: Options, count: fn(f64) -> f64) -> (Result<Attempt, Error>, u32) {
    let (hull, fits) = (Hull::of(&cuboid([0.0; 3], [1.0; 3]).positions).unwrap(), Cell::new(0));
    let found = Budget::new(&options, 100.0).unwrap().closest(|tolerance| {
        fits.set(fits.get() + 1);
        let excess = Excess { distance: tolerance, at: DVec3::ZERO };
        let shape = FittedShape { hull: hull.clone(), primitive: None, sources: vec![0], excess };
        Ok(Attempt { tolerance, bodies: vec![vec![shape; count(tolerance).ceil() as usize]] })
    });
    (found, fits.get())
}

fn capped(max_hulls: usize, tolerance: Option<f64>) -> Options {
    Options { max_hulls: Some(max_hulls), tolerance, ..Options::default() }
}

#[test]
fn a_cap_alone_gives_nearly_the_least_tolerance_in_few_fits() {
    for cap in [1, 2, 7, 40, 500] {
        let (found, fits) = search(capped(cap, None), |tolerance| 12.0 / tolerance);
        let (found, least) = (found.unwrap().tolerance, 12.0 / cap as f64);
        assert!((least..1.04 * least).contains(&found) && fits < 25, "{cap}: {found} in {fits}");
    }
}

#[test]
fn a_tolerance_that_the_cap_allows_is_not_bettered() {
    let (found, _) = search(capped(40, Some(2.0)), |tolerance| 12.0 / tolerance);
    assert_eq!(found.unwrap().shapes().count(), 6);
}

#[test]
fn the_cap_wins_over_the_tolerance() {
    let (found, _) = search(capped(3, Some(0.5)), |tolerance| 12.0 / tolerance);
    assert_eq!(found.unwrap().shapes().count(), 3);
}

#[test]
fn a_cap_that_no_tolerance_meets_is_refused_after_one_fit() {
    let (found, fits) = search(capped(2, None), |tolerance| 4.0 + 1.0 / tolerance);
    assert_eq!((found.err(), fits), (Some(Error::TooFewHulls(5)), 1));
}
