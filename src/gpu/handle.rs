//! Opening a GPU.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::gpu::{Backend, DeviceInfo, Gpu, GpuOptions, ValidationLog};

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
    /// The folder in which the driver's compiled pipelines are kept; `None` compiles them on each
    /// run. The default is that of [`RendererOptions::cache`](crate::RendererOptions::cache).
    pub cache: Option<PathBuf>,
    /// Whether bakes stay block-compressed on a device that can sample them so. `None` decodes
    /// them for a software driver, which samples blocks slowly. The pictures are alike.
    pub block_textures: Option<bool>,
}

impl Default for DeviceOptions {
    fn default() -> Self {
        let cache = Some(crate::bake::cache::default_folder());
        Self { device: None, backend: None, validation: None, cache, block_textures: None }
    }
}

/// An open GPU. Clones share it; draw with one renderer at a time.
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
        let DeviceOptions { device, backend, validation, cache, block_textures } = options.clone();
        Ok(Self {
            gpu: Gpu::open(&GpuOptions {
                device,
                backend,
                validation,
                cache,
                block_textures,
                surface_extensions,
            })?,
        })
    }

    /// What it is.
    pub fn info(&self) -> &DeviceInfo {
        self.gpu.info()
    }

    /// The back end that traces its rays.
    pub fn backend(&self) -> Backend {
        self.gpu.backend()
    }

    /// The memory that buffers and images hold on it.
    pub fn allocated_bytes(&self) -> u64 {
        self.gpu.allocated_bytes()
    }
}
