//! The logical device and all that lives as long as it does.

use std::ffi::CStr;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use ash::{khr, vk};
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};

use super::adapter::{Adapter, Backend, DeviceInfo, choose};
use super::bindless::Bindless;
use super::commands::Recorder;
use super::features::Features;
use super::instance::{Instance, ValidationLog};
use super::pipeline::Pipelines;
use super::pipeline_cache::PipelineCache;

#[derive(Clone, Debug, Default)]
pub struct GpuOptions {
    /// An index, or part of a name.
    pub device: Option<String>,
    pub backend: Option<Backend>,
    pub validation: Option<ValidationLog>,
    /// The folder for compiled pipelines.
    pub cache: Option<PathBuf>,
    pub block_textures: Option<bool>,
    /// The instance extensions that a window's surface needs; empty without a window.
    pub surface_extensions: Vec<&'static CStr>,
}

pub struct Gpu {
    pub(super) device: ash::Device,
    pub(super) adapter: Adapter,
    pub(super) queue: Mutex<vk::Queue>,
    pub(super) allocator: ManuallyDrop<Arc<Mutex<Allocator>>>,
    pub(super) bindless: Bindless,
    pub(super) pipelines: Mutex<Pipelines>,
    pub(super) pipeline_cache: vk::PipelineCache,
    pub(super) idle_recorders: Mutex<Vec<Recorder>>,
    pub(super) labels: Option<ash::ext::debug_utils::Device>,
    pub(super) structures: khr::acceleration_structure::Device,
    pub(super) ray_pipelines: khr::ray_tracing_pipeline::Device,
    pub(super) ray_limits: RayLimits,
    backend: Backend,
    samples_blocks: bool,
    pub(super) instance: Instance,
}

/// Sizes and alignments in bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct RayLimits {
    pub scratch_alignment: u64,
    pub handle_size: u64,
    pub table_alignment: u64,
}

impl Gpu {
    pub fn open(options: &GpuOptions) -> Result<Arc<Self>> {
        let instance = Instance::new(options.validation.clone(), &options.surface_extensions)?;
        let (adapter, backend) = choose(&instance, options.device.as_deref(), options.backend)?;
        let presents = !options.surface_extensions.is_empty();
        let device = create_device(&instance.raw, &adapter, backend, presents)
            .with_context(|| format!("could not open {}", adapter.info.name))?;
        let mut allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: device.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: true,
            allocation_sizes: gpu_allocator::AllocationSizes::new(64 << 20, 32 << 20),
        })?;
        let cache = PipelineCache::load(&device, &adapter, backend, options.cache.as_deref())?;
        Ok(Arc::new(Self {
            // SAFETY: the device was made with one queue of this family.
            queue: Mutex::new(unsafe { device.get_device_queue(adapter.queue_family, 0) }),
            bindless: Bindless::new(&device, &mut allocator)?,
            allocator: ManuallyDrop::new(Arc::new(Mutex::new(allocator))),
            pipeline_cache: cache.raw,
            pipelines: Mutex::new(Pipelines::new(cache)),
            idle_recorders: Mutex::default(),
            labels: instance
                .has_labels
                .then(|| ash::ext::debug_utils::Device::new(&instance.raw, &device)),
            structures: khr::acceleration_structure::Device::new(&instance.raw, &device),
            ray_pipelines: khr::ray_tracing_pipeline::Device::new(&instance.raw, &device),
            ray_limits: ray_limits(&instance.raw, &adapter),
            samples_blocks: adapter.has_block_textures
                && options.block_textures.unwrap_or(!adapter.info.software),
            device,
            adapter,
            backend,
            instance,
        }))
    }

    pub fn info(&self) -> &DeviceInfo {
        &self.adapter.info
    }

    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Whether block-compressed textures are to stay so.
    pub fn samples_blocks(&self) -> bool {
        self.samples_blocks
    }

    /// The longest side that a 2D image may have.
    pub fn largest_image_side(&self) -> u32 {
        self.adapter.limits.max_image_dimension2_d
    }

    pub fn allocated_bytes(&self) -> u64 {
        lock(&self.allocator).generate_report().total_allocated_bytes
    }

    pub(super) fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        allocate(&mut lock(&self.allocator), requirements, location, linear)
    }

    pub(super) fn free(&self, allocation: Allocation) {
        // Freeing fails only for an allocation that is not this allocator's.
        let _ = lock(&self.allocator).free(allocation);
    }
}

pub(super) fn allocate(
    allocator: &mut Allocator,
    requirements: vk::MemoryRequirements,
    location: MemoryLocation,
    linear: bool,
) -> Result<Allocation> {
    let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
    allocator
        .allocate(&AllocationCreateDesc {
            name: "",
            requirements,
            location,
            linear,
            allocation_scheme,
        })
        .with_context(|| format!("could not get {} MiB of GPU memory", requirements.size >> 20))
}

/// A panic elsewhere leaves these plain containers usable, and drops must still free what is in them.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn create_device(
    instance: &ash::Instance,
    adapter: &Adapter,
    backend: Backend,
    presents: bool,
) -> Result<ash::Device> {
    let mut extensions = backend.extensions();
    extensions.extend(presents.then_some(khr::swapchain::NAME));
    extensions.extend(adapter.is_portability_subset.then_some(khr::portability_subset::NAME));
    let extensions: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
    let Features { core, mut core_12, mut core_13 } = Features::needed();
    let core = core.texture_compression_bc(adapter.has_block_textures);
    let mut structures =
        vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default().acceleration_structure(true);
    let mut queries = vk::PhysicalDeviceRayQueryFeaturesKHR::default().ray_query(true);
    let mut pipelines = vk::PhysicalDeviceRayTracingPipelineFeaturesKHR::default()
        .ray_tracing_pipeline(true)
        .ray_tracing_pipeline_trace_rays_indirect(true);
    let queues = [vk::DeviceQueueCreateInfo::default()
        .queue_family_index(adapter.queue_family)
        .queue_priorities(&[1.0])];
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&extensions)
        .enabled_features(&core)
        .push_next(&mut core_12)
        .push_next(&mut core_13);
    let info = match backend {
        Backend::RayQuery => info.push_next(&mut structures).push_next(&mut queries),
        Backend::RayPipeline => info.push_next(&mut structures).push_next(&mut pipelines),
        Backend::Compute => info,
    };
    // SAFETY: everything that `info` points to lives until the call returns.
    Ok(unsafe { instance.create_device(adapter.raw, &info, None) }?)
}

fn ray_limits(instance: &ash::Instance, adapter: &Adapter) -> RayLimits {
    let mut structures = vk::PhysicalDeviceAccelerationStructurePropertiesKHR::default();
    let mut pipelines = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default();
    let mut chain = vk::PhysicalDeviceProperties2::default()
        .push_next(&mut structures)
        .push_next(&mut pipelines);
    // SAFETY: drivers leave alone the structures of extensions that they lack.
    unsafe { instance.get_physical_device_properties2(adapter.raw, &mut chain) };
    RayLimits {
        scratch_alignment: structures.min_acceleration_structure_scratch_offset_alignment.into(),
        handle_size: pipelines.shader_group_handle_size.into(),
        table_alignment: pipelines.shader_group_base_alignment.into(),
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: every resource holds an `Arc` of the GPU, so none is left, and nothing is running.
        // The allocator is not touched again after it is dropped.
        unsafe {
            let _ = self.device.device_wait_idle();
            for recorder in lock(&self.idle_recorders).drain(..) {
                recorder.destroy(&self.device);
            }
            let mut allocator = lock(&self.allocator);
            lock(&self.pipelines).destroy(&self.device, &mut allocator);
            self.bindless.destroy(&self.device, &mut allocator);
            drop(allocator);
            ManuallyDrop::drop(&mut self.allocator);
            self.device.destroy_device(None);
        }
    }
}
