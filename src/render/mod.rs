//! Lamplight's own renderer: a visibility buffer, outdoor light and post-processing around the
//! [interiors](crate::interiors), which it uses as any other host would. `frame.rs` lists the passes.

mod budget;
mod camera;
pub mod capture;
mod constants;
mod culling;
mod cut;
mod district;
mod exposure;
pub mod film;
mod forward;
mod frame;
mod in_flight;
mod light_grid;
mod lods;
mod passes;
mod patches;
pub(crate) mod pipelines;
mod pool_grid;
mod ray_buffer;
mod records;
mod renderer;
mod sample;
mod scenery;
mod settings;
mod streaming;
mod targets;
mod tiles;
mod times;
mod traffic;
mod view;

pub use renderer::{Renderer, RendererOptions};
pub use settings::{Mode, ParallaxStage, Settings, ToneMap};
pub use times::{FrameTimes, is_interior_pass};
pub use view::View;

/// The structures of `glsl/render/layout/`, as the build writes them in Rust.
#[allow(dead_code, reason = "some constants and structures are read by shaders alone")]
mod layout {
    pub use crate::gpu::layout::*;
    include!(concat!(env!("OUT_DIR"), "/render_layout.rs"));
}

/// The SPIR-V of `glsl/render/passes/`: a constant for each file, written by the build.
mod shaders {
    include!(concat!(env!("OUT_DIR"), "/render_shaders.rs"));
}
