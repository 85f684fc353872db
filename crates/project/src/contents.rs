//! The files that a model is read from.

use pitcrew_base::FileError;
use pitcrew_base::output::content_hash;
use pitcrew_cad::Folder;

use crate::File;
use crate::cached::Key;

impl File {
    /// The name and the hash of a model's file and of each that it names, or of each STL in a folder. Names are from
    /// the model's folder. A file that is named and missing has no hash.
    pub fn contents(&self) -> Result<Vec<(String, Option<String>)>, FileError> {
        if self.is_folder() {
            let of_stl = |path: std::path::PathBuf| {
                let hash = content_hash(&pitcrew_cad::read_bytes(&path)?);
                Ok((format!("{}/{}", self.stem(), Self::on_disk(path).name()), Some(hash)))
            };
            return Folder::stl_paths(&self.path).into_iter().map(of_stl).collect();
        }
        if let Some(bytes) = self.embedded {
            return Ok(vec![(self.name(), Some(content_hash(bytes)))]);
        }
        let bytes = pitcrew_cad::read_bytes(&self.path)?;
        let own = (self.name(), Some(content_hash(&bytes)));
        let hash_of =
            |name: &str| pitcrew_cad::read_companion(&self.path, name).map(|bytes| content_hash(&bytes));

        // It takes parsing to find what a model names, so the last list is used while no file in it has changed.
        let key = Key::new(&format!("the companions of {own:?}"));
        let is_current =
            |known: &Vec<(String, Option<String>)>| known.iter().all(|(name, hash)| hash_of(name) == *hash);
        let companions = key.get().filter(is_current).unwrap_or_else(|| {
            let names = pitcrew_cad::companions(&self.path, &bytes).into_iter();
            let found = Vec::from_iter(names.map(|name| (name.clone(), hash_of(&name))));
            key.put(&found);
            found
        });
        Ok([own].into_iter().chain(companions).collect())
    }
}
