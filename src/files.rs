//! Writing files so that no reader, and no crash, ever finds half of one.
//!
//! Every temporary file and folder is listed while it exists, so that a program that is interrupted
//! can remove them before it ends.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

/// How the name of a temporary starts and ends.
pub const TEMPORARY_NAME: [&str; 2] = [".lamplight-", ".tmp"];

type Remove = fn(&Path) -> io::Result<()>;
/// By their ids, which rise in the order that they were made.
type Temporaries = BTreeMap<u64, (PathBuf, Remove)>;

static TEMPORARIES: Mutex<Temporaries> = Mutex::new(BTreeMap::new());
static NEXT_ID: AtomicU64 = AtomicU64::new(0);

/// Writes beside `path` and then renames. Missing folders are made.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let create = |name: &Path| fs::create_dir_all(folder).and_then(|()| File::create_new(name));
        let (temporary, mut file) =
            Temporary::within(folder, create, |name| fs::remove_file(name))?;
        file.write_all(bytes)?;
        drop(file);
        uninterrupted(|| fs::rename(temporary.path(), path))?;
        temporary.keep();
        Ok(())
    };
    write().with_context(|| format!("could not write {}", path.display()))
}

/// A file or folder that is removed when this is dropped, or by [`remove_temporaries_then`].
pub struct Temporary {
    id: u64,
    path: PathBuf,
}

impl Temporary {
    /// `create` makes it, and must fail if it exists. What `create` returns comes back too.
    pub fn at<T>(
        path: PathBuf,
        create: impl FnOnce(&Path) -> io::Result<T>,
        remove: Remove,
    ) -> io::Result<(Self, T)> {
        let mut temporaries = temporaries();
        let created = create(&path)?;
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        temporaries.insert(id, (path.clone(), remove));
        Ok((Self { id, path }, created))
    }

    /// As [`Self::at`], under a hidden name that is free in `folder`.
    pub fn within<T>(
        folder: &Path,
        create: impl Fn(&Path) -> io::Result<T>,
        remove: Remove,
    ) -> io::Result<(Self, T)> {
        let ([start, end], process) = (TEMPORARY_NAME, std::process::id());
        loop {
            let number = NEXT_ID.fetch_add(1, Ordering::Relaxed);
            let path = folder.join(format!("{start}{process}-{number}{end}"));
            match Self::at(path.clone(), &create, remove) {
                // A process of the same id, in the past or in another container, has this name.
                Err(error) if error.kind() == ErrorKind::AlreadyExists && path.exists() => {}
                outcome => return outcome,
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Leaves it on the disk for good.
    pub fn keep(self) {
        temporaries().remove(&self.id);
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut temporaries = temporaries();
        if let Some((path, remove)) = temporaries.remove(&self.id) {
            let _ = remove(&path);
        }
    }
}

/// Runs `work` wholly before [`remove_temporaries_then`], or never. It must not make or drop a
/// [`Temporary`], which would deadlock.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = temporaries();
    work()
}

/// Removes every temporary, the newest first, and lets no thread make another while `end` runs.
#[cfg(feature = "app")]
pub fn remove_temporaries_then(end: impl FnOnce()) {
    let mut temporaries = temporaries();
    while let Some((_, (path, remove))) = temporaries.pop_last() {
        let _ = remove(&path);
    }
    end();
}

fn temporaries() -> MutexGuard<'static, Temporaries> {
    TEMPORARIES.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_leaves_nothing_and_one_that_works_leaves_only_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let (file, inner) = (folder.path().join("a/b.txt"), folder.path().join("a"));
        write_whole(&file, b"first").unwrap();
        write_whole(&file, b"second").unwrap();
        assert!(write_whole(&inner, b"over a folder").is_err());
        assert!(write_whole(&file.join("c.txt"), b"under a file").is_err());
        assert_eq!(fs::read(&file).unwrap(), b"second");
        assert_eq!([folder.path(), &inner].map(|path| fs::read_dir(path).unwrap().count()), [1, 1]);
    }
}
