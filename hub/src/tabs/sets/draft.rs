//! The set that is open, and its file.

use pitcrew_base::TomlFile;
use pitcrew_kit::set::{Authority, Loaded, Outcome, Refused, Request, Set, SetFile, set_rules};
use pitcrew_project::{File, SETS};

use super::kit::Kit;
use crate::Tab;
use crate::shared::Shared;
use crate::tabs::Unsaved;
use crate::view::Same;
use crate::work::{Document, Failure};

const BLANK: &str = "format = 1\nname = \"New set\"\n";

#[derive(smart_default::SmartDefault)]
pub struct Draft {
    /// A new set has none until it is saved.
    file: Option<Document>,
    /// As it was opened or last saved.
    #[default(BLANK.to_owned())]
    saved: String,
    #[default(BLANK.to_owned())]
    text: String,
    /// Until the text has been built there is none. That waits for the hitboxes of CAD pieces.
    built: Option<Result<Same<Kit>, String>>,
    authority: Authority,
    /// What its file has, and the rules do not allow. It is saved all the same.
    refused: Vec<Refused>,
    /// A copy of the set, for pictures.
    #[default(Same::new(Set::default()))]
    snapshot: Same<Set>,
}

impl Draft {
    pub fn of(file: Document) -> Self {
        Self { saved: file.text.clone(), text: file.text.clone(), file: Some(file), ..Self::default() }
    }

    pub fn restore(&mut self, text: String) {
        (self.text, self.built) = (text, None);
    }

    /// Takes in what another program has saved, unless there are edits here too.
    pub fn reread(&mut self) {
        let is_edited = self.is_edited();
        if let Some(mut file) = self.file.take_if(|file| !is_edited && file.changed_on_disk().is_some()) {
            file.refresh();
            *self = Self::of(file);
        }
    }

    /// Builds the set from its text if that is due, or if a new kit has changed its pieces. Returns whether it did.
    pub fn build(&mut self, kit: &Same<Kit>, is_new_kit: bool) -> bool {
        let is_stale = |built: &Result<Same<Kit>, String>| {
            let mut pieces = self.snapshot.pieces().map(|(_, it)| it.piece());
            built.is_err() || pieces.any(|piece| kit.catalogue.piece(&piece.id).ok() != Some(piece))
        };
        if self.built.as_ref().is_some_and(|built| !is_new_kit || !is_stale(built)) {
            self.built.iter_mut().flatten().for_each(|old| old.clone_from(kit));
            return false;
        }
        let name = self.file.as_ref().map_or("the set".into(), |file| file.path.to_string_lossy());
        let text = TomlFile::new(name, self.text.as_bytes());
        let loaded = SetFile::read(&text).and_then(|file| file.build(&text, &kit.catalogue, set_rules()));
        self.built = Some(loaded.as_ref().map(|_| kit.clone()).map_err(ToString::to_string));
        (self.authority, self.refused) =
            loaded.map(|Loaded { authority, refused }| (authority, refused)).unwrap_or_default();
        self.snapshot = Same::new(self.authority.set().clone());
        true
    }

    pub fn failure(&self) -> Option<&str> {
        self.built.as_ref()?.as_ref().err().map(String::as_str)
    }

    pub fn authority(&self) -> &Authority {
        &self.authority
    }

    pub fn set(&self) -> &Same<Set> {
        &self.snapshot
    }

    pub fn refused(&self) -> &[Refused] {
        &self.refused
    }

    pub fn drop_refused(&mut self) {
        self.refused.clear();
        self.write();
    }

    /// Nothing is done to a set that could not be built.
    pub fn submit(&mut self, requests: Vec<Request>) -> Vec<Outcome> {
        let taken = requests.into_iter().filter(|_| matches!(self.built, Some(Ok(_))));
        let outcomes = Vec::from_iter(taken.map(|request| self.authority.submit(request)));
        if outcomes.iter().any(|outcome| matches!(outcome, Outcome::Applied(_))) {
            self.snapshot = Same::new(self.authority.set().clone());
            self.write();
        }
        outcomes
    }

    fn write(&mut self) {
        if let Some(Ok(kit)) = &self.built {
            self.text = SetFile::write(self.authority.set(), &self.refused, &self.saved, &kit.catalogue);
        }
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.saved
    }

    pub fn is_blank(&self) -> bool {
        self.file.is_none() && !self.is_edited()
    }

    pub fn unsaved(&self) -> Option<Unsaved> {
        self.is_edited().then(|| Unsaved {
            tab: Tab::Sets,
            title: format!("{}, in the set builder", self.snapshot.settings().name),
            path: self.file.as_ref().map(|file| file.path.clone()),
            text: self.text.clone(),
        })
    }

    pub fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        let path = self.as_file(shared).path;
        let file = self.file.get_or_insert_with(|| Document::new(path, ""));
        file.text.clone_from(&self.text);
        shared.save(file)?;
        self.saved.clone_from(&self.text);
        Ok(())
    }

    /// As it is now, for other crates, which take files.
    pub fn as_file(&self, Shared { workspace, .. }: &Shared) -> File {
        let taken = workspace.sets.iter().map(File::stem).chain(["showcase".to_owned()]);
        let new = || workspace.new_path(SETS, &self.snapshot.settings().name, taken);
        File::on_disk(self.file.as_ref().map_or_else(new, |file| file.path.clone())).edited(&self.text)
    }
}
