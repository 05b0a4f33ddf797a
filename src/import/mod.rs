//! glTF files to meshes, materials and lights.

pub mod animation;
pub mod cache;
pub mod gltf;
mod ktx;
pub mod limits;
pub mod memory;
pub mod model;
pub mod names;
pub mod picture;
pub mod sandbox;
pub mod source;
