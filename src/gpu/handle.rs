//! The public handle of a GPU, and the two ways to get one.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use ash::vk;

use super::adapter::{Backend, DeviceInfo};
use super::device::{Gpu, lock};
use super::instance::ValidationLog;
use super::requirements::Requirements;

/// Where bakes and compiled pipelines are kept by default: `LAMPLIGHT_CACHE`, or else `lamplight`
/// in the user's cache folder.
pub fn default_cache_folder() -> PathBuf {
    let moved = std::env::var_os("LAMPLIGHT_CACHE").filter(|folder| !folder.is_empty());
    moved.map_or_else(
        || dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("lamplight"),
        PathBuf::from,
    )
}

/// Which device to open, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeviceOptions {
    /// An index from [`list_devices`](crate::list_devices), or part of a name. `None` takes the best.
    pub device: Option<String>,
    /// `None` takes the first that the device has. A named one that is missing is an error.
    pub backend: Option<Backend>,
    /// Turns the validation layer on, synchronization checks included, and gathers what it says.
    pub validation: Option<ValidationLog>,
    /// The folder in which compiled pipelines and compressed textures are kept; `None` makes them
    /// on each run. The default is [`default_cache_folder`].
    pub cache: Option<PathBuf>,
    /// Whether bakes and large textures are block-compressed, on a device that can sample them so.
    /// `None` spares a software driver, which samples blocks slowly. The pictures are alike.
    pub block_textures: Option<bool>,
}

impl Default for DeviceOptions {
    fn default() -> Self {
        Self {
            device: None,
            backend: None,
            validation: None,
            cache: Some(default_cache_folder()),
            block_textures: None,
        }
    }
}

/// A host's own Vulkan device, for [`Device::adopt`].
#[derive(Clone)]
pub struct HostDevice {
    /// Of Vulkan 1.3 or later.
    pub instance: ash::Instance,
    /// What `device` was created from.
    pub physical_device: vk::PhysicalDevice,
    /// Created with the extensions and features of `requirements`.
    pub device: ash::Device,
    /// Those of `physical_device`.
    pub requirements: Requirements,
    /// The family of `queue`, which does graphics and compute.
    pub queue_family: u32,
    /// The queue that the host's frames go to. Lamplight submits its uploads and bakes there, under
    /// this lock, which the host must also hold whenever it uses the queue.
    pub queue: Arc<Mutex<vk::Queue>>,
    /// Whether the instance has `VK_EXT_debug_utils`, so that passes get labels.
    pub debug_labels: bool,
}

/// A GPU. Clones share it, and any number of threads may draw and bake on it at once.
#[derive(Clone)]
pub struct Device {
    pub(crate) gpu: Arc<Gpu>,
}

impl Device {
    /// Opens a device without a window.
    ///
    /// # Errors
    ///
    /// If there is no Vulkan 1.3 driver, or no device that meets the options.
    pub fn open(options: &DeviceOptions) -> Result<Self> {
        Self::open_with_surface(options, Vec::new())
    }

    pub(crate) fn open_with_surface(
        options: &DeviceOptions,
        surface_extensions: Vec<&'static std::ffi::CStr>,
    ) -> Result<Self> {
        let device = Self { gpu: Gpu::open(options, &surface_extensions)? };
        #[cfg(feature = "app")]
        if let Some(folder) = super::reload::named_folder() {
            device.reload_shaders(&folder)?;
        }
        Ok(device)
    }

    /// Works on a host's device, and never destroys it. `cache` is as [`DeviceOptions::cache`].
    ///
    /// # Errors
    ///
    /// If the device fails.
    ///
    /// # Safety
    ///
    /// Each field of `host` is as its documentation says, and the host's device outlives this value,
    /// its clones and all that is made with them.
    pub unsafe fn adopt(host: &HostDevice, cache: Option<&Path>) -> Result<Self> {
        // SAFETY: the caller's promise.
        Ok(Self { gpu: unsafe { Gpu::adopt(host, cache) }? })
    }

    /// What it is.
    pub fn info(&self) -> &DeviceInfo {
        self.gpu.info()
    }

    /// The back end that traces its rays.
    pub fn backend(&self) -> Backend {
        self.gpu.backend()
    }

    /// The memory that Lamplight's buffers and images hold on it. It first waits for Lamplight's
    /// own submissions, so that what has been dropped is not counted.
    pub fn allocated_bytes(&self) -> u64 {
        // A lost device still holds its memory.
        let _ = self.gpu.wait_idle();
        lock(&self.gpu.allocator).generate_report().total_allocated_bytes
    }

    /// While this is on, there is a full barrier before every command and a wait after every
    /// submission. It is slower, and a picture that it changes shows a missing barrier.
    pub fn serialize_passes(&self, is_on: bool) {
        self.gpu.serializes_passes.store(is_on, Ordering::Relaxed);
    }

    /// The layouts of [`Commands::descriptor_sets`](crate::Commands::descriptor_sets), for a host's
    /// own pipelines. They live as long as the device.
    pub fn descriptor_set_layouts(&self) -> [vk::DescriptorSetLayout; 2] {
        [self.gpu.bindless.set_layout, self.gpu.bindless.constants_layout]
    }
}
