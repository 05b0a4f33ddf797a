//! Lamplight's interiors inside another Vulkan renderer.
//!
//! `cargo run --release --no-default-features --example embed -- embed.png`
//!
//! The host, in `host/`, is plain `ash`: it owns the instance, the device, a raster pass and two
//! frames in flight. This file holds every call that it makes to Lamplight.

pub(crate) mod host;

use std::sync::Arc;

use anyhow::{Context, Result};
use lamplight::glam::UVec2;
use lamplight::interiors::{Building, Inputs, Interiors, Options, Outputs, Shading};
use lamplight::{Commands, Device, HostDevice, Image, InFlight, Requirements};

use host::camera::Camera;
use host::frames::{FRAMES_IN_FLIGHT, Frames, Picture};
use host::town::{self, Block};
use host::vulkan::{Instance, Vulkan};

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("name the PNG to write")?;
    let instance = Instance::new(Default::default())?;
    let camera = Camera::new(UVec2::new(1280, 720));
    let picture = draw(&instance, &camera, 20.0, Shading::default(), Options::default())?;
    Ok(picture.tone_mapped().save(path)?)
}

/// Draws some frames of the town, in the course of which one block goes and another comes, and
/// returns the last.
pub(crate) fn draw(
    instance: &Instance,
    camera: &Camera,
    hour: f32,
    shading: Shading,
    options: Options,
) -> Result<Picture> {
    // The host creates the device, with what Lamplight needs among its extensions and features.
    // SAFETY: the physical device is this instance's.
    let requirements = unsafe { Requirements::of(&instance.raw, instance.physical_device, None) }?;
    let mut features = requirements.features();
    let vulkan =
        Vulkan::new(instance, &requirements.extensions(), features.enable(Default::default()))?;
    let host = HostDevice {
        instance: instance.raw.clone(),
        physical_device: instance.physical_device,
        device: vulkan.device.clone(),
        requirements,
        queue_family: instance.queue_family,
        queue: vulkan.queue.clone(),
        debug_labels: false,
    };
    // SAFETY: the fields are as they should be, and `vulkan` is dropped last.
    let device = unsafe { Device::adopt(&host, options.cache.as_deref()) }?;

    let kinds = town::kinds().map(Arc::new);
    let mut interiors = Interiors::new(&device, &kinds, options)?;
    let mut view = interiors.view(camera.size)?;
    let mut placed: Vec<(Block, Building)> = Vec::new();
    for block in [town::hoarding(), town::cottage(), town::mansions()] {
        let building = interiors.add(&block.rooms, &block.windows)?;
        placed.push((block, building));
    }

    // This is declared before `frames`, whose drop waits for the GPU, and so is dropped after it.
    let mut in_flight: [Option<InFlight>; FRAMES_IN_FLIGHT] = Default::default();
    let mut frames = Frames::new(&vulkan, camera.size)?;
    let [window_ids, radiance] = [&frames.window_ids, &frames.radiance].map(|target| {
        // SAFETY: these are storage images, which the host keeps in the GENERAL layout.
        unsafe { Image::wrap(&device, target.view, camera.size, target.format) }
    });
    let (window_ids, mut radiance) = (window_ids?, radiance?);

    for number in 0..6 {
        let command_buffer = frames.begin(number)?;
        // The host has waited for the frame that last used this slot.
        in_flight[number % FRAMES_IN_FLIGHT] = None;

        if number == 3 {
            interiors.remove(placed.remove(0).1)?;
            let block = town::towers();
            let building = interiors.add(&block.rooms, &block.windows)?;
            placed.push((block, building));
        }
        let blocks = placed.iter().map(|(block, building)| (block, building.window_ids()));
        frames.rasterize(camera, &town::vertices(blocks))?;

        let mut inputs =
            Inputs::new(&window_ids, camera.view_from_world(), camera.clip_from_view(), hour);
        inputs.shading = shading;
        // SAFETY: the command buffer is recording, and is submitted below.
        let mut commands = unsafe { Commands::wrap(&device, command_buffer) };
        interiors.record(&mut commands, &mut view, &inputs, Outputs::new(&mut radiance))?;
        in_flight[number % FRAMES_IN_FLIGHT] = Some(commands.finish());

        frames.submit()?;
    }
    frames.latest_picture()
}
