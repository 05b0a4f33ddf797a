//! Translates the shaders of `glsl/forward` to GLSL ES 3.0, WGSL and HLSL.

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Context, Result};
use naga::back::{glsl, hlsl, wgsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};
use shaderc::{CompileOptions, Compiler, EnvVersion, ResolvedInclude, ShaderKind, TargetEnv};

use crate::layout::Layout;

pub fn translate(layouts: &[Layout], out: &Path) -> Result<()> {
    for stem in ["window", "develop"] {
        let module = compile(layouts, stem)?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
        let texts = [
            ("glsl", in_glsl(&module, &info)?),
            ("wgsl", wgsl::write_string(&module, &info, wgsl::WriterFlags::empty())?),
            ("hlsl", in_hlsl(&module, &info)?),
        ];
        for (extension, text) in texts {
            std::fs::write(out.join(format!("forward.{stem}.{extension}")), text)?;
        }
    }
    Ok(())
}

fn compile(layouts: &[Layout], stem: &str) -> Result<Module> {
    let (compiler, loaders) = (Compiler::new()?, RefCell::new(String::new()));
    let mut options = CompileOptions::new()?;
    // Later versions select between whole structures, which naga cannot.
    options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_1 as u32);
    options.set_warnings_as_errors();
    options.set_include_callback(|name, _, _, _| {
        let read = |folder| std::fs::read_to_string(Path::new(folder).join(name));
        let content = match name {
            "loaders.glsl" => loaders.borrow().clone(),
            _ => {
                read("glsl/forward").or_else(|_| read("glsl")).map_err(|error| error.to_string())?
            }
        };
        Ok(ResolvedInclude { resolved_name: name.to_owned(), content })
    });
    let name = format!("glsl/forward/{stem}.frag");
    let source = std::fs::read_to_string(&name)?;
    if stem == "window" {
        let text = compiler.preprocess(&source, &name, "main", Some(&options))?.as_text();
        loaders.replace(crate::loaders::write(layouts, &text)?);
    }
    let spirv = compiler.compile_into_spirv(
        &source,
        ShaderKind::Fragment,
        &name,
        "main",
        Some(&options),
    )?;
    let mut module = naga::front::spv::parse_u8_slice(spirv.as_binary_u8(), &Default::default())?;
    for (_, function) in module.functions.iter_mut() {
        // SPIR-V's names end in the parameters' types. The prefix keeps clear of a host's own names.
        let plain = function.name.as_deref().and_then(|name| name.split('(').next());
        function.name = plain.map(|name| format!("ll_{name}"));
    }
    Ok(module)
}

/// The resources get the names that they have in the source, in place of their binding numbers.
fn in_glsl(module: &Module, info: &ModuleInfo) -> Result<String> {
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        writer_flags: glsl::WriterFlags::empty(),
        ..glsl::Options::default()
    };
    let pipeline = glsl::PipelineOptions {
        shader_stage: ShaderStage::Fragment,
        entry_point: "main".to_owned(),
        multiview: None,
    };
    let mut text = String::new();
    let reflection =
        glsl::Writer::new(&mut text, module, info, &options, &pipeline, Default::default())?
            .write()?;
    let textures = reflection.texture_mapping.iter().map(|(name, it)| (it.texture, name.clone()));
    let mut names = Vec::from_iter(textures);
    // A plain uniform is less work for a host than a block.
    for (&variable, block) in &reflection.uniforms {
        let start = format!("layout(std140) uniform {block} {{ ");
        let (before, rest) = text.split_once(&start).context("no uniform block was written")?;
        let (member, after) = rest.split_once(" };").context("the uniform block has no end")?;
        let name = member.trim_end_matches(';').rsplit(' ').next().unwrap_or_default();
        names.push((variable, name.to_owned()));
        text = format!("{before}uniform {member}{after}");
    }
    for (variable, written) in names {
        let name = module.global_variables[variable].name.as_deref().context("it has no name")?;
        text = text.replace(&written, name);
    }
    for (location, input) in module.entry_points[0].function.arguments.iter().enumerate() {
        let name = input.name.as_deref().context("an input has no name")?;
        text = text.replace(&format!("_vs2fs_location{location}"), &format!("lamplight_{name}"));
    }
    Ok(text.replace("_fs2p_location0", "lamplight_colour"))
}

fn in_hlsl(module: &Module, info: &ModuleInfo) -> Result<String> {
    let options = hlsl::Options {
        restrict_indexing: false,
        force_loop_bounding: false,
        ..hlsl::Options::default()
    };
    let mut text = String::new();
    hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, info, None)?;
    // naga reaches samplers through a heap that only wgpu sets up.
    let with_plain_sampler = |line: &str| match line.strip_prefix("static const SamplerState ") {
        Some(rest) => Some(format!("SamplerState {} : register(s0);", rest.split(' ').next()?)),
        None => (!line.contains("SamplerHeap") && !line.contains("SamplerIndex"))
            .then(|| line.to_owned()),
    };
    // glslang cannot cast zero to an array, and the source sets every array before it reads it.
    let without_cast = |line: String| match line.split_once("] = (") {
        Some((declaration, _)) if line.ends_with("])0;") => format!("{declaration}];\n"),
        _ => line.replace(" : LOC", " : TEXCOORD") + "\n",
    };
    Ok(text.lines().filter_map(with_plain_sampler).map(without_cast).collect())
}
