use super::*;

#[test]
fn a_lob_rises_by_its_arc_and_comes_down_on_its_target() {
    for (from, to) in [([0.0, 0.2, 0.0], [3.0, 1.0, -4.0]), ([1.0, 2.0, 1.0], [-2.0, 0.0, 1.0])] {
        let (from, to) = (DVec3::from(from), DVec3::from(to));
        let flight = Flight::lobbed(from, to, 0.7, |_, _| true).unwrap();
        let points = Vec::from_iter((0..3000).map(|millisecond| flight.at(f64::from(millisecond) / 1000.0)));
        let top = points.iter().map(|point| point.y).fold(f64::MIN, f64::max);
        assert!((top - from.y.max(to.y) - 0.7).abs() < 1e-4, "{top}");
        assert!(points.iter().any(|point| point.distance(to) < 0.01));
    }
}
