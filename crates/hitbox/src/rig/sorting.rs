//! Puts every solid in a body: what geometry says first, then what the corrections do.

use glam::DVec3;
use pitcrew_base::suggestion;
use pitcrew_colliders::Role;

use super::rotor::Rotor;
use super::survey::Survey;
use super::{hinges, weapons, wheels};
use crate::corrections::BodyRule;
use crate::options::WeaponChoice;
use crate::{FitError, Robot};

pub(super) struct Moving {
    pub name: String,
    pub role: Role,
    pub rotor: Rotor,
    pub range: Option<[f64; 2]>,
    /// The hinged body that carries it, if the frame does not.
    pub parent: Option<String>,
}

/// What geometry alone finds, before anything has a name.
pub(super) struct Found {
    pub wheels: Vec<Rotor>,
    pub weapons: Vec<Rotor>,
    pub hinges: Vec<(Rotor, [f64; 2])>,
}

/// For each solid, the body that the corrections put it in.
fn stated_bodies<'a>(robot: &'a Robot, survey: &Survey) -> Vec<Option<&'a str>> {
    let stated = |item: &super::survey::Item| {
        let rule = &robot.rules.parts[item.part];
        let own = rule
            .solid_bodies
            .iter()
            .rev()
            .find(|(point, _)| item.solid.contains(*point))
            .map(|(_, body)| body);
        own.or(rule.body.as_ref()).map(String::as_str)
    };
    survey.items.iter().map(stated).collect()
}

fn take(taken: &mut [bool], rotors: &[Rotor]) {
    rotors.iter().flat_map(|rotor| &rotor.items).for_each(|&item| taken[item] = true);
}

pub(super) fn find(robot: &Robot, survey: &Survey, weapon: &WeaponChoice) -> Result<Found, FitError> {
    let mut taken: Vec<bool> =
        stated_bodies(robot, survey).into_iter().map(|body| body == Some("frame")).collect();
    let named = match weapon {
        WeaponChoice::Part(id) => Some(largest_solid_of(robot, survey, id)?),
        _ => None,
    };
    let not_wheels: Vec<bool> = (0..taken.len()).map(|item| taken[item] || Some(item) == named).collect();
    let wheels = wheels::find(survey, &not_wheels);
    take(&mut taken, &wheels);

    let weapons = match (weapon, named) {
        (WeaponChoice::Part(id), Some(item)) => vec![
            weapons::round(survey, &[item], &taken).ok_or_else(|| FitError::NoAxis { body: id.clone() })?,
        ],
        (WeaponChoice::None, _) => Vec::new(),
        _ => weapons::find(survey, &taken, &wheels),
    };
    take(&mut taken, &weapons);
    let axles: Vec<_> = wheels.iter().chain(&weapons).map(|rotor| rotor.axis).collect();
    Ok(Found { wheels, weapons, hinges: hinges::find(survey, &taken, &axles) })
}

fn largest_solid_of(robot: &Robot, survey: &Survey, id: &str) -> Result<usize, FitError> {
    let solids =
        (0..survey.items.len()).filter(|&item| robot.model.parts()[survey.items[item].part].id == id);
    solids.max_by(|&a, &b| survey.items[a].area.total_cmp(&survey.items[b].area)).ok_or_else(|| {
        let similar =
            robot.model.part_ids().filter(|other| other.to_lowercase().contains(&id.to_lowercase()));
        FitError::NoSuchPart { id: id.to_owned(), similar: similar.take(12).map(str::to_owned).collect() }
    })
}

/// Wheels are numbered from the front, left before right, so that a re-export keeps their names.
pub(super) fn named(found: Found, survey: &Survey, up: DVec3, forward: DVec3) -> Vec<Moving> {
    let Found { mut wheels, weapons, hinges } = found;
    let place = |wheel: &Rotor| -survey.items[wheel.seed].centre().dot(forward + 0.05 * up.cross(forward));
    wheels.sort_by(|a, b| place(a).total_cmp(&place(b)));

    let name =
        |stem: &str, number: usize| if number == 1 { stem.to_owned() } else { format!("{stem}{number}") };
    let wheels = (1..).zip(wheels).map(|(number, rotor)| Moving {
        name: format!("wheel{number}"),
        role: Role::Wheel,
        rotor,
        range: None,
        parent: None,
    });
    let weapons = (1..).zip(weapons).map(|(number, rotor)| Moving {
        name: name("weapon", number),
        role: Role::Weapon,
        rotor,
        range: None,
        parent: None,
    });
    let hinges = (1..).zip(hinges).map(|(number, (rotor, range))| Moving {
        name: name("hinge", number),
        role: Role::Hinge,
        rotor,
        range: Some(range),
        parent: None,
    });
    wheels.chain(weapons).chain(hinges).collect()
}

/// Moves solids to the bodies that the corrections name, making any that geometry did not find.
pub(super) fn correct(bodies: &mut Vec<Moving>, robot: &Robot, survey: &Survey) -> Result<(), FitError> {
    let stated = stated_bodies(robot, survey);
    let rules_for = |name: &str| {
        robot.rules.bodies.iter().rev().filter(|rule| rule.name == name).collect::<Vec<&BodyRule>>()
    };
    for body in bodies.iter_mut() {
        body.rotor.items.retain(|&item| stated[item].is_none());
        body.rotor.unsure.retain(|&item| stated[item].is_none());
    }
    let mut names: Vec<&str> = stated.iter().flatten().copied().filter(|&name| name != "frame").collect();
    names.sort_unstable();
    names.dedup();
    for name in names {
        let items: Vec<usize> = (0..stated.len()).filter(|&item| stated[item] == Some(name)).collect();
        if let Some(body) = bodies.iter_mut().find(|body| body.name == name) {
            body.rotor.items.extend(items);
            body.rotor.items.sort_unstable();
            continue;
        }
        let by_name = [("wheel", Role::Wheel), ("weapon", Role::Weapon), ("hinge", Role::Hinge)]
            .into_iter()
            .find(|(stem, _)| name.starts_with(stem));
        let role = rules_for(name).iter().find_map(|rule| rule.role).or(by_name.map(|(_, role)| role));
        let role = role.ok_or_else(|| FitError::NoRole { body: name.to_owned() })?;
        let mut taken: Vec<bool> = stated.iter().map(Option::is_some).collect();
        bodies.iter().for_each(|body| take(&mut taken, std::slice::from_ref(&body.rotor)));
        let rotor = match (rules_for(name).iter().find_map(|rule| rule.axis), role) {
            (Some(axis), _) => Some(Rotor::of(items[0], axis, items)),
            (None, Role::Hinge) => hinges::pivot(survey, &items).map(|axis| Rotor::of(items[0], axis, items)),
            (None, _) => weapons::round(survey, &items, &taken),
        };
        bodies.push(Moving {
            name: name.to_owned(),
            role,
            rotor: rotor.ok_or_else(|| FitError::NoAxis { body: name.to_owned() })?,
            range: None,
            parent: None,
        });
    }

    for rule in &robot.rules.bodies {
        let Some(body) = bodies.iter_mut().find(|body| body.name == rule.name) else {
            let advice = suggestion(&rule.name, bodies.iter().map(|body| body.name.as_str()));
            return Err(FitError::NoSuchBody {
                file: robot.rules.file.clone(),
                name: rule.name.clone(),
                advice,
            });
        };
        if let Some(axis) = rule.axis {
            (body.rotor.axis, body.rotor.bore_offset, body.range) = (axis, 0.0, None);
        }
        (body.role, body.range) = (rule.role.unwrap_or(body.role), rule.range.or(body.range));
    }
    bodies.retain(|body| body.role != Role::Frame && !body.rotor.items.is_empty());
    for body in bodies.iter_mut().filter(|body| body.role == Role::Hinge && body.range.is_none()) {
        body.range = Some(hinges::swing(survey, &body.rotor.items, body.rotor.axis));
    }
    Ok(())
}

/// A spinner that rides on a hinged body turns on that. The corrections may say otherwise.
pub(super) fn set_parents(bodies: &mut [Moving], robot: &Robot, survey: &Survey) -> Result<(), FitError> {
    let hinges = bodies.iter().filter(|body| body.role == Role::Hinge);
    let riders: Vec<(String, Vec<usize>)> =
        hinges.map(|hinge| (hinge.name.clone(), survey.riders(&hinge.rotor.items))).collect();
    for body in bodies {
        let stated = robot
            .rules
            .bodies
            .iter()
            .rev()
            .filter(|rule| rule.name == body.name)
            .find_map(|rule| rule.parent.clone());
        let spins = body.role != Role::Hinge;
        body.parent = match stated {
            None => riders
                .iter()
                .find(|(_, riders)| spins && riders.contains(&body.rotor.seed))
                .map(|(name, _)| name.clone()),
            Some(parent) if parent == "frame" => None,
            Some(parent) if spins && riders.iter().any(|(name, _)| *name == parent) => Some(parent),
            Some(parent) => return Err(FitError::BadParent { body: body.name.clone(), parent }),
        };
    }
    Ok(())
}
