use pitcrew_base::Cancelled;
use pitcrew_kit::MAX_ROBOTS;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ArenaError {
    #[error("an arena holds at most {MAX_ROBOTS} robots")]
    Full,
    #[error(
        "{name} is {size:.2} m {measure}, and the set `{set}` takes {most:.2} m in a {class} fight; check its units, its mass and its class"
    )]
    TooBig { name: String, measure: &'static str, size: f64, set: String, class: String, most: f64 },
    #[error(
        "the floor of the set `{set}` has no clear spot for {name}, which is {size:.2} m from corner to corner"
    )]
    NoRoom { name: String, size: f64, set: String },
    #[error("the recording is of {robots} robots in {teams} teams, and the scene has others")]
    OtherTeams { robots: usize, teams: usize },
    #[error("the physics broke down after {0:.2} s; look for a part with an unlikely mass, size or speed")]
    Unstable(f64),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
