//! Translates the shaders of `glsl/forward` to GLSL ES 3.0, WGSL and HLSL.

use std::path::Path;

use anyhow::{Context, Result};
use naga::back::{glsl, hlsl, wgsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

use crate::glslc;
use crate::layout::Layout;

pub fn translate(layouts: &[Layout], out: &Path) -> Result<()> {
    for stem in ["window", "develop"] {
        let module = compile(layouts, stem, out)?;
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

fn compile(layouts: &[Layout], stem: &str, out: &Path) -> Result<Module> {
    let (file, generated) = (format!("glsl/forward/{stem}.frag"), format!("-I{}", out.display()));
    // Later versions select between whole structures, which naga cannot.
    let run = |option| {
        glslc::run(&[
            "--target-env=vulkan1.1",
            "-Iglsl/forward",
            "-Iglsl",
            &generated,
            option,
            &file,
        ])
    };
    if stem == "window" {
        // The loaders read only the fields that the rest of the text uses.
        let loaders = out.join("loaders.glsl");
        std::fs::write(&loaders, "")?;
        std::fs::write(loaders, crate::loaders::write(layouts, &String::from_utf8(run("-E")?)?)?)?;
    }
    let mut module = naga::front::spv::parse_u8_slice(&run("-O0")?, &Default::default())?;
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
