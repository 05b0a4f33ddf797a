//! Draws a world. `frame.rs` lists the passes in order.

mod baked;
mod bakery;
mod budget;
mod camera;
pub mod capture;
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
mod renderer;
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
pub use bakery::TASK as BAKING_TASK;
pub use frame::{FramePlan, Sample};
pub use passes::interiors::NAMES as INTERIOR_PASSES;
pub use renderer::{FrameTimes, Renderer, RendererOptions, View};
pub use room::RoomOnGpu;
pub use settings::{Mode, ParallaxStage, Settings};
pub use streaming::Streamed;
pub use targets::Targets;
pub use textures::Textures;
pub use world::WorldOnGpu;
