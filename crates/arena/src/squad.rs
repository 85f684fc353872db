//! Who fights, and in which team.

use std::ops::Range;
use std::sync::Arc;

use pitcrew_base::{Colour, Warning};
use pitcrew_kit::{Class, Match, TEAM_COLOURS, Tactics};

use crate::Design;
use crate::error::ArenaWarning;

/// By default a robot stops at this share of its range.
const USUAL_STOP: f64 = 0.8;

#[derive(Clone, Debug)]
pub struct Squad {
    pub name: String,
    pub colour: Colour,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub design: Arc<Design>,
    pub tactics: Tactics,
}

/// A squad, once it is in the arena.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub name: String,
    pub colour: Colour,
    pub robots: Range<usize>,
}

impl Side {
    /// Robots are numbered squad by squad.
    pub(crate) fn all(squads: &[Squad]) -> Vec<Self> {
        let side = |next: &mut usize, Squad { name, colour, members }: &Squad| {
            let first = std::mem::replace(next, *next + members.len());
            Some(Self { name: name.clone(), colour: *colour, robots: first..*next })
        };
        squads.iter().scan(0, side).collect()
    }
}

impl Squad {
    /// Teams of one, each named after its robot. Namesakes are numbered.
    pub fn singles(robots: impl IntoIterator<Item = (String, Arc<Design>)>) -> Vec<Self> {
        let members =
            robots.into_iter().map(|(name, design)| Member { name, design, tactics: Tactics::default() });
        let single =
            |(member, colour): (Member, _)| Self { name: member.name.clone(), colour, members: vec![member] };
        numbered(members.collect()).into_iter().zip(TEAM_COLOURS).map(single).collect()
    }

    pub fn duel(designs: [Arc<Design>; 2]) -> Vec<Self> {
        Self::singles(designs.map(|design| (design.name.clone(), design)))
    }

    /// `bots` has a name and a design for each of the match's entries. Namesakes in a team are numbered.
    pub fn of_match(recipe: &Match, bots: impl IntoIterator<Item = (String, Arc<Design>)>) -> Vec<Self> {
        let mut bots = bots.into_iter();
        let squad = |(team, colour): (&pitcrew_kit::Team, Colour)| {
            let members = team.entries.iter().zip(&mut bots).flat_map(|(entry, (name, design))| {
                let name = entry.name.clone().unwrap_or(name);
                vec![Member { name, design, tactics: recipe.tactics_of(entry) }; entry.count.0 as usize]
            });
            let members = numbered(members.collect());
            Self { name: team.name.clone(), colour: team.colour.unwrap_or(colour), members }
        };
        recipe.teams.iter().zip(TEAM_COLOURS).map(squad).collect()
    }
}

fn numbered(mut members: Vec<Member>) -> Vec<Member> {
    let names = Vec::from_iter(members.iter().map(|member| member.name.clone()));
    for (index, member) in members.iter_mut().enumerate() {
        let namesakes = |names: &[String]| names.iter().filter(|&name| *name == member.name).count();
        if namesakes(&names) > 1 {
            member.name = format!("{} {}", member.name, namesakes(&names[..=index]));
        }
    }
    members
}

impl Member {
    /// How near its target it stops, in metres. At 0 it never does.
    pub(crate) fn stop_within(&self) -> f64 {
        let shortest = self.ranges().reduce(f64::min);
        self.tactics.stop_within.or(shortest.map(|range| USUAL_STOP * range)).unwrap_or(0.0)
    }

    fn ranges(&self) -> impl Iterator<Item = f64> {
        self.design.turrets().map(|(_, turret)| turret.gun.range)
    }
}

pub(crate) fn members(squads: &[Squad]) -> impl Iterator<Item = &Member> {
    squads.iter().flat_map(|squad| &squad.members)
}

/// That of the heaviest robot, which a set may be resized for. There must be a robot.
pub fn class_of(squads: &[Squad]) -> &Class {
    let classes = members(squads).map(|member| &member.design.class);
    let first = &squads[0].members[0].design.class;
    classes.fold(first, |first, second| if second.limit > first.limit { second } else { first })
}

/// Of each robot that is of a lighter class than the fight, or stops where it cannot strike.
pub fn cautions(squads: &[Squad]) -> Vec<Warning> {
    let (fight, mut cautions) = (class_of(squads), Vec::new());
    for (squad, member) in squads.iter().flat_map(|squad| squad.members.iter().map(move |it| (squad, it))) {
        let (design, stop, range) = (&member.design, member.stop_within(), member.ranges().reduce(f64::max));
        if design.class.limit < fight.limit {
            let [bot, class, fight] = [&design.name, &design.class.id, &fight.id].map(String::clone);
            cautions.push(ArenaWarning::Outmatched { bot, class, fight }.into());
        }
        if stop > range.unwrap_or(0.0) {
            cautions.push(
                ArenaWarning::StopsOutOfRange {
                    robot: format!("{}'s {}", squad.name, member.name),
                    stop_m: stop.to_string(),
                    range_m: range.map(|range| range.to_string()),
                }
                .into(),
            );
        }
    }
    cautions.dedup();
    cautions
}
