//! Compiles the shaders into the binary, and gives Rust the structures that they declare.

mod forward;
mod glslc;
mod layout;
mod loaders;
mod shaders;

use std::path::{Path, PathBuf};

use anyhow::Result;

use layout::Layout;

/// The folders that hold all the code which can change a bake. A test holds the interiors' imports
/// to them.
const BAKER_FOLDERS: [&str; 5] =
    ["src/interiors", "src/gpu", "src/mesh", "glsl/interiors", "glsl/common"];

fn main() -> Result<()> {
    for folder in ["glsl", "assets"].iter().chain(&BAKER_FOLDERS) {
        println!("cargo::rerun-if-changed={folder}");
    }
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let has_renderer = std::env::var_os("CARGO_FEATURE_APP").is_some();
    let mut compiled = String::new();
    for part in ["common", "interiors"].into_iter().chain(has_renderer.then_some("render")) {
        std::fs::write(out.join(format!("{part}_layout.rs")), Layout::read(part)?.in_rust()?)?;
        std::fs::write(
            out.join(format!("{part}_shaders.rs")),
            shaders::compile(part, &out, &mut compiled)?,
        )?;
    }
    if has_renderer {
        forward::translate(&[Layout::read("common")?, Layout::read("interiors")?], &out)?;
    }
    let list = format!(
        "pub(super) static COMPILED: &[Compiled] = &[{compiled}];\npub(super) static SOURCES: &[(&str, [u8; 32])] = &{:?};",
        shader_sources()?
    );
    std::fs::write(out.join("shader_list.rs"), list)?;
    let mut baker = blake3::Hasher::new();
    for folder in BAKER_FOLDERS {
        for file in files_under(folder.as_ref())? {
            baker.update(blake3::hash(&std::fs::read(file)?).as_bytes());
        }
    }
    println!("cargo::rustc-env=LAMPLIGHT_BAKER_HASH={}", baker.finalize());
    Ok(())
}

/// The name and the hash of each file under `glsl/`.
fn shader_sources() -> Result<Vec<(String, [u8; 32])>> {
    let source = |file: PathBuf| {
        let name = file.strip_prefix("glsl")?.to_string_lossy().replace('\\', "/");
        Ok((name, *blake3::hash(&std::fs::read(&file)?).as_bytes()))
    };
    files_under("glsl".as_ref())?.into_iter().map(source).collect()
}

/// The files in a folder and in those below it, in the order of their paths.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_under(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}
