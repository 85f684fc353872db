//! Puts every solid in a body: what geometry says first, then what the corrections do.

use std::collections::BTreeSet;

use glam::DVec3;
use pitcrew_base::suggestion;
use pitcrew_colliders::Role;
use pitcrew_rig::{ContactGraph, Found, Given, Kind, PartSolid, Rotor, hinges, holding};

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

/// For each solid, the body that the corrections put it in.
pub(super) fn stated_bodies<'a>(robot: &'a Robot, graph: &ContactGraph) -> Vec<Option<&'a str>> {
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

fn stated_role(robot: &Robot, body: &str) -> Option<Role> {
    let by_name =
        [("frame", Role::Frame), ("wheel", Role::Wheel), ("weapon", Role::Weapon), ("hinge", Role::Hinge)];
    let by_name = by_name
        .into_iter()
        .find(|(stem, role)| body == *stem || (*role != Role::Frame && body.starts_with(stem)));
    let mut rules = robot.rules.bodies.iter().rev().filter(|rule| rule.name == body);
    rules.find_map(|rule| rule.role).or(by_name.map(|(_, role)| role))
}

/// What the search must take as it is. A stated up or forward is already +Y or +Z.
pub(super) fn given(robot: &Robot, graph: &ContactGraph, weapon: &WeaponChoice) -> Result<Given, FitError> {
    let (stated, read) = (stated_bodies(robot, graph), &robot.file.settings().read);
    let kind = |body: &Option<&str>| match stated_role(robot, (*body)?)? {
        Role::Wheel => Some(Kind::Wheel),
        Role::Weapon => Some(Kind::Weapon),
        Role::Hinge => Some(Kind::Hinge),
        _ => Some(Kind::Robot),
    };
    let mut given = Given {
        kinds: stated.iter().map(kind).collect(),
        seeds: BTreeSet::from_iter(stated.iter().flatten())
            .into_iter()
            .filter_map(|body| largest_in(graph, &stated, body))
            .collect(),
        finds_no_weapon: *weapon != WeaponChoice::Find,
        up: read.up.map(|_| DVec3::Y),
        forward: read.forward.map(|_| DVec3::Z),
    };
    if let WeaponChoice::Part(id) = weapon {
        let solid = largest_solid_of(robot, graph, id)?;
        given.kinds[solid] = Some(Kind::Weapon);
        given.seeds.push(solid);
    }
    Ok(given)
}

fn largest_in(graph: &ContactGraph, stated: &[Option<&str>], body: &str) -> Option<usize> {
    let own = (0..stated.len()).filter(|&solid| stated[solid] == Some(body));
    own.max_by(|&a, &b| graph.solids[a].hull_volume.total_cmp(&graph.solids[b].hull_volume))
}

/// A part that is named as the weapon is one, though it may be too odd to have been proposed.
pub(super) fn arm(found: &mut Found, robot: &Robot, graph: &ContactGraph, id: &str) -> Result<(), FitError> {
    let solid = largest_solid_of(robot, graph, id)?;
    if !found.weapons.iter().any(|weapon| weapon.solids.contains(&solid)) {
        let mut taken =
            Vec::from_iter(stated_bodies(robot, graph).into_iter().map(|body| body == Some("frame")));
        take(&mut taken, &found.wheels);
        let weapon =
            holding(graph, &[solid], &taken).ok_or_else(|| FitError::NoAxis { body: id.to_owned() })?;
        found
            .hinges
            .iter_mut()
            .for_each(|(hinge, _)| hinge.solids.retain(|solid| !weapon.solids.contains(solid)));
        found.weapons = vec![weapon];
    }
    Ok(())
}

fn largest_solid_of(robot: &Robot, graph: &ContactGraph, id: &str) -> Result<usize, FitError> {
    let own = (0..graph.solids.len()).filter(|&solid| robot.model.parts()[graph.solids[solid].part].id == id);
    own.max_by(|&a, &b| graph.solids[a].area.total_cmp(&graph.solids[b].area)).ok_or_else(|| {
        let similar =
            robot.model.part_ids().filter(|other| other.to_lowercase().contains(&id.to_lowercase()));
        FitError::NoSuchPart { id: id.to_owned(), similar: similar.take(12).map(str::to_owned).collect() }
    })
}

/// So that a re-export keeps their names, wheels are numbered from the front, left before right, and the rest from the largest.
/// One whose seed is the largest solid of a stated body is that body.
pub(super) fn named(
    found: Found,
    robot: &Robot,
    graph: &ContactGraph,
    [up, forward]: [DVec3; 2],
) -> Vec<Moving> {
    let Found { wheels, weapons, hinges } = found;
    let rotors = wheels
        .into_iter()
        .map(|it| (Role::Wheel, it, None))
        .chain(weapons.into_iter().map(|it| (Role::Weapon, it, None)));
    let rotors = rotors.chain(hinges.into_iter().map(|(it, range)| (Role::Hinge, it, Some(range))));
    let stated = stated_bodies(robot, graph);
    let mut bodies = Vec::from_iter(rotors.map(|(role, rotor, range)| {
        let name = stated[rotor.seed].filter(|body| largest_in(graph, &stated, body) == Some(rotor.seed));
        Moving { name: name.unwrap_or_default().to_owned(), role, rotor, range, parent: None }
    }));
    let rank = |Moving { role, rotor, .. }: &Moving| {
        let reach = if *role == Role::Wheel { 0.0 } else { graph.sweep_of(&rotor.solids, rotor.axis).radius };
        -reach - 1e-3 * graph.solids[rotor.seed].centre.dot(forward + 0.05 * up.cross(forward))
    };
    bodies.sort_by(|a, b| (a.role as u8).cmp(&(b.role as u8)).then(rank(a).total_cmp(&rank(b))));
    for index in 0..bodies.len() {
        let role = bodies[index].role;
        let mut names = (1..).map(|number| {
            if number == 1 && role != Role::Wheel { role.to_string() } else { format!("{role}{number}") }
        });
        if bodies[index].name.is_empty() {
            bodies[index].name =
                names.find(|name| bodies.iter().all(|body| body.name != *name)).unwrap_or_default();
        }
    }
    bodies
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
        let role = stated_role(robot, name).ok_or_else(|| FitError::NoRole { body: name.to_owned() })?;
        let mut taken: Vec<bool> = stated.iter().map(Option::is_some).collect();
        bodies.iter().for_each(|body| take(&mut taken, std::slice::from_ref(&body.rotor)));
        let rotor = match (rules_for(name).iter().find_map(|rule| rule.axis), role) {
            (Some(axis), _) => Some(Rotor::of(solids[0], axis, solids)),
            (None, Role::Hinge) => {
                hinges::pivot(graph, &solids).map(|axis| Rotor::of(solids[0], axis, solids))
            }
            (None, _) => holding(graph, &solids, &taken),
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
