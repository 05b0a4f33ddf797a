//! Compiles a `passes` folder of `glsl/` to SPIR-V, and writes a Rust constant for each entry point
//! and a list of the compute and tracing shaders.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use shaderc::{
    CompileOptions, Compiler, EnvVersion, OptimizationLevel, ResolvedInclude, ShaderKind, TargetEnv,
};

/// `part` is the folder of `glsl/` that holds the passes. `list` gains a `Compiled` of
/// `src/gpu/reload.rs` for each.
pub fn compile(part: &str, out: &Path, list: &mut String) -> Result<String> {
    let compiler = Compiler::new()?;
    let (mut rust, mut all) = (String::new(), String::new());
    for file in crate::files_under(&Path::new("glsl").join(part).join("passes"))? {
        let file_name = file.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let (stem, stage) = file_name.split_once('.').context("a shader's name needs a stage")?;
        let (constant, name) = (stem.to_uppercase(), format!("{part}/{stem}"));
        if stem.starts_with("test_") {
            rust += "#[cfg(test)]\n";
        }
        // Returns the Rust expression for the compiled bytes.
        let mut build = |kind, backend: &str| -> Result<String> {
            let output = format!("{part}.{file_name}.{backend}.spv");
            compile_one(&compiler, &file, kind, backend, &out.join(&output))?;
            let hash = *blake3::hash(&std::fs::read(out.join(&output))?).as_bytes();
            let stage = match (stage, kind) {
                (_, ShaderKind::Compute) => "comp",
                (_, ShaderKind::RayGeneration) => "rgen",
                _ => stage,
            };
            writeln!(
                list,
                "Compiled {{ file: \"{part}/passes/{file_name}\", stage: {stage:?}, define: {backend:?}, spirv_hash: {hash:?} }},"
            )?;
            Ok(format!("include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{output}\"))"))
        };
        let kind = match stage {
            "comp" => {
                let spirv = build(ShaderKind::Compute, "NO_RAYS")?;
                writeln!(
                    rust,
                    "pub static {constant}: crate::gpu::ComputeShader = crate::gpu::ComputeShader {{ name: {name:?}, spirv: {spirv} }};"
                )?;
                write!(all, "crate::gpu::Shader::Compute(&{constant}),")?;
                continue;
            }
            "trace.glsl" => {
                let query = build(ShaderKind::Compute, "RAY_QUERY")?;
                let compute = build(ShaderKind::Compute, "COMPUTE_RAYS")?;
                let generation = build(ShaderKind::RayGeneration, "RAY_PIPELINE")?;
                writeln!(
                    rust,
                    "pub static {constant}: crate::gpu::TracingShader = crate::gpu::TracingShader {{ name: {name:?}, ray_query: {query}, \
                     compute: {compute}, ray_pipeline: [{generation}, crate::gpu::RAY_RMISS, crate::gpu::RAY_RCHIT, crate::gpu::RAY_RAHIT] }};"
                )?;
                write!(all, "crate::gpu::Shader::Tracing(&{constant}),")?;
                continue;
            }
            "vert" => ShaderKind::Vertex,
            "frag" => ShaderKind::Fragment,
            "rmiss" => ShaderKind::Miss,
            "rchit" => ShaderKind::ClosestHit,
            "rahit" => ShaderKind::AnyHit,
            _ => bail!("{file_name} is of no known stage"),
        };
        writeln!(
            rust,
            "pub static {constant}_{}: &[u8] = {};",
            stage.to_uppercase(),
            build(kind, "NO_RAYS")?
        )?;
    }
    if part != "common" {
        writeln!(rust, "pub static ALL: &[crate::gpu::Shader] = &[{all}];")?;
    }
    Ok(rust)
}

/// Leaves `output` alone if it was compiled from the same text, includes and all.
fn compile_one(
    compiler: &Compiler,
    file: &Path,
    kind: ShaderKind,
    backend: &str,
    output: &Path,
) -> Result<()> {
    let mut options = CompileOptions::new()?;
    // Left to itself, shaderc writes SPIR-V 1.0.
    options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_3 as u32);
    options.set_warnings_as_errors();
    // Mesa compiles the rooms' large shaders in under half the time if they come optimised. That
    // takes a second or two for each, so the back ends that few devices use go without.
    if backend == "RAY_QUERY" && file.starts_with("glsl/interiors") {
        options.set_optimization_level(OptimizationLevel::Performance);
    }
    options.add_macro_definition(backend, None);
    options.set_include_callback(|name, _, _, _| {
        let content = std::fs::read_to_string(Path::new("glsl").join(name))
            .map_err(|error| error.to_string())?;
        Ok(ResolvedInclude { resolved_name: name.to_owned(), content })
    });
    let (source, name) = (std::fs::read_to_string(file)?, file.to_string_lossy());
    let text = compiler.preprocess(&source, &name, "main", Some(&options))?.as_text();
    let text_file = output.with_extension("txt");
    if std::fs::read_to_string(&text_file).is_ok_and(|known| known == text) {
        return Ok(());
    }
    let compiled = compiler.compile_into_spirv(&source, kind, &name, "main", Some(&options))?;
    std::fs::write(output, compiled.as_binary_u8())?;
    Ok(std::fs::write(text_file, text)?)
}
