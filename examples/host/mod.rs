//! The least renderer that can host the interiors.

pub mod camera;
pub mod frames;
mod memory;
mod raster;
pub mod town;
pub mod vulkan;
