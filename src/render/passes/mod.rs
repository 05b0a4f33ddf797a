//! The passes. Each takes what it reads by `&` and what it writes by `&mut`, and launches the shaders
//! of `glsl/render/passes/` that it names.

pub mod culling;
pub mod outdoors;
pub mod post;
pub mod raster;
pub mod rays;
pub mod reference;
