//! Evenly spread samples that depend on nothing but their number, so that every run takes the same ones.

use glam::DVec3;

/// Points that fill the unit cube evenly, however many are taken: Roberts's R3 sequence.
pub(crate) fn spread_point(index: usize) -> DVec3 {
    const STEP: DVec3 = DVec3::new(0.819_172_513_396_164_4, 0.671_043_606_703_789_2, 0.549_700_477_901_970_2);
    (STEP * (index + 1) as f64 + 0.5).fract()
}

/// Directions that cover the sphere evenly, and lie along no axis or diagonal.
pub(crate) fn spread_direction(index: usize) -> DVec3 {
    let point = spread_point(index);
    let (height, (sin, cos)) = (2.0 * point.x - 1.0, libm::sincos(std::f64::consts::TAU * point.y));
    let radius = (1.0 - height * height).sqrt();
    DVec3::new(radius * cos, height, radius * sin)
}
