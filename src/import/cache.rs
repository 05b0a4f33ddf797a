//! The models of one scene, each loaded once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::import::gltf;
use crate::import::model::{Model, Up};
use crate::import::sandbox::Sandbox;
use crate::import::source::Source;

/// What all the models of a scene are read with. Threads share it.
#[derive(Debug, Default)]
pub struct Importer {
    pub sandbox: Sandbox,
}

impl Importer {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { sandbox }
    }

    pub fn model(&self, source: &Source) -> Result<Model> {
        gltf::import(source, self)
    }
}

/// Loads each file once, and gathers what the user should hear about them.
#[derive(Debug, Default)]
pub struct ModelCache {
    importer: Arc<Importer>,
    models: HashMap<(Source, Up), Arc<Model>>,
    pub warnings: Vec<String>,
    pub files: Vec<PathBuf>,
}

impl ModelCache {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { importer: Arc::new(Importer::new(sandbox)), ..Self::default() }
    }

    /// One for another thread, which starts with the same models and nothing to tell.
    pub fn branch(&self) -> Self {
        Self { importer: self.importer.clone(), models: self.models.clone(), ..Self::default() }
    }

    pub fn merge(&mut self, branch: Self) {
        self.models.extend(branch.models);
        self.warnings.extend(branch.warnings);
        self.files.extend(branch.files);
    }

    /// The model in `source`, less the materials and nodes called `hide`, and upright.
    pub fn get(&mut self, source: &Source, hide: &[String], up: Up) -> Result<Arc<Model>> {
        let key = (source.clone(), up);
        if !self.models.contains_key(&key) {
            let model = self.importer.model(source)?.upright(up);
            self.warnings
                .extend(model.warnings.iter().map(|warning| format!("{source}: {warning}")));
            self.files.extend_from_slice(&model.files);
            self.models.insert(key.clone(), Arc::new(model));
        }
        let model = &self.models[&key];
        if hide.is_empty() { Ok(Arc::clone(model)) } else { model.without(hide).map(Arc::new) }
    }
}
