//! Gives one run a folder to itself.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

const NAME: &str = ".pitcrew.lock";

/// The system releases it however the process ends. Its file is there only while it is held.
pub(super) struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Makes the folder if need be, and waits for any other holder.
    pub fn of(folder: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        let path = folder.join(NAME);
        loop {
            // Windows refuses to lock a file that is opened only to append.
            let file = File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            file.lock()?;
            let held = Handle::from_file(file)?;
            // The last holder has removed the file that was waited on.
            if Handle::from_path(&path).is_ok_and(|there| there == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left does no harm.
        let _ = std::fs::remove_file(&self.path);
    }
}
