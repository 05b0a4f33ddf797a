//! The technique: a furnished room behind every window, as passes that a Vulkan renderer records
//! into its own command buffer.
//!
//! ```no_run
//! # use lamplight::interiors::*;
//! # use lamplight::{Commands, Device, Image, glam::*};
//! # fn host(device: &Device, kinds: &[std::sync::Arc<RoomKind>], rooms: &[Room], windows: &[Window],
//! #     command_buffer: lamplight::ash::vk::CommandBuffer, window_ids: &Image, radiance: &mut Image,
//! #     view_from_world: DMat4, clip_from_view: Mat4) -> anyhow::Result<()> {
//! let mut interiors = Interiors::new(device, kinds, Options::default())?; // bakes, or reads the cache
//! let building = interiors.add(rooms, windows)?;
//! let mut view = interiors.view(radiance.size())?;
//!
//! // In each frame, after drawing `building.window_ids()` into an image:
//! let inputs = Inputs::new(window_ids, view_from_world, clip_from_view, 21.0);
//! let mut commands = unsafe { Commands::wrap(device, command_buffer) };
//! interiors.record(&mut commands, &mut view, &inputs, Outputs::new(radiance))?; // no submit, no wait
//! let in_flight = commands.finish(); // kept until the frame has finished
//! # Ok(()) }
//! ```
//!
//! `examples/embed` is a whole host, and `docs/embedding.md` lists every input and output.
//!
//! Room space is in metres. The middle of the floor's front edge is the origin, Y is up and the
//! front faces +Z, so a room of size (W, H, D) spans x in ±W/2, y in 0..H and z in -D..0.

pub mod bake;
mod daylight;
mod floors;
mod forward;
mod inputs;
mod kind;
mod kind_on_gpu;
mod passes;
mod people;
mod pictures;
mod placed;
mod raster;
mod recording;
mod records;
mod schedule;
mod shading;
mod tables;
#[cfg(test)]
mod tests;
mod variation;
mod view;
mod window;
mod world;

pub use daylight::{Daylight, Panorama};
pub use forward::{ForwardData, ForwardPacker};
pub use inputs::{HostWork, Inputs, LampsAov, Outputs};
pub use kind::{MOST_MOVERS, Motion, Mover, RoomKind, SHELL_THICKNESS};
pub use people::{MOST_PEOPLE, Person, Pose};
pub use pictures::{Pictured, WindowPicture};
pub use placed::{Room, Window};
pub use recording::{Handles, PASSES, Recording};
pub use schedule::Schedule;
pub use shading::{DebugView, Shading, Tiers};
pub use tables::Building;
pub use view::View;
pub use window::{Curtain, Dressing, Frame};
pub use world::{Interiors, Options};

/// What the image of window ids holds where there is no window.
pub const NO_WINDOW: u32 = crate::gpu::layout::NONE;

/// The structures of `glsl/interiors/layout/`, as the build writes them in Rust.
#[allow(dead_code, reason = "some constants and structures are read by shaders alone")]
mod layout {
    pub use crate::gpu::layout::*;
    include!(concat!(env!("OUT_DIR"), "/interiors_layout.rs"));
}

/// The SPIR-V of `glsl/interiors/passes/`: a constant for each file, written by the build.
mod shaders {
    include!(concat!(env!("OUT_DIR"), "/interiors_shaders.rs"));
}
