//! The passes that light what is outside the rooms, and finish each pixel.

use anyhow::Result;
use glam::uvec2;

use crate::gpu::{Access, Buffer, Commands, Handle, IndirectLaunch, Threads};
use crate::interiors::Handles;
use crate::render::camera::Viewpoint;
use crate::render::culling::DrawList;
use crate::render::layout::AmbientArgs;
use crate::render::sample::Sample;
use crate::render::shaders;
use crate::render::targets::{GBuffer, RayBuffer, Shaded, Temporal, VisibilityBuffer};
use crate::render::traffic::Movables;

pub fn g_buffer(
    commands: &mut Commands,
    movables: &Movables,
    list: &DrawList,
    visibility: &VisibilityBuffer,
    g_buffer: &mut GBuffer,
) -> Result<()> {
    commands.pass("surfaces");
    let access = Access::reading(movables).read(list).read(visibility).write(g_buffer);
    commands.compute(&shaders::G_BUFFER, Threads::pixels(g_buffer.windows.size()), &(), access)
}

/// Traces the rays of the windows that have come into view, or of all in view when the hour has changed.
pub fn window_light(
    commands: &mut Commands,
    rays: IndirectLaunch,
    movables: &Movables,
    lists: &Handle,
    window_light: &mut Handle,
) -> Result<()> {
    let access = Access::reading(movables).read(lists).write(window_light).beside_previous();
    commands.trace(&shaders::WINDOW_LIGHT, rays, &(), access)
}

/// Lists and traces the sun, lamp, ambient and mirror rays, and carries on the interiors' exit rays.
pub fn trace_rays(
    commands: &mut Commands,
    movables: &Movables,
    g_buffer: &GBuffer,
    interiors: &mut Handles,
    rays: &mut RayBuffer,
) -> Result<()> {
    let RayBuffer { size, texels, lists, launch } = rays;
    let access = Access::reading(g_buffer).write(texels).write(lists);
    // This runs beside the interiors' listing of exit rays, and so shares that pass's timestamps.
    // A thread has eight texels.
    commands.compute(
        &shaders::OUTDOOR_JOBS,
        Threads::pixels((*size + uvec2(15, 31)) / uvec2(16, 32) * 8),
        &(),
        access,
    )?;
    commands.pass("outdoor_light");
    let listed = Access::reading(lists).read(&interiors.lists);
    commands.compute(&shaders::COUNT_RAYS, 0..1, &(), listed.clone().write(launch))?;
    let access = listed
        .read(movables)
        .read(g_buffer)
        .read(&interiors.window_light)
        .write(texels)
        .write(&mut interiors.exit_rays);
    commands.trace(&shaders::OUTDOOR_LIGHT, IndirectLaunch::new(launch, 0), &(), access)
}

/// Traces the pools that rooms' lamps throw through their windows.
pub fn pools(commands: &mut Commands, movables: &Movables, rays: &mut RayBuffer) -> Result<()> {
    commands.pass("pools");
    let access = Access::reading(movables).write(&mut rays.texels);
    commands.trace(&shaders::POOLS, Threads::pixels(rays.size), &(), access)
}

/// Denoises the lamps' shadows and the ambient light in space. For a sample that stands alone, the
/// ambient light is also averaged over time.
pub fn filter_ambient(
    commands: &mut Commands,
    sample: Sample,
    viewpoint: &Viewpoint,
    rays: &mut RayBuffer,
    history: &mut Temporal<Buffer>,
) -> Result<()> {
    let mut access = Access::writing(&mut rays.texels);
    commands.compute(&shaders::AMBIENT_BLUR, Threads::pixels(rays.size), &(), access.clone())?;
    let mut args = AmbientArgs::default();
    if sample.stands_alone() {
        if let Some(before) = history.advance(viewpoint) {
            args.previous_camera = before.camera;
            args.eye_moved = (viewpoint.eye - before.eye).as_vec3();
            args.earlier = (&history.previous).into();
        }
        args.later = (&history.current).into();
        access = access.read(&history.previous).write(&mut history.current);
    }
    commands.compute(&shaders::AMBIENT_HISTORY, Threads::pixels(rays.size), &args, access)
}

/// Traces the rays that leave a room by a window after a reflection.
pub fn mirrored_street(
    commands: &mut Commands,
    rays: IndirectLaunch,
    movables: &Movables,
    interiors: &mut Handles,
) -> Result<()> {
    let access = Access::reading(movables).read(&interiors.lists).read(&interiors.exit_rays);
    commands.trace(&shaders::MIRRORED_STREET, rays, &(), access.write(&mut interiors.tiers))
}

/// Shades sky and walls, and puts curtains, frames and glass over the rooms.
pub fn compose(
    commands: &mut Commands,
    movables: &Movables,
    g_buffer: &GBuffer,
    rays: &RayBuffer,
    interiors: &Handles,
    shaded: &mut Shaded,
) -> Result<()> {
    commands.pass("compose");
    let Handles { window_light, room_light, tiers, .. } = interiors;
    let access = Access::reading(movables).read(g_buffer).read(&rays.texels);
    let access = access.read(window_light).read(room_light).read(tiers).write(shaded);
    commands.compute(&shaders::COMPOSE, Threads::pixels(shaded.radiance.size()), &(), access)
}

/// Draws the blended surfaces that are not panes over the composed picture.
pub fn blended(
    commands: &mut Commands,
    movables: &Movables,
    g_buffer: &GBuffer,
    rays: &RayBuffer,
    shaded: &mut Shaded,
) -> Result<()> {
    commands.pass("blended");
    let access = Access::reading(movables).read(g_buffer).read(&rays.texels).write(shaded);
    commands.trace(&shaders::BLENDED, Threads::pixels(shaded.radiance.size()), &(), access)
}
