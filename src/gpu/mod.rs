//! A thin layer over Vulkan. It knows nothing of rooms or buildings.
//!
//! Work is recorded into [`Commands`] and submitted without a wait, under one timeline
//! semaphore. A resource may be dropped at any time: it is destroyed once the GPU has finished all
//! that could have used it. Each command declares its [`Access`], from which the barriers follow.
//!
//! Images stay in the GENERAL layout. Shaders reach buffers by address and images through one
//! bindless set, and all pipelines share one layout.

// Lamplight's own renderer is the only user of rasterization and of some helpers.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod acceleration;
mod adapter;
mod barriers;
mod bc7;
mod bindless;
mod budget;
mod buffer;
#[cfg(feature = "app")]
mod canvas;
mod commands;
mod constants;
mod device;
pub mod disk_cache;
mod error;
mod garbage;
mod handle;
mod image;
mod instance;
mod launch;
pub mod layout;
mod limits;
mod mesh;
#[cfg(feature = "app")]
mod overlay;
mod pipeline;
mod pipeline_cache;
mod queue;
mod raster;
#[cfg(test)]
mod ray_tests;
mod readback;
#[cfg(feature = "app")]
mod reload;
mod requirements;
mod shader_list;
mod submission;
#[cfg(feature = "app")]
mod swapchain;
#[cfg(test)]
pub mod tests;
mod textures;
mod uploads;

pub use acceleration::{Blas, Tlas, TlasInstance, Triangles};
pub use adapter::{Backend, DeviceInfo, list_devices};
pub use ash::vk::Format;
pub(crate) use barriers::resource_group;
pub use barriers::{Access, Handle, Resource, ResourceId};
pub use bindless::{Addressing, Slot};
pub use buffer::Buffer;
#[cfg(feature = "app")]
pub use canvas::Canvas;
pub use commands::{Commands, InFlight};
pub use constants::ConstantsSet;
pub use device::{Gpu, lock};
pub use error::{CannotPresent, DeviceError};
pub use handle::{Device, DeviceOptions, HostDevice, default_cache_folder};
pub use image::{Image, ImageShape, texel_bytes};
pub use instance::ValidationLog;
pub use launch::{IndirectLaunch, LaunchSize, Threads};
pub use mesh::{MeshOnGpu, MeshSource, gpu_triangle};
#[cfg(feature = "app")]
pub use overlay::Overlay;
pub use pipeline::{ComputeShader, Shader, TracingShader};
pub(crate) use queue::Lane;
pub use raster::{Attachments, Blend, DepthUse, Draw, RasterShader};
pub use readback::Readback;
#[cfg(feature = "app")]
pub use reload::shader_folder;
pub use requirements::{Features, Requirements};
pub use submission::{PassTime, Submission};
#[cfg(feature = "app")]
pub use swapchain::{Swapchain, surface_extensions};
pub use textures::Textures;

/// How many frames the CPU may have submitted before the GPU has finished the first of them.
pub const FRAMES_IN_FLIGHT: usize = 2;

/// The SPIR-V of `glsl/common/passes/`: a constant for each file, written by the build.
mod shaders {
    include!(concat!(env!("OUT_DIR"), "/common_shaders.rs"));
}
pub(crate) use shaders::{RAY_RAHIT, RAY_RCHIT, RAY_RMISS};
