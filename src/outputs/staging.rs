//! The hidden folder in which a run's files wait until the run is complete.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::files::{TEMPORARY_NAME, Temporary};

/// A file in a staging folder that its process keeps locked. It gets a byte once the lock is held.
const LOCK: &str = "lock";

/// The folders that had to be made for an output, the last first. Unless they are kept, those that
/// are still empty are removed again.
#[must_use]
pub struct NewFolders(Vec<Temporary>);

impl NewFolders {
    /// Makes each missing folder on the way to `folder`. The system can then resolve any `..` in it.
    pub(super) fn make(folder: &Path) -> io::Result<Self> {
        let (mut made, mut path) = (Self(Vec::new()), PathBuf::new());
        for part in folder.components() {
            path.push(part);
            match Temporary::at(path.clone(), |at| fs::create_dir(at), |at| fs::remove_dir(at)) {
                Ok((temporary, ())) => made.0.insert(0, temporary),
                // A bare Windows prefix, such as `\\?\C:`, has no name and is not yet a folder.
                Err(_) if path.is_dir() || path.parent().is_none() => {}
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    return Err(io::Error::other(format!("{} is not a folder", path.display())));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(made)
    }

    /// Leaves them on the disk, once the output has been written.
    pub fn keep(self) {
        self.0.into_iter().for_each(Temporary::keep);
    }
}

/// It lies inside the output folder, so that its files can be renamed into place.
pub struct Staging {
    /// Closed before the folder is removed, as Windows needs.
    _lock: File,
    folder: Temporary,
}

impl Staging {
    pub fn new(within: &Path) -> io::Result<Self> {
        remove_abandoned(within);
        let create = |folder: &Path| fs::create_dir(folder);
        let (folder, ()) = Temporary::within(within, create, |folder| fs::remove_dir_all(folder))?;
        let mut lock = crate::files::uninterrupted(|| File::create_new(folder.path().join(LOCK)))?;
        // On a file system without locks it stays empty, and is never taken for abandoned.
        if lock.lock().is_ok() {
            lock.write_all(b"\n")?;
        }
        Ok(Self { _lock: lock, folder })
    }

    /// Where the run writes, laid out as the output folder will be.
    pub fn incoming(&self) -> PathBuf {
        self.folder.path().join("new")
    }

    /// Where the earlier run's files go, so that they can be put back.
    pub fn outgoing(&self) -> PathBuf {
        self.folder.path().join("old")
    }

    /// The files in [`Self::incoming`].
    pub fn names(&self) -> Vec<String> {
        names_below(&self.incoming())
    }
}

/// The ordinary files in `folder` and its subfolders, relative to it and with forward slashes.
/// Links are not followed.
pub fn names_below(folder: &Path) -> Vec<String> {
    let name = |path: &Path| {
        let parts = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_str());
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(|file| name(file.path())).collect()
}

/// Makes all the moves or none of them. No destination may exist when its turn comes.
pub fn move_all(moves: &[(PathBuf, PathBuf)]) -> anyhow::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        let made = to.parent().map_or(Ok(()), fs::create_dir_all);
        if let Err(error) = made.and_then(|()| fs::rename(from, to)) {
            for (from, to) in moves[..done].iter().rev() {
                let _ = fs::rename(to, from);
            }
            anyhow::bail!("could not move {} to {}: {error}", from.display(), to.display());
        }
    }
    Ok(())
}

/// Removes the staging folders of processes that were killed or that crashed.
fn remove_abandoned(within: &Path) {
    let [start, end] = TEMPORARY_NAME;
    let is_unlocked = |lock: File| {
        lock.metadata().is_ok_and(|metadata| metadata.len() > 0) && lock.try_lock().is_ok()
    };
    // Joining a dot turns an empty path into the current folder.
    for entry in fs::read_dir(within.join(".")).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(start) && name.ends_with(end))
            && File::options().write(true).open(entry.path().join(LOCK)).is_ok_and(is_unlocked)
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
