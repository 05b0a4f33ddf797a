//! Draws a world. `frame.rs` lists the passes in order.

mod baked;
mod camera;
mod cull;
mod frame;
pub mod layout;
mod light_grid;
mod mesh;
mod passes;
#[cfg(test)]
mod ray_tests;
mod room;
mod settings;
pub mod shaders;
mod targets;
mod textures;
mod world;

pub use baked::{BakeOnGpu, BakeTexture, BaselineOnGpu};
pub use frame::{FramePlan, Sample};
pub use passes::interiors::NAMES as INTERIOR_PASSES;
pub use room::RoomOnGpu;
pub use settings::{Mode, ParallaxStage, Settings};
pub use targets::Targets;
pub use textures::Textures;
pub use world::WorldOnGpu;
