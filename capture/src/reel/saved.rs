//! Turns a fight that someone drove into a reel.

use pitcrew_arena::Archive;
use pitcrew_base::FileError;
use pitcrew_base::toml_edits::quoted;
use pitcrew_kit::Match;
use pitcrew_project::{BotEntry, BotKind, File, Project};

use super::script::FOLDER;
use crate::stage::follow::View;

/// Who fought, and where.
pub struct Fighters<'a> {
    /// Two, or one for each entry of the match.
    pub bots: Vec<&'a BotEntry>,
    pub recipe: Option<&'a Match>,
    pub set: &'a File,
    /// The one that the camera chases, from 0.
    pub star: usize,
}

/// Each file's path in a project, and its contents: the script, and beside it a folder with the recording and a
/// copy of each kit bot, of the set and of any match, so that a later change to one does not change the film.
pub fn fight_as_reel(
    name: &str,
    Fighters { bots, recipe, set, star }: Fighters,
    recording: &Archive,
    view: View,
    project: &Project,
) -> Result<Vec<(String, Vec<u8>)>, FileError> {
    let mut files = vec![(format!("{name}/recording.zip"), recording.to_zip())];
    files.push((format!("{name}/set/{}", set.name()), set.bytes()?.into_owned()));
    // A match names them from within the folder.
    let (mut names, folder) = (Vec::new(), recipe.map_or(format!("{name}/"), |_| String::new()));
    for (number, bot) in (1..).zip(bots) {
        let is_known = project.bot(bot.name.as_ref()).is_ok_and(|known| known.file.path == bot.file.path);
        names.push(match bot.kind {
            BotKind::Cad if is_known || bot.file.embedded.is_some() => bot.name.clone(),
            BotKind::Cad => bot.file.path.to_string_lossy().into_owned(),
            BotKind::Kit => {
                files.push((format!("{name}/{number}/{}.toml", bot.name), bot.file.bytes()?.into_owned()));
                format!("{folder}{number}/{}.toml", bot.name)
            }
        });
    }
    let who = match recipe.cloned() {
        None => format!("bots = [{}, {}]", quoted(&names[0]), quoted(&names[1])),
        Some(mut copy) => {
            let entries = copy.teams.iter_mut().flat_map(|team| &mut team.entries);
            entries.zip(names).for_each(|(entry, name)| entry.bot = name);
            copy.set = Some(format!("set/{}", set.name()));
            files.push((format!("{name}/match.toml"), copy.to_toml().into_bytes()));
            format!("match = {}", quoted(&format!("{name}/match.toml")))
        }
    };
    let script = format!(
        r#"# A fight that was driven in the garage.
format = 1

[[scene]]
show = "fight"
{who}
recording = {}
set = {}
cut = [
  {{ camera = "{}", follow = {} }},
  {{ camera = "ringside", from = "hardest_hit - 0.4", until = "hardest_hit + 0.7", speed = 0.35, caption = "Replay" }},
]
"#,
        quoted(&files[0].0),
        quoted(&files[1].0),
        view.to_string().to_lowercase(),
        star + 1,
    );
    files.push((format!("{name}.toml"), script.into_bytes()));
    Ok(files.into_iter().map(|(path, bytes)| (format!("{FOLDER}/{path}"), bytes)).collect())
}
