//! Lamplight draws a furnished room behind every window of a city.
//!
//! To put them into a Vulkan renderer of your own, start at [`interiors`]. That is all there is
//! without the default feature `app`.
//!
//! With it, load a `Scene` or build one with a `SceneBuilder`, open a [`Device`], and draw with a
//! `Renderer`:
//!
//! ```no_run
//! # #[cfg(feature = "app")] {
//! use lamplight::{Device, DeviceOptions, Renderer, RendererOptions, Scene, Settings};
//!
//! let scene = Scene::load("street", None)?;
//! let device = Device::open(&DeviceOptions::default())?;
//! let mut renderer = Renderer::new(&device, &scene, RendererOptions::default())?;
//! let picture = renderer.still(scene.shot("night")?, &Settings::default(), [1280, 720], 4)?;
//! picture.save("night.png")?;
//! # }
//! # anyhow::Ok(())
//! ```

mod event;
mod files;
mod gpu;
pub mod interiors;
pub mod mesh;

#[cfg(feature = "app")]
mod city;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod export;
#[cfg(feature = "app")]
mod geometry;
#[cfg(feature = "app")]
mod hash;
#[cfg(feature = "app")]
mod import;
#[cfg(feature = "app")]
mod inspect;
#[cfg(feature = "app")]
mod load;
#[cfg(feature = "app")]
mod measure;
#[cfg(feature = "app")]
mod outputs;
#[cfg(feature = "app")]
mod placement;
#[cfg(feature = "app")]
mod render;
#[cfg(feature = "app")]
mod rooms;
#[cfg(feature = "app")]
mod scene;
#[cfg(feature = "app")]
mod text;
#[cfg(feature = "app")]
mod viewer;

pub use event::{Event, Listener};
pub use gpu::{
    Access, Buffer, Commands, Handle, Image, ImageShape, InFlight, IndirectLaunch, Resource,
    ResourceId,
};
pub use gpu::{
    Backend, Device, DeviceError, DeviceInfo, DeviceOptions, Features, HostDevice, Requirements,
};
pub use gpu::{PassTime, ValidationLog, default_cache_folder, list_devices};
// Their types are in this API.
pub use {ash, glam, image};

#[cfg(feature = "app")]
pub use self::{
    cli::run_command_line,
    export::Export,
    inspect::{Inspection, inspect, inspect_with},
    load::{LoadOptions, Rooms},
    measure::bake::{BakeOptions, BakedRoom},
    measure::flip::{FlipMap, flip},
    render::capture::{Aov, Capture, PendingCapture},
    render::{FrameTimes, Renderer, RendererOptions, View},
    render::{Mode, ParallaxStage, Settings, ToneMap},
    scene::clock::{format_time, parse_time},
    scene::shot::{CameraPath, Shot},
    scene::{Scene, SceneBuilder},
};
