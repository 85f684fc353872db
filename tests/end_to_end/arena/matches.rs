//! Match recipes, and `pitcrew fight --match`.

use pitcrew_arena::{Ending, fight};
use rayon::prelude::*;
use serde_json::json;

use super::*;
use crate::dir::TestDir;

const PAIRS: &str = "format = 1\nseconds = 3\n[role.shy]\nstop_within = 4\n\
    [[team]]\nname = 'Lefts'\nrobot = [{ bot = 'tracer', role = 'shy', count = 2 }]\n\
    [[team]]\nname = 'Rights'\nrobot = [{ bot = 'gavel', name = 'Judge' }]\n";

#[test]
fn rumble_always_ends_each_side_wins_some_and_each_seed_repeats() {
    let project = Project::built_in();
    let fixture = project.fixture("rumble".as_ref()).unwrap();
    let bots = fixture.bots.iter().map(|bot| (bot.name.clone(), Arc::new(load(bot.name.as_ref()))));
    let (squads, site) = (Squad::of_match(&fixture.recipe, bots), site(&fixture.set));
    assert_eq!(pitcrew_arena::cautions(&squads), []);
    let play = |seed| {
        fight(
            Contest { squads: &squads, site: &site, feel: fixture.recipe.feel(project.feel) },
            seed,
            0.0,
            &Progress::default(),
        )
        .unwrap()
    };
    let twice = |seed| {
        let (bout, again) = (play(seed), play(seed));
        assert_eq!(bout.track.state_hash(), again.track.state_hash(), "seed {seed}");
        assert_ne!(bout.verdict.ending, Ending::Decision, "seed {seed}");
        bout.verdict.winner
    };
    let winners: Vec<_> = (0..20).into_par_iter().map(twice).collect();
    assert!(
        (0..2).all(|team| winners.iter().filter(|&&winner| winner == Some(team)).count() >= 4),
        "{winners:?}"
    );
}

#[test]
fn a_match_reports_its_teams_their_robots_and_its_events() {
    let dir = TestDir::new();
    let run = dir.run("fight --match rumble --json");
    let document = run.document();
    let (sides, events) = (document["sides"].as_array().unwrap(), document["events"].as_array().unwrap());
    let (winner, loser) =
        if sides[0]["name"] == document["winner"] { (&sides[0], &sides[1]) } else { (&sides[1], &sides[0]) };
    assert!(
        winner["standing"].as_u64() > Some(0)
            && loser["standing"] == 0
            && loser["robots"][2]["out_at"].is_f64()
    );
    assert_eq!(
        Vec::from_iter(events.iter().map(|event| json!([event["event"], event["team"]]))),
        [json!(["team_eliminated", loser["name"]]), json!(["last_team_standing", winner["name"]])]
    );
    assert_eq!([&document["match"], &document["set"]], ["rumble", "yard"]);

    dir.write("pairs.toml", PAIRS);
    let run = dir.run("fight --match pairs.toml");
    for words in ["by decision, after 3.0 s", "2 of 2 standing", "tracer 2", "Judge"] {
        assert!(run.stdout.contains(words) && run.stderr.is_empty(), "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_match_can_turn_friendly_fire_off() {
    let project = Project::built_in();
    let own_goals = |setting: &str| {
        let text = include_str!("../../../assets/matches/rumble.toml").replace("seconds = 120", setting);
        let fixture = project.read_match(&File::on_disk("a.toml".into()).edited(&text)).unwrap();
        let bots = fixture.bots.iter().map(|bot| (bot.name.clone(), Arc::new(load(bot.name.as_ref()))));
        let (squads, feel) = (Squad::of_match(&fixture.recipe, bots), fixture.recipe.feel(project.feel));
        let track =
            fight(Contest { squads: &squads, site: &site(&fixture.set), feel }, 0, 0.0, &Progress::default())
                .unwrap()
                .track;
        track.hits().filter(|(event, hit)| event.robot / 3 == hit.attacker / 3).count()
    };
    assert!(own_goals("") > 0 && own_goals("friendly_fire = false") == 0);
}

#[test]
fn a_robot_that_would_stop_outside_its_own_range_is_warned_of() {
    let dir = TestDir::new();
    for ([from, to], warning) in [
        (["within = 4", "within = 5"], "Lefts's tracer 1 stops 5 m from its target, and shoots only 4.5 m"),
        (["name = 'Judge'", "role = 'shy'"], "gavel stops 4 m from its target, and has no ranged weapon"),
    ] {
        dir.write("pairs.toml", PAIRS.replace(from, to));
        let run = dir.run("fight --match pairs.toml");
        assert!(run.status == 0 && run.stderr.contains(warning), "{}", run.stderr);
    }
}

#[test]
fn a_mistake_in_a_match_is_named_with_its_line() {
    let dir = TestDir::new();
    for ([from, to], cause) in [
        (["'gavel'", "'gavle'"], "line 10: gavle: the project has no such bot; did you mean `gavel`?"),
        (["role = 'shy'", "role = 'shie'"], "line 7: there is no [role.shie]"),
        (["'Rights'", "'lefts'"], "line 9: there is already a team called `lefts`"),
        (["'Lefts'", "'Team2'"], "line 6: an overlay calls another team `team2`"),
        (["count = 2", "count = 30 }, { bot = 'wasp'"], "at most 31 robots, and this has 32"),
        (["seconds = 3", "set = 'yarn'"], "line 2: yarn"),
        (["seconds = 3", "seconds = 0"], "line 2: `seconds`: 0 is not above 0"),
        (["stop_within", "stop_witin"], "did you mean `stop_within`?"),
        (["'Rights'", "'Rights'\npaint = 'mauve'"], "line 10: there is no paint `mauve`"),
    ] {
        dir.write("pairs.toml", PAIRS.replace(from, to));
        let run = dir.run("fight --match pairs.toml");
        assert!(run.status == 2 && run.stderr.contains(cause), "{to}: {}", run.stderr);
    }
    assert!(dir.run("fight --match rumbel").stderr.contains("did you mean `rumble`?"));
    assert_eq!(dir.run("fight heron --match rumble").status, 2);
}
