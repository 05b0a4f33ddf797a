//! The passes that light what is outside the rooms, and finish each pixel.

use anyhow::Result;

use super::{count_launches, pixel_threads};
use crate::gpu::Commands;
use crate::render::frame::Pass;
use crate::render::layout::{
    AmbientArgs, LAUNCH_OUTDOOR_RAYS, LAUNCH_WINDOW_RAYS, LIST_ROOMS, LIST_WINDOWS,
};
use crate::render::{Targets, shaders};

pub fn surfaces(commands: &mut Commands, targets: &mut Targets) -> Result<()> {
    commands.pass("surfaces");
    commands.compute(&shaders::SURFACES, pixel_threads(targets.size), &())?;
    count_launches(commands)
}

/// For the windows that have come into view, or all in view when the hour has changed.
pub fn window_light(commands: &mut Commands, targets: &mut Targets) -> Result<()> {
    commands.pass("window_light");
    let sizes = &targets.launches;
    commands.compute_counted(&shaders::STALE_WINDOWS, sizes, LIST_ROOMS, &())?;
    count_launches(commands)?;
    commands.compute_counted(&shaders::WINDOW_OPENNESS, sizes, LIST_WINDOWS, &())?;
    commands.trace_counted(&shaders::WINDOW_LIGHT, sizes, LAUNCH_WINDOW_RAYS, &())
}

pub fn light(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    let probes = pixel_threads(pass.sample.probe_count(targets.size));
    commands.pass("outdoor_light");
    commands.compute(&shaders::OUTDOOR_JOBS, probes.clone(), &())?;
    count_launches(commands)?;
    commands.trace_counted(&shaders::OUTDOOR_LIGHT, &targets.launches, LAUNCH_OUTDOOR_RAYS, &())?;
    commands.barrier();
    commands.compute(&shaders::AMBIENT_BLUR, probes.clone(), &())?;
    commands.barrier();
    let mut args = AmbientArgs::default();
    if pass.sample.stands_alone() {
        let [earlier, later] = targets.ambient_memories.each_ref().map(Into::into);
        args.later = later;
        if let Some(before) = targets.ambient_view.replace(pass.view) {
            let eye_moved = (pass.view.eye - before.eye).as_vec3();
            args = AmbientArgs { previous_camera: before.camera, eye_moved, earlier, later };
        }
        targets.ambient_memories.reverse();
    }
    commands.compute(&shaders::AMBIENT_HISTORY, probes, &args)
}

pub fn compose(commands: &mut Commands, targets: &mut Targets) -> Result<()> {
    commands.pass("compose");
    commands.compute(&shaders::COMPOSE, pixel_threads(targets.size), &())
}
