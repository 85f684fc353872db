//! The output folder, while one bake has it to itself.

use std::path::Path;

use pitcrew_base::output::{OutputFolder, content_hash};
use pitcrew_base::{Warnings, WriteError};

use super::job::{Baked, Job};
use super::manifest::{Entry, Manifest};
use super::{BakeError, CONTACT_SHEET};
use crate::contact_sheet;

pub(super) struct Library<'a> {
    /// The project's.
    name: &'a str,
    folder: OutputFolder,
    /// As it is on disk.
    pub manifest: Manifest,
    /// As the commit will leave it.
    next: Manifest,
}

impl<'a> Library<'a> {
    /// Waits for any other bake into this folder.
    pub fn open(path: &Path, name: &'a str) -> Result<Self, BakeError> {
        let mut folder = OutputFolder::lock(path)?;
        let manifest = Manifest::read(path)?;
        for (file, hash) in manifest.files() {
            folder.claim(&file, Some(hash));
        }
        if !manifest.jobs.is_empty() {
            folder.claim(CONTACT_SHEET, Some(content_hash(contact_sheet::page(name, &manifest).as_bytes())));
        }
        Ok(Self { name, folder, next: manifest.clone(), manifest })
    }

    pub fn stage(&mut self, job: &Job, baked: &Baked) -> Result<(), WriteError> {
        self.next.jobs.insert(job.name.clone(), Entry::of(job, baked));
        baked.outputs.iter().try_for_each(|(file, bytes)| self.folder.stage(file, bytes))
    }

    pub fn forget(&mut self, job: &str) {
        self.next.jobs.remove(job);
    }

    /// Moves in what is staged, and removes what no job owns any more. The manifest is true at every moment between.
    pub fn commit(self, warnings: &Warnings) -> Result<(), WriteError> {
        let Self { name, mut folder, manifest: mut meanwhile, mut next } = self;
        let page = contact_sheet::page(name, &next);
        folder.stage(CONTACT_SHEET, page.as_bytes())?;
        folder.check()?;
        (next.contact_sheet, next.unfinished) = (Some(content_hash(page.as_bytes())), Vec::new());

        let (before, after) = (meanwhile.files(), next.files());
        let is_gone = |file: &String| after.iter().all(|(kept, _)| kept != file);
        before
            .difference(&after)
            .filter(|(file, _)| is_gone(file))
            .for_each(|(file, _)| folder.discard(file));

        meanwhile.jobs.retain(|job, entry| next.jobs.get(job) == Some(entry));
        meanwhile.unfinished.clear();
        let settled = meanwhile.files();
        meanwhile.unfinished.extend(before.union(&after).filter(|file| !settled.contains(file)).cloned());
        meanwhile.write(folder.path())?;
        folder.commit(warnings)?;
        next.write(folder.path())
    }
}
