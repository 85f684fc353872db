//! Format 2, which holds what happened, and so needs no physics: a ZIP of `fight.json` and [`motion`].

use std::io::{Cursor, Read, Write};

use pitcrew_base::{Invalid, Warnings, from_json, invalid};
use pitcrew_kit::set::Ring;
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::build::{Build, Renumbering, renumbered};
use super::motion;
use crate::error::ArenaWarning;
use crate::squad::members;
use crate::{AFTERMATH, ArenaError, Call, Event, Side, Snapshot, Squad, Track, Verdict};

pub(super) const MAX_SECONDS: f64 = 3600.0;

const FORMAT: u32 = 2;
const FIGHT: &str = "fight.json";
const MOTION: &str = "motion.bin";
/// Of either file, unpacked. An hour of six robots takes under half of it.
const MAX_BYTES: u64 = 2 << 30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Archive {
    format: u32,
    seconds: f64,
    ring: Ring,
    robots: Vec<Build>,
    /// How many robots each has.
    teams: Vec<usize>,
    verdict: Option<Verdict>,
    calls: Vec<(f64, Call)>,
    events: Vec<Event>,
    #[serde(skip)]
    snapshots: Vec<Snapshot>,
}

impl Archive {
    /// The fight itself is the track's first `seconds`.
    pub(crate) fn of(track: Track, seconds: f64) -> Self {
        let Track { ring, designs, sides, snapshots, events, calls, verdict, .. } = track;
        let robots = designs.iter().map(|design| Build::of(design)).collect();
        let teams = sides.iter().map(|side| side.robots.len()).collect();
        Self { format: FORMAT, seconds, ring, robots, teams, verdict, calls, events, snapshots }
    }

    pub fn to_zip(&self) -> Vec<u8> {
        let pack = || {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, bytes) in
                [(FIGHT, serde_json::to_vec(self)?), (MOTION, motion::encode(&self.snapshots))]
            {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(&bytes)?;
            }
            std::io::Result::Ok(zip.finish()?.into_inner())
        };
        pack().expect("a recording can be written into memory")
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self, Invalid> {
        let damaged =
            |cause: &dyn std::fmt::Display| invalid!("it is damaged, or is not a recording: {cause}");
        let unpack = |name: &str| {
            let (mut zip, mut contents) = (ZipArchive::new(Cursor::new(bytes))?, Vec::new());
            let file = zip.by_name(name)?;
            let size = Some(file.size())
                .filter(|&size| size <= MAX_BYTES)
                .ok_or(std::io::ErrorKind::FileTooLarge)?;
            file.take(size + 1).read_to_end(&mut contents).map(|_| contents)
        };
        let text = unpack(FIGHT).map_err(|error| damaged(&error))?;
        let mut archive: Self = from_json(&text, FORMAT).map_err(|error| invalid!("{error}"))?;
        let links = Vec::from_iter(archive.robots.iter().map(|robot| robot.links.len()));
        let motion = unpack(MOTION).map_err(|error| damaged(&error))?;
        archive.snapshots = motion::decode(&motion, &links).unwrap_or_default();
        if archive.is_whole() { Ok(archive) } else { Err(damaged(&"its parts do not agree")) }
    }

    fn is_whole(&self) -> bool {
        let is_sound = |robot: &Build| {
            !robot.links.is_empty() && robot.parts.iter().all(|(_, link)| *link < robot.links.len())
        };
        let as_recorded =
            || Vec::from_iter(self.robots.iter().map(|robot| Renumbering::between(robot, robot)));
        let names_what_is_there =
            |robots: Vec<_>| self.events.iter().all(|&event| renumbered(event, &robots).is_some());
        let teams = self.calls.iter().filter_map(|(_, call)| match *call {
            Call::TeamEliminated(team) | Call::LastTeamStanding(team) => Some(team),
            Call::AllEliminated => None,
        });
        let mut teams = teams.chain(self.verdict.and_then(|verdict| verdict.winner));
        self.snapshots
            .last()
            .is_some_and(|last| (self.seconds..=MAX_SECONDS + 2.0 * AFTERMATH).contains(&last.time))
            && self.snapshots.is_sorted_by_key(|snapshot| snapshot.time)
            && self.events.is_sorted_by_key(|event| event.time)
            && self.robots.iter().all(is_sound)
            && names_what_is_there(as_recorded())
            && self.teams.iter().try_fold(0, |sum: usize, &size| sum.checked_add(size))
                == Some(self.robots.len())
            && teams.all(|team| team < self.teams.len())
    }

    pub(super) fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The squads give the robots' names and designs. One that is built otherwise now is matched up by its parts.
    pub(super) fn track(&self, squads: &[Squad], warnings: &Warnings) -> Result<Track, ArenaError> {
        if !self.teams.iter().copied().eq(squads.iter().map(|squad| squad.members.len())) {
            return Err(ArenaError::OtherTeams { robots: self.robots.len(), teams: self.teams.len() });
        }
        let mut robots = Vec::new();
        for (then, member) in self.robots.iter().zip(members(squads)) {
            let now = Build::of(&member.design);
            warnings
                .extend((*then != now).then(|| ArenaWarning::RobotChanged { robot: member.name.clone() }));
            robots.push(Renumbering::between(then, &now));
        }
        let snapshot = |snapshot: &Snapshot| Snapshot {
            time: snapshot.time,
            robots: snapshot.robots.iter().zip(&robots).map(|(state, robot)| robot.state(state)).collect(),
        };
        Ok(Track {
            ring: self.ring,
            designs: members(squads).map(|member| member.design.clone()).collect(),
            names: members(squads).map(|member| member.name.clone()).collect(),
            sides: Side::all(squads),
            snapshots: self.snapshots.iter().map(snapshot).collect(),
            events: self.events.iter().filter_map(|&event| renumbered(event, &robots)).collect(),
            calls: self.calls.clone(),
            verdict: self.verdict,
        })
    }
}
