//! The folders under which a model may read.
//!
//! Models come from strangers. One that could name any file would draw that file into a picture.

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use crate::import::source::misspelt;

/// The folders that every model of a scene may read under, beside its own.
#[derive(Clone, Debug, Default)]
pub struct Sandbox {
    /// Resolved: absolute, and with no symbolic link.
    folders: Vec<PathBuf>,
}

impl Sandbox {
    /// Allows the folder of `scene_file`, and each of `roots`.
    pub fn new(scene_file: Option<&Path>, roots: &[PathBuf]) -> Result<Self> {
        let mut folders: Vec<PathBuf> = scene_file.map(folder_of).into_iter().collect();
        for root in roots {
            let folder = resolve(root);
            ensure!(folder.is_dir(), "`root` must be a folder, and {} is not", root.display());
            folders.push(folder);
        }
        Ok(Self { folders })
    }

    /// Refuses a `file` that `model` may not read. The message is the same whether or not the file
    /// exists, and does not say where a link leads.
    pub fn check(&self, model: &Path, file: &Path) -> Result<()> {
        // A model that is itself a link has two folders: the link's, and the real file's.
        let own = [folder_of(model), folder_of(&resolve(model))];
        // A missing file's error names one that is spelt like it, which must be inside too.
        let resolved = resolve(misspelt(file).as_deref().unwrap_or(file));
        // A file that opens though its path is too long to resolve could be anywhere.
        let is_resolved = file.canonicalize().is_ok() || !file.exists();
        ensure!(
            is_resolved
                && own.iter().chain(&self.folders).any(|folder| resolved.starts_with(folder)),
            "{} leads outside the model's folder, the scene file's and `root`; if you trust the \
             model, name a folder that holds that file as `root` in the scene file, or with --root",
            file.display()
        );
        Ok(())
    }
}

fn folder_of(file: &Path) -> PathBuf {
    resolve(file.parent().unwrap_or(file))
}

/// The canonical form of as much of `path` as exists, followed by the rest.
fn resolve(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let existing = path.ancestors().find_map(|start| Some((start.canonicalize().ok()?, start)));
    let Some((mut resolved, start)) = existing else { return path };
    for component in path.components().skip(start.components().count()) {
        match component {
            Component::ParentDir => drop(resolved.pop()),
            name => resolved.push(name),
        }
    }
    resolved
}
