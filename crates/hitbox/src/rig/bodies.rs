//! Puts every solid in a body: what geometry says first, then what the corrections do.

use glam::DVec3;
use pitcrew_base::suggestion;
use pitcrew_colliders::Role;
use pitcrew_rig::{ContactGraph, PartSolid, Rotor, hinges, weapons, wheels};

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
fn stated_bodies<'a>(robot: &'a Robot, graph: &ContactGraph) -> Vec<Option<&'a str>> {
    let stated = |solid: &PartSolid| {
        let rule = &robot.rules.parts[solid.part];
        let own = rule
            .solid_bodies
            .iter()
            .rev()
            .find(|(point, _)| solid.interior.contains(*point))
            .map(|(_, body)| body);
        own.or(rule.body.as_ref()).map(String::as_str)
    };
    graph.solids.iter().map(stated).collect()
}

fn take(taken: &mut [bool], rotors: &[Rotor]) {
    rotors.iter().flat_map(|rotor| &rotor.solids).for_each(|&solid| taken[solid] = true);
}

pub(super) fn find(robot: &Robot, graph: &ContactGraph, weapon: &WeaponChoice) -> Result<Found, FitError> {
    let mut taken: Vec<bool> =
        stated_bodies(robot, graph).into_iter().map(|body| body == Some("frame")).collect();
    let named = match weapon {
        WeaponChoice::Part(id) => Some(largest_solid_of(robot, graph, id)?),
        _ => None,
    };
    let not_wheels: Vec<bool> = (0..taken.len()).map(|solid| taken[solid] || Some(solid) == named).collect();
    let wheels = wheels::find(graph, &not_wheels);
    take(&mut taken, &wheels);

    let weapons = match (weapon, named) {
        (WeaponChoice::Part(id), Some(solid)) => vec![
            weapons::round(graph, &[solid], &taken).ok_or_else(|| FitError::NoAxis { body: id.clone() })?,
        ],
        (WeaponChoice::None, _) => Vec::new(),
        _ => weapons::find(graph, &taken, &wheels),
    };
    take(&mut taken, &weapons);
    let axles: Vec<_> = wheels.iter().chain(&weapons).map(|rotor| rotor.axis).collect();
    Ok(Found { wheels, weapons, hinges: hinges::find(graph, &taken, &axles) })
}

fn largest_solid_of(robot: &Robot, graph: &ContactGraph, id: &str) -> Result<usize, FitError> {
    let own = (0..graph.solids.len()).filter(|&solid| robot.model.parts()[graph.solids[solid].part].id == id);
    own.max_by(|&a, &b| graph.solids[a].area.total_cmp(&graph.solids[b].area)).ok_or_else(|| {
        let similar =
            robot.model.part_ids().filter(|other| other.to_lowercase().contains(&id.to_lowercase()));
        FitError::NoSuchPart { id: id.to_owned(), similar: similar.take(12).map(str::to_owned).collect() }
    })
}

/// Wheels are numbered from the front, left before right, so that a re-export keeps their names.
pub(super) fn named(found: Found, graph: &ContactGraph, up: DVec3, forward: DVec3) -> Vec<Moving> {
    let Found { mut wheels, weapons, hinges } = found;
    let place = |wheel: &Rotor| -graph.solids[wheel.seed].centre().dot(forward + 0.05 * up.cross(forward));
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
pub(super) fn correct(bodies: &mut Vec<Moving>, robot: &Robot, graph: &ContactGraph) -> Result<(), FitError> {
    let stated = stated_bodies(robot, graph);
    let rules_for = |name: &str| {
        robot.rules.bodies.iter().rev().filter(|rule| rule.name == name).collect::<Vec<&BodyRule>>()
    };
    for body in bodies.iter_mut() {
        body.rotor.solids.retain(|&solid| stated[solid].is_none());
        body.rotor.unsure.retain(|&solid| stated[solid].is_none());
    }
    let mut names: Vec<&str> = stated.iter().flatten().copied().filter(|&name| name != "frame").collect();
    names.sort_unstable();
    names.dedup();
    for name in names {
        let solids: Vec<usize> = (0..stated.len()).filter(|&solid| stated[solid] == Some(name)).collect();
        if let Some(body) = bodies.iter_mut().find(|body| body.name == name) {
            body.rotor.solids.extend(solids);
            body.rotor.solids.sort_unstable();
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
            (Some(axis), _) => Some(Rotor::of(solids[0], axis, solids)),
            (None, Role::Hinge) => {
                hinges::pivot(graph, &solids).map(|axis| Rotor::of(solids[0], axis, solids))
            }
            (None, _) => weapons::round(graph, &solids, &taken),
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
                file: robot.file.text.name().to_owned(),
                name: rule.name.clone(),
                advice,
            });
        };
        if let Some(axis) = rule.axis {
            (body.rotor.axis, body.rotor.bore_offset, body.range) = (axis, 0.0, None);
        }
        (body.role, body.range) = (rule.role.unwrap_or(body.role), rule.range.or(body.range));
    }
    bodies.retain(|body| body.role != Role::Frame && !body.rotor.solids.is_empty());
    for body in bodies.iter_mut().filter(|body| body.role == Role::Hinge && body.range.is_none()) {
        body.range = Some(hinges::swing(graph, &body.rotor.solids, body.rotor.axis));
    }
    Ok(())
}

/// A spinner that rides on a hinged body turns on that. The corrections may say otherwise.
pub(super) fn set_parents(
    bodies: &mut [Moving],
    robot: &Robot,
    graph: &ContactGraph,
) -> Result<(), FitError> {
    let hinges = bodies.iter().filter(|body| body.role == Role::Hinge);
    let riders: Vec<(String, Vec<usize>)> =
        hinges.map(|hinge| (hinge.name.clone(), graph.riders(&hinge.rotor.solids))).collect();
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
