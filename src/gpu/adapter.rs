//! What each physical device can do, and the choice of one.

use std::ffi::CStr;

use anyhow::{Context, Result, bail, ensure};
use ash::{khr, vk};
use serde::Serialize;

use super::error::Checked;
use super::instance::{Instance, NO_DRIVER};
use super::limits;
use super::requirements::Features;

/// The way in which rays are traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Backend {
    /// `VK_KHR_ray_query`, from compute shaders.
    RayQuery,
    /// `VK_KHR_ray_tracing_pipeline`.
    RayPipeline,
    /// Lamplight's own BVH, traversed by compute shaders. It needs no extension.
    Compute,
}

impl Backend {
    /// Every back end, in order of preference. A device with a ray-tracing pipeline and no ray
    /// queries emulates it, and NVIDIA's emulation can hang on Lamplight's larger shaders.
    pub const ALL: &[Self] = &[Self::RayQuery, Self::Compute, Self::RayPipeline];

    /// Its name on the command line and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::RayQuery => "ray-query",
            Self::RayPipeline => "ray-pipeline",
            Self::Compute => "compute",
        }
    }

    pub(super) fn extensions(self) -> Vec<&'static CStr> {
        let own = match self {
            Self::RayQuery => khr::ray_query::NAME,
            Self::RayPipeline => khr::ray_tracing_pipeline::NAME,
            Self::Compute => return Vec::new(),
        };
        vec![khr::acceleration_structure::NAME, khr::deferred_host_operations::NAME, own]
    }
}

/// A Vulkan device.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// As the driver gives it.
    pub name: String,
    /// The driver's name and version.
    pub driver: String,
    /// Whether it runs on the CPU.
    pub software: bool,
    /// The back ends that it can run, best first.
    pub backends: Vec<Backend>,
    /// If it can run none, the things that it lacks.
    pub lacks: Vec<&'static str>,
}

/// Every Vulkan device, in the order that `--device` counts them.
pub fn list_devices() -> Result<Vec<DeviceInfo>> {
    let instance = Instance::new(None, &[])?;
    Ok(adapters(&instance)?.into_iter().map(|adapter| adapter.info).collect())
}

pub struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub info: DeviceInfo,
    pub queue_family: u32,
    pub queue_count: u32,
    /// A family that does no graphics, and so runs beside it, with how many of its queues are used.
    pub compute_queues: Option<(u32, u32)>,
    pub limits: vk::PhysicalDeviceLimits,
    pub pipeline_cache_uuid: [u8; vk::UUID_SIZE],
    /// Whether it is layered over another API, as MoltenVK is.
    pub is_portability_subset: bool,
    pub has_block_textures: bool,
    pub has_memory_budget: bool,
    pub has_swapchains: bool,
    pub is_discrete: bool,
    /// Whether its driver is Mesa's for AMD.
    pub is_radv: bool,
}

fn adapters(instance: &Instance) -> Result<Vec<Adapter>> {
    // SAFETY: the instance is alive.
    let devices = unsafe { instance.raw.enumerate_physical_devices() }.context(NO_DRIVER)?;
    ensure!(!devices.is_empty(), NO_DRIVER);
    devices.into_iter().map(|device| Adapter::describe(&instance.raw, device)).collect()
}

impl Adapter {
    pub fn describe(instance: &ash::Instance, raw: vk::PhysicalDevice) -> Result<Self> {
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
        // SAFETY: `raw` came from this instance, and these calls only read.
        let (extensions, families) = unsafe {
            instance.get_physical_device_properties2(raw, &mut chain);
            (
                instance.enumerate_device_extension_properties(raw).checked()?,
                instance.get_physical_device_queue_family_properties(raw),
            )
        };
        let properties = chain.properties;
        let queue_family = families.iter().position(|family| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE)
        });
        let compute_family = families.iter().position(|family| {
            let both = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
            family.queue_flags & both == vk::QueueFlags::COMPUTE && family.timestamp_valid_bits > 0
        });
        let lacks = match queue_family {
            _ if properties.api_version < vk::API_VERSION_1_3 => vec!["Vulkan 1.3"],
            None => vec!["a queue for graphics and compute"],
            Some(_) => [Features::lacking(instance, raw), limits::lacking(instance, raw)].concat(),
        };
        let has = |name: &CStr| {
            extensions.iter().any(|found| found.extension_name_as_c_str() == Ok(name))
        };
        let text = |name: Result<&CStr, _>| name.unwrap_or_default().to_string_lossy().into_owned();
        let info = DeviceInfo {
            name: text(properties.device_name_as_c_str()),
            driver: format!(
                "{} {}",
                text(driver.driver_name_as_c_str()),
                text(driver.driver_info_as_c_str())
            ),
            software: properties.device_type == vk::PhysicalDeviceType::CPU,
            backends: Backend::ALL
                .iter()
                .copied()
                .filter(|backend| lacks.is_empty() && backend.extensions().into_iter().all(has))
                .collect(),
            lacks,
        };
        Ok(Self {
            raw,
            info,
            queue_family: queue_family.unwrap_or(0) as u32,
            queue_count: queue_family.map_or(0, |family| families[family].queue_count),
            compute_queues: compute_family.map(|it| (it as u32, families[it].queue_count.min(2))),
            limits: properties.limits,
            pipeline_cache_uuid: properties.pipeline_cache_uuid,
            is_portability_subset: has(khr::portability_subset::NAME),
            has_memory_budget: has(ash::ext::memory_budget::NAME),
            has_swapchains: has(khr::swapchain::NAME),
            // SAFETY: as above.
            has_block_textures: unsafe { instance.get_physical_device_features(raw) }
                .texture_compression_bc
                == vk::TRUE,
            is_radv: driver.driver_id == vk::DriverId::MESA_RADV,
            is_discrete: properties.device_type == vk::PhysicalDeviceType::DISCRETE_GPU,
        })
    }

    /// The `wanted` back end, or else its best.
    pub fn backend(&self, wanted: Option<Backend>) -> Result<Backend> {
        let DeviceInfo { name, backends, lacks, .. } = &self.info;
        match (backends.iter().find(|&&has| wanted.is_none_or(|named| named == has)), wanted) {
            (Some(&backend), _) => Ok(backend),
            (None, Some(named)) if lacks.is_empty() => {
                let others: Vec<_> = backends.iter().map(|has| has.name()).collect();
                let needed = named.extensions().pop().unwrap_or_default().to_string_lossy();
                bail!(
                    "{name} lacks {needed}, so it cannot run the {} back end, only {}",
                    named.name(),
                    others.join(" and ")
                )
            }
            (None, _) => bail!(
                "{name} lacks {}; install its newest driver, or choose another with --device",
                lacks.join(", ")
            ),
        }
    }
}

/// Picks the device with the given index or part of a name, or else the best that can run.
pub fn choose(
    instance: &Instance,
    wanted: Option<&str>,
    backend: Option<Backend>,
) -> Result<Adapter> {
    let mut found = adapters(instance)?;
    let listing: Vec<String> = found
        .iter()
        .enumerate()
        .map(|(index, one)| format!("{index}: {}", one.info.name))
        .collect();
    let index = match wanted {
        Some(wanted) => wanted.parse().ok().filter(|&index| index < found.len()).or_else(|| {
            let wanted = wanted.to_lowercase();
            found.iter().position(|one| one.info.name.to_lowercase().contains(&wanted))
        }),
        None => (0..found.len()).min_by_key(|&index| {
            let one = &found[index];
            (one.backend(backend).is_err(), one.info.software, !one.is_discrete)
        }),
    };
    let Some(index) = index else {
        bail!("no device matches `{}`; there are {}", wanted.unwrap_or(""), listing.join(", "))
    };
    Ok(found.swap_remove(index))
}
