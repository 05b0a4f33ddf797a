//! Compiles the shaders into the binary, and gives Rust the structures that they declare.

mod layout;
mod shaders;

use std::path::PathBuf;

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-changed=glsl");
    println!("cargo::rerun-if-changed=assets");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out.join("layout.rs"), layout::translate("glsl/layout".as_ref())?)?;
    std::fs::write(out.join("shaders.rs"), shaders::compile("glsl".as_ref(), &out)?)?;
    Ok(())
}

/// The files of a folder, in the order of their names.
fn files_in(folder: &std::path::Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = std::fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<anyhow::Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}
