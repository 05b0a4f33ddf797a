//! Prints what the driver's compiler makes of each compute pass of the `ray-query` back end, as a
//! Markdown table. The columns are those of RADV, for which `tools/registers` needs no GPU. It fails
//! if a pass spills, or if a tier runs too few waves.

#[allow(dead_code, reason = "nothing is submitted here")]
#[path = "host/vulkan.rs"]
mod vulkan;

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lamplight::ash::khr::pipeline_executable_properties as executables;
use lamplight::ash::{self, vk};
use lamplight::{Backend, Requirements};
use rayon::prelude::*;
use vulkan::{Instance, Vulkan};

const COLUMNS: [&str; 5] =
    ["VGPRs", "Spilled VGPRs", "Spilled SGPRs", "Scratch size", "Subgroups per SIMD"];

const TIERS: [&str; 3] = ["interiors/traced", "interiors/parallax", "interiors/flat"];
const LEAST_WAVES: u64 = 8;
/// Ray queries take more registers in a Mesa that is older, with which only spills are checked.
const CURRENT_MESA: u32 = 25;

fn main() -> Result<()> {
    let instance = Instance::new(Default::default())?;
    let (physical_device, backend) = (instance.physical_device, Some(Backend::RayQuery));
    // SAFETY: the device is this instance's.
    let requirements = unsafe { Requirements::of(&instance.raw, physical_device, backend) }?;
    let mut reports = vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR::default()
        .pipeline_executable_info(true);
    let mut features = requirements.features();
    let extensions = [requirements.extensions(), vec![executables::NAME]].concat();
    let info = features.enable(Default::default()).push_next(&mut reports);
    let vulkan = Vulkan::new(&instance, &extensions, info)?;
    let layout = pipeline_layout(&vulkan.device)?;

    let mut passes = Vec::new();
    for file in std::fs::read_dir(env!("OUT_DIR"))? {
        let file = file?;
        let name = file.file_name().to_string_lossy().into_owned();
        let endings = [".comp.NO_RAYS.spv", ".trace.glsl.RAY_QUERY.spv"];
        let stem = endings.iter().find_map(|ending| name.strip_suffix(ending));
        // The build folder may still hold a shader whose source is gone.
        let source = name.rsplitn(3, '.').last().unwrap_or_default().replacen('.', "/passes/", 1);
        let stem = stem
            .filter(|_| Path::new(env!("CARGO_MANIFEST_DIR")).join("glsl").join(source).exists());
        // RADV gets the shader that has not been optimised, where there are both.
        let plain = Some(file.path().with_extension("plain")).filter(|path| path.exists());
        passes.extend(stem.map(|stem| (stem.replace('.', "/"), plain.unwrap_or(file.path()))));
    }
    passes.sort();
    let rows = passes.par_iter().map(|(name, file)| {
        Ok((name, statistics(&vulkan, layout, file).with_context(|| name.clone())?))
    });
    let rows = rows.collect::<Result<Vec<_>>>()?;
    let device = lamplight::list_devices()?.into_iter().find(|it| !it.software);
    let device = device.context("there is only a software driver")?;
    println!("{}, {}\n", device.name, device.driver);
    println!("| Pass | {} |\n|---|{}", COLUMNS.join(" | "), "---:|".repeat(COLUMNS.len()));
    for (name, figures) in &rows {
        println!("| {name} | {} |", figures.map(|figure| figure.to_string()).join(" | "));
    }

    let version = device.driver.split_once("Mesa ").and_then(|(_, it)| it.split('.').next());
    let is_current = version.context("the driver is not Mesa's")?.parse::<u32>()? >= CURRENT_MESA;
    for (name, [_, spills, _, _, waves]) in rows {
        ensure!(spills == 0, "`{name}` spills {spills} vector registers");
        let is_tier = TIERS.iter().any(|tier| name.starts_with(tier));
        ensure!(!(is_tier && is_current) || waves >= LEAST_WAVES, "`{name}` runs {waves} waves");
    }
    Ok(())
}

/// As `glsl/common/bindings.glsl` has it. A device that only compiles cannot be opened as a
/// `lamplight::Device`, which would give the layout. The objects go when the program ends.
fn pipeline_layout(device: &ash::Device) -> Result<vk::PipelineLayout> {
    use vk::DescriptorType as Type;
    let set = |arrays: &[(Type, u32)]| {
        let binding = |(index, &(kind, count))| {
            let binding = vk::DescriptorSetLayoutBinding::default().binding(index);
            binding
                .descriptor_type(kind)
                .descriptor_count(count)
                .stage_flags(vk::ShaderStageFlags::ALL)
        };
        let bindings = Vec::from_iter((0..).zip(arrays).map(binding));
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: the description is complete and valid.
        unsafe { device.create_descriptor_set_layout(&info, None) }
    };
    let constants = set(&[(Type::UNIFORM_BUFFER, 1)])?;
    let sets = [
        set(&[(Type::COMBINED_IMAGE_SAMPLER, 8192), (Type::STORAGE_IMAGE, 1024)])?,
        constants,
        constants,
    ];
    let push = [vk::PushConstantRange::default().stage_flags(vk::ShaderStageFlags::ALL).size(128)];
    let info =
        vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&push);
    // SAFETY: as above.
    Ok(unsafe { device.create_pipeline_layout(&info, None) }?)
}

fn statistics(vulkan: &Vulkan, layout: vk::PipelineLayout, spirv: &Path) -> Result<[u64; 5]> {
    let (device, words) = (&vulkan.device, ash::util::read_spv(&mut File::open(spirv)?)?);
    // SAFETY: the words come from the shader compiler, and each object outlives its uses.
    let all = unsafe {
        let module = device
            .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None)?;
        let stage =
            vk::PipelineShaderStageCreateInfo::default().stage(vk::ShaderStageFlags::COMPUTE);
        let info = vk::ComputePipelineCreateInfo::default()
            .flags(vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR)
            .stage(stage.module(module).name(c"main"))
            .layout(layout);
        let made = device.create_compute_pipelines(Default::default(), &[info], None);
        device.destroy_shader_module(module, None);
        let pipeline = made.map_err(|(_, error)| error)?[0];
        let reporter = executables::Device::new(&vulkan.instance.raw, device);
        let which = vk::PipelineExecutableInfoKHR::default().pipeline(pipeline);
        let all = reporter.get_pipeline_executable_statistics(&which)?;
        // RADV gives every one of these as a whole number.
        let named = |it: &vk::PipelineExecutableStatisticKHR| {
            Some((it.name_as_c_str().ok()?.to_string_lossy().into_owned(), it.value.u64))
        };
        let all = Vec::from_iter(all.iter().filter_map(named));
        device.destroy_pipeline(pipeline, None);
        all
    };
    let mut figures = [0; COLUMNS.len()];
    for (figure, column) in figures.iter_mut().zip(COLUMNS) {
        let found = all.iter().find(|(name, _)| name == column);
        *figure = found.with_context(|| format!("this driver does not report `{column}`"))?.1;
    }
    Ok(figures)
}
