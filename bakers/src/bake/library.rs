//! The output folder, while one bake has it to itself.

use std::path::Path;

use pitcrew_base::output::{OutputFolder, content_hash};
use pitcrew_base::{FileError, Warnings, WriteError};
use pitcrew_project::Project;

use super::job::{Baked, Job};
use super::manifest::{CONTACT_SHEET, Entry, Manifest};
use super::{BakeError, contact_sheet};

pub(super) struct Library<'a> {
    project: &'a Project,
    folder: OutputFolder,
    /// As it is on disk.
    pub manifest: Manifest,
    /// As the commit will leave it.
    next: Manifest,
}

impl<'a> Library<'a> {
    /// Waits for any other bake into this folder.
    pub fn open(path: &Path, project: &'a Project) -> Result<Self, BakeError> {
        let mut folder = OutputFolder::lock(path)?;
        let manifest = Manifest::read(path)?;
        for (file, hash) in manifest.files() {
            folder.claim(&file, Some(hash));
        }
        if !manifest.jobs.is_empty() {
            let page = contact_sheet::page(&project.name, &manifest);
            folder.claim(CONTACT_SHEET, Some(content_hash(page.as_bytes())));
        }
        Ok(Self { project, folder, next: manifest.clone(), manifest })
    }

    pub fn stage(&mut self, job: &Job, baked: &Baked) -> Result<(), WriteError> {
        self.next.jobs.insert(job.name.clone(), Entry::of(job, baked));
        baked.outputs.iter().try_for_each(|(file, bytes)| self.folder.stage(file, bytes))
    }

    pub fn forget(&mut self, job: &str) {
        self.next.jobs.remove(job);
    }

    /// Moves in what is staged, and removes what no job owns any more. The manifest is true at every moment between.
    pub fn commit(self, warnings: &Warnings) -> Result<(), BakeError> {
        let Self { project, mut folder, manifest: mut meanwhile, mut next } = self;
        let page = contact_sheet::page(&project.name, &next);
        folder.stage(CONTACT_SHEET, page.as_bytes())?;
        folder.check()?;
        let is_input = |path: &std::path::PathBuf| project.would_take_as_bot(path);
        let as_input = folder.staged().map(|(file, _)| folder.path().join(file)).find(is_input);
        if let Some(path) = as_input {
            let cause = "the project would read it as a CAD robot; bake into another folder";
            return Err(FileError::new(&path, cause).into());
        }
        (next.contact_sheet, next.unfinished) = (Some(content_hash(page.as_bytes())), Vec::new());

        let (before, after) = (meanwhile.files(), next.files());
        let is_gone = |file: &String| after.iter().all(|(kept, _)| kept != file);
        for (file, _) in before.difference(&after).filter(|(file, _)| is_gone(file)) {
            folder.discard(file);
        }

        meanwhile.jobs.retain(|job, entry| next.jobs.get(job) == Some(entry));
        meanwhile.unfinished.clear();
        let settled = meanwhile.files();
        meanwhile.unfinished.extend(before.union(&after).filter(|file| !settled.contains(file)).cloned());
        meanwhile.write(folder.path())?;
        folder.commit(warnings)?;
        Ok(next.write(folder.path())?)
    }
}
