//! Words that show the state of a fight, such as "{red.count} left". A name is only looked up, and runs no code.

use std::collections::BTreeMap;

use pitcrew_base::{Invalid, invalid, snake_case, suggestion};

use crate::stage::replay::Replay;

/// For how many seconds a robot has just gone out.
const NEWS: f64 = 2.5;

const OF_FIGHT: [&str; 8] =
    ["clock", "standing", "last_out", "just_out", "result", "ending", "winner", "draw"];
const OF_TEAM: [&str; 6] = ["name", "size", "count", "health", "eliminated", "won"];

/// Those that are set, at one moment.
#[derive(Default)]
pub struct Values(BTreeMap<String, String>);

/// All that a fight between teams of these names has. A team with no name has only its number.
pub fn names<'a>(teams: impl IntoIterator<Item = Option<&'a str>>) -> Vec<String> {
    let keys = teams.into_iter().enumerate().flat_map(|(team, name)| keys(team, name));
    let of_teams = keys.flat_map(|key| OF_TEAM.map(|field| format!("{key}.{field}")));
    OF_FIGHT.map(str::to_owned).into_iter().chain(of_teams).collect()
}

fn keys(team: usize, name: Option<&str>) -> impl Iterator<Item = String> + use<> {
    [format!("team{}", team + 1)].into_iter().chain(name.map(snake_case))
}

/// The error says that it is not among the `known`.
pub fn check_name(name: &str, known: &[String]) -> Result<(), Invalid> {
    match known {
        _ if known.iter().any(|known| known == name) => Ok(()),
        [] => Err(invalid!("only a `fight` scene has values such as `{name}`; write {{{{ for a brace")),
        _ => Err(invalid!(
            "there is no value `{name}`; {}",
            suggestion(name, known.iter().map(String::as_str))
        )),
    }
}

/// The same, for each name in some words.
pub fn check(text: &str, known: &[String]) -> Result<(), Invalid> {
    let mut result = Ok(());
    substituted(text, |name| {
        result = result.clone().and_then(|()| check_name(name, known));
        ""
    });
    result
}

/// Replaces each `{name}`. A doubled brace stands for one.
fn substituted<'a>(text: &str, mut value: impl FnMut(&str) -> &'a str) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(['{', '}']) {
        let (brace, after) = rest[start..].split_at(1);
        done += &rest[..start];
        rest = match after.split_once('}') {
            Some((name, after)) if brace == "{" && !name.starts_with('{') => {
                done += value(name.trim());
                after
            }
            _ => {
                done += brace;
                after.strip_prefix(brace).unwrap_or(after)
            }
        };
    }
    done + rest
}

/// In minutes and seconds.
pub fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

impl Values {
    pub fn of(replay: &Replay, time: f64) -> Self {
        let track = &replay.track;
        let verdict = track.verdict.filter(|verdict| verdict.seconds <= time);
        let (now, winner) = (verdict.map_or(time, |it| it.seconds), verdict.and_then(|it| it.winner));
        let standing =
            |robots: std::ops::Range<usize>| robots.filter(|&robot| replay.is_standing(robot, time));
        let full_name = |robot: usize| match track.sides.iter().find(|side| side.robots.contains(&robot)) {
            Some(side) if side.name != track.names[robot] => format!("{} {}", side.name, track.names[robot]),
            _ => track.names[robot].clone(),
        };
        let last_out = replay.outs().iter().rfind(|&&(_, since)| since <= time);
        let winners_name = winner.map(|team| track.sides[team].name.clone());
        let of_fight = [
            Some(clock(now)),
            Some(standing(0..track.names.len()).count().to_string()),
            last_out.map(|&(robot, _)| full_name(robot)),
            last_out.filter(|(_, since)| verdict.is_none() && time < since + NEWS).map(|it| full_name(it.0)),
            verdict.map(|_| winners_name.as_ref().map_or("A draw".to_owned(), |name| format!("{name} wins"))),
            verdict.map(|verdict| verdict.ending.to_string()),
            winners_name,
            verdict.filter(|_| winner.is_none()).map(|_| "A draw".to_owned()),
        ];
        let mut values = Vec::from_iter(OF_FIGHT.map(str::to_owned).into_iter().zip(of_fight));
        for (team, side) in track.sides.iter().enumerate() {
            let (size, count) = (side.robots.len(), standing(side.robots.clone()).count());
            let health: f32 =
                standing(side.robots.clone()).map(|it| replay.snapshot(now).robots[it].health).sum();
            let of_team = [
                Some(side.name.clone()),
                Some(size.to_string()),
                Some(count.to_string()),
                Some(((100.0 * health / size as f32).ceil() as u32).to_string()),
                (count == 0).then(|| side.name.clone()),
                (winner == Some(team)).then(|| side.name.clone()),
            ];
            for key in keys(team, Some(&side.name)) {
                values.extend(OF_TEAM.map(|field| format!("{key}.{field}")).into_iter().zip(of_team.clone()));
            }
        }
        Self(values.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
    }

    /// A count of zero is not.
    pub fn is_set(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|value| value != "0")
    }

    /// What is not set is left blank.
    pub fn fill(&self, text: &str) -> String {
        substituted(text, |name| self.0.get(name).map_or("", String::as_str))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_replaced_and_other_braces_are_kept() {
        let values = Values([("red.count".to_owned(), "2".to_owned())].into());
        assert_eq!(values.fill("{red.count}–{ red.count }{winner} {{a}} } é{"), "2–2 {a} } é{");
    }

    #[test]
    fn only_a_known_name_passes() {
        let known = names([Some("Red Hot"), None]);
        assert_eq!(check("{red_hot.count} {team2.won} {winner} {{not}}", &known), Ok(()));
        assert!(check("{winer}", &known).is_err_and(|it| it.cause.contains("did you mean `winner`")));
        assert!(check("{winner.to_upper()}", &known).is_err() && check("{team3.count}", &known).is_err());
    }
}
