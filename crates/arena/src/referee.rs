//! When a fight is over, and who has won it.

use glam::DVec3;
use pitcrew_combat::Owner;
use pitcrew_kit::set::Surface;

use crate::{Arena, Call, Ending, Event, EventKind, Robot, Roster, STEP, Track, Verdict};

pub(crate) struct Referee {
    /// One for each robot.
    counts: Vec<Count>,
    roster: Roster,
}

/// How long a robot has not driven anywhere for, and where it was when the count began.
struct Count {
    seconds: f64,
    from: DVec3,
    /// It has left the set, and last stood on the ground.
    is_outside: bool,
}

impl Count {
    /// Half its own size is far enough, but not on the ground outside. One that is pinned is not counted, unless it
    /// could not drive if it were free. Nor is one that stands on its wheels and is not asked to move.
    fn watch(&mut self, robot: &Robot, footing: Option<Surface>) {
        self.is_outside = footing.map_or(self.is_outside, |surface| surface == Surface::Ground);
        let is_parked = robot.has_grip() && robot.controls().throttle == 0.0 && robot.controls().steer == 0.0;
        if !self.is_outside && robot.has_grip() && robot.position().distance(self.from) > robot.size() / 2.0 {
            (self.seconds, self.from) = (0.0, robot.position());
        } else if self.is_outside || !(is_parked || robot.is_touching_foe() && robot.can_drive()) {
            self.seconds += STEP;
        }
    }
}

impl Referee {
    pub fn new(arena: &Arena) -> Self {
        let count = |robot: &Robot| Count { seconds: 0.0, from: robot.position(), is_outside: false };
        Self { counts: arena.robots().iter().map(count).collect(), roster: Roster::new(arena.robots()) }
    }

    /// Call it after each step. It writes what it decides in the Track.
    pub fn watch(&mut self, arena: &mut Arena, track: &mut Track) -> Option<Verdict> {
        let (time, mut ending) = (arena.time(), Ending::KnockOut);
        for (robot, count) in self.counts.iter_mut().enumerate() {
            let mut under =
                arena.contacts().iter().filter(|it| it.link_id.robot == robot && it.normal.y < -0.7);
            let footing =
                under.find_map(|it| if let Owner::Ring(surface) = it.other { Some(surface) } else { None });
            count.watch(&arena.robots()[robot], footing);
            if count.seconds >= arena.feel().count_out_seconds && !arena.robots()[robot].is_out() {
                arena.disable(robot);
                track.events.push(Event { time, robot, what: EventKind::CountedOut });
                ending = Ending::CountOut;
            }
        }
        let calls = self.roster.update(arena.robots());
        track.calls.extend(calls.iter().map(|&call| (time, call)));
        let (winner, ending) = match calls.last() {
            Some(&Call::LastTeamStanding(team)) => (Some(team), ending),
            Some(Call::AllEliminated) => (None, ending),
            _ if time + STEP / 2.0 >= arena.feel().match_seconds => {
                (self.healthiest(arena), Ending::Decision)
            }
            _ => return None,
        };
        track.snap(arena);
        track.verdict = Some(Verdict { winner, ending, seconds: time });
        track.verdict
    }

    /// A robot that is out has no health, whatever its hit points. `None` if two teams are level.
    fn healthiest(&self, arena: &Arena) -> Option<usize> {
        let health = |team: usize| {
            let own = || arena.robots().iter().filter(|robot| robot.team() == team);
            own().filter(|robot| !robot.is_out()).map(Robot::health).sum::<f64>() / own().count() as f64
        };
        let teams = || 0..self.roster.counts().len();
        teams().find(|&team| teams().all(|other| other == team || health(other) < health(team)))
    }
}
