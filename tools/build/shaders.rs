//! Compiles a `passes` folder of `glsl/` to SPIR-V, and writes a Rust constant for each entry point
//! and a list of the compute and tracing shaders.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use crate::glslc;

/// An entry point for one back end.
struct Job {
    /// Under `glsl/`.
    file: String,
    /// As `glslc` names it.
    stage: String,
    /// The macro that chooses the back end.
    define: &'static str,
    output: PathBuf,
}

/// `part` is the folder of `glsl/` that holds the passes. `list` gains a `Compiled` of
/// `src/gpu/reload.rs` for each.
pub fn compile(part: &str, out: &Path, list: &mut String) -> Result<String> {
    let (mut rust, mut all, mut jobs) = (String::new(), String::new(), Vec::new());
    for file in crate::files_under(&Path::new("glsl").join(part).join("passes"))? {
        let file_name = file.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let (stem, stage) = file_name.split_once('.').context("a shader's name needs a stage")?;
        let (constant, name) = (stem.to_uppercase(), format!("{part}/{stem}"));
        if stem.starts_with("test_") {
            rust += "#[cfg(test)]\n";
        }
        // Returns the Rust expression for the compiled bytes.
        let mut build = |stage: &str, define| {
            let output = format!("{part}.{file_name}.{define}.spv");
            let file = format!("{part}/passes/{file_name}");
            jobs.push(Job { file, stage: stage.to_owned(), define, output: out.join(&output) });
            format!("include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{output}\"))")
        };
        match stage {
            "comp" => {
                let spirv = build("comp", "NO_RAYS");
                writeln!(
                    rust,
                    "pub static {constant}: crate::gpu::ComputeShader = crate::gpu::ComputeShader {{ name: {name:?}, spirv: {spirv} }};"
                )?;
                write!(all, "crate::gpu::Shader::Compute(&{constant}),")?;
            }
            "trace.glsl" => {
                let query = build("comp", "RAY_QUERY");
                let compute = build("comp", "COMPUTE_RAYS");
                let generation = build("rgen", "RAY_PIPELINE");
                writeln!(
                    rust,
                    "pub static {constant}: crate::gpu::TracingShader = crate::gpu::TracingShader {{ name: {name:?}, ray_query: {query}, \
                     compute: {compute}, ray_pipeline: [{generation}, crate::gpu::RAY_RMISS, crate::gpu::RAY_RCHIT, crate::gpu::RAY_RAHIT] }};"
                )?;
                write!(all, "crate::gpu::Shader::Tracing(&{constant}),")?;
            }
            "vert" | "frag" | "rmiss" | "rchit" | "rahit" => {
                let (suffix, spirv) = (stage.to_uppercase(), build(stage, "NO_RAYS"));
                writeln!(rust, "pub static {constant}_{suffix}: &[u8] = {spirv};")?;
            }
            _ => bail!("{file_name} is of no known stage"),
        }
    }
    let optimised: Vec<_> = jobs.par_iter().with_max_len(1).map(Job::run).collect::<Result<_>>()?;
    for (Job { file, stage, define, output }, is_optimised) in jobs.into_iter().zip(optimised) {
        let hash = *blake3::hash(&std::fs::read(&output)?).as_bytes();
        let plain = Some(output.with_extension("plain")).filter(|path| path.exists());
        let plain = plain.map_or("None".into(), |path| format!("Some(include_bytes!({path:?}))"));
        writeln!(
            list,
            "Compiled {{ file: {file:?}, stage: {stage:?}, define: {define:?}, spirv_hash: {hash:?}, is_optimised: {is_optimised}, plain: {plain} }},"
        )?;
    }
    if part != "common" {
        writeln!(rust, "pub static ALL: &[crate::gpu::Shader] = &[{all}];")?;
    }
    Ok(rust)
}

impl Job {
    /// Leaves the output alone if it was compiled from the same text, includes and all. Returns
    /// whether it is optimised.
    fn run(&self) -> Result<bool> {
        let Self { file, stage, define, output } = self;
        let named =
            [format!("-fshader-stage={stage}"), format!("-D{define}"), format!("glsl/{file}")];
        let run = |option| {
            glslc::run(&[
                "--target-env=vulkan1.3",
                "-Iglsl",
                option,
                &named[0],
                &named[1],
                &named[2],
            ])
        };
        let (text, text_file) = (run("-E")?, output.with_extension("txt"));
        // Mesa compiles the rooms' large shaders in under half the time if they come optimised, and
        // NVIDIA's 580 driver crashes on some that hold references unless they do. That takes a second
        // or two for each, so the others go without.
        let has_references = String::from_utf8_lossy(&text).contains("GL_EXT_buffer_reference2");
        let is_optimised =
            has_references || *define == "RAY_QUERY" && file.starts_with("interiors");
        if std::fs::read(&text_file).is_ok_and(|known| known == text) {
            return Ok(is_optimised);
        }
        std::fs::write(output, run(if is_optimised { "-O" } else { "-O0" })?)?;
        let plain = output.with_extension("plain");
        if is_optimised && ["RAY_QUERY", "NO_RAYS"].contains(define) {
            std::fs::write(plain, run("-O0")?)?;
        } else if plain.exists() {
            std::fs::remove_file(plain)?;
        }
        std::fs::write(text_file, text)?;
        Ok(is_optimised)
    }
}
