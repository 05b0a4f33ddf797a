//! Compiles `glsl/passes/` to SPIR-V, and writes a Rust constant for each entry point.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Context, Result, bail};
use shaderc::{CompileOptions, Compiler, EnvVersion, ResolvedInclude, ShaderKind, TargetEnv};

pub fn compile(root: &Path, out: &Path) -> Result<String> {
    let compiler = Compiler::new()?;
    let mut rust = String::new();
    let mut bake_code = DefaultHasher::new();
    for file in crate::files_in(&root.join("passes"))? {
        let file_name = file.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let (name, stage) = file_name.split_once('.').context("a shader's name needs a stage")?;
        let constant = name.to_uppercase();
        if name.starts_with("test_") {
            rust += "#[cfg(test)]\n";
        }
        // Returns the Rust expression for the compiled bytes.
        let mut build = |kind, backend: &str| -> Result<String> {
            let spirv = compile_one(&compiler, root, &file, kind, backend)?;
            if name.starts_with("bake_") {
                spirv.hash(&mut bake_code);
            }
            let output = format!("{file_name}.{backend}.spv");
            std::fs::write(out.join(&output), spirv)?;
            Ok(format!("include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{output}\"))"))
        };
        let kind = match stage {
            "comp" => {
                let spirv = build(ShaderKind::Compute, "NO_RAYS")?;
                writeln!(
                    rust,
                    "pub static {constant}: ComputeShader = ComputeShader {{ name: {name:?}, spirv: {spirv} }};"
                )?;
                continue;
            }
            "trace.glsl" => {
                let query = build(ShaderKind::Compute, "RAY_QUERY")?;
                let compute = build(ShaderKind::Compute, "COMPUTE_RAYS")?;
                let generation = build(ShaderKind::RayGeneration, "RAY_PIPELINE")?;
                writeln!(
                    rust,
                    "pub static {constant}: TracingShader = TracingShader {{ name: {name:?}, ray_query: {query}, \
                     compute: {compute}, ray_pipeline: [{generation}, RAY_RMISS, RAY_RCHIT, RAY_RAHIT] }};"
                )?;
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
    rust += "/// Changes whenever a shader of the baker does.\n";
    writeln!(rust, "pub const BAKE_CODE: u64 = {};", bake_code.finish())?;
    Ok(rust)
}

fn compile_one(
    compiler: &Compiler,
    root: &Path,
    file: &Path,
    kind: ShaderKind,
    backend: &str,
) -> Result<Vec<u8>> {
    let mut options = CompileOptions::new()?;
    // Left to itself, shaderc writes SPIR-V 1.0.
    options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_3 as u32);
    options.set_warnings_as_errors();
    options.add_macro_definition(backend, None);
    options.set_include_callback(|name, _, _, _| {
        let content =
            std::fs::read_to_string(root.join(name)).map_err(|error| error.to_string())?;
        Ok(ResolvedInclude { resolved_name: name.to_owned(), content })
    });
    let source = std::fs::read_to_string(file)?;
    let compiled = compiler.compile_into_spirv(
        &source,
        kind,
        &file.to_string_lossy(),
        "main",
        Some(&options),
    )?;
    Ok(compiled.as_binary_u8().to_vec())
}
