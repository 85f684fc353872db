//! Turns a fight that someone drove into a reel.

use pitcrew_arena::Recording;
use pitcrew_base::FileError;
use pitcrew_project::{BotEntry, BotKind, Project};
use serde_json::json;

use super::FOLDER;
use crate::stage::follow::View;

/// Each file's path in a project, and its contents: the script, and beside it a folder with the recording and a
/// copy of each kit bot, so that a later change to one does not change the fight.
pub fn fight_as_reel(
    name: &str,
    bots: [&BotEntry; 2],
    recording: &Recording,
    view: View,
    project: &Project,
) -> Result<Vec<(String, Vec<u8>)>, FileError> {
    let mut files = vec![(format!("{name}/recording.toml"), recording.to_toml().into_bytes())];
    let mut names = Vec::new();
    for (number, bot) in (1..).zip(bots) {
        let is_known = project.bot(bot.name.as_ref()).is_ok_and(|known| known.file.path == bot.file.path);
        names.push(match bot.kind {
            BotKind::Cad if is_known => bot.name.clone(),
            BotKind::Cad => bot.file.path.to_string_lossy().into_owned(),
            BotKind::Kit => {
                let copy = format!("{name}/{number}/{}.toml", bot.name);
                files.push((copy.clone(), bot.file.bytes()?.into_owned()));
                copy
            }
        });
    }
    // JSON's strings are TOML's too.
    let script = format!(
        r#"# A fight that was driven in the garage.
format = 1

[[scene]]
show = "fight"
bots = [{}, {}]
recording = {}
cut = [
  {{ camera = "{}" }},
  {{ camera = "ringside", from = "hardest_hit - 0.4", until = "hardest_hit + 0.7", speed = 0.35, caption = "Replay" }},
]
"#,
        json!(names[0]),
        json!(names[1]),
        json!(files[0].0),
        view.name().to_lowercase(),
    );
    files.push((format!("{name}.toml"), script.into_bytes()));
    Ok(files.into_iter().map(|(path, bytes)| (format!("{FOLDER}/{path}"), bytes)).collect())
}
