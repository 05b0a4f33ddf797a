//! Lamplight draws a furnished room behind every window of a city.
//!
//! Load a [`Scene`], open a [`Device`], and draw with a [`Renderer`]:
//!
//! ```no_run
//! use lamplight::{Device, DeviceOptions, Renderer, RendererOptions, Scene, Settings};
//!
//! let scene = Scene::load("street", None)?;
//! let device = Device::open(&DeviceOptions::default())?;
//! let mut renderer = Renderer::new(&device, &scene, RendererOptions::default())?;
//! let picture = renderer.still(scene.shot("night")?, &Settings::default(), [1280, 720], 4)?;
//! picture.save("night.png")?;
//! # anyhow::Ok(())
//! ```

mod bake;
mod city;
mod cli;
mod event;
mod export;
mod files;
mod geometry;
mod gpu;
mod import;
mod inspect;
mod interiors;
mod load;
mod measure;
mod mesh;
mod outputs;
mod placement;
mod render;
mod rooms;
mod scene;
mod text;
mod viewer;

pub use cli::run_command_line;
pub use event::{Event, Listener};
pub use export::Export;
pub use gpu::{Backend, DeviceInfo, PassTime, ValidationLog, list_devices};
pub use gpu::{Device, DeviceOptions};
pub use inspect::{Inspection, inspect, inspect_with};
pub use load::{LoadOptions, Rooms};
pub use measure::bake::{BakeOptions, BakedRoom};
pub use measure::flip::{FlipMap, flip};
pub use render::capture::{Aov, Capture};
pub use render::{FrameTimes, Renderer, RendererOptions, View};
pub use render::{Mode, ParallaxStage, Settings};
pub use scene::Scene;
pub use scene::clock::{format_time, parse_time};
pub use scene::shot::{CameraPath, Shot};
// Their types are in this API.
pub use {glam, image};
