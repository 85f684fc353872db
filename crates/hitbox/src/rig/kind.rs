//! What each solid is to one rotor: a motor, a shaft, a bearing race, a pinion or a belt.

use pitcrew_geometry::Axis;

use super::survey::{Item, Survey, Sweep};

/// A motor is this many times as thick as its shaft. No bolt's head is.
const MOTOR_GIRTH: f64 = 2.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A body with a thin shaft, of this radius, towards the rotor. CAD models of motors are one solid,
    /// so the shaft has to slip in whatever is on it.
    Motor(f64),
    Shaft,
    /// A plain, hollow, round thing much smaller than the rotor.
    Race,
    /// Round about a parallel axis of its own, this far away. It may be a bolt, or a gear.
    Offset(f64),
    /// A thin loop round the axis and another wheel.
    Belt,
    Other,
}

pub(super) fn of_all(survey: &Survey, seed: usize, axis: Axis) -> Vec<Kind> {
    let rotor = survey.items[seed].sweep(axis);
    let kind = |index: usize| {
        if index == seed {
            Kind::Other
        } else if is_belt(survey, index, axis) {
            Kind::Belt
        } else if survey.is_coaxial(index, axis) {
            on_the_axis(survey, index, axis, rotor)
        } else {
            offset(survey, index, axis).map_or(Kind::Other, Kind::Offset)
        }
    };
    (0..survey.items.len()).map(kind).collect()
}

/// Whether one of the two runs on the rim of the other, as gears do. They turn, but not as one.
pub(super) fn are_meshed(survey: &Survey, kinds: &[Kind], axis: Axis, [a, b]: [usize; 2]) -> bool {
    [[a, b], [b, a]].into_iter().any(|[inner, outer]| match kinds[outer] {
        Kind::Offset(distance) => {
            survey.is_coaxial(inner, axis) && distance > survey.items[inner].sweep(axis).radius
        }
        kind => kind == Kind::Belt,
    })
}

fn on_the_axis(survey: &Survey, index: usize, axis: Axis, rotor: Sweep) -> Kind {
    let (item, sweep) = (&survey.items[index], survey.items[index].sweep(axis));
    // A bell is a motor's shape too, but is hollow, with the stator in it.
    let is_stator = |other: usize| {
        let inner = survey.items[other].sweep(axis);
        survey.is_coaxial(other, axis)
            && (0.6 * sweep.radius..sweep.radius).contains(&inner.radius)
            && -inner.gap(sweep) > 0.5 * inner.width()
            && (sweep.from..sweep.to).contains(&inner.middle())
            && inner.gap(rotor) > 0.0
            && item.volume() < 0.5 * item.hull_volume
    };
    if let Some(thin) = motor_shaft(item, axis, rotor).filter(|_| !(0..survey.items.len()).any(is_stator)) {
        Kind::Motor(thin)
    } else if item.is_solid_on(axis) && sweep.width() > 3.0 * sweep.radius {
        Kind::Shaft
    } else if !item.is_solid_on(axis) && sweep.radius < 0.6 * rotor.radius && survey.is_plain(index, axis) {
        Kind::Race
    } else {
        Kind::Other
    }
}

fn motor_shaft(item: &Item, axis: Axis, rotor: Sweep) -> Option<f64> {
    let (sweep, body) = (item.sweep(axis), axis.along(item.centre()));
    let tip = if body < rotor.middle() { sweep.to } else { sweep.from };
    let near_tip =
        item.mesh.positions.iter().filter(|&&point| (axis.along(point) - tip).abs() < 0.1 * sweep.width());
    let thin = near_tip.map(|&point| axis.distance(point)).fold(0.0, f64::max);
    let is_solid = item.solid.contains(axis.at(tip + 0.1 * (body - tip)));
    (is_solid && sweep.radius > MOTOR_GIRTH * thin && !(rotor.from..rotor.to).contains(&body)).then_some(thin)
}

fn offset(survey: &Survey, index: usize, axis: Axis) -> Option<f64> {
    let own = survey.items[index].round_about.filter(|own| own.direction.dot(axis.direction).abs() > 0.99)?;
    Some(axis.distance(own.point))
}

fn is_belt(survey: &Survey, index: usize, axis: Axis) -> bool {
    let item = &survey.items[index];
    let (sweep, thickness) = (item.sweep(axis), 2.0 * item.volume() / item.area);
    let surrounds = |axis: Axis| axis.spokes(12).all(|spoke| item.support(spoke) > axis.point.dot(spoke));
    // A loop has nothing but its two runs between its ends, and is no wider than a pulley.
    let centre = item.centre();
    let is_loop = thickness < 0.012 * survey.size
        && sweep.width() < 0.06 * survey.size
        && item.volume() < 0.5 * item.hull_volume
        && axis.distance(centre) > 0.2 * sweep.radius
        && !item.solid.contains(centre)
        && surrounds(axis);
    let is_pulley = |other: usize| {
        let own = survey.items[other].round_about;
        offset(survey, other, axis).is_some_and(|distance| distance > 0.5 * sweep.radius)
            && own.is_some_and(|own| {
                let reach = survey.items[other].sweep(own).radius;
                surrounds(own) && reach > 0.01 * survey.size && reach > thickness
            })
    };
    is_loop && survey.touching(index).any(is_pulley)
}
