use pitcrew_progress::Cancelled;

use super::*;

/// A made-up solid with a diagonal of 100, which needs `count(tolerance)` shapes.
struct Needing {
    count: fn(f64) -> f64,
    fits: u32,
}

impl Body for Needing {
    fn pieces(&mut self, tolerance: f64, most: usize) -> Result<Option<usize>, Cancelled> {
        Ok(Some(2 * (self.count)(tolerance).ceil() as usize).filter(|&count| count <= most))
    }

    fn fit(&mut self, tolerance: f64) -> Result<Vec<FittedShape>, Cancelled> {
        self.fits += 1;
        self.fewest(tolerance)
    }

    fn fewest(&self, tolerance: f64) -> Result<Vec<FittedShape>, Cancelled> {
        let hull = Hull::of(&cuboid([0.0; 3], [1.0; 3]).positions).unwrap();
        let excess = Excess { distance: tolerance, at: DVec3::ZERO };
        Ok(vec![
            FittedShape { hull, primitive: None, sources: vec![0], excess };
            (self.count)(tolerance).ceil() as usize
        ])
    }
}

/// Also how many fits it took.
fn search(options: Options, count: fn(f64) -> f64) -> (Result<Attempt, Error>, u32) {
    let mut body = [Needing { count, fits: 0 }];
    (Budget::new(&options, 100.0).unwrap().spend(&mut body, |_| {}), body[0].fits)
}

fn capped(max_hulls: usize, tolerance: Option<f64>) -> Options {
    Options { max_hulls: Some(max_hulls), tolerance, ..Options::default() }
}

#[test]
fn a_cap_alone_gives_nearly_the_least_tolerance_in_few_fits() {
    for cap in [1, 2, 7, 40, 120] {
        let (found, fits) = search(capped(cap, None), |tolerance| 12.0 / tolerance);
        let (found, least) = (found.unwrap().tolerance, 12.0 / cap as f64);
        assert!((least..1.09 * least).contains(&found) && fits < 16, "{cap}: {found} in {fits}");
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
fn a_cap_that_no_tolerance_meets_is_refused_with_no_search() {
    let (found, fits) = search(capped(2, None), |tolerance| 4.0 + 1.0 / tolerance);
    assert_eq!((found.err(), fits), (Some(Error::TooFewHulls(5)), 0));
}

#[test]
fn a_cap_far_above_need_takes_one_fit() {
    let (found, fits) = search(capped(5000, Some(2.0)), |tolerance| 12.0 / tolerance);
    assert_eq!((found.unwrap().shapes().count(), fits), (6, 1));
}

#[test]
fn shapes_that_one_body_cannot_use_go_to_another() {
    let ring = |tolerance| if tolerance < 3.0 { 40.0 } else { 1.0 };
    let mut bodies = [ring, |tolerance| 12.0 / tolerance].map(|count| Needing { count, fits: 0 });
    let found = Budget::new(&capped(13, None), 100.0).unwrap().spend(&mut bodies, |_| {}).unwrap();
    assert!(found.bodies[0].len() == 1 && found.bodies[1].len() > 10 && found.shapes().count() <= 13);
}
