//! The logical device, whether opened here or adopted from a host, and all that lives as long as it.

use std::ffi::CStr;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use ash::{ext, khr, vk};
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{
    Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc,
};

use super::adapter::{Adapter, Backend, DeviceInfo, choose};
use super::bindless::Bindless;
use super::constants::ConstantBlock;
use super::disk_cache;
use super::error::{CannotPresent, Checked};
use super::garbage::{Destructor, Garbage};
use super::handle::{DeviceOptions, HostDevice};
use super::image::Image;
use super::instance::{Instance, lock_loader};
use super::pipeline::Pipelines;
use super::pipeline_cache::PipelineCache;
use super::queue::Queue;
use super::requirements::Requirements;
use super::submission::Pools;
use super::uploads::Uploads;

/// A larger resource gets memory of its own. It would often open a new block, which a small one
/// could then keep long after the large one is gone.
const MOST_SHARED_BYTES: u64 = 16 << 20;

pub struct Gpu {
    pub(super) device: ash::Device,
    pub(super) instance: ash::Instance,
    pub(super) adapter: Adapter,
    pub(super) cache_folder: Option<PathBuf>,
    pub(super) queue: Queue,
    /// The queue families that share every resource. It is empty if there is only one.
    pub(super) sharing_families: Vec<u32>,
    pub(super) allocator: ManuallyDrop<Arc<Mutex<Allocator>>>,
    pub(super) bindless: Bindless,
    /// Destroys the image that [`Image::keep_blank`] has made, when the device closes.
    pub(super) blank_image: Mutex<Option<Destructor>>,
    pub(super) pipelines: Mutex<Pipelines>,
    pub(super) pipeline_cache: PipelineCache,
    pub(super) garbage: Mutex<Garbage>,
    pub(super) uploads: Mutex<Uploads>,
    pub(super) idle_pools: Mutex<Vec<Pools>>,
    pub(super) idle_constants: Mutex<Vec<ConstantBlock>>,
    pub(super) labels: Option<ext::debug_utils::Device>,
    pub(super) acceleration: khr::acceleration_structure::Device,
    pub(super) ray_pipelines: khr::ray_tracing_pipeline::Device,
    pub(super) ray_limits: RayLimits,
    pub(super) serializes_passes: AtomicBool,
    backend: Backend,
    samples_blocks: bool,
    /// `None` if the device is a host's, which that host destroys.
    pub(super) own_instance: Option<Instance>,
}

/// Sizes and alignments in bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct RayLimits {
    pub scratch_alignment: u64,
    pub handle_size: u64,
    pub table_alignment: u64,
}

impl Gpu {
    /// `surface_extensions` are the instance extensions that a window needs, if there will be one.
    pub fn open(
        options: &DeviceOptions,
        surface_extensions: &[&'static CStr],
    ) -> Result<Arc<Self>> {
        disk_cache::limit()?;
        let instance = Instance::new(options.validation.clone(), surface_extensions)?;
        let adapter = choose(&instance, options.device.as_deref(), options.backend)?;
        let requirements = Requirements::of_adapter(&adapter, options.backend)?;
        let presents = !surface_extensions.is_empty();
        if presents && !adapter.has_swapchains {
            return Err(CannotPresent(khr::swapchain::NAME).into());
        }
        let (device, queues) = create_device(&instance.raw, &adapter, &requirements, presents)
            .with_context(|| format!("could not open {}", adapter.info.name))?;
        let host = HostDevice {
            instance: instance.raw.clone(),
            physical_device: adapter.raw,
            device,
            requirements,
            queue_family: adapter.queue_family,
            queue: Arc::new(Mutex::new(queues[0])),
            debug_labels: instance.has_labels,
        };
        let mut gpu = Self::over(&host, adapter, queues.get(1).copied(), options.cache.as_deref())?;
        if let Some(wanted) = options.block_textures {
            gpu.samples_blocks = wanted && gpu.adapter.has_block_textures;
        }
        gpu.own_instance = Some(instance);
        gpu.shared()
    }

    /// # Safety
    /// As [`Device::adopt`](super::Device::adopt).
    pub(super) unsafe fn adopt(host: &HostDevice, cache: Option<&Path>) -> Result<Arc<Self>> {
        let adapter = Adapter::describe(&host.instance, host.physical_device)?;
        let adapter = Adapter { queue_family: host.queue_family, compute_queues: None, ..adapter };
        Self::over(host, adapter, None, cache)?.shared()
    }

    fn shared(self) -> Result<Arc<Self>> {
        let gpu = Arc::new(self);
        Image::keep_blank(&gpu)?;
        Ok(gpu)
    }

    fn over(
        host: &HostDevice,
        adapter: Adapter,
        present_queue: Option<vk::Queue>,
        cache: Option<&Path>,
    ) -> Result<Self> {
        let (instance, device, backend) =
            (&host.instance, &host.device, host.requirements.backend());
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.clone(),
            device: device.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: true,
            allocation_sizes: gpu_allocator::AllocationSizes::new(64 << 20, 32 << 20),
        });
        let _turn = lock_loader();
        let (family, count) = adapter.compute_queues.unwrap_or_default();
        // SAFETY: an adapter keeps these only if the device was made with them.
        let compute =
            Vec::from_iter((0..count).map(|it| unsafe { device.get_device_queue(family, it) }));
        let families = (count > 0).then(|| vec![adapter.queue_family, family]);
        Ok(Self {
            sharing_families: families.unwrap_or_default(),
            allocator: ManuallyDrop::new(Arc::new(Mutex::new(allocator.checked()?))),
            queue: Queue::new(device, host.queue.clone(), present_queue, compute)?,
            bindless: Bindless::new(device)?,
            blank_image: Mutex::default(),
            pipelines: Mutex::default(),
            pipeline_cache: PipelineCache::load(device, &adapter, backend, cache)?,
            garbage: Mutex::default(),
            uploads: Mutex::default(),
            idle_pools: Mutex::default(),
            idle_constants: Mutex::default(),
            labels: host.debug_labels.then(|| ext::debug_utils::Device::new(instance, device)),
            acceleration: khr::acceleration_structure::Device::new(instance, device),
            ray_pipelines: khr::ray_tracing_pipeline::Device::new(instance, device),
            ray_limits: ray_limits(instance, &adapter),
            serializes_passes: AtomicBool::new(false),
            samples_blocks: adapter.has_block_textures && !adapter.info.software,
            device: device.clone(),
            instance: instance.clone(),
            cache_folder: cache.map(Path::to_owned),
            adapter,
            backend,
            own_instance: None,
        })
    }

    pub fn info(&self) -> &DeviceInfo {
        &self.adapter.info
    }

    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Whether block-compressed textures are sampled as they are, rather than decoded first.
    pub fn samples_blocks(&self) -> bool {
        self.samples_blocks
    }

    /// Whether there is a second queue, for compute work beside the graphics.
    pub fn has_compute_queue(&self) -> bool {
        self.adapter.compute_queues.is_some()
    }

    pub(super) fn sharing_mode(&self) -> vk::SharingMode {
        if self.has_compute_queue() {
            vk::SharingMode::CONCURRENT
        } else {
            vk::SharingMode::EXCLUSIVE
        }
    }

    /// The longest side that a 2D image may have.
    pub fn largest_image_side(&self) -> u32 {
        self.adapter.limits.max_image_dimension2_d
    }

    pub(super) fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        // With a null handle the memory is not tied to one resource, so it may be of any size.
        let allocation_scheme = if requirements.size > MOST_SHARED_BYTES {
            AllocationScheme::DedicatedBuffer(vk::Buffer::null())
        } else {
            AllocationScheme::GpuAllocatorManaged
        };
        let wanted =
            AllocationCreateDesc { name: "", requirements, location, linear, allocation_scheme };
        let allocation = lock(&self.allocator).allocate(&wanted);
        allocation
            .checked()
            .with_context(|| format!("could not get {} MiB of GPU memory", requirements.size >> 20))
    }

    pub(super) fn free(&self, allocation: Allocation) {
        // Freeing fails only for an allocation that is not this allocator's.
        let _ = lock(&self.allocator).free(allocation);
    }
}

/// Locks a mutex and ignores poisoning. A panic elsewhere leaves these plain containers usable, and
/// drops must still free what is in them.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Also returns its queues: one for the work, and one to present with if it can have a second.
fn create_device(
    instance: &ash::Instance,
    adapter: &Adapter,
    requirements: &Requirements,
    presents: bool,
) -> Result<(ash::Device, Vec<vk::Queue>)> {
    let mut extensions = requirements.extensions();
    extensions.extend(presents.then_some(khr::swapchain::NAME));
    let extensions: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
    let count = if presents { adapter.queue_count.min(2) } else { 1 };
    let of_family = |(family, count): (u32, u32)| {
        let info = vk::DeviceQueueCreateInfo::default().queue_family_index(family);
        info.queue_priorities(&[1.0; 2][..count as usize])
    };
    let families = [(adapter.queue_family, count)].into_iter();
    let queues = Vec::from_iter(families.chain(adapter.compute_queues).map(of_family));
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&extensions);
    let mut features = requirements.features();
    let _turn = lock_loader();
    // SAFETY: everything that `info` points to lives until the call returns, and the queues exist.
    unsafe {
        let device = instance.create_device(adapter.raw, &features.enable(info), None).checked()?;
        let queues =
            (0..count).map(|index| device.get_device_queue(adapter.queue_family, index)).collect();
        Ok((device, queues))
    }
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
        // SAFETY: every resource and ticket holds an `Arc` of the GPU, so none is left, and after the
        // wait nothing is running. The allocator is not touched again after it is dropped.
        unsafe {
            if self.own_instance.is_some() {
                let _ = self.device.device_wait_idle();
            } else {
                let _ = self.queue.wait(&self.device, self.queue.submitted());
            }
            let garbage = lock(&self.garbage).due(u64::MAX);
            let blank = lock(&self.blank_image).take();
            garbage.into_iter().chain(blank).for_each(|destructor| destructor(self));
            lock(&self.idle_pools).drain(..).for_each(|pools| pools.destroy(&self.device));
            lock(&self.idle_constants).drain(..).for_each(|mut block| block.destroy(self));
            lock(&self.pipelines).destroy(self);
            self.device.destroy_pipeline_cache(self.pipeline_cache.raw, None);
            self.bindless.destroy(&self.device);
            self.queue.destroy(&self.device);
            ManuallyDrop::drop(&mut self.allocator);
            if self.own_instance.is_some() {
                let _turn = lock_loader();
                self.device.destroy_device(None);
            }
        }
    }
}
