//! Vulkan made safe. It knows nothing of buildings.
//!
//! Work is recorded and awaited in [`Gpu::run`], so outside that call the GPU is past every
//! resource and each can free itself on drop. Images stay in the GENERAL layout, shaders reach
//! buffers by address and images through one bindless set, and all pipelines share one layout.

mod acceleration;
mod adapter;
mod bindless;
mod buffer;
mod commands;
mod device;
mod features;
mod handle;
mod image;
mod instance;
mod overlay;
mod pipeline;
mod pipeline_cache;
mod raster;
mod swapchain;
#[cfg(test)]
mod tests;

pub use acceleration::{Placement, Structure, Triangles};
pub use adapter::{Backend, DeviceInfo, list_devices};
pub use ash::vk::Format;
pub use bindless::{Addressing, Slot};
pub use buffer::{Buffer, Mirror};
pub use commands::{Commands, LaunchSize, PassTime, Spent};
pub use device::{Gpu, GpuOptions};
pub use handle::{Device, DeviceOptions};
pub use image::{Image, ImageShape, texel_bytes};
pub use instance::ValidationLog;
pub use overlay::Overlay;
pub use pipeline::{ComputeShader, TracingShader};
pub use raster::{Blend, DepthUse, Draw, RasterShader};
pub use swapchain::{Swapchain, surface_extensions};
