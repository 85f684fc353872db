//! Matches a recorded robot with its design today, which may have been exported or rigged again since.

use serde::{Deserialize, Serialize};

use crate::design::FRAME;
use crate::{Design, Event, EventKind, RobotState};

/// What a robot's link and part numbers meant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub links: Vec<String>,
    /// Each one's name and link.
    pub parts: Vec<(String, usize)>,
}

/// Turns a recorded robot's numbers into those of its design today.
pub struct Renumbering {
    /// For each link today, the recorded one that it moves as.
    sources: Vec<usize>,
    /// For each recorded link and part, its number today.
    links: Vec<usize>,
    parts: Vec<usize>,
}

impl Build {
    pub fn of(design: &Design) -> Self {
        Self {
            links: design.links.iter().map(|link| link.name.clone()).collect(),
            parts: design.parts.iter().map(|part| (part.name.clone(), part.link)).collect(),
        }
    }

    /// For each part, the other's that has its name. Namesakes are paired in order.
    fn parts_in(&self, other: &Self) -> Vec<Option<usize>> {
        let mut unpaired = Vec::from_iter(other.parts.iter().map(|(name, _)| Some(name)));
        let pair = |(name, _): &(String, usize)| {
            unpaired.iter_mut().position(|other| other.take_if(|other| *other == name).is_some())
        };
        self.parts.iter().map(pair).collect()
    }

    /// For each link, the other's that holds its first part. Failing that it is the frame.
    fn links_in(&self, other: &Self) -> Vec<usize> {
        let paired = Vec::from_iter(self.parts.iter().zip(self.parts_in(other)));
        let holder = |link: usize| {
            let part =
                paired.iter().find_map(|((_, own), part)| part.filter(|_| *own == link && link != FRAME));
            part.map_or(FRAME, |part| other.parts[part].1)
        };
        (0..self.links.len()).map(holder).collect()
    }
}

impl Renumbering {
    pub fn between(then: &Build, now: &Build) -> Self {
        let parts = then.parts_in(now).into_iter().map(Option::unwrap_or_default).collect();
        Self { sources: now.links_in(then), links: then.links_in(now), parts }
    }

    pub fn state(&self, state: &RobotState) -> RobotState {
        RobotState { links: self.sources.iter().map(|&link| state.links[link]).collect(), ..*state }
    }
}

/// `None` if it names a robot, a link or a part that the recording lacks.
pub fn renumbered(mut event: Event, robots: &[Renumbering]) -> Option<Event> {
    let own = robots.get(event.robot)?;
    match &mut event.what {
        EventKind::Hit(hit) => {
            (hit.weapon, hit.part) =
                (*robots.get(hit.attacker)?.links.get(hit.weapon)?, *own.parts.get(hit.part)?);
        }
        EventKind::Bite { link, .. }
        | EventKind::Scrape { link, .. }
        | EventKind::Fired { link }
        | EventKind::Shot { link, .. }
        | EventKind::Impact { link, .. }
        | EventKind::Failed { link }
        | EventKind::Lost { link } => *link = *own.links.get(*link)?,
        EventKind::Bump { .. } | EventKind::SelfRighted | EventKind::KnockedOut | EventKind::CountedOut => {}
    }
    Some(event)
}
