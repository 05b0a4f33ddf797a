//! An output folder, in which a command's run replaces its earlier run and nothing else.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::manifest::Manifest;
use super::staging::{NewFolders, Staging, move_all};
use super::{Command, Inputs, unlisted};
use crate::files::{uninterrupted, write_whole};

/// One run's claim on a folder. The run writes into [`Self::staging`], and [`Self::finish`] swaps
/// those files for the earlier run's. Dropped before that, it leaves the earlier run as it was.
pub struct RunFolder {
    folder: PathBuf,
    command: Command,
    /// The files that the run will write, relative to the folder and with forward slashes.
    planned: Vec<String>,
    /// Whether it replaces only those, so that other runs may write their own here meanwhile.
    is_part: bool,
    /// The files of an earlier run that left no manifest.
    adopted: Manifest,
    /// The files of this run that are in the folder already.
    published: Manifest,
    /// Whether files may go into the folder one by one, since there is nothing to replace.
    is_first_run: bool,
    // In this order, since the new folders must be empty when they are dropped.
    staging: Staging,
    new_folders: NewFolders,
}

/// What is under a name in the folder.
#[derive(PartialEq)]
enum Occupant {
    Nothing,
    File,
    /// A folder, link or device under the name, or anything but a real folder on the way to it.
    Obstacle(PathBuf),
}

impl RunFolder {
    /// Fails if the folder cannot be written to, or if the run would replace or remove an input, or
    /// would replace a file that `command` did not write.
    pub fn claim(
        folder: &Path,
        command: Command,
        planned: Vec<String>,
        inputs: &Inputs,
    ) -> Result<Self> {
        Self::new(folder, command, planned, false, inputs)
    }

    /// As [`Self::claim`], for a part of a run. All files but the planned ones are left alone.
    pub fn claim_part(
        folder: &Path,
        command: Command,
        planned: Vec<String>,
        inputs: &Inputs,
    ) -> Result<Self> {
        Self::new(folder, command, planned, true, inputs)
    }

    fn new(
        folder: &Path,
        command: Command,
        planned: Vec<String>,
        is_part: bool,
        inputs: &Inputs,
    ) -> Result<Self> {
        let failure = || format!("could not write in the folder {}", folder.display());
        let new_folders = NewFolders::make(folder).with_context(failure)?;
        planned.iter().try_for_each(|name| inputs.protect(&folder.join(name)))?;
        let mut run = Self {
            folder: folder.to_owned(),
            command,
            planned,
            is_part,
            adopted: Manifest::default(),
            published: Manifest::default(),
            is_first_run: false,
            staging: Staging::new(folder).with_context(failure)?,
            new_folders,
        };
        if run.occupant(&run.manifest_name()) == Occupant::Nothing {
            let unlisted = unlisted::files(folder, command, &run.planned);
            run.adopted = Manifest::of(folder, &unlisted).with_context(failure)?;
        }
        let earlier = run.earlier_files(&run.planned)?;
        earlier.iter().try_for_each(|name| inputs.protect(&folder.join(name)))?;
        run.is_first_run = earlier.is_empty();
        Ok(run)
    }

    /// Where the run writes its files.
    pub fn staging(&self) -> PathBuf {
        self.staging.incoming()
    }

    /// Moves the files written so far into the folder, unless it holds an earlier run. A long first
    /// run can then be watched, and keeps its finished work if it is interrupted.
    pub fn publish_if_first(&mut self) -> Result<()> {
        if !self.is_first_run {
            return Ok(());
        }
        let names = self.staging.names();
        self.is_first_run = names.iter().all(|name| self.occupant(name) == Occupant::Nothing);
        if self.is_first_run {
            let written = Manifest::of(&self.staging(), &names)?;
            uninterrupted(|| self.swap(&[], &names, &written))?;
            self.published.extend(written);
        }
        Ok(())
    }

    /// Replaces the earlier run with this one: all of it, or on failure none.
    pub fn finish(self) -> Result<()> {
        let mut incoming = self.staging.names();
        let mut written = Manifest::of(&self.staging(), &incoming)?;
        written.extend(self.published.clone());
        let names = written.names();
        ensure!(!names.is_empty(), "nothing was written in {}", self.folder.display());
        if let Some(name) = self.planned.iter().find(|name| !names.contains(name.as_str())) {
            bail!("{} was not written", self.folder.join(name).display());
        }
        // The folder is looked at again, since the user may have added to it while the run drew.
        let published = self.published.names();
        let mut outgoing = self.earlier_files(&incoming)?;
        outgoing.retain(|name| !published.contains(name.as_str()));

        // A part only appends to the manifest, which several processes can do at once.
        if !self.is_part {
            write_whole(&self.staging().join(self.manifest_name()), written.text().as_bytes())?;
            for names in [&mut outgoing, &mut incoming] {
                names.push(self.manifest_name());
            }
        }
        written.extend(self.adopted.clone());
        uninterrupted(|| {
            self.swap(&outgoing, &incoming, &written)?;
            self.remove_emptied_folders(&outgoing);
            anyhow::Ok(())
        })?;
        self.new_folders.keep();
        Ok(())
    }

    /// The manifest first gains `entries`, so that it covers both runs should the machine stop midway.
    fn swap(&self, outgoing: &[String], incoming: &[String], entries: &Manifest) -> Result<()> {
        let manifest = self.folder.join(self.manifest_name());
        entries
            .append_to(&manifest)
            .with_context(|| format!("could not write {}", manifest.display()))?;
        let (old, new) = (self.staging.outgoing(), self.staging.incoming());
        let out = outgoing.iter().map(|name| (self.folder.join(name), old.join(name)));
        let into = incoming.iter().map(|name| (new.join(name), self.folder.join(name)));
        move_all(&out.chain(into).collect::<Vec<_>>())
    }

    fn remove_emptied_folders(&self, removed: &[String]) {
        let folders: BTreeSet<&str> = removed.iter().flat_map(|name| folders_of(name)).collect();
        for folder in folders.iter().rev() {
            // This fails unless it is empty.
            let _ = std::fs::remove_dir(self.folder.join(folder));
        }
    }

    /// The files that the command wrote here and that have not changed since. It is an error if
    /// anything else is in the way of the `wanted` names.
    fn earlier_files(&self, wanted: &[String]) -> Result<Vec<String>> {
        let (mut manifest, file) = (self.adopted.clone(), self.folder.join(self.manifest_name()));
        match self.occupant(&self.manifest_name()) {
            Occupant::Nothing => {}
            Occupant::File => manifest.extend(
                Manifest::read(&file)
                    .with_context(|| format!("could not read {}", file.display()))?,
            ),
            Occupant::Obstacle(path) => return Err(self.refusal(&path, "did not write")),
        }
        let mut recorded = manifest.names();
        if self.is_part {
            recorded =
                wanted.iter().map(String::as_str).filter(|it| recorded.contains(it)).collect();
        }
        let is_intact = |name: &&str| {
            self.occupant(name) == Occupant::File && manifest.matches(&self.folder, name)
        };
        let earlier: BTreeSet<&str> = recorded.iter().copied().filter(is_intact).collect();
        for name in wanted.iter().map(String::as_str).filter(|name| !earlier.contains(name)) {
            let (path, reason) = match self.occupant(name) {
                Occupant::Nothing => continue,
                Occupant::File if recorded.contains(name) => {
                    (self.folder.join(name), "wrote, but which has been changed since")
                }
                Occupant::File => (self.folder.join(name), "did not write"),
                Occupant::Obstacle(path) => (path, "did not write"),
            };
            return Err(self.refusal(&path, reason));
        }
        Ok(earlier.into_iter().map(str::to_owned).collect())
    }

    fn refusal(&self, path: &Path, reason: &str) -> anyhow::Error {
        anyhow::anyhow!(
            "the output would overwrite {}, which `{}` {reason}; move it, or choose another folder",
            path.display(),
            self.command.name()
        )
    }

    /// Links within the folder are never followed, so nothing outside it is replaced or removed.
    fn occupant(&self, name: &str) -> Occupant {
        for part in folders_of(name).chain([name]) {
            let path = self.folder.join(part);
            match path.symlink_metadata() {
                Err(error) if error.kind() == ErrorKind::NotFound => return Occupant::Nothing,
                Ok(found) if if part == name { found.is_file() } else { found.is_dir() } => {}
                _ => return Occupant::Obstacle(path),
            }
        }
        Occupant::File
    }

    /// Each command has its own, so commands whose files differ in name can share a folder.
    fn manifest_name(&self) -> String {
        format!(".lamplight-{}.manifest", self.command.name())
    }
}

/// `a` and `a/b`, for `a/b/c`.
fn folders_of(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(end, _)| &name[..end])
}
