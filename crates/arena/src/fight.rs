//! A fight that the AI drives, from the start to the verdict.

use pitcrew_base::Progress;

use crate::{ArenaError, Battle, Contest, STEP, Track, Verdict};

#[derive(Clone, Debug)]
pub struct Bout {
    pub verdict: Verdict,
    pub track: Track,
}

/// There must be two squads or more. The same contest and seed give the same fight. After the verdict
/// nobody drives, and the Track goes on for `aftermath` seconds.
pub fn fight(contest: Contest, seed: u64, aftermath: f64, progress: &Progress) -> Result<Bout, ArenaError> {
    let (mut battle, mut track) = Battle::new(contest, seed)?;
    progress.begin("fighting", (contest.feel.match_seconds / STEP) as u64);
    let verdict = loop {
        progress.check()?;
        battle.step(None, &mut track)?;
        progress.advance(1);
        if let Some(verdict) = battle.verdict() {
            break verdict;
        }
    };
    battle.play_out(&mut track, aftermath)?;
    Ok(Bout { verdict, track })
}
