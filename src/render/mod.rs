//! Draws a world. `frame.rs` lists the passes in order.

mod baked;
mod camera;
mod cull;
mod district;
mod frame;
pub mod layout;
mod light_grid;
mod mesh;
mod passes;
#[cfg(test)]
mod ray_tests;
mod records;
mod room;
mod scenery;
mod settings;
pub mod shaders;
mod streaming;
mod targets;
mod textures;
mod traffic;
mod world;

pub use baked::{BakeOnGpu, BakeTexture, BaselineOnGpu};
pub use frame::{FramePlan, Sample};
pub use passes::interiors::NAMES as INTERIOR_PASSES;
pub use room::RoomOnGpu;
pub use settings::{Mode, ParallaxStage, Settings};
pub use streaming::Streamed;
pub use targets::Targets;
pub use textures::Textures;
pub use world::WorldOnGpu;
