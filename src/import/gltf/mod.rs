//! glTF 2.0 import. Nothing in a file is trusted: every index and range is checked where it is used.

mod accessor;
mod animation;
mod document;
mod draco;
mod extensions;
mod flatten;
mod hierarchy;
mod material;
mod meshopt;
mod origin;
mod primitive;
mod schema;
mod tangents;
#[cfg(test)]
pub mod tests;
mod texture;
mod transmission;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::import::cache::Importer;
use crate::import::memory::MeshSize;
use crate::import::model::Model;
use crate::import::source::Source;
use document::Document;

const EXTENSIONS: [&str; 18] = [
    draco::EXTENSION,
    flatten::LIGHTS,
    hierarchy::INSTANCING,
    meshopt::EXTENSIONS[0],
    meshopt::EXTENSIONS[1],
    texture::BASISU,
    texture::WEBP,
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub fn import(source: &Source, importer: &Importer) -> Result<Model> {
    parse(&source.read()?, source, importer).with_context(|| source.to_string())
}

/// What [`Model::files`] would hold, found from the JSON alone.
pub fn files(source: &Source) -> Result<Vec<PathBuf>> {
    Ok(Document::parse(&source.read()?, source, &Importer::default())?.files())
}

/// How large [`Model::mesh`] would be, found before any vertex is read.
pub fn mesh_size(source: &Source, importer: &Importer) -> Result<MeshSize> {
    let bytes = source.read()?;
    let size = Document::parse(&bytes, source, importer)
        .and_then(|document| flatten::mesh_size(&document));
    size.with_context(|| source.to_string())
}

fn parse(bytes: &[u8], source: &Source, importer: &Importer) -> Result<Model> {
    let document = Document::parse(bytes, source, importer)?;
    check_features(&document)?;
    let mut model = flatten::flatten(&document)?;
    material::attach(&document, &mut model)?;
    model.files = document.files();
    model.warnings = document.into_warnings();
    Ok(model)
}

fn check_features(document: &Document) -> Result<()> {
    let root = &document.root;
    let unknown = |names: &[String]| -> Vec<String> {
        names.iter().filter(|name| !EXTENSIONS.contains(&name.as_str())).cloned().collect()
    };
    let required = unknown(&root.extensions_required);
    ensure!(
        required.is_empty(),
        "it requires {}, which is not supported; export it without",
        required.join(" and ")
    );
    for name in unknown(&root.extensions_used) {
        document.warn(format!("the extension {name} is ignored"));
    }
    Ok(())
}
