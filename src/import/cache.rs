//! The models of one scene, each loaded once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use image::RgbaImage;
use rayon::prelude::*;

use crate::import::gltf;
use crate::import::memory::{Cost, MeshSize};
use crate::import::model::{Model, Up};
use crate::import::picture::PictureCache;
use crate::import::sandbox::Sandbox;
use crate::import::source::Source;

/// What all the models of a scene are read with. Threads share it.
#[derive(Debug, Default)]
pub struct Importer {
    pub sandbox: Sandbox,
    pub pictures: PictureCache,
}

impl Importer {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { sandbox, pictures: PictureCache::default() }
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
    /// By file and the names that are hidden in it.
    sizes: HashMap<(Source, Vec<String>), MeshSize>,
    pub warnings: Vec<String>,
    pub files: Vec<PathBuf>,
}

impl ModelCache {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { importer: Arc::new(Importer::new(sandbox)), ..Self::default() }
    }

    /// One for another thread, which starts with the same models, and no warnings or files.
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
        if hide.is_empty() {
            return Ok(Arc::clone(model));
        }
        Cost::IMPORT.check(MeshSize::of(&model.mesh))?;
        model.without(hide).map(Arc::new)
    }

    /// Loads models in parallel, so that the branches which use them do not each load their own.
    /// A file that is wrong is left for [`Self::get`] to report, where its place is known.
    pub fn preload(&mut self, models: &[(Source, Up)]) {
        let load = |(source, up): &(Source, Up)| {
            let mut branch = Self { importer: self.importer.clone(), ..Self::default() };
            branch.get(source, &[], *up).ok().map(|_| branch)
        };
        let missing = models.par_iter().filter(|key| !self.models.contains_key(key));
        missing
            .filter_map(load)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|branch| self.merge(branch));
    }

    /// How large the mesh from [`Self::get`] is. Only `hide` makes it load the model to find out.
    pub fn mesh_size(&mut self, source: &Source, hide: &[String], up: Up) -> Result<MeshSize> {
        let key = (source.clone(), hide.to_vec());
        if let Some(&size) = self.sizes.get(&key) {
            return Ok(size);
        }
        let size = if !hide.is_empty() || self.models.contains_key(&(source.clone(), up)) {
            MeshSize::of(&self.get(source, hide, up)?.mesh)
        } else {
            gltf::mesh_size(source, &self.importer)?
        };
        Ok(*self.sizes.entry(key).or_insert(size))
    }

    /// A picture that the scene file names.
    pub fn picture(&mut self, source: &Source) -> Result<Arc<RgbaImage>> {
        self.files.extend(source.path().map(Into::into));
        self.importer.pictures.decode(&source.read()?).with_context(|| source.to_string())
    }
}
