//! A folder in the library for each engine, with all that it takes to drive the robots there.

mod description;
mod godot;
mod robot;
mod unity;

use include_dir::{Dir, include_dir};
use pitcrew_base::{FileError, Warnings};
use pitcrew_hitbox::Settings;
use pitcrew_project::{BotEntry, Project};
use serde_json::{Value, json};

use crate::bake::{Inputs, Job, Outputs};
use crate::picture::texture;
use crate::{audio, effect, mesh};

static RUNTIMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../engines");

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Engine {
    Godot,
    Web,
    Unity,
    Rapier,
}

impl Engine {
    pub(crate) fn jobs(self, project: &Project) -> Result<Vec<Job>, FileError> {
        let bots = project.bots()?;
        let mut jobs = Vec::from_iter(bots.iter().map(|bot| robot::job(self, bot.clone(), project)));
        // They find the CAD robots' rigs in the cache.
        jobs.iter_mut().take(1).for_each(|first| first.waits = true);
        let index = index(project, bots, &jobs);
        if matches!(self, Self::Godot | Self::Web) {
            jobs.extend(mesh::set::files(project)?.iter().map(|file| mesh::set::runtime_job(file, project)));
            jobs.extend(project.all_recipes("effects")?.iter().map(effect::job));
            jobs.extend(project.all_recipes("sounds")?.iter().map(audio::job));
            jobs.push(index);
        }
        if self == Self::Godot {
            jobs.extend(texture::jobs(project)?);
        }
        jobs.extend(self.runtime(project));
        Ok(jobs.into_iter().map(|job| self.adopt(job)).collect())
    }

    /// Moves a job into its folder. Godot's also get scenes.
    fn adopt(self, job: Job) -> Job {
        let own = job.name.clone();
        Job { name: format!("{self}/{own}"), ..job }.then(move |mut files| {
            files.extend((self == Self::Godot).then(|| godot::resource(&own, &files)).flatten());
            files.into_iter().map(|(path, bytes)| (format!("{self}/{path}"), bytes)).collect()
        })
    }

    fn runtime(self, project: &Project) -> Option<Job> {
        let root = RUNTIMES.get_dir(self.to_string())?;
        let (mut files, mut pending) = (Outputs::new(), vec![root]);
        while let Some(folder) = pending.pop() {
            pending.extend(folder.dirs());
            for file in folder.files() {
                let path = file.path().strip_prefix(root.path()).ok()?.to_str()?.replace('\\', "/");
                let mut text = file.contents_utf8()?.replace("\r\n", "\n");
                if path == "project.godot" {
                    text = text.replace("{title}", &godot::quoted(&project.name));
                }
                files.push((path, text.into_bytes()));
            }
        }
        Some(Inputs::new().job("runtime".to_owned(), |inputs| {
            files.iter().for_each(|(path, bytes)| inputs.add(path, bytes));
            Ok(Box::new(move |_, _| Ok(files.clone())))
        }))
    }
}

/// `library.json`, which lists the robots for a demo. One whose recipe cannot be read fails its own job, and is left out.
fn index(project: &Project, bots: Vec<BotEntry>, jobs: &[Job]) -> Job {
    let project = project.clone();
    Inputs::new().job("library".to_owned(), |inputs| {
        inputs.add("the project's name", project.name.as_bytes());
        let (bots, jobs): (Vec<_>, Vec<_>) =
            bots.into_iter().zip(jobs).filter(|(_, job)| job.work.is_ok()).unzip();
        jobs.iter().for_each(|job| inputs.add(&job.name, job.key().as_bytes()));
        Ok(Box::new(move |progress, _| {
            let describe = |entry| {
                let bot = project.load(entry, &Settings::default(), progress, &Warnings::default())?;
                Ok(json!({"name": bot.entry.name, "title": bot.title(), "class": bot.design.class.id}))
            };
            let robots: Value = bots.iter().map(describe).collect::<Result<_, FileError>>()?;
            let library = json!({"format": 1, "title": project.name, "robots": robots});
            Ok(vec![("library.json".to_owned(), format!("{library:#}\n").into_bytes())])
        }))
    })
}
